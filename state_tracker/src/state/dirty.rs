//! Which state has changed since the last draw.

bitflags::bitflags! {
    /// Groups of state. `objects/resolve.rs` and `draw/gpu_path.rs` say what has to be worked out again for each.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Dirty: u32 {
        /// The model-view, projection or a program matrix.
        const MATRICES = 1 << 0;
        const TEXTURE_MATRICES = 1 << 1;
        /// Clip planes, and the switches of the transform group.
        const TRANSFORM = 1 << 2;
        const VIEWPORT = 1 << 3;
        const LIGHTING = 1 << 4;
        const MATERIAL = 1 << 5;
        const FOG = 1 << 6;
        const POINT = 1 << 7;
        const LINE = 1 << 8;
        const POLYGON = 1 << 9;
        const POLYGON_STIPPLE = 1 << 10;
        const MULTISAMPLE = 1 << 11;
        /// Texture enables, environments and coordinate generation.
        const TEXTURING = 1 << 12;
        /// Which textures are bound, their images and their parameters.
        const TEXTURES = 1 << 13;
        const SCISSOR = 1 << 14;
        const COLOR_BUFFER = 1 << 15;
        const DEPTH_BUFFER = 1 << 16;
        const STENCIL_BUFFER = 1 << 17;
        /// The draw framebuffer, its attachments and its draw buffers.
        const FRAMEBUFFER = 1 << 18;
        /// Which programs are in use, and their code.
        const PROGRAMS = 1 << 19;
        /// The values of uniforms, program parameters and fragment shader constants.
        const PARAMETERS = 1 << 20;
        /// The render mode, and whether a query is counting.
        const MODE = 1 << 21;
        /// Other values that shaders read and no key depends on.
        const CONSTANTS = 1 << 22;
        /// The values of lights and fog that no key depends on.
        const LIGHT_AND_FOG_VALUES = 1 << 23;

        // No setter marks the rest. One step of preparing a draw marks them, to make the later steps run.
        /// What the draw is made of, and the route that it takes.
        const DRAW_KIND = 1 << 24;
        /// A fixed-function program.
        const STAGES = 1 << 25;
        /// What shaders have to know about the textures.
        const SAMPLER_KEYS = 1 << 26;
        /// The textures that the samplers read.
        const BINDINGS = 1 << 27;
        /// The per-fragment operations.
        const OUTPUT = 1 << 28;
        /// The pair of shaders.
        const SHADER = 1 << 29;
    }
}

impl Dirty {
    /// Stores `value` in `field` and marks `group`, unless that is the value in force.
    #[inline]
    pub(crate) fn assign<T: PartialEq>(&mut self, field: &mut T, value: T, group: Self) {
        if *field != value {
            *field = value;
            *self |= group;
        }
    }
}

/// Stores `value` in `field` and returns `group`, or else nothing if that is the value in force.
#[inline]
pub(super) fn store<T: PartialEq>(field: &mut T, value: T, group: Dirty) -> Dirty {
    let mut dirty = Dirty::empty();
    dirty.assign(field, value, group);
    dirty
}
