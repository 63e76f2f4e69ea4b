//! Hints (section 5.6). Only `GL_POLYGON_SMOOTH_HINT` changes what is drawn.

numbered_gl_enum! {
    /// What a hint is about.
    pub enum HintTarget {
        PerspectiveCorrection = PERSPECTIVE_CORRECTION_HINT,
        PointSmooth = POINT_SMOOTH_HINT,
        LineSmooth = LINE_SMOOTH_HINT,
        PolygonSmooth = POLYGON_SMOOTH_HINT,
        Fog = FOG_HINT,
        GenerateMipmap = GENERATE_MIPMAP_HINT,
        TextureCompression = TEXTURE_COMPRESSION_HINT,
        FragmentShaderDerivative = FRAGMENT_SHADER_DERIVATIVE_HINT,
    }

    /// What a hint asks for.
    #[derive(Default)]
    pub enum HintMode {
        #[default]
        DontCare = DONT_CARE,
        Fastest = FASTEST,
        Nicest = NICEST,
    }
}

pub(crate) type Hints = [HintMode; HintTarget::ALL.len()];
