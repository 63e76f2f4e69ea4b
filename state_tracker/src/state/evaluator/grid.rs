//! Evenly spaced points of a domain.

use crate::base::Result;

/// An interval of a domain, divided into equal parts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub segments: i32,
    pub domain: [f32; 2],
}

impl Default for Grid {
    fn default() -> Self {
        Self { segments: 1, domain: [0.0, 1.0] }
    }
}

impl Grid {
    pub fn new(segments: i32, domain: [f32; 2]) -> Result<Self> {
        if segments <= 0 {
            return Err(invalid_value!("a grid has {segments} parts, and needs at least one"));
        }
        Ok(Self { segments, domain })
    }

    /// The coordinate of a grid line. The last is exactly the end, so that meshes meet without cracks.
    pub fn line(self, i: i32) -> f32 {
        let [from, to] = self.domain;
        if i == self.segments { to } else { from + i as f32 * ((to - from) / self.segments as f32) }
    }
}

/// What the evaluator attribute group holds, beside its switches.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grids {
    pub curve: Grid,
    /// In u, then in v.
    pub surface: [Grid; 2],
}
