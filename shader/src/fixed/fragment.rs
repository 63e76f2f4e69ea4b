//! Fixed-function texturing (section 3.8.13) and the colour sum (section 3.9).

use super::lookup::{Texels, look_up};
use super::{
    CombineArgument, CombineFunction, CombineOperand, CombineSource, Combiner, FragmentKey, TexEnv, TexEnvFormat,
};
use crate::ir::{Fog, Input, Output, Program};
use crate::{Builder, Stage, StateVar, Value, Varying};

/// The fragment program of sections 3.8 to 3.10.
pub fn fragment(key: &FragmentKey) -> Program {
    let b = Builder::new(Stage::Fragment);
    b.options().fog = Fog::State;

    let texels = look_up(&b, key);
    let mut color = b.load(Input::Varying(Varying::Color));
    let is_signed = key.texel_types.iter().any(|ty| ty.is_signed_color());
    // A bump map's unit only moves another's coordinates.
    for (unit, unit_key) in (0..).zip(key.units).filter(|&(unit, _)| key.bump_targets[usize::from(unit)].is_none()) {
        let environment = Environment { b: &b, texels, unit, previous: color, unclamped: key.unclamped, is_signed };
        // By ARB_texture_env_crossbar, a unit that reads a disabled one is as if disabled itself.
        color = unit_key.and_then(|unit_key| environment.apply(unit_key.env)).unwrap_or(color);
    }
    if is_signed && !key.unclamped {
        color = color.saturate();
    }
    if key.color_sum {
        let sum = color.xyz() + b.load(Input::Varying(Varying::SecondaryColor)).xyz();
        color = if key.unclamped { sum } else { sum.saturate() }.extend(color.w());
    }
    b.store(Output::Color, color);
    b.finish()
}

/// What one unit's texture function can read.
struct Environment<'b> {
    b: &'b Builder,
    texels: Texels<'b>,
    unit: u8,
    previous: Value<'b>,
    unclamped: bool,
    /// Whether any unit's texels can be negative, and so the colours that the units hand on (`NV_texture_shader`).
    is_signed: bool,
}

impl<'b> Environment<'b> {
    fn clamp(&self, color: Value<'b>) -> Value<'b> {
        if self.unclamped { color } else { color.saturate() }
    }

    /// Clamps the result of `ADD`, which alone may stay negative.
    fn clamp_sum(&self, color: Value<'b>) -> Value<'b> {
        if self.is_signed && !self.unclamped { color.clamp(-1.0, 1.0) } else { self.clamp(color) }
    }

    /// A colour as a weight, or as a combiner's argument.
    fn positive(&self, color: Value<'b>) -> Value<'b> {
        if self.is_signed && !self.unclamped { color.max(0.0) } else { color }
    }

    fn apply(&self, env: TexEnv) -> Option<Value<'b>> {
        let p = self.previous;
        let s = self.source(CombineSource::Texture)?;
        let c = || self.b.load(StateVar::TextureEnvColor(self.unit));
        // Tables 3.22 and 3.23. Textures are stored expanded, so a missing alpha reads as 1.
        let (format, color) = match env {
            TexEnv::None => return None,
            TexEnv::Combine { rgb, alpha } => return self.combine(rgb, alpha),
            TexEnv::Replace(format) => (format, s),
            TexEnv::Modulate(format) => (format, p * s),
            TexEnv::Decal(TexEnvFormat::Color) => (TexEnvFormat::Color, s),
            TexEnv::Decal(TexEnvFormat::ColorAlpha) => (TexEnvFormat::Color, p.mix(s, self.positive(s.w()))),
            // The table leaves the other formats undefined, and Mesa leaves the fragment as it is.
            TexEnv::Decal(_) => return None,
            TexEnv::Blend(format @ TexEnvFormat::Intensity) => (format, p.mix(c(), self.positive(s))),
            TexEnv::Blend(format) => (format, p.xyz().mix(c().xyz(), self.positive(s.xyz())).extend(p.w() * s.w())),
            TexEnv::Add(format @ TexEnvFormat::Intensity) => (format, self.clamp_sum(p + s)),
            TexEnv::Add(format) => (format, self.clamp_sum(p.xyz() + s.xyz()).extend(p.w() * s.w())),
        };
        let changed = match format {
            TexEnvFormat::Alpha => 0b1000,
            TexEnvFormat::Luminance | TexEnvFormat::Color => 0b0111,
            TexEnvFormat::LuminanceAlpha | TexEnvFormat::ColorAlpha | TexEnvFormat::Intensity => 0b1111,
        };
        Some(p.with_masked(changed, color))
    }

    fn combine(&self, rgb: Combiner, alpha: Combiner) -> Option<Value<'b>> {
        let color = self.combine_half(rgb, Value::xyz)?;
        let alpha = match rgb.function {
            // The product replaces alpha's own function, but not its scale (section 3.8.13).
            CombineFunction::Dot3Rgba | CombineFunction::Dot3RgbaUnscaled => {
                self.combine_half(Combiner { shift: alpha.shift, ..rgb }, Value::xyz)?
            }
            _ => self.combine_half(alpha, Value::w)?,
        };
        Some(color.splat(3).extend(alpha))
    }

    /// Table 3.24, on the channels that `channels` picks. The result may be a scalar that stands for all of them.
    fn combine_half(&self, combiner: Combiner, channels: fn(Value<'b>) -> Value<'b>) -> Option<Value<'b>> {
        use CombineFunction::*;
        let arguments = &combiner.arguments[..combiner.function.arguments()];
        let arg = arguments.iter().map(|&argument| self.argument(argument, channels)).collect::<Option<Vec<_>>>()?;
        let result = match combiner.function {
            Replace => arg[0],
            Modulate => arg[0] * arg[1],
            Add => arg[0] + arg[1],
            AddSigned => arg[0] + arg[1] - 0.5,
            Interpolate => arg[1].mix(arg[0], arg[2]),
            Subtract => arg[0] - arg[1],
            Dot3Rgb | Dot3Rgba | Dot3RgbUnscaled | Dot3RgbaUnscaled => 4.0 * (arg[0].splat(3) - 0.5).dot(arg[1] - 0.5),
            ModulateAdd => arg[0] * arg[2] + arg[1],
            ModulateSignedAdd => arg[0] * arg[2] + arg[1] - 0.5,
            ModulateSubtract => arg[0] * arg[2] - arg[1],
            AddProducts => arg[0] * arg[1] + arg[2] * arg[3],
            AddProductsSigned => arg[0] * arg[1] + arg[2] * arg[3] - 0.5,
        };
        Some(match (combiner.function, combiner.shift) {
            (Replace | Modulate | Interpolate, 0) => result,
            (Dot3RgbUnscaled | Dot3RgbaUnscaled, _) => self.clamp(result),
            (_, shift) => self.clamp(result * f32::from(shift).exp2()),
        })
    }

    /// Tables 3.25 and 3.26.
    fn argument(&self, argument: CombineArgument, channels: fn(Value<'b>) -> Value<'b>) -> Option<Value<'b>> {
        let source = self.positive(self.source(argument.source)?);
        Some(match argument.operand {
            CombineOperand::Color => channels(source),
            CombineOperand::OneMinusColor => 1.0 - channels(source),
            CombineOperand::Alpha => source.w(),
            CombineOperand::OneMinusAlpha => 1.0 - source.w(),
        })
    }

    fn source(&self, source: CombineSource) -> Option<Value<'b>> {
        Some(match source {
            CombineSource::Texture => self.texels[usize::from(self.unit)]?,
            CombineSource::Unit(unit) => (*self.texels.get(usize::from(unit))?)?,
            CombineSource::Constant => self.b.load(StateVar::TextureEnvColor(self.unit)),
            CombineSource::PrimaryColor => self.b.load(Input::Varying(Varying::Color)),
            CombineSource::Previous => self.previous,
            CombineSource::Zero => self.b.literal([0.0; 4]),
            CombineSource::One => self.b.literal([1.0; 4]),
        })
    }
}
