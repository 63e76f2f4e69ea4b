//! Matrices, attribute stacks, getters, errors and debug output.

use afterglow_state_tracker::commands::ObjectKind;
use afterglow_state_tracker::state::{
    AttribMask, Capability, DebugSeverity, DebugSource, DebugType, Face, MaterialParam, OrAny,
};
use afterglow_state_tracker::vertices::Primitive;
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

#[test]
fn the_compilers_complaints_reach_the_debug_log() {
    let mut gl = Gl::new();
    gl.enable(Capability::DebugOutput).unwrap();
    let (shader, program) = (gl.create_shader(named(consts::VERTEX_SHADER)).unwrap(), gl.create_program().unwrap());
    gl.shader_source(shader, &["void main() { missing = 1; }"]).unwrap();
    gl.compile_shader(shader).unwrap();
    gl.attach_shader(program, shader).unwrap();
    gl.link_program(program).unwrap();
    let log = gl.get_debug_message_log(9, usize::MAX).unwrap();
    let senders = Vec::from_iter(log.iter().map(|message| (message.source, message.id)));
    assert_eq!(senders, [(DebugSource::ShaderCompiler, shader), (DebugSource::ShaderCompiler, program)]);
    assert!(String::from_utf8_lossy(&log[0].text).contains("`missing`"));
}
