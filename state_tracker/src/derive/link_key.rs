//! The state under which a draw's two programs are lowered into a shader.

use afterglow_renderer::{Compare, Device, Topology};
use afterglow_shader::{LinkKey, PointKey, PointShape, Stage};

use super::{DrawKind, Output, Snapshot};
use crate::state::{Capability, ShadeModel, SpriteOrigin};

pub(crate) fn link_key(gl: &Snapshot, kind: DrawKind, output: &Output, device: &Device) -> LinkKey {
    let state = gl.state;
    let target = gl.target();
    let alpha_func = state.color_buffer.alpha_func;
    let tests_alpha = gl.is_on(Capability::AlphaTest) && alpha_func != Compare::Always;
    let mut key = LinkKey {
        capabilities: device.features().shaders,
        facing: kind.facing(),
        points: if kind.is_points() { point_key(gl) } else { None },
        point_list: kind.is_points(),
        fog: gl.is_on(Capability::Fog).then_some(state.fog.mode),
        alpha_test: tests_alpha.then_some(alpha_func),
        samplers: gl.objects.samplers.keys().collect(),
        targets: target.keys(),
        depth_buffer: target.depth.is_some(),
        scale: (target.scale > 1).then_some(target.scale as u8),
        ..LinkKey::default()
    };
    match kind {
        DrawKind::Plain(topology) => {
            key.clip_planes = gl.clip_planes_in_force();
            key.multisample = key.clip_planes != 0 && gl.is_multisampled();
            key.flat = state.lighting.shade_model == ShadeModel::Flat && topology != Topology::Points;
            key.two_sided = gl.has_back_colors() && topology == Topology::Triangles;
            key.polygon_stipple = gl.is_on(Capability::PolygonStipple) && topology == Topology::Triangles;
        }
        DrawKind::Expanded(expansion) => {
            key.coverage = expansion.coverage;
            key.polygon_stipple = expansion.polygon_stipple;
            key.extrapolated = gl.needs_whole_pixels();
        }
        DrawKind::Pixels(source) => key.pixels = Some(source),
    }
    output.add_emulations(kind, &mut key);
    key
}

/// How points are spread into squares. `None` if each is one plain pixel, which the GPU can draw as a point.
pub(crate) fn point_key(gl: &Snapshot) -> Option<PointKey> {
    let point = &gl.state.point;
    let multisample = gl.is_multisampled();
    let mut key = PointKey { multisample, whole_pixels: gl.needs_whole_pixels(), ..PointKey::default() };
    key.program_size = match gl.programs().has(Stage::Vertex) {
        true => gl.is_on(Capability::VertexProgramPointSize),
        false => point.is_attenuated() || gl.objects.arrays.has_point_sizes(),
    };
    if gl.is_on(Capability::PointSprite) {
        key.shape = PointShape::Sprite;
        // A bit for each texture unit, the lowest for unit 0.
        key.coord_replace = point.coord_replace.iter().rev().fold(0, |bits, &on| bits << 1 | u8::from(on));
        key.lower_left = point.sprite_origin == SpriteOrigin::LowerLeft;
    } else if gl.is_on(Capability::PointSmooth) && !multisample {
        key.shape = PointShape::Smooth;
    }
    let is_oversampled = gl.target().oversampling() > 1;
    key.on_grid = is_oversampled && key.shape == PointShape::Aliased && !multisample;
    let rounds_to_one_pixel = point.size.min(point.size_max).max(point.size_min) < 1.5;
    (key != PointKey::default() || !rounds_to_one_pixel).then_some(key)
}
