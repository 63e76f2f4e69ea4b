//! Presentation through memory: the picture is read back, and its rows are handed to a [`Canvas`].
//!
//! On a software adapter that is quicker than a swapchain, whose extra pass over the window costs as much as a layer of
//! the game's own picture.

use std::sync::Arc;

use super::Download;
use super::mapping::MapWait;
use crate::gpu::{Gpu, Submission};
use crate::{Aspect, Canvas, Error, Image};

/// The order of a picture's rows in its texture.
#[derive(Clone, Copy)]
pub(super) enum RowOrder {
    BottomFirst,
    TopFirst,
}

/// A picture that is being read back for a canvas.
pub(super) struct CanvasFrame {
    download: Download,
    mapping: MapWait,
    size: [u32; 2],
    order: RowOrder,
    canvas: Arc<dyn Canvas>,
}

impl CanvasFrame {
    /// Adds the read-back of `picture`, which is RGBA8.
    pub fn read_back(
        gpu: &Gpu,
        commands: &mut wgpu::CommandEncoder,
        picture: &Image,
        order: RowOrder,
        canvas: &Arc<dyn Canvas>,
    ) -> Result<Self, Error> {
        let download = Download::new(gpu, picture, Aspect::Color, picture.rect())?;
        let (mapping, on_mapped) = MapWait::new();
        download.encode(commands, on_mapped);
        Ok(Self { download, mapping, size: picture.size(), order, canvas: canvas.clone() })
    }

    /// Waits for the submission that has the read-back, and shows the picture.
    pub fn show(self, gpu: &Gpu, submission: Option<Submission>) {
        let Self { download, mapping, size, order, canvas } = self;
        mapping.wait(gpu, submission);
        let shown = download.read(|rows| {
            let mut rows = rows.iter().map(|row| row.as_chunks::<4>().0);
            match order {
                RowOrder::BottomFirst => canvas.show(size, &mut rows.rev()),
                RowOrder::TopFirst => canvas.show(size, &mut rows),
            }
        });
        shown.unwrap_or_else(|error| log::debug!("a frame is not shown: {error}"));
    }
}
