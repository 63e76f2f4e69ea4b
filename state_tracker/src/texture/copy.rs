//! `glCopyTexImage` and `glCopyTexSubImage` (section 3.8.2).

use afterglow_renderer::{Aspect, Blit, Recorder, Rect};

use super::binding::TexelOrigin;
use super::image::Image;
use super::shape::{Region, Shape};
use super::target::ImageTarget;
use crate::framebuffer::LogicalBuffer;
use crate::pixel::{Conversion, Encoding, Extent, ImageMut, ImageRef, InternalFormat, PixelClass, PixelTransfer};
use crate::{Context, Enumerant, Result, command, heap};

/// The part of the read framebuffer that a copy takes.
struct FramebufferArea {
    buffers: Vec<(Aspect, LogicalBuffer)>,
    area: Rect,
    /// The area's pixels, if the CPU has to work on them.
    fetched: Option<(Vec<u8>, Encoding)>,
}

impl FramebufferArea {
    fn extent(&self) -> Extent {
        Extent::new(self.area.width, self.area.height, 1)
    }

    fn is_inside(&self) -> bool {
        self.buffers.iter().all(|(_, buffer)| buffer.rect().contains(self.area))
    }

    /// Reads the area back. Whatever lies outside the framebuffer is 0.
    fn fetch(&mut self, recorder: &mut Recorder, class: PixelClass) -> Result {
        let encoding = Encoding::widest(class);
        let extent = self.extent();
        let mut pixels = heap::zeroed(extent.pixels().saturating_mul(encoding.bits() / 8))?;
        for (aspect, buffer) in &self.buffers {
            let inside = self.area.intersection(buffer.rect());
            if !inside.is_empty() {
                let stored = Encoding::of_aspect(buffer.image.format(), *aspect);
                let texels = buffer.read(recorder, *aspect, inside)?;
                let size = Extent::new(inside.width, inside.height, 1);
                ImageMut::tight(&mut pixels, encoding, extent)
                    .window([inside.x.abs_diff(self.area.x), inside.y.abs_diff(self.area.y), 0], size)
                    .write(&ImageRef::tight(&texels, stored, size), &Conversion::new().copy_as(buffer.format.base()));
            }
        }
        self.fetched = Some((pixels, encoding));
        Ok(())
    }

    fn copy_to(&self, image: &mut Image, region: Region, recorder: &mut Recorder, transfer: &PixelTransfer) -> Result {
        if let Some((pixels, encoding)) = &self.fetched {
            return image.write(recorder, region, ImageRef::tight(pixels, *encoding, self.extent()), transfer);
        }
        let Some(slot) = image.slot().filter(|_| !region.extent.is_empty()) else {
            return Ok(());
        };
        // There are several layers only in a 1D array, where each takes a row.
        let (to, layers) = slot.part(region.offset, region.extent);
        for (row, layer) in (0..).zip(layers) {
            let from = Rect { y: self.area.y.saturating_add(row), height: to.height, ..self.area };
            let destination = LogicalBuffer { size: layer.size(), image: layer, format: image.shape.format, scale: 1 };
            for (aspect, buffer) in &self.buffers {
                let filter = buffer.filter_to(&destination);
                recorder.blit(&Blit { filter, ..buffer.blit_to(from, &destination, to, *aspect) });
            }
        }
        Ok(())
    }
}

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
        let place = self.place(target, level, dimensions)?;
        if format.is_component_count() {
            return Err(invalid_enum!("only glTexImage takes {} as an internal format", format.to_gl()));
        }
        let shape = Shape::new(target, format, Extent::new(area.width, area.height, 1), border)?;
        shape.require_room(target.texture, place.level, &self.device)?;
        let source = self.framebuffer_area(shape, area)?;
        self.define_image(place, shape, TexelOrigin::Framebuffer, source.is_inside(), |image, recorder, transfer| {
            source.copy_to(image, shape.whole(), recorder, transfer)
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
        let place = self.place(target, level, dimensions)?;
        let (shape, region) = self.region(place, offset, Extent::new(area.width, area.height, 1))?;
        let source = self.framebuffer_area(shape, area)?;
        self.edit_image(place, TexelOrigin::Framebuffer, |image, recorder, transfer| {
            source.copy_to(image, region, recorder, transfer)
        })
    }

    /// The pixels of `area`, for an image of `shape`. They stay on the GPU unless they need the pixel transfer
    /// operations or compression, or may land in a border.
    fn framebuffer_area(&mut self, shape: Shape, area: Rect) -> Result<FramebufferArea> {
        let class = shape.format.base().class();
        let buffers = class.aspects().iter().map(|&aspect| Ok((aspect, self.read_source(aspect)?)));
        let mut source = FramebufferArea { buffers: buffers.collect::<Result<_>>()?, area, fetched: None };
        let needs_cpu = self.pixel.transfer.affects(class) || shape.format.is_compressed() || shape.border != [0; 3];
        if needs_cpu && !area.is_empty() {
            source.fetch(&mut self.recorder, class)?;
        }
        Ok(source)
    }
}
