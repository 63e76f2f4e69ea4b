//! Other crates' vectors, matrices and images, and the program's own slices.

use afterglow::*;
use glam::{DVec3, I16Vec2, Mat4, U8Vec4, Vec3, Vec3A, vec2, vec3};

use crate::api::{BLUE, GREEN, RED, WHITE, context, pixels, take_error};

const COVER: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];

#[test]
fn any_vector_sets_an_attribute() {
    let gl = context();
    let normal = || gl.get(StateName::CurrentNormal).floats();
    gl.normal_v([0, 1, 0]);
    assert_eq!(normal(), [0.0, 1.0, 0.0]);
    gl.normal_v(DVec3::X);
    assert_eq!(normal(), [1.0, 0.0, 0.0]);
    gl.normal_v(mint::Vector3 { x: 0.0f32, y: 0.0, z: -1.0 });
    assert_eq!(normal(), [0.0, 0.0, -1.0]);
    gl.tex_coord_v(I16Vec2::new(-3, 4));
    assert_eq!(gl.get(StateName::CurrentTextureCoords).floats(), [-3.0, 4.0, 0.0, 1.0]);
    gl.color_v(U8Vec4::new(255, 0, 255, 0));
    assert_eq!(gl.get(StateName::CurrentColor).floats(), [1.0, 0.0, 1.0, 0.0]);
    gl.color_v(Vec3A::Y);
    assert_eq!(gl.get(StateName::CurrentColor).floats(), [0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn any_matrix_loads_in_column_order() {
    let gl = context();
    let matrix = Mat4::from_translation(vec3(1.0, 2.0, 3.0));
    let loads: [&dyn Fn(); 5] = [
        &|| gl.load_matrix_v(matrix),
        &|| gl.load_matrix_v(matrix.as_dmat4().to_cols_array()),
        &|| gl.load_matrix_v(glam::Affine3A::from_mat4(matrix)),
        &|| gl.load_matrix_v(mint::ColumnMatrix4::from(matrix.to_cols_array_2d())),
        &|| gl.load_matrix_v(mint::RowMatrix4::from(matrix.transpose().to_cols_array_2d())),
    ];
    for load in loads {
        gl.load_identity();
        load();
        assert_eq!(gl.get(StateName::ModelviewMatrix).floats(), matrix.to_cols_array());
    }
}

#[test]
fn a_light_or_a_plane_is_enabled_by_its_number() {
    let gl = context();
    gl.enable_light(7);
    gl.enable_clip_plane(2);
    assert!(gl.is_enabled(Capability::Light7) && gl.is_enabled(Capability::ClipPlane2));
    gl.disable_light(7);
    gl.disable_clip_plane(2);
    assert!(!gl.is_enabled(Capability::Light7) && !gl.is_enabled(Capability::ClipPlane2));
    gl.enable_light(8);
    assert_eq!(take_error(&gl).0, ErrorCode::InvalidValue);
}

#[derive(Clone, Copy, bytemuck::NoUninit)]
#[repr(C)]
struct Vertex {
    color: [u8; 4],
    position: glam::Vec2,
}

#[test]
fn borrowed_arrays_are_read_at_each_draw_and_leave_the_contexts_own_alone() {
    let gl = context();
    gl.vertex_pointer_slice(&COVER);
    gl.enable_client_state(ClientArray::Vertex);
    // Enough of them that the draw is not a small one.
    let mut vertices = COVER.map(|corner| Vertex { color: RED, position: corner.into() }).repeat(200);
    for color in [GREEN, BLUE] {
        vertices.iter_mut().for_each(|vertex| vertex.color = color);
        let arrays = Arrays::new(Strided::field(&vertices, |it| &it.position));
        let arrays = arrays.colors(Strided::field(&vertices, |it| &it.color));
        gl.draw(Primitive::Triangles, &arrays);
        assert_eq!(pixels(&gl), [color; 4]);
        for indices in [[597u16, 598, 599], [0, 301, 599]] {
            gl.clear(ClearMask::COLOR);
            gl.draw_indexed(Primitive::Triangles, &arrays, &indices);
            assert_eq!(pixels(&gl), [color; 4]);
        }
    }
    gl.draw_arrays(Primitive::Triangles, 0, 3);
    assert_eq!(pixels(&gl), [WHITE; 4]);
}

#[test]
fn a_list_keeps_what_borrowed_arrays_held() {
    let gl = context();
    gl.new_list(1, ListMode::Compile);
    let positions = Vec::from(COVER.map(|[x, y]| mint::Point2 { x: f64::from(x), y: f64::from(y) }));
    gl.draw(Primitive::Triangles, &Arrays::new(&positions).colors(&[Vec3::X; 3]));
    drop(positions);
    gl.end_list();
    assert_eq!(pixels(&gl), [[0; 4]; 4]);
    gl.call_list(1);
    assert_eq!(pixels(&gl), [RED; 4]);
}

#[test]
fn borrowed_arrays_that_do_not_agree_are_refused() {
    let gl = context();
    gl.draw(Primitive::Triangles, &Arrays::new(&COVER).colors(&[RED; 2]));
    assert!(take_error(&gl).1.contains("3 positions, and the Color array has 2"));
    gl.draw_indexed(Primitive::Triangles, &Arrays::new(&COVER), &[0u8, 1, 3]);
    assert!(take_error(&gl).1.contains("an index is 3"));
    gl.draw(Primitive::Triangles, &Arrays::new(&COVER).tex_coords(8, &COVER));
    assert!(take_error(&gl).1.contains("no texture unit 8"));
    gl.draw(Primitive::Triangles, &Arrays::new(Strided::field(&[] as &[Vertex], |it| &it.position)));
    assert_eq!(pixels(&gl), [[0; 4]; 4]);
}

#[test]
#[should_panic(expected = "a field of the vertex")]
fn a_field_has_to_lie_in_its_vertex() {
    static ELSEWHERE: glam::Vec2 = vec2(0.0, 0.0);
    _ = Strided::field(&[Vertex { color: RED, position: ELSEWHERE }], |_| &ELSEWHERE);
}

#[test]
fn an_image_of_any_type_is_drawn_upright_whatever_the_storage_modes() {
    let gl = Context::offscreen([3, 2], Config::default()).unwrap();
    gl.pixel_store(PixelStore::UnpackAlignment(8));
    gl.pixel_store(PixelStore::UnpackSkipRows(1));
    gl.enable(Capability::Texture2d);
    let grey = image::DynamicImage::from(image::GrayImage::from_fn(3, 2, |x, y| [(40 * x + 120 * y) as u8].into()));
    let types = [grey.to_rgb8().into(), grey.to_luma_alpha16().into(), grey.to_rgb32f().into(), grey.clone()];
    for image in types {
        gl.clear(ClearMask::COLOR);
        gl.tex_image_from(ImageTarget::Texture2d, &image);
        gl.surface([1, 1], |s, t| [2.0 * s - 1.0, 2.0 * t - 1.0, 0.0]);
        assert_eq!(gl.screenshot_image().unwrap(), grey.to_rgba8(), "{:?}", image.color());
    }
    assert_eq!(gl.get(StateName::UnpackAlignment).int(), 8);
    gl.get_error().unwrap();
}

#[test]
fn settings_that_are_wrong_or_late_are_refused() {
    let message = |settings: Settings| settings.apply().unwrap_err().to_string();
    assert!(message(Settings::new().with("scael", 2)).contains("did you mean `scale`"));
    assert!(message(Settings::new().with("scale", 99)).starts_with("scale: "));
    context();
    assert!(message(Settings::new().with("scale", 2)).contains("before the first context"));
}
