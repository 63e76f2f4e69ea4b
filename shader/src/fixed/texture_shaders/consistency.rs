//! Which stages have all that their operations need (NV_texture_shader, tables 3.A and 3.B).

use super::{ShaderOperation, ShaderStage, ShaderStages, TexelType};
use crate::MAX_TEXTURE_UNITS;

/// Whether each stage is consistent. `textures` has the type of the texture that each looks up, if that is complete.
pub fn consistency(
    stages: &ShaderStages,
    textures: &[Option<TexelType>; MAX_TEXTURE_UNITS],
) -> [bool; MAX_TEXTURE_UNITS] {
    let mut check = Check { stages, textures, consistent: [false; MAX_TEXTURE_UNITS] };
    for unit in 0..MAX_TEXTURE_UNITS {
        check.consistent[unit] = check.has_own_inputs(unit) && check.has_neighbours(unit);
    }
    check.consistent
}

struct Check<'a> {
    stages: &'a ShaderStages,
    textures: &'a [Option<TexelType>; MAX_TEXTURE_UNITS],
    /// For the stages that have been checked so far.
    consistent: [bool; MAX_TEXTURE_UNITS],
}

impl Check<'_> {
    /// The type of what a stage hands on, if another can take it.
    fn result(&self, unit: usize) -> Option<TexelType> {
        match self.stages[unit].operation {
            _ if !self.consistent[unit] => None,
            ShaderOperation::PassThrough => Some(TexelType::Color),
            operation => operation.target().and(self.textures[unit]),
        }
    }

    /// Whether its texture and its input suit its operation.
    fn has_own_inputs(&self, unit: usize) -> bool {
        use ShaderOperation::*;
        use TexelType::{Hilo, MixedColor, Offsets, OffsetsMagnitude, OffsetsMagnitudeIntensity, SignedHilo};
        let ShaderStage { operation, input, .. } = self.stages[unit];
        let texture = self.textures[unit];
        if unit < operation.earlier_stages() || (operation.target().is_some() && texture.is_none()) {
            return false;
        }
        if operation.earlier_stages() == 0 {
            return true;
        }
        let Some(input) = self.result(input.into()) else { return false };
        let has_magnitude = matches!(input, OffsetsMagnitude | OffsetsMagnitudeIntensity);
        match operation {
            Offset2d | OffsetRectangle => input == Offsets || has_magnitude,
            Offset2dScale | OffsetRectangleScale => has_magnitude && texture.is_some_and(TexelType::is_unsigned_color),
            DependentAlphaRed | DependentGreenBlue => input.is_unsigned_color(),
            _ => matches!(input, Hilo | SignedHilo) || (input.is_color() && input != MixedColor),
        }
    }

    /// Whether the stages around it compute the other dot products that it needs.
    fn has_neighbours(&self, unit: usize) -> bool {
        use ShaderOperation::*;
        let is_before = |distance: usize, operation| {
            self.stages[unit - distance].operation == operation && self.consistent[unit - distance]
        };
        match self.stages[unit].operation {
            Dot2d | DotRectangle => is_before(1, Dot),
            DotDepthReplace => is_before(1, Dot) && !(1..=unit).any(|distance| is_before(distance, DotDepthReplace)),
            Dot3d | DotCubeMap => is_before(1, Dot) && is_before(2, Dot),
            DotDiffuseCubeMap => is_before(1, Dot) && self.is_reflection_after(unit),
            DotReflectCubeMap | DotConstEyeReflectCubeMap => {
                is_before(2, Dot) && (is_before(1, Dot) || is_before(1, DotDiffuseCubeMap))
            }
            _ => true,
        }
    }

    /// A diffuse stage and the reflection after it need each other. This one is not marked as consistent yet, so the next
    /// fails the check if it takes this one as its input, as it must.
    fn is_reflection_after(&self, unit: usize) -> bool {
        self.stages.get(unit + 1).is_some_and(|next| next.operation.is_reflection()) && self.has_own_inputs(unit + 1)
    }
}
