//! The player's keys. They hold for all of a process's windows, since games replace theirs when they change mode.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use afterglow_settings::Shortcut;

static IS_HUD_TOGGLED: AtomicBool = AtomicBool::new(false);
static WANTS_SCREENSHOT: AtomicBool = AtomicBool::new(false);

/// Acts on a key that the player has pressed, if a setting names it. The next frame shows the effect.
pub fn press(shortcut: Shortcut) {
    let settings = afterglow_settings::get();
    IS_HUD_TOGGLED.fetch_xor(settings.hud_key == Some(shortcut), Relaxed);
    WANTS_SCREENSHOT.fetch_or(settings.screenshot_key == Some(shortcut), Relaxed);
}

/// Whether the HUD is to be the opposite of what its setting says.
pub(crate) fn is_hud_toggled() -> bool {
    IS_HUD_TOGGLED.load(Relaxed)
}

/// Whether a screenshot has been asked for since the last call.
pub(crate) fn take_screenshot_request() -> bool {
    WANTS_SCREENSHOT.swap(false, Relaxed)
}
