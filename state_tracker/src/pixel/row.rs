//! One row of pixels, between its bytes and a list of its elements.

use half::f16;

use super::PixelType;
use super::encoding::Field;
use super::image::ImageLayout;

/// Calls `visit` with each datum of a row, widened but not interpreted.
#[inline]
fn read_data(layout: &ImageLayout, bytes: &[u8], mut visit: impl FnMut(u32)) {
    let swap = layout.order.swap_bytes;
    match layout.encoding.ty().size() {
        1 => bytes.iter().for_each(|&byte| visit(byte.into())),
        2 => bytes.as_chunks().0.iter().map(|&datum| u16::from_ne_bytes(datum)).for_each(|datum| {
            visit(if swap { datum.swap_bytes() } else { datum }.into());
        }),
        _ => bytes.as_chunks().0.iter().map(|&datum| u32::from_ne_bytes(datum)).for_each(|datum| {
            visit(if swap { datum.swap_bytes() } else { datum });
        }),
    }
}

/// Stores the low bits of each of `data` as one datum of a row.
#[inline]
fn write_data(layout: &ImageLayout, bytes: &mut [u8], data: impl Iterator<Item = u32>) {
    let swap = layout.order.swap_bytes;
    match layout.encoding.ty().size() {
        1 => bytes.iter_mut().zip(data).for_each(|(byte, datum)| *byte = datum as u8),
        2 => bytes.as_chunks_mut().0.iter_mut().zip(data).for_each(|(out, datum)| {
            *out = if swap { (datum as u16).swap_bytes() } else { datum as u16 }.to_ne_bytes();
        }),
        _ => bytes.as_chunks_mut().0.iter_mut().zip(data).for_each(|(out, datum)| {
            *out = if swap { datum.swap_bytes() } else { datum }.to_ne_bytes();
        }),
    }
}

/// Replaces the bits under `mask` in each datum of a depth-stencil row.
fn merge_data(layout: &ImageLayout, bytes: &mut [u8], mask: u32, data: impl Iterator<Item = u32>) {
    let order = |word: u32| if layout.order.swap_bytes { word.swap_bytes() } else { word };
    for (out, datum) in bytes.as_chunks_mut().0.iter_mut().zip(data) {
        let kept = u32::from_ne_bytes(*out) & order(!mask);
        *out = (kept | order(datum & mask)).to_ne_bytes();
    }
}

/// The two words of a pixel of `FLOAT_32_UNSIGNED_INT_24_8_REV`.
#[derive(Clone, Copy)]
enum Word {
    Depth,
    Stencil,
}

/// One of the two words of each pixel of a row.
fn read_words(layout: &ImageLayout, bytes: &[u8], word: Word, mut visit: impl FnMut(u32)) {
    for datum in bytes.chunks_exact(size_of::<u32>()).skip(word as usize).step_by(2) {
        read_data(layout, datum, &mut visit);
    }
}

/// Stores one of the two words of each pixel of a row.
fn write_words(layout: &ImageLayout, bytes: &mut [u8], word: Word, data: impl Iterator<Item = u32>) {
    for (out, datum) in bytes.chunks_exact_mut(size_of::<u32>()).skip(word as usize).step_by(2).zip(data) {
        write_data(layout, out, std::iter::once(datum));
    }
}

/// The byte and the bit in it of each pixel of a bitmap's row.
fn bit_positions(layout: &ImageLayout) -> impl Iterator<Item = (usize, u8)> {
    let first = layout.first_bit();
    let lsb_first = layout.order.lsb_first;
    (first..first + layout.extent.width as usize)
        .map(move |bit| (bit / 8, if lsb_first { 1 << (bit % 8) } else { 0x80 >> (bit % 8) }))
}

pub(super) fn bits(layout: &ImageLayout, bytes: &[u8]) -> impl Iterator<Item = bool> {
    bit_positions(layout).map(|(byte, mask)| bytes[byte] & mask != 0)
}

const DEPTH_MAX: u32 = 0xFF_FFFF;
const STENCIL_MASK: u32 = 0xFF;

#[inline]
fn from_unsigned(value: u32, max: u32) -> f32 {
    (f64::from(value) / f64::from(max)) as f32
}

#[inline]
fn to_unsigned(component: f32, max: u32) -> u32 {
    (f64::from(component.clamp(0.0, 1.0)) * f64::from(max) + 0.5) as u32
}

/// Table 2.9: (2c + 1) / (2^b - 1).
#[inline]
fn from_signed(value: i32, max: u32) -> f32 {
    ((2.0 * f64::from(value) + 1.0) / f64::from(max)) as f32
}

/// Table 4.7: ((2^b - 1) c - 1) / 2, with halves rounded up so that 0 stays 0.
#[inline]
fn to_signed(component: f32, max: u32) -> u32 {
    (f64::from(component.clamp(-1.0, 1.0)) * f64::from(max) / 2.0).floor() as i32 as u32
}

/// The largest unsigned value of a type's size.
fn unsigned_max(ty: PixelType) -> u32 {
    u32::MAX >> (32 - 8 * ty.size())
}

/// Replaces `out` with a row's colour or depth components, in memory order.
pub(super) fn read_components(layout: &ImageLayout, bytes: &[u8], out: &mut Vec<f32>) {
    out.clear();
    let ty = layout.encoding.ty();
    let max = unsigned_max(ty);
    match (ty, ty.fields()) {
        (PixelType::UnsignedInt248, _) => {
            read_data(layout, bytes, |word| out.push(from_unsigned(word >> 8, DEPTH_MAX)))
        }
        (PixelType::Float32UnsignedInt248Rev, _) => {
            read_words(layout, bytes, Word::Depth, |word| out.push(f32::from_bits(word)));
        }
        (_, Some([ds, dt, magnitude, vibrance])) if ty.has_signed_offsets() => read_data(layout, bytes, |word| {
            out.extend([ds, dt].map(|field| from_signed(((word >> field.shift) as i8).into(), field.max)));
            out.extend([magnitude, vibrance].map(|field| from_unsigned((word >> field.shift) & field.max, field.max)));
        }),
        (_, Some(fields)) => read_data(layout, bytes, |word| {
            out.extend(fields.iter().map(|field| ((word >> field.shift) & field.max) as f32 / field.max as f32));
        }),
        (PixelType::Float, _) => read_data(layout, bytes, |datum| out.push(f32::from_bits(datum))),
        (PixelType::HalfFloat, _) => read_data(layout, bytes, |datum| out.push(f16::from_bits(datum as u16).into())),
        (PixelType::Byte, _) => read_data(layout, bytes, |datum| out.push(from_signed((datum as i8).into(), max))),
        (PixelType::Short, _) => read_data(layout, bytes, |datum| out.push(from_signed((datum as i16).into(), max))),
        (PixelType::Int, _) => read_data(layout, bytes, |datum| out.push(from_signed(datum as i32, max))),
        _ => read_data(layout, bytes, |datum| out.push(from_unsigned(datum, max))),
    }
}

/// Stores a row's colour or depth components, given in memory order. Fixed-point types clamp them.
pub(super) fn write_components(layout: &ImageLayout, bytes: &mut [u8], components: &[f32]) {
    let ty = layout.encoding.ty();
    let max = unsigned_max(ty);
    let each = components.iter().copied();
    match (ty, ty.fields()) {
        (PixelType::UnsignedInt248, _) => {
            merge_data(layout, bytes, !STENCIL_MASK, each.map(|depth| to_unsigned(depth, DEPTH_MAX) << 8));
        }
        (PixelType::Float32UnsignedInt248Rev, _) => write_words(layout, bytes, Word::Depth, each.map(f32::to_bits)),
        (_, Some(fields)) => {
            let signed_fields = if ty.has_signed_offsets() { 2 } else { 0 };
            let pack_one = |(nth, (field, &value)): (usize, (&Field, &f32))| {
                let bits =
                    if nth < signed_fields { to_signed(value, field.max) } else { to_unsigned(value, field.max) };
                (bits & field.max) << field.shift
            };
            let pack = |group: &[f32]| fields.iter().zip(group).enumerate().map(pack_one).sum();
            write_data(layout, bytes, components.chunks_exact(fields.len()).map(pack));
        }
        (PixelType::Float, _) => write_data(layout, bytes, each.map(f32::to_bits)),
        (PixelType::HalfFloat, _) => write_data(layout, bytes, each.map(|value| f16::from_f32(value).to_bits().into())),
        (PixelType::Byte | PixelType::Short | PixelType::Int, _) => {
            write_data(layout, bytes, each.map(|value| to_signed(value, max)));
        }
        _ => write_data(layout, bytes, each.map(|value| to_unsigned(value, max))),
    }
}

/// Replaces `out` with a row's colour or stencil indices. They keep no fraction, as section 3.6.5 allows.
pub(super) fn read_indices(layout: &ImageLayout, bytes: &[u8], out: &mut Vec<i64>) {
    out.clear();
    match layout.encoding.ty() {
        PixelType::Bitmap => out.extend(bits(layout, bytes).map(i64::from)),
        PixelType::UnsignedInt248 => read_data(layout, bytes, |word| out.push((word & STENCIL_MASK).into())),
        PixelType::Float32UnsignedInt248Rev => {
            read_words(layout, bytes, Word::Stencil, |word| out.push((word & STENCIL_MASK).into()));
        }
        PixelType::Float => read_data(layout, bytes, |datum| out.push(f32::from_bits(datum) as i64)),
        PixelType::HalfFloat => {
            read_data(layout, bytes, |datum| out.push(f16::from_bits(datum as u16).to_f32() as i64))
        }
        PixelType::Byte => read_data(layout, bytes, |datum| out.push((datum as i8).into())),
        PixelType::Short => read_data(layout, bytes, |datum| out.push((datum as i16).into())),
        PixelType::Int => read_data(layout, bytes, |datum| out.push((datum as i32).into())),
        _ => read_data(layout, bytes, |datum| out.push(datum.into())),
    }
}

/// Stores a row's indices, masked as in table 4.6.
pub(super) fn write_indices(layout: &ImageLayout, bytes: &mut [u8], indices: &[i64]) {
    let ty = layout.encoding.ty();
    let each = indices.iter().copied();
    match ty {
        PixelType::Bitmap => {
            for ((byte, mask), index) in bit_positions(layout).zip(each) {
                bytes[byte] = if index & 1 == 1 { bytes[byte] | mask } else { bytes[byte] & !mask };
            }
        }
        PixelType::UnsignedInt248 => merge_data(layout, bytes, STENCIL_MASK, each.map(|index| index as u32)),
        PixelType::Float32UnsignedInt248Rev => {
            write_words(layout, bytes, Word::Stencil, each.map(|index| index as u32 & STENCIL_MASK));
        }
        PixelType::Float => write_data(layout, bytes, each.map(|index| (index as f32).to_bits())),
        PixelType::HalfFloat => {
            write_data(layout, bytes, each.map(|index| f16::from_f32(index as f32).to_bits().into()));
        }
        PixelType::Byte | PixelType::Short | PixelType::Int => {
            write_data(layout, bytes, each.map(|index| index as u32 & (unsigned_max(ty) >> 1)));
        }
        _ => write_data(layout, bytes, each.map(|index| index as u32)),
    }
}
