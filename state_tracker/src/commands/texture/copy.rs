//! `glCopyTexImage` and `glCopyTexSubImage` (section 3.8.2).

use afterglow_renderer::Rect;

use super::TexelOrigin;
use crate::base::{Enumerant, Result};
use crate::command;
use crate::commands::Context;
use crate::objects::texture::{FramebufferArea, ImageShape, ImageTarget};
use crate::pixel::{Extent, InternalFormat};

impl Context {
    /// `glCopyTexImage1D`
    #[command(listed)]
    pub fn copy_tex_image_1d(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        x: i32,
        y: i32,
        width: u32,
        border: i32,
    ) -> Result {
        self.copy_tex_image(1, target, level, format, Rect::new(x, y, width, 1), border)
    }

    /// `glCopyTexImage2D`
    #[command(listed)]
    pub fn copy_tex_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        border: i32,
    ) -> Result {
        self.copy_tex_image(2, target, level, format, Rect::new(x, y, width, height), border)
    }

    /// `glCopyTexSubImage1D`
    #[command(listed)]
    pub fn copy_tex_sub_image_1d(
        &mut self,
        target: ImageTarget,
        level: i32,
        x_offset: i32,
        x: i32,
        y: i32,
        width: u32,
    ) -> Result {
        self.copy_tex_sub_image(1, target, level, [x_offset, 0, 0], Rect::new(x, y, width, 1))
    }

    /// `glCopyTexSubImage2D`
    #[command(listed)]
    pub fn copy_tex_sub_image_2d(
        &mut self,
        target: ImageTarget,
        level: i32,
        x_offset: i32,
        y_offset: i32,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
    ) -> Result {
        self.copy_tex_sub_image(2, target, level, [x_offset, y_offset, 0], Rect::new(x, y, width, height))
    }

    /// `glCopyTexSubImage3D`
    #[command(listed)]
    pub fn copy_tex_sub_image_3d(
        &mut self,
        target: ImageTarget,
        level: i32,
        x_offset: i32,
        y_offset: i32,
        z_offset: i32,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
    ) -> Result {
        self.copy_tex_sub_image(3, target, level, [x_offset, y_offset, z_offset], Rect::new(x, y, width, height))
    }

    fn copy_tex_image(
        &mut self,
        dimensions: usize,
        target: ImageTarget,
        level: i32,
        format: InternalFormat,
        area: Rect,
        border: i32,
    ) -> Result {
        target.require_texels()?;
        let index = self.image_index(target, level, dimensions)?;
        if format.is_component_count() {
            return Err(invalid_enum!("only glTexImage takes {} as an internal format", format.to_gl()));
        }
        let shape = ImageShape::new(target, format, Extent::new(area.width, area.height, 1), border)?;
        shape.require_room(target.texture, index.level, &self.device)?;
        let source = self.framebuffer_area(shape, area)?;
        self.define_image(index, shape, TexelOrigin::Framebuffer, source.is_inside(), |image, recorder, _| {
            source.copy_to(image, target.texture, shape.whole(), recorder)
        })
    }

    fn copy_tex_sub_image(
        &mut self,
        dimensions: usize,
        target: ImageTarget,
        level: i32,
        offset: [i32; 3],
        area: Rect,
    ) -> Result {
        target.require_texels()?;
        let index = self.image_index(target, level, dimensions)?;
        let (shape, region) = self.region(index, offset, Extent::new(area.width, area.height, 1))?;
        let source = self.framebuffer_area(shape, area)?;
        self.edit_image(index, TexelOrigin::Framebuffer, |image, recorder, _| {
            source.copy_to(image, target.texture, region, recorder)
        })
    }

    /// The pixels of `area` of the read framebuffer, for an image of `shape`.
    fn framebuffer_area(&mut self, shape: ImageShape, area: Rect) -> Result<FramebufferArea> {
        if shape.format.own_pixel_format().is_some() {
            return Err(invalid_operation!("{} cannot hold the framebuffer's colours", shape.format.name()));
        }
        let recorder = self.drawer.recorder();
        let buffers = self.objects.framebuffers.read_sources(recorder, shape.format.base().class())?;
        FramebufferArea::new(recorder, buffers, area, shape, &self.state.pixel.transfer)
    }
}
