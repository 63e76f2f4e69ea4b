//! NVIDIA's texture shaders (`NV_texture_shader` and `NV_texture_shader2`), which replace fixed function's lookups.

mod consistency;
mod key;

pub use self::consistency::consistency;
pub use self::key::{ShaderOperation, ShaderStage, TexelType};
use super::FragmentKey;
use super::lookup::{Texels, as_color, conventional_texel, coordinates};
use crate::ir::{Lookup, Output};
use crate::{Builder, MAX_TEXTURE_UNITS, SamplerId, StateVar, Value};

/// Each unit's stage.
pub type ShaderStages = [ShaderStage; MAX_TEXTURE_UNITS];

/// The colour that each stage gives its unit. Every stage must be [consistent](consistency).
pub(super) fn run<'b>(b: &'b Builder, key: &FragmentKey, stages: &ShaderStages) -> Texels<'b> {
    let mut shader = Shader { b, key, stages, results: [b.literal([0.0; 4]); MAX_TEXTURE_UNITS] };
    std::array::from_fn(|unit| {
        shader.results[unit] = shader.result(unit);
        Some(shader.color(unit))
    })
}

struct Shader<'a, 'b> {
    b: &'b Builder,
    key: &'a FragmentKey,
    stages: &'a ShaderStages,
    /// What each of the stages so far hands on to later ones.
    results: [Value<'b>; MAX_TEXTURE_UNITS],
}

impl<'b> Shader<'_, 'b> {
    fn strq(&self, unit: usize) -> Value<'b> {
        coordinates(self.b, self.key, unit)
    }

    fn input(&self, unit: usize) -> Value<'b> {
        self.results[usize::from(self.stages[unit].input)]
    }

    /// Carries out a stage's operation.
    fn result(&self, unit: usize) -> Value<'b> {
        use ShaderOperation::*;
        let operation = self.stages[unit].operation;
        match operation {
            PassThrough => return self.strq(unit).saturate(),
            CullFragment => self.cull(unit),
            DotDepthReplace => self.replace_depth(self.dot(unit - 1) / self.dot(unit)),
            _ => {}
        }
        let (Some(target), Some(unit_key)) = (operation.target(), self.key.units[unit]) else {
            return self.b.literal([0.0; 4]);
        };
        let texel = match self.dependent_coordinates(unit) {
            Some(at) => self.b.sample(Lookup::new(SamplerId::Unit(unit as u8), target, at)),
            Option::None => conventional_texel(self.b, unit as u8, self.strq(unit), unit_key),
        };
        // Table 3.E differs in this from the texture environment's.
        let has_only_alpha = matches!(self.key.texel_types[unit], TexelType::Alpha | TexelType::SignedAlpha);
        if has_only_alpha { self.b.literal([1.0; 3]).extend(texel.w()) } else { texel }
    }

    /// Where a stage looks up its texture, if that depends on its input.
    fn dependent_coordinates(&self, unit: usize) -> Option<Value<'b>> {
        use ShaderOperation::*;
        let input = self.input(unit);
        Some(match self.stages[unit].operation {
            Offset2d | Offset2dScale | OffsetRectangle | OffsetRectangleScale => {
                let columns = self.b.load(StateVar::OffsetMatrix(unit as u8));
                self.strq(unit).xy() + columns.xy() * input.x() + columns.swizzle(&[2, 3]) * input.y()
            }
            DependentAlphaRed => input.swizzle(&[3, 0]),
            DependentGreenBlue => input.swizzle(&[1, 2]),
            Dot2d | DotRectangle => self.dot(unit - 1).extend(self.dot(unit)),
            Dot3d | DotCubeMap => self.dots(unit - 2),
            DotDiffuseCubeMap => self.dots(unit - 1),
            DotReflectCubeMap => {
                let eye = self.b.compose([unit - 2, unit - 1, unit].map(|stage| self.strq(stage).w()));
                reflected(eye, self.dots(unit - 2))
            }
            DotConstEyeReflectCubeMap => {
                reflected(self.b.load(StateVar::ConstantEye(unit as u8)).xyz(), self.dots(unit - 2))
            }
            _ => return Option::None,
        })
    }

    /// A stage's dot product (section 3.8.13.1.14). A `HILO` texel has got its third component from the lookup.
    fn dot(&self, unit: usize) -> Value<'b> {
        let stage = self.stages[unit];
        let input = self.input(unit).xyz();
        let expands = stage.expands_colors && self.key.texel_types[usize::from(stage.input)].is_unsigned_color();
        self.strq(unit).xyz().dot(if expands { 2.0 * input - 1.0 } else { input })
    }

    /// The dot products of three stages, from `first` on.
    fn dots(&self, first: usize) -> Value<'b> {
        self.b.compose([first, first + 1, first + 2].map(|unit| self.dot(unit)))
    }

    fn cull(&self, unit: usize) {
        for (component, keeps_negative) in (0..).zip(self.stages[unit].keeps_negative) {
            let is_negative = self.strq(unit).component(component).less(0.0);
            self.b.discard_if(if keeps_negative { !is_negative } else { is_negative });
        }
    }

    /// This takes the place of clipping to the near and the far plane too (section 3.8.13.1.21).
    fn replace_depth(&self, depth: Value<'b>) {
        let range = self.b.load(StateVar::DepthRange);
        let is_inside = depth.greater_equal(range.x().min(range.y())) & depth.less_equal(range.x().max(range.y()));
        self.b.discard_if(!is_inside);
        self.b.store(Output::Depth, depth);
    }

    /// What the texture environment or the combiners get from a stage.
    fn color(&self, unit: usize) -> Value<'b> {
        let color = as_color(self.results[unit], self.key.texel_types[unit]);
        if !matches!(
            self.stages[unit].operation,
            ShaderOperation::Offset2dScale | ShaderOperation::OffsetRectangleScale
        ) {
            return color;
        }
        let scale_and_bias = self.b.load(StateVar::OffsetScale(unit as u8));
        let scale = (scale_and_bias.x() * self.input(unit).z() + scale_and_bias.y()).saturate();
        (color.xyz() * scale).extend(color.w())
    }
}

/// `eye`, reflected about `normal`, which need not have unit length.
fn reflected<'b>(eye: Value<'b>, normal: Value<'b>) -> Value<'b> {
    normal * (2.0 * normal.dot(eye) / normal.dot(normal)) - eye
}
