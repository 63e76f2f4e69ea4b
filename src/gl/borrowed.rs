//! Draws straight from the program's own slices.

use std::marker::PhantomData;

use afterglow_shader::Attribute;
use afterglow_state_tracker::limits::{TEXTURE_UNITS, VERTEX_ATTRIBS};
use afterglow_state_tracker::vertices::{BorrowedArray, IndexType};
use afterglow_state_tracker::{Result, invalid_value};
use bytemuck::NoUninit;

use super::data::{bytes, sealed};
use super::table::Argument;
use super::{AnyVector, Index, Normalized, Primitive};

/// One value for each vertex, borrowed from a slice of such values or from [a field](Self::field) of each struct of a
/// slice.
#[derive(Clone, Copy, Debug)]
pub struct Strided<'a, V, const N: usize> {
    /// It starts with the first value.
    bytes: &'a [u8],
    stride: usize,
    values: PhantomData<&'a V>,
}

impl<'a, V: AnyVector<N>, const N: usize> Strided<'a, V, N> {
    /// The field of each of `vertices` that `field` picks. Deriving [`bytemuck::NoUninit`] or `Pod` makes a struct
    /// fit for it.
    ///
    /// # Panics
    /// If `field` returns something that is no part of its argument.
    pub fn field<T: NoUninit>(vertices: &'a [T], field: impl FnOnce(&T) -> &V) -> Self {
        let Some(first) = vertices.first() else { return Self::from(&[]) };
        let offset = std::ptr::from_ref(field(first)).addr().wrapping_sub(std::ptr::from_ref(first).addr());
        let is_inside = offset.checked_add(size_of::<V>()).is_some_and(|end| end <= size_of::<T>());
        assert!(is_inside, "the closure has to return a field of the vertex that it is given");
        Self { bytes: &bytes(vertices)[offset..], stride: size_of::<T>(), values: PhantomData }
    }
}

impl<'a, V: AnyVector<N>, const N: usize> From<&'a [V]> for Strided<'a, V, N> {
    fn from(values: &'a [V]) -> Self {
        Self { bytes: V::bytes(values), stride: size_of::<V>(), values: PhantomData }
    }
}

impl<'a, V: AnyVector<N>, const N: usize> From<&'a Vec<V>> for Strided<'a, V, N> {
    fn from(values: &'a Vec<V>) -> Self {
        values.as_slice().into()
    }
}

impl<'a, V: AnyVector<N>, const N: usize, const LENGTH: usize> From<&'a [V; LENGTH]> for Strided<'a, V, N> {
    fn from(values: &'a [V; LENGTH]) -> Self {
        values.as_slice().into()
    }
}

/// The vertices for [`Context::draw`](crate::Context::draw), borrowed from the program's own memory. Each attribute comes
/// from a slice, an array, a vector or a [`Strided`] field, and all have to be equally long.
///
/// ```
/// use afterglow::{Arrays, Primitive, Strided};
/// # let gl = afterglow::Context::offscreen([1, 1], Default::default())?;
///
/// #[derive(Clone, Copy, bytemuck::NoUninit)]
/// #[repr(C)]
/// struct Vertex {
///     position: glam::Vec2,
///     color: [u8; 4],
/// }
///
/// let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
/// let vertices = corners.map(|corner| Vertex { position: corner.into(), color: [255, 128, 0, 255] });
/// let arrays = Arrays::new(Strided::field(&vertices, |vertex| &vertex.position))
///     .colors(Strided::field(&vertices, |vertex| &vertex.color));
/// gl.draw_indexed(Primitive::Triangles, &arrays, &[0u16, 1, 2, 2, 3, 0]);
/// assert_eq!(gl.screenshot()?, [255, 128, 0, 255]);
/// # Ok::<(), afterglow::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Arrays<'a>(Result<Vec<BorrowedArray<'a>>>);

impl<'a> Arrays<'a> {
    /// Vertices that have only their positions so far.
    pub fn new<V: AnyVector<N>, const N: usize>(positions: impl Into<Strided<'a, V, N>>) -> Self {
        Self(Ok(Vec::new())).with(Ok(Attribute::Position), false, positions.into())
    }

    /// Adds normals. An integer type's whole range stands for -1 to 1.
    pub fn normals<V: AnyVector<3, Component: Normalized>>(self, normals: impl Into<Strided<'a, V, 3>>) -> Self {
        self.with(Ok(Attribute::Normal), true, normals.into())
    }

    /// Adds colours. An integer type's whole range stands for 0 to 1.
    pub fn colors<V: AnyVector<N, Component: Normalized>, const N: usize>(
        self,
        colors: impl Into<Strided<'a, V, N>>,
    ) -> Self {
        self.with(Ok(Attribute::Color), true, colors.into())
    }

    /// Adds secondary colours.
    pub fn secondary_colors<V: AnyVector<3, Component: Normalized>>(self, colors: impl Into<Strided<'a, V, 3>>) -> Self {
        self.with(Ok(Attribute::SecondaryColor), true, colors.into())
    }

    /// Adds fog coordinates, each in an array of one.
    pub fn fog_coords<V: AnyVector<1>>(self, coordinates: impl Into<Strided<'a, V, 1>>) -> Self {
        self.with(Ok(Attribute::FogCoord), false, coordinates.into())
    }

    /// Adds the texture coordinates of a unit, counted from 0.
    pub fn tex_coords<V: AnyVector<N>, const N: usize>(self, unit: u32, values: impl Into<Strided<'a, V, N>>) -> Self {
        self.with(below("texture unit", unit, TEXTURE_UNITS).map(Attribute::TexCoord), false, values.into())
    }

    /// Adds a generic attribute, whose integers are taken as they are.
    pub fn attribute<V: AnyVector<N>, const N: usize>(self, index: u32, values: impl Into<Strided<'a, V, N>>) -> Self {
        self.with(below("attribute", index, VERTEX_ATTRIBS).map(Attribute::generic), false, values.into())
    }

    /// Adds a generic attribute, for which an integer type's whole range stands for 0 to 1, or for -1 to 1.
    pub fn attribute_normalized<V: AnyVector<N, Component: Normalized>, const N: usize>(
        self,
        index: u32,
        values: impl Into<Strided<'a, V, N>>,
    ) -> Self {
        self.with(below("attribute", index, VERTEX_ATTRIBS).map(Attribute::generic), true, values.into())
    }

    /// A mistake is kept for the draw to report.
    fn with<V: AnyVector<N>, const N: usize>(
        self,
        attribute: Result<Attribute>,
        normalized: bool,
        Strided { bytes, stride, .. }: Strided<'a, V, N>,
    ) -> Self {
        const { assert!(N >= 1 && N <= 4, "an element has one to four components") };
        let ty = <V::Component as sealed::Component>::TYPE;
        Self(self.0.and_then(|mut arrays| {
            arrays.push(BorrowedArray { attribute: attribute?, ty, components: N as u8, normalized, bytes, stride });
            Ok(arrays)
        }))
    }

    fn all(&self) -> Result<&[BorrowedArray<'a>]> {
        self.0.as_deref().map_err(Clone::clone)
    }
}

fn below(what: &str, index: u32, count: usize) -> Result<u8> {
    let index_if_valid = u8::try_from(index).ok().filter(|&index| usize::from(index) < count);
    index_if_valid.ok_or_else(|| invalid_value!("there is no {what} {index}: the limit is {count}"))
}

fn index_type<I: Index>(_: &[I]) -> IndexType {
    I::INDEX_TYPE
}

commands! {
    /// Draws every vertex of `arrays` in turn. They are converted straight into what goes to the GPU, and the context
    /// keeps nothing of them. Its own arrays play no part, and an attribute that `arrays` lack has its current value.
    ///
    /// A mesh that never changes is faster inside a [display list](Self::new_list), which stays on the GPU.
    "glDrawArrays" fn draw(primitive: Primitive, arrays: &Arrays<'_>)
        = |gl| gl.draw_borrowed(primitive.convert()?, arrays.all()?);
    /// [`draw`](Self::draw), for the vertices that `indices` name. An index past the end is an error.
    "glDrawElements" fn draw_indexed(primitive: Primitive, arrays: &Arrays<'_>, indices: &[impl Index])
        = |gl| gl.draw_borrowed_indexed(primitive.convert()?, arrays.all()?, index_type(indices), bytes(indices));
}
