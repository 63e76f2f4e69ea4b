//! How a fragment's colour meets the framebuffer's.

use super::*;

/// The formulas are those of tables 4.1 and 4.2.
pub fn blending(sheet: &mut Sheet<'_>) {
    let source = ORANGE;
    let behind = BACKGROUND;
    let constant = vec4(0.4, 0.8, 0.6, 0.2);
    let saturation = grey(source.w.min(1.0 - behind.w));
    for (equation, [source_factor, factor_behind], color) in [
        (FUNC_ADD, [SRC_ALPHA, ONE_MINUS_SRC_ALPHA], behind.lerp(source, source.w)),
        (FUNC_ADD, [DST_COLOR, SRC_COLOR], 2.0 * source * behind),
        (FUNC_ADD, [SRC_ALPHA_SATURATE, DST_ALPHA], source * saturation + behind * behind.w),
        (FUNC_ADD, [CONSTANT_ALPHA, ONE_MINUS_CONSTANT_ALPHA], behind.lerp(source, constant.w)),
        (FUNC_ADD, [CONSTANT_COLOR, CONSTANT_ALPHA], source * constant + behind * constant.w),
        (FUNC_REVERSE_SUBTRACT, [SRC_ALPHA, DST_ALPHA], behind * behind.w - source * source.w),
        // These two ignore the factors.
        (MIN, [SRC_ALPHA, DST_ALPHA], source.min(behind)),
        (MAX, [SRC_ALPHA, DST_ALPHA], source.max(behind)),
    ] {
        let name = format!("{} of {} and {}", name_of(equation), name_of(source_factor), name_of(factor_behind));
        sheet.case(name, |gl| {
            gl.Enable(BLEND);
            gl.BlendEquation(equation);
            gl.BlendFunc(source_factor, factor_behind);
            gl.BlendColor(constant.x, constant.y, constant.z, constant.w);
            gl.fill(WHOLE, source);
            flat(color)
        });
    }
    sheet.case("a framebuffer without alpha", |gl| {
        let target = Target::new(gl, Buffers { color: RGB8, ..Buffers::default() });
        gl.Enable(BLEND);
        gl.BlendFunc(DST_ALPHA, ONE_MINUS_DST_ALPHA);
        gl.fill(WHOLE, source);
        target.show();
        flat(source.with_w(1.0))
    });
}

pub fn masks(sheet: &mut Sheet<'_>) {
    let red_and_alpha = vec4(ORANGE.x, BACKGROUND.y, BACKGROUND.z, ORANGE.w);
    sheet.case("the alpha test", |gl| {
        let color = |stripe: usize| GREEN.with_w(0.2 + 0.2 * stripe as f32);
        gl.Enable(ALPHA_TEST);
        gl.AlphaFunc(GREATER, 0.5);
        (0..4).for_each(|stripe| gl.fill(Area::stripe(stripe), color(stripe)));
        stripes(|stripe| if color(stripe).w > 0.5 { color(stripe) } else { BACKGROUND })
    });
    sheet.case("a cut-out writes no depth", |gl| {
        gl.Enable(DEPTH_TEST);
        gl.Enable(ALPHA_TEST);
        gl.AlphaFunc(GREATER, 0.5);
        gl.texture(RGBA8, [2, 1], |x, _| GREEN.with_w(x as f32));
        gl.quad_at(WHOLE, 0.25);
        gl.Disable(TEXTURE_2D);
        gl.fill_at(WHOLE, 0.75, BLUE);
        halves(BLUE, GREEN)
    });
    sheet.case("a colour mask", |gl| {
        gl.ColorMask(1, 0, 0, 1);
        gl.fill(PATCH, ORANGE);
        drawn_in(PATCH, red_and_alpha)
    });
    sheet.case("a clear through a mask and the scissor", |gl| {
        gl.ColorMask(1, 0, 0, 1);
        gl.scissor_to(PATCH);
        gl.clear_to(ORANGE);
        drawn_in(PATCH, red_and_alpha)
    });
    sheet.case("a clear of some depths", |gl| {
        gl.scissor_to(PATCH);
        gl.ClearDepth(0.25);
        gl.Clear(DEPTH_BUFFER_BIT);
        gl.Disable(SCISSOR_TEST);
        gl.Enable(DEPTH_TEST);
        gl.fill(WHOLE, GREEN);
        drawn_where(GREEN, |x, y| !PATCH.contains(x, y))
    });
}

fn from_bytes(bytes: u32) -> Vec4 {
    Vec4::from(bytes.to_be_bytes().map(f32::from)) / 255.0
}

/// Table 4.3. The low four bits of a logic op's enumerant are its truth table.
fn logic_op(operation: u32, source: u32, behind: u32) -> u32 {
    let terms = [source & behind, source & !behind, !source & behind, !source & !behind];
    let chosen = terms.into_iter().enumerate().filter(|(bit, _)| operation >> bit & 1 == 1);
    chosen.fold(0, |result, (_, term)| result | term)
}

pub fn logic_ops(sheet: &mut Sheet<'_>) {
    const SOURCE: u32 = 0xf0_5a_c3_96;
    const BEHIND: u32 = 0xcc_33_99_a5;
    for operation in CLEAR..=SET {
        sheet.case(name_of(operation), |gl| {
            gl.fill(WHOLE, from_bytes(BEHIND));
            gl.Enable(COLOR_LOGIC_OP);
            gl.LogicOp(operation);
            gl.fill(WHOLE, from_bytes(SOURCE));
            flat(Allowed::near(from_bytes(logic_op(operation, SOURCE, BEHIND)), 0.0))
        });
    }
    sheet.case("quads that overlap in one draw", |gl| {
        gl.fill(WHOLE, BLUE);
        gl.Enable(COLOR_LOGIC_OP);
        gl.LogicOp(XOR);
        gl.color(GREEN.with_w(0.0));
        gl.shape(QUADS, &[WHOLE.corners(), PATCH.corners()].concat());
        each_pixel(|x, y| if PATCH.contains(x, y) { BLUE } else { BLUE + GREEN })
    });
}

/// Equation 3.26.
fn decode(color: Vec4) -> Vec4 {
    color
        .map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) })
        .with_w(color.w)
}

fn encode(color: Vec4) -> Vec4 {
    color
        .map(|value| if value < 0.0031308 { 12.92 * value } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 })
        .with_w(color.w)
}

pub fn srgb(sheet: &mut Sheet<'_>) {
    sheet.case("a texture", |gl| {
        gl.texture(SRGB8_ALPHA8, [1, 1], |_, _| ORANGE);
        gl.cover();
        flat(decode(ORANGE))
    });
    let in_srgb_target = |gl: &Gl, draw: &dyn Fn()| {
        let target = Target::new(gl, Buffers { color: SRGB8_ALPHA8, ..Buffers::default() });
        draw();
        gl.Disable(FRAMEBUFFER_SRGB);
        target.show();
    };
    sheet.case("conversion turned off and on", |gl| {
        in_srgb_target(gl, &|| {
            gl.fill(LEFT_HALF, ORANGE);
            gl.Enable(FRAMEBUFFER_SRGB);
            gl.fill(RIGHT_HALF, ORANGE);
        });
        halves(ORANGE, encode(ORANGE))
    });
    sheet.case("blending in linear light", |gl| {
        in_srgb_target(gl, &|| {
            gl.Enable(FRAMEBUFFER_SRGB);
            gl.blend_by_adding();
            gl.fill(WHOLE, ORANGE / 4.0);
        });
        flat(encode(decode(BACKGROUND) + ORANGE / 4.0))
    });
}
