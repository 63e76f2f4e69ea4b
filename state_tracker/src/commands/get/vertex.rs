//! Current values, vertex arrays and buffer bindings (tables 6.5 to 6.8).

use afterglow_shader::Attribute;

use crate::base::consts::*;
use crate::base::limits::{DRAW_VERTICES, TEXTURE_UNITS};
use crate::base::{Result, Value};
use crate::commands::Context;
use crate::objects::{Buffer, BufferTarget};
use crate::state::SgisUnit;
use crate::vertices::ClientArray::{Color, EdgeFlag, FogCoord, Index, Normal, SecondaryColor, TextureCoord, Vertex};

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    let current = &gl.state.current;
    let arrays = &gl.objects.arrays;
    let size = |array| arrays.named(array).format.gl_size().into();
    let ty = |array| arrays.named(array).format.ty.into();
    let stride = |array| arrays.named(array).stride.into();
    let buffer = |array| Buffer::name_of(arrays.named(array).memory.buffer.as_ref()).into();
    let bound = |target| Buffer::name_of(gl.bound_buffer(target)).into();
    Ok(Some(match name {
        CURRENT_COLOR => Value::normalized(current.color()),
        CURRENT_SECONDARY_COLOR => Value::normalized(current.get(Attribute::SecondaryColor)),
        CURRENT_NORMAL => Value::normalized(current.get(Attribute::Normal).truncate()),
        CURRENT_TEXTURE_COORDS => current.get(Attribute::TexCoord(gl.state.texturing.fixed_unit()? as u8)).into(),
        CURRENT_FOG_COORD => current.get(Attribute::FogCoord).x.into(),
        CURRENT_INDEX => current.index.into(),
        EDGE_FLAG => current.edge_flag.into(),

        CLIENT_ACTIVE_TEXTURE => arrays.active_texture.into(),
        VERTEX_ARRAY_RANGE_NV => arrays.range.is_enabled.into(),
        VERTEX_ARRAY_RANGE_LENGTH_NV => arrays.range.length.into(),
        VERTEX_ARRAY_RANGE_VALID_NV => gl.has_valid_array_range().into(),
        MAX_VERTEX_ARRAY_RANGE_ELEMENT_NV => DRAW_VERTICES.into(),
        SELECTED_TEXTURE_SGIS => SgisUnit::name_of(gl.state.texturing.active.index()).into(),
        SELECTED_TEXTURE_COORD_SET_SGIS => SgisUnit::name_of(arrays.active_texture.index()).into(),
        SELECTED_TEXTURE_TRANSFORM_SGIS => SgisUnit::name_of(gl.state.texturing.fixed_unit()?).into(),
        MAX_TEXTURES_SGIS | MAX_TEXTURE_COORD_SETS_SGIS => TEXTURE_UNITS.into(),
        TEXTURE_COORD_SET_INTERLEAVE_FACTOR_SGIS => arrays.coord_sets.interleaved.into(),
        VERTEX_ARRAY_BINDING => arrays.object.name.into(),
        ARRAY_ELEMENT_LOCK_FIRST_EXT => arrays.locked.unwrap_or_default().first.into(),
        ARRAY_ELEMENT_LOCK_COUNT_EXT => arrays.locked.unwrap_or_default().count.into(),

        VERTEX_ARRAY_SIZE => size(Vertex),
        COLOR_ARRAY_SIZE => size(Color),
        SECONDARY_COLOR_ARRAY_SIZE => size(SecondaryColor),
        TEXTURE_COORD_ARRAY_SIZE => size(TextureCoord),

        VERTEX_ARRAY_TYPE => ty(Vertex),
        NORMAL_ARRAY_TYPE => ty(Normal),
        COLOR_ARRAY_TYPE => ty(Color),
        SECONDARY_COLOR_ARRAY_TYPE => ty(SecondaryColor),
        FOG_COORD_ARRAY_TYPE => ty(FogCoord),
        TEXTURE_COORD_ARRAY_TYPE => ty(TextureCoord),
        INDEX_ARRAY_TYPE => ty(Index),

        VERTEX_ARRAY_STRIDE => stride(Vertex),
        NORMAL_ARRAY_STRIDE => stride(Normal),
        COLOR_ARRAY_STRIDE => stride(Color),
        SECONDARY_COLOR_ARRAY_STRIDE => stride(SecondaryColor),
        FOG_COORD_ARRAY_STRIDE => stride(FogCoord),
        TEXTURE_COORD_ARRAY_STRIDE => stride(TextureCoord),
        INDEX_ARRAY_STRIDE => stride(Index),
        EDGE_FLAG_ARRAY_STRIDE => stride(EdgeFlag),

        VERTEX_ARRAY_BUFFER_BINDING => buffer(Vertex),
        NORMAL_ARRAY_BUFFER_BINDING => buffer(Normal),
        COLOR_ARRAY_BUFFER_BINDING => buffer(Color),
        SECONDARY_COLOR_ARRAY_BUFFER_BINDING => buffer(SecondaryColor),
        FOG_COORD_ARRAY_BUFFER_BINDING => buffer(FogCoord),
        TEXTURE_COORD_ARRAY_BUFFER_BINDING => buffer(TextureCoord),
        INDEX_ARRAY_BUFFER_BINDING => buffer(Index),
        EDGE_FLAG_ARRAY_BUFFER_BINDING => buffer(EdgeFlag),

        VERTEX_ARRAY_COUNT_EXT => arrays.named(Vertex).count.into(),
        NORMAL_ARRAY_COUNT_EXT => arrays.named(Normal).count.into(),
        COLOR_ARRAY_COUNT_EXT => arrays.named(Color).count.into(),
        TEXTURE_COORD_ARRAY_COUNT_EXT => arrays.named(TextureCoord).count.into(),
        INDEX_ARRAY_COUNT_EXT => arrays.named(Index).count.into(),
        EDGE_FLAG_ARRAY_COUNT_EXT => arrays.named(EdgeFlag).count.into(),

        ARRAY_BUFFER_BINDING => bound(BufferTarget::Array),
        ELEMENT_ARRAY_BUFFER_BINDING => bound(BufferTarget::ElementArray),
        PIXEL_PACK_BUFFER_BINDING => bound(BufferTarget::PixelPack),
        PIXEL_UNPACK_BUFFER_BINDING => bound(BufferTarget::PixelUnpack),
        COPY_READ_BUFFER => bound(BufferTarget::CopyRead),
        COPY_WRITE_BUFFER => bound(BufferTarget::CopyWrite),
        _ => return Ok(None),
    }))
}
