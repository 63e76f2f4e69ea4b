//! Points and lines, which wgpu draws only one pixel wide.

use glam::vec2;

use super::*;

pub fn points(sheet: &mut Sheet<'_>) {
    // A point of odd size is centred on a pixel, and one of even size on a corner (3.3.1).
    for (size, center, area) in [
        (1.0, [5.5, 9.5], Area::pixel(5, 9)),
        (4.0, [5.0, 9.0], Area::new(3, 7, 7, 11)),
        (7.0, [5.5, 9.5], Area::new(2, 6, 9, 13)),
    ] {
        sheet.case(format!("size {size}"), |gl| {
            gl.PointSize(size);
            gl.color(GREEN);
            gl.shape(POINTS, &[center]);
            drawn_in(area, GREEN)
        });
    }
    sheet.case("gl_PointSize", |gl| {
        gl.Enable(VERTEX_PROGRAM_POINT_SIZE);
        gl.use_vertex_shader(
            "void main() { gl_Position = ftransform(); gl_PointSize = 6.0; gl_FrontColor = gl_Color; }",
        );
        gl.color(GREEN);
        gl.shape(POINTS, &[[5.0, 9.0]]);
        drawn_in(Area::new(2, 6, 8, 12), GREEN)
    });
    for origin in [LOWER_LEFT, UPPER_LEFT] {
        sheet.case(format!("a sprite from {}", name_of(origin)), |gl| {
            gl.texture(RGBA8, [2, 2], |x, y| quadrant(x, if origin == LOWER_LEFT { y } else { 1 - y }));
            gl.Enable(POINT_SPRITE);
            gl.TexEnvi(POINT_SPRITE, COORD_REPLACE, 1);
            gl.PointParameteri(POINT_SPRITE_COORD_ORIGIN, origin as i32);
            gl.PointSize(TILE as f32);
            gl.shape(POINTS, &[[8.0, 8.0]]);
            quadrants()
        });
    }
    sheet.case("a smooth point", |gl| {
        const RADIUS: f32 = 6.0;
        blend_by_coverage(gl);
        gl.Enable(POINT_SMOOTH);
        gl.PointSize(2.0 * RADIUS);
        gl.shape(POINTS, &[[8.0, 8.0]]);
        each_center(|at| smooth_edge(at.distance(vec2(0.5, 0.5)) * TILE as f32 - RADIUS))
    });
}

/// Draws in green, weighted by the coverage of a smooth primitive. Alpha stays the background's.
fn blend_by_coverage(gl: &Gl) {
    gl.Enable(BLEND);
    gl.BlendFuncSeparate(SRC_ALPHA, ONE_MINUS_SRC_ALPHA, ZERO, ONE);
    gl.color(GREEN);
}

/// A pixel whose centre is this far outside a smooth edge. How coverage falls off is up to the driver (3.2).
fn smooth_edge(outside: f32) -> Allowed {
    let covered = GREEN.with_w(BACKGROUND.w);
    match outside {
        ..-2.0 => covered.into(),
        1.5.. => BACKGROUND.into(),
        _ => Allowed::between(covered, BACKGROUND),
    }
}

/// A green line from column 2 to column 13. Its ends may each be off by a pixel (3.4.1), so they may be either colour.
fn across(is_on_line: impl Fn(i32, i32) -> bool) -> impl Fn(i32, i32) -> Allowed {
    move |x, y| match x {
        _ if !is_on_line(x, y) => BACKGROUND.into(),
        3..=12 => GREEN.into(),
        1..=14 => Allowed::between(GREEN, BACKGROUND),
        _ => BACKGROUND.into(),
    }
}

pub fn lines(sheet: &mut Sheet<'_>) {
    let level = [[2.5, 5.5], [13.5, 5.5]];
    sheet.gl.color(GREEN);
    sheet.case("a level line", |gl| {
        gl.shape(LINES, &level);
        each_pixel(across(|_, y| y == 5))
    });
    // A line that is drawn as a rectangle has more than one pixel in some of its columns.
    sheet.case("a diagonal line", |gl| {
        gl.shape(LINES, &[[2.5, 2.5], [13.5, 13.5]]);
        each_pixel(across(|x, y| x == y))
    });
    sheet.case("a wide, upright line", |gl| {
        gl.LineWidth(3.0);
        gl.shape(LINES, &level.map(|[x, y]| [y, x]));
        let line = across(|_, y| (4..=6).contains(&y));
        each_pixel(|x, y| line(y, x))
    });
    sheet.case("a stippled line", |gl| {
        gl.Enable(LINE_STIPPLE);
        gl.LineStipple(1, 0x0f0f);
        gl.shape(LINES, &[[0.5, 5.5], [15.5, 5.5]]);
        // The dashes may be off by a pixel too, so only the middle of each dash and gap is certain.
        each_pixel(|x, y| match x % 8 {
            _ if y != 5 => BACKGROUND.into(),
            1 | 2 => GREEN.into(),
            5 | 6 => BACKGROUND.into(),
            _ => Allowed::between(GREEN, BACKGROUND),
        })
    });
    sheet.case("a smooth line", |gl| {
        const HALF_WIDTH: f32 = 3.0;
        blend_by_coverage(gl);
        gl.Enable(LINE_SMOOTH);
        gl.LineWidth(2.0 * HALF_WIDTH);
        gl.shape(LINES, &[[2.0, 8.0], [14.0, 8.0]]);
        each_center(|at| {
            let from_middle = (at - 0.5).abs() * TILE as f32;
            smooth_edge((from_middle - vec2(6.0, HALF_WIDTH)).max_element())
        })
    });
    sheet.case("an outlined quad", |gl| {
        gl.PolygonMode(FRONT_AND_BACK, LINE);
        gl.shape(QUADS, &[[2.5, 3.5], [12.5, 3.5], [12.5, 9.5], [2.5, 9.5]]);
        each_pixel(|x, y| {
            let sides = usize::from(x == 2 || x == 12) + usize::from(y == 3 || y == 9);
            match sides {
                1 if Area::new(2, 3, 13, 10).contains(x, y) => GREEN.into(),
                2 => Allowed::between(GREEN, BACKGROUND),
                _ => BACKGROUND.into(),
            }
        })
    });
}
