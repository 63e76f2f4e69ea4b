//! A complete texture as a draw needs it: the renderer's binding, and the shader's key and constants.

use afterglow_renderer::{self as renderer, Float, Light, Recorder, Sampler, TextureBinding, Wrap};
use afterglow_shader::fixed::TexEnvFormat;
use afterglow_shader::fixed::texture_shaders::TexelType;
use afterglow_shader::{Channel, DepthKey, DepthMode, Filter, Filters, Hilo, SamplerKey};
use glam::Vec4;

use super::{CompareMode, ImageShape, Levels, TargetRules, TextureFilter, TextureParameters, TextureTarget, WrapMode};
use crate::base::{Result, SamplingOverrides};
use crate::pixel::{BaseFormat, InternalFormat};

/// The greatest magnitude of the sum of a texture's and its unit's LOD bias. A GPU clamps the bias that a shader
/// gives it: SwiftShader to 15, and Direct3D, Metal and most Vulkan drivers to just under 16.
pub const MAX_LOD_BIAS: f32 = 15.0;

/// Beyond the last level of any texture.
const MAX_LOD: f32 = 32.0;

/// Everything that a draw takes from a texture. It is made once for each change to the texture.
#[derive(Debug)]
pub(crate) struct CompleteTexture {
    texture: renderer::Texture,
    base_level: u32,
    levels: u32,
    sampler: Sampler,
    light: Light,
    key: SamplerKey,
    env_format: TexEnvFormat,
    texel_type: TexelType,
    is_paletted: bool,
    /// The base level's width, height and depth or layers, and the number of levels after it.
    size: Vec4,
    /// The texture's own LOD bias, and its least and greatest level of detail.
    lod: Vec4,
    border: Vec4,
    /// The border's texels, if the images have any and lookups can reach them.
    border_table: Option<renderer::Texture>,
}

impl CompleteTexture {
    /// `None` if the texture is not complete (section 3.8.10). It fails if there is no memory to gather its images in.
    pub(super) fn new(
        target: TextureTarget,
        parameters: &TextureParameters,
        overrides: SamplingOverrides,
        images: &mut Levels,
        recorder: &mut Recorder,
    ) -> Result<Option<Self>> {
        let Some(base) = images.common_shape(parameters.base_level) else { return Ok(None) };
        let levels = if parameters.min_filter.uses_mipmaps() {
            parameters.mipmap_levels(target, base)
        } else {
            parameters.base_level..parameters.base_level + 1
        };
        if levels.is_empty() || !images.is_mipmap(base, levels.clone()) {
            return Ok(None);
        }
        let storage = images.gather(recorder, base, levels.clone())?;

        let wrap = wrap_modes(target, parameters, base, overrides);
        let sampler = sampler(parameters, wrap, overrides);
        let device = recorder.device();
        let format = storage.format();
        // A cube map's footprint is bounded anyway, since the device keeps it within one face.
        let can_be_unbounded = device.features().unbounded_anisotropy && target != TextureTarget::Cube;
        let key = SamplerKey {
            unfilterable: format.is_float() && !device.can_filter(format),
            anisotropic: sampler.is_anisotropic() && can_be_unbounded,
            ..key(target, parameters, base, wrap, &sampler)
        };
        let border_table = key.border_texels.map(|_| images.border_table(recorder, base, levels.clone()));
        let [width, height, depth] = target.in_storage(base.extent.into()).map(|side| side as f32);
        let components = images.sampled_base(base.format);
        Ok(Some(Self {
            texture: storage.texture().clone(),
            base_level: storage.level(levels.start),
            levels: levels.len() as u32,
            sampler: if key.anisotropic { Sampler { anisotropy: 1, ..sampler } } else { sampler },
            light: if base.format.is_srgb() { parameters.srgb_decode.light() } else { Light::Linear },
            key: key.canonical(),
            env_format: match base.format.texel_type() {
                TexelType::OffsetsMagnitudeIntensity => TexEnvFormat::Intensity,
                _ => env_format(components, parameters.depth_mode),
            },
            texel_type: match base.format.texel_type() {
                TexelType::Color if components == BaseFormat::Alpha => TexelType::Alpha,
                own => own,
            },
            is_paletted: base.format.index_bits().is_some(),
            size: Vec4::new(width, height, depth, (levels.len() - 1) as f32),
            lod: Vec4::new(parameters.lod_bias, parameters.min_lod, parameters.max_lod, 0.0),
            border: border(base.format, components, parameters.border_color),
            border_table: border_table.transpose()?,
        }))
    }

    pub fn binding(&self) -> TextureBinding<'_> {
        TextureBinding {
            texture: &self.texture,
            base_level: self.base_level,
            levels: self.levels,
            sampler: self.sampler,
            light: self.light,
        }
    }

    /// What the shader must do for this texture on a unit whose own LOD bias is `unit_bias`.
    pub fn key(&self, unit_bias: f32) -> SamplerKey {
        SamplerKey { bias: self.lod.x + unit_bias != 0.0, ..self.key }
    }

    /// Whether the shader's lookups would be the same in a layer of an array.
    #[inline]
    pub fn can_be_layer(&self) -> bool {
        // Anisotropic filtering in the shader is slow enough that a draw more or less makes no difference.
        self.key.depth.is_none() && self.key.border_texels.is_none() && !self.key.anisotropic
    }

    /// What [`SamplerId::border`](afterglow_shader::SamplerId::border) reads.
    pub fn border_table(&self) -> Option<&renderer::Texture> {
        self.border_table.as_ref()
    }

    pub fn env_format(&self) -> TexEnvFormat {
        self.env_format
    }

    #[inline]
    pub fn texel_type(&self) -> TexelType {
        self.texel_type
    }

    #[inline]
    pub fn is_paletted(&self) -> bool {
        self.is_paletted
    }

    /// Whether lookups compare depth.
    pub fn is_shadow(&self) -> bool {
        self.key.depth.is_some_and(|depth| depth.compare.is_some())
    }

    /// The value of `StateVar::SamplerSize`.
    pub fn size(&self) -> Vec4 {
        self.size
    }

    /// The value of `StateVar::SamplerLod`.
    pub fn lod(&self, unit_bias: f32) -> Vec4 {
        self.lod.with_x((self.lod.x + unit_bias).clamp(-MAX_LOD_BIAS, MAX_LOD_BIAS))
    }

    /// The value of `StateVar::SamplerBorder`.
    pub fn border(&self) -> Vec4 {
        self.border
    }
}

fn filters(parameters: &TextureParameters) -> Filters {
    let split = |filter| match filter {
        TextureFilter::Nearest => (Filter::Nearest, None),
        TextureFilter::Linear => (Filter::Linear, None),
        TextureFilter::NearestMipmapNearest => (Filter::Nearest, Some(Filter::Nearest)),
        TextureFilter::LinearMipmapNearest => (Filter::Linear, Some(Filter::Nearest)),
        TextureFilter::NearestMipmapLinear => (Filter::Nearest, Some(Filter::Linear)),
        TextureFilter::LinearMipmapLinear => (Filter::Linear, Some(Filter::Linear)),
    };
    let (min, mipmap) = split(parameters.min_filter);
    Filters { mag: split(parameters.mag_filter).0, min, mipmap }
}

/// The wrap mode that has an effect along each axis.
fn wrap_modes(
    target: TextureTarget,
    parameters: &TextureParameters,
    base: ImageShape,
    overrides: SamplingOverrides,
) -> [WrapMode; 3] {
    let filters = filters(parameters);
    std::array::from_fn(|axis| match parameters.wrap[axis] {
        _ if axis >= target.spatial_axes() => WrapMode::ClampToEdge,
        // Hardware drivers never blend the border colour into a cube map's edges. Programs that set a wrap mode which
        // asks for that were written on those drivers, and would get seams.
        _ if target == TextureTarget::Cube && base.border == [0; 3] => WrapMode::ClampToEdge,
        // Only a linear filter reaches from the clamped coordinate into the border.
        WrapMode::Clamp if !filters.weighs_texels() => WrapMode::ClampToEdge,
        // Some old cards treated `GL_CLAMP` as `GL_CLAMP_TO_EDGE`, and sky boxes made on those have seams otherwise.
        WrapMode::Clamp if overrides.clamp_to_edge => WrapMode::ClampToEdge,
        mode => mode,
    })
}

/// What the shader has to do for the texture, because the GPU's sampler cannot.
fn key(
    target: TextureTarget,
    parameters: &TextureParameters,
    base: ImageShape,
    wrap: [WrapMode; 3],
    sampler: &Sampler,
) -> SamplerKey {
    let filters = filters(parameters);
    let compare = (parameters.compare_mode == CompareMode::CompareRToTexture).then_some(parameters.compare_func);
    let border = wrap.map(|mode| matches!(mode, WrapMode::Clamp | WrapMode::ClampToBorder));
    let border_texels = (base.border != [0; 3] && border.contains(&true)).then(|| wrap.map(native_wrap));

    // A GPU filters across the edges of a cube map's faces, while GL stays within one face. The shader makes up the
    // difference, except where that would look worse. A mipmap would lose its anisotropy. And a program that leaves the
    // initial `GL_REPEAT` does not want to see the face's far edge.
    let is_anisotropic_mipmap = filters.mipmap.is_some() && sampler.is_anisotropic();
    let within_face = target == TextureTarget::Cube
        && filters.weighs_texels()
        && border_texels.is_none()
        && !is_anisotropic_mipmap
        && !parameters.wrap[..2].contains(&WrapMode::Repeat);

    SamplerKey {
        clamp: wrap.map(|mode| mode == WrapMode::Clamp),
        border,
        depth: base.format.base().has_depth().then_some(DepthKey { mode: parameters.depth_mode, compare }),
        border_texels,
        within_face,
        filters,
        has_float_depth: compare.is_some() && base.format.is_float(),
        swizzle: (parameters.swizzle != Channel::IDENTITY).then_some(parameters.swizzle),
        hilo: match base.format.texel_type() {
            TexelType::Hilo => Some(Hilo::Unsigned),
            TexelType::SignedHilo => Some(Hilo::Signed),
            _ => None,
        },
        ..SamplerKey::default()
    }
}

/// The GPU's nearest wrap mode. The shader adds what `GL_CLAMP` and borders need beyond it.
fn native_wrap(mode: WrapMode) -> Wrap {
    match mode {
        WrapMode::Repeat => Wrap::Repeat,
        WrapMode::MirroredRepeat => Wrap::MirroredRepeat,
        WrapMode::Clamp | WrapMode::ClampToEdge | WrapMode::ClampToBorder => Wrap::ClampToEdge,
    }
}

fn sampler(parameters: &TextureParameters, wrap: [WrapMode; 3], overrides: SamplingOverrides) -> Sampler {
    let filters = filters(parameters);
    // GL magnifies up to a level of detail of `switch_over`, which can be ½, but a GPU only up to 0. So a limit that
    // lies where GL magnifies becomes 0: left at ½, it would make the GPU minify.
    let limit = |lod: f32| Float::new(if lod > filters.switch_over() { lod.min(MAX_LOD) } else { 0.0 });
    // A texture without mipmaps is likely a menu, a font or a table, which anisotropy can only smear.
    let forced = if filters.mipmap.is_some() { overrides.anisotropy } else { 1 };
    Sampler {
        wrap: wrap.map(native_wrap),
        mag: filters.mag,
        min: filters.min,
        mip: filters.mipmap.unwrap_or_default(),
        min_lod: limit(parameters.min_lod),
        max_lod: limit(parameters.max_lod),
        anisotropy: (parameters.max_anisotropy.round() as u8).max(forced),
        compare: parameters.compare_func,
    }
}

fn env_format(base: BaseFormat, depth_mode: DepthMode) -> TexEnvFormat {
    match (base, base.has_depth().then_some(depth_mode)) {
        (BaseFormat::Alpha, _) | (_, Some(DepthMode::Alpha)) => TexEnvFormat::Alpha,
        (BaseFormat::Intensity, _) | (_, Some(DepthMode::Intensity)) => TexEnvFormat::Intensity,
        (BaseFormat::Luminance, _) | (_, Some(DepthMode::Luminance)) => TexEnvFormat::Luminance,
        (BaseFormat::LuminanceAlpha, _) => TexEnvFormat::LuminanceAlpha,
        (BaseFormat::Rgba, _) => TexEnvFormat::ColorAlpha,
        _ => TexEnvFormat::Color,
    }
}

/// The border colour as if it were a texel of `format` with these `components`. It is not decoded from sRGB.
fn border(format: InternalFormat, components: BaseFormat, color: Vec4) -> Vec4 {
    let color = format.least_values().map_or(color, |least| color.clamp(least.into(), Vec4::ONE));
    components.expansion().apply(color.into()).into()
}
