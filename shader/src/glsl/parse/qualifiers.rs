//! The qualifiers of variables and parameters (sections 4.3 to 4.7), with those of Cg and of later versions.

use super::Parser;
use crate::glsl::language::Extension;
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
            // In GLSL ES a precision is part of the type.
            "lowp" | "mediump" | "highp" if self.language.is_es() => false,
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
                    self.language.require_120_or_es(self.report, token.span, token)?;
                    if qualifiers != Qualifiers::default() {
                        self.report.tolerate(token.span, "`invariant` must be the first qualifier")?;
                    }
                    qualifiers.invariant = true;
                }
                "centroid" | "flat" | "noperspective" => {
                    qualifiers.interpolation = self.interpolation(token, qualifiers.interpolation)?
                }
                "layout" => self.layout(token, &mut qualifiers)?,
                word if WITHOUT_EFFECT.contains(&word) => self.tolerate_keyword(token)?,
                _ => qualifiers.storage = Some(self.storage(token, qualifiers.storage)?),
            }
        }
        if qualifiers.interpolation != Interpolation::Smooth && qualifiers.storage != Some(StorageQualifier::Varying) {
            let keyword = qualifiers.interpolation.keyword();
            self.report
                .tolerate(self.peek().span, format_args!("`{keyword}` is only for varyings between the stages"))?;
        }
        Ok(qualifiers)
    }

    /// What an interpolation qualifier means, together with those before it.
    fn interpolation(&mut self, token: Token, earlier: Interpolation) -> Result<Interpolation> {
        use Interpolation::{Centroid, CentroidNoPerspective, Flat, NoPerspective, Smooth};
        let own = match token.text {
            "centroid" => Centroid,
            "flat" => Flat,
            _ => NoPerspective,
        };
        if self.language.has(Extension::GpuShader4) {
            self.language.require(Extension::GpuShader4, self.report, token.span, token)?;
        } else if own == Centroid {
            self.language.require_120(self.report, token.span, token)?;
        } else {
            self.tolerate_keyword(token)?;
        }
        if !matches!(self.peek().text, "varying" | "centroid" | "noperspective") {
            self.report.tolerate(token.span, format_args!("{token} belongs just before `varying`"))?;
        }
        match (earlier, own) {
            (Smooth, _) => Ok(own),
            (Centroid, NoPerspective) | (NoPerspective, Centroid) => Ok(CentroidNoPerspective),
            _ => {
                self.report.tolerate(token.span, format_args!("{token} cannot follow `{}`", earlier.keyword()))?;
                Ok(earlier.max(own))
            }
        }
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
        // EXT_gpu_shader4 declares a fragment's colour with `varying out`.
        if (earlier, storage) == (Some(Varying), Out) && self.language.has(Extension::GpuShader4) {
            return Ok(Out);
        }
        // ARB_fragment_coord_conventions declares `gl_FragCoord` again with `in`.
        let is_frag_coord = storage == In && self.peek_at(1).text == "gl_FragCoord";
        // With EXT_gpu_shader4, drivers take the later words too, and shaders that are meant to be strict use them.
        if matches!(storage, In | Out) && !is_frag_coord && !self.language.has(Extension::GpuShader4) {
            let message = format_args!("{token} is only for parameters; a shader has `attribute` and `varying`");
            self.report.tolerate(token.span, message)?;
        }
        let Some(earlier) = earlier else { return Ok(storage) };
        let combined = match (earlier, storage) {
            _ if earlier == storage => storage,
            (Const, input @ (Uniform | Attribute | In)) | (input @ (Uniform | Attribute | In), Const) => input,
            (Varying, direction @ (In | Out)) | (direction @ (In | Out), Varying) => direction,
            _ => fail!(token.span, "{token} contradicts the qualifier before it"),
        };
        self.report.tolerate(token.span, "a variable has only one storage qualifier")?;
        Ok(combined)
    }

    /// The list in parentheses after `keyword`, which is `layout`.
    fn layout(&mut self, keyword: Token, qualifiers: &mut Qualifiers) -> Result<()> {
        self.expect("(")?;
        self.list(|parser| {
            match parser.peek().text.to_ascii_lowercase().as_str() {
                "origin_upper_left" => qualifiers.conventions.origin_upper_left = true,
                "pixel_center_integer" => qualifiers.conventions.pixel_center_integer = true,
                "location" => {
                    parser.tolerate_keyword(keyword)?;
                    parser.next();
                    parser.expect("=")?;
                    let Some(location) = parser.peek().integer().and_then(|number| u8::try_from(number).ok()) else {
                        return parser.unexpected("the number of a location");
                    };
                    qualifiers.location = Some(location);
                }
                _ => return parser.unexpected("`origin_upper_left`, `pixel_center_integer` or `location`"),
            }
            parser.next();
            Ok(())
        })?;
        self.expect(")")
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
        self.report.tolerate(token.span, format_args!("{token} is not part of this version of GLSL"))
    }
}
