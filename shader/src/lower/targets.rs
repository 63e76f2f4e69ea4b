//! Fits each colour to its target, and drops those that have none.

use crate::ir::{Output, Program};
use crate::{LinkKey, StateVar};

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    for output in fragment.outputs() {
        let Output::Data(buffer) = output else { continue };
        let Some(&Some(target)) = key.targets.get(usize::from(buffer)) else {
            fragment.demote(output);
            continue;
        };
        fragment.update(output, |b, mut color| {
            let scales = key.scale_source && !target.unblended;
            if target.clamp || (scales && target.bits > 0) {
                color = color.saturate();
            }
            if scales {
                color = (color.xyz() * b.load(StateVar::SourceScale).xyz()).extend(color.w());
            }
            b.compose(target.swizzle.map(|channel| channel.of(color)))
        });
    }
}
