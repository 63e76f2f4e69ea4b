//! Inputs, outputs and what the stages must agree on.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec4, vec4};

use super::{assert_close, assert_shades, build_sloppy};
use crate::Stage::{Fragment, Vertex};
use crate::glsl::tests::{assert_refused, build_with};
use crate::glsl::{Dialect, Executable};
use crate::interpret::{NoTextures, evaluate};
use crate::ir::{Input, Lookup, Output, Program};
use crate::{SamplerId, StateVar, Varying};

/// Runs one vertex, whose attributes are all (1, 2, 3, 4), and then a fragment at that vertex.
fn run(executable: &Executable) -> BTreeMap<Output, Vec4> {
    let state = |var| match var {
        StateVar::Uniform(slot) => executable.initial_values[usize::from(slot)].into(),
        _ => Vec4::ONE,
    };
    let stage = |program: &Option<Program>, input: &dyn Fn(Input) -> Vec4| {
        evaluate(program.as_ref().unwrap(), state, input, &mut NoTextures).unwrap()
    };
    let varyings = stage(&executable.vertex, &|_| vec4(1.0, 2.0, 3.0, 4.0));
    stage(&executable.fragment, &|input| match input {
        Input::Varying(varying) => varyings[&Output::Varying(varying)],
        _ => panic!("{input:?} is not expected"),
    })
}

/// `vertex` is globals and then the body of `main`, with a `|` between them.
#[track_caller]
fn link_pair(vertex: &str, fragment: &str) -> Executable {
    let (globals, body) = vertex.split_once('|').unwrap();
    let vertex = format!("{globals} void main() {{ gl_Position = gl_Vertex; {body} }}");
    build_sloppy(&[(Vertex, &vertex), (Fragment, fragment)])
}

#[track_caller]
fn assert_pair(vertex: &str, fragment: &str, expected: [f32; 4]) {
    assert_close(run(&link_pair(vertex, fragment))[&Output::Color].into(), expected, fragment);
}

#[test]
fn an_input_that_is_written_becomes_a_copy() {
    let fragment = "varying vec4 a[2]; void main() { a[int(a[0].x)].y += 5.0; gl_FragColor = a[1]; }";
    assert_pair("varying vec4 a[2]; | a[0] = gl_Vertex; a[1] = gl_Color;", fragment, [1.0, 7.0, 3.0, 4.0]);
    let vertex = "attribute vec2 a; uniform float u = 2.0; |
        a *= 3.0; u += a.x; gl_Normal.z = 9.0; gl_FrontColor = vec4(a, u, gl_Normal.z);";
    assert_pair(vertex, "uniform float u; void main() { gl_FragColor = gl_Color + u; }", [5.0, 8.0, 7.0, 11.0]);
    let vertex = "| gl_ModelViewMatrix[0].y = 5.0; gl_FrontColor = gl_ModelViewMatrix * vec4(1, 0, 0, 0);";
    assert_pair(vertex, "void main() { gl_FragColor = gl_FrontColor; }", [1.0, 5.0, 1.0, 1.0]);
    assert_shades(
        "void main() { gl_TexCoord[1].x = 8.0; gl_FragCoord.y++; gl_FragColor = gl_TexCoord[1] + gl_FragCoord; }",
        [8.0, 3.0, 4.0, 6.0],
    );
}

#[test]
fn in_and_out_declare_attributes_varyings_and_colours() {
    let vertex = "layout(location = 5) in vec4 a; flat out ivec2 i; noperspective out float f; out bool b; |
        i = ivec2(a.zw); f = a.y; b = true;";
    let fragment =
        "flat in ivec2 i; noperspective in float f; in bool b; out vec4 first; layout(location = 2) out vec3 third;
        void main() { first = vec4(i, f, b); third = first.wzy; }";
    let executable = link_pair(vertex, fragment);
    let colors = run(&executable);
    assert_eq!(colors[&Output::Data(0)], vec4(3.0, 4.0, 2.0, 1.0));
    assert_eq!(colors[&Output::Data(2)], vec4(1.0, 2.0, 4.0, 1.0));
    assert!(executable.attributes.iter().any(|attribute| attribute.name == "a" && attribute.location == Some(5)));
    let options = &executable.fragment.unwrap().options;
    assert_eq!([&options.no_perspective[..], &options.flat], [[Varying::User(1)], [Varying::User(2)]]);
}

#[test]
fn attributes_and_varyings_may_have_other_types() {
    let structure = "struct S { vec2 a; int b; }; varying S s; varying float given;";
    let vertex = format!(
        "{} attribute ivec2 i; attribute float f[2]; | s = S(vec2(i.y / 3, f[1]), -i.y);",
        structure.replace("given", "given = 6.0")
    );
    assert_pair(
        &vertex,
        &format!("{structure} void main() {{ gl_FragColor = vec4(s.a, s.b, given); }}"),
        [0.0, 1.0, -2.0, 6.0],
    );
}

#[test]
fn declarations_may_stand_in_odd_places() {
    let vertex =
        "attribute vec4 gl_Vertex; uniform mat4 gl_ModelViewMatrix; | attribute vec4 a; varying vec4 v; v = a;";
    let fragment =
        "attribute vec4 a; varying vec4 v; void main() { uniform float gl_mine = 2.0; gl_FragColor = v * gl_mine; }";
    assert_pair(vertex, fragment, [2.0, 4.0, 6.0, 8.0]);
}

#[test]
fn the_stages_may_disagree_on_qualifiers_and_sizes() {
    let vertex = "#version 120\ninvariant centroid varying vec4 a; varying vec2 b; | a = gl_Vertex; b = a.wz;";
    let fragment = "varying vec2 a; varying vec3 b; void main() { gl_FragColor = vec4(a, b.xy); }";
    assert_pair(vertex, fragment, [1.0, 2.0, 4.0, 3.0]);
    let vertex = "#version 120\nuniform int unused = 1; uniform float u = 2.0; uniform float a[2]; |
        gl_FrontColor = vec4(u + a[1]);";
    let fragment = "#version 120\nuniform vec2 unused = vec2(5); uniform float u = 3.0; uniform float a[4];
        void main() { gl_FragColor = vec4(gl_Color.x, u + a[3], unused); }";
    assert_pair(vertex, fragment, [2.0, 2.0, 5.0, 5.0]);
}

#[test]
fn a_uniform_that_both_stages_use_has_one_type() {
    let sources = [
        (Vertex, "uniform vec4 u; void main() { gl_Position = u; }"),
        (Fragment, "uniform float u; void main() { gl_FragColor = vec4(u); }"),
    ];
    assert_refused(build_with(Dialect::Lenient, &sources, &Default::default()), "`u` is `vec4` in one shader");
}

#[test]
fn beside_frag_data_the_colour_is_the_first_buffers() {
    let colors = run(&link_pair("|", "void main() { gl_FragColor = vec4(1.0); gl_FragData[1] = vec4(2.0); }"));
    assert_eq!(colors, [(Output::Data(0), Vec4::ONE), (Output::Data(1), Vec4::splat(2.0))].into());
}

#[test]
fn a_function_for_the_other_stage_links_until_it_is_called() {
    let shared = "vec4 place() { return ftransform() + gl_Vertex; }
        float edge() { if (gl_FrontFacing) discard; return dFdx(1.0); }";
    assert_pair(
        &format!("{shared} | gl_FrontColor = gl_Color;"),
        &format!("{shared} void main() {{ gl_FragColor = gl_Color; }}"),
        [1.0, 2.0, 3.0, 4.0],
    );
    let calls_it = format!("{shared} void main() {{ gl_FragColor = place(); }}");
    assert_refused(
        build_with(Dialect::Lenient, &[(Fragment, &calls_it)], &Default::default()),
        "only for vertex shaders",
    );
}

#[test]
fn samplers_may_be_kept_in_variables() {
    let source = "sampler2D a; uniform sampler2D b;
        sampler2D pick() { return gl_Color.x > 0.0 ? a : b; }
        void main() { sampler2D s = pick(); gl_FragColor = texture2D(s, vec2(0.0)); }";
    let executable = build_sloppy(&[(Fragment, source)]);
    assert_eq!(Vec::from_iter(executable.uniforms.iter().map(|uniform| &*uniform.name)), ["a", "b"]);
    let program = executable.fragment.unwrap();
    for (x, expected) in [(1.0, 0), (0.0, 1)] {
        let mut slots = BTreeSet::new();
        let mut sample = |lookup: &Lookup<Vec4>| {
            let SamplerId::Uniform(number) = lookup.sampler else { panic!("{lookup:?}") };
            slots.insert(executable.samplers[usize::from(number)].slot);
            Vec4::ZERO
        };
        evaluate(&program, |_| Vec4::ZERO, |_| Vec4::splat(x), &mut sample).unwrap();
        assert_eq!(slots, [expected].into());
    }
}
