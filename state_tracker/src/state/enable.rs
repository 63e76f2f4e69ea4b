//! The capabilities that `glEnable` switches.

use afterglow_renderer::Light;
use afterglow_shader::SamplerTarget;

use super::{AttribMask, Dirty, State, store};
use crate::base::limits::{CLIP_PLANES, LIGHTS, TEXTURE_IMAGE_UNITS};
use crate::base::{Profile, Result};

/// If a row of `capabilities!` has a name, declares an enum of that name with just the row's capabilities.
macro_rules! subset {
    ({ $($variants:tt)* }) => {};
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $value:ident),* }) => {
        numbered_gl_enum! { $(#[$doc])* pub enum $name { $($variant = $value),* } }

        impl From<$name> for Capability {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => Self::$variant,)*
                }
            }
        }
    };
}

/// Declares each capability with the attribute group that holds it, and what a change of it makes dirty.
macro_rules! capabilities {
    ($(
        $group:ident, $dirty:expr => $($(#[$doc:meta])+ $subset:ident)? { $($variant:ident = $value:ident),* $(,)? }
    )*) => {
        $(subset! { $($(#[$doc])+ $subset)? { $($variant = $value),* } })*

        gl_enum! {
            /// What `glEnable` switches on.
            pub enum Capability { $($($variant = $value,)*)* }
        }

        impl Capability {
            const GROUPS: &[(AttribMask, u128)] = &[$((AttribMask::$group, $(Self::$variant.bit())|*)),*];

            #[inline]
            const fn dirty(self) -> Dirty {
                match self {
                    $($(Self::$variant)|* => $dirty,)*
                }
            }
        }
    };
}

capabilities! {
    // A capability's bit is its position in this table. Those that each texture unit has come first, so that they fit
    // in 16 bits. The clip planes and the lights stay in order, so that each set can be read as one byte.
    TEXTURE, Dirty::TEXTURING => {
        Texture1d = TEXTURE_1D, Texture2d = TEXTURE_2D, TextureRectangle = TEXTURE_RECTANGLE, Texture3d = TEXTURE_3D,
        TextureCubeMap = TEXTURE_CUBE_MAP,
        TextureGenS = TEXTURE_GEN_S, TextureGenT = TEXTURE_GEN_T, TextureGenR = TEXTURE_GEN_R, TextureGenQ = TEXTURE_GEN_Q,
    }
    TEXTURE, Dirty::TEXTURING => {
        RegisterCombiners = REGISTER_COMBINERS_NV, PerStageConstants = PER_STAGE_CONSTANTS_NV,
        TextureShader = TEXTURE_SHADER_NV,
    }
    TEXTURE, Dirty::TEXTURES => { SharedTexturePalette = SHARED_TEXTURE_PALETTE_EXT }
    NONE, Dirty::TEXTURES => { TextureCubeMapSeamless = TEXTURE_CUBE_MAP_SEAMLESS }
    TRANSFORM, Dirty::TRANSFORM => {
        ClipPlane0 = CLIP_PLANE0, ClipPlane1 = CLIP_PLANE1, ClipPlane2 = CLIP_PLANE2, ClipPlane3 = CLIP_PLANE3,
        ClipPlane4 = CLIP_PLANE4, ClipPlane5 = CLIP_PLANE5, ClipPlane6 = CLIP_DISTANCE6, ClipPlane7 = CLIP_DISTANCE7,
        Normalize = NORMALIZE, RescaleNormal = RESCALE_NORMAL, DepthClamp = DEPTH_CLAMP,
    }
    LIGHTING, Dirty::LIGHTING => {
        Light0 = LIGHT0, Light1 = LIGHT1, Light2 = LIGHT2, Light3 = LIGHT3,
        Light4 = LIGHT4, Light5 = LIGHT5, Light6 = LIGHT6, Light7 = LIGHT7,
        Lighting = LIGHTING, ColorMaterial = COLOR_MATERIAL,
    }
    FOG, Dirty::FOG => { Fog = FOG, ColorSum = COLOR_SUM }
    POINT, Dirty::POINT => { PointSmooth = POINT_SMOOTH, PointSprite = POINT_SPRITE }
    LINE, Dirty::LINE => { LineSmooth = LINE_SMOOTH, LineStipple = LINE_STIPPLE }
    POLYGON, Dirty::POLYGON => {
        CullFace = CULL_FACE, PolygonSmooth = POLYGON_SMOOTH, PolygonStipple = POLYGON_STIPPLE,
        PolygonOffsetPoint = POLYGON_OFFSET_POINT, PolygonOffsetLine = POLYGON_OFFSET_LINE,
        PolygonOffsetFill = POLYGON_OFFSET_FILL,
    }
    MULTISAMPLE, Dirty::MULTISAMPLE => {
        Multisample = MULTISAMPLE, SampleAlphaToCoverage = SAMPLE_ALPHA_TO_COVERAGE,
        SampleAlphaToOne = SAMPLE_ALPHA_TO_ONE, SampleCoverage = SAMPLE_COVERAGE,
    }
    SCISSOR, Dirty::SCISSOR => { ScissorTest = SCISSOR_TEST }
    COLOR_BUFFER, Dirty::COLOR_BUFFER => {
        AlphaTest = ALPHA_TEST, Blend = BLEND, Dither = DITHER, IndexLogicOp = INDEX_LOGIC_OP, ColorLogicOp = COLOR_LOGIC_OP,
    }
    COLOR_BUFFER, Dirty::FRAMEBUFFER => { FramebufferSrgb = FRAMEBUFFER_SRGB }
    DEPTH_BUFFER, Dirty::DEPTH_BUFFER => { DepthTest = DEPTH_TEST }
    STENCIL_BUFFER, Dirty::STENCIL_BUFFER => { StencilTest = STENCIL_TEST, StencilTestTwoSide = STENCIL_TEST_TWO_SIDE_EXT }
    EVAL, Dirty::empty() => { AutoNormal = AUTO_NORMAL }
    EVAL, Dirty::empty() =>
    /// An evaluator's map: how many dimensions its domain has, and what it yields.
    MapTarget {
        Map1Color4 = MAP1_COLOR_4, Map1Index = MAP1_INDEX, Map1Normal = MAP1_NORMAL,
        Map1TextureCoord1 = MAP1_TEXTURE_COORD_1, Map1TextureCoord2 = MAP1_TEXTURE_COORD_2,
        Map1TextureCoord3 = MAP1_TEXTURE_COORD_3, Map1TextureCoord4 = MAP1_TEXTURE_COORD_4,
        Map1Vertex3 = MAP1_VERTEX_3, Map1Vertex4 = MAP1_VERTEX_4,
        Map1VertexAttrib0 = MAP1_VERTEX_ATTRIB0_4_NV, Map1VertexAttrib1 = MAP1_VERTEX_ATTRIB1_4_NV,
        Map1VertexAttrib2 = MAP1_VERTEX_ATTRIB2_4_NV, Map1VertexAttrib3 = MAP1_VERTEX_ATTRIB3_4_NV,
        Map1VertexAttrib4 = MAP1_VERTEX_ATTRIB4_4_NV, Map1VertexAttrib5 = MAP1_VERTEX_ATTRIB5_4_NV,
        Map1VertexAttrib6 = MAP1_VERTEX_ATTRIB6_4_NV, Map1VertexAttrib7 = MAP1_VERTEX_ATTRIB7_4_NV,
        Map1VertexAttrib8 = MAP1_VERTEX_ATTRIB8_4_NV, Map1VertexAttrib9 = MAP1_VERTEX_ATTRIB9_4_NV,
        Map1VertexAttrib10 = MAP1_VERTEX_ATTRIB10_4_NV, Map1VertexAttrib11 = MAP1_VERTEX_ATTRIB11_4_NV,
        Map1VertexAttrib12 = MAP1_VERTEX_ATTRIB12_4_NV, Map1VertexAttrib13 = MAP1_VERTEX_ATTRIB13_4_NV,
        Map1VertexAttrib14 = MAP1_VERTEX_ATTRIB14_4_NV, Map1VertexAttrib15 = MAP1_VERTEX_ATTRIB15_4_NV,
        Map2Color4 = MAP2_COLOR_4, Map2Index = MAP2_INDEX, Map2Normal = MAP2_NORMAL,
        Map2TextureCoord1 = MAP2_TEXTURE_COORD_1, Map2TextureCoord2 = MAP2_TEXTURE_COORD_2,
        Map2TextureCoord3 = MAP2_TEXTURE_COORD_3, Map2TextureCoord4 = MAP2_TEXTURE_COORD_4,
        Map2Vertex3 = MAP2_VERTEX_3, Map2Vertex4 = MAP2_VERTEX_4,
        Map2VertexAttrib0 = MAP2_VERTEX_ATTRIB0_4_NV, Map2VertexAttrib1 = MAP2_VERTEX_ATTRIB1_4_NV,
        Map2VertexAttrib2 = MAP2_VERTEX_ATTRIB2_4_NV, Map2VertexAttrib3 = MAP2_VERTEX_ATTRIB3_4_NV,
        Map2VertexAttrib4 = MAP2_VERTEX_ATTRIB4_4_NV, Map2VertexAttrib5 = MAP2_VERTEX_ATTRIB5_4_NV,
        Map2VertexAttrib6 = MAP2_VERTEX_ATTRIB6_4_NV, Map2VertexAttrib7 = MAP2_VERTEX_ATTRIB7_4_NV,
        Map2VertexAttrib8 = MAP2_VERTEX_ATTRIB8_4_NV, Map2VertexAttrib9 = MAP2_VERTEX_ATTRIB9_4_NV,
        Map2VertexAttrib10 = MAP2_VERTEX_ATTRIB10_4_NV, Map2VertexAttrib11 = MAP2_VERTEX_ATTRIB11_4_NV,
        Map2VertexAttrib12 = MAP2_VERTEX_ATTRIB12_4_NV, Map2VertexAttrib13 = MAP2_VERTEX_ATTRIB13_4_NV,
        Map2VertexAttrib14 = MAP2_VERTEX_ATTRIB14_4_NV, Map2VertexAttrib15 = MAP2_VERTEX_ATTRIB15_4_NV,
    }
    ENABLE, Dirty::PROGRAMS => {
        VertexProgram = VERTEX_PROGRAM_ARB, FragmentProgram = FRAGMENT_PROGRAM_ARB, FragmentShaderAti = FRAGMENT_SHADER_ATI,
        VertexProgramPointSize = VERTEX_PROGRAM_POINT_SIZE, VertexProgramTwoSide = VERTEX_PROGRAM_TWO_SIDE,
        FragmentProgramNv = FRAGMENT_PROGRAM_NV,
    }
    NONE, Dirty::empty() => { DebugOutput = DEBUG_OUTPUT, DebugOutputSynchronous = DEBUG_OUTPUT_SYNCHRONOUS }
}

impl Capability {
    const fn bit(self) -> u128 {
        1 << self as u32
    }

    /// Whether each texture unit has its own.
    pub(crate) fn is_per_unit(self) -> bool {
        self <= Self::TextureGenQ
    }
}

/// The capabilities that are on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Enables {
    global: u128,
    units: [u16; TEXTURE_IMAGE_UNITS],
    /// A bit for each draw buffer that is blended. `global` has [`Capability::Blend`] if there is any.
    blended: u8,
}

impl Default for Enables {
    fn default() -> Self {
        Self { global: Capability::Dither.bit() | Capability::Multisample.bit(), units: [0; _], blended: 0 }
    }
}

impl Enables {
    /// Whether a capability that is not a texture unit's is on.
    #[inline]
    pub fn has(&self, capability: Capability) -> bool {
        self.global & capability.bit() != 0
    }

    /// Whether one of a texture unit's capabilities is on.
    #[inline]
    pub fn unit_has(&self, unit: usize, capability: Capability) -> bool {
        u128::from(self.units[unit]) & capability.bit() != 0
    }

    /// Whether any of a texture unit's capabilities is on.
    #[inline]
    pub fn unit_has_any(&self, unit: usize) -> bool {
        self.units[unit] != 0
    }

    /// Of the texture targets that a unit has enabled, the one that takes precedence (section 3.8.16).
    #[inline]
    pub fn texture_target(&self, unit: usize) -> Option<SamplerTarget> {
        const PRECEDENCE: [(Capability, SamplerTarget); 5] = [
            (Capability::TextureCubeMap, SamplerTarget::Cube),
            (Capability::Texture3d, SamplerTarget::D3),
            (Capability::TextureRectangle, SamplerTarget::Rectangle),
            (Capability::Texture2d, SamplerTarget::D2),
            (Capability::Texture1d, SamplerTarget::D1),
        ];
        // Most units have nothing enabled.
        if !self.unit_has_any(unit) {
            return None;
        }
        PRECEDENCE.iter().find(|&&(enable, _)| self.unit_has(unit, enable)).map(|&(_, target)| target)
    }

    /// A bit for each draw buffer that is blended.
    #[inline]
    pub fn blended_buffers(&self) -> u8 {
        self.blended
    }

    /// Turns blending on for the draw buffers that have a bit in `buffers`, and off for the others.
    #[inline]
    pub fn blend(&mut self, buffers: u8) -> Dirty {
        self.global &= !Capability::Blend.bit();
        if buffers != 0 {
            self.global |= Capability::Blend.bit();
        }
        store(&mut self.blended, buffers, Capability::Blend.dirty())
    }

    /// A bit for each light that is on.
    pub fn lights(&self) -> u8 {
        const { assert!(LIGHTS == u8::BITS as usize) };
        (self.global >> Capability::Light0 as u32) as u8
    }

    /// A bit for each clip plane that is on.
    pub fn clip_planes(&self) -> u8 {
        const { assert!(CLIP_PLANES == u8::BITS as usize) };
        (self.global >> Capability::ClipPlane0 as u32) as u8
    }

    /// Takes from `saved` the switches that the groups in `mask` hold, and returns what that makes dirty.
    pub(super) fn restore(&mut self, saved: &Self, mask: AttribMask) -> Dirty {
        let mut dirty = Dirty::empty();
        if mask.intersects(AttribMask::ENABLE | AttribMask::TEXTURE) {
            dirty.assign(&mut self.units, saved.units, Dirty::TEXTURING);
        }
        if mask.intersects(AttribMask::ENABLE | AttribMask::COLOR_BUFFER) {
            dirty |= self.blend(saved.blended);
        }
        let mut bits = 0;
        for &(group, members) in Capability::GROUPS {
            // `GL_ENABLE_BIT` holds the switches of every group, but not those that belong to none.
            if !group.is_empty() && mask.intersects(group | AttribMask::ENABLE) {
                bits |= members;
            }
        }
        let mut changed = (self.global ^ saved.global) & bits;
        self.global ^= changed;
        while changed != 0 {
            dirty |= Capability::ALL[changed.trailing_zeros() as usize].dirty();
            changed &= changed - 1;
        }
        dirty
    }
}

impl State {
    /// The state of a new context.
    pub fn initial(profile: Profile) -> Self {
        let mut state = Self::default();
        // OpenGL ES converts in an sRGB surface from the start (EGL_KHR_gl_colorspace).
        if profile != Profile::OpenGl {
            state.enables.global |= Capability::FramebufferSrgb.bit();
        }
        // In OpenGL ES 2.0 every point is a sprite, of the size that the vertex shader gives it.
        if profile == Profile::OpenGlEs2 {
            state.enables.global |= Capability::PointSprite.bit() | Capability::VertexProgramPointSize.bit();
        }
        state
    }

    /// What the colours that are drawn to an sRGB buffer stand for.
    #[inline]
    pub fn framebuffer_light(&self) -> Light {
        if self.enables.has(Capability::FramebufferSrgb) { Light::Linear } else { Light::AsStored }
    }

    /// Whether `capability` is on: in the active texture unit, if each unit has its own.
    pub fn is_enabled(&self, capability: Capability) -> Result<bool> {
        if capability.is_per_unit() {
            Ok(self.enables.unit_has(self.unit_for(capability)?, capability))
        } else if capability == Capability::Blend {
            Ok(self.enables.blended & 1 != 0)
        } else {
            Ok(self.enables.has(capability))
        }
    }

    /// Turns `capability` on or off.
    #[inline]
    pub fn switch(&mut self, capability: Capability, on: bool) -> Result<Dirty> {
        if capability.is_per_unit() {
            let unit = self.unit_for(capability)?;
            let switches = &mut self.enables.units[unit];
            let bit = capability.bit() as u16;
            let switched = if on { *switches | bit } else { *switches & !bit };
            return Ok(store(switches, switched, capability.dirty()));
        }
        if capability == Capability::Blend {
            return Ok(self.enables.blend(if on { u8::MAX } else { 0 }));
        }
        if self.enables.has(capability) == on {
            return Ok(Dirty::empty());
        }
        if capability == Capability::ColorMaterial {
            self.settle_color_material();
        }
        self.enables.global ^= capability.bit();
        Ok(capability.dirty())
    }

    /// The active unit, if it has `capability`. Every unit has the texture targets, but only fixed function's have
    /// coordinates to generate (section 2.11.2).
    #[inline]
    fn unit_for(&self, capability: Capability) -> Result<usize> {
        let texturing = &self.texturing;
        if capability < Capability::TextureGenS { Ok(texturing.active.index()) } else { texturing.fixed_unit() }
    }
}
