//! The raster position, evaluators, selection and feedback (tables 6.5, 6.28 and 6.38).

use crate::base::consts::*;
use crate::base::{Result, Value, limits};
use crate::commands::Context;
use crate::state::MAX_EVAL_ORDER as EVAL_ORDER;

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    let raster = &gl.state.current.raster;
    let grids = &gl.state.evaluators.grids;
    let results = &gl.results;
    Ok(Some(match name {
        CURRENT_RASTER_POSITION => raster.window.into(),
        CURRENT_RASTER_POSITION_VALID => raster.valid.into(),
        CURRENT_RASTER_DISTANCE => raster.distance.into(),
        CURRENT_RASTER_COLOR => Value::normalized(raster.color),
        CURRENT_RASTER_SECONDARY_COLOR => Value::normalized(raster.secondary_color),
        // In RGBA mode it keeps its initial value (section 2.13).
        CURRENT_RASTER_INDEX => 1.into(),
        CURRENT_RASTER_TEXTURE_COORDS => raster.tex_coords[gl.state.texturing.fixed_unit()?].into(),

        MAP1_GRID_DOMAIN => grids.curve.domain.into(),
        MAP1_GRID_SEGMENTS => grids.curve.segments.into(),
        MAP2_GRID_DOMAIN => Value::list(grids.surface.iter().flat_map(|grid| grid.domain)),
        MAP2_GRID_SEGMENTS => grids.surface.map(|grid| grid.segments).into(),
        MAX_EVAL_ORDER => EVAL_ORDER.into(),

        RENDER_MODE => gl.state.render_mode.into(),
        NAME_STACK_DEPTH => results.selection.name_stack_depth().into(),
        MAX_NAME_STACK_DEPTH => limits::NAME_STACK_DEPTH.into(),
        SELECTION_BUFFER_SIZE => results.selection.array.size().into(),
        FEEDBACK_BUFFER_SIZE => results.feedback.array.size().into(),
        FEEDBACK_BUFFER_TYPE => results.feedback.ty.into(),
        _ => return Ok(None),
    }))
}
