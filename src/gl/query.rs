//! Questions about the state.

use afterglow_state_tracker::get;
use afterglow_state_tracker::{AnyEnum, Enumerant};

use super::Capability;

enums! {
    /// A string that describes the implementation.
    pub enum StringName {
        Vendor = VENDOR, Renderer = RENDERER, Version = VERSION, ShadingLanguageVersion = SHADING_LANGUAGE_VERSION,
        Extensions = EXTENSIONS,
    }
}

commands! {
    "glIsEnabled" fn is_enabled(capability: Capability) -> bool = |gl| gl.is_enabled(capability.name());
    "glGetString" fn get_string(name: StringName) -> String
        = |gl| Ok(gl.get_string(get::StringName::parse(name as u32)?)?.to_string_lossy().into_owned());
    /// `name` is any of GL's numbers for state, such as [`glow::VIEWPORT`].
    "glGetIntegerv" fn get_integers(name: u32) -> Vec<i32> = |gl| Ok(gl.get(AnyEnum(name))?.ints());
    /// `name` is any of GL's numbers for state, such as [`glow::COLOR_CLEAR_VALUE`].
    "glGetFloatv" fn get_floats(name: u32) -> Vec<f32> = |gl| Ok(gl.get(AnyEnum(name))?.floats());
}
