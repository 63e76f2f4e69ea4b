//! The implementation's limits (tables 6.33 to 6.36), and the state of the debug log, attribute stacks and open list.

use crate::base::consts::*;
use crate::base::{ReleaseBehavior, Result, Value, limits};
use crate::commands::{Context, SERVER_WAIT_TIMEOUT};
use crate::state::{GROUP_DEPTH, LABEL_LENGTH, LOG_LENGTH, MESSAGE_LENGTH};

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    Ok(Some(match name {
        MAX_LIGHTS => limits::LIGHTS.into(),
        MAX_CLIP_PLANES => limits::CLIP_PLANES.into(),
        MAX_MODELVIEW_STACK_DEPTH | MAX_PROJECTION_STACK_DEPTH => limits::MATRIX_STACK_DEPTH.into(),
        MAX_TEXTURE_STACK_DEPTH | MAX_PROGRAM_MATRIX_STACK_DEPTH_ARB => limits::TEXTURE_STACK_DEPTH.into(),
        MAX_PROGRAM_MATRICES_ARB => limits::PROGRAM_MATRICES.into(),
        MAX_ATTRIB_STACK_DEPTH | MAX_CLIENT_ATTRIB_STACK_DEPTH => limits::ATTRIB_STACK_DEPTH.into(),
        MAX_LIST_NESTING => limits::LIST_NESTING.into(),
        MAX_TEXTURE_UNITS | MAX_TEXTURE_COORDS => limits::TEXTURE_UNITS.into(),
        MAX_TEXTURE_IMAGE_UNITS | MAX_VERTEX_TEXTURE_IMAGE_UNITS | MAX_COMBINED_TEXTURE_IMAGE_UNITS => {
            limits::TEXTURE_IMAGE_UNITS.into()
        }
        MAX_VERTEX_ATTRIBS => limits::VERTEX_ATTRIBS.into(),
        MAX_ELEMENTS_VERTICES | MAX_ELEMENTS_INDICES => afterglow_renderer::MAX_STREAMED_VERTICES.into(),
        MAX_VIEWPORT_DIMS => [gl.device.limits().texture_size; 2].into(),
        // The least that Vulkan, Metal and Direct3D 12 all promise.
        SUBPIXEL_BITS => 4.into(),
        ALIASED_POINT_SIZE_RANGE | SMOOTH_POINT_SIZE_RANGE => [1.0, limits::POINT_SIZE].into(),
        ALIASED_LINE_WIDTH_RANGE | SMOOTH_LINE_WIDTH_RANGE => [1.0, limits::LINE_WIDTH].into(),
        SMOOTH_POINT_SIZE_GRANULARITY | SMOOTH_LINE_WIDTH_GRANULARITY => 0.125.into(),
        QUADS_FOLLOW_PROVOKING_VERTEX_CONVENTION => true.into(),
        MAX_SERVER_WAIT_TIMEOUT => SERVER_WAIT_TIMEOUT.into(),
        PIXEL_COUNTER_BITS_NV => u32::BITS.into(),
        CURRENT_OCCLUSION_QUERY_ID_NV => gl.objects.queries.active.unwrap_or(0).into(),
        CONTEXT_RELEASE_BEHAVIOR => match gl.release_behavior() {
            ReleaseBehavior::Flush => CONTEXT_RELEASE_BEHAVIOR_FLUSH.into(),
            ReleaseBehavior::None => NONE.into(),
        },

        MAX_DEBUG_MESSAGE_LENGTH => MESSAGE_LENGTH.into(),
        MAX_DEBUG_LOGGED_MESSAGES => LOG_LENGTH.into(),
        MAX_DEBUG_GROUP_STACK_DEPTH => GROUP_DEPTH.into(),
        MAX_LABEL_LENGTH => LABEL_LENGTH.into(),
        DEBUG_LOGGED_MESSAGES => gl.debug.log().len().into(),
        DEBUG_NEXT_LOGGED_MESSAGE_LENGTH => gl.debug.log().front().map_or(0, |message| message.text.len() + 1).into(),
        DEBUG_GROUP_STACK_DEPTH => gl.debug.group_depth().into(),

        ATTRIB_STACK_DEPTH => gl.attrib_stacks.depth().into(),
        CLIENT_ATTRIB_STACK_DEPTH => gl.attrib_stacks.client_depth().into(),
        LIST_INDEX => gl.lists.open.as_ref().map_or(0, |list| list.name).into(),
        LIST_MODE => gl.lists.open.as_ref().map(|list| list.mode).into(),
        _ => return Ok(None),
    }))
}
