//! Renderbuffer objects (ARB_framebuffer_object, section 4.4.2.1).

use std::sync::Arc;

use afterglow_renderer::{Device, Recorder, TextureRole};
use parking_lot::Mutex;

use crate::base::{Enumerant, Result, Value, at_most, consts};
use crate::objects::LogicalBuffer;
use crate::pixel::{ComponentSizes, InternalFormat};

gl_enum! {
    /// The one target of renderbuffers.
    pub enum RenderbufferTarget {
        Renderbuffer = RENDERBUFFER,
    }
}

numbered_gl_enum! {
    /// A parameter of a renderbuffer.
    pub enum RenderbufferParameterName {
        Width = RENDERBUFFER_WIDTH,
        Height = RENDERBUFFER_HEIGHT,
        InternalFormat = RENDERBUFFER_INTERNAL_FORMAT,
        Samples = RENDERBUFFER_SAMPLES,
        RedSize = RENDERBUFFER_RED_SIZE,
        GreenSize = RENDERBUFFER_GREEN_SIZE,
        BlueSize = RENDERBUFFER_BLUE_SIZE,
        AlphaSize = RENDERBUFFER_ALPHA_SIZE,
        DepthSize = RENDERBUFFER_DEPTH_SIZE,
        StencilSize = RENDERBUFFER_STENCIL_SIZE,
    }
}

#[derive(Debug)]
pub(crate) struct Renderbuffer {
    name: u32,
    store: Mutex<RenderbufferStore>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RenderbufferStore {
    pub format: Option<InternalFormat>,
    size: [u32; 2],
    /// 0 without multisampling.
    pub samples: u32,
    /// There is none while the size is 0.
    pub buffer: Option<LogicalBuffer>,
}

impl Renderbuffer {
    /// One with no image.
    pub fn new(name: u32) -> Arc<Self> {
        Arc::new(Self { name, store: Mutex::default() })
    }

    pub(super) fn name(&self) -> u32 {
        self.name
    }

    pub(super) fn store(&self) -> RenderbufferStore {
        self.store.lock().clone()
    }

    /// Gives it a new image, with at least `samples` samples.
    pub fn define(
        &self,
        recorder: &mut Recorder,
        format: InternalFormat,
        [width, height]: [i32; 2],
        samples: i32,
    ) -> Result {
        let device = recorder.device();
        if !format.is_renderable() || format.is_component_count() {
            return Err(invalid_enum!("{} cannot be rendered to", format.name()));
        }
        let limits = *device.limits();
        let size = [at_most("width", width, limits.texture_size)?, at_most("height", height, limits.texture_size)?];
        let format = if samples > 0 { format.blendable(device) } else { format };
        let samples = match at_most("sample count", samples, limits.samples)? {
            0 => 0,
            // To GL, 1 sample is multisampling. To the renderer it is a plain image, so it is asked for at least 2.
            asked => match device.nearest_samples(format.gpu_format(device), asked.max(2)) {
                granted if granted >= asked => granted,
                _ => return Err(gl_error!(OutOfMemory, "{} cannot have {asked} samples here", format.name())),
            },
        };
        let is_empty = size.contains(&0);
        let buffer = if is_empty { None } else { Some(LogicalBuffer::new(recorder, format, size, 1, samples)?) };
        let buffer = buffer.map(|buffer| buffer.preserved(recorder, TextureRole::Renderbuffer)).transpose()?;
        *self.store.lock() = RenderbufferStore { format: Some(format), size, samples, buffer };
        Ok(())
    }

    pub fn parameter(&self, parameter: RenderbufferParameterName, device: &Device) -> Value {
        let RenderbufferStore { format, size, samples, .. } = self.store();
        let bits = format.map_or_else(ComponentSizes::default, |format| format.sizes(device));
        match parameter {
            RenderbufferParameterName::Width => size[0].into(),
            RenderbufferParameterName::Height => size[1].into(),
            RenderbufferParameterName::InternalFormat => format.map_or(consts::RGBA, Enumerant::to_gl).into(),
            RenderbufferParameterName::Samples => samples.into(),
            RenderbufferParameterName::RedSize => bits.red.into(),
            RenderbufferParameterName::GreenSize => bits.green.into(),
            RenderbufferParameterName::BlueSize => bits.blue.into(),
            RenderbufferParameterName::AlphaSize => bits.alpha.into(),
            RenderbufferParameterName::DepthSize => bits.depth.into(),
            RenderbufferParameterName::StencilSize => bits.stencil.into(),
        }
    }
}
