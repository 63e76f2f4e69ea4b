//! The one path from any image to any other: figures 3.7 and 4.2.

use super::image::ImageLayout;
use super::shuffle::Shuffle;
use super::swizzle::Swizzle;
use super::to_bytes::{Narrower, Unpacker};
use super::{BaseFormat, ImageMut, ImageRef, PixelClass, PixelTransfer, PixelType, row};

/// What happens to pixels between their source and their destination, in the order of the fields.
#[derive(Clone, Copy)]
pub struct Conversion<'a> {
    read: Swizzle,
    transfer: Option<&'a PixelTransfer>,
    store: Swizzle,
    sum_luminance: bool,
    /// The least value of each channel, if they are clamped. The greatest is 1.
    clamp: Option<[f32; 4]>,
}

impl Default for Conversion<'_> {
    fn default() -> Self {
        Self { read: Swizzle::IDENTITY, transfer: None, store: Swizzle::IDENTITY, sum_luminance: false, clamp: None }
    }
}

impl<'a> Conversion<'a> {
    /// A change of encoding and no more.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the source as stored texels of `base`, whose components are assigned as in table 6.1.
    pub fn read_as(self, base: BaseFormat) -> Self {
        Self { read: base.read_back(), ..self }
    }

    /// Takes the source as a colour buffer of `base`, whose luminance is grey (`ARB_framebuffer_object`, 4.4.6).
    pub fn copy_as(self, base: BaseFormat) -> Self {
        Self { read: base.expansion(), ..self }
    }

    /// Applies the pixel transfer operations. Without them, colour indices give no colours.
    pub fn transfer(self, transfer: &'a PixelTransfer) -> Self {
        Self { transfer: Some(transfer), ..self }
    }

    /// Keeps the components that `base` has (table 3.15), spread over RGBA as they are sampled.
    pub fn store_as(self, base: BaseFormat) -> Self {
        Self { store: base.expansion(), ..self }
    }

    /// Makes a luminance destination R + G + B, as `glReadPixels` does, instead of R.
    pub fn sum_luminance(self) -> Self {
        Self { sum_luminance: true, ..self }
    }

    /// Clamps colours to [0, 1] even if the destination can hold more.
    pub fn clamp(self, clamp: bool) -> Self {
        self.clamp_from(clamp.then_some([0.0; 4]))
    }

    /// Clamps each channel between its `least` value, if there are any, and 1.
    pub(crate) fn clamp_from(self, least: Option<[f32; 4]>) -> Self {
        Self { clamp: least, ..self }
    }

    /// Whether `to` gets the sum of red, green and blue.
    fn sums_into(&self, to: &ImageLayout) -> bool {
        self.sum_luminance && to.encoding.format().is_luminance()
    }

    /// The pixel transfer operations, if they can change pixels of `class`.
    fn transfer_of(&self, class: PixelClass) -> Option<&'a PixelTransfer> {
        self.transfer.filter(|transfer| transfer.affects(class))
    }

    /// The whole conversion of colours as one swizzle, if it does no arithmetic.
    fn as_swizzle(&self, from: &ImageLayout, to: &ImageLayout) -> Option<Swizzle> {
        let is_color = from.encoding.class() == PixelClass::Color && to.encoding.class() == PixelClass::Color;
        let is_for_shaders = [from, to].iter().any(|layout| layout.encoding.format().is_for_texture_shaders());
        if !is_color || is_for_shaders || self.sums_into(to) || self.transfer_of(PixelClass::Color).is_some() {
            return None;
        }
        Some(from.encoding.format().expansion().then(self.read).then(self.store))
    }
}

/// Whether converting leaves every byte as it is.
pub(super) fn is_copy(from: &ImageLayout, to: &ImageLayout, conversion: &Conversion) -> bool {
    let encoding = from.encoding;
    let ty = from.encoding.ty();
    if encoding != to.encoding || ty == PixelType::Bitmap {
        return false;
    }
    if ty.size() > 1 && from.order.swap_bytes != to.order.swap_bytes {
        return false;
    }
    let is_float = matches!(ty, PixelType::HalfFloat | PixelType::Float | PixelType::Float32UnsignedInt248Rev);
    let unsigned = !is_float && !matches!(ty, PixelType::Byte | PixelType::Short | PixelType::Int);
    match encoding.class() {
        PixelClass::Color => {
            // Only signed and float types can hold a value that clamping would change.
            if conversion.clamp.is_some() && !unsigned {
                return false;
            }
            let Some(swizzle) = conversion.as_swizzle(from, to) else { return false };
            // Each element of a destination pixel must come from the same element of the source's.
            let sources = encoding.format().channels().iter().map(|&channel| swizzle.0[channel as usize]);
            sources.zip(Swizzle::IDENTITY.0).all(|(source, element)| source == element)
        }
        class => unsigned && conversion.transfer_of(class).is_none(),
    }
}

pub(super) fn convert(source: &ImageRef, destination: &mut ImageMut, conversion: &Conversion) {
    use PixelClass::{Color, ColorIndex, Depth, DepthStencil, Stencil};
    let from = source.layout;
    let to = destination.layout;
    if is_copy(&from, &to, conversion) {
        return destination.zip_runs(source, |from, to| to.copy_from_slice(from));
    }
    if let Some(swizzle) = conversion.as_swizzle(&from, &to) {
        if let Some(shuffle) = Shuffle::new(&from, swizzle, &to) {
            return destination.zip_runs(source, |from, to| shuffle.row(from, to));
        }
        if let Some(unpacker) = Unpacker::new(&from, swizzle, &to) {
            return destination.zip_runs(source, |from, to| unpacker.row(from, to));
        }
        if let Some((narrower, narrowed)) = Narrower::new(&from)
            && let Some(shuffle) = Shuffle::new(&narrowed, swizzle, &to)
        {
            let mut bytes = Vec::new();
            return destination.zip_rows(source, |from, to| {
                narrower.row(from, &mut bytes);
                shuffle.row(&bytes, to);
            });
        }
    }
    // Depth-stencil pixels take two of these passes, one for each half.
    let classes = (from.encoding.class(), to.encoding.class());
    if let (Color | ColorIndex, Color) = classes {
        convert_colors(source, destination, conversion);
    }
    if let (Depth | DepthStencil, Depth | DepthStencil) = classes {
        convert_depths(source, destination, conversion.transfer_of(Depth));
    }
    if let (Stencil | DepthStencil, Stencil | DepthStencil) | (ColorIndex, ColorIndex) = classes {
        convert_indices(source, destination, conversion.transfer_of(Stencil));
    }
}

fn convert_colors(source: &ImageRef, destination: &mut ImageMut, conversion: &Conversion) {
    let from = source.layout;
    let to = destination.layout;
    let expansion = from.encoding.format().expansion().then(conversion.read);
    let group_size = from.encoding.format().channels().len();
    let channels = to.encoding.format().channels();
    let sums = conversion.sums_into(&to);
    let mut components = Vec::new();
    let mut indices = Vec::new();
    let mut colors = Vec::new();

    destination.zip_rows(source, |input, output| {
        colors.clear();
        if from.encoding.class() == PixelClass::ColorIndex {
            row::read_indices(&from, input, &mut indices);
            let lookup = |&index| conversion.transfer.map_or([0.0; 4], |transfer| transfer.color_of_index(index));
            colors.extend(indices.iter().map(lookup));
        } else {
            row::read_components(&from, input, &mut components);
            colors.extend(components.chunks_exact(group_size).map(|group| {
                let mut padded = [0.0; 4];
                padded[..group_size].copy_from_slice(group);
                expansion.apply(padded)
            }));
            if let Some(transfer) = conversion.transfer_of(PixelClass::Color) {
                colors.iter_mut().for_each(|color| *color = transfer.color(*color));
            }
        }

        components.clear();
        for &color in &colors {
            let mut color = conversion.store.apply(color);
            if sums {
                color[0] += color[1] + color[2];
            }
            if let Some(least) = conversion.clamp {
                color = std::array::from_fn(|channel| color[channel].clamp(least[channel], 1.0));
            }
            components.extend(channels.iter().map(|&channel| color[channel as usize]));
        }
        row::write_components(&to, output, &components);
    });
}

fn convert_depths(source: &ImageRef, destination: &mut ImageMut, transfer: Option<&PixelTransfer>) {
    let from = source.layout;
    let to = destination.layout;
    let mut depths = Vec::new();
    destination.zip_rows(source, |input, output| {
        row::read_components(&from, input, &mut depths);
        for depth in &mut depths {
            *depth = transfer.map_or(*depth, |transfer| transfer.depth(*depth)).clamp(0.0, 1.0);
        }
        row::write_components(&to, output, &depths);
    });
}

fn convert_indices(source: &ImageRef, destination: &mut ImageMut, transfer: Option<&PixelTransfer>) {
    let from = source.layout;
    let to = destination.layout;
    let mut indices = Vec::new();
    destination.zip_rows(source, |input, output| {
        row::read_indices(&from, input, &mut indices);
        if let Some(transfer) = transfer {
            indices.iter_mut().for_each(|index| *index = transfer.stencil(*index));
        }
        row::write_indices(&to, output, &indices);
    });
}
