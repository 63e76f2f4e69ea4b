//! A surface that is cut into columns and rows, which is how every curved shape is drawn.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::{DrawStyle, Normals, Orientation, Quadric};
use crate::{Context, Primitive};

/// The most columns or rows, which bounds the time that a mistaken number takes.
const MOST_CELLS: u32 = 1 << 14;

/// A point of a surface.
#[derive(Clone, Copy)]
pub struct Point {
    pub position: Vec3,
    /// Of unit length, and on the side from which columns run to the right and rows up.
    pub normal: Vec3,
    pub tex_coord: Vec2,
}

/// How a surface goes on in one of the grid's two directions.
#[derive(Clone, Copy)]
pub struct Axis {
    pub cells: u32,
    /// Whether its last line is its first again.
    pub is_closed: bool,
    /// Whether the cells on either side of a line lie in one plane, so that a silhouette leaves that line out.
    pub is_flat: bool,
}

impl Axis {
    pub fn open(cells: u32) -> Self {
        Self { cells, is_closed: false, is_flat: false }
    }

    pub fn closed(cells: u32) -> Self {
        Self { is_closed: true, ..Self::open(cells) }
    }

    pub fn flat(self) -> Self {
        Self { is_flat: true, ..self }
    }

    /// The numbers of the lines between its cells that `style` shows.
    fn lines(self, style: DrawStyle) -> impl Iterator<Item = u32> {
        let is_border = move |line| !self.is_closed && (line == 0 || line == self.cells);
        let shows_all = style != DrawStyle::Silhouette || !self.is_flat;
        (0..self.cells + u32::from(!self.is_closed)).filter(move |&line| shows_all || is_border(line))
    }
}

/// The unit vector that is `turns` of the way round from +x, anticlockwise. A whole turn gives exactly +x again.
pub fn around(turns: f32) -> Vec2 {
    Vec2::from_angle(TAU * turns.fract())
}

/// A surface, as a function of the unit square.
pub struct Grid<F> {
    /// The function of GLU's or GLUT's that draws it, for an error's message.
    pub name: &'static str,
    pub columns: Axis,
    pub rows: Axis,
    pub point: F,
}

impl<F: Fn(Vec2) -> Point> Grid<F> {
    pub fn draw(&self, gl: &Context, quadric: &Quadric) {
        let is_valid = |axis: Axis| (1..=MOST_CELLS).contains(&axis.cells);
        if !is_valid(self.columns) || !is_valid(self.rows) {
            return gl.refuse(self.name, &format!("a number of slices, stacks or rings is not from 1 to {MOST_CELLS}"));
        }
        let pen = Pen { gl, quadric };
        match quadric.style {
            DrawStyle::Fill if quadric.normals == Normals::Flat => self.draw_facets(&pen),
            DrawStyle::Fill => self.draw_strips(&pen),
            DrawStyle::Line | DrawStyle::Silhouette => self.draw_lines(&pen),
            DrawStyle::Point => self.draw_points(&pen),
        }
    }

    fn at(&self, column: u32, row: u32) -> Point {
        self.between(column as f32, row as f32)
    }

    fn between(&self, column: f32, row: f32) -> Point {
        (self.point)(vec2(column / self.columns.cells as f32, row / self.rows.cells as f32))
    }

    fn draw_strips(&self, pen: &Pen) {
        for row in 0..self.rows.cells {
            pen.gl.begin(Primitive::QuadStrip);
            for column in 0..=self.columns.cells {
                pen.polygon_corners([self.at(column, row + 1), self.at(column, row)]);
            }
            pen.gl.end();
        }
    }

    fn draw_facets(&self, pen: &Pen) {
        pen.gl.begin(Primitive::Quads);
        for row in 0..self.rows.cells {
            for column in 0..self.columns.cells {
                let normal = self.between(column as f32 + 0.5, row as f32 + 0.5).normal;
                let corner = |[right, up]: [u32; 2]| Point { normal, ..self.at(column + right, row + up) };
                pen.polygon_corners([[0, 0], [1, 0], [1, 1], [0, 1]].map(corner));
            }
        }
        pen.gl.end();
    }

    fn draw_lines(&self, pen: &Pen) {
        for row in self.rows.lines(pen.quadric.style) {
            pen.draw(Primitive::LineStrip, (0..=self.columns.cells).map(|column| self.at(column, row)));
        }
        for column in self.columns.lines(pen.quadric.style) {
            pen.draw(Primitive::LineStrip, (0..=self.rows.cells).map(|row| self.at(column, row)));
        }
    }

    fn draw_points(&self, pen: &Pen) {
        for row in self.rows.lines(DrawStyle::Point) {
            pen.draw(Primitive::Points, self.columns.lines(DrawStyle::Point).map(|column| self.at(column, row)));
        }
    }
}

/// Gives a context the points of a surface, with the attributes that a quadric asks for.
struct Pen<'a> {
    gl: &'a Context,
    quadric: &'a Quadric,
}

impl Pen<'_> {
    fn draw(&self, primitive: Primitive, points: impl Iterator<Item = Point>) {
        self.gl.begin(primitive);
        points.for_each(|point| self.vertex(point));
        self.gl.end();
    }

    /// `corners` are in the order that makes the outside the front.
    fn polygon_corners<const N: usize>(&self, mut corners: [Point; N]) {
        if self.quadric.orientation == Orientation::Inside {
            corners.reverse();
        }
        corners.into_iter().for_each(|corner| self.vertex(corner));
    }

    fn vertex(&self, Point { position, normal, tex_coord }: Point) {
        if self.quadric.normals != Normals::None {
            self.gl.normal_v(if self.quadric.orientation == Orientation::Inside { -normal } else { normal });
        }
        if self.quadric.textured {
            self.gl.tex_coord_v(tex_coord);
        }
        self.gl.vertex_v(position);
    }
}
