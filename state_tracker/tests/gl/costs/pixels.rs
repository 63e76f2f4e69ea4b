//! Read-backs and flushes.

use afterglow_renderer::{Image, Recorder};
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::BufferTarget;
use afterglow_state_tracker::objects::framebuffer::{BufferMask, Drawable, DrawableConfig, Update, Window};
use afterglow_state_tracker::pixel::{Encoding, Extent, PixelsMut};

use super::{SIDE, contexts, corner, cost, fill_pixel, steady_cost};
use crate::framebuffer_object::attach;
use crate::harness::{BLUE, FULL, GREEN, Gl, RED, context_on, named};

#[test]
fn many_small_reads_of_one_picture_wait_only_twice() {
    for mut gl in contexts() {
        gl.fill(RED);
        gl.color(GREEN.into()).unwrap();
        let cost = cost(&mut gl, |gl| {
            fill_pixel(gl, 77);
            (0..100)
                .for_each(|nth| gl.assert_pixel(corner(nth)[0], corner(nth)[1], if nth == 77 { GREEN } else { RED }));
        });
        assert_eq!(cost.waits, 2);
        fill_pixel(&mut gl, 5);
        gl.assert_pixel(5, 0, GREEN);
    }
}

#[test]
fn a_small_read_sees_what_another_context_has_flushed_since_the_last() {
    for mut gl in contexts() {
        let mut other = context_on(gl.device().clone(), None);
        other.bind_drawables(Some(gl.drawable.clone()), None);
        gl.fill(RED);
        gl.finish().unwrap();
        other.color(BLUE.into()).unwrap();
        other.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
        (0..5).for_each(|x| gl.assert_pixel(x, 0, RED));
        other.flush().unwrap();
        gl.assert_pixel(0, 0, BLUE);
    }
}

fn read_into_buffer(gl: &mut Gl, offset: usize) {
    gl.read_pixels(0, 0, PixelsMut::new(Encoding::RGBA8, Extent::new(2, 1, 1), Sink::offset(offset))).unwrap();
}

#[test]
fn a_read_into_a_buffer_does_not_wait_and_keeps_its_place_among_the_buffers_changes() {
    for mut gl in contexts() {
        gl.fill_buffer(BufferTarget::PixelPack, 1, &[[7u8; 4]; 5]);
        let cost = cost(&mut gl, |gl| {
            gl.fill(RED);
            read_into_buffer(gl, 0);
            gl.fill(GREEN);
            read_into_buffer(gl, 4);
            gl.fill(BLUE);
        });
        assert_eq!(cost.waits, 0);
        gl.buffer_sub_data(BufferTarget::PixelPack, 8, 4, Source::new(&[9u8; 4])).unwrap();
        let contents = |gl: &mut Gl| {
            let mut texels = [[0u8; 4]; 5];
            gl.get_buffer_sub_data(BufferTarget::PixelPack, 0, 20, Sink::new(&mut texels)).unwrap();
            texels
        };
        assert_eq!(contents(&mut gl), [[255, 0, 0, 255], [0, 255, 0, 255], [9; 4], [7; 4], [7; 4]]);

        read_into_buffer(&mut gl, 12);
        assert_eq!(contents(&mut gl)[3..], [[0, 0, 255, 255]; 2]);
        read_into_buffer(&mut gl, 0);
        gl.fill_buffer(BufferTarget::PixelPack, 1, &[[3u8; 4]; 5]);
        assert_eq!(contents(&mut gl), [[3; 4]; 5]);
    }
}

struct Unseen;

impl Window for Unseen {
    fn size(&mut self) -> [u32; 2] {
        [SIDE; 2]
    }

    fn present(&mut self, _: &mut Recorder, _: &Image, _: Update) {}
}

#[test]
fn flushes_are_left_to_the_swap_only_where_nothing_could_tell() {
    for offscreen in contexts() {
        let window = Drawable::with_window(DrawableConfig { double_buffered: true, ..FULL }, Box::new(Unseen));
        let mut gl = Gl::on(offscreen.device().clone(), window.clone());
        gl.use_window_coordinates();
        let passes = |gl: &mut Gl| {
            let frame = |gl: &mut Gl| {
                for nth in 0..100 {
                    fill_pixel(gl, nth);
                    gl.flush().unwrap();
                }
            };
            gl.swap_buffers(&window);
            cost(gl, frame).passes
        };
        assert!(passes(&mut gl) <= 6);

        gl.draw_buffer(named(FRONT)).unwrap();
        assert!(passes(&mut gl) >= 100);
        gl.draw_buffer(named(BACK)).unwrap();
        let mut other = context_on(gl.device().clone(), None);
        other.bind_drawables(Some(window.clone()), None);
        assert!(passes(&mut gl) >= 100);
    }
}

#[test]
fn the_pass_that_draws_samples_also_resolves_them() {
    for mut gl in contexts() {
        gl.bind_framebuffer(named(FRAMEBUFFER), 1).unwrap();
        attach(&mut gl, 1, COLOR_ATTACHMENT0, RGBA8, 8, 4);
        let cost = steady_cost(&mut gl, |gl| {
            gl.fill(RED);
            gl.color(GREEN.into()).unwrap();
            fill_pixel(gl, 1);
            gl.bind_framebuffer(named(DRAW_FRAMEBUFFER), 2).unwrap();
            attach(gl, 2, COLOR_ATTACHMENT0, RGBA8, 8, 0);
            gl.blit_framebuffer(0, 0, 8, 8, 0, 0, 8, 8, BufferMask::COLOR, named(NEAREST)).unwrap();
            gl.bind_framebuffer(named(DRAW_FRAMEBUFFER), 1).unwrap();
        });
        assert_eq!((cost.passes, cost.draws), (1, 1));
        gl.bind_framebuffer(named(FRAMEBUFFER), 2).unwrap();
        gl.assert_pixel(0, 0, RED);
        gl.assert_pixel(1, 0, GREEN);
    }
}
