//! No shader hangs the compiler, or overflows the stack of its caller.

use proptest::prelude::*;
use proptest::sample::Index;

use super::{assert_refused, build_with};
use crate::Stage::{self, Fragment};
use crate::glsl::limits::{CONTROL_NESTING, NESTING, SOURCE_BYTES};
use crate::glsl::{Dialect, Log, compile, link};

/// Compiles, links and drops a shader on a thread with 256 KB of stack.
fn on_small_stack(source: String) -> Result<(), Log> {
    let work = move || link(&[&compile(Fragment, &[source], Dialect::Strict)?], &Default::default()).map(drop);
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap()
}

fn nest(open: &str, core: &str, close: &str, levels: u32) -> String {
    [&open.repeat(levels as usize), core, &close.repeat(levels as usize)].concat()
}

/// A line for each number from 1 to `count`, in which `N` is the number and `M` the one before.
fn chain(line: &str, count: u32) -> String {
    (1..=count).map(|n| line.replace('N', &n.to_string()).replace('M', &(n - 1).to_string())).collect()
}

#[test]
fn nesting_is_accepted_up_to_its_limit_and_refused_past_it() {
    let shapes: [fn(u32) -> String; 9] = [
        |n| format!("x = {};", nest("(", "x", ")", n)),
        |n| format!("x = {};", nest("sin(", "x", ")", n)),
        |n| format!("x = {};", nest("", "x", " + x", n)),
        |n| format!("x = {};", nest("- ", "x", "", n)),
        |n| format!("{};", nest("x = ", "x", "", n)),
        |n| format!("{};", nest("", "gl_Color", ".wzyx", n)),
        |n| nest("{", "", "}", n),
        |n| format!("\n#if {}\n#endif\n", nest("(", "1", ")", n)),
        |n| format!("struct S0 {{ int i; }}; {} S{n} s;", chain("struct SN { SM s; };", n)),
    ];
    for shape in shapes {
        let shader = |levels| on_small_stack(format!("void main() {{ float x = gl_Color.x; {} }}", shape(levels)));
        shader(NESTING - 8).unwrap();
        assert_refused(shader(4 * NESTING), "deeper than the limit");
    }
}

#[test]
fn a_chain_within_a_chain_adds_its_length() {
    for link in [" + x", ", x", ".wzyx"] {
        let chains = |count| nest("(", "x", &format!("{})", link.repeat(100)), count);
        let shader = |count| on_small_stack(format!("void main() {{ vec4 x = gl_Color; {}; }}", chains(count)));
        shader(NESTING / 100).unwrap();
        assert_refused(shader(NESTING / 100 + 1), "deeper than the limit");
        assert_refused(shader(1000), "deeper than the limit");
    }
}

#[test]
fn control_flow_at_its_limit_lowers_to_valid_naga() {
    let shader = |levels| format!("void main() {{ {} }}", nest("if (gl_Color.x > 0.0) ", "discard;", "", levels));
    build_with(Dialect::Strict, &[(Fragment, &shader(CONTROL_NESTING))], &Default::default()).unwrap();
    assert_refused(on_small_stack(shader(CONTROL_NESTING + 1)), "deeper than the limit");
}

#[test]
fn growth_beyond_the_source_is_cut_short() {
    let cases = [
        (format!("#define a0 x\n{}a64", chain("#define aN aM aM\n", 64)), "macros expand to more than the limit"),
        (format!("#define f(x) x\n{}", nest("f(", "1", ")", 5000)), "the limit"),
        (format!("void f0() {{}} {} void main() {{ f64(); }}", chain("void fN() { fM(); fM(); }", 64)), "operations"),
        (format!("void f0() {{}} {} void main() {{ f5000(); }}", chain("void fN() { fM(); }", 5000)), "deeper than"),
        (format!("struct S0 {{ int i; }}; {}", chain("struct SN { SM a, b; };", 64)), "larger than the limit"),
        (format!("#define N {}\n{}", "n".repeat(100_000), "N ".repeat(1000)), "macros expand to more than the limit"),
        (format!("float x = {};", nest("x || x ^^ x && x == x < x + x * (", "x", ")", 2 * NESTING)), "deeper than"),
        ("float a[2147483647];".into(), "larger than the limit"),
        ("float a[]; float x = a[2147483647];".into(), "larger than the limit"),
        (
            "uniform vec4 a[5000]; void main() { gl_FragColor = a[int(gl_Color.x)]; }".into(),
            "reads more than the limit",
        ),
        (" ".repeat(SOURCE_BYTES + 1), "longer than the limit"),
    ];
    for (source, reason) in cases {
        assert_refused(on_small_stack(source), reason);
    }
}

#[test]
fn a_log_is_not_much_longer_than_its_source() {
    let long_line = format!("void main() {{ {}{}}}", "1.0f;".repeat(40), " ".repeat(10_000));
    let log = compile(Fragment, &[&long_line], Dialect::Strict).unwrap().log().to_string();
    assert!(log.starts_with("0:1:15: warning: the suffix") && log.len() < long_line.len(), "{log}");

    let long_type = format!("struct {} {{ int i; }} s;\nfloat x = sin(s{});", "S".repeat(100), ", s".repeat(1000));
    let log = compile(Fragment, &[&long_type], Dialect::Strict).unwrap_err().to_string();
    assert!(log.contains("S, ...); it takes") && log.len() < 3 * long_type.len(), "{log}");
}

/// Walking each variable's type, here of 16,384 fields that lie 1,000 deep, would take hours.
#[test]
fn structures_that_share_their_parts_link_and_flatten() {
    let wrappers = chain("struct AN { AM a[1]; };", 1000);
    let pairs = chain("struct BN { BM a, b; };", 14);
    let globals = chain("B14 gN;", 1000);
    let source = |leaf, code| {
        format!("struct A0 {{ {leaf} i; }}; {wrappers} struct B0 {{ A1000 a; }}; {pairs} {globals} {code}")
    };
    let shader = |leaf, code| compile(Fragment, &[source(leaf, code)], Dialect::Strict).unwrap();
    let main = shader("int", "void main() { g1 = g2; }");
    link(&[&main, &shader("int", "")], &Default::default()).unwrap();
    assert_refused(link(&[&main, &shader("bool", "")], &Default::default()), "two shaders define differently");
}

/// Its tokens are separated by spaces.
const SEED: &str = "#version 120 \n #define TWICE( x ) x + x \n struct S { mat3x2 m ; int i [ 2 ] ; sampler2D t ; } ; \
    uniform S s [ 2 ] ; varying vec4 v [ ] ; const ivec2 k = ivec2 ( 1 , 0 ) ; vec4 g = v [ 1 ] ; \
    float f ( inout vec2 p , out int n , S q ) { while ( p . x < 2.0 ) { if ( ++ n > k [ n ] ) return p . y ; \
    p *= 2 ; continue ; } return texture2D ( q . t , p ) . x ; } \
    void main ( ) { float a [ 2 ] = float [ ] ( 1 , g . x ) ; int n ; for ( int i = 0 ; i < a . length ( ) ; i ++ ) \
    a [ i ] += n == 0 || i > 1 ? f ( g . zx , n , s [ i ] ) : TWICE ( s [ n ] . m [ i ] [ 1 ] ) ; \
    do g [ n ] -= mod ( a [ n ] , 2.0 ) ; while ( false ) ; OUT = gl_TextureMatrix [ n ] * g ; }";

/// The same, for what only the lenient dialect takes.
const SLOPPY_SEED: &str = "#define JOIN( a , b ) a ## b \n precision highp float ; typedef half3 T ; sampler2D t \
    ; struct S { float2x3 m ; uint u [ 2 ] [ 2 ] ; } ; uniform S s ; flat varying ivec2 v ; const float w [ ] = { 1 \
    , 2h } ; T f ( float p , int n = 2 ) ; T f ( inout float p , int n ) { switch ( n ) { case 0 : float q = p ; \
    default : p %= q ; break ; case 2 : return ; } sampler2D o = n ? t : t ; return tex2D ( o , p ) + texelFetch ( o \
    , v , n ) ; } int main ( ) { S z = { 1 , 2 , 3 , 4 , 5 , 6 , 7u , 8 , 9 , 10 } , y = ( S ) 0 ; float4 g = v . x \
    ; for ( int i = 0 ; i < 2 ; i ++ ) switch ( i << 1 ) { case 2 : continue ; case 0 : s . u [ i ] [ v . y ] *= w [ \
    i ] ; } sincos ( g , g . xy , g . zw ) ; g . xy = mul ( z . m , f ( g . w ) ) > 0 ? y . m . _m00_m11 : ( float ) \
    ~ s . u [ 0 ] [ 1 ] ; OUT = JOIN( le , rp ) ( g , max ( v . x , 1 ) & 3 , determinant ( inverse ( ( mat2 ) g ) ) \
    ) ; return 0 ; }";

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::with_cases(800) })]

    #[test]
    fn a_mangled_shader_is_refused_or_valid(
        is_vertex: bool,
        is_sloppy: bool,
        edits in prop::collection::vec(any::<(Index, Index)>(), 0..3),
    ) {
        let (stage, output) = if is_vertex { (Stage::Vertex, "gl_Position") } else { (Fragment, "gl_FragColor") };
        let seed = if is_sloppy { SLOPPY_SEED } else { SEED }.replace("OUT", output);
        let mut tokens: Vec<_> = seed.split(' ').collect();
        for (to, from) in &edits {
            // A word for a word, or a symbol for a symbol, is the likeliest to still parse.
            let at = to.index(tokens.len());
            let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
            let alike: Vec<_> = tokens.iter().filter(|token| is_word(token) == is_word(tokens[at])).collect();
            tokens[at] = **from.get(&alike);
        }
        let outcome = build_with(Dialect::Lenient, &[(stage, &tokens.join(" "))], &Default::default());
        prop_assert!(outcome.is_ok() || !edits.is_empty(), "{}", outcome.unwrap_err());
    }
}

#[test]
fn structures_from_one_macro_are_compared_without_a_walk() {
    let level = |n: u32| {
        let inner = n - 1;
        format!("struct W{n} {{ S{inner} x; }}; struct V{n} {{ W{n} x; }}; struct S{n} {{ V{n} a, b; }};")
    };
    let levels = String::from_iter((1..=16).map(level));
    let source = format!(
        "#define TYPES struct S0 {{ float x; }}; {levels}\n#define BODY TYPES S16 p; {{ TYPES S16 q; p = q; }}\n\
         void main() {{ BODY }}"
    );
    compile(Fragment, &[&source], Dialect::Strict).unwrap();
}

#[test]
fn a_read_of_a_local_array_costs_the_same_however_long_the_array() {
    let reads = String::from_iter((0..200).map(|n| format!("sum += a[i + {n}];")));
    let main = format!("float a[4096], sum = 0.0; a[i] = 1.0; {reads} gl_FragColor = vec4(sum);");
    assert_eq!(super::color_of(&format!("uniform int i; void main() {{ {main} }}")), [1.0; 4]);
}
