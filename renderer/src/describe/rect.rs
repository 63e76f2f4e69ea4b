//! Rectangles of pixels.

/// A rectangle of pixels. Row 0 is OpenGL's, the bottom one, and comes first in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// How many columns.
    pub width: u32,
    /// How many rows.
    pub height: u32,
}

impl Rect {
    /// The rectangle with this corner and size.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle of this size at the origin.
    pub const fn sized([width, height]: [u32; 2]) -> Self {
        Self { x: 0, y: 0, width, height }
    }

    /// The width and height.
    pub const fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// The pixels that lie in both.
    pub fn intersection(self, other: Self) -> Self {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let span = |start: i32, a: i64, b: i64| (a.min(b) - i64::from(start)).max(0) as u32;
        Self { x, y, width: span(x, self.right(), other.right()), height: span(y, self.top(), other.top()) }
    }

    /// The least rectangle that holds both. Neither is empty.
    pub(crate) fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let span = |start: i32, a: i64, b: i64| (a.max(b) - i64::from(start)) as u32;
        Self { x, y, width: span(x, self.right(), other.right()), height: span(y, self.top(), other.top()) }
    }

    /// Whether every pixel of `other` lies in this one.
    pub fn contains(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// Cuts the rectangle down to `clip`, if there is one.
    pub fn clipped(self, clip: Option<Self>) -> Self {
        clip.map_or(self, |clip| self.intersection(clip))
    }

    fn right(self) -> i64 {
        i64::from(self.x) + i64::from(self.width)
    }

    fn top(self) -> i64 {
        i64::from(self.y) + i64::from(self.height)
    }
}

/// Two opposite corners, `[x0, y0, x1, y1]`. Either axis may run backwards, which flips a blit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corners(pub [f64; 4]);

impl From<Rect> for Corners {
    fn from(rect: Rect) -> Self {
        Self([rect.x.into(), rect.y.into(), rect.right() as f64, rect.top() as f64])
    }
}

impl From<[i32; 4]> for Corners {
    fn from(corners: [i32; 4]) -> Self {
        Self(corners.map(f64::from))
    }
}
