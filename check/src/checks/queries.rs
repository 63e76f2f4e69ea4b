//! Occlusion queries. OpenGL counts samples exactly, where wgpu promises only to tell none from some.

use super::multisampling::usual_buffers;
use super::*;

const COUNT: &str = "the count";

fn pixels_in(area: Area) -> i32 {
    area.width() * area.height()
}

pub fn occlusion(sheet: &mut Sheet<'_>) {
    sheet.case("a quad", |gl| {
        let query = gl.query(|| gl.fill(PATCH, GREEN));
        drawn_in(PATCH, GREEN).and_equal(COUNT, gl.samples_passed(query), pixels_in(PATCH))
    });
    // This is how games fade a lens flare.
    sheet.case("an invisible probe behind a wall", |gl| {
        gl.Enable(DEPTH_TEST);
        gl.fill_at(PATCH, 0.25, GREEN);
        gl.ColorMask(0, 0, 0, 0);
        gl.DepthMask(0);
        let partly_hidden = gl.query(|| gl.fill(WHOLE, RED));
        let hidden = gl.query(|| gl.fill(PATCH, RED));
        drawn_in(PATCH, GREEN)
            .and_equal(COUNT, gl.samples_passed(partly_hidden), pixels_in(WHOLE) - pixels_in(PATCH))
            .and_equal("the count of a hidden probe", gl.samples_passed(hidden), 0)
    });
    sheet.case("a cut-out", |gl| {
        gl.Enable(ALPHA_TEST);
        gl.AlphaFunc(GREATER, 0.5);
        gl.texture(RGBA8, [2, 1], |x, _| GREEN.with_w(x as f32));
        let query = gl.query(|| gl.cover());
        drawn_in(RIGHT_HALF, GREEN).and_equal(COUNT, gl.samples_passed(query), pixels_in(RIGHT_HALF))
    });
    sheet.case("many layers", |gl| {
        const LAYERS: i32 = 300;
        let query = gl.query(|| (0..LAYERS).for_each(|_| gl.fill(PATCH, GREEN)));
        drawn_in(PATCH, GREEN).and_equal(COUNT, gl.samples_passed(query), LAYERS * pixels_in(PATCH))
    });
    let rows = Vec::from_iter((0..TILE).map(|y| Area::new(0, y, y + 1, y + 1)));
    let squares = Vec::from_iter((1..=10).map(|side| Area::new(0, 0, side, side)));
    for (name, areas) in [("many queries side by side", rows), ("many queries that overlap", squares)] {
        sheet.case(name, |gl| {
            let queries = Vec::from_iter(areas.iter().map(|&area| gl.query(|| gl.fill(area, GREEN))));
            let mut expected = drawn_where(GREEN, |x, y| areas.iter().any(|area| area.contains(x, y)));
            for (index, (query, &area)) in queries.into_iter().zip(&areas).enumerate() {
                expected = expected.and_equal(&format!("count {index}"), gl.samples_passed(query), pixels_in(area));
            }
            expected
        });
    }
    sheet.case("a draw with the blend colour", |gl| {
        gl.Enable(BLEND);
        gl.BlendFunc(CONSTANT_COLOR, ZERO);
        gl.BlendColor(ORANGE.x, ORANGE.y, ORANGE.z, ORANGE.w);
        let query = gl.query(|| gl.fill(PATCH, WHITE));
        drawn_in(PATCH, ORANGE).and_equal(COUNT, gl.samples_passed(query), pixels_in(PATCH))
    });
    let Some(buffers) = usual_buffers(sheet.gl) else { return };
    sheet.case("a multisampled target", |gl| {
        let target = Target::new(gl, buffers);
        let samples = gl.integer(SAMPLES);
        let query = gl.query(|| gl.fill(PATCH, GREEN));
        target.show();
        drawn_in(PATCH, GREEN).and_equal(COUNT, gl.samples_passed(query), samples * pixels_in(PATCH))
    });
}
