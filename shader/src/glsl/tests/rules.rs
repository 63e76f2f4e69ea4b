//! Which shaders compile.

use super::assert_refused;
use crate::Stage::{self, Fragment, Vertex};
use crate::glsl::{Dialect, Log, Shader, compile};

fn strict(stage: Stage, source: &str) -> Result<Shader, Log> {
    compile(stage, &[source], Dialect::Strict)
}

#[test]
fn these_are_errors_in_both_versions_and_dialects() {
    let cases = [
        (Vertex, "void f() { x = 1; }", "`x` is not declared"),
        (Vertex, "void f() { int x = x; }", "`x` is not declared"),
        (Vertex, "float x; int x;", "already declared"),
        (Vertex, "int x = 09;", "not a valid number"),
        (Vertex, "vec4 v = vec3(0);", "expected `vec4`, but this is `vec3`"),
        (Vertex, "vec4 v = mat4(1) * vec3(0);", "there is no `mat4 * vec3`"),
        (Vertex, "void f(vec4 v) { v += v.xyz; }", "cannot be stored in `vec4`"),
        (Vertex, "void main() { discard; }", "only fragment shaders"),
        (Vertex, "vec4 main() { return vec4(0); }", "`void main()`"),
        (Vertex, "void f() { goto end; }", "reserved word"),
        (Vertex, "void f() { float gl_Vertex; }", "is built in"),
        (Vertex, "vec3 v = vec3(1, 2);", "the arguments give 2"),
        (Vertex, "vec2 v = vec2(1, 2, 3);", "left over"),
        (Vertex, "float x = vec2(0).z;", "a component that `vec2` lacks"),
        (Vertex, "vec2 v = vec4(0).xg;", "no swizzle"),
        (Vertex, "void f(vec2 v) { v.xx = v; }", "repeats a component"),
        (Vertex, "void f(const float x) { x++; }", "read-only"),
        (Vertex, "void f(float x) { +x = 1.0; }", "cannot be assigned"),
        (Vertex, "void f(out float x) { f(1.0); }", "a constant cannot be assigned"),
        (Vertex, "void f() { break; }", "not in a loop"),
        (Vertex, "int f(); float f();", "declared to return `int`"),
        (Vertex, "float a[0];", "must be positive"),
        (Vertex, "uniform int n; float a[n];", "must be a constant expression"),
        (Vertex, "float a[2]; float x = a[2];", "past the end"),
        (Vertex, "float a[]; float x = a[3]; float a[3];", "needs 4 elements"),
        (Vertex, "uniform int i; float a[]; float x = a[i];", "needs a declared size"),
        (Vertex, "varying vec4 gl_TexCoord[9];", "gl_MaxTextureCoords"),
        (Vertex, "vec4 c = gl_FragCoord;", "only in fragment shaders"),
        (Fragment, "#extension all : disable\nuniform sampler2DRect s;", "disables"),
    ];
    for (stage, source, reason) in cases {
        for version in [110, 120] {
            let source = format!("#version {version}\n{source}");
            assert_refused(compile(stage, &[&source], Dialect::Lenient), reason);
            assert!(strict(stage, &source).is_err(), "{source}");
        }
    }
}

#[test]
fn these_are_errors_in_both_versions_of_the_strict_dialect() {
    let cases = [
        (Vertex, "float gl_mine;", "reserved"),
        (Vertex, "float half;", "reserved word"),
        (Vertex, "int x = 5 % 2;", "operator `%` is reserved"),
        (Vertex, "float x = (float) 1;", "no casts"),
        (Vertex, "void f() { gl_Vertex.x = 0.0; }", "read-only"),
        (Vertex, "void f() { if (1) ; }", "expected a `bool`"),
        (Vertex, "void f() { discard; }", "only fragment shaders"),
        (Vertex, "int main() { return 0; }", "`void main()`"),
        (Vertex, "float a[2][2];", "one dimension"),
        (Vertex, "attribute int i;", "an attribute is a float"),
        (Vertex, "varying bool b;", "a varying is a float"),
        (Vertex, "sampler2D s;", "must be a uniform or a parameter"),
        (Vertex, "void f(out sampler2D s);", "passing out a sampler"),
        (Vertex, "uniform sampler2D s; vec4 c = texture2D(s, vec2(0), 1.0);", "only for fragment shaders"),
        (Fragment, "attribute vec4 a;", "only vertex shaders"),
        (Fragment, "varying float v; void f() { v = 0.0; }", "read-only in a fragment shader"),
        (Fragment, "void f() { gl_FragColor = gl_FragData[0] = vec4(0); }", "not both"),
        (Fragment, "void f(int a, float b); void f(float a, int b); void g() { f(1, 1); }", "could mean"),
        (Vertex, "vec2 v = vec2(0) + vec3(0);", "expected `vec2`, but this is `vec3`"),
    ];
    for (stage, source, reason) in cases {
        for version in [110, 120] {
            let source = format!("#version {version}\n{source}");
            assert_refused(strict(stage, &source), reason);
            let shader = compile(stage, &[&source], Dialect::Lenient).unwrap();
            assert!(shader.log().as_str().contains(reason), "{}", shader.log());
        }
    }
}

#[test]
fn these_are_new_in_120() {
    let sources = [
        "float x = 1;",
        "mat2x3 m;",
        "mat2 m = transpose(mat2(mat3(1.0)));",
        "uniform float x = 1.0;",
        "const float x = sqrt(4.0);",
        "float[2] a;",
        "float a[2]; int n = a.length();",
        "float a[2], b[2]; void f() { a = b; }",
        "invariant varying float v;",
        "centroid varying float v;",
        "void f(float x) { float x; }",
    ];
    for source in sources {
        assert_refused(strict(Vertex, source), if source.contains("f(float") { "already" } else { "`#version 120`" });
        strict(Vertex, &format!("#version 120\n{source}")).unwrap();
    }
}

#[test]
fn these_are_only_in_110() {
    let sources = [
        "float sin = sin(1.0); float again = sin(sin);",
        "float invariant, lowp, mat2x2;",
        "struct Outer { struct Inner { int i; } inner; }; Inner i;",
        "void f() { void g(); g(); }",
    ];
    for source in sources {
        strict(Vertex, source).unwrap();
        assert!(strict(Vertex, &format!("#version 120\n{source}")).is_err(), "{source}");
    }
}

#[test]
fn later_versions_keywords_are_names() {
    strict(Fragment, "#version 120\nfloat sample, filter, flat, smooth, uint, layout, sampler2DArray = 1.0e3+1.0;")
        .unwrap();
}

#[test]
fn extensions_must_be_asked_for() {
    let cases = [
        ("GL_EXT_texture_array", "uniform sampler2DArrayShadow s; vec4 c = shadow2DArray(s, vec4(0));"),
        ("GL_ARB_shader_texture_lod", "uniform sampler2D s; vec4 c = texture2DProjLod(s, vec3(1), 0.0);"),
        (
            "GL_ARB_shader_texture_lod",
            "uniform samplerCube s; vec4 c = textureCubeGradARB(s, vec3(1), vec3(0), vec3(0));",
        ),
    ];
    for (extension, source) in cases {
        assert_refused(strict(Fragment, source), &format!("`#extension {extension} : enable`"));
        let log = |behavior| {
            strict(Fragment, &format!("#extension {extension} : {behavior}\n{source}")).unwrap().log().clone()
        };
        assert_eq!(log("require").as_str(), "");
        assert!(log("warn").as_str().starts_with("warning"));
    }
}
