//! A pbuffer as a texture: `WGL_ARB_render_texture`, with NVIDIA's depth textures and both vendors' rectangles.
//!
//! Binding copies the buffers on the GPU. The extension allows that, since it leaves a bound buffer's contents undefined.

use std::ffi::c_int;

use afterglow_state_tracker::objects::texture::{CopiedImages, DrawableSource, TextureTarget};
use windows_sys::Win32::Foundation::{ERROR_INVALID_DATA, ERROR_INVALID_OPERATION, ERROR_NO_SYSTEM_RESOURCES};
use windows_sys::core::BOOL;

use super::consts::*;
use super::error::{Error, Result, attempt};
use super::pbuffer::{ImageName, Pbuffer, UNKNOWN_ATTRIBUTE};
use crate::common::config::Config;
use crate::common::context;
use crate::common::ffi::Attributes;
use crate::common::handles::Handle;

/// `WGL_ATI_render_texture_rectangle` is not in Khronos's registry of WGL.
const WGL_TEXTURE_RECTANGLE_ATI: c_int = 0x21A5;

/// The textures that a pbuffer's buffers can be bound to.
#[derive(Clone, Copy)]
pub struct TextureKind {
    target: TextureTarget,
    /// As the program named it.
    target_name: c_int,
    /// `WGL_TEXTURE_FORMAT_ARB`.
    color_format: c_int,
    has_depth: bool,
    pub has_mipmap: bool,
}

/// The textures that have been given a pbuffer's buffers.
#[derive(Default)]
pub struct Bindings {
    front: Option<CopiedImages>,
    back: Option<CopiedImages>,
    depth: Option<CopiedImages>,
}

impl TextureKind {
    /// What `attributes` ask of a pbuffer of `size`. `None` if they ask for no texture.
    pub fn new(attributes: &Attributes, config: &Config, [width, height]: [u32; 2]) -> Result<Option<Self>> {
        let get = |name| attributes.get(name).unwrap_or(WGL_NO_TEXTURE_ARB);
        let refuse = |reason| Err(Error(ERROR_INVALID_DATA, reason));
        let color_format = get(WGL_TEXTURE_FORMAT_ARB);
        let has_depth = match get(WGL_DEPTH_TEXTURE_FORMAT_NV) {
            WGL_NO_TEXTURE_ARB => false,
            WGL_TEXTURE_DEPTH_COMPONENT_NV if config.depth_bits() > 0 => true,
            _ => return refuse("the pixel format has no depth buffer for that texture format"),
        };
        // Drivers give an RGBA texture an alpha of 1 if the pixel format has none.
        if !matches!(color_format, WGL_NO_TEXTURE_ARB | WGL_TEXTURE_RGB_ARB | WGL_TEXTURE_RGBA_ARB) {
            return Err(UNKNOWN_ATTRIBUTE);
        }
        let has_format = has_depth || color_format != WGL_NO_TEXTURE_ARB;
        let has_mipmap = attributes.is_true(WGL_MIPMAP_TEXTURE_ARB);
        let target_name = get(WGL_TEXTURE_TARGET_ARB);
        let target = match target_name {
            WGL_NO_TEXTURE_ARB if !has_format => return Ok(None),
            _ if target_name == WGL_NO_TEXTURE_ARB || !has_format => {
                return refuse("a texture needs a format and a target");
            }
            WGL_TEXTURE_1D_ARB if height == 1 => TextureTarget::D1,
            WGL_TEXTURE_2D_ARB => TextureTarget::D2,
            WGL_TEXTURE_CUBE_MAP_ARB if width == height => TextureTarget::Cube,
            WGL_TEXTURE_RECTANGLE_NV | WGL_TEXTURE_RECTANGLE_ATI if !has_mipmap => TextureTarget::Rectangle,
            _ => return refuse("no texture has that target and that shape"),
        };
        Ok(Some(Self { target, target_name, color_format, has_depth, has_mipmap }))
    }

    pub fn faces(self) -> u32 {
        if self.target == TextureTarget::Cube { 6 } else { 1 }
    }

    /// An attribute that a pbuffer was made with.
    pub fn attribute(kind: Option<Self>, name: c_int) -> Option<c_int> {
        Some(match name {
            WGL_TEXTURE_FORMAT_ARB => kind.map_or(WGL_NO_TEXTURE_ARB, |kind| kind.color_format),
            WGL_TEXTURE_TARGET_ARB => kind.map_or(WGL_NO_TEXTURE_ARB, |kind| kind.target_name),
            WGL_MIPMAP_TEXTURE_ARB => kind.is_some_and(|kind| kind.has_mipmap).into(),
            WGL_DEPTH_TEXTURE_FORMAT_NV if kind.is_some_and(|kind| kind.has_depth) => WGL_TEXTURE_DEPTH_COMPONENT_NV,
            WGL_DEPTH_TEXTURE_FORMAT_NV => WGL_NO_TEXTURE_ARB,
            _ => return None,
        })
    }
}

impl Bindings {
    fn of(&mut self, source: DrawableSource) -> &mut Option<CopiedImages> {
        match source {
            DrawableSource::Front { .. } => &mut self.front,
            DrawableSource::Back { .. } => &mut self.back,
            DrawableSource::Depth => &mut self.depth,
        }
    }
}

/// The buffer that `name` names, and the kind of texture that it is for.
fn source(pbuffer: &Pbuffer, name: c_int) -> Result<(DrawableSource, TextureKind)> {
    const NO_FORMAT: Error = Error(ERROR_INVALID_OPERATION, "the pbuffer has no texture format for that buffer");
    let kind = pbuffer.texture.ok_or(NO_FORMAT)?;
    let with_alpha = kind.color_format == WGL_TEXTURE_RGBA_ARB;
    let source = match name {
        WGL_FRONT_LEFT_ARB => DrawableSource::Front { with_alpha },
        WGL_BACK_LEFT_ARB if pbuffer.config.buffers.double_buffered => DrawableSource::Back { with_alpha },
        WGL_DEPTH_COMPONENT_NV => DrawableSource::Depth,
        _ => return Err(Error(ERROR_INVALID_DATA, "the pbuffer has no such buffer")),
    };
    let has_format =
        if source == DrawableSource::Depth { kind.has_depth } else { kind.color_format != WGL_NO_TEXTURE_ARB };
    if has_format { Ok((source, kind)) } else { Err(NO_FORMAT) }
}

/// `wglBindTexImageARB`
pub extern "system" fn bind(handle: Handle, buffer: c_int) -> BOOL {
    const NAME: &str = "wglBindTexImageARB";
    attempt(NAME, || {
        let pbuffer = Pbuffer::get(handle)?;
        let (source, kind) = source(&pbuffer, buffer)?;
        let mut bindings = pbuffer.bindings.lock();
        let binding = bindings.of(source);
        if binding.as_ref().is_some_and(CopiedImages::is_held) {
            return Err(Error(ERROR_INVALID_OPERATION, "the buffer is bound to a texture already"));
        }
        let names =
            (0..pbuffer.levels()).flat_map(|level| (0..kind.faces()).map(move |face| ImageName { face, level }));
        let images = names.map(|name| Ok(pbuffer.image(name)?.drawable().clone())).collect::<Result<Vec<_>>>()?;
        let copied = context::with_current(|gl| {
            gl.copy_drawables_to_texture(kind.target, &images, source).inspect_err(|error| gl.report(NAME, error))
        });
        *binding = copied.transpose().map_err(|_| Error(ERROR_NO_SYSTEM_RESOURCES, "the texture cannot be made"))?;
        Ok(())
    })
}

/// `wglReleaseTexImageARB`
pub extern "system" fn release(handle: Handle, buffer: c_int) -> BOOL {
    attempt("wglReleaseTexImageARB", || {
        let pbuffer = Pbuffer::get(handle)?;
        let (source, _) = source(&pbuffer, buffer)?;
        let released = pbuffer.bindings.lock().of(source).take();
        if let Some(released) = released {
            released.release();
            context::with_current(|gl| gl.note_textures_changed());
        }
        Ok(())
    })
}
