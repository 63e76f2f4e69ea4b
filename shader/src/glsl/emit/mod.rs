//! Writes one linked stage as an IR program: calls are inlined, and values are flattened into vectors.

mod control;
mod expression;
mod integer;
mod interface;
mod lookup;
mod math;
mod matrix;
mod operation;
mod packed;
mod place;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use self::control::Frame;
pub(super) use self::operation::fold;
use self::packed::Packed;
use self::place::Root;
use super::limits::{INLINED_NESTING, INLINED_OPERATIONS};
use super::link::{Definition, GlobalId, LinkedStage, Samplers, refuse};
use super::report::Log;
use super::types::Type;
use crate::ir::Program;
use crate::{Builder, Stage, Value};

type Result<T, E = Log> = std::result::Result<T, E>;

/// A value's flat form.
type Values<'b> = Vec<Value<'b>>;

/// With `packs`, the program reads its uniforms as [`Packed`].
pub(super) fn emit(stage: &LinkedStage, samplers: &mut Samplers, packs: bool) -> Result<Program> {
    let builder = Builder::new(stage.stage);
    let mut emitter = Emitter {
        b: &builder,
        stage,
        samplers,
        samplers_read: BTreeSet::new(),
        globals: FxHashMap::default(),
        packed: packs.then(|| Packed::new(&builder, &stage.globals)),
        frame: Frame::new(0),
        blocks: 0,
        loops: 0,
        depth: 0,
        work: 0,
    };
    emitter.declare_globals()?;
    for (index, unit) in stage.units.iter().enumerate() {
        emitter.inline(Definition { unit: index, body: &unit.prologue }, Vec::new(), &Type::Void)?;
    }
    emitter.inline(stage.calls.main, Vec::new(), &Type::Void)?;
    match stage.stage {
        Stage::Vertex => emitter.write_varyings()?,
        Stage::Fragment => emitter.write_colors()?,
    }
    Ok(builder.finish())
}

struct Emitter<'b> {
    b: &'b Builder,
    stage: &'b LinkedStage<'b>,
    samplers: &'b mut Samplers,
    /// The slots of the samplers that have become values, and so could reach a lookup.
    samplers_read: BTreeSet<u16>,
    globals: FxHashMap<GlobalId, Root<'b>>,
    packed: Option<Packed>,
    /// The function being inlined.
    frame: Frame<'b>,
    /// How many of the IR's blocks are open, and how many of those are the shader's own loops.
    blocks: u32,
    loops: u32,
    /// How deep the emitter itself has recursed.
    depth: u32,
    work: usize,
}

impl Emitter<'_> {
    /// Counts work against the limit. Calls can nest so that a short shader inlines to an enormous one.
    fn spend(&mut self, vectors: usize) -> Result<()> {
        self.work = self.work.saturating_add(vectors);
        if self.work.max(self.b.size()) > INLINED_OPERATIONS {
            refuse!("with its calls inlined, a stage is larger than the limit of {INLINED_OPERATIONS} operations");
        }
        Ok(())
    }

    fn nested<T>(&mut self, emit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.spend(1)?;
        self.depth += 1;
        if self.depth > INLINED_NESTING {
            refuse!("calls, statements and expressions nest deeper than the limit of {INLINED_NESTING}");
        }
        let emitted = emit(self);
        self.depth -= 1;
        emitted
    }
}
