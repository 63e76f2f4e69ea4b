//! The commands of `EXT_paletted_texture` and `EXT_shared_texture_palette`.

use std::sync::Arc;

use crate::base::client::Sink;
use crate::base::{AnyEnum, Enumerant, Listed, Result, Value, consts};
use crate::command;
use crate::commands::Context;
use crate::objects::texture::{ImageTarget, MAX_PALETTE_WIDTH, Palette, TextureTarget};
use crate::pixel::{
    BaseFormat, ComponentSizes, Encoding, Extent, InternalFormat, PixelClass, PixelFormat, PixelType, Pixels, PixelsMut,
};
use crate::state::Dirty;

numbered_gl_enum! {
    /// A property of a palette.
    pub enum ColorTableName {
        Format = COLOR_TABLE_FORMAT,
        Width = COLOR_TABLE_WIDTH,
        RedSize = COLOR_TABLE_RED_SIZE,
        GreenSize = COLOR_TABLE_GREEN_SIZE,
        BlueSize = COLOR_TABLE_BLUE_SIZE,
        AlphaSize = COLOR_TABLE_ALPHA_SIZE,
        LuminanceSize = COLOR_TABLE_LUMINANCE_SIZE,
        IntensitySize = COLOR_TABLE_INTENSITY_SIZE,
    }
}

/// Whose palette a command means.
#[derive(Clone, Copy)]
enum Owner {
    Texture(TextureTarget),
    Proxy(TextureTarget),
    Shared,
}

impl Owner {
    fn parse(target: AnyEnum) -> Result<Self> {
        use TextureTarget::{Cube, D1, D2, D3};
        let proxy = ImageTarget::from_gl(target.0).filter(|image| image.is_proxy()).map(ImageTarget::texture);
        match (target.0, TextureTarget::from_gl(target.0), proxy) {
            (consts::SHARED_TEXTURE_PALETTE_EXT, ..) => Ok(Self::Shared),
            (_, Some(texture @ (D1 | D2 | D3 | Cube)), _) => Ok(Self::Texture(texture)),
            (_, _, Some(texture @ (D1 | D2 | D3 | Cube))) => Ok(Self::Proxy(texture)),
            (consts::COLOR_TABLE..=consts::PROXY_POST_COLOR_MATRIX_COLOR_TABLE, ..) => {
                Err(invalid_operation!("{target} belongs to the imaging subset, which is not offered"))
            }
            _ => Err(invalid_enum!("{target} has no palette")),
        }
    }

    /// The same, for a command that needs the palette's entries.
    fn parse_real(target: AnyEnum) -> Result<Self> {
        match Self::parse(target)? {
            Self::Proxy(_) => Err(invalid_enum!("{target} has no entries")),
            owner => Ok(owner),
        }
    }
}

fn require_colors(format: PixelFormat) -> Result {
    format.require_outside_textures()?;
    if format.class() == PixelClass::Color {
        Ok(())
    } else {
        Err(invalid_enum!("a palette holds colours, not {}", format.name()))
    }
}

impl Context {
    fn palette(&self, owner: Owner) -> Arc<Palette> {
        let textures = &self.objects.textures;
        let defined = match owner {
            Owner::Texture(target) => self.bound_texture(target).lock().palette.clone(),
            Owner::Proxy(target) => textures.proxy_palettes.get(&target).cloned(),
            Owner::Shared => textures.shared_palette.clone(),
        };
        defined.unwrap_or_else(|| textures.initial_palette.clone())
    }

    fn set_palette(&mut self, owner: Owner, palette: Palette) {
        let palette = Arc::new(palette);
        match owner {
            Owner::Texture(target) => self.bound_texture(target).edit(|texture| texture.palette = Some(palette)),
            Owner::Proxy(target) => _ = self.objects.textures.proxy_palettes.insert(target, palette),
            Owner::Shared => self.objects.textures.shared_palette = Some(palette),
        }
        self.dirty |= Dirty::TEXTURES;
    }

    /// `glColorTableEXT`. `colors` is one row.
    pub fn color_table(&mut self, target: AnyEnum, format: InternalFormat, colors: &Pixels) -> Result<Listed> {
        let Ok(owner @ Owner::Proxy(_)) = Owner::parse(target) else {
            return self.color_table_entries(target, format, colors);
        };
        // Display lists do not record a proxy's definition, and one that is too large is no error.
        self.require_outside_begin()?;
        require_colors(colors.encoding().format())?;
        let width = colors.extent().width as usize;
        let palette = if width > MAX_PALETTE_WIDTH { Palette::default() } else { Palette::new(format, width)? };
        self.set_palette(owner, palette);
        Ok(Listed)
    }

    /// [`Self::color_table`], for a target that is not a proxy.
    #[command(listed)]
    fn color_table_entries(&mut self, target: AnyEnum, format: InternalFormat, colors: &Pixels) -> Result {
        let owner = Owner::parse_real(target)?;
        let palette = Palette::new(format, colors.extent().width as usize)?;
        self.fill_palette(owner, palette, 0, colors)
    }

    /// `glColorSubTableEXT`. `colors` is one row.
    #[command(listed)]
    pub fn color_sub_table(&mut self, target: AnyEnum, first: usize, colors: &Pixels) -> Result {
        let owner = Owner::parse_real(target)?;
        let palette = Palette::clone(&self.palette(owner));
        self.fill_palette(owner, palette, first, colors)
    }

    fn fill_palette(&mut self, owner: Owner, mut palette: Palette, first: usize, colors: &Pixels) -> Result {
        require_colors(colors.encoding().format())?;
        if let Some(source) = self.unpack(colors)? {
            palette.write(first, source.image(), &self.state.pixel.transfer);
        }
        self.set_palette(owner, palette);
        Ok(())
    }

    /// `glGetColorTableEXT`
    #[command]
    pub fn get_color_table(&mut self, target: AnyEnum, format: PixelFormat, ty: PixelType, colors: Sink) -> Result {
        let palette = self.palette(Owner::parse_real(target)?);
        require_colors(format)?;
        let colors = PixelsMut::new(Encoding::new(format, ty)?, Extent::new(palette.width() as u32, 1, 1), colors);
        palette.read(&mut self.pack(colors.with_dimensions(1))?.image()?);
        Ok(())
    }

    /// `glGetColorTableParameterEXT`
    #[command]
    pub fn get_color_table_parameter(&mut self, target: AnyEnum, name: ColorTableName) -> Result<Value> {
        let palette = self.palette(Owner::parse(target)?);
        let sizes =
            if palette.width() == 0 { ComponentSizes::default() } else { stored_sizes(palette.format.base(), self) };
        Ok(match name {
            ColorTableName::Format => palette.format.into(),
            ColorTableName::Width => palette.width().into(),
            ColorTableName::RedSize => sizes.red.into(),
            ColorTableName::GreenSize => sizes.green.into(),
            ColorTableName::BlueSize => sizes.blue.into(),
            ColorTableName::AlphaSize => sizes.alpha.into(),
            ColorTableName::LuminanceSize => sizes.luminance.into(),
            ColorTableName::IntensitySize => sizes.intensity.into(),
        })
    }
}

/// Every palette has a byte for each component, as a texture of its base format has.
fn stored_sizes(base: BaseFormat, gl: &Context) -> ComponentSizes {
    InternalFormat::find(base.to_gl()).map(|format| format.sizes(&gl.device)).unwrap_or_default()
}
