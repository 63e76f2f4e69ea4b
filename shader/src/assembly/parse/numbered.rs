//! What NVIDIA's own languages have in place of ARB's declarations and bindings: numbered registers, and named constants
//! (NV_vertex_program2, 2.14.1.8; NV_fragment_program, 3.11.3).

use super::names::{Size, Variable};
use super::tokens::{Kind, Token};
use super::{Parser, Result};
use crate::assembly::{
    AttributeBinding, GENERIC_ATTRIBUTES, Language, NV_LOCAL_PARAMETERS, NV_VERTEX_PARAMETERS, NamedParameter,
    Parameter, Register, ResultBinding, TEXTURE_IMAGE_UNITS, Written,
};
use crate::{Attribute, MAX_TEXTURE_UNITS, Stage, StateVar};

/// How many `R` registers a fragment program has. The `H` registers are the temporaries after them.
const LONG_REGISTERS: usize = 32;
const SHORT_REGISTERS: usize = 64;
/// The temporary that takes what is written to `CC`, `RC` or `HC`.
const DISCARDED: usize = LONG_REGISTERS + SHORT_REGISTERS;

/// How many `CLP` results there are.
const CLIP_DISTANCES: usize = 6;

/// The number in a word such as `R11`, if it is one of the first `count`.
fn number_after(prefix: &str, word: &str, count: usize) -> Option<usize> {
    let digits = word.strip_prefix(prefix)?;
    digits.parse().ok().filter(|&number: &usize| number < count && number.to_string() == digits)
}

/// The register that `word` names in every program of `language`.
pub fn register(language: Language, word: &str) -> Option<Variable> {
    let long = |count| number_after("R", word, count).map(|index| Variable::Temporary(index, None));
    let address = |count| number_after("A", word, count).map(Variable::Address);
    match language {
        Language::Arb => None,
        Language::Vertex1 | Language::Vertex1_1 | Language::VertexState => long(12).or(address(1)),
        Language::Vertex2 if word == "CC" => Some(Variable::WriteOnly(DISCARDED)),
        Language::Vertex2 => long(16).or(address(2)),
        Language::Fragment1 if matches!(word, "RC" | "HC") => Some(Variable::WriteOnly(DISCARDED)),
        Language::Fragment1 => {
            let short = number_after("H", word, SHORT_REGISTERS);
            long(LONG_REGISTERS).or(short.map(|index| Variable::Temporary(LONG_REGISTERS + index, Some(Size::Short))))
        }
    }
}

/// Whether a fragment program may not give a constant this name.
pub fn is_keyword(word: &str) -> bool {
    matches!(word, "DECLARE" | "DEFINE" | "END" | "f" | "o" | "p")
        || register(Language::Fragment1, word).is_some()
        || number_after("TEX", word, TEXTURE_IMAGE_UNITS).is_some()
}

fn environment(index: usize) -> Parameter {
    Parameter::State(StateVar::Env(Stage::Vertex, index as u16))
}

impl Parser<'_> {
    /// Takes the start of a register such as `c[3]`, if the one that comes next is in the file of this letter.
    fn eat_file(&mut self, letter: &str) -> bool {
        self.tokens.peek_second().text == "[" && self.tokens.eat(letter) && self.tokens.eat("[")
    }

    /// `v[n]`, `c[n]`, `f[name]` or `p[n]`, if one comes next.
    pub fn numbered_source(&mut self) -> Result<Option<Register>> {
        let stage = self.stage;
        let register = match stage {
            Stage::Vertex if self.eat_file("v") => self.numbered_attribute(Self::vertex_register)?,
            Stage::Vertex if self.eat_file("c") => self.environment_register()?,
            Stage::Fragment if self.eat_file("f") => self.numbered_attribute(Self::fragment_register)?,
            Stage::Fragment if self.eat_file("p") => {
                let index = self.tokens.integer_below(NV_LOCAL_PARAMETERS, "local parameters")?;
                Register::Parameter(Parameter::State(StateVar::NvLocal(index as u16)))
            }
            _ => return Ok(None),
        };
        self.tokens.expect("]")?;
        if let Register::Parameter(parameter) = register {
            self.names.bind(parameter);
        }
        Ok(Some(register))
    }

    fn numbered_attribute(&mut self, parse: fn(&mut Self) -> Result<AttributeBinding>) -> Result<Register> {
        let binding = parse(self)?;
        self.attributes.insert(binding);
        Ok(Register::Attribute(binding))
    }

    /// A number, or the name of the conventional attribute that is its alias (table X.3).
    fn vertex_register(&mut self) -> Result<AttributeBinding> {
        const NAMES: [&str; 6] = ["OPOS", "WGHT", "NRML", "COL0", "COL1", "FOGC"];
        let token = self.tokens.peek();
        let number = if token.kind == Kind::Number {
            self.tokens.integer_below(GENERIC_ATTRIBUTES, "attributes")?
        } else {
            self.tokens.take();
            let coordinates = number_after("TEX", token.text, MAX_TEXTURE_UNITS).map(|set| 8 + set);
            let named = NAMES.iter().position(|&name| name == token.text).or(coordinates);
            named.ok_or_else(|| token.unexpected("a number, or a name such as `OPOS`"))?
        };
        if self.options.language == Language::VertexState && token.text != "0" {
            return Err(token.error("a state program has only `v[0]`"));
        }
        let generic = Attribute::generic(number as u8);
        Ok(AttributeBinding::Vertex(generic.alias().unwrap_or(generic)))
    }

    fn fragment_register(&mut self) -> Result<AttributeBinding> {
        let token = self.tokens.take();
        Ok(match token.text {
            "WPOS" => AttributeBinding::WindowPosition,
            "COL0" => AttributeBinding::Color,
            "COL1" => AttributeBinding::SecondaryColor,
            "FOGC" => AttributeBinding::FogCoord,
            word => match number_after("TEX", word, MAX_TEXTURE_UNITS) {
                Some(set) => AttributeBinding::TexCoord(set as u8),
                None => return Err(token.unexpected("`WPOS`, `COL0`, `COL1`, `FOGC`, or `TEX0` to `TEX7`")),
            },
        })
    }

    /// How many parameters the grammar gives a vertex program.
    fn environment_length(&self) -> usize {
        if self.options.language == Language::Vertex2 { NV_VERTEX_PARAMETERS } else { 96 }
    }

    fn environment_index(&mut self) -> Result<usize> {
        let token = self.tokens.peek();
        let index = self.tokens.integer_below(NV_VERTEX_PARAMETERS, "parameters")?;
        let length = self.environment_length();
        if index >= length {
            let message = format!("{index} is out of range: parameters are numbered 0 to {}", length - 1);
            self.tolerance.tolerate(token.error(message))?;
        }
        Ok(index)
    }

    fn environment_register(&mut self) -> Result<Register> {
        let token = self.tokens.peek();
        if token.kind != Kind::Word {
            return Ok(Register::Parameter(environment(self.environment_index()?)));
        }
        if self.options.position_invariant && self.options.language == Language::Vertex1_1 {
            self.tolerance.tolerate(token.error("a position-invariant `!!VP1.1` program has no relative addresses"))?;
        }
        let index = self.relative_index()?;
        let all = (0..self.environment_length()).map(environment);
        Ok(Register::Relative { array: self.names.only_array(all), index })
    }

    /// `o[name]`, or in a state program `c[n]`, if that comes next.
    pub fn numbered_destination(&mut self) -> Result<Option<Written>> {
        let is_state_program = self.options.language == Language::VertexState;
        if !self.eat_file(if is_state_program { "c" } else { "o" }) {
            return Ok(None);
        }
        let register = match self.stage {
            Stage::Vertex if is_state_program => Written::Parameter(self.environment_index()? as u16),
            Stage::Vertex => Written::Result(self.vertex_result()?),
            Stage::Fragment => Written::Result(self.fragment_result()?),
        };
        self.tokens.expect("]")?;
        Ok(Some(register))
    }

    fn vertex_result(&mut self) -> Result<ResultBinding> {
        let token = self.tokens.take();
        let clip_distances = if self.options.language == Language::Vertex2 { CLIP_DISTANCES } else { 0 };
        let coordinates =
            number_after("TEX", token.text, MAX_TEXTURE_UNITS).map(|set| ResultBinding::TexCoord(set as u8));
        let distance =
            number_after("CLP", token.text, clip_distances).map(|nth| ResultBinding::ClipDistance(nth as u8));
        Ok(match token.text {
            "HPOS" => {
                if self.options.position_invariant {
                    self.tolerance.tolerate(token.error("a position-invariant program has no `o[HPOS]`"))?;
                }
                ResultBinding::Position
            }
            "COL0" => ResultBinding::VertexColor { back: false, secondary: false },
            "COL1" => ResultBinding::VertexColor { back: false, secondary: true },
            "BFC0" => ResultBinding::VertexColor { back: true, secondary: false },
            "BFC1" => ResultBinding::VertexColor { back: true, secondary: true },
            "FOGC" => ResultBinding::FogCoord,
            "PSIZ" => ResultBinding::PointSize,
            _ => coordinates.or(distance).ok_or_else(|| token.unexpected("a result such as `HPOS`"))?,
        })
    }

    fn fragment_result(&mut self) -> Result<ResultBinding> {
        let token = self.tokens.peek();
        let color = ResultBinding::FragmentColor;
        let choices = [
            ("COLR", (color, Size::Long)),
            ("COLH", (color, Size::Short)),
            ("DEPR", (ResultBinding::Depth, Size::Long)),
        ];
        let (result, size) = self.tokens.one_of(&choices)?;
        if *self.result_sizes.entry(result).or_insert(size) != size {
            return Err(token.error("a program cannot write both `o[COLR]` and `o[COLH]`"));
        }
        Ok(result)
    }

    /// `TEX0` to `TEX15`
    pub fn numbered_unit(&mut self) -> Result<usize> {
        let token = self.tokens.take();
        number_after("TEX", token.text, TEXTURE_IMAGE_UNITS).ok_or_else(|| token.unexpected("a unit such as `TEX0`"))
    }

    /// The rest of a statement that starts with `keyword`.
    pub fn numbered_statement(&mut self, keyword: Token<'_>) -> Result<()> {
        match (self.stage, keyword.text) {
            (Stage::Fragment, "DEFINE") => self.definition(Self::named_constant),
            (Stage::Fragment, "DECLARE") => self.declare(),
            _ if keyword.kind == Kind::Word => self.instruction(keyword),
            _ => Err(keyword.unexpected("an instruction or `END`")),
        }
    }

    /// A scalar or a vector, which may be the name of an earlier one.
    fn named_constant(&mut self) -> Result<Variable> {
        let token = self.tokens.peek();
        if let Ok(vector @ Variable::Parameter(Parameter::Literal(_))) = self.names.get(token) {
            self.tokens.take();
            return Ok(vector);
        }
        let value = self.constant()?;
        Ok(if token.text == "{" { Variable::Parameter(Parameter::Literal(value)) } else { Variable::Scalar(value[0]) })
    }

    /// `name`, or `name = constant`
    fn declare(&mut self) -> Result<()> {
        let token = self.tokens.take();
        let name = self.names.unused(token)?;
        let initial = match self.tokens.eat("=").then(|| self.named_constant()).transpose()? {
            Some(Variable::Parameter(Parameter::Literal(vector))) => vector,
            Some(Variable::Scalar(scalar)) => [scalar; 4],
            _ => [0.0; 4],
        };
        if self.named.len() == NV_LOCAL_PARAMETERS {
            return Err(token.error(format!("a program declares at most {NV_LOCAL_PARAMETERS} parameters")));
        }
        let index = (NV_LOCAL_PARAMETERS + self.named.len()) as u16;
        self.named.push(NamedParameter { name: name.into(), index, initial });
        self.names.establish(name, Variable::Parameter(Parameter::State(StateVar::NvLocal(index))));
        Ok(())
    }
}
