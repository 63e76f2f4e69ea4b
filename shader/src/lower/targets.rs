//! Fits each colour to its target, and drops those that have none.

use crate::ir::{Output, Program};
use crate::{Channel, LinkKey, StateVar};

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    for output in fragment.outputs() {
        let Output::Data(buffer) = output else { continue };
        let Some(&Some(target)) = key.targets.get(usize::from(buffer)) else {
            fragment.demote(output);
            continue;
        };
        fragment.update(output, |b, mut color| {
            if target.clamp || (key.scale_source && target.bits > 0) {
                color = color.saturate();
            }
            if key.scale_source {
                color = (color.xyz() * b.load(StateVar::SourceScale).xyz()).extend(color.w());
            }
            b.compose(target.swizzle.map(|channel| match channel {
                Channel::Zero => b.literal(0.0),
                Channel::One => b.literal(1.0),
                _ => color.component(channel as u8),
            }))
        });
    }
}
