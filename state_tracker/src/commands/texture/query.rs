//! `glGetTexLevelParameter`, `glGetTexImage` and `glGetCompressedTexImage` (sections 6.1.3 and 6.1.4).

use super::ImageIndex;
use crate::base::client::Sink;
use crate::base::{Enumerant, Result, Value, consts};
use crate::command;
use crate::commands::Context;
use crate::objects::texture::{ImageShape, ImageTarget, TargetRules};
use crate::pixel::{ComponentSizes, Encoding, Extent, PixelClass, PixelFormat, PixelType, PixelsMut};
use crate::state::Dirty;

numbered_gl_enum! {
    /// A parameter of one of a texture's images.
    pub enum TexLevelParameterName {
        Width = TEXTURE_WIDTH,
        Height = TEXTURE_HEIGHT,
        Depth = TEXTURE_DEPTH,
        Border = TEXTURE_BORDER,
        InternalFormat = TEXTURE_INTERNAL_FORMAT,
        Compressed = TEXTURE_COMPRESSED,
        CompressedImageSize = TEXTURE_COMPRESSED_IMAGE_SIZE,
        RedSize = TEXTURE_RED_SIZE,
        GreenSize = TEXTURE_GREEN_SIZE,
        BlueSize = TEXTURE_BLUE_SIZE,
        AlphaSize = TEXTURE_ALPHA_SIZE,
        LuminanceSize = TEXTURE_LUMINANCE_SIZE,
        IntensitySize = TEXTURE_INTENSITY_SIZE,
        DepthSize = TEXTURE_DEPTH_SIZE,
        StencilSize = TEXTURE_STENCIL_SIZE,
        IndexSize = TEXTURE_INDEX_SIZE_EXT,
        HiSize = TEXTURE_HI_SIZE_NV,
        LoSize = TEXTURE_LO_SIZE_NV,
        DsSize = TEXTURE_DS_SIZE_NV,
        DtSize = TEXTURE_DT_SIZE_NV,
        MagSize = TEXTURE_MAG_SIZE_NV,
        RedType = TEXTURE_RED_TYPE,
        GreenType = TEXTURE_GREEN_TYPE,
        BlueType = TEXTURE_BLUE_TYPE,
        AlphaType = TEXTURE_ALPHA_TYPE,
        LuminanceType = TEXTURE_LUMINANCE_TYPE,
        IntensityType = TEXTURE_INTENSITY_TYPE,
        DepthType = TEXTURE_DEPTH_TYPE,
    }
}

impl Context {
    /// `glGetTexLevelParameter`
    #[command]
    pub fn get_tex_level_parameter(
        &mut self,
        target: ImageTarget,
        level: i32,
        name: TexLevelParameterName,
    ) -> Result<Value> {
        use TexLevelParameterName::*;
        let shape = self.shape(self.image_index(target, level, target.texture.dimensions())?);
        let extent = shape.map_or(Extent::default(), |shape| shape.extent_with_border());
        let sizes = shape.map_or(ComponentSizes::default(), |shape| shape.format.sizes(&self.device));
        let codec = shape.and_then(|shape| shape.format.block_format());
        let component_type = |bits: u8| match shape {
            Some(ImageShape { format, .. }) if bits > 0 && format.is_float() => consts::FLOAT,
            Some(ImageShape { format, .. }) if bits > 0 && format.is_signed() => consts::SIGNED_NORMALIZED,
            _ if bits > 0 => consts::UNSIGNED_NORMALIZED,
            _ => consts::NONE,
        };
        Ok(match name {
            Width => extent.width.into(),
            Height => extent.height.into(),
            Depth => extent.depth.into(),
            Border => shape.map_or(0, |shape| shape.border[0]).into(),
            InternalFormat => shape.map_or(1, |shape| shape.format.to_gl()).into(),
            Compressed => codec.is_some().into(),
            CompressedImageSize => match codec.filter(|_| !target.proxy) {
                Some(codec) => codec.len(extent).into(),
                None => return Err(invalid_operation!("level {level} of {} holds no blocks", target.name())),
            },
            RedSize => sizes.red.into(),
            GreenSize => sizes.green.into(),
            BlueSize => sizes.blue.into(),
            AlphaSize => sizes.alpha.into(),
            LuminanceSize => sizes.luminance.into(),
            IntensitySize => sizes.intensity.into(),
            DepthSize => sizes.depth.into(),
            StencilSize => sizes.stencil.into(),
            IndexSize => sizes.index.into(),
            HiSize | LoSize => sizes.hilo.into(),
            DsSize | DtSize => sizes.offset.into(),
            MagSize => sizes.magnitude.into(),
            RedType => component_type(sizes.red).into(),
            GreenType => component_type(sizes.green).into(),
            BlueType => component_type(sizes.blue).into(),
            AlphaType => component_type(sizes.alpha).into(),
            LuminanceType => component_type(sizes.luminance).into(),
            IntensityType => component_type(sizes.intensity).into(),
            DepthType => component_type(sizes.depth).into(),
        })
    }

    /// `glGetTexImage`
    #[command]
    pub fn get_tex_image(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: PixelFormat,
        ty: PixelType,
        pixels: Sink,
    ) -> Result {
        let index @ ImageIndex { level, .. } = self.image_to_read(target, level)?;
        let encoding = Encoding::new(format, ty)?;
        let is_paletted = self.shape(index).is_some_and(|shape| shape.format.index_bits().is_some());
        if encoding.class() == PixelClass::Stencil || (encoding.class() == PixelClass::ColorIndex && !is_paletted) {
            return Err(invalid_enum!("a texture cannot be read as {}", format.name()));
        }
        let texture = self.bound_texture(target.texture).clone();
        if is_paletted {
            self.objects.textures.apply_palette(&texture, &self.state.enables, self.drawer.recorder())?;
            self.dirty |= Dirty::TEXTURES;
        }
        let contents = texture.lock();
        let Some(image) = contents.levels.get(target.face, level) else { return Ok(()) };
        // A paletted image can be read as its colours too.
        if !is_paletted || encoding.class() != PixelClass::Color || format.is_for_texture_shaders() {
            image.shape.require_format(format)?;
        }
        if encoding.class() == PixelClass::DepthStencil && !image.shape.format.base().has_stencil() {
            return Err(invalid_operation!("{} has no stencil indices", image.shape.format.name()));
        }
        let pixels = PixelsMut::new(encoding, image.shape.extent_with_border(), pixels);
        let mut destination = self.pack(pixels.with_dimensions(target.texture.dimensions()))?;
        image.read(self.drawer.recorder(), &mut destination.image()?, encoding.class())?;
        drop(contents);
        // A lost device has given zeros, but the next one has the texels.
        if self.follow_device()
            && let Some(image) = texture.lock().levels.get(target.face, level)
        {
            image.read(self.drawer.recorder(), &mut destination.image()?, encoding.class())?;
        }
        Ok(())
    }

    /// `glGetCompressedTexImage`
    #[command]
    pub fn get_compressed_tex_image(&mut self, target: ImageTarget, level: i32, blocks: Sink) -> Result {
        let ImageIndex { level, .. } = self.image_to_read(target, level)?;
        let texture = self.bound_texture(target.texture).clone();
        let contents = texture.lock();
        match contents.levels.get(target.face, level).filter(|image| image.shape.format.is_compressed()) {
            Some(image) => self.objects.pixel_buffers.pack_bytes(blocks, &image.blocks(self.drawer.recorder())?, 1),
            None => Err(invalid_operation!("level {level} of {} is not compressed", target.name())),
        }
    }

    fn image_to_read(&self, target: ImageTarget, level: i32) -> Result<ImageIndex> {
        target.require_texels()?;
        self.image_index(target, level, target.texture.dimensions())
    }
}
