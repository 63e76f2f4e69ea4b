//! `glTexStorage`, which defines all of a texture's images at once and for good (`ARB_texture_storage`).

use super::{ImageIndex, TexelOrigin};
use crate::base::{AnyEnum, Enumerant, Result};
use crate::command;
use crate::commands::Context;
use crate::objects::texture::{ImageShape, ImageTarget, TargetRules, TextureTarget};
use crate::pixel::{Extent, InternalFormat};

/// A whole texture's target, or a proxy. For a cube map it gives the first face.
fn whole_target(name: AnyEnum, dimensions: usize) -> Result<ImageTarget> {
    let own = TextureTarget::from_gl(name.0).map(|texture| ImageTarget { texture, face: 0, proxy: false });
    let target = own.or(ImageTarget::from_gl(name.0).filter(|target| target.proxy));
    let target = target.ok_or_else(|| invalid_enum!("{name} is not a texture's target"))?;
    target.require_dimensions(dimensions).map(|()| target)
}

impl Context {
    /// `glTexStorage1D`, `glTexStorage2D` or `glTexStorage3D`, by the dimensions of `size`.
    pub fn tex_storage<const N: usize>(
        &mut self,
        target: AnyEnum,
        levels: u32,
        format: InternalFormat,
        size: [i32; N],
    ) -> Result {
        self.define_storage(whole_target(target, N)?, levels, format, Extent::from_signed(size)?)
    }

    #[command]
    fn define_storage(&mut self, target: ImageTarget, levels: u32, format: InternalFormat, size: Extent) -> Result {
        if !format.is_sized() {
            return Err(invalid_enum!("{} has no size, which an immutable texture's format must", format.name()));
        }
        if levels == 0 || size.is_empty() {
            return Err(invalid_value!("an immutable texture has at least one level, and one texel"));
        }
        let base = ImageShape::new(target, format, size, 0)?;
        let most_levels =
            if target.texture == TextureTarget::Rectangle { 1 } else { target.texture.mipmap_levels(size) };
        if levels > most_levels {
            return Err(invalid_operation!("a texture of that size has at most {most_levels} levels, not {levels}"));
        }
        let room = base.require_room(target.texture, 0, &self.device);
        if target.proxy {
            self.objects.textures.proxies.retain(|&(texture, _), _| texture != target.texture);
            for level in (0..levels).filter(|_| room.is_ok()) {
                self.define_proxy(ImageIndex { target, level }, base.minified(target.texture, level));
            }
            return Ok(());
        }
        room?;
        if self.bound_texture(target.texture).name() == 0 {
            return Err(invalid_operation!("the default texture cannot be made immutable"));
        }
        self.edit_texels(target.texture, TexelOrigin::Memory, |texture, recorder, _| {
            texture.make_immutable(recorder, base, levels)
        })
    }
}
