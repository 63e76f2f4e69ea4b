//! Declarations of variables, structures and functions.

use super::Parser;
use super::keywords::Word;
use crate::glsl::lexer::Kind;
use crate::glsl::report::Result;
use crate::glsl::syntax::{
    BaseType, Brackets, Declaration, Declarator, Function, Initializer, Parameter, Precision, Qualifiers, TypeName,
    Variables,
};

impl<'s> Parser<'s, '_, '_> {
    /// Tells a declaration from an expression by its shape, with no need to know which names are types.
    pub(super) fn at_declaration(&self) -> bool {
        let after_type = || self.peek_at(self.past_brackets(1 + usize::from(self.at_unsigned_int())));
        match self.word(self.peek()) {
            Some(Word::Declarative) => true,
            Some(Word::Type(_)) => after_type().text != "(",
            Some(Word::Identifier | Word::Reserved) => after_type().kind == Kind::Word,
            _ => false,
        }
    }

    /// EXT_gpu_shader4 spells `uint` in two words.
    fn at_unsigned_int(&self) -> bool {
        self.at_borrowed("unsigned") && self.peek_at(1).text == "int"
    }

    pub(super) fn declaration(&mut self) -> Result<Declaration<'s>> {
        if self.peek().text == "precision" && !self.type_names.contains("precision") {
            return self.default_precision();
        }
        if self.at_borrowed("typedef") {
            return self.typedef();
        }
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
                self.report.tolerate(start, "a function's return type takes no qualifier")?;
            }
            return self.function(ty).map(Declaration::Function);
        }
        let declarators = if self.peek().text == ";" { Vec::new() } else { self.list(Self::declarator)? };
        self.expect(";")?;
        Ok(Declaration::Variables(Variables { qualifiers, ty, declarators }))
    }

    /// `precision mediump float;`
    fn default_precision(&mut self) -> Result<Declaration<'s>> {
        let keyword = self.next();
        if !self.language.is_es() {
            self.tolerate_keyword(keyword)?;
            self.qualifiers()?;
        }
        let ty = self.type_name()?;
        self.expect(";")?;
        Ok(Declaration::Precision(ty))
    }

    fn typedef(&mut self) -> Result<Declaration<'s>> {
        let keyword = self.next();
        self.tolerate_keyword(keyword)?;
        let aliases = self.bare_variables("a `typedef`")?;
        self.type_names.extend(aliases.declarators.iter().map(|declarator| declarator.name.text));
        Ok(Declaration::Typedef(aliases))
    }

    pub(super) fn type_name(&mut self) -> Result<TypeName<'s>> {
        let base = self.base_type()?;
        Ok(TypeName { dimensions: self.type_dimensions()?, ..base })
    }

    fn base_type(&mut self) -> Result<TypeName<'s>> {
        let precision = Precision::named(self.peek().text).filter(|_| self.language.is_es());
        self.position += usize::from(precision.is_some());
        let token = self.peek();
        let is_two_words = self.at_unsigned_int();
        let base = match self.word(token) {
            Some(Word::Type(ty)) => {
                self.next();
                BaseType::Keyword(ty)
            }
            _ if self.is_name(token) => BaseType::Named(self.name()?),
            _ if self.eat("struct") => self.nested(Self::structure)?,
            _ => return self.unexpected("a type"),
        };
        self.position += usize::from(is_two_words);
        Ok(TypeName { precision, base, dimensions: Vec::new(), span: token.span })
    }

    fn type_dimensions(&mut self) -> Result<Vec<Brackets<'s>>> {
        let dimensions = self.dimensions()?;
        if let Some(first) = dimensions.first() {
            self.language.require_120_or_es(self.report, first.span, "an array type such as `float[2]`")?;
        }
        Ok(dimensions)
    }

    fn structure(&mut self) -> Result<BaseType<'s>> {
        let name = self.optional_new_name()?;
        self.type_names.extend(name.map(|name| name.text));
        self.expect("{")?;
        let mut members = Vec::new();
        while members.is_empty() || !self.eat("}") {
            members.push(self.bare_variables("a field")?);
        }
        Ok(BaseType::Struct { name, members })
    }

    /// `vec4 a, b[2];` with no initializers. `what` is what each name becomes.
    fn bare_variables(&mut self, what: &str) -> Result<Variables<'s>> {
        self.skip_qualifiers(what)?;
        let ty = self.type_name()?;
        let declarators = self.list(Self::bare_declarator)?;
        self.expect(";")?;
        Ok(Variables { qualifiers: Qualifiers::default(), ty, declarators })
    }

    fn dimensions(&mut self) -> Result<Vec<Brackets<'s>>> {
        let mut dimensions = Vec::new();
        while self.peek().text == "[" {
            let start = self.next().span;
            let size = if self.peek().text == "]" { None } else { Some(Box::new(self.nested(Self::conditional)?)) };
            self.expect("]")?;
            dimensions.push(Brackets { size, span: self.span_from(start) });
        }
        Ok(dimensions)
    }

    fn bare_declarator(&mut self) -> Result<Declarator<'s>> {
        Ok(Declarator { name: self.new_name()?, dimensions: self.dimensions()?, initializer: None })
    }

    fn declarator(&mut self) -> Result<Declarator<'s>> {
        let declarator = self.bare_declarator()?;
        let initializer = self.eat("=").then(|| self.initializer()).transpose()?;
        Ok(Declarator { initializer, ..declarator })
    }

    pub(super) fn initializer(&mut self) -> Result<Initializer<'s>> {
        let start = self.peek().span;
        if !self.eat("{") {
            return self.assignment().map(Initializer::Expression);
        }
        self.report.tolerate(start, "GLSL 1.10 and 1.20 have no initializers in braces; use a constructor")?;
        let mut items = vec![self.nested(Self::initializer)?];
        while self.eat(",") && self.peek().text != "}" {
            items.push(self.nested(Self::initializer)?);
        }
        self.expect("}")?;
        Ok(Initializer::List(items, self.span_from(start)))
    }

    fn function(&mut self, result: TypeName<'s>) -> Result<Function<'s>> {
        let name = self.new_name()?;
        let parameters = self.parenthesized(Self::parameter)?;
        let body = match self.peek().text {
            "{" => Some(self.block()?),
            _ if self.eat(";") => None,
            _ => return self.unexpected("`;` or the function's body"),
        };
        Ok(Function { result, name, parameters, body })
    }

    fn parameter(&mut self) -> Result<Parameter<'s>> {
        let passing = self.passing()?;
        let mut ty = self.base_type()?;
        // GLSL 1.10 too has `float[2]`, for a parameter without a name.
        if self.peek_at(self.past_brackets(0)).kind == Kind::Word {
            ty.dimensions = self.type_dimensions()?;
        }
        let name = self.optional_new_name()?;
        let dimensions = self.dimensions()?;
        let default = self.eat("=").then(|| self.assignment()).transpose()?;
        Ok(Parameter { passing, ty, name, dimensions, default })
    }
}
