//! Bump mapping as a GeForce did it: a `!!VP1.0` program finds the light, and register combiners take its dot products.

#![forbid(unsafe_code)]

use afterglow::runner::{self, Frame, Runner};
use afterglow::{CombinerMapping::*, CombinerRegister::*, CombinerVariable::*, *};
use fastnoise_lite::FastNoiseLite;
use glam::{FloatExt, Vec2, Vec3, uvec2, vec2, vec3};
use image::{Rgb, RgbImage};

const NORMAL_MAP: CombinerRegister = Texture0;
const GLAZE: CombinerRegister = Texture1;
const TO_LIGHT: CombinerRegister = PrimaryColor;
const HALF_VECTOR: CombinerRegister = SecondaryColor;
const AMBIENT: CombinerRegister = Constant0;

const EYE: Vec3 = vec3(1.0, -0.7, 2.6);

/// A place on a wall of glazed bricks.
struct Place {
    height: f32,
    color: Vec3,
}

fn wall(noise: &FastNoiseLite, at: Vec2) -> Place {
    let row = (10.0 * at.y).floor();
    let in_bricks = vec2(6.0 * at.x + 0.5 * row, 10.0 * at.y);
    let from_middle = (in_bricks.fract_gl() - 0.5).abs();
    let from_joint = ((0.5 - from_middle) * vec2(2.0, 1.0)).min_element();
    let shade = noise.get_noise_2d(900.0 * in_bricks.x.floor(), 700.0 * row);
    let glaze = vec3(0.05, 0.42, 0.38).lerp(vec3(0.2, 0.45, 0.75), 0.5 + 0.6 * shade);
    Place {
        height: 0.008 * from_joint.smoothstep(0.03, 0.2) + 0.001 * noise.get_noise_2d(1500.0 * at.x, 1500.0 * at.y),
        color: vec3(0.45, 0.4, 0.35).lerp(glaze, from_joint.smoothstep(0.03, 0.06)),
    }
}

/// The wall's normal, with -1 to 1 as 0 to 1.
fn packed_normal(noise: &FastNoiseLite, at: Vec2) -> Vec3 {
    const STEP: f32 = 0.001;
    let slope = |step: Vec2| (wall(noise, at + step).height - wall(noise, at - step).height) / (2.0 * STEP);
    0.5 * vec3(-slope(STEP * Vec2::X), -slope(STEP * Vec2::Y), 1.0).normalize() + 0.5
}

/// Gives a texture unit the `color` of each point of the unit square.
fn paint_unit(gl: &Context, unit: u32, color: impl Fn(Vec2) -> Vec3) {
    const SIDE: u32 = 512;
    let point = |x, y| uvec2(x, SIDE - 1 - y).as_vec2() / SIDE as f32;
    let image = RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb((255.0 * color(point(x, y))).as_u8vec3().into()));
    gl.active_texture(unit);
    gl.bind_texture(TextureTarget::Texture2d, unit + 1);
    gl.tex_image_from(ImageTarget::Texture2d, &image);
    gl.enable(Capability::Texture2d);
}

/// Sets the colour half of a general combiner.
fn set_combiner(gl: &Context, stage: u32, inputs: [(CombinerRegister, CombinerMapping); 4], output: CombinerOutput) {
    for (variable, (register, mapping)) in [A, B, C, D].into_iter().zip(inputs) {
        gl.combiner_input(stage, CombinerPortion::Rgb, variable, register, mapping, CombinerUsage::Rgb);
    }
    gl.combiner_output(stage, CombinerPortion::Rgb, output);
}

fn set_combiners(gl: &Context) {
    const STAGES: u32 = 7;
    let (diffuse, specular) = (Spare0, Spare1);
    gl.combiner_parameter(CombinerParameter::NumGeneralCombiners(STAGES));
    gl.combiner_parameter(CombinerParameter::ConstantColor0([0.05, 0.05, 0.08, 1.0]));

    let vectors = [NORMAL_MAP, TO_LIGHT, NORMAL_MAP, HALF_VECTOR].map(|register| (register, ExpandNormal));
    let dots = CombinerOutput { ab: diffuse, cd: specular, ab_is_dot: true, cd_is_dot: true, ..Default::default() };
    set_combiner(gl, 0, vectors, dots);
    // There is no power function, so each further stage squares the highlight.
    for stage in 1..STAGES {
        set_combiner(
            gl,
            stage,
            [(specular, UnsignedIdentity); 4],
            CombinerOutput { ab: specular, ..Default::default() },
        );
    }

    // The last combiner gives A×B + (1 − A)×C + D: white in the highlight, and the lit glaze elsewhere.
    let inputs = [(A, specular), (C, ETimesF), (D, AMBIENT), (E, diffuse), (F, GLAZE)];
    for (variable, register) in inputs {
        gl.final_combiner_input(variable, register, UnsignedIdentity, CombinerUsage::Rgb);
    }
    gl.final_combiner_input(B, Zero, UnsignedInvert, CombinerUsage::Rgb);
    gl.enable(Capability::RegisterCombiners);
}

fn start(gl: &Context) -> runner::Result {
    let noise = FastNoiseLite::new();
    paint_unit(gl, 0, |at| packed_normal(&noise, at));
    paint_unit(gl, 1, |at| wall(&noise, at).color);
    set_combiners(gl);

    gl.load_program_nv(ProgramTarget::Vertex, 1, include_str!("programs/combiners.vp"));
    gl.bind_program_arb(ProgramTarget::Vertex, 1);
    gl.track_matrix_nv(0, TrackedMatrix::ModelviewProjection, TrackTransform::Identity);
    gl.program_parameters_nv(5, &[EYE.extend(1.0).into(), [0.5; 4]]);
    gl.enable(Capability::VertexProgram);
    Ok(gl.get_error()?)
}

fn draw((): &mut (), gl: &Context, &Frame { seconds, .. }: &Frame) {
    let circle = 0.7 * Vec2::from_angle(seconds + 2.2);
    gl.program_parameter_nv(4, [circle.x, circle.y, 1.1, 1.0]);
    gl.clear(ClearMask::COLOR);
    gl.load_perspective(42.0, 0.5, 20.0);
    gl.look_at(EYE, [0.2, -0.1, 0.0], [0, 1, 0]);
    gl.surface([48, 48], |s, t| [4.4 * s - 2.2, 3.6 * t - 1.8, 0.0]);
}

pub(crate) fn main() -> runner::Result {
    Runner::new("Register combiners").run_with(start, draw)
}
