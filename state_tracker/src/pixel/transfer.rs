//! The pixel transfer modes, and the operations that they control (sections 3.6.3 and 3.6.5).

use std::borrow::Cow;

use afterglow_renderer::{Aspect, CurveOutput, Curves};

use super::map::Maps;
use super::{PixelClass, PixelFormat, PixelMap};
use crate::base::{ParamName, Params};

gl_enum! {
    /// A parameter of `glPixelTransfer` (table 3.2).
    pub enum PixelTransferParameter {
        MapColor = MAP_COLOR,
        MapStencil = MAP_STENCIL,
        IndexShift = INDEX_SHIFT,
        IndexOffset = INDEX_OFFSET,
        RedScale = RED_SCALE,
        GreenScale = GREEN_SCALE,
        BlueScale = BLUE_SCALE,
        AlphaScale = ALPHA_SCALE,
        DepthScale = DEPTH_SCALE,
        RedBias = RED_BIAS,
        GreenBias = GREEN_BIAS,
        BlueBias = BLUE_BIAS,
        AlphaBias = ALPHA_BIAS,
        DepthBias = DEPTH_BIAS,
        HiScale = HI_SCALE_NV,
        LoScale = LO_SCALE_NV,
        DsScale = DS_SCALE_NV,
        DtScale = DT_SCALE_NV,
        MagnitudeScale = MAGNITUDE_SCALE_NV,
        VibranceScale = VIBRANCE_SCALE_NV,
        HiBias = HI_BIAS_NV,
        LoBias = LO_BIAS_NV,
        DsBias = DS_BIAS_NV,
        DtBias = DT_BIAS_NV,
        MagnitudeBias = MAGNITUDE_BIAS_NV,
        VibranceBias = VIBRANCE_BIAS_NV,
    }
}

impl ParamName for PixelTransferParameter {}

/// The maps of red, green, blue and alpha.
const COLOR_MAPS: [PixelMap; 4] = [PixelMap::RToR, PixelMap::GToG, PixelMap::BToB, PixelMap::AToA];

/// What `glPixelTransfer` sets. Unlike the maps, it belongs to `GL_PIXEL_MODE_BIT`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TransferModes {
    pub map_color: bool,
    pub map_stencil: bool,
    pub index_shift: i32,
    pub index_offset: i32,
    pub scale: [f32; 4],
    pub bias: [f32; 4],
    pub depth_scale: f32,
    pub depth_bias: f32,
    /// For `HI` and `LO`, and then for `DS`, `DT`, the magnitude and the vibrance (`NV_texture_shader`).
    pub shader_scale: [f32; 6],
    pub shader_bias: [f32; 6],
}

impl Default for TransferModes {
    fn default() -> Self {
        Self {
            map_color: false,
            map_stencil: false,
            index_shift: 0,
            index_offset: 0,
            scale: [1.0; 4],
            bias: [0.0; 4],
            depth_scale: 1.0,
            depth_bias: 0.0,
            shader_scale: [1.0; 6],
            shader_bias: [0.0; 6],
        }
    }
}

impl TransferModes {
    pub fn set(&mut self, name: PixelTransferParameter, value: Params) {
        use PixelTransferParameter::*;
        match name {
            MapColor => self.map_color = value.boolean(),
            MapStencil => self.map_stencil = value.boolean(),
            IndexShift => self.index_shift = value.int(),
            IndexOffset => self.index_offset = value.int(),
            RedScale => self.scale[0] = value.float(),
            GreenScale => self.scale[1] = value.float(),
            BlueScale => self.scale[2] = value.float(),
            AlphaScale => self.scale[3] = value.float(),
            RedBias => self.bias[0] = value.float(),
            GreenBias => self.bias[1] = value.float(),
            BlueBias => self.bias[2] = value.float(),
            AlphaBias => self.bias[3] = value.float(),
            DepthScale => self.depth_scale = value.float(),
            DepthBias => self.depth_bias = value.float(),
            HiScale | LoScale | DsScale | DtScale | MagnitudeScale | VibranceScale => {
                self.shader_scale[name as usize - HiScale as usize] = value.float();
            }
            HiBias | LoBias | DsBias | DtBias | MagnitudeBias | VibranceBias => {
                self.shader_bias[name as usize - HiBias as usize] = value.float();
            }
        }
    }
}

/// The pixel transfer operations in force.
#[derive(Clone, Debug, Default)]
pub struct PixelTransfer {
    pub(crate) modes: TransferModes,
    pub(crate) maps: Maps,
}

impl PixelTransfer {
    /// Whether the operations can change pixels of a kind.
    pub fn affects(&self, class: PixelClass) -> bool {
        let modes = &self.modes;
        match class {
            PixelClass::Color => modes.map_color || modes.scale != [1.0; 4] || modes.bias != [0.0; 4],
            PixelClass::ColorIndex => true,
            PixelClass::Depth => modes.depth_scale != 1.0 || modes.depth_bias != 0.0,
            PixelClass::Stencil => modes.map_stencil || modes.index_shift != 0 || modes.index_offset != 0,
            PixelClass::DepthStencil => self.affects(PixelClass::Depth) || self.affects(PixelClass::Stencil),
        }
    }

    /// The operations on pixels of `format`. The inputs of texture shaders have a scale and a bias of their own, and no maps.
    pub(crate) fn for_format(&self, format: PixelFormat) -> Cow<'_, Self> {
        if !format.is_for_texture_shaders() {
            return Cow::Borrowed(self);
        }
        let first = if format == PixelFormat::Hilo { 0 } else { 2 };
        let own = |all: [f32; 6]| std::array::from_fn(|channel| all[first + channel]);
        let modes = TransferModes {
            scale: own(self.modes.shader_scale),
            bias: own(self.modes.shader_bias),
            ..TransferModes::default()
        };
        Cow::Owned(Self { modes, maps: Maps::default() })
    }

    /// The operations on one aspect of a framebuffer's pixels, as the GPU applies them, unless they change nothing.
    /// Colours are clamped to [0, 1] if they are not bound for an image that `is_float`.
    pub(crate) fn curves(&self, aspect: Aspect, is_float: bool) -> Option<Curves> {
        let modes = &self.modes;
        match aspect {
            Aspect::Color if self.affects(PixelClass::Color) => {
                let output = match (modes.map_color, is_float) {
                    (true, _) => CurveOutput::Mapped(COLOR_MAPS.map(|map| self.maps.get(map))),
                    (false, true) => CurveOutput::Unclamped,
                    (false, false) => CurveOutput::Clamped,
                };
                Some(Curves { scale: modes.scale, bias: modes.bias, output })
            }
            Aspect::Depth if self.affects(PixelClass::Depth) => {
                let output = CurveOutput::Clamped;
                Some(Curves { scale: [modes.depth_scale; 4], bias: [modes.depth_bias; 4], output })
            }
            // There are so few stencil indices that one table holds the shift, the offset and the map.
            Aspect::Stencil if self.affects(PixelClass::Stencil) => {
                let entry = |index: u8| f32::from(self.stencil(index.into()) as u8) / f32::from(u8::MAX);
                let red = (0..=u8::MAX).map(entry).collect();
                let output = CurveOutput::Mapped([red, vec![0.0], vec![0.0], vec![0.0]]);
                Some(Curves { scale: [1.0; 4], bias: [0.0; 4], output })
            }
            _ => None,
        }
    }

    pub(super) fn color(&self, color: [f32; 4]) -> [f32; 4] {
        std::array::from_fn(|channel| {
            let component = color[channel] * self.modes.scale[channel] + self.modes.bias[channel];
            if self.modes.map_color { self.maps.at_component(COLOR_MAPS[channel], component) as f32 } else { component }
        })
    }

    pub(super) fn depth(&self, depth: f32) -> f32 {
        depth * self.modes.depth_scale + self.modes.depth_bias
    }

    pub(super) fn color_of_index(&self, index: i64) -> [f32; 4] {
        let index = self.shift_and_offset(index);
        [PixelMap::IToR, PixelMap::IToG, PixelMap::IToB, PixelMap::IToA]
            .map(|map| self.maps.at_index(map, index) as f32)
    }

    /// A colour index that is to stay one.
    pub(crate) fn color_index(&self, index: i64) -> i64 {
        let index = self.shift_and_offset(index);
        if self.modes.map_color { self.maps.at_index(PixelMap::IToI, index) as i64 } else { index }
    }

    pub(super) fn stencil(&self, index: i64) -> i64 {
        let index = self.shift_and_offset(index);
        if self.modes.map_stencil { self.maps.at_index(PixelMap::SToS, index) as i64 } else { index }
    }

    fn shift_and_offset(&self, index: i64) -> i64 {
        let bits = self.modes.index_shift.unsigned_abs();
        let shifted = if self.modes.index_shift > 0 { index.unbounded_shl(bits) } else { index.unbounded_shr(bits) };
        shifted.wrapping_add(self.modes.index_offset.into())
    }
}
