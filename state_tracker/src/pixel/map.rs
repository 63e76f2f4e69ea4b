//! `glPixelMap` and `glGetPixelMap` (sections 3.6.3 and 6.1.3).

use bytemuck::Pod;

use crate::client::{Sink, Source};
use crate::{Context, Enumerant, Listed, Number, Result, command};

/// The most entries in a pixel map.
pub const MAX_PIXEL_MAP_TABLE: usize = 256;

gl_enum! {
    /// A lookup table of pixel transfer (table 3.3).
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
        self <= Self::IToA
    }

    fn gives_index(self) -> bool {
        self <= Self::SToS
    }
}

/// The entries of every map. None is empty, and those that take an index have a power of two.
#[derive(Clone, Debug)]
pub(crate) struct Maps([Vec<f64>; PixelMap::ALL.len()]);

impl Default for Maps {
    fn default() -> Self {
        Self(std::array::from_fn(|_| vec![0.0]))
    }
}

impl Maps {
    pub fn size(&self, map: PixelMap) -> usize {
        self.0[map as usize].len()
    }

    pub(super) fn at_index(&self, map: PixelMap, index: i64) -> f64 {
        self.0[map as usize][index as usize & (self.size(map) - 1)]
    }

    pub(super) fn at_component(&self, map: PixelMap, component: f32) -> f64 {
        self.0[map as usize][(component.clamp(0.0, 1.0) * (self.size(map) - 1) as f32).round() as usize]
    }
}

impl Context {
    /// `glPixelMap`: `values` holds `size` numbers of type `T`.
    pub fn pixel_map<T: Number + Pod>(&mut self, map: PixelMap, size: usize, values: Source) -> Result<Listed> {
        if !(1..=MAX_PIXEL_MAP_TABLE).contains(&size) {
            return Err(invalid_value!("a pixel map has 1 to {MAX_PIXEL_MAP_TABLE} entries, not {size}"));
        }
        if map.takes_index() && !size.is_power_of_two() {
            return Err(invalid_value!("the size of {} must be a power of two, not {size}", map.name()));
        }
        let bytes = self.unpack_bytes(values, size * size_of::<T>(), size_of::<T>())?;
        let bytes = bytes.ok_or_else(|| invalid_value!("the pointer to the map's values is null"))?;
        let entry = |value: T| match map {
            PixelMap::IToI => value.widen(),
            PixelMap::SToS => value.widen().round(),
            _ => value.normalized().clamp(0.0, 1.0).into(),
        };
        let entries: Vec<_> = bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).map(entry).collect();
        drop(bytes);
        self.set_pixel_map(map, &entries[..])
    }

    #[command(listed)]
    fn set_pixel_map(&mut self, map: PixelMap, entries: &[f64]) -> Result {
        self.pixel.transfer.maps.0[map as usize] = entries.to_vec();
        Ok(())
    }

    /// `glGetPixelMap`: writes the map's entries as numbers of type `T`.
    #[command]
    pub fn get_pixel_map<T: Number + Pod>(&mut self, map: PixelMap, values: Sink) -> Result {
        let convert = if map.gives_index() { T::nearest } else { T::denormalized };
        let entries: Vec<T> = self.pixel.transfer.maps.0[map as usize].iter().copied().map(convert).collect();
        self.pack_bytes(values, bytemuck::cast_slice(&entries), size_of::<T>())
    }
}
