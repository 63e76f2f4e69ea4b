//! Framebuffer objects, and copies between framebuffers.

use super::depth::DEPTH_TOLERANCE;
use super::stencil::{found_in, show_stencil, write_stencil};
use super::*;

pub fn attachments(sheet: &mut Sheet<'_>) {
    for (name, depth_side) in [("a larger depth buffer", 2 * TILE), ("a smaller depth buffer", 12)] {
        sheet.case(name, |gl| {
            let target = Target::new(gl, Buffers::default());
            gl.FramebufferRenderbuffer(FRAMEBUFFER, DEPTH_STENCIL_ATTACHMENT, RENDERBUFFER, 0);
            target.attach(DEPTH_ATTACHMENT, DEPTH_COMPONENT24, depth_side, 0);
            target.clear();
            gl.Enable(DEPTH_TEST);
            gl.fill_at(PATCH, 0.25, GREEN);
            gl.fill_at(WHOLE, 0.75, BLUE);
            let common = Area::new(0, 0, depth_side.min(TILE), depth_side.min(TILE));
            target.blit(common, common, COLOR_BUFFER_BIT, NEAREST);
            each_pixel(|x, y| match (common.contains(x, y), PATCH.contains(x, y)) {
                (false, _) => BACKGROUND,
                (true, true) => GREEN,
                (true, false) => BLUE,
            })
        });
    }
    sheet.case("depth and stencil in separate images", |gl| {
        let target = Target::empty(gl);
        target.attach(COLOR_ATTACHMENT0, RGBA8, TILE, 0);
        target.attach(DEPTH_ATTACHMENT, DEPTH_COMPONENT24, TILE, 0);
        target.attach(STENCIL_ATTACHMENT, STENCIL_INDEX8, TILE, 0);
        target.clear();
        gl.Enable(DEPTH_TEST);
        write_stencil(gl, PATCH, 0xa5);
        let depth = gl.depth_at(5, 5);
        show_stencil(gl, 0xa5);
        target.show();
        found_in(PATCH).and_near("the depth", depth, 0.5, DEPTH_TOLERANCE)
    });
    sheet.case("a luminance texture", |gl| {
        let texture = gl.texture(LUMINANCE8, [TILE, TILE], |_, _| BLACK);
        let target = Target::empty(gl);
        target.attach_texture(COLOR_ATTACHMENT0, texture, 0);
        target.clear();
        gl.Disable(TEXTURE_2D);
        gl.fill(PATCH, vec4(0.8, 0.0, 0.4, 1.0));
        target.leave();
        gl.Enable(TEXTURE_2D);
        gl.cover();
        each_pixel(|x, y| grey(if PATCH.contains(x, y) { 0.8 } else { BACKGROUND.x }))
    });
    sheet.case("no colour, and a query", |gl| {
        let target = Target::empty(gl);
        target.attach(DEPTH_ATTACHMENT, DEPTH_COMPONENT16, TILE, 0);
        gl.DrawBuffer(NONE);
        gl.ReadBuffer(NONE);
        target.clear();
        gl.Enable(DEPTH_TEST);
        gl.quad_at(LEFT_HALF, 0.25);
        let query = gl.query(|| gl.cover());
        target.leave();
        flat(BACKGROUND).and_equal("the count", gl.samples_passed(query), TILE * TILE / 2)
    });
}

/// Binds a target whose lower left 2×2 pixels are the [`quadrant`]s.
fn small_quadrants(gl: &Gl) -> Target<'_> {
    let target = Target::new(gl, Buffers::default());
    for [x, y] in Area::new(0, 0, 2, 2).pixels() {
        gl.fill(Area::pixel(x, y), quadrant(x, y));
    }
    target
}

pub fn blits(sheet: &mut Sheet<'_>) {
    sheet.case("enlarged", |gl| {
        small_quadrants(gl).blit(Area::new(0, 0, 2, 2), WHOLE, COLOR_BUFFER_BIT, NEAREST);
        quadrants()
    });
    sheet.case("flipped", |gl| {
        small_quadrants(gl).blit(Area::new(0, 2, 2, 0), WHOLE, COLOR_BUFFER_BIT, NEAREST);
        each_pixel(|x, y| quadrant(2 * x / TILE, 1 - 2 * y / TILE))
    });
    sheet.case("shrunk with a filter", |gl| {
        let target = Target::new(gl, Buffers::default());
        gl.fill(WHOLE, RED);
        gl.stipple_checkerboard();
        gl.fill(WHOLE, GREEN);
        let corner = Area::new(0, 0, TILE / 2, TILE / 2);
        target.blit(WHOLE, corner, COLOR_BUFFER_BIT, LINEAR);
        each_pixel(|x, y| if corner.contains(x, y) { Allowed::filtered(RED, GREEN, 0.5) } else { BACKGROUND.into() })
    });
    sheet.case("depth, enlarged", |gl| {
        let target = Target::new(gl, Buffers::default());
        gl.Enable(DEPTH_TEST);
        gl.quad_at(Area::pixel(0, 0), 0.25);
        target.blit(Area::new(0, 0, 2, 1), WHOLE, DEPTH_BUFFER_BIT, NEAREST);
        gl.fill(WHOLE, GREEN);
        drawn_in(RIGHT_HALF, GREEN)
    });
    sheet.case("stencil, enlarged", |gl| {
        let target = Target::new(gl, Buffers::default());
        write_stencil(gl, Area::pixel(0, 0), 0xa5);
        target.blit(Area::new(0, 0, 2, 1), WHOLE, STENCIL_BUFFER_BIT, NEAREST);
        show_stencil(gl, 0xa5);
        found_in(LEFT_HALF)
    });
    sheet.case("a copy onto itself", |gl| {
        gl.fill(PATCH, GREEN);
        gl.copy(Area::new(0, 0, 13, 14), [3, 2], COLOR);
        let is_overwritten = |x, y| x >= 3 && y >= 2;
        drawn_where(
            GREEN,
            |x, y| if is_overwritten(x, y) { PATCH.contains(x - 3, y - 2) } else { PATCH.contains(x, y) },
        )
    });
}
