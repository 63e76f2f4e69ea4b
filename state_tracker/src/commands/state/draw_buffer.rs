//! The state that each draw buffer has for itself: its colour mask, and whether it is blended (`EXT_draw_buffers2`).

use afterglow_renderer::ColorMask;

use crate::base::{AnyEnum, Result, Value, consts};
use crate::command;
use crate::commands::Context;
use crate::state::{Dirty, mask_value};

gl_enum! {
    /// A capability that each draw buffer has.
    pub enum IndexedCapability {
        Blend = BLEND,
    }
}

impl Context {
    fn draw_buffer_index(&self, index: u32) -> Result<usize> {
        let count = self.device.limits().color_attachments;
        if index < count {
            Ok(index as usize)
        } else {
            Err(invalid_value!("there are {count} draw buffers, so {index} is not one"))
        }
    }

    /// `glColorMaskIndexedEXT`
    #[command(listed)]
    pub fn color_maski(&mut self, index: u32, red: bool, green: bool, blue: bool, alpha: bool) -> Result {
        let mask = ColorMask::from([red, green, blue, alpha]);
        let masks = self.state.color_buffer.masks.with(self.draw_buffer_index(index)?, mask);
        self.dirty.assign(&mut self.state.color_buffer.masks, masks, Dirty::COLOR_BUFFER);
        Ok(())
    }

    /// `glEnableIndexedEXT`
    #[command(listed)]
    pub fn enablei(&mut self, capability: IndexedCapability, index: u32) -> Result {
        let IndexedCapability::Blend = capability;
        let buffers = self.state.enables.blended_buffers() | 1 << self.draw_buffer_index(index)?;
        self.dirty |= self.state.enables.blend(buffers);
        Ok(())
    }

    /// `glDisableIndexedEXT`
    #[command(listed)]
    pub fn disablei(&mut self, capability: IndexedCapability, index: u32) -> Result {
        let IndexedCapability::Blend = capability;
        let buffers = self.state.enables.blended_buffers() & !(1 << self.draw_buffer_index(index)?);
        self.dirty |= self.state.enables.blend(buffers);
        Ok(())
    }

    /// `glIsEnabledIndexedEXT`
    #[command]
    pub fn is_enabledi(&mut self, capability: IndexedCapability, index: u32) -> Result<bool> {
        let IndexedCapability::Blend = capability;
        Ok(self.state.enables.blended_buffers() >> self.draw_buffer_index(index)? & 1 != 0)
    }

    /// `glGetBooleanIndexedvEXT` and `glGetIntegerIndexedvEXT`
    #[command]
    pub fn get_indexed(&mut self, name: AnyEnum, index: u32) -> Result<Value> {
        match name.0 {
            consts::BLEND => self.is_enabledi(IndexedCapability::Blend, index).map(Value::from),
            consts::COLOR_WRITEMASK => {
                Ok(mask_value(self.state.color_buffer.masks.get(self.draw_buffer_index(index)?)))
            }
            _ => Err(invalid_enum!("{name} is not state that each draw buffer has")),
        }
    }
}
