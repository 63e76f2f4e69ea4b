//! `glGetString` (section 6.1.11).

use std::collections::BTreeSet;
use std::ffi::{CStr, CString};

use parking_lot::Mutex;

use crate::base::{Identity, Profile, Result};
use crate::command;
use crate::commands::Context;

/// The specifications of these put their names in GL's string too, and old games look for them only there.
const WINDOW_SYSTEM_EXTENSIONS: &[&str] =
    if cfg!(windows) { &["WGL_3DFX_gamma_control", "WGL_EXT_swap_control"] } else { &[] };

numbered_gl_enum! {
    /// A string that describes the implementation, or the last assembly program's fault.
    pub enum StringName {
        Vendor = VENDOR,
        Renderer = RENDERER,
        Version = VERSION,
        ShadingLanguageVersion = SHADING_LANGUAGE_VERSION,
        Extensions = EXTENSIONS,
        ProgramErrorString = PROGRAM_ERROR_STRING_ARB,
    }
}

/// One lasting copy of `text`. Programs keep these strings after the context that gave them is gone.
fn intern(text: String) -> &'static CStr {
    static STRINGS: Mutex<BTreeSet<&CStr>> = Mutex::new(BTreeSet::new());
    let text = CString::new(text).unwrap_or_default();
    let mut strings = STRINGS.lock();
    if let Some(&known) = strings.get(&*text) {
        return known;
    }
    let text = &*Box::leak(text.into_boxed_c_str());
    strings.insert(text);
    text
}

fn extension_string(identity: &Identity, profile: Profile) -> String {
    let own = Identity::own_extensions(profile, identity.extension_year);
    identity.extension_string(own.chain(WINDOW_SYSTEM_EXTENSIONS.iter().copied()), "GL_")
}

impl Context {
    /// `glGetString`
    #[command]
    pub fn get_string(&mut self, name: StringName) -> Result<&CStr> {
        let info = self.device.info();
        let profile = self.profile();
        let identity = &self.options.identity;
        Ok(match name {
            StringName::Vendor if let Some(vendor) = &identity.vendor => intern(vendor.clone()),
            StringName::Renderer if let Some(renderer) = &identity.renderer => intern(renderer.clone()),
            StringName::Version if let Some(version) = &identity.version => intern(version.clone()),
            StringName::Vendor => c"Afterglow",
            StringName::Renderer => intern(format!("Afterglow on {} ({})", info.adapter, info.backend)),
            StringName::Version if profile == Profile::OpenGlEs1 => c"OpenGL ES-CM 1.1",
            StringName::Version if profile == Profile::OpenGlEs2 => {
                intern(format!("OpenGL ES 2.0 Afterglow {}", env!("CARGO_PKG_VERSION")))
            }
            StringName::ShadingLanguageVersion if profile == Profile::OpenGlEs2 => c"OpenGL ES GLSL ES 1.00",
            StringName::Version => intern(format!("2.1 Afterglow {}", env!("CARGO_PKG_VERSION"))),
            StringName::ShadingLanguageVersion => c"1.20",
            StringName::Extensions => intern(extension_string(identity, profile)),
            StringName::ProgramErrorString => self.objects.programs.assembly.error_string(),
        })
    }
}
