//! Fixed-function vertex processing.

use super::lighting::{light, unit};
use super::{FogSource, NormalMode, TexCoordKey, TexGenMode, VertexKey};
use crate::ir::{Output, Program};
use crate::{Attribute, Builder, Matrix, Stage, StateVar, Value, Varying};

/// A vertex in eye coordinates.
#[derive(Clone, Copy)]
pub(super) struct Eye<'b> {
    pub position: Value<'b>,
    pub normal: Value<'b>,
}

/// The vertex program of sections 2.11 to 2.14.
pub fn vertex(key: &VertexKey) -> Program {
    let b = Builder::new(Stage::Vertex);
    let position = b.transform(Matrix::ModelView, b.load(Attribute::Position));
    let eye = Eye { position, normal: eye_normal(&b, key.normals) };

    b.store(Output::Position, b.fixed_position());
    b.store(Output::ClipVertex, eye.position);
    if let Some(lighting) = &key.lighting {
        light(&b, lighting, eye);
    } else {
        b.store(Output::Varying(Varying::Color), b.load(Attribute::Color));
        b.store(Output::Varying(Varying::SecondaryColor), b.load(Attribute::SecondaryColor));
    }
    for (set, key) in (0..).zip(key.tex_coords) {
        b.store(Output::Varying(Varying::TexCoord(set)), tex_coord(&b, set, key, eye));
    }
    b.store(Output::Varying(Varying::Fog), fog_coordinate(&b, key.fog_source, eye));
    if key.point_attenuation || key.point_size_array {
        let size = if key.point_size_array { b.load(Attribute::PointSize) } else { b.load(StateVar::PointSize) };
        b.store(Output::PointSize, point_size(&b, size.x(), eye));
    }
    b.finish()
}

/// The vertex program for vertices that the CPU has already transformed. The position is in GL's clip coordinates, and
/// each attribute goes to the output that [`passed_to`] names.
pub fn pass_through() -> Program {
    let b = Builder::new(Stage::Vertex);
    for attribute in (0..Attribute::COUNT).map(Attribute::from_index) {
        if let Some(output) = passed_to(attribute) {
            b.store(output, b.load(attribute).truncate(output.ty().width));
        }
    }
    b.finish()
}

/// The output that [`pass_through`] copies an attribute to.
pub fn passed_to(attribute: Attribute) -> Option<Output> {
    match attribute {
        Attribute::Position => Some(Output::Position),
        Attribute::PointSize => Some(Output::PointSize),
        _ => Varying::fed_by(attribute).map(Output::Varying),
    }
}

/// Section 2.11.3.
fn eye_normal(b: &Builder, mode: NormalMode) -> Value<'_> {
    let normal = b.transform(Matrix::FixedNormal, b.load(Attribute::Normal).xyz());
    match mode {
        NormalMode::Plain => normal,
        NormalMode::Rescale => normal * b.load(StateVar::NormalScale).x(),
        NormalMode::Normalize => unit(normal),
    }
}

/// Section 2.11.4, and then the texture matrix.
fn tex_coord<'b>(b: &'b Builder, set: u8, key: TexCoordKey, eye: Eye<'b>) -> Value<'b> {
    let reflection = || unit(eye.position.xyz()).reflect(eye.normal);
    let coordinate = |(n, mode)| match mode {
        Some(TexGenMode::ObjectLinear) => b.load(StateVar::ObjectPlane(set, n)).dot(b.load(Attribute::Position)),
        Some(TexGenMode::EyeLinear) => b.load(StateVar::EyePlane(set, n)).dot(eye.position),
        Some(TexGenMode::SphereMap) if n < 2 => (unit(reflection() + [0.0, 0.0, 1.0]).xy() * 0.5 + 0.5).component(n),
        Some(TexGenMode::ReflectionMap) if n < 3 => reflection().component(n),
        Some(TexGenMode::NormalMap) if n < 3 => eye.normal.component(n),
        _ => b.load(Attribute::TexCoord(set)).component(n),
    };
    let coordinates = b.compose((0..).zip(key.generate).map(coordinate));
    if key.matrix { b.transform(Matrix::Texture(set), coordinates) } else { coordinates }
}

/// Section 3.10 and `NV_fog_distance`.
fn fog_coordinate<'b>(b: &'b Builder, source: FogSource, eye: Eye<'b>) -> Value<'b> {
    match source {
        FogSource::EyePlaneAbsolute => eye.position.z().abs(),
        FogSource::EyePlane => eye.position.z(),
        FogSource::EyeRadial => eye.position.xyz().length(),
        FogSource::Coordinate => b.load(Attribute::FogCoord).x(),
    }
}

/// Section 3.3: clamp(size × √(1 / (a + b d + c d²))).
fn point_size<'b>(b: &'b Builder, size: Value<'b>, eye: Eye<'b>) -> Value<'b> {
    let limits = b.load(StateVar::PointSize);
    let k = b.load(StateVar::PointAttenuation);
    let d = eye.position.xyz().length();
    (size * (k.x() + (k.y() + k.z() * d) * d).inverse_sqrt()).clamp(limits.y(), limits.z())
}
