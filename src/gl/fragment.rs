//! Rasterisation, fog, the per-fragment operations and clearing.

pub use afterglow_renderer::{BlendOp, Compare, StencilOp, Winding};
use afterglow_state_tracker::framebuffer::BufferMask;
pub use afterglow_state_tracker::state::{BlendFactor, Capability, Face, PolygonMode};
use afterglow_state_tracker::{Enumerant, consts};

enums! {
    /// How fog thickens with distance.
    pub enum FogMode { Linear = LINEAR, Exp = EXP, Exp2 = EXP2 }

    /// Where the distance for fog comes from.
    pub enum FogSource { FragmentDepth = FRAGMENT_DEPTH, FogCoord = FOG_COORD }

    /// A colour buffer of the default framebuffer.
    pub enum ColorBuffer { Front = FRONT, Back = BACK }
}

parameters! {
    /// A parameter of fog.
    pub enum Fog {
        Mode(FogMode) = FOG_MODE, Density(f32) = FOG_DENSITY, Start(f32) = FOG_START, End(f32) = FOG_END,
        Color([f32; 4]) = FOG_COLOR, CoordSource(FogSource) = FOG_COORD_SRC,
    }

    /// A parameter of points.
    pub enum PointParameter {
        SizeMin(f32) = POINT_SIZE_MIN, SizeMax(f32) = POINT_SIZE_MAX,
        FadeThresholdSize(f32) = POINT_FADE_THRESHOLD_SIZE, DistanceAttenuation([f32; 3]) = POINT_DISTANCE_ATTENUATION,
    }
}

bitflags::bitflags! {
    /// The buffers to clear.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct ClearMask: u32 {
        /// `GL_COLOR_BUFFER_BIT`
        const COLOR = consts::COLOR_BUFFER_BIT;
        /// `GL_DEPTH_BUFFER_BIT`
        const DEPTH = consts::DEPTH_BUFFER_BIT;
        /// `GL_STENCIL_BUFFER_BIT`
        const STENCIL = consts::STENCIL_BUFFER_BIT;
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

    "glScissor" fn scissor(x: i32, y: i32, width: u32, height: u32);
    "glAlphaFunc" fn alpha_func(func: Compare, reference: f32);
    "glStencilFunc" fn stencil_func(func: Compare, reference: i32, mask: u32);
    "glStencilFuncSeparate" fn stencil_func_separate(face: Face, func: Compare, reference: i32, mask: u32);
    "glStencilOp" fn stencil_op(fail: StencilOp, depth_fail: StencilOp, pass: StencilOp);
    "glStencilOpSeparate" fn stencil_op_separate(face: Face, fail: StencilOp, depth_fail: StencilOp, pass: StencilOp);
    "glDepthFunc" fn depth_func(func: Compare);
    "glBlendFunc" fn blend_func(source: BlendFactor, destination: BlendFactor);
    "glBlendEquation" fn blend_equation(equation: BlendOp);
    "glBlendColor" fn blend_color(red: f32, green: f32, blue: f32, alpha: f32);

    "glDrawBuffer" fn draw_buffer(buffer: ColorBuffer) = |gl| gl.draw_buffer(Enumerant::parse(buffer as u32)?);
    "glReadBuffer" fn read_buffer(buffer: ColorBuffer) = |gl| gl.read_buffer(Enumerant::parse(buffer as u32)?);
    "glColorMask" fn color_mask(red: bool, green: bool, blue: bool, alpha: bool);
    "glDepthMask" fn depth_mask(mask: bool);
    "glStencilMask" fn stencil_mask(mask: u32);
    "glClearColor" fn clear_color(red: f32, green: f32, blue: f32, alpha: f32);
    "glClearDepth" fn clear_depth(depth: f32);
    "glClearStencil" fn clear_stencil(value: i32);
    "glClear" fn clear(mask: ClearMask) = |gl| gl.clear(BufferMask::from_bits_retain(mask.bits()));
    "glFlush" fn flush();
    "glFinish" fn finish();
}
