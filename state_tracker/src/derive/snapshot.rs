//! All that a draw reads, and the questions about it that several parts of a draw ask.

use afterglow_renderer::Rect;
use afterglow_shader::{Attribute, AttributeSet, FogMode, LineShape, Stage};
use glam::{Mat4, Vec4};

use super::{DrawKind, SamplePass};
use crate::base::limits::LINE_WIDTH;
use crate::objects::Objects;
use crate::objects::framebuffer::DrawTarget;
use crate::objects::program::{ActivePrograms, ProgramRules, StageProgram};
use crate::state::{
    BlendFactor, Capability, Current, HintMode, HintTarget, MaterialSlot, Materials, PolygonMode, ProvokingVertex,
    ShadeModel, State, saturate,
};
use crate::vertices::{Immediate, Instances, Primitive};

/// A context's state and objects, once the objects have been [resolved](Objects::resolve).
#[derive(Clone, Copy)]
pub(crate) struct Snapshot<'a> {
    pub state: &'a State,
    pub objects: &'a Objects,
    /// The values of the attributes that vertices lack: GL's current ones, or those of one [instance](Self::instances).
    pub current: &'a Current,
    /// The instances that are being drawn at once. `current` is that of the first.
    pub instances: Instances,
    /// The materials as they were at `glBegin`, if `glMaterial` has changed them since. A vertex program sees these.
    held_materials: Option<&'a Materials>,
    /// The attributes in which each vertex carries a material property of its own.
    pub vertex_materials: AttributeSet,
    /// Whether each channel of every fragment's colour is known to be 0 or 1.
    pub has_pure_colors: bool,
    /// The one sample that is being drawn, if polygons are drawn a sample at a time.
    pub sample_pass: Option<SamplePass>,
}

impl<'a> Snapshot<'a> {
    #[inline]
    pub fn new(state: &'a State, objects: &'a Objects) -> Self {
        Self {
            state,
            objects,
            current: &state.current,
            instances: Instances::ONE,
            held_materials: None,
            vertex_materials: AttributeSet::EMPTY,
            has_pure_colors: false,
            sample_pass: None,
        }
    }

    /// The same, for the vertices between `glBegin` and `glEnd`, among which `glMaterial` may have been called.
    #[inline]
    pub fn with_materials_of(self, immediate: &'a Immediate) -> Self {
        Self { held_materials: immediate.held_materials(), vertex_materials: immediate.material_attributes(), ..self }
    }

    /// The same, for vertices that carry material properties in these attributes. A vertex program sees none of them.
    #[inline]
    pub fn with_vertex_materials(self, attributes: AttributeSet) -> Self {
        if self.programs().has(Stage::Vertex) { self } else { Self { vertex_materials: attributes, ..self } }
    }

    /// The same, for some instances of a draw. `current` has the values of the first.
    pub fn with_instances(self, instances: Instances, current: &'a Current) -> Self {
        Self { instances, current, ..self }
    }

    /// The same, for a draw that is known to have [pure colours](Self::has_pure_colors).
    pub fn with_pure_colors(self) -> Self {
        Self { has_pure_colors: true, ..self }
    }

    /// The same, once for each sample of the target.
    pub fn for_each_sample(self) -> impl Iterator<Item = Self> {
        SamplePass::all(self.target().target.samples()).map(move |pass| Self { sample_pass: Some(pass), ..self })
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

    /// Whether shaders see a disabled light as dark. Only fixed function may, since a program can read its real values.
    #[inline]
    pub fn darkens_disabled_lights(&self) -> bool {
        !self.programs().has(Stage::Vertex) && !self.programs().has(Stage::Fragment)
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
        if self.programs().rules.contains(ProgramRules::NO_CLIP_PLANES) { 0 } else { self.state.enables.clip_planes() }
    }

    /// Whether depths are clamped, instead of primitives being clipped to the near and the far plane.
    #[inline]
    pub fn clamps_depth(&self) -> bool {
        self.is_on(Capability::DepthClamp)
            || self.programs().rules.contains(ProgramRules::NO_DEPTH_CLIPPING)
            || self.objects.samplers.replace_depth()
    }

    /// The kind of fog in force.
    #[inline]
    pub fn fog(&self) -> Option<FogMode> {
        let is_on = self.is_on(Capability::Fog) && !self.programs().rules.contains(ProgramRules::NO_FOG);
        is_on.then_some(self.state.fog.mode)
    }

    /// Whether back-facing polygons take colours of their own (section 2.14.1).
    pub fn has_back_colors(&self) -> bool {
        if self.programs().has(Stage::Vertex) {
            self.is_on(Capability::VertexProgramTwoSide)
        } else {
            self.is_on(Capability::Lighting) && self.state.lighting.two_side
        }
    }

    /// Whether a draw of `primitive` as `kind` has figures on the GPU that lack the vertex which gives them their flat
    /// colour. A quad's last vertex is in only one of its two triangles, and most of an outline's edges lack theirs.
    #[inline]
    pub fn shares_flat_colors(&self, kind: DrawKind, primitive: Primitive) -> bool {
        let lighting = &self.state.lighting;
        let is_quad_from_last = primitive == Primitive::Quads && lighting.provoking_vertex == ProvokingVertex::Last;
        let has_flat_varyings =
            || self.programs().get(Stage::Vertex).is_some_and(|stage| !stage.program.options.flat.is_empty());
        (is_quad_from_last || matches!(kind, DrawKind::Outlines(_)))
            && (lighting.shade_model == ShadeModel::Flat || has_flat_varyings())
    }

    /// Whether the fragment stage reads `gl_PrimitiveID`.
    #[inline]
    pub fn numbers_primitives(&self) -> bool {
        self.programs().get(Stage::Fragment).is_some_and(|stage| stage.reads_primitive_id)
    }

    /// `CLAMP_VERTEX_COLOR_ARB`, for this target.
    pub fn clamps_vertex_colors(&self) -> bool {
        self.state.clamps.vertex.applies(self.target().is_float)
    }

    /// `CLAMP_FRAGMENT_COLOR_ARB`, for this target.
    pub fn clamps_fragment_colors(&self) -> bool {
        self.state.clamps.fragment.applies(self.target().is_float)
    }

    /// A constant colour as fragments see it.
    pub fn fragment_color(&self, color: Vec4) -> Vec4 {
        if self.clamps_fragment_colors() { color.map(saturate) } else { color }
    }

    /// The blend colour as the target takes it.
    pub fn blend_color(&self) -> Vec4 {
        let color = self.state.color_buffer.blend_color;
        if self.target().is_float { color } else { color.map(saturate) }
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

    /// Whether all the polygons that show are filled, and have hard edges.
    pub fn fills_polygons(&self) -> bool {
        self.visible_modes().into_iter().flatten().all(|mode| mode == PolygonMode::Fill && !self.smooths_polygons())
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

    /// Which of the specification's three rules gives a segment its shape.
    pub fn line_rule(&self) -> LineShape {
        match (self.is_multisampled(), self.is_on(Capability::LineSmooth)) {
            (true, _) => LineShape::Multisampled,
            (false, true) => LineShape::Smooth,
            (false, false) => LineShape::Aliased,
        }
    }

    /// The width of lines, within the range that is offered.
    pub fn line_width(&self) -> f32 {
        self.state.line.width.clamp(1.0, LINE_WIDTH)
    }

    /// Whether the vertex stage gives each point a size of its own.
    pub fn has_point_sizes(&self) -> bool {
        if self.programs().has(Stage::Vertex) {
            self.is_on(Capability::VertexProgramPointSize)
        } else {
            self.state.point.is_attenuated() || self.objects.arrays.has_point_sizes()
        }
    }

    /// Whether a vertex's clip coordinates are its position times [`Self::model_view_projection`].
    pub fn has_fixed_position(&self) -> bool {
        self.programs().get(Stage::Vertex).is_none_or(StageProgram::has_fixed_position)
    }

    #[inline]
    pub fn model_view_projection(&self) -> Mat4 {
        self.state.matrices.projection.top * self.state.matrices.modelview.top
    }

    /// The pixels that fragments can reach.
    pub fn drawable_area(&self) -> Rect {
        self.state.scissored(self.target().size)
    }
}
