//! Samplers: how a program names them, and the part of their state that a shader carries out.

use serde::{Deserialize, Serialize};

use crate::Channel;

/// Which texture a lookup reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SamplerId {
    /// A texture image unit, as fixed function and assembly programs name it.
    Unit(u8),
    /// The nth sampler uniform of the GLSL program in use.
    Uniform(u8),
    /// The 2D image of a pixel rectangle or a bitmap.
    PixelRectangle,
    /// The polygon stipple: 32×32 with GL's row 0 first, and red above ½ where a bit is set.
    Stipple,
    /// A copy of colour target n, for logic ops and for blending in the shader.
    Destination(u8),
    /// The [table of border texels](BORDER_TABLE_WIDTH) of a [`Unit`](Self::Unit)'s texture.
    UnitBorder(u8),
    /// The same for a [`Uniform`](Self::Uniform)'s.
    UniformBorder(u8),
}

impl SamplerId {
    /// The sampler of the border texels of this one's texture.
    pub const fn border(self) -> Self {
        match self {
            Self::Unit(unit) => Self::UnitBorder(unit),
            Self::Uniform(nth) => Self::UniformBorder(nth),
            _ => self,
        }
    }
}

/// The texels in each row of the 2D image that lists a texture's border texels.
///
/// The list is an array indexed by level, by layer or face, by axis, by the side (low, then high) on which a texel lies
/// outside the image along that axis, and then by 1 + its coordinate along each other axis. Those last indices all have
/// the range of the base level's longest side, border included.
pub const BORDER_TABLE_WIDTH: u32 = 2048;

/// A texture target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SamplerTarget {
    /// `TEXTURE_1D`.
    D1,
    /// `TEXTURE_2D`.
    D2,
    /// `TEXTURE_3D`.
    D3,
    /// `TEXTURE_CUBE_MAP`.
    Cube,
    /// `TEXTURE_RECTANGLE`.
    Rectangle,
    /// `TEXTURE_1D_ARRAY`.
    D1Array,
    /// `TEXTURE_2D_ARRAY`.
    D2Array,
}

impl SamplerTarget {
    /// How many coordinates address a texel, the layer included.
    pub const fn coordinates(self) -> u8 {
        self.axes() + self.is_array() as u8
    }

    /// Which coordinate a shadow lookup compares: the third, or the fourth if the third is taken.
    pub(crate) fn reference_component(self) -> u8 {
        self.coordinates().max(2)
    }

    /// How many coordinates have gradients: all but the layer.
    pub const fn axes(self) -> u8 {
        match self {
            Self::D1 | Self::D1Array => 1,
            Self::D2 | Self::Rectangle | Self::D2Array => 2,
            Self::D3 | Self::Cube => 3,
        }
    }

    /// Whether the last coordinate is a layer.
    pub const fn is_array(self) -> bool {
        matches!(self, Self::D1Array | Self::D2Array)
    }

    /// How the texture is bound. 1D images are N×1, and the rows of a 1D array are layers.
    pub const fn dimension(self) -> ViewDimension {
        match self {
            Self::D1 | Self::D2 | Self::Rectangle => ViewDimension::D2,
            Self::D1Array | Self::D2Array => ViewDimension::D2Array,
            Self::D3 => ViewDimension::D3,
            Self::Cube => ViewDimension::Cube,
        }
    }
}

/// The shape of a bound texture view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewDimension {
    /// One 2D image with its mipmaps.
    D2,
    /// Layers of them.
    D2Array,
    /// A volume.
    D3,
    /// Six faces.
    Cube,
}

/// The state of a texture that the GPU's sampler cannot carry out. The default asks nothing of the shader.
///
/// For 1D targets the GPU sampler's t must not be a border mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct SamplerKey {
    /// For s, t and r: clamp the coordinate to [0, 1] first. `GL_CLAMP` is this and a border, native or not.
    pub clamp: [bool; 3],
    /// For s, t and r: the GPU's sampler clamps to the edge, and the shader blends in
    /// [`SamplerBorder`](crate::StateVar::SamplerBorder).
    pub border: [bool; 3],
    /// Add the bias of [`SamplerLod`](crate::StateVar::SamplerLod).
    pub bias: bool,
    /// Set for a depth texture.
    pub depth: Option<DepthKey>,
    /// The depths are floats, so a reference is not clamped to [0, 1] before it is compared with them.
    pub has_float_depth: bool,
    /// Set, to the GPU sampler's wrap modes, if the `border` is the texels of [`SamplerId::border`] and not one colour.
    pub border_texels: Option<[Wrap; 3]>,
    /// A linear filter stops at the edges of a cube map's face. The faces are bound as the layers of a 2D array, with a
    /// sampler that clamps to their edges.
    pub within_face: bool,
    /// The shader filters anisotropically, by way of a GPU sampler that is linear and isotropic. Not for a cube map.
    pub anisotropic: bool,
    /// The 2D texture is [one layer](crate::StateVar::SamplerLayer) of the array that is bound in its place.
    pub is_layer: bool,
    /// The GPU cannot filter the texture's format.
    pub unfilterable: bool,
    /// The texture's filters, where the shader needs them.
    pub filters: Filters,
    /// What each channel of a lookup's result is taken from, unless that is the channel itself.
    pub swizzle: Option<[Channel; 4]>,
    /// The texture holds `HI` and `LO`, from which lookups derive z (NV_fragment_program, table X.5).
    pub hilo: Option<Hilo>,
}

impl SamplerKey {
    /// The key without the filters, if they make no difference.
    pub fn canonical(self) -> Self {
        let filters_matter = self.meets_border()
            || self.depth.is_some()
            || self.unfilterable
            || self.filters.magnifies_longer()
            || self.within_face;
        Self { filters: if filters_matter { self.filters } else { Filters::default() }, ..self }
    }

    /// The key of the same cube map under `TEXTURE_CUBE_MAP_SEAMLESS`, which overrides its wrap modes and its borders.
    pub fn seamless(self) -> Self {
        Self { clamp: [false; 3], border: [false; 3], border_texels: None, within_face: false, ..self }.canonical()
    }

    /// Whether a linear filter at the edge of a cube map's face reads the next face.
    pub fn crosses_faces(self) -> bool {
        !self.within_face && self.border_texels.is_none()
    }

    /// Whether the shader has a part in what lies beyond the texture's edges.
    pub(crate) fn meets_border(self) -> bool {
        self.clamp.contains(&true) || self.border.contains(&true)
    }
}

/// A texture's filters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Filters {
    /// Within the base level, when magnified.
    pub mag: Filter,
    /// Within a level, when minified.
    pub min: Filter,
    /// Between levels, if mipmaps are used.
    pub mipmap: Option<Filter>,
}

impl Filters {
    /// Whether the level of detail makes no difference to a lookup.
    pub(crate) fn ignores_level(self) -> bool {
        self.mipmap.is_none() && self.min == self.mag
    }

    /// Whether magnification lasts until a level of detail of ½, and not 0 as on a GPU (section 3.8.9).
    pub fn magnifies_longer(self) -> bool {
        self.mag == Filter::Linear && self.min == Filter::Nearest && self.mipmap.is_some()
    }

    /// The greatest level of detail at which the texture is magnified: c of section 3.8.9.
    pub fn switch_over(self) -> f32 {
        if self.magnifies_longer() { 0.5 } else { 0.0 }
    }

    /// Whether a lookup can read more than one texel of a level.
    pub fn weighs_texels(self) -> bool {
        self.mag == Filter::Linear || self.min == Filter::Linear
    }
}

/// What a GPU's sampler finds beyond a texture's edge. Borders and `GL_CLAMP` are the shader's work, over `ClampToEdge`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// Its mirror image.
    MirroredRepeat,
    /// The texels at the edge.
    ClampToEdge,
}

/// How neighbouring texels or levels are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Filter {
    /// The nearest is taken.
    #[default]
    Nearest,
    /// They are weighted by distance.
    Linear,
}

/// How a depth texture is read (section 3.8.14).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DepthKey {
    /// `DEPTH_TEXTURE_MODE`.
    pub mode: DepthMode,
    /// `TEXTURE_COMPARE_FUNC`, if `TEXTURE_COMPARE_MODE` is not `NONE`.
    pub compare: Option<CompareFunction>,
}

/// `DEPTH_TEXTURE_MODE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DepthMode {
    /// (d, d, d, 1).
    Luminance,
    /// (d, d, d, d).
    Intensity,
    /// (0, 0, 0, d).
    Alpha,
    /// (d, 0, 0, 1).
    Red,
}

/// A comparison of an incoming value, on the left, with a stored one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CompareFunction {
    /// Never passes.
    Never,
    /// `<`
    Less,
    /// `==`
    Equal,
    /// `<=`
    LessEqual,
    /// `>`
    Greater,
    /// `!=`
    NotEqual,
    /// `>=`
    GreaterEqual,
    /// Always passes.
    #[default]
    Always,
}

/// The range of a `HILO` texture's two components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Hilo {
    /// From 0 to 1, and z is 1.
    Unsigned,
    /// From -1 to 1, and z makes a unit vector of them.
    Signed,
}
