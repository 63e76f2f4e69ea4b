//! Finds a command's pixels, under the storage modes and the pixel buffer bindings in force.

use crate::base::Result;
use crate::commands::{Capture, Context};
use crate::objects::Packed;
use crate::pixel::{Pixels, PixelsMut, Unpacked};

impl Context {
    /// Finds the bytes of `pixels`. `None` is a null pointer into client memory.
    pub(crate) fn unpack<'a>(&self, pixels: &'a Pixels) -> Result<Option<Unpacked<'a>>> {
        self.objects.pixel_buffers.unpack(&self.state.pixel.unpack, pixels)
    }

    /// Finds the memory that `pixels` are to be written to.
    pub(crate) fn pack<'a>(&self, pixels: PixelsMut<'a>) -> Result<Packed<'a>> {
        self.objects.pixel_buffers.pack(&self.state.pixel.pack, pixels)
    }
}

/// A list keeps the pixels as they are when it records the command, whatever becomes of the modes (section 5.4).
impl Capture for Pixels<'_> {
    type Kept = Pixels<'static>;

    fn capture(&self, gl: &Context) -> Result<Pixels<'static>> {
        self.copied(gl.unpack(self)?)
    }
}
