//! All that a draw reads, and the questions about it that several parts of a draw ask.

use afterglow_renderer::{Rect, Topology};
use afterglow_shader::{Attribute, AttributeSet, Stage};
use glam::Vec4;

use crate::objects::Objects;
use crate::objects::framebuffer::DrawTarget;
use crate::objects::program::ActivePrograms;
use crate::state::{
    BlendFactor, Capability, HintMode, HintTarget, MaterialSlot, Materials, PolygonMode, ProvokingVertex, ShadeModel,
    State,
};
use crate::vertices::{Immediate, Primitive};

/// A context's state and objects, once the objects have been [resolved](Objects::resolve).
#[derive(Clone, Copy)]
pub(crate) struct Snapshot<'a> {
    pub state: &'a State,
    pub objects: &'a Objects,
    /// The materials as they were at `glBegin`, if `glMaterial` has changed them since. A vertex program sees these.
    held_materials: Option<&'a Materials>,
    /// The attributes in which each vertex carries a material property of its own.
    pub vertex_materials: AttributeSet,
}

impl<'a> Snapshot<'a> {
    #[inline]
    pub fn new(state: &'a State, objects: &'a Objects) -> Self {
        Self { state, objects, held_materials: None, vertex_materials: AttributeSet::EMPTY }
    }

    /// The same, for the vertices between `glBegin` and `glEnd`, among which `glMaterial` may have been called.
    #[inline]
    pub fn with_materials_of(self, immediate: &'a Immediate) -> Self {
        Self { held_materials: immediate.held_materials(), vertex_materials: immediate.material_attributes(), ..self }
    }

    #[inline]
    pub fn target(&self) -> &'a DrawTarget {
        self.objects.framebuffers.target()
    }

    /// The programs that run in place of fixed function.
    #[inline]
    pub fn programs(&self) -> &'a ActivePrograms {
        &self.objects.programs.active
    }

    /// Whether a capability that is not a texture unit's is on.
    #[inline]
    pub fn is_on(&self, capability: Capability) -> bool {
        self.state.enables.has(capability)
    }

    /// A property of a material, as the draw sees it.
    #[inline]
    pub fn material(&self, slot: MaterialSlot) -> Vec4 {
        if self.state.tracks_color(slot) {
            return self.state.current.color();
        }
        self.held_materials.unwrap_or(&self.state.lighting.materials)[slot]
    }

    /// Whether a shader's constants may hold the current colour, either as itself or as a material that tracks it.
    ///
    /// `glColor` marks nothing dirty, so such constants have to be worked out again for each draw.
    #[inline]
    pub fn constants_follow_color(&self) -> bool {
        let programs = self.programs();
        let has_program = programs.has(Stage::Vertex) || programs.has(Stage::Fragment);
        programs.supply_current_color || (has_program && self.is_on(Capability::ColorMaterial))
    }

    /// Whether the next draw may see other materials or another colour than this one, with nothing marked dirty.
    #[inline]
    pub fn has_transient_materials(&self) -> bool {
        self.held_materials.is_some() || self.constants_follow_color()
    }

    /// Whether arrays of `attributes` make vertices. Section 2.8 requires a position array, but a vertex program may
    /// take its position from any attribute, so it draws without one.
    #[inline]
    pub fn can_draw(&self, attributes: AttributeSet) -> bool {
        attributes.contains(Attribute::Position) || self.programs().has(Stage::Vertex)
    }

    /// A bit for each clip plane in force.
    pub fn clip_planes_in_force(&self) -> u8 {
        if self.programs().ignore_clip_planes { 0 } else { self.state.enables.clip_planes() }
    }

    /// Whether back-facing polygons take colours of their own (section 2.14.1).
    pub fn has_back_colors(&self) -> bool {
        if self.programs().has(Stage::Vertex) {
            self.is_on(Capability::VertexProgramTwoSide)
        } else {
            self.is_on(Capability::Lighting) && self.state.lighting.two_side
        }
    }

    /// Whether `primitive` makes quads that take one colour from their last vertex, which only one of a quad's two
    /// triangles has.
    #[inline]
    pub fn has_flat_quads(&self, primitive: Primitive) -> bool {
        let lighting = &self.state.lighting;
        primitive == Primitive::Quads
            && lighting.shade_model == ShadeModel::Flat
            && lighting.provoking_vertex == ProvokingVertex::Last
    }

    /// Whether multisample rasterisation is in force (section 3.2.1).
    pub fn is_multisampled(&self) -> bool {
        self.is_on(Capability::Multisample) && self.target().samples > 0
    }

    /// Whether primitives have to be rasterised at the centres of pixels that have several samples (section 3.2.1).
    pub fn needs_whole_pixels(&self) -> bool {
        !self.is_on(Capability::Multisample) && self.target().samples > 0
    }

    /// What is drawn of front-facing polygons and of back-facing ones: nothing, if they are culled.
    pub fn visible_modes(&self) -> [Option<PolygonMode>; 2] {
        let polygon = &self.state.polygon;
        let culled = if self.is_on(Capability::CullFace) { polygon.cull_face.sides() } else { 0..0 };
        [0, 1].map(|side| (!culled.contains(&side)).then_some(polygon.modes[side]))
    }

    /// Whether polygons are antialiased (section 3.5.6).
    ///
    /// That leaves seams between adjoining polygons, unless they are blended with `GL_SRC_ALPHA_SATURATE`. Some
    /// programs enable it all the same, because their drivers ignored it. So it also needs that factor or the hint
    /// `GL_NICEST`.
    pub fn smooths_polygons(&self) -> bool {
        let is_asked_for = || {
            self.state.hints[HintTarget::PolygonSmooth.index()] == HintMode::Nicest
                || self.state.color_buffer.blend_rgb[0] == BlendFactor::SrcAlphaSaturate
        };
        self.is_on(Capability::PolygonSmooth) && is_asked_for() && !self.is_multisampled()
    }

    /// Whether draws of `topology` go through the software path: in selection and feedback, and wherever the GPU's
    /// rasteriser cannot follow GL's rules.
    #[inline]
    pub fn needs_software(&self, topology: Topology) -> bool {
        match topology {
            _ if !self.state.is_rendering() => true,
            Topology::Points => false,
            // Vulkan's own lines are rectangles, which have up to √2 times the fragments of GL's.
            Topology::Lines => true,
            Topology::Triangles if self.needs_whole_pixels() => true,
            Topology::Triangles => {
                let is_beyond_gpu = |mode| mode != PolygonMode::Fill || self.smooths_polygons();
                self.visible_modes().into_iter().flatten().any(is_beyond_gpu)
            }
        }
    }

    /// The pixels that fragments can reach.
    pub fn drawable_area(&self) -> Rect {
        self.state.scissored(self.target().size)
    }
}
