//! Presentation through memory, on a thread of its own so that the next frame is drawn meanwhile.
//!
//! Where the CPU does the drawing, a swapchain's last pass costs as much as a layer of the game's own picture.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};

use crate::device::Gpu;
use crate::{Canvas, Error, Image};

/// The order of a picture's rows in its texture.
#[derive(Clone, Copy)]
pub(super) enum Rows {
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
        let thread = std::thread::Builder::new().name("afterglow-paint".into()).spawn(work);
        thread.map(|_| Self(sender)).map_err(|error| Error::Device(error.to_string()))
    }

    /// Submits `commands`, and then shows `picture`, which is RGBA8.
    pub fn show(
        &self,
        gpu: &Arc<Gpu>,
        mut commands: wgpu::CommandEncoder,
        picture: &Image,
        order: Rows,
        canvas: &Arc<dyn Canvas>,
    ) -> Result<(), Error> {
        let size @ [width, height] = picture.size();
        let pitch = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.buffer(u64::from(pitch) * u64::from(height), usage)?;
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(pitch), rows_per_image: None };
        let (whole, extent) =
            (picture.copy_info(picture.rect(), wgpu::TextureAspect::All), picture.copy_extent(picture.rect()));
        commands.copy_texture_to_buffer(whole, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent);
        let (mapped, when_mapped) = mpsc::channel();
        commands.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| drop(mapped.send(result)));
        let submission = gpu.queue.submit([commands.finish()]);

        let (gpu, canvas) = (gpu.clone(), canvas.clone());
        self.run(Box::new(move || {
            gpu.wait(submission);
            // Another thread's poll may be the one that maps it.
            let Ok(Ok(())) = when_mapped.recv_timeout(std::time::Duration::from_secs(1)) else { return };
            let Ok(bytes) = buffer.get_mapped_range(..) else { return };
            let mut rows = bytes.chunks(pitch as usize).map(|row| &row.as_chunks().0[..width as usize]);
            match order {
                Rows::BottomFirst => canvas.show(size, &mut rows.rev()),
                Rows::TopFirst => canvas.show(size, &mut rows),
            }
        }));
        Ok(())
    }

    pub fn wait_idle(&self) {
        self.run(Box::new(|| ()));
    }

    fn run(&self, job: Job) {
        // The thread lives as long as this does.
        let _ = self.0.send(job);
    }
}
