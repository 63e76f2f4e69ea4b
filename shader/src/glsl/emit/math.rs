//! What the built-in functions of sections 8.1 to 8.4, 8.8 and 8.9 compute, and the borrowed ones like them.

use std::f32::consts::{LOG10_2, PI};

use crate::Value;
use crate::glsl::builtin::{Math, Split};
use crate::ir::{Binary, Literal, Scalar};

pub(super) fn apply<'b>(function: Math, arguments: &[Value<'b>]) -> Value<'b> {
    match (function, arguments) {
        (Math::Radians, &[degrees]) => degrees * (PI / 180.0),
        (Math::Degrees, &[radians]) => radians * (180.0 / PI),
        (Math::Sin, &[x]) => x.sin(),
        (Math::Cos, &[x]) => x.cos(),
        (Math::Tan, &[x]) => x.tan(),
        (Math::Asin, &[x]) => x.asin(),
        (Math::Acos, &[x]) => x.acos(),
        (Math::Atan, &[x]) => x.atan(),
        (Math::Atan, &[y, x]) => y.atan2(x),
        (Math::Pow, &[x, y]) => x.pow(y),
        (Math::Exp, &[x]) => x.exp(),
        (Math::Log, &[x]) => x.ln(),
        (Math::Exp2, &[x]) => x.exp2(),
        (Math::Log2, &[x]) => x.log2(),
        (Math::Sqrt, &[x]) => x.sqrt(),
        (Math::InverseSqrt, &[x]) => x.inverse_sqrt(),
        (Math::Abs, &[x]) => x.abs(),
        (Math::Sign, &[x]) if x.ty().scalar == Scalar::Int => x.clamp(-1, 1),
        (Math::Sign, &[x]) => x.sign(),
        (Math::Floor, &[x]) => x.floor(),
        (Math::Ceil, &[x]) => x.ceil(),
        (Math::Fract, &[x]) => x.fract(),
        (Math::Mod, &[x, y]) => x - y * (x / y).floor(),
        (Math::Min, &[x, y]) => x.min(y),
        (Math::Max, &[x, y]) => x.max(y),
        (Math::Clamp, &[x, low, high]) => x.clamp(low, high),
        (Math::Mix, &[x, y, a]) => x.mix(y, a),
        (Math::Step, &[edge, x]) => x.less(edge).select(0.0, 1.0),
        (Math::SmoothStep, &[edge0, edge1, x]) => hermite(((x - edge0) / (edge1 - edge0)).saturate()),
        (Math::Length, &[x]) => x.length(),
        (Math::Distance, &[p0, p1]) => (p0 - p1).length(),
        (Math::Dot, &[x, y]) => x.dot(y),
        (Math::Cross, &[x, y]) => x.cross(y),
        (Math::Normalize, &[x]) if x.ty().width == 1 => x.sign(),
        (Math::Normalize, &[x]) => x.normalize(),
        (Math::FaceForward, &[n, i, n_ref]) => n_ref.dot(i).less(0.0).select(n, -n),
        (Math::Reflect, &[i, n]) => i.reflect(n),
        (Math::Refract, &[i, n, eta]) => {
            let cosine = n.dot(i);
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            k.less(0.0).select(0.0, eta * i - (eta * cosine + k.sqrt()) * n)
        }
        (Math::Any, &[x]) => x.any(),
        (Math::All, &[x]) => x.all(),
        (Math::DFdx, &[p]) => p.ddx(),
        (Math::DFdy, &[p]) => p.ddy(),
        (Math::FWidth, &[p]) => p.ddx().abs() + p.ddy().abs(),
        (Math::Round, &[x]) => round_to_even(x),
        (Math::Trunc, &[x]) => trunc(x),
        (Math::Sinh, &[x]) => (x.exp() - (-x).exp()) * 0.5,
        (Math::Cosh, &[x]) => (x.exp() + (-x).exp()) * 0.5,
        (Math::Tanh, &[x]) => {
            // From 10 on the result rounds to 1, and further out the exponential would overflow.
            let squared = (x.clamp(-10.0, 10.0) * 2.0).exp();
            (squared - 1.0) / (squared + 1.0)
        }
        (Math::Asinh, &[x]) => x.sign() * (x.abs() + (x * x + 1.0).sqrt()).ln(),
        (Math::Acosh, &[x]) => (x + (x * x - 1.0).sqrt()).ln(),
        (Math::Atanh, &[x]) => ((1.0 + x) / (1.0 - x)).ln() * 0.5,
        (Math::IsNan, &[x]) => magnitude_bits(x).greater(INFINITY_BITS),
        (Math::IsInf, &[x]) => magnitude_bits(x).equal(INFINITY_BITS),
        (Math::IsFinite, &[x]) => magnitude_bits(x).less(INFINITY_BITS),
        (Math::Bitcast, &[x]) => x.bitcast(),
        (Math::Fma, &[a, b, c]) => a * b + c,
        (Math::Ldexp, &[x, exponent]) => x * exponent.exp2(),
        (Math::Select, &[x, y, takes_y]) => takes_y.select(y, x),
        (Math::Saturate, &[x]) => x.saturate(),
        // Unlike `mod`, it has the sign of x.
        (Math::Fmod, &[x, y]) => x - y * trunc(x / y),
        (Math::Log10, &[x]) => x.log2() * LOG10_2,
        (Math::Lit, &[n_dot_l, n_dot_h, shininess]) => {
            let one = n_dot_l.builder().literal(1.0);
            let specular = (n_dot_l.greater(0.0) & n_dot_h.greater(0.0)).select(n_dot_h.pow(shininess), 0.0);
            n_dot_l.builder().compose([one, n_dot_l.max(0.0), specular, one])
        }
        _ => unreachable!("no overload of {function:?} has {} parameters", arguments.len()),
    }
}

/// What a function with `out` parameters returns, and what it stores in each of them.
pub(super) struct SplitValues<'b> {
    pub result: Option<Value<'b>>,
    pub outputs: Vec<Value<'b>>,
}

pub(super) fn split(function: Split, x: Value) -> SplitValues {
    match function {
        Split::Modf => SplitValues { result: Some(x - trunc(x)), outputs: vec![trunc(x)] },
        Split::SinCos => SplitValues { result: None, outputs: vec![x.sin(), x.cos()] },
    }
}

const INFINITY_BITS: i32 = f32::INFINITY.to_bits().cast_signed();

/// A GPU's compiler may assume that no float is NaN and fold a comparison away, so such tests look at the bits.
fn magnitude_bits(x: Value) -> Value {
    x.bitcast() & i32::MAX
}

fn trunc(x: Value) -> Value {
    x.less(0.0).select(x.ceil(), x.floor())
}

/// GLSL 1.30 leaves `round`'s halves to the driver, and Mesa takes them to the even neighbour.
fn round_to_even(x: Value) -> Value {
    let below = x.floor();
    let fraction = x - below;
    let is_odd = (below * 0.5).fract().greater(0.0);
    (fraction.greater(0.5) | (fraction.equal(0.5) & is_odd)).select(below + 1.0, below)
}

fn hermite(t: Value) -> Value {
    t * t * (3.0 - 2.0 * t)
}

/// Gradient noise in as many dimensions as `point` has. Each seed gives an unrelated field.
pub(super) fn noise(point: Value, seed: i32) -> Value {
    /// Odd, with well mixed bits: the fractions of the square roots of the first primes.
    const MIXERS: [u32; 4] = [0x6a09_e667, 0xbb67_ae85, 0x3c6e_f373, 0xa54f_f53b];
    let b = point.builder();
    let axes = point.ty().width;
    let mixers = Literal::new(Scalar::Int, MIXERS.into_iter().take(axes.into()));
    // Gradient noise is zero on its lattice, so keep that away from the whole numbers that shaders favour.
    let point = point + (0.37 + 0.13 * seed as f32);
    let cell = point.floor();

    let slope_from = |corner: u32| {
        let corner = cell + b.literal(Literal::new(Scalar::Int, (0..axes).map(|axis| corner >> axis & 1))).to_float();
        let key = (corner.to_int() * mixers).reduce(Binary::Add) + seed;
        let hash = MIXERS[..3].iter().fold(key, |hash, &mixer| (hash ^ (hash / 0x8000)) * mixer.cast_signed());
        let gradient = (hash * mixers).to_float() / i32::MAX as f32;
        gradient.dot(point - corner)
    };
    let mut values: Vec<_> = (0..1 << axes).map(slope_from).collect();
    for weight in hermite(point - cell).components() {
        values = values.chunks(2).map(|pair| pair[0].mix(pair[1], weight)).collect();
    }
    // Squeezed smoothly into (−1, 1).
    let value = values[0] * 2.5;
    value * (1.0 + value * value).inverse_sqrt()
}
