//! What the window system provides to draw in: a window, a pixmap, a pbuffer or an off-screen image.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use afterglow_renderer::{Aspect, Device, Image, Recorder, Rect};
use parking_lot::Mutex;

use super::{Background, ColorSide, DrawableBuffers, DrawableConfig, OldColors};
use crate::base::Result;
use crate::objects::LogicalBuffer;

/// What has given the front buffer a new picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    /// The buffers were swapped.
    Swap,
    /// The program drew in the front buffer, and flushed. It may do that hundreds of times for one picture.
    Flush,
}

/// The window system's side of a [`Drawable`].
pub trait Window: Send {
    /// The size now, in pixels.
    fn size(&mut self) -> [u32; 2];

    /// The texels to render along each side of a pixel, at the size that was last reported.
    fn scale(&self) -> u32 {
        1
    }

    /// Shows `image`, which has 8 bits a channel, one sample and GL's row 0 first. Its size is the one last reported,
    /// times the scale.
    fn present(&mut self, recorder: &mut Recorder, image: &Image, update: Update);

    /// Waits until the window system has the last picture.
    fn finish(&mut self, _recorder: &mut Recorder) {}

    /// For a pixmap, what the window system has drawn in it: four bytes of RGBA a pixel, the bottom row first.
    fn load(&mut self) -> Option<Vec<u8>> {
        None
    }

    /// Whether the window system may draw in it at any time, with no call such as `glXWaitX` to say so.
    fn is_drawn_to_between_flushes(&self) -> bool {
        false
    }
}

/// The buffers of a default framebuffer. Any number of contexts and threads may share one.
pub struct Drawable {
    config: DrawableConfig,
    /// Advances whenever a context's next draw must ask for the buffers again.
    generation: AtomicU64,
    state: Mutex<DrawableState>,
    /// Each [`DrawableBinding`] has a clone.
    bindings: Arc<()>,
}

/// Stands for one context that draws to a drawable.
pub(crate) struct DrawableBinding(Arc<()>);

impl DrawableBinding {
    /// Whether no other context draws there.
    pub fn is_only_one(&self) -> bool {
        // The drawable holds one reference, and this another.
        Arc::strong_count(&self.0) == 2
    }
}

struct DrawableState {
    window: Option<Box<dyn Window>>,
    buffers: DrawableBuffers,
    /// Whether anything has been drawn since the last picture was shown.
    is_in_frame: bool,
}

impl Drawable {
    /// A drawable that is never shown.
    pub fn offscreen(config: DrawableConfig, size: [u32; 2]) -> Arc<Self> {
        Self::new(config, size, None)
    }

    /// A drawable that follows the size of `window` and is shown in it.
    pub fn with_window(config: DrawableConfig, mut window: Box<dyn Window>) -> Arc<Self> {
        let size = window.size();
        let scale = window.scale();
        let drawable = Self::new(config, size, Some(window));
        drawable.set_scale(scale);
        drawable
    }

    fn new(config: DrawableConfig, size: [u32; 2], window: Option<Box<dyn Window>>) -> Arc<Self> {
        let state =
            Mutex::new(DrawableState { window, buffers: DrawableBuffers::new(config, size), is_in_frame: false });
        Arc::new(Self { config, generation: AtomicU64::new(0), state, bindings: Arc::default() })
    }

    pub(crate) fn bind(&self) -> DrawableBinding {
        DrawableBinding(self.bindings.clone())
    }

    /// Which buffers it has.
    pub fn config(&self) -> DrawableConfig {
        self.config
    }

    /// Its size, as GL sees it.
    pub fn size(&self) -> [u32; 2] {
        self.state.lock().buffers.size()
    }

    /// How many swaps old the back buffer's picture is to a context of `device`, or 0 if it has none (EXT_buffer_age).
    pub fn back_buffer_age(&self, device: &Device) -> u32 {
        self.begin_frame();
        self.state.lock().buffers.back_buffer_age(device)
    }

    /// Changes the size. The buffers keep the pixels that both sizes have.
    pub fn resize(&self, size: [u32; 2]) {
        let buffers = &mut self.state.lock().buffers;
        self.reshape(buffers, size, buffers.scale());
    }

    /// Renders with `scale` texels along each side of a GL pixel, or with as many as the device allows. A drawable with a
    /// window follows [that window's](Window::scale) instead.
    pub fn set_scale(&self, scale: u32) {
        let buffers = &mut self.state.lock().buffers;
        self.reshape(buffers, buffers.size(), scale.max(1));
    }

    /// Renders with at least `samples`, though GL's queries do not show it. Call it before the buffers are first used.
    pub fn force_samples(&self, samples: u32) {
        self.state.lock().buffers.force_samples(samples);
    }

    fn reshape(&self, buffers: &mut DrawableBuffers, size: [u32; 2], scale: u32) {
        if (size, scale) != (buffers.size(), buffers.scale()) {
            buffers.resize(size, scale);
            self.next_generation();
        }
    }

    #[inline]
    pub(super) fn generation(&self) -> u64 {
        self.generation.load(Ordering::Relaxed)
    }

    fn next_generation(&self) {
        self.generation.fetch_add(1, Ordering::Relaxed);
    }

    /// Takes on the window's present size.
    pub fn follow_window(&self) {
        let DrawableState { window, buffers, is_in_frame } = &mut *self.state.lock();
        let Some(window) = window else { return };
        let size = window.size();
        if *is_in_frame && size != buffers.size() {
            buffers.note_resized_in_frame();
        }
        self.reshape(buffers, size, window.scale().max(1));
    }

    /// Comes before drawing. The first time in a frame, it takes on the window's size, because a program that draws only
    /// on demand has most likely been woken by a change of that.
    pub(super) fn begin_frame(&self) {
        let is_in_frame = self.state.lock().is_in_frame;
        if !is_in_frame {
            self.follow_window();
            self.state.lock().is_in_frame = true;
        }
    }

    /// Comes before [`Self::begin_frame`], to take on what the window system has drawn since the last flush.
    pub(super) fn load_between_frames(&self, recorder: &mut Recorder) -> Result {
        let state = self.state.lock();
        let is_due =
            !state.is_in_frame && state.window.as_ref().is_some_and(|window| window.is_drawn_to_between_flushes());
        drop(state);
        if is_due { self.refresh(recorder) } else { Ok(()) }
    }

    pub(crate) fn note_cleared(&self, cleared: Background) {
        self.state.lock().buffers.note_cleared(cleared);
    }

    /// Takes on the window's present size, and what the window system has drawn in it.
    pub(crate) fn refresh(&self, recorder: &mut Recorder) -> Result {
        self.follow_window();
        let DrawableState { window, buffers, .. } = &mut *self.state.lock();
        // What GL has drawn and not yet shown is newer than the window system's picture, and must not be overwritten.
        if buffers.front_changed() {
            return Ok(());
        }
        match window.as_mut().and_then(|window| window.load()) {
            Some(pixels) => buffers.load_front(recorder, &pixels),
            None => Ok(()),
        }
    }

    /// Waits until the window system has the pictures that were presented.
    pub(crate) fn finish(&self, recorder: &mut Recorder) {
        if let Some(window) = &mut self.state.lock().window {
            window.finish(recorder);
        }
    }

    /// Whether the next picture is likely to be shown by a swap.
    pub(crate) fn awaits_swap(&self) -> bool {
        self.state.lock().buffers.awaits_swap()
    }

    /// The back buffer, for a texture to share.
    pub(crate) fn back_buffer(&self, recorder: &mut Recorder) -> Result<LogicalBuffer> {
        self.color_to_read(recorder, ColorSide::Back)
    }

    pub(crate) fn color_to_read(&self, recorder: &mut Recorder, side: ColorSide) -> Result<LogicalBuffer> {
        self.state.lock().buffers.color_to_read(recorder, side)
    }

    pub(super) fn color_to_draw(
        &self,
        recorder: &mut Recorder,
        side: ColorSide,
        old_colors: OldColors,
    ) -> Result<LogicalBuffer> {
        self.state.lock().buffers.color_to_draw(recorder, side, old_colors)
    }

    pub(crate) fn depth_stencil(&self, recorder: &mut Recorder) -> Result<Option<LogicalBuffer>> {
        self.state.lock().buffers.depth_stencil(recorder)
    }

    pub(super) fn accumulation(&self, recorder: &mut Recorder) -> Result<Option<LogicalBuffer>> {
        self.state.lock().buffers.accumulation(recorder)
    }

    /// Gives the front buffer the back buffer's contents, and shows it.
    pub(crate) fn swap(&self, recorder: &mut Recorder) -> Result {
        // Even a swap with nothing drawn before it ends a frame.
        self.state.lock().is_in_frame |= self.config.double_buffered;
        // If the window has changed in mid-frame, the picture's lower left corner still belongs in the window's.
        self.follow_window();
        if self.config.double_buffered {
            self.state.lock().buffers.swap(recorder)?;
            self.show(recorder, Update::Swap)
        } else {
            self.show(recorder, Update::Flush)
        }
    }

    /// Gives an area of the front buffer the back buffer's contents, and shows it.
    pub(crate) fn copy_to_front(&self, recorder: &mut Recorder, area: Rect) -> Result {
        let area = area.intersection(Rect::sized(self.size()));
        if self.config.double_buffered && !area.is_empty() {
            let front = self.color_to_draw(recorder, ColorSide::Front, OldColors::Kept)?;
            let back = self.color_to_read(recorder, ColorSide::Back)?;
            recorder.blit(&back.blit_to(area, &front, area, Aspect::Color));
        }
        self.show(recorder, Update::Flush)
    }

    /// Shows the front buffer, if it has changed.
    pub(crate) fn show(&self, recorder: &mut Recorder, update: Update) -> Result {
        let DrawableState { window, buffers, is_in_frame } = &mut *self.state.lock();
        if buffers.front_changed() {
            buffers.mark_shown();
            *is_in_frame = false;
            self.next_generation();
            if let Some(window) = window {
                let front = buffers.resolved_front(recorder)?;
                window.present(recorder, &front.image, update);
                recorder.end_frame();
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Drawable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drawable").field("config", &self.config).finish_non_exhaustive()
    }
}
