//! Mipmaps, and images whose rows have no padding.

use crate::{
    ClientAttribMask, Context, ImageTarget, InternalFormat, PixelFormat, PixelStore, PixelType, TexParameter,
    TexParameterName, Unpack,
};

impl Context {
    /// Gives the bound texture an image as its level 0, and all the smaller levels that go with it. It is then ready to
    /// draw with under any filter.
    ///
    /// `size` has a number for each dimension, and need not be a power of two. The pixels are as for
    /// [`tex_image`](Self::tex_image). Each face of a cube map takes its own call.
    #[doc(alias("gluBuild1DMipmaps", "gluBuild2DMipmaps", "gluBuild3DMipmaps"))]
    pub fn build_mipmaps<const N: usize>(
        &self,
        target: ImageTarget,
        internal: InternalFormat,
        size: [u32; N],
        format: PixelFormat,
        ty: PixelType,
        data: impl Unpack,
    ) {
        let Some(texture) = target.texture() else {
            return self.refuse("gluBuild2DMipmaps", "a proxy has no texels");
        };
        let was_generating = self.get_tex_parameter(texture, TexParameterName::GenerateMipmap).boolean();
        self.tex_parameter(texture, TexParameter::GenerateMipmap(true));
        self.tex_image(target, 0, internal, size, 0, format, ty, data);
        self.tex_parameter(texture, TexParameter::GenerateMipmap(was_generating));
    }

    /// Runs `commands` under storage modes that read rows end to end, whatever the program has set.
    pub(crate) fn with_tight_rows(&self, commands: impl FnOnce()) {
        use PixelStore::*;
        self.push_client_attrib(ClientAttribMask::PIXEL_STORE);
        for mode in [
            UnpackAlignment(1),
            UnpackRowLength(0),
            UnpackSkipRows(0),
            UnpackSkipPixels(0),
            UnpackSwapBytes(false),
            UnpackLsbFirst(false),
        ] {
            self.pixel_store(mode);
        }
        commands();
        self.pop_client_attrib();
    }
}
