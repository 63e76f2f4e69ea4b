//! A cube map's faces (section 3.8.6). The GPU filters across their edges, where GL stays within one face.

use crate::ir::{Lod, Lookup, Program};
use crate::{LinkKey, SamplerTarget, Value};

/// Reads the faces as the layers of a 2D array, where the GPU's filter stays within one.
pub(in crate::lower) fn lower(program: &mut Program, key: &LinkKey) {
    program.replace_lookups(
        |lookup| lookup.target == SamplerTarget::Cube && key.sampler(lookup.sampler).within_face,
        |b, lookup| {
            let face = Face::of(lookup.coordinates);
            let flat = face.flatten(lookup);
            let coordinates = flat.coordinates.extend(face.number());
            // The gradients are most of the work.
            let ignores_level = key.sampler(lookup.sampler).filters.ignores_level();
            let lod = if ignores_level { Lod::Level(b.literal(0.0)) } else { flat.lod };
            b.sample(Lookup { target: SamplerTarget::D2Array, coordinates, lod, ..flat })
        },
    );
}

/// The face that a direction points to, as the three axes of its row in table 3.19.
#[derive(Clone, Copy)]
pub(super) struct Face<'b> {
    pointer: Value<'b>,
    s: Value<'b>,
    t: Value<'b>,
    major: Value<'b>,
}

impl<'b> Face<'b> {
    pub fn of(pointer: Value<'b>) -> Self {
        let b = pointer.builder();
        let size = pointer.abs();
        let is_x = size.x().greater_equal(size.y().max(size.z()));
        let is_y = !is_x & size.y().greater_equal(size.z());
        let is_major = b.compose([is_x, is_y, !(is_x | is_y)]);
        let major = is_major.select(pointer.less(0.0).select(-1.0, 1.0), 0.0);
        let s = b.compose([major.y().abs() + major.z(), b.literal(0.0), -major.x()]);
        let t = b.compose([b.literal(0.0), major.y().abs() - 1.0, major.y()]);
        Self { pointer, s, t, major }
    }

    /// The face that a lookup reads, if it reads a cube map.
    pub fn read_by(lookup: Lookup<Value<'b>>) -> Option<Self> {
        (lookup.target == SamplerTarget::Cube).then(|| Self::of(lookup.coordinates))
    }

    /// From 0 for positive x to 5 for negative z.
    pub fn number(self) -> Value<'b> {
        self.major.abs().dot([0.5, 2.5, 4.5]) - self.major.dot([0.5; 3])
    }

    /// s and t on the face.
    fn position(self) -> Value<'b> {
        self.project(self.pointer) + 0.5
    }

    fn project(self, vector: Value<'b>) -> Value<'b> {
        vector.dot(self.s).extend(vector.dot(self.t)) * (0.5 / self.pointer.dot(self.major))
    }

    /// The direction to `position`, or to the nearest point within the outermost centres of `size` texels a side.
    pub fn direction(self, position: Value<'b>, size: Value<'b>) -> Value<'b> {
        let reach = 1.0 - 1.0 / size;
        self.toward((position * 2.0 - 1.0).clamp(-reach, reach))
    }

    /// The direction to `position`. The centre of a texel just beyond the face gives the nearest texel of the next one.
    pub fn direction_beyond(self, position: Value<'b>) -> Value<'b> {
        self.toward(position * 2.0 - 1.0)
    }

    /// The direction to a point at `offset` from the face's middle, where its edges are at -1 and 1.
    fn toward(self, offset: Value<'b>) -> Value<'b> {
        self.major + self.s * offset.x() + self.t * offset.y()
    }

    /// The lookup as one in the face's own 2D image. Its derivatives are the direction's, which no edge breaks.
    pub fn flatten(self, lookup: Lookup<Value<'b>>) -> Lookup<Value<'b>> {
        let position = self.position();
        let along = |step: Value<'b>| {
            self.project(step) - (position - 0.5) * (step.dot(self.major) / self.pointer.dot(self.major))
        };
        let lod = match lookup.lod {
            Lod::Implicit => Lod::Gradients(along(self.pointer.ddx()), along(self.pointer.ddy())),
            Lod::Bias(bias) => {
                Lod::Gradients(along(self.pointer.ddx()) * bias.exp2(), along(self.pointer.ddy()) * bias.exp2())
            }
            Lod::Gradients(x, y) => Lod::Gradients(along(x), along(y)),
            level @ (Lod::Level(_) | Lod::Texel(_)) => level,
        };
        Lookup { target: SamplerTarget::D2, coordinates: position, lod, ..lookup }
    }
}
