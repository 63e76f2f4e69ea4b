//! Instructions and their destinations.

use arrayvec::ArrayVec;

use super::mnemonic::Mnemonic;
use super::names::{Size, Variable};
use super::tokens::Token;
use super::{Parser, Result, restrictions};
use crate::assembly::opcode::Writes;
use crate::assembly::{
    Destination, Generation, Instruction, Opcode, Operands, Register, Resources, Source, TEXTURE_IMAGE_UNITS, Texture,
    Written,
};
use crate::{SamplerTarget, Stage};

impl Parser<'_> {
    /// The rest of the instruction that starts with `word`.
    pub fn instruction(&mut self, word: Token<'_>) -> Result<()> {
        let Some(Mnemonic { opcode, is_fixed_point, clamp, sets_condition }) =
            Mnemonic::parse(word.text, self.stage, &self.options)
        else {
            let header = self.options.language.header(self.stage);
            return Err(word.error(format!("{word} is not an instruction or declaration of `{header}`")));
        };
        let limit = Resources::limits(self.stage).instructions;
        if self.instructions.len() == limit {
            return Err(word.error(format!("the program has more than {limit} instructions")));
        }
        self.flow.nest(opcode, word)?;

        let destination_name = self.tokens.peek();
        let destination = match opcode.writes() {
            Writes::Nothing => None,
            Writes::Address => Some(self.address_destination()?),
            Writes::Vector => Some(self.destination()?),
        };
        if opcode.operands() == Operands::Label {
            self.flow.refer(self.instructions.len(), self.tokens.take())?;
        }
        let is_nv = self.options.language.is_nv();
        let kills_by_condition = opcode == Opcode::Kil && (is_nv || self.is_condition_next());
        let condition = match opcode {
            _ if opcode == Opcode::If || kills_by_condition => self.condition()?,
            Opcode::Bra | Opcode::Brk | Opcode::Cal | Opcode::Ret => self.optional_condition()?,
            _ if destination.is_some() => self.optional_condition()?,
            _ => None,
        };
        let sources = if kills_by_condition { ArrayVec::new() } else { self.sources(opcode)? };
        let texture = matches!(opcode.operands(), Operands::Lookup(_)).then(|| self.texture()).transpose()?;

        let instruction = Instruction {
            opcode,
            is_fixed_point,
            clamp,
            sets_condition,
            condition,
            target: None,
            destination,
            sources,
            texture,
        };
        if let Some(flaw) = flaw(&instruction, self.names.size(destination_name)) {
            return Err(word.error(format!("{word} {flaw}")));
        }
        if opcode == Opcode::Rfl && destination.is_some_and(|destination| destination.mask[3]) {
            self.tolerance.tolerate(word.error(format!("{word} has no w to write")))?;
        }
        if is_nv && let Some(excess) = restrictions::too_many_sources(&instruction) {
            self.tolerance.tolerate(word.error(format!("{word} {excess}")))?;
        }
        self.instructions.push(instruction);
        Ok(())
    }

    /// The names of tests are not reserved, so a variable may hide one.
    fn is_condition_next(&self) -> bool {
        let word = self.tokens.peek();
        self.options.generation > Generation::Arb
            && self.test_named(word.text).is_some()
            && self.names.get(word).is_err()
    }

    fn sources(&mut self, opcode: Opcode) -> Result<ArrayVec<Source, 3>> {
        let vector = Self::vector as fn(&mut Self) -> Result<Source>;
        let operands = match opcode.operands() {
            _ if opcode == Opcode::Arl && self.options.generation > Generation::Arb => &[vector][..],
            _ if matches!(opcode, Opcode::Up2h | Opcode::Up2us | Opcode::Up4b | Opcode::Up4ub) => &[Self::packed as _],
            Operands::Vectors(count) | Operands::Lookup(count) => &[vector; 3][..count],
            Operands::Scalars(count) => &[Self::scalar as _; 2][..count],
            Operands::VectorAndScalar => &[vector, Self::scalar],
            Operands::ExtendedSwizzle => &[Self::extended_swizzle as _],
            Operands::Address => &[Self::whole_address as _],
            Operands::Label | Operands::Nothing => &[],
        };
        let mut sources = ArrayVec::new();
        for operand in operands {
            if opcode.writes() != Writes::Nothing {
                self.tokens.expect(",")?;
            }
            sources.push(operand(self)?);
        }
        Ok(sources)
    }

    /// `name.x`, or with NVIDIA's options any write mask.
    fn address_destination(&mut self) -> Result<Destination> {
        let register = Written::Address(self.address_register()?);
        if self.options.generation > Generation::Arb {
            return Ok(Destination { register, mask: self.write_mask()? });
        }
        self.address_component()?;
        Ok(Destination { register, mask: [true, false, false, false] })
    }

    fn destination(&mut self) -> Result<Destination> {
        let name = self.tokens.peek();
        let is_nv = self.options.language.is_nv();
        let register = match name.text {
            _ if is_nv && let Some(register) = self.numbered_destination()? => register,
            "result" if !is_nv && self.stage == Stage::Vertex && self.eat_relative_binding("result", "texcoord") => {
                Written::RelativeTexCoord(self.bracketed_index()?)
            }
            "result" if !is_nv => Written::Result(self.result_binding()?),
            _ => match self.names.get(self.tokens.take())? {
                Variable::Temporary(index, _) | Variable::WriteOnly(index) => Written::Temporary(index),
                Variable::Result(result, size) => {
                    if size.is_some_and(|size| *self.result_sizes.entry(result).or_insert(size) != size) {
                        return Err(name.error(format!("{name} is a result that is also written with another size")));
                    }
                    Written::Result(result)
                }
                other => return Err(name.error(format!("{name} is {}, and cannot be written", other.description()))),
            },
        };
        Ok(Destination { register, mask: self.write_mask()? })
    }

    fn write_mask(&mut self) -> Result<[bool; 4]> {
        if !self.tokens.eat(".") {
            return Ok([true; 4]);
        }
        let token = self.tokens.take();
        let expected = "a write mask, with its components in `xyzw` order";
        let Some(written) = self.components(token)? else { return Err(token.unexpected(expected)) };
        if !written.is_sorted_by(|a, b| a < b) {
            self.tolerance.tolerate(token.unexpected(expected))?;
        }
        Ok([0, 1, 2, 3].map(|component| written.contains(&component)))
    }

    /// `, texture[n], 2D`, or `, TEXn, 2D`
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
        let unit = if self.options.language.is_nv() {
            self.numbered_unit()? as u8
        } else {
            self.tokens.expect("texture")?;
            self.tokens.optional_index(TEXTURE_IMAGE_UNITS, "texture image units")? as u8
        };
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

/// What is wrong with an instruction that follows the grammar. `size` is that of its destination.
fn flaw(instruction: &Instruction, size: Option<Size>) -> Option<&'static str> {
    use Opcode::{Loop, Pk2h, Pk2us, Pk4b, Pk4ub, PopA, Rep};
    let mask = instruction.destination.map(|destination| destination.mask).unwrap_or_default();
    match instruction.opcode {
        Pk2h | Pk2us | Pk4b | Pk4ub if size == Some(Size::Short) => {
            Some("needs 32 bits, and its destination is `SHORT`")
        }

        PopA if mask != [true; 4] || instruction.condition.is_some() => Some("always writes the whole register"),
        Loop | Rep if !matches!(instruction.sources[0].register, Register::Parameter(_)) => {
            Some("takes its count from a parameter")
        }
        _ => None,
    }
}
