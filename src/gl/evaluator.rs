//! Evaluators: Bézier curves and surfaces.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::invalid_value;
use afterglow_state_tracker::state::MapAxis;
pub use afterglow_state_tracker::state::MapTarget;

use super::{PolygonMode, Value};

enums! {
    /// What a query asks of a curve or a surface.
    pub enum MapQuery {
        Coeff = COEFF, Order = ORDER, Domain = DOMAIN,
    }
}

commands! {
    /// Defines a Bézier curve, whose parameter runs over `domain`. Its order is the number of `points`.
    "glMap1" fn map1<const N>(target: MapTarget, domain: [f32; 2], points: &[[f32; N]]) = |gl| {
        gl.map1::<f32>(target, MapAxis { domain, stride: N, order: points.len() }, Source::new(points.as_flattened()))
    };
    /// Defines a Bézier surface. `points` has a row for each step in u, and `v_order` points in each row.
    "glMap2" fn map2<const N>(target: MapTarget, u: [f32; 2], v: [f32; 2], v_order: usize, points: &[[f32; N]]) = |gl| {
        if points.len().checked_rem(v_order) != Some(0) {
            return Err(invalid_value!("{} control points do not make rows of {v_order}", points.len()));
        }
        let u = MapAxis { domain: u, stride: N.saturating_mul(v_order), order: points.len() / v_order };
        let v = MapAxis { domain: v, stride: N, order: v_order };
        gl.map2::<f32>(target, [u, v], Source::new(points.as_flattened()))
    };
    /// Reads a curve's or a surface's control points, order or domain.
    "glGetMap" fn get_map(target: MapTarget, query: MapQuery) -> Value;
    /// Adds the vertex that the enabled curves have at `u`.
    "glEvalCoord1" fn eval_coord1(u: f32);
    /// Adds the vertex that the enabled surfaces have at `u` and `v`.
    "glEvalCoord2" fn eval_coord2(u: f32, v: f32) = |gl| gl.eval_coord2(glam::vec2(u, v));
    /// Divides the stretch from `u1` to `u2` into `n` steps, for [`eval_mesh1`](Self::eval_mesh1).
    "glMapGrid1" fn map_grid1(n: u32, u1: f32, u2: f32);
    /// Divides a rectangle of u and v into `nu` by `nv` cells, for [`eval_mesh2`](Self::eval_mesh2).
    "glMapGrid2" fn map_grid2(nu: u32, u1: f32, u2: f32, nv: u32, v1: f32, v2: f32);
    /// Adds the vertex that the enabled curves have at step `i` of the grid.
    "glEvalPoint1" fn eval_point1(i: i32);
    /// Adds the vertex that the enabled surfaces have at point `i`, `j` of the grid.
    "glEvalPoint2" fn eval_point2(i: i32, j: i32);
    /// Draws the enabled curves from step `i1` to `i2` of the grid, as a line or as points.
    "glEvalMesh1" fn eval_mesh1(mode: PolygonMode, i1: i32, i2: i32);
    /// Draws the enabled surfaces over part of the grid, filled or as lines or points.
    "glEvalMesh2" fn eval_mesh2(mode: PolygonMode, i1: i32, i2: i32, j1: i32, j2: i32);
}
