//! Program objects (section 2.15.2).

use std::ffi::CStr;
use std::sync::Arc;

use afterglow_shader::glsl::{self, Bindings, Shader};

use super::{ActiveVariable, Executable, GlslObjects, reported_length};
use crate::base::limits::VERTEX_ATTRIBS;
use crate::base::{Result, Value};
use crate::state::Enables;

numbered_gl_enum! {
    /// A parameter of a GLSL program.
    pub enum ProgramParameterName {
        DeleteStatus = DELETE_STATUS,
        LinkStatus = LINK_STATUS,
        ValidateStatus = VALIDATE_STATUS,
        InfoLogLength = INFO_LOG_LENGTH,
        AttachedShaders = ATTACHED_SHADERS,
        ActiveAttributes = ACTIVE_ATTRIBUTES,
        ActiveAttributeMaxLength = ACTIVE_ATTRIBUTE_MAX_LENGTH,
        ActiveUniforms = ACTIVE_UNIFORMS,
        ActiveUniformMaxLength = ACTIVE_UNIFORM_MAX_LENGTH,
    }
}

#[derive(Default)]
pub(crate) struct ProgramObject {
    attached: Vec<u32>,
    bindings: Bindings,
    /// What the last link made, if it succeeded.
    executable: Option<Arc<Executable>>,
    validated: bool,
    log: String,
}

impl ProgramObject {
    pub fn attached(&self) -> &[u32] {
        &self.attached
    }

    pub fn executable(&self) -> Result<Arc<Executable>> {
        self.executable.clone().ok_or_else(|| invalid_operation!("the program has not been linked successfully"))
    }

    pub fn log(&self) -> &str {
        &self.log
    }

    /// Asks that the next link give the attribute `name` this `index`.
    pub fn bind_attribute(&mut self, index: u32, name: &CStr) -> Result {
        let name = name.to_string_lossy();
        if index as usize >= VERTEX_ATTRIBS {
            return Err(invalid_value!("there are {VERTEX_ATTRIBS} generic attributes, so {index} is not one"));
        }
        if name.starts_with("gl_") {
            return Err(invalid_operation!("`{name}` starts with `gl_`, and built-in attributes cannot be bound"));
        }
        self.bindings.attributes.insert(name.into_owned(), index as u8);
        Ok(())
    }

    /// Asks that the next link send the fragment stage's output `name` to this `color`, which exists.
    pub fn bind_color(&mut self, color: u8, name: &CStr) -> Result {
        let name = name.to_string_lossy();
        if name.starts_with("gl_") {
            return Err(invalid_operation!("`{name}` starts with `gl_`, and built-in outputs cannot be bound"));
        }
        self.bindings.colors.insert(name.into_owned(), color);
        Ok(())
    }

    /// Keeps what a link gave.
    pub fn set_outcome(&mut self, outcome: &LinkOutcome) {
        self.validated = false;
        self.executable = outcome.as_ref().ok().cloned();
        self.log = match outcome {
            Ok(executable) => executable.log.as_str().to_owned(),
            Err(log) => log.clone(),
        };
    }

    /// Sets its validation status and its log, as `glValidateProgram` does.
    pub fn validate(&mut self, enables: &Enables) {
        let outcome = self.executable().and_then(|executable| executable.validate(enables));
        self.validated = outcome.is_ok();
        // The log of a failed link says more than validation could.
        if self.executable.is_some() || self.log.is_empty() {
            self.log = outcome.map_or_else(|error| format!("error: {}\n", error.reason()), |()| String::new());
        }
    }
}

/// What a link made, or else its log.
type LinkOutcome = std::result::Result<Arc<Executable>, String>;

/// All that linking a program needs, copied out of the share group so that its lock is not held during the link.
pub(crate) struct LinkJob {
    /// Each attached shader's name, and what it compiled to.
    shaders: Vec<(u32, Option<Arc<Shader>>)>,
    bindings: Bindings,
}

impl LinkJob {
    pub fn run(&self) -> LinkOutcome {
        let mut compiled = Vec::new();
        for (name, shader) in &self.shaders {
            let Some(shader) = shader else {
                return Err(format!("error: shader {name} has not compiled successfully\n"));
            };
            compiled.push(&**shader);
        }
        let linked = glsl::link(&compiled, &self.bindings).map_err(|log| log.as_str().to_owned())?;
        Ok(Arc::new(Executable::new(linked)))
    }
}

impl GlslObjects {
    pub fn attach(&mut self, program: u32, shader: u32) -> Result {
        self.shader(shader)?;
        let attached = &mut self.program(program)?.attached;
        if attached.contains(&shader) {
            return Err(invalid_operation!("shader {shader} is already attached to program {program}"));
        }
        attached.push(shader);
        self.hold(shader);
        Ok(())
    }

    pub fn detach(&mut self, program: u32, shader: u32) -> Result {
        self.shader(shader)?;
        let attached = &mut self.program(program)?.attached;
        let Some(position) = attached.iter().position(|&name| name == shader) else {
            return Err(invalid_operation!("shader {shader} is not attached to program {program}"));
        };
        attached.remove(position);
        self.release(shader);
        Ok(())
    }

    pub fn link_job(&mut self, program: u32) -> Result<LinkJob> {
        let object = self.program(program)?;
        let attached = object.attached.clone();
        let bindings = object.bindings.clone();
        let mut shaders = Vec::new();
        for name in attached {
            shaders.push((name, self.shader(name)?.compiled()));
        }
        Ok(LinkJob { shaders, bindings })
    }

    pub fn program_parameter(&mut self, program: u32, name: ProgramParameterName) -> Result<Value> {
        let object = self.program(program)?;
        let executable = object.executable.as_deref();
        let attributes = executable.map_or(&[][..], |executable| &executable.attributes);
        let uniforms = executable.map_or(&[][..], |executable| &executable.uniforms);
        Ok(match name {
            ProgramParameterName::DeleteStatus => self.is_flagged(program).into(),
            ProgramParameterName::LinkStatus => executable.is_some().into(),
            ProgramParameterName::ValidateStatus => object.validated.into(),
            ProgramParameterName::InfoLogLength => reported_length(object.log.len()).into(),
            ProgramParameterName::AttachedShaders => object.attached.len().into(),
            ProgramParameterName::ActiveAttributes => attributes.len().into(),
            ProgramParameterName::ActiveAttributeMaxLength => longest_name(attributes).into(),
            ProgramParameterName::ActiveUniforms => uniforms.len().into(),
            ProgramParameterName::ActiveUniformMaxLength => longest_name(uniforms).into(),
        })
    }
}

fn longest_name(variables: impl IntoIterator<Item: Into<ActiveVariable>>) -> usize {
    reported_length(variables.into_iter().map(|variable| variable.into().name.len()).max().unwrap_or(0))
}
