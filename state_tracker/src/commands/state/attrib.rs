//! The server's and the client's attribute stacks (section 6.1.15).

use crate::base::Result;
use crate::base::limits::ATTRIB_STACK_DEPTH;
use crate::command;
use crate::commands::Context;
use crate::objects::framebuffer::{ColorBuffer, DrawBuffers};
use crate::objects::texture::SavedTextures;
use crate::objects::{Objects, PixelBuffers, SavedArrays};
use crate::pixel::{PixelState, PixelStore};
use crate::state::{AttribMask, ClientAttribMask, SavedGroups};

/// One entry of the server's stack.
#[derive(Default)]
struct ServerEntry {
    groups: SavedGroups,
    draw_buffers: Option<DrawBuffers>,
    read_buffer: Option<ColorBuffer>,
    textures: Option<SavedTextures>,
}

/// One entry of the client's stack.
struct ClientEntry {
    pixel_store: Option<SavedPixelStore>,
    arrays: Option<SavedArrays>,
}

struct SavedPixelStore {
    pack: PixelStore,
    unpack: PixelStore,
    buffers: PixelBuffers,
}

#[derive(Default)]
pub(crate) struct AttribStacks {
    server: Vec<Box<ServerEntry>>,
    /// Popped entries, kept so that a push allocates nothing.
    spare: Vec<Box<ServerEntry>>,
    client: Vec<ClientEntry>,
}

impl AttribStacks {
    pub fn depth(&self) -> usize {
        self.server.len()
    }

    pub fn client_depth(&self) -> usize {
        self.client.len()
    }
}

impl Context {
    fn save_groups(&mut self, mask: AttribMask, saved: &mut ServerEntry) {
        let Objects { framebuffers, textures, .. } = &self.objects;
        self.state.save(mask, &mut saved.groups);
        saved.read_buffer = mask.contains(AttribMask::PIXEL_MODE).then(|| framebuffers.read_buffer());
        saved.draw_buffers = mask.contains(AttribMask::COLOR_BUFFER).then(|| framebuffers.draw_buffers());
        saved.textures = mask.contains(AttribMask::TEXTURE).then(|| textures.save());
    }

    fn restore_groups(&mut self, saved: &mut ServerEntry) {
        self.dirty |= self.state.restore(&saved.groups);
        // If a framebuffer that lacks the saved buffers has been bound since, it refuses them and keeps its own.
        if let Some(read_buffer) = saved.read_buffer {
            _ = self.objects.framebuffers.select_read(read_buffer);
        }
        if let Some(draw_buffers) = saved.draw_buffers {
            _ = self.objects.framebuffers.select_draw(draw_buffers);
        }
        if let Some(textures) = saved.textures.take() {
            self.dirty |= self.objects.textures.restore(textures);
        }
    }

    /// Copies the groups in `mask` from another context, as `glXCopyContext` does.
    pub fn copy_state_from(&mut self, source: &mut Self, mask: AttribMask) {
        let mut saved = Box::default();
        source.save_groups(mask, &mut saved);
        self.restore_groups(&mut saved);
    }

    /// `glPushAttrib`
    #[command(listed)]
    pub fn push_attrib(&mut self, mask: AttribMask) -> Result {
        if self.attrib_stacks.depth() == ATTRIB_STACK_DEPTH {
            return Err(gl_error!(StackOverflow, "the attribute stack holds only {ATTRIB_STACK_DEPTH} entries"));
        }
        let mut saved = self.attrib_stacks.spare.pop().unwrap_or_default();
        self.save_groups(mask, &mut saved);
        self.attrib_stacks.server.push(saved);
        Ok(())
    }

    /// `glPopAttrib`
    #[command(listed)]
    pub fn pop_attrib(&mut self) -> Result {
        let saved = self.attrib_stacks.server.pop();
        let mut saved = saved.ok_or_else(|| gl_error!(StackUnderflow, "the attribute stack is empty"))?;
        self.restore_groups(&mut saved);
        self.attrib_stacks.spare.push(saved);
        Ok(())
    }

    /// `glPushClientAttrib`
    #[command]
    pub fn push_client_attrib(&mut self, mask: ClientAttribMask) -> Result {
        if self.attrib_stacks.client_depth() == ATTRIB_STACK_DEPTH {
            return Err(gl_error!(StackOverflow, "the client attribute stack holds only {ATTRIB_STACK_DEPTH} entries"));
        }
        let PixelState { pack, unpack, .. } = self.state.pixel;
        let pixel_store = || SavedPixelStore { pack, unpack, buffers: self.objects.pixel_buffers.clone() };
        let saved = ClientEntry {
            pixel_store: mask.contains(ClientAttribMask::PIXEL_STORE).then(pixel_store),
            arrays: mask.contains(ClientAttribMask::VERTEX_ARRAY).then(|| self.objects.arrays.save()),
        };
        self.attrib_stacks.client.push(saved);
        Ok(())
    }

    /// `glPopClientAttrib`
    #[command]
    pub fn pop_client_attrib(&mut self) -> Result {
        let saved = self.attrib_stacks.client.pop();
        let saved = saved.ok_or_else(|| gl_error!(StackUnderflow, "the client attribute stack is empty"))?;
        if let Some(SavedPixelStore { pack, unpack, mut buffers }) = saved.pixel_store {
            // A buffer that has been deleted since the push is not bound again.
            buffers.pack.take_if(|buffer| buffer.is_deleted());
            buffers.unpack.take_if(|buffer| buffer.is_deleted());
            self.objects.pixel_buffers = buffers;
            self.state.pixel.pack = pack;
            self.state.pixel.unpack = unpack;
        }
        if let Some(arrays) = saved.arrays {
            self.objects.arrays.restore(arrays);
        }
        Ok(())
    }
}
