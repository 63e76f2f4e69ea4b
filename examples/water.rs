//! Water from texture shaders: a map of ripples moves the coordinates at which the shore's reflection is looked up.

#![forbid(unsafe_code)]

use std::f32::consts::TAU;

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::{FloatExt, Vec2, Vec3, uvec2, vec2, vec3};
use image::{Rgb, RgbImage};

const RIPPLE_UNIT: u32 = 0;
const SHORE_UNIT: u32 = 1;
const SIDE: u32 = 256;

/// The point of the unit square at which a texel is.
fn point(x: u32, y: u32) -> Vec2 {
    (uvec2(x, y).as_vec2() + 0.5) / SIDE as f32
}

/// Mountains at sunset, with the waterline at y = 0.
fn shore(noise: &FastNoiseLite, at: Vec2) -> Vec3 {
    let from_sun = ((at - vec2(0.62, 0.48)) * vec2(2.67, 1.0)).length();
    let glow = vec3(0.5, 0.3, 0.1) * (-4.0 * from_sun).exp() + 0.6 * (1.0 - from_sun.smoothstep(0.09, 0.11));
    let mut color = vec3(1.0, 0.55, 0.3).lerp(vec3(0.2, 0.25, 0.55), at.y.smoothstep(0.2, 1.1)) + glow;
    for (height, tint) in [(0.36, vec3(0.55, 0.3, 0.4)), (0.22, vec3(0.3, 0.18, 0.32)), (0.08, vec3(0.1, 0.09, 0.18))] {
        let ridge = height + 0.13 * noise.get_noise_2d(300.0 * at.x, 4000.0 * height);
        color = tint.lerp(color, (at.y - ridge).smoothstep(-0.004, 0.004));
    }
    color
}

/// The water's slope along s and t, from -1 to 1, and how much light it reflects. Whole waves fit the square, so it tiles.
fn ripple(at: Vec2) -> [f32; 3] {
    let waves = [vec2(1.0, 3.0), vec2(-2.0, 5.0), vec2(3.0, 7.0), vec2(-5.0, 11.0), vec2(4.0, -2.0)];
    let slope: Vec2 = waves.iter().map(|wave| 0.25 * wave.normalize() * (TAU * wave.dot(at) + wave.x).cos()).sum();
    [slope.x, slope.y, 0.5 + 0.5 * slope.y]
}

fn start(gl: &Context) -> runner::Result {
    let mut noise = FastNoiseLite::new();
    noise.set_fractal_type(Some(FractalType::FBm));
    let color = |x, y| Rgb((255.0 * shore(&noise, point(x, SIDE - 1 - y))).as_u8vec3().into());
    gl.active_texture(SHORE_UNIT);
    gl.bind_texture(TextureTarget::Texture2d, 1);
    gl.tex_image_from(ImageTarget::Texture2d, &RgbImage::from_fn(SIDE, SIDE, color));
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::MinFilter(Filter::Linear));
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::WrapS(Wrap::MirroredRepeat));
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::WrapT(Wrap::MirroredRepeat));
    gl.tex_env(TexEnv::PreviousTextureInput(InputUnit(RIPPLE_UNIT)));
    gl.tex_env(TexEnv::OffsetTextureMatrix([0.04, 0.0, 0.0, 0.16]));
    gl.tex_env(TexEnv::OffsetTextureScale(0.5));
    gl.tex_env(TexEnv::OffsetTextureBias(0.55));

    let ripples = Vec::from_iter((0..SIDE * SIDE).flat_map(|n| ripple(point(n % SIDE, n / SIDE))));
    let (target, internal) = (ImageTarget::Texture2d, InternalFormat::Dsdt8Mag8);
    gl.active_texture(RIPPLE_UNIT);
    gl.bind_texture(TextureTarget::Texture2d, 2);
    // The smaller levels average the ripples away, which calms the water in the distance.
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::GenerateMipmap(true));
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::MinFilter(Filter::LinearMipmapLinear));
    gl.tex_image(target, 0, internal, [SIDE, SIDE], 0, PixelFormat::DsdtMag, PixelType::Float, &ripples[..]);
    gl.tex_env(TexEnv::ShaderOperation(ShaderOperation::Texture2d));

    gl.active_texture(SHORE_UNIT);
    gl.enable(Capability::TextureShader);
    Ok(gl.get_error()?)
}

/// Draws the shore from the middle of the window to its `edge`, which is 1 for the top or -1 for the bottom.
fn draw_half(gl: &Context, edge: f32, seconds: f32) {
    gl.begin(Primitive::Quads);
    for [x, y] in [[-1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [-1.0, 1.0]] {
        // Dividing by q lays the ripples flat, out to the far shore.
        let q = y + 0.12;
        gl.multi_tex_coord(RIPPLE_UNIT, [0.6 * x, 1.2 + 0.08 * seconds * q, 0.0, q]);
        gl.multi_tex_coord(SHORE_UNIT, [0.5 * x + 0.5, y]);
        gl.vertex([x, edge * y]);
    }
    gl.end();
}

fn draw((): &mut (), gl: &Context, &Frame { seconds, .. }: &Frame) {
    gl.tex_env(TexEnv::ShaderOperation(ShaderOperation::Texture2d));
    gl.color([1.0, 1.0, 1.0]);
    draw_half(gl, 1.0, seconds);

    gl.tex_env(TexEnv::ShaderOperation(ShaderOperation::OffsetTexture2dScale));
    gl.color([0.75, 0.9, 1.0]);
    draw_half(gl, -1.0, seconds);
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Texture shaders").run_with(start, draw)
}
