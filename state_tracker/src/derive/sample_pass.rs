//! Polygons that are drawn once for each sample, so that they cover whole pixels of a multisampled target.

use glam::Vec4;

/// The standard places of a pixel's samples, in sixteenths of a pixel from its centre. Vulkan, Direct3D and Metal have
/// the same ones. Their rows count down the image in memory, as GL's count up in Afterglow's targets.
fn sample_offsets(count: u32) -> &'static [[i8; 2]] {
    #[rustfmt::skip]
    const SIXTEEN: [[i8; 2]; 16] = [
        [1, 1], [-1, -3], [-3, 2], [4, -1], [-5, -2], [2, 5], [5, 3], [3, -5],
        [-2, 6], [0, -7], [-4, -6], [-6, 4], [-8, 0], [7, -4], [6, 7], [-7, -8],
    ];
    match count {
        2 => &[[4, 4], [-4, -4]],
        4 => &[[-2, -6], [6, -2], [-6, 2], [2, 6]],
        8 => &[[1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7]],
        16 => &SIXTEEN,
        _ => &[[0, 0]],
    }
}

/// One of the draws that stand for a draw with multisampling off.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SamplePass {
    sample: u8,
    offset: [i8; 2],
}

impl SamplePass {
    /// The passes for a target with `count` samples to a pixel.
    pub fn all(count: u32) -> impl Iterator<Item = Self> {
        (0..).zip(sample_offsets(count)).map(|(sample, &offset)| Self { sample, offset })
    }

    pub fn is_first(self) -> bool {
        self.sample == 0
    }

    /// `StateVar::Sample`.
    pub fn constant(self) -> Vec4 {
        let [x, y] = self.offset.map(|sixteenths| f32::from(sixteenths) / 16.0);
        Vec4::new(x, y, f32::from(1u16 << self.sample), 0.0)
    }
}
