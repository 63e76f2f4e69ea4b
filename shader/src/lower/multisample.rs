//! The multisample fragment operations (section 4.1.3) that a pipeline cannot do on every back end.

use crate::ir::{Output, Program};
use crate::{LinkKey, StateVar};

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    fragment.append(|b| {
        let coverage = key.sample_mask.then(|| b.load(StateVar::SampleMask).x().to_int());
        let from_alpha = key.alpha_to_coverage.map(|samples| {
            let covered = (b.load(Output::Data(0)).w().saturate() * f32::from(samples)).round();
            (covered.exp2() - 0.5).to_int()
        });
        if let Some(mask) = coverage.into_iter().chain(from_alpha).reduce(|a, b| a & b) {
            b.store(Output::SampleMask, mask);
        }
    });
    if key.alpha_to_one {
        fragment.update_colors(|_, color| color.xyz().extend(1.0));
    }
}
