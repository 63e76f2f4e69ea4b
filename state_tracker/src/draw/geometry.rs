//! Draws the vertices that a display list holds, as one draw where the state allows it.

use afterglow_renderer::{Indices, Mesh};
use afterglow_shader::Attribute;
use afterglow_shader::lower::ProvokedInputs;

use super::{Drawer, GpuPath, Route, SMALL_DRAW};
use crate::base::Result;
use crate::derive::Snapshot;
use crate::objects::{Geometry, IndexedVertices, ListMesh, MeshState};
use crate::state::ProvokingVertex;
use crate::vertices::Vertices;

/// What [`Drawer::draw_geometry`] did.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GeometryDrawn {
    /// All of it.
    Whole,
    /// Nothing, because its merged indices do not suit the state. Each of its primitives has to be drawn by itself.
    NotAsOne,
}

/// Notes a call, and says whether the geometry is large enough, and called often enough, to be kept on the GPU.
fn earns_mesh(gpu: &GpuPath, geometry: &Geometry) -> bool {
    geometry.vertex_count() > SMALL_DRAW && !gpu.shaders.pulls_attributes && geometry.note_call()
}

impl Drawer {
    /// Draws all of `geometry` at once, or else none of it.
    pub fn draw_geometry(&mut self, gl: &Snapshot, geometry: &Geometry) -> Result<GeometryDrawn> {
        let route = self.prepare(gl, geometry.most_demanding_primitive())?;
        if !gl.can_draw(geometry.attributes) {
            return Ok(GeometryDrawn::Whole);
        }
        // The merged indices were assembled for the last-vertex convention, and one draw has one set of constants.
        let changes_constants = gl.constants_follow_color() && geometry.attributes.contains(Attribute::Color);
        if route != Route::Direct(ProvokingVertex::Last) || changes_constants {
            return Ok(GeometryDrawn::NotAsOne);
        }
        let gpu = &mut self.gpu;
        if !gpu.has_colors_in_place(gl, geometry.varying_within_quads.unwrap_or_default()) {
            return Ok(draw_flat_shaded(gl, gpu, geometry));
        }
        if !(earns_mesh(gpu, geometry) && draw_kept(gl, gpu, geometry, None)) {
            let vertices = geometry.all_vertices();
            self.with_footprint(gl, &vertices, |gpu| gpu.stream_indexed(gl, &vertices, &geometry.indices))?;
        }
        Ok(GeometryDrawn::Whole)
    }
}

/// Draws geometry among which are flat-shaded quads whose first vertices need attributes of their last.
fn draw_flat_shaded(gl: &Snapshot, gpu: &mut GpuPath, geometry: &Geometry) -> GeometryDrawn {
    let is_drawn = earns_mesh(gpu, geometry) && draw_kept(gl, gpu, geometry, Some(gpu.provoked_inputs(gl)));
    if is_drawn { GeometryDrawn::Whole } else { GeometryDrawn::NotAsOne }
}

/// Draws from the geometry's mesh, or from the one for flat shading if some inputs are `provoked`. The mesh is made if
/// this device has none yet. Returns false if there is none to draw from.
#[inline]
fn draw_kept(gl: &Snapshot, gpu: &mut GpuPath, geometry: &Geometry, provoked: Option<ProvokedInputs>) -> bool {
    let ListMesh(kept) = if provoked.is_some() { &geometry.flat_mesh } else { &geometry.mesh };
    let mut state = kept.read();
    if state.is_missing_on(gpu.recorder.device()) {
        drop(state);
        make_mesh(gl, gpu, geometry, provoked, &mut kept.write());
        state = kept.read();
    }
    match &*state {
        // A list keeps only one mesh for flat shading, which is of no use to a program that needs other inputs copied.
        MeshState::Made { mesh, provoked: made_for }
            if *made_for == provoked && gpu.recorder.device().owns_mesh(mesh) =>
        {
            gpu.draw_mesh(gl, mesh, Indices::Stored(0..geometry.indices.len() as u32));
            true
        }
        _ => false,
    }
}

#[cold]
fn make_mesh(
    gl: &Snapshot,
    gpu: &mut GpuPath,
    geometry: &Geometry,
    provoked: Option<ProvokedInputs>,
    state: &mut MeshState,
) {
    // Another context may have been first, on this device or on the one that replaces it.
    if gpu.recorder.device().is_lost() || !state.is_missing_on(gpu.recorder.device()) {
        return;
    }
    let made = match provoked {
        Some(provoked) => flat_mesh(gl, gpu, geometry, provoked),
        None => gpu.create_mesh(gl, &geometry.all_vertices(), geometry.attributes, &geometry.indices),
    };
    *state = made.map_or(MeshState::Refused, |mesh| MeshState::Made { mesh, provoked });
}

fn flat_mesh(gl: &Snapshot, gpu: &mut GpuPath, geometry: &Geometry, provoked: ProvokedInputs) -> Result<Mesh> {
    let IndexedVertices { attributes, data, indices } = geometry.for_flat_shading(provoked)?;
    gpu.create_mesh(gl, &Vertices { attributes, data: &data, edge_flags: &[] }, attributes, &indices)
}
