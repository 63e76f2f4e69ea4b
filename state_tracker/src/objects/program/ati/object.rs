//! Shader objects, their definition and the constants.

use std::sync::Arc;

use afterglow_shader::ati::{self, CONSTANTS, Definition, Shader, Targets};
use afterglow_shader::ir::Program;
use afterglow_shader::{Stage, StateVar};
use glam::Vec4;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::base::{Error, Names, Result};
use crate::objects::program::ProgramSource;
use crate::state::{Capability, Dirty, Enables};

pub use afterglow_shader::ati::{Argument, Arithmetic, Constant, Coordinates, Op, Register, Route, Swizzle};

/// The named shaders of a share group.
pub(crate) type SharedAti = Mutex<Names<Arc<AtiObject>>>;

/// A shader object. It has no code until a definition has ended well.
pub(crate) type AtiObject = Mutex<Option<AtiCode>>;

pub(crate) struct AtiCode {
    shader: Shader,
    /// Its translations so far.
    programs: FxHashMap<Targets, Arc<Program>>,
}

/// A context's part of `ATI_fragment_shader`.
#[derive(Default)]
pub(crate) struct Ati {
    default: Arc<AtiObject>,
    /// The bound shader, unless it is the default.
    named: Option<Arc<AtiObject>>,
    definition: Option<Definition>,
    constants: [Vec4; CONSTANTS],
}

impl Ati {
    fn bound(&self) -> &AtiObject {
        self.named.as_ref().unwrap_or(&self.default)
    }

    /// The definition that is under way.
    pub fn definition(&mut self) -> Result<&mut Definition> {
        self.definition.as_mut().ok_or_else(|| invalid_operation!("no glBeginFragmentShaderATI came before"))
    }

    pub fn require_no_definition(&self) -> Result {
        match self.definition {
            Some(_) => Err(invalid_operation!("a fragment shader is being defined")),
            None => Ok(()),
        }
    }

    /// Binds the shader that has `name` among `shared`, which is made if this is its first binding.
    pub fn bind(&mut self, name: u32, shared: &SharedAti) -> Result {
        self.require_no_definition()?;
        self.named = (name != 0).then(|| shared.lock().get_or_create(name, Arc::default).clone());
        Ok(())
    }

    /// Frees `name` among `shared`. The default shader takes the place of one that is bound.
    pub fn delete(&mut self, name: u32, shared: &SharedAti) -> Result<Dirty> {
        self.require_no_definition()?;
        let Some(deleted) = shared.lock().remove(name) else { return Ok(Dirty::empty()) };
        let unbound = self.named.take_if(|bound| Arc::ptr_eq(bound, &deleted));
        Ok(if unbound.is_some() { Dirty::PROGRAMS } else { Dirty::empty() })
    }

    /// Starts a new definition of the bound shader, which loses its code.
    pub fn begin_definition(&mut self) -> Result {
        self.require_no_definition()?;
        self.definition = Some(Definition::default());
        *self.bound().lock() = None;
        Ok(())
    }

    /// Ends the definition, even if the shader is refused.
    pub fn end_definition(&mut self) -> Result {
        let definition = std::mem::take(self.definition()?);
        self.definition = None;
        *self.bound().lock() = Some(AtiCode { shader: definition.finish()?, programs: FxHashMap::default() });
        Ok(())
    }

    /// Sets a global constant, or inside a definition that shader's own.
    pub fn set_constant(&mut self, constant: Constant, value: Vec4) -> Dirty {
        let mut dirty = Dirty::empty();
        match &mut self.definition {
            Some(definition) => definition.set_constant(constant, value.into()),
            None => dirty.assign(&mut self.constants[constant.index()], value, Dirty::PARAMETERS),
        }
        dirty
    }
}

impl From<ati::Error> for Error {
    fn from(error: ati::Error) -> Self {
        invalid_operation!("{error}")
    }
}

impl ProgramSource for Ati {
    /// The program depends on the texture enables. What an invalid shader draws is undefined but no error, so fixed
    /// function then takes its place.
    #[inline]
    fn program(&self, stage: Stage, enables: &Enables) -> Result<Option<Arc<Program>>> {
        if stage != Stage::Fragment || !enables.has(Capability::FragmentShaderAti) {
            return Ok(None);
        }
        let mut code = self.bound().lock();
        let Some(AtiCode { shader, programs }) = code.as_mut() else { return Ok(None) };
        let targets: Targets =
            std::array::from_fn(|unit| enables.texture_target(unit).filter(|_| shader.samples(unit)));
        Ok(Some(programs.entry(targets).or_insert_with(|| shader.translate(&targets).into()).clone()))
    }

    #[inline]
    fn parameter(&self, var: StateVar) -> Option<Vec4> {
        match var {
            StateVar::AtiConstant(index) => Some(self.constants[usize::from(index)]),
            _ => None,
        }
    }
}
