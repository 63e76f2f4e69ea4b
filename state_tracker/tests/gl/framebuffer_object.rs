//! Framebuffer objects, renderbuffers and blits.

use afterglow_state_tracker::ErrorCode::*;
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::objects::framebuffer::FramebufferTarget::{Draw, Framebuffer, Read};
use afterglow_state_tracker::objects::framebuffer::RenderbufferTarget::Renderbuffer;
use afterglow_state_tracker::objects::framebuffer::*;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels, PixelsMut};
use afterglow_state_tracker::state::Capability;
use afterglow_state_tracker::{AnyEnum, Listed, Params, Result, consts as gl};

use crate::harness::*;
use crate::texture_sampling::{set, textured};

/// Makes renderbuffer `name` and attaches it to the draw framebuffer.
pub fn attach(gl: &mut Gl, name: u32, point: u32, format: u32, side: i32, samples: i32) {
    gl.bind_renderbuffer_ext(Renderbuffer, name).unwrap();
    gl.renderbuffer_storage_multisample(Renderbuffer, samples, named(format), side, side).unwrap();
    gl.framebuffer_renderbuffer(Draw, named(point), AnyEnum(gl::RENDERBUFFER), name).unwrap();
}

/// A context that has framebuffer 1 bound, with a colour renderbuffer.
fn with_color(format: u32) -> Gl {
    let mut gl = Gl::new();
    gl.bind_framebuffer_ext(Framebuffer, 1).unwrap();
    attach(&mut gl, 1, gl::COLOR_ATTACHMENT0, format, SIZE as i32, 0);
    gl
}

fn define_2d(gl: &mut Gl, target: u32, level: i32, side: u32) -> Result<Listed> {
    let pixels = Pixels::new(Encoding::RGBA8, Extent::new(side, side, 1), Source::default());
    gl.tex_image(named(target), level, named(gl::RGBA8), 0, &pixels)
}

fn status(gl: &mut Gl) -> FramebufferStatus {
    gl.check_framebuffer_status(Framebuffer).unwrap()
}

fn cover(gl: &mut Gl, color: Color) {
    gl.color(color.into()).unwrap();
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
}

fn blit(gl: &mut Gl, [a, b, c, d]: [i32; 4], [e, f, g, h]: [i32; 4], mask: BufferMask, filter: BlitFilter) -> Result {
    gl.blit_framebuffer(a, b, c, d, e, f, g, h, mask, filter)
}

fn attachment_parameter(gl: &mut Gl, point: u32, name: u32) -> Result<u32> {
    Ok(gl.get_framebuffer_attachment_parameter(Framebuffer, AnyEnum(point), named(name))?.ints()[0] as u32)
}

#[test]
fn both_spellings_bind_a_name_never_generated() {
    let mut gl = Gl::new();
    gl.bind_framebuffer(Read, 6).unwrap();
    gl.bind_renderbuffer(Renderbuffer, 6).unwrap();
    assert_eq!([gl::READ_FRAMEBUFFER_BINDING, gl::RENDERBUFFER_BINDING].map(|name| gl.integer(name)), [6, 6]);
    gl.bind_framebuffer_ext(Read, 7).unwrap();
    assert_eq!([gl::DRAW_FRAMEBUFFER_BINDING, gl::READ_FRAMEBUFFER_BINDING].map(|name| gl.integer(name)), [0, 7]);
    gl.delete_framebuffers(&[7]).unwrap();
    assert_eq!(gl.integer(gl::READ_FRAMEBUFFER_BINDING), 0);

    let mut names = [0];
    gl.gen_framebuffers(&mut names).unwrap();
    assert!(!gl.is_framebuffer(names[0]).unwrap());
    gl.bind_framebuffer(Draw, names[0]).unwrap();
    assert!(gl.is_framebuffer(names[0]).unwrap());
}

#[test]
fn each_broken_rule_has_its_status() {
    use FramebufferStatus::*;
    let mut gl = Gl::new();
    gl.bind_framebuffer_ext(Framebuffer, 1).unwrap();
    assert_eq!(status(&mut gl), IncompleteMissingAttachment);
    assert_eq!(refusal(gl.clear(BufferMask::COLOR)), InvalidFramebufferOperation);
    for (format, side, expected) in
        [(gl::RGBA8, 0, IncompleteAttachment), (gl::DEPTH_COMPONENT, 4, IncompleteAttachment), (gl::RGBA8, 4, Complete)]
    {
        attach(&mut gl, 1, gl::COLOR_ATTACHMENT0, format, side, 0);
        assert_eq!(status(&mut gl), expected);
    }
    gl.read_buffer(named(gl::COLOR_ATTACHMENT1)).unwrap();

    gl.draw_buffer(named(gl::COLOR_ATTACHMENT1)).unwrap();
    assert_eq!(status(&mut gl), Complete, "under ARB_ES2_compatibility, a selected buffer needs no image");
    attach(&mut gl, 2, gl::COLOR_ATTACHMENT1, gl::RGBA8, 4, 4);
    assert_eq!(status(&mut gl), IncompleteMultisample);
    attach(&mut gl, 2, gl::COLOR_ATTACHMENT1, gl::RGBA8, 4, 0);
    attach(&mut gl, 3, gl::DEPTH_ATTACHMENT, gl::DEPTH_COMPONENT24, 4, 0);
    attach(&mut gl, 4, gl::STENCIL_ATTACHMENT, gl::STENCIL_INDEX8, 4, 0);
    assert_eq!(status(&mut gl), Complete);
}

#[test]
fn depth_and_stencil_may_be_different_images() {
    let formats = [
        (gl::DEPTH_COMPONENT16, gl::STENCIL_INDEX8),
        (gl::DEPTH_COMPONENT32, gl::STENCIL_INDEX8),
        (gl::DEPTH24_STENCIL8, gl::DEPTH24_STENCIL8),
    ];
    for (depth_format, stencil_format) in formats {
        let mut gl = with_color(gl::RGBA8);
        attach(&mut gl, 2, gl::DEPTH_ATTACHMENT, depth_format, SIZE as i32, 0);
        attach(&mut gl, 3, gl::STENCIL_ATTACHMENT, stencil_format, 2 * SIZE as i32, 0);
        gl.clear_stencil(4).unwrap();
        gl.clear(BufferMask::COLOR | BufferMask::DEPTH | BufferMask::STENCIL).unwrap();
        gl.enable(Capability::DepthTest).unwrap();
        gl.enable(Capability::StencilTest).unwrap();
        gl.stencil_op(named(gl::KEEP), named(gl::KEEP), named(gl::INCR)).unwrap();
        gl.translate(0.0, 0.0, 0.123_456).unwrap();
        gl.rect(-1.0, -1.0, 0.0, 1.0).unwrap();
        assert_eq!([gl.stencil_at(4, 8), gl.stencil_at(12, 8)], [5, 4]);
        assert!((gl.depth_at(4, 8) - 0.561_728).abs() < 1e-4 && gl.depth_at(12, 8) == 1.0);

        // The reads have ended the pass, and the next finds the very same depths.
        gl.depth_func(named(gl::EQUAL)).unwrap();
        cover(&mut gl, GREEN);
        gl.assert_pixel(4, 8, GREEN);
        gl.assert_pixel(12, 8, [0.0; 4]);

        // What another framebuffer does to one of the images is seen.
        gl.bind_framebuffer_ext(Framebuffer, 2).unwrap();
        gl.framebuffer_renderbuffer(Draw, named(gl::STENCIL_ATTACHMENT), AnyEnum(gl::RENDERBUFFER), 3).unwrap();
        gl.clear_stencil(9).unwrap();
        gl.clear(BufferMask::STENCIL).unwrap();
        gl.bind_framebuffer_ext(Framebuffer, 1).unwrap();
        gl.stencil_func(named(gl::EQUAL), 9, !0).unwrap();
        cover(&mut gl, BLUE);
        gl.assert_pixel(4, 8, BLUE);
        assert_eq!([gl.stencil_at(4, 8), gl.stencil_at(12, 8)], [10, 9]);
    }
}

#[test]
fn a_cube_map_holds_depth_that_is_drawn_sampled_and_compared() {
    let mut gl = textured(gl::TEXTURE_CUBE_MAP);
    gl.bind_texture(named(gl::TEXTURE_CUBE_MAP), 1).unwrap();
    set(&mut gl, gl::TEXTURE_CUBE_MAP, gl::TEXTURE_MIN_FILTER, gl::LINEAR);
    let faces = gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z;
    for face in faces {
        let pixels = Pixels::new(Encoding::DEPTH_FLOAT, Extent::new(2, 2, 1), Source::new(&[0.2f32; 4]));
        gl.tex_image(named(face), 0, named(gl::DEPTH_COMPONENT24), 0, &pixels).unwrap();
    }
    gl.bind_framebuffer_ext(Framebuffer, 1).unwrap();
    let face = gl::TEXTURE_CUBE_MAP_NEGATIVE_Y;
    gl.framebuffer_texture_2d(Draw, named(gl::DEPTH_ATTACHMENT), AnyEnum(face), 1, 0).unwrap();
    gl.clear_depth(0.6).unwrap();
    gl.clear(BufferMask::DEPTH).unwrap();
    gl.bind_framebuffer_ext(Framebuffer, 0).unwrap();

    let assert_grey = |gl: &mut Gl, y: f32, reference: f32, grey: f32| {
        gl.tex_coord([0.0, y, 0.0, reference].into()).unwrap();
        cover(gl, WHITE);
        gl.assert_pixel(8, 8, [grey, grey, grey, 1.0]);
    };
    assert_grey(&mut gl, 1.0, 0.4, 0.2);
    assert_grey(&mut gl, -1.0, 0.4, 0.6);
    set(&mut gl, gl::TEXTURE_CUBE_MAP, gl::TEXTURE_COMPARE_MODE, gl::COMPARE_R_TO_TEXTURE);
    assert_grey(&mut gl, 1.0, 0.4, 0.0);
    assert_grey(&mut gl, -1.0, 0.4, 1.0);
}

#[test]
fn each_base_format_keeps_its_own_components() {
    for (format, expected) in [
        (gl::ALPHA8, [0.0, 0.0, 0.0, 0.8]),
        (gl::LUMINANCE8, [0.2, 0.0, 0.0, 1.0]),
        (gl::LUMINANCE8_ALPHA8, [0.2, 0.0, 0.0, 0.8]),
        (gl::INTENSITY8, [0.2, 0.0, 0.0, 1.0]),
        (gl::R8, [0.2, 0.0, 0.0, 1.0]),
        (gl::RG16, [0.2, 0.4, 0.0, 1.0]),
        (gl::RGB16F, [0.2, 0.4, 0.6, 1.0]),
        (gl::SRGB8_ALPHA8, [0.2, 0.4, 0.6, 0.8]),
    ] {
        let mut gl = with_color(format);
        gl.fill([0.2, 0.4, 0.6, 0.8]);
        gl.assert_pixel(0, 0, expected);
        gl.fill([0.0; 4]);
        cover(&mut gl, [0.2, 0.4, 0.6, 0.8]);
        gl.assert_pixel(0, 0, expected);
    }
}

#[test]
fn a_copy_of_luminance_or_intensity_is_grey() {
    let whole = [0, 0, SIZE as i32, SIZE as i32];
    let to_texture = |gl: &mut Gl| {
        gl.copy_tex_image_2d(named(gl::TEXTURE_2D), 0, named(gl::RGBA8), 0, 0, SIZE as _, SIZE as _, 0).unwrap();
        gl.framebuffer_texture_2d(Draw, named(gl::COLOR_ATTACHMENT0), AnyEnum(gl::TEXTURE_2D), 1, 0).unwrap();
    };
    let copies: [&dyn Fn(&mut Gl); 3] = [
        &|gl| blit(gl, whole, whole, BufferMask::COLOR, BlitFilter::Nearest).unwrap(),
        &|gl| assert_eq!(gl.copy_pixels(0, 0, SIZE, SIZE, named(gl::COLOR)).unwrap(), Listed),
        &to_texture,
    ];
    for (format, alpha) in [(gl::LUMINANCE8, 1.0), (gl::LUMINANCE8_ALPHA8, 0.8), (gl::INTENSITY8, 0.2)] {
        // A scale that changes no 8-bit colour takes the copy through the CPU.
        for (copy, scale) in copies.iter().flat_map(|copy| [(copy, 1.0), (copy, 1.001)]) {
            let mut gl = with_color(format);
            gl.fill([0.2, 0.4, 0.6, 0.8]);
            gl.bind_texture(named(gl::TEXTURE_2D), 1).unwrap();
            gl.bind_framebuffer_ext(Draw, 2).unwrap();
            attach(&mut gl, 2, gl::COLOR_ATTACHMENT0, gl::RGBA8, SIZE as i32, 0);
            gl.pixel_transfer(named(gl::RED_SCALE), Params::from(scale)).unwrap();
            copy(&mut gl);
            gl.bind_framebuffer_ext(Read, 2).unwrap();
            gl.assert_pixel(1, 1, [0.2, 0.2, 0.2, alpha]);
        }
    }
}

#[test]
fn a_level_of_a_cube_face_is_drawn_to_and_may_be_redefined() {
    let (mut gl, face) = (Gl::new(), gl::TEXTURE_CUBE_MAP_NEGATIVE_Y);
    gl.bind_texture(named(gl::TEXTURE_CUBE_MAP), 5).unwrap();
    define_2d(&mut gl, face, 1, 4).unwrap();
    gl.bind_framebuffer_ext(Framebuffer, 1).unwrap();
    let point = named(gl::COLOR_ATTACHMENT0);
    assert_eq!(refusal(gl.framebuffer_texture_2d(Draw, point, AnyEnum(gl::TEXTURE_2D), 5, 1)), InvalidOperation);
    assert_eq!(refusal(gl.framebuffer_texture_2d(Draw, point, AnyEnum(face), 5, 99)), InvalidValue);
    gl.framebuffer_texture_2d(Draw, point, AnyEnum(face), 5, 1).unwrap();
    cover(&mut gl, RED);
    gl.assert_pixel(3, 3, RED);

    define_2d(&mut gl, face, 1, 8).unwrap();
    cover(&mut gl, GREEN);
    gl.assert_pixel(7, 7, GREEN);
    let names = [gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE];
    assert_eq!(names.map(|name| attachment_parameter(&mut gl, gl::COLOR_ATTACHMENT0, name).unwrap()), [1, face]);
    gl.delete_textures(&[5]).unwrap();
    assert_eq!(status(&mut gl), FramebufferStatus::IncompleteMissingAttachment);
}

#[test]
fn what_is_drawn_to_a_texture_is_sampled_from_it() {
    let mut gl = Gl::new();
    let target = named(gl::TEXTURE_2D);
    gl.bind_texture(target, 1).unwrap();
    gl.tex_parameter(target, named(gl::TEXTURE_MIN_FILTER), Params::new([gl::NEAREST])).unwrap();
    define_2d(&mut gl, gl::TEXTURE_2D, 0, 4).unwrap();
    gl.bind_framebuffer_ext(Framebuffer, 1).unwrap();
    gl.framebuffer_texture_2d(Draw, named(gl::COLOR_ATTACHMENT0), AnyEnum(gl::TEXTURE_2D), 1, 0).unwrap();
    cover(&mut gl, BLUE);
    gl.bind_framebuffer(Framebuffer, 0).unwrap();
    gl.enable(named(gl::TEXTURE_2D)).unwrap();
    cover(&mut gl, WHITE);
    gl.assert_pixel(8, 8, BLUE);
}

#[test]
fn several_draw_buffers_of_different_sizes_are_drawn_to_where_they_overlap() {
    let mut gl = with_color(gl::RGBA8);
    attach(&mut gl, 2, gl::COLOR_ATTACHMENT3, gl::RGB8, 8, 0);
    gl.draw_buffers(&[named(gl::COLOR_ATTACHMENT3), ColorBuffer::None, named(gl::COLOR_ATTACHMENT0)]).unwrap();
    cover(&mut gl, [0.0, 1.0, 0.0, 0.4]);
    gl.assert_pixel(7, 7, [0.0, 1.0, 0.0, 0.4]);
    gl.read_buffer(named(gl::COLOR_ATTACHMENT3)).unwrap();
    gl.assert_pixel(7, 7, GREEN);
}

#[test]
fn half_of_a_packed_image_can_be_attached_alone() {
    let mut gl = with_color(gl::RGBA8);
    attach(&mut gl, 2, gl::DEPTH_STENCIL_ATTACHMENT, gl::DEPTH24_STENCIL8, SIZE as i32, 0);
    gl.clear_stencil(9).unwrap();
    gl.clear_depth(0.0).unwrap();
    gl.clear(BufferMask::all()).unwrap();
    gl.framebuffer_renderbuffer(Draw, AttachmentPoint::Depth, AnyEnum(0), 0).unwrap();
    assert_eq!([gl::DEPTH_BITS, gl::STENCIL_BITS].map(|name| gl.integer(name)), [0, 8]);
    let both = attachment_parameter(&mut gl, gl::DEPTH_STENCIL_ATTACHMENT, gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    assert_eq!(refusal(both), InvalidOperation);

    gl.enable(Capability::DepthTest).unwrap();
    gl.clear_depth(1.0).unwrap();
    gl.clear(BufferMask::DEPTH).unwrap();
    cover(&mut gl, GREEN);
    gl.assert_pixel(0, 0, GREEN);
    gl.framebuffer_renderbuffer(Draw, AttachmentPoint::Depth, AnyEnum(gl::RENDERBUFFER), 2).unwrap();
    assert_eq!((gl.depth_at(0, 0), gl.stencil_at(0, 0)), (0.0, 9));
}

#[test]
fn a_blit_flips_stretches_filters_and_is_scissored() {
    let mut gl = with_color(gl::RGBA8);
    gl.fill(BLACK);
    gl.enable(Capability::ScissorTest).unwrap();
    gl.scissor(1, 0, 1, 1).unwrap();
    gl.fill(WHITE);
    gl.scissor(0, 0, 3, 1).unwrap();
    gl.bind_framebuffer(Draw, 0).unwrap();
    // The centres of the four pixels fall at x = 1.75, 1.25, 0.75 and 0.25 in the source.
    blit(&mut gl, [0, 0, 2, 1], [4, 0, 0, 1], BufferMask::COLOR, BlitFilter::Linear).unwrap();
    gl.bind_framebuffer(Read, 0).unwrap();
    gl.assert_pixel(1, 0, [0.75, 0.75, 0.75, 1.0]);
    gl.assert_pixel(2, 0, [0.25, 0.25, 0.25, 1.0]);
    gl.assert_pixel(3, 0, [0.0; 4]);
    let widest = [i32::MIN, i32::MIN, i32::MAX, i32::MAX];
    blit(&mut gl, widest, widest, BufferMask::COLOR, BlitFilter::Nearest).unwrap();
    gl.assert_pixel(1, 0, [0.75, 0.75, 0.75, 1.0]);
    assert_eq!(refusal(blit(&mut gl, [0; 4], [0; 4], BufferMask::DEPTH, BlitFilter::Linear)), InvalidOperation);
    assert_eq!(refusal(blit(&mut gl, [0; 4], [0; 4], BufferMask::all(), BlitFilter::Nearest)), InvalidValue);
}

#[test]
fn a_multisampled_object_is_read_only_through_a_blit() {
    let mut gl = with_color(gl::RGBA8);
    attach(&mut gl, 1, gl::COLOR_ATTACHMENT0, gl::RGBA8, 16, 4);
    attach(&mut gl, 2, gl::DEPTH_STENCIL_ATTACHMENT, gl::DEPTH24_STENCIL8, 16, 4);
    assert_eq!([gl::SAMPLE_BUFFERS, gl::SAMPLES].map(|name| gl.integer(name)), [1, 4]);
    gl.clear_stencil(7).unwrap();
    gl.clear(BufferMask::all()).unwrap();
    // It covers the left half of each pixel in column 8.
    gl.rect(-1.0, -1.0, 1.0 / 16.0, 1.0).unwrap();
    let mut pixel = [0u8; 4];
    let room = PixelsMut::new(Encoding::RGBA8, Extent::new(1, 1, 1), Sink::new(&mut pixel));
    assert_eq!(refusal(gl.read_pixels(0, 0, room)), InvalidOperation);

    gl.bind_framebuffer(Draw, 0).unwrap();
    let (whole, mask) = ([0, 0, 16, 16], BufferMask::COLOR | BufferMask::STENCIL);
    assert_eq!(refusal(blit(&mut gl, whole, [0, 0, 8, 8], mask, BlitFilter::Nearest)), InvalidOperation);
    blit(&mut gl, whole, whole, mask, BlitFilter::Nearest).unwrap();
    gl.bind_framebuffer(Read, 0).unwrap();
    gl.assert_pixel(8, 3, [0.5; 4]);
    assert_eq!(gl.stencil_at(8, 3), 7);
}

#[test]
fn renderbuffers_check_and_report_their_storage() {
    let mut gl = Gl::new();
    assert_eq!(refusal(gl.renderbuffer_storage(Renderbuffer, named(gl::RGBA8), 1, 1)), InvalidOperation);
    gl.bind_renderbuffer_ext(Renderbuffer, 1).unwrap();
    for format in [gl::COMPRESSED_RGB, gl::COLOR_INDEX8_EXT, gl::HILO_NV, gl::SIGNED_RGBA_NV] {
        assert_eq!(refusal(gl.renderbuffer_storage(Renderbuffer, named(format), 1, 1)), InvalidEnum);
    }
    assert_eq!(refusal(gl.renderbuffer_storage(Renderbuffer, named(gl::RGBA8), -1, 1)), InvalidValue);
    assert_eq!(refusal(gl.renderbuffer_storage(Renderbuffer, named(gl::RGBA8), 1, i32::MAX)), InvalidValue);
    gl.renderbuffer_storage(Renderbuffer, named(gl::DEPTH24_STENCIL8), 5, 3).unwrap();
    let names = {
        use RenderbufferParameterName::*;
        [Width, Height, InternalFormat, Samples, RedSize, GreenSize, BlueSize, AlphaSize, DepthSize, StencilSize]
    };
    let values = names.into_iter().map(|name| gl.get_renderbuffer_parameter(Renderbuffer, name));
    let values: Vec<_> = values.map(|value| value.unwrap().ints()[0]).collect();
    assert_eq!(values, [5, 3, gl::DEPTH24_STENCIL8 as i32, 0, 0, 0, 0, 0, 24, 8]);
}

#[test]
fn the_default_framebuffer_describes_its_buffers() {
    let mut gl = Gl::new();
    let kind = gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE;
    assert_eq!(attachment_parameter(&mut gl, gl::BACK_LEFT, kind).unwrap(), gl::FRAMEBUFFER_DEFAULT);
    assert_eq!(attachment_parameter(&mut gl, gl::BACK_RIGHT, kind).unwrap(), gl::NONE);
    assert_eq!(attachment_parameter(&mut gl, gl::DEPTH, gl::FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE).unwrap(), 24);
    assert_eq!(refusal(attachment_parameter(&mut gl, gl::COLOR_ATTACHMENT0, kind)), InvalidEnum);
    assert_eq!(refusal(gl.framebuffer_renderbuffer(Draw, AttachmentPoint::Depth, AnyEnum(0), 0)), InvalidOperation);
}

#[test]
fn drawing_reaches_only_the_attached_slice_or_layer() {
    for target in [gl::TEXTURE_3D, gl::TEXTURE_2D_ARRAY] {
        let mut gl = Gl::new();
        let point = named(gl::COLOR_ATTACHMENT0);
        gl.bind_texture(named(target), 1).unwrap();
        gl.image(target, 0, gl::RGBA8, [2, 2, 3], &[[255, 0, 0, 255]; 12]);
        gl.bind_framebuffer_ext(Framebuffer, 1).unwrap();
        match target {
            gl::TEXTURE_3D => gl.framebuffer_texture_3d(Framebuffer, point, AnyEnum(target), 1, 0, 1).unwrap(),
            _ => gl.framebuffer_texture_layer(Framebuffer, point, 1, 0, 1).unwrap(),
        }
        let layer = attachment_parameter(&mut gl, gl::COLOR_ATTACHMENT0, gl::FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER);
        assert_eq!(layer.unwrap(), 1);
        cover(&mut gl, GREEN);
        for (layer, color) in [(0, RED), (1, GREEN), (2, RED)] {
            gl.framebuffer_texture_layer(Framebuffer, point, 1, 0, layer).unwrap();
            gl.assert_pixel(1, 1, color);
        }
        gl.framebuffer_texture_layer(Framebuffer, point, 1, 0, 3).unwrap();
        assert_eq!(refusal(gl.clear(BufferMask::COLOR)), InvalidFramebufferOperation);
    }
}

#[test]
fn a_saturating_blend_reads_the_intensity_that_the_draw_before_left() {
    let mut gl = with_color(gl::INTENSITY8);
    gl.clear(BufferMask::COLOR).unwrap();
    gl.enable(Capability::Blend).unwrap();
    gl.blend_func(named(gl::SRC_ALPHA_SATURATE), named(gl::ONE)).unwrap();
    for _ in 0..2 {
        cover(&mut gl, [0.6, 0.0, 0.0, 1.0]);
    }
    gl.assert_pixel(8, 8, [0.6 + 0.6 * 0.4, 0.0, 0.0, 1.0]);
}

#[test]
fn a_logic_op_works_on_each_sample() {
    let mut gl = Gl::with(Drawable::offscreen(DrawableConfig { samples: 4, ..FULL }, [SIZE; 2]));
    gl.use_window_coordinates();
    // Half of the samples of column 8 become white. Their mean, 0x80, has none of the bits of 0x7f.
    gl.rect(0.0, 0.0, 8.5, 16.0).unwrap();
    gl.enable(Capability::ColorLogicOp).unwrap();
    gl.logic_op(named(gl::AND)).unwrap();
    gl.color([127.0 / 255.0; 4].into()).unwrap();
    gl.rect(0.0, 0.0, 16.0, 16.0).unwrap();
    gl.assert_pixel(4, 8, [127.0 / 255.0; 4]);
    gl.assert_pixel(8, 8, [63.5 / 255.0; 4]);
}

#[test]
fn a_copy_into_a_luminance_attachment_follows_the_draws_to_it() {
    let mut gl = Gl::new();
    gl.fill([0.2, 0.0, 0.0, 0.6]);
    gl.bind_texture(named(gl::TEXTURE_2D), 1).unwrap();
    gl.image(gl::TEXTURE_2D, 0, gl::LUMINANCE8_ALPHA8, [2, 1], &[[0; 4]; 2]);
    gl.bind_framebuffer_ext(Draw, 1).unwrap();
    gl.framebuffer_texture_2d(Draw, named(gl::COLOR_ATTACHMENT0), named(gl::TEXTURE_2D), 1, 0).unwrap();
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.copy_tex_sub_image_2d(named(gl::TEXTURE_2D), 0, 1, 0, 0, 0, 1, 1).unwrap();
    assert_eq!(gl.texels(gl::TEXTURE_2D, 0), [[255, 0, 0, 255], [51, 0, 0, 153]]);
}
