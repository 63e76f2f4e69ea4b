//! Renderbuffer objects (ARB_framebuffer_object, section 4.4.2.1).

use std::sync::Arc;

use parking_lot::Mutex;

use super::at_most;
use super::attachment::Attachment;
use super::buffer::LogicalBuffer;
use crate::pixel::{ComponentSizes, InternalFormat};
use crate::{Context, Enumerant, Result, Value, command, consts};

gl_enum! {
    /// The one target of renderbuffers.
    pub enum RenderbufferTarget {
        Renderbuffer = RENDERBUFFER,
    }

    /// What `glGetRenderbufferParameter` can ask.
    pub enum RenderbufferParameter {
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
    store: Mutex<Store>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    pub format: Option<InternalFormat>,
    size: [u32; 2],
    /// 0 without multisampling.
    pub samples: u32,
    /// There is none while the size is 0.
    pub buffer: Option<LogicalBuffer>,
}

impl Renderbuffer {
    pub(crate) fn name(&self) -> u32 {
        self.name
    }

    pub(super) fn store(&self) -> Store {
        self.store.lock().clone()
    }
}

impl Context {
    /// `glGenRenderbuffers`
    #[command]
    pub fn gen_renderbuffers(&mut self, names: &mut [u32]) -> Result {
        let mut renderbuffers = self.shared.framebuffers.renderbuffers.lock();
        names.fill_with(|| renderbuffers.generate());
        Ok(())
    }

    /// `glDeleteRenderbuffers`
    #[command]
    pub fn delete_renderbuffers(&mut self, names: &[u32]) -> Result {
        for &name in names {
            let Some(deleted) = self.shared.framebuffers.renderbuffers.lock().remove(name) else { continue };
            self.framebuffers.renderbuffer.take_if(|bound| Arc::ptr_eq(bound, &deleted));
            self.framebuffers.detach(|it| matches!(it, Attachment::Renderbuffer(it) if Arc::ptr_eq(it, &deleted)));
        }
        Ok(())
    }

    /// `glIsRenderbuffer`
    #[command]
    pub fn is_renderbuffer(&mut self, name: u32) -> Result<bool> {
        Ok(self.shared.framebuffers.renderbuffers.lock().get(name).is_some())
    }

    /// `glBindRenderbuffer`. The extension refuses a name that was not generated, but Mesa takes any.
    pub fn bind_renderbuffer(&mut self, target: RenderbufferTarget, name: u32) -> Result {
        self.bind_renderbuffer_ext(target, name)
    }

    /// `glBindRenderbufferEXT`, which takes any name.
    #[command]
    pub fn bind_renderbuffer_ext(&mut self, _target: RenderbufferTarget, name: u32) -> Result {
        let create = || Arc::new(Renderbuffer { name, store: Mutex::default() });
        self.framebuffers.renderbuffer =
            (name != 0).then(|| self.shared.framebuffers.renderbuffers.lock().get_or_create(name, create).clone());
        Ok(())
    }

    /// `glRenderbufferStorage`
    #[command]
    pub fn renderbuffer_storage(
        &mut self,
        target: RenderbufferTarget,
        format: InternalFormat,
        width: i32,
        height: i32,
    ) -> Result {
        self.renderbuffer_storage_multisample(target, 0, format, width, height)
    }

    /// `glRenderbufferStorageMultisample`
    #[command]
    pub fn renderbuffer_storage_multisample(
        &mut self,
        _target: RenderbufferTarget,
        samples: i32,
        format: InternalFormat,
        width: i32,
        height: i32,
    ) -> Result {
        let renderbuffer = self.bound_renderbuffer()?.clone();
        if format.is_compressed() || format.is_component_count() {
            return Err(invalid_enum!("{} cannot be rendered to", format.name()));
        }
        let limits = *self.device.limits();
        let size = [at_most("width", width, limits.texture_size)?, at_most("height", height, limits.texture_size)?];
        let format = if samples > 0 { format.blendable(&self.device) } else { format };
        let samples = match at_most("sample count", samples, limits.samples)? {
            0 => 0,
            // One sample is no multisampling to the renderer, so the next count up stands for it.
            asked => match self.device.nearest_samples(format.storage(&self.device), asked.max(2)) {
                granted if granted >= asked => granted,
                _ => return Err(gl_error!(OutOfMemory, "{} cannot have {asked} samples here", format.name())),
            },
        };
        let create = || LogicalBuffer::new(&mut self.recorder, format, size, 1, samples);
        let buffer = (!size.contains(&0)).then(create).transpose()?;
        *renderbuffer.store.lock() = Store { format: Some(format), size, samples, buffer };
        self.framebuffers.invalidate_target();
        Ok(())
    }

    /// `glGetRenderbufferParameteriv`
    #[command]
    pub fn get_renderbuffer_parameter(
        &mut self,
        _target: RenderbufferTarget,
        parameter: RenderbufferParameter,
    ) -> Result<Value> {
        let Store { format, size, samples, .. } = self.bound_renderbuffer()?.store();
        let bits = format.map_or_else(ComponentSizes::default, |format| format.sizes(&self.device));
        Ok(match parameter {
            RenderbufferParameter::Width => size[0].into(),
            RenderbufferParameter::Height => size[1].into(),
            RenderbufferParameter::InternalFormat => format.map_or(consts::RGBA, Enumerant::to_gl).into(),
            RenderbufferParameter::Samples => samples.into(),
            RenderbufferParameter::RedSize => bits.red.into(),
            RenderbufferParameter::GreenSize => bits.green.into(),
            RenderbufferParameter::BlueSize => bits.blue.into(),
            RenderbufferParameter::AlphaSize => bits.alpha.into(),
            RenderbufferParameter::DepthSize => bits.depth.into(),
            RenderbufferParameter::StencilSize => bits.stencil.into(),
        })
    }

    fn bound_renderbuffer(&self) -> Result<&Arc<Renderbuffer>> {
        self.framebuffers.renderbuffer.as_ref().ok_or_else(|| invalid_operation!("no renderbuffer is bound"))
    }
}
