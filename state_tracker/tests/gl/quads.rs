//! The diagonal on which quads are cut, and their flat colours, by every path.

use afterglow_renderer::Compare;
use afterglow_state_tracker::Params;
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::commands::ListMode;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::program::assembly::ProgramTarget;
use afterglow_state_tracker::objects::{BufferTarget, BufferUsage};
use afterglow_state_tracker::state::{Capability, ProvokingVertex, ShadeModel};
use afterglow_state_tracker::vertices::{ClientArray, ComponentType, IndexType, Primitive};
use glam::{Vec4, vec4};

use crate::assembly::load;
use crate::harness::{BLACK, BLUE, Color, GREEN, Gl, RED, SIZE, WHITE, named};

/// Enough copies of a quad for a list or a buffer to be kept on the GPU.
const COPIES: usize = 40;
/// Enough draws for that to happen, and for what is kept to be drawn.
const DRAWS: usize = 5;

const SQUARE: [Vec4; 4] =
    [vec4(-1.0, -1.0, 0.0, 1.0), vec4(1.0, -1.0, 0.0, 1.0), vec4(1.0, 1.0, 0.0, 1.0), vec4(-1.0, 1.0, 0.0, 1.0)];

#[derive(Clone, Copy)]
struct Shape {
    primitive: Primitive,
    positions: [Vec4; 4],
    colors: [Color; 4],
}

#[derive(Clone, Copy, Debug)]
enum Path {
    Immediate,
    ClientArrays,
    Indexed,
    Buffers,
    SmallList,
    LargeList,
    /// The back faces are outlines, so the CPU draws the front ones too.
    Cpu,
    /// A logic op reads the target, so the draw is cut into pieces that do not overlap.
    InOrder,
}

impl Path {
    const ON_THE_GPU: [Self; 7] = [
        Self::Immediate,
        Self::ClientArrays,
        Self::Indexed,
        Self::Buffers,
        Self::SmallList,
        Self::LargeList,
        Self::InOrder,
    ];

    fn all() -> impl Iterator<Item = Self> {
        Self::ON_THE_GPU.into_iter().chain([Self::Cpu])
    }

    /// Sets up what the path needs, and then draws `shape` on a clear buffer several times, with `check` after each.
    fn draw(self, gl: &mut Gl, shape: Shape, check: impl Fn(&mut Gl)) {
        let copies = if shape.primitive == Primitive::Quads { COPIES } else { 1 };
        self.prepare(gl, shape, copies);
        for _ in 0..DRAWS {
            gl.fill([0.0; 4]);
            match self {
                Self::Immediate | Self::Cpu | Self::InOrder => immediate(gl, shape),
                Self::ClientArrays | Self::Buffers => _ = gl.draw_arrays(shape.primitive, 0, 4 * copies).unwrap(),
                Self::Indexed => {
                    let indices = [0u8, 1, 2, 3].repeat(copies);
                    gl.draw_elements(shape.primitive, 4 * copies, IndexType::UnsignedByte, Source::new(&indices))
                        .unwrap();
                }
                Self::SmallList | Self::LargeList => _ = gl.call_list(1).unwrap(),
            }
            check(gl);
        }
    }

    fn prepare(self, gl: &mut Gl, shape: Shape, copies: usize) {
        match self {
            Self::Immediate => {}
            Self::ClientArrays | Self::Indexed | Self::Buffers => {
                let positions = self.array(gl, 1, shape.positions.map(Vec4::into).repeat(copies));
                gl.vertex_pointer(4, ComponentType::Float, 0, positions).unwrap();
                let colors = self.array(gl, 2, shape.colors.repeat(copies));
                gl.color_pointer(4, ComponentType::Float, 0, colors).unwrap();
                gl.enable_client_state(ClientArray::Vertex).unwrap();
                gl.enable_client_state(ClientArray::Color).unwrap();
            }
            Self::SmallList | Self::LargeList => {
                gl.new_list(1, ListMode::Compile).unwrap();
                immediate(gl, shape);
                if let Self::LargeList = self {
                    // Triangles with no area, which share the quads' mesh.
                    immediate(gl, Shape { primitive: Primitive::TriangleFan, positions: [Vec4::W; 4], ..shape });
                    (0..COPIES).for_each(|_| immediate(gl, shape));
                }
                gl.end_list().unwrap();
            }
            Self::Cpu => _ = gl.polygon_mode(named(BACK), named(LINE)).unwrap(),
            Self::InOrder => {
                gl.logic_op(named(OR)).unwrap();
                gl.enable(Capability::ColorLogicOp).unwrap();
            }
        }
    }

    fn array(self, gl: &mut Gl, buffer: u32, data: Vec<[f32; 4]>) -> Source<'static> {
        let Self::Buffers = self else { return Source::new(data.leak()) };
        gl.bind_buffer(BufferTarget::Array, buffer).unwrap();
        gl.buffer_data(BufferTarget::Array, size_of_val(&*data), Source::new(&data), BufferUsage::StaticDraw).unwrap();
        Source::offset(0)
    }
}

fn immediate(gl: &mut Gl, shape: Shape) {
    gl.begin(shape.primitive).unwrap();
    for (position, color) in shape.positions.into_iter().zip(shape.colors) {
        gl.color(color.into()).unwrap();
        gl.vertex(position).unwrap();
    }
    gl.end().unwrap();
}

fn flat() -> Gl {
    let mut gl = Gl::new();
    gl.shade_model(ShadeModel::Flat).unwrap();
    gl
}

/// Asserts the colour of both triangles of the square.
#[track_caller]
fn assert_both_halves(gl: &mut Gl, color: Color) {
    gl.assert_pixel(12, 2, color);
    gl.assert_pixel(2, 12, color);
}

/// Lights the square from just above its last corner, so that only that corner has the whole of its colour.
fn light_the_last_corner(gl: &mut Gl) {
    gl.light(named(LIGHT0), named(POSITION), Params::new([-1.0, 1.0, 0.5, 1.0])).unwrap();
    gl.light_model(named(LIGHT_MODEL_AMBIENT), BLACK.into()).unwrap();
    for capability in [Capability::Lighting, Capability::Light0, Capability::ColorMaterial] {
        gl.enable(capability).unwrap();
    }
}

#[test]
fn the_diagonal_runs_from_the_first_corner_to_the_opposite_one() {
    let colors = [WHITE, BLACK, WHITE, BLACK];
    let quad = Shape { primitive: Primitive::Quads, positions: SQUARE, colors };
    let zigzag = [0, 1, 3, 2];
    let strip = Shape {
        primitive: Primitive::QuadStrip,
        positions: zigzag.map(|corner| SQUARE[corner]),
        colors: zigzag.map(|corner| colors[corner]),
    };
    for shape in [quad, strip, Shape { primitive: Primitive::Polygon, ..quad }] {
        for path in Path::all() {
            for convention in [ProvokingVertex::Last, ProvokingVertex::First] {
                let mut gl = Gl::new();
                gl.provoking_vertex(convention).unwrap();
                path.draw(&mut gl, shape, |gl| gl.assert_pixel(8, 8, WHITE));
            }
        }
    }
}

#[test]
fn clipping_does_not_move_the_diagonal() {
    // The first corner and the second are out of view.
    let positions = SQUARE.map(|corner| corner.with_y(if corner.y < 0.0 { -3.0 } else { 1.0 }));
    let shape = Shape { primitive: Primitive::Quads, positions, colors: [WHITE, BLACK, WHITE, BLACK] };
    // At the centre of pixel (12, 8), the quad's own coordinates are 25/32 across and 49/64 up.
    let level = 1.0 - (25.0 / 32.0 - 49.0 / 64.0);
    for path in Path::all() {
        path.draw(&mut Gl::new(), shape, |gl| gl.assert_pixel(12, 8, [level, level, level, 1.0]));
    }
}

#[test]
fn all_of_a_flat_quad_has_its_last_colour() {
    let shape = Shape { primitive: Primitive::Quads, positions: SQUARE, colors: [RED, GREEN, WHITE, BLUE] };
    for path in Path::all() {
        path.draw(&mut flat(), shape, |gl| assert_both_halves(gl, BLUE));
    }
}

#[test]
fn all_of_a_flat_quad_is_lit_at_its_last_position() {
    for colors in [[RED, GREEN, WHITE, BLUE], [BLUE; 4]] {
        for path in Path::all() {
            let mut gl = flat();
            light_the_last_corner(&mut gl);
            let shape = Shape { primitive: Primitive::Quads, positions: SQUARE, colors };
            path.draw(&mut gl, shape, |gl| assert_both_halves(gl, BLUE));
        }
    }
}

#[test]
fn a_program_colours_a_flat_quad_from_its_last_vertex() {
    let text = "!!ARBvp1.0 ADDRESS a; PARAM table[] = {{1, 0, 0, 1}, {0, 0, 1, 1}, {0, 1, 0, 1}}; \
        ARL a.x, vertex.position.y; MUL result.color, table[a.x + 1], vertex.color; \
        MOV result.position, vertex.position; END";
    let shape = Shape { primitive: Primitive::Quads, positions: SQUARE, colors: [RED, RED, RED, WHITE] };
    for path in Path::all() {
        let mut gl = flat();
        load(&mut gl, ProgramTarget::Vertex, text);
        path.draw(&mut gl, shape, |gl| assert_both_halves(gl, GREEN));
    }
}

#[test]
fn a_flat_lit_quad_has_the_depths_of_a_smooth_one() {
    let depths = [0.31, -0.47, 0.23, -0.11];
    let positions = std::array::from_fn(|corner| SQUARE[corner].with_z(depths[corner]));
    let shape = Shape { primitive: Primitive::Quads, positions, colors: [RED, GREEN, WHITE, BLUE] };
    for path in Path::ON_THE_GPU {
        let mut gl = Gl::new();
        gl.enable(Capability::DepthTest).unwrap();
        immediate(&mut gl, shape);
        gl.depth_func(Compare::Equal).unwrap();
        gl.shade_model(ShadeModel::Flat).unwrap();
        light_the_last_corner(&mut gl);
        path.draw(&mut gl, shape, |gl| (0..SIZE as i32).for_each(|x| gl.assert_pixel(x, 5, BLUE)));
    }
}
