//! Texture objects.

#[derive(Clone, Copy, Default)]
pub(crate) struct Textures {}

#[derive(Clone, Copy, Default)]
pub(crate) struct TextureObject {}

#[derive(Clone, Copy, Default)]
pub(crate) struct SavedTextures {}

impl crate::Context {
    pub(crate) fn save_textures(&mut self) -> SavedTextures {
        SavedTextures {}
    }

    pub(crate) fn restore_textures(&mut self, _saved: SavedTextures) {}
}
