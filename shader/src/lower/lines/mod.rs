//! Rasterises line segments by OpenGL's rules (section 3.4), and the edges of polygons in line mode (section 3.5.4).
//!
//! A GPU's own lines are one pixel wide, and each API has its own rule for the pixels at their ends. To do better, a
//! vertex has to know both ends of its segment. So each vertex also reads the next one in its buffer, and the program
//! runs twice, once for each end. [`LineKey`] says how the vertices are laid out for that. The vertex then clips the
//! segment, finds its own corner of the shape, and takes its varyings from that far along the segment.

mod aliased;
mod clip;
mod facet;
mod rectangle;

use naga::Interpolation;

use self::clip::ClippedSegment;
use self::facet::Facet;
use crate::Varying::{BackColor, BackSecondaryColor, Color, SecondaryColor};
use crate::ir::{Input, Output, Place, Program};
use crate::{Builder, LineKey, LineShape, LinkKey, StateVar, Value, Varying};

/// Where one of a segment's vertices goes.
struct Corner<'b> {
    /// In window coordinates.
    at: Value<'b>,
    /// How far along the clipped segment it takes its data, measured in the window (equation 3.5).
    t: Value<'b>,
    /// Whether the segment is long enough to have fragments.
    has_fragments: Value<'b>,
}

/// An output, and where the run of the program for the segment's start has left its value. The run for the end writes
/// the output itself.
#[derive(Clone, Copy)]
struct OutputAtEnds {
    output: Output,
    at_start: Place,
}

pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) {
    let Some(line) = key.lines else { return };
    let outputs = run_for_both_ends(vertex);
    let interpolation = |output| match output {
        Output::Varying(Color | SecondaryColor | BackColor | BackSecondaryColor) if key.flat => Interpolation::Flat,
        Output::Varying(varying) if fragment.options.flat.contains(&varying) => Interpolation::Flat,
        Output::Varying(varying) if fragment.options.no_perspective.contains(&varying) => Interpolation::Linear,
        _ => Interpolation::Perspective,
    };
    vertex.append(|b| place_vertex(b, line, &outputs, interpolation));
    if matches!(line.shape, LineShape::Aliased | LineShape::Smooth) && line.outline.is_none() {
        vertex.append(|b| pass_polygon_vertex(b, line, &outputs));
    }
    if let Some(outline) = line.outline {
        facet::choose_colors(vertex, outline, key.two_sided);
    }

    // A corner can lie a little beyond the segment's end, where a colour is extrapolated out of its range.
    if !key.unclamped_vertex_colors {
        for color in [Color, SecondaryColor].map(Input::Varying) {
            fragment.replace_loads(color, |b| b.load(color).saturate());
        }
    }
    if line.shape == LineShape::Thin {
        fragment.append(aliased::keep_one_fragment_in_each_column);
    }
}

fn run_for_both_ends(vertex: &mut Program) -> Vec<OutputAtEnds> {
    let mut for_end = vertex.clone();
    for attribute in vertex.attributes() {
        let own = Input::Attribute(attribute);
        let next = Input::NextAttribute(attribute);
        vertex.replace_loads(own, |b| is_at_end(b).select(b.load(next), b.load(own)));
        for_end.replace_loads(own, |b| is_at_end(b).select(b.load(own), b.load(next)));
    }
    let outputs = vertex.outputs().into_iter();
    let outputs = outputs.map(|output| OutputAtEnds { output, at_start: vertex.demote(output) }).collect();
    vertex.concatenate(for_end);
    outputs
}

/// Whether this vertex is one of those at the segment's end, and not at its start.
fn is_at_end(b: &Builder) -> Value<'_> {
    b.load(Input::Corner).x().greater(0.5)
}

/// -1 for the vertices along the right of the segment in the window, and 1 for those along its left.
fn side(b: &Builder) -> Value<'_> {
    b.load(Input::Corner).y() * 2.0 - 1.0
}

fn place_vertex(b: &Builder, line: LineKey, outputs: &[OutputAtEnds], interpolation: impl Fn(Output) -> Interpolation) {
    let ends_of = |ends: &OutputAtEnds| [b.load(ends.at_start), b.load(ends.output)];
    let Some(positions) = outputs.iter().find(|ends| ends.output == Output::Position) else { return };
    let segment = ClippedSegment::new(ends_of(positions), line.clips_depth);
    let corner = match line.shape {
        LineShape::Thin | LineShape::Aliased => aliased::corner(b, line, segment.window),
        LineShape::Smooth | LineShape::Multisampled => rectangle::corner(b, line, segment.window),
    };
    let point = segment.point_at(corner.t);

    for ends in outputs.iter().filter(|ends| ends.output != Output::Position) {
        let [start, end] = ends_of(ends);
        let value = match interpolation(ends.output) {
            Interpolation::Flat if line.start_provokes => start,
            Interpolation::Flat => end,
            Interpolation::Linear => start + (end - start) * (point.weight * b.load(Output::Position).w() / point.w),
            _ => start + (end - start) * point.weight,
        };
        b.store(ends.output, value);
    }

    let mut is_drawn = segment.is_visible & corner.has_fragments;
    let mut depth = point.depth;
    if let Some(outline) = line.outline {
        let facet = Facet::new(b, outline);
        is_drawn = is_drawn & facet.is_drawn();
        depth += facet.depth_offset();
    }
    if line.clips_depth {
        // The segment is clipped already. Offset and extrapolation must not let the GPU clip it again.
        depth = depth.clamp(-1.0, 1.0);
    }
    let xy = corner.at / b.load(StateVar::TargetSize).xy() * 2.0 - 1.0;
    let position = xy.extend(depth).extend(1.0) * point.w;
    // Vertices that all lie in one place make no fragment. That place is inside the view, so that it needs no clipping.
    b.store(Output::Position, is_drawn.select(position, [0.0, 0.0, 0.0, 1.0]));
}

/// Leaves the fifth vertex of a segment's five as the program made it. No segment draws that one, so polygons can.
fn pass_polygon_vertex(b: &Builder, line: LineKey, outputs: &[OutputAtEnds]) {
    let is_of_polygon = b.load(Input::Corner).z().greater(0.5);
    // It counts as a start, so the run for the start has read its own attributes.
    for &OutputAtEnds { output, at_start } in outputs {
        b.store(output, is_of_polygon.select(b.load(at_start), b.load(output)));
    }
    if line.shape == LineShape::Smooth {
        // Any distance of 1 or more inside each edge is full coverage. 2 stays so whatever interpolation rounds it to.
        let coverage = Output::Varying(Varying::Coverage);
        b.store(coverage, is_of_polygon.select(2.0, b.load(coverage)));
    }
}

fn store_varying<'b>(b: &'b Builder, varying: Varying, value: Value<'b>) {
    b.store(Output::Varying(varying), value);
}
