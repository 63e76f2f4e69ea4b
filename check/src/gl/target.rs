//! Framebuffer objects of a tile's size.

use afterglow_state_tracker::AnyEnum;
use afterglow_state_tracker::consts::*;

use super::Gl;
use crate::expected::{Area, BACKGROUND, TILE, WHOLE};

/// The formats of a [`Target`]'s renderbuffers.
#[derive(Clone, Copy)]
pub(crate) struct Buffers {
    pub color: u32,
    pub depth: u32,
    pub samples: i32,
}

impl Default for Buffers {
    fn default() -> Self {
        Self { color: RGBA8, depth: DEPTH24_STENCIL8, samples: 0 }
    }
}

/// A framebuffer object that is drawn to in place of a tile.
pub(crate) struct Target<'a> {
    gl: &'a Gl,
    pub framebuffer: u32,
    /// The lower left corner of the viewport that was set before.
    tile_origin: [i32; 2],
}

impl<'a> Target<'a> {
    /// Binds a framebuffer with no attachments.
    pub fn empty(gl: &'a Gl) -> Self {
        let mut target = Self { gl, framebuffer: 0, tile_origin: gl.tile_origin() };
        // SAFETY: there is room for one name.
        unsafe { gl.GenFramebuffers(1, &mut target.framebuffer) };
        gl.BindFramebuffer(FRAMEBUFFER, target.framebuffer);
        gl.Viewport(0, 0, TILE, TILE);
        target
    }

    /// Binds a framebuffer that is cleared as a tile is.
    pub fn new(gl: &'a Gl, buffers: Buffers) -> Self {
        let target = Self::empty(gl);
        let depth_point = if buffers.depth == DEPTH24_STENCIL8 { DEPTH_STENCIL_ATTACHMENT } else { DEPTH_ATTACHMENT };
        target.attach(COLOR_ATTACHMENT0, buffers.color, TILE, buffers.samples);
        target.attach(depth_point, buffers.depth, TILE, buffers.samples);
        target.clear();
        target
    }

    /// Attaches a new, square renderbuffer.
    pub fn attach(&self, point: u32, format: u32, side: i32, samples: i32) {
        let mut renderbuffer = 0;
        // SAFETY: there is room for one name.
        unsafe { self.gl.GenRenderbuffers(1, &mut renderbuffer) };
        self.gl.BindRenderbuffer(RENDERBUFFER, renderbuffer);
        self.gl.RenderbufferStorageMultisample(RENDERBUFFER, samples, format, side, side);
        self.gl.FramebufferRenderbuffer(FRAMEBUFFER, point, RENDERBUFFER, renderbuffer);
    }

    pub fn attach_texture(&self, point: u32, texture: u32, level: i32) {
        self.gl.FramebufferTexture2D(FRAMEBUFFER, point, TEXTURE_2D, texture, level);
    }

    /// Draws to the first `count` colour attachments.
    pub fn draw_to(&self, count: u32) {
        let buffers: Vec<_> = (0..count).map(|index| COLOR_ATTACHMENT0 + index).collect();
        // SAFETY: the count is that of the buffers.
        unsafe { self.gl.DrawBuffers(buffers.len() as i32, buffers.as_ptr()) };
    }

    /// Clears every attachment. It fails the tile if the framebuffer is not complete.
    pub fn clear(&self) {
        let status = self.gl.CheckFramebufferStatus(FRAMEBUFFER);
        if status != FRAMEBUFFER_COMPLETE {
            self.gl.note_refusal(format!("the framebuffer's status is {}", AnyEnum(status)));
        }
        self.gl.clear_to(BACKGROUND);
        self.gl.Clear(DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT);
    }

    /// Goes back to drawing in the tile.
    pub fn leave(&self) {
        let [x, y] = self.tile_origin;
        self.gl.BindFramebuffer(FRAMEBUFFER, 0);
        self.gl.Viewport(x, y, TILE, TILE);
    }

    /// Copies the colours to the tile, and goes back to drawing there.
    pub fn show(&self) {
        self.blit(WHOLE, WHOLE, COLOR_BUFFER_BIT, NEAREST);
    }

    /// Copies a part of some buffers to a part of the tile, and goes back to drawing there.
    pub fn blit(&self, from: Area, to: Area, buffers: u32, filter: u32) {
        let [x, y] = self.tile_origin;
        let to = to.moved(x, y);
        let gl = self.gl;
        self.leave();
        gl.BindFramebuffer(READ_FRAMEBUFFER, self.framebuffer);
        gl.BlitFramebuffer(
            from.left,
            from.bottom,
            from.right,
            from.top,
            to.left,
            to.bottom,
            to.right,
            to.top,
            buffers,
            filter,
        );
        gl.BindFramebuffer(READ_FRAMEBUFFER, 0);
    }
}
