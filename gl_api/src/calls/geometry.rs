//! Evaluator maps, whose control points are floats or doubles.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::state::{MapAxis, MapTarget};
use afterglow_state_tracker::{Context, Listed, Number, Result};
use bytemuck::Pod;

use crate::current::CContext;

impl CContext {
    pub(crate) unsafe fn map1<T: Number + Pod>(
        &mut self,
        target: MapTarget,
        u1: f32,
        u2: f32,
        stride: usize,
        order: usize,
        points: *const T,
    ) -> Result<Listed> {
        let u = MapAxis { domain: [u1, u2], stride, order };
        // SAFETY: the module's condition.
        Context::map1::<T>(self, target, u, unsafe { Source::from_raw(points) })
    }

    pub(crate) unsafe fn map2<T: Number + Pod>(
        &mut self,
        target: MapTarget,
        u1: f32,
        u2: f32,
        u_stride: usize,
        u_order: usize,
        v1: f32,
        v2: f32,
        v_stride: usize,
        v_order: usize,
        points: *const T,
    ) -> Result<Listed> {
        let u = MapAxis { domain: [u1, u2], stride: u_stride, order: u_order };
        let v = MapAxis { domain: [v1, v2], stride: v_stride, order: v_order };
        // SAFETY: the module's condition.
        Context::map2::<T>(self, target, [u, v], unsafe { Source::from_raw(points) })
    }
}
