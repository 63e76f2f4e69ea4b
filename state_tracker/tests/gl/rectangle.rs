//! `glDrawPixels`, `glCopyPixels`, `glReadPixels` and `glBitmap`.

use afterglow_renderer::Device;
use afterglow_state_tracker::ErrorCode::InvalidOperation;
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::commands::CopyType;
use afterglow_state_tracker::objects::framebuffer::{Drawable, DrawableConfig};
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels, PixelsMut};
use afterglow_state_tracker::state::{AttribMask, Capability};
use afterglow_state_tracker::{AnyEnum, Params, consts as gl};
use glam::Vec4;

use crate::harness::*;

const CLEAR: Color = [0.0; 4];

fn row<T: bytemuck::NoUninit>(encoding: Encoding, pixels: &[T]) -> Pixels<'_> {
    Pixels::new(encoding, Extent::new(pixels.len() as u32, 1, 1), Source::new(pixels))
}

fn bitmap(width: u32, height: u32, bits: &[u8]) -> Pixels<'_> {
    Pixels::new(Encoding::BITMAP, Extent::new(width, height, 1), Source::new(bits))
}

fn encoding(format: u32, ty: u32) -> Encoding {
    Encoding::new(named(format), named(ty)).unwrap()
}

fn move_to(gl: &mut Gl, x: f32, y: f32) {
    gl.window_pos(Vec4::new(x, y, 0.5, 1.0)).unwrap();
}

#[track_caller]
fn assert_row(gl: &mut Gl, y: i32, colors: &[Color]) {
    for (x, &color) in (0..).zip(colors) {
        gl.assert_pixel(x, y, color);
    }
}

#[test]
fn zoomed_pixels_cover_the_centres_in_their_rectangles() {
    let mut gl = Gl::new();
    let image = row(Encoding::RGBA_FLOAT, &[RED, GREEN, BLUE]);
    for (y, (x, zoom, expected)) in (0..).zip([
        (1.0, 1.0, [CLEAR, RED, GREEN, BLUE, CLEAR, CLEAR]),
        // A centre on a left edge is inside.
        (1.5, 1.0, [CLEAR, RED, GREEN, BLUE, CLEAR, CLEAR]),
        (0.0, 1.5, [RED, GREEN, GREEN, BLUE, CLEAR, CLEAR]),
        (5.0, -2.0, [BLUE, GREEN, GREEN, RED, RED, CLEAR]),
        (-1.0, 1.0, [GREEN, BLUE, CLEAR, CLEAR, CLEAR, CLEAR]),
        (1.0, 0.0, [CLEAR; 6]),
        (1.0, 1e30, [CLEAR, RED, RED, RED, RED, RED]),
        (1.0, f32::NAN, [CLEAR; 6]),
    ]) {
        move_to(&mut gl, x, y as f32);
        gl.pixel_zoom(zoom, 1.0).unwrap();
        gl.draw_pixels(&image).unwrap();
        assert_row(&mut gl, y, &expected);
    }
}

#[test]
fn the_zoom_is_part_of_the_pixel_mode_group() {
    let mut gl = Gl::new();
    gl.push_attrib(AttribMask::PIXEL_MODE).unwrap();
    gl.pixel_zoom(3.0, -2.0).unwrap();
    assert_eq!([gl::ZOOM_X, gl::ZOOM_Y].map(|name| gl.integer(name)), [3, -2]);
    gl.pop_attrib().unwrap();
    assert_eq!([gl::ZOOM_X, gl::ZOOM_Y].map(|name| gl.integer(name)), [1, 1]);
}

#[test]
fn colours_pass_through_transfer_fog_and_the_tests() {
    let mut gl = Gl::new();
    gl.pixel_transfer(named(gl::GREEN_BIAS), Params::new([0.5])).unwrap();
    gl.enable(Capability::AlphaTest).unwrap();
    gl.alpha_func(named(gl::GREATER), 0.5).unwrap();
    gl.enable(Capability::Fog).unwrap();
    gl.fog(named(gl::FOG_MODE), Params::new([gl::LINEAR])).unwrap();
    gl.fog(named(gl::FOG_COLOR), Params::new(BLUE)).unwrap();
    // Half way from the eye to the fog's end, in the middle of the window.
    gl.raster_pos(Vec4::new(0.0, 0.0, -0.5, 1.0)).unwrap();
    gl.draw_pixels(&row(Encoding::RGBA_FLOAT, &[RED, [1.0, 1.0, 1.0, 0.2]])).unwrap();
    gl.pixel_transfer(named(gl::GREEN_BIAS), Params::new([0.0])).unwrap();
    gl.assert_pixel(8, 8, [0.5, 0.25, 0.5, 1.0]);
    gl.assert_pixel(9, 8, CLEAR);
}

#[test]
fn indices_become_colours_through_the_maps() {
    let mut gl = Gl::new();
    gl.pixel_map::<f32>(named(gl::PIXEL_MAP_I_TO_G), 2, Source::new(&[0.2f32, 0.6])).unwrap();
    gl.draw_pixels(&row(encoding(gl::COLOR_INDEX, gl::UNSIGNED_BYTE), &[1u8, 2])).unwrap();
    assert_row(&mut gl, 0, &[[0.0, 0.6, 0.0, 0.0], [0.0, 0.2, 0.0, 0.0]]);
}

#[test]
fn depths_are_tested_and_take_the_raster_colour() {
    let mut gl = Gl::new();
    gl.enable(Capability::DepthTest).unwrap();
    for (color, depths) in [(RED, [0.5f32, 0.5]), (GREEN, [0.25, 0.75])] {
        gl.color(color.into()).unwrap();
        move_to(&mut gl, 0.0, 0.0);
        gl.draw_pixels(&row(Encoding::DEPTH_FLOAT, &depths)).unwrap();
    }
    assert_row(&mut gl, 0, &[GREEN, RED]);
    assert!((gl.depth_at(0, 0) - 0.25).abs() < 1e-6);
}

#[test]
fn stencil_indices_meet_only_the_scissor_and_the_mask() {
    let mut gl = Gl::new();
    gl.enable(Capability::StencilTest).unwrap();
    gl.stencil_func(named(gl::NEVER), 0, 0).unwrap();
    gl.stencil_mask(0x3c).unwrap();
    gl.enable(Capability::ScissorTest).unwrap();
    gl.scissor(0, 0, 3, 1).unwrap();
    gl.pixel_zoom(2.0, 1.0).unwrap();
    gl.draw_pixels(&row(Encoding::STENCIL8, &[0xffu8, 0x0f])).unwrap();
    assert_eq!([0, 1, 2, 3].map(|x| gl.stencil_at(x, 0)), [0x3c, 0x3c, 0x0c, 0]);
    gl.assert_pixel(0, 0, CLEAR);
}

#[test]
fn packed_depth_and_stencil_make_the_round_trip() {
    let mut gl = Gl::new();
    let packed = encoding(gl::DEPTH_STENCIL, gl::UNSIGNED_INT_24_8);
    let values = [0x1234_5678u32, 0xffff_fe01, 0x8000_01ff];
    gl.draw_pixels(&row(packed, &values)).unwrap();
    move_to(&mut gl, 0.0, 5.0);
    gl.copy_pixels(0, 0, 3, 1, CopyType::DepthStencil).unwrap();
    for (x, value) in (0..).zip(values) {
        let found = gl.read::<u32>(packed, x, 5);
        // Depth reaches the GPU as a float, which it may round to either neighbour in 24 bits.
        assert!(found as u8 == value as u8 && (found >> 8).abs_diff(value >> 8) <= 1, "{found:#x} is not {value:#x}");
    }
}

#[test]
fn missing_buffers_are_errors() {
    let mut gl = Gl::with(Drawable::offscreen(DrawableConfig::default(), [4, 4]));
    assert_eq!(refusal(gl.draw_pixels(&row(Encoding::STENCIL8, &[0u8]))), InvalidOperation);
    assert_eq!(refusal(gl.copy_pixels(0, 0, 1, 1, CopyType::Depth)), InvalidOperation);
    let mut index = [0u8];
    let room =
        PixelsMut::new(encoding(gl::COLOR_INDEX, gl::UNSIGNED_BYTE), Extent::new(1, 1, 1), Sink::new(&mut index));
    assert_eq!(refusal(gl.read_pixels(0, 0, room)), InvalidOperation);
}

#[test]
fn an_overlapping_copy_reads_before_it_writes() {
    for (scale, red) in [(1.0, RED), (0.4, [0.4, 0.0, 0.0, 1.0])] {
        let mut gl = Gl::new();
        gl.draw_pixels(&row(Encoding::RGBA_FLOAT, &[RED, GREEN, BLUE])).unwrap();
        gl.pixel_transfer(named(gl::RED_SCALE), Params::new([scale])).unwrap();
        move_to(&mut gl, 0.0, 0.0);
        gl.copy_pixels(-1, 0, 4, 1, CopyType::Color).unwrap();
        gl.pixel_transfer(named(gl::RED_SCALE), Params::new([1.0])).unwrap();
        assert_row(&mut gl, 0, &[RED, red, GREEN, BLUE]);
    }
}

#[test]
fn reading_sums_luminance_and_leaves_the_outside_alone() {
    let mut gl = Gl::new();
    gl.fill([0.2, 0.2, 0.4, 1.0]);
    let mut values = [9u8; 4];
    let room = PixelsMut::new(encoding(gl::LUMINANCE, gl::UNSIGNED_BYTE), Extent::new(4, 1, 1), Sink::new(&mut values));
    gl.read_pixels(-2, 0, room).unwrap();
    assert_eq!(values, [9, 9, 204, 204]);
}

#[test]
fn a_bitmap_starts_at_its_origin_and_moves_the_raster_position() {
    let mut gl = Gl::new();
    gl.color(GREEN.into()).unwrap();
    move_to(&mut gl, 2.25, 1.0);
    gl.color(RED.into()).unwrap();
    gl.bitmap(&bitmap(3, 2, &[0xa0, 0, 0, 0, 0x40]), [1.5, 1.0], [4.0, 0.5]).unwrap();
    assert_row(&mut gl, 0, &[GREEN, CLEAR, GREEN, CLEAR]);
    assert_row(&mut gl, 1, &[CLEAR, GREEN, CLEAR, CLEAR]);
    assert_eq!(gl.get(AnyEnum(gl::CURRENT_RASTER_POSITION)).unwrap().floats()[..2], [6.25, 1.5]);

    gl.raster_pos(Vec4::new(9.0, 0.0, 0.0, 1.0)).unwrap();
    gl.fill(BLACK);
    gl.bitmap(&bitmap(1, 1, &[0x80]), [0.0; 2], [1.0; 2]).unwrap();
    gl.assert_pixel(6, 1, BLACK);
}

#[test]
fn a_list_keeps_a_bitmap_as_it_was_unpacked() {
    let mut gl = Gl::new();
    gl.pixel_store(named(gl::UNPACK_LSB_FIRST), Params::new([1])).unwrap();
    gl.new_list(1, named(gl::COMPILE)).unwrap();
    gl.bitmap(&bitmap(2, 1, &[0x81]), [0.0; 2], [2.0, 0.0]).unwrap();
    gl.end_list().unwrap();
    gl.pixel_store(named(gl::UNPACK_LSB_FIRST), Params::new([0])).unwrap();
    gl.call_list(1).unwrap();
    gl.bitmap(&bitmap(2, 1, &[0x41]), [0.0; 2], [0.0; 2]).unwrap();
    assert_row(&mut gl, 0, &[WHITE, CLEAR, CLEAR, WHITE]);
}

#[test]
fn bitmaps_survive_a_full_atlas() {
    let mut gl = Gl::with(Drawable::offscreen(FULL, [300, 300]));
    // Each of these is larger than a glyph, and together they fill the atlas more than once.
    for diagonal in 0..20 {
        let mut bits = vec![0u8; 40 * 300];
        for at in [diagonal, 270 + diagonal] {
            bits[40 * at + at / 8] = 0x80 >> (at % 8);
        }
        gl.bitmap(&bitmap(300, 300, &bits), [0.0; 2], [0.0; 2]).unwrap();
    }
    for at in (0..20).chain(270..290) {
        gl.assert_pixel(at, at, WHITE);
        gl.assert_pixel(at + 1, at, CLEAR);
    }
}

#[test]
fn glyphs_of_many_shapes_and_colours_are_one_draw() {
    let device = Device::noop().unwrap();
    let mut gl = Gl::on(device.clone(), Drawable::offscreen(FULL, [SIZE; 2]));
    let mut draws_for_a_page = || {
        let before = device.counters().draws;
        for glyph in 0..=u8::MAX {
            gl.color(Vec4::splat(f32::from(glyph) / 255.0)).unwrap();
            move_to(&mut gl, 1.0, f32::from(glyph % 16));
            gl.bitmap(&bitmap(8, 1, &[glyph]), [0.0; 2], [8.0, 0.0]).unwrap();
        }
        gl.finish().unwrap();
        device.counters().draws - before
    };
    // The first page fills the atlas.
    assert_eq!([draws_for_a_page(), draws_for_a_page()], [1, 1]);
}

#[test]
fn rectangles_keep_their_size_in_a_scaled_drawable() {
    let mut gl = Gl::new();
    gl.drawable.set_scale(2);
    move_to(&mut gl, 1.0, 0.0);
    gl.draw_pixels(&row(Encoding::RGBA_FLOAT, &[RED, GREEN])).unwrap();
    gl.draw_pixels(&row(Encoding::STENCIL8, &[3u8])).unwrap();
    gl.bitmap(&bitmap(4, 1, &[0x10]), [0.0; 2], [-1.0, 2.0]).unwrap();
    gl.copy_pixels(0, 0, 6, 1, CopyType::Color).unwrap();
    assert_row(&mut gl, 2, &[CLEAR, RED, GREEN, CLEAR, WHITE, CLEAR]);
    assert_eq!([0, 1, 2].map(|x| gl.stencil_at(x, 0)), [0, 3, 0]);
}

#[test]
fn extreme_coordinates_touch_nothing() {
    let mut gl = Gl::new();
    gl.fill(GREEN);
    for far in [i32::MIN, i32::MAX] {
        gl.copy_pixels(far, far, i32::MAX as u32, i32::MAX as u32, CopyType::Color).unwrap();
        assert_eq!(gl.read::<u32>(Encoding::RGBA8, far, far), 0);
    }
    for far in [-3e38, -2.2e9, 2.2e9, f32::INFINITY, f32::NAN] {
        move_to(&mut gl, far, far);
        gl.draw_pixels(&row(Encoding::RGBA_FLOAT, &[RED])).unwrap();
        gl.bitmap(&bitmap(1, 1, &[0x80]), [0.0; 2], [0.0; 2]).unwrap();
    }
    gl.assert_pixel(0, 0, GREEN);
}
