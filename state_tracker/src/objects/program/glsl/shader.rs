//! Shader objects (section 2.15.1).

use std::sync::Arc;

use afterglow_shader::glsl::{self, Log, Shader};
use afterglow_shader::{Dialect, Stage};

use super::{GlslObjects, reported_length};
use crate::base::{Result, Value};

numbered_gl_enum! {
    /// A stage.
    pub enum ShaderType {
        Vertex = VERTEX_SHADER,
        Fragment = FRAGMENT_SHADER,
    }

    /// A parameter of a shader.
    pub enum ShaderParameterName {
        ShaderType = SHADER_TYPE,
        DeleteStatus = DELETE_STATUS,
        CompileStatus = COMPILE_STATUS,
        InfoLogLength = INFO_LOG_LENGTH,
        ShaderSourceLength = SHADER_SOURCE_LENGTH,
    }
}

/// What a compilation made, or else its log.
type CompileOutcome = std::result::Result<Arc<Shader>, Log>;

/// All that compiling a shader needs. A clone shares the text.
#[derive(Clone)]
pub(crate) struct ShaderSource {
    ty: ShaderType,
    strings: Arc<[Vec<u8>]>,
}

impl ShaderSource {
    pub fn text(&self) -> Vec<u8> {
        self.strings.concat()
    }

    pub fn compile(&self, api: glsl::Api, dialect: Dialect) -> CompileOutcome {
        let stage = match self.ty {
            ShaderType::Vertex => Stage::Vertex,
            ShaderType::Fragment => Stage::Fragment,
        };
        let strings: Vec<_> = self.strings.iter().map(|string| String::from_utf8_lossy(string)).collect();
        glsl::compile_for(api, stage, &strings, dialect).map(Arc::new)
    }
}

pub(crate) struct ShaderObject {
    pub source: ShaderSource,
    /// That of the last compilation, if there has been one.
    pub outcome: Option<CompileOutcome>,
}

impl ShaderObject {
    pub fn new(ty: ShaderType) -> Self {
        Self { source: ShaderSource { ty, strings: Arc::default() }, outcome: None }
    }

    pub fn set_source(&mut self, strings: &[impl AsRef<[u8]>]) {
        // Programs often count a string's terminator in its length, or give the size of its buffer.
        let text = |string: &[u8]| string.iter().copied().take_while(|&byte| byte != 0).collect();
        self.source.strings = strings.iter().map(|string| text(string.as_ref())).collect();
    }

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

impl GlslObjects {
    pub fn shader_parameter(&mut self, shader: u32, name: ShaderParameterName) -> Result<Value> {
        let object = self.shader(shader)?;
        Ok(match name {
            ShaderParameterName::ShaderType => object.source.ty.into(),
            ShaderParameterName::DeleteStatus => self.is_flagged(shader).into(),
            ShaderParameterName::CompileStatus => object.compiled().is_some().into(),
            ShaderParameterName::InfoLogLength => reported_length(object.log().len()).into(),
            ShaderParameterName::ShaderSourceLength => {
                reported_length(object.source.strings.iter().map(Vec::len).sum()).into()
            }
        })
    }
}
