//! The selectors of `SGIS_multitexture`, for ports of programs that were written before `glActiveTexture`.

use afterglow_state_tracker::state::SgisUnit;
use afterglow_state_tracker::{Params, Result, consts};

use super::table::{IntoParams, nth};

/// The texture unit, counted from 0, whose coordinates another unit looks its texture up with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CoordSet(pub u32);

impl IntoParams for CoordSet {
    fn into_params(self) -> Params {
        Params::new([consts::TEXTURE0_SGIS.saturating_add(self.0)])
    }
}

fn named(unit: u32) -> Result<SgisUnit> {
    nth(consts::TEXTURE0_SGIS, unit)
}

commands! {
    /// Chooses the unit, counted from 0, whose textures and environment the other methods set.
    /// [`active_texture`](Self::active_texture) chooses its matrix and its coordinate generation too.
    "glSelectTextureSGIS" fn select_texture_sgis(unit: u32) = |gl| gl.select_texture_sgis(named(unit)?);
    /// Chooses the unit whose texture matrix and coordinate generation the other methods set.
    "glSelectTextureTransformSGIS" fn select_texture_transform_sgis(unit: u32)
        = |gl| gl.select_texture_transform_sgis(named(unit)?);
    /// Chooses the unit whose array of coordinates the other methods set, and whose current coordinates
    /// [`tex_coord`](Self::tex_coord) sets.
    "glSelectTextureCoordSetSGIS" fn select_texture_coord_set_sgis(unit: u32)
        = |gl| gl.select_texture_coord_set_sgis(named(unit)?);
    /// Says how many sets of texture coordinates each vertex has in [`interleaved_arrays`](Self::interleaved_arrays).
    "glInterleavedTextureCoordSetsSGIS" fn interleaved_texture_coord_sets_sgis(sets: u32);
}
