//! Counts of the work that programs ask for, and of the work that reaches wgpu.

/// Totals of the work that a device was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// What programs asked for.
    pub gl_calls: CallCounts,
    /// GPU draws, after merging. The renderer's own count too.
    pub draws: u64,
    /// Render passes.
    pub passes: u64,
    /// Pipelines that a draw had to wait for.
    pub pipelines: u64,
    /// Vertices, indices, constants and texels.
    pub uploaded_bytes: u64,
    /// The times that a recorder's caller had to wait for the GPU.
    pub waits: u64,
}

/// What a recorder's caller counts. It reaches the device's totals at a flush.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CallCounts {
    /// Calls through the C entry points.
    pub calls: u64,
    /// Draws, before merging.
    pub draws: u64,
}

impl std::ops::AddAssign for CallCounts {
    fn add_assign(&mut self, more: Self) {
        self.calls += more.calls;
        self.draws += more.draws;
    }
}

impl std::ops::Sub for Counters {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            gl_calls: CallCounts {
                calls: self.gl_calls.calls - earlier.gl_calls.calls,
                draws: self.gl_calls.draws - earlier.gl_calls.draws,
            },
            draws: self.draws - earlier.draws,
            passes: self.passes - earlier.passes,
            pipelines: self.pipelines - earlier.pipelines,
            uploaded_bytes: self.uploaded_bytes - earlier.uploaded_bytes,
            waits: self.waits - earlier.waits,
        }
    }
}

impl std::fmt::Display for Counters {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { gl_calls: CallCounts { calls, draws: gl_draws }, draws, passes, pipelines, uploaded_bytes, waits } =
            self;
        write!(formatter, "{calls} calls, {gl_draws} GL draws, {draws} GPU draws, {passes} passes, ")?;
        write!(formatter, "{pipelines} pipelines, {uploaded_bytes} bytes uploaded, {waits} waits")
    }
}
