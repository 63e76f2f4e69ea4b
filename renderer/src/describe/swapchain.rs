//! How a window is to show its frames.

use std::num::NonZeroU32;

/// What the alpha of a window's picture means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alpha {
    /// Nothing: the window hides what is behind it.
    #[default]
    Opaque,
    /// The desktop shows through by it. The colours are taken to be multiplied by it already.
    Translucent,
}

/// How frames keep time with the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pacing {
    /// A frame is shown as soon as it can be, and the program does not wait.
    Unpaced,
    /// Each frame is shown for at least this many refreshes.
    Vsync(NonZeroU32),
    /// As [`Self::Vsync`], but a frame that has missed its refresh is shown at once, and may tear.
    Adaptive(NonZeroU32),
}

impl Pacing {
    /// The least number of refreshes that a frame is shown for.
    pub fn refreshes(self) -> u32 {
        match self {
            Self::Unpaced => 0,
            Self::Vsync(refreshes) | Self::Adaptive(refreshes) => refreshes.get(),
        }
    }
}
