//! Moving a context from a lost device to the one that replaces it.
//!
//! GL's state and most objects are in the process's memory, and the renderer moves the textures. So a context has only
//! to drop what it has derived for the old device. Draws never ask whether the device is lost. Each context finds out
//! by itself, when it is made current, clears, uploads, reads back, flushes or swaps.

use super::{Context, Node};
use crate::draw::Drawer;
use crate::state::Dirty;

impl Context {
    /// Moves to a new device, if the context's own is lost and another can be had. Returns whether it has moved.
    ///
    /// The caller must hold the lock of no drawable, framebuffer, texture or list.
    #[inline]
    pub(crate) fn follow_device(&mut self) -> bool {
        self.device.awaits_replacement() && self.move_to_successor()
    }

    #[cold]
    fn move_to_successor(&mut self) -> bool {
        let Some(device) = self.device.successor() else { return false };
        self.drawer = Drawer::new(device.clone(), self.options.shader_observers.clone());
        self.device = device;
        let recorder = self.drawer.recorder();
        recorder.adopt_thread();
        // If another thread has opened the device, this one may have gone on uploading to the lost one.
        recorder.restore_textures();
        self.objects.queries.move_to(recorder);
        self.objects.framebuffers.invalidate_target();
        self.dirty = Dirty::all();

        // A mesh would keep the lost device open for as long as its list is not called.
        for node in self.shared.lists.read().objects().flat_map(|nodes| nodes.iter()) {
            if let Node::Geometry(geometry) = node {
                geometry.meshes.drop_lost(&self.device);
            }
        }
        // The window system has a copy of a pixmap.
        self.refresh_drawables();
        true
    }
}
