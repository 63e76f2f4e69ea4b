//! Type specifiers: arrays and structures (sections 4.1.8 and 4.1.9).

use rustc_hash::FxHashSet;

use super::Checker;
use super::scope::Meaning;
use crate::glsl::builtin;
use crate::glsl::language::{Extension, Version};
use crate::glsl::limits::{NESTING, TYPE_VECTORS};
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{BaseType, Binary, Brackets, ExprKind, Name, TypeName, Variables};
use crate::glsl::types::{Scalar, Type};

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn type_name(&mut self, name: &TypeName<'s>) -> Result<Type> {
        let base = match &name.base {
            BaseType::Keyword(ty) => {
                if let Type::Sampler(sampler) = ty
                    && let Some(extension) = sampler.extension(&self.language)
                {
                    self.language.require(extension, self.report, name.span, format_args!("`{ty}`"))?;
                }
                ty.clone()
            }
            BaseType::Named(name) => self.named_type(*name)?,
            BaseType::Struct { name: tag, members } => self.structure(name.span, *tag, members)?,
        };
        self.array_of(base, &name.dimensions)
    }

    fn named_type(&mut self, name: Name) -> Result<Type> {
        match self.scopes.plain(name.text) {
            Some(Meaning::Type(ty)) => Ok(ty.clone()),
            Some(_) => fail!(name.span, "{name} is not a type here"),
            None => builtin::structure(name.text).map_or_else(|| self.borrowed_type(name), Ok),
        }
    }

    fn borrowed_type(&mut self, name: Name) -> Result<Type> {
        let Some(ty) = builtin::borrowed_type(name.text) else { fail!(name.span, "there is no type called {name}") };
        let advice = match &ty {
            _ if self.language.is_es() => "is not a type of GLSL ES 1.00".to_owned(),
            Type::Matrix { .. } => "needs `#version 120`".to_owned(),
            Type::Sampler(sampler)
                if let Some(extension @ (Extension::TextureArray | Extension::GpuShader4)) =
                    sampler.extension(&self.language) =>
            {
                format!("needs `#extension {} : enable`", extension.name())
            }
            Type::Vector(Scalar::Uint, _) => "is not a type of GLSL 1.10 or 1.20".to_owned(),
            _ => format!("is not a type of GLSL; write `{}`", ty.by_columns()),
        };
        self.report.tolerate(name.span, format_args!("{name} {advice}"))?;
        Ok(ty)
    }

    pub(super) fn typedef(&mut self, aliases: &Variables<'s>) -> Result<()> {
        let base = self.type_name(&aliases.ty)?;
        for alias in &aliases.declarators {
            let ty = self.array_of(base.clone(), &alias.dimensions)?;
            self.declare(alias.name, Meaning::Type(ty))?;
        }
        Ok(())
    }

    /// `element` itself, if there are no brackets. As in C, the last pair is the innermost.
    pub(super) fn array_of(&mut self, element: Type, dimensions: &[Brackets<'s>]) -> Result<Type> {
        dimensions.iter().rev().try_fold(element, |element, brackets| self.dimension(element, brackets))
    }

    fn dimension(&mut self, element: Type, brackets: &Brackets<'s>) -> Result<Type> {
        match element {
            Type::Array(_, None) => fail!(brackets.span, "the elements of an array need a size"),
            Type::Array(..) => self.report.tolerate(brackets.span, "arrays have only one dimension")?,
            Type::Void => fail!(brackets.span, "there are no arrays of `void`"),
            _ => {}
        }
        let Some(size) = &brackets.size else {
            if self.language.is_es() {
                self.report.tolerate(brackets.span, "in GLSL ES, an array needs a size")?;
            }
            return Ok(Type::array(element, None));
        };
        if matches!(size.kind, ExprKind::Binary(Binary::Sequence, _)) && !self.language.is_es() {
            fail!(size.span, "an array has one size, not a list");
        }
        let value = self.constant_expression(size, "an array's size")?;
        let length = self
            .integer_operand(value, "an array's size", size.span)?
            .integer()
            .expect("a constant converts to a constant");
        if length <= 0 {
            fail!(size.span, "an array's size must be positive, not {length}");
        }
        within_limit(Type::array(element, Some(length as u32)), brackets.span)
    }

    fn structure(&mut self, span: Span, name: Option<Name<'s>>, members: &[Variables<'s>]) -> Result<Type> {
        let mut fields = Vec::new();
        let mut names = FxHashSet::default();
        for member in members {
            if self.language.version != Version::V110 && matches!(member.ty.base, BaseType::Struct { .. }) {
                self.report.tolerate(member.ty.span, "only GLSL 1.10 has structure definitions within structures")?;
            }
            let base = self.type_name(&member.ty)?;
            self.precision(&member.ty, &base)?;
            for declarator in &member.declarators {
                let field = declarator.name;
                let ty = self.array_of(base.clone(), &declarator.dimensions)?;
                match ty {
                    Type::Void => fail!(field.span, "the field {field} cannot be `void`"),
                    Type::Array(_, None) => fail!(field.span, "the array {field} needs a size, being a field"),
                    _ if !names.insert(field.text) => fail!(field.span, "there is already a field called {field}"),
                    _ => fields.push((field.text, ty)),
                }
            }
        }
        let ty = within_limit(Type::structure(name.map_or("", |name| name.text), span, fields), span)?;
        if let Some(name) = name {
            self.declare(name, Meaning::Type(ty.clone()))?;
        }
        Ok(ty)
    }
}

pub(super) fn within_limit(ty: Type, span: Span) -> Result<Type> {
    if ty.vectors() > TYPE_VECTORS {
        fail!(span, "`{ty}` is larger than the limit of {TYPE_VECTORS} vectors");
    }
    if ty.depth() > NESTING {
        fail!(span, "structures and arrays nest deeper than the limit of {NESTING}");
    }
    Ok(ty)
}
