//! What a linked pair of shaders needs from whoever draws with it.

use serde::{Deserialize, Serialize};

use crate::{AttributeSet, SamplerId, SamplerTarget, StateVar};

/// The vertex layout, constants and textures of a linked pair of shaders.
///
/// The vertex shader negates y, so that GL's row 0 is the target's first. A triangle that GL calls counter-clockwise
/// is therefore clockwise to wgpu.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interface {
    /// The attributes, each a vec4, at consecutive locations from [`Self::FIRST_ATTRIBUTE_LOCATION`].
    pub attributes: AttributeSet,
    /// Those that a [segment](crate::LineKey)'s vertex also reads of the next vertex, at the locations that follow.
    pub next_attributes: AttributeSet,
    /// How many vertices each [point](crate::PointKey) or [segment](crate::LineKey) takes, and otherwise 1. A vertex finds
    /// its corner from its index, so the first of each has an index that is a multiple of this.
    pub figure_vertices: u32,
    /// The last of `attributes`, if the device has [too few locations](crate::Capabilities::max_vertex_inputs) for
    /// them all. The vertex shader reads these itself, from the storage buffer in [`Self::VERTEX_GROUP`].
    pub pulled: AttributeSet,
    /// The vec4s of one draw's record, in order.
    pub record: Vec<StateVar>,
    /// The vec4s that a whole batch shares, in order; at most [`Self::MAX_CONSTANTS`].
    pub shared: Vec<StateVar>,
    /// The textures, in the order of their bindings.
    pub samplers: Vec<SamplerBinding>,
    /// A bit for each colour location that the fragment shader writes.
    pub targets: u8,
}

impl Interface {
    /// The name of each module's entry point.
    pub const ENTRY_POINT: &str = "main";
    /// The location of the record word: a `u32` that holds the index, in vec4s, of the draw's record in the table.
    pub const RECORD_LOCATION: u32 = 0;
    /// The location of the first attribute.
    pub const FIRST_ATTRIBUTE_LOCATION: u32 = 1;
    /// The bind group of the two uniform buffers.
    pub const CONSTANT_GROUP: u32 = 0;
    /// The binding of the shared constants, an array as long as [`Self::shared`], in both stages.
    pub const SHARED_BINDING: u32 = 0;
    /// The binding of the table of records, an array of [`Self::MAX_CONSTANTS`] vec4s, in the vertex stage.
    pub const RECORD_BINDING: u32 = 1;
    /// The vec4s in the 64 KiB that a uniform binding can reach.
    pub const MAX_CONSTANTS: u32 = 4096;
    /// The bind group of textures and samplers.
    pub const TEXTURE_GROUP: u32 = 1;
    /// The binding in that group of the storage texture that holds the [spilled](SamplerBinding::spill_layer) images.
    pub const SPILL_BINDING: u32 = 255;
    /// The bind group whose binding 0 has the vertices, for [`Self::pulled`]. Each is the record word and then all of
    /// [`Self::attributes`], with nothing between them. Group 2 is left to the host.
    pub const VERTEX_GROUP: u32 = 3;

    /// The binding of the nth *bank* of shared constants. A bank is as many as
    /// [one binding reaches](crate::Capabilities::max_bound_constants), so most devices have only bank 0.
    pub const fn shared_binding(bank: u32) -> u32 {
        if bank == 0 { Self::SHARED_BINDING } else { Self::RECORD_BINDING + bank }
    }
}

/// A texture and its sampler in [`Interface::TEXTURE_GROUP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SamplerBinding {
    /// Whose texture it is.
    pub id: SamplerId,
    /// The target that the program named; [`SamplerTarget::dimension`] gives the view's.
    pub target: SamplerTarget,
    /// The kind of texture and sampler to bind.
    pub kind: SampleKind,
    /// It is a multisampled [`SamplerId::Destination`], and the shader runs for each sample.
    pub multisampled: bool,
    /// The vertex shader reads it.
    pub vertex: bool,
    /// The fragment shader reads it.
    pub fragment: bool,
    /// The texture's binding number.
    pub texture_binding: u32,
    /// The sampler's binding number.
    pub sampler_binding: u32,
    /// Whether the shader uses that sampler. A stipple, a bitmap and the like are read a texel at a time, which leaves
    /// all sixteen of Metal's and WebGPU's samplers to the program.
    pub has_sampler: bool,
    /// Set if the device has [too few bindings](crate::Capabilities::max_textures) for the texture. Its image is then
    /// read from this layer of an `Rgba32Float` array at [`Interface::SPILL_BINDING`]. If there are n such images,
    /// sample s of a multisampled one lies s × n layers further on.
    pub spill_layer: Option<u8>,
}

/// How a texture and its sampler are bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SampleKind {
    /// A filterable float texture, and a sampler with the texture's filters and no comparison.
    Filtering,
    /// A depth texture, and a sampler with the texture's filters and comparison.
    Comparison,
    /// An unfilterable float texture, which may be depth, and a sampler with the texture's wraps and LOD range but
    /// every filter nearest and no comparison. The shader does any filtering and comparing.
    Nearest,
}
