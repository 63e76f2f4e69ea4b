//! Declarations of variables, and the rules of their qualifiers (sections 4.3 and 4.6).

use super::Checker;
use super::scope::Meaning;
use crate::Stage;
use crate::glsl::builtin::TEXTURE_COORDINATES;
use crate::glsl::report::{Result, fail};
use crate::glsl::syntax::{self, Declarator, Name, Qualifiers, StorageQualifier, Variables};
use crate::glsl::tree::{Expr, Initializer, Statement, Storage, Variable, VariableId};
use crate::glsl::types::Type;
use crate::ir::Scalar;

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn variables(&mut self, variables: &Variables<'s>, block: &mut Vec<Statement>) -> Result<()> {
        let base = self.type_name(&variables.ty)?;
        for declarator in &variables.declarators {
            let ty = self.array_of(base.clone(), declarator.array.as_ref())?;
            self.variable(variables.qualifiers, ty, declarator, block)?;
        }
        Ok(())
    }

    fn variable(
        &mut self,
        qualifiers: Qualifiers,
        ty: Type,
        declarator: &Declarator<'s>,
        block: &mut Vec<Statement>,
    ) -> Result<()> {
        let name = declarator.name;
        let mut variable = Variable::new(name.text, ty, self.storage(qualifiers, name)?);
        variable.is_global = self.scopes.is_global();
        variable.centroid = qualifiers.centroid;
        variable.invariant = (!self.language.all_invariant).then_some(qualifiers.invariant);
        check_type_suits_storage(&variable, name)?;

        let value = match &declarator.initializer {
            Some(initializer) => Some(self.initializer(&mut variable, initializer)?),
            None if variable.storage == Storage::Const => fail!(name.span, "the constant {name} needs a value"),
            None => None,
        };
        let is_local = !variable.is_global && variable.storage != Storage::Const;
        let constant = value.as_ref().and_then(Expr::constant).filter(|_| !is_local).cloned();
        let value = value.filter(|_| constant.is_none());
        let computed = (value.is_some() && !is_local).then_some(Initializer::Computed);
        variable.initializer = constant.map(Initializer::Constant).or(computed);

        let id = if let Some(id) = self.array_declared_earlier(name) {
            self.resize(id, variable, name)?;
            id
        } else {
            if self.scopes.is_in_joined(name.text) {
                self.report
                    .tolerate(name.span, format_args!("{name} is already a parameter or this loop's variable"))?;
            }
            let id = self.add_variable(variable);
            self.scopes.declare(name, Meaning::Variable(id))?;
            if is_local {
                block.push(Statement::Declare(id, value));
                return Ok(());
            }
            id
        };
        // The variable exists already, being global or declared above, so its initializer is an assignment.
        if let Some(value) = value {
            self.variable_mut(id).usage.written = true;
            let target = self.use_variable(id);
            block.push(Statement::Evaluate(Expr::assign(target, None, value)));
        }
        Ok(())
    }

    fn storage(&self, qualifiers: Qualifiers, name: Name) -> Result<Storage> {
        let storage = match qualifiers.storage {
            None => Storage::Mutable,
            Some(StorageQualifier::Const) => Storage::Const,
            Some(_) if !self.scopes.is_global() => {
                fail!(name.span, "{name} must be declared outside functions, to be an attribute, uniform or varying")
            }
            Some(StorageQualifier::Attribute) if self.unit.stage != Stage::Vertex => {
                fail!(name.span, "only vertex shaders have attributes; pass {name} on in a varying")
            }
            Some(StorageQualifier::Attribute) => Storage::Attribute,
            Some(StorageQualifier::Uniform) => Storage::Uniform,
            Some(StorageQualifier::Varying) => Storage::Varying,
        };
        if qualifiers.invariant && storage != Storage::Varying {
            fail!(name.span, "{name} is not a varying, so it cannot be invariant");
        }
        Ok(storage)
    }

    /// Checks an initializer. It gives an array without a size its own.
    fn initializer(&mut self, variable: &mut Variable, initializer: &syntax::Expr<'s>) -> Result<Expr> {
        let span = initializer.span;
        let value = match variable.storage {
            Storage::Attribute | Storage::Varying => fail!(span, "attributes and varyings take no initializer"),
            _ if variable.ty.has_sampler() => fail!(span, "samplers take no initializer; set them with glUniform1i"),
            Storage::Uniform => {
                self.language.require_120(self.report, span, "a uniform's initializer")?;
                self.constant_expression(initializer, "a uniform's initializer")?
            }
            Storage::Const => self.constant_initializer(variable, initializer)?,
            _ => self.expression(initializer)?,
        };
        if let (Type::Array(element, None), Type::Array(_, length)) = (&variable.ty, &value.ty) {
            variable.ty = Type::Array(element.clone(), *length);
        }
        self.check_whole(&variable.ty, span, "initializing")?;
        self.convert(value, &variable.ty, span)
    }

    /// Some drivers take `const` to mean only that a variable is not assigned again.
    fn constant_initializer(&mut self, variable: &mut Variable, initializer: &syntax::Expr<'s>) -> Result<Expr> {
        let value = self.maybe_constant(initializer)?;
        if value.constant().is_none() {
            self.report.tolerate(initializer.span, "a constant's initializer must be a constant expression")?;
            variable.storage = Storage::ReadOnly;
        }
        Ok(value)
    }

    /// Section 4.1.9: an array without a size may be declared again in the same scope.
    fn array_declared_earlier(&mut self, name: Name<'s>) -> Option<VariableId> {
        if self.scopes.is_global() {
            self.builtin_variable(name.text);
        }
        let id = self.scopes.innermost_variable(name.text)?;
        matches!(self.unit.variables[id.0].ty, Type::Array(_, None)).then_some(id)
    }

    fn resize(&mut self, id: VariableId, new: Variable, name: Name) -> Result<()> {
        let old = self.variable_mut(id);
        let (Type::Array(old_element, _), Type::Array(element, length)) = (&old.ty, &new.ty) else {
            fail!(name.span, "{name} is already declared as an array")
        };
        if old_element != element || old.storage != new.storage {
            fail!(name.span, "{name} can be declared again only to give it a size, with the same qualifier and type");
        }
        match *length {
            Some(length) if length < old.usage.implied_length => {
                fail!(name.span, "{name} needs {} elements, given how it is indexed above", old.usage.implied_length)
            }
            Some(length) if old.builtin.is_some() && length > TEXTURE_COORDINATES => {
                fail!(name.span, "{name} has at most gl_MaxTextureCoords ({TEXTURE_COORDINATES}) elements")
            }
            _ => {}
        }
        *old = Variable { builtin: old.builtin, usage: old.usage, invariant: old.invariant.max(new.invariant), ..new };
        Ok(())
    }

    pub(super) fn make_invariant(&mut self, name: Name<'s>) -> Result<()> {
        if !self.scopes.is_global() {
            fail!(name.span, "`invariant` belongs outside functions");
        }
        let id = self.resolve_variable(name)?;
        let stage = self.unit.stage;
        let variable = self.variable_mut(id);
        match (variable.storage, stage) {
            _ if variable.usage.named => fail!(name.span, "{name} must be made invariant before it is used"),
            (Storage::Varying, _) | (Storage::Output, Stage::Vertex) | (Storage::ReadOnly, Stage::Fragment) => {}
            _ => fail!(name.span, "{name} is not an output of the vertex stage, so it cannot be invariant"),
        }
        variable.invariant = Some(true);
        Ok(())
    }
}

fn check_type_suits_storage(variable: &Variable, name: Name) -> Result<()> {
    let ty = &variable.ty;
    let is_float = |ty: &Type| ty.scalar() == Some(Scalar::Float);
    match (variable.storage, ty) {
        (_, Type::Void) => fail!(name.span, "the variable {name} cannot be `void`"),
        (Storage::Attribute, _) if !is_float(ty) => {
            fail!(name.span, "an attribute is a float, a float vector or a matrix, not `{ty}`")
        }
        (Storage::Varying, Type::Array(element, _)) if is_float(element) => Ok(()),
        (Storage::Varying, _) if !is_float(ty) => {
            fail!(name.span, "a varying is a float, a float vector, a matrix or an array of those, not `{ty}`")
        }
        (storage, _) if storage != Storage::Uniform && ty.has_sampler() => {
            fail!(name.span, "{name} holds a sampler, so it must be a uniform or a parameter")
        }
        _ => Ok(()),
    }
}
