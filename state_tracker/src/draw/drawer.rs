//! The drawer, and the route by which it takes each draw to the GPU.

use std::ops::Range;
use std::sync::Arc;

use afterglow_renderer::{Device, Recorder};
use afterglow_shader::{Attribute, AttributeSet, Stage};
use glam::Vec4;

use super::footprint::counted_footprint;
use super::{AccumulationShaders, Atlas, GpuPath, Meshes, Shaders};
use crate::base::{Result, ShaderObserver};
use crate::derive::Snapshot;
use crate::objects::ArraySource;
use crate::software::{COVERAGE, Expanded, ShadedDraw, SoftwarePath, expansions};
use crate::state::{Dirty, ProvokingVertex, RasterPosition, RenderMode, RenderResults};
use crate::vertices::{Draw, Elements, Primitive, VertexSource, Vertices};

/// Up to this many vertices, copying them into the open batch is cheaper than a GPU draw of their own.
pub(super) const SMALL_DRAW: usize = 128;

/// How primitives reach the GPU in the current state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    /// As they are, assembled for this provoking vertex.
    Direct(ProvokingVertex),
    /// Each point as the four corners of a square, which the vertex stage spreads.
    Squares,
    /// By one of those two, but as several GPU draws, because overlapping primitives would not stay in order in one.
    InPieces,
    /// As the triangles that the software path makes of them. In selection and feedback they go no further than that.
    Software,
}

/// Owns the recorder, all that is derived from the state, and the caches. It only ever reads GL's state and objects.
pub(crate) struct Drawer {
    pub(super) gpu: GpuPath,
    software: SoftwarePath,
    pub(super) meshes: Meshes,
    pub(super) atlas: Atlas,
    pub(super) accumulation: AccumulationShaders,
}

impl Drawer {
    /// Each of `observers` is shown every shader that it makes.
    pub fn new(device: Arc<Device>, observers: Vec<Arc<dyn ShaderObserver>>) -> Self {
        Self {
            gpu: GpuPath::new(Recorder::new(device), Shaders::new(observers)),
            software: SoftwarePath::default(),
            meshes: Meshes::default(),
            atlas: Atlas::default(),
            accumulation: AccumulationShaders::default(),
        }
    }

    /// The recorder, for work such as an upload, which is not a draw but has to keep its place among them.
    #[inline]
    pub fn recorder(&mut self) -> &mut Recorder {
        &mut self.gpu.recorder
    }

    /// Notes what has changed since the last snapshot.
    #[inline]
    pub fn invalidate(&mut self, changed: Dirty) {
        self.gpu.dirty |= changed;
    }

    /// Counts the program's draws, for the HUD and the benchmarks.
    #[inline]
    pub fn count_draws(&mut self, draws: usize) {
        self.gpu.recorder.gl_calls.draws += draws as u64;
    }

    /// Gets ready to draw `primitive`, and says how it will be drawn.
    #[inline(always)]
    pub fn prepare(&mut self, gl: &Snapshot, primitive: Primitive) -> Result<Route> {
        if gl.needs_software(primitive.topology()) {
            self.gpu.update_programs(gl)?;
            return Ok(Route::Software);
        }
        if let Err(error) = self.gpu.prepare_plain(gl, primitive) {
            // The software path clips by the user's planes and picks a side's colours, which frees their varyings.
            return if self.gpu.lacks_varyings { Ok(Route::Software) } else { Err(error) };
        }
        Ok(if self.gpu.output.needs_order {
            Route::InPieces
        } else if self.gpu.spreads_points {
            Route::Squares
        } else {
            Route::Direct(gl.state.lighting.provoking_vertex)
        })
    }

    /// The attributes that the draw which is prepared for `route` reads.
    #[inline]
    pub fn inputs(&self, gl: &Snapshot, route: Route) -> AttributeSet {
        match route {
            Route::InPieces | Route::Software => self.gpu.fixed_function.program(gl, Stage::Vertex).attributes,
            _ if self.gpu.flat_quads => self.gpu.provoked_inputs(gl).sources(self.gpu.attributes()),
            _ => self.gpu.attributes(),
        }
    }

    /// Draws a primitive. In selection and feedback it adds to `results` instead.
    #[inline]
    pub fn draw(&mut self, gl: &Snapshot, draw: Draw<impl VertexSource>, results: &mut RenderResults) -> Result {
        let route = self.prepare(gl, draw.primitive)?;
        self.draw_prepared(gl, route, draw, results)
    }

    /// [`Self::draw`], from the enabled arrays. It draws the elements that `indices` name, or else all those of
    /// `range`.
    ///
    /// The indices must all lie in `range`. They may be changed to count from its start.
    pub fn draw_arrays(
        &mut self,
        gl: &Snapshot,
        primitive: Primitive,
        range: Range<usize>,
        indices: Option<&mut [u32]>,
        results: &mut RenderResults,
    ) -> Result {
        let arrays = &gl.objects.arrays.object;
        let route = self.prepare(gl, primitive)?;
        if !gl.can_draw(arrays.attributes()) {
            return Ok(());
        }
        if let Route::Direct(_) = route
            && let Some(kept) = self.meshes.find(gl, &mut self.gpu, range.clone(), indices.as_deref())
        {
            return self.meshes.draw(gl, &mut self.gpu, &kept, primitive, range, indices.as_deref());
        }
        let (source, elements) = ArraySource::of_draw(arrays, range, indices);
        self.draw_prepared(gl, route, Draw { primitive, source: &source, elements }, results)
    }

    /// What `glRasterPos` makes of `position`, unless that is clipped.
    pub fn raster_position(&mut self, gl: &Snapshot, position: Vec4) -> Result<Option<RasterPosition>> {
        let attributes = AttributeSet::of(Attribute::Position);
        let source = &Vertices { attributes, data: &[position], edge_flags: &[] };
        let draw = Draw { primitive: Primitive::Points, source, elements: Elements::Sequence(1) };
        self.gpu.update_programs(gl)?;
        let shaded = shade(&mut self.software, &mut self.gpu, gl, source, RasterPosition::attributes())?;
        shaded.raster_position(gl, draw)
    }

    #[inline]
    fn draw_prepared(
        &mut self,
        gl: &Snapshot,
        route: Route,
        draw: Draw<impl VertexSource>,
        results: &mut RenderResults,
    ) -> Result {
        if draw.primitive.index_count(draw.elements.len()) == 0 {
            Ok(())
        } else if route == Route::Software {
            self.draw_in_software(gl, draw, results)
        } else if self.gpu.has_colors_in_place(gl, draw.source.attributes()) {
            self.draw_on_gpu(gl, route, draw)
        } else {
            self.draw_flat_quads(gl, route, draw)
        }
    }

    /// Draws a primitive whose vertices the GPU transforms, for which the renderer is prepared.
    #[inline]
    pub(super) fn draw_on_gpu(&mut self, gl: &Snapshot, route: Route, draw: Draw<impl VertexSource>) -> Result {
        let Draw { source, elements, .. } = draw;
        match route {
            Route::Direct(provoking) => {
                self.with_footprint(gl, source, |gpu| gpu.stream_primitive(gl, draw, provoking))
            }
            Route::Squares => self.with_footprint(gl, source, |gpu| gpu.stream_squares(gl, source, elements)),
            Route::InPieces | Route::Software => self.draw_in_pieces(gl, draw),
        }
    }

    /// Runs `draw`, which draws the vertices of `source`. If the renderer counts its samples, it is told where they lie.
    #[inline(always)]
    pub(super) fn with_footprint(
        &mut self,
        gl: &Snapshot,
        source: &impl VertexSource,
        draw: impl FnOnce(&mut GpuPath) -> Result,
    ) -> Result {
        let is_counted = self.gpu.output.is_counted();
        if is_counted {
            self.set_footprint(gl, source)?;
        }
        let result = draw(&mut self.gpu);
        if is_counted {
            self.gpu.recorder.set_footprint(None);
        }
        result
    }

    /// Programs query a box or a quad for each object, so the footprint is found only where that costs little.
    #[cold]
    fn set_footprint(&mut self, gl: &Snapshot, source: &impl VertexSource) -> Result {
        // To run a program that samples, the CPU would have to wait for its textures.
        let reads_textures = !self.gpu.fixed_function.program(gl, Stage::Vertex).samplers.is_empty();
        if source.count() <= SMALL_DRAW && !reads_textures {
            let shaded = shade(&mut self.software, &mut self.gpu, gl, source, AttributeSet::EMPTY)?;
            let footprint = counted_footprint(gl, self.gpu.kind, &shaded.clip_positions(source.count())?);
            self.gpu.recorder.set_footprint(footprint);
        }
        Ok(())
    }

    /// Works out the positions on the CPU as well, only to find which primitives overlap.
    #[cold]
    fn draw_in_pieces(&mut self, gl: &Snapshot, draw: Draw<impl VertexSource>) -> Result {
        let shaded = shade(&mut self.software, &mut self.gpu, gl, draw.source, AttributeSet::EMPTY)?;
        let positions = shaded.clip_positions(draw.source.count())?;
        self.gpu.draw_in_order(gl, draw, &positions)
    }

    fn draw_in_software(
        &mut self,
        gl: &Snapshot,
        draw: Draw<impl VertexSource>,
        results: &mut RenderResults,
    ) -> Result {
        let Self { software, gpu, .. } = self;
        match gl.state.render_mode {
            RenderMode::Select => {
                let shaded = shade(software, gpu, gl, draw.source, AttributeSet::EMPTY)?;
                shaded.select(gl, draw, &mut results.selection)
            }
            RenderMode::Feedback => {
                let attributes = results.feedback.ty.attributes().iter().copied().collect();
                let shaded = shade(software, gpu, gl, draw.source, attributes)?;
                shaded.feed_back(gl, draw, &mut results.feedback)
            }
            RenderMode::Render => {
                // The vertices are shaded once, so they need the attributes that either side's shader reads.
                let expansions = expansions(gl, draw.primitive.topology());
                let mut attributes = AttributeSet::EMPTY;
                for expansion in expansions.into_iter().flatten() {
                    attributes |= gpu.prepare_expanded(gl, expansion)?;
                }
                let shaded = shade(software, gpu, gl, draw.source, attributes - COVERAGE)?;
                shaded.expand(gl, draw, expansions, attributes, |Expanded { expansion, vertices, indices }| {
                    gpu.prepare_expanded(gl, expansion)?;
                    gpu.draw_expanded(gl, &vertices, indices)
                })
            }
        }
    }
}

/// Has `software` run the vertex program that `gpu` would, for the varyings that `attributes` feed.
fn shade<'s>(
    software: &'s mut SoftwarePath,
    gpu: &mut GpuPath,
    gl: &Snapshot,
    source: &impl VertexSource,
    attributes: AttributeSet,
) -> Result<&'s mut ShadedDraw> {
    let program = gpu.fixed_function.program(gl, Stage::Vertex).program.clone();
    software.shade(gl, program, source, attributes, &mut gpu.recorder)
}
