//! The textures that outlive a lost device.
//!
//! Such a [`Texture`] keeps its identity, and gets new memory on the device that replaces its own. So whatever holds
//! it, in whichever context, goes on holding the right thing.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed, Ordering::Release};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{Backup, TexelStore, Texture, WeakTexture};
use crate::gpu::Gpu;
use crate::{Aspect, Error, Image};

/// What a preserved texture is to the program, for the log's account of a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum TextureRole {
    Texture,
    Renderbuffer,
    /// A buffer of a window, a pixmap or a pbuffer.
    DrawableBuffer,
}

/// One aspect of one of a texture's images.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Plane {
    pub level: u32,
    pub layer: u32,
    pub aspect: Aspect,
}

impl Plane {
    pub fn of(image: &Image, aspect: Aspect) -> Self {
        Self { level: image.level, layer: image.layer, aspect }
    }
}

/// What a preserved texture is restored from.
pub(crate) struct Preservation {
    pub role: TextureRole,
    pub backups: Mutex<FxHashMap<Plane, Backup>>,
    /// Whether the GPU has ever drawn or copied to it, which no backup knows of.
    pub is_drawn: AtomicBool,
    /// Whether the backups have texels that its memory on the GPU lacks.
    pub needs_restoring: AtomicBool,
}

impl Preservation {
    pub fn new(role: TextureRole) -> Self {
        Self { role, backups: Mutex::default(), is_drawn: false.into(), needs_restoring: false.into() }
    }
}

impl fmt::Debug for Preservation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Preservation").field("role", &self.role).finish_non_exhaustive()
    }
}

/// All the preserved textures of a device. Each device hands them on to the one that replaces it.
pub(crate) struct PreservedTextures {
    pub store: Box<dyn TexelStore>,
    /// The frames that have ended, in any window and on any of the devices.
    pub frames: AtomicU64,
    /// Whether some texture [needs restoring](Preservation::needs_restoring).
    pub need_restoring: AtomicBool,
    /// Whether some backup [awaits a read-back](super::Coverage::AwaitsReadBack).
    pub await_read_back: AtomicBool,
    list: Mutex<List>,
}

struct List {
    /// The device that has the memory of every one of the textures.
    gpu: Weak<Gpu>,
    /// Those that have been dropped stay here until the vector is full, so that dropping one takes no lock.
    textures: Vec<WeakTexture>,
}

impl PreservedTextures {
    pub fn new(gpu: &Arc<Gpu>, store: Box<dyn TexelStore>) -> Self {
        Self {
            store,
            frames: 0.into(),
            need_restoring: false.into(),
            await_read_back: false.into(),
            list: Mutex::new(List { gpu: Arc::downgrade(gpu), textures: Vec::new() }),
        }
    }

    /// Adds a new texture. A thread that has yet to notice a loss makes its textures on the old device, and they are
    /// moved from there at once.
    pub fn add(&self, texture: &Texture) -> Result<(), Error> {
        let mut list = self.list.lock();
        if let Some(gpu) = list.gpu.upgrade().filter(|gpu| !texture.is_on(gpu)) {
            texture.set_memory(texture.new_memory(&gpu)?);
            self.note_unrestored(texture);
        }
        if list.textures.len() == list.textures.capacity() {
            list.textures.retain(WeakTexture::is_alive);
            // Room for as many again keeps the sweeps rare.
            let alive = list.textures.len();
            list.textures.reserve(alive);
        }
        list.textures.push(texture.downgrade());
        Ok(())
    }

    /// Those that are alive now.
    pub fn all(&self) -> Vec<Texture> {
        self.list.lock().alive()
    }

    /// Gives every texture empty memory on `new`, in place of what it has on `lost`. If it fails, none has moved.
    pub fn move_to(&self, lost: &Gpu, new: &Arc<Gpu>) -> Result<(), Error> {
        let mut list = self.list.lock();
        let textures = list.alive();
        let mut memories = Vec::new();
        for texture in &textures {
            texture.description().require_support(lost, new)?;
            memories.push(texture.new_memory(new)?);
        }
        for (texture, memory) in textures.iter().zip(memories) {
            texture.set_memory(memory);
            self.note_unrestored(texture);
        }
        list.gpu = Arc::downgrade(new);
        Ok(())
    }

    /// Notes that the backups of `texture` have texels that its memory lacks.
    pub fn note_unrestored(&self, texture: &Texture) {
        if let Some(preservation) = texture.preservation() {
            preservation.needs_restoring.store(true, Relaxed);
            self.need_restoring.store(true, Release);
        }
    }
}

impl List {
    fn alive(&self) -> Vec<Texture> {
        self.textures.iter().filter_map(WeakTexture::upgrade).collect()
    }
}
