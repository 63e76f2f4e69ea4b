//! Which mipmap level is sampled. Each level has its own colour of the palette.

use super::*;

/// The side of level 0.
const SIDE: i32 = 64;

/// Makes and enables a texture whose nearest level is sampled, and maps it so that the level of detail is `lod`.
pub(super) fn mipmap(gl: &Gl, lod: f32) {
    gl.new_texture(TEXTURE_2D);
    for level in 0..=SIDE.ilog2() as i32 {
        gl.image(TEXTURE_2D, level, RGBA8, [SIDE >> level; 2], |_, _| PALETTE[level as usize]);
    }
    gl.filter(TEXTURE_2D, NEAREST_MIPMAP_NEAREST, NEAREST);
    gl.Enable(TEXTURE_2D);
    map_at(gl, lod);
}

/// Puts 2^`lod` texels of level 0 across each pixel.
fn map_at(gl: &Gl, lod: f32) {
    gl.map_texture(0.0, lod.exp2() * TILE as f32 / SIDE as f32);
}

/// The formulas are those of 3.8.8.
pub fn levels(sheet: &mut Sheet<'_>) {
    sheet.case("the nearest level", |gl| {
        mipmap(gl, 0.0);
        for stripe in 0..4 {
            map_at(gl, 2.0 * stripe as f32);
            gl.quad_at(Area::stripe(stripe), 0.5);
        }
        stripes(|stripe| PALETTE[2 * stripe])
    });
    sheet.case("between two levels", |gl| {
        mipmap(gl, 1.5);
        gl.filter(TEXTURE_2D, LINEAR_MIPMAP_LINEAR, LINEAR);
        gl.cover();
        // GPUs approximate the logarithm, and may sharpen the mix.
        flat(Allowed::between(PALETTE[1].lerp(PALETTE[2], 0.2), PALETTE[1].lerp(PALETTE[2], 0.8)))
    });
    for (parameter, value, level) in
        [(TEXTURE_BASE_LEVEL, 4, 4), (TEXTURE_MAX_LEVEL, 1, 1), (TEXTURE_MIN_LOD, 5, 5), (TEXTURE_MAX_LOD, 2, 2)]
    {
        sheet.case(name_of(parameter), |gl| {
            mipmap(gl, 3.0);
            gl.parameter(TEXTURE_2D, parameter, value);
            gl.cover();
            flat(PALETTE[level])
        });
    }
    sheet.case("a 1D texture", |gl| {
        gl.new_texture(TEXTURE_1D);
        for level in 0..=SIDE.ilog2() as i32 {
            gl.image_1d(level, SIDE >> level, |_| PALETTE[level as usize]);
        }
        gl.filter(TEXTURE_1D, NEAREST_MIPMAP_NEAREST, NEAREST);
        gl.Enable(TEXTURE_1D);
        map_at(gl, 3.0);
        gl.cover();
        flat(PALETTE[3])
    });
    sheet.case("generated levels", |gl| {
        gl.texture(RGBA8, [SIDE; 2], |x, y| if (x + y) % 2 == 0 { RED } else { GREEN });
        gl.GenerateMipmap(TEXTURE_2D);
        gl.filter(TEXTURE_2D, NEAREST_MIPMAP_NEAREST, NEAREST);
        gl.cover();
        flat(Allowed::filtered(RED, GREEN, 0.5))
    });
    sheet.case("anisotropy", |gl| {
        // Levels 0 to 2 are green. Only the long axis of each pixel's footprint calls for a later one.
        gl.new_texture(TEXTURE_2D);
        for level in 0..=SIDE.ilog2() as i32 {
            gl.image(TEXTURE_2D, level, RGBA8, [SIDE >> level; 2], |_, _| if level <= 2 { GREEN } else { RED });
        }
        gl.filter(TEXTURE_2D, LINEAR_MIPMAP_LINEAR, LINEAR);
        gl.parameter(TEXTURE_2D, TEXTURE_MAX_ANISOTROPY_EXT, 16);
        gl.Enable(TEXTURE_2D);
        gl.MatrixMode(TEXTURE);
        gl.Scalef(2.0, 0.25, 1.0);
        gl.cover();
        // The extension leaves the filter to the GPU, but a weighted mean of texels has no blue and full alpha.
        flat(Allowed::between(GREEN, RED))
    });
}

pub fn bias(sheet: &mut Sheet<'_>) {
    let unit_bias = |gl: &Gl, bias| gl.TexEnvf(TEXTURE_FILTER_CONTROL, TEXTURE_LOD_BIAS, bias);
    let most = sheet.gl.integer(MAX_TEXTURE_LOD_BIAS).min(8) as f32;
    for bias in [-most, -1.0, 2.0, most] {
        sheet.case(format!("a unit's bias of {bias}"), |gl| {
            mipmap(gl, 3.0 - bias);
            unit_bias(gl, bias);
            gl.cover();
            flat(PALETTE[3])
        });
    }
    sheet.case("a texture's bias and a unit's", |gl| {
        mipmap(gl, 2.0);
        gl.TexParameterf(TEXTURE_2D, TEXTURE_LOD_BIAS, 1.5);
        unit_bias(gl, 0.5);
        gl.cover();
        flat(PALETTE[4])
    });
    sheet.case("a bias and GL_TEXTURE_MAX_LOD", |gl| {
        mipmap(gl, 2.0);
        gl.parameter(TEXTURE_2D, TEXTURE_MAX_LOD, 3);
        unit_bias(gl, 2.0);
        gl.cover();
        flat(PALETTE[3])
    });
    sheet.case("a GLSL bias and a unit's", |gl| {
        mipmap(gl, 2.0);
        unit_bias(gl, 1.0);
        gl.use_fragment_shader(
            "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, gl_TexCoord[0].st, -2.0); }",
        );
        gl.cover();
        flat(PALETTE[1])
    });
    sheet.case("TXB", |gl| {
        mipmap(gl, 2.0);
        gl.use_assembly(
            FRAGMENT_PROGRAM_ARB,
            "TEMP at; MOV at, fragment.texcoord[0]; MOV at.w, 2; TXB result.color, at, texture[0], 2D;",
        );
        gl.cover();
        flat(PALETTE[4])
    });
}

pub fn explicit_levels(sheet: &mut Sheet<'_>) {
    let in_vertex_stage = |lookup: &str| {
        format!("uniform sampler2D image; void main() {{ gl_Position = ftransform(); gl_FrontColor = {lookup}; }}")
    };
    let in_fragment_stage = |lookup: &str| {
        format!(
            "#extension GL_ARB_shader_texture_lod : require
            uniform sampler2D image; void main() {{ gl_FragColor = {lookup}; }}"
        )
    };
    // The last looks eight texels ahead in each direction.
    for (name, stage, lookup, level) in [
        ("a vertex's lookup", VERTEX_SHADER, "texture2D(image, vec2(0.3))", 0),
        ("a vertex's lookup at level 2", VERTEX_SHADER, "texture2DLod(image, vec2(0.3), 2.0)", 2),
        ("level 0", FRAGMENT_SHADER, "texture2DLod(image, gl_TexCoord[0].st, 0.0)", 0),
        ("level 4", FRAGMENT_SHADER, "texture2DLod(image, gl_TexCoord[0].st, 4.0)", 4),
        ("gradients", FRAGMENT_SHADER, "texture2DGradARB(image, vec2(0.3), vec2(0.125, 0), vec2(0, 0.125))", 3),
    ] {
        sheet.case(name, |gl| {
            mipmap(gl, 1.0);
            gl.Disable(TEXTURE_2D);
            let source = if stage == VERTEX_SHADER { in_vertex_stage(lookup) } else { in_fragment_stage(lookup) };
            gl.use_glsl(&[(stage, &source)]);
            gl.cover();
            flat(PALETTE[level])
        });
    }
}

/// A pixel's level comes from its neighbours' coordinates, so a neighbour that is discarded must go on computing them.
pub fn beside_discards(sheet: &mut Sheet<'_>) {
    const IS_ODD: &str = "mod(floor(gl_FragCoord.x) + floor(gl_FragCoord.y), 2.0) > 0.5";
    sheet.case("a lookup after discard", |gl| {
        mipmap(gl, 1.0);
        gl.use_fragment_shader(&format!(
            "uniform sampler2D image;
            void main() {{
                if ({IS_ODD}) discard;
                gl_FragColor = texture2D(image, gl_TexCoord[0].st * 2.0 + 0.3);
            }}"
        ));
        gl.cover();
        checkerboard(PALETTE[2])
    });
    sheet.case("a derivative after discard", |gl| {
        gl.use_fragment_shader(&format!(
            "void main() {{
                if ({IS_ODD}) discard;
                vec2 at = gl_TexCoord[0].st * vec2(16.0, 9.6);
                gl_FragColor = vec4(dFdx(at.s), dFdy(at.t), 0.2, 0.8);
            }}"
        ));
        gl.cover();
        checkerboard(ORANGE)
    });
    sheet.case("a lookup after KIL", |gl| {
        mipmap(gl, 1.0);
        // The fraction is 0.5 where x + y is even, since both are at the pixel's centre, and otherwise 0.
        gl.use_assembly(
            FRAGMENT_PROGRAM_ARB,
            "TEMP parity, at;
            DP4 parity, fragment.position, {0.5, 0.5, 0, 0};
            ADD parity, parity, 0.125;
            FRC parity, parity;
            SUB parity, parity, 0.375;
            KIL parity;
            MAD at, fragment.texcoord[0], 2, 0.3;
            TEX result.color, at, texture[0], 2D;",
        );
        gl.cover();
        checkerboard(PALETTE[2])
    });
    sheet.case("the polygon stipple", |gl| {
        mipmap(gl, 2.0);
        gl.stipple_checkerboard();
        gl.cover();
        checkerboard(PALETTE[2])
    });
    sheet.case("a clip plane", |gl| {
        mipmap(gl, 2.0);
        gl.clip_by(0, [1.0, -1.0, 0.0, 0.5]);
        gl.cover();
        drawn_where(PALETTE[2], |x, y| x >= y)
    });
}
