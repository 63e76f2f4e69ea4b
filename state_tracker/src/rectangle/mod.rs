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
//! | `quad` | The quad that makes their fragments |

mod atlas;
mod bitmap;
mod copy;
mod draw;
mod quad;
mod read;
mod zoom;

pub(crate) use atlas::Atlas;
pub use copy::CopyType;
pub(crate) use zoom::PixelZoom;
