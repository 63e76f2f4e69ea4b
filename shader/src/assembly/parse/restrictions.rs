//! What NVIDIA's own languages forbid a program that follows their grammars.

use rustc_hash::FxHashSet;

use crate::assembly::{Instruction, Language, Options, Parameter, Register, ResultBinding, Written};

/// What the cards of the time could not do in one instruction: read two attributes, or two parameters.
pub fn too_many_sources(instruction: &Instruction) -> Option<&'static str> {
    let registers = || instruction.sources.iter().map(|source| source.register);
    let attributes: Vec<_> = registers().filter(|register| matches!(register, Register::Attribute(_))).collect();
    if attributes.iter().any(|&attribute| attribute != attributes[0]) {
        return Some("reads more than one attribute");
    }

    let is_parameter = |register: &Register| matches!(register, Register::Parameter(_) | Register::Relative { .. });
    let parameters: Vec<_> = registers().filter(is_parameter).collect();
    let differ = parameters.iter().any(|&parameter| parameter != parameters[0]);
    (differ && !fit_in_one_constant(&parameters)).then_some("reads more than one parameter")
}

/// Constants count as one while they have only four different numbers among them.
fn fit_in_one_constant(parameters: &[Register]) -> bool {
    let mut numbers = FxHashSet::default();
    for parameter in parameters {
        let Register::Parameter(Parameter::Literal(value)) = parameter else { return false };
        numbers.extend(value.map(f32::to_bits));
    }
    numbers.len() <= 4
}

/// What the program has to write, if it does not.
pub fn missing_result(options: &Options, instructions: &[Instruction]) -> Option<&'static str> {
    let mut written = instructions.iter().filter_map(|instruction| Some(instruction.destination?.register));
    match options.language {
        Language::Arb => None,
        Language::Vertex1 | Language::Vertex1_1 | Language::Vertex2 => {
            let has_position = written.any(|register| register == Written::Result(ResultBinding::Position));
            (!has_position && !options.position_invariant).then_some("`o[HPOS]`")
        }
        Language::VertexState => (!written.any(|it| matches!(it, Written::Parameter(_)))).then_some("a parameter"),
        Language::Fragment1 => (!written.any(|it| matches!(it, Written::Result(_)))).then_some("a colour or a depth"),
    }
}

/// How many instructions a vertex program may have.
pub fn instruction_limit(options: &Options) -> Option<usize> {
    let for_position = if options.position_invariant { 4 } else { 0 };
    match options.language {
        Language::Arb | Language::Fragment1 => None,
        Language::Vertex1 | Language::Vertex1_1 | Language::VertexState => Some(128 - for_position),
        Language::Vertex2 => Some(256 - for_position),
    }
}
