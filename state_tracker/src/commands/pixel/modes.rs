//! `glPixelStore`, `glPixelTransfer`, `glPixelMap` and `glPixelZoom` (sections 3.6.1, 3.6.3 and 3.6.4).

use bytemuck::Pod;
use glam::Vec2;

use crate::base::client::{Sink, Source};
use crate::base::{Listed, Number, Params, Result};
use crate::command;
use crate::commands::Context;
use crate::pixel::{PixelMap, PixelStoreParameter, PixelTransferParameter, PixelZoom};

impl Context {
    /// `glPixelStore`
    #[command]
    pub fn pixel_store(&mut self, name: PixelStoreParameter, value: Params) -> Result {
        self.state.pixel.set_store(name, value)
    }

    /// `glPixelTransfer`
    #[command(listed)]
    pub fn pixel_transfer(&mut self, name: PixelTransferParameter, value: Params) -> Result {
        self.state.pixel.transfer.modes.set(name, value);
        Ok(())
    }

    /// `glPixelMap`: `values` holds `size` numbers of type `T`.
    pub fn pixel_map<T: Number + Pod>(&mut self, map: PixelMap, size: usize, values: Source) -> Result<Listed> {
        map.require_size(size)?;
        let bytes = self.objects.pixel_buffers.unpack_bytes(values, size * size_of::<T>(), size_of::<T>())?;
        let bytes = bytes.ok_or_else(|| invalid_value!("the pointer to the map's values is null"))?;
        let numbers = bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>);
        let entries: Vec<f64> = numbers.map(|number| map.entry(number)).collect();
        self.set_pixel_map(map, &entries[..])
    }

    #[command(listed)]
    fn set_pixel_map(&mut self, map: PixelMap, entries: &[f64]) -> Result {
        self.state.pixel.transfer.maps.set(map, entries);
        Ok(())
    }

    /// `glGetPixelMap`: writes the map's entries as numbers of type `T`.
    #[command]
    pub fn get_pixel_map<T: Number + Pod>(&mut self, map: PixelMap, values: Sink) -> Result {
        let entries: Vec<T> = self.state.pixel.transfer.maps.get(map);
        self.objects.pixel_buffers.pack_bytes(values, bytemuck::cast_slice(&entries), size_of::<T>())
    }

    /// `glPixelZoom`
    #[command(listed)]
    pub fn pixel_zoom(&mut self, x: f32, y: f32) -> Result {
        self.state.pixel_zoom = PixelZoom(Vec2::new(x, y));
        Ok(())
    }
}
