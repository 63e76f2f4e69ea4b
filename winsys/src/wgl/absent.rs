//! The system's exports for what Afterglow does not have: overlay planes, OpenGL in metafiles, and its own hooks.
//!
//! A program that imports one must still load, and on 32-bit x86 the callee has to pop the right number of arguments.

use windows_sys::Win32::Foundation::ERROR_NOT_SUPPORTED;

use super::error::{Error, call};

macro_rules! refuse {
    ($($reason:literal: $($name:ident($($argument:ident),*)),*;)*) => {$($(
        #[unsafe(no_mangle)]
        extern "system" fn $name($($argument: usize),*) -> usize {
            call(stringify!($name), || Err(Error(ERROR_NOT_SUPPORTED, $reason)))
        }
    )*)*};
}

refuse! {
    "no pixel format has overlay or underlay planes":
        wglDescribeLayerPlane(_dc, _format, _layer, _size, _descriptor),
        wglGetLayerPaletteEntries(_dc, _layer, _first, _count, _colors),
        wglRealizeLayerPalette(_dc, _layer, _realize),
        wglSetLayerPaletteEntries(_dc, _layer, _first, _count, _colors);
    "Afterglow does not play metafiles":
        GlmfBeginGlsBlock(_dc),
        GlmfCloseMetaFile(_dc),
        GlmfEndGlsBlock(_dc),
        GlmfEndPlayback(_dc),
        GlmfInitPlayback(_dc, _header, _bounds),
        GlmfPlayGlsRecord(_dc, _size, _record, _bounds);
    "only the system's own OpenGL has it":
        glDebugEntry(_command, _data),
        wglGetDefaultProcAddress(_name);
}
