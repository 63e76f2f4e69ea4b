//! Draws: bringing the open pass up to date for one, and adding it to the pass.

use afterglow_shader::Interface;

use super::counter::Claim;
use super::{Dirty, Recorder};
use crate::resource::PipelineKey;
use crate::submit::{Op, Order};
use crate::{Cull, PipelineState, Rect, Shader, Topology, VertexLayout};

/// How the state in force is drawn.
#[derive(Default)]
pub(super) struct Plan {
    /// See [`Interface::figure_vertices`].
    pub figure_vertices: usize,
    /// Whether the shader reads [the next vertex](Interface::next_attributes) too.
    pub reads_next_vertex: bool,
    /// Whether the executor may move the draw's indices.
    pub is_order_free: bool,
    /// A pipeline and a stencil reference for each face, if no one pair serves both.
    faces: Option<[[Op; 2]; 2]>,
    reads_copies: bool,
    footprint: Option<Rect>,
}

impl Plan {
    /// Whether a draw needs nothing but its one op.
    pub fn is_plain(&self) -> bool {
        self.faces.is_none() && !self.reads_copies
    }
}

impl Recorder {
    /// Promises that draws make fragments only within `footprint`, so that one which reads a copy of the target copies
    /// no more than that, and one which is [counted](Self::counter_location) leaves the rest to other queries.
    pub fn set_footprint(&mut self, footprint: Option<Rect>) {
        self.plan.footprint = footprint;
        if self.query.is_some() {
            self.dirty |= Dirty::FOOTPRINT;
        }
    }

    /// Gets ready for a draw. Returns false if it would have no effect.
    pub(super) fn prepare(&mut self, layout: VertexLayout) -> bool {
        self.make_room();
        self.dirty |= Dirty::GEOMETRY;
        if self.vertex_layout != layout {
            self.vertex_layout = layout;
            self.dirty |= Dirty::PIPELINE;
        }
        self.dirty == Dirty::GEOMETRY || self.apply().is_some()
    }

    /// The pixels that draws may change.
    fn drawn_area(&self) -> Rect {
        Rect::sized(self.target.size).clipped(self.dynamic.scissor)
    }

    /// Brings the pass up to date with the setters.
    fn apply(&mut self) -> Option<()> {
        let area = self.drawn_area();
        let largest = self.device.limits().texture_size;
        let Rect { x, y, width, height } = self.dynamic.viewport;
        let viewport = Rect::new(x, y, width.min(largest), height.min(largest));
        let culls_all = self.state.cull == Cull::Both && self.state.topology == Topology::Triangles;
        let reach = area.intersection(viewport).clipped(self.plan.footprint);
        if culls_all || reach.is_empty() {
            return None;
        }
        let shader = self.shader.clone()?;
        let counter = self.counter_location(&self.target).filter(|&location| shader.writes(location));
        let claim = Claim { rect: reach, needs_red: self.state.reads_blend_color() };
        if let Some(pass) = &self.pass {
            let has_other_target = self.dirty.contains(Dirty::PASS) && !pass.serves(&self.target);
            let suits_counting = match (&self.query, pass.layout().counter) {
                (Some(_), attached) => attached == counter && pass.can_count(claim),
                // Programs draw each object straight after its query, so the counter stays attached between queries.
                (None, attached) => attached.is_none_or(|location| !shader.writes(location)),
            };
            if has_other_target || !suits_counting {
                self.close_pass();
            }
        }
        if self.dirty == Dirty::TEXTURES | Dirty::GEOMETRY {
            self.layers.note_split_by(self.textures.wanted(0));
        }
        // This may copy an attachment, and so comes before the pass is opened.
        let has_textures = !shader.interface().samplers.is_empty();
        let textures = if self.dirty.contains(Dirty::TEXTURES) && has_textures {
            Some(self.bind_textures(&shader)?)
        } else {
            None
        };
        if self.pass.is_none() {
            self.open_pass(&self.target.clone(), counter)?;
        }
        if self.dirty.contains(Dirty::PIPELINE) {
            self.apply_pipeline(&shader)?;
        }
        let pass = self.pass.as_mut()?;
        if let Some(groups) = textures {
            pass.set(Op::Textures(groups.textures));
            if let Some(samplers) = groups.samplers {
                pass.set(Op::Samplers(samplers));
            }
            self.textures.drain_bound().for_each(|texture| pass.note_sampled(texture));
        }
        if self.dirty.contains(Dirty::CONSTANTS) {
            pass.set(self.constants.binding(shader.interface().shared.len()));
        }
        if self.dirty.contains(Dirty::DYNAMIC) {
            let [near, far] = self.dynamic.depth_range.map(unit);
            pass.set(Op::Viewport { rect: viewport, depth_range: [near.min(far), near.max(far)] });
            pass.set(Op::Scissor(area.intersection(pass.rect())));
        }
        if let Some(query) = &self.query {
            pass.count(query, claim, &mut self.batch.segments);
        }
        let own_color = self.state.reads_blend_color().then_some(self.dynamic.blend_color);
        if let Some(color) = own_color.or(pass.counter_channel()) {
            pass.set(Op::BlendColor(color));
        }
        self.dirty = Dirty::GEOMETRY;
        Some(())
    }

    fn apply_pipeline(&mut self, shader: &Shader) -> Option<()> {
        let pass = self.pass.as_mut()?;
        let layout = *pass.layout();
        let mut ops = |state, reference| {
            let key = |layout| PipelineKey { state, layout, vertices: self.vertex_layout };
            let pipeline = pass.pipeline(|&layout| shader.pipeline(&self.device.gpu, &key(layout)))?;
            Some([pipeline, Op::StencilReference(reference)])
        };
        let state = self.state.canonical(&layout);
        let [front, back] = self.dynamic.stencil_reference;
        self.plan.faces = match state.common_stencil_reference([front, back]) {
            Some(reference) => {
                ops(state, reference)?.into_iter().for_each(|op| pass.set(op));
                None
            }
            None => {
                let culling = |cull| PipelineState { cull, ..state }.canonical(&layout);
                Some([ops(culling(Cull::Back), front)?, ops(culling(Cull::Front), back)?])
            }
        };
        self.plan.reads_copies = shader.reads_copies();
        let is_one_draw = self.plan.faces.is_none() && !self.plan.reads_copies && pass.can_reorder();
        let is_free = is_one_draw && state.only_adds(&layout);
        pass.set(Op::Order(if is_free { Order::Free } else { Order::Fixed }));
        self.plan.is_order_free = is_free;
        if !self.plan.reads_copies {
            pass.target_copy = None;
        }
        let &Interface { pulled, next_attributes, figure_vertices, .. } = shader.interface();
        if !pulled.is_empty() {
            pass.set(Op::PulledVertices);
        }
        self.plan.figure_vertices = figure_vertices as usize;
        self.plan.reads_next_vertex = !next_attributes.is_empty();
        Some(())
    }

    /// Adds a prepared draw to the pass.
    ///
    /// Its primitives take effect in order, unless it reads a copy of the target or
    /// [is drawn a face at a time](PipelineState::draws_faces_apart). The caller has to part those that overlap.
    pub(super) fn emit(&mut self, geometry: &[Op], draw: Op) {
        if self.plan.reads_copies {
            let target_copy = self.update_copies(self.drawn_area(), self.drawn_area().clipped(self.plan.footprint));
            let Some(pass) = self.apply().and(self.pass.as_mut()) else { return };
            pass.target_copy = target_copy;
        }
        let Some(pass) = &mut self.pass else { return };
        geometry.iter().for_each(|op| pass.set(op.clone()));
        match &self.plan.faces {
            None => pass.add_draw(draw),
            Some(faces) => {
                for face in faces {
                    face.iter().for_each(|op| pass.set(op.clone()));
                    pass.add_draw(draw.clone());
                }
            }
        }
    }
}

/// Clamps to [0, 1], and takes NaN for 0.
pub(super) fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
