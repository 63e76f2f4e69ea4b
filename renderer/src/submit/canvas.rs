//! Presentation through memory: the picture is read back, and its rows are handed to a [`Canvas`].
//!
//! On a software adapter that is quicker than a swapchain, whose extra pass over the window costs as much as a layer of
//! the game's own picture.

use std::sync::Arc;

use super::mapping::MapWait;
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
    let (mapping, on_mapped) = MapWait::new();
    download.encode(&mut commands, on_mapped);
    let submission = gpu.submit(commands.finish());

    let gpu = gpu.clone();
    let canvas = canvas.clone();
    Ok(Box::new(move || {
        mapping.wait(&gpu, submission);
        let shown = download.read(|rows| {
            let mut rows = rows.iter().map(|row| row.as_chunks::<4>().0);
            match order {
                RowOrder::BottomFirst => canvas.show(size, &mut rows.rev()),
                RowOrder::TopFirst => canvas.show(size, &mut rows),
            }
        });
        shown.unwrap_or_else(|error| log::debug!("a frame is not shown: {error}"));
    }))
}
