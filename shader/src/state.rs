//! The vocabulary in which a program names the GL state that it reads.

use serde::{Deserialize, Serialize};

use crate::{SamplerId, Stage};

/// One vec4 of GL state. A component that its description leaves out is never read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum StateVar {
    /// Row 0 to 3 of a form of a matrix. A column is a row of the transpose.
    Matrix(Matrix, MatrixForm, u8),
    /// x: the factor of `RESCALE_NORMAL` (section 2.11.3), whether or not that is enabled.
    NormalScale,
    /// `CURRENT_COLOR`.
    CurrentColor,
    /// A parameter of light 0 to 7.
    Light(u8, LightProperty),
    /// A material's colour, or its shininess as (s, 0, 0, 1). What `COLOR_MATERIAL` tracks holds the current colour.
    Material(Face, MaterialProperty),
    /// A light's ambient, diffuse or specular colour times the material's, with the alpha of that material colour.
    LightProduct(u8, Face, MaterialProperty),
    /// `LIGHT_MODEL_AMBIENT`.
    LightModelAmbient,
    /// Emission + material ambient × `LIGHT_MODEL_AMBIENT`, with the alpha of the diffuse material.
    SceneColor(Face),
    /// The `EYE_PLANE`, in eye coordinates, of a unit and a coordinate (0 to 3 for s, t, r, q).
    EyePlane(u8, u8),
    /// The `OBJECT_PLANE` of a unit and a coordinate.
    ObjectPlane(u8, u8),
    /// A unit's `TEXTURE_ENV_COLOR`.
    TextureEnvColor(u8),
    /// `FOG_COLOR`.
    FogColor,
    /// (density, start, end, 1 / (end − start)); w is huge, and finite, where end equals start.
    FogParameters,
    /// Clip plane 0 to 7, in eye coordinates.
    ClipPlane(u8),
    /// A clip plane in clip coordinates: the eye plane, as a row, times the inverse of the projection matrix.
    ProjectedClipPlane(u8),
    /// (`POINT_SIZE`, `POINT_SIZE_MIN`, `POINT_SIZE_MAX`, `POINT_FADE_THRESHOLD_SIZE`).
    PointSize,
    /// `POINT_DISTANCE_ATTENUATION` as (a, b, c, 1).
    PointAttenuation,
    /// (near, far, far − near, 1).
    DepthRange,
    /// An assembly target's `program.env[n]`.
    Env(Stage, u16),
    /// `program.local[n]` of the assembly program bound to a target.
    Local(Stage, u16),
    /// `p[n]` of the bound `!!FP1.0` program. Its named parameters come after those.
    NvLocal(u16),
    /// Global constant 0 to 7 of `ATI_fragment_shader`.
    AtiConstant(u8),
    /// Constant colour 0 or 1 of the register combiners: of one general combiner, or of them all.
    CombinerConstant(Option<u8>, u8),
    /// A unit's `BUMP_ROT_MATRIX_ATI`, row by row.
    BumpMatrix(u8),
    /// A texture shader stage's `OFFSET_TEXTURE_MATRIX_NV`, column by column.
    OffsetMatrix(u8),
    /// A stage's `OFFSET_TEXTURE_SCALE_NV` in x, and its `OFFSET_TEXTURE_BIAS_NV` in y.
    OffsetScale(u8),
    /// xyz: a stage's `CONST_EYE_NV`.
    ConstantEye(u8),
    /// A vec4 slot of the uniform storage of the GLSL program in use. Ints are stored as their bits, and bools as floats.
    Uniform(u16),
    /// Four components of that storage, each named by its slot and its place there.
    UniformParts([(u16, u8); 4]),
    /// Not state: the bits of four floats, which sit among state in an array that is indexed at run time.
    Literal([u32; 4]),

    /// The GPU's clip z is x × GL's z + y × w: (½, ½), or (−½, ½) where near > far and the viewport has them swapped.
    DepthRemap,
    /// Polygon offset: in x what multiplies the change in depth from one of the target's texels to the next, and in y
    /// the constant term, in window z.
    PolygonOffset,
    /// The polygon offset of outlines, as a change of normalised device z: in x what multiplies the change in that z
    /// from one pixel to the next, and in y the constant term.
    OutlineOffset,
    /// Row 0 to 2 of the cofactors of projection × model-view, which take a plane from object to clip coordinates.
    PlaneTransform(u8),
    /// x: `LINE_WIDTH`, within the range that is offered.
    LineWidth,
    /// The viewport's (x, y, width, height), in pixels.
    Viewport,
    /// The target's (width, height) in GL's pixels, and in z how many of its own pixels lie along the side of one.
    TargetSize,
    /// x: `ALPHA_TEST_REF` × 255, rounded to the nearest integer. y: the reference itself.
    AlphaReference,
    /// x: the samples that may be written, as the number whose bit n stands for sample n.
    SampleMask,
    /// The one sample that a draw writes: in xy its offset from the pixel's centre, and in z its bit of the mask.
    Sample,
    /// xyz: the source blend factor, where the GPU's one blend constant is taken by the destination factor.
    SourceScale,
    /// `BLEND_COLOR`.
    BlendColor,
    /// The (width, height, depth) of the base level of a sampler's texture, each at least 1, and in w the number
    /// of levels after it that the sampler can reach.
    SamplerSize(SamplerId),
    /// (the texture's LOD bias plus its unit's, clamped; `TEXTURE_MIN_LOD`; `TEXTURE_MAX_LOD`).
    SamplerLod(SamplerId),
    /// The border colour as a texel would read: expanded by the texture's base format, and with a depth in x.
    SamplerBorder(SamplerId),
    /// x: the layer that holds a texture which [is one](crate::SamplerKey::is_layer).
    SamplerLayer(SamplerId),
}

impl StateVar {
    /// The [`Literal`](Self::Literal) of four floats.
    pub fn literal(value: [f32; 4]) -> Self {
        Self::Literal(value.map(f32::to_bits))
    }

    /// Whether programs commonly change it between draws, so that it belongs in the draw's record.
    pub fn changes_per_draw(self) -> bool {
        match self {
            Self::Matrix(matrix, ..) => matrix != Matrix::Projection,
            Self::NormalScale
            | Self::CurrentColor
            | Self::Material(..)
            | Self::LightProduct(..)
            | Self::SceneColor(_)
            | Self::ObjectPlane(..)
            | Self::TextureEnvColor(_)
            | Self::PointSize
            | Self::LineWidth
            | Self::PolygonOffset
            | Self::Sample
            | Self::PlaneTransform(_)
            | Self::SamplerLayer(_)
            | Self::Env(..)
            | Self::Local(..)
            | Self::NvLocal(_)
            | Self::AtiConstant(_)
            | Self::CombinerConstant(..)
            | Self::BumpMatrix(_)
            | Self::OffsetMatrix(_)
            | Self::OffsetScale(_)
            | Self::ConstantEye(_)
            | Self::Uniform(_)
            | Self::UniformParts(_) => true,
            _ => false,
        }
    }

    /// Whether it belongs to a light or to fog, which only some programs change between draws.
    pub fn is_light_or_fog(self) -> bool {
        matches!(self, Self::Light(..) | Self::LightModelAmbient | Self::FogColor | Self::FogParameters)
    }
}

/// One of GL's matrices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Matrix {
    /// The model-view matrix.
    ModelView,
    /// The projection matrix.
    Projection,
    /// Projection × model-view.
    ModelViewProjection,
    /// The inverse transpose of the model-view's upper left 3×3, not rescaled. Only xyz of rows 0 to 2 are read.
    Normal,
    /// Fixed function's, which is the upper left of the whole inverse transpose. The two differ only in a projection.
    FixedNormal,
    /// A unit's texture matrix.
    Texture(u8),
    /// `MATRIXn_ARB`.
    Program(u8),
}

/// What is done to a matrix before a row is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MatrixForm {
    /// Nothing: the dot product of row n with a vector is component n of the transformed vector.
    Plain,
    /// It is inverted.
    Inverse,
    /// It is transposed.
    Transpose,
    /// It is inverted and transposed.
    InverseTranspose,
}

/// A vec4 of a light's state. Positions and directions are in eye coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LightProperty {
    /// `AMBIENT`.
    Ambient,
    /// `DIFFUSE`.
    Diffuse,
    /// `SPECULAR`.
    Specular,
    /// `POSITION`, as `glGetLight` gives it.
    Position,
    /// (constant, linear, quadratic, `SPOT_EXPONENT`).
    Attenuation,
    /// `SPOT_DIRECTION` as `glGetLight` gives it, and in w the cosine of `SPOT_CUTOFF`.
    SpotDirection,
    /// x: `SPOT_CUTOFF` in degrees.
    SpotCutoff,
    /// normalize(normalize(position.xyz) + (0, 0, 1)), with w = 1.
    HalfVector,
    /// xyz: position.xyz / position.w, or normalize(position.xyz) where w is 0.
    NormalizedPosition,
    /// [`SpotDirection`](Self::SpotDirection) with xyz of unit length.
    NormalizedSpotDirection,
}

/// A side of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Face {
    /// The front.
    Front,
    /// The back.
    Back,
}

/// A vec4 of a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MaterialProperty {
    /// `AMBIENT`.
    Ambient,
    /// `DIFFUSE`.
    Diffuse,
    /// `SPECULAR`.
    Specular,
    /// `EMISSION`.
    Emission,
    /// `SHININESS`, in x.
    Shininess,
}

impl MaterialProperty {
    /// Every property, in the order of their discriminants.
    pub const ALL: [Self; 5] = [Self::Ambient, Self::Diffuse, Self::Specular, Self::Emission, Self::Shininess];
}
