//! The value of each piece of state that a shader can read, and the dirty groups that it depends on.

use afterglow_renderer::{Rect, Texture};
use afterglow_shader::{Interface, LightProperty, MaterialProperty, SamplerId, StateVar};
use glam::{Mat4, Vec3, Vec4};

use super::{DrawKind, Output, SamplePass, Snapshot, outline_offset};
use crate::state::{Dirty, Light, MaterialSlot, inverse, saturate};
use crate::vertices::plane_transform_row;

/// What makes a shader's record, and its shared constants, out of date.
#[derive(Clone, Copy, Default)]
pub(crate) struct Dependencies {
    pub record: Dirty,
    pub shared: Dirty,
}

impl Dependencies {
    pub fn of(interface: &Interface) -> Self {
        let of = |vars: &[StateVar]| vars.iter().fold(Dirty::SHADER, |all, &var| all | groups(var));
        Self { record: of(&interface.record), shared: of(&interface.shared) }
    }
}

/// The groups whose changes can change `var`.
fn groups(var: StateVar) -> Dirty {
    use StateVar::*;
    match var {
        Matrix(afterglow_shader::Matrix::Texture(_), ..) => Dirty::TEXTURE_MATRICES,
        Matrix(..) | NormalScale | PlaneTransform(_) => Dirty::MATRICES,
        Light(..) | LightModelAmbient => Dirty::LIGHTING | Dirty::LIGHT_AND_FOG_VALUES,
        Material(..) | LightProduct(..) | SceneColor(_) => {
            Dirty::LIGHTING | Dirty::LIGHT_AND_FOG_VALUES | Dirty::MATERIAL
        }
        CurrentColor => Dirty::MATERIAL,
        EyePlane(..) | ObjectPlane(..) | Sample | CombinerConstant(..) | BumpMatrix(_) => Dirty::CONSTANTS,
        OffsetMatrix(_) | OffsetScale(_) | ConstantEye(_) => Dirty::CONSTANTS,
        // Whether colours are clamped depends on the framebuffer.
        TextureEnvColor(_) => Dirty::CONSTANTS | Dirty::FRAMEBUFFER,
        BlendColor => Dirty::OUTPUT,
        FogColor | FogParameters => Dirty::FOG | Dirty::LIGHT_AND_FOG_VALUES | Dirty::FRAMEBUFFER,
        LineWidth => Dirty::LINE,
        OutlineOffset => Dirty::OUTPUT,
        ClipPlane(_) => Dirty::TRANSFORM,
        ProjectedClipPlane(_) => Dirty::TRANSFORM | Dirty::MATRICES,
        PointSize | PointAttenuation => Dirty::POINT,
        Env(..) | Local(..) | NvLocal(_) | AtiConstant(_) | Uniform(_) | UniformParts(_) => {
            Dirty::PARAMETERS | Dirty::PROGRAMS
        }
        DepthRange | DepthRemap | PolygonOffset | Viewport | TargetSize | AlphaReference | SampleMask | SourceScale => {
            Dirty::OUTPUT | Dirty::DRAW_KIND
        }
        SamplerSize(_) | SamplerLod(_) | SamplerBorder(_) | SamplerLayer(_) => Dirty::BINDINGS,
        Literal(_) => Dirty::empty(),
    }
}

fn light_property(light: &Light, property: LightProperty) -> Vec4 {
    let position = light.position.truncate();
    let spot = |direction: Vec3| direction.extend(light.spot_cutoff.to_radians().cos());
    match property {
        LightProperty::Ambient => light.ambient,
        LightProperty::Diffuse => light.diffuse,
        LightProperty::Specular => light.specular,
        LightProperty::Position => light.position,
        LightProperty::Attenuation => light.attenuation.extend(light.spot_exponent),
        LightProperty::SpotDirection => spot(light.spot_direction),
        // A spotlight with no direction lights nothing, as on Mesa. Every cosine is then 0, below a cutoff of 1.
        LightProperty::NormalizedSpotDirection => light.spot_direction.try_normalize().map_or(Vec4::W, spot),
        LightProperty::SpotCutoff => Vec4::splat(light.spot_cutoff),
        LightProperty::HalfVector => (position.normalize_or_zero() + Vec3::Z).normalize_or_zero().extend(1.0),
        LightProperty::NormalizedPosition if light.position.w == 0.0 => position.normalize_or_zero().extend(0.0),
        LightProperty::NormalizedPosition => light.position / light.position.w,
    }
}

impl Snapshot<'_> {
    /// A light as shaders see it.
    fn light(&self, nth: u8) -> &Light {
        let is_enabled = self.state.enables.lights() >> nth & 1 != 0;
        let is_dark = !is_enabled && self.darkens_disabled_lights();
        if is_dark { &Light::DARK } else { &self.state.lighting.lights[usize::from(nth)] }
    }

    /// The value of one vector of state that does not depend on how the draw reaches the GPU.
    pub fn state_var(&self, var: StateVar) -> Vec4 {
        let state = self.state;
        let lighting = &state.lighting;
        let fog = &state.fog;
        let point = &state.point;
        let material = |face, property: MaterialProperty| self.material(MaterialSlot::new(face, property));
        let sampler = |id| self.objects.samplers.get(id);
        let shader = |unit: u8| &state.texturing.shaders[usize::from(unit)];
        match var {
            StateVar::Matrix(matrix, form, row) => state.matrices.rows(matrix, form).col(row.into()),
            StateVar::NormalScale => Vec4::splat(state.matrices.fixed_normal().z_axis.length_recip()),
            StateVar::CurrentColor => state.current.color(),
            StateVar::Light(nth, property) => light_property(self.light(nth), property),
            StateVar::Material(face, property) => material(face, property),
            StateVar::LightProduct(nth, face, property) => {
                let light = &lighting.lights[usize::from(nth)];
                let color = match property {
                    MaterialProperty::Ambient => light.ambient,
                    MaterialProperty::Diffuse => light.diffuse,
                    _ => light.specular,
                };
                color.with_w(1.0) * material(face, property)
            }
            StateVar::LightModelAmbient => lighting.ambient,
            StateVar::SceneColor(face) => {
                let color = material(face, MaterialProperty::Emission)
                    + material(face, MaterialProperty::Ambient) * lighting.ambient;
                color.with_w(material(face, MaterialProperty::Diffuse).w)
            }
            StateVar::EyePlane(unit, at) => state.texturing.generate[usize::from(unit)].eye_planes[usize::from(at)],
            StateVar::ObjectPlane(unit, at) => {
                state.texturing.generate[usize::from(unit)].object_planes[usize::from(at)]
            }
            StateVar::TextureEnvColor(unit) => {
                self.fragment_color(state.texturing.environments[usize::from(unit)].color)
            }
            StateVar::FogColor => self.fragment_color(fog.color),
            StateVar::FogParameters => {
                // Linear fog that ends where it starts is a step. An infinite scale would give 0 × ∞, a NaN, at the
                // step.
                let scale = (fog.end - fog.start).recip().clamp(-1e30, 1e30);
                Vec4::new(fog.density, fog.start, fog.end, scale)
            }
            StateVar::ClipPlane(nth) => state.transform.clip_planes[usize::from(nth)],
            StateVar::ProjectedClipPlane(nth) => {
                inverse(state.matrices.projection.top).transpose() * state.transform.clip_planes[usize::from(nth)]
            }
            StateVar::PointSize => Vec4::new(point.size, point.size_min, point.size_max, point.fade_threshold),
            StateVar::PointAttenuation => point.attenuation.extend(1.0),
            StateVar::DepthRange => {
                let [near, far] = state.viewport.depth_range;
                Vec4::new(near, far, far - near, 1.0)
            }
            StateVar::Env(..)
            | StateVar::Local(..)
            | StateVar::NvLocal(_)
            | StateVar::AtiConstant(_)
            | StateVar::Uniform(_)
            | StateVar::UniformParts(_) => self.objects.programs.parameter(var),
            StateVar::Literal(bits) => Vec4::from_array(bits.map(f32::from_bits)),
            StateVar::TargetSize => {
                let target = self.target();
                Vec4::new(target.size[0] as f32, target.size[1] as f32, target.scale as f32, 0.0)
            }
            StateVar::AlphaReference => {
                let reference = self.fragment_color(Vec4::splat(state.color_buffer.alpha_reference));
                reference.with_x((saturate(reference.x) * 255.0).round())
            }
            StateVar::BlendColor => self.blend_color(),
            StateVar::CombinerConstant(None, nth) => state.combiners.constants[usize::from(nth)],
            StateVar::CombinerConstant(Some(stage), nth) => {
                state.combiners.stage_constants[usize::from(stage)][usize::from(nth)]
            }
            StateVar::BumpMatrix(unit) => state.texturing.environments[usize::from(unit)].bump_matrix,
            StateVar::OffsetMatrix(unit) => shader(unit).offset_matrix,
            StateVar::OffsetScale(unit) => Vec4::new(shader(unit).offset_scale, shader(unit).offset_bias, 0.0, 0.0),
            StateVar::ConstantEye(unit) => shader(unit).constant_eye.extend(0.0),
            StateVar::SamplerSize(id) => sampler(id).map_or(Vec4::ONE.with_w(0.0), |bound| bound.texture.size()),
            StateVar::SamplerLod(id) => {
                sampler(id).map_or(Vec4::ZERO, |bound| bound.texture.lod(state.texturing.lod_bias[bound.unit]))
            }
            StateVar::SamplerBorder(id) => sampler(id).map_or(Vec4::W, |bound| bound.texture.border()),
            StateVar::SamplerLayer(id) => {
                Vec4::X * sampler(id).and_then(|bound| bound.layer.as_ref()).map_or(0.0, |layer| layer.index as f32)
            }
            StateVar::LineWidth => Vec4::X * self.line_width(),
            StateVar::PlaneTransform(row) => plane_transform_row(self.model_view_projection(), row.into()),
            StateVar::Sample => self.sample_pass.map_or(Vec4::ZERO, SamplePass::constant),
            StateVar::OutlineOffset => outline_offset(self),
            // Only lowering for the GPU reads these, and `ShaderConstants` answers them before they get here.
            StateVar::DepthRemap
            | StateVar::PolygonOffset
            | StateVar::Viewport
            | StateVar::SampleMask
            | StateVar::SourceScale => Vec4::ZERO,
        }
    }
}

/// All that a lowered shader's constants come from.
pub(crate) struct ShaderConstants<'a> {
    pub gl: &'a Snapshot<'a>,
    pub kind: DrawKind,
    pub output: &'a Output,
    /// The pixels of a [`DrawKind::Pixels`].
    pub rectangle: Option<&'a Texture>,
}

impl ShaderConstants<'_> {
    /// Replaces `values` with those of `vars`. A matrix's rows come one after another, so it is worked out only once.
    pub fn collect(&self, vars: &[StateVar], values: &mut Vec<Vec4>) {
        let mut last_matrix = None;
        let mut rows = Mat4::ZERO;
        values.clear();
        values.extend(vars.iter().map(|&var| {
            let StateVar::Matrix(matrix, form, row) = var else { return self.value(var) };
            if last_matrix != Some((matrix, form)) {
                last_matrix = Some((matrix, form));
                rows = self.gl.state.matrices.rows(matrix, form);
            }
            rows.col(row.into())
        }));
    }

    #[inline]
    fn value(&self, var: StateVar) -> Vec4 {
        // The clip space of pixels spans the whole target, and the depths 0 to 1.
        let is_pixels = matches!(self.kind, DrawKind::Pixels(_));
        match var {
            StateVar::DepthRemap if is_pixels => Vec4::splat(0.5),
            StateVar::DepthRemap => self.output.depth_remap(),
            StateVar::Viewport => {
                let rect = if is_pixels { Rect::sized(self.gl.target().size) } else { self.gl.state.viewport.rect };
                Vec4::new(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32)
            }
            StateVar::PolygonOffset => self.output.polygon_offset(),
            StateVar::SampleMask => self.output.sample_mask(),
            StateVar::SourceScale => self.output.source_scale(),
            StateVar::SamplerSize(SamplerId::PixelRectangle) => {
                let [width, height] = self.rectangle.map_or([1; 2], |texture| texture.image(0, 0).size());
                Vec4::new(width as f32, height as f32, 1.0, 0.0)
            }
            _ => self.gl.state_var(var),
        }
    }
}
