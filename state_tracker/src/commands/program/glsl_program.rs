//! The commands of program objects (section 2.15.2).

use std::ffi::CStr;

use crate::base::{Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::program::glsl::{GlslObject, ProgramObject, ProgramParameterName};

impl Context {
    /// `glCreateProgram`
    #[command]
    pub fn create_program(&mut self) -> Result<u32> {
        Ok(self.shared.glsl.lock().create(GlslObject::Program(ProgramObject::default())))
    }

    /// `glDeleteProgram`
    #[command]
    pub fn delete_program(&mut self, program: u32) -> Result {
        if program != 0 {
            let mut objects = self.shared.glsl.lock();
            objects.program(program)?;
            objects.delete(program);
        }
        Ok(())
    }

    /// `glIsProgram`
    #[command]
    pub fn is_program(&mut self, name: u32) -> Result<bool> {
        Ok(matches!(self.shared.glsl.lock().find(name), Some(GlslObject::Program(_))))
    }

    /// `glAttachShader`
    #[command]
    pub fn attach_shader(&mut self, program: u32, shader: u32) -> Result {
        self.shared.glsl.lock().attach(program, shader)
    }

    /// `glDetachShader`
    #[command]
    pub fn detach_shader(&mut self, program: u32, shader: u32) -> Result {
        self.shared.glsl.lock().detach(program, shader)
    }

    /// `glBindAttribLocation`
    #[command]
    pub fn bind_attrib_location(&mut self, program: u32, index: u32, name: &CStr) -> Result {
        self.shared.glsl.lock().program(program)?.bind_attribute(index, name)
    }

    /// `glLinkProgram`
    #[command]
    pub fn link_program(&mut self, program: u32) -> Result {
        let job = self.shared.glsl.lock().link_job(program)?;
        // Linking can take long, so the share group's lock is not held meanwhile.
        let outcome = job.run();
        self.shared.glsl.lock().program(program)?.set_outcome(&outcome);
        match outcome {
            Ok(executable) => self.dirty |= self.objects.programs.glsl.relinked(program, executable),
            Err(log) => {
                let log = log.trim_end();
                self.announce_build_failure(program, format_args!("program {program} does not link: {log}"));
            }
        }
        Ok(())
    }

    /// `glUseProgram`
    #[command(listed)]
    pub fn use_program(&mut self, program: u32) -> Result {
        self.dirty |= self.objects.programs.glsl.use_program(program, &self.shared.glsl)?;
        Ok(())
    }

    /// `glValidateProgram`
    #[command]
    pub fn validate_program(&mut self, program: u32) -> Result {
        self.shared.glsl.lock().program(program)?.validate(&self.state.enables);
        Ok(())
    }

    /// `glGetProgramiv`
    #[command]
    pub fn get_program(&mut self, program: u32, name: ProgramParameterName) -> Result<Value> {
        self.shared.glsl.lock().program_parameter(program, name)
    }

    /// `glGetProgramInfoLog`
    #[command]
    pub fn get_program_info_log(&mut self, program: u32) -> Result<String> {
        Ok(self.shared.glsl.lock().program(program)?.log().to_owned())
    }

    /// `glGetAttachedShaders`
    #[command]
    pub fn get_attached_shaders(&mut self, program: u32) -> Result<Vec<u32>> {
        Ok(self.shared.glsl.lock().program(program)?.attached().to_vec())
    }
}
