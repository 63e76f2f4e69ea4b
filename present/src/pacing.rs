//! Swap intervals, and keeping time where the display does not.

use std::num::NonZeroU32;
use std::time::Duration;

use afterglow_renderer::Pacing;
use afterglow_settings::Vsync;
use web_time::Instant;

/// How long a refresh is taken to last where the display cannot say.
pub(crate) const NOMINAL_REFRESH: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// How long the program has asked each frame to be shown for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwapInterval {
    refreshes: u32,
    late_swaps_tear: bool,
}

impl SwapInterval {
    /// The most refreshes that one frame is shown for.
    pub const MAX_REFRESHES: u32 = 16;

    /// At least `refreshes`, or [the most](Self::MAX_REFRESHES) if that is fewer. With 0, a swap does not wait.
    pub fn new(refreshes: u32) -> Self {
        Self { refreshes: refreshes.min(Self::MAX_REFRESHES), late_swaps_tear: false }
    }

    /// As `EXT_swap_control_tear` has it: under a negative interval, a frame that is late is shown at once.
    pub fn signed(refreshes: i32) -> Self {
        Self { late_swaps_tear: refreshes < 0, ..Self::new(refreshes.unsigned_abs()) }
    }

    /// The least number of refreshes that a frame is shown for.
    pub fn refreshes(self) -> u32 {
        self.refreshes
    }

    /// Whether a frame that has missed its refresh is shown at once.
    pub fn late_swaps_tear(self) -> bool {
        self.late_swaps_tear
    }

    /// What it comes to under the player's setting.
    pub(crate) fn pacing(self, setting: Vsync) -> Pacing {
        match (setting, NonZeroU32::new(self.refreshes)) {
            (Vsync::Off, _) | (Vsync::Game, None) => Pacing::Unpaced,
            (Vsync::On, refreshes) => Pacing::Vsync(refreshes.unwrap_or(NonZeroU32::MIN)),
            (Vsync::Game, Some(refreshes)) if self.late_swaps_tear => Pacing::Adaptive(refreshes),
            (Vsync::Game, Some(refreshes)) => Pacing::Vsync(refreshes),
        }
    }
}

impl Default for SwapInterval {
    fn default() -> Self {
        Self::new(1)
    }
}

/// Holds a program back by sleeping.
pub(crate) struct Pacer {
    /// When the last frame was let go.
    due: Instant,
}

impl Pacer {
    pub fn new() -> Self {
        Self { due: Instant::now() }
    }

    /// Returns no sooner than `period` after the last call did.
    pub fn wait(&mut self, period: Duration) {
        let now = Instant::now();
        // Counting from when the last frame was due cancels oversleeping. A late frame earns no burst of quick ones.
        self.due = (self.due + period).max(now);
        sleep(self.due - now);
    }
}

/// A page cannot sleep, and has no need to: the browser paces its frames.
pub(crate) fn sleep(time: Duration) {
    if cfg!(not(target_family = "wasm")) {
        std::thread::sleep(time);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_players_setting_overrules_the_programs_interval() {
        let one = NonZeroU32::MIN;
        let most = NonZeroU32::new(SwapInterval::MAX_REFRESHES).unwrap();
        for (interval, setting, pacing) in [
            (0, Vsync::Game, Pacing::Unpaced),
            (1, Vsync::Game, Pacing::Vsync(one)),
            (-1, Vsync::Game, Pacing::Adaptive(one)),
            (i32::MIN, Vsync::Game, Pacing::Adaptive(most)),
            (0, Vsync::On, Pacing::Vsync(one)),
            (-1, Vsync::On, Pacing::Vsync(one)),
            (99, Vsync::On, Pacing::Vsync(most)),
            (2, Vsync::Off, Pacing::Unpaced),
        ] {
            assert_eq!(SwapInterval::signed(interval).pacing(setting), pacing, "{interval} under {setting:?}");
        }
    }
}
