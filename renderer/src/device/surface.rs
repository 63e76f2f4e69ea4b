//! A window to present to.

use std::sync::Arc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::Device;
use crate::resource::{SurfaceKind, Swapchain};
use crate::submit::Queue;
use crate::{Canvas, Error};

/// A window to present to. Dropping it waits for the frames on their way there.
pub struct Surface {
    pub(crate) kind: SurfaceKind,
    queue: Arc<Queue>,
}

impl Device {
    /// A surface with a swapchain. It keeps `window` for as long as it needs it.
    pub fn create_surface(
        &self,
        window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
    ) -> Result<Surface, Error> {
        let Some(adapter) = &self.gpu.adapter else {
            return Err(Error::Surface("the program's own device draws to textures".into()));
        };
        let swapchain = self.gpu.make(|| {
            let surface = adapter.instance.create_surface(window).map_err(|error| Error::Surface(error.to_string()))?;
            Swapchain::new(&adapter.raw, surface)
        })?;
        Ok(Surface { kind: SurfaceKind::Swapchain(swapchain), queue: self.queue.clone() })
    }
}

impl Surface {
    /// The most refreshes that one frame is shown for.
    pub const MAX_SWAP_INTERVAL: u32 = crate::resource::MAX_SWAP_INTERVAL;

    /// A surface that presents through `canvas`.
    pub fn on_canvas(device: &Device, canvas: Arc<dyn Canvas>) -> Self {
        Self { kind: SurfaceKind::Canvas(canvas), queue: device.queue.clone() }
    }

    /// Whether it was made for `device`.
    pub fn is_of(&self, device: &Device) -> bool {
        Arc::ptr_eq(&self.queue, &device.queue)
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // The program may close its display next, so the swapchain has to go now, and on this thread.
        self.queue.wait_idle();
    }
}

impl std::fmt::Debug for Surface {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Surface").finish_non_exhaustive()
    }
}
