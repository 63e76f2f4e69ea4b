//! Texels on their way between memory and an image.

use super::MapSignal;
use crate::gpu::{Gpu, Handle};
use crate::{Aspect, Error, Format, Image, Rect};

/// The rows of a transfer: of texels, or of blocks.
pub(crate) struct RowLayout {
    pub count: usize,
    /// The length of one, without padding.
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

/// Part of an image, and where its new texels are in the batch's texel stream.
#[derive(Clone)]
pub(crate) struct Upload {
    pub image: Image,
    pub aspect: Aspect,
    pub rect: Rect,
    /// Where the first row starts, in bytes.
    pub offset: u64,
    /// The distance between rows, in bytes.
    pub pitch: u32,
}

impl Upload {
    /// Adds the copy, from a buffer that starts with the texel stream.
    pub(super) fn encode(&self, commands: &mut wgpu::CommandEncoder, texels: &wgpu::Buffer) {
        let &Self { ref image, aspect, rect, offset, pitch } = self;
        let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(pitch), rows_per_image: None };
        let from = wgpu::TexelCopyBufferInfo { buffer: texels, layout };
        let texture = image.texture.raw();
        let to = image.copy_info(&texture, rect, aspect.into());
        commands.copy_buffer_to_texture(from, to, image.copy_extent(rect));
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

    /// Adds the copy. The poll that finds it done, or failed, drops `on_mapped`.
    pub(super) fn encode(&self, commands: &mut wgpu::CommandEncoder, on_mapped: MapSignal) {
        let &Self { ref image, aspect, rect, ref buffer } = self;
        let pitch = self.rows().pitch as u32;
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
        let texture = image.texture.raw();
        let from = image.copy_info(&texture, rect, aspect.into());
        let to = wgpu::TexelCopyBufferInfo { buffer, layout };
        commands.copy_texture_to_buffer(from, to, image.copy_extent(rect));
        commands.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., move |_| drop(on_mapped));
    }

    /// Lends out the rows. It fails unless the copy is done.
    pub fn read<T>(&self, take: impl FnOnce(&[&[u8]]) -> T) -> Result<T, Error> {
        let mapped = self.buffer.get_mapped_range(..).map_err(|error| Error::Device(error.to_string()))?;
        let RowLayout { count, bytes, pitch } = self.rows();
        let rows: Vec<_> = mapped.chunks(pitch).take(count).map(|row| &row[..bytes]).collect();
        Ok(take(&rows))
    }

    fn rows(&self) -> RowLayout {
        RowLayout::of(self.image.format(), self.aspect, self.rect)
    }
}
