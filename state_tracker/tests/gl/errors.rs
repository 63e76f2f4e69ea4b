//! The errors that chapters 2, 3.3 to 3.5, 5 and 6 name for a command's arguments.

use afterglow_state_tracker::ErrorCode::{InvalidEnum, InvalidOperation, InvalidValue};
use afterglow_state_tracker::Params;
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::state::MapAxis;
use glam::Vec4;

use crate::harness::{Gl, named, refusal};

macro_rules! assert_refused {
    ($gl:ident: $($code:ident => { $($command:ident $(::<$ty:ty>)? ($($argument:expr),*);)* })*) => {$($(
        let result = $gl.$command$(::<$ty>)?($($argument),*).map(drop).map_err(|error| error.code());
        assert_eq!(result, Err($code), "{}", stringify!($command($($argument),*)));
    )*)*};
}

#[test]
fn arrays_and_buffers_refuse_what_sections_2_8_and_2_9_do() {
    let (mut gl, null) = (Gl::new(), Source::default());
    gl.bind_buffer(named(ARRAY_BUFFER), 1).unwrap();
    gl.buffer_data(named(ARRAY_BUFFER), 4, null, named(STATIC_DRAW)).unwrap();
    assert_refused! { gl:
        InvalidValue => {
            vertex_attrib(16, Vec4::W);
            enable_vertex_attrib_array(16);
            vertex_attrib_pointer(1, 5, named(FLOAT), false, 0, null);
            vertex_pointer(1, named(FLOAT), 0, null);
            color_pointer(2, named(FLOAT), 0, null);
            color_pointer(BGRA as i32, named(FLOAT), 0, null);
            secondary_color_pointer(2, named(FLOAT), 0, null);
            draw_range_elements(named(POINTS), 1, 0, 0, named(UNSIGNED_INT), null);
            buffer_sub_data(named(ARRAY_BUFFER), 1, 4, Source::new(&[0_u32]));
        }
        InvalidEnum => {
            vertex_pointer(2, named(BYTE), 0, null);
            normal_pointer(named(UNSIGNED_BYTE), 0, null);
            fog_coord_pointer(named(INT), 0, null);
            index_pointer(named(BYTE), 0, null);
        }
        InvalidOperation => {
            end();
            get_vertex_attrib(0, named(CURRENT_VERTEX_ATTRIB));
            get_buffer_parameter(named(ELEMENT_ARRAY_BUFFER), named(BUFFER_SIZE));
            unmap_buffer(named(ARRAY_BUFFER));
        }
    }

    gl.map_buffer(named(ARRAY_BUFFER), named(READ_ONLY)).unwrap();
    assert_refused! { gl:
        InvalidOperation => {
            map_buffer(named(ARRAY_BUFFER), named(READ_ONLY));
            buffer_sub_data(named(ARRAY_BUFFER), 0, 4, Source::new(&[0_u32]));
            get_buffer_sub_data(named(ARRAY_BUFFER), 0, 4, Sink::new(&mut [0_u32]));
        }
    }
}

#[test]
fn coordinates_lighting_and_rasterisation_refuse_values_outside_their_ranges() {
    let mut gl = Gl::new();
    assert_refused! { gl:
        InvalidValue => {
            frustum(0.0, 1.0, 0.0, 1.0, 1.0, -1.0);
            frustum(1.0, 1.0, 0.0, 1.0, 1.0, 2.0);
            ortho(0.0, 1.0, 0.0, 1.0, 1.0, 1.0);
            material(named(FRONT), named(SHININESS), 128.5.into());
            light(named(LIGHT0), named(SPOT_EXPONENT), (-1).into());
            light(named(LIGHT0), named(SPOT_CUTOFF), 91.into());
            light(named(LIGHT0), named(LINEAR_ATTENUATION), (-1).into());
            point_size(0.0);
            point_parameter(named(POINT_SIZE_MIN), (-1).into());
            point_parameter(named(POINT_FADE_THRESHOLD_SIZE), (-1).into());
            line_width(0.0);
        }
        InvalidEnum => {
            tex_gen(named(R), named(TEXTURE_GEN_MODE), Params::new([SPHERE_MAP]));
            tex_gen(named(Q), named(TEXTURE_GEN_MODE), Params::new([REFLECTION_MAP]));
            tex_gen(named(Q), named(TEXTURE_GEN_MODE), Params::new([NORMAL_MAP]));
            light_model(named(LIGHT_MODEL_COLOR_CONTROL), Params::new([FLAT]));
            color_material(named(FRONT), named(SHININESS));
            point_parameter(named(POINT_SPRITE_COORD_ORIGIN), Params::new([FRONT]));
            get_material(named(FRONT_AND_BACK), named(AMBIENT));
            get_material(named(FRONT), named(AMBIENT_AND_DIFFUSE));
            is_enabled(named(LINE_WIDTH));
            get(named(SHININESS));
        }
    }
}

#[test]
fn the_special_functions_refuse_what_chapter_5_does() {
    let (mut gl, numbers) = (Gl::new(), [0.0_f32; 8]);
    let (points, axis) = (Source::new(&numbers), MapAxis { domain: [0.0, 1.0], stride: 4, order: 1 });
    assert_refused! { gl:
        InvalidValue => {
            map1::<f32>(named(MAP1_VERTEX_4), MapAxis { order: 0, ..axis }, points);
            map1::<f32>(named(MAP1_VERTEX_4), MapAxis { stride: 3, ..axis }, points);
            map2::<f32>(named(MAP2_VERTEX_4), [axis, MapAxis { domain: [1.0; 2], ..axis }], points);
            map_grid1(0, 0.0, 1.0);
            map_grid2(1, 0.0, 1.0, 0, 0.0, 1.0);
            new_list(0, named(COMPILE));
        }
        InvalidEnum => {
            map1::<f32>(named(MAP2_VERTEX_4), axis, points);
            eval_mesh1(named(FILL), 0, 1);
        }
        InvalidOperation => {
            render_mode(named(FEEDBACK));
            end_list();
        }
    }

    gl.active_texture(named(TEXTURE1)).unwrap();
    assert_eq!(refusal(gl.map1::<f32>(named(MAP1_VERTEX_4), axis, points)), InvalidOperation);
    gl.new_list(1, named(COMPILE)).unwrap();
    assert_eq!(refusal(gl.new_list(2, named(COMPILE))), InvalidOperation);
}
