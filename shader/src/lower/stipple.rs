//! Line stipple (section 3.4.2) and polygon stipple (section 3.5.2).

use crate::ir::{Input, Program};
use crate::{LinkKey, SamplerId, StateVar, Varying};

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    fragment.append(|b| {
        if key.line_stipple {
            let bit = b.load(Input::Varying(Varying::Raster)).x().to_int() & 15;
            let selector = (bit.to_float().exp2() + 0.5).to_int();
            b.discard_if((b.load(StateVar::LineStipple).x().to_int() & selector).equal(0));
        }
        if key.polygon_stipple {
            let position = b.load(Input::FragCoord).xy().to_int() & 31;
            b.discard_if(b.fetch(SamplerId::Stipple, position).x().less(0.5));
        }
    });
}
