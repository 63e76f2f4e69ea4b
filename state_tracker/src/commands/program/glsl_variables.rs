//! The commands that find and set a program's attributes and uniforms (section 2.15.3).

use std::ffi::CStr;
use std::sync::Arc;

use crate::base::{Number, Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::program::glsl::{ActiveVariable, Executable};

impl Context {
    /// `glUniform{1234}{i,ui,f}` and their vector spellings, of `i32`, `u32` or `f32`.
    #[command(listed)]
    #[inline]
    pub fn uniform<T: Number + Send + Sync, const N: usize>(&mut self, location: i32, elements: &[[T; N]]) -> Result {
        self.dirty |= self.objects.programs.glsl.set_vectors(location, elements)?;
        Ok(())
    }

    /// `glUniformMatrix*fv`, for `C` columns of `R` rows. With `transpose`, each matrix's numbers go row by row.
    #[command(listed)]
    #[inline]
    pub fn uniform_matrix<const C: usize, const R: usize>(
        &mut self,
        location: i32,
        transpose: bool,
        matrices: &[[[f32; R]; C]],
    ) -> Result {
        self.dirty |= self.objects.programs.glsl.set_matrices(location, transpose, matrices)?;
        Ok(())
    }

    /// `glGetUniformfv` and `glGetUniformiv`
    #[command]
    pub fn get_uniform(&mut self, program: u32, location: i32) -> Result<Value> {
        self.shared.glsl.lock().program(program)?.executable()?.uniform_value(location)
    }

    /// What a program last linked to, which is nothing if that failed.
    fn last_linked(&self, program: u32) -> Result<Option<Arc<Executable>>> {
        Ok(self.shared.glsl.lock().program(program)?.executable().ok())
    }

    /// `glGetActiveAttrib`
    #[command]
    pub fn get_active_attrib(&mut self, program: u32, index: u32) -> Result<ActiveVariable> {
        let found = self.last_linked(program)?.and_then(|linked| linked.attributes.get(index as usize).map(Into::into));
        found.ok_or_else(|| invalid_value!("program {program} has no active attribute number {index}"))
    }

    /// `glGetActiveUniform`
    #[command]
    pub fn get_active_uniform(&mut self, program: u32, index: u32) -> Result<ActiveVariable> {
        let found = self.last_linked(program)?.and_then(|linked| linked.uniforms.get(index as usize).map(Into::into));
        found.ok_or_else(|| invalid_value!("program {program} has no active uniform number {index}"))
    }

    /// `glGetAttribLocation`
    #[command]
    pub fn get_attrib_location(&mut self, program: u32, name: &CStr) -> Result<i32> {
        let executable = self.shared.glsl.lock().program(program)?.executable()?;
        let attribute = executable.attributes.iter().find(|attribute| attribute.name.as_bytes() == name.to_bytes());
        Ok(attribute.and_then(|attribute| attribute.location).map_or(-1, i32::from))
    }

    /// `glBindFragDataLocationEXT`
    #[command]
    pub fn bind_frag_data_location(&mut self, program: u32, color: u32, name: &CStr) -> Result {
        let colors = self.device.limits().color_attachments;
        if color >= colors {
            return Err(invalid_value!("there are {colors} draw buffers, so {color} is not one"));
        }
        self.shared.glsl.lock().program(program)?.bind_color(color as u8, name)
    }

    /// `glGetFragDataLocationEXT`
    #[command]
    pub fn get_frag_data_location(&mut self, program: u32, name: &CStr) -> Result<i32> {
        let executable = self.shared.glsl.lock().program(program)?.executable()?;
        Ok(executable.colors.get(&*name.to_string_lossy()).map_or(-1, |&color| color.into()))
    }

    /// `glGetUniformLocation`
    #[command]
    pub fn get_uniform_location(&mut self, program: u32, name: &CStr) -> Result<i32> {
        let executable = self.shared.glsl.lock().program(program)?.executable()?;
        Ok(executable.locate(&name.to_string_lossy()).map_or(-1, |location| location as i32))
    }
}
