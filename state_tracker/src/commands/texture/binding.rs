//! The commands that name and bind textures (section 3.8.12), and `glTexParameter` (section 3.8.4).

use std::sync::Arc;

use crate::base::{Params, Profile, Result, Value};
use crate::command;
use crate::commands::Context;
use crate::objects::framebuffer::Drawable;
use crate::objects::texture::{BoundImage, TexParam, TextureObject, TextureParameters, TextureTarget};
use crate::state::{Dirty, saturate};

impl Context {
    /// `glGenTextures`
    #[command]
    pub fn gen_textures(&mut self, names: &mut [u32]) -> Result {
        let mut textures = self.shared.textures.lock();
        names.fill_with(|| textures.generate());
        Ok(())
    }

    /// `glDeleteTextures`
    #[command]
    pub fn delete_textures(&mut self, names: &[u32]) -> Result {
        for &name in names {
            let Some(texture) = self.shared.textures.lock().remove(name) else { continue };
            texture.mark_deleted();
            self.objects.textures.unbind(|bound| Arc::ptr_eq(bound, &texture));
            self.objects.framebuffers.detach_texture(&texture);
            self.dirty |= Dirty::TEXTURES;
        }
        Ok(())
    }

    /// `glIsTexture`
    #[command]
    pub fn is_texture(&mut self, name: u32) -> Result<bool> {
        Ok(self.texture_named(name).is_some())
    }

    /// `glBindTexture`
    #[command(listed)]
    pub fn bind_texture(&mut self, target: TextureTarget, name: u32) -> Result {
        let unit = self.state.texturing.active.index();
        self.dirty |= self.objects.textures.bind(unit, target, name, &self.shared.textures)?;
        Ok(())
    }

    /// `glPrioritizeTextures`
    #[command(listed)]
    pub fn prioritize_textures(&mut self, names: &[u32], priorities: &[f32]) -> Result {
        for (&name, &priority) in names.iter().zip(priorities) {
            if let Some(texture) = self.texture_named(name) {
                texture.edit(|texture| texture.parameters.priority = saturate(priority));
            }
        }
        Ok(())
    }

    /// `glAreTexturesResident`. There is no working set, so every texture is resident.
    #[command]
    pub fn are_textures_resident(&mut self, names: &[u32], _residences: &mut [u8]) -> Result<bool> {
        let textures = self.shared.textures.lock();
        match names.iter().find(|&&name| !textures.is_reserved(name)) {
            Some(name) => Err(invalid_value!("{name} is not the name of a texture")),
            None => Ok(true),
        }
    }

    pub(crate) fn texture_named(&self, name: u32) -> Option<Arc<TextureObject>> {
        self.shared.textures.lock().get(name).cloned()
    }

    /// The texture that the active unit has bound to `target`.
    pub(crate) fn bound_texture(&self, target: TextureTarget) -> &Arc<TextureObject> {
        self.objects.textures.bound(self.state.texturing.active.index(), target)
    }

    /// `glTexParameter`
    #[command(listed)]
    pub fn tex_parameter(&mut self, target: TextureTarget, name: TexParam, value: Params) -> Result {
        self.require_in_profile(name)?;
        self.edit_texture(target, |texture, _, _| texture.parameters.set(target, name, value))
    }

    /// `glGetTexParameter`
    #[command]
    pub fn get_tex_parameter(&mut self, target: TextureTarget, name: TexParam) -> Result<Value> {
        self.require_in_profile(name)?;
        if name == TexParam::ImmutableFormat {
            return Ok(self.bound_texture(target).lock().is_immutable().into());
        }
        let parameters = self.bound_texture(target).lock().parameters;
        if name == TexParam::BorderValues {
            return Ok(parameters.get(name));
        }
        let border_color = self.queried_color(parameters.border_color);
        Ok(TextureParameters { border_color, ..parameters }.get(name))
    }

    fn require_in_profile(&self, name: TexParam) -> Result {
        if name == TexParam::CropRectangle && self.profile() != Profile::OpenGlEs1 {
            return Err(invalid_enum!("only OpenGL ES 1 has a crop rectangle"));
        }
        Ok(())
    }

    /// Makes the back buffer of `drawable`, not a copy of it, the only image of the active unit's 2D texture.
    pub fn bind_tex_image(&mut self, drawable: &Drawable) -> Result<BoundImage> {
        let texture = self.bound_texture(TextureTarget::D2).clone();
        texture.lock().require_mutable()?;
        let buffer = drawable.back_buffer(self.drawer.recorder())?;
        self.dirty |= Dirty::TEXTURES;
        BoundImage::new(self.drawer.recorder(), texture, buffer)
    }
}
