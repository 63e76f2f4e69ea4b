//! A small part of a corpus that still has every construct of the whole.
//!
//! A compiler refuses a construct, and the rare ones are the likeliest. Every nth shader would miss just those.

use std::collections::HashSet;
use std::mem::discriminant;
use std::path::PathBuf;

use afterglow_renderer::handover::Recipient;
use afterglow_shader::Stage;
use afterglow_shader::ir::{Expr, Instruction, Place, Program};
use anyhow::Result;

use crate::{hash, lower, read_saved};

/// Keeps each shader that has a construct which no smaller one has.
pub fn choose(mut files: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    files.sort_by_cached_key(|file| file.metadata().map_or(0, |metadata| metadata.len()));
    let mut seen = HashSet::new();
    let mut chosen = Vec::new();
    for file in files {
        let Some(lowered) = lower(&read_saved(&file)?, Recipient::Fxc)? else { continue };
        let known = seen.len();
        seen.extend(constructs(lowered.program(Stage::Vertex)));
        seen.extend(constructs(lowered.program(Stage::Fragment)));
        if seen.len() > known {
            chosen.push(file);
        }
    }
    Ok(chosen)
}

/// A hash for each instruction: of its kind, its stage, and whether it is in a loop.
fn constructs(program: &Program) -> Vec<u64> {
    let mut open = Vec::new();
    let construct = |instruction: &Instruction| {
        let construct = hash((kind(instruction), program.stage(), open.contains(&Instruction::Loop)));
        match instruction {
            Instruction::If(_) | Instruction::Loop => open.push(instruction.clone()),
            Instruction::End => drop(open.pop()),
            _ => {}
        }
        construct
    };
    program.instructions().iter().map(construct).collect()
}

/// A hash of what an instruction does, without its operands.
fn kind(instruction: &Instruction) -> u64 {
    match instruction {
        Instruction::Value(ty, expr) => {
            let detail = match expr {
                Expr::Literal(literal) => hash(literal.floats().map(f32::is_finite)),
                Expr::Load(place) => place_kind(place),
                Expr::Unary(op, _) => hash(op),
                Expr::Binary(op, ..) => hash(op),
                Expr::Sample(lookup) => hash((lookup.target, discriminant(&lookup.lod), lookup.reference.is_some())),
                _ => 0,
            };
            hash((ty.scalar, ty.width > 1, discriminant(expr), detail))
        }
        Instruction::Store { place, .. } => place_kind(place),
        other => hash(discriminant(other)),
    }
}

fn place_kind(place: &Place) -> u64 {
    match place {
        Place::Input(input) => hash(("input", discriminant(input))),
        Place::Output(output) => hash(("output", discriminant(output))),
        other => hash(("other", discriminant(other))),
    }
}
