//! Pixel rectangles and bitmaps (sections 3.6, 3.7 and 4.3).
//!
//! Colours, depths and bitmaps become textures, and are drawn as quads at the raster position, so that they meet
//! texturing, fog, programs and the tests as any fragment does. Stencil indices pass by all that, and are blitted.
//!
//! | File | Job |
//! |---|---|
//! | `zoom` | Where each pixel of a rectangle lands |
//! | `draw`, `copy`, `read` | `glDrawPixels`, `glCopyPixels` and `glReadPixels` |
//! | `bitmap`, `atlas` | `glBitmap`, and the texture that lets many merge into one draw |

mod atlas;
mod read;
mod zoom;

use afterglow_renderer::{Aspect, Format};
pub(crate) use atlas::Atlas;
pub(crate) use zoom::PixelZoom;

use crate::pixel::{Encoding, PixelClass};

/// The buffers that pixels of a class come from and go to.
fn aspects(class: PixelClass) -> &'static [Aspect] {
    match class {
        PixelClass::Color | PixelClass::ColorIndex => &[Aspect::Color],
        PixelClass::Depth => &[Aspect::Depth],
        PixelClass::Stencil => &[Aspect::Stencil],
        PixelClass::DepthStencil => &[Aspect::Depth, Aspect::Stencil],
    }
}

/// How one aspect of the renderer's texels travels.
fn storage_encoding(storage: Format, aspect: Aspect) -> Encoding {
    if aspect == Aspect::Stencil { Encoding::STENCIL8 } else { Encoding::of_storage(storage) }
}
