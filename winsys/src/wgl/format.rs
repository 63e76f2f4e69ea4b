//! Pixel formats, by descriptor and by attribute (`WGL_ARB_pixel_format`, `WGL_ARB_multisample`).

use std::ffi::c_int;
use std::sync::OnceLock;

use afterglow_state_tracker::objects::framebuffer::ColorFormat;
use windows_sys::Win32::Foundation::{ERROR_INVALID_PARAMETER, ERROR_INVALID_PIXEL_FORMAT};
use windows_sys::Win32::Graphics::Gdi::HDC;
use windows_sys::Win32::Graphics::OpenGL::{
    PFD_DEPTH_DONTCARE, PFD_DOUBLEBUFFER, PFD_DOUBLEBUFFER_DONTCARE, PFD_DRAW_TO_BITMAP, PFD_DRAW_TO_WINDOW,
    PFD_SUPPORT_COMPOSITION, PFD_SUPPORT_OPENGL, PFD_SWAP_COPY, PFD_TYPE_RGBA, PIXELFORMATDESCRIPTOR,
};
use windows_sys::core::BOOL;

use super::consts::*;
use super::error::{Error, NO_DEVICE, Result, attempt, call};
use crate::common::config::{self, Attribute, Config};
use crate::common::ffi::{AttributeList, Out};
use crate::common::{process, surface};

const UNKNOWN_ATTRIBUTE: Error = Error(ERROR_INVALID_PARAMETER, "an attribute is unknown");

/// The formats in the order of their numbers. Those that a descriptor cannot tell from an earlier one come last.
fn all() -> Result<&'static [Config]> {
    static ALL: OnceLock<Vec<Config>> = OnceLock::new();
    let device = process::device().ok_or(NO_DEVICE)?;
    Ok(ALL.get_or_init(|| {
        let mut all = config::combinations_with_srgb(&device, ColorFormat::Rgb8);
        // Some programs take the first format that will do, so the usual depth comes first.
        all.sort_by_key(|buffers| {
            (buffers.samples, buffers.color != ColorFormat::Srgb8, buffers.depth_stencil.depth_bits().abs_diff(24))
        });
        all.into_iter().zip(1..).map(|(buffers, id)| Config { id, buffers }).collect()
    }))
}

pub fn get(id: c_int) -> Result<Config> {
    let found = all()?.iter().find(|config| config.id == id);
    found.copied().ok_or(Error(ERROR_INVALID_PIXEL_FORMAT, "no pixel format has that number"))
}

/// The closest format, however much is asked for: programs want 32 bits of depth with stencil, or stereo,
/// and take what they get.
#[unsafe(no_mangle)]
extern "system" fn wglChoosePixelFormat(_: HDC, wanted: Option<&PIXELFORMATDESCRIPTOR>) -> c_int {
    call("wglChoosePixelFormat", || {
        let wanted = wanted.ok_or(Error(ERROR_INVALID_PARAMETER, "there is no descriptor"))?;
        let flag = |flag| wanted.dwFlags & flag != 0;
        let accumulation = [wanted.cAccumBits, wanted.cAccumRedBits, wanted.cAccumGreenBits, wanted.cAccumBlueBits];
        let wants_back_buffer =
            (flag(PFD_DOUBLEBUFFER) || flag(PFD_DOUBLEBUFFER_DONTCARE)) && !flag(PFD_DRAW_TO_BITMAP);
        let has_the_buffers = |Config { buffers, .. }: &&Config| {
            buffers.double_buffered == wants_back_buffer
                && buffers.alpha == (wanted.cAlphaBits > 0 || wanted.cColorBits >= 32)
                && (buffers.depth_stencil.stencil_bits() > 0) == (wanted.cStencilBits > 0)
                && buffers.accumulation == (accumulation != [0; 4])
        };
        // Windows leaves out the depth buffer only for a program that says that it does not care.
        let depth = if wanted.cDepthBits == 0 && !flag(PFD_DEPTH_DONTCARE) { 24 } else { i32::from(wanted.cDepthBits) };
        let distance = |config: &&Config| (config.depth_bits() < depth, config.depth_bits().abs_diff(depth));
        let closest = all()?.iter().filter(has_the_buffers).min_by_key(distance);
        closest.map(|config| config.id).ok_or(NO_DEVICE)
    })
}

/// Returns how many formats there are.
#[unsafe(no_mangle)]
extern "system" fn wglDescribePixelFormat(_: HDC, id: c_int, size: u32, out: Out<PIXELFORMATDESCRIPTOR>) -> c_int {
    call("wglDescribePixelFormat", || {
        if !out.is_null() {
            if (size as usize) < size_of::<PIXELFORMATDESCRIPTOR>() {
                return Err(Error(ERROR_INVALID_PARAMETER, "a descriptor does not fit in that size"));
            }
            out.write(describe(&get(id)?));
        }
        Ok(all()?.len() as c_int)
    })
}

fn describe(config: &Config) -> PIXELFORMATDESCRIPTOR {
    let bits = |name| attribute(config, name).map_or(0, |bits| bits.value() as u8);
    let buffering = if config.buffers.double_buffered { PFD_DOUBLEBUFFER | PFD_SWAP_COPY } else { PFD_DRAW_TO_BITMAP };
    PIXELFORMATDESCRIPTOR {
        nSize: size_of::<PIXELFORMATDESCRIPTOR>() as u16,
        nVersion: 1,
        dwFlags: PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_SUPPORT_COMPOSITION | buffering,
        iPixelType: PFD_TYPE_RGBA,
        cColorBits: bits(WGL_COLOR_BITS_ARB),
        cRedBits: bits(WGL_RED_BITS_ARB),
        cRedShift: bits(WGL_RED_SHIFT_ARB),
        cGreenBits: bits(WGL_GREEN_BITS_ARB),
        cGreenShift: bits(WGL_GREEN_SHIFT_ARB),
        cBlueBits: bits(WGL_BLUE_BITS_ARB),
        cBlueShift: bits(WGL_BLUE_SHIFT_ARB),
        cAlphaBits: bits(WGL_ALPHA_BITS_ARB),
        cAlphaShift: bits(WGL_ALPHA_SHIFT_ARB),
        cAccumBits: bits(WGL_ACCUM_BITS_ARB),
        cAccumRedBits: bits(WGL_ACCUM_RED_BITS_ARB),
        cAccumGreenBits: bits(WGL_ACCUM_GREEN_BITS_ARB),
        cAccumBlueBits: bits(WGL_ACCUM_BLUE_BITS_ARB),
        cAccumAlphaBits: bits(WGL_ACCUM_ALPHA_BITS_ARB),
        cDepthBits: bits(WGL_DEPTH_BITS_ARB),
        cStencilBits: bits(WGL_STENCIL_BITS_ARB),
        ..Default::default()
    }
}

fn attribute(config: &Config, name: c_int) -> Option<Attribute> {
    use Attribute::{AtLeast, Exact, Ignored};
    let double_buffered = config.buffers.double_buffered;
    let [red, green, blue, alpha] = config.color_bits();
    Some(match name {
        WGL_NUMBER_PIXEL_FORMATS_ARB => Ignored(all().ok()?.len() as i32),
        WGL_SUPPORT_OPENGL_ARB => Exact(1),
        // Programs that want only a pbuffer ask for a format without windows, and drivers have such formats.
        WGL_DRAW_TO_WINDOW_ARB | WGL_DRAW_TO_PBUFFER_ARB => AtLeast(1),
        WGL_DRAW_TO_BITMAP_ARB => AtLeast((!double_buffered).into()),
        WGL_BIND_TO_TEXTURE_RGB_ARB | WGL_BIND_TO_TEXTURE_RECTANGLE_RGB_NV => AtLeast(1),
        WGL_BIND_TO_TEXTURE_RGBA_ARB | WGL_BIND_TO_TEXTURE_RECTANGLE_RGBA_NV => AtLeast((alpha > 0).into()),
        WGL_BIND_TO_TEXTURE_DEPTH_NV | WGL_BIND_TO_TEXTURE_RECTANGLE_DEPTH_NV => {
            AtLeast((config.depth_bits() > 0).into())
        }
        WGL_MAX_PBUFFER_WIDTH_ARB | WGL_MAX_PBUFFER_HEIGHT_ARB => Ignored(surface::max_pbuffer_side()),
        WGL_MAX_PBUFFER_PIXELS_ARB => Ignored(surface::max_pbuffer_side().pow(2)),
        WGL_SUPPORT_GDI_ARB | WGL_STEREO_ARB => Exact(0),
        WGL_NEED_PALETTE_ARB | WGL_NEED_SYSTEM_PALETTE_ARB | WGL_SWAP_LAYER_BUFFERS_ARB => Exact(0),
        WGL_ACCELERATION_ARB => Exact(WGL_FULL_ACCELERATION_ARB),
        WGL_PIXEL_TYPE_ARB => Exact(WGL_TYPE_RGBA_ARB),
        WGL_DOUBLE_BUFFER_ARB => Exact(double_buffered.into()),
        // Programs ask for an exchange because it is quick, and would otherwise get no format at all.
        WGL_SWAP_METHOD_ARB => Ignored(if double_buffered { WGL_SWAP_COPY_ARB } else { WGL_SWAP_UNDEFINED_ARB }),
        WGL_NUMBER_OVERLAYS_ARB | WGL_NUMBER_UNDERLAYS_ARB | WGL_AUX_BUFFERS_ARB => AtLeast(0),
        WGL_SHARE_DEPTH_ARB | WGL_SHARE_STENCIL_ARB | WGL_SHARE_ACCUM_ARB => Ignored(1),
        WGL_TRANSPARENT_ARB | WGL_TRANSPARENT_RED_VALUE_ARB..=WGL_TRANSPARENT_INDEX_VALUE_ARB => Ignored(0),
        // With alpha, as every driver counts it, since programs ask for 32.
        WGL_COLOR_BITS_ARB => AtLeast(config.buffer_bits()),
        WGL_RED_BITS_ARB => AtLeast(red),
        WGL_GREEN_BITS_ARB => AtLeast(green),
        WGL_BLUE_BITS_ARB => AtLeast(blue),
        WGL_ALPHA_BITS_ARB => AtLeast(alpha),
        WGL_FRAMEBUFFER_SRGB_CAPABLE_ARB => Exact(config.is_srgb().into()),
        WGL_BLUE_SHIFT_ARB => Ignored(0),
        WGL_GREEN_SHIFT_ARB => Ignored(blue),
        WGL_RED_SHIFT_ARB => Ignored(blue + green),
        WGL_ALPHA_SHIFT_ARB => Ignored(if alpha > 0 { blue + green + red } else { 0 }),
        WGL_ACCUM_BITS_ARB => AtLeast(4 * config.accumulation_bits()),
        WGL_ACCUM_RED_BITS_ARB..=WGL_ACCUM_ALPHA_BITS_ARB => AtLeast(config.accumulation_bits()),
        WGL_DEPTH_BITS_ARB => AtLeast(config.depth_bits()),
        WGL_STENCIL_BITS_ARB => AtLeast(config.stencil_bits()),
        WGL_SAMPLE_BUFFERS_ARB => AtLeast(config.sample_buffers()),
        WGL_SAMPLES_ARB => AtLeast(config.samples()),
        _ => return None,
    })
}

/// A type in which a program is given an attribute's value.
pub trait Value {
    fn of(value: i32) -> Self;
}

impl Value for i32 {
    fn of(value: i32) -> Self {
        value
    }
}

impl Value for f32 {
    fn of(value: i32) -> Self {
        value as Self
    }
}

/// `wglGetPixelFormatAttribivARB` and `wglGetPixelFormatAttribfvARB`.
///
/// # Safety
/// `names` and `out` each hold `count` values.
pub unsafe extern "system" fn get_attributes<T: Value>(
    _: HDC,
    id: c_int,
    layer: c_int,
    count: u32,
    names: *const c_int,
    out: Out<T>,
) -> BOOL {
    attempt("wglGetPixelFormatAttribARB", || {
        let value = |name| match name {
            WGL_NUMBER_PIXEL_FORMATS_ARB => Ok(all()?.len() as i32),
            _ if layer != 0 => Err(Error(ERROR_INVALID_PARAMETER, "there is only the main plane")),
            _ => attribute(&get(id)?, name).map(Attribute::value).ok_or(UNKNOWN_ATTRIBUTE),
        };
        // SAFETY: the caller passes `count` names.
        let names = (0..count as usize).filter(|_| !names.is_null()).map(|index| unsafe { names.add(index).read() });
        let values = names.map(value).collect::<Result<Vec<_>>>()?;
        // SAFETY: and room for as many values.
        unsafe { out.write_all(values.into_iter().map(T::of)) };
        Ok(())
    })
}

/// `wglChoosePixelFormatARB`
///
/// # Safety
/// `out` has room for `most` values.
pub unsafe extern "system" fn choose(
    _: HDC,
    integers: AttributeList<c_int, 0>,
    floats: AttributeList<Float, 0>,
    most: u32,
    out: Out<c_int>,
    count: Out<u32>,
) -> BOOL {
    attempt("wglChoosePixelFormatARB", || {
        let request = floats.read().with_defaults(&Vec::from_iter(integers.read().iter()));
        let any = get(1)?;
        request.iter().try_for_each(|(name, _)| attribute(&any, name).map(drop).ok_or(UNKNOWN_ATTRIBUTE))?;
        // No attribute names a format by its number, and 0 ends the list.
        let matching = all()?.iter().filter(|config| config::matches(&request, 0, |name| attribute(config, name)));
        let mut matching = Vec::from_iter(matching);
        // The extension leaves the order open. The formats' own order serves, apart from a depth that is asked for.
        if config::wants(&request, WGL_DEPTH_BITS_ARB) {
            matching.sort_by_key(|config| (config.samples(), config.depth_bits()));
        }
        let ids = Vec::from_iter(matching.iter().map(|config| config.id).take(most as usize));
        count.write(ids.len() as u32);
        // SAFETY: the caller has room for `most`.
        unsafe { out.write_all(ids) };
        Ok(())
    })
}

/// A word of a list of floating-point attributes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Float(f32);

impl From<Float> for i32 {
    fn from(word: Float) -> Self {
        word.0.round() as Self
    }
}
