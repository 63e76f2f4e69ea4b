//! Which of the GPU and the CPU rasterises a primitive, and how the shaders shape points and segments for the GPU.

use afterglow_renderer::{Features, Rect, Topology, Winding};
use afterglow_shader::{Face, LineKey, LineShape, OutlineKey, PointKey, PointShape, Stage};

use super::{DrawKind, GpuShape, Snapshot};
use crate::state::{Capability, PolygonMode, ProvokingVertex, SpriteOrigin, SpriteRMode};

/// What a draw of `topology` is on the GPU. `None` if it goes through the software path: in selection and feedback, and
/// wherever the GPU cannot follow GL's rules.
#[inline]
pub(crate) fn kind_on_gpu(gl: &Snapshot, topology: Topology) -> Option<DrawKind> {
    let plain = DrawKind::Plain(topology);
    match topology {
        // Draws merge, and quads become triangles, so a GPU's own count of primitives is not GL's.
        _ if !gl.state.is_rendering() || gl.numbers_primitives() => None,
        Topology::Points => Some(plain),
        Topology::Lines => can_draw_segments(gl).then_some(plain),
        Topology::Triangles if gl.needs_whole_pixels() => gl.sample_pass.map(|_| plain),
        Topology::Triangles if gl.fills_polygons() => Some(plain),
        Topology::Triangles => outlines(gl),
    }
}

/// Whether a draw of `topology` reaches the GPU once for each sample, as [`Snapshot::for_each_sample`] gives them.
pub(crate) fn needs_sample_passes(gl: &Snapshot, topology: Topology, features: &Features) -> bool {
    let is_filled = topology == Topology::Triangles && gl.state.is_rendering() && gl.fills_polygons();
    // On a CPU, shading each fragment several times would cost more than finding the pixels does.
    !features.has_cpu_costs
        && gl.needs_whole_pixels()
        && gl.sample_pass.is_none()
        && is_filled
        && !gl.numbers_primitives()
}

fn can_draw_segments(gl: &Snapshot) -> bool {
    // A stipple goes on from one segment to the next, which no vertex can know of.
    let is_stippled = gl.is_on(Capability::LineStipple) && gl.state.line.stipple_pattern != u16::MAX;
    !is_stippled && !gl.needs_whole_pixels()
}

/// The kind of a draw of polygons, if it is all of outlines that the GPU can draw.
fn outlines(gl: &Snapshot) -> Option<DrawKind> {
    const LINE: Option<PolygonMode> = Some(PolygonMode::Line);
    let face = match gl.visible_modes() {
        [LINE, None] => Face::Front,
        [None, LINE] => Face::Back,
        [LINE, LINE] if !fragments_depend_on_facing(gl) => Face::Front,
        _ => return None,
    };
    // A clip plane closes the outline where it cuts a polygon, which takes an edge that no vertex has.
    let is_cut = gl.clip_planes_in_force() != 0;
    let can_use_planes = outline_key(gl).is_none() || gl.has_fixed_position();
    (can_draw_segments(gl) && !is_cut && can_use_planes).then_some(DrawKind::Outlines(face))
}

/// Whether the shader and the pipeline of segments give a polygon the same fragments as its own would, culling aside.
pub(crate) fn treats_polygons_as_segments(gl: &Snapshot) -> bool {
    let target = gl.target();
    let has_sides = gl.has_back_colors() || fragments_depend_on_facing(gl);
    let differing = [Capability::PolygonOffsetFill, Capability::PolygonStipple, Capability::ColorLogicOp];
    // Segments are clipped in their shader, and so have the whole target as their viewport.
    let has_same_viewport = gl.state.viewport.rect == Rect::sized(target.size);
    // Their shader clamps colours. That would change those that are extrapolated to a sample, or are meant to be large.
    let has_colors_in_range = target.target.samples() == 1 && gl.clamps_fragment_colors();
    gl.fills_polygons()
        && !has_sides
        && !differing.into_iter().any(|capability| gl.is_on(capability))
        && has_same_viewport
        && has_colors_in_range
}

/// Whether anything but the colours differs between the fragments of a polygon's two sides.
fn fragments_depend_on_facing(gl: &Snapshot) -> bool {
    let [front, back] = gl.state.stencil_faces();
    let has_two_stencils = gl.is_on(Capability::StencilTest) && front != back;
    has_two_stencils || gl.programs().get(Stage::Fragment).is_some_and(|program| program.reads_facing)
}

/// What outlines take from their polygons, if anything.
fn outline_key(gl: &Snapshot) -> Option<OutlineKey> {
    let [front, back] = gl.visible_modes();
    let key = OutlineKey {
        front_is_clockwise: gl.state.polygon.front_face == Winding::Clockwise,
        culled: front.is_none().then_some(Face::Front).or(back.is_none().then_some(Face::Back)),
        has_offset: gl.is_on(Capability::PolygonOffsetLine),
    };
    (key.culled.is_some() || key.has_offset || gl.has_back_colors()).then_some(key)
}

pub(crate) fn gpu_shape(gl: &Snapshot, kind: DrawKind, features: &Features) -> GpuShape {
    match kind {
        _ if kind.is_segments() => GpuShape::Segments(line_shape(gl, features)),
        _ if kind.is_points() => match point_key(gl) {
            None => GpuShape::Pixels,
            Some(key) if key.is_sized_on(&features.shaders) => GpuShape::SizedPoints,
            Some(_) => GpuShape::Squares,
        },
        DrawKind::Plain(_) => GpuShape::Polygons,
        _ => GpuShape::Expanded,
    }
}

fn line_shape(gl: &Snapshot, features: &Features) -> LineShape {
    let is_one_texel_wide = gl.line_width() < 1.5 && gl.target().oversampling() == 1;
    match gl.line_rule() {
        LineShape::Aliased if is_one_texel_wide && features.exact_lines => LineShape::Thin,
        shape => shape,
    }
}

/// How the segments of a draw of `kind` are shaped.
pub(super) fn line_key(gl: &Snapshot, kind: DrawKind, features: &Features) -> LineKey {
    LineKey {
        shape: line_shape(gl, features),
        on_grid: gl.target().oversampling() > 1,
        clips_depth: !gl.clamps_depth(),
        start_provokes: gl.state.lighting.provoking_vertex == ProvokingVertex::First,
        outline: if let DrawKind::Outlines(_) = kind { outline_key(gl) } else { None },
    }
}

/// How points are spread into squares. `None` if each is one plain pixel, which the GPU can draw as a point.
pub(super) fn point_key(gl: &Snapshot) -> Option<PointKey> {
    let point = &gl.state.point;
    let multisample = gl.is_multisampled();
    let mut key = PointKey { multisample, whole_pixels: gl.needs_whole_pixels(), ..PointKey::default() };
    key.program_size = gl.has_point_sizes();
    if gl.is_on(Capability::PointSprite) {
        key.shape = PointShape::Sprite;
        // A bit for each texture unit, the lowest for unit 0.
        key.coord_replace = point.coord_replace.iter().rev().fold(0, |bits, &on| bits << 1 | u8::from(on));
        key.kept_as_r = match point.sprite_r_mode {
            SpriteRMode::Zero => None,
            SpriteRMode::S => Some(0),
            SpriteRMode::R => Some(2),
        };
        key.lower_left = point.sprite_origin == SpriteOrigin::LowerLeft;
    } else if gl.is_on(Capability::PointSmooth) && !multisample {
        key.shape = PointShape::Smooth;
    }
    let is_oversampled = gl.target().oversampling() > 1;
    key.on_grid = is_oversampled && key.shape == PointShape::Aliased && !multisample;
    let rounds_to_one_pixel = point.size.min(point.size_max).max(point.size_min) < 1.5;
    if key == PointKey::default() && rounds_to_one_pixel {
        return None;
    }
    // A GPU that sizes points itself drops one whose centre is outside the target.
    let reads_coordinates = gl.programs().get(Stage::Fragment).is_some_and(|program| program.reads_point_coord);
    let is_inside_target = Rect::sized(gl.target().size).contains(gl.state.viewport.rect);
    let is_plain_square = key.shape == PointShape::Aliased && gl.target().target.samples() == 1 && !is_oversampled;
    key.is_plain = is_plain_square && is_inside_target && !reads_coordinates;
    Some(key)
}
