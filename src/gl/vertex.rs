//! Vertices, buffer objects and display lists.

pub use afterglow_state_tracker::buffer::{BufferTarget, BufferUsage};
pub use afterglow_state_tracker::list::ListMode;
pub use afterglow_state_tracker::vertex::{ClientArray, ComponentType, IndexType, Primitive};
use afterglow_state_tracker::{client::Source, consts};

use super::table::{nth, padded};

commands! {
    "glBegin" fn begin(primitive: Primitive);
    "glEnd" fn end();
    /// It takes two to four coordinates.
    "glVertex" fn vertex<const N>(position: [f32; N]) = |gl| gl.vertex(padded(position));
    "glNormal" fn normal(normal: [f32; 3]) = |gl| gl.normal(padded(normal));
    /// It takes three or four components.
    "glColor" fn color<const N>(color: [f32; N]) = |gl| gl.color(padded(color));
    "glSecondaryColor" fn secondary_color(color: [f32; 3]) = |gl| gl.secondary_color(padded(color));
    "glFogCoord" fn fog_coord(coordinate: f32);
    "glTexCoord" fn tex_coord<const N>(coordinates: [f32; N]) = |gl| gl.tex_coord(padded(coordinates));
    /// Units count from 0.
    "glMultiTexCoord" fn multi_tex_coord<const N>(unit: u32, coordinates: [f32; N])
        = |gl| gl.multi_tex_coord(nth(consts::TEXTURE0, unit)?, padded(coordinates));
    "glVertexAttrib" fn vertex_attrib<const N>(index: u32, value: [f32; N])
        = |gl| gl.vertex_attrib(index, padded(value));
    "glEdgeFlag" fn edge_flag(flag: bool);
    "glRect" fn rect(x1: f32, y1: f32, x2: f32, y2: f32);

    /// It fills `names`.
    "glGenBuffers" fn gen_buffers(names: &mut [u32]);
    "glDeleteBuffers" fn delete_buffers(names: &[u32]);
    "glBindBuffer" fn bind_buffer(target: BufferTarget, name: u32);
    "glBufferData" fn buffer_data(target: BufferTarget, data: &[u8], usage: BufferUsage)
        = |gl| gl.buffer_data(target, data.len(), Source::new(data), usage);
    "glBufferSubData" fn buffer_sub_data(target: BufferTarget, offset: usize, data: &[u8])
        = |gl| gl.buffer_sub_data(target, offset, data.len(), Source::new(data));

    "glEnableClientState" fn enable_client_state(array: ClientArray);
    "glDisableClientState" fn disable_client_state(array: ClientArray);
    "glEnableVertexAttribArray" fn enable_vertex_attrib_array(index: u32);
    "glDisableVertexAttribArray" fn disable_vertex_attrib_array(index: u32);
    "glClientActiveTexture" fn client_active_texture(unit: u32)
        = |gl| gl.client_active_texture(nth(consts::TEXTURE0, unit)?);
    /// Every array is in the bound buffer object, at `offset` bytes.
    "glVertexPointer" fn vertex_pointer(size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.vertex_pointer(size.into(), ty, stride, Source::offset(offset));
    "glNormalPointer" fn normal_pointer(ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.normal_pointer(ty, stride, Source::offset(offset));
    "glColorPointer" fn color_pointer(size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.color_pointer(size.into(), ty, stride, Source::offset(offset));
    "glTexCoordPointer" fn tex_coord_pointer(size: u8, ty: ComponentType, stride: u32, offset: usize)
        = |gl| gl.tex_coord_pointer(size.into(), ty, stride, Source::offset(offset));
    "glVertexAttribPointer"
    fn vertex_attrib_pointer(index: u32, size: u8, ty: ComponentType, normalized: bool, stride: u32, offset: usize)
        = |gl| gl.vertex_attrib_pointer(index, size.into(), ty, normalized, stride, Source::offset(offset));
    "glDrawArrays" fn draw_arrays(primitive: Primitive, first: usize, count: usize);
    /// The indices are in the bound element array buffer, at `offset` bytes.
    "glDrawElements" fn draw_elements(primitive: Primitive, count: usize, ty: IndexType, offset: usize)
        = |gl| gl.draw_elements(primitive, count, ty, Source::offset(offset));

    "glGenLists" fn gen_lists(count: u32) -> u32;
    "glDeleteLists" fn delete_lists(first: u32, count: u32);
    "glNewList" fn new_list(name: u32, mode: ListMode);
    "glEndList" fn end_list();
    "glCallList" fn call_list(name: u32);
}
