//! Reads an array's elements, of any type and stride, as vec4s.

use std::ops::Range;

use bytemuck::Pod;
use glam::{Vec4, Vec4Swizzles};

use super::Column;
use crate::base::{Fixed, Number};

gl_enum! {
    /// The type of an array's components.
    pub enum ComponentType {
        Byte = BYTE,
        UnsignedByte = UNSIGNED_BYTE,
        Short = SHORT,
        UnsignedShort = UNSIGNED_SHORT,
        Int = INT,
        UnsignedInt = UNSIGNED_INT,
        Float = FLOAT,
        Double = DOUBLE,
    }
}

impl ComponentType {
    fn size(self) -> usize {
        match self {
            Self::Byte | Self::UnsignedByte => 1,
            Self::Short | Self::UnsignedShort => 2,
            Self::Int | Self::UnsignedInt | Self::Float => 4,
            Self::Double => 8,
        }
    }
}

/// How an array's elements are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArrayFormat {
    pub ty: ComponentType,
    /// 1 to 4.
    pub components: u8,
    pub normalized: bool,
    /// Four normalised bytes with blue first, from `EXT_vertex_array_bgra`.
    pub bgra: bool,
    /// The `Int`s are OpenGL ES's `GLfixed`.
    pub fixed: bool,
}

/// The elements of an array that a draw reads.
#[derive(Clone, Debug)]
pub(crate) struct ArrayElements<'a> {
    /// All of them lie in this range.
    pub range: Range<usize>,
    /// Which they are, unless they are the whole range.
    pub picks: Option<&'a [u32]>,
}

impl ArrayElements<'_> {
    pub fn len(&self) -> usize {
        self.picks.map_or(self.range.len(), <[u32]>::len)
    }
}

impl ArrayFormat {
    /// The bytes in an element.
    pub fn element_bytes(self) -> usize {
        self.ty.size() * usize::from(self.components)
    }

    /// Converts the selected elements into `column`. `bytes` starts at the first element of their range, and an element
    /// that lies past its end reads as zeros.
    #[inline]
    pub fn fetch(self, bytes: &[u8], stride: usize, selection: &ArrayElements, column: &mut Column) {
        let job = Job { bytes, stride, selection, column };
        match self.ty {
            _ if self.bgra => job.run(|bgra: [u8; 4]| Vec4::from_array(bgra.map(Number::normalized)).zyxw()),
            ComponentType::Byte => job.of_type::<i8>(self),
            ComponentType::UnsignedByte => job.of_type::<u8>(self),
            ComponentType::Short => job.of_type::<i16>(self),
            ComponentType::UnsignedShort => job.of_type::<u16>(self),
            ComponentType::Int if self.fixed => job.of_type::<Fixed>(self),
            ComponentType::Int => job.of_type::<i32>(self),
            ComponentType::UnsignedInt => job.of_type::<u32>(self),
            ComponentType::Float => job.of_type::<f32>(self),
            ComponentType::Double => job.of_type::<f64>(self),
        }
    }
}

/// The arguments of a fetch. Its methods turn the format into type parameters, so that each has a loop of its own.
struct Job<'a, 'c> {
    bytes: &'a [u8],
    stride: usize,
    selection: &'a ArrayElements<'a>,
    column: &'a mut Column<'c>,
}

impl Job<'_, '_> {
    fn of_type<T: Number + Pod>(self, format: ArrayFormat) {
        match format.components {
            1 => self.of_size::<T, 1>(format),
            2 => self.of_size::<T, 2>(format),
            3 => self.of_size::<T, 3>(format),
            _ => self.of_size::<T, 4>(format),
        }
    }

    fn of_size<T: Number + Pod, const N: usize>(self, format: ArrayFormat) {
        if T::INTEGER && format.normalized {
            self.run(|element: [T; N]| padded(element.map(T::array_normalized)));
        } else {
            self.run(|element: [T; N]| padded(element.map(T::to_f32)));
        }
    }

    fn run<E: Pod>(self, convert: impl Fn(E) -> Vec4) {
        let Self { bytes, stride, selection: ArrayElements { range, picks }, column } = self;
        let element = |nth: usize| {
            let start = nth.wrapping_mul(stride);
            let bytes = bytes.get(start..start.wrapping_add(size_of::<E>()));
            convert(bytes.map_or(E::zeroed(), bytemuck::pod_read_unaligned))
        };
        match picks {
            None => column.write((0..range.len()).map(element)),
            Some(picks) => column.write(picks.iter().map(|&pick| element(pick as usize - range.start))),
        }
    }
}

/// A vec4 whose missing components come from (0, 0, 0, 1).
#[inline]
pub fn padded<const N: usize>(components: [f32; N]) -> Vec4 {
    let mut vector = [0.0, 0.0, 0.0, 1.0];
    vector[..N].copy_from_slice(&components);
    Vec4::from_array(vector)
}
