//! The program that a context uses.

use std::sync::Arc;

use afterglow_shader::glsl::Dialect;
use afterglow_shader::ir::Program;
use afterglow_shader::{SamplerId, Stage, StateVar};
use glam::Vec4;

use super::{Executable, SharedGlsl};
use crate::base::Result;
use crate::objects::program::ProgramSource;
use crate::state::{Dirty, Enables};

/// A context's part of GLSL.
#[derive(Default)]
pub(crate) struct Glsl {
    in_use: Option<InUse>,
}

/// A context's use of a program, which puts off the program's deletion until this is dropped.
struct InUse {
    name: u32,
    /// Held here, because a context goes on using it if the program is linked again and that fails.
    executable: Arc<Executable>,
    objects: SharedGlsl,
}

impl Drop for InUse {
    fn drop(&mut self) {
        self.objects.lock().release(self.name);
    }
}

impl Glsl {
    /// `CURRENT_PROGRAM`.
    pub fn program_name(&self) -> u32 {
        self.in_use.as_ref().map_or(0, |in_use| in_use.name)
    }

    #[inline]
    pub fn executable(&self) -> Option<&Executable> {
        self.in_use.as_ref().map(|in_use| &*in_use.executable)
    }

    /// Uses the program of that name among `shared`, or none if it is 0.
    pub fn use_program(&mut self, program: u32, shared: &SharedGlsl) -> Result<Dirty> {
        let in_use = if program == 0 {
            None
        } else {
            let mut objects = shared.lock();
            let executable = objects.program(program)?.executable()?;
            objects.hold(program);
            Some(InUse { name: program, executable, objects: shared.clone() })
        };
        let identity = |in_use: &Option<InUse>| in_use.as_ref().map(|in_use| Arc::as_ptr(&in_use.executable));
        let mut dirty = Dirty::empty();
        if identity(&in_use) != identity(&self.in_use) {
            dirty |= Dirty::PROGRAMS;
        }
        // Even for the same program: using it again is how a context sees the uniforms that another one has set.
        if in_use.is_some() || self.in_use.is_some() {
            dirty |= Dirty::PARAMETERS | Dirty::TEXTURES;
        }
        self.in_use = in_use;
        Ok(dirty)
    }

    /// Switches to the new `executable` of a program that has been linked again, if it is the one in use.
    pub fn relinked(&mut self, program: u32, executable: Arc<Executable>) -> Dirty {
        match &mut self.in_use {
            Some(in_use) if in_use.name == program => {
                in_use.executable = executable;
                Dirty::PROGRAMS | Dirty::PARAMETERS | Dirty::TEXTURES
            }
            _ => Dirty::empty(),
        }
    }
}

impl ProgramSource for Glsl {
    #[inline]
    fn program(&self, stage: Stage, _: &Enables) -> Result<Option<Arc<Program>>> {
        Ok(self.executable().and_then(|executable| match stage {
            Stage::Vertex => executable.vertex.clone(),
            Stage::Fragment => executable.fragment.clone(),
        }))
    }

    #[inline]
    fn parameter(&self, var: StateVar) -> Option<Vec4> {
        match var {
            StateVar::Uniform(slot) => Some(self.executable()?.value(slot)),
            StateVar::UniformParts(parts) => {
                let executable = self.executable()?;
                Some(parts.map(|(slot, component)| executable.value(slot)[component.into()]).into())
            }
            _ => None,
        }
    }

    fn sampler_unit(&self, sampler: SamplerId) -> Option<usize> {
        let SamplerId::Uniform(index) = sampler else { return None };
        let executable = self.executable()?;
        Some(executable.unit(executable.samplers.get(usize::from(index))?))
    }

    /// Every sampler starts on unit 0, and programs leave there those that a draw does not use. So the lenient dialect
    /// lets samplers of different types share a unit, where each reads the texture of its own target.
    #[inline]
    fn validate(&self, enables: &Enables, dialect: Dialect) -> Result {
        match self.executable() {
            None => Ok(()),
            Some(executable) if dialect == Dialect::Lenient => executable.check_texture_count(enables),
            Some(executable) => executable.validate(enables),
        }
    }
}
