//! Vertex arrays, in buffer objects or copied from slices, and the draws that read them.

pub use afterglow_state_tracker::vertices::VertexAttribName;
pub use afterglow_state_tracker::vertices::InterleavedFormat;
use afterglow_state_tracker::{Context as Gl, Enumerant, Result, consts};
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::vertices::VertexAttribPointerName;
use bytemuck::NoUninit;

use super::{Component, Index, Primitive, Value};
use super::data::bytes;
use super::table::{nth, sized};
pub use afterglow_state_tracker::vertices::{ClientArray, ComponentType, IndexType};


enums! {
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
fn format<T: Component, const N: usize>(_: &[[T; N]]) -> (i32, ComponentType) {
    const { assert!(N >= 1 && N <= 4, "an element has one to four components") };
    (N as i32, T::TYPE)
}

fn set_copy<const N: usize>(gl: &mut Gl, array: ClientArray, elements: &[[impl Component; N]]) -> Result {
    let (size, ty) = format(elements);
    let count = sized(elements.len())? as u32;
    gl.counted_pointer_copy(array, size, ty, count, bytes(elements))
}

fn index_type<I: Index>(_: &[I]) -> IndexType {
I::INDEX_TYPE
}

commands! {
    "glEnableClientState" fn enable_client_state(array: ClientArray);
    "glDisableClientState" fn disable_client_state(array: ClientArray);
    /// It asks about an array.
    "glIsEnabled" fn is_client_state_enabled(array: ClientArray) -> bool = |gl| gl.is_enabled(array.name());
    "glEnableVertexAttribArray" fn enable_vertex_attrib_array(index: u32);
    "glDisableVertexAttribArray" fn disable_vertex_attrib_array(index: u32);
    /// Units count from 0.
    "glClientActiveTexture" fn client_active_texture(unit: u32)
        = |gl| gl.client_active_texture(nth(consts::TEXTURE0, unit)?);

    /// The array is in the bound buffer object, at `offset` bytes. So are those of the other `_pointer` methods.
    "glVertexPointer" fn vertex_pointer(size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.vertex_pointer(size.into(), ty, stride, Source::offset(offset));
    "glNormalPointer" fn normal_pointer(ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.normal_pointer(ty, stride, Source::offset(offset));
    "glColorPointer" fn color_pointer(size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.color_pointer(size.into(), ty, stride, Source::offset(offset));
    "glSecondaryColorPointer" fn secondary_color_pointer(ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.secondary_color_pointer(3, ty, stride, Source::offset(offset));
    "glIndexPointer" fn index_pointer(ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.index_pointer(ty, stride, Source::offset(offset));
    "glFogCoordPointer" fn fog_coord_pointer(ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.fog_coord_pointer(ty, stride, Source::offset(offset));
    "glTexCoordPointer" fn tex_coord_pointer(size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.tex_coord_pointer(size.into(), ty, stride, Source::offset(offset));
    "glEdgeFlagPointer" fn edge_flag_pointer(stride: u32, offset: usize)
        = |gl| gl.edge_flag_pointer(stride, Source::offset(offset));
    "glVertexAttribPointer"
    fn vertex_attrib_pointer(index: u32, size: u8, ty: ComponentType, normalized: bool, stride: u32, offset: usize)
        = |gl| gl.vertex_attrib_pointer(index, size.into(), ty, normalized, stride, Source::offset(offset));
    "glInterleavedArrays" fn interleaved_arrays(format: InterleavedFormat, stride: u32, offset: usize)
        = |gl| gl.interleaved_arrays(format, stride, Source::offset(offset));

    /// Its size is `GL_BGRA`: four unsigned bytes, blue first.
    "glColorPointer" fn color_pointer_bgra(stride: u32, offset: usize)
        = |gl| gl.color_pointer(BGRA, ComponentType::UnsignedByte, stride, Source::offset(offset));
    /// Its size is `GL_BGRA`.
    "glSecondaryColorPointer" fn secondary_color_pointer_bgra(stride: u32, offset: usize)
        = |gl| gl.secondary_color_pointer(BGRA, ComponentType::UnsignedByte, stride, Source::offset(offset));
    /// Its size is `GL_BGRA`.
    "glVertexAttribPointer" fn vertex_attrib_pointer_bgra(index: u32, stride: u32, offset: usize)
        = |gl| gl.vertex_attrib_pointer(index, BGRA, ComponentType::UnsignedByte, true, stride, Source::offset(offset));

    /// This is a client-side array. OpenGL reads an array at each draw, which a borrow could not allow, so this and
    /// the other `_pointer_slice` methods keep a copy. They ignore the bound buffer object.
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
    "glNormalPointer" | "glNormalPointerEXT" fn normal_pointer_slice(normals: &[[impl Component; 3]])
        = |gl| set_copy(gl, ClientArray::Normal, normals);
    "glColorPointer" | "glColorPointerEXT" fn color_pointer_slice<const N>(colors: &[[impl Component; N]])
        = |gl| set_copy(gl, ClientArray::Color, colors);
    "glSecondaryColorPointer" fn secondary_color_pointer_slice(colors: &[[impl Component; 3]])
        = |gl| set_copy(gl, ClientArray::SecondaryColor, colors);
    "glIndexPointer" | "glIndexPointerEXT" fn index_pointer_slice(indices: &[impl Component])
        = |gl| set_copy::<1>(gl, ClientArray::Index, indices.as_chunks().0);
    "glFogCoordPointer" fn fog_coord_pointer_slice(coordinates: &[impl Component])
        = |gl| set_copy::<1>(gl, ClientArray::FogCoord, coordinates.as_chunks().0);
    "glTexCoordPointer" | "glTexCoordPointerEXT" fn tex_coord_pointer_slice<const N>(coordinates: &[[impl Component; N]])
        = |gl| set_copy(gl, ClientArray::TextureCoord, coordinates);
    "glEdgeFlagPointer" | "glEdgeFlagPointerEXT" fn edge_flag_pointer_slice(flags: &[bool])
        = |gl| set_copy::<1>(gl, ClientArray::EdgeFlag, bytes(flags).as_chunks().0);
    "glVertexAttribPointer"
    fn vertex_attrib_pointer_slice<const N>(index: u32, normalized: bool, values: &[[impl Component; N]]) = |gl| {
        let (size, ty) = format(values);
        gl.vertex_attrib_pointer_copy(index, size, ty, normalized, bytes(values))
    };
    /// The vertices are copied. A `stride` of 0 is the format's own.
    "glInterleavedArrays" fn interleaved_arrays_slice(format: InterleavedFormat, stride: u32, vertices: &[impl NoUninit])
        = |gl| gl.interleaved_arrays_copy(format, stride, bytes(vertices));

    "glArrayElement" fn array_element(element: usize) = |gl| gl.array_element(sized(element)?);
    "glDrawArrays" fn draw_arrays(primitive: Primitive, first: usize, count: usize)
        = |gl| gl.draw_arrays(primitive, sized(first)?, count);
    /// Each draw is a first element and a count.
    "glMultiDrawArrays" fn multi_draw_arrays(primitive: Primitive, draws: &[(usize, usize)]) = |gl| {
        draws.iter().try_for_each(|&(first, _)| sized(first).map(drop))?;
        gl.multi_draw_arrays(primitive, draws)
    };
    /// The indices are in the bound element array buffer, at `offset` bytes.
    "glDrawElements" fn draw_elements(primitive: Primitive, count: usize, ty: IndexType, offset: usize)
        = |gl| gl.draw_elements(primitive, count, ty, Source::offset(offset));
    /// It ignores the bound element array buffer.
    "glDrawElements" fn draw_elements_slice(primitive: Primitive, indices: &[impl Index])
        = |gl| gl.draw_elements(primitive, indices.len(), index_type(indices), Source::new(indices));
    "glDrawRangeElements"
    fn draw_range_elements(primitive: Primitive, start: u32, end: u32, count: usize, ty: IndexType, offset: usize)
        = |gl| gl.draw_range_elements(primitive, start, end, count, ty, Source::offset(offset));
    "glDrawRangeElements"
    fn draw_range_elements_slice(primitive: Primitive, start: u32, end: u32, indices: &[impl Index])
        = |gl| gl.draw_range_elements(primitive, start, end, indices.len(), index_type(indices), Source::new(indices));
    /// Each draw is a count and an offset.
    "glMultiDrawElements" fn multi_draw_elements(primitive: Primitive, ty: IndexType, draws: &[(usize, usize)]) = |gl| {
        let draws = Vec::from_iter(draws.iter().map(|&(count, offset)| (count, Source::offset(offset))));
        gl.multi_draw_elements(primitive, ty, &draws)
    };
    "glMultiDrawElements" fn multi_draw_elements_slice(primitive: Primitive, draws: &[&[impl Index]]) = |gl| {
        let sources = Vec::from_iter(draws.iter().map(|indices| (indices.len(), Source::new(indices))));
        let first = draws.first().copied().unwrap_or_default();
        gl.multi_draw_elements(primitive, index_type(first), &sources)
    };
    "glLockArraysEXT" fn lock_arrays_ext(first: u32, count: u32);
    "glUnlockArraysEXT" fn unlock_arrays_ext();

    /// It fills `names`.
    "glGenVertexArrays" fn gen_vertex_arrays(names: &mut [u32]);
    "glDeleteVertexArrays" fn delete_vertex_arrays(names: &[u32]);
    "glIsVertexArray" fn is_vertex_array(name: u32) -> bool;
    "glBindVertexArray" fn bind_vertex_array(name: u32);

    "glGetVertexAttrib" fn get_vertex_attrib(index: u32, name: VertexAttribName) -> Value;
    /// It gives the array's offset into its buffer object.
    "glGetPointerv" fn get_pointer(name: ArrayPointerName) -> usize;
    /// It gives the array's offset into its buffer object.
    "glGetVertexAttribPointerv" fn get_vertex_attrib_pointer(index: u32) -> usize
        = |gl| gl.get_vertex_attrib_pointer(index, VertexAttribPointerName::ArrayPointer);
}
