//! Single-sample rasterisation on a multisampled target, for `glDisable(GL_MULTISAMPLE)` (section 3.2.1).
//!
//! A pixel whose centre is inside a primitive has to be covered whole. wgpu always tests each sample, and a shader can
//! only take samples away. So the CPU finds the pixels, and the GPU draws rectangles of them.

use glam::{I64Vec2, Mat2, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles, vec3};

use super::{CAPACITY, COVERAGE, SUBPIXELS, to_clip};
use crate::base::Result;
use crate::vertices::Vertices;

/// The farthest that a corner may lie from the origin, in pixels. It keeps the edge equations within 64 bits.
const FARTHEST: f32 = (1 << 21) as f32;

/// How far apart two values may be, for their size, and still differ only by rounding.
const ROUNDING: f32 = 1e-6;

/// Gives `emit` rectangles that cover the pixels whose centres lie in `triangles`. Clip space spans a target of `size`.
pub(super) fn cover_whole_pixels(
    triangles: &Vertices,
    indices: &[u32],
    size: UVec2,
    mut emit: impl FnMut(&Vertices, &[u32]) -> Result,
) -> Result {
    let width = triangles.attributes.len();
    let has_coverage = !(triangles.attributes & COVERAGE).is_empty();
    let mut data = Vec::new();
    let mut flush = |data: &mut Vec<Vec4>| {
        let firsts = (0..(data.len() / width) as u32).step_by(4);
        let indices: Vec<u32> = firsts.flat_map(|first| [0, 1, 2, 2, 1, 3].map(|corner| first + corner)).collect();
        emit(&Vertices { data, ..*triangles }, &indices)?;
        data.clear();
        Ok(())
    };
    let rows_of = |corners: &[u32; 3]| corners.map(|index| &triangles.data[index as usize * width..][..width]);
    let mut all =
        indices.as_chunks().0.iter().map(|corners| Triangle::new(rows_of(corners), has_coverage, size)).peekable();
    while let Some(triangle) = all.next() {
        let add = |low, high| triangle.add_rectangle(low, high, &mut data);
        // Menus and text are upright rectangles, whose diagonals would otherwise cut them into one strip for each row.
        if all.next_if(|next| triangle.makes_rectangle_with(next)).is_some() {
            triangle.scan_box(add);
        } else {
            triangle.scan(add);
        }
        if data.len() > CAPACITY {
            flush(&mut data)?;
        }
    }
    if data.is_empty() { Ok(()) } else { flush(&mut data) }
}

struct Triangle<'a> {
    /// Each corner's attributes, with its position first.
    rows: [&'a [Vec4]; 3],
    /// The last attribute is a coverage, which is linear in the window.
    has_coverage: bool,
    /// In the target's pixels, on the grid of subpixels.
    corners: [Vec2; 3],
    size: UVec2,
}

impl<'a> Triangle<'a> {
    fn new(rows: [&'a [Vec4]; 3], has_coverage: bool, size: UVec2) -> Self {
        let corners = rows.map(|row| {
            let at = (row[0].xy() / row[0].w + 1.0) / 2.0 * size.as_vec2();
            (at.clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST)) * SUBPIXELS).round() / SUBPIXELS
        });
        Self { rows, has_coverage, corners, size }
    }

    /// The corners as `[right angle, beside it, above or below it]`, if two of the edges are level and upright.
    fn as_half_rectangle(&self) -> Option<[usize; 3]> {
        const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        ORDERS.into_iter().find(|order| {
            let [angle, beside, above] = order.map(|corner| self.corners[corner]);
            beside.y == angle.y && above.x == angle.x && beside.x != angle.x && above.y != angle.y
        })
    }

    /// Whether `other` is the other half of an upright rectangle that faces the eye, and continues this one's data.
    fn makes_rectangle_with(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (self.as_half_rectangle(), other.as_half_rectangle()) else { return false };
        let [angle, beside, above] = own.map(|corner| self.rows[corner]);
        let [opposite, others_beside, others_above] = others.map(|corner| other.rows[corner]);
        let shares_diagonal = beside == others_above && above == others_beside;
        let faces_eye = [beside, above, opposite].iter().all(|row| row[0].zw() == angle[0].zw());
        let continues = |column: usize| {
            let expected = beside[column] + above[column] - angle[column];
            expected.abs_diff_eq(opposite[column], ROUNDING * expected.abs().max_element().max(1.0))
        };
        shares_diagonal && faces_eye && (1..angle.len()).all(continues)
    }

    /// [`Self::scan`], for the upright rectangle around the triangle.
    fn scan_box(&self, emit: impl FnOnce(Vec2, Vec2)) {
        let [a, b, c] = self.corners;
        let first_after = |at: Vec2| (at - 0.5).ceil().clamp(Vec2::ZERO, self.size.as_vec2());
        let [low, high] = [a.min(b).min(c), a.max(b).max(c)].map(first_after);
        if low.cmplt(high).all() {
            emit(low, high);
        }
    }

    /// Gives `emit` the opposite corners of each run of equal rows. The arithmetic is exact, and a centre on an edge
    /// belongs to the side with the greater x or y, so triangles that share an edge neither part nor overlap.
    fn scan(&self, mut emit: impl FnMut(Vec2, Vec2)) {
        const PIXEL: i64 = SUBPIXELS as i64;
        // From here on, centres lie on multiples of `PIXEL`.
        let mut corners = self.corners.map(|at| ((at - 0.5) * SUBPIXELS).as_i64vec2());
        corners.sort_by_key(|corner| corner.y);
        let [bottom, middle, top] = corners;
        // The first row or column whose centre is not before the coordinate `numerator / denominator`.
        let first_after = |numerator: i64, denominator: i64, limit: u32| {
            let rounded_up = -(-numerator).div_euclid(denominator * PIXEL);
            rounded_up.clamp(0, limit.into())
        };
        let [first_row, end_row] = [bottom, top].map(|corner| first_after(corner.y, 1, self.size.y));
        let span = |row: i64| {
            let y = row * PIXEL;
            let column = |from: I64Vec2, to: I64Vec2| {
                first_after(from.x * (to.y - from.y) + (y - from.y) * (to.x - from.x), to.y - from.y, self.size.x)
            };
            let long = column(bottom, top);
            let short = if y < middle.y { column(bottom, middle) } else { column(middle, top) };
            long.min(short)..long.max(short)
        };

        let mut rows = (first_row..end_row).map(|row| (row, span(row))).peekable();
        while let Some((row, columns)) = rows.next() {
            let mut last = row;
            while let Some((next, _)) = rows.next_if(|(_, next)| *next == columns) {
                last = next;
            }
            if !columns.is_empty() {
                emit(I64Vec2::new(columns.start, row).as_vec2(), I64Vec2::new(columns.end, last + 1).as_vec2());
            }
        }
    }

    /// Adds the four vertices of a rectangle, whose data at each pixel's centre is the triangle's (equation 3.8).
    fn add_rectangle(&self, low: Vec2, high: Vec2, out: &mut Vec<Vec4>) {
        let [a, b, c] = self.corners;
        let to_barycentric = Mat2::from_cols(b - a, c - a).inverse();
        let barycentric = |at: Vec2| {
            let far = to_barycentric * (at - a);
            vec3(1.0 - far.x - far.y, far.x, far.y)
        };
        let over_w = Vec3::from_array(self.rows.map(|row| row[0].w)).recip();
        let depths = Vec3::from_array(self.rows.map(|row| row[0].z / row[0].w));

        let corners = [low, low.with_x(high.x), low.with_y(high.y), high];
        // The weights at each corner, and at the centre of the pixel in that corner.
        let outer = corners.map(barycentric);
        let inner = corners.map(|corner| barycentric(corner.clamp(low + 0.5, high - 0.5)));
        // The corners lie outside the triangle. Data is extrapolated to them, unless they near its vanishing line.
        let extrapolates = outer.iter().zip(inner).all(|(outer, inner)| outer.dot(over_w) > inner.dot(over_w) / 4.0);
        let for_data = if extrapolates { outer } else { inner };
        for ((corner, linear), inner) in corners.into_iter().zip(for_data).zip(inner) {
            let w = linear.dot(over_w).recip();
            // Depth is not extrapolated: a sliver's would be far from any that the triangle has.
            let z = (depths.x + (depths - depths.x).dot(inner)).max(depths.min_element()).min(depths.max_element());
            out.push(to_clip(corner, self.size.as_vec2()).extend(z).extend(1.0) * w);

            let width = self.rows[0].len();
            out.extend((1..width).map(|column| {
                let weights = if self.has_coverage && column + 1 == width { linear } else { linear * over_w * w };
                let [a, b, c] = self.rows.map(|row| row[column]);
                a + (b - a) * weights.y + (c - a) * weights.z
            }));
        }
    }
}
