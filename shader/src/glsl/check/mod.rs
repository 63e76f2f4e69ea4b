//! The type checker: a syntax tree becomes a [`Unit`], or the first broken rule becomes an error.

mod access;
mod call;
mod construct;
mod declaration;
mod expression;
mod function;
mod scope;
mod statement;
mod type_name;

use rustc_hash::FxHashMap;

use self::scope::Scopes;
use super::language::Language;
use super::report::{Report, Result};
use super::syntax::Declaration;
use super::tree::{Body, FunctionId, Statement, Unit, Variable, VariableId};
use super::types::Type;
use crate::Stage;

pub(super) fn check(shader: &[Declaration], stage: Stage, language: Language, report: &mut Report) -> Result<Unit> {
    let mut checker = Checker {
        language,
        report,
        unit: Unit::new(stage),
        scopes: Scopes::new(language.version),
        overloads: FxHashMap::default(),
        body: Body::default(),
        result: Type::Void,
        loops: 0,
        vectors_folded: 0,
        folded_a_call: false,
    };
    let mut statements = Vec::new();
    for declaration in shader {
        checker.declaration(declaration, &mut statements)?;
    }
    Ok(Unit { prologue: Body { statements, ..checker.body }, ..checker.unit })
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
    /// How many loops enclose the statement being checked.
    loops: u32,
    vectors_folded: usize,
    /// Set when a built-in function is folded, which makes no constant expression in GLSL 1.10.
    folded_a_call: bool,
}

impl<'s> Checker<'s, '_, '_> {
    fn declaration(&mut self, declaration: &Declaration<'s>, block: &mut Vec<Statement>) -> Result<()> {
        match declaration {
            Declaration::Variables(variables) => self.variables(variables, block),
            Declaration::Function(function) => self.function(function),
            Declaration::Invariant(names) => names.iter().try_for_each(|&name| self.make_invariant(name)),
        }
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
