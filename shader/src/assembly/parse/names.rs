//! The variables that a program declares, and the parameters that it binds.

use rustc_hash::{FxHashMap, FxHashSet};

use super::mnemonic::Mnemonic;
use super::tokens::{Kind, Token};
use super::{Result, numbered};
use crate::assembly::{AttributeBinding, Options, Parameter, ResultBinding};
use crate::{Stage, StateVar};

/// How many elements all arrays may have together. Arrays can bind the same ranges over and over, so without this a
/// short text could ask for any amount of memory.
const ARRAY_ELEMENTS: usize = 1 << 16;

/// The least precision that a declaration asks for. All have 32 bits, but the short ones cannot hold packed values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Short,
    Long,
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub enum Variable {
    Temporary(usize, Option<Size>),
    /// A temporary that is only there so that an instruction can set the condition codes.
    WriteOnly(usize),
    /// A constant that needs no component to be a scalar operand.
    Scalar(f32),
    Address(usize),
    Attribute(AttributeBinding),
    Result(ResultBinding, Option<Size>),
    Parameter(Parameter),
    Array(usize),
}

impl Variable {
    pub fn description(self) -> &'static str {
        match self {
            Self::Temporary(..) => "a temporary",
            Self::WriteOnly(_) => "a write-only register",
            Self::Scalar(_) => "a constant",
            Self::Address(_) => "an address register",
            Self::Attribute(_) => "an attribute",
            Self::Result(..) => "a result",
            Self::Parameter(_) => "a parameter",
            Self::Array(_) => "a parameter array",
        }
    }
}

pub struct Names<'a> {
    stage: Stage,
    /// They decide which words are reserved.
    pub options: Options,
    variables: FxHashMap<&'a str, Variable>,
    temporaries: usize,
    address_registers: usize,
    arrays: Vec<Vec<Parameter>>,
    array_elements: usize,
    /// The arrays that are read through an address register, and the state that they bind.
    relative_arrays: FxHashSet<usize>,
    relative_state: FxHashSet<StateVar>,
    /// How often they bind a vector again. Each time takes another place in a table.
    repeated_state: usize,
    state: FxHashSet<StateVar>,
    literals: FxHashSet<[u32; 4]>,
}

impl<'a> Names<'a> {
    pub fn new(stage: Stage, options: Options) -> Self {
        Self {
            stage,
            options,
            variables: FxHashMap::default(),
            temporaries: 0,
            address_registers: 0,
            arrays: Vec::new(),
            array_elements: 0,
            relative_arrays: FxHashSet::default(),
            relative_state: FxHashSet::default(),
            repeated_state: 0,
            state: FxHashSet::default(),
            literals: FxHashSet::default(),
        }
    }

    pub fn require_name(&self, token: Token<'_>) -> Result<()> {
        if token.kind != Kind::Word || token.text.starts_with(|first: char| first.is_ascii_digit()) {
            Err(token.unexpected("a name"))
        } else if self.is_reserved(token.text) {
            Err(token.error(format!("{token} is a reserved word")))
        } else {
            Ok(())
        }
    }

    /// The token's text, if a new variable may have it as its name.
    pub fn unused(&self, token: Token<'a>) -> Result<&'a str> {
        self.require_name(token)?;
        match self.variables.get(token.text) {
            Some(variable) => Err(token.error(format!("{token} is already declared, as {}", variable.description()))),
            None => Ok(token.text),
        }
    }

    /// The size that the variable of this name was declared with.
    pub fn size(&self, token: Token<'_>) -> Option<Size> {
        match self.variable(token.text) {
            Some(Variable::Temporary(_, size) | Variable::Result(_, size)) => size,
            _ => None,
        }
    }

    pub fn establish(&mut self, name: &'a str, variable: Variable) {
        self.variables.insert(name, variable);
    }

    pub fn variable(&self, name: &str) -> Option<Variable> {
        self.variables.get(name).copied().or_else(|| numbered::register(self.options.language, name))
    }

    pub fn get(&self, token: Token<'_>) -> Result<Variable> {
        match self.variable(token.text) {
            Some(variable) => Ok(variable),
            None if self.options.language.is_nv() && self.stage == Stage::Vertex => Err(token.unexpected("a register")),
            None if token.kind != Kind::Word || self.is_reserved(token.text) => Err(token.unexpected("a variable")),
            None => Err(token.error(format!("{token} is not declared"))),
        }
    }

    fn is_reserved(&self, word: &str) -> bool {
        let is_instruction = || Mnemonic::parse(word, self.stage, &self.options).is_some();
        match word {
            _ if self.options.language.is_nv() => {
                self.stage == Stage::Fragment && numbered::is_keyword(word) || is_instruction()
            }
            "ALIAS" | "ATTRIB" | "END" | "OPTION" | "OUTPUT" | "PARAM" | "TEMP" | "program" | "result" | "state" => {
                true
            }
            "ADDRESS" | "vertex" => self.stage == Stage::Vertex,
            "fragment" | "texture" => self.stage == Stage::Fragment,
            _ => is_instruction(),
        }
    }

    pub fn new_temporary(&mut self, size: Option<Size>) -> Variable {
        self.temporaries += 1;
        Variable::Temporary(self.temporaries - 1, size)
    }

    pub fn new_address_register(&mut self) -> Variable {
        self.address_registers += 1;
        Variable::Address(self.address_registers - 1)
    }

    pub fn new_array(&mut self, elements: Vec<Parameter>) -> std::result::Result<Variable, String> {
        self.array_elements += elements.len();
        if self.array_elements > ARRAY_ELEMENTS {
            return Err(format!("a program's arrays hold at most {ARRAY_ELEMENTS} parameters together"));
        }
        self.arrays.push(elements);
        Ok(Variable::Array(self.arrays.len() - 1))
    }

    /// The array of a language that has only one, which is made at its first use.
    pub fn only_array(&mut self, elements: impl Iterator<Item = Parameter>) -> usize {
        if self.arrays.is_empty() {
            self.arrays.push(elements.collect());
        }
        0
    }

    pub fn array(&self, array: usize) -> &[Parameter] {
        &self.arrays[array]
    }

    /// Notes that `array` is read through an address register. Says whether that makes such arrays bind one state
    /// vector twice.
    pub fn address_relatively(&mut self, array: usize) -> bool {
        if !self.relative_arrays.insert(array) {
            return false;
        }
        let repeats_before = self.repeated_state;
        for parameter in &self.arrays[array] {
            if let Parameter::State(state) = *parameter {
                self.repeated_state += usize::from(!self.relative_state.insert(state));
            }
        }
        self.repeated_state > repeats_before
    }

    /// Counts a binding, explicit or implicit, against the limit.
    pub fn bind(&mut self, parameter: Parameter) {
        match parameter {
            Parameter::Literal(value) => self.literals.insert(numeric_identity(value)),
            Parameter::State(state) => self.state.insert(state),
        };
    }

    /// Distinct vectors count once, but each constant of a relatively addressed array counts (2.14.3.7).
    pub fn parameters(&self) -> usize {
        let relative = self.relative_arrays.iter().flat_map(|&array| &self.arrays[array]);
        let relative_literals: Vec<_> = relative
            .filter_map(|parameter| match *parameter {
                Parameter::Literal(value) => Some(numeric_identity(value)),
                Parameter::State(_) => None,
            })
            .collect();
        let repeats = relative_literals.len() - relative_literals.iter().collect::<FxHashSet<_>>().len();
        self.state.len() + self.literals.len() + repeats + self.repeated_state
    }

    pub fn temporaries(&self) -> usize {
        self.temporaries
    }

    pub fn address_registers(&self) -> usize {
        self.address_registers
    }

    pub fn into_arrays(self) -> Vec<Vec<Parameter>> {
        self.arrays
    }
}

/// Equal for numerically equal vectors: adding zero turns -0 into 0.
fn numeric_identity(value: [f32; 4]) -> [u32; 4] {
    value.map(|component| (component + 0.0).to_bits())
}
