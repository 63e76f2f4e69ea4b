//! How each varying is interpolated.

use naga::{Interpolation, Sampling};

use crate::ir::{Input, Program};
use crate::{LinkKey, Varying};

/// A varying that links the stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interpolated {
    pub varying: Varying,
    pub mode: (Interpolation, Sampling),
}

impl Interpolated {
    pub fn read_by(fragment: &Program, key: &LinkKey) -> Vec<Self> {
        let interpolated = |input| match input {
            Input::Varying(varying) => Some(Self { varying, mode: mode(varying, fragment, key) }),
            _ => None,
        };
        fragment.inputs().into_iter().filter_map(interpolated).collect()
    }
}

fn mode(varying: Varying, fragment: &Program, key: &LinkKey) -> (Interpolation, Sampling) {
    use Varying::*;
    match varying {
        Color | SecondaryColor | BackColor | BackSecondaryColor if key.flat => (Interpolation::Flat, Sampling::First),
        Parameter(_) | Line => (Interpolation::Flat, Sampling::First),
        Coverage if key.capabilities.clipping_spoils_linear_varyings => (Interpolation::Perspective, Sampling::Center),
        Raster | Coverage => (Interpolation::Linear, Sampling::Center),
        Point if key.points.is_some_and(|key| key.is_sampled_disc()) => (Interpolation::Perspective, Sampling::Sample),
        Clip(_) if key.multisample => (Interpolation::Perspective, Sampling::Sample),
        _ if fragment.options.flat.contains(&varying) => (Interpolation::Flat, Sampling::First),
        _ => {
            let is_linear = fragment.options.no_perspective.contains(&varying);
            let interpolation = if is_linear { Interpolation::Linear } else { Interpolation::Perspective };
            let at_centroid = fragment.options.centroid.contains(&varying);
            (interpolation, if at_centroid { Sampling::Centroid } else { Sampling::Center })
        }
    }
}
