//! Objects' labels.

use crate::base::{Enumerant, Labels, Result};
use crate::command;
use crate::commands::Context;
use crate::state::LABEL_LENGTH;

numbered_gl_enum! {
    /// A kind of object that can have a label.
    pub enum ObjectKind {
        Buffer = BUFFER,
        VertexArray = VERTEX_ARRAY,
        DisplayList = DISPLAY_LIST,
        Texture = TEXTURE,
        Sampler = SAMPLER,
        Framebuffer = FRAMEBUFFER,
        Renderbuffer = RENDERBUFFER,
        Query = QUERY,
        Shader = SHADER,
        Program = PROGRAM,
    }
}

pub(crate) fn require_label_fits(label: &[u8]) -> Result {
    if label.len() >= LABEL_LENGTH {
        return Err(invalid_value!("a label must be shorter than {LABEL_LENGTH} bytes"));
    }
    Ok(())
}

impl Context {
    /// Calls `visit` with the labels of `name`'s namespace, if it names an object of this kind.
    fn with_labels<R>(&mut self, kind: ObjectKind, name: u32, visit: impl FnOnce(&mut Labels) -> R) -> Result<R> {
        Ok(match kind {
            ObjectKind::Buffer if self.is_buffer(name)? => visit(self.shared.buffers.lock().labels()),
            ObjectKind::VertexArray if self.is_vertex_array(name)? => visit(self.objects.arrays.objects.labels()),
            ObjectKind::DisplayList if self.is_list(name)? => visit(self.shared.lists.write().labels()),
            ObjectKind::Texture if self.is_texture(name)? => visit(self.shared.textures.lock().labels()),
            ObjectKind::Sampler if self.is_sampler(name)? => visit(self.shared.samplers.lock().labels()),
            ObjectKind::Framebuffer if self.is_framebuffer(name)? => visit(self.shared.framebuffers.lock().labels()),
            ObjectKind::Renderbuffer if self.is_renderbuffer(name)? => visit(self.shared.renderbuffers.lock().labels()),
            ObjectKind::Query if self.is_query(name)? => visit(self.objects.queries.objects.labels()),
            ObjectKind::Shader if self.is_shader(name)? => visit(self.shared.glsl.lock().labels()),
            ObjectKind::Program if self.is_program(name)? => visit(self.shared.glsl.lock().labels()),
            _ => return Err(invalid_value!("{name} does not name a {}", kind.name())),
        })
    }

    /// `glObjectLabel`
    #[command]
    pub fn object_label(&mut self, kind: ObjectKind, name: u32, label: &[u8]) -> Result {
        require_label_fits(label)?;
        self.with_labels(kind, name, |labels| drop(labels.insert(name, label.to_vec())))
    }

    /// `glGetObjectLabel`
    #[command]
    pub fn get_object_label(&mut self, kind: ObjectKind, name: u32) -> Result<Vec<u8>> {
        self.with_labels(kind, name, |labels| labels.get(&name).cloned().unwrap_or_default())
    }
}
