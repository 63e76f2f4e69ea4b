//! Function prototypes and definitions (section 6.1).

use super::Checker;
use super::scope::Meaning;
use crate::glsl::language::Version;
use crate::glsl::limits::OVERLOADS;
use crate::glsl::report::{Result, fail};
use crate::glsl::syntax::{self, Name, Parameter, Passing, Precision};
use crate::glsl::tree::{Body, Function, FunctionId, Signature, Storage, Variable};
use crate::glsl::types::Type;

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn function(&mut self, function: &syntax::Function<'s>) -> Result<()> {
        let name = function.name;
        if !self.scopes.is_global() {
            if function.body.is_some() {
                fail!(name.span, "{name} cannot be defined within another function");
            }
            if self.language.version != Version::V110 {
                self.report.tolerate(name.span, "after GLSL 1.10, prototypes belong outside functions")?;
            }
        }
        let result = self.type_name(&function.result)?;
        self.check_whole(&result, name.span, "returning")?;
        let precision = self.precision(&function.result, &result)?;
        let parameters =
            function.parameters.iter().map(|parameter| self.parameter(parameter)).collect::<Result<_>>()?;
        let signature = Signature { parameters, result };
        match name.text {
            "main" if !signature.parameters.is_empty() => fail!(name.span, "`main` must be declared `void main()`"),
            "main" if signature.result == Type::INT => {
                self.report.tolerate(name.span, "`main` must be declared `void main()`")?
            }
            "main" if signature.result != Type::Void => fail!(name.span, "`main` must be declared `void main()`"),
            _ => {}
        }
        let id = self.declare_function(name, &signature, precision, function.body.is_some())?;
        self.default_values(id, &function.parameters, &signature)?;
        let Some(statements) = &function.body else { return Ok(()) };
        if self.unit.functions[id.0].body.is_some() {
            fail!(name.span, "{name} is already defined with these parameters");
        }
        self.is_helper = name.text != "main";
        let body = self.scoped(|checker| checker.function_body(&function.parameters, &signature, statements))?;
        self.is_helper = false;
        if body.returns == 0 && signature.result != Type::Void {
            self.report.tolerate(name.span, format_args!("{name} never returns its `{}`", signature.result))?;
        }
        self.unit.functions[id.0].body = Some(body);
        Ok(())
    }

    fn parameter(&mut self, parameter: &Parameter<'s>) -> Result<(Passing, Type)> {
        let span = parameter.name.map_or(parameter.ty.span, |name| name.span);
        let base = self.type_name(&parameter.ty)?;
        self.precision(&parameter.ty, &base)?;
        let ty = self.array_of(base, &parameter.dimensions)?;
        match ty {
            Type::Void => fail!(span, "a parameter cannot be `void`"),
            Type::Array(_, None) => fail!(span, "an array needs a size to be a parameter"),
            _ if parameter.passing.copies_out() => self.check_passed_out(&ty, span)?,
            _ => {}
        }
        Ok((parameter.passing, ty))
    }

    fn default_values(&mut self, id: FunctionId, parameters: &[Parameter<'s>], signature: &Signature) -> Result<()> {
        for (position, (parameter, ty)) in parameters.iter().zip(signature.types()).enumerate() {
            let Some(default) = &parameter.default else { continue };
            self.report.tolerate(default.span, "parameters have no default values in GLSL")?;
            if self.unit.functions[id.0].signature.parameters[position].0.copies_out() {
                fail!(default.span, "an `out` parameter cannot have a default value");
            }
            let value = self.constant_expression(default, "a default value")?;
            let value = self.convert(value, ty, default.span)?;
            self.defaults.extend(value.constant().map(|constant| ((id, position), constant.clone())));
        }
        Ok(())
    }

    fn declare_function(
        &mut self,
        name: Name<'s>,
        signature: &Signature,
        precision: Option<Precision>,
        is_definition: bool,
    ) -> Result<FunctionId> {
        let functions = &mut self.unit.functions;
        let overloads = self.overloads.entry(name.text).or_default();
        let id = match overloads.iter().find(|id| functions[id.0].signature.types().eq(signature.types())) {
            Some(&id) => {
                let earlier = &functions[id.0];
                if earlier.precision != precision {
                    self.report.tolerate(name.span, format_args!("{name} was declared to return another precision"))?;
                }
                if self.language.is_es() && !is_definition && earlier.body.is_none() {
                    self.report.tolerate(name.span, format_args!("in GLSL ES, {name} can have only one prototype"))?;
                }
                id
            }
            None if overloads.len() == OVERLOADS => {
                fail!(name.span, "{name} has more than the limit of {OVERLOADS} overloads")
            }
            None => {
                let id = FunctionId(functions.len());
                let settled = self.first_pass.get(id.0).map_or(signature, |function| &function.signature);
                functions.push(Function {
                    name: name.text.to_owned(),
                    signature: settled.clone(),
                    precision,
                    body: None,
                });
                overloads.push(id);
                id
            }
        };
        let first = &mut functions[id.0].signature;
        if first.result != signature.result {
            fail!(name.span, "{name} was declared to return `{}` for these parameters", first.result);
        }
        if first.parameters != signature.parameters {
            self.report.tolerate(
                name.span,
                format_args!("{name} is declared elsewhere with other qualifiers on these parameters"),
            )?;
            // The definition is the one that knows what the function does with them.
            if is_definition {
                *first = signature.clone();
                self.corrected_a_prototype = true;
            }
        }
        self.declare(name, Meaning::Functions(vec![id]))?;
        Ok(id)
    }

    fn function_body(
        &mut self,
        parameters: &[Parameter<'s>],
        signature: &Signature,
        statements: &[syntax::Statement<'s>],
    ) -> Result<Body> {
        let prologue = std::mem::take(&mut self.body);
        self.result = signature.result.clone();
        for (parameter, (passing, ty)) in parameters.iter().zip(&signature.parameters) {
            let storage = if *passing == Passing::ConstIn { Storage::ReadOnly } else { Storage::Mutable };
            let id = self.add_variable(Variable::new(parameter.name.map_or("", |name| name.text), ty.clone(), storage));
            self.body.parameters.push(id);
            match parameter.name {
                Some(name) => self.declare(name, Meaning::Variable(id))?,
                None => self.language.require_120_or_es(
                    self.report,
                    parameter.ty.span,
                    "a definition with an unnamed parameter",
                )?,
            }
        }
        self.body.statements = self.scoped(|checker| {
            // GLSL 1.20 says that the body is a scope within the parameters'.
            if checker.language.version == Version::V110 {
                checker.scopes.join();
            }
            checker.statements(statements)
        })?;
        Ok(std::mem::replace(&mut self.body, prologue))
    }
}
