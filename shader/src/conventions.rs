//! How a fragment program counts window coordinates (`ARB_fragment_coord_conventions`).

use crate::ir::Input;
use crate::{Builder, StateVar, Value};

/// How a program's window coordinates differ from GL's own. By default they do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FragCoordConventions {
    /// y counts down from the top of the target.
    pub origin_upper_left: bool,
    /// The centres of pixels are whole numbers, and not halves.
    pub pixel_center_integer: bool,
}

impl FragCoordConventions {
    /// The fragment's window coordinates, under these conventions.
    pub(crate) fn frag_coord(self, b: &Builder) -> Value<'_> {
        let mut position = b.load(Input::FragCoord);
        if self.origin_upper_left {
            let height = b.load(StateVar::TargetSize).y();
            position = b.compose([position.x(), height - position.y(), position.zw()]);
        }
        if self.pixel_center_integer {
            position -= [0.5, 0.5, 0.0, 0.0];
        }
        position
    }
}
