//! Texture formats that wgpu lacks, or has only as optional features.

use super::*;

pub fn fixed_point(sheet: &mut Sheet<'_>) {
    let texel = vec4(0.6, 0.4, 1.0, 0.8);
    sheet.gl.color(ORANGE);
    // What GL_REPLACE makes of each base format (table 3.22), and the fewest bits that a colour channel may have.
    for (format, color, bits) in [
        (ALPHA8, ORANGE.with_w(texel.w), 8),
        (LUMINANCE8, grey(texel.x).with_w(ORANGE.w), 8),
        (LUMINANCE8_ALPHA8, grey(texel.x).with_w(texel.w), 8),
        (INTENSITY8, Vec4::splat(texel.x), 8),
        (RGB8, texel.with_w(ORANGE.w), 8),
        (RGB5, texel.with_w(ORANGE.w), 5),
        (RGBA4, texel, 4),
        (RGB5_A1, texel.with_w(1.0), 5),
    ] {
        sheet.case(name_of(format), |gl| {
            gl.texture(format, [3, 3], |_, _| if format == RGB5_A1 { color } else { texel });
            gl.cover();
            flat(Allowed::near(color, 1.0 + 255.0 / ((1 << bits) - 1) as f32))
        });
    }
}

/// A block of 4×4 texels between two 5:6:5 colours. The texels of column x have the index x.
fn color_block(first: u16, second: u16) -> Vec<u8> {
    [&first.to_le_bytes()[..], &second.to_le_bytes(), &[0b11_10_01_00; 4]].concat()
}

/// The formulas are those of `EXT_texture_compression_s3tc`.
pub fn s3tc(sheet: &mut Sheet<'_>) {
    const RED_565: u16 = 0xf800;
    const GREEN_565: u16 = 0x07e0;
    /// Decoders may round the colours between the two ends coarsely.
    const STEPS: f32 = 10.0;
    let four_colors = color_block(RED_565, GREEN_565);
    let thirds = [0.0, 1.0, 1.0 / 3.0, 2.0 / 3.0].map(|weight| RED.lerp(GREEN, weight));
    let three_colors = color_block(GREEN_565, RED_565);
    let and_then = |last| [GREEN, RED, GREEN.lerp(RED, 0.5), last];
    let with_alphas = |alphas: [f32; 4]| std::array::from_fn(|x| thirds[x].with_w(alphas[x]));

    // Each row has the alphas 0, 5, 10 and 15, of 15.
    let explicit_alpha = [0x50, 0xfa].repeat(4);
    // Each row has the indices 0, 1, 2 and 7, of three bits each, between the alphas 255 and 0.
    let alpha_indices = (0..4).fold(0u64, |bits, row| bits | 0o7210 << (12 * row));
    let graded_alpha = [&[255, 0], &alpha_indices.to_le_bytes()[..6]].concat();

    for (name, format, block, colors) in [
        ("DXT1", COMPRESSED_RGB_S3TC_DXT1_EXT, four_colors.clone(), thirds),
        ("DXT1 with black", COMPRESSED_RGB_S3TC_DXT1_EXT, three_colors.clone(), and_then(BLACK)),
        ("DXT1 with a hole", COMPRESSED_RGBA_S3TC_DXT1_EXT, three_colors, and_then(Vec4::ZERO)),
        (
            "DXT3",
            COMPRESSED_RGBA_S3TC_DXT3_EXT,
            [explicit_alpha, four_colors.clone()].concat(),
            with_alphas([0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0]),
        ),
        (
            "DXT5",
            COMPRESSED_RGBA_S3TC_DXT5_EXT,
            [graded_alpha, four_colors.clone()].concat(),
            with_alphas([1.0, 0.0, 6.0 / 7.0, 1.0 / 7.0]),
        ),
    ] {
        sheet.case(name, |gl| {
            gl.new_texture(TEXTURE_2D);
            gl.compressed_image(0, format, 4, &block);
            gl.Enable(TEXTURE_2D);
            gl.cover();
            stripes(|x| Allowed::near(colors[x], STEPS))
        });
    }
    sheet.case("a texture that is smaller than a block", |gl| {
        gl.new_texture(TEXTURE_2D);
        gl.compressed_image(0, COMPRESSED_RGB_S3TC_DXT1_EXT, 2, &four_colors);
        gl.Enable(TEXTURE_2D);
        gl.cover();
        halves(RED, GREEN)
    });
    sheet.case("a mipmap level that is smaller than a block", |gl| {
        gl.new_texture(TEXTURE_2D);
        for (level, side) in [(0, 4), (1, 2), (2, 1)] {
            let block = if side == 2 { four_colors.clone() } else { color_block(0, 0) };
            gl.compressed_image(level, COMPRESSED_RGBA_S3TC_DXT1_EXT, side, &block);
        }
        gl.filter(TEXTURE_2D, NEAREST_MIPMAP_NEAREST, NEAREST);
        gl.Enable(TEXTURE_2D);
        gl.map_texture(0.0, 8.0);
        gl.cover();
        each_pixel(|x, _| if x % 2 == 0 { RED } else { GREEN })
    });
}

pub fn float(sheet: &mut Sheet<'_>) {
    // Each format holds `base` and `base + step` apart, which a format of fewer bits or less range cannot.
    for (format, base, step) in [(RGBA16, 0.5, 1.0 / 256.0), (RGBA16F, -4.0, 12.0), (RGBA32F, 1024.0, 0.25)] {
        let texel = |x: i32, _| Vec4::splat(base + step * x as f32);
        // It shows `base` as black, and `base + step` as white.
        let show = |gl: &Gl| {
            let program = gl.use_fragment_shader(
                "uniform sampler2D image;
                uniform vec4 range;
                void main() { gl_FragColor = (texture2D(image, gl_TexCoord[0].st) - range.x) / range.y; }",
            );
            gl.set_vectors(program, "range", &[vec4(base, step, 0.0, 0.0)]);
            gl.cover();
        };
        // A GPU need not filter 16-bit fixed point any more finely than 8-bit.
        if format != RGBA16 {
            sheet.case(format!("filtering {}", name_of(format)), |gl| {
                gl.texture(format, [2, 1], texel);
                gl.filter(TEXTURE_2D, LINEAR, LINEAR);
                gl.wrap(CLAMP_TO_EDGE);
                show(gl);
                each_center(|at| Allowed::filtered(Vec4::ZERO, WHITE, 2.0 * at.x - 0.5))
            });
        }
        sheet.case(format!("blending into {}", name_of(format)), |gl| {
            let texture = gl.texture(format, [TILE, TILE], |_, y| texel(0, y));
            let target = Target::empty(gl);
            target.attach_texture(COLOR_ATTACHMENT0, texture, 0);
            let program = gl.use_fragment_shader("uniform vec4 color; void main() { gl_FragColor = color; }");
            gl.set_vectors(program, "color", &[Vec4::splat(step / 4.0)]);
            gl.blend_by_adding();
            gl.shape(QUADS, &[WHOLE.corners(), PATCH.corners()].concat());
            gl.Disable(BLEND);
            let stored = gl.color_at(0, 0).y;
            target.leave();
            show(gl);
            let layers = |x, y| if PATCH.contains(x, y) { 2.0 } else { 1.0 };
            let expected = each_pixel(|x, y| Allowed::near(Vec4::splat(layers(x, y) / 4.0), 4.0));
            expected.and_near("a pixel", stored, base + step / 4.0, step / 64.0)
        });
    }
}
