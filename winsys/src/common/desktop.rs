//! The display mode and the gamma ramp that a game believes it has set. The desktop's own stay as they are.

use afterglow_present::{GammaRamp, Placement};
use afterglow_renderer::Rect;
use afterglow_settings::Fullscreen;
use parking_lot::Mutex;

/// The modes that old games ask for. Each is offered on any monitor that is large enough.
#[rustfmt::skip]
pub const USUAL_MODES: [[u32; 2]; 26] = [
    [320, 200], [320, 240], [400, 300], [512, 384], [640, 360], [640, 400], [640, 480], [800, 600], [856, 480], [960, 720],
    [1024, 768], [1152, 864], [1280, 720], [1280, 800], [1280, 960], [1280, 1024], [1366, 768], [1400, 1050], [1440, 900],
    [1600, 900], [1600, 1200], [1680, 1050], [1920, 1080], [1920, 1200], [2048, 1536], [2560, 1440],
];

/// The refresh rate that such a mode is said to have, in hertz.
pub const USUAL_RATE: u16 = 60;

static MODE: Mutex<Option<EmulatedMode>> = Mutex::new(None);
static RAMP: Mutex<Option<GammaRamp>> = Mutex::new(None);

/// A display mode that only the game sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EmulatedMode {
    pub size: [u32; 2],
    /// Where the monitor really is on the desktop.
    pub monitor: Rect,
}

impl EmulatedMode {
    /// Where the picture lies in a window that covers the monitor.
    pub fn placement(&self) -> Placement {
        Placement::on_monitor(self.size, self.monitor.size(), afterglow_settings::get().fullscreen)
    }

    pub fn origin(&self) -> [i32; 2] {
        [self.monitor.x, self.monitor.y]
    }
}

/// Whether a game's calls about display modes are Afterglow's to answer.
pub fn emulates_modes() -> bool {
    afterglow_settings::get().fullscreen != Fullscreen::Native
}

pub fn emulates_gamma() -> bool {
    afterglow_settings::get().game_gamma
}

/// The modes to offer beside the `real` ones, on a monitor of `size`.
pub fn missing_modes(real: &[[u32; 2]], size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    let is_missing = move |mode: &[u32; 2]| mode[0] <= size[0] && mode[1] <= size[1] && !real.contains(mode);
    USUAL_MODES.into_iter().filter(is_missing).filter(|_| emulates_modes())
}

pub fn emulated_mode() -> Option<EmulatedMode> {
    *MODE.lock()
}

/// Who carries out a change of mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ModeChange {
    /// Nothing is left for the system to do.
    Emulated,
    LeftToSystem,
}

/// Takes a game's request for a mode of `size` on `monitor`, which may have such a mode itself.
pub fn change_mode(size: [u32; 2], monitor: Rect, monitor_has_it: bool) -> ModeChange {
    let is_left = match afterglow_settings::get().fullscreen {
        Fullscreen::Native => true,
        Fullscreen::Auto => monitor_has_it && size != monitor.size(),
        _ => false,
    };
    let is_drawable = !size.contains(&0) && !monitor.is_empty();
    if is_left || !is_drawable {
        restore_mode();
        return ModeChange::LeftToSystem;
    }
    if size != monitor.size() {
        log::info!("the mode {}x{} is shown on a monitor of {}x{}", size[0], size[1], monitor.width, monitor.height);
    }
    *MODE.lock() = (size != monitor.size()).then_some(EmulatedMode { size, monitor });
    ModeChange::Emulated
}

/// Returns the mode that was emulated, if any.
pub fn restore_mode() -> Option<EmulatedMode> {
    MODE.lock().take()
}

/// The ramp that the game has set, if any.
pub fn gamma_ramp() -> Option<GammaRamp> {
    RAMP.lock().clone()
}

pub fn set_gamma_ramp(ramp: GammaRamp) {
    *RAMP.lock() = Some(ramp);
}

/// The `window-scale` setting, or the most that lets a window of `size` stay within `screen`.
pub fn window_scale(size: [u32; 2], screen: [u32; 2]) -> u32 {
    let fitting = [0, 1].map(|axis| screen[axis] / size[axis].max(1));
    afterglow_settings::get().window_scale.min(fitting[0]).min(fitting[1]).max(1)
}
