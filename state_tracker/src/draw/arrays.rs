//! Draws from the enabled arrays: from what the GPU keeps of them, or else by streaming them.

use afterglow_renderer::{IndexRun, Indices, VertexData};

use super::{Drawer, KEPT_INDICES, KeptMesh, Route, SMALL_DRAW, may_be_cut};
use crate::base::Result;
use crate::derive::Snapshot;
use crate::objects::{ArraySource, ArrayVisit};
use crate::state::{ProvokingVertex, RenderResults};
use crate::vertices::{CopyShape, Draw, Elements, Part, Primitive};

/// A draw from the enabled arrays, for which the drawer is prepared.
struct ArrayDraw<'a> {
    primitive: Primitive,
    visit: ArrayVisit<'a>,
    route: Route,
}

impl Drawer {
    /// [`Self::draw`], from the enabled arrays.
    pub fn draw_arrays(
        &mut self,
        gl: &Snapshot,
        primitive: Primitive,
        visit: ArrayVisit,
        results: &mut RenderResults,
    ) -> Result {
        let route = self.prepare(gl, primitive, visit.len().saturating_mul(gl.instances.count as usize))?;
        let arrays = &gl.objects.arrays.object;
        if !gl.can_draw(arrays.attributes()) {
            // Bad indices are an error all the same.
            return visit.read(arrays, &mut self.indices).map(drop);
        }
        if route == Route::EachSample {
            return gl
                .for_each_sample()
                .try_for_each(|pass| self.draw_arrays(&pass, primitive, visit.clone(), results));
        }
        let draw = &ArrayDraw { primitive, visit, route };
        // Indexed quads share vertices, which would need other colours in each.
        let needs_flat_copies = || draw.visit.is_indexed() && !self.gpu.has_colors_in_place(gl, arrays.per_vertex());
        match route {
            _ if (draw.visit.len() <= SMALL_DRAW && gl.instances.count == 1) || self.gpu.shaders.pulls_attributes => {
                self.stream_arrays(gl, draw, results)
            }
            Route::InPieces | Route::EachSample | Route::Software => self.stream_arrays(gl, draw, results),
            Route::Copied(shape) => self.draw_copied_arrays(gl, draw, shape, results),
            Route::Direct(_) if needs_flat_copies() => self.draw_copied_arrays(gl, draw, CopyShape::FlatQuads, results),
            Route::Direct(convention) => self.draw_shared_arrays(gl, draw, convention, results),
        }
    }

    fn stream_arrays(&mut self, gl: &Snapshot, draw: &ArrayDraw, results: &mut RenderResults) -> Result {
        self.with_elements(gl, draw, |drawer, read| drawer.draw_prepared(gl, draw.route, read, results))
    }

    /// Reads a draw's indices, and lends `action` its vertices.
    #[inline]
    fn with_elements(
        &mut self,
        gl: &Snapshot,
        draw: &ArrayDraw,
        action: impl FnOnce(&mut Self, Draw<ArraySource>) -> Result,
    ) -> Result {
        let arrays = &gl.objects.arrays.object;
        let mut indices = std::mem::take(&mut self.indices);
        let range = draw.visit.read(arrays, &mut indices)?;
        let (source, elements) = ArraySource::of_draw(arrays, range, draw.visit.is_indexed().then_some(&mut indices));
        let result = action(self, Draw { primitive: draw.primitive, source: &source, elements });
        self.indices = indices;
        result
    }

    fn draw_copied_arrays(
        &mut self,
        gl: &Snapshot,
        draw: &ArrayDraw,
        shape: CopyShape,
        results: &mut RenderResults,
    ) -> Result {
        let copying = self.gpu.copying(gl, shape);
        let Some(kept) = self.kept.copies(gl, &mut self.gpu, draw.primitive, copying, &draw.visit) else {
            return self.stream_arrays(gl, draw, results);
        };
        self.gpu.draw_mesh(gl, &kept.mesh);
        if draw.route.may_outline() && may_be_cut(gl, kept.bounds) {
            self.with_elements(gl, draw, |drawer, read| drawer.close_outlines(gl, read.source, [read.part()]))?;
        }
        Ok(())
    }

    /// Draws points or polygons, of which the GPU may keep the vertices, the indices, both or neither.
    fn draw_shared_arrays(
        &mut self,
        gl: &Snapshot,
        draw: &ArrayDraw,
        convention: ProvokingVertex,
        results: &mut RenderResults,
    ) -> Result {
        let &ArrayDraw { primitive, ref visit, route } = draw;
        if visit.len() >= KEPT_INDICES
            && let Some(indices) = self.kept.indices(gl, &mut self.gpu, primitive, convention, visit)
        {
            return self.draw_by_kept_indices(gl, draw, &indices, results);
        }
        self.with_elements(gl, draw, |drawer, read| {
            let range = read.source.range();
            let kept = (range.len() > SMALL_DRAW).then(|| drawer.kept.vertices(gl, &mut drawer.gpu, range.clone()));
            let Some(KeptMesh { mesh, elements: held, .. }) = kept.flatten() else {
                return drawer.draw_prepared(gl, route, read, results);
            };
            // The mesh's vertex 0 is the first element that it holds.
            let part = match read.source.picks() {
                Some(picks) => Part {
                    primitive,
                    elements: Elements::Indexed(picks),
                    first_vertex: (held.start as u32).wrapping_neg(),
                },
                None => Part { primitive, elements: read.elements, first_vertex: (range.start - held.start) as u32 },
            };
            drawer.gpu.draw_part(gl, VertexData::Stored(&mesh), part, convention);
            Ok(())
        })
    }

    fn draw_by_kept_indices(
        &mut self,
        gl: &Snapshot,
        draw: &ArrayDraw,
        indices: &KeptMesh,
        results: &mut RenderResults,
    ) -> Result {
        let named = indices.elements.clone();
        let run_from =
            |base_vertex: usize| [IndexRun { count: indices.mesh.index_count(), base_vertex: base_vertex as i32 }];
        if let Some(vertices) = self.kept.vertices(gl, &mut self.gpu, named.clone()) {
            let run = run_from(named.start - vertices.elements.start);
            self.gpu.draw(gl, VertexData::Stored(&vertices.mesh), Indices::Stored(&indices.mesh, &run));
            return Ok(());
        }
        // If the indices leave out most of the elements between them, fetching a vertex for each index copies less.
        if named.len() > draw.visit.len().min(self.gpu.most_streamed_vertices()) {
            return self.stream_arrays(gl, draw, results);
        }
        let source = ArraySource::new(&gl.objects.arrays.object, named);
        self.gpu.stream_with(gl, &source, Indices::Stored(&indices.mesh, &run_from(0)));
        Ok(())
    }
}
