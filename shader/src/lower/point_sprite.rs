//! The coordinates of a point sprite (section 3.3.1): `gl_PointCoord` and `COORD_REPLACE`.

use crate::ir::{Input, Program};
use crate::{MAX_TEXTURE_UNITS, PointKey, PointShape, Varying};

pub(super) fn lower(fragment: &mut Program, points: Option<PointKey>) {
    let replaced = points.filter(|key| key.shape == PointShape::Sprite).map_or(0, |key| key.coord_replace);
    for set in (0..MAX_TEXTURE_UNITS as u8).filter(|set| replaced >> set & 1 != 0) {
        let own = Input::Varying(Varying::TexCoord(set));
        fragment.replace_loads(own, |b| {
            let r = points.and_then(|key| key.kept_as_r).map_or(b.literal(0.0), |n| b.load(own).component(n));
            b.load(Input::PointCoord).extend(r).extend(1.0)
        });
    }
    fragment.replace_loads(Input::PointCoord, |b| match points {
        Some(_) => b.load(Input::Varying(Varying::Point)).xy(),
        None => b.literal([0.5, 0.5]),
    });
}
