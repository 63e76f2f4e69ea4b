//! The formats of `glInterleavedArrays` (table 2.5).

numbered_gl_enum! {
    /// The attributes in an interleaved vertex.
    pub enum InterleavedFormat {
        V2f = V2F,
        V3f = V3F,
        C4ubV2f = C4UB_V2F,
        C4ubV3f = C4UB_V3F,
        C3fV3f = C3F_V3F,
        N3fV3f = N3F_V3F,
        C4fN3fV3f = C4F_N3F_V3F,
        T2fV3f = T2F_V3F,
        T4fV4f = T4F_V4F,
        T2fC4ubV3f = T2F_C4UB_V3F,
        T2fC3fV3f = T2F_C3F_V3F,
        T2fN3fV3f = T2F_N3F_V3F,
        T2fC4fN3fV3f = T2F_C4F_N3F_V3F,
        T4fC4fN3fV4f = T4F_C4F_N3F_V4F,
    }
}

impl InterleavedFormat {
    /// How many four-byte words a vertex has of texture coordinates, colour, normal and position, in that order. Each
    /// word is a float, except that a colour of one word is four unsigned bytes.
    pub(crate) fn words(self) -> [u8; 4] {
        match self {
            Self::V2f => [0, 0, 0, 2],
            Self::V3f => [0, 0, 0, 3],
            Self::C4ubV2f => [0, 1, 0, 2],
            Self::C4ubV3f => [0, 1, 0, 3],
            Self::C3fV3f => [0, 3, 0, 3],
            Self::N3fV3f => [0, 0, 3, 3],
            Self::C4fN3fV3f => [0, 4, 3, 3],
            Self::T2fV3f => [2, 0, 0, 3],
            Self::T4fV4f => [4, 0, 0, 4],
            Self::T2fC4ubV3f => [2, 1, 0, 3],
            Self::T2fC3fV3f => [2, 3, 0, 3],
            Self::T2fN3fV3f => [2, 0, 3, 3],
            Self::T2fC4fN3fV3f => [2, 4, 3, 3],
            Self::T4fC4fN3fV4f => [4, 4, 3, 4],
        }
    }
}
