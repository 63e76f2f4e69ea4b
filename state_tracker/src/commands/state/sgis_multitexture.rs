//! The selectors of `SGIS_multitexture`, which came before `ARB_multitexture` and works on the same units.

use crate::base::limits::TEXTURE_UNITS;
use crate::base::{Enumerant, Listed, Result};
use crate::command;
use crate::commands::Context;
use crate::state::{SgisUnit, TextureUnit};

impl Context {
    /// `glSelectTextureSGIS`
    pub fn select_texture_sgis(&mut self, target: SgisUnit) -> Result<Listed> {
        if !target.is_shipped_name {
            return self.select_texture_alone(target.unit);
        }
        self.client_active_texture(target.unit)?;
        self.active_texture(Enumerant::parse(target.unit.to_gl())?)
    }

    /// Selects a unit's textures and environment, and leaves the selected matrix and coordinate generation.
    #[command(listed)]
    fn select_texture_alone(&mut self, unit: TextureUnit) -> Result {
        let texturing = &mut self.state.texturing;
        texturing.selected_transform = texturing.fixed_unit().ok().and_then(TextureUnit::new);
        texturing.active = Enumerant::parse(unit.to_gl())?;
        Ok(())
    }

    /// `glSelectTextureTransformSGIS`
    #[command(listed)]
    pub fn select_texture_transform_sgis(&mut self, target: SgisUnit) -> Result {
        self.state.texturing.selected_transform = Some(target.unit);
        Ok(())
    }

    /// `glSelectTextureCoordSetSGIS`
    #[command]
    pub fn select_texture_coord_set_sgis(&mut self, target: SgisUnit) -> Result {
        self.objects.arrays.active_texture = target.unit;
        self.objects.arrays.coord_sets.of_tex_coord = target.unit;
        Ok(())
    }

    /// `glInterleavedTextureCoordSetsSGIS`
    #[command]
    pub fn interleaved_texture_coord_sets_sgis(&mut self, factor: u32) -> Result {
        if !(1..=TEXTURE_UNITS).contains(&(factor as usize)) {
            return Err(invalid_value!("there are 1 to {TEXTURE_UNITS} sets of texture coordinates, not {factor}"));
        }
        self.objects.arrays.coord_sets.interleaved = factor as usize;
        Ok(())
    }
}
