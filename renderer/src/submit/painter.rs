//! Presentation through memory, on a thread of its own so that the next frame is drawn meanwhile.
//!
//! Where the CPU does the drawing, a swapchain's last pass costs as much as a layer of the game's own picture.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};

use super::Download;
use crate::device::Gpu;
use crate::{Aspect, Canvas, Error, Image};

/// The order of a picture's rows in its texture.
#[derive(Clone, Copy)]
pub(super) enum RowOrder {
    BottomFirst,
    TopFirst,
}

type Job = Box<dyn FnOnce() + Send>;

/// A send returns only when the thread has finished the job before.
pub(super) struct Painter(SyncSender<Job>);

impl Painter {
    pub fn start() -> Result<Self, Error> {
        let (sender, jobs) = mpsc::sync_channel::<Job>(0);
        let work = move || jobs.into_iter().for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))));
        let thread = crate::thread::spawn("afterglow-paint", work);
        thread.map(|_| Self(sender)).map_err(|error| Error::Device(error.to_string()))
    }

    /// Submits `commands`, and then shows `picture`, which is RGBA8.
    pub fn show(
        &self,
        gpu: &Arc<Gpu>,
        mut commands: wgpu::CommandEncoder,
        picture: &Image,
        order: RowOrder,
        canvas: &Arc<dyn Canvas>,
    ) -> Result<(), Error> {
        let (whole, size) = (picture.rect(), picture.size());
        let download = Download::new(gpu, picture, Aspect::Color, whole)?;
        let (over, when_over) = mpsc::channel::<()>();
        download.encode(&mut commands, move || drop(over));
        let submission = gpu.queue.submit([commands.finish()]);

        let (gpu, canvas) = (gpu.clone(), canvas.clone());
        self.run(Box::new(move || {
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
        }));
        Ok(())
    }

    pub fn wait_idle(&self) {
        self.run(Box::new(|| ()));
    }

    /// Whether it is waiting for a job.
    pub fn is_idle(&self) -> bool {
        self.0.try_send(Box::new(|| ())).is_ok()
    }

    fn run(&self, job: Job) {
        // The thread lives as long as this does.
        let _ = self.0.send(job);
    }
}
