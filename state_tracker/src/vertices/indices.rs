//! The indices of `glDrawElements`.

use std::ops::Range;

gl_enum! {
    /// The type of a draw's indices.
    pub enum IndexType {
        UnsignedByte = UNSIGNED_BYTE,
        UnsignedShort = UNSIGNED_SHORT,
        UnsignedInt = UNSIGNED_INT,
    }
}

impl IndexType {
    pub(crate) fn size(self) -> usize {
        match self {
            Self::UnsignedByte => 1,
            Self::UnsignedShort => 2,
            Self::UnsignedInt => 4,
        }
    }

    /// Reads indices into `out`, and returns the range that they span.
    pub(crate) fn widen(self, bytes: &[u8], out: &mut Vec<u32>) -> Range<usize> {
        // The bounds are found before widening, because a SIMD register then compares more indices at once.
        fn widen<T: Copy + Ord + Into<u32>>(
            indices: impl Iterator<Item = T> + Clone,
            out: &mut Vec<u32>,
        ) -> Range<usize> {
            out.clear();
            out.extend(indices.clone().map(Into::into));
            let Some(first) = indices.clone().next() else { return 0..0 };
            let (least, most) =
                indices.fold((first, first), |(least, most), index| (least.min(index), most.max(index)));
            least.into() as usize..(most.into() as usize).saturating_add(1)
        }
        match self {
            Self::UnsignedByte => widen(bytes.iter().copied(), out),
            Self::UnsignedShort => widen(bytes.as_chunks().0.iter().copied().map(u16::from_ne_bytes), out),
            Self::UnsignedInt => widen(bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes), out),
        }
    }
}
