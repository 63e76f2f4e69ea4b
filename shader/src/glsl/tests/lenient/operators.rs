//! Conversions, casts, and the operators and types of later versions.

use super::{assert_computes, assert_values};

#[test]
fn a_cast_binds_as_a_unary_operator() {
    assert_values("(float)n / 2, (int)2.75 * 2, (half)-n + 1, 1.0 / (float)(n + 1)", [1.5, 4.0, -2.0, 0.25]);
    assert_values("(vec2)v.wzy, (float2)n", [3.0, 2.0, 3.0, 3.0]);
    assert_values("(bool)v.x, (bool)n, (unsigned int)v.z, (int)(float)n", [0.0, 1.0, 2.0, 3.0]);
    assert_values("(mat2)mat3(v, v, 9) * vec2(1, 2), ((mat2)v.z)[1]", [6.0, 1.0, 2.0, 2.0]);
    assert_computes("struct S { vec3 a; int b; };", "S s = (S)0; c = vec4(s.a, s.b + 1);", [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn vectors_are_cut_and_scalars_widen() {
    assert_computes("", "vec3 a = v.wzyx; float b = v.zw; c = vec4(a, b);", [3.0, 2.0, 1.0, 2.0]);
    assert_computes("", "c = n; c.xy = 0.5;", [0.5, 0.5, 3.0, 3.0]);
    assert_computes("vec2 f() { return v.wzy; } vec2 g() { return 1; }", "c = vec4(f(), g());", [3.0, 2.0, 1.0, 1.0]);
    assert_values("v.wzy * v, v.wz == v.wzy", [0.0, 2.0, 2.0, 1.0]);
    assert_values("mat2(2.0) * v.wzy, v.wzy * mat2(1, 1, 0, 1)", [6.0, 4.0, 5.0, 2.0]);
    assert_values("n > 0 ? v.zw : v, n > 0 ? 5 : v.xy", [2.0, 3.0, 5.0, 5.0]);
    assert_computes("", "mat2 m = mat3(v, v, 9); c = vec4(m);", [0.0, 1.0, 3.0, 0.0]);
}

#[test]
fn a_compound_assignment_works_in_the_wider_scalar() {
    assert_computes("", "int i = n; i *= 1.5; c.x = i; c.y += v.wz; c.zw -= v.yzw;", [4.0, 3.0, -1.0, -2.0]);
    assert_computes("", "bool b = false; b |= n > 2; c += b;", [1.0; 4]);
}

#[test]
fn bools_and_numbers_stand_for_each_other() {
    assert_values("2.5 * (n > 1), (n > 1) + (n > 2), -(n > 1), !v.x", [2.5, 2.0, -1.0, 1.0]);
    assert_values("n && v.y, v.x || 0, n ? 7 : 8, true == 1", [1.0, 0.0, 7.0, 1.0]);
    assert_computes("", "int i = n; while (i) { i--; c.x++; } if (v.y) c.y = 1.0;", [3.0, 1.0, 0.0, 0.0]);
    assert_computes("", "float a[2.0]; a[v.y] = 4.0; c = vec4(a[0], a[1], v[2.5], 0);", [0.0, 4.0, 2.0, 0.0]);
}

#[test]
fn comparisons_and_logic_work_on_each_component() {
    assert_values("v > 1.5", [0.0, 0.0, 1.0, 1.0]);
    assert_values("v > 0.5 && !(v >= vec4(3.0))", [0.0, 1.0, 1.0, 0.0]);
    assert_values("v < 2 ? -v : 9", [0.0, -1.0, 9.0, 9.0]);
}

#[test]
fn integer_operators_have_the_precedence_of_c() {
    assert_values("17 % n, -17 % n, 1 + 8 % n * 2, 7.5 % v.z", [2.0, -2.0, 5.0, 1.5]);
    assert_values("n | 4 & 6, n ^ 1 | 8, ~n, (n & 1) == 1", [7.0, 10.0, -4.0, 1.0]);
    assert_values("1 << n + 1, -64 >> n, ivec2(v.zw) << ivec2(1, n)", [16.0, -8.0, 4.0, 24.0]);
    let body = "ivec4 i = ivec4(13); i.x %= n; i.y &= 6; i.y |= 1; i.z ^= n; i.w <<= n; i.w >>= 1; c = vec4(i);";
    assert_computes("", body, [1.0, 5.0, 14.0, 52.0]);
}

#[test]
fn unsigned_integers_use_their_top_bit() {
    let big = "uint big = 0xfffffff0u + uint(n);";
    assert_computes(big, "c.xy = vec2(lessThan(uvec2(big, 1), uvec2(big + 1u)));", [1.0, 1.0, 0.0, 0.0]);
    assert_computes(big, "c = vec4(big >> 28, big > 1u, big % 10u, big / 0x20000000u);", [15.0, 1.0, 3.0, 7.0]);
    assert_computes(
        big,
        "c = vec4(big, min(big, 5u), max(big, 5u) == big, int(big));",
        [4.294_967_3e9, 5.0, 1.0, -13.0],
    );
    assert_computes(big, "c = vec4(big / 0x80000001u, 5u / big, big >> 0u == big, -8 >> 1u);", [1.0, 0.0, 1.0, -4.0]);
    assert_computes("", "uvec2 u = uvec2(v.w * 1e9, 7); u++; c = vec4(u >> 1u, u.y / n, u.y);", [1.5e9, 4.0, 2.0, 8.0]);
}

#[test]
fn cgs_types_are_vectors_of_full_precision() {
    let body = "half3 a = half3(v.yzw); fixed b = 0.5x; int2 i = int2(v.zw); double d = 1.0h + 2.0lf;
        c = float4(a.z * b, i / 2, d);";
    assert_computes("", body, [1.5, 1.0, 1.0, 3.0]);
}

#[test]
fn cgs_matrices_are_built_and_indexed_by_rows() {
    let rows = "float2x2 m = float2x2(v.yz, v.wx);";
    assert_computes(rows, "c = vec4(mul(m, vec2(1, 10)), mul(vec2(1, 10), m));", [21.0, 3.0, 31.0, 2.0]);
    assert_computes(rows, "m[1] = vec2(5, 6); mat2 g = m; c = vec4(m[n - 3], g[0]);", [1.0, 2.0, 1.0, 5.0]);
    assert_computes(rows, "m *= 2; m._m10 = 7.0; c = m._m00_m01_21_22;", [2.0, 4.0, 7.0, 0.0]);
    assert_values(
        "mul(float2x3(v.xyz, v.yzw), vec3(1)), mul((float2x2)mat3(v, v, 9), vec2(1, 0))",
        [3.0, 6.0, 0.0, 1.0],
    );
}
