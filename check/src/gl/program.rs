//! GLSL and assembly programs.

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use afterglow_state_tracker::consts::*;
use glam::Vec4;

use super::Gl;

fn c_string(text: &str) -> CString {
    CString::new(text).expect("the checks' text has no NUL")
}

impl Gl {
    /// Links and uses GLSL 1.20 shaders. A stage with no shader is fixed function's.
    pub(crate) fn use_glsl(&self, shaders: &[(u32, &str)]) -> u32 {
        let program = self.CreateProgram();
        for &(stage, source) in shaders {
            self.AttachShader(program, self.compile(stage, source));
        }
        self.link_and_use(program);
        program
    }

    pub(crate) fn use_fragment_shader(&self, source: &str) -> u32 {
        self.use_glsl(&[(FRAGMENT_SHADER, source)])
    }

    pub(crate) fn use_vertex_shader(&self, source: &str) -> u32 {
        self.use_glsl(&[(VERTEX_SHADER, source)])
    }

    pub(crate) fn compile(&self, stage: u32, source: &str) -> u32 {
        let shader = self.CreateShader(stage);
        let source = c_string(&format!("#version 120\n{source}"));
        // SAFETY: there is one string, and it is terminated.
        unsafe { self.ShaderSource(shader, 1, &source.as_ptr(), null()) };
        self.CompileShader(shader);

        let mut is_compiled = 0;
        let mut log = [0u8; 1024];
        // SAFETY: the status is one value, and the log has the room that is claimed.
        unsafe {
            self.GetShaderiv(shader, COMPILE_STATUS, &mut is_compiled);
            self.GetShaderInfoLog(shader, log.len() as i32, null_mut(), log.as_mut_ptr().cast());
        }
        self.require(is_compiled, "a shader does not compile", &log);
        shader
    }

    pub(crate) fn link_and_use(&self, program: u32) {
        self.LinkProgram(program);
        let mut is_linked = 0;
        let mut log = [0u8; 1024];
        // SAFETY: the status is one value, and the log has the room that is claimed.
        unsafe {
            self.GetProgramiv(program, LINK_STATUS, &mut is_linked);
            self.GetProgramInfoLog(program, log.len() as i32, null_mut(), log.as_mut_ptr().cast());
        }
        self.require(is_linked, "a program does not link", &log);
        self.UseProgram(program);
    }

    fn require(&self, status: i32, failure: &str, log: &[u8]) {
        if status == 0 {
            let log = CStr::from_bytes_until_nul(log).unwrap_or_default();
            self.note_refusal(format!("{failure}: {}", log.to_string_lossy()));
        }
    }

    pub(crate) fn bind_attribute(&self, program: u32, index: u32, name: &str) {
        // SAFETY: the name is terminated.
        unsafe { self.BindAttribLocation(program, index, c_string(name).as_ptr()) };
    }

    pub(crate) fn uniform(&self, program: u32, name: &str) -> i32 {
        // SAFETY: the name is terminated.
        unsafe { self.GetUniformLocation(program, c_string(name).as_ptr()) }
    }

    /// Sets a `vec4`, or an array of them.
    pub(crate) fn set_vectors(&self, program: u32, name: &str, vectors: &[Vec4]) {
        // SAFETY: each vector has four floats.
        unsafe { self.Uniform4fv(self.uniform(program, name), vectors.len() as i32, vectors.as_ptr().cast()) };
    }

    /// Loads and enables an assembly program. `body` is what comes between its header and `END`.
    pub(crate) fn use_assembly(&self, target: u32, body: &str) {
        let header = if target == VERTEX_PROGRAM_ARB { "!!ARBvp1.0" } else { "!!ARBfp1.0" };
        let text = format!("{header}\n{body}\nEND");
        let mut program = 0;
        // SAFETY: there is room for one name, and the length is that of the text.
        unsafe {
            self.GenProgramsARB(1, &mut program);
            self.BindProgramARB(target, program);
            self.ProgramStringARB(target, PROGRAM_FORMAT_ASCII_ARB, text.len() as i32, text.as_ptr().cast());
        }
        self.Enable(target);
    }

    pub(crate) fn set_local(&self, target: u32, index: u32, value: Vec4) {
        self.ProgramLocalParameter4fARB(target, index, value.x, value.y, value.z, value.w);
    }

    pub(crate) fn assembly_limit(&self, target: u32, name: u32) -> i32 {
        let mut limit = 0;
        // SAFETY: a limit is one value.
        unsafe { self.GetProgramivARB(target, name, &mut limit) };
        limit
    }

    pub(crate) fn set_ati_constant(&self, constant: u32, value: Vec4) {
        // SAFETY: a constant has four values.
        unsafe { self.SetFragmentShaderConstantATI(constant, value.as_ref().as_ptr()) };
    }
}
