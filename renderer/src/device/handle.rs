//! How the program's threads hold what the GPU's driver has made.

use std::ops::Deref;
use std::sync::Arc;

use super::Gpu;
use super::exit::Exit;
use crate::Error;

/// Shares a value that holds wgpu's objects, and drops it only if [`Exit`] allows. Compares by identity.
#[derive(Debug)]
pub(crate) struct Handle<T>(Arc<Owner<T>>);

#[derive(Debug)]
struct Owner<T> {
    /// `None` only while it is dropped.
    value: Option<T>,
    exit: Arc<Exit>,
}

impl Gpu {
    /// Has the GPU's driver `make` something, unless the process has ended or forked.
    pub fn make<T>(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<Handle<T>, Error> {
        let value = Some(self.exit.enter(make)?);
        Ok(Handle(Arc::new(Owner { value, exit: self.exit.clone() })))
    }
}

impl<T> Handle<T> {
    pub fn is_of(&self, gpu: &Gpu) -> bool {
        Arc::ptr_eq(&self.0.exit, &gpu.exit)
    }
}

impl<T> Drop for Owner<T> {
    fn drop(&mut self) {
        self.exit.destroy(self.value.take());
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.value.as_ref().expect("a handle keeps its owner alive")
    }
}

impl<T> Clone for Handle<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Handle<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Handle<T> {}
