//! GLSL's commands that pass strings or have several results.

use std::ffi::{c_char, c_void};

use afterglow_process::thread::Uncancellable;
use afterglow_state_tracker::commands::PrecisionType;
use afterglow_state_tracker::objects::program::glsl::{ActiveVariable, ShaderParameterName, ShaderType};
use afterglow_state_tracker::{AnyEnum, Result};

use crate::convert::{slice, store_text, text, write};
use crate::current::CContext;

/// Declares commands that copy out the string that a query of one object returns.
macro_rules! text_queries {
    ($($query:ident),*) => {$(
        pub(crate) unsafe fn $query(&mut self, name: u32, room: usize, length: *mut i32, out: *mut c_char) -> Result {
            let answer = self.0.$query(name)?;
            // SAFETY: the module's condition.
            unsafe { store_text(answer.as_ref(), room, length, out) };
            Ok(())
        }
    )*};
}

/// Declares commands that describe one of a program's active variables.
macro_rules! variable_queries {
    ($($query:ident),*) => {$(
        pub(crate) unsafe fn $query(
            &mut self,
            program: u32,
            index: u32,
            room: usize,
            length: *mut i32,
            size_out: *mut i32,
            type_out: *mut u32,
            name_out: *mut c_char,
        ) -> Result {
            let ActiveVariable { name, size, ty } = self.0.$query(program, index)?;
            // SAFETY: the module's condition.
            unsafe {
                store_text(name.as_bytes(), room, length, name_out);
                write([size as i32], size_out);
                write([ty.to_gl()], type_out);
            }
            Ok(())
        }
    )*};
}

impl CContext {
    /// The compiler's thread is joined, which is where a cancelled thread would end.
    pub(crate) fn compile_shader(&mut self, shader: u32) -> Result {
        let _uncancellable = Uncancellable::begin();
        self.0.compile_shader(shader)
    }

    /// The same holds for the linker.
    pub(crate) fn link_program(&mut self, program: u32) -> Result {
        let _uncancellable = Uncancellable::begin();
        self.0.link_program(program)
    }

    text_queries!(get_shader_source, get_shader_info_log, get_program_info_log, get_info_log_arb);
    variable_queries!(get_active_attrib, get_active_uniform);

    pub(crate) unsafe fn shader_source(
        &mut self,
        shader: u32,
        count: i32,
        strings: *const *const c_char,
        lengths: *const i32,
    ) -> Result {
        // A call that names no shader is refused before its pointers are followed.
        self.0.get_shader(shader, ShaderParameterName::ShaderType)?;
        // SAFETY: the module's condition.
        let strings = unsafe {
            let lengths = if lengths.is_null() { Default::default() } else { slice(lengths, count)? };
            let lengths = lengths.iter().copied().chain(std::iter::repeat(-1));
            let strings = slice(strings, count)?;
            let strings = strings.iter().zip(lengths);
            strings.map(|(&string, length)| text(string, length)).collect::<Result<Vec<_>>>()?
        };
        self.0.shader_source(shader, &strings)
    }

    pub(crate) fn shader_binary(
        &mut self,
        _count: usize,
        _shaders: *const u32,
        format: AnyEnum,
        _binary: *const c_void,
        _length: usize,
    ) -> Result {
        self.0.shader_binary(format)
    }

    pub(crate) unsafe fn get_shader_precision_format(
        &mut self,
        stage: ShaderType,
        ty: PrecisionType,
        range: *mut i32,
        precision: *mut i32,
    ) -> Result {
        let format = self.0.get_shader_precision_format(stage, ty)?;
        // SAFETY: the module's condition.
        unsafe {
            write(format.range, range);
            write([format.precision], precision);
        }
        Ok(())
    }

    pub(crate) unsafe fn get_attached_shaders(
        &mut self,
        program: u32,
        room: usize,
        count: *mut i32,
        out: *mut u32,
    ) -> Result {
        let mut shaders = self.0.get_attached_shaders(program)?;
        shaders.truncate(room);
        // SAFETY: the module's condition.
        unsafe {
            write([shaders.len() as i32], count);
            write(shaders, out);
        }
        Ok(())
    }

    pub(crate) unsafe fn get_attached_objects_arb(
        &mut self,
        program: u32,
        room: usize,
        count: *mut i32,
        out: *mut u32,
    ) -> Result {
        // SAFETY: the module's condition.
        unsafe { self.get_attached_shaders(program, room, count, out) }
    }
}
