//! Rearrangements of a colour's channels.

use afterglow_renderer::Channel;

pub(super) use afterglow_renderer::Channel::{Alpha as A, Blue as B, Green as G, One, Red as R, Zero};

/// The source of each of red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swizzle(pub [Channel; 4]);

impl Swizzle {
    pub const IDENTITY: Self = Self(Channel::IDENTITY);

    #[inline]
    pub fn apply(self, [r, g, b, a]: [f32; 4]) -> [f32; 4] {
        self.select([r, g, b, a, 0.0, 1.0])
    }

    /// The swizzle that does `self` and then `next`.
    pub fn then(self, next: Self) -> Self {
        let [r, g, b, a] = self.0;
        Self(next.select([r, g, b, a, Zero, One]))
    }

    #[inline]
    fn select<T: Copy>(self, sources: [T; 6]) -> [T; 4] {
        let [r, g, b, a] = self.0;
        [sources[r as usize], sources[g as usize], sources[b as usize], sources[a as usize]]
    }
}
