//! Where a game's picture lies in a window that is larger than the game knows.

use afterglow_renderer::Rect;
use afterglow_settings::Fullscreen;

/// The two sizes of an enlarged window, and the way between their coordinates. Both count from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The size that the game believes its window to have.
    pub game_size: [u32; 2],
    /// The part of the real window that the picture fills. The rest is black.
    pub area: Rect,
}

impl Placement {
    /// A display mode of `game_size`, in the middle of a monitor. No side of either is 0.
    pub fn on_monitor(game_size: [u32; 2], monitor: [u32; 2], fullscreen: Fullscreen) -> Self {
        let [across, down] = [0, 1].map(|axis| f64::from(monitor[axis]) / f64::from(game_size[axis]));
        let fitting = across.min(down);
        let factors = match fullscreen {
            Fullscreen::Stretch => [across, down],
            Fullscreen::Integer if fitting >= 1.0 => [fitting.floor(); 2],
            _ => [fitting; 2],
        };
        let [width, height] = [0, 1].map(|axis| ((f64::from(game_size[axis]) * factors[axis]).round() as u32).max(1));
        let area = Rect::new((monitor[0] - width) as i32 / 2, (monitor[1] - height) as i32 / 2, width, height);
        Self { game_size, area }
    }

    /// A window of `size`, which is about `factor` times as large as the game believes.
    pub fn in_window(size: [u32; 2], factor: u32) -> Self {
        Self { game_size: size.map(|side| (side / factor).max(1)), area: Rect::sized(size.map(|side| side.max(1))) }
    }

    /// The texels along each side of a game's pixel that it takes to have one for each of the window's.
    pub(crate) fn covering_scale(&self) -> u32 {
        let [across, down] = [0, 1].map(|axis| self.area.size()[axis].div_ceil(self.game_size[axis]));
        across.max(down)
    }

    /// The game's pixel under a pixel of the window. On a bar, that is the nearest one.
    pub fn to_game(&self, point: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let start = [self.area.x, self.area.y][axis];
            let from_start = f64::from(point[axis]) - f64::from(start) + 0.5;
            let pixel = (from_start / self.magnification(axis)).floor() as i32;
            // A drag may leave the window, and the game has to see that.
            let is_in_window = (0..2 * start + self.area.size()[axis] as i32 + 1).contains(&point[axis]);
            if is_in_window && start > 0 { pixel.clamp(0, self.game_size[axis] as i32 - 1) } else { pixel }
        })
    }

    /// The window's pixel in the middle of a pixel of the game's.
    pub fn to_window(&self, point: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let from_start = (f64::from(point[axis]) + 0.5) * self.magnification(axis);
            [self.area.x, self.area.y][axis].saturating_add(from_start.floor() as i32)
        })
    }

    fn magnification(&self, axis: usize) -> f64 {
        f64::from(self.area.size()[axis]) / f64::from(self.game_size[axis])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mode_is_fitted_multiplied_or_stretched() {
        let area = |mode, fullscreen| Placement::on_monitor(mode, [1920, 1080], fullscreen).area;
        assert_eq!(area([640, 480], Fullscreen::Fit), Rect::new(240, 0, 1440, 1080));
        assert_eq!(area([640, 480], Fullscreen::Integer), Rect::new(320, 60, 1280, 960));
        assert_eq!(area([640, 480], Fullscreen::Stretch), Rect::new(0, 0, 1920, 1080));
        assert_eq!(area([1600, 1200], Fullscreen::Integer), Rect::new(240, 0, 1440, 1080));
    }

    /// A game that steers by putting the pointer back in the middle would otherwise drift.
    #[test]
    fn the_pointer_is_found_where_it_was_put() {
        for mode in [[640, 480], [1024, 768], [1280, 1024], [320, 200]] {
            let placement = Placement::on_monitor(mode, [1920, 1080], Fullscreen::Fit);
            for point in (0..mode[1] as i32).map(|step| [step; 2]) {
                assert_eq!(placement.to_game(placement.to_window(point)), point);
            }
            assert_eq!(placement.to_game([0, 0]), [0, 0]);
            assert_eq!(placement.to_game([1919, 1079]), mode.map(|side| side as i32 - 1));
        }
    }
}
