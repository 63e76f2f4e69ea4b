//! The commands of `NV_vertex_program` and `NV_fragment_program` that ARB's extensions did not take over.

use std::sync::Arc;

use afterglow_shader::MatrixForm;
use afterglow_shader::assembly::NV_VERTEX_PARAMETERS;
use glam::Vec4;

use super::ProgramStringName;
use crate::base::client::Sink;
use crate::base::{AnyEnum, Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::program::assembly::{
    AssemblyObject, ProgramTarget, TrackMatrixName, TrackedMatrix, parameter_range,
};
use crate::state::Dirty;

gl_enum! {
    /// What `glGetProgramivNV` can say of a program.
    pub enum ProgramNvName { Target = PROGRAM_TARGET_NV, Length = PROGRAM_LENGTH_NV, Resident = PROGRAM_RESIDENT_NV }

    /// What `glGetProgramParameter*NV` can say of a parameter.
    pub enum ProgramParameterName { Value = PROGRAM_PARAMETER_NV }
}

impl Context {
    fn existing_program(&self, name: u32) -> Result<Arc<AssemblyObject>> {
        self.shared.assembly.lock().get(name).cloned().ok_or_else(|| invalid_operation!("there is no program {name}"))
    }

    /// `glLoadProgramNV`. A text that fails to load leaves the old one in place, and makes no program.
    #[command(listed)]
    pub fn load_program_nv(&mut self, target: ProgramTarget, name: u32, text: &[u8]) -> Result {
        if name == 0 {
            return Err(invalid_value!("program 0 cannot be loaded by name"));
        }
        let code = self.compile_assembly(target, name, text)?;
        let object = AssemblyObject::named(name, target, &self.shared.assembly)?;
        self.dirty |= self.objects.programs.assembly.install(object, code);
        Ok(())
    }

    /// `glExecuteProgramNV`
    #[command(listed)]
    pub fn execute_program_nv(&mut self, target: ProgramTarget, name: u32, argument: Vec4) -> Result {
        target.require(ProgramTarget::VertexState)?;
        let object = self.existing_program(name)?;
        let assembly = &mut self.objects.programs.assembly;
        assembly.follow_matrices(&self.state.matrices, &mut self.dirty);
        self.dirty |= assembly.execute(&object, argument)?;
        Ok(())
    }

    /// `glAreProgramsResidentNV`. Every program is, so there is never need to say which.
    #[command]
    pub fn are_programs_resident_nv(&mut self, names: &[u32]) -> Result<bool> {
        let programs = self.shared.assembly.lock();
        match names.iter().find(|&&name| programs.get(name).is_none()) {
            Some(name) => Err(invalid_value!("there is no program {name}")),
            None => Ok(true),
        }
    }

    /// `glRequestResidentProgramsNV`. Every program is resident already.
    #[command(listed)]
    pub fn request_resident_programs_nv(&mut self, names: &[u32]) -> Result {
        let _ = names;
        Ok(())
    }

    /// `glGetProgramivNV`
    #[command]
    pub fn get_program_nv(&mut self, program: u32, name: ProgramNvName) -> Result<Value> {
        let object = self.existing_program(program)?;
        Ok(match name {
            ProgramNvName::Target => object.target.into(),
            ProgramNvName::Length => object.code().map_or(0, |code| code.text.len()).into(),
            ProgramNvName::Resident => true.into(),
        })
    }

    /// `glGetProgramStringNV`. It writes `PROGRAM_LENGTH_NV` bytes, with no terminator.
    #[command]
    pub fn get_program_string_nv(&mut self, program: u32, name: ProgramStringName, mut out: Sink) -> Result {
        let ProgramStringName::String = name;
        if let Some(code) = self.existing_program(program)?.code() {
            out.bytes(0..code.text.len())?.copy_from_slice(&code.text);
        }
        Ok(())
    }

    /// `glProgramParameter4*NV`
    #[command(listed)]
    #[inline]
    pub fn program_parameter_nv(&mut self, target: ProgramTarget, index: u32, value: Vec4) -> Result {
        self.program_parameters_nv_now(target, index, &[value.into()])
    }

    /// `glProgramParameters4*NV`
    #[command(listed)]
    #[inline]
    pub fn program_parameters_nv(&mut self, target: ProgramTarget, first: u32, values: &[[f32; 4]]) -> Result {
        target.require(ProgramTarget::Vertex)?;
        parameter_range(first, values.len(), NV_VERTEX_PARAMETERS)?;
        self.dirty |= self.objects.programs.assembly.set_environment(target, first, values)?;
        Ok(())
    }

    /// `glGetProgramParameter*NV`
    pub fn get_program_parameter(
        &mut self,
        target: ProgramTarget,
        index: u32,
        name: ProgramParameterName,
    ) -> Result<Value> {
        let ProgramParameterName::Value = name;
        target.require(ProgramTarget::Vertex)?;
        parameter_range(index, 1, NV_VERTEX_PARAMETERS)?;
        self.get_program_env_parameter(target, index)
    }

    /// `glProgramNamedParameter4*NV`
    #[command(listed)]
    pub fn program_named_parameter_nv(&mut self, program: u32, name: &[u8], value: Vec4) -> Result {
        let object = self.existing_program(program)?;
        self.dirty |= object.locals.set(object.named_parameter(name)?, &[value.into()]);
        Ok(())
    }

    /// `glGetProgramNamedParameter*NV`
    #[command]
    pub fn get_program_named_parameter(&mut self, program: u32, name: &[u8]) -> Result<Value> {
        let object = self.existing_program(program)?;
        Ok(object.locals.get(object.named_parameter(name)?).into())
    }

    /// `glTrackMatrixNV`
    #[command(listed)]
    pub fn track_matrix_nv(
        &mut self,
        target: ProgramTarget,
        address: u32,
        matrix: AnyEnum,
        form: MatrixForm,
    ) -> Result {
        target.require(ProgramTarget::Vertex)?;
        let matrix = TrackedMatrix::parse(matrix, self.state.texturing.active)?;
        let assembly = &mut self.objects.programs.assembly;
        // Parameters that stop tracking keep the matrix as it is now.
        assembly.follow_matrices(&self.state.matrices, &mut self.dirty);
        assembly.tracking.set(address, matrix, form)?;
        self.dirty |= Dirty::MATRICES;
        Ok(())
    }

    /// `glGetTrackMatrixivNV`
    #[command]
    pub fn get_track_matrix(&mut self, target: ProgramTarget, address: u32, name: TrackMatrixName) -> Result<Value> {
        target.require(ProgramTarget::Vertex)?;
        Ok(self.objects.programs.assembly.tracking.get(address, name)?.into())
    }
}
