//! Pbuffers, and their use as textures (EGL 1.4, sections 3.5.2, 3.5.3 and 3.6).

use std::sync::Arc;

use super::consts::*;
use super::display::Display;
use super::error::{Error, Result, attempt, call};
use super::surface::{self, EglSurface};
use super::{AttributeList, Boolean};
use crate::common::context::Busy;
use crate::common::handles::Handle;
use crate::common::surface::{Kind, Pbuffer, Surface, max_pbuffer_side};

pub extern "C" fn create_pbuffer_surface(display: Handle, config: Handle, list: AttributeList) -> Handle {
    call("eglCreatePbufferSurface", || {
        let display = Display::get(display)?;
        let config = display.config(config)?;
        let format = EGL_TEXTURE_FORMAT;
        let target = EGL_TEXTURE_TARGET;
        let mipmap = EGL_MIPMAP_TEXTURE;
        let attributes = surface::read(list, &[EGL_WIDTH, EGL_HEIGHT, EGL_LARGEST_PBUFFER, format, target, mipmap])?;
        let [format, target] = [format, target].map(|name| attributes.get(name).unwrap_or(EGL_NO_TEXTURE));
        let can_be_texture = config.is_texturable() && !attributes.is_true(mipmap);
        let texturable = match [format, target] {
            [EGL_NO_TEXTURE, EGL_NO_TEXTURE] => false,
            // Programs ask for RGBA without having asked for a config with alpha. Their texture's alpha is then 1.
            [EGL_TEXTURE_RGBA, EGL_TEXTURE_2D] if can_be_texture => true,
            [EGL_TEXTURE_RGB, EGL_TEXTURE_2D] if can_be_texture && !config.config.buffers.alpha => true,
            [EGL_NO_TEXTURE, _] | [_, EGL_NO_TEXTURE] => {
                return Err(Error(EGL_BAD_MATCH, "a texture needs both a format and a target"));
            }
            _ => {
                return Err(Error(EGL_BAD_ATTRIBUTE, "a texture has its pbuffer's channels, one sample and one level"));
            }
        };
        let [Ok(width), Ok(height)] = [EGL_WIDTH, EGL_HEIGHT].map(|side| attributes.get(side).unwrap_or(0).try_into())
        else {
            return Err(Error(EGL_BAD_PARAMETER, "the size is negative"));
        };
        let options = Pbuffer { largest: attributes.is_true(EGL_LARGEST_PBUFFER), texturable };
        let size = if options.largest && texturable { shrunk([width, height]) } else { [width, height] };
        // A pbuffer has only a back buffer (section 2.2.2). Programs also ask for it as `GL_FRONT`, which Mesa allows.
        let mut config = surface::with_colorspace(config.config, &attributes)?;
        config.buffers.front_is_back = true;
        let surface = Surface::pbuffer(config, size, options);
        let surface = surface.ok_or(Error(EGL_BAD_ALLOC, "the pbuffer is too large"))?;
        Ok(display.surfaces.insert(EglSurface::of_pbuffer(surface, format)))
    })
}

/// The largest possible size that has the proportions of `size`, as a texture's must.
fn shrunk(size: [u32; 2]) -> [u32; 2] {
    let scale = (f64::from(max_pbuffer_side()) / f64::from(size[0].max(size[1]))).min(1.0);
    size.map(|side| (f64::from(side) * scale).ceil() as u32)
}

pub extern "C" fn create_pbuffer_from_client_buffer(
    display: Handle,
    _type: i32,
    _buffer: Handle,
    _config: Handle,
    _: AttributeList,
) -> Handle {
    call("eglCreatePbufferFromClientBuffer", || {
        Display::get(display).and(Err(Error(EGL_BAD_PARAMETER, "only OpenVG has client buffers")))
    })
}

fn texturable(display: Handle, surface: Handle, buffer: i32) -> Result<Arc<EglSurface>> {
    let surface = Display::get(display)?.surface(surface)?;
    match surface.kind {
        _ if buffer != EGL_BACK_BUFFER => Err(Error(EGL_BAD_PARAMETER, "only the back buffer can be a texture")),
        Kind::Pbuffer(pbuffer) if pbuffer.texturable => Ok(surface),
        Kind::Pbuffer(_) => Err(Error(EGL_BAD_MATCH, "the pbuffer has no texture format")),
        _ => Err(Error(EGL_BAD_SURFACE, "the surface is not a pbuffer")),
    }
}

pub extern "C" fn bind_tex_image(display: Handle, surface: Handle, buffer: i32) -> Boolean {
    attempt("eglBindTexImage", || {
        let bound = texturable(display, surface, buffer)?.bind_to_texture();
        bound.map_err(|Busy| Error(EGL_BAD_ACCESS, "the pbuffer is already a texture's image"))
    })
}

pub extern "C" fn release_tex_image(display: Handle, surface: Handle, buffer: i32) -> Boolean {
    attempt("eglReleaseTexImage", || texturable(display, surface, buffer).map(|pbuffer| pbuffer.release_from_texture()))
}
