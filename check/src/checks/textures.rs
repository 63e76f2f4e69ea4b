//! Finding the right texel.

use super::*;

pub fn targets(sheet: &mut Sheet<'_>) {
    let side = TILE as f32;
    sheet.case("a 2D texture of 5×3 texels", |gl| {
        let texel = |x: i32, y: i32| PALETTE[(x + y) as usize];
        gl.texture(RGBA8, [5, 3], texel);
        gl.cover();
        each_center(|at| texel((5.0 * at.x) as i32, (3.0 * at.y) as i32))
    });
    sheet.case("a 1D texture", |gl| {
        gl.new_texture(TEXTURE_1D);
        gl.image_1d(0, 4, |x| PALETTE[x as usize]);
        gl.Enable(TEXTURE_1D);
        gl.cover();
        stripes(|x| PALETTE[x])
    });
    sheet.case("a 3D texture", |gl| {
        gl.new_texture(TEXTURE_3D);
        gl.image_3d(TEXTURE_3D, [2, 2, 2], |x, y, z| if y == 1 { quadrant(x, z) } else { BLACK });
        gl.Enable(TEXTURE_3D);
        gl.quad_with(WHOLE, |corner| {
            gl.TexCoord3f(corner.x / side, 0.75, corner.y / side);
            gl.Vertex2f(corner.x, corner.y);
        });
        quadrants()
    });
    sheet.case("a rectangle texture", |gl| {
        gl.new_texture(TEXTURE_RECTANGLE);
        gl.image(TEXTURE_RECTANGLE, 0, RGBA8, [2, 2], quadrant);
        gl.Enable(TEXTURE_RECTANGLE);
        gl.map_texture(0.0, 2.0);
        gl.cover();
        quadrants()
    });
    sheet.case("an array texture", |gl| {
        gl.new_texture(TEXTURE_2D_ARRAY);
        gl.image_3d(TEXTURE_2D_ARRAY, [1, 1, 4], |_, _, layer| PALETTE[layer as usize]);
        gl.use_fragment_shader(
            "#extension GL_EXT_texture_array : require
            uniform sampler2DArray layers;
            void main() { gl_FragColor = texture2DArray(layers, vec3(0.5, 0.5, 4.0 * gl_TexCoord[0].s - 0.5)); }",
        );
        gl.cover();
        stripes(|layer| PALETTE[layer])
    });
    // The direction of each face's point (s, t), which both run from -1 to 1 (table 3.19).
    let faces: [fn(f32, f32) -> [f32; 3]; 6] = [
        |s, t| [1.0, -t, -s],
        |s, t| [-1.0, -t, s],
        |s, t| [s, 1.0, t],
        |s, t| [s, -1.0, -t],
        |s, t| [s, -t, 1.0],
        |s, t| [-s, -t, -1.0],
    ];
    let texel = |face: u32, x: i32, y: i32| PALETTE[(face as i32 + x + 2 * y) as usize % PALETTE.len()];
    for (face, direction) in (0..).zip(faces) {
        sheet.case(name_of(TEXTURE_CUBE_MAP_POSITIVE_X + face), |gl| {
            gl.new_texture(TEXTURE_CUBE_MAP);
            for face in 0..6 {
                gl.image(TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, RGBA8, [2, 2], |x, y| texel(face, x, y));
            }
            gl.Enable(TEXTURE_CUBE_MAP);
            gl.quad_with(WHOLE, |corner| {
                let [x, y, z] = direction(2.0 * corner.x / side - 1.0, 2.0 * corner.y / side - 1.0);
                gl.TexCoord3f(x, y, z);
                gl.Vertex2f(corner.x, corner.y);
            });
            each_pixel(|x, y| texel(face, 2 * x / TILE, 2 * y / TILE))
        });
    }
}

/// Covers the tile with s from -0.5 to 1.5, and t in the middle of the texture.
fn cover_beyond_the_edges(gl: &Gl) {
    gl.quad_with(WHOLE, |corner| {
        gl.TexCoord2f(2.0 * corner.x / TILE as f32 - 0.5, 0.5);
        gl.Vertex2f(corner.x, corner.y);
    });
}

/// What a linear filter makes of that, for a texture two texels wide (3.8.7 and 3.8.8).
fn wrapped(mode: u32, texels: [Vec4; 2], border: Vec4) -> Expected {
    let texel = |index: i32| match mode {
        REPEAT => texels[index.rem_euclid(2) as usize],
        MIRRORED_REPEAT => texels[[0, 1, 1, 0][index.rem_euclid(4) as usize]],
        CLAMP_TO_EDGE => texels[index.clamp(0, 1) as usize],
        _ => usize::try_from(index).ok().and_then(|index| texels.get(index).copied()).unwrap_or(border),
    };
    each_center(|at| {
        let s = 2.0 * at.x - 0.5;
        let s = if mode == CLAMP { s.clamp(0.0, 1.0) } else { s };
        let u = 2.0 * s - 0.5;
        let left = u.floor();
        Allowed::filtered(texel(left as i32), texel(left as i32 + 1), u - left)
    })
}

pub fn wrap(sheet: &mut Sheet<'_>) {
    let texels = [GREEN, BLUE];
    for mode in [REPEAT, MIRRORED_REPEAT, CLAMP_TO_EDGE, CLAMP_TO_BORDER, CLAMP] {
        sheet.case(name_of(mode), |gl| {
            gl.texture(RGBA8, [2, 2], |x, _| texels[x as usize]);
            gl.filter(TEXTURE_2D, LINEAR, LINEAR);
            gl.wrap(mode);
            gl.border_color(ORANGE);
            cover_beyond_the_edges(gl);
            wrapped(mode, texels, ORANGE)
        });
    }
    sheet.case("border texels", |gl| {
        gl.texture(RGBA8, [1, 1], |_, _| BLACK);
        gl.image_with_border(GREEN, ORANGE);
        gl.filter(TEXTURE_2D, LINEAR, LINEAR);
        gl.wrap(CLAMP);
        cover_beyond_the_edges(gl);
        wrapped(CLAMP, [GREEN; 2], ORANGE)
    });
}

pub fn updates(sheet: &mut Sheet<'_>) {
    // wgpu's own uploads would all land before the first draw.
    sheet.case("an upload between draws", |gl| {
        gl.texture(RGBA8, [1, 1], |_, _| BLACK);
        for (stripe, &color) in PALETTE[..4].iter().enumerate() {
            gl.set_texel(0, 0, color);
            gl.quad_at(Area::stripe(stripe), 0.5);
        }
        stripes(|stripe| PALETTE[stripe])
    });
    sheet.case("a copy from the framebuffer", |gl| {
        let [x, y] = gl.tile_origin();
        gl.fill(PATCH, GREEN);
        gl.texture(RGBA8, [TILE, TILE], |_, _| BLUE);
        gl.CopyTexSubImage2D(TEXTURE_2D, 0, 4, 2, x, y, 12, 14);
        gl.cover();
        each_pixel(|x, y| match (x - 4, y - 2) {
            (..0, _) | (_, ..0) => BLUE,
            (x, y) if PATCH.contains(x, y) => GREEN,
            _ => BACKGROUND,
        })
    });
    sheet.case("drawing to a texture", |gl| {
        let texture = gl.texture(RGBA8, [TILE, TILE], |_, _| BACKGROUND);
        let target = Target::empty(gl);
        target.attach_texture(COLOR_ATTACHMENT0, texture, 0);
        gl.Disable(TEXTURE_2D);
        gl.fill(PATCH, GREEN);
        target.leave();
        gl.Enable(TEXTURE_2D);
        gl.cover();
        drawn_in(PATCH, GREEN)
    });
    // The specification leaves this undefined, but it works on GPUs while no texel is both read and written.
    sheet.case("sampling the attached texture", |gl| {
        let texture = gl.texture(RGBA8, [TILE, TILE], |x, y| if LEFT_HALF.contains(x, y) { GREEN } else { RED });
        let target = Target::empty(gl);
        target.attach_texture(COLOR_ATTACHMENT0, texture, 0);
        gl.map_texture(-0.5, 0.5);
        gl.quad_at(RIGHT_HALF, 0.5);
        target.show();
        flat(GREEN)
    });
}

/// Covers the tile with r running from 0 at the bottom to 1 at the top.
fn cover_with_references(gl: &Gl) {
    gl.quad_with(WHOLE, |corner| {
        gl.TexCoord3f(corner.x / TILE as f32, 0.5, corner.y / TILE as f32);
        gl.Vertex2f(corner.x, corner.y);
    });
}

/// The formulas are those of 3.8.14.
pub fn shadow_maps(sheet: &mut Sheet<'_>) {
    const DEPTHS: [f32; 4] = [0.125, 0.875, 0.375, 0.625];
    let shadow_map = |gl: &Gl, format| {
        gl.new_texture(TEXTURE_2D);
        gl.depth_image(format, &DEPTHS);
        gl.Enable(TEXTURE_2D);
    };
    let compare = |gl: &Gl| gl.parameter(TEXTURE_2D, TEXTURE_COMPARE_MODE, COMPARE_R_TO_TEXTURE);
    let bars = || each_center(|at| if at.y <= DEPTHS[(4.0 * at.x) as usize] { WHITE } else { BLACK });
    sheet.case("depths as grey", |gl| {
        shadow_map(gl, DEPTH_COMPONENT24);
        gl.cover();
        stripes(|x| grey(DEPTHS[x]))
    });
    for format in [DEPTH_COMPONENT16, DEPTH_COMPONENT24, DEPTH_COMPONENT32] {
        sheet.case(format!("comparing {}", name_of(format)), |gl| {
            shadow_map(gl, format);
            compare(gl);
            cover_with_references(gl);
            bars()
        });
    }
    sheet.case("shadow2DProj", |gl| {
        shadow_map(gl, DEPTH_COMPONENT24);
        compare(gl);
        gl.use_fragment_shader(
            "uniform sampler2DShadow map; void main() { gl_FragColor = shadow2DProj(map, 2.0 * gl_TexCoord[0]); }",
        );
        cover_with_references(gl);
        bars()
    });
    sheet.case("a map that was drawn", |gl| {
        let texture = gl.new_texture(TEXTURE_2D);
        gl.blank_depth_image(DEPTH_COMPONENT24, TILE);
        let target = Target::empty(gl);
        target.attach_texture(DEPTH_ATTACHMENT, texture, 0);
        gl.DrawBuffer(NONE);
        gl.ReadBuffer(NONE);
        target.clear();
        gl.Enable(DEPTH_TEST);
        (0..4).for_each(|stripe| gl.quad_at(Area::stripe(stripe), DEPTHS[stripe]));
        target.leave();
        gl.Enable(TEXTURE_2D);
        compare(gl);
        cover_with_references(gl);
        bars()
    });
}
