//! `ARB_position_invariant`: the position and the clip vertex are fixed function's.

use super::{complete_vertex, indirect, simplify};
use crate::Stage;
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

/// Whether a vertex program computes its position exactly as fixed function does, as with `ftransform()`.
pub fn has_fixed_position(vertex: &Program) -> bool {
    let position_code = |mut program: Program| {
        indirect::lower(&mut program);
        complete_vertex(&mut program);
        program.retain_outputs(|output| output == Output::Position);
        simplify(&mut program);
        program.instructions
    };
    let mut fixed = Program::new(Stage::Vertex);
    fixed.options.position_invariant = true;
    position_code(vertex.clone()) == position_code(fixed)
}
