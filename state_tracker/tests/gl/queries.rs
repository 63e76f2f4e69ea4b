//! Occlusion queries (section 4.1.7), counted by wgpu and by the counting attachment.

use afterglow_state_tracker::ErrorCode;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::{BufferMask, Drawable, DrawableConfig};

use crate::fragment_ops::{ALL, LEFT_HALF, baseline_device, on_both_devices, quads};
use crate::harness::{BLUE, FULL, GREEN, Gl, RED, SIZE, named, refusal};

const PIXELS: i32 = (SIZE * SIZE) as i32;

fn counting(gl: &mut Gl, name: u32, draw: impl FnOnce(&mut Gl)) {
    gl.begin_query(named(SAMPLES_PASSED), name).unwrap();
    draw(gl);
    gl.end_query(named(SAMPLES_PASSED)).unwrap();
}

fn result(gl: &mut Gl, name: u32) -> i32 {
    gl.get_query_object(name, named(QUERY_RESULT)).unwrap().ints()[0]
}

#[test]
fn only_fragments_that_pass_every_test_count() {
    for mut gl in on_both_devices(FULL) {
        gl.enable(named(DEPTH_TEST)).unwrap();
        gl.enable(named(ALPHA_TEST)).unwrap();
        gl.alpha_func(named(GREATER), 0.5).unwrap();
        quads(&mut gl, RED, -0.5, &[LEFT_HALF]);
        gl.color_mask(false, false, false, false).unwrap();
        gl.depth_mask(false).unwrap();
        counting(&mut gl, 1, |gl| quads(gl, GREEN, 0.0, &[ALL; 3]));
        counting(&mut gl, 2, |gl| quads(gl, [0.0; 4], 0.0, &[ALL]));
        counting(&mut gl, 3, |_| ());
        counting(&mut gl, 4, |gl| quads(gl, GREEN, -0.9, &[ALL]));
        quads(&mut gl, GREEN, -0.9, &[ALL]);
        assert_eq!([4, 3, 2, 1].map(|name| result(&mut gl, name)), [PIXELS, 0, 0, 3 * PIXELS / 2]);
    }
}

#[test]
fn a_query_spans_clears_and_read_backs_without_counting_them() {
    for mut gl in on_both_devices(FULL) {
        counting(&mut gl, 1, |gl| {
            quads(gl, RED, 0.0, &[LEFT_HALF]);
            gl.color_mask(true, false, true, true).unwrap();
            gl.clear(BufferMask::COLOR).unwrap();
            quads(gl, BLUE, 0.0, &[LEFT_HALF]);
            gl.assert_pixel(0, 0, BLUE);
            gl.depth_at(0, 0);
            gl.clear(BufferMask::all()).unwrap();
            quads(gl, BLUE, 0.0, &[ALL]);
        });
        assert_eq!(result(&mut gl, 1), 2 * PIXELS);
    }
}

#[test]
fn samples_count_and_no_colour_buffer_is_needed() {
    for mut gl in on_both_devices(DrawableConfig { samples: 4, ..FULL }) {
        gl.draw_buffer(named(NONE)).unwrap();
        counting(&mut gl, 1, |gl| quads(gl, RED, 0.0, &[LEFT_HALF]));
        assert_eq!(result(&mut gl, 1), 2 * PIXELS);
    }
}

#[test]
fn polling_ends_and_results_arrive_in_order() {
    let mut gl = Gl::new();
    counting(&mut gl, 1, |gl| quads(gl, RED, 0.0, &[ALL]));
    counting(&mut gl, 2, |_| ());
    let mut is_available = |name| gl.get_query_object(name, named(QUERY_RESULT_AVAILABLE)).unwrap().ints() == [1];
    while !is_available(2) {
        std::thread::yield_now();
    }
    assert!(is_available(1));
}

#[test]
fn misuse_is_refused() {
    let (mut gl, target) = (Gl::new(), named(SAMPLES_PASSED));
    let mut names = [0];
    gl.gen_queries(&mut names).unwrap();
    assert!(!gl.is_query(names[0]).unwrap());
    assert_eq!(refusal(gl.get_query_object(names[0], named(QUERY_RESULT))), ErrorCode::InvalidOperation);
    assert_eq!(refusal(gl.begin_query(target, 0)), ErrorCode::InvalidOperation);
    assert_eq!(refusal(gl.end_query(target)), ErrorCode::InvalidOperation);

    gl.begin_query(target, names[0]).unwrap();
    assert!(gl.is_query(names[0]).unwrap());
    assert_eq!(gl.get_query(target, named(CURRENT_QUERY)).unwrap().ints(), [names[0] as i32]);
    assert_eq!(refusal(gl.begin_query(target, 9)), ErrorCode::InvalidOperation);
    assert_eq!(refusal(gl.get_query_object(names[0], named(QUERY_RESULT))), ErrorCode::InvalidOperation);
    gl.delete_queries(&names).unwrap();
    assert_eq!(refusal(gl.end_query(target)), ErrorCode::InvalidOperation);
}

#[test]
fn a_count_follows_a_change_of_scale_that_a_clear_and_a_raster_position_met_first() {
    let mut gl = Gl::new();
    counting(&mut gl, 1, |gl| {
        quads(gl, RED, 0.0, &[ALL]);
        gl.drawable.set_scale(2);
        gl.clear(BufferMask::COLOR).unwrap();
        gl.raster_pos(glam::Vec4::W).unwrap();
        quads(gl, RED, 0.0, &[ALL]);
    });
    assert_eq!(result(&mut gl, 1), 2 * PIXELS);
}

#[test]
fn queries_that_lie_apart_share_a_pass_with_each_other_and_with_their_objects() {
    // Its counters are this test's alone.
    let device = baseline_device();
    let mut gl = Gl::on(device.clone(), Drawable::offscreen(FULL, [256; 2]));
    gl.use_window_coordinates();
    gl.finish().unwrap();
    let passes_before = device.counters().passes;
    let side = |name: u32| name % 7 + 1;
    for name in 1..=200 {
        let [x, y] = [name % 16, name / 16].map(|cell| 16.0 * cell as f32);
        let square = [x, y, x + side(name) as f32, y + side(name) as f32];
        counting(&mut gl, name, |gl| quads(gl, RED, 0.0, &[square]));
        quads(&mut gl, GREEN, 0.0, &[square]);
    }
    for name in 1..=200 {
        assert_eq!(result(&mut gl, name), side(name).pow(2) as i32, "query {name}");
    }
    assert_eq!(device.counters().passes - passes_before, 1);
    gl.assert_pixel(16, 0, GREEN);
}

#[test]
fn queries_that_overlap_or_wander_keep_their_own_counts() {
    for mut gl in on_both_devices(FULL) {
        gl.use_window_coordinates();
        gl.point_size(4.0).unwrap();
        let mut expected = Vec::new();
        for name in 1..=40u32 {
            // Each has two squares in opposite parts of the window, and a point between them.
            let [x, y] = [name * 5 % 13, name * 3 % 13].map(|at| at as f32);
            counting(&mut gl, name, |gl| {
                quads(gl, RED, 0.0, &[[x, y, x + 3.0, y + 2.0]]);
                quads(gl, RED, 0.0, &[[13.0 - x, 13.0 - y, 14.0 - x, 14.0 - y]]);
                if name % 3 == 0 {
                    gl.begin(named(POINTS)).unwrap();
                    gl.vertex(glam::Vec4::new(8.0, 8.0, 0.0, 1.0)).unwrap();
                    gl.end().unwrap();
                }
            });
            expected.push(if name % 3 == 0 { 23 } else { 7 });
        }
        assert_eq!(Vec::from_iter((1..=40).map(|name| result(&mut gl, name))), expected);
    }
}
