//! Chooses between front and back colours (section 2.14.1), and fixes the facing where the key knows it.

use crate::Varying::{BackColor, BackSecondaryColor, Color, SecondaryColor};
use crate::ir::{Input, Output, Program};
use crate::{Face, LinkKey};

pub(super) fn lower(vertex: &Program, fragment: &mut Program, key: &LinkKey) {
    for (front, back) in [(Color, BackColor), (SecondaryColor, BackSecondaryColor)] {
        // An unwritten back colour is undefined, and the front's is the most useful.
        if key.two_sided && vertex.writes(Output::Varying(back)) {
            fragment.replace_loads(Input::Varying(front), |b| {
                b.load(Input::FrontFacing).select(b.load(Input::Varying(front)), b.load(Input::Varying(back)))
            });
        }
    }
    if let Some(face) = key.facing.or(key.points.map(|_| Face::Front)) {
        fragment.replace_loads(Input::FrontFacing, |b| b.literal(face == Face::Front));
    }
}
