//! The commands of shader objects (section 2.15.1).

use crate::base::{Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::program::glsl::{GlslObject, ShaderObject, ShaderParameterName, ShaderType};

impl Context {
    /// `glCreateShader`
    #[command]
    pub fn create_shader(&mut self, ty: ShaderType) -> Result<u32> {
        Ok(self.shared.glsl.lock().create(GlslObject::Shader(ShaderObject::new(ty))))
    }

    /// `glDeleteShader`
    #[command]
    pub fn delete_shader(&mut self, shader: u32) -> Result {
        if shader != 0 {
            let mut objects = self.shared.glsl.lock();
            objects.shader(shader)?;
            objects.delete(shader);
        }
        Ok(())
    }

    /// `glIsShader`
    #[command]
    pub fn is_shader(&mut self, name: u32) -> Result<bool> {
        Ok(matches!(self.shared.glsl.lock().find(name), Some(GlslObject::Shader(_))))
    }

    /// `glShaderSource`
    #[command]
    pub fn shader_source(&mut self, shader: u32, strings: &[impl AsRef<[u8]>]) -> Result {
        self.shared.glsl.lock().shader(shader)?.set_source(strings);
        Ok(())
    }

    /// `glCompileShader`
    #[command]
    pub fn compile_shader(&mut self, shader: u32) -> Result {
        let source = self.shared.glsl.lock().shader(shader)?.source.clone();
        // Compiling can take long, so the share group's lock is not held meanwhile.
        let outcome = source.compile(self.options.dialect);
        if let Err(log) = &outcome {
            self.announce_build_failure(shader, format_args!("shader {shader} does not compile:\n{log}"));
        }
        self.shared.glsl.lock().shader(shader)?.outcome = Some(outcome);
        Ok(())
    }

    /// `glGetShaderiv`
    #[command]
    pub fn get_shader(&mut self, shader: u32, name: ShaderParameterName) -> Result<Value> {
        self.shared.glsl.lock().shader_parameter(shader, name)
    }

    /// `glGetShaderInfoLog`
    #[command]
    pub fn get_shader_info_log(&mut self, shader: u32) -> Result<String> {
        Ok(self.shared.glsl.lock().shader(shader)?.log().to_owned())
    }

    /// `glGetShaderSource`
    #[command]
    pub fn get_shader_source(&mut self, shader: u32) -> Result<Vec<u8>> {
        Ok(self.shared.glsl.lock().shader(shader)?.source.text())
    }
}
