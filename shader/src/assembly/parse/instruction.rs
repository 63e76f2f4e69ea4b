//! Instructions and their operands.

use arrayvec::ArrayVec;

use super::names::Variable;
use super::tokens::{Kind, Token};
use super::{Parser, Result, header};
use crate::assembly::{
    Destination, Instruction, Opcode, Operands, Register, Resources, Select, Source, TEXTURE_IMAGE_UNITS, Texture,
    Written,
};
use crate::{SamplerTarget, Stage};

/// The greatest relative offset that Mesa takes.
const LENIENT_OFFSET: usize = 4096;

/// The operation that `word` spells in programs of `stage`, and whether it saturates.
pub fn mnemonic(word: &str, stage: Stage) -> Option<(Opcode, bool)> {
    let saturating = word.strip_suffix("_SAT").filter(|&name| stage == Stage::Fragment && name != "KIL");
    let opcode = Opcode::named(saturating.unwrap_or(word)).filter(|opcode| opcode.is_in(stage))?;
    Some((opcode, saturating.is_some()))
}

impl Parser<'_> {
    /// The rest of the instruction that starts with `word`.
    pub fn instruction(&mut self, word: Token<'_>) -> Result<()> {
        let Some((opcode, saturate)) = mnemonic(word.text, self.stage) else {
            return Err(word.error(format!("{word} is not an instruction or declaration of `{}`", header(self.stage))));
        };
        let limit = Resources::limits(self.stage).instructions;
        if self.instructions.len() == limit {
            return Err(word.error(format!("the program has more than {limit} instructions")));
        }

        let destination = match opcode {
            Opcode::Kil => None,
            Opcode::Arl => {
                let register = Written::Address(self.address_register()?);
                Some(Destination { register, mask: [true, false, false, false] })
            }
            _ => Some(self.destination()?),
        };
        let (count, operand): (_, fn(&mut Self) -> Result<Source>) = match opcode.operands() {
            Operands::Vectors(count) | Operands::Lookup(count) => (count, Self::vector),
            Operands::Scalars(count) => (count, Self::scalar),
            Operands::ExtendedSwizzle => (1, Self::extended_swizzle),
        };
        let mut sources = ArrayVec::new();
        while sources.len() < count {
            if destination.is_some() {
                self.tokens.expect(",")?;
            }
            sources.push(operand(self)?);
        }
        let texture = matches!(opcode.operands(), Operands::Lookup(_)).then(|| self.texture()).transpose()?;
        self.instructions.push(Instruction { opcode, saturate, destination, sources, texture });
        Ok(())
    }

    /// `name.x`
    fn address_register(&mut self) -> Result<usize> {
        let name = self.tokens.take();
        let Variable::Address(register) = self.names.get(name)? else {
            return Err(name.error(format!("{name} is not an address register")));
        };
        if self.tokens.peek().text != "." {
            self.tolerance.tolerate(self.tokens.peek().unexpected("`.x`"))?;
            return Ok(register);
        }
        self.tokens.member(&[("x", register)])
    }

    fn destination(&mut self) -> Result<Destination> {
        let name = self.tokens.peek();
        let register = match name.text {
            "result" => Written::Result(self.result_binding()?),
            _ => match self.names.get(self.tokens.take())? {
                Variable::Temporary(index) => Written::Temporary(index),
                Variable::Result(result) => Written::Result(result),
                other => return Err(name.error(format!("{name} is {}, and cannot be written", other.description()))),
            },
        };
        if !self.tokens.eat(".") {
            return Ok(Destination { register, mask: [true; 4] });
        }
        let token = self.tokens.take();
        let expected = "a write mask, with its components in `xyzw` order";
        let Some(written) = self.components(token)? else { return Err(token.unexpected(expected)) };
        if !written.is_sorted_by(|a, b| a < b) {
            self.tolerance.tolerate(token.unexpected(expected))?;
        }
        Ok(Destination { register, mask: [0, 1, 2, 3].map(|component| written.contains(&component)) })
    }

    fn vector(&mut self) -> Result<Source> {
        let negate = [self.tokens.minus(); 4];
        let register = self.source_register()?;
        let mut swizzle = [0, 1, 2, 3];
        if self.tokens.eat(".") {
            let token = self.tokens.take();
            let expected = "a swizzle of one or four components";
            let Some(components) = self.components(token)? else { return Err(token.unexpected(expected)) };
            if matches!(components.len(), 2 | 3) {
                self.tolerance.tolerate(token.unexpected(expected))?;
            }
            // As in Direct3D's assembly, the last component fills the rest.
            swizzle = std::array::from_fn(|at| components[at.min(components.len() - 1)]);
        }
        Ok(Source { register, swizzle: swizzle.map(Select::Component), negate })
    }

    /// The lenient dialect takes the first component of a vector.
    fn scalar(&mut self) -> Result<Source> {
        let negate = [self.tokens.minus(); 4];
        let register = self.source_register()?;
        let is_dotted = self.tokens.eat(".");
        let token = if is_dotted { self.tokens.take() } else { self.tokens.peek() };
        let error = token.unexpected("a single component such as `.x`, since the operand is a scalar");
        let components = if is_dotted { self.components(token)? } else { Some([0, 1, 2, 3].into()) };
        let Some(components) = components else { return Err(error) };
        if components.len() > 1 {
            self.tolerance.tolerate(error)?;
        }
        Ok(Source { register, swizzle: [Select::Component(components[0]); 4], negate })
    }

    /// `register, -x, 0, 1, w`
    fn extended_swizzle(&mut self) -> Result<Source> {
        let mut source = Source { register: self.source_register()?, swizzle: [Select::Zero; 4], negate: [false; 4] };
        let mut letters = String::new();
        for (select, negate) in source.swizzle.iter_mut().zip(&mut source.negate) {
            self.tokens.expect(",")?;
            *negate = self.tokens.minus();
            let token = self.tokens.take();
            *select = match (token.text, self.components(token)?.as_deref()) {
                ("0", _) => Select::Zero,
                ("1", _) => Select::One,
                (letter, Some(&[component])) => {
                    letters += letter;
                    if spell(&letters, "xyzw").or_else(|| spell(&letters, "rgba")).is_none() {
                        return Err(token.error("a swizzle cannot mix `xyzw` with `rgba`"));
                    }
                    Select::Component(component)
                }
                _ => return Err(token.unexpected("a component, `0` or `1`")),
            };
        }
        Ok(source)
    }

    /// The components that a token names, all from one alphabet.
    fn components(&mut self, token: Token<'_>) -> Result<Option<ArrayVec<u8, 4>>> {
        let colors = spell(token.text, "rgba");
        if colors.is_some() && self.stage == Stage::Vertex {
            self.tolerance.tolerate(
                token.error("in a vertex program, a swizzle or a write mask is made of `xyzw`, not `rgba`"),
            )?;
        }
        Ok(colors.or_else(|| spell(token.text, "xyzw")))
    }

    fn source_register(&mut self) -> Result<Register> {
        let name = self.tokens.peek();
        if name.kind == Kind::Number || matches!(name.text, "{" | "state" | "program") {
            return self.single_parameter().map(Register::Parameter);
        }
        if name.text == self.attribute_prefix() {
            return self.attribute_binding().map(Register::Attribute);
        }
        let register = match self.names.get(self.tokens.take())? {
            Variable::Array(array) => return self.array_element(array, name),
            Variable::Temporary(index) => Register::Temporary(index),
            Variable::Attribute(attribute) => Register::Attribute(attribute),
            Variable::Parameter(parameter) => Register::Parameter(parameter),
            other => return Err(name.error(format!("{name} is {}, and cannot be read", other.description()))),
        };
        if self.tokens.peek().text == "[" {
            return Err(name.error(format!("{name} is not an array")));
        }
        Ok(register)
    }

    /// `[3]` or `[address.x + 3]`
    fn array_element(&mut self, array: usize, name: Token<'_>) -> Result<Register> {
        if !self.tokens.eat("[") {
            return Err(name.error(format!("{name} is an array, and needs an index")));
        }
        let register = if self.stage == Stage::Vertex && self.tokens.peek().kind == Kind::Word {
            let address = self.address_register()?;
            if self.names.address_relatively(array) {
                self.tolerance
                    .tolerate(name.error("arrays that are addressed relatively bind the same state vector twice"))?;
            }
            Register::Relative { array, address, offset: self.relative_offset()? }
        } else {
            let elements = self.names.array(array);
            Register::Parameter(elements[self.tokens.integer_below(elements.len(), "the array's elements")?])
        };
        self.tokens.expect("]")?;
        Ok(register)
    }

    /// The grammar stops at -64 and +63, but drivers take offsets that span any array, and programs count on it.
    fn relative_offset(&mut self) -> Result<i32> {
        if !matches!(self.tokens.peek().text, "+" | "-") {
            return Ok(0);
        }
        let sign = if self.tokens.minus() { -1 } else { 1 };
        let limit = Resources::limits(self.stage).parameters;
        let token = self.tokens.peek();
        let offset = self.tokens.integer_below(LENIENT_OFFSET + 1, "relative offsets")?;
        if offset > limit {
            self.tolerance
                .tolerate(token.error(format!("{offset} is out of range: no array has more than {limit} elements")))?;
        }
        Ok(sign * offset as i32)
    }

    /// `, texture[n], 2D`
    fn texture(&mut self) -> Result<Texture> {
        const TARGETS: &[(&str, (SamplerTarget, bool))] = &[
            ("1D", (SamplerTarget::D1, false)),
            ("2D", (SamplerTarget::D2, false)),
            ("3D", (SamplerTarget::D3, false)),
            ("CUBE", (SamplerTarget::Cube, false)),
            ("RECT", (SamplerTarget::Rectangle, false)),
            ("SHADOW1D", (SamplerTarget::D1, true)),
            ("SHADOW2D", (SamplerTarget::D2, true)),
            ("SHADOWRECT", (SamplerTarget::Rectangle, true)),
        ];
        self.tokens.expect(",")?;
        self.tokens.expect("texture")?;
        let unit = self.tokens.optional_index(TEXTURE_IMAGE_UNITS, "texture image units")? as u8;
        self.tokens.expect(",")?;
        let token = self.tokens.peek();
        let (target, shadow) = self.tokens.one_of(TARGETS)?;
        if shadow && !self.options.shadow {
            self.tolerance.tolerate(token.error(format!("{token} needs `OPTION ARB_fragment_program_shadow;`")))?;
        }
        let texture = Texture { unit, target, shadow };
        let earlier = self.instructions.iter().rev().filter_map(|each| each.texture).find(|other| other.unit == unit);
        if earlier.is_some_and(|other| other != texture) {
            return Err(token.error(format!("texture[{unit}] is already sampled with another target")));
        }
        Ok(texture)
    }
}

/// The positions in `alphabet` of one to four letters.
fn spell(letters: &str, alphabet: &str) -> Option<ArrayVec<u8, 4>> {
    let positions = letters.chars().map(|letter| Some(alphabet.find(letter)? as u8));
    (1..=4).contains(&letters.len()).then(|| positions.collect())?
}
