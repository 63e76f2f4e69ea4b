//! Writes one attribute into a run of interleaved vertices, in the format that their layout gives it.

use afterglow_renderer::{AttributeFormat, VertexField};
use glam::Vec4;

/// Where one attribute goes in each of a run of interleaved vertices.
// It keeps its own offsets, because setting up `chunks_mut` takes a division, which costs more than copying a quad
// does.
pub(crate) struct Column<'a> {
    words: &'a mut [u32],
    format: AttributeFormat,
    /// Where the first vertex's value goes.
    start: usize,
    /// Where the next vertex's value goes.
    at: usize,
    stride: usize,
}

impl<'a> Column<'a> {
    #[inline]
    pub fn new(words: &'a mut [u32], VertexField { format, offset, .. }: VertexField, stride: usize) -> Self {
        Self { words, format, start: offset, at: offset, stride }
    }

    /// The column of vertices that have one attribute.
    pub fn of(values: &'a mut [Vec4]) -> Self {
        Self { words: bytemuck::cast_slice_mut(values), format: AttributeFormat::Float4, start: 0, at: 0, stride: 4 }
    }

    #[inline]
    pub fn format(&self) -> AttributeFormat {
        self.format
    }

    /// Writes a value for each vertex, as far as `values` go.
    #[inline]
    pub fn write(&mut self, values: impl Iterator<Item = Vec4>) {
        match self.format {
            AttributeFormat::Bytes => self.write_words(values.map(|value| [pack_bytes(value)])),
            AttributeFormat::Float2 => self.write_words(values.map(first_floats::<2>)),
            AttributeFormat::Float3 => self.write_words(values.map(first_floats::<3>)),
            AttributeFormat::Float4 => self.write_words(values.map(first_floats::<4>)),
        }
    }

    /// Writes the next vertex's value. It is slower than [`Self::write`], but adds far less code to each caller.
    #[inline(never)]
    pub fn push(&mut self, value: Vec4) {
        self.write(std::iter::once(value));
    }

    /// [`Self::write`], for values that are in the column's format already.
    #[inline]
    pub fn write_words<const N: usize>(&mut self, values: impl Iterator<Item = [u32; N]>) {
        let words = &mut *self.words;
        let mut at = self.at;
        let stride = self.stride;
        for value in values {
            let Some(out) = words.get_mut(at..at + N) else { break };
            out.copy_from_slice(&value);
            at += stride;
        }
        self.at = at;
    }

    /// Writes `value` for each vertex that has none yet.
    #[inline]
    pub fn fill(&mut self, value: Vec4) {
        if self.at < self.words.len() {
            self.write(std::iter::repeat(value));
        }
    }

    /// In each run of four vertices, gives the first the value of the fourth.
    #[inline]
    pub fn copy_fourths_to_firsts(&mut self) {
        let size = self.format.words();
        let mut first = self.start;
        let mut fourth = first + 3 * self.stride;
        while fourth + size <= self.words.len() {
            self.words.copy_within(fourth..fourth + size, first);
            first += 4 * self.stride;
            fourth += 4 * self.stride;
        }
    }
}

#[inline]
fn first_floats<const N: usize>(value: Vec4) -> [u32; N] {
    std::array::from_fn(|component| value[component].to_bits())
}

#[inline]
fn pack_bytes(value: Vec4) -> u32 {
    u32::from_ne_bytes((value * 255.0 + 0.5).to_array().map(|channel| channel as u8))
}

/// The value that `words` start with.
#[inline]
pub(super) fn unpack(format: AttributeFormat, words: &[u32]) -> Vec4 {
    let float = |component: usize| f32::from_bits(words[component]);
    match format {
        AttributeFormat::Bytes => Vec4::from_array(words[0].to_ne_bytes().map(f32::from)) / 255.0,
        AttributeFormat::Float2 => Vec4::new(float(0), float(1), 0.0, 1.0),
        AttributeFormat::Float3 => Vec4::new(float(0), float(1), float(2), 1.0),
        AttributeFormat::Float4 => Vec4::new(float(0), float(1), float(2), float(3)),
    }
}

/// Whether `format` is one of fewer than four floats that holds each of `values`.
///
/// A colour that happens to be whole bytes does not count. Its layout, and so its pipeline, would change as it faded.
#[inline]
pub(crate) fn has_room_for(format: AttributeFormat, mut values: impl Iterator<Item = Vec4>) -> bool {
    match format {
        AttributeFormat::Float2 => values.all(|value| value.z == 0.0 && value.w == 1.0),
        AttributeFormat::Float3 => values.all(|value| value.w == 1.0),
        AttributeFormat::Bytes | AttributeFormat::Float4 => false,
    }
}
