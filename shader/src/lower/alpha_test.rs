//! The alpha test (section 4.1.4).

use crate::ir::{Output, Program};
use crate::{CompareFunction, StateVar};

pub(super) fn lower(fragment: &mut Program, function: Option<CompareFunction>) {
    let Some(function) = function.filter(|&function| function != CompareFunction::Always) else { return };
    fragment.append(|b| {
        // Both sides are compared as fixed-point numbers, without which `EQUAL` would hardly ever pass.
        let alpha = (b.load(Output::Data(0)).w().saturate() * 255.0).round();
        b.discard_if(!alpha.compare(function, b.load(StateVar::AlphaReference).x()));
    });
}
