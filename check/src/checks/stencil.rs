//! The stencil test. These cases show the stencil buffer by testing it, since reading it is a check of its own.

use super::*;

/// Paints the tile green where the stencil buffer holds `value`, and blue elsewhere.
pub(super) fn show_stencil(gl: &Gl, value: i32) {
    gl.Disable(DEPTH_TEST);
    gl.Disable(STENCIL_TEST);
    gl.fill(WHOLE, BLUE);
    gl.Enable(STENCIL_TEST);
    gl.StencilFunc(EQUAL, value, 0xff);
    gl.StencilOp(KEEP, KEEP, KEEP);
    gl.fill(WHOLE, GREEN);
}

/// What [`show_stencil`] paints if only `area` has the value.
pub(super) fn found_in(area: Area) -> Expected {
    each_pixel(|x, y| if area.contains(x, y) { GREEN } else { BLUE })
}

pub(super) fn write_stencil(gl: &Gl, area: Area, value: i32) {
    gl.Enable(STENCIL_TEST);
    gl.StencilFunc(ALWAYS, value, 0xff);
    gl.StencilOp(KEEP, KEEP, REPLACE);
    gl.fill(area, RED);
}

pub fn operations(sheet: &mut Sheet<'_>) {
    for (operation, before, after) in [(INCR, 255, 255), (INCR_WRAP, 255, 0), (DECR, 9, 8), (INVERT, 0x35, 0xca)] {
        sheet.case(name_of(operation), |gl| {
            write_stencil(gl, WHOLE, 100);
            write_stencil(gl, PATCH, before);
            gl.StencilOp(KEEP, KEEP, operation);
            gl.quad_at(PATCH, 0.5);
            show_stencil(gl, after);
            found_in(PATCH)
        });
    }
    sheet.case("a write mask", |gl| {
        write_stencil(gl, WHOLE, 0xa5);
        gl.StencilMask(0x0f);
        write_stencil(gl, PATCH, 0x3c);
        show_stencil(gl, 0xac);
        found_in(PATCH)
    });
    sheet.case("a shadow volume", |gl| {
        gl.Enable(DEPTH_TEST);
        gl.fill_at(WHOLE, 0.25, RED);
        gl.Enable(STENCIL_TEST);
        gl.StencilOpSeparate(FRONT, KEEP, DECR_WRAP, KEEP);
        gl.StencilOpSeparate(BACK, KEEP, INCR_WRAP, KEEP);
        gl.quad_at(PATCH, 0.5);
        gl.cover_from_behind();
        show_stencil(gl, 0);
        found_in(PATCH)
    });
    // wgpu has one reference for both faces, so this draw is split, and must keep its order.
    sheet.case("a reference for each face", |gl| {
        gl.Enable(STENCIL_TEST);
        gl.StencilOp(KEEP, KEEP, REPLACE);
        gl.StencilFuncSeparate(FRONT, ALWAYS, 3, 0xff);
        gl.StencilFuncSeparate(BACK, ALWAYS, 7, 0xff);
        let [a, b, c, d] = WHOLE.corners();
        gl.shape(QUADS, &[[a, b, c, d], [d, c, b, a], PATCH.corners()].concat());
        show_stencil(gl, 3);
        found_in(PATCH)
    });
    sheet.case("a clear through a mask and the scissor", |gl| {
        write_stencil(gl, WHOLE, 0xa5);
        gl.scissor_to(PATCH);
        gl.StencilMask(0xf0);
        gl.ClearStencil(0x3c);
        gl.Clear(STENCIL_BUFFER_BIT);
        gl.Disable(SCISSOR_TEST);
        show_stencil(gl, 0x35);
        found_in(PATCH)
    });
}
