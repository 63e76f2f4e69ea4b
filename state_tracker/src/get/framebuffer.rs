//! The framebuffer's bindings, selected buffers, bit depths and limits.

use afterglow_renderer::MAX_COLOR_ATTACHMENTS as COLOR_ATTACHMENTS;
use afterglow_shader::MAX_DRAW_BUFFERS as DRAW_BUFFERS;

use crate::consts::*;
use crate::framebuffer::Role;
use crate::{Context, Result, Value};

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    let framebuffers = &gl.framebuffers;
    Ok(Some(match name {
        DRAW_FRAMEBUFFER_BINDING => framebuffers.binding(Role::Draw).into(),
        READ_FRAMEBUFFER_BINDING => framebuffers.binding(Role::Read).into(),
        RENDERBUFFER_BINDING => framebuffers.renderbuffer_binding().into(),
        DRAW_BUFFER => framebuffers.draw_buffers()[0].into(),
        DRAW_BUFFER0..=DRAW_BUFFER7 => framebuffers.draw_buffers()[(name - DRAW_BUFFER0) as usize].into(),
        READ_BUFFER => framebuffers.read_buffer().into(),
        ZOOM_X => gl.state.pixel_zoom.0.x.into(),
        ZOOM_Y => gl.state.pixel_zoom.0.y.into(),

        RED_BITS => gl.visual().bits.red.into(),
        GREEN_BITS => gl.visual().bits.green.into(),
        BLUE_BITS => gl.visual().bits.blue.into(),
        ALPHA_BITS => gl.visual().bits.alpha.into(),
        DEPTH_BITS => gl.visual().bits.depth.into(),
        STENCIL_BITS => gl.visual().bits.stencil.into(),
        ACCUM_RED_BITS | ACCUM_GREEN_BITS | ACCUM_BLUE_BITS | ACCUM_ALPHA_BITS => gl.visual().accumulation_bits.into(),
        SAMPLES => gl.visual().samples.into(),
        SAMPLE_BUFFERS => (gl.visual().samples > 0).into(),
        DOUBLEBUFFER => gl.visual().double_buffered.into(),
        RGBA_MODE => true.into(),
        INDEX_MODE | STEREO => false.into(),
        INDEX_BITS | AUX_BUFFERS => 0.into(),

        MAX_DRAW_BUFFERS => DRAW_BUFFERS.into(),
        MAX_COLOR_ATTACHMENTS => COLOR_ATTACHMENTS.into(),
        MAX_RENDERBUFFER_SIZE => gl.device.limits().texture_size.into(),
        MAX_SAMPLES => gl.device.limits().samples.into(),
        _ => return Ok(None),
    }))
}
