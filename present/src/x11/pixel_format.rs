//! How a server lays out pixels, and the conversion to and from RGBA with 8 bits a channel.

use x11rb::protocol::xproto::{ImageOrder, Screen, Setup, VisualClass, Visualid, Visualtype};

/// The masks of red, green and blue on nearly every server.
const USUAL_MASKS: [u32; 3] = [0xff_0000, 0xff00, 0xff];

/// The layout of an image in the protocol's `ZPixmap` format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelFormat {
    depth: u8,
    pixel_bytes: usize,
    /// Each row is padded to a multiple of this many bytes.
    row_alignment: usize,
    byte_order: ImageOrder,
    /// The bits of red, green and blue.
    masks: [u32; 3],
}

impl PixelFormat {
    /// The format of a window. `None` unless the visual is `TrueColor` or `DirectColor`.
    pub fn of_visual(setup: &Setup, id: Visualid) -> Option<Self> {
        let (depth, visual) = setup.roots.iter().flat_map(rgb_visuals).find(|(_, visual)| visual.visual_id == id)?;
        Self::new(setup, depth, masks_of(visual))
    }

    /// The format of a pixmap, which has no visual. It is that of the screen's windows of the same depth, or else the
    /// customary one.
    pub fn of_depth(setup: &Setup, screen: &Screen, depth: u8) -> Option<Self> {
        let visuals = rgb_visuals(screen).filter(|(its_depth, _)| *its_depth == depth).map(|(_, visual)| visual);
        let visual = visuals.min_by_key(|visual| visual.visual_id != screen.root_visual);
        let customary = match depth {
            15 => Some([0x7c00, 0x3e0, 0x1f]),
            16 => Some([0xf800, 0x7e0, 0x1f]),
            24 | 32 => Some(USUAL_MASKS),
            30 => Some([0x3ff0_0000, 0xf_fc00, 0x3ff]),
            _ => None,
        };
        Self::new(setup, depth, visual.map(masks_of).or(customary)?)
    }

    fn new(setup: &Setup, depth: u8, masks: [u32; 3]) -> Option<Self> {
        let format = setup.pixmap_formats.iter().find(|format| format.depth == depth)?;
        let pixel_bytes = usize::from(format.bits_per_pixel / 8);
        let row_alignment = usize::from(format.scanline_pad / 8).max(1);
        let byte_order = setup.image_byte_order;
        (1..=4).contains(&pixel_bytes).then_some(Self { depth, pixel_bytes, row_alignment, byte_order, masks })
    }

    /// The bits of a pixel that count.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    pub(super) fn row_bytes(&self, width: u16) -> usize {
        (usize::from(width) * self.pixel_bytes).next_multiple_of(self.row_alignment)
    }

    /// Red, green, blue and alpha. At depth 32, alpha has the bits that the colours leave.
    fn channels(&self) -> [Channel; 4] {
        let [red, green, blue] = self.masks;
        let alpha = if self.depth == 32 { !(red | green | blue) } else { 0 };
        [red, green, blue, alpha].map(Channel::new)
    }

    /// Whether a pixel is the bytes B, G, R, and then alpha or padding.
    fn is_bgra(&self) -> bool {
        self.masks == USUAL_MASKS && self.pixel_bytes == 4 && self.byte_order == ImageOrder::LSB_FIRST
    }

    /// What to put in the fourth byte of a BGRA pixel, besides alpha.
    fn padding(&self) -> u32 {
        if self.depth == 32 { 0 } else { 0xff00_0000 }
    }

    /// Fills `image` from `rows`, and takes no more of them than it has room for.
    pub(super) fn encode(&self, rows: &mut dyn Iterator<Item = &[[u8; 4]]>, image: &mut [u8], row_bytes: usize) {
        let rows = image.chunks_exact_mut(row_bytes).zip(rows);
        if self.is_bgra() {
            // GL's pictures have their last row first in memory, and reading in that order misses the cache less.
            let rows = rows.collect::<Vec<_>>().into_iter().rev();
            rows.for_each(|(to, from)| swap_red_and_blue(from, to.as_chunks_mut().0, self.padding()));
            return;
        }
        let tables = self.channels().map(|channel| std::array::from_fn::<_, 256, _>(|value| channel.pack(value as u8)));
        for (to, from) in rows {
            for (bytes, rgba) in to.chunks_exact_mut(self.pixel_bytes).zip(from) {
                let pixel = tables.iter().zip(rgba).fold(0, |pixel, (table, value)| pixel | table[usize::from(*value)]);
                bytes.copy_from_slice(&pixel.to_le_bytes()[..self.pixel_bytes]);
                if self.byte_order == ImageOrder::MSB_FIRST {
                    bytes.reverse();
                }
            }
        }
    }

    /// Turns one of the server's rows into RGBA. Alpha is 255 unless the depth is 32.
    pub fn decode(&self, row: &[u8], rgba: &mut [[u8; 4]]) {
        if self.is_bgra() {
            swap_red_and_blue(row.as_chunks().0, rgba, self.padding());
            return;
        }
        let channels = self.channels();
        let append = |pixel: u32, byte: &u8| pixel << 8 | u32::from(*byte);
        for (to, bytes) in rgba.iter_mut().zip(row.chunks_exact(self.pixel_bytes)) {
            let pixel = match self.byte_order {
                ImageOrder::MSB_FIRST => bytes.iter().fold(0, append),
                _ => bytes.iter().rev().fold(0, append),
            };
            *to = channels.map(|channel| channel.unpack(pixel));
        }
    }
}

/// A screen's visuals that have a field of bits for each colour, with their depths.
fn rgb_visuals(screen: &Screen) -> impl Iterator<Item = (u8, &Visualtype)> {
    let all = screen.allowed_depths.iter().flat_map(|depth| depth.visuals.iter().map(|visual| (depth.depth, visual)));
    all.filter(|(_, visual)| matches!(visual.class, VisualClass::TRUE_COLOR | VisualClass::DIRECT_COLOR))
}

fn masks_of(visual: &Visualtype) -> [u32; 3] {
    [visual.red_mask, visual.green_mask, visual.blue_mask]
}

/// Turns RGBA into BGRA or back, and sets the bits of `padding`.
fn swap_red_and_blue(from: &[[u8; 4]], to: &mut [[u8; 4]], padding: u32) {
    for (to, from) in to.iter_mut().zip(from) {
        // As one word, which the compiler can vectorise.
        let word = u32::from_le_bytes(*from);
        *to = (word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16) | padding).to_le_bytes();
    }
}

/// One field of a pixel's bits.
#[derive(Clone, Copy)]
struct Channel {
    shift: u32,
    /// The value for full intensity, or 0 if the pixel has no such field.
    largest: u64,
}

impl Channel {
    fn new(mask: u32) -> Self {
        let shift = mask.trailing_zeros() % u32::BITS;
        Self { shift, largest: (mask >> shift).into() }
    }

    fn pack(self, value: u8) -> u32 {
        let nearest = (u64::from(value) * self.largest + 127) / 255;
        (nearest << self.shift) as u32
    }

    fn unpack(self, pixel: u32) -> u8 {
        let value = u64::from(pixel >> self.shift) & self.largest;
        (value * 255 + self.largest / 2).checked_div(self.largest).map_or(u8::MAX, |nearest| nearest as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LSB: ImageOrder = ImageOrder::LSB_FIRST;
    const MSB: ImageOrder = ImageOrder::MSB_FIRST;

    /// Checks the bytes of an orange with a third of its alpha, and what they are read back as.
    #[track_caller]
    fn check(depth: u8, byte_order: ImageOrder, masks: [u32; 3], bytes: &[u8], read_back: [u8; 4]) {
        let format = PixelFormat { depth, pixel_bytes: bytes.len(), row_alignment: 4, byte_order, masks };
        let row_bytes = format.row_bytes(3);
        let mut image = vec![0; 2 * row_bytes];
        let row = [[255, 128, 0, 85]; 3];
        format.encode(&mut [&row[..]; 2].into_iter(), &mut image, row_bytes);
        assert_eq!(row_bytes % 4, 0);
        assert_eq!(image[row_bytes..][..3 * bytes.len()], bytes.repeat(3));

        let mut rgba = [[0; 4]; 3];
        format.decode(&image[row_bytes..], &mut rgba);
        assert_eq!(rgba, [read_back; 3]);
    }

    #[test]
    fn eight_bit_channels_keep_their_values_in_any_order() {
        check(24, LSB, USUAL_MASKS, &[0, 128, 255, 255], [255, 128, 0, 255]);
        check(24, MSB, USUAL_MASKS, &[0, 255, 128, 0], [255, 128, 0, 255]);
        check(24, LSB, USUAL_MASKS, &[0, 128, 255], [255, 128, 0, 255]);
        check(24, LSB, [0xff, 0xff00, 0xff_0000], &[255, 128, 0, 0], [255, 128, 0, 255]);
    }

    #[test]
    fn depth_32_has_alpha() {
        check(32, LSB, USUAL_MASKS, &[0, 128, 255, 85], [255, 128, 0, 85]);
        check(32, MSB, USUAL_MASKS, &[85, 255, 128, 0], [255, 128, 0, 85]);
        check(32, MSB, [0x3ff0_0000, 0xf_fc00, 0x3ff], &[0x7f, 0xf8, 0x08, 0], [255, 128, 0, 85]);
    }

    #[test]
    fn other_depths_take_the_nearest_value() {
        check(15, LSB, [0x7c00, 0x3e0, 0x1f], &[0, 0x7e], [255, 132, 0, 255]);
        check(16, LSB, [0xf800, 0x7e0, 0x1f], &[0, 0xfc], [255, 130, 0, 255]);
        check(16, MSB, [0xf800, 0x7e0, 0x1f], &[0xfc, 0], [255, 130, 0, 255]);
        check(30, LSB, [0x3ff0_0000, 0xf_fc00, 0x3ff], &[0, 0x08, 0xf8, 0x3f], [255, 128, 0, 255]);
    }
}
