//! `ARB_position_invariant`: the position and the clip vertex are fixed function's.

use crate::ir::{Output, Program};
use crate::{Attribute, Matrix};

pub(super) fn lower(vertex: &mut Program) {
    if std::mem::take(&mut vertex.options.position_invariant) {
        vertex.append(|b| {
            b.store(Output::Position, b.fixed_position());
            b.store(Output::ClipVertex, b.transform(Matrix::ModelView, b.load(Attribute::Position)));
        });
    }
}
