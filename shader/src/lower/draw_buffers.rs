//! Sends a program's single colour to every draw buffer, and colour 0 to all that `glDrawBuffer` names (section 4.2.1).

use crate::LinkKey;
use crate::ir::{Output, Program};

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    if !fragment.writes(Output::Color) {
        for (buffer, _) in (0..).zip(key.targets).filter(|(_, target)| target.is_some_and(|it| it.takes_first)) {
            if fragment.writes(Output::Data(0)) {
                fragment.append(|b| b.store(Output::Data(buffer), b.load(Output::Data(0))));
            }
        }
        return;
    }
    let color = fragment.demote(Output::Color);
    // The alpha test reads colour 0 even where no buffer takes it.
    for (buffer, _) in (0..).zip(key.targets).filter(|&(buffer, target)| buffer == 0 || target.is_some()) {
        fragment.append(|b| b.store(Output::Data(buffer), b.load(color)));
    }
}
