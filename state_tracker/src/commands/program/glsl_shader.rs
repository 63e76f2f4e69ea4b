//! The commands of shader objects (section 2.15.1).

use afterglow_shader::glsl::Api;

use crate::base::{AnyEnum, Profile, Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::program::glsl::{GlslObject, ShaderObject, ShaderParameterName, ShaderType};

gl_enum! {
    /// A type of GLSL ES with its precision qualifier.
    pub enum PrecisionType {
        LowFloat = LOW_FLOAT,
        MediumFloat = MEDIUM_FLOAT,
        HighFloat = HIGH_FLOAT,
        LowInt = LOW_INT,
        MediumInt = MEDIUM_INT,
        HighInt = HIGH_INT,
    }
}

/// What `glGetShaderPrecisionFormat` returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrecisionFormat {
    /// log₂ of the magnitudes of the least and the greatest value, rounded down.
    pub range: [i32; 2],
    /// The bits of a float's fraction, or 0 for integers.
    pub precision: i32,
}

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
        let api = if self.profile() == Profile::OpenGl { Api::OpenGl } else { Api::OpenGlEs };
        let outcome = source.compile(api, self.options.dialect);
        if let Err(log) = &outcome {
            self.announce_build_failure(shader, format_args!("shader {shader} does not compile:\n{log}"));
        }
        self.shared.glsl.lock().shader(shader)?.outcome = Some(outcome);
        Ok(())
    }

    /// `glReleaseShaderCompiler`. The compiler keeps nothing between shaders.
    #[command]
    pub fn release_shader_compiler(&mut self) -> Result {
        Ok(())
    }

    /// `glShaderBinary`, which can only fail: `GL_NUM_SHADER_BINARY_FORMATS` is 0.
    #[command]
    pub fn shader_binary(&mut self, format: AnyEnum) -> Result {
        Err(invalid_enum!("{format} is no format of shader binaries, since there are none"))
    }

    /// `glGetShaderPrecisionFormat`. Every precision has 32 bits, in both stages.
    #[command]
    pub fn get_shader_precision_format(&mut self, _stage: ShaderType, ty: PrecisionType) -> Result<PrecisionFormat> {
        Ok(match ty {
            PrecisionType::LowFloat | PrecisionType::MediumFloat | PrecisionType::HighFloat => {
                PrecisionFormat { range: [127, 127], precision: 23 }
            }
            PrecisionType::LowInt | PrecisionType::MediumInt | PrecisionType::HighInt => {
                PrecisionFormat { range: [31, 30], precision: 0 }
            }
        })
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
