//! Which pixels a filled primitive covers, and where its vertices come from.

use super::*;

/// The background with one layer of this added to it. A pixel that is drawn twice gets greener.
const LAYER: Vec4 = vec4(0.0, 0.4, 0.0, 0.0);

pub fn primitives(sheet: &mut Sheet<'_>) {
    let [a, b, c, d] = PATCH.corners();
    // Polygons that share an edge cover each pixel on it exactly once (3.5.1).
    let shapes: [(&str, u32, &[[f32; 2]]); 6] = [
        ("triangles", TRIANGLES, &[a, b, c, a, c, d]),
        ("a strip", TRIANGLE_STRIP, &[a, b, d, c]),
        ("a fan", TRIANGLE_FAN, &[[6.5, 6.5], a, b, c, d, a]),
        ("a quad", QUADS, &[a, b, c, d]),
        ("a quad strip", QUAD_STRIP, &[d, a, [7.5, 10.0], [7.5, 3.0], c, b]),
        ("a polygon", POLYGON, &[a, b, c, d]),
    ];
    for (name, mode, vertices) in shapes {
        sheet.case(name, |gl| {
            gl.blend_by_adding();
            gl.color(LAYER);
            gl.shape(mode, vertices);
            drawn_in(PATCH, BACKGROUND + LAYER)
        });
    }
    sheet.case("8-bit indices", |gl| {
        gl.array(Array::Position, &[a, b, c, d]);
        gl.color(GREEN);
        gl.draw_indexed::<u8>(TRIANGLES, &[0, 1, 2, 0, 2, 3]);
        drawn_in(PATCH, GREEN)
    });
    // Every modern API restarts a strip at this index, and OpenGL 2.1 does not.
    sheet.case("index 65535 in a strip", |gl| {
        let mut vertices = vec![a; 1 << 16];
        vertices[1] = b;
        vertices[2] = c;
        vertices[0xffff] = d;
        gl.array(Array::Position, &vertices);
        for _ in 0..REPEATS_TO_STAY_ON_THE_GPU {
            gl.fill(WHOLE, BACKGROUND);
            gl.color(GREEN);
            gl.draw_indexed::<u16>(TRIANGLE_STRIP, &[0, 1, 0xffff, 2]);
        }
        drawn_in(PATCH, GREEN)
    });
}

pub fn orientation(sheet: &mut Sheet<'_>) {
    sheet.case("the scissor", |gl| {
        gl.scissor_to(PATCH);
        gl.fill(WHOLE, ORANGE);
        drawn_in(PATCH, ORANGE)
    });
    for (face, winding, survivor) in [(BACK, CCW, GREEN), (FRONT, CCW, BLUE), (BACK, CW, BLUE)] {
        sheet.case(format!("culling {} with {}", name_of(face), name_of(winding)), |gl| {
            gl.Enable(CULL_FACE);
            gl.CullFace(face);
            gl.FrontFace(winding);
            gl.fill(WHOLE, GREEN);
            gl.color(BLUE);
            gl.cover_from_behind();
            flat(survivor)
        });
    }
    sheet.case("the polygon stipple", |gl| {
        gl.stipple_checkerboard();
        gl.fill(WHOLE, GREEN);
        checkerboard(GREEN)
    });
    sheet.case("a viewport that starts outside the framebuffer", |gl| {
        let target = Target::new(gl, Buffers::default());
        gl.Viewport(-4, -2, TILE, TILE);
        gl.fill(PATCH, GREEN);
        target.show();
        drawn_in(PATCH.moved(-4, -2), GREEN)
    });
}

/// Vertices that have been drawn this often without a change are kept on the GPU.
pub(super) const REPEATS_TO_STAY_ON_THE_GPU: usize = 5;

pub fn vertex_arrays(sheet: &mut Sheet<'_>) {
    let corners = PATCH.corners();
    sheet.case("three shorts and three bytes", |gl| {
        gl.array(Array::Position, &corners.map(|[x, y]| [x as i16, y as i16, 0]));
        gl.array(Array::Color, &[[255u8, 153, 51]; 4]);
        gl.DrawArrays(QUADS, 0, 4);
        drawn_in(PATCH, ORANGE.with_w(1.0))
    });
    sheet.case("doubles and BGRA", |gl| {
        gl.array(Array::Position, &corners.map(|corner| corner.map(f64::from)));
        gl.array(Array::BgraColor, &[[51u8, 153, 255, 204]; 4]);
        gl.DrawArrays(QUADS, 0, 4);
        drawn_in(PATCH, ORANGE)
    });

    // A quad for each pixel is too many vertices to be copied for each draw.
    let color = |x: i32, y: i32| PALETTE[(x / 2 + y / 4) as usize % PALETTE.len()];
    let positions: Vec<_> = WHOLE.pixels().flat_map(|[x, y]| Area::pixel(x, y).corners()).collect();
    let colors: Vec<_> = WHOLE.pixels().flat_map(|[x, y]| [color(x, y).to_array(); 4]).collect();
    sheet.case("a buffer that stays on the GPU", |gl| {
        gl.array(Array::Position, &positions);
        gl.array(Array::Color, &colors);
        for _ in 0..REPEATS_TO_STAY_ON_THE_GPU {
            gl.fill(WHOLE, BACKGROUND);
            gl.DrawArrays(QUADS, 0, positions.len() as i32);
        }
        each_pixel(color)
    });
    sheet.case("a display list that stays on the GPU", |gl| {
        let list = gl.list(|| WHOLE.pixels().for_each(|[x, y]| gl.quad_at(Area::pixel(x, y), 0.5)));
        for &color in &PALETTE[..REPEATS_TO_STAY_ON_THE_GPU] {
            gl.color(color);
            gl.CallList(list);
        }
        flat(PALETTE[REPEATS_TO_STAY_ON_THE_GPU - 1])
    });
}

pub fn merged_draws(sheet: &mut Sheet<'_>) {
    // Each tile's matrices are more than one uniform binding holds.
    const LAYERS: i32 = 5;
    let step = |x: i32, y: i32| vec4(x as f32, y as f32, 0.0, 10.0) * 2.0 / 255.0;
    sheet.case("a matrix for each pixel", |gl| {
        gl.blend_by_adding();
        for [x, y] in (0..LAYERS).flat_map(|_| WHOLE.pixels()) {
            gl.LoadIdentity();
            gl.Translatef(x as f32, y as f32, 0.0);
            gl.fill(Area::pixel(0, 0), step(x, y));
        }
        each_pixel(|x, y| BACKGROUND + LAYERS as f32 * step(x, y))
    });
    sheet.case("a uniform for each pixel", |gl| {
        let program = gl.use_fragment_shader("uniform vec4 color; void main() { gl_FragColor = color; }");
        gl.blend_by_adding();
        for [x, y] in (0..LAYERS).flat_map(|_| WHOLE.pixels()) {
            gl.set_vectors(program, "color", &[step(y, x)]);
            gl.quad_at(Area::pixel(x, y), 0.5);
        }
        each_pixel(|x, y| BACKGROUND + LAYERS as f32 * step(y, x))
    });
}

/// Enables four clip planes that leave only `area`.
pub(super) fn clip_to(gl: &Gl, area: Area) {
    gl.clip_by(0, [1.0, 0.0, 0.0, (-area.left).into()]);
    gl.clip_by(1, [-1.0, 0.0, 0.0, area.right.into()]);
    gl.clip_by(2, [0.0, 1.0, 0.0, (-area.bottom).into()]);
    gl.clip_by(3, [0.0, -1.0, 0.0, area.top.into()]);
}

pub fn clip_planes(sheet: &mut Sheet<'_>) {
    sheet.case("a slanting plane", |gl| {
        gl.clip_by(0, [1.0, -1.0, 0.0, 0.5]);
        gl.fill(WHOLE, GREEN);
        drawn_where(GREEN, |x, y| x >= y)
    });
    sheet.case("every plane", |gl| {
        let last = gl.integer(MAX_CLIP_PLANES) as u32 - 1;
        clip_to(gl, PATCH);
        for unneeded in 4..last {
            gl.clip_by(unneeded, [0.0, 0.0, 0.0, 1.0]);
        }
        gl.clip_by(last, [1.0, -1.0, 0.0, 0.5]);
        gl.fill(WHOLE, GREEN);
        drawn_where(GREEN, |x, y| PATCH.contains(x, y) && x >= y)
    });
    sheet.case("gl_ClipVertex", |gl| {
        clip_to(gl, PATCH);
        gl.use_vertex_shader(
            "void main() {
                gl_Position = ftransform();
                gl_ClipVertex = gl_Vertex - vec4(3, 2, 0, 0);
                gl_FrontColor = gl_Color;
            }",
        );
        gl.fill(WHOLE, GREEN);
        drawn_in(PATCH.moved(3, 2), GREEN)
    });
    sheet.case("the near and far planes", |gl| {
        gl.color(GREEN);
        gl.slope(-0.5, 1.5);
        drawn_where(GREEN, |x, _| (4..12).contains(&x))
    });
}
