//! A panic is caught at the edge of the API and the program carries on, so it may cost the command but no state.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use afterglow_shader::LinkKey;
use afterglow_shader::ir::Program;
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::vertices::{ClientArray, ComponentType, Primitive};
use afterglow_state_tracker::{Options, Result, ShaderObserver};

use crate::harness::{GREEN, Gl};

/// Panics in the middle of the first draw that needs a shader.
#[derive(Debug, Default)]
struct PanicsOnce(AtomicBool);

impl ShaderObserver for PanicsOnce {
    fn linked(&self, _: &Program, _: &Program, _: &LinkKey) {
        if !self.0.swap(true, Relaxed) {
            resume_unwind(Box::new(()));
        }
    }
}

#[test]
fn a_draw_that_panicked_can_be_made_again() -> Result {
    static CORNERS: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
    let mut gl =
        Gl::with_options(Options { shader_observers: vec![Arc::new(PanicsOnce::default())], ..Options::default() });
    gl.vertex_pointer(2, ComponentType::Float, 0, Source::new(&CORNERS))?;
    gl.enable_client_state(ClientArray::Vertex)?;
    gl.color(GREEN.into())?;

    assert!(catch_unwind(AssertUnwindSafe(|| gl.draw_arrays(Primitive::Triangles, 0, 3))).is_err());
    gl.recover_from_panic();
    gl.draw_arrays(Primitive::Triangles, 0, 3)?;
    gl.assert_pixel(0, 0, GREEN);
    Ok(())
}
