//! The default framebuffer: swaps, buffer selection, clears and accumulation.

use std::sync::{Arc, Mutex};

use afterglow_renderer::{Aspect, Image, Recorder};
use afterglow_state_tracker::ErrorCode::*;
use afterglow_state_tracker::objects::framebuffer::*;
use afterglow_state_tracker::state::{AttribMask, Capability};
use afterglow_state_tracker::{AnyEnum, consts as gl};

use crate::harness::*;

/// What a window would show, and its size.
#[derive(Clone, Default)]
struct Screen(Arc<Mutex<Shown>>);

#[derive(Default)]
struct Shown {
    size: [u32; 2],
    scale: u32,
    /// The size and the first texel of each image presented.
    frames: Vec<([u32; 2], [u8; 4])>,
}

impl Window for Screen {
    fn size(&mut self) -> [u32; 2] {
        self.0.lock().unwrap().size
    }

    fn scale(&self) -> u32 {
        self.0.lock().unwrap().scale
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image, _: Update) {
        let texels = recorder.read_texture(image, Aspect::Color, image.rect()).unwrap();
        self.0.lock().unwrap().frames.push((image.size(), texels[..4].try_into().unwrap()));
    }
}

impl Screen {
    fn open(config: DrawableConfig) -> (Self, Gl) {
        let screen = Self(Arc::new(Mutex::new(Shown { size: [8, 8], scale: 1, frames: Vec::new() })));
        let gl = Gl::with(Drawable::with_window(config, Box::new(screen.clone())));
        (screen, gl)
    }

    fn take_frames(&self) -> Vec<([u32; 2], [u8; 4])> {
        std::mem::take(&mut self.0.lock().unwrap().frames)
    }
}

fn swap(gl: &mut Gl) {
    let drawable = gl.drawable.clone();
    gl.swap_buffers(&drawable);
}

#[track_caller]
fn assert_sides(gl: &mut Gl, x: i32, front: Color, back: Color) {
    gl.read_buffer(named(gl::FRONT)).unwrap();
    gl.assert_pixel(x, 0, front);
    gl.read_buffer(named(gl::BACK)).unwrap();
    gl.assert_pixel(x, 0, back);
}

#[test]
fn both_buffers_keep_their_pictures_after_a_swap() {
    for samples in [0, 4] {
        let mut gl = Gl::with(Drawable::offscreen(DrawableConfig { samples, ..FULL }, [SIZE; 2]));
        gl.fill(RED);
        swap(&mut gl);
        assert_sides(&mut gl, 0, RED, RED);
        gl.fill(GREEN);
        assert_sides(&mut gl, 0, RED, GREEN);

        swap(&mut gl);
        gl.enable(Capability::ScissorTest).unwrap();
        gl.scissor(0, 0, 1, 1).unwrap();
        gl.fill(BLUE);
        assert_sides(&mut gl, 0, GREEN, BLUE);
        assert_sides(&mut gl, 1, GREEN, GREEN);

        swap(&mut gl);
        gl.draw_buffer(named(gl::FRONT)).unwrap();
        gl.fill(WHITE);
        assert_sides(&mut gl, 0, WHITE, BLUE);
        assert_sides(&mut gl, 1, GREEN, GREEN);
    }
}

#[test]
fn front_and_back_draws_to_both() {
    let mut gl = Gl::new();
    gl.draw_buffer(named(gl::FRONT_AND_BACK)).unwrap();
    gl.color(GREEN.into()).unwrap();
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    assert_sides(&mut gl, 3, GREEN, GREEN);
}

#[test]
fn both_sides_take_the_first_of_a_shaders_colours() {
    let mut gl = Gl::new();
    let (program, shader) = (gl.create_program().unwrap(), gl.create_shader(named(gl::FRAGMENT_SHADER)).unwrap());
    gl.shader_source(shader, &["void main() { gl_FragData[0] = gl_Color; gl_FragData[1] = vec4(1.0); }"]).unwrap();
    gl.compile_shader(shader).unwrap();
    gl.attach_shader(program, shader).unwrap();
    gl.link_program(program).unwrap();
    gl.use_program(program).unwrap();
    gl.color(GREEN.into()).unwrap();
    for (buffers, back) in [(&[gl::FRONT_AND_BACK][..], GREEN), (&[gl::FRONT_LEFT, gl::BACK_LEFT], WHITE)] {
        match *buffers {
            [buffer] => gl.draw_buffer(named(buffer)).unwrap(),
            _ => gl.draw_buffers(&buffers.iter().copied().map(named).collect::<Vec<_>>()[..]).unwrap(),
        };
        gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
        assert_sides(&mut gl, 3, GREEN, back);
    }
}

#[test]
fn a_resized_drawable_keeps_what_both_sizes_hold() {
    for samples in [0, 4] {
        let mut gl = Gl::with(Drawable::offscreen(DrawableConfig { samples, ..FULL }, [SIZE; 2]));
        gl.fill(RED);
        swap(&mut gl);
        gl.clear_stencil(0x5a).unwrap();
        gl.clear(BufferMask::STENCIL).unwrap();
        gl.fill(GREEN);
        gl.drawable.resize([2 * SIZE, SIZE / 2]);
        assert_sides(&mut gl, 3, RED, GREEN);
        assert_eq!((gl.depth_at(3, 3), gl.stencil_at(3, 3)), (1.0, 0x5a));
    }
}

#[test]
fn a_flush_shows_the_front_buffer_only_if_it_was_drawn_to() {
    let (screen, mut gl) = Screen::open(FULL);
    gl.fill(RED);
    gl.flush().unwrap();
    assert_eq!(screen.take_frames(), []);
    gl.draw_buffer(named(gl::FRONT)).unwrap();
    for color in [GREEN, BLUE] {
        gl.fill(color);
        gl.flush().unwrap();
        gl.finish().unwrap();
    }
    assert_eq!(screen.take_frames(), [([8, 8], [0, 255, 0, 255]), ([8, 8], [0, 0, 255, 255])]);
}

#[test]
fn a_resize_is_noticed_at_a_swap_and_at_a_new_viewport() {
    let (screen, mut gl) = Screen::open(FULL);
    screen.0.lock().unwrap().size = [12, 4];
    swap(&mut gl);
    assert_eq!(gl.drawable.size(), [12, 4]);
    assert_eq!(gl.get(AnyEnum(gl::VIEWPORT)).unwrap().ints(), [0, 0, 8, 8]);
    screen.0.lock().unwrap().size = [20, 20];
    gl.viewport(0, 0, 20, 20).unwrap();
    gl.fill(GREEN);
    gl.assert_pixel(19, 19, GREEN);
}

#[test]
fn a_scaled_drawable_keeps_its_coordinates() {
    let (screen, mut gl) = Screen::open(FULL);
    screen.0.lock().unwrap().scale = 3;
    gl.fill(RED);
    gl.enable(Capability::ScissorTest).unwrap();
    gl.scissor(2, 2, 1, 1).unwrap();
    gl.fill(GREEN);
    for (x, color) in [(1, RED), (2, GREEN), (3, RED)] {
        gl.assert_pixel(x, 2, color);
    }
    swap(&mut gl);
    assert_eq!(screen.take_frames(), [([24, 24], [255, 0, 0, 255])]);
}

#[test]
fn a_drawable_without_alpha_reads_as_opaque() {
    let mut gl = Gl::with(Drawable::offscreen(DrawableConfig::default(), [4, 4]));
    gl.fill([0.0, 1.0, 0.0, 0.25]);
    gl.assert_pixel(0, 0, GREEN);
    let values = [gl::ALPHA_BITS, gl::DEPTH_BITS, gl::DOUBLEBUFFER, gl::DRAW_BUFFER].map(|name| gl.integer(name));
    assert_eq!(values, [0, 0, 0, gl::FRONT as i32]);
    assert_eq!(refusal(gl.draw_buffer(named(gl::BACK))), InvalidOperation);
    assert_eq!(refusal(gl.accum(AccumOp::Load, 1.0)), InvalidOperation);
}

#[test]
fn a_context_without_a_drawable_is_incomplete() {
    let mut gl = context_on(shared_device(), None);
    assert_eq!(gl.check_framebuffer_status(FramebufferTarget::Draw).unwrap(), FramebufferStatus::Undefined);
    assert_eq!(refusal(gl.clear(BufferMask::COLOR)), InvalidFramebufferOperation);
}

#[test]
fn two_contexts_share_a_drawable() {
    let mut first = Gl::new();
    first.finish().unwrap();
    let mut second = Gl::with(first.drawable.clone());
    second.fill(GREEN);
    swap(&mut second);
    first.fill(BLUE);
    first.flush().unwrap();
    assert_sides(&mut second, 0, GREEN, BLUE);
}

#[test]
fn selection_refuses_what_does_not_exist() {
    let mut gl = Gl::new();
    for buffer in [gl::RIGHT, gl::AUX0, gl::COLOR_ATTACHMENT0] {
        assert_eq!(refusal(gl.draw_buffer(named(buffer))), InvalidOperation);
        assert_eq!(refusal(gl.read_buffer(named(buffer))), InvalidOperation);
    }
    assert_eq!(refusal(gl.draw_buffers(&[named(gl::BACK)])), InvalidOperation);
    assert_eq!(refusal(gl.draw_buffers(&[named(gl::BACK_LEFT); 2])), InvalidOperation);
    assert_eq!(refusal(gl.draw_buffers(&[ColorBuffer::None; 9])), InvalidValue);
    assert_eq!(gl.integer(gl::DRAW_BUFFER0), gl::BACK as i32);
}

#[test]
fn the_attribute_stack_restores_the_selected_buffers() {
    let mut gl = Gl::new();
    gl.push_attrib(AttribMask::COLOR_BUFFER | AttribMask::PIXEL_MODE).unwrap();
    gl.draw_buffer(ColorBuffer::None).unwrap();
    gl.read_buffer(named(gl::FRONT)).unwrap();
    gl.pop_attrib().unwrap();
    assert_eq!([gl::DRAW_BUFFER, gl::READ_BUFFER].map(|name| gl.integer(name)), [gl::BACK as i32; 2]);
}

#[test]
fn a_clear_heeds_every_mask() {
    let mut gl = Gl::new();
    gl.color_mask(true, false, true, false).unwrap();
    gl.depth_mask(false).unwrap();
    gl.stencil_mask(0x0f).unwrap();
    gl.clear_color(1.0, 1.0, 0.5, 1.0).unwrap();
    gl.clear_depth(0.5).unwrap();
    gl.clear_stencil(0x1a5).unwrap();
    gl.clear(BufferMask::all()).unwrap();
    gl.assert_pixel(0, 0, [1.0, 0.0, 0.5, 0.0]);
    assert_eq!((gl.depth_at(0, 0), gl.stencil_at(0, 0)), (1.0, 0x05));
    assert_eq!(refusal(gl.clear(BufferMask::from_bits_retain(1))), InvalidValue);
}

#[test]
fn accumulation_follows_its_formulas() {
    for samples in [0, 4] {
        let mut gl = Gl::with(Drawable::offscreen(DrawableConfig { samples, ..FULL }, [SIZE; 2]));
        gl.fill([1.0, 0.4, 0.0, 1.0]);
        gl.accum(AccumOp::Load, 0.5).unwrap();
        gl.fill([0.0, 1.0, 1.0, 0.0]);
        gl.accum(AccumOp::Accum, -0.4).unwrap();
        gl.accum(AccumOp::Mult, -1.5).unwrap();
        gl.accum(AccumOp::Add, 0.1).unwrap();
        // The buffer holds (-0.65, 0.4, 0.7, -0.65).
        gl.accum(AccumOp::Return, 2.0).unwrap();
        gl.assert_pixel(5, 5, [0.0, 0.8, 1.0, 0.0]);

        gl.enable(Capability::ScissorTest).unwrap();
        gl.scissor(0, 0, 1, 1).unwrap();
        gl.color_mask(true, false, false, false).unwrap();
        gl.accum(AccumOp::Return, -1.0).unwrap();
        gl.assert_pixel(0, 0, [0.65, 0.8, 1.0, 0.0]);
        gl.assert_pixel(1, 0, [0.0, 0.8, 1.0, 0.0]);
    }
}

#[test]
fn many_small_shares_accumulate_to_the_whole() {
    let mut gl = Gl::new();
    gl.fill([0.8, 0.4, 0.2, 1.0]);
    (0..8).for_each(|_| _ = gl.accum(AccumOp::Accum, 0.125).unwrap());
    gl.fill(BLACK);
    gl.accum(AccumOp::Return, 1.0).unwrap();
    gl.assert_pixel(0, 0, [0.8, 0.4, 0.2, 1.0]);
    // A draw after it is under GL's state again.
    gl.color(GREEN.into()).unwrap();
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.assert_pixel(0, 0, GREEN);
}
