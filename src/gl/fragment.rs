//! Rasterisation, fog, the per-fragment operations and clearing.

pub use afterglow_state_tracker::objects::framebuffer::AccumOp;
pub use afterglow_state_tracker::state::{FogCoordSource as FogSource, FogDistance, SpriteOrigin};
use afterglow_state_tracker::state::{FogParam, PointParam};
use afterglow_state_tracker::{Enumerant, Listed, Result};

use super::table::Argument;

enums! {
    /// A stage of drawing that can be turned on and off.
    pub enum Capability {
        Texture1d = TEXTURE_1D, Texture2d = TEXTURE_2D, TextureRectangle = TEXTURE_RECTANGLE, Texture3d = TEXTURE_3D,
        TextureCubeMap = TEXTURE_CUBE_MAP, TextureGenS = TEXTURE_GEN_S, TextureGenT = TEXTURE_GEN_T,
        TextureGenR = TEXTURE_GEN_R, TextureGenQ = TEXTURE_GEN_Q, ClipPlane0 = CLIP_PLANE0, ClipPlane1 = CLIP_PLANE1,
        ClipPlane2 = CLIP_PLANE2, ClipPlane3 = CLIP_PLANE3, ClipPlane4 = CLIP_PLANE4, ClipPlane5 = CLIP_PLANE5,
        ClipPlane6 = CLIP_DISTANCE6, ClipPlane7 = CLIP_DISTANCE7, Normalize = NORMALIZE, RescaleNormal = RESCALE_NORMAL,
        DepthClamp = DEPTH_CLAMP, Light0 = LIGHT0, Light1 = LIGHT1, Light2 = LIGHT2, Light3 = LIGHT3, Light4 = LIGHT4,
        Light5 = LIGHT5, Light6 = LIGHT6, Light7 = LIGHT7, Lighting = LIGHTING, ColorMaterial = COLOR_MATERIAL,
        Fog = FOG, ColorSum = COLOR_SUM, PointSmooth = POINT_SMOOTH, PointSprite = POINT_SPRITE,
        LineSmooth = LINE_SMOOTH, LineStipple = LINE_STIPPLE, CullFace = CULL_FACE, PolygonSmooth = POLYGON_SMOOTH,
        PolygonStipple = POLYGON_STIPPLE, PolygonOffsetPoint = POLYGON_OFFSET_POINT,
        PolygonOffsetLine = POLYGON_OFFSET_LINE, PolygonOffsetFill = POLYGON_OFFSET_FILL, Multisample = MULTISAMPLE,
        SampleAlphaToCoverage = SAMPLE_ALPHA_TO_COVERAGE, SampleAlphaToOne = SAMPLE_ALPHA_TO_ONE,
        SampleCoverage = SAMPLE_COVERAGE, ScissorTest = SCISSOR_TEST, AlphaTest = ALPHA_TEST, Blend = BLEND,
        Dither = DITHER, IndexLogicOp = INDEX_LOGIC_OP, ColorLogicOp = COLOR_LOGIC_OP,
        FramebufferSrgb = FRAMEBUFFER_SRGB, DepthTest = DEPTH_TEST, StencilTest = STENCIL_TEST,
        StencilTestTwoSide = STENCIL_TEST_TWO_SIDE_EXT, AutoNormal = AUTO_NORMAL, Map1Color4 = MAP1_COLOR_4,
        Map1Index = MAP1_INDEX, Map1Normal = MAP1_NORMAL, Map1TextureCoord1 = MAP1_TEXTURE_COORD_1,
        Map1TextureCoord2 = MAP1_TEXTURE_COORD_2, Map1TextureCoord3 = MAP1_TEXTURE_COORD_3,
        Map1TextureCoord4 = MAP1_TEXTURE_COORD_4, Map1Vertex3 = MAP1_VERTEX_3, Map1Vertex4 = MAP1_VERTEX_4,
        Map2Color4 = MAP2_COLOR_4, Map2Index = MAP2_INDEX, Map2Normal = MAP2_NORMAL,
        Map2TextureCoord1 = MAP2_TEXTURE_COORD_1, Map2TextureCoord2 = MAP2_TEXTURE_COORD_2,
        Map2TextureCoord3 = MAP2_TEXTURE_COORD_3, Map2TextureCoord4 = MAP2_TEXTURE_COORD_4, Map2Vertex3 = MAP2_VERTEX_3,
        Map2Vertex4 = MAP2_VERTEX_4, VertexProgram = VERTEX_PROGRAM_ARB, FragmentProgram = FRAGMENT_PROGRAM_ARB,
        FragmentShaderAti = FRAGMENT_SHADER_ATI, VertexProgramPointSize = VERTEX_PROGRAM_POINT_SIZE,
        VertexProgramTwoSide = VERTEX_PROGRAM_TWO_SIDE, DebugOutput = DEBUG_OUTPUT,
        DebugOutputSynchronous = DEBUG_OUTPUT_SYNCHRONOUS, TextureCubeMapSeamless = TEXTURE_CUBE_MAP_SEAMLESS,
        RegisterCombiners = REGISTER_COMBINERS_NV, PerStageConstants = PER_STAGE_CONSTANTS_NV,
        FragmentProgramNv = FRAGMENT_PROGRAM_NV, TextureShader = TEXTURE_SHADER_NV,
        SharedTexturePalette = SHARED_TEXTURE_PALETTE_EXT,
        Map1VertexAttrib0 = MAP1_VERTEX_ATTRIB0_4_NV, Map1VertexAttrib1 = MAP1_VERTEX_ATTRIB1_4_NV,
        Map1VertexAttrib2 = MAP1_VERTEX_ATTRIB2_4_NV, Map1VertexAttrib3 = MAP1_VERTEX_ATTRIB3_4_NV,
        Map1VertexAttrib4 = MAP1_VERTEX_ATTRIB4_4_NV, Map1VertexAttrib5 = MAP1_VERTEX_ATTRIB5_4_NV,
        Map1VertexAttrib6 = MAP1_VERTEX_ATTRIB6_4_NV, Map1VertexAttrib7 = MAP1_VERTEX_ATTRIB7_4_NV,
        Map1VertexAttrib8 = MAP1_VERTEX_ATTRIB8_4_NV, Map1VertexAttrib9 = MAP1_VERTEX_ATTRIB9_4_NV,
        Map1VertexAttrib10 = MAP1_VERTEX_ATTRIB10_4_NV, Map1VertexAttrib11 = MAP1_VERTEX_ATTRIB11_4_NV,
        Map1VertexAttrib12 = MAP1_VERTEX_ATTRIB12_4_NV, Map1VertexAttrib13 = MAP1_VERTEX_ATTRIB13_4_NV,
        Map1VertexAttrib14 = MAP1_VERTEX_ATTRIB14_4_NV, Map1VertexAttrib15 = MAP1_VERTEX_ATTRIB15_4_NV,
        Map2VertexAttrib0 = MAP2_VERTEX_ATTRIB0_4_NV, Map2VertexAttrib1 = MAP2_VERTEX_ATTRIB1_4_NV,
        Map2VertexAttrib2 = MAP2_VERTEX_ATTRIB2_4_NV, Map2VertexAttrib3 = MAP2_VERTEX_ATTRIB3_4_NV,
        Map2VertexAttrib4 = MAP2_VERTEX_ATTRIB4_4_NV, Map2VertexAttrib5 = MAP2_VERTEX_ATTRIB5_4_NV,
        Map2VertexAttrib6 = MAP2_VERTEX_ATTRIB6_4_NV, Map2VertexAttrib7 = MAP2_VERTEX_ATTRIB7_4_NV,
        Map2VertexAttrib8 = MAP2_VERTEX_ATTRIB8_4_NV, Map2VertexAttrib9 = MAP2_VERTEX_ATTRIB9_4_NV,
        Map2VertexAttrib10 = MAP2_VERTEX_ATTRIB10_4_NV, Map2VertexAttrib11 = MAP2_VERTEX_ATTRIB11_4_NV,
        Map2VertexAttrib12 = MAP2_VERTEX_ATTRIB12_4_NV, Map2VertexAttrib13 = MAP2_VERTEX_ATTRIB13_4_NV,
        Map2VertexAttrib14 = MAP2_VERTEX_ATTRIB14_4_NV, Map2VertexAttrib15 = MAP2_VERTEX_ATTRIB15_4_NV,
    }

    /// What blending multiplies a colour by.
    pub enum BlendFactor {
        Zero = ZERO, One = ONE, SrcColor = SRC_COLOR, OneMinusSrcColor = ONE_MINUS_SRC_COLOR, DstColor = DST_COLOR,
        OneMinusDstColor = ONE_MINUS_DST_COLOR, SrcAlpha = SRC_ALPHA, OneMinusSrcAlpha = ONE_MINUS_SRC_ALPHA,
        DstAlpha = DST_ALPHA, OneMinusDstAlpha = ONE_MINUS_DST_ALPHA, ConstantColor = CONSTANT_COLOR,
        OneMinusConstantColor = ONE_MINUS_CONSTANT_COLOR, ConstantAlpha = CONSTANT_ALPHA,
        OneMinusConstantAlpha = ONE_MINUS_CONSTANT_ALPHA, SrcAlphaSaturate = SRC_ALPHA_SATURATE,
    }

    /// The front of polygons, their back, or both.
    pub enum Face {
        Front = FRONT, Back = BACK, FrontAndBack = FRONT_AND_BACK,
    }

    /// How a polygon is drawn.
    pub enum PolygonMode {
        Point = POINT, Line = LINE, Fill = FILL,
    }

    /// How fog thickens with distance.
    pub enum FogMode { Linear = LINEAR, Exp = EXP, Exp2 = EXP2 }

    /// What r is in the texture coordinates that a point sprite replaces: 0, or the s or the r that it had.
    pub enum SpriteRMode { Zero = ZERO, S = S, R = R }

    /// A place in the pipeline where colours can be clamped to 0..1.
    pub enum ClampTarget { VertexColor = CLAMP_VERTEX_COLOR, FragmentColor = CLAMP_FRAGMENT_COLOR, ReadColor = CLAMP_READ_COLOR }

    /// When colours are clamped. `FixedOnly` clamps them unless the framebuffer holds floats.
    pub enum ClampMode { Always = TRUE, Never = FALSE, FixedOnly = FIXED_ONLY }

    /// A bitwise function of a fragment and the colour buffer.
    pub enum LogicOp {
        Clear = CLEAR, And = AND, AndReverse = AND_REVERSE, Copy = COPY, AndInverted = AND_INVERTED, Noop = NOOP,
        Xor = XOR, Or = OR, Nor = NOR, Equiv = EQUIV, Invert = INVERT, OrReverse = OR_REVERSE,
        CopyInverted = COPY_INVERTED, OrInverted = OR_INVERTED, Nand = NAND, Set = SET,
    }

    /// Colour buffers of the default framebuffer, which has no right or auxiliary ones, or of a framebuffer object.
    pub enum ColorBuffer {
        Front = FRONT, Back = BACK, None = NONE, FrontLeft = FRONT_LEFT, BackLeft = BACK_LEFT, Left = LEFT,
        FrontAndBack = FRONT_AND_BACK,
        Attachment0 = COLOR_ATTACHMENT0, Attachment1 = COLOR_ATTACHMENT1, Attachment2 = COLOR_ATTACHMENT2,
        Attachment3 = COLOR_ATTACHMENT3, Attachment4 = COLOR_ATTACHMENT4, Attachment5 = COLOR_ATTACHMENT5,
        Attachment6 = COLOR_ATTACHMENT6, Attachment7 = COLOR_ATTACHMENT7,
    }
}

enums! {
    @closed

    /// How a new value has to compare with the other for a test to pass.
    pub enum Compare {
        Never = NEVER, Less = LESS, Equal = EQUAL, LessEqual = LEQUAL, Greater = GREATER, NotEqual = NOTEQUAL,
        GreaterEqual = GEQUAL, Always = ALWAYS,
    }

    /// What happens to a stencil value.
    pub enum StencilOp {
        Keep = KEEP, Zero = ZERO, Replace = REPLACE, Increment = INCR, Decrement = DECR, Invert = INVERT,
        IncrementWrap = INCR_WRAP, DecrementWrap = DECR_WRAP,
    }

    /// How blending combines the two weighted colours.
    pub enum BlendOp {
        Add = FUNC_ADD, Subtract = FUNC_SUBTRACT, ReverseSubtract = FUNC_REVERSE_SUBTRACT, Min = MIN, Max = MAX,
    }

    /// The direction in which a polygon's vertices run on the screen.
    pub enum Winding {
        CounterClockwise = CCW, Clockwise = CW,
    }
}

impl Default for Compare {
    /// `Always`, as the alpha and stencil tests have at first.
    fn default() -> Self {
        Self::Always
    }
}

impl Default for StencilOp {
    /// `Keep`, as a new context has.
    fn default() -> Self {
        Self::Keep
    }
}

impl Default for Winding {
    /// `CounterClockwise`, as a new context's front faces are.
    fn default() -> Self {
        Self::CounterClockwise
    }
}

parameters! {
    /// A parameter of fog.
    pub enum Fog for FogParam {
        Mode(FogMode) = FOG_MODE, Density(f32) = FOG_DENSITY, Start(f32) = FOG_START, End(f32) = FOG_END,
        Color([f32; 4]) = FOG_COLOR, CoordSource(FogSource) = FOG_COORD_SRC, Index(f32) = FOG_INDEX,
        DistanceMode(FogDistance) = FOG_DISTANCE_MODE_NV,
    }

    /// A parameter of points.
    pub enum PointParameter for PointParam {
        SizeMin(f32) = POINT_SIZE_MIN, SizeMax(f32) = POINT_SIZE_MAX,
        FadeThresholdSize(f32) = POINT_FADE_THRESHOLD_SIZE, DistanceAttenuation([f32; 3]) = POINT_DISTANCE_ATTENUATION,
        SpriteCoordOrigin(SpriteOrigin) = POINT_SPRITE_COORD_ORIGIN, SpriteRMode(SpriteRMode) = POINT_SPRITE_R_MODE_NV,
    }
}

masks! {
    /// The buffers to clear, or to blit.
    pub struct ClearMask {
        COLOR = COLOR_BUFFER_BIT, DEPTH = DEPTH_BUFFER_BIT, STENCIL = STENCIL_BUFFER_BIT, ACCUM = ACCUM_BUFFER_BIT,
    }
}

commands! {
    /// Turns on a stage of drawing, such as the depth test or lighting. All but dithering and multisampling start off.
    "glEnable" fn enable(capability: Capability);
    /// Turns on several stages of drawing.
    "glEnable" fn enable_all(capabilities: &[Capability])
        = |gl| capabilities.iter().try_fold(Listed, |_, &capability| gl.enable(capability.convert()?));
    /// Turns off a stage of drawing.
    "glDisable" fn disable(capability: Capability);

    /// Sets the diameter of points, in pixels.
    "glPointSize" fn point_size(size: f32);
    /// Sets how points shrink and fade with distance, or which way up a sprite's texture is.
    "glPointParameter" fn point_parameter(parameter: PointParameter)
        = |gl| gl.point_parameter(parameter.name()?, parameter.value());
    /// Says when colours are clamped at one place in the pipeline. Unclamped, they can be brighter than white in a
    /// framebuffer of floats.
    "glClampColor" fn clamp_color(target: ClampTarget, mode: ClampMode);
    /// Turns blending on for one of the draw buffers, counted from 0. No other capability has an index.
    "glEnablei" fn enable_indexed(capability: Capability, index: u32) = |gl| gl.enablei(capability.convert()?, index);
    /// Turns blending off for one of the draw buffers.
    "glDisablei" fn disable_indexed(capability: Capability, index: u32) = |gl| gl.disablei(capability.convert()?, index);
    /// Whether blending is on for one of the draw buffers.
    "glIsEnabledi" | "glGetBooleani_v" fn is_enabled_indexed(capability: Capability, index: u32) -> bool
        = |gl| gl.is_enabledi(capability.convert()?, index);
    /// Says whether red, green, blue and alpha are written to one of the draw buffers.
    "glColorMaski" fn color_mask_indexed(index: u32, mask: [bool; 4])
        = |gl| gl.color_maski(index, mask[0], mask[1], mask[2], mask[3]);
    /// Sets the width of lines, in pixels.
    "glLineWidth" fn line_width(width: f32);
    /// Sets the dashes of lines while [`LineStipple`](Capability::LineStipple) is enabled. Each bit of `pattern`, from
    /// the lowest, decides `factor` pixels.
    "glLineStipple" fn line_stipple(factor: i32, pattern: u16);
    /// Chooses the polygons that are left out while [`CullFace`](Capability::CullFace) is enabled. At first those are
    /// the ones seen from the back.
    "glCullFace" fn cull_face(face: Face);
    /// Says which way a polygon's vertices run on the screen when it is seen from the front. At first that is
    /// anticlockwise.
    "glFrontFace" fn front_face(winding: Winding);
    /// Has the polygons that show `face` filled, outlined or drawn as their corners.
    "glPolygonMode" fn polygon_mode(face: Face, mode: PolygonMode);
    /// Moves polygons in depth, by `factor` times their slope and `units` of the depth buffer, so that a decal or an
    /// outline wins the depth test. It needs [`PolygonOffsetFill`](Capability::PolygonOffsetFill) or its like.
    "glPolygonOffset" fn polygon_offset(factor: f32, units: f32);
    /// Sets the colour of fog, or how it thickens with distance. It needs [`Fog`](Capability::Fog) enabled.
    "glFog" fn fog(parameter: Fog) = |gl| gl.fog(parameter.name()?, parameter.value());

    /// Confines draws and clears to a rectangle of pixels, while [`ScissorTest`](Capability::ScissorTest) is enabled.
    /// `x` and `y` are its lower left corner.
    "glScissor" fn scissor(x: i32, y: i32, width: u32, height: u32)
        = |gl| gl.scissor(x, y, width.min(i32::MAX as u32), height.min(i32::MAX as u32));
    /// Has draws cover only this share of each pixel's samples, or only the others, while
    /// [`SampleCoverage`](Capability::SampleCoverage) is enabled.
    "glSampleCoverage" fn sample_coverage(coverage: f32, invert: bool);
    /// Keeps only the fragments whose alpha compares so with `reference`, while [`AlphaTest`](Capability::AlphaTest) is
    /// enabled.
    "glAlphaFunc" fn alpha_func(func: Compare, reference: f32);
    /// Keeps only the fragments for which `reference` compares so with the stored stencil value, in the bits of `mask`.
    /// It needs [`StencilTest`](Capability::StencilTest) enabled.
    "glStencilFunc" fn stencil_func(func: Compare, reference: i32, mask: u32);
    /// [`stencil_func`](Self::stencil_func), for only the polygons that show `face`.
    "glStencilFuncSeparate" fn stencil_func_separate(face: Face, func: Compare, reference: i32, mask: u32);
    /// [`stencil_func`](Self::stencil_func), with one comparison for front faces and another for back faces.
    "glStencilFuncSeparateATI" fn stencil_func_separate_ati(front: Compare, back: Compare, reference: i32, mask: u32);
    /// Chooses the face that the stencil methods set, for use while
    /// [`StencilTestTwoSide`](Capability::StencilTestTwoSide) is enabled.
    "glActiveStencilFaceEXT" fn active_stencil_face_ext(face: Face)
        = |gl| gl.active_stencil_face_ext(Enumerant::parse(face.to_gl())?);
    /// Sets what happens to the stencil value where a fragment fails the stencil test, fails the depth test, or passes
    /// both.
    "glStencilOp" fn stencil_op(fail: StencilOp, depth_fail: StencilOp, pass: StencilOp);
    /// [`stencil_op`](Self::stencil_op), for only the polygons that show `face`.
    "glStencilOpSeparate" fn stencil_op_separate(face: Face, fail: StencilOp, depth_fail: StencilOp, pass: StencilOp);
    /// Keeps only the fragments whose depth compares so with the stored one, while [`DepthTest`](Capability::DepthTest)
    /// is enabled. At first the nearer wins.
    "glDepthFunc" fn depth_func(func: Compare);
    /// Sets what the new colour and the stored one are multiplied by before they are added, while
    /// [`Blend`](Capability::Blend) is enabled. `SrcAlpha` and `OneMinusSrcAlpha` give translucency.
    "glBlendFunc" fn blend_func(source: BlendFactor, destination: BlendFactor);
    /// [`blend_func`](Self::blend_func), with other factors for alpha than for red, green and blue.
    "glBlendFuncSeparate" fn blend_func_separate(
        source_rgb: BlendFactor, destination_rgb: BlendFactor, source_alpha: BlendFactor, destination_alpha: BlendFactor
    );
    /// Has blending subtract the two colours, or take the lesser or the greater, in place of adding them.
    "glBlendEquation" fn blend_equation(equation: BlendOp);
    /// [`blend_equation`](Self::blend_equation), with another operation for alpha than for red, green and blue.
    "glBlendEquationSeparate" fn blend_equation_separate(rgb: BlendOp, alpha: BlendOp);
    /// Sets the colour that the constant blend factors stand for.
    "glBlendColor" fn blend_color(red: f32, green: f32, blue: f32, alpha: f32);
    /// Sets the bitwise operation that takes the place of blending while [`ColorLogicOp`](Capability::ColorLogicOp) is
    /// enabled.
    "glLogicOp" fn logic_op(op: LogicOp);

    /// Chooses the colour buffers that draws and clears go to.
    "glDrawBuffer" fn draw_buffer(buffer: ColorBuffer);
    /// Chooses a colour buffer for each of a fragment program's outputs.
    "glDrawBuffers" fn draw_buffers(buffers: &[ColorBuffer])
        = |gl| gl.draw_buffers(&buffers.iter().map(|&buffer| buffer.convert()).collect::<Result<Vec<_>>>()?);
    /// Chooses the colour buffer that pixels are read and copied from.
    "glReadBuffer" fn read_buffer(buffer: ColorBuffer);
    /// Sets which bits of a colour index may be written. It has no effect on an RGBA framebuffer.
    "glIndexMask" fn index_mask(mask: u32);
    /// Sets which channels of the colour buffers draws and clears may change.
    "glColorMask" fn color_mask(red: bool, green: bool, blue: bool, alpha: bool);
    /// Sets whether draws and clears may change the depth buffer. Translucent things are usually drawn with it off.
    "glDepthMask" fn depth_mask(mask: bool);
    /// Sets which bits of the stencil buffer draws and clears may change.
    "glStencilMask" fn stencil_mask(mask: u32);
    /// [`stencil_mask`](Self::stencil_mask), for only the polygons that show `face`.
    "glStencilMaskSeparate" fn stencil_mask_separate(face: Face, mask: u32);
    /// Sets the colour index to clear to. It has no effect on an RGBA framebuffer.
    "glClearIndex" fn clear_index(index: f32);
    /// Sets the colour that [`clear`](Self::clear) fills with.
    "glClearColor" fn clear_color(red: f32, green: f32, blue: f32, alpha: f32);
    /// Sets the depth that [`clear`](Self::clear) fills with. At first it is 1, the farthest.
    "glClearDepth" fn clear_depth(depth: f32);
    /// Sets the stencil value that [`clear`](Self::clear) fills with.
    "glClearStencil" fn clear_stencil(value: i32);
    /// Sets the colour that [`clear`](Self::clear) fills the accumulation buffer with.
    "glClearAccum" fn clear_accum(red: f32, green: f32, blue: f32, alpha: f32);
    /// Fills buffers with their clear values, within the scissor box and the write masks.
    "glClear" fn clear(mask: ClearMask) = |gl| gl.clear(mask.retyped());
    /// Adds the picture to the accumulation buffer, scales that, or writes it back as the picture: for motion blur and
    /// the like.
    "glAccum" fn accum(op: AccumOp, value: f32);
    /// Sends the commands so far to the GPU, and does not wait for it.
    "glFlush" fn flush();
    /// Waits until the GPU has carried out every command so far.
    "glFinish" fn finish();
}
