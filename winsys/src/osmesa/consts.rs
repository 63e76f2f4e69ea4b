//! The numbers of `GL/osmesa.h`, without their prefix.

pub const BGRA: u32 = 0x1;
pub const ARGB: u32 = 0x2;
pub const BGR: u32 = 0x4;
pub const RGB_565: u32 = 0x5;
pub use afterglow_state_tracker::consts::{RGB, RGBA};

pub const ROW_LENGTH: i32 = 0x10;
pub const Y_UP: i32 = 0x11;

pub const WIDTH: i32 = 0x20;
pub const HEIGHT: i32 = 0x21;
pub const FORMAT: i32 = 0x22;
pub const TYPE: i32 = 0x23;
pub const MAX_WIDTH: i32 = 0x24;
pub const MAX_HEIGHT: i32 = 0x25;

pub const DEPTH_BITS: i32 = 0x30;
pub const STENCIL_BITS: i32 = 0x31;
pub const ACCUM_BITS: i32 = 0x32;
pub const PROFILE: i32 = 0x33;
pub const CORE_PROFILE: i32 = 0x34;
pub const COMPAT_PROFILE: i32 = 0x35;
pub const CONTEXT_MAJOR_VERSION: i32 = 0x36;
pub const CONTEXT_MINOR_VERSION: i32 = 0x37;
