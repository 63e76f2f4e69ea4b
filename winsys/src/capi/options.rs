//! `afterglow_options`, as a program built with this header or a later one passes it.

use afterglow_renderer::{Device, Format};
use afterglow_state_tracker::objects::framebuffer::{ColorFormat, DrawableConfig};

use super::error::{Error, Result};
use crate::common::config::Config;
use crate::common::handles::Handle;

const DEBUG: u32 = 0x1;
const SINGLE_BUFFERED: u32 = 0x2;
/// A `struct_size` beyond this was never set.
const LARGEST: usize = 1024;

/// It has no padding, so that a field that is added later was zero in every earlier program.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Options {
    struct_size: u32,
    flags: u32,
    pub share: Handle,
    samples: u32,
    reserved: u32,
}

impl Options {
    pub fn debug(&self) -> bool {
        self.flags & DEBUG != 0
    }

    /// Every buffer, since one takes no memory until it is used.
    pub fn config(&self, device: &Device) -> Config {
        let wanted = self.samples.min(device.limits().samples);
        let samples = Some(device.nearest_samples(Format::Rgba8, wanted)).filter(|n| *n > 1).unwrap_or(0);
        let double_buffered = self.flags & SINGLE_BUFFERED == 0;
        let buffers = DrawableConfig { double_buffered, color: ColorFormat::Srgb8, samples, ..DrawableConfig::FULL };
        Config { id: 0, buffers }
    }
}

/// A `const afterglow_options *`, which only a C caller can make.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct OptionsPointer(*const Options);

impl OptionsPointer {
    /// A later header's options will do, as long as they ask for nothing new.
    pub fn read(self) -> Result<Options> {
        if self.0.is_null() {
            return Ok(Options::default());
        }
        // SAFETY: every version of the struct starts with its size.
        let size = unsafe { self.0.cast::<u32>().read() } as usize;
        if !(size_of::<Options>()..=LARGEST).contains(&size) {
            return Err(Error::StructSize(size));
        }
        // SAFETY: the struct has `size` bytes, which begin with the known fields.
        let (options, later) = unsafe {
            (self.0.read(), std::slice::from_raw_parts(self.0.add(1).cast::<u8>(), size - size_of::<Options>()))
        };
        let known = options.flags & !(DEBUG | SINGLE_BUFFERED) == 0 && options.reserved == 0;
        (known && later.iter().all(|byte| *byte == 0)).then_some(options).ok_or(Error::UnknownOption)
    }
}
