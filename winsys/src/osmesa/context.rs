//! An `OSMesaContext`: a context, and the one surface that it draws to.

use std::ffi::c_void;
use std::sync::Arc;

use afterglow_state_tracker::ReleaseBehavior;
use afterglow_state_tracker::objects::framebuffer::{ColorFormat, DepthStencil, DrawableConfig};
use parking_lot::Mutex;

use super::consts::*;
use super::memory::{Buffer, Memory};
use super::pixel::Format;
use super::{Error, Result};
use crate::common::config::Config;
use crate::common::context::{self, Busy, Context, Surfaces};
use crate::common::ffi::Attributes;
use crate::common::surface::Surface;
use crate::common::version;
use crate::linked::dispatch;

/// The attributes that a context can be asked for.
pub const ATTRIBUTES: [i32; 7] =
    [FORMAT, DEPTH_BITS, STENCIL_BITS, ACCUM_BITS, PROFILE, CONTEXT_MAJOR_VERSION, CONTEXT_MINOR_VERSION];

pub struct OsMesa {
    pub context: Arc<Context>,
    pub format: Format,
    pub memory: Memory,
    surface: Arc<Surface>,
    /// What [`Self::depths`] last gave, in words so that it is aligned for either size.
    depths: Mutex<Vec<u32>>,
}

/// A copy of the depth buffer, which lasts until the next is taken.
pub struct Depths {
    pub size: [u32; 2],
    pub bytes_per_value: usize,
    pub values: *mut c_void,
}

impl OsMesa {
    pub fn new(attributes: &Attributes, share: Option<&Self>) -> Result<Self> {
        let format = attributes.get(FORMAT).map_or(RGBA, i32::cast_unsigned);
        let format = Format::parse(format).ok_or(Error("the format is not one of RGB or RGBA"))?;
        check_version(attributes)?;
        let config = Config { id: 0, buffers: buffers(format, attributes)? };
        let context = Context::new(Some(config), 0, share.map(|share| &*share.context), false);
        let context = context.ok_or(Error("there is no usable adapter"))?;
        // A flush writes to the program's memory. When a thread ends, or a context is destroyed, that may be gone.
        context.set_release_behavior(ReleaseBehavior::None);
        let memory = Memory::default();
        let surface = Surface::pixmap(config, 0, memory.clone());
        Ok(Self { context, format, memory, surface, depths: Mutex::default() })
    }

    pub fn is_current(&self) -> bool {
        context::is_current(&self.context)
    }

    pub fn is_current_elsewhere(&self) -> bool {
        self.surface.is_bound() && !self.is_current()
    }

    /// Writes what has been drawn to the buffer, if the context is this thread's.
    pub fn flush(&self) {
        if self.is_current() {
            context::with_current(context::flush);
        }
    }

    /// Flushes without touching the buffer, which programs free before they replace it or destroy the context.
    pub fn abandon_buffer(&self) {
        self.memory.while_detached(|| self.flush());
    }

    pub fn make_current(&self, buffer: Buffer) -> Result {
        const BUSY: Error = Error("the context is current in another thread");
        if self.is_current_elsewhere() {
            return Err(BUSY);
        }
        if !self.is_current() {
            context::with_current(context::flush);
        } else if self.memory.lock().buffer != Some(buffer) {
            self.abandon_buffer();
        }
        self.memory.lock().buffer = Some(buffer);
        // The program can describe the buffer's rows only after this call, so it is not read before the first draw.
        let surfaces = Surfaces { draw: self.surface.clone(), read: self.surface.clone() };
        self.memory.while_detached(|| context::make_current(&self.context, Some(surfaces))).map_err(|Busy| BUSY)?;
        dispatch::announce();
        Ok(())
    }

    /// Each value has as many bits as the depth buffer, in the low end of 2 or 4 bytes. The bottom row is first
    /// whatever `OSMESA_Y_UP` says, as on Mesa.
    pub fn depths(&self) -> Result<Depths> {
        let bits = self.surface.config.depth_bits();
        let size = self.memory.lock().buffer.ok_or(Error("the context has never been current"))?.size;
        if bits == 0 {
            return Err(Error("the context has no depth buffer"));
        }
        self.flush();
        let read =
            self.memory.while_detached(|| self.surface.read_depths()).ok_or(Error("the depths cannot be read"))?;
        let values = read.iter().map(|depth| depth >> (32 - bits));

        // The vector is filled in place, so that a pointer from an earlier call stays good while the size is the same.
        let mut words = self.depths.lock();
        words.resize(read.len(), 0);
        let bytes_per_value = if bits == 16 {
            let halves: &mut [u16] = bytemuck::cast_slice_mut(&mut words);
            halves.iter_mut().zip(values).for_each(|(place, value)| *place = value as u16);
            size_of::<u16>()
        } else {
            words.iter_mut().zip(values).for_each(|(place, value)| *place = value);
            size_of::<u32>()
        };
        Ok(Depths { size, bytes_per_value, values: words.as_mut_ptr().cast() })
    }
}

/// Flushes this thread's context, and leaves the thread without one.
pub fn release() {
    context::with_current(context::flush);
    context::release();
    dispatch::withdraw();
}

fn check_version(attributes: &Attributes) -> Result {
    let major = attributes.get(CONTEXT_MAJOR_VERSION);
    let minor = attributes.get(CONTEXT_MINOR_VERSION);
    version::check(major, minor, false).map_err(|refusal| Error(refusal.reason()))?;
    match attributes.get(PROFILE).unwrap_or(COMPAT_PROFILE) {
        COMPAT_PROFILE => Ok(()),
        CORE_PROFILE => Err(Error("the core profile begins with OpenGL 3.2")),
        _ => Err(Error("the profile is neither core nor compatibility")),
    }
}

/// The least buffers that have the bits asked for, or else the largest there are.
fn buffers(format: Format, attributes: &Attributes) -> Result<DrawableConfig> {
    let bits = |name| u32::try_from(attributes.get(name).unwrap_or(0)).or(Err(Error("a number of bits is negative")));
    let has_stencil = bits(STENCIL_BITS)? > 0;
    let depth_stencil = match bits(DEPTH_BITS)? {
        _ if has_stencil => DepthStencil::Depth24Stencil8,
        0 => DepthStencil::None,
        1..=16 => DepthStencil::Depth16,
        17..=24 => DepthStencil::Depth24,
        _ => DepthStencil::Depth32,
    };
    Ok(DrawableConfig {
        color: if format == Format::Rgb565 { ColorFormat::Rgb565 } else { ColorFormat::Rgb8 },
        alpha: format.has_alpha(),
        depth_stencil,
        accumulation: bits(ACCUM_BITS)? > 0,
        ..DrawableConfig::default()
    })
}
