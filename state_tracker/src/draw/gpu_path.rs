//! The table of steps that brings the recorder's target, pipeline, textures and constants up to date before a draw.
//!
//! The table has two parts. `update_programs` generates fixed function's programs, which the software path needs too.
//! `update_renderer` goes on from there, for a draw that reaches the GPU.

use afterglow_renderer::{Aspect, Format, Recorder, Sampler, Texture, TextureBinding, TextureDescription};
use afterglow_shader::{AttributeSet, LinkError, Merging, PixelSource, SamplerId, Stage};
use glam::Vec4;
use smallvec::SmallVec;

use super::{FixedFunction, LARGE_DRAW, LARGE_DRAW_ON_CPU, LightChanges, SequenceIndices, Shaders};
use crate::base::Result;
use crate::derive::{
    DepthBiases, DrawKind, Expansion, GpuShape, Output, SamplePass, ShaderConstants, Snapshot, gpu_shape, link_key,
};
use crate::objects::BoundSampler;
use crate::state::{Dirty, PolygonStipple};
use crate::vertices::{Copier, Primitive};

/// The recorder, and all that has been derived for it.
pub(super) struct GpuPath {
    pub recorder: Recorder,
    /// What has changed since [`Self::update_programs`] last ran.
    pub dirty: Dirty,
    /// What that has dealt with, and the rest of the steps have not yet seen.
    deferred: Dirty,

    /// What the prepared draw is made of.
    pub kind: DrawKind,
    /// The [`Snapshot::vertex_materials`] that the programs were generated for. No command marks a change of these.
    vertex_materials: AttributeSet,
    /// The [`Snapshot::has_pure_colors`] that the output was described for.
    has_pure_colors: bool,
    /// The [`Snapshot::sample_pass`] that the constants were uploaded for.
    sample_pass: Option<SamplePass>,
    /// Whether some of its vertices need the [colours of others](Snapshot::shares_flat_colors).
    pub shares_colors: bool,
    /// Whether it is too large to gain by merging.
    pub is_large: bool,
    /// The fewest elements that make it so.
    large_draw: usize,
    pub shape: GpuShape,
    /// How many more vertices of polygons may [join](Self::joins_segments) the last draw of segments.
    pub room_among_segments: usize,
    pub output: Output,
    /// Whether the last shader that was asked for needs more varyings or attributes than the device has.
    pub is_beyond_device: bool,
    depth_biases: DepthBiases,
    light_changes: LightChanges,

    pub fixed_function: FixedFunction,
    pub shaders: Shaders,
    /// The pixels of a [`DrawKind::Pixels`].
    rectangle: Option<Texture>,
    /// The polygon stipple. It is made when a draw first needs it.
    stipple: Option<Texture>,
    /// Memory for constants, kept so that a draw allocates nothing.
    scratch: Vec<Vec4>,
    /// The same for the attributes that a draw's vertices lack, of each of its instances.
    pub lacking: Vec<Vec4>,
    pub copier: Copier,
    pub sequences: SequenceIndices,
}

/// Runs each step whose groups are dirty, in order. A step marks what it changes, for those after it.
macro_rules! steps {
    ($path:ident, $gl:ident: $($($group:ident)|+ => $step:ident;)*) => {$(
        if $path.dirty.intersects(const { Dirty::empty()$(.union(Dirty::$group))+ }) {
            $path.$step($gl)?;
        }
    )*};
}

impl GpuPath {
    pub fn new(recorder: Recorder, shaders: Shaders) -> Self {
        let has_cpu_costs = recorder.device().features().has_cpu_costs;
        Self {
            recorder,
            dirty: Dirty::all(),
            deferred: Dirty::empty(),
            kind: DrawKind::default(),
            vertex_materials: AttributeSet::EMPTY,
            has_pure_colors: false,
            sample_pass: None,
            shares_colors: false,
            is_large: false,
            large_draw: if has_cpu_costs { LARGE_DRAW_ON_CPU } else { LARGE_DRAW },
            shape: GpuShape::default(),
            room_among_segments: 0,
            output: Output::default(),
            is_beyond_device: false,
            depth_biases: DepthBiases::default(),
            light_changes: LightChanges::default(),
            fixed_function: FixedFunction::new(has_cpu_costs),
            shaders,
            rectangle: None,
            stipple: None,
            scratch: Vec::new(),
            lacking: Vec::new(),
            copier: Copier::default(),
            sequences: SequenceIndices::default(),
        }
    }

    /// The attributes that the shader in force reads.
    #[inline]
    pub fn attributes(&self) -> AttributeSet {
        self.shaders.attributes
    }

    /// What has changed since all the steps last ran.
    #[inline]
    pub fn pending(&self) -> Dirty {
        self.dirty | self.deferred
    }

    /// Gets the renderer ready for the program's own `primitive`, of `element_count` vertices, as a draw of `kind`.
    #[inline]
    pub fn prepare_own(&mut self, gl: &Snapshot, kind: DrawKind, primitive: Primitive, element_count: usize) -> Result {
        self.note_shared_colors(gl, gl.shares_flat_colors(kind, primitive));
        self.dirty.assign(&mut self.is_large, element_count >= self.large_draw, Dirty::DRAW_KIND);
        self.update(gl, kind)
    }

    /// Says that the vertices to come are the CPU's, which have their own colours and always merge.
    fn note_expanded(&mut self) {
        self.shares_colors = false;
        self.dirty.assign(&mut self.is_large, false, Dirty::DRAW_KIND);
    }

    /// Gets the renderer ready for what the software path made, and returns the attributes that those vertices need.
    pub fn prepare_expanded(&mut self, gl: &Snapshot, expansion: Expansion) -> Result<AttributeSet> {
        self.note_expanded();
        self.update(gl, DrawKind::Expanded(expansion))?;
        Ok(self.attributes())
    }

    /// [`Self::prepare_expanded`], for the quads of a pixel rectangle or a bitmap, whose pixels are in `texture`.
    ///
    /// Their clip space spans the whole target and the depths 0 to 1, whatever the viewport and the depth range are.
    pub fn prepare_pixels(&mut self, gl: &Snapshot, source: PixelSource, texture: &Texture) -> Result<AttributeSet> {
        if self.rectangle.as_ref() != Some(texture) {
            self.rectangle = Some(texture.clone());
            self.dirty |= Dirty::BINDINGS;
        }
        self.note_expanded();
        self.update(gl, DrawKind::Pixels(source))?;
        Ok(self.attributes())
    }

    /// Brings everything up to date for a draw of `kind`. If a step fails, what was dirty stays so.
    #[inline]
    fn update(&mut self, gl: &Snapshot, kind: DrawKind) -> Result {
        self.dirty.assign(&mut self.kind, kind, Dirty::DRAW_KIND);
        self.dirty.assign(&mut self.has_pure_colors, gl.has_pure_colors, Dirty::COLOR_BUFFER);
        self.dirty.assign(&mut self.sample_pass, gl.sample_pass, Dirty::CONSTANTS);
        let is_current = self.pending().is_empty() && self.vertex_materials == gl.vertex_materials;
        if is_current { Ok(()) } else { self.update_renderer(gl) }
    }

    /// The first steps, which are all that the software path needs.
    #[inline]
    pub fn update_programs(&mut self, gl: &Snapshot) -> Result {
        self.dirty.assign(&mut self.vertex_materials, gl.vertex_materials, Dirty::LIGHTING);
        steps! { self, gl:
            PROGRAMS | TEXTURING | SAMPLER_KEYS | LIGHTING | FOG | FRAMEBUFFER => generate_fragment_program;
            PROGRAMS | TEXTURING | TEXTURE_MATRICES | TRANSFORM | LIGHTING | FOG | POINT => generate_vertex_program;
        }
        self.deferred |= std::mem::take(&mut self.dirty);
        Ok(())
    }

    /// All the steps.
    fn update_renderer(&mut self, gl: &Snapshot) -> Result {
        self.update_programs(gl)?;
        self.dirty = std::mem::take(&mut self.deferred);
        steps! { self, gl:
            DRAW_KIND | PROGRAMS | POINT | LINE | VIEWPORT | MULTISAMPLE | FRAMEBUFFER => choose_shape;
            TRANSFORM | VIEWPORT | POLYGON | MULTISAMPLE | SCISSOR | COLOR_BUFFER | DEPTH_BUFFER | STENCIL_BUFFER
                | FRAMEBUFFER | MODE => describe_output;
            DRAW_KIND | STAGES | SAMPLER_KEYS | PROGRAMS | TRANSFORM | LIGHTING | FOG | POINT | LINE | POLYGON
                | MULTISAMPLE | COLOR_BUFFER | FRAMEBUFFER | MODE => choose_shader;
            DRAW_KIND | SHADER | OUTPUT => set_pipeline;
            SHADER | BINDINGS | POLYGON_STIPPLE => bind_textures;
        }
        let wants_other_merging = self.upload_constants(gl);
        // If these constants can go stale with nothing marked dirty, the next draw has to upload its own.
        self.dirty = if gl.has_transient_materials() { Dirty::MATERIAL } else { Dirty::empty() };
        self.dirty.set(Dirty::DRAW_KIND, wants_other_merging);
        Ok(())
    }

    fn generate_fragment_program(&mut self, gl: &Snapshot) -> Result {
        self.dirty |= self.fixed_function.generate(gl, Stage::Fragment);
        Ok(())
    }

    fn generate_vertex_program(&mut self, gl: &Snapshot) -> Result {
        self.dirty |= self.fixed_function.generate(gl, Stage::Vertex);
        Ok(())
    }

    fn choose_shape(&mut self, gl: &Snapshot) -> Result {
        let shape = gpu_shape(gl, self.kind, self.recorder.device().features());
        self.dirty.assign(&mut self.shape, shape, Dirty::DRAW_KIND);
        Ok(())
    }

    fn describe_output(&mut self, gl: &Snapshot) -> Result {
        let target = gl.target();
        let count_target = self.recorder.counter_location(&target.target);
        self.output = Output::new(gl, self.recorder.device(), count_target, &mut self.depth_biases);
        if self.dirty.contains(Dirty::FRAMEBUFFER) {
            self.recorder.set_target(&target.target);
        }
        self.dirty |= Dirty::OUTPUT;
        Ok(())
    }

    fn choose_shader(&mut self, gl: &Snapshot) -> Result {
        let stage = self.fixed_function.program(gl, Stage::Vertex);
        let vertex = match self.kind {
            DrawKind::Expanded(_) | DrawKind::Pixels(_) => &self.fixed_function.pass_through,
            _ if self.shares_colors => {
                stage.for_flat_quads(gl.state.lighting.shade_model).program.as_ref().unwrap_or(&stage.program)
            }
            _ => &stage.program,
        };
        let fragment = &self.fixed_function.program(gl, Stage::Fragment).program;
        let device = self.recorder.device();
        let merging = if self.is_large { Merging::Never } else { self.light_changes.merging() };
        let key = link_key(gl, self.kind, merging, &self.output, device);
        let chosen = self.shaders.choose(device, vertex, fragment, key);
        self.is_beyond_device =
            matches!(chosen, Err(LinkError::TooManyVaryings { .. } | LinkError::TooManyAttributes(_)));
        if chosen.map_err(|error| invalid_operation!("{error}"))? {
            self.dirty |= Dirty::SHADER;
        }
        Ok(())
    }

    fn set_pipeline(&mut self, gl: &Snapshot) -> Result {
        let (pipeline, dynamic) = self.output.describe(self.kind, self.shape, gl.target());
        if let Some(shader) = self.shaders.current() {
            self.recorder.set_pipeline(shader, &pipeline);
        }
        self.recorder.set_dynamic(&dynamic);
        Ok(())
    }

    fn bind_textures(&mut self, gl: &Snapshot) -> Result {
        if self.dirty.contains(Dirty::POLYGON_STIPPLE) {
            self.stipple = None;
        }
        let Some(shader) = self.shaders.current() else { return Ok(()) };
        let wanted = &shader.interface().samplers;
        if self.stipple.is_none() && wanted.iter().any(|sampler| sampler.id == SamplerId::Stipple) {
            self.stipple = Some(stipple_texture(&mut self.recorder, &gl.state.polygon_stipple)?);
        }
        let samplers = &gl.objects.samplers;
        let unfiltered = |texture| TextureBinding::new(texture, Sampler::NEAREST);
        let bindings = wanted.iter().map(|sampler| match sampler.id {
            SamplerId::PixelRectangle => self.rectangle.as_ref().map(unfiltered),
            SamplerId::Stipple => self.stipple.as_ref().map(unfiltered),
            SamplerId::UnitBorder(_) | SamplerId::UniformBorder(_) => {
                let owner = samplers.iter().find(|bound| bound.id.border() == sampler.id)?;
                owner.texture.border_table().map(unfiltered)
            }
            id => samplers.get(id).map(BoundSampler::binding),
        });
        self.recorder.set_textures(&bindings.collect::<SmallVec<[_; 4]>>());
        Ok(())
    }

    /// The last step. Which groups make it run depends on the state that the shader reads.
    ///
    /// Returns whether the draws that follow would merge better with another shader.
    #[inline]
    fn upload_constants(&mut self, gl: &Snapshot) -> bool {
        let Some(shader) = self.shaders.current() else { return false };
        let constants =
            ShaderConstants { gl, kind: self.kind, output: &self.output, rectangle: self.rectangle.as_ref() };
        if self.dirty.intersects(self.shaders.dependencies.shared) {
            constants.collect(&shader.interface().shared, &mut self.scratch);
            self.recorder.set_shared(bytemuck::cast_slice(&self.scratch));
        }
        if self.dirty.intersects(self.shaders.dependencies.record) {
            constants.collect(&shader.interface().record, &mut self.scratch);
            self.recorder.set_record(bytemuck::cast_slice(&self.scratch));
        }
        let is_split_by_lights = self.dirty & self.shaders.dependencies.shared == Dirty::LIGHT_AND_FOG_VALUES;
        is_split_by_lights && !self.is_large && self.light_changes.note_split(self.recorder.batch_number())
    }
}

fn stipple_texture(recorder: &mut Recorder, stipple: &PolygonStipple) -> Result<Texture> {
    let image = recorder.device().create_texture(&TextureDescription::flat(Format::R8, [32, 32]))?.image(0, 0);
    recorder.write_texture(&image, Aspect::Color, image.rect(), &stipple.texels());
    Ok(image.texture)
}
