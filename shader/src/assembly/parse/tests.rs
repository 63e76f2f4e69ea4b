use crate::assembly::{Assembly, Parameter, Register, Resources, header};
use crate::{Face, LightProperty, MaterialProperty, Matrix, MatrixForm, Stage, StateVar};
use Stage::{Fragment, Vertex};

fn text(stage: Stage, body: &str) -> String {
    format!("{}\n{body}\nEND", header(stage))
}

#[track_caller]
fn load(stage: Stage, body: &str) -> Assembly {
    let text = text(stage, body);
    Assembly::parse(stage, text.as_bytes()).unwrap_or_else(|error| panic!("{}", error.render("test", text.as_bytes())))
}

/// Checks that `marked` is refused, at the place of its `@`, with a message that contains `reason`.
#[track_caller]
fn refused(stage: Stage, marked: &str, reason: &str) {
    let marked = text(stage, marked);
    let error = Assembly::parse(stage, marked.replace('@', "").as_bytes()).expect_err(&marked);
    assert!(error.to_string().contains(reason), "{marked}: {error}");
    assert_eq!(error.position(), marked.find('@').unwrap_or(marked.len()), "{marked}: {error}");
}

fn operand(stage: Stage, operand: &str) -> Register {
    load(stage, &format!("TEMP t; MOV t, {operand};")).instructions[0].sources[0].register
}

#[test]
fn state_bindings_name_their_vectors() {
    use MaterialProperty::{Diffuse, Shininess, Specular};
    for (stage, binding, state) in [
        (Vertex, "state.material.shininess", StateVar::Material(Face::Front, Shininess)),
        (Fragment, "state.material.back.diffuse.a", StateVar::Material(Face::Back, Diffuse)),
        (Vertex, "state.light[7].spot.direction", StateVar::Light(7, LightProperty::SpotDirection)),
        (Vertex, "state.light[1].half.xyzz", StateVar::Light(1, LightProperty::HalfVector)),
        (Vertex, "state.lightprod[2].back.specular", StateVar::LightProduct(2, Face::Back, Specular)),
        (Vertex, "state.lightmodel.ambient", StateVar::LightModelAmbient),
        (Vertex, "state.lightmodel.back.scenecolor", StateVar::SceneColor(Face::Back)),
        (Vertex, "state.texgen.eye.r", StateVar::EyePlane(0, 2)),
        (Vertex, "state.texgen[5].object.q", StateVar::ObjectPlane(5, 3)),
        (Vertex, "state.clip[3].plane", StateVar::ClipPlane(3)),
        (Vertex, "state.point.attenuation", StateVar::PointAttenuation),
        (Fragment, "state.fog.params", StateVar::FogParameters),
        (Fragment, "state.texenv[2].color", StateVar::TextureEnvColor(2)),
        (Fragment, "state.depth.range", StateVar::DepthRange),
        (Vertex, "state.matrix.modelview[0].row[1]", StateVar::Matrix(Matrix::ModelView, MatrixForm::Plain, 1)),
        (Vertex, "state.matrix.texture.inverse.row[3].x", StateVar::Matrix(Matrix::Texture(0), MatrixForm::Inverse, 3)),
        (
            Fragment,
            "state.matrix.program[7].invtrans.row[0]",
            StateVar::Matrix(Matrix::Program(7), MatrixForm::InverseTranspose, 0),
        ),
        (Fragment, "program.env[1023]", StateVar::Env(Fragment, 1023)),
        (Vertex, "program . local [ 4 ]", StateVar::Local(Vertex, 4)),
    ] {
        assert_eq!(operand(stage, binding), Register::Parameter(Parameter::State(state)), "{binding}");
    }
}

#[test]
fn constants_fill_their_missing_components() {
    for (constant, value) in [
        ("2", [2.0; 4]),
        (".5e1", [5.0; 4]),
        ("1.E-1.x", [0.1; 4]),
        ("3.x", [3.0; 4]),
        ("1e99", [f32::MAX; 4]),
        ("{-2}", [-2.0, 0.0, 0.0, 1.0]),
        ("{1, +2., - 3}", [1.0, 2.0, -3.0, 1.0]),
    ] {
        assert_eq!(operand(Vertex, constant), Register::Parameter(Parameter::Literal(value)), "{constant}");
    }
}

#[test]
fn layout_does_not_matter() {
    let clean = load(Fragment, "OPTION ARB_fog_exp;\nTEMP a, b;\nMOV a, 1;\nMOV b, a.x;");
    for text in [
        &b"!!ARBfp1.0 OPTION ARB_fog_exp;OPTION ARB_fog_exp;TEMP a;MOV a,1;TEMP b;MOV b,a.r;END"[..],
        b"!!ARBfp1.0\r\nOPTION ARB_fog_exp; # caf\xe9\r\nTEMP a, b;\r\nMOV a, 1;\r\nMOV b, a.x;\r\nEND\r\n# 2 instructions\0",
        b"!!ARBfp1.0# one\rOPTION\tARB_fog_exp ;\rTEMP a , $b ; ALIAS c = $b;\rMOV a . xyzw , 1 ;MOV c, +a . x;END\0",
    ] {
        assert_eq!(Assembly::parse(Fragment, text), Ok(clean.clone()), "{}", text.escape_ascii());
    }
}

#[test]
fn a_bad_start_is_named() {
    for (text, cause) in [
        (&b"\xef\xbb\xbf!!ARBvp1.0 END"[..], "byte order mark"),
        (b"\xff\xfe!\0!\0", "UTF-16"),
        (b"\n!!ARBvp1.0 END", "white space"),
        (b"!!ARBfp1.0 END", "`!!ARBvp1.0`"),
        (b"", "`!!ARBvp1.0`"),
    ] {
        let error = Assembly::parse(Vertex, text).unwrap_err();
        assert!(error.position() == 0 && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn faults_are_found_where_they_are() {
    for (marked, reason) in [
        ("TEMP a; MOV a, @b;", "not declared"),
        ("TEMP a, @a;", "already declared"),
        ("TEMP @MOV;", "reserved"),
        ("TEMP a; @MOV_SAT a, a;", "not an instruction"),
        ("TEMP a; @SSG a, a;", "not an instruction"),
        ("TEMP a; MOV a.@yx, a;", "write mask"),
        ("TEMP a; MOV a, a.@xy;", "one or four"),
        ("TEMP a; MOV a, a.@rgba;", "one or four"),
        ("TEMP a; RCP a, a@;", "scalar"),
        ("TEMP a; MOV a, @|a|;", "found `|`"),
        ("TEMP a; MOV a,@\u{a0}a;", "not ASCII"),
        ("TEMP a; @OPTION ARB_position_invariant;", "before every other"),
        ("OPTION @ARB_fog_exp;", "not an option"),
        ("OPTION ARB_position_invariant; MOV result.@position, 1;", "ARB_position_invariant"),
        ("OUTPUT o = result.color; MOV o, @o;", "cannot be read"),
        ("PARAM p = 1; MOV @p, 1;", "cannot be written"),
        ("PARAM p = program.env[@0..1];", "range"),
        ("PARAM p = program.env[@99999999999];", "0 to 1023"),
        ("PARAM p = state.matrix.mvp@;", "whole matrix"),
        ("PARAM p = state.@depth.range;", "only fragment"),
        ("PARAM p[@3] = { state.matrix.mvp };", "binds 4"),
        ("PARAM p[] = { program.local[@3..2] };", "backwards"),
        ("PARAM p[] = { 1, 2 }; MOV result.color, p[@2];", "0 to 1"),
        ("ADDRESS a; PARAM p[] = { program.env[0], program.env[0] }; MOV result.color, @p[a.x];", "twice"),
        ("ATTRIB n = vertex.normal; ATTRIB g = vertex.@attrib[2];", "alias `vertex.normal`"),
        ("ATTRIB g = vertex.attrib[9]; ATTRIB t = vertex.@texcoord[1];", "alias `vertex.texcoord`"),
    ] {
        refused(Vertex, marked, reason);
    }
    for (marked, reason) in [
        ("OPTION ARB_fog_exp; OPTION @ARB_fog_linear;", "contradicts"),
        ("@ADDRESS a;", "not an instruction"),
        ("@KIL_SAT 1;", "not an instruction"),
        ("MOV result.@color[1], 1;", "ARB_draw_buffers"),
        ("TEMP a; SWZ a, a, x, 1, -@r, 0;", "cannot mix"),
        ("TEMP a; TEX a, a, texture, @SHADOW2D;", "ARB_fragment_program_shadow"),
        ("TEMP a; TEX a, a, texture, 2D; TXP a, a, texture[0], @3D;", "another target"),
    ] {
        refused(Fragment, marked, reason);
    }
}

#[test]
fn a_message_shows_the_line_and_a_caret() {
    let text = b"!!ARBvp1.0 # \xff\r\nMOV result.colour, 1;\r\nEND";
    let message = Assembly::parse(Vertex, text).unwrap_err().render("skin.vp", text);
    assert!(message.contains("skin.vp:2:12"), "{message}");
    assert!(message.contains("2 | MOV result.colour, 1;\n  |            ^^^^^^\n"), "{message}");
}

/// The example of ARB_vertex_program, 2.14.3.7.
#[test]
fn constants_count_once_outside_relative_arrays() {
    let program = load(
        Vertex,
        "PARAM arr1[4] = { {1,2,3,4}, {1,2,3,4}, {4,4,4,4}, {5,6,7,8} };
         PARAM arr2[3] = { {1,2,3,4}, {5,6,7,8}, {0,1,2,3} };
         PARAM x = {4,3,2,1}; PARAM y = {1,2,3,4}; PARAM z = 4; PARAM r = {4,3,2,1};
         ADDRESS a; TEMP t; ALIAS u = t; ATTRIB c = vertex.color;
         MAD u, arr1[a.x - 100], vertex.color.primary, vertex.attrib[6];",
    );
    let expected = Resources {
        instructions: 1,
        temporaries: 1,
        parameters: 6,
        attributes: 2,
        address_registers: 1,
        ..Default::default()
    };
    assert_eq!(program.resources, expected);
}

#[test]
fn dependent_lookups_are_indirections() {
    for (body, indirections) in [
        ("MOV a, 1;", 1),
        ("TEX a, fragment.texcoord, texture, 2D; TEX b, fragment.texcoord, texture, 2D; ADD a, a, b;", 1),
        ("TEX a, fragment.texcoord, texture, 2D; TEX b, a, texture, 2D; KIL b;", 3),
        ("MOV b, a; TEX a, fragment.texcoord, texture, 2D;", 2),
    ] {
        assert_eq!(
            load(Fragment, &format!("TEMP a, b; {body}")).resources.texture_indirections,
            indirections,
            "{body}"
        );
    }
}

#[test]
fn options_take_their_share_of_the_limits() {
    let limit = Resources::limits(Vertex).instructions;
    let moves = |count| "MOV result.color, 1;".repeat(count);
    assert_eq!(load(Vertex, &moves(limit)).resources.instructions, limit);
    refused(Vertex, &format!("{}@{}", moves(limit), moves(1)), "instructions");
    refused(Vertex, &format!("OPTION ARB_position_invariant; {}", moves(limit - 3)), "instructions");
    refused(Fragment, "OPTION ARB_fog_exp; PARAM p[] = { program.env[0..1022] };", "1023 parameters");
}
