//! One texture that holds every small bitmap seen lately, so that text is a single draw.

use afterglow_renderer::{Format, Recorder, Rect, Texture, TextureDescription};
use rustc_hash::FxHashMap;

use crate::base::Result;
use crate::pixel::{Extent, ImageRef};

/// The width and the height of the texture.
const SIDE: u32 = 1024;

/// The longest side of a bitmap that the atlas takes.
pub(super) const MAX_GLYPH_SIDE: u32 = 256;

#[derive(Default)]
pub(super) struct Atlas {
    page: Option<Page>,
    /// The last bitmap's key, kept so that a lookup allocates nothing.
    key: Vec<u8>,
}

/// The texture, and where its bitmaps are. They are packed in rows, each as high as its tallest bitmap.
struct Page {
    texture: Texture,
    /// Bitmaps are looked up by their contents and not their address, since a program may reuse the memory.
    glyphs: FxHashMap<Box<[u8]>, Rect>,
    /// The used part of the row that is being filled.
    row: Rect,
}

impl Atlas {
    /// The texture and the texels that hold `bitmap`, which is added if it is new.
    #[inline]
    pub(super) fn find(&mut self, recorder: &mut Recorder, bitmap: ImageRef) -> Result<(Texture, Rect)> {
        self.key.clear();
        bitmap.identify(&mut self.key);
        if let Some(page) = &self.page
            && let Some(&place) = page.glyphs.get(&*self.key)
        {
            return Ok((page.texture.clone(), place));
        }
        self.add(recorder, bitmap)
    }

    #[cold]
    fn add(&mut self, recorder: &mut Recorder, bitmap: ImageRef) -> Result<(Texture, Rect)> {
        // A full page is dropped whole. The draws that use it keep it alive, and glyphs in use soon come back.
        self.page.take_if(|page| page.next_place(bitmap.extent()).is_none());
        let page = match &mut self.page {
            Some(page) => page,
            None => self.page.insert(Page::new(recorder)?),
        };
        let place = page.next_place(bitmap.extent()).unwrap_or_default();
        let height = if place.y == page.row.y { page.row.height.max(place.height) } else { place.height };
        page.row = Rect::new(0, place.y, place.x as u32 + place.width, height);
        page.glyphs.insert(self.key.as_slice().into(), place);
        recorder.write_unused_texels(&page.texture.image(0, 0), place, &bitmap.bitmap());
        Ok((page.texture.clone(), place))
    }
}

impl Page {
    fn new(recorder: &Recorder) -> Result<Self> {
        let texture = recorder.device().create_texture(&TextureDescription::flat(Format::R8, [SIDE; 2]))?;
        Ok(Self { texture, glyphs: FxHashMap::default(), row: Rect::default() })
    }

    /// Where a bitmap would go: at the end of the row that is being filled, or else at the start of a new one.
    fn next_place(&self, Extent { width, height, .. }: Extent) -> Option<Rect> {
        let beside = Rect::new(self.row.width as i32, self.row.y, width, height);
        let above = Rect::new(0, self.row.y + self.row.height as i32, width, height);
        [beside, above].into_iter().find(|&place| Rect::sized([SIDE; 2]).contains(place))
    }
}
