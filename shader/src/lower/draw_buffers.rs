//! Sends a program's single colour to every draw buffer (section 4.2.1).

use crate::LinkKey;
use crate::ir::{Output, Program};

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    if !fragment.writes(Output::Color) {
        return;
    }
    let color = fragment.demote(Output::Color);
    // The alpha test reads colour 0 even where no buffer takes it.
    for (buffer, _) in (0..).zip(key.targets).filter(|&(buffer, target)| buffer == 0 || target.is_some()) {
        fragment.append(|b| b.store(Output::Data(buffer), b.load(color)));
    }
}
