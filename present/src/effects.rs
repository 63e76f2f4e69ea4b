//! What the settings change in a frame on its way to the window. `effects.wgsl` does it.

use afterglow_renderer::{Float, Format, Image, PostProcess, PostProcessShader, Recorder, Rect, TextureDescription};
use afterglow_settings::Corner;

#[derive(Clone, Default)]
pub(super) struct Effects {
    /// The colour that each of 256 levels is shown as.
    pub curve: Option<Image>,
    pub overlay: Option<Overlay>,
}

/// An image to blend over a corner of the picture by its alpha.
#[derive(Clone)]
pub(super) struct Overlay {
    /// Its top row is first.
    pub image: Image,
    /// The window's pixels along each side of one of its own.
    pub zoom: u32,
    pub corner: Corner,
}

impl Overlay {
    /// Where its top left corner lies in the window, if the picture fills `area`.
    fn origin(&self, area: Rect) -> [f32; 2] {
        let [width, height] = self.image.size().map(|side| side * self.zoom);
        let is_right = matches!(self.corner, Corner::TopRight | Corner::BottomRight);
        let is_bottom = matches!(self.corner, Corner::BottomLeft | Corner::BottomRight);
        let right = if is_right { area.width.saturating_sub(width) } else { 0 };
        let down = if is_bottom { area.height.saturating_sub(height) } else { 0 };
        [area.x as f32 + right as f32, area.y as f32 + down as f32]
    }
}

impl Effects {
    /// What the renderer needs to show `picture` in `area` of a window of `size`. `None` if plain presentation does that.
    pub fn post_process(&self, picture: &Image, size: [u32; 2], area: Rect) -> Option<PostProcess> {
        let Self { curve, overlay } = self;
        let taps = [0, 1].map(|axis| taps(picture.size()[axis], area.size()[axis])).into_iter().fold(1, u32::max);
        let magnifies = (0..2).any(|axis| picture.size()[axis] < area.size()[axis]);
        if taps == 1 && !magnifies && area == Rect::sized(size) && curve.is_none() && overlay.is_none() {
            return None;
        }
        let overrides = [
            ("taps", taps as f32),
            ("magnifies", magnifies.into()),
            ("has_curve", curve.is_some().into()),
            ("has_overlay", overlay.is_some().into()),
        ];
        let overrides = overrides.map(|(name, value)| (name, Float::new(value))).into();
        let [x, y] = overlay.as_ref().map_or([0.0; 2], |overlay| overlay.origin(area));
        let zoom = overlay.as_ref().map_or(1, |overlay| overlay.zoom);
        Some(PostProcess {
            shader: PostProcessShader { source: include_str!("effects.wgsl"), entry_point: "effects", overrides },
            area,
            images: [overlay.as_ref().map(|overlay| overlay.image.clone()), curve.clone()],
            constants: [area.width as f32, area.height as f32, x, y, zoom as f32, 0.0, 0.0, 0.0],
        })
    }
}

/// How many linear lookups along a side of a pixel give the mean of its texels. One lookup is the mean of two.
fn taps(texels: u32, pixels: u32) -> u32 {
    let pixels = pixels.max(1);
    match texels.div_ceil(pixels) {
        ..=2 => 1,
        each if texels.is_multiple_of(2 * pixels) => each / 2,
        each => each,
    }
}

/// A small image that is sent to the GPU again for each frame.
#[derive(Default)]
pub(super) struct FrameImage(Option<Image>);

impl FrameImage {
    /// `None` if the GPU has no room for it.
    pub fn upload(&mut self, recorder: &mut Recorder, size: [u32; 2], texels: &[[u8; 4]]) -> Option<Image> {
        self.0.take_if(|image| !recorder.device().owns(&image.texture) || image.size() != size);
        if self.0.is_none() {
            let texture = recorder.device().create_texture(&TextureDescription::flat(Format::Rgba8, size)).ok()?;
            self.0 = Some(texture.image(0, 0));
        }
        let image = self.0.clone()?;
        recorder.write_unused_texels(&image, image.rect(), texels.as_flattened());
        Some(image)
    }
}
