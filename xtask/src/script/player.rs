//! The process that reads scripts and makes their calls.

use std::collections::HashMap;
use std::ffi::c_void;
use std::io::{self, BufRead, BufWriter, Read};

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;

use super::context::Egl;
use super::observation::{Element, Observation, Quantity};
use super::registry::{self, Argument, Registry, Type};

/// How far a nudge moves a real number of magnitude 1: a quarter of an 8-bit step, or 1/60 of a pixel.
const NUDGE: f64 = 1e-3;
/// Zeros after each array, so that a step which has lost the one that limited it reads and writes only its own memory.
const SLACK: usize = 1 << 15;
const BUFFER_MAP_POINTER: usize = 0x88BD;
const BUFFER_MAP_LENGTH: usize = 0x9120;

/// Answers each request on standard input, a line with a nudge and a length and then a script, on standard output.
///
/// libglvnd falls back to another driver without a word, so the renderer's name must start with `renderer`.
pub fn serve(renderer: &str) -> Result<()> {
    let egl = Egl::open()?;
    let registry = Registry::load();
    let found = egl.renderer()?;
    ensure!(found.starts_with(renderer), "the renderer is {found}, not {renderer}");
    let (mut input, mut output) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    let mut addresses = HashMap::new();
    loop {
        let mut header = String::new();
        input.read_line(&mut header)?;
        let Some((nudge, length)) = header.trim_end().split_once(' ') else { return Ok(()) };
        let script = io::read_to_string(input.by_ref().take(length.parse()?))?;
        let mut player = Player {
            egl: &egl,
            registry: &registry,
            addresses: &mut addresses,
            nudge: nudge.parse()?,
            rest: "",
            variables: HashMap::from([("nth", 1)]),
            arrays: Vec::new(),
            observations: Vec::new(),
        };
        egl.with_context(|| player.play(&script))?;
        Observation::write(&player.observations, &mut output)?;
    }
}

struct Player<'a> {
    egl: &'a Egl,
    registry: &'a Registry,
    addresses: &'a mut HashMap<String, *const c_void>,
    /// If it is not 0, the seed of a small change to each number that has a fraction.
    nudge: u64,
    /// What is left of the step.
    rest: &'a str,
    variables: HashMap<&'a str, usize>,
    /// GL may keep pointers to them for as long as the context lives.
    arrays: Vec<Vec<u8>>,
    observations: Vec<Observation>,
}

impl<'a> Player<'a> {
    fn play(&mut self, script: &'a str) -> Result<()> {
        for (number, step) in super::steps(script).into_iter().enumerate() {
            let first = self.observations.len();
            for text in [step, Observation::ERROR] {
                self.rest = text;
                self.statements().with_context(|| format!("before `{:.60}` in `{step:.200}`", self.rest))?;
            }
            self.observations[first..].iter_mut().for_each(|observation| observation.step = number);
        }
        Ok(())
    }

    fn statements(&mut self) -> Result<()> {
        while !self.rest.is_empty() {
            self.statement()?;
        }
        Ok(())
    }

    /// Plays the rest of the step many times. Its arrays last for only one of them.
    fn repeat(&mut self) -> Result<()> {
        let count = self.number()? as usize;
        ensure!(self.eat(')') && self.eat(';'), "`);` is missing");
        let body = self.rest;
        let arrays = self.arrays.len();
        for _ in 0..count {
            *self.variables.entry("nth").or_default() += 1;
            self.rest = body;
            self.statements()?;
            self.arrays.truncate(arrays);
        }
        Ok(())
    }

    /// Copies an array to the start of the buffer that is mapped at a target, as a program does through the pointer.
    fn write_mapped(&mut self) -> Result<()> {
        let target = self.number()? as usize;
        let size = self.number()? as usize;
        let data = self.pointer(Type { element: None, pointers: 1 })?;
        ensure!(self.eat(')'), "`)` is missing");
        ensure!(size <= SLACK, "{size} bytes may be more than the array has");
        let mut address = 0_usize;
        let mut room = 0_i32;
        let pointer_query = [target, BUFFER_MAP_POINTER, &raw mut address as usize].map(Argument::Word);
        let length_query = [target, BUFFER_MAP_LENGTH, &raw mut room as usize].map(Argument::Word);
        // SAFETY: each query writes one value of its variable's type. The copy stays inside the mapping that they
        // describe, and inside the array's slack.
        unsafe {
            registry::call(self.egl.address("glGetBufferPointerv")?, &pointer_query)?;
            registry::call(self.egl.address("glGetBufferParameteriv")?, &length_query)?;
            if address != 0 {
                std::ptr::copy_nonoverlapping(data as *const u8, address as *mut u8, size.min(room as usize));
            }
        }
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        let text = self.rest;
        let first = self.observations.len();
        let word = self.word();
        if word == "repeat" && self.eat('(') {
            return self.repeat();
        } else if word == "usage" && self.eat('(') && self.eat(')') {
            self.observe(
                Quantity::Exact,
                Element::UNSIGNED_INT,
                super::Usage::sample()?.map(u32::to_ne_bytes).concat(),
            );
        } else if word == "write_mapped" && self.eat('(') {
            self.write_mapped()?;
        } else if self.eat('=') {
            let name = self.word();
            let value = self.call(name)?.context("the call returns nothing")?;
            self.variables.insert(word, value);
        } else if let Some(value) = self.call(word)? {
            self.observe(Quantity::Exact, Element::UNSIGNED_INT, (value as u32).to_ne_bytes().into());
        }
        let call = text[..text.len() - self.rest.len()].trim();
        self.observations[first..].iter_mut().for_each(|observation| observation.call = call.into());
        while self.eat(';') {}
        Ok(())
    }

    fn call(&mut self, name: &str) -> Result<Option<usize>> {
        let command = self.registry.commands.get(name).with_context(|| format!("there is no command `{name}`"))?;
        ensure!(self.eat('('), "`(` is missing");
        let arguments: Vec<_> = command.parameters.iter().map(|&ty| self.argument(ty)).collect::<Result<_>>()?;
        ensure!(self.eat(')'), "{name} takes {} arguments", arguments.len());
        if !self.addresses.contains_key(name) {
            self.addresses.insert(name.into(), self.egl.address(name)?);
        }
        // SAFETY: the registry gave the arguments' kinds, and a script gives each call as much memory as it asks for.
        let result = unsafe { registry::call(self.addresses[name], &arguments)? };
        Ok(command.returns.element.map(|element| result & (usize::MAX >> (usize::BITS as usize - 8 * element.size()))))
    }

    fn argument(&mut self, ty: Type) -> Result<Argument> {
        Ok(match ty {
            Type { pointers: 1.., .. } => Argument::Word(self.pointer(ty)?),
            Type { element: Some(Element::FLOAT), .. } => Argument::Float(self.real()? as f32),
            Type { element: Some(Element::DOUBLE), .. } => Argument::Double(self.real()?),
            _ => Argument::Word(self.number()? as i64 as usize),
        })
    }

    fn pointer(&mut self, ty: Type) -> Result<usize> {
        let mut bytes = Vec::new();
        if let Some((text, rest)) = self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            self.rest = rest;
            self.eat(',');
            let address = self.keep(text.into());
            return Ok(if ty.pointers == 2 { self.keep(address.to_ne_bytes().into()) } else { address });
        } else if self.eat('{') {
            let element = ty.element.context("the array has no type")?;
            while !self.eat('}') {
                element.encode(self.real()?, &mut bytes);
            }
        } else {
            let start = self.rest;
            let word = self.word();
            if word != "random" && Quantity::named(word).is_none() {
                self.rest = start;
                return Ok(self.number()? as usize);
            }
            ensure!(self.eat('('), "`(` is missing");
            let element = Element::from_gl(self.number()? as u32)?;
            let count = self.number()? as usize;
            if let Some(quantity) = Quantity::named(word) {
                ensure!(self.eat(')'), "`)` is missing");
                self.eat(',');
                let mut room = vec![0; count * element.size() + SLACK];
                room.truncate(count * element.size());
                return Ok(self.observe(quantity, element, room));
            }
            let least = self.number()?;
            let most = self.number()?;
            let mut rng = Rng::with_seed(self.number()? as u64);
            for _ in 0..count {
                let value = least + (most - least + f64::from(!element.is_real())) * rng.f64();
                element.encode(if element.is_real() { self.nudged(value) } else { value.floor() }, &mut bytes);
            }
            ensure!(self.eat(')'), "`)` is missing");
        }
        self.eat(',');
        Ok(self.keep(bytes))
    }

    /// A number, enumerants with `|` between them, a variable or a call, and the comma after it.
    fn number(&mut self) -> Result<f64> {
        let word = self.word();
        let mut value = match word.as_bytes() {
            [b'G', b'L', b'_', ..] => f64::from(*self.registry.enums.get(word).with_context(|| format!("no {word}"))?),
            [b'g', b'l', ..] => self.call(word)?.context("the call returns nothing")? as f64,
            b"length" => self.rest.split('"').nth(1).context("no string follows")?.len() as f64,
            // The step that sets a variable may have been taken out.
            [b'a'..=b'z', ..] => self.variables.get(word).map_or(0.0, |&value| value as f64),
            [] => bail!("a number is missing"),
            _ => word.parse()?,
        };
        if self.eat('|') {
            value = (value as u32 | self.number()? as u32).into();
        }
        self.eat(',');
        Ok(value)
    }

    fn real(&mut self) -> Result<f64> {
        self.number().map(|value| self.nudged(value))
    }

    /// Equal numbers move alike, so that what is drawn twice still meets itself.
    fn nudged(&self, value: f64) -> f64 {
        if self.nudge == 0 || !value.is_finite() || value.fract() == 0.0 {
            return value;
        }
        let direction = Rng::with_seed(value.to_bits() ^ self.nudge).f64() * 2.0 - 1.0;
        value + NUDGE * direction * value.abs().max(1.0)
    }

    fn keep(&mut self, bytes: Vec<u8>) -> usize {
        let mut array = vec![0; bytes.len() + SLACK];
        array[..bytes.len()].copy_from_slice(&bytes);
        self.arrays.push_mut(array).as_mut_ptr() as usize
    }

    fn observe(&mut self, quantity: Quantity, element: Element, bytes: Vec<u8>) -> usize {
        let observation = Observation { step: 0, call: String::new(), quantity, element, bytes };
        self.observations.push_mut(observation).bytes.as_mut_ptr() as usize
    }

    fn word(&mut self) -> &'a str {
        let bytes = self.rest.as_bytes();
        let mut length = 0;
        while let Some(b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'.' | b'-') = bytes.get(length) {
            length += 1;
        }
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest.trim_ascii_start();
        word
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.rest.as_bytes().first() == Some(&(mark as u8));
        if found {
            self.rest = self.rest[1..].trim_ascii_start();
        }
        found
    }
}
