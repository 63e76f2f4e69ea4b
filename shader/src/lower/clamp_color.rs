//! Clamps a vertex's colours to [0, 1] (section 2.14.6).

use crate::Varying::{BackColor, BackSecondaryColor, Color, SecondaryColor};
use crate::ir::{Output, Program};

pub(super) fn lower(vertex: &mut Program) {
    for output in vertex.outputs() {
        if let Output::Varying(Color | SecondaryColor | BackColor | BackSecondaryColor) = output {
            vertex.update(output, |_, color| color.saturate());
        }
    }
}
