//! `afterglow shader`: compiles a program without a GPU.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use afterglow_shader::assembly::{Assembly, Language};
use afterglow_shader::ir::{Expr, Input, Output, Program, Type};
use afterglow_shader::listing::{Form, Listing};
use afterglow_shader::{Builder, CompareFunction, DepthKey, DepthMode, LinkKey, SamplerKey, Stage, TargetKey};
use afterglow_shader::{Dialect, Varying, fixed, glsl};
use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::print;

/// The options of `afterglow shader`.
#[derive(clap::Args)]
pub struct Options {
    /// An assembly program in one of ARB's or NVIDIA's languages, or a GLSL shader named *.vert or *.frag
    file: PathBuf,
    /// What to print. spirv is binary
    #[arg(long, value_parser = form_parser(), value_delimiter = ',', default_value = "ir,lowered")]
    emit: Vec<Form>,
}

fn form_parser() -> impl TypedValueParser<Value = Form> {
    PossibleValuesParser::new(Form::ALL.map(Form::name))
        .try_map(|name| Form::ALL.into_iter().find(|form| form.name() == name).ok_or("no such form"))
}

impl Options {
    /// Prints the program in each form, or else says why it does not compile.
    pub fn run(self) -> Result<ExitCode> {
        let source = std::fs::read(&self.file).with_context(|| format!("cannot read {}", self.file.display()))?;
        let program = compile(&self.file, &source)?;
        let partner = match program.stage() {
            Stage::Vertex => reader_of(&program),
            Stage::Fragment => fixed::pass_through(),
        };
        let (vertex, fragment) =
            if program.stage() == Stage::Vertex { (&program, &partner) } else { (&partner, &program) };
        let listing = Listing { vertex, fragment, key: &key_for(vertex, fragment) };

        for &form in &self.emit {
            if self.emit.len() > 1 {
                print(format!("--- {} ---\n", form.name()))?;
            }
            print(listing.write(program.stage(), form).map_err(anyhow::Error::from_boxed)?)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn compile(path: &Path, source: &[u8]) -> Result<Program> {
    let name = path.display();
    let text = String::from_utf8_lossy(source);
    // A header on any line counts, so that the parser gets to say what is wrong with the text before it.
    let first_header = text
        .lines()
        .map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t']))
        .find_map(|line| [Stage::Vertex, Stage::Fragment].into_iter().find(|&stage| is_header(line, stage)));
    let glsl_stage = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("vert") => Some(Stage::Vertex),
        Some("frag") => Some(Stage::Fragment),
        _ => None,
    };
    let dialect = Dialect::lenient_if(afterglow_settings::load(None).settings.lenient_glsl);
    match (first_header, glsl_stage) {
        (Some(stage), _) => compile_assembly(dialect, stage, &name.to_string(), source),
        (None, Some(stage)) => compile_glsl(dialect, stage, &text).with_context(|| name.to_string()),
        (None, None) => {
            bail!(
                "{name} is neither ASCII text that starts with a header such as !!ARBvp1.0, nor named *.vert or *.frag"
            )
        }
    }
}

fn is_header(line: &str, stage: Stage) -> bool {
    Language::of(stage).iter().any(|language| line.starts_with(language.header(stage)))
}

fn compile_assembly(dialect: Dialect, stage: Stage, name: &str, source: &[u8]) -> Result<Program> {
    let (assembly, warnings) =
        Assembly::parse_in(dialect, stage, source).map_err(|error| anyhow!(error.render(name, source)))?;
    for warning in warnings {
        eprint!("{}", warning.render(name, source));
    }
    Ok(assembly.translate())
}

fn compile_glsl(dialect: Dialect, stage: Stage, text: &str) -> Result<Program> {
    let shader = glsl::compile(stage, &[text], dialect).map_err(|log| anyhow!("{log}"))?;
    eprint!("{}", shader.log().as_str());
    let executable = glsl::link(&[&shader], &Default::default()).map_err(|log| anyhow!("{log}"))?;
    eprint!("{}", executable.log.as_str());
    executable.vertex.or(executable.fragment).context("the shader has no code")
}

/// A fragment program that uses all that `vertex` hands on, so that linking removes none of it.
fn reader_of(vertex: &Program) -> Program {
    let b = Builder::new(Stage::Fragment);
    let varyings = vertex.outputs().into_iter().filter_map(|output| match output {
        Output::Varying(Varying::BackColor) => Some(Varying::Color),
        Output::Varying(Varying::BackSecondaryColor) => Some(Varying::SecondaryColor),
        Output::Varying(varying) => Some(varying),
        _ => None,
    });
    b.store(Output::Color, varyings.fold(b.zero(Type::VEC4), |sum, varying| sum + b.load(Input::Varying(varying))));
    b.finish()
}

/// The plainest state under which all that the programs write and sample has an effect.
fn key_for(vertex: &Program, fragment: &Program) -> LinkKey {
    let mut key = LinkKey { depth_buffer: true, ..LinkKey::default() };
    key.capabilities.max_varyings = u8::MAX;
    key.two_sided = [Varying::BackColor, Varying::BackSecondaryColor]
        .into_iter()
        .any(|color| vertex.writes(Output::Varying(color)));
    for (buffer, target) in (0..).zip(&mut key.targets) {
        *target = (buffer == 0 || fragment.writes(Output::Data(buffer))).then(TargetKey::default);
    }
    let depth = Some(DepthKey { mode: DepthMode::Luminance, compare: Some(CompareFunction::LessEqual) });
    key.samplers.extend(vertex.exprs().chain(fragment.exprs()).filter_map(|expr| match expr {
        Expr::Sample(lookup) if lookup.reference.is_some() => {
            Some((lookup.sampler, SamplerKey { depth, ..SamplerKey::default() }))
        }
        _ => None,
    }));
    key
}
