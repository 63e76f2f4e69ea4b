use crate::assembly::{Assembly, Parameter, Register, Resources, header};
use crate::testing::{assert_links, linked, one_target};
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
        ("TEMP a; MOV a, a.@rgba;", "`xyzw`, not `rgba`"),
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

/// Cg's output has comments about its source, and one array that mixes constants, state and parameters.
#[test]
fn a_program_in_the_style_of_cg_loads() {
    let body = "# profile arbvp1
#var float4 position : $vin.POSITION : ATTR0 : 0 : 1
#var float3x4 bones[8] :  : c[5], 24 : 2 : 1
#const c[0] = 3 0 1
PARAM c[29] = { { 3, 0, 1 },
\t\tstate.matrix.mvp,
\t\tprogram.local[5..28] };
TEMP R0;
TEMP R1;
ADDRESS A0;
MUL R1.x, vertex.attrib[7], c[0];
ARL A0.x, R1.x;
DP4 R0.z, vertex.attrib[0], c[A0.x + 7];
DP4 R0.y, vertex.attrib[0], c[A0.x + 6];
DP4 R0.x, vertex.attrib[0], c[A0.x + 5];
MOV R0.w, c[0].z;
DP4 result.position.w, R0, c[4];
DP4 result.position.z, R0, c[3];
DP4 result.position.y, R0, c[2];
DP4 result.position.x, R0, c[1];
MAX result.color, vertex.color, c[0].y;";
    let text = text(Vertex, body) + "\n# 11 instructions, 2 R-regs\n";
    let assembly = Assembly::parse(Vertex, text.as_bytes()).unwrap();
    let Resources { instructions, temporaries, parameters, attributes, address_registers, .. } = assembly.resources;
    assert_eq!([instructions, temporaries, parameters, attributes, address_registers], [11, 2, 29, 3, 1]);
    assert_links(&assembly.translate());
}

/// Wine declares Direct3D's registers whether or not they are used, and writes floats with exponents.
#[test]
fn a_program_in_the_style_of_wine_loads() {
    let body = "OPTION ARB_fog_linear;
TEMP R0;
TEMP R1;
TEMP T0;
TEMP T1;
TEMP TA, TB, TC;
PARAM C0 = program.env[0];
PARAM bump1 = program.local[0];
PARAM scales = { 5.00000000e-01, 2.00000000e+00, 0.00000000e+00, 1.00000000e+00 };
TEX T0, fragment.texcoord[0], texture[0], 2D;
SWZ TB, bump1, x, z, 0, 0;
DP3 TA.r, TB, T0;
SWZ TB, bump1, y, w, 0, 0;
DP3 TA.g, TB, T0;
ADD TA.rg, TA, fragment.texcoord[1];
TEX T1, TA, texture[1], 2D;
MAD TC, T1, scales.y, -scales.w;
MUL_SAT R0.rgb, TC, fragment.color.primary;
CMP R0.a, -T0.a, C0.a, scales.z;
MOV result.color, R0;";
    let assembly = load(Fragment, body);
    let Resources { alu_instructions, texture_instructions, texture_indirections, temporaries, .. } =
        assembly.resources;
    assert_eq!([alu_instructions, texture_instructions, texture_indirections, temporaries], [9, 2, 2, 7]);
    assert_links(&assembly.translate());
}

/// One light on a bump-mapped surface, as games of Doom 3's time draw it: the option shares the header's line, and
/// tangents come in generic attributes.
#[test]
fn a_pair_for_a_lights_interaction_loads() {
    let vertex = "!!ARBvp1.0 OPTION ARB_position_invariant ;
        ATTRIB uv = vertex.attrib[8]; ATTRIB tangent = vertex.attrib[9];
        ATTRIB bitangent = vertex.attrib[10]; ATTRIB normal = vertex.attrib[11];
        TEMP toLight;
        SUB\ttoLight, program.env[0], vertex.position;
        DP3\tresult.texcoord[0].x, tangent, toLight;   # into tangent space
        DP3\tresult.texcoord[0].y, bitangent, toLight;
        DP3\tresult.texcoord[0].z, normal, toLight;
        MOV\tresult.texcoord[1], uv;
        DP4\tresult.texcoord[2].x, vertex.position, program.env[1];
        DP4\tresult.texcoord[2].y, vertex.position, program.env[2];
        DP4\tresult.texcoord[2].w, vertex.position, program.env[3];
        MOV\tresult.color, vertex.color;
        END";
    let fragment = "!!ARBfp1.0\r\nOPTION ARB_precision_hint_fastest;\r
        TEMP direction, bump, beam, surface;
        TEX\tdirection, fragment.texcoord[0], texture[0], CUBE;   # normalises
        TEX\tbump, fragment.texcoord[1], texture[1], 2D;
        TXP\tbeam, fragment.texcoord[2], texture[2], 2D;
        TEX\tsurface, fragment.texcoord[1], texture[3], 2D;
        MAD\tdirection, direction, 2, -1;
        MAD\tbump, bump.wyzx, 2.0, { -1, -1, -1, -1 };
        DP3_SAT\tbump.w, bump, direction;
        MUL\tbeam, beam, bump.w;
        MUL\tsurface, surface, beam;
        MUL\tresult.color, surface, fragment.color;
        END";
    let [vertex, fragment] =
        [(Vertex, vertex), (Fragment, fragment)].map(|(stage, text)| Assembly::parse(stage, text.as_bytes()).unwrap());
    assert!(vertex.options.position_invariant);
    assert_eq!([fragment.resources.texture_instructions, fragment.resources.texture_indirections], [4, 1]);
    let interface = linked(&vertex.translate(), &fragment.translate(), &one_target()).interface;
    assert_eq!([interface.attributes.iter().count(), interface.samplers.len()], [6, 4]);
}
