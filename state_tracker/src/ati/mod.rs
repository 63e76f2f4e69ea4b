//! `ATI_fragment_shader`: shader objects, their definition and the constants.

mod operands;

use std::sync::Arc;

use afterglow_shader::ati::{self, CONSTANTS, Definition, Shader, Targets};
pub use afterglow_shader::ati::{Argument, Arithmetic, Constant, Coordinates, Op, Register, Route, Swizzle};
use afterglow_shader::ir::Program;
use glam::Vec4;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

pub use self::operands::{arithmetic, color_mask};
use crate::state::Dirty;
use crate::{Context, Error, Names, Result, command};

/// The most names that `glGenFragmentShadersATI` finds at once.
const LONGEST_RUN: u32 = 1 << 20;

/// The named shaders of a share group.
pub(crate) type SharedAti = Mutex<Names<Arc<ShaderObject>>>;

/// A shader object. It has no code until a definition has ended well.
pub(crate) type ShaderObject = Mutex<Option<Code>>;

pub(crate) struct Code {
    shader: Shader,
    /// Its translations so far.
    programs: FxHashMap<Targets, Arc<Program>>,
}

/// A context's part of `ATI_fragment_shader`.
#[derive(Default)]
pub(crate) struct Ati {
    default: Arc<ShaderObject>,
    /// The bound shader, unless it is the default.
    named: Option<Arc<ShaderObject>>,
    definition: Option<Definition>,
    constants: [Vec4; CONSTANTS],
}

impl Ati {
    /// A global constant.
    #[inline]
    pub fn constant(&self, index: u8) -> Vec4 {
        self.constants[usize::from(index)]
    }

    fn bound(&self) -> &ShaderObject {
        self.named.as_ref().unwrap_or(&self.default)
    }

    fn definition(&mut self) -> Result<&mut Definition> {
        self.definition.as_mut().ok_or_else(|| invalid_operation!("no glBeginFragmentShaderATI came before"))
    }

    fn require_no_definition(&self) -> Result {
        match self.definition {
            Some(_) => Err(invalid_operation!("a fragment shader is being defined")),
            None => Ok(()),
        }
    }
}

impl From<ati::Error> for Error {
    fn from(error: ati::Error) -> Self {
        invalid_operation!("{error}")
    }
}

impl Context {
    /// The program that draws run while `FRAGMENT_SHADER_ATI` is enabled. It depends on the texture enables. What an
    /// invalid shader draws is undefined but no error, so fixed function then takes its place.
    pub(crate) fn ati_program(&self) -> Option<Arc<Program>> {
        let mut code = self.ati.bound().lock();
        let Code { shader, programs } = code.as_mut()?;
        let targets: Targets =
            std::array::from_fn(|unit| self.state.enables.texture_target(unit).filter(|_| shader.samples(unit)));
        Some(programs.entry(targets).or_insert_with(|| shader.translate(&targets).into()).clone())
    }

    /// `glGenFragmentShadersATI`. It returns the first of `range` consecutive names, or 0 if there is no such run.
    #[command]
    pub fn gen_fragment_shaders_ati(&mut self, range: u32) -> Result<u32> {
        if range == 0 {
            return Err(invalid_value!("`range` is 0"));
        }
        self.ati.require_no_definition()?;
        let run = (range <= LONGEST_RUN).then(|| self.shared.ati.lock().generate_run(range));
        Ok(run.flatten().map_or(0, |run| run.start))
    }

    /// `glBindFragmentShaderATI`
    #[command(listed)]
    pub fn bind_fragment_shader_ati(&mut self, name: u32) -> Result {
        self.ati.require_no_definition()?;
        self.ati.named = (name != 0).then(|| self.shared.ati.lock().get_or_create(name, Arc::default).clone());
        self.dirty |= Dirty::PROGRAMS;
        Ok(())
    }

    /// `glDeleteFragmentShaderATI`
    #[command]
    pub fn delete_fragment_shader_ati(&mut self, name: u32) -> Result {
        self.ati.require_no_definition()?;
        if let Some(deleted) = self.shared.ati.lock().remove(name)
            && self.ati.named.take_if(|bound| Arc::ptr_eq(bound, &deleted)).is_some()
        {
            self.dirty |= Dirty::PROGRAMS;
        }
        Ok(())
    }

    /// `glBeginFragmentShaderATI`
    #[command]
    pub fn begin_fragment_shader_ati(&mut self) -> Result {
        self.ati.require_no_definition()?;
        self.ati.definition = Some(Definition::default());
        *self.ati.bound().lock() = None;
        self.dirty |= Dirty::PROGRAMS;
        Ok(())
    }

    /// `glEndFragmentShaderATI`. It ends the definition even if the shader is refused.
    #[command]
    pub fn end_fragment_shader_ati(&mut self) -> Result {
        let definition = std::mem::take(self.ati.definition()?);
        self.ati.definition = None;
        *self.ati.bound().lock() = Some(Code { shader: definition.finish()?, programs: FxHashMap::default() });
        self.dirty |= Dirty::PROGRAMS;
        Ok(())
    }

    /// `glPassTexCoordATI` and `glSampleMapATI`
    #[command]
    pub fn route_ati(&mut self, route: Route) -> Result {
        Ok(self.ati.definition()?.route(route)?)
    }

    /// `glColorFragmentOp*ATI`
    #[command]
    pub fn color_fragment_op_ati(&mut self, instruction: Arithmetic, mask: [bool; 3]) -> Result {
        Ok(self.ati.definition()?.color(instruction, mask)?)
    }

    /// `glAlphaFragmentOp*ATI`
    #[command]
    pub fn alpha_fragment_op_ati(&mut self, instruction: Arithmetic) -> Result {
        Ok(self.ati.definition()?.alpha(instruction)?)
    }

    /// `glSetFragmentShaderConstantATI`. Inside a definition, the value is that shader's own.
    #[command(listed)]
    pub fn set_fragment_shader_constant_ati(&mut self, constant: Constant, value: Vec4) -> Result {
        match &mut self.ati.definition {
            Some(definition) => definition.set_constant(constant, value.into()),
            None => self.dirty.assign(&mut self.ati.constants[constant.index()], value, Dirty::PARAMETERS),
        }
        Ok(())
    }
}
