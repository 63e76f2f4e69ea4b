//! The type checker: a syntax tree becomes a [`Unit`], or the first broken rule becomes an error.

mod access;
mod call;
mod construct;
mod conversion;
mod declaration;
mod expression;
mod function;
mod initializer;
mod operator;
mod overload;
mod precision;
mod scope;
mod statement;
mod switch;
mod type_name;

use std::mem;

use rustc_hash::FxHashMap;

use self::scope::{Meaning, Scopes};
use self::statement::Enclosing;
use super::builtin;
use super::language::Language;
use super::report::{Report, Result, fail};
use super::source::Span;
use super::syntax::{Declaration, Name};
use super::tree::{Body, Constant, Function, FunctionId, Statement, Unit, Variable, VariableId};
use super::types::Type;
use crate::Stage;

pub(super) fn check(shader: &[Declaration], stage: Stage, language: Language, report: &mut Report) -> Result<Unit> {
    let mut checker = Checker::new(stage, language, report, &[]);
    let unit = checker.shader(shader)?;
    if !checker.corrected_a_prototype {
        return Ok(unit);
    }
    // The calls between a prototype and its definition were checked against the wrong qualifiers.
    Checker::new(stage, language, report, &unit.functions).shader(shader)
}

struct Checker<'s, 'a, 'r> {
    language: Language,
    report: &'a mut Report<'r>,
    unit: Unit,
    scopes: Scopes<'s>,
    /// The functions of each name, in whatever scope they were declared.
    overloads: FxHashMap<&'s str, Vec<FunctionId>>,
    /// What is known so far of the function being checked, or outside functions, of the prologue.
    body: Body,
    /// That function's return type.
    result: Type,
    /// Whether it is a function other than `main`, which may never be called.
    is_helper: bool,
    /// The loops and switches around the statement being checked, from the outermost.
    enclosing: Vec<Enclosing>,
    /// The values of the parameters that a call may leave out, by function and position.
    defaults: FxHashMap<(FunctionId, usize), Constant>,
    /// Set when a definition's `in` and `out` replace its prototype's.
    corrected_a_prototype: bool,
    /// On the second pass over such a shader, the functions as the first left them.
    first_pass: &'a [Function],
    vectors_folded: usize,
    /// Set when a built-in function is folded, which makes no constant expression in GLSL 1.10.
    folded_a_call: bool,
}

impl<'s, 'a, 'r> Checker<'s, 'a, 'r> {
    fn new(stage: Stage, language: Language, report: &'a mut Report<'r>, first_pass: &'a [Function]) -> Self {
        Self {
            language,
            report,
            unit: Unit::new(stage, language),
            scopes: Scopes::new(language.version),
            overloads: FxHashMap::default(),
            body: Body::default(),
            result: Type::Void,
            is_helper: false,
            enclosing: Vec::new(),
            defaults: FxHashMap::default(),
            corrected_a_prototype: false,
            first_pass,
            vectors_folded: 0,
            folded_a_call: false,
        }
    }

    fn shader(&mut self, shader: &[Declaration<'s>]) -> Result<Unit> {
        let mut statements = Vec::new();
        for declaration in shader {
            self.declaration(declaration, &mut statements)?;
        }
        self.unit.prologue = Body { statements, ..mem::take(&mut self.body) };
        let empty = Unit::new(self.unit.stage, self.language);
        Ok(mem::replace(&mut self.unit, empty))
    }

    fn declaration(&mut self, declaration: &Declaration<'s>, block: &mut Vec<Statement>) -> Result<()> {
        match declaration {
            Declaration::Variables(variables) => self.variables(variables, block),
            Declaration::Function(function) => self.function(function),
            Declaration::Invariant(names) => names.iter().try_for_each(|&name| self.make_invariant(name)),
            Declaration::Typedef(aliases) => self.typedef(aliases),
            Declaration::Precision(ty) => self.default_precision(ty),
        }
    }

    /// Gives a name its meaning in the innermost scope.
    fn declare(&mut self, name: Name<'s>, meaning: Meaning) -> Result<()> {
        if name.text.starts_with("gl_") {
            if builtin::variable(name.text, self.unit.stage, &self.language).is_some() {
                fail!(name.span, "{name} is built in, and cannot be declared to mean something else");
            }
            self.report.tolerate(name.span, "names that start with `gl_` are reserved")?;
        }
        self.scopes.declare(name, meaning)
    }

    /// Reports a use of what only the other stage has. Games put one file of functions before the shaders of both
    /// stages, and NVIDIA's compiler looks only at those that are called.
    fn wrong_stage(&mut self, span: Span, message: String) -> Result<()> {
        if !self.is_helper {
            fail!(span, "{message}");
        }
        self.report.tolerate(span, &message)?;
        self.body.wrong_stage.get_or_insert(message);
        Ok(())
    }

    fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.unit.variables.push(variable);
        VariableId(self.unit.variables.len() - 1)
    }

    fn variable_mut(&mut self, id: VariableId) -> &mut Variable {
        &mut self.unit.variables[id.0]
    }

    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.enter();
        let checked = check(self);
        self.scopes.leave();
        checked
    }
}
