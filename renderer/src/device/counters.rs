//! Counts of the work that reaches wgpu.

/// Totals of the work that a device was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// GPU draws, after merging. The renderer's own count too.
    pub draws: u64,
    /// Render passes.
    pub passes: u64,
    /// Pipelines made for shaders.
    pub pipelines: u64,
    /// Vertices, indices, constants and texels.
    pub uploaded_bytes: u64,
}

impl std::ops::Sub for Counters {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            draws: self.draws - earlier.draws,
            passes: self.passes - earlier.passes,
            pipelines: self.pipelines - earlier.pipelines,
            uploaded_bytes: self.uploaded_bytes - earlier.uploaded_bytes,
        }
    }
}
