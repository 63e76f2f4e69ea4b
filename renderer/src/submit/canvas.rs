//! Presentation through memory.
//!
//! Where the CPU does the drawing, a swapchain's last pass costs as much as a layer of the game's own picture.

use std::sync::{Arc, mpsc};

use super::{Download, Job};
use crate::gpu::Gpu;
use crate::{Aspect, Canvas, Error, Image};

/// The order of a picture's rows in its texture.
#[derive(Clone, Copy)]
pub(super) enum RowOrder {
    BottomFirst,
    TopFirst,
}

/// Submits `commands`. The job that it returns waits for them, and then shows `picture`, which is RGBA8.
pub(super) fn submit_frame(
    gpu: &Arc<Gpu>,
    mut commands: wgpu::CommandEncoder,
    picture: &Image,
    order: RowOrder,
    canvas: &Arc<dyn Canvas>,
) -> Result<Job, Error> {
    let whole = picture.rect();
    let size = picture.size();
    let download = Download::new(gpu, picture, Aspect::Color, whole)?;
    let (over, when_over) = mpsc::channel::<()>();
    download.encode(&mut commands, move || drop(over));
    let submission = gpu.queue.submit([commands.finish()]);

    let gpu = gpu.clone();
    let canvas = canvas.clone();
    Ok(Box::new(move || {
        gpu.wait(submission);
        // Another thread's poll may be the one that maps it. If none does, the read fails.
        let _ = when_over.recv_timeout(std::time::Duration::from_secs(1));
        let shown = download.read(whole, |rows| {
            let mut rows = rows.iter().map(|row| row.as_chunks::<4>().0);
            match order {
                RowOrder::BottomFirst => canvas.show(size, &mut rows.rev()),
                RowOrder::TopFirst => canvas.show(size, &mut rows),
            }
        });
        shown.unwrap_or_else(|error| log::debug!("a frame is not shown: {error}"));
    }))
}
