//! Texture bindings, pixel storage and transfer, and their limits.

use afterglow_shader::fixed::combiners::GENERAL_COMBINERS;

use crate::base::consts::*;
use crate::base::{Enumerant, Result, Value};
use crate::commands::Context;
use crate::objects::texture::{MAX_ANISOTROPY, MAX_LOD_BIAS, TargetRules, TextureTarget};
use crate::pixel::{MAX_PIXEL_MAP_TABLE as PIXEL_MAP_ENTRIES, PixelMap};

/// The formats for general use. That leaves out DXT1 with alpha, RGTC and the sRGB ones, as their extensions say.
const COMPRESSED_FORMATS: [u32; 3] =
    [COMPRESSED_RGB_S3TC_DXT1_EXT, COMPRESSED_RGBA_S3TC_DXT3_EXT, COMPRESSED_RGBA_S3TC_DXT5_EXT];

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    let binding = |target| gl.bound_texture(target).name().into();
    let max_size = |target: TextureTarget| target.max_size(&gl.device).into();
    let pack = &gl.state.pixel.pack;
    let unpack = &gl.state.pixel.unpack;
    let modes = &gl.state.pixel.transfer.modes;
    Ok(Some(match name {
        TEXTURE_BINDING_1D => binding(TextureTarget::D1),
        TEXTURE_BINDING_2D => binding(TextureTarget::D2),
        TEXTURE_BINDING_3D => binding(TextureTarget::D3),
        TEXTURE_BINDING_CUBE_MAP => binding(TextureTarget::Cube),
        TEXTURE_BINDING_RECTANGLE => binding(TextureTarget::Rectangle),
        TEXTURE_BINDING_1D_ARRAY => binding(TextureTarget::D1Array),
        TEXTURE_BINDING_2D_ARRAY => binding(TextureTarget::D2Array),

        SAMPLER_BINDING => {
            let sampler = gl.objects.textures.sampler(gl.state.texturing.active.index());
            sampler.map_or(0, |sampler| sampler.name).into()
        }
        MAX_GENERAL_COMBINERS_NV => GENERAL_COMBINERS.into(),
        NUM_GENERAL_COMBINERS_NV => gl.state.combiners.count.into(),
        COLOR_SUM_CLAMP_NV => gl.state.combiners.clamps_sum.into(),
        CONSTANT_COLOR0_NV => Value::normalized(gl.state.combiners.constants[0]),
        CONSTANT_COLOR1_NV => Value::normalized(gl.state.combiners.constants[1]),
        MAX_TEXTURE_SIZE => max_size(TextureTarget::D2),
        MAX_3D_TEXTURE_SIZE => max_size(TextureTarget::D3),
        MAX_CUBE_MAP_TEXTURE_SIZE => max_size(TextureTarget::Cube),
        MAX_RECTANGLE_TEXTURE_SIZE => max_size(TextureTarget::Rectangle),
        MAX_ARRAY_TEXTURE_LAYERS => gl.device.limits().texture_layers.into(),
        MAX_TEXTURE_LOD_BIAS => MAX_LOD_BIAS.into(),
        MAX_TEXTURE_MAX_ANISOTROPY_EXT => MAX_ANISOTROPY.into(),
        NUM_COMPRESSED_TEXTURE_FORMATS => COMPRESSED_FORMATS.len().into(),
        COMPRESSED_TEXTURE_FORMATS => COMPRESSED_FORMATS.into(),

        PACK_SWAP_BYTES => pack.swap_bytes.into(),
        PACK_LSB_FIRST => pack.lsb_first.into(),
        PACK_ROW_LENGTH => pack.row_length.into(),
        PACK_IMAGE_HEIGHT => pack.image_height.into(),
        PACK_SKIP_PIXELS => pack.skip_pixels.into(),
        PACK_SKIP_ROWS => pack.skip_rows.into(),
        PACK_SKIP_IMAGES => pack.skip_images.into(),
        PACK_ALIGNMENT => pack.alignment.into(),
        PACK_INVERT_MESA => pack.invert.into(),
        UNPACK_SWAP_BYTES => unpack.swap_bytes.into(),
        UNPACK_LSB_FIRST => unpack.lsb_first.into(),
        UNPACK_ROW_LENGTH => unpack.row_length.into(),
        UNPACK_IMAGE_HEIGHT => unpack.image_height.into(),
        UNPACK_SKIP_PIXELS => unpack.skip_pixels.into(),
        UNPACK_SKIP_ROWS => unpack.skip_rows.into(),
        UNPACK_SKIP_IMAGES => unpack.skip_images.into(),
        UNPACK_ALIGNMENT => unpack.alignment.into(),

        MAP_COLOR => modes.map_color.into(),
        MAP_STENCIL => modes.map_stencil.into(),
        INDEX_SHIFT => modes.index_shift.into(),
        INDEX_OFFSET => modes.index_offset.into(),
        RED_SCALE => modes.scale[0].into(),
        GREEN_SCALE => modes.scale[1].into(),
        BLUE_SCALE => modes.scale[2].into(),
        ALPHA_SCALE => modes.scale[3].into(),
        DEPTH_SCALE => modes.depth_scale.into(),
        RED_BIAS => modes.bias[0].into(),
        GREEN_BIAS => modes.bias[1].into(),
        BLUE_BIAS => modes.bias[2].into(),
        ALPHA_BIAS => modes.bias[3].into(),
        DEPTH_BIAS => modes.depth_bias.into(),
        HI_SCALE_NV..=VIBRANCE_SCALE_NV => modes.shader_scale[(name - HI_SCALE_NV) as usize].into(),
        HI_BIAS_NV..=VIBRANCE_BIAS_NV => modes.shader_bias[(name - HI_BIAS_NV) as usize].into(),

        MAX_PIXEL_MAP_TABLE => PIXEL_MAP_ENTRIES.into(),
        PIXEL_MAP_I_TO_I_SIZE..=PIXEL_MAP_A_TO_A_SIZE => {
            gl.state.pixel.transfer.maps.size(PixelMap::parse(name - PIXEL_MAP_I_TO_I_SIZE + PIXEL_MAP_I_TO_I)?).into()
        }
        _ => return Ok(None),
    }))
}
