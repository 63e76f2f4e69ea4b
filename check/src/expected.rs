//! What the specification allows a tile to hold. Nothing here is a captured picture.

use std::fmt;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec4, vec2, vec4};

/// The side of a tile, in pixels.
pub const TILE: i32 = 16;

/// What a tile is cleared to. It is not black, so that drawing nothing differs from sampling nothing.
pub const BACKGROUND: Vec4 = vec4(0.2, 0.2, 0.4, 0.6);
pub const BLACK: Vec4 = vec4(0.0, 0.0, 0.0, 1.0);
pub const WHITE: Vec4 = Vec4::ONE;
pub const RED: Vec4 = vec4(1.0, 0.0, 0.0, 1.0);
pub const GREEN: Vec4 = vec4(0.0, 1.0, 0.0, 1.0);
pub const BLUE: Vec4 = vec4(0.0, 0.0, 1.0, 1.0);
pub const YELLOW: Vec4 = vec4(1.0, 1.0, 0.0, 1.0);
/// No two of its channels are alike, so it shows any that are swapped. Eight bits hold each exactly.
pub const ORANGE: Vec4 = vec4(1.0, 0.6, 0.2, 0.8);
/// Eight colours that are far apart.
pub const PALETTE: [Vec4; 8] =
    [RED, GREEN, BLUE, YELLOW, vec4(1.0, 0.0, 1.0, 1.0), vec4(0.0, 1.0, 1.0, 1.0), WHITE, vec4(1.0, 0.6, 0.0, 1.0)];

/// A rectangle of pixels. The right and top sides are just outside it.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: i32,
    pub bottom: i32,
    pub right: i32,
    pub top: i32,
}

pub const WHOLE: Area = Area::new(0, 0, TILE, TILE);
pub const LEFT_HALF: Area = Area::new(0, 0, TILE / 2, TILE);
pub const RIGHT_HALF: Area = Area::new(TILE / 2, 0, TILE, TILE);
/// It is off centre, so it shows a picture that is flipped.
pub const PATCH: Area = Area::new(2, 3, 12, 10);

impl Area {
    pub const fn new(left: i32, bottom: i32, right: i32, top: i32) -> Self {
        Self { left, bottom, right, top }
    }

    pub const fn pixel(x: i32, y: i32) -> Self {
        Self::new(x, y, x + 1, y + 1)
    }

    /// One of the four upright stripes that make up a tile.
    pub const fn stripe(index: usize) -> Self {
        let left = index as i32 * TILE / 4;
        Self::new(left, 0, left + TILE / 4, TILE)
    }

    pub const fn moved(self, x: i32, y: i32) -> Self {
        Self::new(self.left + x, self.bottom + y, self.right + x, self.top + y)
    }

    pub const fn width(self) -> i32 {
        self.right - self.left
    }

    pub const fn height(self) -> i32 {
        self.top - self.bottom
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.bottom..self.top).contains(&y)
    }

    /// Anticlockwise, from the lower left.
    pub fn corners(self) -> [[f32; 2]; 4] {
        let [left, bottom, right, top] = [self.left, self.bottom, self.right, self.top].map(|side| side as f32);
        [[left, bottom], [right, bottom], [right, top], [left, top]]
    }

    /// Each pixel's x and y, row by row from the bottom.
    pub fn pixels(self) -> impl Iterator<Item = [i32; 2]> {
        (self.bottom..self.top).flat_map(move |y| (self.left..self.right).map(move |x| [x, y]))
    }
}

/// The least and the most that each 8-bit channel of a pixel may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowed {
    low: [u8; 4],
    high: [u8; 4],
}

impl Allowed {
    /// Rounding costs one step when a colour is converted or blended, and one more when it is stored.
    const ROUNDING: f32 = 2.0;

    /// `color`, give or take this many steps of 1/255.
    pub fn near(color: Vec4, steps: f32) -> Self {
        let exact = color.clamp(Vec4::ZERO, Vec4::ONE) * 255.0;
        let bytes = |channels: Vec4| channels.round().to_array().map(|channel| channel as u8);
        Self { low: bytes(exact - steps), high: bytes(exact + steps) }
    }

    /// Any colour whose channels lie between those of two colours.
    pub fn between(one: Vec4, other: Vec4) -> Self {
        Self { low: Self::from(one.min(other)).low, high: Self::from(one.max(other)).high }
    }

    /// A linear filter's mix of two colours. Vulkan lets its weight have as few as four bits.
    pub fn filtered(from: Vec4, to: Vec4, weight: f32) -> Self {
        let mix = |weight: f32| from.lerp(to, weight.clamp(0.0, 1.0));
        Self::between(mix(weight - 1.0 / 16.0), mix(weight + 1.0 / 16.0))
    }

    pub fn contains(self, pixel: [u8; 4]) -> bool {
        (0..4).all(|channel| (self.low[channel]..=self.high[channel]).contains(&pixel[channel]))
    }

    pub fn middle(self) -> [u8; 4] {
        std::array::from_fn(|channel| self.low[channel].midpoint(self.high[channel]))
    }
}

impl From<Vec4> for Allowed {
    fn from(color: Vec4) -> Self {
        Self::near(color, Self::ROUNDING)
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let channels = self.low.iter().zip(self.high).map(|(low, high)| format!("{low}-{high}"));
        write!(f, "[{}]", Vec::from_iter(channels).join(", "))
    }
}

/// A tile's pixels, and what was wrong with the numbers that its case read back.
pub struct Expected {
    /// In the order of [`Area::pixels`].
    pub pixels: Vec<Allowed>,
    pub wrong_numbers: Vec<String>,
}

impl Expected {
    /// Also requires a number to be in a range.
    pub fn and_within(mut self, what: &str, seen: f32, range: RangeInclusive<f32>) -> Self {
        if !range.contains(&seen) {
            self.wrong_numbers.push(format!("{what} should be {} to {}, and is {seen}", range.start(), range.end()));
        }
        self
    }

    /// Also requires a number to be within `tolerance` of `expected`.
    pub fn and_near(self, what: &str, seen: f32, expected: f32, tolerance: f32) -> Self {
        self.and_within(what, seen, expected - tolerance..=expected + tolerance)
    }

    /// Also requires a whole number to be exactly `expected`.
    pub fn and_equal(mut self, what: &str, seen: impl Into<i32>, expected: i32) -> Self {
        let seen = seen.into();
        if seen != expected {
            self.wrong_numbers.push(format!("{what} should be {expected}, and is {seen}"));
        }
        self
    }
}

/// A colour for each pixel's x and y.
pub fn each_pixel<A: Into<Allowed>>(pixel: impl Fn(i32, i32) -> A) -> Expected {
    Expected { pixels: WHOLE.pixels().map(|[x, y]| pixel(x, y).into()).collect(), wrong_numbers: Vec::new() }
}

/// A colour for each pixel's centre, which is given as a fraction of the way across and up the tile.
pub fn each_center<A: Into<Allowed>>(pixel: impl Fn(Vec2) -> A) -> Expected {
    each_pixel(|x, y| pixel((vec2(x as f32, y as f32) + 0.5) / TILE as f32))
}

/// One colour all over.
pub fn flat(color: impl Into<Allowed>) -> Expected {
    let color = color.into();
    each_pixel(|_, _| color)
}

/// A colour where `is_drawn` holds, and the background elsewhere.
pub fn drawn_where(color: Vec4, is_drawn: impl Fn(i32, i32) -> bool) -> Expected {
    each_pixel(|x, y| if is_drawn(x, y) { color } else { BACKGROUND })
}

/// A colour in `area`, and the background elsewhere.
pub fn drawn_in(area: Area, color: Vec4) -> Expected {
    drawn_where(color, |x, y| area.contains(x, y))
}

/// A colour for each [stripe](Area::stripe).
pub fn stripes<A: Into<Allowed>>(color: impl Fn(usize) -> A) -> Expected {
    each_pixel(|x, _| color((4 * x / TILE) as usize))
}

/// One colour in the left half, and another in the right.
pub fn halves(left: Vec4, right: Vec4) -> Expected {
    each_pixel(|x, y| if LEFT_HALF.contains(x, y) { left } else { right })
}

/// A colour where x + y is even, and the background elsewhere.
pub fn checkerboard(color: Vec4) -> Expected {
    drawn_where(color, |x, y| (x + y) % 2 == 0)
}

/// An opaque grey.
pub fn grey(level: f32) -> Vec4 {
    vec4(level, level, level, 1.0)
}

/// The colours of a picture of 2×2 texels.
pub fn quadrant(x: i32, y: i32) -> Vec4 {
    PALETTE[(x + 2 * y) as usize]
}

/// That picture, stretched over the tile.
pub fn quadrants() -> Expected {
    each_pixel(|x, y| quadrant(2 * x / TILE, 2 * y / TILE))
}
