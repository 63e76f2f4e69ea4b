//! Keeping a context whole when a command panics.
//!
//! A panic is caught at the edge of the API and the program carries on, so it may cost the command but no state.

use crate::Context;
use crate::state::Dirty;

impl Context {
    /// Runs `work` while `held` is out of the context. `put_back` returns it afterwards, even if `work` panics.
    #[inline]
    pub(crate) fn holding<H, T>(
        &mut self,
        held: H,
        put_back: impl FnOnce(&mut Self, H),
        work: impl FnOnce(&mut Self, &H) -> T,
    ) -> T {
        let mut guard = scopeguard::guard((self, held), |(gl, held)| put_back(gl, held));
        let (gl, held) = &mut *guard;
        work(gl, held)
    }

    /// Makes the context fit for the next command, after a panic has ended the last one half way.
    #[cold]
    pub fn recover_from_panic(&mut self) {
        self.abandon_lists();
        // What follows from the state may have been half worked out.
        self.dirty = Dirty::all();
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use afterglow_renderer::Device;

    use super::*;
    use crate::Result;
    use crate::buffer::BufferTarget;
    use crate::vertex::ClientArray;

    fn context() -> Context {
        Context::new(Device::noop().unwrap(), None, crate::Options::default())
    }

    #[test]
    fn a_panic_in_a_draw_leaves_the_arrays_as_they_were() -> Result {
        let mut gl = context();
        gl.enable_client_state(ClientArray::Normal)?;
        let draw = || gl.with_array_object(|_, _| panic!("a bug in a draw"));
        assert!(catch_unwind::<_, ()>(AssertUnwindSafe(draw)).is_err());
        assert!(gl.arrays.is_enabled(ClientArray::Normal));
        Ok(())
    }

    #[test]
    fn a_panic_leaves_a_buffer_bound_that_was_set_aside() -> Result {
        let mut gl = context();
        gl.bind_buffer(BufferTarget::Array, 7)?;
        let command = || gl.without_buffer(BufferTarget::Array, |_| panic!("a bug in a command"));
        assert!(catch_unwind::<_, ()>(AssertUnwindSafe(command)).is_err());
        assert!(gl.arrays.buffer.is_some());
        Ok(())
    }
}
