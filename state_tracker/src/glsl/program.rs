//! Program objects (section 2.15.2).

use std::ffi::CStr;
use std::sync::Arc;

use afterglow_shader::glsl::{self, AttributeBindings, Shader};

use super::executable::Executable;
use super::objects::Object;
use super::{ActiveVariable, InUse, reported_length};
use crate::limits::VERTEX_ATTRIBS;
use crate::state::Dirty;
use crate::{Context, Result, Value, command};

gl_enum! {
    /// What `glGetProgramiv` can ask.
    pub enum ProgramParam {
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
pub(super) struct ProgramObject {
    attached: Vec<u32>,
    bindings: AttributeBindings,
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
}

/// Links shaders, each given by its name and what it compiled to.
fn link(
    shaders: &[(u32, Option<Arc<Shader>>)],
    bindings: &AttributeBindings,
) -> std::result::Result<Executable, String> {
    let mut compiled = Vec::new();
    for (name, shader) in shaders {
        compiled
            .push(shader.as_deref().ok_or_else(|| format!("error: shader {name} has not compiled successfully\n"))?);
    }
    glsl::link(&compiled, bindings).map(Executable::new).map_err(|log| log.as_str().to_owned())
}

fn longest_name(variables: impl IntoIterator<Item: Into<ActiveVariable>>) -> usize {
    reported_length(variables.into_iter().map(|variable| variable.into().name.len()).max().unwrap_or(0))
}

impl Context {
    /// `glCreateProgram`
    #[command]
    pub fn create_program(&mut self) -> Result<u32> {
        Ok(self.shared.glsl.lock().create(Object::Program(ProgramObject::default())))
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
        Ok(matches!(self.shared.glsl.lock().find(name), Some(Object::Program(_))))
    }

    /// `glAttachShader`
    #[command]
    pub fn attach_shader(&mut self, program: u32, shader: u32) -> Result {
        let mut objects = self.shared.glsl.lock();
        objects.shader(shader)?;
        let attached = &mut objects.program(program)?.attached;
        if attached.contains(&shader) {
            return Err(invalid_operation!("shader {shader} is already attached to program {program}"));
        }
        attached.push(shader);
        objects.hold(shader);
        Ok(())
    }

    /// `glDetachShader`
    #[command]
    pub fn detach_shader(&mut self, program: u32, shader: u32) -> Result {
        let mut objects = self.shared.glsl.lock();
        objects.shader(shader)?;
        let attached = &mut objects.program(program)?.attached;
        let position = attached.iter().position(|&name| name == shader);
        attached.remove(
            position.ok_or_else(|| invalid_operation!("shader {shader} is not attached to program {program}"))?,
        );
        objects.release(shader);
        Ok(())
    }

    /// `glBindAttribLocation`
    #[command]
    pub fn bind_attrib_location(&mut self, program: u32, index: u32, name: &CStr) -> Result {
        let mut objects = self.shared.glsl.lock();
        let object = objects.program(program)?;
        let name = name.to_string_lossy();
        if index as usize >= VERTEX_ATTRIBS {
            return Err(invalid_value!("there are {VERTEX_ATTRIBS} generic attributes, so {index} is not one"));
        }
        if name.starts_with("gl_") {
            return Err(invalid_operation!("`{name}` starts with `gl_`, and built-in attributes cannot be bound"));
        }
        object.bindings.insert(name.into_owned(), index as u8);
        Ok(())
    }

    /// `glLinkProgram`
    #[command]
    pub fn link_program(&mut self, program: u32) -> Result {
        let mut objects = self.shared.glsl.lock();
        let (attached, bindings) = objects.program(program).map(|it| (it.attached.clone(), it.bindings.clone()))?;
        let compiled = |name| Ok((name, objects.shader(name)?.compiled()));
        let shaders = attached.into_iter().map(compiled).collect::<Result<Vec<_>>>()?;
        let outcome = parking_lot::MutexGuard::unlocked(&mut objects, || link(&shaders, &bindings).map(Arc::new));

        let object = objects.program(program)?;
        object.validated = false;
        object.executable = outcome.as_ref().ok().cloned();
        object.log = outcome.as_ref().map_or_else(String::clone, |executable| executable.log.as_str().to_owned());
        drop(objects);
        match (outcome, &mut self.glsl.in_use) {
            (Ok(executable), Some(in_use)) if in_use.name == program => {
                in_use.executable = executable;
                self.dirty |= Dirty::PROGRAMS | Dirty::PARAMETERS | Dirty::TEXTURES;
            }
            (Ok(_), _) => {}
            (Err(log), _) => self
                .announce_build_failure(program, format_args!("program {program} does not link: {}", log.trim_end())),
        }
        Ok(())
    }

    /// `glUseProgram`
    #[command(listed)]
    pub fn use_program(&mut self, program: u32) -> Result {
        let in_use = if program == 0 {
            None
        } else {
            let mut objects = self.shared.glsl.lock();
            let executable = objects.program(program)?.executable()?;
            objects.hold(program);
            Some(InUse { name: program, executable, group: self.shared.clone() })
        };
        let identity = |in_use: &Option<InUse>| in_use.as_ref().map(|in_use| Arc::as_ptr(&in_use.executable));
        if identity(&in_use) != identity(&self.glsl.in_use) {
            self.dirty |= Dirty::PROGRAMS;
        }
        // Even for the same program: using it again is how a context sees the uniforms that another one has set.
        if in_use.is_some() || self.glsl.in_use.is_some() {
            self.dirty |= Dirty::PARAMETERS | Dirty::TEXTURES;
        }
        self.glsl.in_use = in_use;
        Ok(())
    }

    /// `glValidateProgram`
    #[command]
    pub fn validate_program(&mut self, program: u32) -> Result {
        let mut objects = self.shared.glsl.lock();
        let object = objects.program(program)?;
        let outcome = object.executable().and_then(|executable| executable.validate(&self.state.enables));
        object.validated = outcome.is_ok();
        // The log of a failed link says more than validation could.
        if object.executable.is_some() || object.log.is_empty() {
            object.log = outcome.map_or_else(|error| format!("error: {}\n", error.reason()), |()| String::new());
        }
        Ok(())
    }

    /// `glGetProgramiv`
    #[command]
    pub fn get_program(&mut self, program: u32, name: ProgramParam) -> Result<Value> {
        let mut objects = self.shared.glsl.lock();
        let object = objects.program(program)?;
        let executable = object.executable.as_deref();
        let attributes = executable.map_or(&[][..], |executable| &executable.attributes);
        let uniforms = executable.map_or(&[][..], |executable| &executable.uniforms);
        Ok(match name {
            ProgramParam::DeleteStatus => objects.is_flagged(program).into(),
            ProgramParam::LinkStatus => executable.is_some().into(),
            ProgramParam::ValidateStatus => object.validated.into(),
            ProgramParam::InfoLogLength => reported_length(object.log.len()).into(),
            ProgramParam::AttachedShaders => object.attached.len().into(),
            ProgramParam::ActiveAttributes => attributes.len().into(),
            ProgramParam::ActiveAttributeMaxLength => longest_name(attributes).into(),
            ProgramParam::ActiveUniforms => uniforms.len().into(),
            ProgramParam::ActiveUniformMaxLength => longest_name(uniforms).into(),
        })
    }

    /// `glGetProgramInfoLog`
    #[command]
    pub fn get_program_info_log(&mut self, program: u32) -> Result<String> {
        Ok(self.shared.glsl.lock().program(program)?.log.clone())
    }

    /// `glGetAttachedShaders`
    #[command]
    pub fn get_attached_shaders(&mut self, program: u32) -> Result<Vec<u32>> {
        Ok(self.shared.glsl.lock().program(program)?.attached.clone())
    }
}
