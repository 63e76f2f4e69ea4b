//! Pbuffers (`WGL_ARB_pbuffer`), and the images that one has for a texture's faces and levels.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::ptr;
use std::sync::Arc;

use parking_lot::Mutex;
use windows_sys::Win32::Foundation::{
    ERROR_DC_NOT_FOUND, ERROR_INVALID_DATA, ERROR_INVALID_HANDLE, ERROR_NO_SYSTEM_RESOURCES,
};
use windows_sys::Win32::Graphics::Gdi::{CreateCompatibleDC, DeleteDC, HDC};
use windows_sys::core::BOOL;

use super::consts::*;
use super::error::{Error, Result, attempt, call};
use super::render_texture::{Bindings, TextureKind};
use super::{context, format};
use crate::common::config::Config;
use crate::common::ffi::{AttributeList, Out};
use crate::common::handles::{Handle, Handles};
use crate::common::surface::{self, Surface};

pub const UNKNOWN_ATTRIBUTE: Error = Error(ERROR_INVALID_DATA, "an attribute or its value is unknown");
const TOO_LARGE: Error = Error(ERROR_NO_SYSTEM_RESOURCES, "the pbuffer is too large");

static PBUFFERS: Handles<Pbuffer> = Handles::new();

/// One image of a texture.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImageName {
    pub face: u32,
    pub level: u32,
}

pub struct Pbuffer {
    /// It is a real one, so that GDI passes a program's calls with it on to this DLL.
    dc: usize,
    pub config: Config,
    size: [u32; 2],
    /// `None` if it cannot be bound to a texture.
    pub texture: Option<TextureKind>,
    /// Each is made at its first use.
    images: Mutex<BTreeMap<ImageName, Arc<Surface>>>,
    /// The image that contexts draw to.
    chosen: Mutex<ImageName>,
    pub bindings: Mutex<Bindings>,
}

impl Pbuffer {
    pub fn get(handle: Handle) -> Result<Arc<Self>> {
        PBUFFERS.get(handle).ok_or(Error(ERROR_INVALID_HANDLE, "there is no such pbuffer"))
    }

    pub fn levels(&self) -> u32 {
        let has_mipmap = self.texture.is_some_and(|texture| texture.has_mipmap);
        if has_mipmap { self.size[0].max(self.size[1]).ilog2() + 1 } else { 1 }
    }

    pub fn image(&self, name: ImageName) -> Result<Arc<Surface>> {
        let mut images = self.images.lock();
        if let Some(image) = images.get(&name) {
            return Ok(image.clone());
        }
        let size = self.size.map(|side| (side >> name.level).max(1));
        let options = surface::Pbuffer { largest: false, texturable: self.texture.is_some() };
        let image = Surface::pbuffer(self.config, size, options).ok_or(TOO_LARGE)?;
        Ok(images.entry(name).or_insert(image).clone())
    }
}

impl Drop for Pbuffer {
    fn drop(&mut self) {
        // SAFETY: GDI checks its handles.
        unsafe { DeleteDC(self.dc as HDC) };
    }
}

/// What a context draws to, if `dc` is a pbuffer's.
pub fn surface(dc: HDC) -> Option<Arc<Surface>> {
    let pbuffer = PBUFFERS.find(|pbuffer| pbuffer.dc == dc as usize)?;
    let chosen = *pbuffer.chosen.lock();
    pbuffer.image(chosen).ok()
}

/// `size`, or the largest that is allowed. A texture's keeps its shape.
fn largest_within(size: [u32; 2], is_texture: bool) -> [u32; 2] {
    let most = surface::max_pbuffer_side().cast_unsigned();
    let halvings = size[0].max(size[1]).div_ceil(most.max(1)).next_power_of_two().ilog2();
    size.map(|side| if is_texture { (side >> halvings).max(1) } else { side.min(most) })
}

/// `wglCreatePbufferARB`
pub extern "system" fn create(_: HDC, id: c_int, width: c_int, height: c_int, list: AttributeList<c_int, 0>) -> Handle {
    call("wglCreatePbufferARB", || {
        let config = format::get(id)?;
        let known = [
            WGL_PBUFFER_LARGEST_ARB,
            WGL_TEXTURE_FORMAT_ARB,
            WGL_TEXTURE_TARGET_ARB,
            WGL_MIPMAP_TEXTURE_ARB,
            WGL_DEPTH_TEXTURE_FORMAT_NV,
        ];
        let attributes = list.read_only(&known).ok_or(UNKNOWN_ATTRIBUTE)?;
        if width <= 0 || height <= 0 {
            return Err(Error(ERROR_INVALID_DATA, "a pbuffer's sides must be positive"));
        }
        let mut size = [width, height].map(i32::cast_unsigned);
        let texture = TextureKind::new(&attributes, &config, size)?;
        if attributes.is_true(WGL_PBUFFER_LARGEST_ARB) {
            size = largest_within(size, texture.is_some());
        }
        // SAFETY: a null handle asks for one that is like the screen's.
        let dc = unsafe { CreateCompatibleDC(ptr::null_mut()) } as usize;
        let pbuffer = Pbuffer {
            dc,
            config,
            size,
            texture,
            images: Mutex::default(),
            chosen: Mutex::default(),
            bindings: Mutex::default(),
        };
        if dc == 0 {
            return Err(Error(ERROR_NO_SYSTEM_RESOURCES, "GDI has no device context left"));
        }
        pbuffer.image(ImageName::default())?;
        Ok(PBUFFERS.insert(Arc::new(pbuffer)))
    })
}

/// `wglGetPbufferDCARB`
pub extern "system" fn get_dc(handle: Handle) -> HDC {
    call("wglGetPbufferDCARB", || Ok(Pbuffer::get(handle)?.dc as HDC))
}

/// `wglReleasePbufferDCARB`. The device context lasts as long as the pbuffer, since programs go on using it.
pub extern "system" fn release_dc(handle: Handle, dc: HDC) -> c_int {
    attempt("wglReleasePbufferDCARB", || {
        let is_own = Pbuffer::get(handle)?.dc == dc as usize;
        is_own.then_some(()).ok_or(Error(ERROR_DC_NOT_FOUND, "that is not the pbuffer's device context"))
    })
}

/// `wglDestroyPbufferARB`. A context that is current in it keeps its image.
pub extern "system" fn destroy(handle: Handle) -> BOOL {
    attempt("wglDestroyPbufferARB", || Pbuffer::get(handle).map(|_| _ = PBUFFERS.remove(handle)))
}

/// `wglQueryPbufferARB`
pub extern "system" fn query(handle: Handle, name: c_int, out: Out<c_int>) -> BOOL {
    attempt("wglQueryPbufferARB", || {
        let pbuffer = Pbuffer::get(handle)?;
        let chosen = *pbuffer.chosen.lock();
        out.write(match name {
            WGL_PBUFFER_WIDTH_ARB => pbuffer.size[0].cast_signed(),
            WGL_PBUFFER_HEIGHT_ARB => pbuffer.size[1].cast_signed(),
            WGL_PBUFFER_LOST_ARB => 0,
            WGL_MIPMAP_LEVEL_ARB => chosen.level.cast_signed(),
            WGL_CUBE_MAP_FACE_ARB => WGL_TEXTURE_CUBE_MAP_POSITIVE_X_ARB + chosen.face.cast_signed(),
            _ => TextureKind::attribute(pbuffer.texture, name).ok_or(UNKNOWN_ATTRIBUTE)?,
        });
        Ok(())
    })
}

/// `wglSetPbufferAttribARB`
pub extern "system" fn set_attributes(handle: Handle, list: AttributeList<c_int, 0>) -> BOOL {
    attempt("wglSetPbufferAttribARB", || {
        let pbuffer = Pbuffer::get(handle)?;
        let attributes = list.read_only(&[WGL_MIPMAP_LEVEL_ARB, WGL_CUBE_MAP_FACE_ARB]).ok_or(UNKNOWN_ATTRIBUTE)?;
        let mut chosen = *pbuffer.chosen.lock();
        if let Some(level) = attributes.get(WGL_MIPMAP_LEVEL_ARB) {
            chosen.level = level.max(0).cast_unsigned().min(pbuffer.levels() - 1);
        }
        match attributes.get(WGL_CUBE_MAP_FACE_ARB) {
            Some(face @ WGL_TEXTURE_CUBE_MAP_POSITIVE_X_ARB..=WGL_TEXTURE_CUBE_MAP_NEGATIVE_Z_ARB) => {
                let faces = pbuffer.texture.map_or(1, TextureKind::faces);
                chosen.face = face.abs_diff(WGL_TEXTURE_CUBE_MAP_POSITIVE_X_ARB) % faces;
            }
            Some(_) => return Err(UNKNOWN_ATTRIBUTE),
            None => {}
        }
        *pbuffer.chosen.lock() = chosen;
        context::bind_again_if_current(pbuffer.dc as HDC)
    })
}
