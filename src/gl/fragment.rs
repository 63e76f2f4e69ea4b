//! Rasterisation, fog, the per-fragment operations and clearing.

pub use afterglow_renderer::{BlendOp, Compare, StencilOp, Winding};
use afterglow_state_tracker::state::PointParam;
use afterglow_state_tracker::state::FogParam;
pub use afterglow_state_tracker::objects::framebuffer::AccumOp;
pub use afterglow_state_tracker::state::SpriteOrigin;
pub use afterglow_state_tracker::state::FogDistance;
pub use afterglow_state_tracker::state::FogCoordSource as FogSource;
pub use afterglow_state_tracker::state::{BlendFactor, Capability, Face, PolygonMode};
use afterglow_state_tracker::{Enumerant, Result};

use super::table::Argument;

enums! {
    /// How fog thickens with distance.
    pub enum FogMode { Linear = LINEAR, Exp = EXP, Exp2 = EXP2 }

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
        SpriteCoordOrigin(SpriteOrigin) = POINT_SPRITE_COORD_ORIGIN,
    }
}

masks! {
    /// The buffers to clear, or to blit.
    pub struct ClearMask {
        COLOR = COLOR_BUFFER_BIT, DEPTH = DEPTH_BUFFER_BIT, STENCIL = STENCIL_BUFFER_BIT, ACCUM = ACCUM_BUFFER_BIT,
    }
}

commands! {
    "glEnable" fn enable(capability: Capability);
    "glDisable" fn disable(capability: Capability);

    "glPointSize" fn point_size(size: f32);
    "glPointParameter" fn point_parameter(parameter: PointParameter)
        = |gl| gl.point_parameter(parameter.name()?, parameter.value());
    "glLineWidth" fn line_width(width: f32);
    "glLineStipple" fn line_stipple(factor: i32, pattern: u16);
    "glCullFace" fn cull_face(face: Face);
    "glFrontFace" fn front_face(winding: Winding);
    "glPolygonMode" fn polygon_mode(face: Face, mode: PolygonMode);
    "glPolygonOffset" fn polygon_offset(factor: f32, units: f32);
    "glFog" fn fog(parameter: Fog) = |gl| gl.fog(parameter.name()?, parameter.value());

    "glScissor" fn scissor(x: i32, y: i32, width: u32, height: u32)
        = |gl| gl.scissor(x, y, width.min(i32::MAX as u32), height.min(i32::MAX as u32));
    "glSampleCoverage" fn sample_coverage(coverage: f32, invert: bool);
    "glAlphaFunc" fn alpha_func(func: Compare, reference: f32);
    "glStencilFunc" fn stencil_func(func: Compare, reference: i32, mask: u32);
    "glStencilFuncSeparate" fn stencil_func_separate(face: Face, func: Compare, reference: i32, mask: u32);
    "glStencilFuncSeparateATI" fn stencil_func_separate_ati(front: Compare, back: Compare, reference: i32, mask: u32);
    "glActiveStencilFaceEXT" fn active_stencil_face_ext(face: Face)
        = |gl| gl.active_stencil_face_ext(Enumerant::parse(face.to_gl())?);
    "glStencilOp" fn stencil_op(fail: StencilOp, depth_fail: StencilOp, pass: StencilOp);
    "glStencilOpSeparate" fn stencil_op_separate(face: Face, fail: StencilOp, depth_fail: StencilOp, pass: StencilOp);
    "glDepthFunc" fn depth_func(func: Compare);
    "glBlendFunc" fn blend_func(source: BlendFactor, destination: BlendFactor);
    "glBlendFuncSeparate" fn blend_func_separate(
        source_rgb: BlendFactor, destination_rgb: BlendFactor, source_alpha: BlendFactor, destination_alpha: BlendFactor
    );
    "glBlendEquation" fn blend_equation(equation: BlendOp);
    "glBlendEquationSeparate" fn blend_equation_separate(rgb: BlendOp, alpha: BlendOp);
    "glBlendColor" fn blend_color(red: f32, green: f32, blue: f32, alpha: f32);
    "glLogicOp" fn logic_op(op: LogicOp);

    "glDrawBuffer" fn draw_buffer(buffer: ColorBuffer);
    "glDrawBuffers" fn draw_buffers(buffers: &[ColorBuffer])
        = |gl| gl.draw_buffers(&buffers.iter().map(|&buffer| buffer.convert()).collect::<Result<Vec<_>>>()?);
    "glReadBuffer" fn read_buffer(buffer: ColorBuffer);
    "glIndexMask" fn index_mask(mask: u32);
    "glColorMask" fn color_mask(red: bool, green: bool, blue: bool, alpha: bool);
    "glDepthMask" fn depth_mask(mask: bool);
    "glStencilMask" fn stencil_mask(mask: u32);
    "glStencilMaskSeparate" fn stencil_mask_separate(face: Face, mask: u32);
    "glClearIndex" fn clear_index(index: f32);
    "glClearColor" fn clear_color(red: f32, green: f32, blue: f32, alpha: f32);
    "glClearDepth" fn clear_depth(depth: f32);
    "glClearStencil" fn clear_stencil(value: i32);
    "glClearAccum" fn clear_accum(red: f32, green: f32, blue: f32, alpha: f32);
    "glClear" fn clear(mask: ClearMask) = |gl| gl.clear(mask.retyped());
    "glAccum" fn accum(op: AccumOp, value: f32);
    "glFlush" fn flush();
    "glFinish" fn finish();
}
