//! The lookup tables of pixel transfer (section 3.6.3).

use crate::base::{Enumerant, Number, Result};

/// The most entries in a pixel map.
pub const MAX_PIXEL_MAP_TABLE: usize = 256;

numbered_gl_enum! {
    /// A lookup table of pixel transfer.
    pub enum PixelMap {
        IToI = PIXEL_MAP_I_TO_I,
        SToS = PIXEL_MAP_S_TO_S,
        IToR = PIXEL_MAP_I_TO_R,
        IToG = PIXEL_MAP_I_TO_G,
        IToB = PIXEL_MAP_I_TO_B,
        IToA = PIXEL_MAP_I_TO_A,
        RToR = PIXEL_MAP_R_TO_R,
        GToG = PIXEL_MAP_G_TO_G,
        BToB = PIXEL_MAP_B_TO_B,
        AToA = PIXEL_MAP_A_TO_A,
    }
}

impl PixelMap {
    fn takes_index(self) -> bool {
        !matches!(self, Self::RToR | Self::GToG | Self::BToB | Self::AToA)
    }

    fn gives_index(self) -> bool {
        matches!(self, Self::IToI | Self::SToS)
    }

    /// Checks that the map can have `size` entries.
    pub(crate) fn require_size(self, size: usize) -> Result {
        if !(1..=MAX_PIXEL_MAP_TABLE).contains(&size) {
            return Err(invalid_value!("a pixel map has 1 to {MAX_PIXEL_MAP_TABLE} entries, not {size}"));
        }
        if self.takes_index() && !size.is_power_of_two() {
            return Err(invalid_value!("the size of {} must be a power of two, not {size}", self.name()));
        }
        Ok(())
    }

    /// What the map stores for one of the program's numbers.
    pub(crate) fn entry(self, number: impl Number) -> f64 {
        match self {
            Self::IToI => number.widen(),
            Self::SToS => number.widen().round(),
            _ => number.normalized().clamp(0.0, 1.0).into(),
        }
    }
}

/// The entries of every map. No map is empty, and the size of one that takes an index is a power of two.
#[derive(Clone, Debug)]
pub(crate) struct Maps([Vec<f64>; PixelMap::ALL.len()]);

impl Default for Maps {
    fn default() -> Self {
        Self(std::array::from_fn(|_| vec![0.0]))
    }
}

impl Maps {
    pub fn size(&self, map: PixelMap) -> usize {
        self.0[map.index()].len()
    }

    pub(super) fn at_index(&self, map: PixelMap, index: i64) -> f64 {
        self.0[map.index()][index as usize & (self.size(map) - 1)]
    }

    pub(super) fn at_component(&self, map: PixelMap, component: f32) -> f64 {
        self.0[map.index()][(component.clamp(0.0, 1.0) * (self.size(map) - 1) as f32).round() as usize]
    }

    /// Replaces a map. Its size has passed [`PixelMap::require_size`].
    pub fn set(&mut self, map: PixelMap, entries: &[f64]) {
        self.0[map.index()] = entries.to_vec();
    }

    /// A map's entries, as numbers of type `T`.
    pub fn get<T: Number>(&self, map: PixelMap) -> Vec<T> {
        let convert = if map.gives_index() { T::nearest } else { T::denormalized };
        self.0[map.index()].iter().copied().map(convert).collect()
    }
}
