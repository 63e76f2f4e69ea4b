//! What names mean (section 4.2).

use rustc_hash::FxHashMap;

use crate::glsl::language::Version;
use crate::glsl::report::{Result, fail};
use crate::glsl::syntax::{Name, Precision};
use crate::glsl::tree::{FunctionId, VariableId};
use crate::glsl::types::Type;

#[derive(Clone)]
pub(super) enum Meaning {
    Variable(VariableId),
    /// A structure, or a `typedef`.
    Type(Type),
    Functions(Vec<FunctionId>),
}

#[derive(Default)]
struct Scope<'s> {
    /// What a name means standing alone.
    plain: FxHashMap<&'s str, Meaning>,
    /// What a name means before `(`.
    called: FxHashMap<&'s str, Meaning>,
    /// Whether it is a body, which the grammar puts in one scope with the parameters or loop variables before it.
    is_joined: bool,
    /// What GLSL ES's `precision` statements have set.
    default_precisions: FxHashMap<Type, Precision>,
}

pub(super) struct Scopes<'s> {
    /// The global scope is first.
    stack: Vec<Scope<'s>>,
    /// GLSL 1.10 keeps variables and functions apart. In 1.20 each hides the other.
    one_name_space: bool,
}

impl<'s> Scopes<'s> {
    pub fn new(version: Version) -> Self {
        Self { stack: vec![Scope::default()], one_name_space: version != Version::V110 }
    }

    pub fn enter(&mut self) {
        self.stack.push(Scope::default());
    }

    /// Makes the innermost scope a continuation of the one around it.
    pub fn join(&mut self) {
        self.innermost().is_joined = true;
    }

    /// Whether the scope that the innermost one continues has this name.
    pub fn is_in_joined(&self, name: &str) -> bool {
        matches!(&self.stack[..], [.., outer, inner] if inner.is_joined && outer.plain.contains_key(name))
    }

    fn innermost(&mut self) -> &mut Scope<'s> {
        self.stack.last_mut().expect("the global scope is never left")
    }

    pub fn leave(&mut self) {
        self.stack.pop();
    }

    pub fn set_default_precision(&mut self, ty: Type, precision: Precision) {
        self.innermost().default_precisions.insert(ty, precision);
    }

    pub fn default_precision(&self, ty: &Type) -> Option<Precision> {
        self.stack.iter().rev().find_map(|scope| scope.default_precisions.get(ty).copied())
    }

    pub fn is_global(&self) -> bool {
        self.stack.len() == 1
    }

    pub fn plain(&self, name: &str) -> Option<&Meaning> {
        self.stack.iter().rev().find_map(|scope| scope.plain.get(name))
    }

    pub fn called(&self, name: &str) -> Option<&Meaning> {
        self.stack.iter().rev().find_map(|scope| scope.called.get(name))
    }

    /// The innermost functions of this name, even if a variable hides them.
    pub fn functions(&self, name: &str) -> Vec<FunctionId> {
        let functions = |scope: &Scope| match scope.called.get(name) {
            Some(Meaning::Functions(functions)) => Some(functions.clone()),
            _ => None,
        };
        self.stack.iter().rev().find_map(functions).unwrap_or_default()
    }

    /// The variable of this name in the innermost scope.
    pub fn innermost_variable(&self, name: &str) -> Option<VariableId> {
        match self.stack.last()?.plain.get(name)? {
            Meaning::Variable(variable) => Some(*variable),
            _ => None,
        }
    }

    /// Built-in variables join the global scope when they are first named.
    pub fn declare_builtin(&mut self, name: &'s str, variable: VariableId) {
        self.stack[0].plain.insert(name, Meaning::Variable(variable));
    }

    pub fn declare(&mut self, name: Name<'s>, meaning: Meaning) -> Result<()> {
        let is_plain = self.one_name_space || !matches!(meaning, Meaning::Functions(_));
        let is_called = self.one_name_space || !matches!(meaning, Meaning::Variable(_));
        let scope = self.innermost();
        for (applies, names) in [(is_plain, &mut scope.plain), (is_called, &mut scope.called)] {
            match (names.get_mut(name.text), &meaning) {
                _ if !applies => {}
                (None, _) => drop(names.insert(name.text, meaning.clone())),
                (Some(Meaning::Functions(known)), Meaning::Functions(new)) => {
                    known.retain(|function| !new.contains(function));
                    known.extend(new);
                }
                (Some(_), _) => fail!(name.span, "{name} is already declared in this scope"),
            }
        }
        Ok(())
    }
}
