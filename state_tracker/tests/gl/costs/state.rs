//! Changes of state between small draws.

use afterglow_renderer::Compare;
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::{Drawable, DrawableConfig};
use afterglow_state_tracker::objects::texture::{ImageTarget, TextureTarget};
use afterglow_state_tracker::pixel::Pixels;
use afterglow_state_tracker::state::Capability;
use afterglow_state_tracker::vertices::Primitive;
use glam::vec4;

use super::{SIDE, contexts, corner, cost, fill_pixel, steady_cost};
use crate::fragment_ops::baseline_device;
use crate::harness::{BLACK, FULL, GREEN, Gl, RED, WHITE, named};
use crate::texture_sampling::set;

const COUNT: u32 = 300;

fn shade(nth: u32) -> [u8; 4] {
    [nth as u8, (nth >> 8) as u8, 77, 255]
}

#[track_caller]
fn assert_shades(gl: &mut Gl, expected: impl Fn(u32) -> [u8; 4]) {
    assert_eq!(gl.picture()[..COUNT as usize], Vec::from_iter((0..COUNT).map(expected)));
}

fn define_texture(gl: &mut Gl, name: u32, texel: [u8; 4]) {
    gl.bind_texture(TextureTarget::D2, name).unwrap();
    gl.image(TEXTURE_2D, 0, RGBA, [4, 4], &[texel; 16]);
    set(gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST);
    set(gl, TEXTURE_2D, TEXTURE_MAG_FILTER, NEAREST);
}

/// Replaces the texel that the initial texture coordinates sample.
fn upload_texel(gl: &mut Gl, texel: [u8; 4]) {
    let pixels = Pixels::from_gl(RGBA, UNSIGNED_BYTE, [1, 1], Source::new(&texel)).unwrap();
    gl.tex_sub_image(ImageTarget::D2, 0, [0; 3], &pixels).unwrap();
}

#[test]
fn sprites_with_textures_of_their_own_merge_and_follow_their_texels() {
    for mut gl in contexts() {
        gl.enable(named(TEXTURE_2D)).unwrap();
        (0..COUNT).for_each(|nth| define_texture(&mut gl, nth + 1, shade(nth)));
        let frame = |gl: &mut Gl| {
            for nth in 0..COUNT {
                gl.bind_texture(TextureTarget::D2, nth + 1).unwrap();
                fill_pixel(gl, nth);
            }
        };
        let cost = steady_cost(&mut gl, frame);
        assert!(cost.draws <= 5, "{cost}");
        assert_shades(&mut gl, shade);

        // The last texture is still bound.
        upload_texel(&mut gl, [1; 4]);
        fill_pixel(&mut gl, 0);
        assert_eq!(gl.picture()[0], [1; 4]);
        steady_cost(&mut gl, frame);
        assert_shades(&mut gl, |nth| if nth == COUNT - 1 { [1; 4] } else { shade(nth) });
    }
}

#[test]
fn an_upload_before_each_draw_seldom_ends_the_pass() {
    for mut gl in contexts() {
        gl.enable(named(TEXTURE_2D)).unwrap();
        define_texture(&mut gl, 1, [9; 4]);
        let cost = cost(&mut gl, |gl| {
            for nth in 0..COUNT {
                upload_texel(gl, shade(nth));
                fill_pixel(gl, nth);
            }
            upload_texel(gl, [5; 4]);
            assert_eq!(gl.texels(TEXTURE_2D, 0)[..2], [[5; 4], [9; 4]]);
        });
        assert!(cost.passes <= u64::from(COUNT / 30), "{cost}");
        assert_shades(&mut gl, shade);
    }
}

#[test]
fn draws_with_lights_and_fog_of_their_own_merge() {
    for mut gl in contexts() {
        for capability in [LIGHTING, LIGHT0, FOG] {
            gl.enable(named(capability)).unwrap();
        }
        gl.light_model(named(LIGHT_MODEL_AMBIENT), BLACK.into()).unwrap();
        gl.material(named(FRONT), named(DIFFUSE), WHITE.into()).unwrap();
        // The modelview matrix turns this towards the light.
        gl.normal(vec4(0.0, 0.0, -1.0, 0.0)).unwrap();
        // The fog is so thick at this distance that its colour alone shows.
        gl.fog(named(FOG_COORD_SRC), [FOG_COORD as f32; 4].into()).unwrap();
        let cost = steady_cost(&mut gl, |gl| {
            for nth in 0..COUNT {
                let color = shade(nth).map(|channel| f32::from(channel) / 255.0);
                let is_fogged = nth % 2 == 0;
                gl.fog_coord(if is_fogged { 100.0 } else { 0.0 }).unwrap();
                gl.fog(named(FOG_COLOR), if is_fogged { color } else { RED }.into()).unwrap();
                gl.light(named(LIGHT0), named(DIFFUSE), if is_fogged { RED } else { color }.into()).unwrap();
                fill_pixel(gl, nth);
            }
        });
        assert!(cost.draws <= 5, "{cost}");
        assert_shades(&mut gl, shade);
    }
}

#[test]
fn any_number_of_polygon_offsets_take_a_few_pipelines() {
    for mut gl in contexts() {
        gl.enable(Capability::DepthTest).unwrap();
        gl.enable(Capability::PolygonOffsetFill).unwrap();
        let sloping_decal = |gl: &mut Gl, nth: u32| {
            let [x, y] = corner(nth).map(|coordinate| coordinate as f32);
            gl.polygon_offset(-(nth as f32) / 100.0, -64.0).unwrap();
            gl.begin(Primitive::Triangles).unwrap();
            // Its depth is ½ at the pixel's centre, and grows by 1/16 for each pixel to the right.
            for [right, up] in [[0.0, 0.0], [1.25, 0.0], [0.0, 1.25]] {
                gl.vertex(vec4(x + right, y + up, (0.5 - right) / 8.0, 1.0)).unwrap();
            }
            gl.end().unwrap();
        };
        let cost = cost(&mut gl, |gl| (0..COUNT).for_each(|nth| sloping_decal(gl, nth)));
        assert!(cost.pipelines <= 10, "{cost}");
        for nth in [0, 3, 20, COUNT - 1] {
            let depth = gl.depth_at(corner(nth)[0], corner(nth)[1]);
            assert!((depth - (0.5 - nth as f32 / 1600.0 - 128.0 / 16_777_216.0)).abs() < 4e-6, "{nth}: {depth}");
        }

        gl.depth_func(Compare::Equal).unwrap();
        gl.color(GREEN.into()).unwrap();
        (0..COUNT).rev().for_each(|nth| sloping_decal(&mut gl, nth));
        assert_shades(&mut gl, |_| [0, 255, 0, 255]);
    }
}

#[test]
fn outlines_under_a_logic_op_share_a_pass_until_they_cross() {
    let frame = |gl: &mut Gl, [x, y]: [f32; 2]| {
        gl.begin(Primitive::LineLoop).unwrap();
        for [right, up] in [[0.5, 0.5], [3.5, 0.5], [3.5, 3.5], [0.5, 3.5]] {
            gl.vertex(vec4(x + right, y + up, 0.0, 1.0)).unwrap();
        }
        gl.end().unwrap();
    };
    let grid = || (0..SIDE).map(|nth| [nth % 8 * 8, nth / 8 * 8].map(|coordinate| coordinate as f32));
    for mut gl in contexts() {
        gl.enable(named(COLOR_LOGIC_OP)).unwrap();
        gl.logic_op(named(XOR)).unwrap();
        gl.color(vec4(0.2, 0.4, 0.6, 0.8)).unwrap();
        let cost = cost(&mut gl, |gl| grid().for_each(|at| frame(gl, at)));
        assert!(cost.passes <= 4, "{cost}");
        assert_eq!(gl.picture().iter().filter(|pixel| **pixel == [51, 102, 153, 204]).count(), 12 * SIDE as usize);

        for at in grid().chain(grid().flat_map(|[x, y]| [[x + 2.0, y + 1.0]; 2])) {
            frame(&mut gl, at);
        }
        assert!(gl.picture().iter().all(|pixel| *pixel == [0; 4]));
    }
}

#[test]
fn logic_ops_with_a_pure_color_need_no_pass_of_their_own() {
    type Op = fn(u8, u8) -> u8;
    const BELOW: [u8; 4] = [0x35, 0xca, 0x9b, 0x6c];
    const PURE: [u8; 4] = [0xff, 0, 0xff, 0];
    let twice = |op: Op| std::array::from_fn(|channel| op(PURE[channel], op(PURE[channel], BELOW[channel])));
    let once = |op: Op| std::array::from_fn(|channel| op(PURE[channel], BELOW[channel]));
    let ops: [(u32, Op); 5] = [
        (XOR, |source, below| source ^ below),
        (OR, |source, below| source | below),
        (AND, |source, below| source & below),
        (AND_INVERTED, |source, below| !source & below),
        (AND_REVERSE, |source, below| source & !below),
    ];
    for mut gl in contexts() {
        gl.enable(named(COLOR_LOGIC_OP)).unwrap();
        gl.color(PURE.map(|channel| f32::from(channel) / 255.0).into()).unwrap();
        for (name, op) in ops {
            gl.fill(BELOW.map(|channel| f32::from(channel) / 255.0));
            gl.logic_op(named(name)).unwrap();
            let cost = cost(&mut gl, |gl| {
                for row in (0..SIDE).map(|row| row as f32) {
                    gl.rect(0.0, row, 1.0, row + 1.0).unwrap();
                    gl.begin(Primitive::Lines).unwrap();
                    gl.vertex(vec4(0.5, row + 0.5, 0.0, 1.0)).unwrap();
                    gl.vertex(vec4(2.5, row + 0.5, 0.0, 1.0)).unwrap();
                    gl.end().unwrap();
                }
            });
            assert_eq!(cost.passes, 1, "{cost}");
            assert_eq!(gl.picture()[..3], [twice(op), once(op), BELOW], "op {name:#x}");
        }
    }
}

/// Gives each of three lights one channel of the colour, and makes the last one a spotlight that fades with distance.
fn set_up_lights(gl: &mut Gl) {
    gl.enable(Capability::Lighting).unwrap();
    gl.light_model(named(LIGHT_MODEL_AMBIENT), [0.0; 4].into()).unwrap();
    gl.material(named(FRONT), named(AMBIENT), [1.0; 4].into()).unwrap();
    for nth in 0..3 {
        let mut color = [0.0; 4];
        color[nth as usize] = 1.0;
        gl.light(named(LIGHT0 + nth), named(AMBIENT), color.into()).unwrap();
        gl.light(named(LIGHT0 + nth), named(DIFFUSE), [0.0; 4].into()).unwrap();
    }
    gl.light(named(LIGHT2), named(POSITION), [0.0, 0.0, 1000.0, 1.0].into()).unwrap();
    gl.light(named(LIGHT2), named(SPOT_DIRECTION), [0.0, 0.0, -1.0, 0.0].into()).unwrap();
    gl.light(named(LIGHT2), named(SPOT_CUTOFF), [45.0; 4].into()).unwrap();
    gl.light(named(LIGHT2), named(CONSTANT_ATTENUATION), [0.5; 4].into()).unwrap();
}

/// Fills a pixel for each of the `sets` of three lights, and checks that it shows just the lights of its set.
fn draw_light_sets(gl: &mut Gl, sets: impl Iterator<Item = u32> + Clone) {
    let has = |set: u32, nth: u32| set >> nth & 1 != 0;
    for set in sets.clone() {
        for nth in 0..3 {
            let light = named(LIGHT0 + nth);
            if has(set, nth) { gl.enable(light) } else { gl.disable(light) }.unwrap();
        }
        fill_pixel(gl, set);
    }
    let picture = gl.picture();
    for set in sets {
        assert_eq!(picture[set as usize][..3], [0, 1, 2].map(|nth| if has(set, nth) { 255 } else { 0 }), "set {set}");
    }
}

#[test]
fn a_set_of_known_lights_needs_no_pipeline_until_it_has_drawn_a_great_deal() {
    let [mut gl, _] = contexts();
    set_up_lights(&mut gl);
    draw_light_sets(&mut gl, 7..8);
    assert_eq!(cost(&mut gl, |gl| draw_light_sets(gl, 0..8)).pipelines, 0);

    draw_light_sets(&mut gl, 1..2);
    let many = cost(&mut gl, |gl| (0..20_000).for_each(|_| fill_pixel(gl, 1)));
    assert_eq!(many.pipelines, u64::from(gl.device().features().has_cpu_costs));
    assert_eq!(cost(&mut gl, |gl| draw_light_sets(gl, 0..8)).pipelines, 0);
}

#[test]
fn on_a_gpu_a_list_costs_no_upload_with_multisampling_off() {
    let mut gl = Gl::on(baseline_device(), Drawable::offscreen(DrawableConfig { samples: 4, ..FULL }, [SIDE; 2]));
    gl.use_window_coordinates();
    gl.disable(Capability::Multisample).unwrap();
    gl.new_list(1, named(COMPILE)).unwrap();
    for nth in 0..SIDE * SIDE / 2 {
        // Each covers its pixel's centre, and none of its samples.
        let [x, y] = corner(nth).map(|coordinate| coordinate as f32 + 0.5);
        gl.rect(x - 0.1, y - 0.1, x + 0.1, y + 0.1).unwrap();
    }
    gl.end_list().unwrap();
    let cost = steady_cost(&mut gl, |gl| _ = gl.call_list(1).unwrap());
    assert!(cost.draws <= 4 && cost.uploaded_bytes < 4096, "{cost}");
    gl.assert_pixel(5, 5, WHITE);
    gl.assert_pixel(5, SIDE as i32 / 2, [0.0; 4]);
}

#[test]
fn a_list_keeps_a_repeated_vertex_once() {
    for mut gl in contexts() {
        gl.new_list(1, named(COMPILE)).unwrap();
        gl.begin(Primitive::Triangles).unwrap();
        for nth in 0..SIDE * SIDE {
            let [x, y] = corner(nth);
            for [x, y] in [[x, y], [x + 1, y], [x + 1, y + 1], [x, y], [x + 1, y + 1], [x, y + 1]] {
                gl.color(vec4(x as f32 / 64.0, y as f32 / 64.0, 0.3, 1.0)).unwrap();
                gl.vertex(vec4(x as f32, y as f32, 0.5, 1.0)).unwrap();
            }
        }
        gl.end().unwrap();
        gl.end_list().unwrap();

        let streamed = cost(&mut gl, |gl| _ = gl.call_list(1).unwrap());
        let picture = gl.picture();
        gl.fill([0.0; 4]);
        let kept = cost(&mut gl, |gl| _ = gl.call_list(1).unwrap());
        assert!(kept.uploaded_bytes * 2 < streamed.uploaded_bytes, "{kept}, against {streamed}");
        assert!(gl.picture() == picture);
    }
}
