//! What a player's settings do between a drawable and its window. None of it touches GL's buffers or state.

mod effects;
mod handles;
mod hud;
mod rgba_image;
mod screenshot;
#[cfg(target_os = "linux")]
pub mod x11;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use afterglow_renderer::{Image, Recorder};
use afterglow_settings::{Settings, Vsync};
use afterglow_state_tracker::objects::framebuffer::{Drawable, DrawableConfig, Window};

use self::effects::Effects;
pub use self::handles::WindowHandles;
use self::hud::Hud;

/// The frames shown so far, in any window: games replace theirs when they change mode.
static FRAMES: AtomicU64 = AtomicU64::new(0);

/// A drawable for a window that a player looks at.
pub fn drawable(config: DrawableConfig, window: Box<dyn Window>, settings: &Settings) -> Arc<Drawable> {
    let hud = settings.hud.then(Hud::new);
    let screen = Screen { window, settings: settings.clone(), size: [0; 2], hud, due: Instant::now() };
    let drawable = Drawable::with_window(config, Box::new(screen));
    drawable.set_scale(settings.scale);
    drawable.force_samples(settings.samples);
    drawable
}

/// How many refreshes each frame is shown for, when the program has asked for `requested`.
pub fn swap_interval(requested: u32, settings: &Settings) -> u32 {
    match settings.vsync {
        Vsync::Game => requested,
        Vsync::On => requested.max(1),
        Vsync::Off => 0,
    }
}

/// Stands between a drawable and its window, and applies the settings to each frame that passes.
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
        let effects = Effects {
            scale: (image.size()[0] / self.size[0].max(1)).max(1),
            exponent: gamma.recip(),
            brightness,
            overlay: self.hud.as_mut().and_then(|hud| hud.next_frame(recorder, self.size)),
        };
        if FRAMES.fetch_add(1, Ordering::Relaxed) + 1 == screenshot_frame.into() {
            screenshot::save(recorder, image, &effects, &self.settings);
        }
        if let Some(post_process) = effects.into_post_process() {
            recorder.post_process_next_frame(post_process);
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
