//! The values of [`TexEnv`](super::TexEnv) that set up NVIDIA's texture shaders.

use afterglow_state_tracker::{Params, consts};

use super::Compare;
use super::table::IntoParams;

enums! {
    /// How a unit finds its colour while [`TextureShader`](crate::Capability::TextureShader) is enabled. The units' own
    /// enables then play no part.
    pub enum ShaderOperation {
        None = NONE, Texture1d = TEXTURE_1D, Texture2d = TEXTURE_2D, Texture3d = TEXTURE_3D,
        TextureRectangle = TEXTURE_RECTANGLE, TextureCubeMap = TEXTURE_CUBE_MAP, PassThrough = PASS_THROUGH_NV,
        CullFragment = CULL_FRAGMENT_NV, OffsetTexture2d = OFFSET_TEXTURE_2D_NV,
        OffsetTexture2dScale = OFFSET_TEXTURE_2D_SCALE_NV, OffsetTextureRectangle = OFFSET_TEXTURE_RECTANGLE_NV,
        OffsetTextureRectangleScale = OFFSET_TEXTURE_RECTANGLE_SCALE_NV,
        DependentArTexture2d = DEPENDENT_AR_TEXTURE_2D_NV, DependentGbTexture2d = DEPENDENT_GB_TEXTURE_2D_NV,
        DotProduct = DOT_PRODUCT_NV, DotProductDepthReplace = DOT_PRODUCT_DEPTH_REPLACE_NV,
        DotProductTexture2d = DOT_PRODUCT_TEXTURE_2D_NV, DotProductTextureRectangle = DOT_PRODUCT_TEXTURE_RECTANGLE_NV,
        DotProductTexture3d = DOT_PRODUCT_TEXTURE_3D_NV, DotProductTextureCubeMap = DOT_PRODUCT_TEXTURE_CUBE_MAP_NV,
        DotProductDiffuseCubeMap = DOT_PRODUCT_DIFFUSE_CUBE_MAP_NV,
        DotProductReflectCubeMap = DOT_PRODUCT_REFLECT_CUBE_MAP_NV,
        DotProductConstEyeReflectCubeMap = DOT_PRODUCT_CONST_EYE_REFLECT_CUBE_MAP_NV,
    }
}

/// The earlier texture unit, counted from 0, whose result a texture shader takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputUnit(pub u32);

impl IntoParams for InputUnit {
    fn into_params(self) -> Params {
        Params::new([consts::TEXTURE0.saturating_add(self.0)])
    }
}

impl IntoParams for [Compare; 4] {
    fn into_params(self) -> Params {
        Params::new(self.map(Compare::to_gl))
    }
}
