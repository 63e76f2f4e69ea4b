//! The operands that instructions read.

use arrayvec::ArrayVec;

use super::names::{Size, Variable};
use super::tokens::{Kind, Token};
use super::{Parser, Result};
use crate::Stage;
use crate::assembly::{AttributeArray, Generation, Index, Parameter, Register, Resources, Select, Source};

/// The greatest relative offset that Mesa takes.
const LENIENT_OFFSET: usize = 4096;

impl Source {
    fn whole(register: Register) -> Self {
        Self { register, swizzle: [0, 1, 2, 3].map(Select::Component), absolute: false, negate: [false; 4] }
    }
}

impl Parser<'_> {
    pub fn vector(&mut self) -> Result<Source> {
        self.signed(|parser| {
            let whole = Source::whole(parser.source_register()?);
            Ok(Source { swizzle: parser.swizzle()?.map(Select::Component), ..whole })
        })
    }

    /// The lenient dialect takes the first component of a vector.
    pub fn scalar(&mut self) -> Result<Source> {
        self.signed(|parser| {
            let first = parser.tokens.peek();
            let is_number =
                first.kind == Kind::Number || matches!(parser.names.variable(first.text), Some(Variable::Scalar(_)));
            let needs_no_component = is_number && parser.options.generation > Generation::Arb;
            let whole = Source::whole(parser.source_register()?);
            let is_dotted = parser.tokens.eat(".");
            let token = if is_dotted { parser.tokens.take() } else { parser.tokens.peek() };
            let error = token.unexpected("a single component such as `.x`, since the operand is a scalar");
            let components = if is_dotted { parser.components(token)? } else { Some([0, 1, 2, 3].into()) };
            let Some(components) = components else { return Err(error) };
            if components.len() > 1 && (is_dotted || !needs_no_component) {
                parser.tolerance.tolerate(error)?;
            }
            Ok(Source { swizzle: [Select::Component(components[0]); 4], ..whole })
        })
    }

    /// A scalar that holds 32 bits to unpack.
    pub fn packed(&mut self) -> Result<Source> {
        let name = self.tokens.peek();
        if self.names.size(name) == Some(Size::Short) {
            return Err(name.error(format!("{name} is `SHORT`, and so cannot hold a packed value")));
        }
        self.scalar()
    }

    /// `-operand`, or with NVIDIA's options `-|operand|`.
    fn signed(&mut self, operand: impl FnOnce(&mut Self) -> Result<Source>) -> Result<Source> {
        let negate = [self.tokens.minus(); 4];
        if self.options.generation == Generation::Arb || !self.tokens.eat("|") {
            return Ok(Source { negate, ..operand(self)? });
        }
        // A sign between the bars makes no difference.
        self.tokens.minus();
        let source = operand(self)?;
        self.tokens.expect("|")?;
        Ok(Source { negate, absolute: true, ..source })
    }

    /// `.wzyx` or `.x`, if that comes next.
    pub fn swizzle(&mut self) -> Result<[u8; 4]> {
        if !self.tokens.eat(".") {
            return Ok([0, 1, 2, 3]);
        }
        let token = self.tokens.take();
        let expected = "a swizzle of one or four components";
        let Some(components) = self.components(token)? else { return Err(token.unexpected(expected)) };
        if matches!(components.len(), 2 | 3) {
            self.tolerance.tolerate(token.unexpected(expected))?;
        }
        // As in Direct3D's assembly, the last component fills the rest.
        Ok(std::array::from_fn(|at| components[at.min(components.len() - 1)]))
    }

    /// `register, -x, 0, 1, w`
    pub fn extended_swizzle(&mut self) -> Result<Source> {
        let mut source = Source { swizzle: [Select::Zero; 4], ..Source::whole(self.source_register()?) };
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
    pub fn components(&mut self, token: Token<'_>) -> Result<Option<ArrayVec<u8, 4>>> {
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
        let is_constant = name.kind == Kind::Number || name.text == "{";
        if self.options.language.is_nv() {
            if let Some(register) = self.numbered_source()? {
                return Ok(register);
            }
            if is_constant && self.stage == Stage::Vertex {
                self.tolerance.tolerate(name.error("this language has no constants: set a parameter instead"))?;
            }
            if is_constant {
                return self.single_parameter().map(Register::Parameter);
            }
        } else if is_constant || matches!(name.text, "state" | "program") {
            return self.single_parameter().map(Register::Parameter);
        } else if name.text == self.attribute_prefix() {
            return self.attribute_register();
        }
        let register = match self.names.get(self.tokens.take())? {
            Variable::Array(array) => return self.array_element(array, name),
            Variable::Temporary(index, _) => Register::Temporary(index),
            Variable::Attribute(attribute) => Register::Attribute(attribute),
            Variable::Parameter(parameter) => Register::Parameter(parameter),
            Variable::Scalar(value) => Register::Parameter(Parameter::Literal([value; 4])),
            other => return Err(name.error(format!("{name} is {}, and cannot be read", other.description()))),
        };
        if self.tokens.peek().text == "[" {
            return Err(name.error(format!("{name} is not an array")));
        }
        Ok(register)
    }

    fn attribute_register(&mut self) -> Result<Register> {
        let array = if self.eat_relative_binding(self.attribute_prefix(), "texcoord") {
            AttributeArray::TexCoord
        } else if self.eat_relative_binding("vertex", "attrib") {
            AttributeArray::Generic
        } else {
            return self.attribute_binding().map(Register::Attribute);
        };
        Ok(Register::RelativeAttribute(array, self.bracketed_index()?))
    }

    /// Takes `prefix.member`, if an address register is its index.
    pub fn eat_relative_binding(&mut self, prefix: &str, member: &str) -> bool {
        let mut ahead = self.tokens;
        let is_next = [prefix, ".", member].into_iter().all(|text| ahead.eat(text));
        let is_relative = is_next && ahead.peek().text == "[" && ahead.peek_second().kind == Kind::Word;
        let is_taken = is_relative && self.options.generation == Generation::Nv40;
        if is_taken {
            self.tokens = ahead;
        }
        is_taken
    }

    /// `[address.x + 3]`
    pub fn bracketed_index(&mut self) -> Result<Index> {
        self.tokens.expect("[")?;
        let index = self.relative_index()?;
        self.tokens.expect("]")?;
        Ok(index)
    }

    /// `[3]` or `[address.x + 3]`
    fn array_element(&mut self, array: usize, name: Token<'_>) -> Result<Register> {
        if !self.tokens.eat("[") {
            return Err(name.error(format!("{name} is an array, and needs an index")));
        }
        let register = if self.stage == Stage::Vertex && self.tokens.peek().kind == Kind::Word {
            let index = self.relative_index()?;
            if self.names.address_relatively(array) {
                self.tolerance
                    .tolerate(name.error("arrays that are addressed relatively bind the same state vector twice"))?;
            }
            Register::Relative { array, index }
        } else {
            let elements = self.names.array(array);
            Register::Parameter(elements[self.tokens.integer_below(elements.len(), "the array's elements")?])
        };
        self.tokens.expect("]")?;
        Ok(register)
    }

    /// `address.x + 3`
    pub fn relative_index(&mut self) -> Result<Index> {
        Ok(Index {
            address: self.address_register()?,
            component: self.address_component()?,
            offset: self.relative_offset()?,
        })
    }

    pub fn whole_address(&mut self) -> Result<Source> {
        Ok(Source::whole(Register::Address(self.address_register()?)))
    }

    pub fn address_register(&mut self) -> Result<usize> {
        let name = self.tokens.take();
        if self.stage == Stage::Fragment {
            return match name.text {
                "A0" if self.flow.is_in_loop() => Ok(0),
                "A0" => self.tolerance.tolerate(name.error("`A0` has a value only inside a `LOOP`")).map(|()| 0),
                _ => Err(name.unexpected("a number or `A0.x`")),
            };
        }
        match self.names.get(name)? {
            Variable::Address(register) => Ok(register),
            _ => Err(name.error(format!("{name} is not an address register"))),
        }
    }

    /// `.x`, or with NVIDIA's vertex options any one component.
    pub fn address_component(&mut self) -> Result<u8> {
        const COMPONENTS: [(&str, u8); 4] = [("x", 0), ("y", 1), ("z", 2), ("w", 3)];
        if self.tokens.peek().text != "." {
            self.tolerance.tolerate(self.tokens.peek().unexpected("`.x`"))?;
            return Ok(0);
        }
        let is_vector = self.stage == Stage::Vertex && self.options.generation > Generation::Arb;
        self.tokens.member(if is_vector { &COMPONENTS } else { &COMPONENTS[..1] })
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
}

/// The positions in `alphabet` of one to four letters.
fn spell(letters: &str, alphabet: &str) -> Option<ArrayVec<u8, 4>> {
    let positions = letters.chars().map(|letter| Some(alphabet.find(letter)? as u8));
    (1..=4).contains(&letters.len()).then(|| positions.collect())?
}
