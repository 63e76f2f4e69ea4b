//! The drawable's view of a window. It has each picture made into a frame, and decides when to show that.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use afterglow_process::thread::Uncancellable;
use afterglow_renderer::{Frame, Image, Pacing, Recorder};
use afterglow_settings::Settings;
use afterglow_state_tracker::objects::framebuffer::{Update, Window};
use web_time::Instant;

use crate::composer::{Composer, Destination};
use crate::flushes::LateFlusher;
use crate::link::Link;
use crate::output::Output;
use crate::pacing::{NOMINAL_REFRESH, Pacer};
use crate::route::Outcome;

/// How many flushes after a swap keep the swap's pacing. Another pacing takes a new swapchain, which is not worth it for
/// a program that only draws a cursor in the front buffer between swaps.
const MOST_PACED_FLUSHES: u32 = 4;

/// Runs its argument, which shows a picture, and keeps the program's own calls out of the context meanwhile.
///
/// The GPU's driver may send a message to the window then, or a signal may arrive, and either handler may call GL.
pub type Shield = fn(&mut dyn FnMut());

pub(crate) struct Screen {
    link: Arc<Link>,
    shield: Shield,
    settings: Settings,
    /// As last reported.
    destination: Destination,
    composer: Composer,
    pacer: Pacer,
    /// `None` if the program has never swapped.
    flushes_since_swap: Option<u32>,
    /// When the last flush came.
    flushed_at: Option<Instant>,
    late_flusher: Option<LateFlusher>,
    last_picture: Delivery,
}

/// How far a picture is known to have got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Delivery {
    /// It was left to the late flusher.
    PutOff,
    /// It is on its way.
    Sent,
    /// The window system has it.
    Arrived,
}

impl Screen {
    pub fn new(link: Arc<Link>, settings: &Settings, shield: Shield) -> Self {
        Self {
            link,
            shield,
            settings: settings.clone(),
            destination: Destination::default(),
            composer: Composer::default(),
            pacer: Pacer::new(),
            flushes_since_swap: None,
            flushed_at: None,
            late_flusher: None,
            last_picture: Delivery::Arrived,
        }
    }

    fn compose(&mut self, recorder: &mut Recorder, image: &Image) -> Frame {
        let ramp = self.settings.game_gamma.then(|| self.link.gamma_ramp()).flatten();
        self.composer.compose(recorder, image, self.destination, ramp.as_ref(), &self.settings)
    }

    /// `None` if nothing can be shown now.
    fn output(&self, recorder: &Recorder) -> Option<Arc<Output>> {
        if self.destination.size.contains(&0) { None } else { self.link.output_for(recorder.device()) }
    }

    fn show_swap(&mut self, recorder: &mut Recorder, image: &Image) {
        self.flushes_since_swap = Some(0);
        let pacing = self.swap_pacing();
        let frame = self.compose(recorder, image);
        let outcome = self.output(recorder).map_or(Outcome::Dropped, |output| output.show(recorder, &frame, pacing));
        // With no display to wait for, a game would run flat out, even while it is minimised.
        let refreshes = match outcome {
            Outcome::Shown => 0,
            Outcome::ShownUnpaced => pacing.refreshes(),
            Outcome::Dropped => pacing.refreshes().max(1),
        };
        self.keep_time(recorder, NOMINAL_REFRESH * refreshes);
    }

    fn show_flush(&mut self, recorder: &mut Recorder, image: &Image) {
        self.flushes_since_swap = self.flushes_since_swap.map(|flushes| flushes.saturating_add(1));
        let pacing = self.flush_pacing();
        let frame = self.compose(recorder, image);
        let follows_closely = self.flushed_at.is_some_and(|last| last.elapsed() < NOMINAL_REFRESH);
        if let Some(output) = self.output(recorder) {
            match follows_closely.then(|| self.late_flusher(&output)).flatten() {
                Some(flusher) => {
                    recorder.flush();
                    output.put_off(frame, pacing);
                    flusher.wake();
                    self.last_picture = Delivery::PutOff;
                }
                None => _ = output.show(recorder, &frame, pacing),
            }
        }
        self.flushed_at = Some(Instant::now());
        // The frames of a program that never swaps are its flushes.
        if self.flushes_since_swap.is_none() {
            self.keep_time(recorder, Duration::ZERO);
        }
    }

    fn swap_pacing(&self) -> Pacing {
        self.link.swap_interval.lock().pacing(self.settings.vsync)
    }

    /// A flush waits for no refresh, unless it is one of a few among swaps.
    fn flush_pacing(&self) -> Pacing {
        let is_among_swaps = self.flushes_since_swap.is_some_and(|flushes| flushes <= MOST_PACED_FLUSHES);
        match self.swap_pacing() {
            Pacing::Vsync(_) if is_among_swaps => Pacing::Vsync(NonZeroU32::MIN),
            Pacing::Adaptive(_) if is_among_swaps => Pacing::Adaptive(NonZeroU32::MIN),
            _ => Pacing::Unpaced,
        }
    }

    /// What shows put-off flushes, if the window system allows that.
    fn late_flusher(&mut self, output: &Arc<Output>) -> Option<&LateFlusher> {
        self.late_flusher.take_if(|flusher| !Arc::ptr_eq(&flusher.output, output));
        if !(cfg!(target_family = "wasm") || self.link.lets_any_thread_present()) {
            return None;
        }
        if self.late_flusher.is_none() && !output.is_inherited() {
            self.late_flusher = LateFlusher::start(output.clone()).ok();
        }
        self.late_flusher.as_ref()
    }

    /// Makes the frame last for `least`, and for as long as the frame cap asks.
    ///
    /// Waiting after a frame is shown, and not before, lets the next one start from the latest input.
    fn keep_time(&mut self, recorder: &mut Recorder, least: Duration) {
        let cap = Duration::try_from_secs_f32(self.settings.frame_cap.recip()).unwrap_or_default();
        let period = least.max(cap);
        if !period.is_zero() {
            recorder.flush();
            self.pacer.wait(period);
        }
    }
}

impl Window for Screen {
    fn size(&mut self) -> [u32; 2] {
        self.destination = self.link.destination().unwrap_or(self.destination);
        self.destination.game_size()
    }

    fn scale(&self) -> u32 {
        let enlarged = self.destination.placement.filter(|_| self.settings.sharp);
        enlarged.map_or(1, |placement| placement.covering_scale()).max(self.settings.scale)
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image, update: Update) {
        let _uncancellable = Uncancellable::begin();
        if self.link.system.takes_size_from_picture() {
            self.size();
        }
        self.last_picture = Delivery::Sent;
        (self.shield)(&mut || match update {
            Update::Swap => self.show_swap(recorder, image),
            Update::Flush => self.show_flush(recorder, image),
        });
    }

    fn finish(&mut self, recorder: &mut Recorder) {
        let _uncancellable = Uncancellable::begin();
        if self.last_picture == Delivery::PutOff
            && let Some(output) = self.link.output()
        {
            output.show_put_off();
            recorder.finish();
        }
        if self.last_picture != Delivery::Arrived {
            self.link.sync();
        }
        self.last_picture = Delivery::Arrived;
    }
}
