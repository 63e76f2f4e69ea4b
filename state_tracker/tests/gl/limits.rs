//! The limits that `glGet` reports, all in use at once, beside the state that makes Afterglow need more for itself.

use std::ffi::CString;

use afterglow_state_tracker::Params;
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::{BlitFilter, BufferMask, DrawableConfig, FramebufferTarget};
use afterglow_state_tracker::objects::program::glsl::ShaderType::{Fragment, Vertex};
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels, PixelsMut};
use glam::Vec4;

use crate::fragment_ops::{ALL, LEFT_HALF, on_both_devices, quads};
use crate::framebuffer_object::attach;
use crate::glsl::{location, program};
use crate::harness::{BLUE, Color, FULL, GREEN, Gl, RED, SIZE, WHITE, named};
use crate::texture_sampling::set;

const CLEAR: Color = [0.0; 4];

fn lines(count: i32, line: impl Fn(i32) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

/// Uses a program that reads every attribute, uniform, varying and texture that it may. It is green in every draw
/// buffer if each had the value that [`send_quads`] and [`bind_textures`] give it, and otherwise red.
fn use_greedy_program(gl: &mut Gl) {
    let attributes = gl.integer(MAX_VERTEX_ATTRIBS);
    let varyings = gl.integer(MAX_VARYING_FLOATS) / 4;
    let units = gl.integer(MAX_TEXTURE_IMAGE_UNITS);
    let vertex_vectors = gl.integer(MAX_VERTEX_UNIFORM_COMPONENTS) / 4;
    let fragment_vectors = gl.integer(MAX_FRAGMENT_UNIFORM_COMPONENTS) / 4 - units;

    let declare_attributes = lines(attributes, |n| format!("attribute vec4 a{n};"));
    let check_attributes = lines(attributes - 1, |n| format!("error += distance(a{0}, vec4({0}, 1, 2, 3));", n + 1));
    let write_varyings = lines(varyings, |n| format!("passed[{n}] = vec4(error, {n}, a0.xy);"));
    let vertex = format!(
        "{declare_attributes}
        uniform vec4 table[{vertex_vectors}];
        varying vec4 passed[{varyings}];
        void main() {{
            float error = 0.0;
            {check_attributes}
            int last = {vertex_vectors} - int(a1.x);
            error += abs(table[last].x - float(last));
            {write_varyings}
            gl_Position = a0;
            gl_ClipVertex = a0;
        }}"
    );
    let check_varyings = lines(varyings, |n| format!("error += distance(passed[{n}], vec4(0, {n}, passed[0].zw));"));
    let check_textures = lines(units, |n| format!("error += abs(texture2D(units[{n}], vec2(-1)).r * 255.0 - {n}.0);"));
    let write_colors = lines(gl.integer(MAX_DRAW_BUFFERS), |n| format!("gl_FragData[{n}] = color;"));
    let fragment = format!(
        "uniform vec4 values[{fragment_vectors}];
        uniform sampler2D units[{units}];
        varying vec4 passed[{varyings}];
        void main() {{
            float error = gl_FrontFacing ? 0.0 : 1.0;
            {check_varyings}
            {check_textures}
            int last = {fragment_vectors} - int(passed[1].y + 0.5);
            error += abs(values[last].x - float(last));
            vec4 color = error < 0.1 ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
            {write_colors}
        }}"
    );
    let program = program(gl, &[(Vertex, &vertex), (Fragment, &fragment)]);
    for n in 0..attributes as u32 {
        gl.bind_attrib_location(program, n, &CString::new(format!("a{n}")).unwrap()).unwrap();
    }
    gl.link_program(program).unwrap();
    for (name, count) in [(c"table", vertex_vectors), (c"values", fragment_vectors)] {
        let at = location(gl, name);
        gl.uniform(at, &Vec::from_iter((0..count).map(|n| [n as f32; 4]))).unwrap();
    }
    let at = location(gl, c"units");
    gl.uniform(at, &Vec::from_iter((0..units).map(|n| [n]))).unwrap();
}

/// Gives each unit a texture whose red is the unit's number outside the image: in its border texels, if `border` is 1.
fn bind_textures(gl: &mut Gl, border: i32) {
    for unit in 0..gl.integer(MAX_TEXTURE_IMAGE_UNITS) as u32 {
        gl.active_texture(named(TEXTURE0 + unit)).unwrap();
        gl.bind_texture(named(TEXTURE_2D), unit + 1).unwrap();
        set(gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST);
        let mut texels = [[unit as u8; 4]; 9];
        if border == 1 {
            texels[4] = [255; 4];
            set(gl, TEXTURE_2D, TEXTURE_WRAP_S, CLAMP_TO_BORDER);
        }
        let pixels = Pixels::from_gl(RGBA, UNSIGNED_BYTE, [3, 3], Source::new(&texels)).unwrap();
        gl.tex_image(named(TEXTURE_2D), 0, named(RGBA8), border, &pixels).unwrap();
    }
}

/// Sends `count` copies of a quad that covers the viewport, with a value for every attribute at every vertex.
fn send_quads(gl: &mut Gl, count: usize) {
    let attributes = gl.integer(MAX_VERTEX_ATTRIBS) as u32;
    gl.begin(named(QUADS)).unwrap();
    for nth in 0..count {
        // All but the last have no area, which keeps a long draw quick.
        let side = f32::from(nth + 1 == count);
        for [x, y] in [[-side, -side], [side, -side], [side, side], [-side, side]] {
            for n in 1..attributes {
                gl.vertex_attrib(n, Vec4::new(n as f32, 1.0, 2.0, 3.0)).unwrap();
            }
            gl.vertex(Vec4::new(x, y, 0.0, 1.0)).unwrap();
        }
    }
    gl.end().unwrap();
}

/// Draws to as many renderbuffers of `format` as there are draw buffers, with depth and stencil. Returns how many.
fn attach_all(gl: &mut Gl, format: u32, samples: i32) -> u32 {
    let count = gl.integer(MAX_DRAW_BUFFERS) as u32;
    gl.bind_framebuffer(FramebufferTarget::Framebuffer, 1).unwrap();
    for n in 0..count {
        attach(gl, n + 1, COLOR_ATTACHMENT0 + n, format, SIZE as i32, samples);
    }
    attach(gl, 100, DEPTH_STENCIL_ATTACHMENT, DEPTH24_STENCIL8, SIZE as i32, samples);
    gl.draw_buffers(&Vec::from_iter((0..count).map(|n| named(COLOR_ATTACHMENT0 + n)))).unwrap();
    gl.clear(BufferMask::all()).unwrap();
    count
}

/// Copies one of the framebuffer's colours to the window, and leaves that as the one to read.
fn resolve(gl: &mut Gl, attachment: u32) {
    gl.bind_framebuffer(FramebufferTarget::Read, 1).unwrap();
    gl.bind_framebuffer(FramebufferTarget::Draw, 0).unwrap();
    gl.read_buffer(named(COLOR_ATTACHMENT0 + attachment)).unwrap();
    let side = SIZE as i32;
    gl.blit_framebuffer(0, 0, side, side, 0, 0, side, side, BufferMask::COLOR, BlitFilter::Nearest).unwrap();
    gl.bind_framebuffer(FramebufferTarget::Read, 0).unwrap();
}

#[test]
fn every_limit_works_at_once() {
    for samples in [0, 4] {
        for mut gl in on_both_devices(FULL) {
            let buffers = attach_all(&mut gl, RGBA8, samples);
            gl.fill([1.0, 1.0, 0.0, 0.0]);
            use_greedy_program(&mut gl);
            bind_textures(&mut gl, 1);
            // The last plane keeps the lower half, and the stipple the columns 0 to 3 of every eight.
            let planes = gl.integer(MAX_CLIP_PLANES) as u32;
            for n in 0..planes {
                let plane = if n + 1 == planes { Vec4::NEG_Y } else { Vec4::W };
                gl.clip_plane(named(CLIP_PLANE0 + n), plane).unwrap();
                gl.enable(named(CLIP_PLANE0 + n)).unwrap();
            }
            gl.polygon_stipple(Source::new(&[0xf0u8; 128])).unwrap();
            gl.logic_op(named(XOR)).unwrap();
            for capability in [POLYGON_STIPPLE, COLOR_LOGIC_OP, DEPTH_CLAMP, DEPTH_TEST] {
                gl.enable(named(capability)).unwrap();
            }
            send_quads(&mut gl, 1);
            for attachment in 0..buffers {
                resolve(&mut gl, attachment);
                gl.assert_pixel(2, 2, RED);
                gl.assert_pixel(6, 2, [1.0, 1.0, 0.0, 0.0]);
                gl.assert_pixel(2, 12, [1.0, 1.0, 0.0, 0.0]);
            }
        }
    }
}

#[test]
fn every_attribute_reaches_the_shader_in_draws_of_any_length_and_from_lists() {
    for mut gl in on_both_devices(FULL) {
        use_greedy_program(&mut gl);
        bind_textures(&mut gl, 0);
        for count in [1, 17_000] {
            gl.fill(CLEAR);
            send_quads(&mut gl, count);
            gl.assert_pixel(8, 8, GREEN);
        }
        gl.new_list(1, named(COMPILE)).unwrap();
        send_quads(&mut gl, 100);
        gl.end_list().unwrap();
        // A list is kept on the GPU from its second call, if the shader can draw from there.
        for _ in 0..3 {
            gl.fill(CLEAR);
            gl.call_list(1).unwrap();
            gl.assert_pixel(8, 8, GREEN);
        }
    }
}

#[test]
fn bitmaps_and_pixels_go_through_a_shader_that_reads_every_unit() {
    for mut gl in on_both_devices(FULL) {
        let units = gl.integer(MAX_TEXTURE_IMAGE_UNITS);
        let sum = lines(units, |n| format!("sum += texture2D(units[{n}], vec2(0.5)).r;"));
        let fragment = format!(
            "uniform sampler2D units[{units}];
            void main() {{ float sum = 0.0; {sum} gl_FragColor = vec4(sum, gl_Color.gba); }}"
        );
        program(&mut gl, &[(Fragment, &fragment)]);
        let at = location(&mut gl, c"units");
        gl.uniform(at, &Vec::from_iter((0..units).map(|n| [n]))).unwrap();
        bind_textures(&mut gl, 0);
        let red = (0..units).sum::<i32>() as f32 / 255.0;

        gl.window_pos(Vec4::W).unwrap();
        for bits in [0x80u8, 0x20] {
            let bitmap = Pixels::new(Encoding::BITMAP, Extent::new(3, 1, 1), Source::new(std::slice::from_ref(&bits)));
            gl.bitmap(&bitmap, [0.0; 2], [0.0, 1.0]).unwrap();
        }
        gl.draw_pixels(&Pixels::new(Encoding::RGBA_FLOAT, Extent::new(2, 1, 1), Source::new(&[GREEN, BLUE]))).unwrap();
        gl.assert_pixel(0, 0, [red, 1.0, 1.0, 1.0]);
        gl.assert_pixel(2, 0, CLEAR);
        gl.assert_pixel(0, 1, CLEAR);
        gl.assert_pixel(2, 1, [red, 1.0, 1.0, 1.0]);
        gl.assert_pixel(0, 2, [red, 1.0, 0.0, 1.0]);
        gl.assert_pixel(1, 2, [red, 0.0, 1.0, 1.0]);

        gl.enable(named(DEPTH_TEST)).unwrap();
        gl.draw_pixels(&Pixels::new(Encoding::DEPTH_FLOAT, Extent::new(1, 1, 1), Source::new(&[0.25f32]))).unwrap();
        assert!((gl.depth_at(0, 2) - 0.25).abs() < 1e-6);
    }
}

#[test]
fn all_draw_buffers_of_the_widest_format_see_the_same_depth_and_stencil_tests() {
    for mut gl in on_both_devices(FULL) {
        let buffers = attach_all(&mut gl, RGBA32F, 0);
        gl.enable(named(DEPTH_TEST)).unwrap();
        gl.enable(named(STENCIL_TEST)).unwrap();
        gl.stencil_op(named(KEEP), named(KEEP), named(INCR)).unwrap();
        quads(&mut gl, GREEN, -0.5, &[LEFT_HALF]);
        gl.flush().unwrap();
        quads(&mut gl, BLUE, 0.0, &[ALL]);
        gl.enable(named(SCISSOR_TEST)).unwrap();
        gl.scissor(0, 0, SIZE, 1).unwrap();
        gl.fill(WHITE);
        gl.disable(named(SCISSOR_TEST)).unwrap();
        for attachment in 0..buffers {
            gl.read_buffer(named(COLOR_ATTACHMENT0 + attachment)).unwrap();
            gl.assert_pixel(2, 8, GREEN);
            gl.assert_pixel(12, 8, BLUE);
            gl.assert_pixel(12, 0, WHITE);
        }
        assert_eq!([gl.stencil_at(2, 8), gl.stencil_at(12, 8)], [1, 1]);
    }
}

#[test]
fn alpha_is_coverage_in_all_draw_buffers() {
    for mut gl in on_both_devices(DrawableConfig { samples: 0, ..FULL }) {
        let buffers = attach_all(&mut gl, RGBA8, 4);
        gl.enable(named(SAMPLE_ALPHA_TO_COVERAGE)).unwrap();
        quads(&mut gl, [1.0, 1.0, 1.0, 0.0], 0.0, &[ALL]);
        quads(&mut gl, GREEN, 0.0, &[LEFT_HALF]);
        for attachment in 0..buffers {
            resolve(&mut gl, attachment);
            gl.assert_pixel(2, 8, GREEN);
            gl.assert_pixel(12, 8, CLEAR);
        }
    }
}

#[test]
fn a_query_counts_with_several_draw_buffers() {
    for mut gl in on_both_devices(FULL) {
        attach_all(&mut gl, RGBA8, 0);
        gl.draw_buffers(&Vec::from_iter((0..7).map(|n| named(COLOR_ATTACHMENT0 + n)))).unwrap();
        gl.enable(named(DEPTH_TEST)).unwrap();
        gl.begin_query(named(SAMPLES_PASSED), 1).unwrap();
        quads(&mut gl, GREEN, 0.0, &[LEFT_HALF, LEFT_HALF]);
        gl.end_query(named(SAMPLES_PASSED)).unwrap();
        assert_eq!(gl.get_query_object(1, named(QUERY_RESULT)).unwrap().ints(), [(SIZE * SIZE / 2) as i32]);
    }
}

#[test]
fn the_greatest_lod_bias_works_either_way() {
    for mut gl in on_both_devices(FULL) {
        let most = gl.integer(MAX_TEXTURE_LOD_BIAS) as f32;
        gl.enable(named(TEXTURE_2D)).unwrap();
        set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST_MIPMAP_NEAREST);
        for (level, color) in [RED, GREEN, BLUE].into_iter().enumerate() {
            let side = 4 >> level;
            let texels = [color; 16];
            let pixels = Pixels::new(Encoding::RGBA_FLOAT, Extent::new(side, side, 1), Source::new(&texels));
            gl.tex_image(named(TEXTURE_2D), level as i32, named(RGBA8), 0, &pixels).unwrap();
        }
        for bias in [-most, most] {
            gl.tex_parameter(named(TEXTURE_2D), named(TEXTURE_LOD_BIAS), Params::new([bias])).unwrap();
            // With the bias, this is level 1: two of level 0's four texels to a pixel.
            let reach = SIZE as f32 / 2.0 * (-bias).exp2();
            gl.begin(named(QUADS)).unwrap();
            for [x, y] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0f32]] {
                gl.tex_coord(Vec4::new(x * reach, y * reach, 0.0, 1.0)).unwrap();
                gl.vertex(Vec4::new(2.0 * x - 1.0, 2.0 * y - 1.0, 0.0, 1.0)).unwrap();
            }
            gl.end().unwrap();
            gl.assert_pixel(8, 8, GREEN);
        }
    }
}

#[test]
fn an_image_larger_than_the_least_devices_buffers_is_read_whole() {
    let [_, mut gl] = on_both_devices(FULL);
    // At 16 bytes a pixel, this is just over 256 MiB.
    let side = 4100;
    gl.bind_framebuffer(FramebufferTarget::Framebuffer, 1).unwrap();
    attach(&mut gl, 1, COLOR_ATTACHMENT0, RGBA32F, side as i32, 0);
    gl.fill(BLUE);
    gl.enable(named(SCISSOR_TEST)).unwrap();
    gl.scissor(0, side as i32 - 1, side, 1).unwrap();
    gl.fill(GREEN);
    let mut pixels = vec![CLEAR; (side * side) as usize];
    let extent = Extent::new(side, side, 1);
    gl.read_pixels(0, 0, PixelsMut::new(Encoding::RGBA_FLOAT, extent, Sink::new(&mut pixels))).unwrap();
    let first_of_row = |row: u32| pixels[(row * side) as usize];
    assert_eq!([0, side / 2, side - 2, side - 1].map(first_of_row), [BLUE, BLUE, BLUE, GREEN]);
}
