//! Pixmaps as textures (`GLX_EXT_texture_from_pixmap`).
//!
//! Binding copies the pixmap, which the extension allows. Releasing leaves the texture its copy, as Mesa does, because
//! some programs release a pixmap before they draw with it.

use std::ffi::c_int;

use afterglow_state_tracker::objects::texture::TextureTarget;
use afterglow_state_tracker::pixel::InternalFormat;
use x11_dl::xlib::XID;

use super::consts::*;
use super::context::draws_to;
use super::error::{self, Request, Result, call};
use super::{AttributeList, drawable};
use crate::common::ffi::Attributes;
use crate::common::surface::Surface;
use crate::common::{context, process};
use crate::x11::{Display, Pixmap, RowOrder};

/// Every config can be bound to each of these.
pub const TARGET_BITS: i32 = GLX_TEXTURE_1D_BIT_EXT | GLX_TEXTURE_2D_BIT_EXT | GLX_TEXTURE_RECTANGLE_BIT_EXT;

const TARGETS: [(i32, TextureTarget); 3] = [
    (GLX_TEXTURE_1D_EXT, TextureTarget::D1),
    (GLX_TEXTURE_2D_EXT, TextureTarget::D2),
    (GLX_TEXTURE_RECTANGLE_EXT, TextureTarget::Rectangle),
];

/// A pixmap, and the texture that it was created to be.
#[derive(Clone)]
pub struct TexturePixmap {
    pixmap: Pixmap,
    /// `None` if it cannot be bound.
    format: Option<InternalFormat>,
    target: TextureTarget,
    /// Any texture has room for mipmaps, so this is only stored.
    has_mipmaps: bool,
}

impl TexturePixmap {
    /// Checks the attributes of `glXCreatePixmap`.
    pub fn new(pixmap: Pixmap, attributes: &Attributes) -> Result<Self> {
        let asked_target = attributes.get(GLX_TEXTURE_TARGET_EXT);
        let target = TARGETS.iter().find(|(name, _)| *name == asked_target.unwrap_or(GLX_TEXTURE_2D_EXT));
        let (_, target) = *target.ok_or(error::BAD_VALUE.because("that is not a texture target"))?;
        let format = match attributes.get(GLX_TEXTURE_FORMAT_EXT) {
            Some(GLX_TEXTURE_FORMAT_RGB_EXT) => Some(InternalFormat::RGB8),
            Some(GLX_TEXTURE_FORMAT_RGBA_EXT) => Some(InternalFormat::RGBA8),
            Some(GLX_TEXTURE_FORMAT_NONE_EXT) => None,
            Some(_) => return Err(error::BAD_VALUE.because("that is not a texture format")),
            // The extension names no default. A program that gives a target means to bind the pixmap.
            None => asked_target.map(|_| InternalFormat::RGBA8),
        };
        if format.is_some() && !fits(pixmap.dimensions(), target) {
            return Err(error::BAD_VALUE.because("no texture of that target has the pixmap's size"));
        }
        Ok(Self { pixmap, format, target, has_mipmaps: attributes.is_true(GLX_MIPMAP_TEXTURE_EXT) })
    }

    /// For `glXQueryDrawable`. `None` if the attribute is not the extension's.
    pub fn attribute(&self, name: i32) -> Option<i32> {
        Some(match name {
            GLX_TEXTURE_FORMAT_EXT => match self.format {
                None => GLX_TEXTURE_FORMAT_NONE_EXT,
                Some(InternalFormat::RGB8) => GLX_TEXTURE_FORMAT_RGB_EXT,
                Some(_) => GLX_TEXTURE_FORMAT_RGBA_EXT,
            },
            GLX_TEXTURE_TARGET_EXT => TARGETS.iter().find(|(_, target)| *target == self.target)?.0,
            GLX_MIPMAP_TEXTURE_EXT => self.has_mipmaps.into(),
            GLX_Y_INVERTED_EXT => true.into(),
            _ => return None,
        })
    }

    pub fn can_be_bound(&self) -> bool {
        self.format.is_some()
    }

    fn require_format(&self) -> Result<InternalFormat> {
        self.format.ok_or(error::BAD_MATCH.because("the pixmap was created without a texture format"))
    }
}

fn fits([width, height]: [u32; 2], target: TextureTarget) -> bool {
    let limit = process::device().map_or(0, |device| device.limits().texture_size);
    let tallest = if target == TextureTarget::D1 { 1 } else { limit };
    width <= limit && height <= tallest
}

/// One of a pixmap's colour buffers.
enum Buffer {
    /// The X pixmap itself.
    Front,
    /// A buffer that only OpenGL draws in.
    Back,
}

impl Buffer {
    fn named(name: i32, surface: &Surface) -> Result<Self> {
        match name {
            GLX_FRONT_LEFT_EXT => Ok(Self::Front),
            GLX_BACK_LEFT_EXT if surface.config.buffers.double_buffered => Ok(Self::Back),
            _ => Err(error::BAD_VALUE.because("the pixmap has no such buffer")),
        }
    }
}

pub extern "C-unwind" fn bind_tex_image(display: Display, id: XID, buffer: c_int, _: AttributeList) {
    call(display, Request::VendorPrivate, || {
        if context::current().is_none() {
            return Ok(());
        }
        let (surface, source) = drawable::texture_pixmap(display, id)?;
        let buffer = Buffer::named(buffer, &surface)?;
        let format = source.require_format()?;
        if draws_to(id) {
            context::with_current(context::flush);
        }
        if !source.pixmap.is_on(&*error::connection(display)?) {
            // The pixmap is read over the display that made it, which this one's drawing has to reach first.
            display.sync();
        }
        let size = source.pixmap.dimensions();
        // The top row comes first, which is what `GLX_Y_INVERTED_EXT` says.
        let rgba = match buffer {
            Buffer::Front => source.pixmap.read(RowOrder::TopFirst),
            Buffer::Back => surface.read().map(|rgba| Vec::from_iter(rgba.rchunks(4 * size[0] as usize)).concat()),
        };
        // A compositor cannot know that a window's pixmap has just gone, so that is no error. The old image stays.
        let Some(rgba) = rgba else { return Ok(()) };
        context::with_current(|gl| {
            let loaded = gl.load_tex_image(source.target, format, size, &rgba);
            loaded.inspect_err(|error| gl.report("glXBindTexImageEXT", error))
        });
        Ok(())
    })
}

pub extern "C-unwind" fn release_tex_image(display: Display, id: XID, buffer: c_int) {
    call(display, Request::VendorPrivate, || {
        let (surface, source) = drawable::texture_pixmap(display, id)?;
        Buffer::named(buffer, &surface)?;
        source.require_format().map(drop)
    })
}
