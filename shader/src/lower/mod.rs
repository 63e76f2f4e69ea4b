//! Lowering: passes that build the GL state of a [`LinkKey`] into programs, and leave only what a GPU can do.
//!
//! Each pass is a file whose `lower` changes a program in place. They write plainly, loading and storing outputs as
//! they like; the last passes make the result lean.

mod alpha_test;
mod blend;
mod clamp_color;
mod clip_planes;
mod clip_space;
mod coverage;
mod current_color;
mod dead_code;
mod depth;
mod depth_clamp;
mod discard;
mod divergence;
mod draw_buffers;
mod endless_loops;
mod flat_quads;
mod fog;
mod forward;
mod indirect;
mod infinities;
mod linear_varyings;
mod lines;
mod logic_op;
mod loop_derivatives;
mod loop_exits;
mod min_max;
mod multisample;
mod nesting;
mod one_sample;
mod origins;
mod parameters;
mod pixels;
mod point_sprite;
mod points;
mod polygon_offset;
mod position_invariance;
mod powers;
mod stipple;
mod supersample;
mod targets;
mod texture;
mod two_sided;
mod uniform_branches;
pub(crate) mod varyings;

pub use current_color::with_current_color;
pub use flat_quads::{FlatQuadProgram, ProvokedInputs};
pub use position_invariance::has_fixed_position;

use crate::ir::{Fog, Output, Program};
use crate::{LinkError, LinkKey, Lowered, SamplerBinding, Stage};

/// The vertex and fragment programs that [`link`](crate::link()) hands to the back end.
pub fn stages(vertex: &Program, fragment: &Program, key: &LinkKey) -> Result<(Program, Program), LinkError> {
    let lowered = Lowered::new(vertex, fragment, key)?;
    Ok((lowered.program(Stage::Vertex).clone(), lowered.program(Stage::Fragment).clone()))
}

/// A program as the interpreter takes it: with no options, projective lookups, or run-time indices into outputs.
/// A vertex program writes its position, in GL's clip coordinates, and clamps its colours if `clamps_colors`.
pub fn for_interpreter(program: &Program, clamps_colors: bool) -> Program {
    let mut program = program.clone();
    indirect::lower(&mut program);
    if program.stage == Stage::Vertex {
        complete_vertex(&mut program);
    }
    if clamps_colors {
        clamp_color::lower(&mut program);
    }
    texture::projection::lower(&mut program);
    simplify(&mut program);
    program
}

/// Forwards stores to loads, folds constants, and removes the code that no output needs.
pub fn simplify(program: &mut Program) {
    forward::lower(program);
    dead_code::lower(program);
}

/// Runs every pass on two valid programs, and returns how their textures are bound.
pub(crate) fn pair(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) -> Vec<SamplerBinding> {
    indirect::lower(vertex);
    indirect::lower(fragment);
    powers::lower(vertex);
    powers::lower(fragment);
    min_max::lower(vertex, key);
    min_max::lower(fragment, key);
    complete_vertex(vertex);
    if !key.extrapolated && !key.unclamped_vertex_colors {
        clamp_color::lower(vertex);
    }
    shade(fragment, key);
    clip_planes::lower(vertex, fragment, key);
    points::lower(vertex, fragment, key);
    lines::lower(vertex, fragment, key);
    depth_clamp::lower(vertex, fragment, key);
    one_sample::shift_polygon(vertex, key);
    clip_space::lower(vertex);
    polygon_offset::lower(vertex, fragment, key);
    finish_fragment(fragment, key);
    two_sided::lower(vertex, fragment, key);
    varyings::supply_unwritten(vertex, fragment);
    one_sample::shade_sample(fragment, key);
    linear_varyings::lower(vertex, fragment, key);
    // Only the textures and parameters that survive this are bound and carried.
    simplify_pair(vertex, fragment);

    discard::lower(fragment, key);
    loop_derivatives::lower(fragment, key);
    let samplers = texture::lower(vertex, fragment, key);
    parameters::lower(vertex, fragment, key);
    simplify_pair(vertex, fragment);
    suit_compiler(vertex, key);
    suit_compiler(fragment, key);
    samplers
}

/// Rewrites what the device's compiler would refuse or mishandle. Simplifying would undo some of it.
fn suit_compiler(program: &mut Program, key: &LinkKey) {
    infinities::lower(program, key);
    nesting::lower(program, key);
    endless_loops::lower(program, key);
    loop_exits::lower(program, key);
    uniform_branches::lower(program, key);
}

fn simplify_pair(vertex: &mut Program, fragment: &mut Program) {
    simplify(fragment);
    varyings::drop_unread(vertex, fragment);
    simplify(vertex);
}

/// What follows a vertex program wherever it runs.
fn complete_vertex(vertex: &mut Program) {
    position_invariance::lower(vertex);
    varyings::initialize(vertex);
}

/// What rasterisation (chapter 3) does around a fragment program.
fn shade(fragment: &mut Program, key: &LinkKey) {
    draw_buffers::lower(fragment, key);
    let fog_mode = match std::mem::take(&mut fragment.options.fog) {
        Fog::None => None,
        Fog::State => key.fog,
        Fog::Mode(mode) => Some(mode),
    };
    fog::lower(fragment, fog_mode, !key.unclamped_fragment_colors);
    pixels::lower(fragment, key.pixels);
    point_sprite::lower(fragment, key.points);
    coverage::lower(fragment, key);
    stipple::lower(fragment, key.polygon_stipple);
    supersample::lower(fragment, key.scale);
}

/// The per-fragment operations (chapter 4) that the GPU lacks, in their order.
fn finish_fragment(fragment: &mut Program, key: &LinkKey) {
    multisample::lower(fragment, key);
    alpha_test::lower(fragment, key);
    depth::lower(fragment, key.depth_buffer);
    targets::lower(fragment, key);
    blend::lower(fragment, key);
    logic_op::lower(fragment, key);
    if let Some(location) = key.count_target {
        fragment.append(|b| b.store(Output::Data(location), 1.0));
    }
}

#[cfg(test)]
mod tests;
