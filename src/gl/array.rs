//! Vertex arrays, in buffer objects or copied from slices, and the draws that read them.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::vertices::VertexAttribPointerName;
pub use afterglow_state_tracker::vertices::{InterleavedFormat, VertexAttribName};
use afterglow_state_tracker::{AnyEnum, Context as Gl, Listed, Result, consts, invalid_operation, vertices};
use bytemuck::NoUninit;

use super::data::bytes;
use super::scalar::Scalar;
use super::table::{Argument, nth, sized};
use super::{Component, Index, Normalized, Primitive, Value};

enums! {
    /// One of the vertex arrays that have a name.
    pub enum ClientArray {
        Vertex = VERTEX_ARRAY, Normal = NORMAL_ARRAY, Color = COLOR_ARRAY, SecondaryColor = SECONDARY_COLOR_ARRAY,
        FogCoord = FOG_COORD_ARRAY, TextureCoord = TEXTURE_COORD_ARRAY, Index = INDEX_ARRAY, EdgeFlag = EDGE_FLAG_ARRAY,
        VertexAttrib0 = VERTEX_ATTRIB_ARRAY0_NV, VertexAttrib1 = VERTEX_ATTRIB_ARRAY1_NV,
        VertexAttrib2 = VERTEX_ATTRIB_ARRAY2_NV, VertexAttrib3 = VERTEX_ATTRIB_ARRAY3_NV,
        VertexAttrib4 = VERTEX_ATTRIB_ARRAY4_NV, VertexAttrib5 = VERTEX_ATTRIB_ARRAY5_NV,
        VertexAttrib6 = VERTEX_ATTRIB_ARRAY6_NV, VertexAttrib7 = VERTEX_ATTRIB_ARRAY7_NV,
        VertexAttrib8 = VERTEX_ATTRIB_ARRAY8_NV, VertexAttrib9 = VERTEX_ATTRIB_ARRAY9_NV,
        VertexAttrib10 = VERTEX_ATTRIB_ARRAY10_NV, VertexAttrib11 = VERTEX_ATTRIB_ARRAY11_NV,
        VertexAttrib12 = VERTEX_ATTRIB_ARRAY12_NV, VertexAttrib13 = VERTEX_ATTRIB_ARRAY13_NV,
        VertexAttrib14 = VERTEX_ATTRIB_ARRAY14_NV, VertexAttrib15 = VERTEX_ATTRIB_ARRAY15_NV,
    }

    /// The type of an array's components.
    pub enum ComponentType {
        Byte = BYTE, UnsignedByte = UNSIGNED_BYTE, Short = SHORT, UnsignedShort = UNSIGNED_SHORT, Int = INT,
        UnsignedInt = UNSIGNED_INT, Float = FLOAT, Double = DOUBLE, HalfFloat = HALF_FLOAT, Fixed = FIXED,
    }

    /// The type of the indices in an element array buffer.
    pub enum IndexType {
        UnsignedByte = UNSIGNED_BYTE, UnsignedShort = UNSIGNED_SHORT, UnsignedInt = UNSIGNED_INT,
    }

    /// The array whose offset a query asks for.
    pub enum ArrayPointerName {
        Vertex = VERTEX_ARRAY_POINTER, Normal = NORMAL_ARRAY_POINTER, Color = COLOR_ARRAY_POINTER,
        SecondaryColor = SECONDARY_COLOR_ARRAY_POINTER, FogCoord = FOG_COORD_ARRAY_POINTER,
        TextureCoord = TEXTURE_COORD_ARRAY_POINTER, Index = INDEX_ARRAY_POINTER, EdgeFlag = EDGE_FLAG_ARRAY_POINTER,
    }
}

/// The size that `EXT_vertex_array_bgra` gives a colour.
const BGRA: i32 = consts::BGRA as i32;

/// The size and the type of an array's elements.
fn format<T: Component, const N: usize>(_: &[[T; N]]) -> (i32, vertices::ComponentType) {
    const { assert!(N >= 1 && N <= 4, "an element has one to four components") };
    (N as i32, T::TYPE)
}

fn set_copy<const N: usize>(gl: &mut Gl, array: ClientArray, elements: &[[impl Component; N]]) -> Result {
    let (size, ty) = format(elements);
    let count = sized(elements.len())? as u32;
    gl.counted_pointer_copy(array.convert()?, size, ty, count, bytes(elements))
}

/// The state tracker's `draw_arrays`, if the arrays have what it reads.
fn draw_in_turn(gl: &mut Gl, primitive: Primitive, first: usize, count: usize) -> Result<Listed> {
    gl.require_elements(primitive.convert()?, sized(first)?, count, 1)?;
    gl.draw_arrays(primitive.convert()?, first, count)
}

/// The indices of one draw, in a slice or in the element array buffer.
#[derive(Clone, Copy)]
pub(super) struct Indices<'a> {
    pub count: usize,
    pub ty: vertices::IndexType,
    pub source: Source<'a>,
}

impl<'a> Indices<'a> {
    pub fn of_slice<I: Index>(indices: &'a [I]) -> Self {
        Self { count: indices.len(), ty: I::INDEX_TYPE, source: Source::new(indices) }
    }

    pub fn in_buffer(count: usize, ty: IndexType, offset: usize) -> Result<Self> {
        Ok(Self { count, ty: ty.convert()?, source: Source::offset(offset) })
    }

    /// The state tracker's `draw_range_elements`, if the arrays have what it reads.
    fn draw_within(self, gl: &mut Gl, primitive: Primitive, start: u32, end: u32) -> Result<Listed> {
        gl.require_indexed_elements(primitive.convert()?, self.count, self.ty, self.source, 1, 0)?;
        gl.draw_range_elements(primitive.convert()?, start, end, self.count, self.ty, self.source)
    }

    fn draw(self, gl: &mut Gl, primitive: Primitive) -> Result<Listed> {
        self.draw_within(gl, primitive, 0, u32::MAX)
    }
}

/// The state tracker's `multi_draw_elements`, if the arrays have what every draw reads.
fn draw_each(gl: &mut Gl, primitive: Primitive, draws: &[Indices]) -> Result<Listed> {
    for draw in draws {
        gl.require_indexed_elements(primitive.convert()?, draw.count, draw.ty, draw.source, 1, 0)?;
    }
    let ty = draws.first().map_or(vertices::IndexType::UnsignedInt, |draw| draw.ty);
    let sources = Vec::from_iter(draws.iter().map(|draw| (draw.count, draw.source)));
    gl.multi_draw_elements(primitive.convert()?, ty, &sources)
}

/// Each of the standard layouts is made of `f32`s, with a colour of four bytes in some.
fn interleaved_bytes<T: NoUninit>(elements: &[T]) -> Result<&[u8]> {
    match Scalar::of::<T>() {
        scalar @ (Scalar::I32 | Scalar::Wide(_)) => {
            Err(invalid_operation!("the slice holds {scalar}, and the layouts are of f32: write a literal as 0.5f32"))
        }
        _ => Ok(bytes(elements)),
    }
}

commands! {
    /// Makes draws take an attribute from its array, in place of the current value.
    "glEnableClientState" fn enable_client_state(array: ClientArray);
    /// Makes draws take an attribute's current value again, in place of its array.
    "glDisableClientState" fn disable_client_state(array: ClientArray);
    /// Whether draws read an array.
    "glIsEnabled" fn is_client_state_enabled(array: ClientArray) -> bool = |gl| gl.is_enabled(AnyEnum(array.to_gl()));
    /// Makes draws take a generic attribute from its array.
    "glEnableVertexAttribArray" fn enable_vertex_attrib_array(index: u32);
    /// Makes draws take a generic attribute's current value again.
    "glDisableVertexAttribArray" fn disable_vertex_attrib_array(index: u32);
    /// Chooses the unit, counted from 0, whose texture coordinate array the other methods set and enable.
    "glClientActiveTexture" fn client_active_texture(unit: u32)
        = |gl| gl.client_active_texture(nth(consts::TEXTURE0, unit)?);

    /// Says where the positions are in the bound array buffer: `size` numbers each, from `offset` bytes on and `stride`
    /// bytes apart. A stride of 0 means tightly packed.
    ///
    /// For memory of your own, see [`draw`](Self::draw) and [`vertex_pointer_slice`](Self::vertex_pointer_slice).
    "glVertexPointer" fn vertex_pointer(size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.vertex_pointer(size.into(), ty.convert()?, stride, Source::offset(offset));
    /// Says where the normals are in the bound array buffer, as [`vertex_pointer`](Self::vertex_pointer) does for
    /// positions.
    "glNormalPointer" fn normal_pointer(ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.normal_pointer(ty.convert()?, stride, Source::offset(offset));
    /// Says where the colours are in the bound array buffer. An integer type's whole range stands for 0 to 1.
    "glColorPointer" fn color_pointer(size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.color_pointer(size.into(), ty.convert()?, stride, Source::offset(offset));
    /// Says where the secondary colours are in the bound array buffer.
    "glSecondaryColorPointer" fn secondary_color_pointer(ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.secondary_color_pointer(3, ty.convert()?, stride, Source::offset(offset));
    /// Says where the colour indices are in the bound array buffer. They have no effect on an RGBA framebuffer.
    "glIndexPointer" fn index_pointer(ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.index_pointer(ty.convert()?, stride, Source::offset(offset));
    /// Says where the fog coordinates are in the bound array buffer.
    "glFogCoordPointer" fn fog_coord_pointer(ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.fog_coord_pointer(ty.convert()?, stride, Source::offset(offset));
    /// Says where the [active unit's](Self::client_active_texture) texture coordinates are in the bound array buffer.
    "glTexCoordPointer" fn tex_coord_pointer(size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.tex_coord_pointer(size.into(), ty.convert()?, stride, Source::offset(offset));
    /// Says where the edge flags, of one byte each, are in the bound array buffer.
    "glEdgeFlagPointer" fn edge_flag_pointer(stride: u32, offset: usize)
        = |gl| gl.edge_flag_pointer(stride, Source::offset(offset));
    /// Says where a generic attribute's values are in the bound array buffer. If they are `normalized`, an integer
    /// type's whole range stands for 0 to 1, or for -1 to 1.
    "glVertexAttribPointer"
    fn vertex_attrib_pointer(index: u32, size: u8, ty: ComponentType, normalized: bool, stride: u32, offset: usize)
        = |gl| gl.vertex_attrib_pointer(index, size.into(), ty.convert()?, normalized, stride, Source::offset(offset));
    /// Says where a generic attribute's values are in the bound array buffer, for a shader that declares it as integers.
    "glVertexAttribIPointer" fn vertex_attrib_i_pointer(index: u32, size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.vertex_attrib_i_pointer(index, size.into(), ty.convert()?, stride, Source::offset(offset));
    /// Sets and enables the arrays of one of the standard vertex layouts, in the bound array buffer, and disables the
    /// others.
    "glInterleavedArrays" fn interleaved_arrays(format: InterleavedFormat, stride: u32, offset: usize)
        = |gl| gl.interleaved_arrays(format, stride, Source::offset(offset));

    /// Says where the colours are in the bound array buffer, as four unsigned bytes with blue first.
    "glColorPointer" fn color_pointer_bgra(stride: u32, offset: usize)
        = |gl| gl.color_pointer(BGRA, vertices::ComponentType::UnsignedByte, stride, Source::offset(offset));
    /// Says where the secondary colours are in the bound array buffer, as four unsigned bytes with blue first.
    "glSecondaryColorPointer" fn secondary_color_pointer_bgra(stride: u32, offset: usize)
        = |gl| gl.secondary_color_pointer(BGRA, vertices::ComponentType::UnsignedByte, stride, Source::offset(offset));
    /// Says where a generic attribute is in the bound array buffer, as four normalised unsigned bytes with blue first.
    "glVertexAttribPointer" fn vertex_attrib_pointer_bgra(index: u32, stride: u32, offset: usize)
        = |gl| gl.vertex_attrib_pointer(index, BGRA, vertices::ComponentType::UnsignedByte, true, stride, Source::offset(offset));

    /// Makes a copy of `positions` the array of positions.
    ///
    /// OpenGL reads an array at each draw, which a borrow could not allow, so this and the other `_pointer_slice`
    /// methods keep a copy. They ignore the bound buffer object. For data that changes in each frame,
    /// [`draw`](Self::draw) makes no copy.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// gl.vertex_pointer_slice(&[[-1i16, -1], [1, -1], [1, 1], [-1, 1]]);
    /// gl.color_pointer_slice(&[[255u8, 128, 0]; 4]);
    /// gl.enable_client_state(ClientArray::Vertex);
    /// gl.enable_client_state(ClientArray::Color);
    /// gl.draw_elements_slice(Primitive::Triangles, &[0u16, 1, 2, 2, 3, 0]);
    /// assert_eq!(gl.screenshot()?, [255, 128, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    "glVertexPointer" | "glVertexPointerEXT" fn vertex_pointer_slice<const N>(positions: &[[impl Component; N]])
        = |gl| set_copy(gl, ClientArray::Vertex, positions);
    /// Makes a copy of `normals` the array of normals.
    "glNormalPointer" | "glNormalPointerEXT" fn normal_pointer_slice(normals: &[[impl Normalized; 3]])
        = |gl| set_copy(gl, ClientArray::Normal, normals);
    /// Makes a copy of `colors` the array of colours. An integer type's whole range stands for 0 to 1.
    "glColorPointer" | "glColorPointerEXT" fn color_pointer_slice<const N>(colors: &[[impl Normalized; N]])
        = |gl| set_copy(gl, ClientArray::Color, colors);
    /// Makes a copy of `colors` the array of secondary colours.
    "glSecondaryColorPointer" fn secondary_color_pointer_slice(colors: &[[impl Normalized; 3]])
        = |gl| set_copy(gl, ClientArray::SecondaryColor, colors);
    /// Makes a copy of `indices` the array of colour indices, which has no effect on an RGBA framebuffer.
    "glIndexPointer" | "glIndexPointerEXT" fn index_pointer_slice(indices: &[impl Component])
        = |gl| set_copy::<1>(gl, ClientArray::Index, indices.as_chunks().0);
    /// Makes a copy of `coordinates` the array of fog coordinates.
    "glFogCoordPointer" fn fog_coord_pointer_slice(coordinates: &[impl Component])
        = |gl| set_copy::<1>(gl, ClientArray::FogCoord, coordinates.as_chunks().0);
    /// Makes a copy of `coordinates` the [active unit's](Self::client_active_texture) array of texture coordinates.
    "glTexCoordPointer" | "glTexCoordPointerEXT" fn tex_coord_pointer_slice<const N>(coordinates: &[[impl Component; N]])
        = |gl| set_copy(gl, ClientArray::TextureCoord, coordinates);
    /// Makes a copy of `flags` the array of edge flags.
    "glEdgeFlagPointer" | "glEdgeFlagPointerEXT" fn edge_flag_pointer_slice(flags: &[bool])
        = |gl| set_copy::<1>(gl, ClientArray::EdgeFlag, bytes(flags).as_chunks().0);
    /// Makes a copy of `values` a generic attribute's array. `i32`s cannot be `normalized`, since that is the type of a
    /// bare literal, and 255 would become 0.
    "glVertexAttribPointer"
    fn vertex_attrib_pointer_slice<const N>(index: u32, normalized: bool, values: &[[impl Component; N]]) = |gl| {
        let (size, ty) = format(values);
        if normalized && ty == vertices::ComponentType::Int {
            return Err(invalid_operation!("the values are i32, of which 255 is nearly 0: write a literal as 255u8"));
        }
        gl.vertex_attrib_pointer_copy(index, size, ty, normalized, bytes(values))
    };
    /// Sets and enables the arrays of one of the standard vertex layouts, in a copy of `elements`. A `stride` of 0 is
    /// the layout's own.
    "glInterleavedArrays" fn interleaved_arrays_slice(format: InterleavedFormat, stride: u32, elements: &[impl NoUninit])
        = |gl| gl.interleaved_arrays_copy(format, stride, interleaved_bytes(elements)?);

    /// Adds one vertex from the enabled arrays, between [`begin`](Self::begin) and [`end`](Self::end). It is an error
    /// if any of them lacks that element.
    "glArrayElement" fn array_element(element: usize) = |gl| {
        gl.require_element(sized(element)?)?;
        gl.array_element(element)
    };
    /// Draws `count` vertices of the enabled arrays in turn, from `first` on. It is an error to read past the end of an
    /// array.
    "glDrawArrays" fn draw_arrays(primitive: Primitive, first: usize, count: usize)
        = |gl| draw_in_turn(gl, primitive, first, count);
    /// Makes several calls of [`draw_arrays`](Self::draw_arrays), each with a first element and a count.
    "glMultiDrawArrays" fn multi_draw_arrays(primitive: Primitive, draws: &[(usize, usize)]) = |gl| {
        for &(first, count) in draws {
            gl.require_elements(primitive.convert()?, sized(first)?, count, 1)?;
        }
        gl.multi_draw_arrays(primitive.convert()?, draws)
    };
    /// Draws the vertices of the enabled arrays that `count` indices name. Those are in the bound element array buffer,
    /// at `offset` bytes. It is an error to read past the end of the buffer or of an array.
    "glDrawElements" fn draw_elements(primitive: Primitive, count: usize, ty: IndexType, offset: usize)
        = |gl| Indices::in_buffer(count, ty, offset)?.draw(gl, primitive);
    /// Draws the vertices of the enabled arrays that `indices` name. It ignores the bound element array buffer.
    "glDrawElements" fn draw_elements_slice(primitive: Primitive, indices: &[impl Index])
        = |gl| Indices::of_slice(indices).draw(gl, primitive);
    /// [`draw_elements`](Self::draw_elements), with a promise that every index is from `start` to `end`. Afterglow does
    /// not rely on it.
    "glDrawRangeElements"
    fn draw_range_elements(primitive: Primitive, start: u32, end: u32, count: usize, ty: IndexType, offset: usize)
        = |gl| Indices::in_buffer(count, ty, offset)?.draw_within(gl, primitive, start, end);
    /// [`draw_elements_slice`](Self::draw_elements_slice), with a promise that every index is from `start` to `end`.
    "glDrawRangeElements"
    fn draw_range_elements_slice(primitive: Primitive, start: u32, end: u32, indices: &[impl Index])
        = |gl| Indices::of_slice(indices).draw_within(gl, primitive, start, end);
    /// Makes several calls of [`draw_elements`](Self::draw_elements), each with a count and an offset.
    "glMultiDrawElements" fn multi_draw_elements(primitive: Primitive, ty: IndexType, draws: &[(usize, usize)]) = |gl| {
        let draws = draws.iter().map(|&(count, offset)| Indices::in_buffer(count, ty, offset));
        draw_each(gl, primitive, &draws.collect::<Result<Vec<_>>>()?)
    };
    /// Makes a call of [`draw_elements_slice`](Self::draw_elements_slice) for each of `draws`.
    "glMultiDrawElements" fn multi_draw_elements_slice(primitive: Primitive, draws: &[&[impl Index]])
        = |gl| draw_each(gl, primitive, &Vec::from_iter(draws.iter().map(|indices| Indices::of_slice(indices))));
    /// Promises that some elements of the arrays will not change until they are unlocked. Afterglow finds repeated
    /// vertices without it.
    "glLockArraysEXT" fn lock_arrays_ext(first: u32, count: u32);
    /// Takes back the promise of [`lock_arrays_ext`](Self::lock_arrays_ext).
    "glUnlockArraysEXT" fn unlock_arrays_ext();

    /// Fills `names` with unused names for vertex array objects, each of which remembers a whole set of arrays.
    "glGenVertexArrays" fn gen_vertex_arrays(names: &mut [u32]);
    /// Deletes vertex array objects. If one is bound, object 0 takes its place.
    "glDeleteVertexArrays" fn delete_vertex_arrays(names: &[u32]);
    /// Whether `name` is that of a vertex array object which has been bound.
    "glIsVertexArray" fn is_vertex_array(name: u32) -> bool;
    /// Switches to the arrays, their enables and the element array buffer of a vertex array object. 0 is the context's
    /// own.
    "glBindVertexArray" fn bind_vertex_array(name: u32);

    /// [`bind_vertex_array`](Self::bind_vertex_array), for any name, even one that was not generated.
    "glBindVertexArrayAPPLE" fn bind_vertex_array_apple(name: u32);
    /// [`get_vertex_attrib`](Self::get_vertex_attrib), for a current value that was set as integers.
    "glGetVertexAttribI" fn get_vertex_attrib_i(index: u32, name: VertexAttribName) -> Value;
    /// Reads a generic attribute's current value, or a parameter of its array.
    "glGetVertexAttrib" fn get_vertex_attrib(index: u32, name: VertexAttribName) -> Value;
    /// An array's offset into its buffer object.
    "glGetPointerv" fn get_pointer(name: ArrayPointerName) -> usize;
    /// A generic attribute's offset into its buffer object.
    "glGetVertexAttribPointerv" fn get_vertex_attrib_pointer(index: u32) -> usize
        = |gl| gl.get_vertex_attrib_pointer(index, VertexAttribPointerName::ArrayPointer);
}
