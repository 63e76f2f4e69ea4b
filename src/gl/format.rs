//! The internal formats.

enums! {
    /// What a texture or a renderbuffer keeps of its images.
    pub enum InternalFormat {
        Rgba = RGBA, Rgba2 = RGBA2, Rgba4 = RGBA4, Rgb5A1 = RGB5_A1, Rgba8 = RGBA8, Rgb10A2 = RGB10_A2, Rgba12 = RGBA12,
        Rgba16 = RGBA16, Rgb = RGB, R3G3B2 = R3_G3_B2, Rgb4 = RGB4, Rgb5 = RGB5, Rgb8 = RGB8, Rgb10 = RGB10,
        Rgb12 = RGB12, Rgb16 = RGB16, Alpha = ALPHA, Alpha4 = ALPHA4, Alpha8 = ALPHA8, Alpha12 = ALPHA12,
        Alpha16 = ALPHA16, Luminance = LUMINANCE, Luminance4 = LUMINANCE4, Luminance8 = LUMINANCE8,
        Luminance12 = LUMINANCE12, Luminance16 = LUMINANCE16, LuminanceAlpha = LUMINANCE_ALPHA,
        Luminance4Alpha4 = LUMINANCE4_ALPHA4, Luminance6Alpha2 = LUMINANCE6_ALPHA2,
        Luminance8Alpha8 = LUMINANCE8_ALPHA8, Luminance12Alpha4 = LUMINANCE12_ALPHA4,
        Luminance12Alpha12 = LUMINANCE12_ALPHA12, Luminance16Alpha16 = LUMINANCE16_ALPHA16, Intensity = INTENSITY,
        Intensity4 = INTENSITY4, Intensity8 = INTENSITY8, Intensity12 = INTENSITY12, Intensity16 = INTENSITY16,
        Red = RED, R8 = R8, R16 = R16, Rg = RG, Rg8 = RG8, Rg16 = RG16, SrgbAlpha = SRGB_ALPHA,
        Srgb8Alpha8 = SRGB8_ALPHA8, Srgb = SRGB, Srgb8 = SRGB8, Sluminance = SLUMINANCE, Sluminance8 = SLUMINANCE8,
        SluminanceAlpha = SLUMINANCE_ALPHA, Sluminance8Alpha8 = SLUMINANCE8_ALPHA8, Rgba16f = RGBA16F,
        Rgba32f = RGBA32F, Rgb16f = RGB16F, Rgb32f = RGB32F, Alpha16f = ALPHA16F_ARB, Alpha32f = ALPHA32F_ARB,
        Luminance16f = LUMINANCE16F_ARB, Luminance32f = LUMINANCE32F_ARB, LuminanceAlpha16f = LUMINANCE_ALPHA16F_ARB,
        LuminanceAlpha32f = LUMINANCE_ALPHA32F_ARB, Intensity16f = INTENSITY16F_ARB, Intensity32f = INTENSITY32F_ARB,
        R16f = R16F, R32f = R32F, Rg16f = RG16F, Rg32f = RG32F, DepthComponent16 = DEPTH_COMPONENT16,
        DepthComponent = DEPTH_COMPONENT, DepthComponent24 = DEPTH_COMPONENT24, DepthComponent32 = DEPTH_COMPONENT32,
        DepthStencil = DEPTH_STENCIL, Depth24Stencil8 = DEPTH24_STENCIL8, StencilIndex = STENCIL_INDEX,
        StencilIndex1 = STENCIL_INDEX1, StencilIndex4 = STENCIL_INDEX4, StencilIndex8 = STENCIL_INDEX8,
        StencilIndex16 = STENCIL_INDEX16, CompressedRgbS3tcDxt1 = COMPRESSED_RGB_S3TC_DXT1_EXT,
        CompressedRgbaS3tcDxt1 = COMPRESSED_RGBA_S3TC_DXT1_EXT, CompressedRgbaS3tcDxt3 = COMPRESSED_RGBA_S3TC_DXT3_EXT,
        CompressedRgbaS3tcDxt5 = COMPRESSED_RGBA_S3TC_DXT5_EXT, CompressedSrgbS3tcDxt1 = COMPRESSED_SRGB_S3TC_DXT1_EXT,
        CompressedSrgbAlphaS3tcDxt1 = COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT,
        CompressedSrgbAlphaS3tcDxt3 = COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT,
        CompressedSrgbAlphaS3tcDxt5 = COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, RgbS3tc = RGB_S3TC, Rgb4S3tc = RGB4_S3TC,
        RgbaS3tc = RGBA_S3TC, Rgba4S3tc = RGBA4_S3TC, RgbaDxt5S3tc = RGBA_DXT5_S3TC, Rgba4Dxt5S3tc = RGBA4_DXT5_S3TC,
        CompressedRgba = COMPRESSED_RGBA, CompressedRgb = COMPRESSED_RGB, CompressedAlpha = COMPRESSED_ALPHA,
        CompressedLuminance = COMPRESSED_LUMINANCE, CompressedLuminanceAlpha = COMPRESSED_LUMINANCE_ALPHA,
        CompressedIntensity = COMPRESSED_INTENSITY, CompressedRed = COMPRESSED_RED, CompressedRg = COMPRESSED_RG,
        CompressedSrgbAlpha = COMPRESSED_SRGB_ALPHA, CompressedSrgb = COMPRESSED_SRGB,
        CompressedSluminance = COMPRESSED_SLUMINANCE, CompressedSluminanceAlpha = COMPRESSED_SLUMINANCE_ALPHA,
    }
}
