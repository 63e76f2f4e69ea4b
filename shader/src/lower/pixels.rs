//! Pixel rectangles and bitmaps (sections 3.6.4 and 3.7), whose fragments go through any fragment program.

use crate::ir::{Input, Output, Program};
use crate::{Builder, PixelSource, SamplerId, Value, Varying};

pub(super) fn lower(fragment: &mut Program, source: Option<PixelSource>) {
    match source {
        None => {}
        Some(PixelSource::Color) => fragment.replace_loads(Input::Varying(Varying::Color), texel),
        Some(PixelSource::Bitmap) => fragment.append(|b| b.discard_if(texel(b).x().less(0.5))),
        Some(PixelSource::Depth) => {
            fragment.replace_loads(Input::FragCoord, |b| b.load(Input::FragCoord).with_masked(0b0100, texel(b).x()));
            if !fragment.writes(Output::Depth) {
                fragment.append(|b| b.store(Output::Depth, texel(b).x()));
            }
        }
    }
}

fn texel(b: &Builder) -> Value<'_> {
    b.fetch(SamplerId::PixelRectangle, b.load(Input::Varying(Varying::Raster)).xy())
}
