//! A camera, a backdrop, shapes, noise and textures: what GLU and a paint program would supply.

use std::f32::consts::{PI, TAU};

use afterglow::*;
use glam::{Vec2, Vec3, vec2, vec3};

/// Multiplies by a perspective projection. `zoom` is the cotangent of half the vertical field of view.
pub fn perspective(gl: &Context, zoom: f64) {
    let ([width, height], near) = (gl.size().map(f64::from), 0.5);
    let (x, y) = (near / zoom * width / height, near / zoom);
    gl.frustum(-x, x, -y, y, near, 200.0);
}

/// Sets both matrices, to look at the origin from `distance`, at angles in degrees.
pub fn camera(gl: &Context, zoom: f64, distance: f32, pitch: f32, yaw: f32) {
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    perspective(gl, zoom);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.load_identity();
    gl.translate(0.0, 0.0, -distance);
    gl.rotate(pitch, 1.0, 0.0, 0.0);
    gl.rotate(yaw, 0.0, 1.0, 0.0);
}

/// Starts a frame with bands of colour from the bottom to the top. It leaves both matrices as the identity.
pub fn backdrop(gl: &Context, colors: &[[f32; 3]]) {
    gl.clear(ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL);
    for mode in [MatrixMode::Projection, MatrixMode::Modelview] {
        gl.matrix_mode(mode);
        gl.load_identity();
    }
    gl.push_attrib(AttribMask::ENABLE | AttribMask::CURRENT);
    for capability in [Capability::Lighting, Capability::DepthTest, Capability::Texture2d, Capability::Fog] {
        gl.disable(capability);
    }
    gl.begin(Primitive::QuadStrip);
    for (band, &color) in colors.iter().enumerate() {
        let y = 2.0 * band as f32 / (colors.len() - 1) as f32 - 1.0;
        gl.color(color);
        gl.vertex([-1.0, y]);
        gl.vertex([1.0, y]);
    }
    gl.end();
    gl.pop_attrib();
}

pub fn enable(gl: &Context, capabilities: &[Capability]) {
    capabilities.iter().for_each(|&capability| gl.enable(capability));
}

/// A warm light and a cool one that stay with the camera, on a glossy material of the current colour.
pub fn studio(gl: &Context) {
    use Capability as C;
    enable(gl, &[C::Lighting, C::Light0, C::Light1, C::ColorMaterial, C::Normalize, C::DepthTest]);
    gl.light(0, Light::Position([-0.5, 0.7, 0.6, 0.0]));
    gl.light(0, Light::Diffuse([0.95, 0.88, 0.78, 1.0]));
    gl.light(1, Light::Position([0.9, -0.1, 0.1, 0.0]));
    gl.light(1, Light::Diffuse([0.2, 0.28, 0.45, 1.0]));
    gl.light(1, Light::Specular([0.3, 0.45, 0.7, 1.0]));
    gl.material(Face::FrontAndBack, Material::Specular([0.6, 0.6, 0.6, 1.0]));
    gl.material(Face::FrontAndBack, Material::Shininess(48.0));
}

/// A display list of the surface that `point` makes of the unit square, with normals.
pub fn surface(gl: &Context, [columns, rows]: [u16; 2], point: impl Fn(Vec2) -> Vec3) -> u32 {
    let vertex = |column: u16, row: u16| {
        let at = vec2(f32::from(column) / f32::from(columns), f32::from(row) / f32::from(rows));
        // Just inside the square, since a sphere's poles have no tangents.
        let inside = at.clamp(Vec2::splat(0.002), Vec2::splat(0.998));
        let tangent = |step: Vec2| point(inside + 0.001 * step) - point(inside - 0.001 * step);
        (tangent(Vec2::X).cross(tangent(Vec2::Y)).normalize(), point(at))
    };
    let grid = Vec::from_iter((0..=rows).map(|row| Vec::from_iter((0..=columns).map(|column| vertex(column, row)))));
    let list = gl.gen_lists(1);
    gl.new_list(list, ListMode::Compile);
    for pair in grid.windows(2) {
        gl.begin(Primitive::TriangleStrip);
        for (normal, position) in pair[1].iter().zip(&pair[0]).flat_map(|(upper, lower)| [upper, lower]) {
            gl.normal(normal.to_array());
            gl.vertex(position.to_array());
        }
        gl.end();
    }
    gl.end_list();
    list
}

/// A unit vector in the ground plane, `turns` of the way round.
pub fn around(turns: f32) -> Vec3 {
    vec3((TAU * turns).sin(), 0.0, (TAU * turns).cos())
}

pub fn sphere(at: Vec2) -> Vec3 {
    around(at.x) * (PI * at.y).sin() - Vec3::Y * (PI * at.y).cos()
}

pub fn torus(at: Vec2) -> Vec3 {
    around(at.x) * (1.0 + 0.42 * (TAU * at.y).cos()) + Vec3::Y * 0.42 * (TAU * at.y).sin()
}

/// A trefoil that lies in the ground plane.
pub fn knot(at: Vec2) -> Vec3 {
    let middle = |t: f32| 0.44 * (around(t) + 2.0 * around(-2.0 * t) + 1.1 * Vec3::Y * (3.0 * TAU * t).sin());
    let along = (middle(at.x + 0.01) - middle(at.x - 0.01)).normalize();
    let side = along.cross(Vec3::Y).normalize();
    middle(at.x) + 0.3 * (side * (TAU * at.y).cos() + side.cross(along) * (TAU * at.y).sin())
}

/// A number from 0 to 1 that is always the same for one `seed`.
pub fn random(seed: u32) -> f32 {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    stir(stir(stir(seed.wrapping_add(1)))) as f32 / u32::MAX as f32
}

/// Smooth noise from 0 to 1, with `cells` hills across the unit square. It tiles.
pub fn noise(at: Vec2, cells: i32) -> f32 {
    let (x, y) = (at.x * cells as f32, at.y * cells as f32);
    let (column, row) = (x.floor() as i32, y.floor() as i32);
    let corner = |x: i32, y: i32| random((x.rem_euclid(cells) + cells * (y.rem_euclid(cells) + cells)) as u32);
    let blend = |from: f32, to: f32, t: f32| from + (to - from) * ease(0.0, 1.0, t - t.floor());
    let along = |row| blend(corner(column, row), corner(column + 1, row), x);
    blend(along(row), along(row + 1), y)
}

/// Noise with finer noise on it.
pub fn clouds(at: Vec2, cells: i32, octaves: u8) -> f32 {
    (0..octaves).map(|octave| (noise(at, cells << octave) - 0.5) / f32::from(2u8 << octave)).sum::<f32>() + 0.5
}

/// Rises smoothly from 0 to 1 as `x` goes from `start` to `end`.
pub fn ease(start: f32, end: f32, x: f32) -> f32 {
    let t = ((x - start) / (end - start)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Fills a square image of the bound texture with the `color` of each point of the unit square.
pub fn paint(gl: &Context, image: ImageTarget, side: u32, color: impl Fn(Vec2) -> Vec3) {
    let texel = |n: u32| color(vec2((n % side) as f32 + 0.5, (n / side) as f32 + 0.5) / side as f32).to_array();
    let texels = Vec::from_iter((0..side * side).map(texel));
    gl.tex_image(image, 0, InternalFormat::Rgb8, [side; 2], 0, PixelFormat::Rgb, PixelType::Float, &texels);
}

/// A new texture with mipmaps, which stays bound.
pub fn texture(gl: &Context, side: u32, wrap: Wrap, color: impl Fn(Vec2) -> Vec3) -> u32 {
    use TexParameter::{MinFilter, WrapS, WrapT};
    let (target, mut name) = (TextureTarget::Texture2d, [0]);
    gl.gen_textures(&mut name);
    gl.bind_texture(target, name[0]);
    for parameter in [MinFilter(Filter::LinearMipmapLinear), WrapS(wrap), WrapT(wrap)] {
        gl.tex_parameter(target, parameter);
    }
    paint(gl, ImageTarget::Texture2d, side, color);
    gl.generate_mipmap(target);
    name[0]
}
