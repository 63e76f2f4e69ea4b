//! The one namespace of shaders and programs, and when a deleted one really goes (sections 2.15.1 and 2.15.2).

use std::sync::Arc;

use parking_lot::Mutex;

use super::{ProgramObject, ShaderObject};
use crate::base::{Labels, Names, Result};

pub(crate) enum GlslObject {
    Shader(ShaderObject),
    Program(ProgramObject),
}

struct Entry {
    object: GlslObject,
    /// `DELETE_STATUS`: it has been deleted, and goes when its last holder lets go.
    flagged: bool,
    /// How many programs a shader is attached to, or how many contexts use a program.
    holders: usize,
}

#[derive(Default)]
pub(crate) struct GlslObjects(Names<Entry>);

impl GlslObjects {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn create(&mut self, object: GlslObject) -> u32 {
        let name = self.0.generate();
        self.0.insert(name, Entry { object, flagged: false, holders: 0 });
        name
    }

    fn entry(&mut self, name: u32) -> Result<&mut Entry> {
        self.0.get_mut(name).ok_or_else(|| invalid_value!("{name} names no shader or program"))
    }

    pub fn find(&self, name: u32) -> Option<&GlslObject> {
        self.0.get(name).map(|entry| &entry.object)
    }

    pub fn object(&mut self, name: u32) -> Result<&mut GlslObject> {
        self.entry(name).map(|entry| &mut entry.object)
    }

    pub fn shader(&mut self, name: u32) -> Result<&mut ShaderObject> {
        match self.object(name)? {
            GlslObject::Shader(shader) => Ok(shader),
            GlslObject::Program(_) => Err(invalid_operation!("{name} is a program, not a shader")),
        }
    }

    pub fn program(&mut self, name: u32) -> Result<&mut ProgramObject> {
        match self.object(name)? {
            GlslObject::Program(program) => Ok(program),
            GlslObject::Shader(_) => Err(invalid_operation!("{name} is a shader, not a program")),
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

    pub fn delete(&mut self, name: u32) {
        self.update(name, |entry| entry.flagged = true);
    }

    /// Changes an entry, and then frees the object if it has been deleted and nothing holds it.
    fn update(&mut self, name: u32, change: impl FnOnce(&mut Entry)) {
        let Some(entry) = self.0.get_mut(name) else { return };
        change(entry);
        if !entry.flagged || entry.holders > 0 {
            return;
        }
        let freed = self.0.remove(name);
        if let Some(Entry { object: GlslObject::Program(program), .. }) = freed {
            for &shader in program.attached() {
                self.release(shader);
            }
        }
    }

    pub fn labels(&mut self) -> &mut Labels {
        self.0.labels()
    }
}

/// The shaders and programs of a share group.
pub(crate) type SharedGlsl = Arc<Mutex<GlslObjects>>;

/// The length of a string as GL reports it: with its terminator, or 0 if there is none.
pub(super) fn reported_length(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes + 1 }
}
