//! Multisampling. Where the samples lie is up to the GPU, so a partly covered pixel has a wide range.

use super::depth::DEPTH_TOLERANCE;
use super::stencil::{found_in, show_stencil, write_stencil};
use super::*;

/// Draws white over black, with an upright edge through the centres of column 8.
fn draw_edge(gl: &Gl) {
    gl.fill(WHOLE, BLACK);
    gl.color(WHITE);
    gl.shape(QUADS, &[[0.0, 0.0], [8.5, 0.0], [8.5, 16.0], [0.0, 16.0]]);
}

/// Some of a pixel's samples are white, and some are black.
fn partly_covered() -> Allowed {
    Allowed::between(grey(0.2), grey(0.8))
}

fn edge(on_edge: Allowed) -> Expected {
    each_pixel(|x, _| match x {
        ..8 => WHITE.into(),
        8 => on_edge,
        9.. => BLACK.into(),
    })
}

/// Four samples, or as many as there are. There is none on an adapter that cannot multisample.
pub(super) fn usual_buffers(gl: &Gl) -> Option<Buffers> {
    let samples = gl.integer(MAX_SAMPLES).min(4);
    (samples > 1).then_some(Buffers { samples, ..Buffers::default() })
}

pub fn counts(sheet: &mut Sheet<'_>) {
    let Some(buffers) = usual_buffers(sheet.gl) else { return };
    let most = sheet.gl.integer(MAX_SAMPLES);
    for samples in [2, 3, 4, 8, 16].into_iter().filter(|samples| *samples <= most) {
        sheet.case(format!("{samples} samples"), |gl| {
            let target = Target::new(gl, Buffers { samples, ..buffers });
            let shortfall = (samples - gl.integer(SAMPLES)).max(0);
            draw_edge(gl);
            target.show();
            edge(partly_covered()).and_equal("the number of missing samples", shortfall, 0)
        });
    }
    sheet.case("resolving depth", |gl| {
        let target = Target::new(gl, buffers);
        gl.Enable(DEPTH_TEST);
        gl.quad_at(PATCH, 0.25);
        target.blit(WHOLE, WHOLE, DEPTH_BUFFER_BIT, NEAREST);
        gl.fill(WHOLE, GREEN);
        let expected = drawn_where(GREEN, |x, y| !PATCH.contains(x, y));
        expected.and_near("the depth", gl.depth_at(5, 5), 0.25, DEPTH_TOLERANCE)
    });
    sheet.case("resolving stencil", |gl| {
        let target = Target::new(gl, buffers);
        write_stencil(gl, PATCH, 0xa5);
        target.blit(WHOLE, WHOLE, STENCIL_BUFFER_BIT, NEAREST);
        show_stencil(gl, 0xa5);
        found_in(PATCH)
    });
}

pub fn coverage(sheet: &mut Sheet<'_>) {
    let Some(buffers) = usual_buffers(sheet.gl) else { return };
    let mut case = |name: &str, draw: &dyn Fn(&Gl) -> Expected| {
        sheet.case(name, |gl| {
            let target = Target::new(gl, buffers);
            gl.clear_to(BLACK);
            let expected = draw(gl);
            target.show();
            expected
        });
    };
    case("half of the samples", &|gl| {
        gl.Enable(SAMPLE_COVERAGE);
        gl.SampleCoverage(0.5, 0);
        gl.fill(WHOLE, WHITE);
        flat(partly_covered())
    });
    case("one half and then the other", &|gl| {
        gl.Enable(SAMPLE_COVERAGE);
        gl.blend_by_adding();
        for invert in [0, 1] {
            gl.SampleCoverage(0.5, invert);
            gl.fill(WHOLE, GREEN);
        }
        flat(GREEN)
    });
    // The mask for other alphas may be dithered (4.1.3).
    case("alpha to coverage", &|gl| {
        gl.Enable(SAMPLE_ALPHA_TO_COVERAGE);
        gl.fill(LEFT_HALF, RED.with_w(0.0));
        gl.fill(RIGHT_HALF, GREEN);
        halves(BLACK, GREEN)
    });
    case("alpha to one", &|gl| {
        gl.Enable(SAMPLE_ALPHA_TO_ONE);
        gl.fill(WHOLE, GREEN.with_w(0.2));
        flat(GREEN)
    });
    case("GL_MULTISAMPLE disabled", &|gl| {
        gl.Disable(MULTISAMPLE);
        gl.color(GREEN);
        gl.shape(QUADS, &[[0.0, 0.0], [7.7, 0.0], [7.7, 16.0], [0.0, 16.0]]);
        halves(GREEN, BLACK)
    });
    // Green stays in the samples that were white, and the others become red. On their mean, the op would do otherwise.
    case("a logic op on each sample", &|gl| {
        draw_edge(gl);
        gl.Enable(COLOR_LOGIC_OP);
        gl.LogicOp(XOR);
        gl.fill(WHOLE, RED.with_w(0.0));
        let cyan = GREEN + BLUE;
        each_pixel(|x, _| match x {
            ..8 => cyan.into(),
            8 => partly_covered(),
            9.. => RED.into(),
        })
    });
    // The plane lies between pixels, since some GPUs test a clip distance only once in each.
    case("a clip plane", &|gl| {
        gl.clip_by(0, [-1.0, 0.0, 0.0, 8.0]);
        gl.fill(WHOLE, GREEN);
        halves(GREEN, BLACK)
    });
}

/// An adapter that cannot multisample must still give a window that is drawn in.
pub fn window(sheet: &mut Sheet<'_>) {
    sheet.case("an edge", |gl| {
        draw_edge(gl);
        edge(if gl.integer(SAMPLES) > 1 { partly_covered() } else { Allowed::between(BLACK, WHITE) })
    });
    sheet.case("the depth test", |gl| {
        gl.Enable(DEPTH_TEST);
        gl.fill_at(PATCH, 0.25, GREEN);
        gl.fill_at(WHOLE, 0.75, BLUE);
        found_in(PATCH).and_near("the depth", gl.depth_at(5, 5), 0.25, DEPTH_TOLERANCE)
    });
    sheet.case("a copy to a texture", |gl| {
        let [x, y] = gl.tile_origin();
        gl.fill(PATCH, GREEN);
        gl.new_texture(TEXTURE_2D);
        gl.CopyTexImage2D(TEXTURE_2D, 0, RGBA8, x, y, TILE, TILE, 0);
        gl.fill(WHOLE, RED);
        gl.Enable(TEXTURE_2D);
        gl.cover();
        drawn_in(PATCH, GREEN)
    });
}
