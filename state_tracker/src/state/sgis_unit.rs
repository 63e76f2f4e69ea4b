//! The texture units as `SGIS_multitexture` names them.

use super::TextureUnit;
use crate::base::{Enumerant, consts};

/// The first unit in the drivers that Quake's and Half-Life's engines were written for, which had four.
const SHIPPED_TEXTURE0: u32 = 0x835E;
const SHIPPED_UNITS: u32 = 4;

/// A texture unit, by the number that the extension's specification gives it or by the one that games use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SgisUnit {
    /// Which unit it is.
    pub unit: TextureUnit,
    /// Whether the number is the games'. Their drivers had one selector, where the specification has three.
    pub(crate) is_shipped_name: bool,
}

impl SgisUnit {
    /// The specification's name for a unit.
    pub(crate) fn name_of(unit: usize) -> u32 {
        consts::TEXTURE0_SGIS + unit as u32
    }
}

impl Enumerant for SgisUnit {
    fn from_gl(name: u32) -> Option<Self> {
        let is_shipped_name = (SHIPPED_TEXTURE0..SHIPPED_TEXTURE0 + SHIPPED_UNITS).contains(&name);
        let first = if is_shipped_name { SHIPPED_TEXTURE0 } else { consts::TEXTURE0_SGIS };
        Some(Self { unit: TextureUnit::new(name.checked_sub(first)? as usize)?, is_shipped_name })
    }

    fn to_gl(self) -> u32 {
        let index = self.unit.index();
        if self.is_shipped_name { SHIPPED_TEXTURE0 + index as u32 } else { Self::name_of(index) }
    }
}
