//! GLSL ES's rules for precision qualifiers (its section 4.5). They decide only whether a shader is legal.

use super::Checker;
use crate::Stage;
use crate::glsl::report::{Result, fail};
use crate::glsl::syntax::{Precision, TypeName};
use crate::glsl::types::{Scalar, Type};

impl<'s> Checker<'s, '_, '_> {
    /// `precision mediump float;`
    pub(super) fn default_precision(&mut self, name: &TypeName<'s>) -> Result<()> {
        if !self.language.is_es() {
            return Ok(());
        }
        let ty = self.type_name(name)?;
        let Some(precision) = name.precision else {
            fail!(name.span, "`precision` needs `lowp`, `mediump` or `highp`")
        };
        if !matches!(ty, Type::FLOAT | Type::INT | Type::Sampler(_)) {
            fail!(name.span, "only `float`, `int` and samplers have a default precision, not `{ty}`");
        }
        self.scopes.set_default_precision(ty, precision);
        Ok(())
    }

    /// The precision of something that is declared as `name`, which stands for `ty`.
    pub(super) fn precision(&mut self, name: &TypeName, ty: &Type) -> Result<Option<Precision>> {
        if !self.language.is_es() {
            return Ok(None);
        }
        let Some(basic) = basic_type(ty) else {
            if name.precision.is_some() {
                self.report.tolerate(name.span, format_args!("`{ty}` has no precision"))?;
            }
            return Ok(None);
        };
        let predeclared = match (&basic, self.unit.stage) {
            (Type::Sampler(_), _) => Some(Precision::Low),
            (_, Stage::Vertex) => Some(Precision::High),
            (&Type::INT, Stage::Fragment) => Some(Precision::Medium),
            (_, Stage::Fragment) => None,
        };
        let precision = name.precision.or(self.scopes.default_precision(&basic)).or(predeclared);
        if precision.is_none() {
            let advice = "write `precision mediump float;` before it";
            self.report.tolerate(name.span, format_args!("`{ty}` needs a precision in a fragment shader; {advice}"))?;
        }
        Ok(precision)
    }
}

/// The type whose default precision applies to `ty`.
fn basic_type(ty: &Type) -> Option<Type> {
    match ty {
        Type::Array(element, _) => basic_type(element),
        Type::Sampler(_) => Some(ty.clone()),
        _ => ty.scalar().filter(|&scalar| scalar != Scalar::Bool).map(|scalar| Type::Vector(scalar, 1)),
    }
}
