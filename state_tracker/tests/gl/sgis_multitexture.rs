//! `SGIS_multitexture`, as games use it and as its specification has it.

use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::{AnyEnum, Params};
use glam::{Vec4, vec4};

use crate::harness::{GREEN, Gl, RED, named};
use crate::texture_sampling::set;

/// Quake's name for the second unit.
const SHIPPED_TEXTURE1: u32 = 0x835F;

/// Gives the selected unit a texture that is red on the left and green on the right.
fn add_texture(gl: &mut Gl) {
    gl.enable(named(TEXTURE_2D)).unwrap();
    gl.image(TEXTURE_2D, 0, RGBA8, [2, 1], &[[255, 0, 0, 255], [0, 255, 0, 255]]);
    set(gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST);
}

const LEFT: Vec4 = vec4(0.25, 0.5, 0.0, 1.0);
const RIGHT: Vec4 = vec4(0.75, 0.5, 0.0, 1.0);

#[test]
fn the_games_name_selects_all_of_a_unit() {
    let mut gl = Gl::new();
    gl.select_texture_sgis(named(SHIPPED_TEXTURE1)).unwrap();
    assert_eq!([gl.integer(ACTIVE_TEXTURE), gl.integer(CLIENT_ACTIVE_TEXTURE)], [TEXTURE1 as i32; 2]);
    add_texture(&mut gl);
    gl.multi_tex_coord(named(TEXTURE1), RIGHT).unwrap();
    gl.tex_coord(LEFT).unwrap();
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.assert_pixel(8, 8, GREEN);
}

#[test]
fn the_specifications_selectors_are_apart() {
    let mut gl = Gl::new();
    gl.select_texture_sgis(named(TEXTURE0_SGIS + 1)).unwrap();
    add_texture(&mut gl);
    gl.tex_env(named(TEXTURE_ENV), named(TEXTURE_ENV_COORD_SET_SGIS), Params::new([TEXTURE0_SGIS + 2])).unwrap();
    gl.select_texture_coord_set_sgis(named(TEXTURE0_SGIS + 2)).unwrap();
    gl.tex_coord(RIGHT).unwrap();
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.assert_pixel(8, 8, GREEN);

    assert_eq!(gl.get(AnyEnum(SELECTED_TEXTURE_TRANSFORM_SGIS)).unwrap().ints(), [TEXTURE0_SGIS as i32]);
    gl.select_texture_transform_sgis(named(TEXTURE0_SGIS + 2)).unwrap();
    gl.matrix_mode(named(TEXTURE)).unwrap();
    gl.translate(-0.5, 0.0, 0.0).unwrap();
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.assert_pixel(8, 8, RED);
}
