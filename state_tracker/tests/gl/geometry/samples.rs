//! Section 3.2.1, and the pixels and samples that clip planes leave (section 2.12).

use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::DrawableConfig;
use afterglow_state_tracker::state::Capability;
use afterglow_state_tracker::vertices::Primitive;
use glam::{Vec4, vec4};

use super::draw;
use crate::fragment_ops::on_both_devices;
use crate::harness::{BLUE, FULL, GREEN, Gl, RED, SIZE, named};

fn add_colors(gl: &mut Gl) {
    gl.enable(Capability::Blend).unwrap();
    gl.blend_func(named(ONE), named(ONE)).unwrap();
}

#[track_caller]
fn assert_same_picture(found: &mut Gl, expected: &mut Gl) {
    let pixels = || (0..SIZE as i32).flat_map(|x| (0..SIZE as i32).map(move |y| (x, y)));
    assert!(pixels().any(|(x, y)| expected.pixel(x, y) != [0.0; 4]));
    pixels().for_each(|(x, y)| found.assert_pixel(x, y, expected.pixel(x, y)));
}

/// Asserts that a scene is the same with one sample, and with four and multisampling off.
#[track_caller]
fn assert_single_sampled(scene: impl Fn(&mut Gl)) {
    let [one, four] = [0, 4].map(|samples| on_both_devices(DrawableConfig { samples, ..FULL }));
    for mut pair in one.into_iter().zip(four).map(<[Gl; 2]>::from) {
        for gl in &mut pair {
            gl.use_window_coordinates();
            gl.disable(Capability::Multisample).unwrap();
            scene(gl);
        }
        let [one, four] = &mut pair;
        assert_same_picture(four, one);
    }
}

#[test]
fn without_multisampling_a_polygon_has_the_pixels_and_the_colours_of_their_centres() {
    assert_single_sampled(|gl| {
        gl.begin(Primitive::Triangles).unwrap();
        // The viewport cuts the triangle, which rounds its edges. So no pixel's centre lies exactly on one.
        for (color, x, y, w) in [(RED, 1.25, 0.75, 1.0), (GREEN, 18.5, 4.25, 3.0), (BLUE, 3.5, 14.125, 0.5)] {
            gl.color(color.into()).unwrap();
            gl.vertex(vec4(x, y, 0.0, 1.0) * w).unwrap();
        }
        gl.end().unwrap();
    });
}

#[test]
fn without_multisampling_an_upright_rectangle_keeps_its_pixels_and_its_diagonal() {
    // The first colours lie in one plane, and the second do not.
    for colors in [[RED, GREEN, GREEN, RED], [RED, GREEN, RED, BLUE]] {
        assert_single_sampled(|gl| {
            gl.begin(Primitive::Quads).unwrap();
            for (color, [x, y]) in colors.into_iter().zip([[1.25, 0.75], [17.75, 0.75], [17.75, 9.25], [1.25, 9.25]]) {
                gl.color(color.into()).unwrap();
                gl.vertex(vec4(x, y, 0.0, 1.0)).unwrap();
            }
            gl.end().unwrap();
        });
    }
}

#[test]
fn without_multisampling_a_mesh_has_no_cracks_or_overlaps() {
    assert_single_sampled(|gl| {
        add_colors(gl);
        gl.color(Vec4::splat(0.4)).unwrap();
        let fan = [[7.5, 7.5], [1.5, 1.5], [7.5, 1.5], [13.5, 1.5], [13.5, 7.5], [13.5, 13.5], [1.5, 13.5], [1.5, 1.5]];
        draw(gl, Primitive::TriangleFan, &fan);
    });
}

#[test]
fn without_multisampling_points_and_lines_are_aliased_or_smooth() {
    assert_single_sampled(|gl| {
        draw(gl, Primitive::Points, &[[1.0, 14.0], [3.75, 14.25]]);
        draw(gl, Primitive::Lines, &[[0.5, 0.5], [13.5, 3.5]]);
        gl.point_size(3.5).unwrap();
        draw(gl, Primitive::Points, &[[7.25, 13.25]]);
        gl.enable(Capability::PointSmooth).unwrap();
        gl.enable(Capability::LineSmooth).unwrap();
        gl.enable(Capability::Blend).unwrap();
        gl.blend_func_separate(named(SRC_ALPHA), named(ONE), named(ONE), named(ONE)).unwrap();
        draw(gl, Primitive::Points, &[[12.75, 13.0]]);
        draw(gl, Primitive::Lines, &[[1.5, 5.25], [13.0, 9.0]]);
    });
}

#[test]
fn without_multisampling_depth_still_orders_polygons() {
    assert_single_sampled(|gl| {
        gl.enable(Capability::DepthTest).unwrap();
        draw(gl, Primitive::Triangles, &[[1.0, 1.0, 0.5], [15.0, 2.0, 0.3], [2.0, 15.0, 0.4]]);
        gl.color(RED.into()).unwrap();
        gl.rect(3.25, 3.25, 12.75, 12.75).unwrap();
    });
}

#[test]
fn opposite_clip_planes_share_out_the_pixels_on_them() {
    let planes = [vec4(1.0, 0.0, 0.0, -4.5), vec4(0.0, 1.0, 0.0, -4.5), vec4(1.0, -1.0, 0.0, 0.0)];
    for mut gl in on_both_devices(FULL) {
        gl.use_window_coordinates();
        gl.enable(Capability::ClipPlane0).unwrap();
        add_colors(&mut gl);
        for plane in planes {
            gl.fill([0.0; 4]);
            for (side, color) in [(plane, RED), (-plane, GREEN)] {
                gl.clip_plane(named(CLIP_PLANE0), side).unwrap();
                gl.color(color.into()).unwrap();
                gl.rect(0.0, 0.0, 16.0, 16.0).unwrap();
            }
            let [red, green, ..] = gl.pixel(4, 4);
            assert_eq!(red + green, 1.0, "{plane}");
        }
    }
}

#[test]
fn a_clip_plane_cuts_where_an_edge_would() {
    for samples in [0, 4] {
        let config = DrawableConfig { samples, ..FULL };
        for (mut clipped, mut whole) in on_both_devices(config).into_iter().zip(on_both_devices(config)) {
            clipped.use_window_coordinates();
            let planes = [[1.0, 0.0, -2.5], [-1.0, 0.0, 9.5], [0.0, 1.0, -3.5], [0.0, -1.0, 12.5]];
            for (name, [x, y, w]) in (CLIP_PLANE0..).zip(planes) {
                clipped.clip_plane(named(name), vec4(x, y, 0.0, w)).unwrap();
                clipped.enable(named(name)).unwrap();
            }
            clipped.rect(0.0, 0.0, 16.0, 16.0).unwrap();
            whole.use_window_coordinates();
            whole.rect(2.5, 3.5, 9.5, 12.5).unwrap();
            assert_same_picture(&mut clipped, &mut whole);
        }
    }
}
