//! The attribute groups and the matrices (tables 6.10 to 6.15, 6.20 to 6.22 and 6.32).

use afterglow_renderer::Rect;
use glam::Vec4;

use crate::base::consts::*;
use crate::base::{Enumerant, Result, Value};
use crate::commands::Context;
use crate::state::{HintTarget, State, mask_value};

fn rect(rect: Rect) -> Value {
    [rect.x, rect.y, rect.width as i32, rect.height as i32].into()
}

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    let state = &gl.state;
    let State { lighting, fog, point, line, polygon, color_buffer: color, depth_buffer, stencil_buffer, .. } = state;
    let matrices = &state.matrices;
    let stencil = stencil_buffer.active();
    let back = &stencil_buffer.faces[1];
    let texture = || state.texturing.fixed_unit().map(|unit| &matrices.texture[unit]);
    Ok(Some(match name {
        MODELVIEW_MATRIX => matrices.modelview.top.into(),
        PROJECTION_MATRIX => matrices.projection.top.into(),
        TEXTURE_MATRIX => texture()?.top.into(),
        CURRENT_MATRIX_ARB => gl.state.current_stack()?.0.top.into(),
        TRANSPOSE_MODELVIEW_MATRIX => matrices.modelview.top.transpose().into(),
        TRANSPOSE_PROJECTION_MATRIX => matrices.projection.top.transpose().into(),
        TRANSPOSE_TEXTURE_MATRIX => texture()?.top.transpose().into(),
        TRANSPOSE_CURRENT_MATRIX_ARB => gl.state.current_stack()?.0.top.transpose().into(),
        MODELVIEW_STACK_DEPTH => matrices.modelview.depth().into(),
        PROJECTION_STACK_DEPTH => matrices.projection.depth().into(),
        TEXTURE_STACK_DEPTH => texture()?.depth().into(),
        CURRENT_MATRIX_STACK_DEPTH_ARB => gl.state.current_stack()?.0.depth().into(),
        MATRIX_MODE => state.transform.matrix_mode.into(),
        VIEWPORT => rect(state.viewport.rect),
        DEPTH_RANGE => Value::normalized(state.viewport.depth_range),

        FOG_COLOR => Value::normalized(gl.queried_color(fog.color)),
        FOG_INDEX => fog.index.into(),
        FOG_DENSITY => fog.density.into(),
        FOG_START => fog.start.into(),
        FOG_END => fog.end.into(),
        FOG_MODE => fog.mode.into(),
        FOG_COORD_SRC => fog.source.into(),
        FOG_DISTANCE_MODE_NV => fog.distance.into(),

        SHADE_MODEL => lighting.shade_model.into(),
        PROVOKING_VERTEX => lighting.provoking_vertex.into(),
        COLOR_MATERIAL_FACE => lighting.color_material.face.into(),
        COLOR_MATERIAL_PARAMETER => lighting.color_material.parameter.into(),
        LIGHT_MODEL_AMBIENT => Value::normalized(lighting.ambient),
        LIGHT_MODEL_LOCAL_VIEWER => lighting.local_viewer.into(),
        LIGHT_MODEL_TWO_SIDE => lighting.two_side.into(),
        LIGHT_MODEL_COLOR_CONTROL => lighting.color_control.into(),

        POINT_SIZE => point.size.into(),
        POINT_SIZE_MIN => point.size_min.into(),
        POINT_SIZE_MAX => point.size_max.into(),
        POINT_FADE_THRESHOLD_SIZE => point.fade_threshold.into(),
        POINT_DISTANCE_ATTENUATION => point.attenuation.into(),
        POINT_SPRITE_COORD_ORIGIN => point.sprite_origin.into(),
        POINT_SPRITE_R_MODE_NV => point.sprite_r_mode.into(),
        LINE_WIDTH => line.width.into(),
        LINE_STIPPLE_PATTERN => line.stipple_pattern.into(),
        LINE_STIPPLE_REPEAT => line.stipple_repeat.into(),
        CULL_FACE_MODE => polygon.cull_face.into(),
        FRONT_FACE => polygon.front_face.into(),
        POLYGON_MODE => polygon.modes.map(Enumerant::to_gl).into(),
        POLYGON_OFFSET_FACTOR => polygon.offset_factor.into(),
        POLYGON_OFFSET_UNITS => polygon.offset_units.into(),
        SAMPLE_COVERAGE_VALUE => state.multisample.coverage.into(),
        SAMPLE_COVERAGE_INVERT => state.multisample.invert.into(),
        ACTIVE_TEXTURE => state.texturing.active.into(),

        SCISSOR_BOX => rect(state.scissor),
        ALPHA_TEST_FUNC => color.alpha_func.into(),
        ALPHA_TEST_REF => Value::normalized(gl.queried_color(Vec4::splat(color.alpha_reference)).x),
        ACTIVE_STENCIL_FACE_EXT => stencil_buffer.active_face.into(),
        STENCIL_FUNC => stencil.func.into(),
        STENCIL_REF => stencil.reference.clamp(0, u8::MAX.into()).into(),
        STENCIL_VALUE_MASK => stencil.value_mask.into(),
        STENCIL_WRITEMASK => stencil.write_mask.into(),
        STENCIL_FAIL => stencil.fail.into(),
        STENCIL_PASS_DEPTH_FAIL => stencil.depth_fail.into(),
        STENCIL_PASS_DEPTH_PASS => stencil.pass.into(),
        STENCIL_BACK_FUNC => back.func.into(),
        STENCIL_BACK_REF => back.reference.clamp(0, u8::MAX.into()).into(),
        STENCIL_BACK_VALUE_MASK => back.value_mask.into(),
        STENCIL_BACK_WRITEMASK => back.write_mask.into(),
        STENCIL_BACK_FAIL => back.fail.into(),
        STENCIL_BACK_PASS_DEPTH_FAIL => back.depth_fail.into(),
        STENCIL_BACK_PASS_DEPTH_PASS => back.pass.into(),
        DEPTH_FUNC => depth_buffer.func.into(),
        DEPTH_WRITEMASK => depth_buffer.mask.into(),
        BLEND_SRC | BLEND_SRC_RGB => color.blend_rgb[0].into(),
        BLEND_DST | BLEND_DST_RGB => color.blend_rgb[1].into(),
        BLEND_SRC_ALPHA => color.blend_alpha[0].into(),
        BLEND_DST_ALPHA => color.blend_alpha[1].into(),
        BLEND_EQUATION_RGB => color.blend_equations[0].into(),
        BLEND_EQUATION_ALPHA => color.blend_equations[1].into(),
        BLEND_COLOR => Value::normalized(gl.queried_color(color.blend_color)),
        LOGIC_OP_MODE => color.logic_op.into(),
        COLOR_WRITEMASK => mask_value(color.masks.get(0)),
        INDEX_WRITEMASK => color.index_mask.into(),

        COLOR_CLEAR_VALUE => Value::normalized(gl.queried_color(color.clear)),
        CLAMP_VERTEX_COLOR => state.clamps.vertex.into(),
        CLAMP_FRAGMENT_COLOR => state.clamps.fragment.into(),
        CLAMP_READ_COLOR => state.clamps.read.into(),
        INDEX_CLEAR_VALUE => color.clear_index.into(),
        DEPTH_CLEAR_VALUE => Value::normalized(depth_buffer.clear),
        STENCIL_CLEAR_VALUE => stencil_buffer.clear.into(),
        ACCUM_CLEAR_VALUE => Value::normalized(state.accum_clear),
        LIST_BASE => state.list_base.into(),
        _ => return Ok(HintTarget::from_gl(name).map(|target| state.hints[target.index()].into())),
    }))
}
