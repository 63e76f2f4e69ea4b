//! The alpha test (section 4.1.4).

use crate::ir::{Output, Program};
use crate::{CompareFunction, LinkKey, StateVar};

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    let Some(function) = key.alpha_test.filter(|&function| function != CompareFunction::Always) else { return };
    fragment.append(|b| {
        let alpha = b.load(Output::Data(0)).w();
        let references = b.load(StateVar::AlphaReference);
        let passes = match (key.float_targets, key.unclamped_fragment_colors) {
            (true, true) => alpha.compare(function, references.y()),
            (true, false) => alpha.saturate().compare(function, references.y()),
            // Both sides are compared as fixed-point numbers, without which `EQUAL` would hardly ever pass.
            (false, _) => (alpha.saturate() * 255.0).round().compare(function, references.x()),
        };
        b.discard_if(!passes);
    });
}
