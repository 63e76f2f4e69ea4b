//! OpenGL as a game calls it: through its C functions.

mod arrays;
mod draw;
mod pixels;
mod program;
mod state;
mod target;
mod texture;

use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr::NonNull;

pub(crate) use arrays::Array;
pub(crate) use pixels::Component;
pub(crate) use target::{Buffers, Target};

/// Finds a function by its C name.
type Lookup = dyn Fn(&str) -> Option<NonNull<c_void>>;

/// The functions of the thread's current context. Each is a method, named as in C without the `gl`.
pub struct Gl {
    lookup: Box<Lookup>,
    /// What the driver has refused without a GL error, such as a shader, since the last tile.
    refusals: RefCell<Vec<String>>,
}

impl Gl {
    /// # Safety
    /// `lookup` must give the address of the OpenGL function that it is asked for, and a context must be current on
    /// this thread for as long as the result is used.
    pub unsafe fn new(lookup: impl Fn(&str) -> Option<NonNull<c_void>> + 'static) -> Self {
        Self { lookup: Box::new(lookup), refusals: RefCell::default() }
    }

    fn address(&self, name: &str) -> NonNull<c_void> {
        (self.lookup)(name).unwrap_or_else(|| panic!("there is no function {name}"))
    }

    /// Fails the tile that is being drawn.
    fn note_refusal(&self, refusal: String) {
        self.refusals.borrow_mut().push(refusal);
    }

    pub(crate) fn take_refusals(&self) -> Vec<String> {
        self.refusals.take()
    }
}

#[allow(non_snake_case, unused, clippy::all, clippy::undocumented_unsafe_blocks, reason = "generated")]
mod functions {
    use std::ffi::{c_char, c_void};
    use std::mem::transmute;
    use std::ptr::NonNull;

    use super::Gl;

    include!(concat!(env!("OUT_DIR"), "/functions.rs"));
}
