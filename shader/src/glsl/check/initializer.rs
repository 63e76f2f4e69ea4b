//! Initializers (section 4.3), and the lenient dialect's lists in braces.

use super::Checker;
use super::call::Argument;
use super::type_name::within_limit;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::Initializer;
use crate::glsl::tree::{Expr, Storage, Variable};
use crate::glsl::types::Type;

impl<'s> Checker<'s, '_, '_> {
    /// Checks an initializer. It gives an array without a size its own.
    pub(super) fn initializer(&mut self, variable: &mut Variable, initializer: &Initializer<'s>) -> Result<Expr> {
        let span = initializer.span();
        if variable.storage == Storage::Uniform {
            if variable.ty.has_sampler() {
                fail!(span, "samplers take no initializer; set them with glUniform1i");
            }
            self.language.require_120(self.report, span, "a uniform's initializer")?;
        }
        let ty = &variable.ty;
        let value = match variable.storage {
            Storage::Uniform | Storage::Const => {
                self.maybe_constant(span, |checker| checker.initial_value(ty, initializer))?
            }
            _ => self.initial_value(ty, initializer)?,
        };
        match variable.storage {
            _ if value.constant().is_some() => {}
            Storage::Uniform => fail!(span, "a uniform's initializer must be a constant expression"),
            // Some drivers take `const` to mean only that a variable is not assigned again.
            Storage::Const => {
                self.report.tolerate(span, "a constant's initializer must be a constant expression")?;
                variable.storage = Storage::ReadOnly;
            }
            Storage::Mutable if variable.is_global && self.language.is_es() => {
                self.report.tolerate(span, "in GLSL ES, a global's initializer must be a constant expression")?;
            }
            _ => {}
        }
        if let (Type::Array(element, None), Type::Array(_, length)) = (&variable.ty, &value.ty) {
            variable.ty = Type::Array(element.clone(), *length);
        }
        self.check_whole(&variable.ty, span, "initializing")?;
        self.convert(value, &variable.ty, span)
    }

    /// A list takes its shape from `ty`. An expression is left for the caller to convert.
    fn initial_value(&mut self, ty: &Type, initializer: &Initializer<'s>) -> Result<Expr> {
        let (items, span) = match initializer {
            Initializer::Expression(expression) => return self.expression(expression),
            Initializer::List(items, span) => (items, *span),
        };
        let mut arguments = Vec::new();
        for (position, item) in items.iter().enumerate() {
            let member = member_type(ty, position).unwrap_or(Type::FLOAT);
            arguments.push(Argument { value: self.initial_value(&member, item)?, span: item.span() });
        }
        let are_scalars = arguments.iter().all(|argument| matches!(argument.value.ty, Type::Vector(_, 1)));
        if are_scalars && has_inner_braces_left_out(ty, arguments.len()) {
            return self.flat_list(ty, arguments, span);
        }
        self.construct(ty.clone(), arguments, span)
    }

    /// As in C, `vec2 a[2] = {1, 2, 3, 4}` fills the components in order.
    fn flat_list(&mut self, ty: &Type, scalars: Vec<Argument>, span: Span) -> Result<Expr> {
        let ty = match ty {
            Type::Array(element, None) => {
                let length = scalars.len().div_ceil(element.components().max(1) as usize);
                within_limit(Type::Array(element.clone(), Some(length as u32)), span)?
            }
            _ => ty.clone(),
        };
        let needed = ty.components() as usize;
        if scalars.len() != needed {
            fail!(span, "`{ty}` has {needed} components, but the list gives {}", scalars.len());
        }
        self.fill(&ty, &mut scalars.into_iter(), span)
    }

    fn fill(&mut self, ty: &Type, scalars: &mut std::vec::IntoIter<Argument>, span: Span) -> Result<Expr> {
        // Structures can nest so that a short list makes a great many constructors.
        self.count_folded(1, span)?;
        let mut arguments = Vec::new();
        if ty.scalar().is_some() {
            arguments.extend(scalars.take(ty.components() as usize));
        } else {
            while let Some(member) = member_type(ty, arguments.len()) {
                arguments.push(Argument { value: self.fill(&member, scalars, span)?, span });
            }
        }
        self.construct(ty.clone(), arguments, span)
    }
}

/// The type of a field, element, column or component, if there is one at this position.
fn member_type(ty: &Type, position: usize) -> Option<Type> {
    if let Type::Struct(structure) = ty {
        return structure.fields.get(position).map(|field| field.ty.clone());
    }
    let (element, length) = ty.element()?;
    length.is_none_or(|length| position < length as usize).then_some(element)
}

/// Whether a list of this many scalars is the components of an array or a structure, and not its members.
fn has_inner_braces_left_out(ty: &Type, scalars: usize) -> bool {
    match ty {
        Type::Array(element, None) => element.components() > 1,
        Type::Array(..) | Type::Struct(_) => member_type(ty, scalars - 1).is_none(),
        _ => false,
    }
}
