//! Handing pictures to the textures of a device that the program made, and taking them from there.

use wgpu::{TextureDimension, TextureSampleType, TextureUsages};

use super::Device;
use crate::gpu::catching;
use crate::{Error, Format, Image, TextureDescription};

impl Device {
    /// Whether it draws with a wgpu device that the program made.
    pub fn is_borrowed(&self) -> bool {
        self.gpu.is_borrowed()
    }

    /// Draws `image` over level 0 and layer 0 of the program's `texture`. The work that makes `image` has to be flushed
    /// first.
    pub fn deliver(&self, image: &Image, texture: &wgpu::Texture) -> Result<(), Error> {
        check(texture, TextureUsages::RENDER_ATTACHMENT).map_err(Error::Texture)?;
        self.submit_with_programs_texture(|commands| self.builtins.show(commands, image, texture))
    }

    /// A copy of level 0 and layer 0 of the program's `texture`, as the work submitted so far leaves it, with the bottom
    /// row first. It has 8 bits to a channel if that loses nothing, and otherwise floats.
    pub fn receive(&self, texture: &wgpu::Texture) -> Result<Image, Error> {
        check(texture, TextureUsages::TEXTURE_BINDING).map_err(Error::Texture)?;
        let description =
            TextureDescription::flat(holding_format(texture.format()), [texture.width(), texture.height()]);
        let image = self.create_texture(&description)?.image(0, 0);
        self.submit_with_programs_texture(|commands| self.builtins.receive(commands, texture, &image))?;
        Ok(image)
    }

    fn submit_with_programs_texture(&self, encode: impl FnOnce(&mut wgpu::CommandEncoder)) -> Result<(), Error> {
        // Only wgpu can tell that a texture is destroyed, or is another device's.
        let ((), error) = catching(&self.gpu.device, || {
            let mut commands = self.gpu.command_encoder();
            encode(&mut commands);
            self.gpu.queue.submit([commands.finish()]);
        });
        self.gpu.require_device()?;
        match error {
            Some(error) => Err(Error::Texture(error.to_string())),
            None => Ok(()),
        }
    }
}

/// The format that keeps the values of a program's texture.
fn holding_format(format: wgpu::TextureFormat) -> Format {
    use wgpu::TextureFormat as F;
    match format.remove_srgb_suffix() {
        F::R8Unorm | F::Rg8Unorm | F::Rgba8Unorm | F::Bgra8Unorm => Format::Rgba8,
        F::R16Unorm | F::Rg16Unorm | F::Rgba16Unorm | F::R32Float | F::Rg32Float | F::Rgba32Float => {
            Format::Rgba32Float
        }
        _ => Format::Rgba16Float,
    }
}

/// Says why `texture` cannot hold a picture for `usage`, if it cannot.
fn check(texture: &wgpu::Texture, usage: TextureUsages) -> Result<(), String> {
    if let Some((lacking, _)) = (usage - texture.usage()).iter_names().next() {
        return Err(format!("its usage lacks {lacking}"));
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
