//! Constructors (section 5.4).

use super::Checker;
use super::call::Argument;
use super::type_name::within_limit;
use crate::glsl::builtin::Operation;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::tree::Expr;
use crate::glsl::types::Type;

impl Checker<'_, '_, '_> {
    pub(super) fn construct(&mut self, ty: Type, arguments: Vec<Argument>, span: Span) -> Result<Expr> {
        if self.language.is_es() && matches!(ty, Type::Array(..)) {
            self.language.require_120(self.report, span, "constructing an array")?;
        }
        let ty = match ty {
            _ if arguments.is_empty() => fail!(span, "constructing `{ty}` takes at least one argument"),
            Type::Array(element, None) => within_limit(Type::Array(element, Some(arguments.len() as u32)), span)?,
            ty => ty,
        };
        if let (Type::RowMatrix { .. }, [only]) = (&ty, &arguments[..])
            && matches!(only.value.ty, Type::Matrix { .. } | Type::RowMatrix { .. } | Type::Vector(_, 1))
        {
            let by_columns = self.construct(ty.by_columns(), arguments, span)?;
            return self.coerce(by_columns, &ty, span);
        }
        let operands = match &ty {
            _ if ty == Type::Void || ty.has_sampler() => fail!(span, "`{ty}` cannot be constructed"),
            Type::Array(element, Some(length)) => {
                self.members(&ty, std::iter::repeat_n(&**element, *length as usize), arguments, span)?
            }
            Type::Struct(structure) => self.members(&ty, structure.fields.iter().map(|f| &f.ty), arguments, span)?,
            _ => {
                self.check_components(&ty, &arguments, span)?;
                let is_matrix = matches!(ty, Type::Matrix { .. });
                let operand =
                    |Argument { value, span }| if is_matrix { self.by_columns(value, span) } else { Ok(value) };
                arguments.into_iter().map(operand).collect::<Result<_>>()?
            }
        };
        self.operation(Operation::Construct, operands, ty, span)
    }

    /// Arrays and structures take one argument for each element or field.
    fn members<'t>(
        &mut self,
        ty: &Type,
        members: impl ExactSizeIterator<Item = &'t Type>,
        arguments: Vec<Argument>,
        span: Span,
    ) -> Result<Vec<Expr>> {
        if members.len() != arguments.len() {
            fail!(span, "constructing `{ty}` takes {} arguments, not {}", members.len(), arguments.len());
        }
        members.zip(arguments).map(|(member, argument)| self.convert(argument.value, member, argument.span)).collect()
    }

    fn check_components(&mut self, ty: &Type, arguments: &[Argument], span: Span) -> Result<()> {
        let needed = ty.components();
        let mut given = 0;
        for Argument { value, span } in arguments {
            match (ty, &value.ty.by_columns()) {
                (_, from) if from.scalar().is_none() => fail!(*span, "`{ty}` cannot be constructed from `{from}`"),
                (Type::Matrix { .. }, Type::Matrix { .. }) if arguments.len() > 1 => {
                    fail!(*span, "a matrix given to a matrix constructor must be its only argument")
                }
                (Type::Matrix { .. }, Type::Matrix { .. }) => {
                    return self.language.require_120_or_es(self.report, *span, "constructing a matrix from a matrix");
                }
                _ if given >= needed => fail!(*span, "this argument is left over: `{ty}` has {needed} components"),
                (_, from) => given += from.components(),
            }
        }
        if given < needed && given != 1 {
            fail!(span, "`{ty}` has {needed} components, but the arguments give {given}");
        }
        Ok(())
    }
}
