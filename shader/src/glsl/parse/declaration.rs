//! Declarations of variables, structures and functions.

use super::Parser;
use super::keywords::Word;
use crate::glsl::lexer::Kind;
use crate::glsl::report::{Result, fail};
use crate::glsl::syntax::{
    BaseType, Brackets, Declaration, Declarator, Function, Parameter, Passing, Qualifiers, StorageQualifier, TypeName,
    Variables,
};

impl<'s> Parser<'s, '_, '_> {
    /// Tells a declaration from an expression by its shape, with no need to know which names are types.
    pub(super) fn at_declaration(&self) -> bool {
        let after_type = || self.peek_at(self.past_brackets(1));
        match self.word(self.peek()) {
            Some(Word::Declarative) => true,
            Some(Word::Type(_)) => after_type().text != "(",
            Some(Word::Identifier) => after_type().kind == Kind::Word,
            _ => false,
        }
    }

    pub(super) fn declaration(&mut self) -> Result<Declaration<'s>> {
        let start = self.peek().span;
        let qualifiers = self.qualifiers()?;
        if qualifiers.invariant && qualifiers.storage.is_none() && matches!(self.peek_at(1).text, "," | ";") {
            let names = self.list(Self::name)?;
            self.expect(";")?;
            return Ok(Declaration::Invariant(names));
        }
        let ty = self.type_name()?;
        if self.peek_at(1).text == "(" {
            if qualifiers != Qualifiers::default() {
                fail!(start, "a function's return type takes no qualifier");
            }
            return self.function(ty).map(Declaration::Function);
        }
        let declarators = if self.peek().text == ";" { Vec::new() } else { self.list(Self::declarator)? };
        self.expect(";")?;
        Ok(Declaration::Variables(Variables { qualifiers, ty, declarators }))
    }

    /// Section 4.7: `invariant`, then `centroid`, then the storage qualifier.
    pub(super) fn qualifiers(&mut self) -> Result<Qualifiers> {
        let mut keyword = |text| matches!(self.word(self.peek()), Some(Word::Declarative)) && self.eat(text);
        let (invariant, centroid) = (keyword("invariant"), keyword("centroid"));
        let token = self.peek();
        let storage = match token.text {
            "varying" => Some(StorageQualifier::Varying),
            _ if centroid => return self.unexpected("`varying` after `centroid`"),
            "const" => Some(StorageQualifier::Const),
            "attribute" => Some(StorageQualifier::Attribute),
            "uniform" => Some(StorageQualifier::Uniform),
            "in" | "out" | "inout" => {
                fail!(token.span, "{token} is only for parameters; a shader's inputs are `attribute` or `varying`")
            }
            "invariant" | "centroid" if self.is_name(token) && self.peek_at(1).text == "varying" => {
                fail!(token.span, "{token} needs `#version 120`")
            }
            _ => None,
        };
        self.position += usize::from(storage.is_some());
        Ok(Qualifiers { invariant, centroid, storage })
    }

    pub(super) fn type_name(&mut self) -> Result<TypeName<'s>> {
        let base = self.base_type()?;
        Ok(TypeName { array: self.type_brackets()?, ..base })
    }

    fn base_type(&mut self) -> Result<TypeName<'s>> {
        let token = self.peek();
        let base = match self.word(token) {
            Some(Word::Type(ty)) => {
                self.next();
                BaseType::Keyword(ty)
            }
            Some(Word::Identifier) => BaseType::Named(self.name()?),
            _ if self.eat("struct") => self.nested(Self::structure)?,
            _ => return self.unexpected("a type"),
        };
        Ok(TypeName { base, array: None, span: token.span })
    }

    fn type_brackets(&mut self) -> Result<Option<Brackets<'s>>> {
        let array = self.brackets()?;
        if let Some(array) = &array {
            self.language.require_120(self.report, array.span, "an array type such as `float[2]`")?;
        }
        Ok(array)
    }

    fn structure(&mut self) -> Result<BaseType<'s>> {
        let name = self.optional_name();
        self.expect("{")?;
        let mut members = Vec::new();
        while members.is_empty() || !self.eat("}") {
            let ty = self.type_name()?;
            let declarators = self.list(Self::bare_declarator)?;
            self.expect(";")?;
            members.push(Variables { qualifiers: Qualifiers::default(), ty, declarators });
        }
        Ok(BaseType::Struct { name, members })
    }

    fn brackets(&mut self) -> Result<Option<Brackets<'s>>> {
        let start = self.peek().span;
        if !self.eat("[") {
            return Ok(None);
        }
        let size = if self.peek().text == "]" { None } else { Some(Box::new(self.nested(Self::conditional)?)) };
        self.expect("]")?;
        if self.peek().text == "[" {
            fail!(self.peek().span, "arrays have only one dimension");
        }
        Ok(Some(Brackets { size, span: self.span_from(start) }))
    }

    fn bare_declarator(&mut self) -> Result<Declarator<'s>> {
        Ok(Declarator { name: self.name()?, array: self.brackets()?, initializer: None })
    }

    fn declarator(&mut self) -> Result<Declarator<'s>> {
        let declarator = self.bare_declarator()?;
        let initializer = self.eat("=").then(|| self.assignment()).transpose()?;
        Ok(Declarator { initializer, ..declarator })
    }

    fn function(&mut self, result: TypeName<'s>) -> Result<Function<'s>> {
        let name = self.name()?;
        let parameters = self.parenthesized(Self::parameter)?;
        let body = match self.peek().text {
            "{" => Some(self.block()?),
            _ if self.eat(";") => None,
            _ => return self.unexpected("`;` or the function's body"),
        };
        Ok(Function { result, name, parameters, body })
    }

    fn parameter(&mut self) -> Result<Parameter<'s>> {
        let constant = self.eat("const");
        let direction = self.peek();
        let passing = match direction.text {
            "out" | "inout" if constant => fail!(direction.span, "a `const` parameter cannot be {direction}"),
            "out" => Passing::Out,
            "inout" => Passing::InOut,
            _ if constant => Passing::ConstIn,
            _ => Passing::In,
        };
        self.position += usize::from(matches!(direction.text, "in" | "out" | "inout"));
        let mut ty = self.base_type()?;
        // GLSL 1.10 too has `float[2]`, for a parameter without a name.
        if self.is_name(self.peek_at(self.past_brackets(0))) {
            ty.array = self.type_brackets()?;
        }
        Ok(Parameter { passing, ty, name: self.optional_name(), array: self.brackets()? })
    }
}
