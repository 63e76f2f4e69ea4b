//! Lets lavapipe transform one part of a pass while it rasterises the part before.
//!
//! lavapipe transforms a pass's vertices on one thread, into a *scene*, and only then starts the threads that rasterise
//! the scene. So all the cores but one are idle for the first stage. Writing a timestamp hands the scene so far to those
//! threads without waiting for them, which a new pass would do. The timestamps are never read.

use crate::gpu::{Gpu, TIMESTAMPS_IN_PASSES};

/// A scene is cut once transforming it has taken as long as this many vertices do, which is a millisecond or two.
const SCENE_VERTICES: usize = 24_000;

/// Starting a draw takes lavapipe as long as this many vertices do.
const VERTICES_PER_DRAW: usize = 100;

/// A pass may write each query of a set only once, so this is the most cuts that it can have.
const MOST_CUTS: u32 = 256;

/// The timestamps that every pass of a device writes. `None` if the device has nothing to gain.
pub(super) fn create_timestamps(gpu: &Gpu) -> Option<wgpu::QuerySet> {
    // The program's own device may have the features for reasons of its own.
    if gpu.is_borrowed() || !gpu.features.contains(TIMESTAMPS_IN_PASSES) {
        return None;
    }
    let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: MOST_CUTS };
    gpu.checked(|device| device.create_query_set(&descriptor)).ok()
}

/// Cuts one pass into scenes.
pub(super) struct SceneCutter<'a> {
    timestamps: Option<&'a wgpu::QuerySet>,
    cuts: u32,
    /// The work of transforming the scene so far, in vertices.
    scene_vertices: usize,
}

impl<'a> SceneCutter<'a> {
    pub fn new(timestamps: Option<&'a wgpu::QuerySet>) -> Self {
        Self { timestamps, cuts: 0, scene_vertices: 0 }
    }

    /// Starts a new scene for a draw of `vertices`, if the one so far is worth rasterising.
    pub fn before_draw(&mut self, pass: &mut wgpu::RenderPass<'_>, vertices: usize) {
        let Some(timestamps) = self.timestamps else { return };
        if self.scene_vertices >= SCENE_VERTICES && self.cuts < MOST_CUTS {
            pass.write_timestamp(timestamps, self.cuts);
            self.cuts += 1;
            self.scene_vertices = 0;
        }
        self.scene_vertices = self.scene_vertices.saturating_add(vertices).saturating_add(VERTICES_PER_DRAW);
    }
}
