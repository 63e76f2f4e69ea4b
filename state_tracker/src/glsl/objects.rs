//! The one namespace of shaders and programs, and when a deleted one really goes (sections 2.15.1 and 2.15.2).

use super::program::ProgramObject;
use super::shader::ShaderObject;
use crate::names::Labels;
use crate::{Names, Result};

pub(super) enum Object {
    Shader(ShaderObject),
    Program(ProgramObject),
}

struct Entry {
    object: Object,
    /// `DELETE_STATUS`.
    flagged: bool,
    /// The programs that a shader is attached to, or the contexts that use a program.
    holders: usize,
}

#[derive(Default)]
pub(crate) struct Objects(Names<Entry>);

impl Objects {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn create(&mut self, object: Object) -> u32 {
        let name = self.0.generate();
        self.0.insert(name, Entry { object, flagged: false, holders: 0 });
        name
    }

    fn entry(&mut self, name: u32) -> Result<&mut Entry> {
        self.0.get_mut(name).ok_or_else(|| invalid_value!("{name} names no shader or program"))
    }

    pub(super) fn find(&self, name: u32) -> Option<&Object> {
        self.0.get(name).map(|entry| &entry.object)
    }

    pub(super) fn object(&mut self, name: u32) -> Result<&mut Object> {
        self.entry(name).map(|entry| &mut entry.object)
    }

    pub(super) fn shader(&mut self, name: u32) -> Result<&mut ShaderObject> {
        match self.object(name)? {
            Object::Shader(shader) => Ok(shader),
            Object::Program(_) => Err(invalid_operation!("{name} is a program, not a shader")),
        }
    }

    pub(super) fn program(&mut self, name: u32) -> Result<&mut ProgramObject> {
        match self.object(name)? {
            Object::Program(program) => Ok(program),
            Object::Shader(_) => Err(invalid_operation!("{name} is a shader, not a program")),
        }
    }

    pub(super) fn is_flagged(&self, name: u32) -> bool {
        self.0.get(name).is_some_and(|entry| entry.flagged)
    }

    /// Keeps an object alive until [`Self::release`].
    pub(super) fn hold(&mut self, name: u32) {
        self.update(name, |entry| entry.holders += 1);
    }

    pub(super) fn release(&mut self, name: u32) {
        self.update(name, |entry| entry.holders -= 1);
    }

    pub(super) fn delete(&mut self, name: u32) {
        self.update(name, |entry| entry.flagged = true);
    }

    fn update(&mut self, name: u32, change: impl FnOnce(&mut Entry)) {
        let Some(entry) = self.0.get_mut(name) else { return };
        change(entry);
        if entry.flagged
            && entry.holders == 0
            && let Some(Entry { object: Object::Program(program), .. }) = self.0.remove(name)
        {
            program.attached().iter().for_each(|&shader| self.release(shader));
        }
    }

    pub fn labels(&mut self) -> &mut Labels {
        self.0.labels()
    }
}
