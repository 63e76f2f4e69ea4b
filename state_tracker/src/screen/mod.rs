//! What a player's settings do between a drawable and its window. None of it touches GL's buffers or state.

mod canvas;
mod hud;
mod screenshot;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use afterglow_renderer::{Image, Recorder, Retouch};
use afterglow_settings::Settings;

use self::hud::Hud;
use crate::framebuffer::{Drawable, DrawableConfig, Window};

/// The frames shown so far, in any window: games replace theirs when they change mode.
static FRAMES: AtomicU64 = AtomicU64::new(0);

impl Drawable {
    /// Like [`Self::with_window`], for a window that a player looks at.
    pub fn on_screen(config: DrawableConfig, window: Box<dyn Window>, settings: &Settings) -> Arc<Self> {
        let hud = settings.hud.then(Hud::new);
        let screen = Screen { window, settings: settings.clone(), size: [0; 2], hud, due: Instant::now() };
        let drawable = Self::with_window(config, Box::new(screen));
        drawable.set_scale(settings.scale);
        drawable.force_samples(settings.samples);
        drawable
    }
}

struct Screen {
    window: Box<dyn Window>,
    settings: Settings,
    /// As last reported.
    size: [u32; 2],
    hud: Option<Hud>,
    /// When the frame cap let the last frame go.
    due: Instant,
}

impl Screen {
    /// Waiting after a frame is shown, and not before, lets the next one start from the latest input.
    fn keep_to_cap(&mut self) {
        let now = Instant::now();
        // Counting from when the last frame was due cancels oversleeping. A late frame earns no burst of quick ones.
        self.due = (self.due + Duration::from_secs_f32(self.settings.frame_cap.recip())).max(now);
        std::thread::sleep(self.due - now);
    }
}

impl Window for Screen {
    fn size(&mut self) -> [u32; 2] {
        self.size = self.window.size();
        self.size
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image) {
        let Settings { gamma, brightness, frame_cap, screenshot_frame, .. } = self.settings;
        let retouch = Retouch {
            scale: (image.size()[0] / self.size[0].max(1)).max(1),
            exponent: gamma.recip(),
            brightness,
            overlay: self.hud.as_mut().and_then(|hud| hud.next_frame(recorder, self.size)),
        };
        if FRAMES.fetch_add(1, Ordering::Relaxed) + 1 == screenshot_frame.into() {
            screenshot::save(recorder, image, &retouch, &self.settings);
        }
        // Plain presentation's linear filter is the mean of two texels a side.
        if retouch.scale > 2 || [gamma, brightness] != [1.0; 2] || retouch.overlay.is_some() {
            recorder.retouch_next_frame(retouch);
        }
        self.window.present(recorder, image);
        if frame_cap > 0.0 {
            self.keep_to_cap();
        }
    }

    fn finish(&mut self) {
        self.window.finish();
    }
}
