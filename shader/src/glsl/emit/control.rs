//! Statements, and the inlining of calls.

use rustc_hash::FxHashMap;

use super::operation::convert;
use super::place::{Place, Root};
use super::{Emitter, Result, Values};
use crate::Value;
use crate::glsl::limits::CONTROL_NESTING;
use crate::glsl::link::{Definition, refuse};
use crate::glsl::tree::{Expr, FunctionId, Statement, VariableId};
use crate::glsl::types::Type;
use crate::ir::{self, LocalId};

/// One inlined call of a function.
pub(super) struct Frame<'b> {
    pub unit: usize,
    pub variables: FxHashMap<VariableId, Root<'b>>,
    /// What ends a turn of the innermost loop, if there is one.
    turn: Option<Turn<'b>>,
    exit: Option<Exit<'b>>,
}

impl Frame<'_> {
    pub fn new(unit: usize) -> Self {
        Self { unit, variables: FxHashMap::default(), turn: None, exit: None }
    }
}

#[derive(Clone, Copy)]
struct Turn<'b> {
    step: Option<&'b Expr>,
    repeat_if: Option<&'b Expr>,
}

/// A function that returns early runs in a loop of one turn, and `return` breaks out of that.
#[derive(Clone)]
struct Exit<'b> {
    result: Place<'b>,
    /// Tells each loop around a `return` to break in its turn.
    returned: LocalId,
    /// Whether the innermost loop has such a `return` so far.
    pending: bool,
}

/// Whether control can reach the end of some statements.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Continues,
    Jumps,
}

impl<'b> Emitter<'b> {
    pub(super) fn call(&mut self, function: FunctionId, arguments: &'b [Expr], result: &Type) -> Result<Values<'b>> {
        let parameters = &self.stage.units[self.frame.unit].functions[function.0].signature.parameters;
        let mut inputs = Vec::new();
        let mut outputs = Vec::new();
        for (position, ((passing, ty), argument)) in parameters.iter().zip(arguments).enumerate() {
            let place = self.place(argument)?;
            let input = passing.copies_in().then(|| self.load(&place)).transpose()?;
            inputs.push(input.map(|values| convert(self.b, values, &argument.ty, ty)));
            if passing.copies_out() {
                outputs.push((position, place));
            }
        }
        let definition = self.stage.calls.definition(&self.stage.units, self.frame.unit, function)?;
        let (result, roots) = self.inline(definition, inputs, result)?;
        for (position, place) in outputs {
            let (_, ty) = &parameters[position];
            let values = self.load(&Place::whole(roots[position].clone(), ty))?;
            self.store(&place, convert(self.b, values, ty, &arguments[position].ty))?;
        }
        Ok(result)
    }

    /// Gives the function's result, and the homes of its parameters.
    pub(super) fn inline(
        &mut self,
        Definition { unit, body }: Definition<'b>,
        arguments: Vec<Option<Values<'b>>>,
        result: &Type,
    ) -> Result<(Values<'b>, Vec<Root<'b>>)> {
        let caller = std::mem::replace(&mut self.frame, Frame::new(unit));
        let parameters = body.parameters.iter().zip(arguments);
        let roots = parameters.map(|(&id, value)| self.declare_local(id, value)).collect::<Result<_>>()?;
        let values = match (body.returns, &body.statements[..]) {
            (1, [statements @ .., Statement::Return(value)]) => {
                self.statements(statements)?;
                value.as_ref().map_or(Ok(Vec::new()), |value| self.value(value))?
            }
            (0, statements) if *result == Type::Void => self.statements(statements).map(|_| Vec::new())?,
            (_, statements) => self.with_exit(statements, result)?,
        };
        self.frame = caller;
        Ok((values, roots))
    }

    fn with_exit(&mut self, statements: &'b [Statement], result: &Type) -> Result<Values<'b>> {
        self.spend(result.vectors() as usize)?;
        let result = Place::whole(self.locals(&result.flatten()), result);
        let returned = self.b.local(ir::Type::BOOL);
        self.b.store(returned, false);
        self.frame.exit = Some(Exit { result: result.clone(), returned, pending: false });
        self.b.begin_loop();
        self.block(|emitter| {
            if emitter.statements(statements)? == Flow::Continues {
                emitter.b.break_loop();
            }
            Ok(())
        })?;
        self.load(&result)
    }

    fn declare_local(&mut self, id: VariableId, value: Option<Values<'b>>) -> Result<Root<'b>> {
        let root = self.declare(&self.stage.units[self.frame.unit].variables[id.0], value)?;
        self.frame.variables.insert(id, root.clone());
        Ok(root)
    }

    /// Fills and ends the block that has just been begun.
    pub(super) fn block<T>(&mut self, emit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.blocks += 1;
        if self.blocks > CONTROL_NESTING {
            refuse!("with calls inlined, conditionals and loops nest deeper than the limit of {CONTROL_NESTING}");
        }
        let emitted = emit(self)?;
        self.blocks -= 1;
        self.b.end();
        Ok(emitted)
    }

    fn statements(&mut self, statements: &'b [Statement]) -> Result<Flow> {
        for statement in statements {
            if self.nested(|emitter| emitter.statement(statement))? == Flow::Jumps {
                return Ok(Flow::Jumps);
            }
        }
        Ok(Flow::Continues)
    }

    fn statement(&mut self, statement: &'b Statement) -> Result<Flow> {
        match statement {
            Statement::Declare(id, value) => {
                let value = value.as_ref().map(|value| self.value(value)).transpose()?;
                self.declare_local(*id, value)?;
            }
            Statement::Evaluate(expression) => drop(self.place(expression)?),
            Statement::If { condition, accept, reject } => return self.branch(condition, accept, reject),
            Statement::Loop { body, step, repeat_if } => {
                self.repeat(body, Turn { step: step.as_ref(), repeat_if: repeat_if.as_ref() })?;
            }
            Statement::Discard => self.b.discard(),
            Statement::Break => {
                self.b.break_loop();
                return Ok(Flow::Jumps);
            }
            Statement::Continue => {
                self.end_turn()?;
                self.b.continue_loop();
                return Ok(Flow::Jumps);
            }
            Statement::Return(value) => {
                self.return_early(value.as_ref())?;
                return Ok(Flow::Jumps);
            }
        }
        Ok(Flow::Continues)
    }

    fn branch(&mut self, condition: &'b Expr, accept: &'b [Statement], reject: &'b [Statement]) -> Result<Flow> {
        let condition = self.vector(condition)?;
        if let Some(known) = condition.literal() {
            return self.statements(if known.bools()[0] { accept } else { reject });
        }
        let (condition, accept, reject) =
            if accept.is_empty() { (!condition, reject, accept) } else { (condition, accept, reject) };
        self.b.begin_if(condition);
        self.block(|emitter| {
            let first = emitter.statements(accept)?;
            if !reject.is_empty() {
                emitter.b.begin_else();
            }
            Ok(if emitter.statements(reject)? == first { first } else { Flow::Continues })
        })
    }

    fn repeat(&mut self, body: &'b [Statement], turn: Turn<'b>) -> Result<()> {
        let outer = self.frame.turn.replace(turn);
        let was_pending = self.frame.exit.as_mut().is_some_and(|exit| std::mem::take(&mut exit.pending));
        self.loops += 1;
        self.b.begin_loop();
        self.block(|emitter| match emitter.statements(body)? {
            Flow::Continues => emitter.end_turn(),
            Flow::Jumps => Ok(()),
        })?;
        self.loops -= 1;
        self.frame.turn = outer;
        if let Some(exit) = &mut self.frame.exit {
            let returned = exit.pending.then(|| self.b.load(exit.returned));
            exit.pending |= was_pending;
            returned.into_iter().for_each(|returned| self.break_if(returned));
        }
        Ok(())
    }

    /// This is repeated before each `continue`. naga's continuing block could neither break nor discard.
    fn end_turn(&mut self) -> Result<()> {
        let Turn { step, repeat_if } = self.frame.turn.expect("the checker keeps `continue` within loops");
        if let Some(step) = step {
            self.place(step)?;
        }
        if let Some(condition) = repeat_if {
            let condition = self.vector(condition)?;
            self.break_if(!condition);
        }
        Ok(())
    }

    fn break_if(&self, condition: Value<'b>) {
        self.b.when(condition, || self.b.break_loop());
    }

    fn return_early(&mut self, value: Option<&'b Expr>) -> Result<()> {
        let values = value.map(|value| self.value(value)).transpose()?;
        let exit = self.frame.exit.as_mut().expect("a function that returns early has an exit");
        if self.frame.turn.is_some() {
            self.b.store(exit.returned, true);
            exit.pending = true;
        }
        let result = exit.result.clone();
        self.store(&result, values.unwrap_or_default())?;
        self.b.break_loop();
        Ok(())
    }
}
