//! Section 6.2's tables and the extensions' additions to them, row by row: each value's initial value, its attribute
//! group, and whether a display list records the command that sets it.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::commands::ListMode;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::state::{AttribMask, ClientAttribMask};
use afterglow_state_tracker::{ErrorCode, Params};
use glam::Vec4;

use crate::harness::{Gl, SIZE, named, refusal};

/// The "Attribute" column.
#[derive(Clone, Copy)]
enum Group {
    Server(AttribMask),
    Client(ClientAttribMask),
}

struct Row {
    name: &'static str,
    group: Group,
    initial: Vec<f32>,
    get: fn(&mut Gl) -> Vec<f32>,
    /// Gives it another value.
    change: fn(&mut Gl),
}

/// Each row is `query(names) = [initial value], commands that change it;`.
macro_rules! rows {
    ($($group:expr => {$(
        $query:ident($($name:expr),*) = [$($initial:expr),*], $($command:ident($($argument:expr),*)),+;
    )*})*) => {
        vec![$($(Row {
            name: stringify!($query($($name),*)),
            group: $group,
            initial: vec![$(f64::from($initial) as f32),*],
            get: |gl| gl.$query($(named($name)),*).unwrap().floats(),
            change: |gl| { $(gl.$command($($argument),*).unwrap();)+ },
        },)*)*]
    };
}

/// Each row is a switch, which starts off unless it is followed by `= 1`. `GL_ENABLE_BIT` holds it too.
macro_rules! switches {
    ($($group:ident: $($name:ident $(= $on:literal)?),*;)*) => {
        vec![$($(Row {
            name: stringify!($name),
            group: Group::Server(AttribMask::$group | AttribMask::ENABLE),
            initial: vec![f32::from(0_u8 $(| $on)?)],
            get: |gl| gl.get(named($name)).unwrap().floats(),
            change: |gl| {
                let is_on = gl.is_enabled(named($name)).unwrap();
                if is_on { gl.disable(named($name)) } else { gl.enable(named($name)) }.unwrap();
            },
        },)*)*]
    };
}

fn server() -> Vec<Row> {
    use AttribMask as A;
    use Group::Server;
    const OTHER: Vec4 = Vec4::new(0.25, 0.5, 0.75, 0.125);
    fn four() -> Params {
        OTHER.into()
    }
    fn name(value: u32) -> Params {
        Params::new([value])
    }
    rows! {
        Server(A::CURRENT) => {
            get(CURRENT_COLOR) = [1, 1, 1, 1], color(OTHER);
            get(CURRENT_SECONDARY_COLOR) = [0, 0, 0, 1], secondary_color(OTHER);
            get(CURRENT_INDEX) = [1], index(3.0);
            get(CURRENT_TEXTURE_COORDS) = [0, 0, 0, 1], tex_coord(OTHER);
            get(CURRENT_NORMAL) = [0, 0, 1], normal(OTHER);
            get(CURRENT_FOG_COORD) = [0], fog_coord(3.0);
            get(CURRENT_RASTER_POSITION) = [0, 0, 0, 1], raster_pos(Vec4::W);
            get(CURRENT_RASTER_DISTANCE) = [0], raster_pos(Vec4::ONE);
            get(CURRENT_RASTER_COLOR) = [1, 1, 1, 1], color(OTHER), raster_pos(Vec4::W);
            get(CURRENT_RASTER_SECONDARY_COLOR) = [0, 0, 0, 1], secondary_color(OTHER), window_pos(Vec4::W);
            get(CURRENT_RASTER_TEXTURE_COORDS) = [0, 0, 0, 1], tex_coord(OTHER), raster_pos(Vec4::W);
            get(CURRENT_RASTER_POSITION_VALID) = [1], raster_pos(OTHER);
            get(EDGE_FLAG) = [1], edge_flag(false);
        }
        Server(A::VIEWPORT) => {
            get(VIEWPORT) = [0, 0, SIZE, SIZE], viewport(1, 2, 3, 4);
            get(DEPTH_RANGE) = [0, 1], depth_range(1.0, 0.5);
        }
        Server(A::TRANSFORM) => {
            get(MATRIX_MODE) = [MODELVIEW], matrix_mode(named(TEXTURE));
            get_clip_plane(CLIP_PLANE5) = [0, 0, 0, 0], clip_plane(named(CLIP_PLANE5), OTHER);
        }
        Server(A::FOG) => {
            get(FOG_COLOR) = [0, 0, 0, 0], fog(named(FOG_COLOR), four());
            get(FOG_INDEX) = [0], fog(named(FOG_INDEX), 3.into());
            get(FOG_DENSITY) = [1], fog(named(FOG_DENSITY), 3.into());
            get(FOG_START) = [0], fog(named(FOG_START), (-3).into());
            get(FOG_END) = [1], fog(named(FOG_END), 3.into());
            get(FOG_MODE) = [EXP], fog(named(FOG_MODE), name(LINEAR));
            get(FOG_COORD_SRC) = [FRAGMENT_DEPTH], fog(named(FOG_COORD_SRC), name(FOG_COORD));
            get(FOG_DISTANCE_MODE_NV) = [EYE_PLANE_ABSOLUTE_NV], fog(named(FOG_DISTANCE_MODE_NV), name(EYE_PLANE));
        }
        Server(A::LIGHTING) => {
            get(SHADE_MODEL) = [SMOOTH], shade_model(named(FLAT));
            get(PROVOKING_VERTEX) = [LAST_VERTEX_CONVENTION], provoking_vertex(named(FIRST_VERTEX_CONVENTION));
            get(COLOR_MATERIAL_PARAMETER) = [AMBIENT_AND_DIFFUSE], color_material(named(BACK), named(EMISSION));
            get(COLOR_MATERIAL_FACE) = [FRONT_AND_BACK], color_material(named(BACK), named(EMISSION));
            get_material(FRONT, AMBIENT) = [0.2, 0.2, 0.2, 1], material(named(FRONT), named(AMBIENT), four());
            get_material(BACK, DIFFUSE) = [0.8, 0.8, 0.8, 1], material(named(BACK), named(DIFFUSE), four());
            get_material(FRONT, SPECULAR) = [0, 0, 0, 1], material(named(FRONT), named(SPECULAR), four());
            get_material(BACK, EMISSION) = [0, 0, 0, 1], material(named(BACK), named(EMISSION), four());
            get_material(FRONT, SHININESS) = [0], material(named(FRONT), named(SHININESS), 3.into());
            get_material(BACK, COLOR_INDEXES) = [0, 1, 1], material(named(BACK), named(COLOR_INDEXES), four());
            get(LIGHT_MODEL_AMBIENT) = [0.2, 0.2, 0.2, 1], light_model(named(LIGHT_MODEL_AMBIENT), four());
            get(LIGHT_MODEL_LOCAL_VIEWER) = [0], light_model(named(LIGHT_MODEL_LOCAL_VIEWER), true.into());
            get(LIGHT_MODEL_TWO_SIDE) = [0], light_model(named(LIGHT_MODEL_TWO_SIDE), true.into());
            get(LIGHT_MODEL_COLOR_CONTROL) = [SINGLE_COLOR],
                light_model(named(LIGHT_MODEL_COLOR_CONTROL), name(SEPARATE_SPECULAR_COLOR));
            get_light(LIGHT0, AMBIENT) = [0, 0, 0, 1], light(named(LIGHT0), named(AMBIENT), four());
            get_light(LIGHT0, DIFFUSE) = [1, 1, 1, 1], light(named(LIGHT0), named(DIFFUSE), four());
            get_light(LIGHT0, SPECULAR) = [1, 1, 1, 1], light(named(LIGHT0), named(SPECULAR), four());
            get_light(LIGHT1, DIFFUSE) = [0, 0, 0, 1], light(named(LIGHT1), named(DIFFUSE), four());
            get_light(LIGHT7, SPECULAR) = [0, 0, 0, 1], light(named(LIGHT7), named(SPECULAR), four());
            get_light(LIGHT7, POSITION) = [0, 0, 1, 0], light(named(LIGHT7), named(POSITION), four());
            get_light(LIGHT7, CONSTANT_ATTENUATION) = [1], light(named(LIGHT7), named(CONSTANT_ATTENUATION), 3.into());
            get_light(LIGHT7, LINEAR_ATTENUATION) = [0], light(named(LIGHT7), named(LINEAR_ATTENUATION), 3.into());
            get_light(LIGHT7, QUADRATIC_ATTENUATION) = [0], light(named(LIGHT7), named(QUADRATIC_ATTENUATION), 3.into());
            get_light(LIGHT7, SPOT_DIRECTION) = [0, 0, -1], light(named(LIGHT7), named(SPOT_DIRECTION), four());
            get_light(LIGHT7, SPOT_EXPONENT) = [0], light(named(LIGHT7), named(SPOT_EXPONENT), 3.into());
            get_light(LIGHT7, SPOT_CUTOFF) = [180], light(named(LIGHT7), named(SPOT_CUTOFF), 3.into());
        }
        Server(A::POINT) => {
            get(POINT_SIZE) = [1], point_size(1000.0);
            get(POINT_SIZE_MIN) = [0], point_parameter(named(POINT_SIZE_MIN), 3.into());
            get(POINT_SIZE_MAX) = [255], point_parameter(named(POINT_SIZE_MAX), 3.into());
            get(POINT_FADE_THRESHOLD_SIZE) = [1], point_parameter(named(POINT_FADE_THRESHOLD_SIZE), 3.into());
            get(POINT_DISTANCE_ATTENUATION) = [1, 0, 0], point_parameter(named(POINT_DISTANCE_ATTENUATION), four());
            get(POINT_SPRITE_COORD_ORIGIN) = [UPPER_LEFT],
                point_parameter(named(POINT_SPRITE_COORD_ORIGIN), name(LOWER_LEFT));
            get_tex_env(POINT_SPRITE, COORD_REPLACE) = [0], tex_env(named(POINT_SPRITE), named(COORD_REPLACE), 1.into());
        }
        Server(A::LINE) => {
            get(LINE_WIDTH) = [1], line_width(0.5);
            get(LINE_STIPPLE_PATTERN) = [0xffff], line_stipple(3, 3);
            get(LINE_STIPPLE_REPEAT) = [1], line_stipple(3, 3);
        }
        Server(A::POLYGON) => {
            get(CULL_FACE_MODE) = [BACK], cull_face(named(FRONT));
            get(FRONT_FACE) = [CCW], front_face(named(CW));
            get(POLYGON_MODE) = [FILL, FILL], polygon_mode(named(BACK), named(LINE));
            get(POLYGON_OFFSET_FACTOR) = [0], polygon_offset(3.0, 0.0);
            get(POLYGON_OFFSET_UNITS) = [0], polygon_offset(0.0, 3.0);
        }
        Server(A::MULTISAMPLE) => {
            get(SAMPLE_COVERAGE_VALUE) = [1], sample_coverage(0.5, false);
            get(SAMPLE_COVERAGE_INVERT) = [0], sample_coverage(1.0, true);
        }
        Server(A::TEXTURE) => {
            get(ACTIVE_TEXTURE) = [TEXTURE0], active_texture(named(TEXTURE15));
            get(TEXTURE_BINDING_1D) = [0], bind_texture(named(TEXTURE_1D), 1);
            get(TEXTURE_BINDING_2D) = [0], bind_texture(named(TEXTURE_2D), 2);
            get(TEXTURE_BINDING_3D) = [0], bind_texture(named(TEXTURE_3D), 3);
            get(TEXTURE_BINDING_CUBE_MAP) = [0], bind_texture(named(TEXTURE_CUBE_MAP), 4);
            get(TEXTURE_BINDING_RECTANGLE) = [0], bind_texture(named(TEXTURE_RECTANGLE), 5);
            get_tex_parameter(TEXTURE_2D, TEXTURE_WRAP_S) = [REPEAT],
                tex_parameter(named(TEXTURE_2D), named(TEXTURE_WRAP_S), name(CLAMP));
            get_tex_env(TEXTURE_ENV, TEXTURE_ENV_MODE) = [MODULATE],
                tex_env(named(TEXTURE_ENV), named(TEXTURE_ENV_MODE), name(ADD));
            get_tex_gen(S, EYE_PLANE) = [1, 0, 0, 0], tex_gen(named(S), named(EYE_PLANE), four());
            get_tex_gen(R, EYE_PLANE) = [0, 0, 0, 0], tex_gen(named(R), named(EYE_PLANE), four());
            get_tex_gen(T, OBJECT_PLANE) = [0, 1, 0, 0], tex_gen(named(T), named(OBJECT_PLANE), four());
            get_tex_gen(Q, TEXTURE_GEN_MODE) = [EYE_LINEAR],
                tex_gen(named(Q), named(TEXTURE_GEN_MODE), name(OBJECT_LINEAR));
        }
        Server(A::SCISSOR) => {
            get(SCISSOR_BOX) = [0, 0, SIZE, SIZE], scissor(1, 2, 3, 4);
        }
        Server(A::STENCIL_BUFFER) => {
            get(STENCIL_FUNC) = [ALWAYS], stencil_func(named(LESS), 3, 3);
            get(STENCIL_VALUE_MASK) = [u32::MAX], stencil_func(named(LESS), 3, 3);
            get(STENCIL_REF) = [0], stencil_func(named(LESS), 3, 3);
            get(STENCIL_FAIL) = [KEEP], stencil_op(named(INCR), named(KEEP), named(KEEP));
            get(STENCIL_PASS_DEPTH_FAIL) = [KEEP], stencil_op(named(KEEP), named(INCR), named(KEEP));
            get(STENCIL_PASS_DEPTH_PASS) = [KEEP], stencil_op(named(KEEP), named(KEEP), named(INCR));
            get(STENCIL_WRITEMASK) = [u32::MAX], stencil_mask(3);
            get(STENCIL_BACK_FUNC) = [ALWAYS], stencil_func(named(LESS), 3, 3);
            get(STENCIL_BACK_VALUE_MASK) = [u32::MAX], stencil_func(named(LESS), 3, 3);
            get(STENCIL_BACK_REF) = [0], stencil_func(named(LESS), 3, 3);
            get(STENCIL_BACK_FAIL) = [KEEP], stencil_op(named(INCR), named(KEEP), named(KEEP));
            get(STENCIL_BACK_PASS_DEPTH_FAIL) = [KEEP], stencil_op(named(KEEP), named(INCR), named(KEEP));
            get(STENCIL_BACK_PASS_DEPTH_PASS) = [KEEP], stencil_op(named(KEEP), named(KEEP), named(INCR));
            get(STENCIL_BACK_WRITEMASK) = [u32::MAX], stencil_mask(3);
            get(STENCIL_CLEAR_VALUE) = [0], clear_stencil(3);
            get(ACTIVE_STENCIL_FACE_EXT) = [FRONT], active_stencil_face_ext(named(BACK));
        }
        Server(A::DEPTH_BUFFER) => {
            get(DEPTH_FUNC) = [LESS], depth_func(named(EQUAL));
            get(DEPTH_WRITEMASK) = [1], depth_mask(false);
            get(DEPTH_CLEAR_VALUE) = [1], clear_depth(0.5);
        }
        Server(A::COLOR_BUFFER) => {
            get(ALPHA_TEST_FUNC) = [ALWAYS], alpha_func(named(LESS), 0.5);
            get(ALPHA_TEST_REF) = [0], alpha_func(named(LESS), 0.5);
            get(BLEND_SRC_RGB) = [ONE], blend_func(named(ZERO), named(ONE));
            get(BLEND_SRC_ALPHA) = [ONE], blend_func(named(ZERO), named(ONE));
            get(BLEND_DST_RGB) = [ZERO], blend_func(named(ZERO), named(ONE));
            get(BLEND_DST_ALPHA) = [ZERO], blend_func(named(ZERO), named(ONE));
            get(BLEND_EQUATION_RGB) = [FUNC_ADD], blend_equation(named(MIN));
            get(BLEND_EQUATION_ALPHA) = [FUNC_ADD], blend_equation(named(MIN));
            get(BLEND_COLOR) = [0, 0, 0, 0], blend_color(1.0, 0.0, 0.0, 0.0);
            get(LOGIC_OP_MODE) = [COPY], logic_op(named(XOR));
            get(DRAW_BUFFER) = [BACK], draw_buffer(named(FRONT));
            get(DRAW_BUFFER1) = [NONE], draw_buffers(&[named(BACK_LEFT), named(FRONT_LEFT)]);
            get(INDEX_WRITEMASK) = [u32::MAX], index_mask(3);
            get(COLOR_WRITEMASK) = [1, 1, 1, 1], color_mask(true, false, true, true);
            get(COLOR_CLEAR_VALUE) = [0, 0, 0, 0], clear_color(1.0, 0.0, 0.0, 0.0);
            get(INDEX_CLEAR_VALUE) = [0], clear_index(3.0);
        }
        Server(A::ACCUM_BUFFER) => {
            get(ACCUM_CLEAR_VALUE) = [0, 0, 0, 0], clear_accum(-1.0, 0.0, 0.0, 0.0);
        }
        Server(A::PIXEL_MODE) => {
            get(MAP_COLOR) = [0], pixel_transfer(named(MAP_COLOR), true.into());
            get(MAP_STENCIL) = [0], pixel_transfer(named(MAP_STENCIL), true.into());
            get(INDEX_SHIFT) = [0], pixel_transfer(named(INDEX_SHIFT), 3.into());
            get(INDEX_OFFSET) = [0], pixel_transfer(named(INDEX_OFFSET), 3.into());
            get(GREEN_SCALE) = [1], pixel_transfer(named(GREEN_SCALE), 3.into());
            get(DEPTH_SCALE) = [1], pixel_transfer(named(DEPTH_SCALE), 3.into());
            get(ALPHA_BIAS) = [0], pixel_transfer(named(ALPHA_BIAS), 3.into());
            get(DEPTH_BIAS) = [0], pixel_transfer(named(DEPTH_BIAS), 3.into());
            get(ZOOM_X) = [1], pixel_zoom(3.0, 1.0);
            get(ZOOM_Y) = [1], pixel_zoom(1.0, 3.0);
            get(READ_BUFFER) = [BACK], read_buffer(named(FRONT));
        }
        Server(A::EVAL) => {
            get(MAP1_GRID_DOMAIN) = [0, 1], map_grid1(1, 2.0, 3.0);
            get(MAP1_GRID_SEGMENTS) = [1], map_grid1(3, 0.0, 1.0);
            get(MAP2_GRID_DOMAIN) = [0, 1, 0, 1], map_grid2(1, 0.0, 1.0, 1, 2.0, 3.0);
            get(MAP2_GRID_SEGMENTS) = [1, 1], map_grid2(1, 0.0, 1.0, 3, 0.0, 1.0);
        }
        Server(A::HINT) => {
            get(PERSPECTIVE_CORRECTION_HINT) = [DONT_CARE], hint(named(PERSPECTIVE_CORRECTION_HINT), named(NICEST));
            get(POINT_SMOOTH_HINT) = [DONT_CARE], hint(named(POINT_SMOOTH_HINT), named(NICEST));
            get(LINE_SMOOTH_HINT) = [DONT_CARE], hint(named(LINE_SMOOTH_HINT), named(NICEST));
            get(POLYGON_SMOOTH_HINT) = [DONT_CARE], hint(named(POLYGON_SMOOTH_HINT), named(NICEST));
            get(FOG_HINT) = [DONT_CARE], hint(named(FOG_HINT), named(FASTEST));
            get(GENERATE_MIPMAP_HINT) = [DONT_CARE], hint(named(GENERATE_MIPMAP_HINT), named(FASTEST));
            get(TEXTURE_COMPRESSION_HINT) = [DONT_CARE], hint(named(TEXTURE_COMPRESSION_HINT), named(FASTEST));
            get(FRAGMENT_SHADER_DERIVATIVE_HINT) = [DONT_CARE],
                hint(named(FRAGMENT_SHADER_DERIVATIVE_HINT), named(FASTEST));
        }
        Server(A::LIST) => {
            get(LIST_BASE) = [0], list_base(3);
        }
        Server(A::NONE) => {
            get(MODELVIEW_STACK_DEPTH) = [1], push_matrix();
            get(TEXTURE_MATRIX) = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
                matrix_mode(named(TEXTURE)), scale(2.0, 2.0, 2.0);
        }
    }
}

fn switches() -> Vec<Row> {
    switches! {
        TRANSFORM: NORMALIZE, RESCALE_NORMAL, CLIP_PLANE0, CLIP_DISTANCE7, DEPTH_CLAMP;
        FOG: FOG, COLOR_SUM;
        LIGHTING: LIGHTING, LIGHT0, LIGHT7, COLOR_MATERIAL;
        POINT: POINT_SMOOTH, POINT_SPRITE;
        LINE: LINE_SMOOTH, LINE_STIPPLE;
        POLYGON: CULL_FACE, POLYGON_SMOOTH, POLYGON_STIPPLE, POLYGON_OFFSET_POINT, POLYGON_OFFSET_LINE, POLYGON_OFFSET_FILL;
        MULTISAMPLE: MULTISAMPLE = 1, SAMPLE_ALPHA_TO_COVERAGE, SAMPLE_ALPHA_TO_ONE, SAMPLE_COVERAGE;
        TEXTURE: TEXTURE_1D, TEXTURE_2D, TEXTURE_3D, TEXTURE_CUBE_MAP, TEXTURE_RECTANGLE, TEXTURE_GEN_S, TEXTURE_GEN_Q;
        SCISSOR: SCISSOR_TEST;
        COLOR_BUFFER: FRAMEBUFFER_SRGB;
        STENCIL_BUFFER: STENCIL_TEST, STENCIL_TEST_TWO_SIDE_EXT;
        DEPTH_BUFFER: DEPTH_TEST;
        COLOR_BUFFER: ALPHA_TEST, BLEND, DITHER = 1, INDEX_LOGIC_OP, COLOR_LOGIC_OP;
        EVAL: AUTO_NORMAL, MAP1_COLOR_4, MAP1_VERTEX_4, MAP2_INDEX, MAP2_VERTEX_4;
        ENABLE: VERTEX_PROGRAM_TWO_SIDE, VERTEX_PROGRAM_POINT_SIZE, VERTEX_PROGRAM_ARB, FRAGMENT_PROGRAM_ARB;
    }
}

fn client() -> Vec<Row> {
    use Group::Client;
    fn null() -> Source<'static> {
        Source::default()
    }
    rows! {
        Client(ClientAttribMask::VERTEX_ARRAY) => {
            get(CLIENT_ACTIVE_TEXTURE) = [TEXTURE0], client_active_texture(named(TEXTURE7));
            get(VERTEX_ARRAY) = [0], enable_client_state(named(VERTEX_ARRAY));
            get(VERTEX_ARRAY_SIZE) = [4], vertex_pointer(2, named(SHORT), 8, null());
            get(VERTEX_ARRAY_TYPE) = [FLOAT], vertex_pointer(2, named(SHORT), 8, null());
            get(VERTEX_ARRAY_STRIDE) = [0], vertex_pointer(2, named(SHORT), 8, null());
            get(NORMAL_ARRAY) = [0], enable_client_state(named(NORMAL_ARRAY));
            get(NORMAL_ARRAY_TYPE) = [FLOAT], normal_pointer(named(BYTE), 8, null());
            get(NORMAL_ARRAY_STRIDE) = [0], normal_pointer(named(BYTE), 8, null());
            get(FOG_COORD_ARRAY) = [0], enable_client_state(named(FOG_COORD_ARRAY));
            get(FOG_COORD_ARRAY_TYPE) = [FLOAT], fog_coord_pointer(named(DOUBLE), 8, null());
            get(FOG_COORD_ARRAY_STRIDE) = [0], fog_coord_pointer(named(DOUBLE), 8, null());
            get(COLOR_ARRAY) = [0], interleaved_arrays(named(C4UB_V2F), 0, null());
            get(COLOR_ARRAY_SIZE) = [4], color_pointer(BGRA as i32, named(UNSIGNED_BYTE), 8, null());
            get(COLOR_ARRAY_TYPE) = [FLOAT], color_pointer(3, named(SHORT), 8, null());
            get(COLOR_ARRAY_STRIDE) = [0], color_pointer(3, named(SHORT), 8, null());
            get(SECONDARY_COLOR_ARRAY) = [0], enable_client_state(named(SECONDARY_COLOR_ARRAY));
            get(SECONDARY_COLOR_ARRAY_SIZE) = [3], secondary_color_pointer(BGRA as i32, named(UNSIGNED_BYTE), 8, null());
            get(SECONDARY_COLOR_ARRAY_TYPE) = [FLOAT], secondary_color_pointer(3, named(SHORT), 8, null());
            get(SECONDARY_COLOR_ARRAY_STRIDE) = [0], secondary_color_pointer(3, named(SHORT), 8, null());
            get(INDEX_ARRAY) = [0], enable_client_state(named(INDEX_ARRAY));
            get(INDEX_ARRAY_TYPE) = [FLOAT], index_pointer(named(SHORT), 8, null());
            get(INDEX_ARRAY_STRIDE) = [0], index_pointer(named(SHORT), 8, null());
            get(TEXTURE_COORD_ARRAY) = [0], enable_client_state(named(TEXTURE_COORD_ARRAY));
            get(TEXTURE_COORD_ARRAY_SIZE) = [4], tex_coord_pointer(1, named(SHORT), 8, null());
            get(TEXTURE_COORD_ARRAY_TYPE) = [FLOAT], tex_coord_pointer(1, named(SHORT), 8, null());
            get(TEXTURE_COORD_ARRAY_STRIDE) = [0], tex_coord_pointer(1, named(SHORT), 8, null());
            get(EDGE_FLAG_ARRAY) = [0], enable_client_state(named(EDGE_FLAG_ARRAY));
            get(EDGE_FLAG_ARRAY_STRIDE) = [0], edge_flag_pointer(8, null());
            get(ARRAY_BUFFER_BINDING) = [0], bind_buffer(named(ARRAY_BUFFER), 3);
            get(ELEMENT_ARRAY_BUFFER_BINDING) = [0], bind_buffer(named(ELEMENT_ARRAY_BUFFER), 3);
            get(NORMAL_ARRAY_BUFFER_BINDING) = [0],
                bind_buffer(named(ARRAY_BUFFER), 3), normal_pointer(named(BYTE), 8, null());
            get(ARRAY_ELEMENT_LOCK_COUNT_EXT) = [0], lock_arrays_ext(0, 3);
        }
        Client(ClientAttribMask::PIXEL_STORE) => {
            get(UNPACK_SWAP_BYTES) = [0], pixel_store(named(UNPACK_SWAP_BYTES), true.into());
            get(UNPACK_ROW_LENGTH) = [0], pixel_store(named(UNPACK_ROW_LENGTH), 3.into());
            get(UNPACK_ALIGNMENT) = [4], pixel_store(named(UNPACK_ALIGNMENT), 1.into());
            get(PACK_LSB_FIRST) = [0], pixel_store(named(PACK_LSB_FIRST), true.into());
            get(PACK_SKIP_IMAGES) = [0], pixel_store(named(PACK_SKIP_IMAGES), 3.into());
            get(PACK_ALIGNMENT) = [4], pixel_store(named(PACK_ALIGNMENT), 8.into());
            get(PIXEL_PACK_BUFFER_BINDING) = [0], bind_buffer(named(PIXEL_PACK_BUFFER), 3);
            get(PIXEL_UNPACK_BUFFER_BINDING) = [0], bind_buffer(named(PIXEL_UNPACK_BUFFER), 3);
        }
    }
}

fn all_rows() -> impl Iterator<Item = Row> {
    [server(), switches(), client()].into_iter().flatten()
}

/// Runs `commands` between a push and a pop of both stacks.
fn pushed<R>(gl: &mut Gl, server: AttribMask, client: ClientAttribMask, commands: impl FnOnce(&mut Gl) -> R) -> R {
    gl.push_attrib(server).unwrap();
    gl.push_client_attrib(client).unwrap();
    let result = commands(gl);
    gl.pop_client_attrib().unwrap();
    gl.pop_attrib().unwrap();
    result
}

/// Whether the row still has its initial value after `commands`, all of whose groups are then put back.
fn is_initial_after(gl: &mut Gl, row: &Row, commands: impl FnOnce(&mut Gl)) -> bool {
    pushed(gl, AttribMask::all(), ClientAttribMask::all(), |gl| {
        commands(gl);
        (row.get)(gl) == row.initial
    })
}

#[test]
fn each_value_starts_as_its_table_says() {
    let mut gl = Gl::new();
    all_rows().for_each(|row| assert_eq!((row.get)(&mut gl), row.initial, "{}", row.name));
}

#[test]
fn each_value_is_restored_by_its_own_groups_and_no_other() {
    let mut gl = Gl::new();
    for row in all_rows() {
        let (server, client) = match row.group {
            Group::Server(server) => (server, ClientAttribMask::empty()),
            Group::Client(client) => (AttribMask::empty(), client),
        };
        let mut restores =
            |server, client| is_initial_after(&mut gl, &row, |gl| pushed(gl, server, client, row.change));
        assert!(!restores(!server, !client), "{} is in another group", row.name);
        let own = server.iter().map(|server| (server, client)).chain(client.iter().map(|client| (server, client)));
        for (server, client) in own.filter(|(server, client)| server.bits() | client.bits() != 0) {
            assert!(restores(server, client), "{} is not in {server:?} or {client:?}", row.name);
        }
    }
}

#[test]
fn a_list_records_the_servers_commands_and_runs_the_clients_at_once() {
    let mut gl = Gl::new();
    for row in all_rows() {
        let is_recorded = is_initial_after(&mut gl, &row, |gl| {
            gl.new_list(1, ListMode::Compile).unwrap();
            (row.change)(gl);
            gl.end_list().unwrap();
        });
        let is_replayed = !is_initial_after(&mut gl, &row, |gl| _ = gl.call_list(1).unwrap());
        assert_eq!([is_recorded, is_replayed], [matches!(row.group, Group::Server(_)); 2], "{}", row.name);
    }
}

/// Tables 6.33 to 6.36.
#[test]
fn each_limit_is_at_least_its_minimum() {
    let mut gl = Gl::new();
    let minimums: [(i32, &[u32]); 9] = [
        (2, &[MAX_PROJECTION_STACK_DEPTH, MAX_TEXTURE_STACK_DEPTH, MAX_TEXTURE_LOD_BIAS, MAX_TEXTURE_UNITS]),
        (2, &[MAX_COMBINED_TEXTURE_IMAGE_UNITS, MAX_TEXTURE_IMAGE_UNITS, MAX_TEXTURE_COORDS]),
        (4, &[SUBPIXEL_BITS]),
        (6, &[MAX_CLIP_PLANES]),
        (8, &[MAX_LIGHTS, MAX_EVAL_ORDER]),
        (16, &[MAX_ATTRIB_STACK_DEPTH, MAX_CLIENT_ATTRIB_STACK_DEPTH, MAX_VERTEX_ATTRIBS, MAX_3D_TEXTURE_SIZE]),
        (32, &[MAX_MODELVIEW_STACK_DEPTH, MAX_PIXEL_MAP_TABLE, MAX_VARYING_FLOATS]),
        (64, &[MAX_TEXTURE_SIZE, MAX_NAME_STACK_DEPTH, MAX_LIST_NESTING, MAX_FRAGMENT_UNIFORM_COMPONENTS]),
        (512, &[MAX_VERTEX_UNIFORM_COMPONENTS]),
    ];
    for (minimum, names) in minimums {
        names.iter().for_each(|&name| assert!(gl.integer(name) >= minimum, "{name:#x}"));
    }
}

/// Section 2.11.2.
#[test]
fn a_unit_without_coordinates_still_has_texture_targets() {
    let mut gl = Gl::new();
    let last = gl.integer(MAX_COMBINED_TEXTURE_IMAGE_UNITS) as u32 - 1;
    gl.active_texture(named(TEXTURE0 + last)).unwrap();
    pushed(&mut gl, AttribMask::ENABLE, ClientAttribMask::empty(), |gl| {
        gl.enable(named(TEXTURE_2D)).unwrap();
        assert_eq!(gl.integer(TEXTURE_2D), 1);
    });
    assert_eq!(gl.integer(TEXTURE_2D), 0);

    assert_eq!(refusal(gl.enable(named(TEXTURE_GEN_S))), ErrorCode::InvalidOperation);
    for name in [TEXTURE_GEN_S, TEXTURE_MATRIX, CURRENT_TEXTURE_COORDS, CURRENT_RASTER_TEXTURE_COORDS] {
        assert_eq!(refusal(gl.get(named(name))), ErrorCode::InvalidOperation);
    }
}
