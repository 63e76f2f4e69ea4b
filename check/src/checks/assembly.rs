//! Assembly programs, and `ATI_fragment_shader`.

use super::*;

pub fn arb(sheet: &mut Sheet<'_>) {
    sheet.case("a matrix and the address register", |gl| {
        gl.use_assembly(
            VERTEX_PROGRAM_ARB,
            "PARAM matrix[4] = { state.matrix.mvp };
            PARAM palette[8] = { program.local[0..7] };
            ADDRESS index;
            DP4 result.position.x, matrix[0], vertex.position;
            DP4 result.position.y, matrix[1], vertex.position;
            DP4 result.position.z, matrix[2], vertex.position;
            DP4 result.position.w, matrix[3], vertex.position;
            ARL index.x, vertex.attrib[6].x;
            MOV result.color, palette[index.x + 1];",
        );
        (0..).zip(PALETTE).for_each(|(index, color)| gl.set_local(VERTEX_PROGRAM_ARB, index, color));
        for stripe in 0..4 {
            gl.VertexAttrib1f(6, 2.0 * stripe as f32 + 0.5);
            gl.quad_at(Area::stripe(stripe), 0.5);
        }
        stripes(|stripe| PALETTE[2 * stripe + 1])
    });
    sheet.case("powers and waves", |gl| {
        gl.use_assembly(
            FRAGMENT_PROGRAM_ARB,
            "ATTRIB at = fragment.texcoord[0];
            PARAM exponent = 1.5;
            SIN result.color.x, at.x;
            POW result.color.y, at.y, exponent.x;
            EX2 result.color.z, -at.x;
            COS result.color.w, at.y;",
        );
        gl.cover();
        each_center(|at| vec4(at.x.sin(), at.y.powf(1.5), (-at.x).exp2(), at.y.cos()))
    });
    sheet.case("LIT", |gl| {
        gl.use_assembly(FRAGMENT_PROGRAM_ARB, "LIT result.color, program.local[0];");
        let inputs = [vec4(0.6, 0.9, 0.0, 8.0), vec4(-0.6, 0.9, 0.0, 8.0)];
        for (half, input) in [LEFT_HALF, RIGHT_HALF].into_iter().zip(inputs) {
            gl.set_local(FRAGMENT_PROGRAM_ARB, 0, input);
            gl.quad_at(half, 0.5);
        }
        halves(vec4(1.0, 0.6, 0.9f32.powi(8), 1.0), RED)
    });
    sheet.case("a dependent lookup", |gl| {
        gl.ActiveTexture(TEXTURE1);
        gl.texture(RGBA8, [2, 2], |x, y| quadrant(y, x));
        gl.ActiveTexture(TEXTURE0);
        gl.texture(RGBA8, [2, 2], |x, y| vec4(0.25 + 0.5 * y as f32, 0.25 + 0.5 * x as f32, 0.0, 1.0));
        gl.use_assembly(
            FRAGMENT_PROGRAM_ARB,
            "TEMP at; TXP at, fragment.texcoord[0], texture[0], 2D; TEX result.color, at, texture[1], 2D;",
        );
        gl.cover();
        quadrants()
    });
}

/// The GPUs that these programs were written for gave 0, and programs rely on it to normalise a vector of no length.
/// The specification allows NaN too, which then shows as black or white in place of grey.
pub fn zero_times_infinity(sheet: &mut Sheet<'_>) {
    for (stage, target, header) in
        [("vertex", VERTEX_PROGRAM_ARB, "OPTION ARB_position_invariant;"), ("fragment", FRAGMENT_PROGRAM_ARB, "")]
    {
        for (name, product) in [
            ("RCP", "RCP product, zero.x; MUL product, product, zero.y;"),
            ("RSQ", "DP3 product, zero, zero; RSQ product, product.x; MUL product, product, zero;"),
            ("a parameter", "MUL product, program.local[1], zero;"),
        ] {
            sheet.case(format!("{name} in a {stage} program"), |gl| {
                let program = format!(
                    "{header} PARAM zero = program.local[0]; TEMP product; {product}
                    ADD result.color, product, {{0.6, 0.6, 0.6, 1}};"
                );
                gl.use_assembly(target, &program);
                gl.set_local(target, 1, Vec4::INFINITY);
                gl.cover();
                flat(grey(0.6))
            });
        }
    }
}

pub fn ati(sheet: &mut Sheet<'_>) {
    let with_shader = |gl: &Gl, instructions: &dyn Fn()| {
        gl.BindFragmentShaderATI(gl.GenFragmentShadersATI(1));
        gl.BeginFragmentShaderATI();
        instructions();
        gl.EndFragmentShaderATI();
        gl.Enable(FRAGMENT_SHADER_ATI);
        gl.cover();
        // No attribute group restores it.
        gl.Disable(FRAGMENT_SHADER_ATI);
    };
    sheet.case("a lookup and a product", |gl| {
        gl.texture(RGBA8, [2, 2], quadrant);
        gl.set_ati_constant(CON_0_ATI, ORANGE);
        with_shader(gl, &|| {
            gl.SampleMapATI(REG_0_ATI, TEXTURE0, SWIZZLE_STR_ATI);
            gl.ColorFragmentOp2ATI(
                MUL_ATI,
                REG_0_ATI,
                NONE,
                HALF_BIT_ATI,
                REG_0_ATI,
                NONE,
                NONE,
                CON_0_ATI,
                NONE,
                NONE,
            );
            gl.AlphaFragmentOp1ATI(MOV_ATI, REG_0_ATI, NONE, CON_0_ATI, NONE, COMP_BIT_ATI);
        });
        each_pixel(|x, y| (quadrant(2 * x / TILE, 2 * y / TILE) * ORANGE / 2.0).with_w(1.0 - ORANGE.w))
    });
    sheet.case("a lookup in the second pass", |gl| {
        gl.texture(RGBA8, [2, 2], |x, y| quadrant(1 - x, 1 - y));
        with_shader(gl, &|| {
            gl.PassTexCoordATI(REG_1_ATI, TEXTURE0, SWIZZLE_STR_ATI);
            gl.ColorFragmentOp1ATI(MOV_ATI, REG_1_ATI, NONE, NONE, REG_1_ATI, NONE, COMP_BIT_ATI);
            gl.SampleMapATI(REG_0_ATI, REG_1_ATI, SWIZZLE_STR_ATI);
            gl.ColorFragmentOp1ATI(MOV_ATI, REG_0_ATI, NONE, NONE, REG_0_ATI, NONE, NONE);
        });
        quadrants()
    });
}
