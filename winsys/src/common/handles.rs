//! Opaque handles that are checked before use.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

/// An object as C sees it: its address, which glvnd needs to differ from other vendors' handles. It is never
/// dereferenced, so a stale or wild one is only an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Handle(usize);

impl Handle {
    pub fn of<T>(object: &Arc<T>) -> Self {
        Self(Arc::as_ptr(object).addr())
    }

    pub fn is_null(self) -> bool {
        self.0 == 0
    }
}

/// The live objects of one kind.
pub struct Handles<T>(Mutex<BTreeMap<Handle, Arc<T>>>);

impl<T> Handles<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn insert(&self, object: Arc<T>) -> Handle {
        let handle = Handle::of(&object);
        self.0.lock().insert(handle, object);
        handle
    }

    pub fn get(&self, handle: Handle) -> Option<Arc<T>> {
        self.0.lock().get(&handle).cloned()
    }

    pub fn find(&self, wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        self.0.lock().values().find(|object| wanted(object)).cloned()
    }

    /// The handle of the object that is `wanted`. Threads that ask at once get the same one.
    pub fn find_or_insert(&self, wanted: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> Handle {
        let mut objects = self.0.lock();
        let object = objects.values().find(|object| wanted(object)).cloned().unwrap_or_else(|| Arc::new(make()));
        let handle = Handle::of(&object);
        objects.insert(handle, object);
        handle
    }

    pub fn remove(&self, handle: Handle) -> Option<Arc<T>> {
        self.0.lock().remove(&handle)
    }

    pub fn clear(&self) {
        self.0.lock().clear();
    }
}
