//! Drawables of each size of colour and depth, with the optional features of the device and without.

use afterglow_state_tracker::ErrorCode;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::FramebufferTarget::{Draw, Framebuffer, Read};
use afterglow_state_tracker::objects::framebuffer::{
    AccumOp, BlitFilter, BufferMask, ColorFormat, DepthStencil, DrawableConfig,
};

use crate::fragment_ops::{ALL, on_both_devices, quads};
use crate::framebuffer_object::attach;
use crate::harness::{BLUE, FULL, GREEN, Gl, RED, SIZE, named, refusal};

const SIDE: i32 = SIZE as i32;
const DEPTHS: [DepthStencil; 4] =
    [DepthStencil::Depth16, DepthStencil::Depth24, DepthStencil::Depth24Stencil8, DepthStencil::Depth32];

/// Windows of `config`, with and without multisampling.
fn windows(config: DrawableConfig) -> impl Iterator<Item = Gl> {
    [0, 4].into_iter().flat_map(move |samples| on_both_devices(DrawableConfig { samples, ..config }))
}

fn blit(gl: &mut Gl, mask: BufferMask) -> afterglow_state_tracker::Result {
    gl.blit_framebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, mask, BlitFilter::Nearest)
}

#[test]
fn each_colour_format_reports_its_bits() {
    use ColorFormat::*;
    for (color, bits) in [(Rgb565, [5, 6, 5, 0]), (Rgb8, [8; 4]), (Srgb8, [8; 4]), (Rgb10, [10, 10, 10, 2])] {
        let [mut gl, _] = on_both_devices(DrawableConfig { color, ..FULL });
        assert_eq!([RED_BITS, GREEN_BITS, BLUE_BITS, ALPHA_BITS].map(|name| gl.integer(name)), bits);
    }
}

#[test]
fn a_window_without_alpha_has_an_alpha_of_one_whatever_writes_to_it() {
    for color in [ColorFormat::Rgb565, ColorFormat::Rgb8, ColorFormat::Srgb8, ColorFormat::Rgb10] {
        for mut gl in windows(DrawableConfig { color, alpha: false, ..FULL }) {
            assert_eq!(gl.integer(ALPHA_BITS), 0);
            gl.fill([1.0, 0.0, 0.0, 0.0]);
            gl.assert_pixel(2, 2, RED);
            quads(&mut gl, [0.0, 0.0, 1.0, 0.25], 0.0, &[ALL]);
            gl.assert_pixel(2, 2, BLUE);

            gl.accum(AccumOp::Load, 1.0).unwrap();
            gl.accum(AccumOp::Return, 0.2).unwrap();
            gl.assert_pixel(2, 2, [0.0, 0.0, 0.2, 1.0]);

            gl.bind_framebuffer(Framebuffer, 1).unwrap();
            attach(&mut gl, 1, COLOR_ATTACHMENT0, RGBA8, SIDE, 0);
            gl.fill([1.0, 0.0, 0.0, 0.0]);
            gl.bind_framebuffer(Draw, 0).unwrap();
            blit(&mut gl, BufferMask::COLOR).unwrap();
            gl.bind_framebuffer(Read, 0).unwrap();
            gl.assert_pixel(2, 2, RED);

            gl.enable(named(BLEND)).unwrap();
            gl.blend_func(named(DST_ALPHA), named(ONE_MINUS_DST_ALPHA)).unwrap();
            quads(&mut gl, [0.0, 1.0, 0.0, 0.25], 0.0, &[ALL]);
            gl.assert_pixel(2, 2, GREEN);
        }
    }
}

#[test]
fn ten_bits_are_kept_and_the_window_system_gets_eight() {
    for mut gl in windows(DrawableConfig { color: ColorFormat::Rgb10, ..FULL }) {
        quads(&mut gl, [1.0 / 1023.0, 513.0 / 1023.0, 1.0, 1.0], 0.0, &[ALL]);
        assert_eq!(gl.pixel(2, 2).map(|channel| (channel * 1023.0).round()), [1.0, 513.0, 1023.0, 1023.0]);
        let drawable = gl.drawable.clone();
        assert_eq!(gl.read_drawable(&drawable).unwrap()[..4], [0, 128, 255, 255]);
    }
}

#[test]
fn each_depth_buffer_has_the_precision_that_it_reports() {
    for (depth_stencil, bits) in DEPTHS.into_iter().zip([16, 24, 24, 32]) {
        for mut gl in windows(DrawableConfig { depth_stencil, ..FULL }) {
            assert_eq!(gl.integer(DEPTH_BITS), bits);
            let step = 0.5f32.powi(bits);
            gl.clear_depth(100.0 * step).unwrap();
            gl.clear(BufferMask::DEPTH).unwrap();
            assert_eq!((gl.depth_at(2, 2) / step).round(), 100.0, "{depth_stencil:?}");
        }
    }
}

#[test]
fn one_unit_of_polygon_offset_separates_surfaces_in_each_depth_buffer() {
    for depth_stencil in DEPTHS {
        for mut gl in windows(DrawableConfig { depth_stencil, ..FULL }) {
            gl.enable(named(DEPTH_TEST)).unwrap();
            gl.enable(named(POLYGON_OFFSET_FILL)).unwrap();
            for z in [0.99, 0.3, 0.0, -0.7, -0.99] {
                for (color, units, winner) in [(RED, 0.0, RED), (BLUE, 1.0, RED), (GREEN, -1.0, GREEN)] {
                    gl.polygon_offset(0.0, units).unwrap();
                    quads(&mut gl, color, z, &[ALL]);
                    assert_eq!(gl.pixel(2, 2), winner, "{depth_stencil:?} at {z}");
                }
            }
        }
    }
}

#[test]
fn depths_are_copied_within_each_depth_buffer() {
    for depth_stencil in DEPTHS {
        for mut gl in windows(DrawableConfig { depth_stencil, ..FULL }) {
            gl.enable(named(DEPTH_TEST)).unwrap();
            quads(&mut gl, RED, -0.4, &[[0.0, 0.0, 1.0, 1.0]]);
            gl.copy_pixels(8, 8, 4, 4, named(DEPTH)).unwrap();
            assert!((gl.depth_at(10, 10) - 0.3).abs() < 1e-4);
            assert_eq!(gl.depth_at(2, 2), gl.depth_at(10, 10), "{depth_stencil:?}");
        }
    }
}

#[test]
fn a_32_bit_window_blits_its_depths_to_24_bits_but_not_to_16() {
    let [mut gl, _] = on_both_devices(DrawableConfig { depth_stencil: DepthStencil::Depth32, ..FULL });
    gl.clear_depth(0.25).unwrap();
    gl.clear(BufferMask::DEPTH).unwrap();
    gl.bind_framebuffer(Draw, 1).unwrap();
    attach(&mut gl, 1, DEPTH_ATTACHMENT, DEPTH_COMPONENT16, SIDE, 0);
    assert_eq!(refusal(blit(&mut gl, BufferMask::DEPTH)), ErrorCode::InvalidOperation);
    attach(&mut gl, 1, DEPTH_ATTACHMENT, DEPTH_COMPONENT24, SIDE, 0);
    blit(&mut gl, BufferMask::DEPTH).unwrap();
    gl.bind_framebuffer(Read, 1).unwrap();
    assert!((gl.depth_at(2, 2) - 0.25).abs() < 1e-6);
}
