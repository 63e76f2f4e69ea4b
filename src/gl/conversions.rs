//! Which of the state tracker's types each of this crate's own enums can be passed as.

use afterglow_state_tracker::objects::program::{assembly, ati};
use afterglow_state_tracker::objects::{framebuffer, texture};
use afterglow_state_tracker::{AnyEnum, commands, pixel, state};

use super::*;

conversions! {
    ArrayPointerName => commands::PointerName;
    Attachment => AnyEnum;
    Attachment => framebuffer::AttachmentPoint;
    ColorBuffer => framebuffer::ColorBuffer;
    ColorMaterial => state::MaterialParam;
    CoordinatesAti => ati::Coordinates;
    Filter => framebuffer::BlitFilter;
    ImageTarget => AnyEnum;
    ImageTarget => texture::ImageTarget;
    InternalFormat => pixel::InternalFormat;
    LogicOp => afterglow_shader::LogicOp;
    ObjectParameterName => commands::ObjectParam;
    OpAti => ati::Op;
    ProgramArbName => AnyEnum;
    ProgramTarget => assembly::ProgramTarget;
    StateName => AnyEnum;
    SwizzleAti => ati::Swizzle;
    TextureTarget => texture::TextureTarget;
}
