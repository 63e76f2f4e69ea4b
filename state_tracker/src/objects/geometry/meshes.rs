//! The copies of a list's geometry on the GPU, which the contexts of a share group have in common.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use afterglow_renderer::{Device, Mesh};
use parking_lot::RwLock;

use crate::state::ProvokingVertex;
use crate::vertices::Copying;

/// A list is seldom drawn in more ways than filled, flat and outlined. The oldest mesh makes way for a further one.
const MOST_MESHES: usize = 4;

/// How a mesh is assembled from the geometry.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MeshKind {
    /// It has the vertices as they are, and triangles for this convention.
    Shared(ProvokingVertex),
    Copied(Copying),
}

struct KeptMesh {
    kind: MeshKind,
    /// `None` if there was no room for it. No call tries again.
    mesh: Option<Mesh>,
}

#[derive(Default)]
pub(crate) struct ListMeshes {
    kept: RwLock<Vec<KeptMesh>>,
    was_called: AtomicBool,
}

impl ListMeshes {
    /// Notes a call, and says whether there has been one before.
    pub fn note_call(&self) -> bool {
        // A load is much cheaper than a swap, and all but the first call need no more.
        self.was_called.load(Relaxed) || self.was_called.swap(true, Relaxed)
    }

    /// The mesh of `kind` for `device`. `make` is called if that has yet to be tried.
    #[inline]
    pub fn get_or_make(&self, kind: MeshKind, device: &Device, make: impl FnOnce() -> Option<Mesh>) -> Option<Mesh> {
        let serves =
            |kept: &&KeptMesh| kept.kind == kind && kept.mesh.as_ref().is_none_or(|mesh| device.owns_mesh(mesh));
        if let Some(found) = self.kept.read().iter().find(serves) {
            return found.mesh.clone();
        }
        let mut kept = self.kept.write();
        // Another context may have been first, on this device or on the one that replaces it.
        if let Some(found) = kept.iter().find(serves) {
            return found.mesh.clone();
        }
        if device.is_lost() {
            return None;
        }
        let mesh = make();
        kept.truncate(MOST_MESHES - 1);
        kept.insert(0, KeptMesh { kind, mesh: mesh.clone() });
        mesh
    }

    /// Drops those on any device but `current`, which has replaced the others.
    pub fn drop_lost(&self, current: &Device) {
        self.kept.write().retain(|kept| kept.mesh.as_ref().is_some_and(|mesh| current.owns_mesh(mesh)));
    }
}
