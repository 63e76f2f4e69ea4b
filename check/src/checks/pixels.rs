//! Rectangles of pixels. wgpu can copy only whole depth and stencil buffers, and only some of those.

use super::depth::DEPTH_TOLERANCE;
use super::stencil::{found_in, show_stencil, write_stencil};
use super::*;

pub fn rectangles(sheet: &mut Sheet<'_>) {
    sheet.case("an image", |gl| {
        let color = |x: i32, y: i32| PALETTE[(x + 3 * y) as usize % PALETTE.len()];
        gl.write(PATCH, RGBA, |x, y| color(x, y).to_array());
        each_pixel(|x, y| if PATCH.contains(x, y) { color(x, y) } else { BACKGROUND })
    });
    sheet.case("a zoomed image", |gl| {
        gl.PixelZoom(8.0, 8.0);
        gl.write(Area::new(0, 0, 2, 2), RGBA, |x, y| quadrant(x, y).to_array());
        quadrants()
    });
    sheet.case("a bitmap", |gl| {
        // The letter F, from the bottom up.
        let rows = [0xc0, 0xc0, 0xc0, 0xfc, 0xfc, 0xc0, 0xff, 0xff];
        gl.color(GREEN);
        gl.raster_at(3, 5);
        gl.bitmap(&rows);
        drawn_where(GREEN, |x, y| Area::new(3, 5, 11, 13).contains(x, y) && rows[y as usize - 5] & 0x80 >> (x - 3) != 0)
    });
    if sheet.gl.integer(ACCUM_RED_BITS) == 0 {
        return;
    }
    sheet.case("the accumulation buffer", |gl| {
        gl.scissor_to(WHOLE);
        gl.fill(WHOLE, ORANGE);
        gl.Accum(LOAD, 0.25);
        gl.fill(WHOLE, BLUE);
        gl.Accum(ACCUM, 0.5);
        gl.Accum(RETURN, 1.0);
        flat(0.25 * ORANGE + 0.5 * BLUE)
    });
}

pub fn depth(sheet: &mut Sheet<'_>) {
    sheet.gl.Enable(DEPTH_TEST);
    for format in [DEPTH_COMPONENT16, DEPTH24_STENCIL8, DEPTH_COMPONENT32] {
        sheet.case(format!("writing and reading {}", name_of(format)), |gl| {
            let target = Target::new(gl, Buffers { depth: format, ..Buffers::default() });
            let depth = |x: i32, y: i32| (x + y) as f32 / 64.0;
            gl.color(GREEN);
            gl.write(PATCH, DEPTH_COMPONENT, |x, y| [depth(x, y)]);
            gl.fill(WHOLE, BLUE);
            let inside = gl.depth_at(9, 4);
            let outside = gl.depth_at(13, 4);
            target.show();
            found_in(PATCH).and_near("a written depth", inside, depth(9, 4), DEPTH_TOLERANCE).and_near(
                "a drawn depth",
                outside,
                0.5,
                DEPTH_TOLERANCE,
            )
        });
    }
    sheet.case("copying", |gl| {
        gl.fill_at(PATCH, 0.25, GREEN);
        gl.copy(PATCH, [5, 8], DEPTH);
        gl.fill(WHOLE, BLUE);
        each_pixel(|x, y| if PATCH.contains(x, y) || PATCH.contains(x - 3, y - 5) { GREEN } else { BLUE })
    });
}

pub fn stencil(sheet: &mut Sheet<'_>) {
    sheet.case("writing", |gl| {
        write_stencil(gl, WHOLE, 0x5a);
        gl.write(PATCH, STENCIL_INDEX, |_, _| [0xa5u8]);
        show_stencil(gl, 0xa5);
        found_in(PATCH)
    });
    sheet.case("reading", |gl| {
        write_stencil(gl, WHOLE, 0x5a);
        write_stencil(gl, PATCH, 0xc3);
        show_stencil(gl, 0xc3);
        let expected = found_in(PATCH).and_equal("a value inside", gl.stencil_at(11, 3), 0xc3);
        expected.and_equal("a value outside", gl.stencil_at(11, 10), 0x5a)
    });
    sheet.case("copying", |gl| {
        write_stencil(gl, Area::new(0, 0, 4, 4), 0x96);
        gl.copy(Area::new(0, 0, 4, 4), [4, 0], STENCIL);
        show_stencil(gl, 0x96);
        found_in(Area::new(0, 0, 8, 4))
    });
}
