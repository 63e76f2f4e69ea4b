//! The commands that evaluate at evenly spaced points (section 5.1).

use std::ops::RangeInclusive;

use glam::vec2;

use crate::base::Result;
use crate::base::limits::DRAW_VERTICES;
use crate::command;
use crate::commands::Context;
use crate::state::{Domain, Grid, Grids, PolygonMode};
use crate::vertices::Primitive;

impl Context {
    /// `glMapGrid1`
    #[command(listed)]
    pub fn map_grid1(&mut self, n: i32, u1: f32, u2: f32) -> Result {
        self.state.evaluators.grids.curve = Grid::new(n, [u1, u2])?;
        Ok(())
    }

    /// `glMapGrid2`
    #[command(listed)]
    pub fn map_grid2(&mut self, nu: i32, u1: f32, u2: f32, nv: i32, v1: f32, v2: f32) -> Result {
        self.state.evaluators.grids.surface = [Grid::new(nu, [u1, u2])?, Grid::new(nv, [v1, v2])?];
        Ok(())
    }

    /// `glEvalPoint1`
    #[command(listed, inside)]
    pub fn eval_point1(&mut self, i: i32) -> Result {
        self.evaluate_on_grid(Domain::Curve, [i, 0]);
        Ok(())
    }

    /// `glEvalPoint2`
    #[command(listed, inside)]
    pub fn eval_point2(&mut self, i: i32, j: i32) -> Result {
        self.evaluate_on_grid(Domain::Surface, [i, j]);
        Ok(())
    }

    /// `glEvalMesh1`
    #[command(listed)]
    pub fn eval_mesh1(&mut self, mode: PolygonMode, i1: i32, i2: i32) -> Result {
        let primitive = match mode {
            PolygonMode::Point => Primitive::Points,
            PolygonMode::Line => Primitive::LineStrip,
            PolygonMode::Fill => return Err(invalid_enum!("a curve cannot be filled")),
        };
        require_drawable(&[&(i1..=i2)])?;
        self.draw_on_grid(Domain::Curve, primitive, (i1..=i2).map(|i| [i, 0]))
    }

    /// `glEvalMesh2`
    #[command(listed)]
    pub fn eval_mesh2(&mut self, mode: PolygonMode, i1: i32, i2: i32, j1: i32, j2: i32) -> Result {
        require_drawable(&[&(i1..=i2), &(j1..=j2)])?;
        let row = |j| (i1..=i2).map(move |i| [i, j]);
        let column = |i| (j1..=j2).map(move |j| [i, j]);
        match mode {
            PolygonMode::Point => self.draw_on_grid(Domain::Surface, Primitive::Points, (j1..=j2).flat_map(row)),
            PolygonMode::Line => {
                (j1..=j2).try_for_each(|j| self.draw_on_grid(Domain::Surface, Primitive::LineStrip, row(j)))?;
                (i1..=i2).try_for_each(|i| self.draw_on_grid(Domain::Surface, Primitive::LineStrip, column(i)))
            }
            PolygonMode::Fill => (j1..j2).try_for_each(|j| {
                let strip = (i1..=i2).flat_map(|i| [[i, j], [i, j + 1]]);
                self.draw_on_grid(Domain::Surface, Primitive::QuadStrip, strip)
            }),
        }
    }

    fn draw_on_grid(&mut self, domain: Domain, primitive: Primitive, points: impl Iterator<Item = [i32; 2]>) -> Result {
        self.begin_now(primitive)?;
        points.for_each(|point| self.evaluate_on_grid(domain, point));
        self.end_now()
    }

    fn evaluate_on_grid(&mut self, domain: Domain, [i, j]: [i32; 2]) {
        let Grids { curve, surface: [u, v] } = self.state.evaluators.grids;
        let at = match domain {
            Domain::Curve => vec2(curve.line(i), 0.0),
            Domain::Surface => vec2(u.line(i), v.line(j)),
        };
        self.evaluate(domain, at);
    }
}

/// Refuses a mesh with more points than one draw may have.
fn require_drawable(ranges: &[&RangeInclusive<i32>]) -> Result {
    let lengths = ranges.iter().map(|range| (i64::from(*range.end()) - i64::from(*range.start()) + 1).max(1));
    let points = lengths.fold(1, i64::saturating_mul);
    if points > DRAW_VERTICES as i64 {
        return Err(gl_error!(OutOfMemory, "the mesh has {points} points, and the limit is {DRAW_VERTICES}"));
    }
    Ok(())
}
