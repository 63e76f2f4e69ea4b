//! Making textures. Each method acts on the active unit.

use std::ptr::null;

use afterglow_state_tracker::consts::*;
use glam::Vec4;

use super::Gl;

/// The colours that `texel` gives for each x, y and z, in the order that OpenGL reads them.
fn texels([width, height, depth]: [i32; 3], texel: impl Fn(i32, i32, i32) -> Vec4) -> Vec<Vec4> {
    let places = (0..depth).flat_map(|z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])));
    places.map(|[x, y, z]| texel(x, y, z)).collect()
}

impl Gl {
    /// Makes and binds a texture with no image. It has nearest filters, and replaces the fragment's colour.
    pub(crate) fn new_texture(&self, target: u32) -> u32 {
        let mut texture = 0;
        // SAFETY: there is room for one name.
        unsafe { self.GenTextures(1, &mut texture) };
        self.BindTexture(target, texture);
        self.filter(target, NEAREST, NEAREST);
        // The units beyond fixed function's have no environment.
        if self.integer(ACTIVE_TEXTURE) - (TEXTURE0 as i32) < self.integer(MAX_TEXTURE_UNITS) {
            self.environment(TEXTURE_ENV_MODE, REPLACE);
        }
        texture
    }

    /// Makes, binds and enables a 2D texture of one level.
    pub(crate) fn texture(&self, format: u32, size: [i32; 2], texel: impl Fn(i32, i32) -> Vec4) -> u32 {
        let texture = self.new_texture(TEXTURE_2D);
        self.image(TEXTURE_2D, 0, format, size, texel);
        self.Enable(TEXTURE_2D);
        texture
    }

    pub(crate) fn filter(&self, target: u32, minifying: u32, magnifying: u32) {
        self.parameter(target, TEXTURE_MIN_FILTER, minifying);
        self.parameter(target, TEXTURE_MAG_FILTER, magnifying);
    }

    pub(crate) fn wrap(&self, mode: u32) {
        self.parameter(TEXTURE_2D, TEXTURE_WRAP_S, mode);
        self.parameter(TEXTURE_2D, TEXTURE_WRAP_T, mode);
    }

    pub(crate) fn parameter(&self, target: u32, name: u32, value: u32) {
        self.TexParameteri(target, name, value as i32);
    }

    pub(crate) fn border_color(&self, color: Vec4) {
        // SAFETY: the parameter has four values.
        unsafe { self.TexParameterfv(TEXTURE_2D, TEXTURE_BORDER_COLOR, color.as_ref().as_ptr()) };
    }

    pub(crate) fn environment(&self, name: u32, value: u32) {
        self.TexEnvi(TEXTURE_ENV, name, value as i32);
    }

    pub(crate) fn environment_color(&self, color: Vec4) {
        // SAFETY: the parameter has four values.
        unsafe { self.TexEnvfv(TEXTURE_ENV, TEXTURE_ENV_COLOR, color.as_ref().as_ptr()) };
    }

    pub(crate) fn image_1d(&self, level: i32, width: i32, texel: impl Fn(i32) -> Vec4) {
        let texels = texels([width, 1, 1], |x, _, _| texel(x));
        // SAFETY: each texel has four floats.
        unsafe { self.TexImage1D(TEXTURE_1D, level, RGBA8 as i32, width, 0, RGBA, FLOAT, texels.as_ptr().cast()) };
    }

    pub(crate) fn image(&self, target: u32, level: i32, format: u32, size: [i32; 2], texel: impl Fn(i32, i32) -> Vec4) {
        let [width, height] = size;
        let texels = texels([width, height, 1], |x, y, _| texel(x, y));
        // SAFETY: each texel has four floats.
        unsafe { self.TexImage2D(target, level, format as i32, width, height, 0, RGBA, FLOAT, texels.as_ptr().cast()) };
    }

    /// An image of 2×2 texels in one colour, with a border of texels in another.
    pub(crate) fn image_with_border(&self, inner: Vec4, border: Vec4) {
        let is_inner = |at| (1..=2).contains(&at);
        let texels = texels([4, 4, 1], |x, y, _| if is_inner(x) && is_inner(y) { inner } else { border });
        // SAFETY: each texel has four floats.
        unsafe { self.TexImage2D(TEXTURE_2D, 0, RGBA8 as i32, 4, 4, 1, RGBA, FLOAT, texels.as_ptr().cast()) };
    }

    pub(crate) fn image_3d(&self, target: u32, size: [i32; 3], texel: impl Fn(i32, i32, i32) -> Vec4) {
        let [width, height, depth] = size;
        let texels = texels(size, texel);
        // SAFETY: each texel has four floats.
        unsafe {
            self.TexImage3D(target, 0, RGBA8 as i32, width, height, depth, 0, RGBA, FLOAT, texels.as_ptr().cast())
        };
    }

    /// Replaces one texel of level 0.
    pub(crate) fn set_texel(&self, x: i32, y: i32, color: Vec4) {
        // SAFETY: the texel has four floats.
        unsafe { self.TexSubImage2D(TEXTURE_2D, 0, x, y, 1, 1, RGBA, FLOAT, color.as_ref().as_ptr().cast()) };
    }

    /// An image that is one row of depths.
    pub(crate) fn depth_image(&self, format: u32, depths: &[f32]) {
        let width = depths.len() as i32;
        let depths = depths.as_ptr().cast();
        // SAFETY: each texel has one float.
        unsafe { self.TexImage2D(TEXTURE_2D, 0, format as i32, width, 1, 0, DEPTH_COMPONENT, FLOAT, depths) };
    }

    /// A square depth image with undefined contents.
    pub(crate) fn blank_depth_image(&self, format: u32, side: i32) {
        // SAFETY: a null pointer is not read.
        unsafe { self.TexImage2D(TEXTURE_2D, 0, format as i32, side, side, 0, DEPTH_COMPONENT, FLOAT, null()) };
    }

    pub(crate) fn compressed_image(&self, level: i32, format: u32, side: i32, blocks: &[u8]) {
        let length = blocks.len() as i32;
        // SAFETY: the length is that of the data.
        unsafe { self.CompressedTexImage2D(TEXTURE_2D, level, format, side, side, 0, length, blocks.as_ptr().cast()) };
    }
}
