//! Evaluators: Bézier curves and surfaces.

pub use afterglow_state_tracker::state::{MapQuery, MapTarget};
use afterglow_state_tracker::invalid_value;
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::state::MapAxis;

use super::{PolygonMode, Value};


commands! {
    /// The order is the number of `points`.
    "glMap1" fn map1<const N>(target: MapTarget, domain: [f32; 2], points: &[[f32; N]]) = |gl| {
        gl.map1::<f32>(target, MapAxis { domain, stride: N, order: points.len() }, Source::new(points.as_flattened()))
    };
    /// `points` has a row for each step in u, and `v_order` points in each row.
    "glMap2" fn map2<const N>(target: MapTarget, u: [f32; 2], v: [f32; 2], v_order: usize, points: &[[f32; N]]) = |gl| {
        if points.len().checked_rem(v_order) != Some(0) {
            return Err(invalid_value!("{} control points do not make rows of {v_order}", points.len()));
        }
        let u = MapAxis { domain: u, stride: N.saturating_mul(v_order), order: points.len() / v_order };
        let v = MapAxis { domain: v, stride: N, order: v_order };
        gl.map2::<f32>(target, [u, v], Source::new(points.as_flattened()))
    };
    "glGetMap" fn get_map(target: MapTarget, query: MapQuery) -> Value;
    "glEvalCoord1" fn eval_coord1(u: f32);
    "glEvalCoord2" fn eval_coord2(u: f32, v: f32) = |gl| gl.eval_coord2(glam::vec2(u, v));
    "glMapGrid1" fn map_grid1(n: u32, u1: f32, u2: f32);
    "glMapGrid2" fn map_grid2(nu: u32, u1: f32, u2: f32, nv: u32, v1: f32, v2: f32);
    "glEvalPoint1" fn eval_point1(i: i32);
    "glEvalPoint2" fn eval_point2(i: i32, j: i32);
    "glEvalMesh1" fn eval_mesh1(mode: PolygonMode, i1: i32, i2: i32);
    "glEvalMesh2" fn eval_mesh2(mode: PolygonMode, i1: i32, i2: i32, j1: i32, j2: i32);
}
