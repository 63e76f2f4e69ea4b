//! Replacing a lost device with a new one.
//!
//! The host opens the new device, and the renderer moves the [preserved](Device::preserve) textures to it. Shaders,
//! meshes, swapchains and other textures stay with the lost device, and their owners make them again.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use super::Device;
use crate::resource::{Preservation, PreservedTextures};
use crate::{Adapter, DeviceOptions, Error, Gpu, TexelStore, Texture, TextureRole};

/// How a host replaces a lost device.
pub trait Reopener: Send + Sync {
    /// The newest device. If that is lost and an attempt is due, another is opened first.
    fn newest_device(&self) -> Arc<Device>;

    /// Has the next device opened on `adapter`.
    fn prefer(&self, adapter: Adapter);

    /// Waits for about as long as a display would hold back a frame.
    fn wait_a_frame(&self);
}

/// What a device hands on to the one that replaces it.
#[derive(Clone)]
pub(crate) struct Succession {
    reopener: Weak<dyn Reopener>,
    pub textures: Arc<PreservedTextures>,
}

impl Device {
    /// From now on a loss is no error, and `reopener` replaces the device. The uploads to preserved textures are
    /// copied to `store`.
    pub fn make_replaceable(&self, reopener: Weak<dyn Reopener>, store: Box<dyn TexelStore>) {
        self.join(Succession { reopener, textures: Arc::new(PreservedTextures::new(&self.gpu, store)) });
    }

    fn join(&self, succession: Succession) {
        self.succession.get_or_init(|| succession);
        self.gpu.expect_replacement();
    }

    /// Makes a texture that has just been created outlive a loss of the device, with all that is uploaded to it.
    pub fn preserve(&self, texture: &Texture, role: TextureRole) -> Result<(), Error> {
        let Some(succession) = self.succession.get() else { return Ok(()) };
        texture.preserve(Preservation::new(role));
        succession.textures.add(texture)
    }

    /// Whether it is lost, and is to be replaced. Meanwhile textures can still be made and written, reads give zeros,
    /// and draws do nothing.
    #[inline]
    pub fn awaits_replacement(&self) -> bool {
        self.gpu.awaits_replacement()
    }

    /// The working device that replaces this lost one, if there is one yet. This may be the call that opens it.
    pub fn successor(&self) -> Option<Arc<Self>> {
        let reopener = self.succession.get()?.reopener.upgrade()?;
        Some(reopener.newest_device()).filter(|device| !device.is_lost())
    }

    /// This device, or its successor if it is lost and has one.
    pub fn or_successor(self: &Arc<Self>) -> Arc<Self> {
        self.is_lost().then(|| self.successor()).flatten().unwrap_or_else(|| self.clone())
    }

    /// Gives this device up, as if it were lost, for a successor on `adapter`. It does nothing if it cannot have one.
    pub fn give_way_to(&self, adapter: Adapter) {
        if let Some(reopener) = self.succession.get().and_then(|succession| succession.reopener.upgrade()) {
            reopener.prefer(adapter);
            self.wait_idle();
            self.gpu.device.destroy();
        }
    }

    /// Stands in for the display's pacing while there is no device to present with.
    pub fn wait_a_frame(&self) {
        if let Some(reopener) = self.succession.get().and_then(|succession| succession.reopener.upgrade()) {
            reopener.wait_a_frame();
        }
    }

    /// Why it was lost, as wgpu has it.
    pub fn cause_of_loss(&self) -> &str {
        self.gpu.cause_of_loss()
    }

    /// The frames that have been [counted](crate::Recorder::count_frame), on this device and on those that it replaces.
    pub fn frames(&self) -> u64 {
        let textures = self.succession.get().map(|succession| &succession.textures);
        textures.map_or(0, |textures| textures.frames.load(Relaxed))
    }

    /// Ends a lost device's work and its threads, and frees what memory it can, which the next device may need.
    pub fn retire(&self) {
        self.queue.retire();
        if let Some(succession) = self.succession.get() {
            succession.textures.all().iter().for_each(Texture::free_memory);
        }
        self.gpu.free_lost_memory();
    }

    /// Opens `adapter` with this device's options and gate, for a device that is to [take over](Self::take_over).
    pub fn open_replacement(&self, adapter: Adapter) -> Result<Arc<Gpu>, Error> {
        self.gpu.open_replacement(adapter)
    }

    /// The options that choose an adapter of this device's graphics API, as this one was chosen.
    pub fn options_for_replacement(&self) -> DeviceOptions {
        DeviceOptions { backend: Some(self.gpu.device.adapter_info().backend), ..self.gpu.options.clone() }
    }

    /// Takes the preserved textures over from `lost`. They are empty until
    /// [`Recorder::restore_textures`](crate::Recorder::restore_textures). If it fails, nothing has changed.
    pub fn take_over(&self, lost: &Self) -> Result<(), Error> {
        let Some(succession) = lost.succession.get() else { return Ok(()) };
        self.join(succession.clone());
        *self.gpu.counters.lock() = lost.counters();
        succession.textures.move_to(&lost.gpu, &self.gpu)
    }
}
