//! The depth buffer. GPUs differ in its formats: on some, 24-bit depth is really a float.

use super::geometry::REPEATS_TO_STAY_ON_THE_GPU;
use super::*;

const FORMATS: [u32; 4] = [DEPTH_COMPONENT16, DEPTH_COMPONENT24, DEPTH_COMPONENT32, DEPTH24_STENCIL8];

/// A depth for each stripe. A float is finest near 0, and coarsest near 1.
const DEPTHS: [f32; 4] = [0.01, 0.3, 0.7, 0.99];

fn target_with(gl: &Gl, depth: u32) -> Target<'_> {
    gl.Enable(DEPTH_TEST);
    Target::new(gl, Buffers { depth, ..Buffers::default() })
}

pub fn formats(sheet: &mut Sheet<'_>) {
    for format in FORMATS {
        sheet.case(name_of(format), |gl| {
            let target = target_with(gl, format);
            // A few steps of the format, or of a float, whichever is coarser.
            let gap = 4.0 * 0.5f32.powi(gl.integer(DEPTH_BITS).min(23));
            for (stripe, depth) in DEPTHS.into_iter().enumerate() {
                gl.fill_at(Area::stripe(stripe), depth, BLUE);
                gl.fill_at(Area::stripe(stripe), depth - gap, GREEN);
                gl.fill_at(Area::stripe(stripe), depth, RED);
            }
            let stored = gl.depth_at(5, 5);
            target.show();
            flat(GREEN).and_near("the depth", stored, DEPTHS[1] - gap, gap / 2.0)
        });
    }
    // Whether a fragment passes if it is nearer, as near, and farther.
    for (function, passes) in
        [(LEQUAL, [true, true, false]), (GREATER, [false, false, true]), (NOTEQUAL, [true, false, true])]
    {
        sheet.case(name_of(function), |gl| {
            gl.Enable(DEPTH_TEST);
            gl.fill_at(WHOLE, 0.5, BLUE);
            gl.DepthFunc(function);
            gl.fill_at(Area::stripe(0), 0.25, GREEN);
            gl.fill_at(Area::stripe(1), 0.5, GREEN);
            gl.fill_at(Area::stripe(2), 0.75, GREEN);
            stripes(|stripe| if passes.get(stripe) == Some(&true) { GREEN } else { BLUE })
        });
    }
}

/// Depths that are read back may be this far off, which any format can do.
pub(super) const DEPTH_TOLERANCE: f32 = 1.0 / 4096.0;

pub fn range(sheet: &mut Sheet<'_>) {
    sheet.gl.Enable(DEPTH_TEST);
    sheet.case("a reversed range", |gl| {
        gl.DepthRange(0.75, 0.25);
        gl.fill_at(WHOLE, 0.5, BLUE);
        gl.color(GREEN);
        gl.slope(0.0, 1.0);
        halves(BLUE, GREEN).and_near("the depth", gl.depth_at(11, 5), 0.75 - 0.5 * 11.5 / 16.0, DEPTH_TOLERANCE)
    });
    sheet.case("depth clamp", |gl| {
        gl.Enable(DEPTH_CLAMP);
        gl.DepthRange(0.25, 0.75);
        gl.color(GREEN);
        gl.slope(-0.5, 1.5);
        flat(GREEN)
            .and_near("the depth before the near plane", gl.depth_at(1, 5), 0.25, DEPTH_TOLERANCE)
            .and_near("the depth between the planes", gl.depth_at(6, 5), 0.25 + 0.5 * 2.5 / 8.0, DEPTH_TOLERANCE)
            .and_near("the depth beyond the far plane", gl.depth_at(14, 5), 0.75, DEPTH_TOLERANCE)
    });
    sheet.case("gl_FragDepth", |gl| {
        gl.fill_at(WHOLE, 0.5, BLUE);
        gl.use_fragment_shader("void main() { gl_FragColor = gl_Color; gl_FragDepth = gl_TexCoord[0].s; }");
        gl.fill_at(WHOLE, 0.9, GREEN);
        halves(GREEN, BLUE).and_near("the depth", gl.depth_at(3, 5), 3.5 / 16.0, DEPTH_TOLERANCE)
    });
}

/// Lays down the depths of a tilted wall in red. Then `repaint` must cover it in green, with the depth test `GL_EQUAL`.
fn second_pass(sheet: &mut Sheet<'_>, name: &str, repaint: impl FnOnce(&Gl, &[[f32; 2]])) {
    // The numbers are awkward, so that any other order of operations rounds differently.
    let squares = Area::new(-5, -5, 5, 5).pixels().flat_map(|[x, y]| Area::pixel(x, y).corners());
    let wall: Vec<_> = squares.map(|[x, y]| [x * 0.4137, y * 0.3911]).collect();
    sheet.case(name, |gl| {
        gl.MatrixMode(PROJECTION);
        gl.LoadIdentity();
        gl.Frustum(-0.071, 0.083, -0.077, 0.069, 0.31, 47.3);
        gl.MatrixMode(MODELVIEW);
        gl.Translatef(0.013, -0.027, -3.19);
        gl.Rotatef(31.7, 0.53, 0.81, 0.29);
        gl.Enable(DEPTH_TEST);
        gl.color(RED);
        gl.shape(QUADS, &wall);
        gl.DepthFunc(EQUAL);
        gl.color(GREEN);
        repaint(gl, &wall);
        flat(GREEN)
    });
}

pub fn invariance(sheet: &mut Sheet<'_>) {
    second_pass(sheet, "with a light, a texture and fog", |gl, wall| {
        gl.Enable(LIGHTING);
        gl.Enable(LIGHT0);
        gl.Enable(FOG);
        gl.fog_color(GREEN);
        gl.texture(RGBA8, [1, 1], |_, _| GREEN);
        gl.shape(QUADS, wall);
    });
    second_pass(sheet, "from a buffer", |gl, wall| {
        gl.array(Array::Position, &Vec::from_iter(wall.iter().map(|&[x, y]| [x, y, 0.5])));
        for repeat in 1..=REPEATS_TO_STAY_ON_THE_GPU {
            gl.color(if repeat == REPEATS_TO_STAY_ON_THE_GPU { GREEN } else { RED });
            gl.DrawArrays(QUADS, 0, wall.len() as i32);
        }
    });
    second_pass(sheet, "from a display list", |gl, wall| {
        let list = gl.list(|| gl.shape(QUADS, wall));
        for repeat in 1..=REPEATS_TO_STAY_ON_THE_GPU {
            gl.color(if repeat == REPEATS_TO_STAY_ON_THE_GPU { GREEN } else { RED });
            gl.CallList(list);
        }
    });
    second_pass(sheet, "with flat shading", |gl, wall| {
        gl.ShadeModel(FLAT);
        gl.shape(QUADS, wall);
    });
    second_pass(sheet, "ARB_position_invariant", |gl, wall| {
        gl.use_assembly(VERTEX_PROGRAM_ARB, "OPTION ARB_position_invariant; MOV result.color, vertex.color;");
        gl.shape(QUADS, wall);
    });
    // A compiler is tempted to share work between the two products.
    second_pass(sheet, "ftransform", |gl, wall| {
        gl.use_vertex_shader(
            "void main() {
                gl_Position = ftransform();
                vec4 nearly = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(0, 0, 0.001, 0));
                gl_FrontColor = gl_Color * step(0.1, nearly.w);
            }",
        );
        gl.shape(QUADS, wall);
    });
}

/// One unit is the least that is sure to make a difference, at any depth (3.5.5).
pub fn polygon_offset(sheet: &mut Sheet<'_>) {
    for format in FORMATS {
        // Pulled forward, a decal passes a test that ties fail. Pushed back, it fails a test that ties pass.
        for (units, function, wall, decal) in [(-1.0, LESS, RED, GREEN), (1.0, LEQUAL, GREEN, RED)] {
            sheet.case(format!("{units} unit in {}", name_of(format)), |gl| {
                let target = target_with(gl, format);
                let draw = |color| (0..4).for_each(|stripe| gl.fill_at(Area::stripe(stripe), DEPTHS[stripe], color));
                draw(wall);
                gl.Enable(POLYGON_OFFSET_FILL);
                gl.PolygonOffset(0.0, units);
                gl.DepthFunc(function);
                draw(decal);
                target.show();
                flat(GREEN)
            });
        }
    }
    // A unit is the same at every depth. Its size is the driver's choice, but a small number of the buffer's steps.
    for format in [DEPTH_COMPONENT16, DEPTH24_STENCIL8] {
        sheet.case(format!("the size of a unit in {}", name_of(format)), |gl| {
            const UNITS: f32 = 256.0;
            let target = target_with(gl, format);
            let step = 0.5f32.powi(gl.integer(DEPTH_BITS));
            gl.Enable(POLYGON_OFFSET_FILL);
            gl.PolygonOffset(0.0, UNITS);
            gl.DepthFunc(ALWAYS);
            let mut expected = flat(GREEN);
            for (stripe, depth) in DEPTHS.into_iter().enumerate() {
                gl.fill_at(Area::stripe(stripe), depth, GREEN);
                let steps = (gl.depth_at(Area::stripe(stripe).left, 0) - depth) / UNITS / step;
                expected = expected.and_within(&format!("a unit at depth {depth}, in steps,"), steps, 0.98..=8.0);
            }
            target.show();
            expected
        });
    }
    second_pass(sheet, "-1 unit on a tilted wall", |gl, wall| {
        gl.Enable(POLYGON_OFFSET_FILL);
        gl.PolygonOffset(0.0, -1.0);
        gl.DepthFunc(LESS);
        gl.shape(QUADS, wall);
    });
    sheet.gl.Enable(DEPTH_TEST);
    sheet.case("the factor", |gl| {
        let slope = 0.5 / TILE as f32;
        gl.Enable(POLYGON_OFFSET_FILL);
        gl.PolygonOffset(3.0, 0.0);
        gl.color(GREEN);
        gl.slope(0.25, 0.75);
        flat(GREEN).and_near("the depth", gl.depth_at(5, 5), 0.25 + (5.5 + 3.0) * slope, slope / 8.0)
    });
    sheet.case("a small decal on a slope", |gl| {
        gl.color(BLUE);
        gl.slope(0.3, 0.9);
        gl.Enable(POLYGON_OFFSET_FILL);
        gl.PolygonOffset(-1.0, -1.0);
        gl.color(GREEN);
        gl.quad_with(PATCH, |corner| gl.Vertex3f(corner.x, corner.y, 0.3 + 0.6 * corner.x / TILE as f32));
        each_pixel(|x, y| if PATCH.contains(x, y) { GREEN } else { BLUE })
    });
}
