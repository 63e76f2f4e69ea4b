//! The state under which a draw's two programs are lowered into a shader.

use afterglow_renderer::{Compare, Device, Topology};
use afterglow_shader::{LineShape, LinkKey, Merging};

use super::{DrawKind, Output, Snapshot, line_key, point_key};
use crate::state::{Capability, ShadeModel};

pub(crate) fn link_key(gl: &Snapshot, kind: DrawKind, merging: Merging, output: &Output, device: &Device) -> LinkKey {
    let state = gl.state;
    let target = gl.target();
    let alpha_func = state.color_buffer.alpha_func;
    let tests_alpha = gl.is_on(Capability::AlphaTest) && alpha_func != Compare::Always;
    let mut key = LinkKey {
        capabilities: device.features().shaders,
        facing: kind.facing(),
        points: if kind.is_points() { point_key(gl) } else { None },
        lines: kind.is_segments().then(|| line_key(gl, kind, device.features())),
        merging,
        point_list: kind.is_points(),
        fog: gl.fog(),
        alpha_test: tests_alpha.then_some(alpha_func),
        samplers: gl.objects.samplers.keys().collect(),
        targets: target.keys(gl.clamps_fragment_colors()),
        unclamped_vertex_colors: !gl.clamps_vertex_colors(),
        unclamped_fragment_colors: !gl.clamps_fragment_colors(),
        float_targets: target.is_float,
        depth_buffer: target.depth.is_some(),
        scale: (target.scale > 1).then_some(target.scale as u8),
        ..LinkKey::default()
    };
    match kind {
        DrawKind::Plain(topology) => {
            key.clip_planes = gl.clip_planes_in_force();
            key.multisample = key.clip_planes != 0 && gl.is_multisampled();
            key.one_sample = gl.sample_pass.is_some();
            key.flat = state.lighting.shade_model == ShadeModel::Flat && topology != Topology::Points;
            key.two_sided = gl.has_back_colors() && topology == Topology::Triangles;
            key.polygon_stipple = gl.is_on(Capability::PolygonStipple) && topology == Topology::Triangles;
        }
        DrawKind::Outlines(_) => {
            key.flat = state.lighting.shade_model == ShadeModel::Flat;
            key.two_sided = gl.has_back_colors();
        }
        DrawKind::Expanded(expansion) => {
            key.coverage = expansion.coverage;
            key.polygon_stipple = expansion.polygon_stipple;
            key.extrapolated = gl.needs_whole_pixels();
        }
        DrawKind::Pixels(source) => key.pixels = Some(source),
    }
    key.coverage |= key.lines.is_some_and(|line| line.shape == LineShape::Smooth);
    output.add_emulations(kind, &mut key);
    key
}
