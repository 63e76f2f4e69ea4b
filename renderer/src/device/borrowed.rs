//! Handing pictures to the textures of a device that the program made.

use wgpu::{TextureDimension, TextureSampleType, TextureUsages};

use super::Device;
use crate::gpu::catching;
use crate::{Error, Image};

impl Device {
    /// Whether it draws with a wgpu device that the program made.
    pub fn is_borrowed(&self) -> bool {
        self.gpu.is_borrowed()
    }

    /// Draws `image` over level 0 and layer 0 of the program's `texture`. The work that makes `image` has to be flushed
    /// first.
    pub fn deliver(&self, image: &Image, texture: &wgpu::Texture) -> Result<(), Error> {
        check_destination(texture).map_err(Error::Texture)?;
        // Only wgpu can tell that a texture is destroyed, or is another device's.
        let ((), error) = catching(&self.gpu.device, || {
            let mut commands = self.gpu.command_encoder();
            self.builtins.show(&mut commands, image, texture);
            self.gpu.queue.submit([commands.finish()]);
        });
        self.gpu.require_device()?;
        match error {
            Some(error) => Err(Error::Texture(error.to_string())),
            None => Ok(()),
        }
    }
}

/// Says why a picture cannot be drawn in `texture`, if it cannot.
fn check_destination(texture: &wgpu::Texture) -> Result<(), String> {
    if !texture.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
        return Err("its usage lacks RENDER_ATTACHMENT".into());
    }
    if texture.dimension() != TextureDimension::D2 {
        return Err("it is not two-dimensional".into());
    }
    if texture.sample_count() != 1 {
        return Err(format!("it has {} samples, and must have one", texture.sample_count()));
    }
    let format = texture.format();
    let holds_floats = matches!(format.sample_type(None, None), Some(TextureSampleType::Float { .. }));
    if !(format.has_color_aspect() && holds_floats) {
        return Err(format!("{format:?} is not a normalised or floating-point colour format"));
    }
    Ok(())
}
