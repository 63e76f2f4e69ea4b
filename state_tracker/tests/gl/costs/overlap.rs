//! lavapipe starts to rasterise a long pass before all of it is transformed, and the results are the same.

use afterglow_state_tracker::consts::*;

use super::{SIDE, contexts, fill_pixel};
use crate::harness::{Color, GREEN, Gl, RED, named};

const PIXELS: u32 = SIDE * SIDE;

/// Covers the window with a quad for each pixel.
fn cover(gl: &mut Gl, color: Color) {
    gl.color(color.into()).unwrap();
    (0..PIXELS).for_each(|nth| fill_pixel(gl, nth));
}

#[test]
fn a_query_counts_all_of_a_pass_that_lavapipe_draws_in_many_scenes() {
    const LAYERS: u32 = 12;
    for mut gl in contexts() {
        gl.begin_query(named(SAMPLES_PASSED), 1).unwrap();
        (1..LAYERS).for_each(|_| cover(&mut gl, RED));
        cover(&mut gl, GREEN);
        gl.end_query(named(SAMPLES_PASSED)).unwrap();
        let samples = gl.get_query_object(1, named(QUERY_RESULT)).unwrap().ints()[0];
        assert_eq!(samples, (LAYERS * PIXELS) as i32);
        assert!(gl.picture().iter().all(|&pixel| pixel == [0, 255, 0, 255]));
    }
}
