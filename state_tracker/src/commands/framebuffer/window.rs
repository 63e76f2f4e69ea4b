//! The context's dealings with the window system: its drawables, swaps, and `glFlush` and `glFinish` (section 5.5).

use std::sync::Arc;

use afterglow_renderer::{Aspect, ReadMode, Rect};

use crate::base::{ReleaseBehavior, Result};
use crate::command;
use crate::commands::Context;
use crate::objects::framebuffer::{ColorFormat, ColorSide, Drawable, DrawableBinding, Role, Update};
use crate::pixel::InternalFormat;
use crate::state::Dirty;

/// This many calls of `glFlush` in a frame are always carried out at once.
const PROMPT_FLUSHES: u32 = 4;

/// How a context has used the drawable that it draws to.
#[derive(Default)]
pub(in crate::commands) struct WindowUse {
    /// By this the drawable counts the contexts that it is bound to.
    binding: Option<DrawableBinding>,
    /// The calls of `glFlush` since the context last swapped it, if it has.
    flushes_since_swap: Option<u32>,
}

impl Context {
    /// Makes these the default framebuffers. Without one, only framebuffer objects are complete.
    pub fn bind_drawables(&mut self, draw: Option<Arc<Drawable>>, read: Option<Arc<Drawable>>) {
        self.drawer.recorder().adopt_thread();
        self.window_use = WindowUse { binding: draw.as_deref().map(Drawable::bind), flushes_since_swap: None };
        let is_first = self.objects.framebuffers.bind_drawables(draw, read);
        self.follow_device();
        // Other contexts may have changed shared objects since this one was last current.
        self.dirty = Dirty::all();
        self.refresh_drawables();
        if is_first && let Some(drawable) = self.objects.framebuffers.drawable(Role::Draw) {
            self.fit_to_drawable(drawable.size());
        }
    }

    /// Whether the window system has to flush the context as it releases it.
    pub fn release_behavior(&self) -> ReleaseBehavior {
        self.release_behavior
    }

    /// Takes the behaviour that the program asked for when it made the context.
    pub fn set_release_behavior(&mut self, behavior: ReleaseBehavior) {
        self.release_behavior = behavior;
    }

    /// Takes on the drawables' present sizes, and what the window system has drawn in them.
    pub fn refresh_drawables(&mut self) {
        for drawable in self.objects.framebuffers.distinct_drawables() {
            if let Err(error) = drawable.refresh(self.drawer.recorder()) {
                self.report("refreshing a drawable", &error);
            }
        }
    }

    /// Programs answer a window's resizing with a new viewport, so this is a good time to look at its size.
    pub(crate) fn viewport_changed(&mut self) {
        let Some(drawable) = self.objects.framebuffers.drawn_drawable() else { return };
        // Asking is a round trip to the window system, and some programs switch among many viewports in each frame. So
        // a viewport that fits the known size leaves it to the swap to ask, if there is going to be one.
        let fits = Rect::sized(drawable.size()).contains(self.state.viewport.rect);
        let can_wait = fits && drawable.awaits_swap();
        if !can_wait {
            drawable.follow_window();
        }
    }

    /// Shows the back buffer of `drawable`, which keeps its contents. If it has none, this is `glFlush`.
    pub fn swap_buffers(&mut self, drawable: &Drawable) {
        if let Err(error) = self.swap_and_flush(drawable) {
            self.report("swapping buffers", &error);
        }
    }

    fn swap_and_flush(&mut self, drawable: &Drawable) -> Result {
        if self.device.awaits_replacement() {
            // The frame is lost, so the window keeps the last one.
            if !self.follow_device() {
                self.device.wait_a_frame();
            }
            return Ok(());
        }
        drawable.swap(self.drawer.recorder())?;
        self.submit()?;
        self.drawer.recorder().count_frame();
        let is_own = self.objects.framebuffers.drawable(Role::Draw).is_some_and(|own| std::ptr::eq(&**own, drawable));
        self.window_use.flushes_since_swap = is_own.then_some(0);
        self.take_failure()
    }

    /// Copies an area of the back buffer of `drawable` to the front buffer, shows that, and flushes.
    pub fn copy_to_front(&mut self, drawable: &Drawable, area: Rect) {
        let copied = drawable.copy_to_front(self.drawer.recorder(), area);
        if let Err(error) = copied.and_then(|()| self.submit()) {
            self.report("copying to the front buffer", &error);
        }
    }

    /// The picture in the back buffer of `drawable`, or else in the front: four bytes of RGBA for each of GL's pixels,
    /// the bottom row first. GL's state has no bearing on it. There is none if the GPU fails.
    pub fn read_drawable(&mut self, drawable: &Drawable) -> Option<Vec<u8>> {
        let side = if drawable.config().double_buffered { ColorSide::Back } else { ColorSide::Front };
        self.follow_device();
        let buffer = drawable.color_to_read(self.drawer.recorder(), side).ok()?;
        let area = buffer.rect().intersection(Rect::sized(drawable.size()));
        if area.is_empty() {
            return Some(Vec::new());
        }
        let recorder = self.drawer.recorder();
        let pixels = if drawable.config().color == ColorFormat::Rgb10 {
            let narrowed = buffer.copy_of_area(recorder, Aspect::Color, area, InternalFormat::RGBA8, 1).ok()?;
            narrowed.read(recorder, Aspect::Color, narrowed.rect())
        } else {
            buffer.read(recorder, Aspect::Color, area)
        };
        pixels.ok().filter(|_| !self.device.is_lost())
    }

    /// Says what the commands that read from the GPU do from now on, and returns what they did until now.
    pub fn replace_read_mode(&mut self, mode: ReadMode) -> ReadMode {
        self.drawer.recorder().replace_read_mode(mode)
    }

    /// `glFlush`
    #[command]
    pub fn flush(&mut self) -> Result {
        if let Some(flushes) = &mut self.window_use.flushes_since_swap {
            *flushes = flushes.saturating_add(1);
        }
        if self.can_leave_flush_to_swap() { Ok(()) } else { self.flush_at_once() }
    }

    /// A `glFlush` that is never left to the swap, for the window system's own flushes.
    #[command]
    pub fn flush_at_once(&mut self) -> Result {
        self.submit()?;
        self.take_failure()
    }

    /// Some programs end every object with `glFlush`, and each flush ends a pass. But draws to a back buffer that no other
    /// context can see have no effect before the swap.
    fn can_leave_flush_to_swap(&mut self) -> bool {
        let framebuffers = &self.objects.framebuffers;
        let WindowUse { binding, flushes_since_swap } = &self.window_use;
        flushes_since_swap.is_some_and(|flushes| flushes > PROMPT_FLUSHES)
            && binding.as_ref().is_some_and(DrawableBinding::is_only_one)
            && !self.shares_objects()
            && framebuffers.drawable(Role::Draw).is_some_and(|drawable| drawable.awaits_swap())
            && framebuffers.targets_drawable()
            && self.drawer.recorder().has_only_drawn_to(&framebuffers.target().target)
    }

    /// `glFinish`
    #[command]
    pub fn finish(&mut self) -> Result {
        self.submit()?;
        self.drawer.recorder().finish();
        if let Some(drawable) = self.objects.framebuffers.drawable(Role::Draw) {
            drawable.finish(self.drawer.recorder());
        }
        self.take_failure()
    }

    /// Draws are carried out after their calls have returned, so their failure is the error of a later flush.
    fn take_failure(&mut self) -> Result {
        self.follow_device();
        Ok(self.device.take_failure()?)
    }

    /// Shows what has been drawn to the front buffer, and flushes the batch.
    fn submit(&mut self) -> Result {
        if let Some(drawable) = self.objects.framebuffers.drawable(Role::Draw)
            && !self.device.awaits_replacement()
        {
            drawable.show(self.drawer.recorder(), Update::Flush)?;
        }
        self.drawer.recorder().flush();
        Ok(())
    }
}
