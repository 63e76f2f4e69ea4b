//! Environment and local parameters. Programs set thousands a frame, so nothing here takes a lock.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use afterglow_shader::assembly::{ENV_PARAMETERS, LOCAL_PARAMETERS};
use glam::Vec4;

use super::{Assembly, ProgramTarget};
use crate::state::Dirty;
use crate::{Context, Result, Value, command};

pub(super) struct EnvParameters(Box<[Vec4; ENV_PARAMETERS]>);

impl Default for EnvParameters {
    fn default() -> Self {
        Self(Box::new([Vec4::ZERO; ENV_PARAMETERS]))
    }
}

const PAGE: usize = 32;
type Page = [[AtomicU64; 2]; PAGE];

/// A program object's own parameters. They are atomic because contexts share the object, and come in pages because
/// most programs use only the first few.
#[derive(Default)]
pub(super) struct LocalParameters([OnceLock<Box<Page>>; LOCAL_PARAMETERS / PAGE]);

impl LocalParameters {
    #[inline]
    fn get(&self, index: usize) -> Vec4 {
        let Some(page) = self.0[index / PAGE].get() else { return Vec4::ZERO };
        bytemuck::cast(page[index % PAGE].each_ref().map(|half| half.load(Relaxed)))
    }

    #[inline]
    fn set(&self, index: usize, value: Vec4) {
        let [low, high] = &self.0[index / PAGE].get_or_init(Box::default)[index % PAGE];
        let halves: [u64; 2] = bytemuck::cast(value);
        low.store(halves[0], Relaxed);
        high.store(halves[1], Relaxed);
    }
}

impl Assembly {
    /// `program.env[index]`, as a shader is to see it.
    #[inline]
    pub fn env(&self, target: ProgramTarget, index: u16) -> Vec4 {
        finite(self.target(target).env.0[usize::from(index)])
    }

    /// `program.local[index]` of the bound program, as a shader is to see it.
    #[inline]
    pub fn local(&self, target: ProgramTarget, index: u16) -> Vec4 {
        finite(self.target(target).bound.locals.get(index.into()))
    }
}

/// Turns infinities into the largest floats, so that zero times a parameter is zero with no test in the shader.
#[inline]
fn finite(value: Vec4) -> Vec4 {
    Vec4::select(value.abs().cmpeq(Vec4::INFINITY), Vec4::MAX.copysign(value), value)
}

/// The `count` parameters from `first` on, if all are among the `limit` that exist.
#[inline]
fn run(first: u32, count: usize, limit: usize) -> Result<Range<usize>> {
    let run = first as usize..(first as usize).saturating_add(count);
    if run.end > limit {
        return Err(invalid_value!("parameter {} is out of range: there are {limit}", run.end - 1));
    }
    Ok(run)
}

impl Context {
    /// `glProgramEnvParameter4*ARB`
    #[command(listed)]
    #[inline]
    pub fn program_env_parameter(&mut self, target: ProgramTarget, index: u32, value: Vec4) -> Result {
        self.program_env_parameters_now(target, index, &[value.into()])
    }

    /// `glProgramEnvParameters4fvEXT`
    #[command(listed)]
    #[inline]
    pub fn program_env_parameters(&mut self, target: ProgramTarget, first: u32, values: &[[f32; 4]]) -> Result {
        let slots = &mut self.assembly.target_mut(target).env.0[run(first, values.len(), ENV_PARAMETERS)?];
        for (slot, &value) in slots.iter_mut().zip(values) {
            self.dirty.assign(slot, value.into(), Dirty::PARAMETERS);
        }
        Ok(())
    }

    /// `glProgramLocalParameter4*ARB`
    #[command(listed)]
    #[inline]
    pub fn program_local_parameter(&mut self, target: ProgramTarget, index: u32, value: Vec4) -> Result {
        self.program_local_parameters_now(target, index, &[value.into()])
    }

    /// `glProgramLocalParameters4fvEXT`
    #[command(listed)]
    #[inline]
    pub fn program_local_parameters(&mut self, target: ProgramTarget, first: u32, values: &[[f32; 4]]) -> Result {
        let locals = &self.assembly.target(target).bound.locals;
        for (index, &value) in run(first, values.len(), LOCAL_PARAMETERS)?.zip(values) {
            if locals.get(index) != value.into() {
                locals.set(index, value.into());
                self.dirty |= Dirty::PARAMETERS;
            }
        }
        Ok(())
    }

    /// `glGetProgramEnvParameter*vARB`
    #[command]
    pub fn get_program_env_parameter(&mut self, target: ProgramTarget, index: u32) -> Result<Value> {
        Ok(self.assembly.target(target).env.0[run(index, 1, ENV_PARAMETERS)?.start].into())
    }

    /// `glGetProgramLocalParameter*vARB`
    #[command]
    pub fn get_program_local_parameter(&mut self, target: ProgramTarget, index: u32) -> Result<Value> {
        Ok(self.assembly.target(target).bound.locals.get(run(index, 1, LOCAL_PARAMETERS)?.start).into())
    }
}
