//! Matrices, attribute stacks, getters, errors and debug output.

use afterglow_state_tracker::debug::{DebugSeverity, DebugSource, DebugType, ObjectKind, OrAny};
use afterglow_state_tracker::state::{AttribMask, Capability, ClientAttribMask, Face, MaterialParam};
use afterglow_state_tracker::vertex::{ClientArray, Primitive};
use afterglow_state_tracker::{AnyEnum, ErrorCode, consts, limits};

use crate::harness::*;

fn floats(gl: &mut Gl, name: u32) -> Vec<f32> {
    gl.get(AnyEnum(name)).unwrap().floats()
}

#[test]
fn matrices_are_those_of_section_2_11_2() {
    let mut gl = Gl::new();
    gl.frustum(-1.0, 3.0, -2.0, 2.0, 1.0, 3.0).unwrap();
    let rows = [[0.5, 0.0, 0.5, 0.0], [0.0, 0.5, 0.0, 0.0], [0.0, 0.0, -2.0, -3.0], [0.0, 0.0, -1.0, 0.0]];
    assert_eq!(floats(&mut gl, consts::TRANSPOSE_MODELVIEW_MATRIX), rows.as_flattened());

    gl.load_identity().unwrap();
    gl.ortho(0.0, 4.0, 0.0, 2.0, 1.0, 3.0).unwrap();
    gl.translate(2.0, 0.0, 0.0).unwrap();
    gl.scale(2.0, 1.0, 1.0).unwrap();
    gl.rotate(90.0, 0.0, 0.0, 5.0).unwrap();
    let rows = [[0.0, -1.0, 0.0, 0.0], [1.0, 0.0, 0.0, -1.0], [0.0, 0.0, -1.0, -2.0], [0.0, 0.0, 0.0, 1.0]];
    let found = floats(&mut gl, consts::TRANSPOSE_MODELVIEW_MATRIX);
    assert!(found.iter().zip(rows.as_flattened()).all(|(found, row)| (found - row).abs() < 1e-6), "{found:?}");

    assert_eq!(refusal(gl.frustum(0.0, 1.0, 0.0, 1.0, 0.0, 1.0)), ErrorCode::InvalidValue);
    assert_eq!(refusal(gl.ortho(0.0, 1.0, 2.0, 2.0, 0.0, 1.0)), ErrorCode::InvalidValue);
}

#[test]
fn stacks_overflow_and_underflow() {
    let mut gl = Gl::new();
    assert_eq!([refusal(gl.pop_matrix()), refusal(gl.pop_attrib())], [ErrorCode::StackUnderflow; 2]);
    (1..limits::MATRIX_STACK_DEPTH).for_each(|_| _ = gl.push_matrix().unwrap());
    (0..limits::ATTRIB_STACK_DEPTH).for_each(|_| _ = gl.push_attrib(AttribMask::all()).unwrap());
    assert_eq!([refusal(gl.push_matrix()), refusal(gl.push_attrib(AttribMask::NONE))], [ErrorCode::StackOverflow; 2]);
    assert_eq!(gl.integer(consts::MODELVIEW_STACK_DEPTH), gl.integer(consts::MAX_MODELVIEW_STACK_DEPTH));
}

/// The "Attribute" column of chapter 6's tables, for a value and a switch of each group.
#[test]
fn each_group_restores_its_own_state_and_no_other() {
    use consts::*;
    type Change = fn(&mut Gl) -> afterglow_state_tracker::Result<afterglow_state_tracker::Listed>;
    let groups: [(AttribMask, u32, Change, Option<u32>); 20] = [
        (AttribMask::CURRENT, CURRENT_INDEX, |gl| gl.index(3.0), None),
        (AttribMask::POINT, POINT_SIZE, |gl| gl.point_size(3.0), Some(POINT_SPRITE)),
        (AttribMask::LINE, LINE_WIDTH, |gl| gl.line_width(3.0), Some(LINE_STIPPLE)),
        (AttribMask::POLYGON, FRONT_FACE, |gl| gl.front_face(named(CW)), Some(POLYGON_STIPPLE)),
        (AttribMask::PIXEL_MODE, RED_BIAS, |gl| gl.pixel_transfer(named(RED_BIAS), 0.5.into()), None),
        (AttribMask::PIXEL_MODE, READ_BUFFER, |gl| gl.read_buffer(named(FRONT)), None),
        (AttribMask::LIGHTING, SHADE_MODEL, |gl| gl.shade_model(named(FLAT)), Some(LIGHT7)),
        (AttribMask::FOG, FOG_END, |gl| gl.fog(named(FOG_END), 3.0.into()), Some(COLOR_SUM)),
        (AttribMask::DEPTH_BUFFER, DEPTH_CLEAR_VALUE, |gl| gl.clear_depth(0.5), Some(DEPTH_TEST)),
        (AttribMask::ACCUM_BUFFER, ACCUM_CLEAR_VALUE, |gl| gl.clear_accum(1.0, 0.0, 0.0, 0.0), None),
        (AttribMask::STENCIL_BUFFER, STENCIL_BACK_WRITEMASK, |gl| gl.stencil_mask(3), Some(STENCIL_TEST)),
        (AttribMask::VIEWPORT, DEPTH_RANGE, |gl| gl.depth_range(0.5, 0.5), None),
        (AttribMask::TRANSFORM, MATRIX_MODE, |gl| gl.matrix_mode(named(TEXTURE)), Some(CLIP_PLANE5)),
        (AttribMask::COLOR_BUFFER, LOGIC_OP_MODE, |gl| gl.logic_op(named(XOR)), Some(ALPHA_TEST)),
        (AttribMask::COLOR_BUFFER, DRAW_BUFFER, |gl| gl.draw_buffer(named(FRONT)), Some(BLEND)),
        (AttribMask::HINT, FOG_HINT, |gl| gl.hint(named(FOG_HINT), named(NICEST)), None),
        (AttribMask::LIST, LIST_BASE, |gl| gl.list_base(3), None),
        (AttribMask::TEXTURE, TEXTURE_BINDING_2D, |gl| gl.bind_texture(named(TEXTURE_2D), 3), Some(TEXTURE_GEN_T)),
        (AttribMask::SCISSOR, SCISSOR_BOX, |gl| gl.scissor(1, 2, 3, 4), Some(SCISSOR_TEST)),
        (AttribMask::MULTISAMPLE, SAMPLE_COVERAGE_INVERT, |gl| gl.sample_coverage(1.0, true), Some(SAMPLE_COVERAGE)),
    ];
    for mask in AttribMask::all().iter() {
        let mut gl = Gl::new();
        let before = groups.map(|(_, name, ..)| floats(&mut gl, name));
        gl.push_attrib(mask).unwrap();
        for (_, _, change, switch) in groups {
            change(&mut gl).unwrap();
            switch.inspect(|&switch| _ = gl.enable(named(switch)).unwrap());
        }
        gl.pop_attrib().unwrap();
        for ((group, name, _, switch), before) in groups.into_iter().zip(before) {
            assert_eq!(floats(&mut gl, name) == before, group == mask, "{} after {mask:?}", AnyEnum(name));
            if let Some(switch) = switch.map(AnyEnum) {
                let restored = mask == group || mask == AttribMask::ENABLE;
                assert_eq!(gl.is_enabled(switch).unwrap(), !restored, "{switch} after {mask:?}");
            }
        }
    }
}

#[test]
fn the_client_stack_restores_arrays_and_storage_modes() {
    let mut gl = Gl::new();
    for (mask, expected) in [(ClientAttribMask::all(), [0, 4]), (ClientAttribMask::PIXEL_STORE, [1, 4])] {
        gl.push_client_attrib(mask).unwrap();
        gl.enable_client_state(ClientArray::Color).unwrap();
        gl.pixel_store(named(consts::PACK_ALIGNMENT), 1.into()).unwrap();
        gl.pop_client_attrib().unwrap();
        assert_eq!([consts::COLOR_ARRAY, consts::PACK_ALIGNMENT].map(|name| gl.integer(name)), expected);
    }
}

#[test]
fn a_tracked_colour_stays_in_the_material() {
    let mut gl = Gl::new();
    gl.enable(Capability::ColorMaterial).unwrap();
    gl.color(RED.into()).unwrap();
    gl.material(Face::Front, MaterialParam::Diffuse, BLUE.into()).unwrap();
    gl.disable(Capability::ColorMaterial).unwrap();
    gl.color(GREEN.into()).unwrap();
    assert_eq!(gl.get_material(Face::Front, MaterialParam::Diffuse).unwrap().floats(), RED);
    assert_eq!(gl.get_material(Face::Back, MaterialParam::Ambient).unwrap().floats(), RED);
    assert_eq!(gl.get_material(Face::Back, MaterialParam::Specular).unwrap().floats(), BLACK);
}

#[test]
fn only_vertex_commands_are_legal_inside_begin() {
    let mut gl = Gl::new();
    gl.begin(Primitive::Points).unwrap();
    let refused = [refusal(gl.enable(Capability::Fog)), refusal(gl.get_error()), refusal(gl.begin(Primitive::Lines))];
    assert_eq!(refused, [ErrorCode::InvalidOperation; 3]);
    gl.edge_flag(false).unwrap();
    gl.end().unwrap();
    assert_eq!([consts::FOG, consts::EDGE_FLAG].map(|name| gl.integer(name)), [0, 0]);
}

#[test]
fn the_first_error_is_kept_and_each_reaches_the_debug_log() {
    let mut gl = Gl::new();
    gl.enable(Capability::DebugOutput).unwrap();
    let errors = [gl.point_size(0.0).unwrap_err(), gl.pop_matrix().unwrap_err()];
    errors.iter().for_each(|error| gl.report("glCall", error));
    assert_eq!([gl.get_error().unwrap(), gl.get_error().unwrap()], [Some(ErrorCode::InvalidValue), None]);
    let log = gl.get_debug_message_log(9, usize::MAX).unwrap();
    assert_eq!(log[0].text, b"glCall: GL_INVALID_VALUE: the point size is 0, and must be positive");
    assert_eq!((log.len(), log[1].id), (2, consts::STACK_UNDERFLOW));
}

#[test]
fn a_debug_group_has_its_own_filter() {
    let mut gl = Gl::new();
    let source = DebugSource::Application;
    let say =
        |gl: &mut Gl, id| gl.debug_message_insert(source, DebugType::Marker, id, DebugSeverity::High, b"hi").unwrap();
    gl.enable(Capability::DebugOutput).unwrap();
    gl.push_debug_group(source, 7, b"group").unwrap();
    gl.debug_message_control(OrAny(Some(source)), OrAny(Some(DebugType::Marker)), OrAny(None), &[1], false).unwrap();
    say(&mut gl, 1);
    say(&mut gl, 2);
    gl.pop_debug_group().unwrap();
    say(&mut gl, 1);
    assert_eq!(Vec::from_iter(gl.get_debug_message_log(9, 99).unwrap().iter().map(|message| message.id)), [7, 2, 7, 1]);
}

#[test]
fn a_label_goes_with_its_object() {
    let mut gl = Gl::new();
    assert_eq!(refusal(gl.object_label(ObjectKind::DisplayList, 1, b"cube")), ErrorCode::InvalidValue);
    let list = gl.gen_lists(1).unwrap();
    gl.object_label(ObjectKind::DisplayList, list, b"cube").unwrap();
    assert_eq!(gl.get_object_label(ObjectKind::DisplayList, list).unwrap(), b"cube");
    gl.delete_lists(list, 1).unwrap();
    assert_eq!(gl.gen_lists(1).unwrap(), list);
    assert_eq!(gl.get_object_label(ObjectKind::DisplayList, list).unwrap(), b"");
}
