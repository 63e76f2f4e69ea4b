//! Which of the state tracker's types each of this crate's own enums can be passed as.

use afterglow_state_tracker::objects::program::{assembly, ati};
use afterglow_state_tracker::objects::{framebuffer, texture};
use afterglow_state_tracker::{AnyEnum, commands, objects, pixel, state, vertices};

use super::*;

conversions! {
    ArrayPointerName => commands::PointerName;
    Attachment => AnyEnum;
    Attachment => framebuffer::AttachmentPoint;
    BlendFactor => state::BlendFactor;
    BlendOp => afterglow_renderer::BlendOp;
    BufferTarget => objects::BufferTarget;
    BufferUsage => objects::BufferUsage;
    Capability => state::Capability;
    Capability => commands::IndexedCapability;
    ClampMode => state::ClampMode;
    ClampTarget => state::ClampTarget;
    ConditionMode => commands::ConditionMode;
    PrecisionType => commands::PrecisionType;
    ClientArray => vertices::ClientArray;
    ColorBuffer => framebuffer::ColorBuffer;
    ColorMaterial => state::MaterialParam;
    Compare => afterglow_renderer::Compare;
    ComponentType => vertices::ComponentType;
    CoordinatesAti => ati::Coordinates;
    Face => state::Face;
    Filter => framebuffer::BlitFilter;
    ImageTarget => AnyEnum;
    ImageTarget => texture::ImageTarget;
    IndexType => vertices::IndexType;
    InternalFormat => pixel::InternalFormat;
    ListMode => commands::ListMode;
    LogicOp => afterglow_shader::LogicOp;
    MapQuery => state::MapQuery;
    MatrixMode => state::MatrixMode;
    ObjectParameterName => commands::ObjectParam;
    OpAti => ati::Op;
    PixelFormat => pixel::PixelFormat;
    PixelType => pixel::PixelType;
    PolygonMode => state::PolygonMode;
    Primitive => vertices::Primitive;
    ProgramArbName => AnyEnum;
    ProgramTarget => assembly::ProgramTarget;
    ShadeModel => state::ShadeModel;
    StateName => AnyEnum;
    StencilOp => afterglow_renderer::StencilOp;
    SwizzleAti => ati::Swizzle;
    TexCoordName => state::TexCoordName;
    TextureTarget => texture::TextureTarget;
    Winding => afterglow_renderer::Winding;
}
