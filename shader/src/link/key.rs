//! The state that lowering needs.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{CompareFunction, Face, Interface, MAX_DRAW_BUFFERS, SamplerId, SamplerKey, StateVar, Value};

use super::{LineKey, PointKey};

/// All the state, beyond two programs, that shapes a pair of shaders. The default draws to no target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct LinkKey {
    /// What the device can do. It is not serialised, so that a saved key can be linked for any device.
    #[serde(skip)]
    pub capabilities: Capabilities,
    /// Which changes of state the shader's draws can merge across.
    pub merging: Merging,
    /// A bit for each enabled clip plane.
    pub clip_planes: u8,
    /// Multisample rasterisation is in force, so that clip planes cut between the samples of a pixel.
    pub multisample: bool,
    /// Write only [one sample](crate::StateVar::Sample), as if it lay at the centre of its pixel.
    pub one_sample: bool,
    /// The vertices lie outside the primitive that they stand for, so that their colours must not be clamped.
    pub extrapolated: bool,
    /// `CLAMP_VERTEX_COLOR_ARB` is off.
    pub unclamped_vertex_colors: bool,
    /// `CLAMP_FRAGMENT_COLOR_ARB` is off. Whether a colour is clamped for its target is that target's to say.
    pub unclamped_fragment_colors: bool,
    /// The colour buffers hold floats, so that the alpha test compares floats.
    pub float_targets: bool,
    /// Clamp depth in the shaders, for `DEPTH_CLAMP` on a device that always clips z.
    pub emulate_depth_clamp: bool,
    /// How much of polygon offset is left to the shaders.
    pub polygon_offset: PolygonOffset,
    /// Back-facing polygons take the back colours.
    pub two_sided: bool,
    /// `SHADE_MODEL` is `FLAT`: the first vertex of each GPU primitive gives the colours.
    pub flat: bool,
    /// The side that every fragment shows, for triangles that stand for something else. Expanded points imply the front.
    pub facing: Option<Face>,
    /// Set for any points but plain ones of one pixel.
    pub points: Option<PointKey>,
    /// Set when the shaders turn segments into fragments by GL's rules.
    pub lines: Option<LineKey>,
    /// The primitives are GL points. Without `points`, they are the GPU's own, of one pixel.
    pub point_list: bool,
    /// Set for a pixel rectangle or a bitmap, which [`Varying::Raster`](crate::Varying::Raster) addresses.
    pub pixels: Option<PixelSource>,
    /// Multiply alpha by the coverage that [`Varying::Coverage`](crate::Varying::Coverage) describes.
    pub coverage: bool,
    /// Discard by [`SamplerId::Stipple`].
    pub polygon_stipple: bool,
    /// `FOG_MODE` while `FOG` is enabled. Only a program that asks for [`Fog::State`](crate::ir::Fog::State) heeds it.
    pub fog: Option<FogMode>,
    /// `ALPHA_TEST_FUNC` while the test is enabled.
    pub alpha_test: Option<CompareFunction>,
    /// The samplers whose keys are not the default.
    #[serde(with = "as_sequence")]
    pub samplers: SmallVec<[(SamplerId, SamplerKey); 4]>,
    /// The colour targets. Draw buffer n is written to location n.
    pub targets: [Option<TargetKey>; MAX_DRAW_BUFFERS],
    /// The target's texels along each side of a GL pixel, if that is more than 1.
    pub scale: Option<u8>,
    /// There is a depth attachment, so that a program's depth may be written.
    pub depth_buffer: bool,
    /// `SAMPLE_ALPHA_TO_ONE`.
    pub alpha_to_one: bool,
    /// Turn alpha into a mask of this many samples in the shader, as `alpha_to_one` leaves the GPU no alpha to use.
    pub alpha_to_coverage: Option<u8>,
    /// Multiply red, green and blue by [`StateVar::SourceScale`](crate::StateVar::SourceScale), after clamping.
    pub scale_source: bool,
    /// Blend each colour, and then its alpha, with [`SamplerId::Destination`], for targets that the GPU cannot blend.
    pub blend: Option<[BlendKey; 2]>,
    /// Combine each colour with [`SamplerId::Destination`].
    pub logic_op: Option<LogicOp>,
    /// The targets have several samples, which `blend` and `logic_op` then work on one by one.
    pub multisampled_destination: bool,
    /// Write [`StateVar::SampleMask`](crate::StateVar::SampleMask).
    pub sample_mask: bool,
    /// The location of an extra target to which each fragment writes (1, 1, 1, 1), for counting samples.
    pub count_target: Option<u8>,
}

impl LinkKey {
    /// Whether the points are larger than a pixel, and yet are one vertex each.
    pub fn has_sized_points(&self) -> bool {
        self.points.is_some_and(|key| key.is_sized_on(&self.capabilities))
    }

    /// The key of one sampler.
    pub fn sampler(&self, id: SamplerId) -> SamplerKey {
        self.samplers.iter().find(|entry| entry.0 == id).map(|entry| entry.1).unwrap_or_default()
    }
}

/// A `SmallVec` as serde's sequence. The crate's own feature for that would be turned on for all of wgpu too.
mod as_sequence {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        items.serialize(serializer)
    }

    pub fn deserialize<'de, T, C, D>(deserializer: D) -> Result<C, D::Error>
    where
        T: Deserialize<'de>,
        C: From<Vec<T>> + std::ops::Deref<Target = [T]>,
        D: Deserializer<'de>,
    {
        Vec::deserialize(deserializer).map(C::from)
    }
}

/// What a device offers to shaders. The default is wgpu's baseline, with any number of attributes and textures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Capabilities {
    /// Vertex shaders can write clip distances.
    pub clip_distances: bool,
    /// Vertex shaders can give a point any size.
    pub point_size: bool,
    /// wgpu's `max_inter_stage_shader_variables`.
    pub max_varyings: u8,
    /// wgpu's `max_vertex_attributes`. The attributes beyond it are [pulled](crate::Interface::pulled).
    pub max_vertex_inputs: Option<u8>,
    /// wgpu's `max_sampled_textures_per_shader_stage`. Beyond it, Afterglow's own textures are
    /// [spilled](crate::SamplerBinding::spill_layer).
    pub max_textures: Option<u8>,
    /// The vec4s that one uniform binding reaches. More shared constants than that take
    /// [several bindings](crate::Interface::shared_binding).
    pub max_bound_constants: u16,
    /// The driver compiles a shader again for the values of the uniforms that decide its branches.
    pub specializes_on_uniforms: bool,
    /// The driver's `min` and `max` may give an operand that is NaN, where a GPU gives the other one.
    pub min_and_max_pass_nan: bool,
    /// The driver's clipper can make NaN of a varying that is interpolated without perspective.
    pub clipping_spoils_linear_varyings: bool,
    /// The driver can change a value that an invocation took out of a loop, while others are still going round it.
    pub loops_spoil_temporaries: bool,
    /// What its back end's compiler can be relied on for.
    pub compiler: Compiler,
}

/// What a back end's shader compiler can be relied on for. The default is nothing, which suits every back end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Compiler {
    /// It takes a derivative, or a lookup that needs one, in a loop that fragments leave at different times.
    pub derivatives_in_any_loop: bool,
    /// A discarded fragment stops at once, and does not run on for its neighbours' sake.
    pub discard_terminates: bool,
    /// It does not assume that every number is finite.
    pub keeps_infinities: bool,
    /// It takes a loop that it can prove never ends.
    pub takes_endless_loops: bool,
    /// It takes blocks that nest as deep as the IR allows.
    pub takes_deep_nesting: bool,
}

impl Compiler {
    /// One that can be relied on for everything.
    pub const IDEAL: Self = Self {
        derivatives_in_any_loop: true,
        discard_terminates: true,
        keeps_infinities: true,
        takes_endless_loops: true,
        takes_deep_nesting: true,
    };
}

impl Default for Capabilities {
    fn default() -> Self {
        Self {
            clip_distances: false,
            point_size: false,
            max_varyings: 16,
            max_vertex_inputs: None,
            max_textures: None,
            max_bound_constants: Interface::MAX_CONSTANTS as u16,
            specializes_on_uniforms: false,
            min_and_max_pass_nan: false,
            clipping_spoils_linear_varyings: false,
            loops_spoil_temporaries: false,
            compiler: Compiler::default(),
        }
    }
}

/// How much of polygon offset (section 3.5.5) the shaders apply, from
/// [`StateVar::PolygonOffset`](crate::StateVar::PolygonOffset).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PolygonOffset {
    /// None: either there is no offset, or the GPU's depth bias is all of it.
    #[default]
    ByGpu,
    /// The part of the constant term that the GPU's depth bias leaves out in a floating-point depth buffer.
    ToppedUp,
    /// All of it, in the fragment stage. One pipeline then serves every offset.
    InShader,
}

/// Which state goes in a draw's [record](Interface::record), so that draws which differ in it can be one GPU draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Merging {
    /// None. Every vertex then reads its constants from the same place, which is quicker for a large draw.
    Never,
    /// What [commonly changes](StateVar::changes_per_draw) between draws.
    #[default]
    AcrossCommonState,
    /// That, and the lights and the fog.
    AcrossLights,
}

impl Merging {
    pub(crate) fn records(self, var: StateVar) -> bool {
        match self {
            Self::Never => false,
            Self::AcrossCommonState => var.changes_per_draw(),
            Self::AcrossLights => var.changes_per_draw() || var.is_light_or_fog(),
        }
    }
}

/// What the texel of [`SamplerId::PixelRectangle`] means to a fragment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PixelSource {
    /// It is the primary colour.
    Color,
    /// Its red, or its depth, is the fragment's depth.
    Depth,
    /// There is a fragment only where its red is above ½.
    Bitmap,
}

/// `FOG_MODE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FogMode {
    /// `LINEAR`.
    Linear,
    /// `EXP`.
    Exp,
    /// `EXP2`.
    Exp2,
}

/// How a colour is written to one target. The default writes it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TargetKey {
    /// What each of the target's channels receives.
    pub swizzle: [Channel; 4],
    /// Clamp to [0, 1], which a normalised target does by itself.
    pub clamp: bool,
    /// The bits in a channel, for logic ops; 0 for a float target, which has none.
    pub bits: u8,
    /// It takes colour 0 and not its own, as the second of two buffers that one name selects.
    pub takes_first: bool,
    /// Blending is off for it, whatever [`LinkKey::blend`] and [`LinkKey::scale_source`] say.
    pub unblended: bool,
}

impl Default for TargetKey {
    fn default() -> Self {
        Self { swizzle: Channel::IDENTITY, clamp: false, bits: 8, takes_first: false, unblended: false }
    }
}

/// A channel of a colour, or a constant in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Channel {
    /// Red.
    Red,
    /// Green.
    Green,
    /// Blue.
    Blue,
    /// Alpha.
    Alpha,
    /// 0.
    Zero,
    /// 1.
    One,
}

impl Channel {
    /// The swizzle that changes nothing.
    pub const IDENTITY: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Alpha];

    /// What it takes from `color`.
    pub(crate) fn of(self, color: Value<'_>) -> Value<'_> {
        match self {
            Self::Zero => color.builder().literal(0.0),
            Self::One => color.builder().literal(1.0),
            _ => color.component(self as u8),
        }
    }
}

/// The blend equation of colour, or of alpha (section 4.1.8).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BlendKey {
    /// The weights of the source and of the destination, each with whether it is subtracted from 1 first.
    pub weights: [(Weight, bool); 2],
    /// How the two combine.
    pub op: BlendOp,
}

/// What a blend factor is made from (table 4.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Weight {
    Zero,
    SourceColor,
    SourceAlpha,
    DestinationColor,
    DestinationAlpha,
    ConstantColor,
    ConstantAlpha,
    SourceAlphaSaturate,
}

/// How the weighted source and destination combine (table 4.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum BlendOp {
    Add,
    Subtract,
    ReverseSubtract,
    /// Ignores the factors.
    Min,
    /// Ignores the factors.
    Max,
}

/// A logical operation on a source s and a destination d (table 4.3), in GL's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LogicOp {
    /// 0
    Clear,
    /// s ∧ d
    And,
    /// s ∧ ¬d
    AndReverse,
    /// s
    Copy,
    /// ¬s ∧ d
    AndInverted,
    /// d
    Noop,
    /// s xor d
    Xor,
    /// s ∨ d
    Or,
    /// ¬(s ∨ d)
    Nor,
    /// ¬(s xor d)
    Equiv,
    /// ¬d
    Invert,
    /// s ∨ ¬d
    OrReverse,
    /// ¬s
    CopyInverted,
    /// ¬s ∨ d
    OrInverted,
    /// ¬(s ∧ d)
    Nand,
    /// All ones.
    Set,
}
