//! ARB_framebuffer_sRGB and EXT_framebuffer_sRGB, with the optional features of the device and without.

use afterglow_state_tracker::AnyEnum;
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::FramebufferTarget::{Draw, Framebuffer, Read};
use afterglow_state_tracker::objects::framebuffer::{AccumOp, BlitFilter, BufferMask, ColorFormat, DrawableConfig};
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels};
use afterglow_state_tracker::state::{AttribMask, Capability::FramebufferSrgb};

use crate::fragment_ops::{ALL, LEFT_HALF, on_both_devices, quads};
use crate::framebuffer_object::attach;
use crate::harness::{BLACK, Color, FULL, Gl, SIZE, WHITE, named};

const SRGB_WINDOW: DrawableConfig = DrawableConfig { color: ColorFormat::Srgb8, ..FULL };
const SIDE: i32 = SIZE as i32;

const LINEAR_COLOR: Color = [0.5, 0.2, 0.002, 0.5];
/// [`LINEAR_COLOR`] by the formula of section 4.1.X, which leaves alpha alone.
const ENCODED_COLOR: Color = [0.7354, 0.4845, 0.0258, 0.5];

/// Windows that have sRGB buffers, with and without multisampling.
fn srgb_windows() -> impl Iterator<Item = Gl> {
    [0, 4].into_iter().flat_map(|samples| on_both_devices(DrawableConfig { samples, ..SRGB_WINDOW }))
}

#[test]
fn draws_and_clears_are_encoded_only_while_the_switch_is_on() {
    for mut gl in srgb_windows() {
        quads(&mut gl, LINEAR_COLOR, 0.0, &[ALL]);
        gl.enable(FramebufferSrgb).unwrap();
        quads(&mut gl, LINEAR_COLOR, 0.0, &[LEFT_HALF]);
        gl.assert_pixel(2, 2, ENCODED_COLOR);
        gl.assert_pixel(12, 2, LINEAR_COLOR);

        gl.fill(LINEAR_COLOR);
        gl.assert_pixel(12, 2, ENCODED_COLOR);
        gl.disable(FramebufferSrgb).unwrap();
        gl.fill(LINEAR_COLOR);
        gl.assert_pixel(2, 2, LINEAR_COLOR);

        gl.enable(FramebufferSrgb).unwrap();
        gl.enable(named(SCISSOR_TEST)).unwrap();
        gl.scissor(0, 0, 4, 4).unwrap();
        gl.fill(LINEAR_COLOR);
        gl.assert_pixel(2, 2, ENCODED_COLOR);
        gl.assert_pixel(12, 2, LINEAR_COLOR);
    }
}

#[test]
fn blending_is_in_linear_light() {
    for mut gl in srgb_windows() {
        gl.enable(FramebufferSrgb).unwrap();
        gl.fill([0.25, 0.1, 0.001, 0.25]);
        gl.enable(named(BLEND)).unwrap();
        gl.blend_func(named(ONE), named(ONE)).unwrap();
        quads(&mut gl, [0.25, 0.1, 0.001, 0.25], 0.0, &[ALL]);
        gl.assert_pixel(2, 2, ENCODED_COLOR);
    }
}

#[test]
fn a_linear_window_ignores_the_switch() {
    let mut gl = Gl::new();
    gl.enable(FramebufferSrgb).unwrap();
    quads(&mut gl, LINEAR_COLOR, 0.0, &[ALL]);
    gl.assert_pixel(2, 2, LINEAR_COLOR);
    assert_eq!(gl.integer(FRAMEBUFFER_SRGB_CAPABLE_EXT), 0);
}

#[test]
fn queries_tell_which_buffers_are_srgb() {
    let [mut gl, _] = on_both_devices(SRGB_WINDOW);
    let name = named(FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING);
    let encoding = gl.get_framebuffer_attachment_parameter(Framebuffer, AnyEnum(BACK_LEFT), name).unwrap();
    assert_eq!(encoding.ints()[0] as u32, SRGB);
    assert_eq!(gl.integer(FRAMEBUFFER_SRGB_CAPABLE_EXT), 1);

    gl.bind_framebuffer(Framebuffer, 1).unwrap();
    attach(&mut gl, 1, COLOR_ATTACHMENT0, RGBA8, SIDE, 0);
    assert_eq!(gl.integer(FRAMEBUFFER_SRGB_CAPABLE_EXT), 0);
    attach(&mut gl, 2, COLOR_ATTACHMENT1, SRGB8_ALPHA8, SIDE, 0);
    assert_eq!(gl.integer(FRAMEBUFFER_SRGB_CAPABLE_EXT), 1);
}

/// Without its optional features the device cannot blend the floats, so the shader blends both attachments.
#[test]
fn only_the_srgb_attachments_convert() {
    for mut gl in on_both_devices(FULL) {
        gl.bind_framebuffer(Framebuffer, 1).unwrap();
        attach(&mut gl, 1, COLOR_ATTACHMENT0, RGBA32F, SIDE, 0);
        attach(&mut gl, 2, COLOR_ATTACHMENT1, SRGB8_ALPHA8, SIDE, 0);
        gl.draw_buffers(&[COLOR_ATTACHMENT0, COLOR_ATTACHMENT1].map(named)).unwrap();
        gl.enable(FramebufferSrgb).unwrap();
        gl.fill(LINEAR_COLOR.map(|channel| channel / 2.0));
        gl.enable(named(BLEND)).unwrap();
        gl.blend_func(named(ONE), named(ONE)).unwrap();
        quads(&mut gl, LINEAR_COLOR.map(|channel| channel / 2.0), 0.0, &[ALL]);
        gl.assert_pixel(2, 2, LINEAR_COLOR);
        gl.read_buffer(named(COLOR_ATTACHMENT1)).unwrap();
        gl.assert_pixel(2, 2, ENCODED_COLOR);
    }
}

#[test]
fn blits_decode_and_encode_while_the_switch_is_on() {
    let blit = |gl: &mut Gl, from, to| {
        gl.bind_framebuffer(Read, from).unwrap();
        gl.bind_framebuffer(Draw, to).unwrap();
        gl.blit_framebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, BufferMask::COLOR, BlitFilter::Nearest).unwrap();
        gl.bind_framebuffer(Read, to).unwrap();
    };
    for mut gl in srgb_windows() {
        gl.bind_framebuffer(Framebuffer, 1).unwrap();
        attach(&mut gl, 1, COLOR_ATTACHMENT0, RGBA16F, SIDE, 0);
        gl.fill(LINEAR_COLOR);
        gl.enable(FramebufferSrgb).unwrap();
        blit(&mut gl, 1, 0);
        gl.assert_pixel(2, 2, ENCODED_COLOR);
        blit(&mut gl, 0, 1);
        gl.assert_pixel(2, 2, LINEAR_COLOR);
        gl.disable(FramebufferSrgb).unwrap();
        blit(&mut gl, 0, 1);
        gl.assert_pixel(2, 2, ENCODED_COLOR);
    }
}

#[test]
fn logic_ops_have_no_effect_while_colours_are_encoded() {
    for mut gl in srgb_windows() {
        gl.enable(named(COLOR_LOGIC_OP)).unwrap();
        for op in [XOR, INVERT] {
            gl.logic_op(named(op)).unwrap();
            gl.disable(FramebufferSrgb).unwrap();
            gl.fill(WHITE);
            quads(&mut gl, WHITE, 0.0, &[ALL]);
            gl.assert_pixel(2, 2, [0.0; 4]);
            gl.enable(FramebufferSrgb).unwrap();
            quads(&mut gl, LINEAR_COLOR, 0.0, &[ALL]);
            gl.assert_pixel(2, 2, ENCODED_COLOR);
        }
    }
}

#[test]
fn accumulation_is_in_the_light_that_the_switch_chooses() {
    for mut gl in srgb_windows() {
        gl.fill([1.0, 0.4, 0.004, 1.0]);
        gl.accum(AccumOp::Load, 0.5).unwrap();
        gl.accum(AccumOp::Return, 1.0).unwrap();
        gl.assert_pixel(2, 2, LINEAR_COLOR);

        gl.enable(FramebufferSrgb).unwrap();
        gl.fill([1.0, 0.4, 0.004, 1.0]);
        gl.accum(AccumOp::Load, 0.5).unwrap();
        gl.accum(AccumOp::Return, 1.0).unwrap();
        gl.assert_pixel(2, 2, ENCODED_COLOR);
    }
}

#[test]
fn a_pixel_rectangle_keeps_its_dark_colours() {
    for mut gl in srgb_windows() {
        gl.enable(FramebufferSrgb).unwrap();
        let pixel = [LINEAR_COLOR];
        gl.draw_pixels(&Pixels::new(Encoding::RGBA_FLOAT, Extent::new(1, 1, 1), Source::new(&pixel))).unwrap();
        gl.assert_pixel(0, 0, ENCODED_COLOR);
    }
}

#[test]
fn lists_and_the_attribute_stack_change_the_switch_between_draws() {
    let [mut gl, _] = on_both_devices(SRGB_WINDOW);
    gl.fill(BLACK);
    gl.new_list(1, named(COMPILE)).unwrap();
    gl.push_attrib(AttribMask::ENABLE).unwrap();
    quads(&mut gl, LINEAR_COLOR, 0.0, &[[-1.0, -1.0, -0.5, 1.0]]);
    gl.enable(FramebufferSrgb).unwrap();
    quads(&mut gl, LINEAR_COLOR, 0.0, &[[-0.5, -1.0, 0.5, 1.0]]);
    gl.pop_attrib().unwrap();
    quads(&mut gl, LINEAR_COLOR, 0.0, &[[0.5, -1.0, 1.0, 1.0]]);
    gl.end_list().unwrap();
    gl.call_list(1).unwrap();
    gl.assert_pixel(1, 2, LINEAR_COLOR);
    gl.assert_pixel(8, 2, ENCODED_COLOR);
    gl.assert_pixel(14, 2, LINEAR_COLOR);
}
