//! Draws the vertices that a display list holds, as one draw where the state allows it.

use afterglow_renderer::{Indices, Mesh};
use afterglow_shader::Attribute;
use afterglow_shader::lower::ProvokedInputs;

use super::{Drawer, GpuPath, Route, SMALL_DRAW};
use crate::base::Result;
use crate::derive::Snapshot;
use crate::objects::{Geometry, IndexedVertices};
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
fn earns_mesh(geometry: &Geometry) -> bool {
    geometry.vertex_count() > SMALL_DRAW && geometry.note_call()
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
        let vertices = geometry.all_vertices();
        let indices = &geometry.indices;
        if earns_mesh(geometry)
            && let Some(mesh) =
                geometry.mesh.get_or_init(|| gpu.create_mesh(gl, &vertices, geometry.attributes, indices).ok())
        {
            gpu.draw_mesh(gl, mesh, Indices::Stored(0..indices.len() as u32));
        } else {
            gpu.stream_indexed(gl, &vertices, indices)?;
        }
        Ok(GeometryDrawn::Whole)
    }
}

/// Draws geometry among which are flat-shaded quads whose first vertices need attributes of their last.
fn draw_flat_shaded(gl: &Snapshot, gpu: &mut GpuPath, geometry: &Geometry) -> GeometryDrawn {
    if !earns_mesh(geometry) {
        return GeometryDrawn::NotAsOne;
    }
    let provoked = gpu.provoked_inputs(gl);
    let make = || flat_mesh(gl, gpu, geometry, provoked).ok().map(|mesh| (provoked, mesh));
    // A list keeps only one such mesh, which is of no use to a vertex program that needs other inputs copied.
    match geometry.flat_mesh.get_or_init(make) {
        Some((made_for, mesh)) if *made_for == provoked => {
            gpu.draw_mesh(gl, mesh, Indices::Stored(0..geometry.indices.len() as u32));
            GeometryDrawn::Whole
        }
        _ => GeometryDrawn::NotAsOne,
    }
}

fn flat_mesh(gl: &Snapshot, gpu: &mut GpuPath, geometry: &Geometry, provoked: ProvokedInputs) -> Result<Mesh> {
    let IndexedVertices { attributes, data, indices } = geometry.for_flat_shading(provoked)?;
    gpu.create_mesh(gl, &Vertices { attributes, data: &data, edge_flags: &[] }, attributes, &indices)
}
