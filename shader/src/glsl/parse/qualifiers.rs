//! The qualifiers of variables and parameters (sections 4.3 to 4.7), with those of Cg and of later versions.

use super::Parser;
use crate::glsl::lexer::{Kind, Token};
use crate::glsl::report::{Result, fail};
use crate::glsl::syntax::{Interpolation, Passing, Qualifiers, StorageQualifier};

/// Qualifiers from elsewhere that change nothing here: precisions, and Cg's hints on linkage.
const WITHOUT_EFFECT: [&str; 10] =
    ["lowp", "mediump", "highp", "precise", "smooth", "static", "extern", "inline", "noinline", "volatile"];

impl<'s> Parser<'s, '_, '_> {
    /// Most qualifiers are ordinary names in some version. Two words in a row are legal only if the first is a type,
    /// which is what tells the two uses apart.
    pub(super) fn at_qualifier(&self) -> bool {
        let word = self.peek().text;
        match word {
            "const" | "attribute" | "uniform" | "varying" | "in" | "out" | "inout" => true,
            "invariant" | "centroid" | "flat" | "noperspective" => self.precedes_a_type(),
            "layout" => self.at_borrowed("layout") && self.peek_at(1).text == "(",
            _ => WITHOUT_EFFECT.contains(&word) && self.precedes_a_type(),
        }
    }

    fn precedes_a_type(&self) -> bool {
        self.peek_at(1).kind == Kind::Word && !self.type_names.contains(self.peek().text)
    }

    /// Section 4.7 wants `invariant`, then `centroid`, then the storage qualifier.
    pub(super) fn qualifiers(&mut self) -> Result<Qualifiers> {
        let mut qualifiers = Qualifiers::default();
        while self.at_qualifier() {
            let token = self.next();
            match token.text {
                "invariant" => {
                    self.language.require_120(self.report, token.span, token)?;
                    if qualifiers != Qualifiers::default() {
                        self.report.tolerate(token.span, "`invariant` must be the first qualifier")?;
                    }
                    qualifiers.invariant = true;
                }
                "centroid" => {
                    self.language.require_120(self.report, token.span, token)?;
                    if self.peek().text != "varying" {
                        self.report.tolerate(token.span, "`centroid` belongs just before `varying`")?;
                    }
                    qualifiers.interpolation = qualifiers.interpolation.max(Interpolation::Centroid);
                }
                "flat" | "noperspective" => {
                    self.tolerate_keyword(token)?;
                    let is_flat = token.text == "flat";
                    qualifiers.interpolation = if is_flat { Interpolation::Flat } else { Interpolation::NoPerspective };
                }
                "layout" => {
                    self.tolerate_keyword(token)?;
                    qualifiers.location = Some(self.layout()?);
                }
                word if WITHOUT_EFFECT.contains(&word) => self.tolerate_keyword(token)?,
                _ => qualifiers.storage = Some(self.storage(token, qualifiers.storage)?),
            }
        }
        Ok(qualifiers)
    }

    /// What a storage qualifier means, together with the one before it.
    fn storage(&mut self, token: Token, earlier: Option<StorageQualifier>) -> Result<StorageQualifier> {
        use StorageQualifier::{Attribute, Const, In, Out, Uniform, Varying};
        let storage = match token.text {
            "const" => Const,
            "attribute" => Attribute,
            "uniform" => Uniform,
            "varying" => Varying,
            "in" => In,
            "out" => Out,
            _ => fail!(token.span, "{token} is only for parameters"),
        };
        if matches!(storage, In | Out) {
            let message = format_args!("{token} is only for parameters; a shader has `attribute` and `varying`");
            self.report.tolerate(token.span, message)?;
        }
        let Some(earlier) = earlier else { return Ok(storage) };
        let combined = match (earlier, storage) {
            _ if earlier == storage => storage,
            (Const, input @ (Uniform | Attribute | In)) | (input @ (Uniform | Attribute | In), Const) => input,
            // EXT_gpu_shader4 declares a fragment's colour with `varying out`.
            (Varying, direction @ (In | Out)) | (direction @ (In | Out), Varying) => direction,
            _ => fail!(token.span, "{token} contradicts the qualifier before it"),
        };
        self.report.tolerate(token.span, "a variable has only one storage qualifier")?;
        Ok(combined)
    }

    /// `(location = n)`
    fn layout(&mut self) -> Result<u8> {
        for text in ["(", "location", "="] {
            self.expect(text)?;
        }
        let Some(location) = self.peek().integer().and_then(|number| u8::try_from(number).ok()) else {
            return self.unexpected("the number of a location");
        };
        self.next();
        self.expect(")")?;
        Ok(location)
    }

    /// Takes the qualifiers of a field or of a function's result, where the grammar has none.
    pub(super) fn skip_qualifiers(&mut self, what: &str) -> Result<()> {
        let start = self.peek().span;
        if self.qualifiers()? != Qualifiers::default() {
            self.report.tolerate(start, format_args!("{what} takes no qualifier"))?;
        }
        Ok(())
    }

    /// The qualifiers of a parameter: `const`, and then its direction.
    pub(super) fn passing(&mut self) -> Result<Passing> {
        let mut is_const = false;
        let mut is_in = false;
        let mut is_out = false;
        while self.at_qualifier() {
            let token = self.next();
            let is_misplaced = is_in || is_out || (is_const && token.text == "const");
            match token.text {
                "const" => is_const = true,
                "in" => is_in = true,
                "out" => is_out = true,
                "inout" => (is_in, is_out) = (true, true),
                "attribute" | "varying" | "layout" => fail!(token.span, "a parameter cannot be {token}"),
                _ => self.report.tolerate(token.span, format_args!("{token} is not a qualifier of parameters"))?,
            }
            if is_const && is_out {
                fail!(token.span, "a `const` parameter cannot be `out` or `inout`");
            }
            if is_misplaced && matches!(token.text, "const" | "in" | "out" | "inout") {
                self.report
                    .tolerate(token.span, "a parameter takes `const`, and then one of `in`, `out` and `inout`")?;
            }
        }
        Ok(match (is_in, is_out) {
            (true, true) => Passing::InOut,
            (false, true) => Passing::Out,
            _ if is_const => Passing::ConstIn,
            _ => Passing::In,
        })
    }

    pub(super) fn tolerate_keyword(&mut self, token: Token) -> Result<()> {
        self.report.tolerate(token.span, format_args!("{token} is not part of GLSL 1.10 or 1.20"))
    }
}
