//! The attribute groups, as `glPushAttrib` names and saves them (section 6.1.15).

use afterglow_renderer::Rect;
use glam::Vec4;

use super::{
    Clamps, ColorBufferState, Combiners, Current, DepthBuffer, Dirty, Enables, Fog, Grids, Hints, Lighting, Line,
    Multisample, Point, Polygon, PolygonStipple, State, StencilBuffer, Texturing, Transform, Viewport,
};
use crate::base::consts;
use crate::pixel::{PixelZoom, TransferModes};

macro_rules! masks {
    ($($(#[$doc:meta])* $name:ident { $($flag:ident = $value:ident,)* })*) => {$(
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct $name: u32 {
                $(#[doc = concat!("`GL_", stringify!($value), "`")] const $flag = consts::$value;)*
            }
        }
    )*};
}

masks! {
    /// A set of the server's attribute groups.
    AttribMask {
        NONE = NONE,
        CURRENT = CURRENT_BIT,
        POINT = POINT_BIT,
        LINE = LINE_BIT,
        POLYGON = POLYGON_BIT,
        POLYGON_STIPPLE = POLYGON_STIPPLE_BIT,
        PIXEL_MODE = PIXEL_MODE_BIT,
        LIGHTING = LIGHTING_BIT,
        FOG = FOG_BIT,
        DEPTH_BUFFER = DEPTH_BUFFER_BIT,
        ACCUM_BUFFER = ACCUM_BUFFER_BIT,
        STENCIL_BUFFER = STENCIL_BUFFER_BIT,
        VIEWPORT = VIEWPORT_BIT,
        TRANSFORM = TRANSFORM_BIT,
        ENABLE = ENABLE_BIT,
        COLOR_BUFFER = COLOR_BUFFER_BIT,
        HINT = HINT_BIT,
        EVAL = EVAL_BIT,
        LIST = LIST_BIT,
        TEXTURE = TEXTURE_BIT,
        SCISSOR = SCISSOR_BIT,
        MULTISAMPLE = MULTISAMPLE_BIT,
    }

    /// A set of the client's attribute groups.
    ClientAttribMask {
        PIXEL_STORE = CLIENT_PIXEL_STORE_BIT,
        VERTEX_ARRAY = CLIENT_VERTEX_ARRAY_BIT,
    }
}

/// Declares [`SavedGroups`], `State::save` and `State::restore`, from a row for each group: its bit, its field of
/// [`State`], and what a change of it makes dirty.
macro_rules! groups {
    ($($group:ident: $field:ident: $type:ty => $($dirty:ident)|*;)*) => {
        /// A copy of some groups' plain values. The fields of the other groups mean nothing.
        #[derive(Default)]
        pub(crate) struct SavedGroups {
            mask: AttribMask,
            enables: Enables,
            clamps: Clamps,
            current: Current,
            grids: Grids,
            transfer_modes: TransferModes,
            $($field: $type,)*
        }

        impl State {
            /// Copies the groups in `mask` to `saved`.
            pub fn save(&mut self, mask: AttribMask, saved: &mut SavedGroups) {
                self.settle_color_material();
                saved.mask = mask;
                saved.enables = self.enables;
                saved.clamps = self.clamps;
                if mask.contains(AttribMask::CURRENT) {
                    saved.current = self.current;
                }
                if mask.contains(AttribMask::EVAL) {
                    saved.grids = self.evaluators.grids;
                }
                if mask.contains(AttribMask::PIXEL_MODE) {
                    saved.transfer_modes = self.pixel.transfer.modes;
                }
                $(if mask.contains(AttribMask::$group) {
                    saved.$field = self.$field;
                })*
            }

            /// Takes back the groups that were saved.
            pub fn restore(&mut self, saved: &SavedGroups) -> Dirty {
                self.settle_color_material();
                let mask = saved.mask;
                let mut dirty = self.enables.restore(&saved.enables, mask);
                dirty |= self.clamps.restore(&saved.clamps, mask);
                if mask.contains(AttribMask::CURRENT) {
                    self.current = saved.current;
                }
                if mask.contains(AttribMask::EVAL) {
                    self.evaluators.grids = saved.grids;
                }
                if mask.contains(AttribMask::PIXEL_MODE) {
                    self.pixel.transfer.modes = saved.transfer_modes;
                }
                $(if mask.contains(AttribMask::$group) && self.$field != saved.$field {
                    self.$field = saved.$field;
                    $(dirty |= Dirty::$dirty;)*
                })*
                dirty
            }
        }
    };
}

groups! {
    POINT: point: Point => POINT;
    LINE: line: Line => LINE;
    POLYGON: polygon: Polygon => POLYGON;
    POLYGON_STIPPLE: polygon_stipple: PolygonStipple => POLYGON_STIPPLE;
    PIXEL_MODE: pixel_zoom: PixelZoom => ;
    LIGHTING: lighting: Lighting => LIGHTING | MATERIAL;
    FOG: fog: Fog => FOG;
    DEPTH_BUFFER: depth_buffer: DepthBuffer => DEPTH_BUFFER;
    ACCUM_BUFFER: accum_clear: Vec4 => ;
    STENCIL_BUFFER: stencil_buffer: StencilBuffer => STENCIL_BUFFER;
    VIEWPORT: viewport: Viewport => VIEWPORT;
    TRANSFORM: transform: Transform => TRANSFORM;
    COLOR_BUFFER: color_buffer: ColorBufferState => COLOR_BUFFER;
    HINT: hints: Hints => ;
    LIST: list_base: u32 => ;
    TEXTURE: texturing: Texturing => TEXTURING | TEXTURES | CONSTANTS;
    TEXTURE: combiners: Combiners => TEXTURING | CONSTANTS;
    SCISSOR: scissor: Rect => SCISSOR;
    MULTISAMPLE: multisample: Multisample => MULTISAMPLE;
}
