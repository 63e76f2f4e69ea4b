//! The server's and the client's attribute stacks (section 6.1.15).

use super::{Dirty, State};
use crate::buffer::{BufferBinding, BufferTarget};
use crate::limits::ATTRIB_STACK_DEPTH;
use crate::vertex::SavedArrays;
use crate::{Context, Result, command, consts, evaluator, framebuffer, pixel, texture};

macro_rules! masks {
    ($($(#[$doc:meta])* $name:ident { $($flag:ident = $value:ident,)* })*) => {$(
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct $name: u32 {
                $(#[doc = concat!("`GL_", stringify!($value), "`")] const $flag = consts::$value;)*
            }
        }
    )*};
}

masks! {
    /// A set of the server's attribute groups.
    AttribMask {
        NONE = NONE,
        CURRENT = CURRENT_BIT,
        POINT = POINT_BIT,
        LINE = LINE_BIT,
        POLYGON = POLYGON_BIT,
        POLYGON_STIPPLE = POLYGON_STIPPLE_BIT,
        PIXEL_MODE = PIXEL_MODE_BIT,
        LIGHTING = LIGHTING_BIT,
        FOG = FOG_BIT,
        DEPTH_BUFFER = DEPTH_BUFFER_BIT,
        ACCUM_BUFFER = ACCUM_BUFFER_BIT,
        STENCIL_BUFFER = STENCIL_BUFFER_BIT,
        VIEWPORT = VIEWPORT_BIT,
        TRANSFORM = TRANSFORM_BIT,
        ENABLE = ENABLE_BIT,
        COLOR_BUFFER = COLOR_BUFFER_BIT,
        HINT = HINT_BIT,
        EVAL = EVAL_BIT,
        LIST = LIST_BIT,
        TEXTURE = TEXTURE_BIT,
        SCISSOR = SCISSOR_BIT,
        MULTISAMPLE = MULTISAMPLE_BIT,
    }

    /// A set of the client's attribute groups.
    ClientAttribMask {
        PIXEL_STORE = CLIENT_PIXEL_STORE_BIT,
        VERTEX_ARRAY = CLIENT_VERTEX_ARRAY_BIT,
    }
}

/// One entry of the server's stack. Only the groups in `mask` mean anything.
#[derive(Default)]
struct Saved {
    mask: AttribMask,
    state: State,
    grids: evaluator::Grids,
    pixel_mode: pixel::TransferModes,
    draw_buffers: Option<framebuffer::SavedDrawBuffers>,
    read_buffer: Option<framebuffer::SavedReadBuffer>,
    textures: Option<texture::SavedTextures>,
}

struct ClientSaved {
    pixel_store: Option<([pixel::PixelStore; 2], [BufferBinding; 2])>,
    arrays: Option<SavedArrays>,
}

#[derive(Default)]
pub(crate) struct AttribStacks {
    server: Vec<Box<Saved>>,
    /// Popped entries, kept so that a push allocates nothing.
    spare: Vec<Box<Saved>>,
    client: Vec<ClientSaved>,
}

impl AttribStacks {
    pub fn depth(&self) -> usize {
        self.server.len()
    }

    pub fn client_depth(&self) -> usize {
        self.client.len()
    }
}

/// Says which field of [`State`] each group is, and what a change of it makes dirty.
macro_rules! groups {
    ($($group:ident: $field:ident => $($dirty:ident)|*;)*) => {
        impl State {
            fn save(&self, mask: AttribMask, saved: &mut Self) {
                saved.enables = self.enables;
                if mask.contains(AttribMask::CURRENT) {
                    saved.current = self.current;
                }
                $(if mask.contains(AttribMask::$group) {
                    saved.$field = self.$field;
                })*
            }

            fn restore(&mut self, mask: AttribMask, saved: &Self) -> Dirty {
                let mut dirty = self.enables.restore(&saved.enables, mask);
                if mask.contains(AttribMask::CURRENT) {
                    self.current = saved.current;
                }
                $(if mask.contains(AttribMask::$group) && self.$field != saved.$field {
                    self.$field = saved.$field;
                    $(dirty |= Dirty::$dirty;)*
                })*
                dirty
            }
        }
    };
}

groups! {
    POINT: point => POINT;
    LINE: line => LINE;
    POLYGON: polygon => POLYGON;
    POLYGON_STIPPLE: polygon_stipple => POLYGON_STIPPLE;
    PIXEL_MODE: pixel_zoom => ;
    LIGHTING: lighting => LIGHTING | MATERIAL;
    FOG: fog => FOG;
    DEPTH_BUFFER: depth_buffer => DEPTH_BUFFER;
    ACCUM_BUFFER: accum_clear => ;
    STENCIL_BUFFER: stencil_buffer => STENCIL_BUFFER;
    VIEWPORT: viewport => VIEWPORT;
    TRANSFORM: transform => TRANSFORM;
    COLOR_BUFFER: color_buffer => COLOR_BUFFER;
    HINT: hints => ;
    LIST: list_base => ;
    TEXTURE: texturing => TEXTURING | TEXTURES | CONSTANTS;
    SCISSOR: scissor => SCISSOR;
    MULTISAMPLE: multisample => MULTISAMPLE;
}

const PIXEL_BUFFERS: [BufferTarget; 2] = [BufferTarget::PixelPack, BufferTarget::PixelUnpack];

impl Context {
    fn save_groups(&mut self, mask: AttribMask, saved: &mut Saved) {
        saved.mask = mask;
        self.state.settle_color_material();
        self.state.save(mask, &mut saved.state);
        if mask.contains(AttribMask::EVAL) {
            saved.grids.clone_from(&self.evaluators.grids);
        }
        if mask.contains(AttribMask::PIXEL_MODE) {
            saved.pixel_mode.clone_from(&self.pixel.transfer.modes);
            saved.read_buffer = Some(self.save_read_buffer());
        }
        if mask.contains(AttribMask::COLOR_BUFFER) {
            saved.draw_buffers = Some(self.save_draw_buffers());
        }
        if mask.contains(AttribMask::TEXTURE) {
            saved.textures = Some(self.save_textures());
        }
    }

    fn restore_groups(&mut self, saved: &mut Saved) {
        self.state.settle_color_material();
        self.dirty |= self.state.restore(saved.mask, &saved.state);
        if saved.mask.contains(AttribMask::EVAL) {
            self.evaluators.grids.clone_from(&saved.grids);
        }
        if let Some(read_buffer) = saved.read_buffer.take() {
            self.pixel.transfer.modes.clone_from(&saved.pixel_mode);
            self.restore_read_buffer(read_buffer);
        }
        if let Some(draw_buffers) = saved.draw_buffers.take() {
            self.restore_draw_buffers(draw_buffers);
        }
        if let Some(textures) = saved.textures.take() {
            self.restore_textures(textures);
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
        let pixel_buffers = || PIXEL_BUFFERS.map(|target| self.bound_buffer(target).cloned());
        let saved = ClientSaved {
            pixel_store: mask
                .contains(ClientAttribMask::PIXEL_STORE)
                .then(|| ([self.pixel.pack, self.pixel.unpack], pixel_buffers())),
            arrays: mask.contains(ClientAttribMask::VERTEX_ARRAY).then(|| self.arrays.save()),
        };
        self.attrib_stacks.client.push(saved);
        Ok(())
    }

    /// `glPopClientAttrib`
    #[command]
    pub fn pop_client_attrib(&mut self) -> Result {
        let saved = self.attrib_stacks.client.pop();
        let saved = saved.ok_or_else(|| gl_error!(StackUnderflow, "the client attribute stack is empty"))?;
        if let Some((stores, buffers)) = saved.pixel_store {
            [self.pixel.pack, self.pixel.unpack] = stores;
            for (target, buffer) in PIXEL_BUFFERS.into_iter().zip(buffers) {
                *self.buffer_binding(target) = buffer.filter(|buffer| !buffer.is_deleted());
            }
        }
        if let Some(arrays) = saved.arrays {
            self.arrays.restore(arrays);
        }
        Ok(())
    }
}
