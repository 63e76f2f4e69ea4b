//! What the settings change in a frame on its way to the window.
//!
//! `effects.wgsl` does it on the GPU. A screenshot does the same on the CPU, except that it keeps every texel.

use afterglow_renderer::{Float, Image, PostProcess, PostProcessShader};

pub(super) struct Effects {
    /// Each pixel is the mean of a square of this many texels a side.
    pub scale: u32,
    /// Colours are raised to this power.
    pub exponent: f32,
    /// Then they are multiplied by this.
    pub brightness: f32,
    /// What goes over the window's top left corner.
    pub overlay: Option<Overlay>,
}

/// An image to blend over a picture by its alpha.
pub(super) struct Overlay {
    /// Its top row is first.
    pub image: Image,
    /// The window's pixels along each side of one of its own.
    pub zoom: u32,
}

impl Effects {
    /// What the renderer needs to apply them, or `None` if plain presentation gives the same picture.
    pub fn into_post_process(self) -> Option<PostProcess> {
        let Self { scale, exponent, brightness, overlay } = self;
        // Plain presentation filters linearly, which is already the mean of two texels a side.
        if scale <= 2 && exponent == 1.0 && brightness == 1.0 && overlay.is_none() {
            return None;
        }
        let zoom = overlay.as_ref().map_or(0, |overlay| overlay.zoom);
        let overrides = vec![
            ("scale", Float::new(scale as f32)),
            ("exponent", Float::new(exponent)),
            ("brightness", Float::new(brightness)),
            ("zoom", Float::new(zoom as f32)),
        ];
        let shader = PostProcessShader { source: include_str!("effects.wgsl"), entry_point: "effects", overrides };
        Some(PostProcess { shader, overlay: overlay.map(|overlay| overlay.image) })
    }
}
