//! Makes the frame for a window out of a game's picture, its gamma ramp and the player's settings.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use afterglow_renderer::{Frame, Image, Recorder, Rect};
use afterglow_settings::Settings;

use crate::effects::{Effects, FrameImage};
use crate::hud::Hud;
use crate::screenshot::Screenshot;
use crate::{GammaRamp, Placement, gamma, shortcuts};

/// The frames shown so far, in any window: games replace theirs when they change mode.
static FRAMES: AtomicU64 = AtomicU64::new(0);

/// What is known of the window that a frame is for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Destination {
    /// Its real size.
    pub size: [u32; 2],
    /// Set if the game believes it to be smaller.
    pub placement: Option<Placement>,
}

impl Destination {
    pub fn game_size(&self) -> [u32; 2] {
        self.placement.map_or(self.size, |placement| placement.game_size)
    }

    fn area(&self) -> Rect {
        self.placement.map_or(Rect::sized(self.size), |placement| placement.area)
    }
}

#[derive(Default)]
pub(crate) struct Composer {
    hud: Option<Hud>,
    curve: FrameImage,
}

impl Composer {
    /// It also saves the frame, if it is one that the player wants.
    pub fn compose(
        &mut self,
        recorder: &mut Recorder,
        picture: &Image,
        destination: Destination,
        ramp: Option<&GammaRamp>,
        settings: &Settings,
    ) -> Frame {
        if settings.hud == shortcuts::is_hud_toggled() {
            self.hud = None;
        } else if self.hud.is_none() {
            self.hud = Some(Hud::new(settings, recorder.device().counters()));
        }
        let area = destination.area();
        let curve = gamma::curve(ramp, settings);
        let effects = Effects {
            curve: curve.and_then(|curve| self.curve.upload(recorder, [curve.len() as u32, 1], &curve)),
            overlay: self.hud.as_mut().and_then(|hud| hud.next_frame(recorder, area.size())),
        };
        let number = FRAMES.fetch_add(1, Relaxed) + 1;
        if number == settings.screenshot_frame.into() {
            save(Screenshot::of_setting(settings, number), recorder, picture, destination, effects.clone());
        }
        if shortcuts::take_screenshot_request() {
            save(Screenshot::of_key(settings, number), recorder, picture, destination, effects.clone());
        }
        Frame {
            image: picture.clone(),
            size: destination.size,
            post_process: effects.post_process(picture, destination.size, area),
            counters: self.hud.as_ref().map(Hud::counters),
        }
    }
}

/// Saves an enlarged picture at the size that it is shown at, and any other with every texel that was rendered.
fn save(
    screenshot: Screenshot,
    recorder: &mut Recorder,
    picture: &Image,
    destination: Destination,
    mut effects: Effects,
) {
    let shown = destination.area().size();
    let size = if destination.placement.is_some() { shown } else { picture.size() };
    if let Some(overlay) = &mut effects.overlay {
        overlay.zoom *= (size[0] / shown[0].max(1)).max(1);
    }
    screenshot.save(recorder, picture, size, &effects);
}
