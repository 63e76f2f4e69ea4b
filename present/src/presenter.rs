//! What a door holds of a window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use afterglow_renderer::{Adapter, Device, Error};
use afterglow_settings::Settings;
use afterglow_state_tracker::objects::framebuffer::{Drawable, DrawableConfig};

use crate::SwapInterval;
use crate::link::Link;
use crate::screen::{Screen, Shield};
use crate::window::{NativeWindow, WindowSystem};

/// How often a window's swapchain is freed merely because no context is current in it. A game releases its context only
/// to destroy the window. A toolkit that has come back twice does that after every frame.
const MOST_EARLY_FREES: u32 = 2;

/// Shows a drawable's pictures in a native window, as the player's settings say.
///
/// Dropping it [disconnects](Self::disconnect) the window.
pub struct Presenter {
    drawable: Arc<Drawable>,
    link: Arc<Link>,
    has_chosen_adapter: AtomicBool,
    early_frees: AtomicU32,
}

impl Presenter {
    /// It makes no swapchain's images until the first picture, because many windows exist only to make a context current.
    pub fn new(config: DrawableConfig, window: Arc<dyn NativeWindow>, settings: &Settings, shield: Shield) -> Self {
        let link = Arc::new(Link::new(window));
        let drawable = Drawable::with_window(config, Box::new(Screen::new(link.clone(), settings, shield)));
        drawable.force_samples(settings.samples);
        Self { drawable, link, has_chosen_adapter: AtomicBool::new(false), early_frees: AtomicU32::new(0) }
    }

    /// Has `device` replaced if its adapter cannot present to the window and another can. Contexts follow by themselves.
    ///
    /// A device has to be open before there is a window, to say which configs it has. So this is called when a window
    /// is first bound. It leaves a device that has shown frames alone, since those were for a window that suits it.
    pub fn choose_adapter(&self, device: &Arc<Device>) {
        let is_first_call = !self.has_chosen_adapter.swap(true, Relaxed);
        if is_first_call
            && self.link.system.may_refuse_an_adapter()
            && device.frames() == 0
            && !device.is_lost()
            && let Some(adapter) = self.better_adapter(device)
        {
            device.give_way_to(adapter);
        }
    }

    fn better_adapter(&self, device: &Arc<Device>) -> Option<Adapter> {
        match self.link.system {
            // The connection that the window's pictures are to travel on may yet change, so nothing is kept.
            WindowSystem::X11 => self.link.new_output(device)?.better_adapter(),
            // The surface is kept for the first picture, since Wine paints over a window when one of its surfaces goes.
            _ => self.link.output_for(device)?.better_adapter(),
        }
    }

    /// Finds out now whether `device` can show anything in the window, for a door that can tell the program.
    pub fn open(&self, device: &Arc<Device>) -> Result<(), Error> {
        self.choose_adapter(device);
        self.link.output_for(&device.or_successor()).map_or(Ok(()), |output| output.open())
    }

    /// What a context draws in.
    pub fn drawable(&self) -> &Arc<Drawable> {
        &self.drawable
    }

    /// What the program has asked for, whatever the player's setting makes of it.
    pub fn swap_interval(&self) -> SwapInterval {
        *self.link.swap_interval.lock()
    }

    /// It holds from the next swap on.
    pub fn set_swap_interval(&self, interval: SwapInterval) {
        *self.link.swap_interval.lock() = interval;
    }

    /// Frees the swapchain, because the program may destroy the window next. A later picture makes another.
    ///
    /// A swapchain has to go before its window. Some drivers otherwise wait for ever for the window to take a frame.
    pub fn free_swapchain(&self) {
        if let Some(output) = self.link.output() {
            output.free_swapchain();
        }
    }

    /// Says that no context is current in the window any more.
    ///
    /// GLX has no call that destroys a plain window's drawable, so this may be the last that it hears of the window.
    pub fn note_released(&self) {
        if self.link.system.keeps_picture_without_swapchain()
            && self.early_frees.load(Relaxed) < MOST_EARLY_FREES
            && self.link.output().is_some_and(|output| output.free_swapchain())
        {
            self.early_frees.fetch_add(1, Relaxed);
        }
    }

    /// Says that the last context to draw in the window is destroyed, as it often is just before the window.
    pub fn note_context_destroyed(&self) {
        if self.link.system.keeps_picture_without_swapchain() {
            self.free_swapchain();
        }
    }

    /// Lets go of the window for good, before it or its display is destroyed. Drawing goes on, but nothing is shown.
    pub fn disconnect(&self) {
        self.link.disconnect();
    }
}

impl Drop for Presenter {
    fn drop(&mut self) {
        self.disconnect();
    }
}
