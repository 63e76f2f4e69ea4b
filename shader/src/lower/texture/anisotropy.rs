//! Anisotropic filtering, for a device whose own filter cannot be used.
//!
//! The filter of Mesa 22.3's lavapipe reads one texel at a time, and has no bound on how many. At the edge of a sliver
//! that is seen from the side, a pixel's footprint can span billions of texels, so that the draw never ends. This pass
//! gives nearly the same picture, with a bound and in less time.
//!
//! The method is Heckbert's elliptical weighted average (*Fundamentals of Texture Mapping and Image Warping*, 1989): the
//! mean of the texels under the ellipse that a pixel projects to, with Gaussian weights. Here they are read in *cells* of
//! 2×2. One bilinear lookup at the centre of mass of a cell's weights stands for all four texels.

use crate::ir::{Binary, Lod, Lookup, Program, Type};
use crate::{Builder, LinkKey, StateVar, Value};

/// The longest step from one pixel to the next, in texels of the level that is read. A degree of 16 needs 32.
const MOST_STEP: f32 = 32.0;

/// Stands in for a derivative that is infinite or NaN. It selects the last level, and its square is still finite.
const HUGE_STEP: f32 = 1e15;

/// Cells are read only as far as this share of the ellipse's radius. The texels beyond it weigh little, and without
/// them a magnified texture takes one cell and not up to four.
const READ_RADIUS: f32 = 0.9;

/// The cells always reach this far, which takes in the two nearest texels along each axis but never a third.
const LEAST_REACH: f32 = 0.9999;

/// The weight of a cell that the ellipse misses, which keeps the divisions by weights finite.
const LEAST_WEIGHT: f32 = 1e-6;

pub(in crate::lower) fn lower(fragment: &mut Program, key: &LinkKey) {
    fragment.replace_lookups(
        |lookup| {
            let has_footprint = !matches!(lookup.lod, Lod::Level(_) | Lod::Texel(_));
            // wgpu cannot compare at a chosen level.
            let compares = lookup.reference.is_some();
            key.sampler(lookup.sampler).anisotropic && has_footprint && !compares
        },
        sample,
    );
}

fn sample<'b>(b: &'b Builder, lookup: Lookup<Value<'b>>) -> Value<'b> {
    let Footprint { level, size, ellipse } = Footprint::of(b, lookup);
    let centre = lookup.coordinates.xy();
    let texel = 1.0 / size;
    let scan = Scan::new(ellipse, (centre * size - 0.5).fract());

    let color_sum = b.local(Type::VEC4);
    let weight_sum = b.local(Type::FLOAT);
    let next_cell = b.local(Type::VEC2);
    b.store(color_sum, b.zero(Type::VEC4));
    b.store(weight_sum, 0.0);
    b.store(next_cell, scan.first_cell());

    b.begin_loop();
    let cell = b.load(next_cell);
    let Tap { offset, weight } = ellipse.tap(cell);
    let position = centre + offset * texel;
    let coordinates = b.compose(position.components().chain(lookup.coordinates.components().skip(2)));
    let color = b.sample(Lookup { coordinates, lod: Lod::Level(level), ..lookup });
    b.store(color_sum, b.load(color_sum) + color * weight);
    b.store(weight_sum, b.load(weight_sum) + weight);
    // lavapipe runs the whole body for each test of the exit, so a test at the top would cost one more lookup.
    b.when(scan.ends_with(cell), || b.break_loop());
    b.store(next_cell, scan.cell_after(cell));
    b.end();

    b.load(color_sum) * (1.0 / b.load(weight_sum))
}

/// Where in its texture a lookup reads.
struct Footprint<'b> {
    /// The one level, counted from the base level. The shorter of the pixel's two steps is under two of its texels.
    level: Value<'b>,
    /// Its width and height.
    size: Value<'b>,
    ellipse: Ellipse<'b>,
}

impl<'b> Footprint<'b> {
    fn of(b: &'b Builder, lookup: Lookup<Value<'b>>) -> Self {
        let texture = b.load(StateVar::SamplerSize(lookup.sampler));
        let base_size = texture.xy();
        let last_level = texture.w();
        let gradients = match lookup.lod {
            Lod::Gradients(x, y) => [x.xy(), y.xy()],
            _ => [lookup.coordinates.xy().ddx(), lookup.coordinates.xy().ddy()],
        };
        let steps = gradients.map(|gradient| {
            let step = gradient * base_size;
            step.abs().less(HUGE_STEP).select(step, HUGE_STEP)
        });

        let [across, up] = steps.map(|step| step.dot(step));
        let unbiased = 0.5 * across.min(up).max(f32::MIN_POSITIVE).log2();
        let lambda = if let Lod::Bias(bias) = lookup.lod { unbiased + bias } else { unbiased };
        let range = b.load(StateVar::SamplerLod(lookup.sampler));
        let level = lambda.clamp(range.y(), range.z()).clamp(0.0, last_level).floor();
        let scale = (-level).exp2();
        let size = (base_size * scale).floor().max(1.0);

        // A step that is longer than the level would only read the same texels again.
        let most_step = size.reduce(Binary::Max).min(MOST_STEP);
        let ellipse = Ellipse::new(steps.map(|step| (step * scale).clamp(-most_step, most_step)));
        Self { level, size, ellipse }
    }
}

/// An ellipse around the lookup's position, in texels. It is an upright one whose rows have been sheared sideways.
#[derive(Clone, Copy)]
struct Ellipse<'b> {
    /// The squares of half its whole width and height.
    extent_squared: Value<'b>,
    /// The square of half the width of its middle row.
    row_squared: Value<'b>,
    /// How far the middle of each row lies to the right of that of the row before.
    shear: Value<'b>,
}

/// The one lookup that stands for a cell.
struct Tap<'b> {
    /// From the middle of the ellipse, in texels.
    offset: Value<'b>,
    weight: Value<'b>,
}

impl<'b> Ellipse<'b> {
    /// The pixel whose sides are `steps`, widened by a texel so that it never falls between the texels.
    fn new([across, up]: [Value<'b>; 2]) -> Self {
        let extent_squared = across * across + up * up + 1.0;
        let covariance = across.x() * across.y() + up.x() * up.y();
        let shear = covariance / extent_squared.y();
        Self { extent_squared, row_squared: extent_squared.x() - covariance * shear, shear }
    }

    /// For the cell whose first texel is at the offset `cell`.
    fn tap(self, cell: Value<'b>) -> Tap<'b> {
        let rows = cell.y() + [0.0, 0.0, 1.0, 1.0];
        let columns = cell.x() + [0.0, 1.0, 0.0, 1.0] - self.shear * rows;
        let radii_squared =
            columns * columns * (1.0 / self.row_squared) + rows * rows * (1.0 / self.extent_squared.y());
        let weights = radii_squared.less(1.0).select(gaussian(radii_squared), 0.0);

        let second_column = weights.y() + weights.w();
        let second_row = weights.z() + weights.w();
        let weight = (weights.x() + weights.y() + second_row).max(LEAST_WEIGHT);
        Tap { offset: cell + second_column.extend(second_row) * (1.0 / weight), weight }
    }
}

/// exp(-2r²) for an r² from 0 to 1, to within 0.01.
fn gaussian(radius_squared: Value<'_>) -> Value<'_> {
    1.0 + radius_squared * (-1.94 + radius_squared * (1.58 - 0.507 * radius_squared))
}

/// The cells that cover an ellipse, row by row. A cell is named by its first texel's offset from the ellipse's middle.
struct Scan<'b> {
    /// How far that middle lies beyond the centre of the texel before it.
    phase: Value<'b>,
    /// How far the cells reach from it, along each axis.
    reach: Value<'b>,
    /// How far a row of cells reaches from its own middle.
    row_reach: Value<'b>,
    shear: Value<'b>,
}

impl<'b> Scan<'b> {
    fn new(Ellipse { extent_squared, row_squared, shear }: Ellipse<'b>, phase: Value<'b>) -> Self {
        let reach = (extent_squared.sqrt() * READ_RADIUS).max(LEAST_REACH);
        // It holds two rows of texels, whose middles are `shear` apart.
        let row_reach = (row_squared.sqrt() * READ_RADIUS + 0.5 * shear.abs()).max(LEAST_REACH);
        Self { phase, reach, row_reach, shear }
    }

    fn first_cell(&self) -> Value<'b> {
        let row = next_texel(-self.reach.y(), self.phase.y());
        self.first_column(row).extend(row)
    }

    fn cell_after(&self, cell: Value<'b>) -> Value<'b> {
        let next_row = cell.y() + 2.0;
        let below = self.first_column(next_row).extend(next_row);
        self.continues_row(cell).select(cell + [2.0, 0.0], below)
    }

    /// It is true if anything is NaN.
    fn ends_with(&self, cell: Value<'b>) -> Value<'b> {
        let has_next_row = (cell.y() + 2.0).less(self.reach.y());
        !(self.continues_row(cell) | has_next_row)
    }

    fn continues_row(&self, cell: Value<'b>) -> Value<'b> {
        let end = (self.middle_of(cell.y()) + self.row_reach).min(self.reach.x());
        (cell.x() + 2.0).less(end)
    }

    fn first_column(&self, row: Value<'b>) -> Value<'b> {
        let start = (self.middle_of(row) - self.row_reach).max(-self.reach.x());
        next_texel(start, self.phase.x())
    }

    fn middle_of(&self, row: Value<'b>) -> Value<'b> {
        self.shear * (row + 0.5)
    }
}

/// The first offset from `offset` on that is the centre of a texel.
fn next_texel<'b>(offset: Value<'b>, phase: Value<'b>) -> Value<'b> {
    (offset + phase).ceil() - phase
}
