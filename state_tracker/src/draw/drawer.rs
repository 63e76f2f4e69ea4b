//! The drawer, and the route by which it takes each draw to the GPU.

use std::sync::Arc;

use afterglow_renderer::{Device, Recorder};
use afterglow_shader::{Attribute, AttributeSet, Face, Stage};
use glam::Vec4;

use super::footprint::counted_footprint;
use super::pure_colors::gains_by_pure_colors;
use super::{AccumulationShaders, Atlas, GpuPath, KeptArrays, MOST_AMONG_SEGMENTS, Shaders, may_be_cut};
use crate::base::{Result, ShaderObserver};
use crate::derive::{DrawKind, Expansion, GpuShape, Snapshot, kind_on_gpu, needs_sample_passes};
use crate::software::{COVERAGE, Edges, Expanded, ShadedDraw, SoftwarePath, expansions};
use crate::state::{Capability, Dirty, ProvokingVertex, RasterPosition, RenderMode, RenderResults};
use crate::vertices::{AliasedSource, CopyShape, Draw, Elements, FlatQuads, Primitive, VertexSource, Vertices};

/// Up to this many vertices, copying them into the open batch is cheaper than a GPU draw of their own.
pub(super) const SMALL_DRAW: usize = 128;
/// From this many elements on, assembling and uploading their indices costs more than a GPU draw of their own.
pub(super) const KEPT_INDICES: usize = 384;
/// From this many elements on, the GPU's time for each vertex matters more than the cost of binding new constants.
pub(super) const LARGE_DRAW: usize = 8192;
/// The same on a software adapter, which fetches a record one float and one vertex at a time.
pub(super) const LARGE_DRAW_ON_CPU: usize = 256;

/// How primitives reach the GPU in the current state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    /// As they are, assembled for this provoking vertex.
    Direct(ProvokingVertex),
    /// As copies of their vertices, which the vertex stage spreads into shapes.
    Copied(CopyShape),
    /// By one of those two, but as several GPU draws, because overlapping primitives would not stay in order in one.
    InPieces,
    /// By one of the routes above, once [for each sample](Snapshot::for_each_sample).
    EachSample,
    /// As the triangles that the software path makes of them. In selection and feedback they go no further than that.
    Software,
}

impl Route {
    /// Whether it may draw outlines, which are all that depends on edge flags.
    #[inline]
    pub fn may_outline(self) -> bool {
        matches!(self, Self::Software | Self::Copied(CopyShape::Outlines(_)))
    }
}

/// Owns the recorder, all that is derived from the state, and the caches. It only ever reads GL's state and objects.
pub(crate) struct Drawer {
    pub(super) gpu: GpuPath,
    software: SoftwarePath,
    pub(super) kept: KeptArrays,
    /// A draw's indices, widened to 32 bits. The memory is kept so that a draw allocates nothing.
    pub(super) indices: Vec<u32>,
    pub(super) atlas: Atlas,
    pub(super) accumulation: AccumulationShaders,
}

impl Drawer {
    /// Each of `observers` is shown every shader that it makes.
    pub fn new(device: Arc<Device>, observers: Vec<Arc<dyn ShaderObserver>>) -> Self {
        Self {
            gpu: GpuPath::new(Recorder::new(device), Shaders::new(observers)),
            software: SoftwarePath::default(),
            kept: KeptArrays::default(),
            indices: Vec::new(),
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

    /// Gets ready to draw `primitive` with `element_count` vertices, and says how it will be drawn.
    #[inline(always)]
    pub fn prepare(&mut self, gl: &Snapshot, primitive: Primitive, element_count: usize) -> Result<Route> {
        if self.gpu.fixed_function.light_sets.charge(element_count) {
            self.invalidate(Dirty::LIGHTING);
        }
        if self.gpu.joins_segments(gl, primitive, element_count) {
            self.gpu.prepare_own(gl, self.gpu.kind, primitive, element_count)?;
            return Ok(Route::Copied(CopyShape::AmongSegments));
        }
        // Only the software path knows where the segments land, which it takes to keep them in order under a logic op.
        let needs_places =
            |kind: &DrawKind| kind.is_segments() && gl.is_on(Capability::ColorLogicOp) && !gl.has_pure_colors;
        let Some(kind) = kind_on_gpu(gl, primitive.topology()).filter(|kind| !needs_places(kind)) else {
            self.gpu.update_programs(gl)?;
            let draws_each_sample =
                needs_sample_passes(gl, primitive.topology(), self.gpu.recorder.device().features());
            return Ok(if draws_each_sample { Route::EachSample } else { Route::Software });
        };
        if let Err(error) = self.gpu.prepare_own(gl, kind, primitive, element_count) {
            // The software path clips by the user's planes and picks a side's colours, which frees their varyings.
            return if self.gpu.is_beyond_device { Ok(Route::Software) } else { Err(error) };
        }
        Ok(match self.gpu.shape {
            GpuShape::Segments(_) if self.gpu.output.reads_target() => Route::Software,
            GpuShape::Segments(shape) if matches!(kind, DrawKind::Outlines(_)) => {
                Route::Copied(CopyShape::Outlines(shape))
            }
            GpuShape::Segments(shape) => {
                self.gpu.room_among_segments = MOST_AMONG_SEGMENTS;
                Route::Copied(CopyShape::Segments(shape))
            }
            _ if self.gpu.output.needs_order => Route::InPieces,
            GpuShape::Squares => Route::Copied(CopyShape::Squares),
            _ => Route::Direct(gl.state.lighting.provoking_vertex),
        })
    }

    /// The attributes that the draw which is prepared for `route` reads.
    #[inline]
    pub fn inputs(&self, gl: &Snapshot, route: Route) -> AttributeSet {
        match route {
            Route::InPieces | Route::EachSample | Route::Software => {
                self.gpu.fixed_function.program(gl, Stage::Vertex).attributes
            }
            _ => self.gpu.source_attributes(gl),
        }
    }

    /// Draws a primitive. In selection and feedback it adds to `results` instead.
    #[inline]
    pub fn draw(&mut self, gl: &Snapshot, draw: Draw<impl VertexSource>, results: &mut RenderResults) -> Result {
        let route = self.prepare(gl, draw.primitive, draw.elements.len())?;
        self.draw_prepared(gl, route, draw, results)
    }

    /// [`Self::draw`], for vertices that may have an attribute under the name that the vertex program does not use.
    #[inline]
    pub fn draw_aliased(
        &mut self,
        gl: &Snapshot,
        draw: Draw<impl VertexSource>,
        results: &mut RenderResults,
    ) -> Result {
        let borrowed = gl.objects.programs.aliases(&gl.state.enables).borrowed(draw.source.attributes());
        if borrowed.is_empty() {
            return self.draw(gl, draw, results);
        }
        let source = &AliasedSource { source: draw.source, borrowed };
        self.draw(gl, Draw { primitive: draw.primitive, source, elements: draw.elements }, results)
    }

    /// The attributes that a draw of `primitive` would read. Of those that the CPU transforms it tells only the position.
    pub fn attributes_read(&mut self, gl: &Snapshot, primitive: Primitive) -> Result<AttributeSet> {
        let position = AttributeSet::of(Attribute::Position);
        Ok(match self.prepare(gl, primitive, 0)? {
            Route::Software | Route::EachSample => position,
            _ => position | self.gpu.attributes(),
        })
    }

    /// What `glRasterPos` makes of `position`, unless that is clipped.
    pub fn raster_position(&mut self, gl: &Snapshot, position: Vec4) -> Result<Option<RasterPosition>> {
        let attributes = AttributeSet::of(Attribute::Position);
        let source = &Vertices { attributes, data: &[position], edge_flags: &[] };
        let draw = Draw { primitive: Primitive::Points, source, elements: Elements::Sequence(1) };
        self.gpu.update_programs(gl)?;
        let shaded = self.shade(gl, source, RasterPosition::attributes())?;
        shaded.raster_position(gl, draw)
    }

    #[inline]
    pub(super) fn draw_prepared(
        &mut self,
        gl: &Snapshot,
        route: Route,
        draw: Draw<impl VertexSource>,
        results: &mut RenderResults,
    ) -> Result {
        let Draw { primitive, source, elements } = draw;
        match route {
            _ if primitive.index_count(elements.len()) == 0 => Ok(()),
            Route::Software | Route::InPieces if gains_by_pure_colors(gl, source)? => {
                self.draw_in_pure_colors(gl, draw, results)
            }
            Route::Software => self.draw_in_software(gl, draw, results),
            Route::EachSample => self.draw_each_sample(gl, draw, results),
            Route::Copied(shape) => self.draw_copies(gl, shape, draw),
            _ if self.gpu.has_colors_in_place(gl, source.attributes()) => self.draw_shared(gl, route, draw),
            _ => self.draw_flat_quads(gl, route, draw),
        }
    }

    /// Draws points or polygons from their own vertices, by a route that is direct or in pieces.
    #[inline]
    fn draw_shared(&mut self, gl: &Snapshot, route: Route, draw: Draw<impl VertexSource>) -> Result {
        let Route::Direct(convention) = route else { return self.draw_in_pieces(gl, draw) };
        self.with_footprint(gl, draw.source, |gpu| gpu.stream_primitive(gl, draw, convention))
    }

    fn draw_copies(&mut self, gl: &Snapshot, shape: CopyShape, draw: Draw<impl VertexSource>) -> Result {
        let copying = self.gpu.copying(gl, shape);
        self.with_footprint(gl, draw.source, |gpu| gpu.stream_copies(gl, copying, draw.source, [draw.part()]))?;
        if matches!(shape, CopyShape::Outlines(_)) && may_be_cut(gl, None) {
            self.close_outlines(gl, draw.source, [draw.part()])?;
        }
        Ok(())
    }

    /// Chooses the route again, which may now be a direct one.
    #[cold]
    #[inline(never)]
    fn draw_in_pure_colors(
        &mut self,
        gl: &Snapshot,
        draw: Draw<impl VertexSource>,
        results: &mut RenderResults,
    ) -> Result {
        self.draw(&gl.with_pure_colors(), draw, results)
    }

    #[cold]
    #[inline(never)]
    fn draw_each_sample(
        &mut self,
        gl: &Snapshot,
        draw: Draw<impl VertexSource>,
        results: &mut RenderResults,
    ) -> Result {
        gl.for_each_sample().try_for_each(|pass| self.draw(&pass, draw, results))
    }

    /// Draws quads whose first vertices need attributes of their last.
    fn draw_flat_quads(&mut self, gl: &Snapshot, route: Route, draw: Draw<impl VertexSource>) -> Result {
        let Draw { primitive, source, elements } = draw;
        let provoked = self.gpu.provoked_inputs(gl);
        let Elements::Indexed(indices) = elements else {
            return self.draw_shared(gl, route, Draw { primitive, source: &FlatQuads { source, provoked }, elements });
        };
        // A vertex that several quads share needs other colours in each, so each quad gets copies of its own.
        let attributes = self.gpu.source_attributes(gl) | AttributeSet::of(Attribute::Position);
        let shared = source.collect(attributes, gl.current)?;
        let shared = Vertices { attributes, data: &shared, edge_flags: &[] };
        let copies = shared.gather(indices)?;
        let source = &FlatQuads { source: &Vertices { data: &copies, ..shared }, provoked };
        self.draw_shared(gl, route, Draw { primitive, source, elements: Elements::Sequence(indices.len()) })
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
            let positions = self.shade(gl, source, AttributeSet::EMPTY)?.clip_positions(source.count())?;
            let footprint = counted_footprint(gl, self.gpu.kind, &positions);
            self.gpu.recorder.set_footprint(footprint);
        }
        Ok(())
    }

    /// Works out the positions on the CPU as well, only to find which primitives overlap.
    #[cold]
    fn draw_in_pieces(&mut self, gl: &Snapshot, draw: Draw<impl VertexSource>) -> Result {
        let shaded = self.shade(gl, draw.source, AttributeSet::EMPTY)?;
        let positions = shaded.clip_positions(draw.source.count())?;
        self.gpu.draw_in_order(gl, draw, &positions)
    }

    fn draw_in_software(
        &mut self,
        gl: &Snapshot,
        draw: Draw<impl VertexSource>,
        results: &mut RenderResults,
    ) -> Result {
        match gl.state.render_mode {
            // A shader that is beyond the device comes here for each sample, and the CPU covers them all at once.
            _ if gl.sample_pass.is_some_and(|pass| !pass.is_first()) => Ok(()),
            RenderMode::Select => {
                self.shade(gl, draw.source, AttributeSet::EMPTY)?.select(gl, draw, &mut results.selection)
            }
            RenderMode::Feedback => {
                let attributes = results.feedback.ty.attributes().iter().copied().collect();
                self.shade(gl, draw.source, attributes)?.feed_back(gl, draw, &mut results.feedback)
            }
            RenderMode::Render => self.render_in_software(gl, draw, Edges::All),
        }
    }

    pub(super) fn render_in_software(&mut self, gl: &Snapshot, draw: Draw<impl VertexSource>, edges: Edges) -> Result {
        let Self { software, gpu, .. } = self;
        // The vertices are shaded once, so they need the attributes that either side's shader reads.
        let expansions = expansions(gl, draw.primitive.topology());
        let [front, back] = expansions;
        // Mostly the two read the same. Asking for the back's as well would change the shader twice in every draw.
        let reads_facing = gpu.fixed_function.program(gl, Stage::Fragment).reads_facing;
        let back = back.filter(|&back| reads_facing || front != Some(Expansion { facing: Face::Front, ..back }));
        let mut attributes = AttributeSet::EMPTY;
        for expansion in [front, back].into_iter().flatten() {
            attributes |= gpu.prepare_expanded(gl, expansion)?;
        }
        let shaded = shade(software, gpu, gl, draw.source, attributes - COVERAGE)?;
        shaded.expand(gl, draw, expansions, edges, attributes, |Expanded { expansion, vertices, indices }| {
            gpu.prepare_expanded(gl, expansion)?;
            gpu.draw_expanded(gl, &vertices, indices)
        })
    }

    /// Runs the vertex program on the CPU, for the positions and for the varyings that `attributes` feed.
    pub(super) fn shade(
        &mut self,
        gl: &Snapshot,
        source: &impl VertexSource,
        attributes: AttributeSet,
    ) -> Result<&mut ShadedDraw> {
        shade(&mut self.software, &mut self.gpu, gl, source, attributes)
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
