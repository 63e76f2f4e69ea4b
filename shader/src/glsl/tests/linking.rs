//! The rules that span shaders, and what the linker lays out.

use glam::Vec4;

use super::{assert_refused, build, build_with, shade};
use crate::Stage::{Fragment, Vertex};
use crate::glsl::{Bindings, DataType, Dialect, Scalar};
use crate::interpret::{NoTextures, evaluate};
use crate::ir::{Input, Output};
use crate::{Varying, ir};

#[test]
fn shaders_of_one_stage_share_globals_and_functions() {
    let library = "#version 120\nstruct S { float x; }; S shared = S(1); float a[]; void set() { a[2] = ++shared.x; }";
    let main = "struct S { float x; }; S shared; float a[]; void set();
        void main() { set(); a[0] = 5.0; gl_FragColor = vec4(shared.x, a[0], a[1], a[2]); }";
    assert_eq!(shade(&build(&[(Fragment, library), (Fragment, main)]).unwrap()), Some([2.0, 5.0, 0.0, 2.0]));
}

#[test]
fn shaders_that_disagree_are_refused() {
    let main = "void main() { gl_Position = vec4(0); }";
    let cases = [
        ("uniform float u;", Fragment, "uniform int u;", "`float` in one shader and `int` in another"),
        ("uniform float u = 1.0;", Fragment, "uniform float u = 2.0;", "must be equal constants"),
        ("uniform struct S { int a; } u;", Fragment, "uniform struct S { int b; } u;", "define differently"),
        ("varying vec2 v;", Fragment, "varying vec3 v;", "`vec2` in one shader"),
        ("varying vec2 v;", Fragment, "centroid varying vec2 v;", "`centroid` in one shader"),
        ("invariant varying vec2 v;", Fragment, "varying vec2 v;", "`invariant` in one shader"),
        ("float a[2];", Vertex, "float a[]; float x = a[2];", "indexes it past them"),
        ("float g;", Vertex, "uniform float g;", "different storage qualifiers"),
        ("void f() {}", Vertex, "void f() {}", "`f()` is defined in two shaders"),
        ("float f(int i); float x = f(1);", Vertex, "", "`f(int)` is called, but no shader"),
        ("void g(); void f() { g(); }", Vertex, "void f(); void g() { f(); }", "no recursion"),
    ];
    for (vertex, stage, other, reason) in cases {
        let vertex = format!("#version 120\n{vertex}{main}");
        let other = format!("#version 120\n{other}{}", if stage == Fragment { "void main() {}" } else { "" });
        assert_refused(build(&[(Vertex, &vertex), (stage, &other)]), reason);
    }
    assert_refused(build(&[(Fragment, "float x;")]), "no fragment shader defines `main`");
    assert_refused(build(&[(Vertex, "void main() {}")]), "writes `gl_Position`");
}

#[test]
fn active_uniforms_are_listed_field_by_field() {
    let source = "#version 120
        struct Light { mat3x2 m; bool on[2]; }; uniform Light lights[2]; uniform float idle; uniform ivec2 n = ivec2(3, 4);
        float unused() { return idle; }
        void main() { gl_FragColor = vec4(lights[1].m[0], n) * gl_LightModel.ambient; }";
    let executable = build(&[(Fragment, source)]).unwrap();
    let listed: Vec<_> = executable.uniforms.iter().map(|u| (&u.name[..], u.ty, u.length, u.slot)).collect();
    let (matrix, boolean) = (DataType::Matrix { columns: 3, rows: 2 }, DataType::Vector(Scalar::Bool, 1));
    let expected = [
        ("lights[0].m", matrix, None, Some(0)),
        ("lights[0].on", boolean, Some(2), Some(3)),
        ("lights[1].m", matrix, None, Some(5)),
        ("lights[1].on", boolean, Some(2), Some(8)),
        ("n", DataType::Vector(Scalar::Int, 2), None, Some(10)),
        ("gl_LightModel.ambient", DataType::Vector(Scalar::Float, 4), None, None),
    ];
    assert_eq!(listed, expected);
    assert_eq!(executable.initial_values[10].map(f32::to_bits), [3, 4, 0, 0]);
}

#[test]
fn an_initializer_keeps_an_unread_uniform_active() {
    let source = "#version 120\nuniform float idle, kept = 2.0; void main() { gl_FragColor = vec4(1); }";
    let executable = build(&[(Fragment, source)]).unwrap();
    assert_eq!(Vec::from_iter(executable.uniforms.iter().map(|uniform| &uniform.name[..])), ["kept"]);
    assert_eq!(executable.initial_values, [[2.0, 0.0, 0.0, 0.0]]);
}

#[test]
fn a_uniform_array_ends_at_the_last_element_that_either_stage_can_read() {
    let length = |read: &str| {
        let vertex = "uniform vec4 a[50]; void main() { gl_Position = a[3]; }";
        let fragment = format!("uniform vec4 a[50]; void main() {{ gl_FragColor = {read}; }}");
        build(&[(Vertex, vertex), (Fragment, &fragment)]).unwrap().uniforms[0].length
    };
    assert_eq!(["a[0]", "a[24]", "a[int(gl_Color.x)]"].map(length), [4, 25, 50].map(Some));
}

#[test]
fn attributes_take_their_bindings_and_then_free_locations() {
    let source = "attribute float a, bound, idle; attribute mat3 m;
        void main() { gl_Position = gl_Vertex * a * bound * m[0][0]; }";
    let place = |name: &str, location| {
        build_with(
            Dialect::Strict,
            &[(Vertex, source)],
            &Bindings { attributes: [(name.into(), location)].into(), ..Bindings::default() },
        )
    };
    let attributes = place("bound", 2).unwrap().attributes;
    let locations: Vec<_> = attributes.iter().map(|attribute| (&attribute.name[..], attribute.location)).collect();
    assert_eq!(locations, [("a", Some(1)), ("bound", Some(2)), ("m", Some(3)), ("gl_Vertex", None)]);
    assert_refused(place("m", 14), "no room for its columns");
}

#[test]
fn varyings_are_packed_tightly_and_arrive_intact() {
    let declarations = "#version 120\nvarying vec3 a[2]; centroid varying float c; varying mat2 m; varying vec4 idle;";
    let vertex = format!(
        "{declarations} void main() {{
            a = vec3[](vec3(1, 2, 3), vec3(4, 5, 6)); m = mat2(7, 8, 9, 10); c = 11.0; gl_Position = idle = vec4(0); }}"
    );
    let fragment = format!("{declarations} void main() {{ gl_FragColor = vec4(a[1].xz, m[1].x, c); }}");
    let executable = build(&[(Vertex, &vertex), (Fragment, &fragment)]).unwrap();
    let [vertex, fragment] = [executable.vertex, executable.fragment].map(Option::unwrap);
    let run = |program: &ir::Program, input: &dyn Fn(Input) -> Vec4| {
        evaluate(program, |_| Vec4::ZERO, input, &mut NoTextures).unwrap()
    };
    let passed = run(&vertex, &|_| Vec4::ZERO);
    assert_eq!(passed.len(), 5, "the position, ten floats in three slots, and a centroid slot");
    assert_eq!(fragment.options.centroid, [Varying::User(3)]);
    let read = |input| if let Input::Varying(varying) = input { passed[&Output::Varying(varying)] } else { Vec4::ZERO };
    assert_eq!(run(&fragment, &read)[&Output::Color], Vec4::new(4.0, 6.0, 9.0, 11.0));
}

#[test]
fn only_samplers_that_are_read_count() {
    let reading = |count: usize| {
        let reads: String = (0..count).map(|n| format!("gl_FragColor += texture1D(s[{n}], 0.0);")).collect();
        build(&[(Fragment, &format!("uniform sampler1D s[40]; void main() {{ s[39]; {reads} }}"))])
    };
    assert_eq!(reading(16).unwrap().samplers.len(), 16);
    assert_refused(reading(17), "limit of 16 samplers");
}
