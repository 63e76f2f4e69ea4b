//! Polygon stipple (section 3.5.2).

use crate::SamplerId;
use crate::ir::{Input, Program};

pub(super) fn lower(fragment: &mut Program, enabled: bool) {
    if enabled {
        fragment.append(|b| {
            let position = b.load(Input::FragCoord).xy().to_int() & 31;
            b.discard_if(b.fetch(SamplerId::Stipple, position).x().less(0.5));
        });
    }
}
