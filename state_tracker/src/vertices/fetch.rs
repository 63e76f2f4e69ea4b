//! Reads an array's elements, of any type and stride.

use std::ops::Range;

use afterglow_renderer::AttributeFormat;
use bytemuck::Pod;
use glam::{Vec4, Vec4Swizzles};
use half::f16;

use super::{Column, Elements};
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
        HalfFloat = HALF_FLOAT,
        Fixed = FIXED,
    }
}

impl ComponentType {
    fn size(self) -> usize {
        match self {
            Self::Byte | Self::UnsignedByte => 1,
            Self::Short | Self::UnsignedShort | Self::HalfFloat => 2,
            Self::Int | Self::UnsignedInt | Self::Float | Self::Fixed => 4,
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
    /// Its integers stay integers: each is the bits of a float, where it would be its value.
    pub integer: bool,
}

/// The elements of an array that a draw reads.
#[derive(Clone, Debug)]
pub(crate) struct ArrayElements<'a> {
    /// All of them lie in this range.
    pub range: Range<usize>,
    /// Which they are, unless they are the whole range.
    pub picks: Option<&'a [u32]>,
}

impl<'a> ArrayElements<'a> {
    /// The elements that a draw reads, and the order in which it visits them.
    ///
    /// Without `indices`, it visits the elements of `range` in turn. With them, `range` must contain them all, and they
    /// may be changed to count from its start.
    #[inline]
    pub fn of_draw(range: Range<usize>, indices: Option<&'a mut [u32]>) -> (Self, Elements<'a>) {
        let (picks, elements) = match indices {
            None => (None, Elements::Sequence(range.len())),
            // There are fewer indices than elements in their range, so fetching a vertex for each index copies less.
            Some(indices) if range.len() > indices.len() => (Some(&*indices), Elements::Sequence(indices.len())),
            Some(indices) => {
                indices.iter_mut().for_each(|index| *index -= range.start as u32);
                (None, Elements::Indexed(indices))
            }
        };
        (Self { range, picks }, elements)
    }

    pub fn len(&self) -> usize {
        self.picks.map_or(self.range.len(), <[u32]>::len)
    }

    /// The number of each, in turn.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).map(|nth| self.range.start + self.offset_of(nth))
    }

    /// How far into the range the `nth` of them lies.
    #[inline]
    fn offset_of(&self, nth: usize) -> usize {
        self.picks.map_or(nth, |picks| picks[nth] as usize - self.range.start)
    }
}

impl ArrayFormat {
    /// The bytes in an element.
    pub fn element_bytes(self) -> usize {
        self.ty.size() * usize::from(self.components)
    }

    /// Whether `format` is smaller than four floats, and holds every element exactly.
    #[inline]
    pub fn fits(self, format: AttributeFormat) -> bool {
        match format {
            _ if self.integer => false,
            AttributeFormat::Bytes => self.ty == ComponentType::UnsignedByte && self.normalized,
            AttributeFormat::Float2 | AttributeFormat::Float3 => usize::from(self.components) <= format.words(),
            AttributeFormat::Float4 => false,
        }
    }

    /// Converts one element, which `bytes` starts with.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> Vec4 {
        let floats = bytes.as_chunks().0;
        let float = |component: usize| f32::from_ne_bytes(floats[component]);
        match (self.ty, self.components) {
            (ComponentType::Float, 2) if floats.len() >= 2 => Vec4::new(float(0), float(1), 0.0, 1.0),
            (ComponentType::Float, 3) if floats.len() >= 3 => Vec4::new(float(0), float(1), float(2), 1.0),
            _ => {
                let mut value = [Vec4::W];
                self.fetch(bytes, 0, &ArrayElements { range: 0..1, picks: None }, &mut Column::of(&mut value));
                value[0]
            }
        }
    }

    /// Converts the selected elements into `column`. `bytes` starts at the first element of their range, and an element
    /// that lies past its end reads as zeros.
    #[inline]
    pub fn fetch(self, bytes: &[u8], stride: usize, selection: &ArrayElements, column: &mut Column) {
        let format = column.format();
        let job = Job { bytes, stride, selection, column };
        match (self.ty, self.components, format) {
            (ComponentType::UnsignedByte, 4, AttributeFormat::Bytes) if !self.bgra => job.copy::<1>(),
            (ComponentType::Float, 2, AttributeFormat::Float2) => job.copy::<2>(),
            (ComponentType::Float, 3, AttributeFormat::Float3) => job.copy::<3>(),
            (ComponentType::Float, 4, AttributeFormat::Float4) => job.copy::<4>(),
            _ => self.convert(job),
        }
    }

    fn convert(self, job: Job) {
        match self.ty {
            _ if self.bgra => job.run(|bgra: [u8; 4]| Vec4::from_array(bgra.map(Number::normalized)).zyxw()),
            ComponentType::Byte => job.of_type::<i8>(self),
            ComponentType::UnsignedByte => job.of_type::<u8>(self),
            ComponentType::Short => job.of_type::<i16>(self),
            ComponentType::UnsignedShort => job.of_type::<u16>(self),
            ComponentType::Fixed => job.of_type::<Fixed>(self),
            ComponentType::HalfFloat => job.of_type::<f16>(self),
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
        if T::INTEGER && format.integer {
            self.run(|element: [T; N]| padded_integers(element));
        } else if T::INTEGER && format.normalized {
            self.run(|element: [T; N]| padded(element.map(T::array_normalized)));
        } else {
            self.run(|element: [T; N]| padded(element.map(T::to_f32)));
        }
    }

    fn run<E: Pod>(self, convert: impl Fn(E) -> Vec4) {
        let Self { bytes, stride, selection, column } = self;
        (0..selection.len()).for_each(|nth| column.push(convert(element(bytes, stride, selection.offset_of(nth)))));
    }

    /// Copies elements of `N` words that are in the column's format already, as most are.
    #[inline]
    fn copy<const N: usize>(self) {
        let Self { bytes, stride, selection: ArrayElements { range, picks }, column } = self;
        let words = |nth| element::<[u32; N]>(bytes, stride, nth);
        match picks {
            None => column.write_words((0..range.len()).map(words)),
            Some(picks) => column.write_words(picks.iter().map(|&pick| words(pick as usize - range.start))),
        }
    }
}

/// The `nth` element from the start of `bytes`, or zeros if it lies past their end.
#[inline]
fn element<E: Pod>(bytes: &[u8], stride: usize, nth: usize) -> E {
    let start = nth.wrapping_mul(stride);
    bytes.get(start..start.wrapping_add(size_of::<E>())).map_or(E::zeroed(), bytemuck::pod_read_unaligned)
}

/// A vec4 whose missing components come from (0, 0, 0, 1).
#[inline]
pub fn padded<const N: usize>(components: [f32; N]) -> Vec4 {
    let mut vector = [0.0, 0.0, 0.0, 1.0];
    vector[..N].copy_from_slice(&components);
    Vec4::from_array(vector)
}

/// The value of an integer attribute: floats that have the integers' bits. The missing ones come from (0, 0, 0, 1).
#[inline]
pub fn padded_integers<T: Number, const N: usize>(components: [T; N]) -> Vec4 {
    let mut vector = [0, 0, 0, 1];
    vector[..N].copy_from_slice(&components.map(|component| component.widen() as i64 as u32));
    bytemuck::cast(vector)
}
