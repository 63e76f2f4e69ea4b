//! Drawing a batch's picture for its window, after the batch's steps.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::canvas::{CanvasFrame, RowOrder};
use super::post_process::PostProcessor;
use super::{JobRunner, PostProcess};
use crate::builtin::Builtins;
use crate::gpu::{Gpu, Submission};
use crate::{Canvas, Counters, Error, Format, Image, Texture, TextureDescription};

/// A picture, and how a window is to show it.
#[derive(Clone, Debug)]
pub struct Frame {
    /// It has one sample. GL's row 0 is first, and is shown at the bottom.
    pub image: Image,
    /// The window's size, to which the image is scaled. No side is 0.
    pub size: [u32; 2],
    /// What draws the image into the window, in place of a plain copy.
    pub post_process: Option<PostProcess>,
    /// Is sent the device's totals as they stand at the end of this frame.
    pub counters: Option<Sender<Counters>>,
}

impl Frame {
    /// Whether the window is to show the image's own bytes.
    fn is_plain(&self) -> bool {
        let has_bytes = matches!(self.image.format(), Format::Rgba8 | Format::Rgba8Srgb);
        has_bytes && self.post_process.is_none() && self.image.size() == self.size
    }
}

/// A frame to draw once a batch's steps are done.
pub(crate) struct Presentation {
    pub frame: Frame,
    pub destination: Destination,
}

pub(crate) enum Destination {
    /// The recorder has acquired it, and goes on to present it.
    SwapchainImage(wgpu::Texture),
    Canvas(Arc<dyn Canvas>),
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

    /// Starts the frame on its way, in a submission of its own.
    pub fn present(&mut self, presentation: &Presentation) {
        let mut commands = self.gpu.command_encoder();
        let canvas_frame = self.encode(&mut commands, presentation);
        let submission = self.gpu.submit(commands.finish());
        if let Some(canvas_frame) = canvas_frame {
            self.show_after(submission, canvas_frame);
        }
    }

    /// Adds the GPU's part. For a canvas it returns the rest, which is for [`Self::show_after`].
    pub fn encode(&mut self, commands: &mut wgpu::CommandEncoder, presentation: &Presentation) -> Option<CanvasFrame> {
        let Presentation { frame, destination } = presentation;
        let canvas_frame = match destination {
            Destination::SwapchainImage(texture) => {
                self.draw(commands, frame, texture);
                None
            }
            Destination::Canvas(canvas) => {
                let started = self.read_back(commands, canvas, frame);
                started.map_err(|error| self.gpu.note_dropped_work(error)).ok()
            }
        };
        self.report_counters(frame);
        canvas_frame
    }

    /// Has a frame copied to its canvas, once the submission that reads it back is done.
    pub fn show_after(&self, submission: Option<Submission>, frame: CanvasFrame) {
        let gpu = self.gpu.clone();
        let started = self.jobs.run(Box::new(move || frame.show(&gpu, submission)));
        started.unwrap_or_else(|error| self.gpu.note_dropped_work(error));
    }

    /// Waits for the frames on their way to a canvas.
    pub fn wait_idle(&self) {
        self.jobs.wait_idle();
    }

    fn read_back(
        &mut self,
        commands: &mut wgpu::CommandEncoder,
        canvas: &Arc<dyn Canvas>,
        frame: &Frame,
    ) -> Result<CanvasFrame, Error> {
        if frame.is_plain() {
            return CanvasFrame::read_back(&self.gpu, commands, &frame.image, RowOrder::BottomFirst, canvas);
        }
        // The picture is drawn as it would be for a swapchain, but into a texture that can be read back.
        let size = frame.size.map(|side| side.min(self.gpu.limits.max_texture_dimension_2d));
        let drawn = Texture::new(&self.gpu, &TextureDescription::flat(Format::Rgba8, size))?;
        self.draw(commands, frame, &drawn.raw());
        CanvasFrame::read_back(&self.gpu, commands, &drawn.image(0, 0), RowOrder::TopFirst, canvas)
    }

    /// Draws a frame over the whole of `texture`.
    fn draw(&mut self, commands: &mut wgpu::CommandEncoder, frame: &Frame, texture: &wgpu::Texture) {
        let Self { gpu, builtins, post_processor, .. } = self;
        match &frame.post_process {
            Some(post_process) => post_processor.show(gpu, builtins, commands, &frame.image, post_process, texture),
            None => builtins.show(commands, &frame.image, texture),
        }
    }

    fn report_counters(&self, frame: &Frame) {
        let counters = *self.gpu.counters.lock();
        if let Some(listener) = &frame.counters {
            // The listener goes when its window does, and then nobody wants the figures.
            let _ = listener.send(counters);
        }
        log::debug!(target: "afterglow::frame", "so far: {counters}");
    }
}
