//! Shader objects (section 2.15.1).

use std::sync::Arc;

use afterglow_shader::Stage;
use afterglow_shader::glsl::{self, Log, Shader};

use super::objects::Object;
use super::reported_length;
use crate::{Context, Result, Value, command};

gl_enum! {
    /// The stage that a shader is for.
    pub enum ShaderType {
        Vertex = VERTEX_SHADER,
        Fragment = FRAGMENT_SHADER,
    }

    /// What `glGetShaderiv` can ask.
    pub enum ShaderParam {
        ShaderType = SHADER_TYPE,
        DeleteStatus = DELETE_STATUS,
        CompileStatus = COMPILE_STATUS,
        InfoLogLength = INFO_LOG_LENGTH,
        ShaderSourceLength = SHADER_SOURCE_LENGTH,
    }
}

pub(super) struct ShaderObject {
    ty: ShaderType,
    source: Arc<[Vec<u8>]>,
    /// The outcome of the last compilation, if there has been one.
    outcome: Option<std::result::Result<Arc<Shader>, Log>>,
}

impl ShaderObject {
    pub fn compiled(&self) -> Option<Arc<Shader>> {
        self.outcome.as_ref()?.as_ref().ok().cloned()
    }

    pub fn log(&self) -> &str {
        match &self.outcome {
            Some(Ok(shader)) => shader.log().as_str(),
            Some(Err(log)) => log.as_str(),
            None => "",
        }
    }
}

impl Context {
    /// `glCreateShader`
    #[command]
    pub fn create_shader(&mut self, ty: ShaderType) -> Result<u32> {
        Ok(self.shared.glsl.lock().create(Object::Shader(ShaderObject { ty, source: Arc::default(), outcome: None })))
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
        Ok(matches!(self.shared.glsl.lock().find(name), Some(Object::Shader(_))))
    }

    /// `glShaderSource`
    #[command]
    pub fn shader_source(&mut self, shader: u32, strings: &[impl AsRef<[u8]>]) -> Result {
        // Programs often count a string's terminator in its length, or give the size of its buffer.
        let text = |string: &[u8]| string.iter().copied().take_while(|&byte| byte != 0).collect();
        self.shared.glsl.lock().shader(shader)?.source = strings.iter().map(|string| text(string.as_ref())).collect();
        Ok(())
    }

    /// `glCompileShader`
    #[command]
    pub fn compile_shader(&mut self, shader: u32) -> Result {
        let (ty, source) = self.shared.glsl.lock().shader(shader).map(|object| (object.ty, object.source.clone()))?;
        let stage = match ty {
            ShaderType::Vertex => Stage::Vertex,
            ShaderType::Fragment => Stage::Fragment,
        };
        let strings: Vec<_> = source.iter().map(|string| String::from_utf8_lossy(string)).collect();
        let outcome = glsl::compile(stage, &strings, self.options.dialect).map(Arc::new);
        if let Err(log) = &outcome {
            self.announce_build_failure(shader, format_args!("shader {shader} does not compile:\n{log}"));
        }
        self.shared.glsl.lock().shader(shader)?.outcome = Some(outcome);
        Ok(())
    }

    /// `glGetShaderiv`
    #[command]
    pub fn get_shader(&mut self, shader: u32, name: ShaderParam) -> Result<Value> {
        let mut objects = self.shared.glsl.lock();
        let object = objects.shader(shader)?;
        Ok(match name {
            ShaderParam::ShaderType => object.ty.into(),
            ShaderParam::DeleteStatus => objects.is_flagged(shader).into(),
            ShaderParam::CompileStatus => object.compiled().is_some().into(),
            ShaderParam::InfoLogLength => reported_length(object.log().len()).into(),
            ShaderParam::ShaderSourceLength => reported_length(object.source.iter().map(Vec::len).sum()).into(),
        })
    }

    /// `glGetShaderInfoLog`
    #[command]
    pub fn get_shader_info_log(&mut self, shader: u32) -> Result<String> {
        Ok(self.shared.glsl.lock().shader(shader)?.log().to_owned())
    }

    /// `glGetShaderSource`
    #[command]
    pub fn get_shader_source(&mut self, shader: u32) -> Result<Vec<u8>> {
        Ok(self.shared.glsl.lock().shader(shader)?.source.concat())
    }
}
