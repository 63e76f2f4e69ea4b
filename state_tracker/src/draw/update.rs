//! What follows from the state, and the one list of steps that keeps it up to date.

use afterglow_renderer::{Rect, Topology};
use afterglow_shader::{Attribute, AttributeSet, Face, PixelSource, Stage};
use glam::Vec4;

use super::Route;
use super::meshes::Meshes;
use super::output::Output;
use super::samplers::Samplers;
use super::shaders::Shaders;
use super::stages::Stages;
use crate::cpu::Expansion;
use crate::state::{Capability, Dirty};
use crate::{Context, Result};

/// What a draw is made of, as far as that changes its shaders and its pipeline.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// The program's own primitives.
    Plain(Topology),
    /// What the CPU's vertex path made of them.
    Expanded(Expansion),
    /// Pixel rectangles or bitmaps.
    Pixels(PixelSource),
}

impl Default for Shape {
    fn default() -> Self {
        Self::Plain(Topology::Triangles)
    }
}

impl Shape {
    pub fn is_points(self) -> bool {
        matches!(self, Self::Plain(Topology::Points) | Self::Expanded(Expansion { points: true, .. }))
    }

    /// The side that all of it shows, unless it is polygons.
    pub fn facing(self) -> Option<Face> {
        match self {
            Self::Plain(Topology::Triangles) => None,
            Self::Plain(_) | Self::Pixels(_) => Some(Face::Front),
            Self::Expanded(expansion) => Some(expansion.facing),
        }
    }
}

#[derive(Default)]
pub(crate) struct Derived {
    pub(super) shape: Shape,
    pub(super) route: Route,
    /// Whether the draw is of flat-shaded quads whose provoking vertex is the last.
    pub(super) flat_quads: bool,
    pub(super) stages: Stages,
    pub(super) samplers: Samplers,
    pub(super) output: Output,
    pub(super) shaders: Shaders,
    pub(super) meshes: Meshes,
    pub(super) scratch: Vec<Vec4>,
    /// What is dirty only for the steps after [`Context::update_stages`].
    deferred: Dirty,
    /// The material properties that the vertices of the primitive being drawn carry.
    pub vertex_materials: AttributeSet,
}

impl Derived {
    /// The attributes that the draw which is prepared for `route` reads.
    #[inline]
    pub fn inputs(&self, route: Route) -> AttributeSet {
        match route {
            Route::Cpu => self.stages.vertex_inputs(),
            _ if self.flat_quads => self.provoked_inputs().sources(self.attributes()),
            _ => self.attributes(),
        }
    }

    /// The attributes that the shader in force reads.
    #[inline]
    pub(super) fn attributes(&self) -> AttributeSet {
        self.shaders.attributes
    }

    /// Whether arrays of `attributes` make vertices. Section 2.8 wants a position, but many shaders never read one.
    pub fn can_draw(&self, attributes: AttributeSet) -> bool {
        attributes.contains(Attribute::Position) || self.has_vertex_program()
    }

    pub fn has_fixed_lighting(&self) -> bool {
        self.stages.has_fixed_lighting()
    }

    pub fn has_vertex_program(&self) -> bool {
        self.stages.is_programmed(Stage::Vertex)
    }
}

/// Runs each step whose groups are dirty, in order. A step marks what it changes, for those after it.
macro_rules! steps {
    ($gl:ident: $($($group:ident)|+ => $step:ident;)*) => {$(
        if $gl.dirty.intersects(const { Dirty::empty()$(.union(Dirty::$group))+ }) {
            $gl.$step()?;
        }
    )*};
}

impl Context {
    /// Brings everything up to date for a draw of `shape`. If a step fails, what was dirty stays so.
    #[inline]
    pub(super) fn update(&mut self, shape: Shape) -> Result {
        self.dirty.assign(&mut self.derived.shape, shape, Dirty::SHAPE);
        if (self.dirty | self.derived.deferred).is_empty() { Ok(()) } else { self.update_renderer() }
    }

    /// The first steps, which are all that a draw on the CPU needs.
    pub(super) fn update_stages(&mut self) -> Result {
        steps! { self:
            PROGRAMS | TEXTURING => choose_programs;
            PROGRAMS | TEXTURING | TEXTURES => validate_program_in_use;
            PROGRAMS | TEXTURING | TEXTURES | FRAMEBUFFER => choose_textures;
            PROGRAMS | TEXTURING | SAMPLER_KEYS | LIGHTING | FOG => generate_fragment_stage;
            PROGRAMS | TEXTURING | TEXTURE_MATRICES | TRANSFORM | LIGHTING | FOG | POINT => generate_vertex_stage;
        }
        self.derived.deferred |= std::mem::take(&mut self.dirty);
        Ok(())
    }

    fn update_renderer(&mut self) -> Result {
        self.update_stages()?;
        self.dirty = std::mem::take(&mut self.derived.deferred);
        steps! { self:
            SHAPE | PROGRAMS | LIGHTING | POINT | MULTISAMPLE | FRAMEBUFFER => choose_route;
            TRANSFORM | VIEWPORT | POLYGON | MULTISAMPLE | SCISSOR | COLOR_BUFFER | DEPTH_BUFFER | STENCIL_BUFFER
                | FRAMEBUFFER | MODE => describe_output;
            SHAPE | STAGES | SAMPLER_KEYS | PROGRAMS | TRANSFORM | LIGHTING | FOG | POINT | POLYGON | MULTISAMPLE
                | COLOR_BUFFER | FRAMEBUFFER | MODE => choose_shader;
            SHAPE | SHADER | OUTPUT => set_pipeline;
            POLYGON_STIPPLE => forget_stipple;
            SHADER | BINDINGS | POLYGON_STIPPLE => bind_textures;
        }
        self.upload_constants();
        self.dirty = if self.constants_follow_color() { Dirty::MATERIAL } else { Dirty::empty() };
        Ok(())
    }

    /// Whether a program can see the current colour, or the material follow it. Nothing marks its changes.
    pub(crate) fn constants_follow_color(&self) -> bool {
        let stages = &self.derived.stages;
        stages.supplies_current_color
            || (self.state.enables.has(Capability::ColorMaterial) && stages.any_is_programmed())
    }

    fn choose_route(&mut self) -> Result {
        let is_squares = self.derived.shape.is_points() && self.point_key().is_some();
        let route = if is_squares { Route::Squares } else { Route::Direct(self.state.lighting.provoking_vertex) };
        self.dirty.assign(&mut self.derived.route, route, Dirty::SHAPE);
        Ok(())
    }

    fn describe_output(&mut self) -> Result {
        self.queries.follow_target(&mut self.recorder, self.framebuffers.target());
        let target = self.framebuffers.target();
        self.derived.output = Output::new(&self.state, target, &self.recorder);
        if self.dirty.contains(Dirty::FRAMEBUFFER) {
            self.recorder.set_target(&target.target);
        }
        self.dirty |= Dirty::OUTPUT;
        Ok(())
    }

    fn set_pipeline(&mut self) -> Result {
        let Derived { shape, route, output, shaders, .. } = &self.derived;
        let topology = match *shape {
            _ if *route == Route::Squares => Topology::Triangles,
            Shape::Plain(topology) => topology,
            shape if shape.is_points() => Topology::Points,
            _ => Topology::Triangles,
        };
        let (pipeline, mut dynamic) = output.describe(topology, shape.facing());
        // Triangles that stand for something else are clipped already, and may reach beyond GL's viewport.
        if topology == Topology::Triangles && *shape != Shape::Plain(topology) {
            dynamic.viewport = Rect::sized(self.framebuffers.target().target.size);
        }
        if let Shape::Pixels(_) = shape {
            dynamic.depth_range = [0.0, 1.0];
        }
        if let Some(shader) = shaders.current() {
            self.recorder.set_pipeline(shader, &pipeline);
        }
        self.recorder.set_dynamic(&dynamic);
        Ok(())
    }

    /// Whether multisample rasterisation is in force (section 3.2.1).
    pub(crate) fn is_multisampled(&self) -> bool {
        self.state.enables.has(Capability::Multisample) && self.framebuffers.target().samples > 0
    }
}
