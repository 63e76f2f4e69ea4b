//! Declarations of variables, and the rules of their qualifiers (sections 4.3 and 4.6).

use super::Checker;
use super::scope::Meaning;
use crate::glsl::builtin::TEXTURE_COORDINATES;
use crate::glsl::language::Extension;
use crate::glsl::report::{Result, fail};
use crate::glsl::syntax::{Declarator, Interpolation, Name, Precision, Qualifiers, StorageQualifier, Variables};
use crate::glsl::tree::{Expr, Initializer, Statement, Storage, Variable, VariableId};
use crate::glsl::types::{Scalar, Type};
use crate::{FragCoordConventions, Stage};

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn variables(&mut self, variables: &Variables<'s>, block: &mut Vec<Statement>) -> Result<()> {
        let base = self.type_name(&variables.ty)?;
        let precision = self.precision(&variables.ty, &base)?;
        for declarator in &variables.declarators {
            let ty = self.array_of(base.clone(), &declarator.dimensions)?;
            self.variable(variables.qualifiers, precision, ty, declarator, block)?;
        }
        Ok(())
    }

    fn variable(
        &mut self,
        qualifiers: Qualifiers,
        precision: Option<Precision>,
        ty: Type,
        declarator: &Declarator<'s>,
        block: &mut Vec<Statement>,
    ) -> Result<()> {
        let name = declarator.name;
        if name.text == "gl_FragCoord" && qualifiers.storage == Some(StorageQualifier::In) {
            return self.redeclare_frag_coord(qualifiers.conventions, &ty, name);
        }
        if qualifiers.conventions != FragCoordConventions::default() {
            fail!(name.span, "only `in vec4 gl_FragCoord` takes this layout");
        }
        let mut variable = Variable::new(name.text, ty, self.storage(qualifiers, name)?);
        variable.precision = precision;
        variable.is_global = self.scopes.is_global() || !matches!(variable.storage, Storage::Mutable | Storage::Const);
        variable.interpolation = qualifiers.interpolation;
        variable.location = qualifiers.location;
        variable.invariant = (!self.language.all_invariant).then_some(qualifiers.invariant);
        if self.repeats_a_builtin(&variable, declarator)? {
            return Ok(());
        }
        self.fit_type_to_storage(&mut variable, declarator)?;

        let value = self.declared_value(&mut variable, declarator)?;
        let is_local = !variable.is_global && variable.storage != Storage::Const;
        let is_output = matches!(variable.storage, Storage::Varying | Storage::Output);
        let constant = value.as_ref().and_then(Expr::constant).filter(|_| !is_local && !is_output).cloned();
        let value = value.filter(|_| constant.is_none());
        let computed = (value.is_some() && !is_local && !is_output).then_some(Initializer::Computed);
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
            self.declare(name, Meaning::Variable(id))?;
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

    /// `ARB_fragment_coord_conventions`.
    fn redeclare_frag_coord(&mut self, conventions: FragCoordConventions, ty: &Type, name: Name<'s>) -> Result<()> {
        self.language.require(Extension::FragCoordConventions, self.report, name.span, "declaring it again")?;
        if !self.scopes.is_global() || *ty != Type::vec(4) {
            fail!(name.span, "{name} can be declared again only as a `vec4`, outside functions");
        }
        let id = self.resolve_variable(name)?;
        let variable = &mut self.unit.variables[id.0];
        match variable.conventions.replace(conventions) {
            Some(earlier) if earlier != conventions => {
                fail!(name.span, "{name} is already declared with another layout")
            }
            None if variable.usage.named => {
                self.report.tolerate(name.span, format_args!("{name} is declared after its use"))
            }
            _ => Ok(()),
        }
    }

    fn storage(&mut self, qualifiers: Qualifiers, name: Name) -> Result<Storage> {
        use StorageQualifier::{Attribute, Const, In, Out, Uniform, Varying};
        let storage = match (qualifiers.storage, self.unit.stage) {
            (None, _) => Storage::Mutable,
            (Some(Const), _) => Storage::Const,
            (Some(Uniform), _) => Storage::Uniform,
            (Some(Attribute | In), Stage::Vertex) => Storage::Attribute,
            (Some(Varying), _) | (Some(Out), Stage::Vertex) | (Some(In), Stage::Fragment) => Storage::Varying,
            (Some(Out), Stage::Fragment) => Storage::Output,
            // It comes from a file that both stages include, and nothing will write it.
            (Some(Attribute), Stage::Fragment) => {
                let message = format_args!("only vertex shaders have attributes; pass {name} on in a varying");
                self.report.tolerate(name.span, message)?;
                Storage::Varying
            }
        };
        if !self.scopes.is_global() && !matches!(storage, Storage::Mutable | Storage::Const) {
            let message =
                format_args!("{name} must be declared outside functions, to be an attribute, uniform or varying");
            self.report.tolerate(name.span, message)?;
        }
        if qualifiers.invariant && storage != Storage::Varying {
            self.report.tolerate(name.span, format_args!("{name} is not a varying, so it cannot be invariant"))?;
        }
        Ok(storage)
    }

    /// Whether a declaration only says again what is built in, such as `attribute vec4 gl_Vertex`.
    fn repeats_a_builtin(&mut self, variable: &Variable, declarator: &Declarator<'s>) -> Result<bool> {
        let name = declarator.name;
        if !self.scopes.is_global() || declarator.initializer.is_some() {
            return Ok(false);
        }
        let Some(id) = self.builtin_variable(name.text) else { return Ok(false) };
        let builtin = &self.unit.variables[id.0];
        let is_same = match (&builtin.ty, &variable.ty) {
            _ if builtin.builtin.is_none() => false,
            // That is the legal way to give `gl_TexCoord` a size.
            (Type::Array(_, None), _) => false,
            (Type::Array(own, _), Type::Array(declared, _)) => own == declared,
            (own, declared) => own == declared,
        };
        if is_same {
            self.report.tolerate(name.span, format_args!("{name} is built in, and cannot be declared again"))?;
        }
        Ok(is_same)
    }

    fn fit_type_to_storage(&mut self, variable: &mut Variable, declarator: &Declarator) -> Result<()> {
        let name = declarator.name;
        if !matches!(variable.storage, Storage::Mutable | Storage::Const) {
            // GL passes every matrix by columns.
            variable.ty = match &variable.ty {
                Type::Array(element, length) => Type::array(element.by_columns(), *length),
                ty => ty.by_columns(),
            };
        }
        let ty = &variable.ty;
        let element = if let Type::Array(element, _) = ty { element } else { ty };
        let is_float = |ty: &Type| ty.scalar() == Some(Scalar::Float);
        let has_integers = self.language.has(Extension::GpuShader4) && element.scalar().is_some_and(Scalar::is_integer);
        let loose_sampler = format_args!("{name} holds a sampler, so it must be a uniform or a parameter");
        match variable.storage {
            _ if *ty == Type::Void => fail!(name.span, "the variable {name} cannot be `void`"),
            Storage::Uniform => {}
            Storage::Mutable | Storage::Const if ty.has_sampler() => {
                self.report.tolerate(name.span, loose_sampler)?;
                if variable.is_global && declarator.initializer.is_none() {
                    variable.storage = Storage::Uniform;
                }
            }
            _ if ty.has_sampler() => fail!(name.span, "{loose_sampler}"),
            Storage::Attribute if has_integers && ty == element => variable.is_integer_attribute = true,
            Storage::Varying if has_integers && variable.interpolation == Interpolation::Flat => {}
            Storage::Varying if has_integers => {
                self.report.tolerate(name.span, format_args!("{name} holds integers, so it must be `flat`"))?;
            }
            Storage::Attribute if !is_float(ty) => {
                let message = format_args!("an attribute is a float, a float vector or a matrix, not `{ty}`");
                if element.scalar().is_none() {
                    fail!(name.span, "{message}");
                }
                self.report.tolerate(name.span, message)?;
            }
            Storage::Varying if !is_float(element) => {
                let message =
                    format_args!("a varying is a float, a float vector, a matrix or an array of those, not `{ty}`");
                self.report.tolerate(name.span, message)?;
            }
            Storage::Output if !matches!(element, Type::Vector(..)) => {
                fail!(name.span, "a fragment's output is a vector or an array of vectors, not `{ty}`")
            }
            Storage::Output if ty != element || ty.scalar() == Some(Scalar::Bool) => {
                self.report
                    .tolerate(name.span, format_args!("a fragment's output holds one to four numbers, not `{ty}`"))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The value that a declaration gives its variable, if it gives one.
    fn declared_value(&mut self, variable: &mut Variable, declarator: &Declarator<'s>) -> Result<Option<Expr>> {
        let Some(initializer) = &declarator.initializer else {
            if variable.storage == Storage::Const {
                let name = declarator.name;
                self.report.tolerate(name.span, format_args!("the constant {name} needs a value"))?;
                variable.storage = Storage::ReadOnly;
            }
            return Ok(None);
        };
        if matches!(variable.storage, Storage::Attribute | Storage::Varying) {
            self.report.tolerate(initializer.span(), "attributes and varyings take no initializer")?;
        }
        let value = self.initializer(variable, initializer)?;
        let is_input = matches!(
            (variable.storage, self.unit.stage),
            (Storage::Attribute, _) | (Storage::Varying, Stage::Fragment)
        );
        Ok((!is_input).then_some(value))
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
        let variable = &mut self.unit.variables[id.0];
        variable.invariant = Some(true);
        let reason = match (variable.storage, self.unit.stage) {
            _ if variable.usage.named => "must be made invariant before it is used",
            _ if self.language.is_es() && name.text == "gl_FrontFacing" => {
                "is as invariant as `gl_Position`, and no more"
            }
            (Storage::Output, Stage::Fragment) if self.language.is_es() => return Ok(()),
            (Storage::Varying, _) | (Storage::Output, Stage::Vertex) | (Storage::ReadOnly, Stage::Fragment) => {
                return Ok(());
            }
            _ => "is not an output of the vertex stage, so it cannot be invariant",
        };
        self.report.tolerate(name.span, format_args!("{name} {reason}"))
    }
}
