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
        match self.components(token.text) {
            Some(written) if written.is_sorted_by(|a, b| a < b) => {
                Ok(Destination { register, mask: [0, 1, 2, 3].map(|component| written.contains(&component)) })
            }
            _ => Err(token.unexpected("a write mask, with its components in `xyzw` order")),
        }
    }

    fn vector(&mut self) -> Result<Source> {
        let negate = [self.tokens.minus(); 4];
        let register = self.source_register()?;
        let mut swizzle = [0, 1, 2, 3];
        if self.tokens.eat(".") {
            let token = self.tokens.take();
            swizzle = match self.components(token.text).as_deref() {
                Some(&[component]) => [component; 4],
                Some(&[x, y, z, w]) => [x, y, z, w],
                _ => return Err(token.unexpected("a swizzle of one or four components")),
            };
        }
        Ok(Source { register, swizzle: swizzle.map(Select::Component), negate })
    }

    fn scalar(&mut self) -> Result<Source> {
        let negate = [self.tokens.minus(); 4];
        let register = self.source_register()?;
        let dotted = self.tokens.eat(".");
        let token = self.tokens.take();
        match self.components(token.text).as_deref() {
            Some(&[component]) if dotted => Ok(Source { register, swizzle: [Select::Component(component); 4], negate }),
            _ => Err(token.unexpected("a single component such as `.x`, since the operand is a scalar")),
        }
    }

    /// `register, -x, 0, 1, w`
    fn extended_swizzle(&mut self) -> Result<Source> {
        let mut source = Source { register: self.source_register()?, swizzle: [Select::Zero; 4], negate: [false; 4] };
        let mut letters = String::new();
        for (select, negate) in source.swizzle.iter_mut().zip(&mut source.negate) {
            self.tokens.expect(",")?;
            *negate = self.tokens.minus();
            let token = self.tokens.take();
            *select = match (token.text, self.components(token.text).as_deref()) {
                ("0", _) => Select::Zero,
                ("1", _) => Select::One,
                (letter, Some(&[component])) => {
                    letters += letter;
                    if self.components(&letters).is_none() {
                        return Err(token.error("a swizzle cannot mix `xyzw` with `rgba`"));
                    }
                    Select::Component(component)
                }
                _ => return Err(token.unexpected("a component, `0` or `1`")),
            };
        }
        Ok(source)
    }

    /// The one to four components that `letters` names, all from one alphabet.
    fn components(&self, letters: &str) -> Option<ArrayVec<u8, 4>> {
        let alphabets: &[&str] = if self.stage == Stage::Fragment { &["xyzw", "rgba"] } else { &["xyzw"] };
        let spell = |alphabet: &&str| letters.chars().map(|letter| Some(alphabet.find(letter)? as u8)).collect();
        (1..=4).contains(&letters.len()).then(|| alphabets.iter().find_map(spell))?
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
            self.names.address_relatively(array, name)?;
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
        Ok(sign * self.tokens.integer_below(limit + 1, "relative offsets")? as i32)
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
            return Err(token.error(format!("{token} needs `OPTION ARB_fragment_program_shadow;`")));
        }
        let texture = Texture { unit, target, shadow };
        let earlier = self.instructions.iter().rev().filter_map(|each| each.texture).find(|other| other.unit == unit);
        if earlier.is_some_and(|other| other != texture) {
            return Err(token.error(format!("texture[{unit}] is already sampled with another target")));
        }
        Ok(texture)
    }
}
