//! The framebuffer's bindings, selected buffers, bit depths and limits, and the pixel zoom.

use crate::base::consts::*;
use crate::base::{Result, Value};
use crate::commands::Context;
use crate::objects::framebuffer::Role;

pub(super) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    let framebuffers = &gl.objects.framebuffers;
    let visual = || framebuffers.visual(&gl.device);
    Ok(Some(match name {
        DRAW_FRAMEBUFFER_BINDING => framebuffers.binding(Role::Draw).into(),
        READ_FRAMEBUFFER_BINDING => framebuffers.binding(Role::Read).into(),
        RENDERBUFFER_BINDING => framebuffers.renderbuffer_binding().into(),
        DRAW_BUFFER => framebuffers.draw_buffers()[0].into(),
        DRAW_BUFFER0..=DRAW_BUFFER7 => framebuffers.draw_buffers()[(name - DRAW_BUFFER0) as usize].into(),
        READ_BUFFER => framebuffers.read_buffer().into(),
        ZOOM_X => gl.state.pixel_zoom.0.x.into(),
        ZOOM_Y => gl.state.pixel_zoom.0.y.into(),

        RED_BITS => visual().bits.red.into(),
        GREEN_BITS => visual().bits.green.into(),
        BLUE_BITS => visual().bits.blue.into(),
        ALPHA_BITS => visual().bits.alpha.into(),
        DEPTH_BITS => visual().bits.depth.into(),
        STENCIL_BITS => visual().bits.stencil.into(),
        ACCUM_RED_BITS | ACCUM_GREEN_BITS | ACCUM_BLUE_BITS | ACCUM_ALPHA_BITS => visual().accumulation_bits.into(),
        SAMPLES => visual().samples.into(),
        SAMPLE_BUFFERS => (visual().samples > 0).into(),
        DOUBLEBUFFER => visual().double_buffered.into(),
        FRAMEBUFFER_SRGB_CAPABLE_EXT => visual().srgb_capable.into(),
        RGBA_FLOAT_MODE_ARB => visual().has_floats.into(),
        // `glReadPixels` takes every format, and these are the quickest.
        IMPLEMENTATION_COLOR_READ_FORMAT => RGBA.into(),
        IMPLEMENTATION_COLOR_READ_TYPE => UNSIGNED_BYTE.into(),
        RGBA_MODE => true.into(),
        INDEX_MODE | STEREO => false.into(),
        INDEX_BITS | AUX_BUFFERS => 0.into(),

        MAX_DRAW_BUFFERS | MAX_COLOR_ATTACHMENTS => gl.device.limits().color_attachments.into(),
        MAX_RENDERBUFFER_SIZE => gl.device.limits().texture_size.into(),
        MAX_SAMPLES => gl.device.limits().samples.into(),
        _ => return Ok(None),
    }))
}
