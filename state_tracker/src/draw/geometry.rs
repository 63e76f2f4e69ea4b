//! Draws the vertices that a display list holds, as one draw where the state allows it.

use afterglow_renderer::{MAX_STREAMED_VERTICES, Mesh, VertexData};
use afterglow_shader::{Attribute, Stage};

use super::{Drawer, GpuPath, KEPT_INDICES, Route, SMALL_DRAW, may_be_cut};
use crate::base::{Result, heap};
use crate::derive::Snapshot;
use crate::objects::{Geometry, MeshKind};
use crate::state::ProvokingVertex;
use crate::vertices::{CopyShape, Elements, Part, Primitive, weld};

/// What [`Drawer::draw_geometry`] did.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GeometryDrawn {
    /// All of it.
    Whole,
    /// Nothing, because the state does not let it be one draw. Each of its primitives has to be drawn by itself.
    NotAsOne,
}

impl Drawer {
    /// Draws all of `geometry` at once, or else none of it.
    pub fn draw_geometry(&mut self, gl: &Snapshot, geometry: &Geometry) -> Result<GeometryDrawn> {
        let route = self.prepare(gl, geometry.most_demanding_primitive(), geometry.element_count)?;
        if !gl.can_draw(geometry.attributes()) {
            return Ok(GeometryDrawn::Whole);
        }
        // One draw has one set of constants, and a vertex program would take the materials for its own attributes.
        let changes_constants = gl.constants_follow_color() && geometry.attributes().contains(Attribute::Color);
        let misreads_materials = !geometry.materials.is_empty() && gl.programs().has(Stage::Vertex);
        let has_colors = || self.gpu.has_colors_in_place(gl, geometry.varying_within_quads.unwrap_or_default());
        let kind = match route {
            Route::EachSample => return self.draw_geometry_for_each_sample(gl, geometry),
            Route::Software if is_out_of_view(gl, geometry) => return Ok(GeometryDrawn::Whole),
            Route::Software | Route::InPieces => return Ok(GeometryDrawn::NotAsOne),
            _ if changes_constants || misreads_materials => return Ok(GeometryDrawn::NotAsOne),
            Route::Direct(convention) if has_colors() => MeshKind::Shared(convention),
            Route::Direct(_) => MeshKind::Copied(self.gpu.copying(gl, CopyShape::FlatQuads)),
            Route::Copied(shape) => MeshKind::Copied(self.gpu.copying(gl, shape)),
        };

        let vertices = geometry.all_vertices();
        match self.gpu.list_mesh(gl, geometry, kind) {
            Some(mesh) => self.gpu.draw_list_mesh(gl, geometry, kind, &mesh),
            None => self.with_footprint(gl, &vertices, |gpu| gpu.stream_geometry(gl, geometry, kind))?,
        }
        if route.may_outline() && may_be_cut(gl, geometry.bounds) {
            self.close_outlines(gl, &vertices, geometry.parts())?;
        }
        Ok(GeometryDrawn::Whole)
    }

    /// Whether the geometry can be one draw does not depend on the sample, so only the first can refuse.
    #[cold]
    fn draw_geometry_for_each_sample(&mut self, gl: &Snapshot, geometry: &Geometry) -> Result<GeometryDrawn> {
        for pass in gl.for_each_sample() {
            if self.draw_geometry(&pass, geometry)? == GeometryDrawn::NotAsOne {
                return Ok(GeometryDrawn::NotAsOne);
            }
        }
        Ok(GeometryDrawn::Whole)
    }
}

/// In selection the view is a few pixels wide, so this spares the CPU nearly every list.
fn is_out_of_view(gl: &Snapshot, geometry: &Geometry) -> bool {
    // Transforming the box costs about as much as transforming a few primitives.
    let is_worth_asking = geometry.element_count > 16 && gl.has_fixed_position();
    is_worth_asking && geometry.bounds.is_some_and(|bounds| bounds.is_out_of_view(gl.model_view_projection()))
}

/// The primitive of a geometry whose mesh needs no indices of its own, because it shares those of every long sequence.
fn long_sequence(geometry: &Geometry) -> Option<Primitive> {
    let can_share = |primitive: &Primitive| !matches!(primitive, Primitive::TriangleFan | Primitive::Polygon);
    geometry.only_sequence().filter(can_share).filter(|_| geometry.element_count >= KEPT_INDICES)
}

impl GpuPath {
    /// The geometry's mesh of `kind`, if it is large enough, and called often enough, to be kept on the GPU.
    #[inline]
    fn list_mesh(&mut self, gl: &Snapshot, geometry: &Geometry, kind: MeshKind) -> Option<Mesh> {
        if geometry.vertex_count() <= SMALL_DRAW || self.shaders.pulls_attributes {
            return None;
        }
        // Some programs compile a list for every frame. But one that is too large to stream needs a mesh in any case.
        if !geometry.meshes.note_call() && geometry.vertex_count() <= MAX_STREAMED_VERTICES {
            return None;
        }
        let device = self.recorder.device().clone();
        geometry.meshes.get_or_make(kind, &device, || self.create_list_mesh(gl, geometry, kind))
    }

    #[cold]
    fn create_list_mesh(&mut self, gl: &Snapshot, geometry: &Geometry, kind: MeshKind) -> Option<Mesh> {
        let vertices = geometry.all_vertices();
        match kind {
            MeshKind::Shared(convention) => self.create_shared_mesh(geometry, convention),
            MeshKind::Copied(copying) => {
                let copied = self.create_copied_mesh(
                    gl,
                    copying,
                    &vertices,
                    geometry.attributes(),
                    geometry.parts(),
                    usize::MAX,
                );
                copied.map(|copied| copied.mesh)
            }
        }
    }

    fn create_shared_mesh(&mut self, geometry: &Geometry, convention: ProvokingVertex) -> Option<Mesh> {
        let vertices = geometry.all_vertices();
        let welded = weld(vertices.words, vertices.layout.stride());
        if welded.is_none() && long_sequence(geometry).is_some() {
            return self.recorder.create_mesh(vertices.layout, vertices.words, &[]).ok();
        }
        let mut indices = heap::zeroed(geometry.index_count).ok()?;
        geometry.assemble(convention, 0, &mut indices);
        let mut words = vertices.words;
        if let Some(welded) = &welded {
            indices.iter_mut().for_each(|index| *index = welded.places[*index as usize]);
            words = &welded.words;
        }
        self.recorder.create_mesh(vertices.layout, words, &indices).ok()
    }

    fn draw_list_mesh(&mut self, gl: &Snapshot, geometry: &Geometry, kind: MeshKind, mesh: &Mesh) {
        match (kind, long_sequence(geometry)) {
            (MeshKind::Shared(convention), Some(primitive)) if mesh.index_count() == 0 => {
                let whole = Part { primitive, elements: Elements::Sequence(geometry.vertex_count()), first_vertex: 0 };
                self.draw_part(gl, VertexData::Stored(mesh), whole, convention);
            }
            _ => self.draw_mesh(gl, mesh),
        }
    }

    #[inline]
    fn stream_geometry(&mut self, gl: &Snapshot, geometry: &Geometry, kind: MeshKind) -> Result {
        let vertices = &geometry.all_vertices();
        match kind {
            MeshKind::Shared(ProvokingVertex::Last) if geometry.element_count <= SMALL_DRAW => {
                self.stream_indexed(gl, vertices, geometry.assembled())
            }
            MeshKind::Shared(convention) => {
                self.stream(gl, vertices, geometry.index_count, |base, out| geometry.assemble(convention, base, out))
            }
            MeshKind::Copied(copying) => self.stream_copies(gl, copying, vertices, geometry.parts()),
        }
    }
}
