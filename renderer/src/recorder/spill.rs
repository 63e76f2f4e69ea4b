//! Copies the images that a shader has [no bindings for](SamplerBinding::spill_layer) to its storage texture.

use afterglow_shader::{SamplerBinding, SamplerId};

use super::{Purpose, Recorder};
use crate::{Aspect, Blit, Dimension, Format, Image, Light, Rect, Shader, Texture, TextureDescription};

/// An image that is spilled.
struct Spilled {
    image: Image,
    layer: u32,
    /// What its colours stand for, if it is one of the target's.
    attached_in: Option<Light>,
}

impl Recorder {
    /// The storage texture for `shader`, with room for the images that are set.
    pub(super) fn spill_texture(&mut self, shader: &Shader) -> Option<Texture> {
        let images = self.spilled_images(shader);
        let largest = |size: fn(&Image) -> u32| images.iter().map(|spilled| size(&spilled.image)).max().unwrap_or(1);
        let size = [largest(|image| image.size()[0]), largest(|image| image.size()[1])];
        let description = TextureDescription {
            dimension: Dimension::D2Array,
            layers: layers_of_a_sample(shader) * largest(Image::samples),
            ..TextureDescription::flat(Format::Rgba32Float, size)
        };
        self.scratch.texture(Purpose::Spill, &description)
    }

    /// Fills the storage texture, if `shader` has one. Of the target's own colours it copies only `area`.
    pub(super) fn spill(&mut self, shader: &Shader, area: Rect) -> Option<()> {
        let images = self.spilled_images(shader);
        if images.is_empty() {
            return None;
        }
        let texture = self.spill_texture(shader)?;
        for Spilled { image, layer, attached_in } in images {
            let rect = if attached_in.is_some() { area } else { image.rect() };
            for sample in 0..image.samples() {
                let copy = texture.image(0, layer + sample * layers_of_a_sample(shader));
                let blit = Blit::new(&image, rect, &copy, rect, Aspect::Color);
                self.blit_sample(&Blit { light: attached_in.unwrap_or_default(), ..blit }, sample);
            }
        }
        Some(())
    }

    fn spilled_images(&self, shader: &Shader) -> Vec<Spilled> {
        let spilled = |(index, binding): (usize, &SamplerBinding)| {
            let layer = binding.spill_layer?.into();
            if let SamplerId::Destination(location) = binding.id {
                let attachment = self.target.colors[usize::from(location)].as_ref()?;
                return Some(Spilled { image: attachment.image.clone(), layer, attached_in: Some(attachment.light) });
            }
            Some(Spilled { image: self.textures.wanted(index)?.image(0, 0), layer, attached_in: None })
        };
        shader.interface().samplers.iter().enumerate().filter_map(spilled).collect()
    }
}

/// How many images `shader` spills.
fn layers_of_a_sample(shader: &Shader) -> u32 {
    shader.interface().samplers.iter().filter(|binding| binding.spill_layer.is_some()).count() as u32
}
