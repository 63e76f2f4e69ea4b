//! Showing a batch's picture in its window, once the batch has been submitted.

use std::sync::Arc;

use super::canvas::{self, RowOrder};
use super::post_process::PostProcessor;
use super::{JobRunner, PostProcess};
use crate::builtin::Builtins;
use crate::gpu::Gpu;
use crate::resource::{MAX_SWAP_INTERVAL, SurfaceKind, Swapchain};
use crate::{Canvas, Error, Format, Image, Texture, TextureDescription};

/// An image to show once a batch's steps are done.
pub(crate) struct Presentation {
    pub surface: SurfaceKind,
    pub image: Image,
    /// The window's size, to which the image is scaled.
    pub size: [u32; 2],
    /// The least number of refreshes that the frame is shown for.
    pub interval: u32,
    pub post_process: Option<PostProcess>,
}

impl Presentation {
    /// Whether the window is to show the image's own bytes.
    fn is_plain(&self) -> bool {
        self.post_process.is_none() && self.image.size() == self.size && self.image.format() == Format::Rgba8
    }
}

pub(super) struct Presenter {
    gpu: Arc<Gpu>,
    builtins: Arc<Builtins>,
    /// Copies finished frames to canvases.
    jobs: Arc<dyn JobRunner>,
    post_processor: PostProcessor,
}

impl Presenter {
    pub fn new(gpu: Arc<Gpu>, builtins: Arc<Builtins>, jobs: Arc<dyn JobRunner>) -> Self {
        Self { gpu, builtins, jobs, post_processor: PostProcessor::new() }
    }

    /// Starts the frame on its way. One that cannot be shown, as when its window has gone, is left out.
    pub fn present(&mut self, presentation: &Presentation) {
        match &presentation.surface {
            SurfaceKind::Swapchain(swapchain) => self.present_to_swapchain(swapchain, presentation),
            SurfaceKind::Canvas(canvas) => {
                let started = self.present_to_canvas(canvas, presentation);
                started.unwrap_or_else(|error| log::debug!("a frame is not shown: {error}"));
            }
        }
        self.report_counters(presentation);
    }

    /// Waits for the frames on their way to a canvas.
    pub fn wait_idle(&self) {
        self.jobs.wait_idle();
    }

    fn present_to_swapchain(&mut self, swapchain: &Swapchain, presentation: &Presentation) {
        // No present mode waits for more than one refresh, so a longer interval repeats the frame.
        for _refresh in 0..presentation.interval.clamp(1, MAX_SWAP_INTERVAL) {
            let Some(frame) = swapchain.acquire(&self.gpu, presentation.size, presentation.interval) else { return };
            let mut commands = self.gpu.command_encoder();
            self.draw(&mut commands, presentation, &frame.texture);
            self.gpu.queue.submit([commands.finish()]);
            self.gpu.queue.present(frame);
        }
    }

    fn present_to_canvas(&mut self, canvas: &Arc<dyn Canvas>, presentation: &Presentation) -> Result<(), Error> {
        let mut commands = self.gpu.command_encoder();
        let job = if presentation.is_plain() {
            canvas::submit_frame(&self.gpu, commands, &presentation.image, RowOrder::BottomFirst, canvas)?
        } else {
            // The picture is drawn as it would be for a swapchain, but into a texture that can be read back.
            let size = presentation.size.map(|side| side.min(self.gpu.limits.max_texture_dimension_2d));
            let frame = Texture::new(&self.gpu, &TextureDescription::flat(Format::Rgba8, size))?;
            self.draw(&mut commands, presentation, frame.raw());
            canvas::submit_frame(&self.gpu, commands, &frame.image(0, 0), RowOrder::TopFirst, canvas)?
        };
        self.jobs.run(job)
    }

    /// Draws a presentation's picture over the whole of `frame`.
    fn draw(&mut self, commands: &mut wgpu::CommandEncoder, presentation: &Presentation, frame: &wgpu::Texture) {
        let Self { gpu, builtins, post_processor, .. } = self;
        match &presentation.post_process {
            Some(post_process) => {
                post_processor.show(gpu, builtins, commands, &presentation.image, post_process, frame)
            }
            None => builtins.show(commands, &presentation.image, frame),
        }
    }

    fn report_counters(&self, presentation: &Presentation) {
        let counters = *self.gpu.counters.lock();
        if let Some(PostProcess { counters: Some(listener), .. }) = &presentation.post_process {
            // The listener goes when its window does, and then nobody wants the figures.
            let _ = listener.send(counters);
        }
        log::debug!(target: "afterglow::frame", "so far: {counters}");
    }
}
