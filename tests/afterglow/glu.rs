//! What GLU and GLUT gave, against values worked out from their specifications.

use std::f32::consts::{PI, TAU};

use afterglow::glu::*;
use afterglow::*;
use glam::{DVec2, DVec3, Mat4, Vec2, Vec3, Vec4Swizzles, vec2, vec3};

use crate::api::{context, take_error};

#[track_caller]
fn assert_near(found: f32, expected: f32, share: f32) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found} is not {expected}");
}

fn current(gl: &Context) -> Mat4 {
    Mat4::from_cols_slice(&gl.get(StateName::ModelviewMatrix).floats())
}

#[test]
fn the_matrices_are_those_of_the_specification() {
    let gl = Context::offscreen([200, 100], Config::default()).unwrap();
    gl.perspective(90.0, 2.0, 1.0, 3.0);
    let expected = [[0.5, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, -2.0, -1.0], [0.0, 0.0, -3.0, 0.0]];
    assert!(current(&gl).abs_diff_eq(Mat4::from_cols_array_2d(&expected), 1e-6));

    gl.load_identity();
    gl.look_at([5, 0, 0], [1, 0, 0], [1, 0, 2]);
    assert!(current(&gl).transform_point3(vec3(1.0, 2.0, 3.0)).abs_diff_eq(vec3(2.0, 3.0, -4.0), 1e-6));

    gl.load_identity();
    gl.viewport(20, 10, 100, 50);
    gl.pick_matrix([95, 35], [10, 4]);
    // The pixel at 100, 33 is the rectangle's lower right corner.
    assert!(current(&gl).transform_point3(vec3(0.6, -0.08, 0.5)).abs_diff_eq(vec3(1.0, -1.0, 0.5), 1e-5));
    gl.get_error().unwrap();
}

#[test]
fn a_view_that_has_no_meaning_is_an_error_and_changes_nothing() {
    let gl = context();
    let mistakes: [fn(&Context); 6] = [
        |gl| gl.perspective(45.0, 1.0, 0.0, 10.0),
        |gl| gl.perspective(45.0, f64::NAN, 1.0, 10.0),
        |gl| gl.look_at([0, 5, 0], [0, 0, 0], [0, 1, 0]),
        |gl| gl.pick_matrix([1, 1], [0, 1]),
        |gl| gl.solid_sphere(1.0, 0, 4),
        |gl| gl.bitmap_text("a", 0),
    ];
    for mistake in mistakes {
        mistake(&gl);
        assert_eq!(take_error(&gl).0, ErrorCode::InvalidValue);
        assert_eq!(current(&gl), Mat4::IDENTITY);
    }
    gl.scale(1.0, 0.0, 1.0);
    assert_eq!(gl.view().unproject([0, 0, 0]), None);
}

#[test]
fn a_point_is_projected_to_where_opengl_puts_it() {
    let gl = context();
    gl.viewport(7, 3, 90, 60);
    gl.load_perspective(50.0, 0.5, 20.0);
    gl.look_at([3, 2, 5], [0, 0, 0], [0, 1, 0]);
    let point = DVec3::new(0.4, -0.3, 0.9);
    gl.raster_pos_v(point);
    let window = DVec3::from(gl.view().project(point).unwrap());
    assert!(window.abs_diff_eq(DVec3::from_slice(&gl.get(StateName::CurrentRasterPosition).doubles()), 1e-4));
    assert!(DVec3::from(gl.view().unproject(window).unwrap()).abs_diff_eq(point, 1e-9));
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    position: Vec3,
    normal: Vec3,
    tex_coord: Vec2,
}

/// The corners of each primitive that `draw` makes, found by feedback. A program passes the normal on as the colour.
fn primitives(draw: impl FnOnce(&Context)) -> Vec<Vec<Corner>> {
    const PROGRAM: &str = "!!ARBvp1.0
        MOV result.texcoord, vertex.texcoord;
        MAD result.color, vertex.normal, 0.5, 0.5;
        MUL result.position, vertex.position, {0.125, 0.125, 0.125, 1};
        END";
    let gl = context();
    gl.program_string_arb(ProgramTarget::Vertex, PROGRAM);
    gl.enable(Capability::VertexProgram);
    gl.feedback_buffer(1 << 20, FeedbackType::from_gl(0x0603).unwrap());
    gl.render_mode(RenderMode::Feedback);
    draw(&gl);
    assert!(gl.render_mode(RenderMode::Render) > 0);
    gl.get_error().unwrap();

    let mut values = gl.fed_back().into_iter();
    let mut primitives = Vec::new();
    while let Some(token) = values.next() {
        let count = match FeedbackToken::from_gl(token as u32).unwrap() {
            FeedbackToken::Point => 1,
            FeedbackToken::Polygon => values.next().unwrap() as usize,
            _ => 2,
        };
        let corner = |_| {
            let numbers = Vec::from_iter(values.by_ref().take(11));
            Corner {
                position: 8.0 * (Vec3::from_slice(&numbers) * vec3(1.0, 1.0, 2.0) - 1.0),
                normal: 2.0 * Vec3::from_slice(&numbers[3..]) - 1.0,
                tex_coord: glam::Vec4::from_slice(&numbers[7..]).xy(),
            }
        };
        primitives.push((0..count).map(corner).collect());
    }
    primitives
}

/// Twice a polygon's area, towards its front.
fn front(polygon: &[Corner]) -> Vec3 {
    let next = polygon.iter().cycle().skip(1);
    polygon
        .iter()
        .zip(next)
        .map(|(a, b)| (a.position - polygon[0].position).cross(b.position - polygon[0].position))
        .sum()
}

/// The volume inside the front faces. It asserts that the normals are of unit length, and on that side.
#[track_caller]
fn volume(draw: impl FnOnce(&Context)) -> f32 {
    let polygons = primitives(draw);
    for polygon in polygons.iter().filter(|polygon| front(polygon).length() > 1e-4) {
        let normal: Vec3 = polygon.iter().map(|corner| corner.normal).sum();
        assert!(normal.normalize().dot(front(polygon).normalize()) > 0.5, "{polygon:?}");
        polygon.iter().for_each(|corner| assert_near(corner.normal.length(), 1.0, 0.01));
    }
    polygons.iter().map(|polygon| polygon[0].position.dot(front(polygon)) / 6.0).sum()
}

#[test]
fn each_solid_is_closed_faces_outwards_and_has_its_size() {
    assert_near(volume(|gl| gl.solid_sphere(2.0, 64, 32)), 32.0 / 3.0 * PI, 0.01);
    assert_near(volume(|gl| gl.solid_cone(1.0, 3.0, 64, 2)), PI, 0.01);
    assert_near(volume(|gl| gl.solid_cylinder(1.0, 3.0, 64, 2)), 3.0 * PI, 0.01);
    assert_near(volume(|gl| gl.solid_torus(0.5, 2.0, 48, 64)), PI * PI, 0.01);
    assert_near(volume(|gl| gl.solid_cube(3.0)), 27.0, 1e-4);
    assert_near(volume(Context::solid_tetrahedron), 8.0 / 3.0, 1e-4);
    assert_near(volume(Context::solid_octahedron), 4.0 / 3.0, 1e-4);
    assert_near(volume(Context::solid_dodecahedron), 14.4721, 1e-4);
    assert_near(volume(Context::solid_icosahedron), 2.53615, 1e-4);
    for normals in [Normals::Flat, Normals::Smooth] {
        let sky = Quadric { orientation: Orientation::Inside, normals, ..Quadric::default() };
        assert_near(volume(|gl| sky.sphere(gl, 1.0, 64, 32)), -4.0 / 3.0 * PI, 0.01);
    }
    let ball = |s: f32, t: f32| ((PI * t).sin() * Vec2::from_angle(TAU * s)).extend(-(PI * t).cos());
    assert_near(volume(|gl| gl.surface([64, 32], ball)), 4.0 / 3.0 * PI, 0.01);
}

#[test]
fn the_teapot_stands_upright_with_its_spout_to_the_right() {
    assert!(volume(|gl| gl.solid_teapot(2.0)) > 20.0);
    let corners = primitives(|gl| gl.solid_teapot(2.0)).concat();
    let least = corners.iter().fold(Vec3::ZERO, |least, corner| least.min(corner.position));
    let most = corners.iter().fold(Vec3::ZERO, |most, corner| most.max(corner.position));
    assert!(
        least.abs_diff_eq(vec3(-3.0, -1.5, -2.0), 0.01) && most.abs_diff_eq(vec3(3.43, 1.65, 2.0), 0.01),
        "{least} {most}"
    );
}

#[test]
fn quadrics_have_glus_texture_coordinates_and_angles() {
    let textured = Quadric { textured: true, ..Quadric::default() };
    let tex_coord_at = |corners: &[Corner], position: Vec3| {
        corners.iter().find(|corner| corner.position.abs_diff_eq(position, 1e-4)).expect("a corner is there").tex_coord
    };
    let sphere = primitives(|gl| textured.sphere(gl, 1.0, 4, 2)).concat();
    assert_eq!(tex_coord_at(&sphere, Vec3::NEG_X), vec2(0.25, 0.5));
    assert_eq!(tex_coord_at(&sphere, Vec3::Z).y, 1.0);
    let cylinder = primitives(|gl| textured.cylinder(gl, 1.0, 2.0, 3.0, 4, 1)).concat();
    assert_eq!(tex_coord_at(&cylinder, vec3(2.0, 0.0, 3.0)), vec2(0.75, 1.0));

    for (start, sweep) in [(0.0, 90.0), (90.0, -90.0)] {
        let quarter = primitives(|gl| textured.partial_disk(gl, 1.0, 2.0, 32, 2, start, sweep));
        assert_near(quarter.iter().map(|polygon| front(polygon).z / 2.0).sum(), 0.75 * PI, 0.01);
        assert!(tex_coord_at(&quarter.concat(), 2.0 * Vec3::X).abs_diff_eq(vec2(1.0, 0.5), 1e-6));
        assert!(tex_coord_at(&quarter.concat(), Vec3::Y).abs_diff_eq(vec2(0.5, 0.75), 1e-6));
    }
}

#[test]
fn each_style_draws_each_line_once() {
    let count =
        |style, draw: fn(&Quadric, &Context)| primitives(|gl| draw(&Quadric { style, ..Quadric::default() }, gl)).len();
    let cylinder = |quadric: &Quadric, gl: &Context| quadric.cylinder(gl, 1.0, 1.0, 1.0, 6, 3);
    assert_eq!(count(DrawStyle::Point, cylinder), 6 * 4);
    assert_eq!(count(DrawStyle::Line, cylinder), 6 * 4 + 6 * 3);
    assert_eq!(count(DrawStyle::Silhouette, cylinder), 6 * 2 + 6 * 3);
    assert_eq!(count(DrawStyle::Silhouette, |quadric, gl| quadric.disk(gl, 1.0, 2.0, 6, 3)), 6 * 2);
    assert_eq!(count(DrawStyle::Silhouette, |it, gl| it.partial_disk(gl, 1.0, 2.0, 6, 3, 0.0, 90.0)), 6 * 2 + 3 * 2);
}

#[test]
fn mipmaps_are_built_for_any_size_and_for_each_face() {
    let gl = context();
    let texels = [0u8, 200, 0, 200, 200, 0, 200, 0].repeat(3);
    for target in [ImageTarget::Texture2d, ImageTarget::CubeMapNegativeY] {
        let height = if target == ImageTarget::Texture2d { 6 } else { 4 };
        gl.build_mipmaps(
            target,
            InternalFormat::Luminance8,
            [4, height],
            PixelFormat::Luminance,
            PixelType::UnsignedByte,
            &texels,
        );
        let mut smallest = [0u8];
        gl.get_tex_image(target, 2, PixelFormat::Luminance, PixelType::UnsignedByte, &mut smallest);
        assert_eq!(smallest, [100]);
        assert!(!gl.get_tex_parameter(target.texture().unwrap(), TexParameterName::GenerateMipmap).boolean());
    }
    gl.get_error().unwrap();
}

#[test]
fn bitmap_text_is_upright_at_any_scale_and_goes_on_below() {
    let picture = |text: &str, scale: u32| {
        let gl = Context::offscreen([16 * scale, 20 * scale], Config::default()).unwrap();
        gl.pixel_store(PixelStore::UnpackLsbFirst(true));
        gl.window_pos_v([0, 13 * scale]);
        gl.bitmap_text(text, scale);
        gl.get_error().unwrap();
        let pixels = gl.screenshot_image().unwrap();
        let row = |y| String::from_iter((0..16).map(|x| if pixels[(x * scale, y * scale)][0] > 0 { '#' } else { '.' }));
        Vec::from_iter((0..20).map(row))
    };
    let plain = picture(" L\r\nL", 1);
    assert_eq!([&plain[0], &plain[6], &plain[7]], ["........####....", "........#######.", "................"]);
    assert_eq!([&plain[10], &plain[16]], ["####............", "#######........."]);
    assert_eq!(picture(" L\nL", 3), plain);
    assert_eq!(picture("é€", 1), picture("é?", 1));
    assert_eq!(bitmap_text_size(" L\r\nL", 3), [48, 54]);
}

#[test]
fn stroke_text_has_capitals_of_height_1_and_moves_the_matrix_on() {
    for character in '!'..='~' {
        let corners = primitives(|gl| gl.stroke_text(&character.to_string())).concat();
        assert!(
            corners.iter().all(|corner| (-0.001..stroke_text_width("x")).contains(&corner.position.x)),
            "{character}"
        );
        if character.is_ascii_uppercase() {
            assert_near(corners.iter().map(|corner| corner.position.y).fold(0.0, f32::max), 1.0, 1e-4);
        }
    }
    let gl = context();
    gl.stroke_text("one\nfour");
    assert!(current(&gl).w_axis.xyz().abs_diff_eq(vec3(stroke_text_width("four"), -1.6, 0.0), 1e-5));
}

/// How many times `contour` winds anticlockwise around `point`.
fn winding(contour: &[DVec2], point: DVec2) -> i32 {
    let next = contour.iter().cycle().skip(1);
    let angle: f64 = contour.iter().zip(next).map(|(&from, &to)| (from - point).angle_to(to - point)).sum();
    (angle / std::f64::consts::TAU).round() as i32
}

#[test]
fn the_triangles_and_the_outline_of_any_polygon_cover_just_what_its_rule_says() {
    type IsInside = fn(i32) -> bool;
    let rules: [(WindingRule, IsInside); 5] = [
        (WindingRule::Odd, |turns| turns % 2 != 0),
        (WindingRule::NonZero, |turns| turns != 0),
        (WindingRule::Positive, |turns| turns > 0),
        (WindingRule::Negative, |turns| turns < 0),
        (WindingRule::AbsGeqTwo, |turns| turns.abs() >= 2),
    ];
    let flat = |point: [f64; 3]| DVec3::from(point).truncate();
    for seed in 0..1000 {
        let mut random = fastrand::Rng::with_seed(seed);
        // On a coarse grid, many points and edges coincide.
        let steps = [4, 8, 1 << 20][seed as usize % 3];
        let contour = |_| {
            let length = random.usize(0..9);
            let mut coordinate = || f64::from(random.u32(0..=steps)) / f64::from(steps);
            Vec::from_iter((0..length).map(|_| DVec2::new(coordinate(), coordinate())))
        };
        let contours = Vec::from_iter((0..3).map(contour));
        let (rule, is_inside) = rules[seed as usize % 5];
        let polygon = contours.iter().fold(Tessellator::new(), |polygon, contour| polygon.contour(contour.clone()));
        let polygon = polygon.with_rule(rule).with_normal([0, 0, 1]);
        let Tessellation { vertices, triangles, .. } = polygon.tessellate().unwrap();
        let triangles = Vec::from_iter(triangles.iter().map(|it| it.map(|vertex| flat(vertices[vertex as usize]))));
        let outline =
            Vec::from_iter(polygon.outline().unwrap().into_iter().map(|it| Vec::from_iter(it.into_iter().map(flat))));
        for _ in 0..30 {
            let point = DVec2::new(random.f64(), random.f64());
            let expected = i32::from(is_inside(contours.iter().map(|contour| winding(contour, point)).sum()));
            assert_eq!(triangles.iter().map(|it| winding(it, point)).sum::<i32>(), expected, "seed {seed}");
            assert_eq!(outline.iter().map(|it| winding(it, point)).sum::<i32>(), expected, "seed {seed}");
        }
    }
}

#[test]
fn a_polygon_in_space_finds_its_plane_and_blends_where_it_crosses() {
    let bow_tie = [[5, 0, 0], [5, 2, 2], [5, 2, 0], [5, 0, 2]];
    let triangles = Tessellator::new().contour(bow_tie).tessellate().unwrap();
    assert_eq!((triangles.triangles.len(), triangles.normal[0].abs()), (2, 1.0));
    let heights = triangles.interpolate(&bow_tie.map(|[_, _, z]| [z as f32]));
    assert!(triangles.vertices.iter().zip(heights).all(|(vertex, [height])| vertex[2] == f64::from(height)));
    assert!(triangles.vertices.contains(&[5.0, 1.0, 1.0]));

    let clockwise = Tessellator::new().with_rule(WindingRule::Positive).contour([[0, 0], [0, 1], [1, 0]]);
    assert_eq!(clockwise.tessellate().unwrap().normal, [0.0, 0.0, -1.0]);
    assert!(Tessellator::new().contour([[0, 0], [1, 1], [2, 2]]).tessellate().unwrap().triangles.is_empty());
    assert!(Tessellator::new().contour([[0.0, 0.0], [1.0, 0.0], [0.0, f32::NAN]]).tessellate().is_err());
}
