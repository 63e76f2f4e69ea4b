//! The grammars of ARB_vertex_program (2.14.2) and ARB_fragment_program (3.11.2), by recursive descent.

mod binding;
mod instruction;
mod names;
mod state;
#[cfg(test)]
mod tests;
mod tokens;

use rustc_hash::FxHashSet;

use self::binding::Arity;
use self::names::{Names, Variable};
use self::tokens::{Kind, Tokens};
use super::{
    Assembly, AttributeBinding, Error, GENERIC_ATTRIBUTES, Instruction, Options, Parameter, Precision, Resources,
};
use crate::{FogMode, Stage};

type Result<T> = std::result::Result<T, Error>;

/// The string that a program of `stage` starts with.
pub fn header(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "!!ARBvp1.0",
        Stage::Fragment => "!!ARBfp1.0",
    }
}

pub fn parse(stage: Stage, source: &[u8]) -> Result<Assembly> {
    check_header(stage, source)?;
    let mut parser = Parser {
        stage,
        tokens: Tokens::new(source, header(stage).len()),
        options: Options::default(),
        names: Names::new(stage),
        attributes: FxHashSet::default(),
        attribute_rows: Default::default(),
        instructions: Vec::new(),
    };
    while parser.tokens.eat("OPTION") {
        parser.option()?;
        parser.tokens.expect(";")?;
    }
    while !parser.tokens.eat("END") {
        parser.statement()?;
        parser.tokens.expect(";")?;
    }
    parser.finish().map_err(|message| Error::new(source.len()..source.len(), message))
}

fn check_header(stage: Stage, source: &[u8]) -> Result<()> {
    let header = header(stage);
    if source.starts_with(header.as_bytes()) {
        return Ok(());
    }
    let instead = match source {
        [0xef, 0xbb, 0xbf, ..] => ", not with a byte order mark",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'!', 0, ..] | [0, b'!', ..] => " in ASCII, not UTF-16",
        [b' ' | b'\t' | b'\r' | b'\n' | b'#', ..] => ", with no white space or comment before it",
        _ => "",
    };
    Err(Error::new(0..0, format!("the program must start with `{header}`{instead}")))
}

struct Parser<'a> {
    stage: Stage,
    tokens: Tokens<'a>,
    options: Options,
    names: Names<'a>,
    /// Every attribute bound so far, by a declaration or an operand.
    attributes: FxHashSet<AttributeBinding>,
    /// The spelling that has claimed each pair of aliased vertex attributes.
    attribute_rows: [Option<&'a str>; GENERIC_ATTRIBUTES],
    instructions: Vec<Instruction>,
}

impl<'a> Parser<'a> {
    fn option(&mut self) -> Result<()> {
        /// Sets an option that may be repeated but not contradicted, and says whether that held.
        fn choose<T: PartialEq + Copy>(slot: &mut Option<T>, value: T) -> bool {
            *slot.get_or_insert(value) == value
        }
        fn switch_on(flag: &mut bool) -> bool {
            *flag = true;
            true
        }

        let token = self.tokens.take();
        let options = &mut self.options;
        let consistent = match (self.stage, token.text) {
            (Stage::Vertex, "ARB_position_invariant") => switch_on(&mut options.position_invariant),
            (Stage::Fragment, "ARB_fog_linear") => choose(&mut options.fog, FogMode::Linear),
            (Stage::Fragment, "ARB_fog_exp") => choose(&mut options.fog, FogMode::Exp),
            (Stage::Fragment, "ARB_fog_exp2") => choose(&mut options.fog, FogMode::Exp2),
            (Stage::Fragment, "ARB_precision_hint_fastest") => choose(&mut options.precision, Precision::Fastest),
            (Stage::Fragment, "ARB_precision_hint_nicest") => choose(&mut options.precision, Precision::Nicest),
            (Stage::Fragment, "ARB_draw_buffers" | "ATI_draw_buffers") => switch_on(&mut options.draw_buffers),
            (Stage::Fragment, "ARB_fragment_program_shadow") => switch_on(&mut options.shadow),
            _ if token.kind != Kind::Word => return Err(token.unexpected("the name of an option")),
            _ => return Err(token.error(format!("{token} is not an option of `{}` here", header(self.stage)))),
        };
        if consistent { Ok(()) } else { Err(token.error(format!("{token} contradicts an earlier option"))) }
    }

    fn statement(&mut self) -> Result<()> {
        let keyword = self.tokens.take();
        match keyword.text {
            "TEMP" => self.name_list(Names::new_temporary),
            "ADDRESS" if self.stage == Stage::Vertex => self.name_list(Names::new_address_register),
            "ATTRIB" => self.definition(|parser| parser.attribute_binding().map(Variable::Attribute)),
            "OUTPUT" => self.definition(|parser| parser.result_binding().map(Variable::Result)),
            "ALIAS" => self.definition(|parser| parser.names.get(parser.tokens.take())),
            "PARAM" if self.tokens.peek_second().text == "[" => self.parameter_array(),
            "PARAM" => self.definition(|parser| parser.single_parameter().map(Variable::Parameter)),
            "OPTION" => Err(keyword.error("options must come before every other statement")),
            _ if keyword.kind == Kind::Word => self.instruction(keyword),
            _ => Err(keyword.unexpected("an instruction, a declaration or `END`")),
        }
    }

    /// `name, name, ...`
    fn name_list(&mut self, create: fn(&mut Names<'a>) -> Variable) -> Result<()> {
        loop {
            let name = self.names.unused(self.tokens.take())?;
            let variable = create(&mut self.names);
            self.names.establish(name, variable);
            if !self.tokens.eat(",") {
                return Ok(());
            }
        }
    }

    /// `name = value`
    fn definition(&mut self, value: impl FnOnce(&mut Self) -> Result<Variable>) -> Result<()> {
        let name = self.names.unused(self.tokens.take())?;
        self.tokens.expect("=")?;
        let variable = value(self)?;
        self.names.establish(name, variable);
        Ok(())
    }

    /// `name[size] = { item, item, ... }`
    fn parameter_array(&mut self) -> Result<()> {
        let name = self.names.unused(self.tokens.take())?;
        self.tokens.expect("[")?;
        let size_token = self.tokens.peek();
        let size = if size_token.text == "]" { None } else { Some(self.tokens.integer()?) };
        for punctuation in ["]", "=", "{"] {
            self.tokens.expect(punctuation)?;
        }

        let limit = Resources::limits(self.stage).parameters;
        let mut elements: Vec<Parameter> = Vec::new();
        loop {
            let item = self.tokens.peek();
            elements.extend(self.parameters(Arity::Multiple)?);
            if elements.len() > limit {
                return Err(item.error(format!("an array holds at most {limit} parameters")));
            }
            if !self.tokens.eat(",") {
                break;
            }
        }
        self.tokens.expect("}")?;
        if size.is_some_and(|size| size as usize != elements.len()) {
            let (size, bound) = (size_token.text, elements.len());
            return Err(size_token.error(format!("`{name}` is declared with {size} elements but binds {bound}")));
        }
        let array = self.names.new_array(elements).map_err(|message| size_token.error(message))?;
        self.names.establish(name, array);
        Ok(())
    }

    /// Applies the restrictions that need the whole program.
    fn finish(self) -> std::result::Result<Assembly, String> {
        let resources = Resources {
            temporaries: self.names.temporaries(),
            parameters: self.names.parameters(),
            attributes: self.attributes.len(),
            address_registers: self.names.address_registers(),
            ..Resources::of_instructions(self.stage, &self.instructions)
        };
        if let Some(excess) = resources.excess(&Resources::available(self.stage, &self.options)) {
            return Err(excess);
        }
        Ok(Assembly {
            stage: self.stage,
            options: self.options,
            instructions: self.instructions,
            arrays: self.names.into_arrays(),
            resources,
        })
    }
}
