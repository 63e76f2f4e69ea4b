//! The grammars of ARB_vertex_program (2.14.2) and ARB_fragment_program (3.11.2), by recursive descent. NVIDIA's own
//! languages have the same instructions, and differ in how they name registers (`numbered`).

mod binding;
mod flow;
mod instruction;
mod mnemonic;
mod names;
mod numbered;
mod operand;
mod restrictions;
mod state;
#[cfg(test)]
mod tests;
mod tokens;
mod tolerance;

use rustc_hash::{FxHashMap, FxHashSet};

use self::binding::Arity;
use self::flow::Flow;
use self::names::{Names, Size, Variable};
use self::tokens::{Kind, Tokens};
use self::tolerance::Tolerance;
use super::flow::Length;
use super::{
    Assembly, AttributeBinding, EXECUTED_INSTRUCTIONS, Error, GENERIC_ATTRIBUTES, Generation, Instruction, Language,
    NamedParameter, Options, Parameter, Precision, Resources, ResultBinding, Warning, Written,
};
use crate::{Dialect, FogMode, Stage};

type Result<T> = std::result::Result<T, Error>;

/// The string that an ARB program of `stage` starts with.
pub fn header(stage: Stage) -> &'static str {
    Language::Arb.header(stage)
}

pub fn parse(stage: Stage, source: &[u8], dialect: Dialect) -> Result<(Assembly, Vec<Warning>)> {
    let mut tolerance = Tolerance::new(dialect);
    let (language, start) = tolerance.header(stage, source)?;
    let options = Options { language, generation: language.generation(), ..Options::default() };
    let text = tolerance.without_stray_bytes(source, start)?;
    let mut parser = Parser {
        stage,
        tokens: Tokens::new(&text, start),
        tolerance: &mut tolerance,
        options,
        names: Names::new(stage, options),
        named: Vec::new(),
        attributes: FxHashSet::default(),
        attribute_rows: Default::default(),
        instructions: Vec::new(),
        flow: Flow::default(),
        result_sizes: FxHashMap::default(),
    };
    while parser.tokens.eat("OPTION") {
        parser.option()?;
        parser.tokens.expect(";")?;
    }
    while parser.tokens.peek().text != "END" {
        if !parser.label()? {
            parser.statement()?;
            parser.tokens.expect(";")?;
        }
    }
    let start = parser.flow.finish(&mut parser.instructions, parser.tokens.peek())?;
    let of_whole = |message| Error::new(source.len()..source.len(), message);
    if let Some(limit) = restrictions::instruction_limit(&parser.options).filter(|&it| parser.instructions.len() > it) {
        parser.tolerance.tolerate(of_whole(format!("the program has more than {limit} instructions")))?;
    }
    if let Some(missing) = restrictions::missing_result(&parser.options, &parser.instructions) {
        parser.tolerance.tolerate(of_whole(format!("the program has to write {missing}")))?;
    }
    let assembly = parser.finish(start).map_err(of_whole)?;
    Ok((assembly, tolerance.warnings))
}

struct Parser<'a> {
    stage: Stage,
    tokens: Tokens<'a>,
    tolerance: &'a mut Tolerance,
    options: Options,
    names: Names<'a>,
    named: Vec<NamedParameter>,
    /// Every attribute bound so far, by a declaration or an operand.
    attributes: FxHashSet<AttributeBinding>,
    /// The spelling that has claimed each pair of aliased vertex attributes.
    attribute_rows: [Option<&'a str>; GENERIC_ATTRIBUTES],
    instructions: Vec<Instruction>,
    flow: Flow<'a>,
    /// The size of the variables through which each result has been written.
    result_sizes: FxHashMap<ResultBinding, Size>,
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

        fn raise(generation: &mut Generation, least: Generation) -> bool {
            *generation = least.max(*generation);
            true
        }
        let token = self.tokens.take();
        let options = &mut self.options;
        let header = options.language.header(self.stage);
        let unknown = token.error(format!("{token} is not an option of `{header}` here"));
        let consistent = match (self.stage, token.text) {
            (_, "NV_position_invariant") if matches!(options.language, Language::Vertex1_1 | Language::Vertex2) => {
                switch_on(&mut options.position_invariant)
            }
            _ if options.language.is_nv() => return Err(unknown),
            (Stage::Vertex, "ARB_position_invariant") => switch_on(&mut options.position_invariant),
            (Stage::Vertex, "NV_vertex_program2") | (Stage::Fragment, "NV_fragment_program") => {
                raise(&mut options.generation, Generation::Nv30)
            }
            (Stage::Vertex, "NV_vertex_program3") | (Stage::Fragment, "NV_fragment_program2") => {
                raise(&mut options.generation, Generation::Nv40)
            }
            (Stage::Fragment, "ARB_fog_linear") => choose(&mut options.fog, FogMode::Linear),
            (Stage::Fragment, "ARB_fog_exp") => choose(&mut options.fog, FogMode::Exp),
            (Stage::Fragment, "ARB_fog_exp2") => choose(&mut options.fog, FogMode::Exp2),
            (Stage::Fragment, "ARB_precision_hint_fastest") => choose(&mut options.precision, Precision::Fastest),
            (Stage::Fragment, "ARB_precision_hint_nicest") => choose(&mut options.precision, Precision::Nicest),
            (Stage::Fragment, "ARB_draw_buffers" | "ATI_draw_buffers") => switch_on(&mut options.draw_buffers),
            (stage, "ARB_fragment_program_shadow")
                if stage == Stage::Fragment || options.generation == Generation::Nv40 =>
            {
                switch_on(&mut options.shadow)
            }
            (Stage::Fragment, "ARB_fragment_coord_origin_upper_left") => {
                switch_on(&mut options.conventions.origin_upper_left)
            }
            (Stage::Fragment, "ARB_fragment_coord_pixel_center_integer") => {
                switch_on(&mut options.conventions.pixel_center_integer)
            }
            _ if token.kind != Kind::Word => return Err(token.unexpected("the name of an option")),
            _ => return Err(unknown),
        };
        self.names.options = self.options;
        let contradiction = token.error(format!("{token} contradicts an earlier option"));
        match token.text {
            _ if consistent => Ok(()),
            // Neither hint changes the picture, as a fog mode would.
            "ARB_precision_hint_fastest" | "ARB_precision_hint_nicest" => self.tolerance.tolerate(contradiction),
            _ => Err(contradiction),
        }
    }

    fn statement(&mut self) -> Result<()> {
        let keyword = self.tokens.peek();
        if keyword.text == ";" {
            return self.tolerance.tolerate(keyword.unexpected("an instruction, a declaration or `END`"));
        }
        self.tokens.take();
        match keyword.text {
            _ if self.options.language.is_nv() => self.numbered_statement(keyword),
            "TEMP" | "OUTPUT" => self.sized_declaration(keyword.text, None),
            "SHORT" | "LONG" if self.stage == Stage::Fragment && self.options.generation > Generation::Arb => {
                let declared = self.tokens.one_of(&[("TEMP", "TEMP"), ("OUTPUT", "OUTPUT")])?;
                self.sized_declaration(declared, Some(if keyword.text == "SHORT" { Size::Short } else { Size::Long }))
            }
            "ADDRESS" if self.stage == Stage::Vertex => self.name_list(Names::new_address_register),
            "ATTRIB" => self.definition(|parser| parser.attribute_binding().map(Variable::Attribute)),

            "ALIAS" => self.definition(|parser| parser.names.get(parser.tokens.take())),
            "PARAM" if self.tokens.peek_second().text == "[" => self.parameter_array(),
            "PARAM" => self.definition(|parser| parser.single_parameter().map(Variable::Parameter)),
            "OPTION" => {
                self.tolerance.tolerate(keyword.error("options must come before every other statement"))?;
                self.option()
            }
            _ if keyword.kind == Kind::Word => self.instruction(keyword),
            _ => Err(keyword.unexpected("an instruction, a declaration or `END`")),
        }
    }

    /// What follows `TEMP` or `OUTPUT`.
    fn sized_declaration(&mut self, keyword: &str, size: Option<Size>) -> Result<()> {
        match keyword {
            "TEMP" => self.name_list(|names| names.new_temporary(size)),
            _ => self.definition(|parser| Ok(Variable::Result(parser.result_binding()?, size))),
        }
    }

    /// `name, name, ...`
    fn name_list(&mut self, create: impl Fn(&mut Names<'a>) -> Variable) -> Result<()> {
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
        if let Some(size) = size.map(|size| size as usize).filter(|&size| size != elements.len()) {
            let message =
                format!("`{name}` is declared with {} elements but binds {}", size_token.text, elements.len());
            if !(1..=limit).contains(&size) {
                return Err(size_token.error(message));
            }
            self.tolerance.tolerate(size_token.error(message))?;
            if size > elements.len() {
                let zero = Parameter::Literal([0.0; 4]);
                self.names.bind(zero);
                elements.resize(size, zero);
            }
        }
        let array = self.names.new_array(elements).map_err(|message| size_token.error(message))?;
        self.names.establish(name, array);
        Ok(())
    }

    /// Applies the restrictions that need the whole program.
    fn finish(mut self, start: usize) -> std::result::Result<Assembly, String> {
        // In the lenient dialect, a program may turn out to have several colours after it has written the first.
        for destination in self.instructions.iter_mut().filter_map(|instruction| instruction.destination.as_mut()) {
            if self.options.draw_buffers && destination.register == Written::Result(ResultBinding::FragmentColor) {
                destination.register = Written::Result(ResultBinding::DrawBuffer(0));
            }
        }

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
        // A fragment program's calls are replaced by their subroutines.
        if self.stage == Stage::Fragment
            && Length::of_program(&self.instructions, start).written > EXECUTED_INSTRUCTIONS
        {
            return Err(format!(
                "with its subroutines in place of its calls, the program has more than {EXECUTED_INSTRUCTIONS} instructions"
            ));
        }
        Ok(Assembly {
            stage: self.stage,
            start,
            options: self.options,
            instructions: self.instructions,
            arrays: self.names.into_arrays(),
            named: self.named,
            resources,
        })
    }
}
