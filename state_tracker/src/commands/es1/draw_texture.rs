//! `glDrawTex*OES`, which draws a rectangle of the window with the cropped part of each texture (`OES_draw_texture`).
//!
//! It is drawn as one of OpenGL's quads, with all of the vertex stage switched off. The attribute stack, which OpenGL
//! ES lacks, keeps the program's state meanwhile.

use afterglow_shader::MAX_CLIP_PLANES;
use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::base::limits::TEXTURE_UNITS;
use crate::base::{Enumerant, Result, consts};
use crate::commands::Context;
use crate::objects::framebuffer::Role;
use crate::objects::texture::TextureTarget;
use crate::state::{AttribMask, Capability, Dirty, TextureUnit};
use crate::vertices::Primitive;

/// The texture coordinates of a unit's crop rectangle.
struct Crop {
    unit: TextureUnit,
    start: Vec2,
    size: Vec2,
}

impl Context {
    /// `glDrawTex*OES`
    pub fn draw_tex(&mut self, [x, y, z, width, height]: [f32; 5]) -> Result {
        if width <= 0.0 || height <= 0.0 {
            return Err(invalid_value!("a rectangle of {width}x{height} pixels is empty"));
        }
        let target_size = self.objects.framebuffers.complete(Role::Draw, &self.device)?.size();
        self.push_attrib(AttribMask::ENABLE | AttribMask::VIEWPORT | AttribMask::CURRENT)?;

        // The depth is in the projection, so that the distance from the eye is 0, as fog needs it.
        let scale = 2.0 / Vec2::from(target_size.map(|side| side.max(1) as f32));
        let shift = Vec3::new(-1.0, -1.0, 2.0 * z.clamp(0.0, 1.0) - 1.0);
        let mut matrices = [Mat4::IDENTITY; 2 + TEXTURE_UNITS];
        matrices[0] = Mat4::from_translation(shift) * Mat4::from_scale(scale.extend(1.0));
        self.exchange_matrices(&mut matrices);
        let drawn = self.draw_cropped_quad(target_size, Vec2::new(x, y), Vec2::new(width, height));
        self.exchange_matrices(&mut matrices);

        self.pop_attrib()?;
        drawn
    }

    /// Swaps `others` with the projection, the modelview matrix and the texture matrices.
    fn exchange_matrices(&mut self, others: &mut [Mat4]) {
        let matrices = &mut self.state.matrices;
        let textures = matrices.texture.iter_mut().map(|stack| &mut stack.top);
        let tops = [&mut matrices.projection.top, &mut matrices.modelview.top].into_iter().chain(textures);
        for (top, other) in tops.zip(others) {
            std::mem::swap(top, other);
        }
        self.dirty |= Dirty::MATRICES | Dirty::TEXTURE_MATRICES;
    }

    fn draw_cropped_quad(&mut self, [target_width, target_height]: [u32; 2], start: Vec2, size: Vec2) -> Result {
        self.viewport(0, 0, target_width, target_height)?;
        for capability in [Capability::Lighting, Capability::CullFace, Capability::PolygonOffsetFill] {
            self.disable(capability)?;
        }
        for plane in (consts::CLIP_PLANE0..).take(MAX_CLIP_PLANES) {
            self.disable(Capability::parse(plane)?)?;
        }
        let crops = Vec::from_iter((0..TEXTURE_UNITS).filter_map(|unit| self.crop(unit)));
        self.begin(Primitive::TriangleFan)?;
        for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
            for crop in &crops {
                self.multi_tex_coord(crop.unit, Vec4::from((crop.start + corner * crop.size, 0.0, 1.0)))?;
            }
            self.vertex(Vec4::from((start + corner * size, 0.0, 1.0)))?;
        }
        self.end().map(drop)
    }

    /// `None` if the unit has no texture to crop.
    fn crop(&self, unit: usize) -> Option<Crop> {
        self.state.enables.texture_target(unit)?;
        let texture = self.objects.textures.bound(unit, TextureTarget::D2).lock();
        let extent = texture.levels.common_shape(texture.parameters.base_level)?.extent;
        let texture_size = Vec2::new(extent.width as f32, extent.height as f32);
        let [x, y, width, height] = texture.parameters.crop_rectangle.map(|texels| texels as f32);
        Some(Crop {
            unit: TextureUnit::new(unit)?,
            start: Vec2::new(x, y) / texture_size,
            size: Vec2::new(width, height) / texture_size,
        })
    }
}
