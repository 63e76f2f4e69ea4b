//! Wrong calls and degenerate state, after which the picture is the one that Mesa's llvmpipe draws.

use afterglow_shader::glsl::Dialect;
use afterglow_state_tracker::ErrorCode::InvalidOperation;
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::commands::ListMode;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::{Drawable, DrawableConfig};
use afterglow_state_tracker::objects::program::assembly::ProgramTarget;
use afterglow_state_tracker::objects::program::glsl::ShaderType;
use afterglow_state_tracker::objects::{BufferAccess, BufferTarget, BufferUsage, MapFlags};
use afterglow_state_tracker::state::{Capability, FeedbackType, RenderMode};
use afterglow_state_tracker::vertices::{ClientArray, ComponentType, IndexType, InterleavedFormat, Primitive};
use afterglow_state_tracker::{AnyEnum, Params};
use glam::{Mat3, Mat4, Vec4, vec4};

use crate::assembly::load;
use crate::harness::{BLACK, BLUE, Color, FULL, GREEN, Gl, RED, SIZE, WHITE, named, refusal};

const CLEAR: Color = [0.0; 4];
const SQUARE: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

fn fill_buffer<T: bytemuck::NoUninit>(gl: &mut Gl, target: BufferTarget, name: u32, data: &[T]) {
    gl.bind_buffer(target, name).unwrap();
    gl.buffer_data(target, size_of_val(data), Source::new(data), BufferUsage::StaticDraw).unwrap();
}

fn use_positions(gl: &mut Gl, positions: Source<'static>) {
    gl.vertex_pointer(2, ComponentType::Float, 0, positions).unwrap();
    gl.enable_client_state(ClientArray::Vertex).unwrap();
}

/// Writes through the pointer of a mapping, as a C program does.
fn write_mapped<T: Copy>(pointer: *mut u8, data: &[T]) {
    // SAFETY: each caller's buffer is mapped for writing, and has room for the data.
    unsafe { pointer.cast::<T>().copy_from(data.as_ptr(), data.len()) };
}

/// An address at which no process has memory, like that of an array which was freed. Reading it ends the tests.
fn stale() -> Source<'static> {
    // SAFETY: the tests that use it make only draws that have no use for the array.
    unsafe { Source::from_raw(std::ptr::without_provenance::<u8>(0x2000)) }
}

fn use_program(gl: &mut Gl, ty: ShaderType, source: &str) -> u32 {
    let program = gl.create_program().unwrap();
    let shader = gl.create_shader(ty).unwrap();
    gl.shader_source(shader, &[source]).unwrap();
    gl.compile_shader(shader).unwrap();
    gl.attach_shader(program, shader).unwrap();
    gl.link_program(program).unwrap();
    gl.use_program(program).unwrap();
    program
}

/// Covers the drawable at a distance of `distance` from the eye, and checks its colour.
#[track_caller]
fn assert_draws_at(gl: &mut Gl, distance: f32, color: Color) {
    gl.begin(Primitive::Polygon).unwrap();
    for [x, y] in SQUARE {
        gl.vertex(vec4(x, y, -distance, 1.0)).unwrap();
    }
    gl.end().unwrap();
    gl.assert_pixel(8, 8, color);
}

#[track_caller]
fn assert_draws(gl: &mut Gl, color: Color) {
    assert_draws_at(gl, 0.0, color);
}

/// Light 0 alone, whose diffuse term shows at full strength.
fn lit() -> Gl {
    let mut gl = Gl::new();
    gl.enable(Capability::Lighting).unwrap();
    gl.enable(Capability::Light0).unwrap();
    gl.light_model(named(LIGHT_MODEL_AMBIENT), BLACK.into()).unwrap();
    gl.material(named(FRONT), named(DIFFUSE), GREEN.into()).unwrap();
    gl
}

fn set_light(gl: &mut Gl, name: u32, value: &[f32]) {
    gl.light(named(LIGHT0), named(name), Params::new(value.iter().copied())).unwrap();
}

#[test]
fn a_mapped_buffer_is_drawn_as_it_is_at_each_draw() {
    // So many quads that the buffer would be kept on the GPU, if it were not mapped.
    let (square, nothing) = (SQUARE.repeat(40), [[0.0f32; 2]; 160]);
    let mut gl = Gl::new();
    fill_buffer(&mut gl, BufferTarget::Array, 1, &nothing);
    use_positions(&mut gl, Source::offset(0));
    let pointer = gl.map_buffer(BufferTarget::Array, BufferAccess::WriteOnly).unwrap();
    for (positions, color) in [(&square[..], WHITE), (&nothing, CLEAR), (&square, WHITE)] {
        write_mapped(pointer, positions);
        for _ in 0..5 {
            gl.fill(CLEAR);
            gl.draw_arrays(Primitive::Quads, 0, positions.len()).unwrap();
            gl.assert_pixel(8, 8, color);
        }
    }
}

#[test]
fn mapped_buffers_serve_indices_elements_and_lists() {
    let mut gl = Gl::new();
    fill_buffer(&mut gl, BufferTarget::Array, 1, &SQUARE);
    fill_buffer(&mut gl, BufferTarget::ElementArray, 2, &[0u8; 4]);
    use_positions(&mut gl, Source::offset(0));
    gl.map_buffer(BufferTarget::Array, BufferAccess::ReadOnly).unwrap();
    write_mapped(gl.map_buffer(BufferTarget::ElementArray, BufferAccess::WriteOnly).unwrap(), &[0u8, 1, 2, 3]);

    gl.new_list(1, ListMode::Compile).unwrap();
    gl.draw_elements(Primitive::Quads, 4, IndexType::UnsignedByte, Source::offset(0)).unwrap();
    gl.end_list().unwrap();
    gl.call_list(1).unwrap();
    gl.assert_pixel(8, 8, WHITE);

    gl.color(RED.into()).unwrap();
    gl.begin(Primitive::Quads).unwrap();
    (0..4).for_each(|element| _ = gl.array_element(element).unwrap());
    gl.end().unwrap();
    gl.assert_pixel(8, 8, RED);
}

#[test]
fn a_buffer_can_be_changed_beside_its_mapped_range() {
    let target = BufferTarget::Array;
    let mut gl = Gl::new();
    fill_buffer(&mut gl, target, 1, &[SQUARE.repeat(40), vec![[0.0; 2]]].concat());
    use_positions(&mut gl, Source::offset(0));
    // The unchanged buffer is kept on the GPU, and that copy must not outlive the change.
    (0..5).for_each(|_| _ = gl.draw_arrays(Primitive::Quads, 0, 160).unwrap());
    gl.map_buffer_range(target, 1280, 8, MapFlags::READ).unwrap();
    assert_eq!(refusal(gl.buffer_sub_data(target, 1279, 2, Source::new(&[0u8; 2]))), InvalidOperation);
    gl.buffer_sub_data(target, 0, 1280, Source::new(&[0u8; 1280])).unwrap();
    gl.unmap_buffer(target).unwrap();
    gl.fill(CLEAR);
    gl.draw_arrays(Primitive::Quads, 0, 160).unwrap();
    gl.assert_pixel(8, 8, CLEAR);
}

#[test]
fn a_null_pointer_changes_nothing_in_a_buffer() {
    let mut gl = Gl::new();
    fill_buffer(&mut gl, BufferTarget::Array, 1, &[7u8; 4]);
    gl.buffer_sub_data(BufferTarget::Array, 0, 4, Source::default()).unwrap();
    let mut bytes = [0u8; 4];
    gl.get_buffer_sub_data(BufferTarget::Array, 0, 4, Sink::new(&mut bytes)).unwrap();
    assert_eq!(bytes, [7; 4]);
}

#[test]
fn indices_and_elements_past_a_buffer_are_zeros() {
    let mut gl = Gl::new();
    use_positions(&mut gl, Source::new(&SQUARE));
    // The second triangle's last index is missing.
    fill_buffer(&mut gl, BufferTarget::ElementArray, 1, &[0u8, 1, 2, 2, 3]);
    gl.draw_elements(Primitive::Triangles, 600, IndexType::UnsignedByte, Source::offset(0)).unwrap();
    gl.assert_pixel(12, 2, WHITE);
    gl.assert_pixel(2, 12, WHITE);

    fill_buffer(&mut gl, BufferTarget::Array, 2, &[255u8; 3]);
    gl.color_pointer(4, ComponentType::UnsignedByte, 0, Source::offset(0)).unwrap();
    gl.enable_client_state(ClientArray::Color).unwrap();
    gl.draw_arrays(Primitive::Quads, 0, 4).unwrap();
    gl.assert_pixel(8, 8, CLEAR);
}

#[test]
fn client_memory_in_a_vertex_array_object_is_an_error_and_is_drawn() {
    static VERTICES: [[f32; 6]; 3] =
        [[0.0, 1.0, 0.0, -1.0, -1.0, 0.0], [0.0, 1.0, 0.0, 3.0, -1.0, 0.0], [0.0, 1.0, 0.0, -1.0, 3.0, 0.0]];
    let (mut gl, mut name) = (Gl::new(), [0]);
    gl.gen_vertex_arrays(&mut name).unwrap();
    gl.bind_vertex_array(name[0]).unwrap();
    assert_eq!(refusal(gl.interleaved_arrays(InterleavedFormat::C3fV3f, 0, Source::new(&VERTICES))), InvalidOperation);
    gl.draw_arrays(Primitive::Triangles, 0, 3).unwrap();
    gl.assert_pixel(8, 8, GREEN);
}

/// A context that draws [`SQUARE`] from an array, and has every array enabled that an unlit draw has no use for.
fn with_stale_arrays(mut gl: Gl) -> Gl {
    use ClientArray::{EdgeFlag, FogCoord, Index, Normal, SecondaryColor, TextureCoord};
    use_positions(&mut gl, Source::new(&SQUARE));
    gl.edge_flag_pointer(0, stale()).unwrap();
    gl.index_pointer(ComponentType::Float, 0, stale()).unwrap();
    gl.normal_pointer(ComponentType::Float, 0, stale()).unwrap();
    gl.fog_coord_pointer(ComponentType::Float, 0, stale()).unwrap();
    gl.tex_coord_pointer(2, ComponentType::Float, 0, stale()).unwrap();
    gl.secondary_color_pointer(3, ComponentType::Float, 0, stale()).unwrap();
    gl.vertex_attrib_pointer(5, 4, ComponentType::Float, false, 0, stale()).unwrap();
    gl.enable_vertex_attrib_array(5).unwrap();
    for array in [EdgeFlag, Index, Normal, FogCoord, TextureCoord, SecondaryColor] {
        gl.enable_client_state(array).unwrap();
    }
    gl
}

#[test]
fn filled_polygons_read_no_array_that_they_do_not_use() {
    let setups: [fn(&mut Gl); 5] = [
        |_| {},
        |gl| _ = gl.shade_model(named(FLAT)).unwrap(),
        |gl| {
            gl.hint(named(POLYGON_SMOOTH_HINT), named(NICEST)).unwrap();
            gl.enable(Capability::PolygonSmooth).unwrap();
        },
        |gl| {
            gl.logic_op(named(OR)).unwrap();
            gl.enable(Capability::ColorLogicOp).unwrap();
        },
        |gl| _ = gl.disable(Capability::Multisample).unwrap(),
    ];
    for setup in setups {
        for samples in [0, 4] {
            let mut gl =
                with_stale_arrays(Gl::with(Drawable::offscreen(DrawableConfig { samples, ..FULL }, [SIZE; 2])));
            setup(&mut gl);
            gl.draw_arrays(Primitive::Quads, 0, 4).unwrap();
            gl.assert_pixel(8, 5, WHITE);
        }
    }
}

#[test]
fn selection_and_feedback_read_no_array_that_they_do_not_use() {
    let mut gl = with_stale_arrays(Gl::new());
    gl.feedback_buffer(100, FeedbackType::XyzColor, Sink::default()).unwrap();
    gl.render_mode(RenderMode::Feedback).unwrap();
    gl.draw_arrays(Primitive::Quads, 0, 4).unwrap();
    // A token, a count, and four vertices of three coordinates and a colour.
    assert_eq!(gl.render_mode(RenderMode::Render).unwrap(), 2 + 4 * 7);

    gl.polygon_mode(named(FRONT_AND_BACK), named(LINE)).unwrap();
    gl.select_buffer(100, Sink::default()).unwrap();
    gl.render_mode(RenderMode::Select).unwrap();
    gl.draw_arrays(Primitive::Quads, 0, 4).unwrap();
    assert_eq!(gl.render_mode(RenderMode::Render).unwrap(), 1);
}

#[test]
fn vertices_that_complete_no_primitive_are_not_read() {
    let mut gl = Gl::new();
    use_positions(&mut gl, Source::new(&SQUARE));
    gl.draw_arrays(Primitive::Quads, 0, 7).unwrap();
    gl.assert_pixel(8, 8, WHITE);
    gl.color(RED.into()).unwrap();
    gl.draw_elements(Primitive::Quads, 5, IndexType::UnsignedInt, Source::new(&[0, 1, 2, 3, u32::MAX])).unwrap();
    gl.assert_pixel(8, 8, RED);
}

#[test]
fn a_secondary_colour_may_have_four_components() {
    static COLORS: [Color; 4] = [[0.0, 1.0, 0.0, 0.5]; 4];
    let mut gl = Gl::new();
    use_positions(&mut gl, Source::new(&SQUARE));
    gl.secondary_color_pointer(4, ComponentType::Float, 0, Source::new(&COLORS)).unwrap();
    gl.enable_client_state(ClientArray::SecondaryColor).unwrap();
    gl.enable(Capability::ColorSum).unwrap();
    gl.color(BLACK.into()).unwrap();
    gl.draw_arrays(Primitive::Quads, 0, 4).unwrap();
    gl.assert_pixel(8, 8, GREEN);
}

#[test]
fn saturated_alpha_may_weigh_the_destination() {
    let mut gl = Gl::new();
    gl.fill([1.0, 0.0, 0.0, 0.6]);
    gl.blend_func(named(ZERO), named(SRC_ALPHA_SATURATE)).unwrap();
    gl.enable(Capability::Blend).unwrap();
    assert_draws(&mut gl, [0.4, 0.0, 0.0, 0.6]);
}

#[test]
fn samplers_of_two_types_share_a_unit_only_in_the_lenient_dialect() {
    let source = "uniform sampler2D plain; uniform samplerCube sky; uniform bool shiny;
        void main() { gl_FragColor = shiny ? textureCube(sky, vec3(1.0)) : texture2D(plain, vec2(0.5)); }";
    for dialect in [Dialect::Strict, Dialect::Lenient] {
        let mut gl = Gl::in_dialect(dialect);
        gl.image(TEXTURE_2D, 0, RGBA, [1, 1], &[[0, 255, 0, 255]]);
        let program = use_program(&mut gl, ShaderType::Fragment, source);
        gl.validate_program(program).unwrap();
        assert_eq!(gl.get_object_parameter(program, named(VALIDATE_STATUS)).unwrap().ints()[0], 0);
        match dialect {
            Dialect::Strict => assert_eq!(refusal(gl.rect(-1.0, -1.0, 1.0, 1.0)), InvalidOperation),
            Dialect::Lenient => assert_draws(&mut gl, GREEN),
        }
    }
}

#[test]
fn fixed_function_takes_the_current_colour_if_a_vertex_program_writes_none() {
    let mut gl = Gl::new();
    load(&mut gl, ProgramTarget::Vertex, "!!ARBvp1.0 MOV result.position, vertex.position; END");
    for color in [RED, GREEN] {
        gl.color(color.into()).unwrap();
        assert_draws(&mut gl, color);
    }
    // A fragment program sees only what the vertex program wrote.
    load(&mut gl, ProgramTarget::Fragment, "!!ARBfp1.0 MOV result.color, fragment.color; END");
    assert_draws(&mut gl, BLACK);
}

#[test]
fn a_negative_number_has_a_square() {
    let mut gl = Gl::new();
    let source =
        "void main() { float x = -gl_Color.r; gl_FragColor = vec4(pow(x, 2.0), pow(x, 4.0), -pow(x, 1.0), 1.0); }";
    use_program(&mut gl, ShaderType::Fragment, source);
    gl.color(Vec4::splat(0.8)).unwrap();
    assert_draws(&mut gl, [0.64, 0.4096, 0.8, 1.0]);
}

#[test]
fn a_smooth_point_below_the_range_is_drawn_at_the_least_size() {
    let light = |size: f32| {
        let mut gl = Gl::new();
        gl.enable(Capability::PointSmooth).unwrap();
        gl.point_size(size).unwrap();
        gl.begin(Primitive::Points).unwrap();
        gl.vertex(Vec4::W).unwrap();
        gl.end().unwrap();
        [7, 8].map(|y| [7, 8].map(|x| gl.pixel(x, y)[3]))
    };
    assert!(light(1.0)[0][0] > 0.2);
    assert_eq!(light(0.25), light(1.0));
}

#[test]
fn fog_that_ends_where_it_starts_clears_over_the_next_unit() {
    let mut gl = Gl::new();
    gl.matrix_mode(named(PROJECTION)).unwrap();
    gl.ortho(-1.0, 1.0, -1.0, 1.0, -9.0, 9.0).unwrap();
    gl.enable(Capability::Fog).unwrap();
    gl.fog(named(FOG_MODE), Params::new([LINEAR as i32])).unwrap();
    gl.fog(named(FOG_END), Params::new([0.0])).unwrap();
    assert_draws_at(&mut gl, 5.0, WHITE);
    assert_draws_at(&mut gl, 0.4, [0.4, 0.4, 0.4, 1.0]);
}

#[test]
fn a_light_with_no_attenuation_terms_is_white() {
    let mut gl = lit();
    set_light(&mut gl, POSITION, &[0.0, 0.0, 1.0, 1.0]);
    set_light(&mut gl, CONSTANT_ATTENUATION, &[0.0]);
    assert_draws(&mut gl, WHITE);
}

#[test]
fn a_spot_with_no_direction_lights_nothing() {
    let mut gl = lit();
    set_light(&mut gl, SPOT_CUTOFF, &[90.0]);
    assert_draws(&mut gl, GREEN);
    set_light(&mut gl, SPOT_DIRECTION, &[0.0; 3]);
    assert_draws(&mut gl, BLACK);
}

#[test]
fn a_highlight_that_overflows_adds_nothing_to_a_dull_material() {
    let mut gl = lit();
    gl.material(named(FRONT), named(SHININESS), Params::new([128.0])).unwrap();
    gl.normal(vec4(0.0, 0.0, 50.0, 1.0)).unwrap();
    assert_draws(&mut gl, GREEN);
}

#[test]
fn normals_go_through_the_whole_inverse_of_a_projective_model_view() {
    let mut gl = lit();
    set_light(&mut gl, POSITION, &[0.0, 1.0, 0.0, 0.0]);
    gl.frustum(-1.0, 1.0, -0.5, 1.5, 1.0, 3.0).unwrap();
    gl.rotate(90.0, 0.0, 0.0, 1.0).unwrap();
    gl.translate(0.0, 0.0, -2.0).unwrap();
    gl.enable(Capability::Normalize).unwrap();
    let normal = vec4(0.6, 0.0, 0.8, 0.0);
    gl.normal(normal).unwrap();

    let modelview = Mat4::from_cols_slice(&gl.get(AnyEnum(MODELVIEW_MATRIX)).unwrap().floats());
    let diffuse = (modelview.inverse().transpose() * normal).truncate().normalize().y;
    let by_upper_left = (Mat3::from_mat4(modelview).inverse().transpose() * normal.truncate()).normalize().y;
    assert!(diffuse > 0.1 && (diffuse - by_upper_left).abs() > 0.1, "{diffuse} and {by_upper_left} tell nothing");
    gl.rect(-4.0, -4.0, 4.0, 4.0).unwrap();
    gl.assert_pixel(8, 8, [0.0, diffuse, 0.0, 1.0]);
}

#[test]
fn a_grey_decal_leaves_the_fragment_alone() {
    let mut gl = Gl::new();
    gl.enable(Capability::Texture2d).unwrap();
    gl.tex_env(named(TEXTURE_ENV), named(TEXTURE_ENV_MODE), Params::new([DECAL as i32])).unwrap();
    gl.color(BLUE.into()).unwrap();
    for format in [LUMINANCE, LUMINANCE_ALPHA, INTENSITY, ALPHA] {
        gl.image(TEXTURE_2D, 0, format, [1, 1], &[[200; 4]]);
        assert_draws(&mut gl, BLUE);
    }
}
