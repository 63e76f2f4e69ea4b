//! Texels on their way from an image to memory.

use crate::gpu::{Gpu, Handle};
use crate::{Aspect, Error, Format, Image, Rect};

/// The rows of a transfer: of texels, or of blocks.
pub(crate) struct RowLayout {
    pub count: usize,
    pub bytes: usize,
    /// The distance between them in a GPU buffer.
    pub pitch: usize,
}

impl RowLayout {
    pub fn of(format: Format, aspect: Aspect, rect: Rect) -> Self {
        let block = format.block_side();
        let bytes = (rect.width.div_ceil(block) * format.transfer_bytes(aspect)) as usize;
        let pitch = bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        Self { count: rect.height.div_ceil(block) as usize, bytes, pitch }
    }
}

/// Part of an image, and the buffer that it is copied to.
#[derive(Clone)]
pub(crate) struct Download {
    image: Image,
    aspect: Aspect,
    rect: Rect,
    buffer: Handle<wgpu::Buffer>,
}

impl Download {
    /// `rect` is not empty, and is one that wgpu can copy.
    pub fn new(gpu: &Gpu, image: &Image, aspect: Aspect, rect: Rect) -> Result<Self, Error> {
        let RowLayout { count, pitch, .. } = RowLayout::of(image.format(), aspect, rect);
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.make(|| gpu.buffer(count as u64 * pitch as u64, usage))?;
        Ok(Self { image: image.clone(), aspect, rect, buffer })
    }

    /// Adds the copy. The poll that finds it done, or failed, calls `when_over`.
    pub(super) fn encode(&self, commands: &mut wgpu::CommandEncoder, when_over: impl FnOnce() + Send + 'static) {
        let &Self { ref image, aspect, rect, ref buffer } = self;
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.rows(rect).pitch as u32), ..Default::default() };
        let from = image.copy_info(rect, aspect.into());
        let to = wgpu::TexelCopyBufferInfo { buffer, layout };
        commands.copy_texture_to_buffer(from, to, image.copy_extent(rect));
        commands.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., move |_| when_over());
    }

    /// Lends out the rows of `wanted`, a part of what was copied. It fails unless the copy is done.
    pub fn read<T>(&self, wanted: Rect, take: impl FnOnce(&[&[u8]]) -> T) -> Result<T, Error> {
        let mapped = self.buffer.get_mapped_range(..).map_err(|error| Error::Device(error.to_string()))?;
        let skipped = self.rows(Rect::sized([wanted.x - self.rect.x, wanted.y - self.rect.y].map(i32::cast_unsigned)));
        let RowLayout { count, bytes, .. } = self.rows(wanted);
        let rows = mapped.chunks(self.rows(self.rect).pitch).skip(skipped.count).take(count);
        Ok(take(&Vec::from_iter(rows.map(|row| &row[skipped.bytes..][..bytes]))))
    }

    fn rows(&self, rect: Rect) -> RowLayout {
        RowLayout::of(self.image.format(), self.aspect, rect)
    }
}
