//! `glGetString` (section 6.1.11).

use std::collections::BTreeSet;
use std::ffi::{CStr, CString};

use parking_lot::Mutex;

use crate::base::{Profile, Result};
use crate::command;
use crate::commands::Context;

/// The extensions, a line each, under their years. They are oldest first, for the programs that keep only the start
/// of the string.
const EXTENSIONS: &str = include_str!("../../../extensions.txt");

/// The same for OpenGL ES 1.1, with its core additions.
const ES1_EXTENSIONS: &str = include_str!("../../../extensions-es.txt");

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

/// The names on the lines of `list`, up to the end of `last_year`. Each year's names follow a line that gives the year.
fn extension_string(list: &str, last_year: Option<u32>) -> &'static CStr {
    let is_too_late = |line: &str| line.parse::<u32>().ok().zip(last_year).is_some_and(|(year, last)| year > last);
    let allowed = list.lines().take_while(|line| !is_too_late(line));
    let names = allowed.filter(|line| line.starts_with("GL_"));
    // The specification of WGL_EXT_swap_control puts its name in GL's string too, and old games look for it there.
    let on_windows = cfg!(windows).then_some("WGL_EXT_swap_control");
    // The last name is followed by a space too, because some programs search for a name with a space after it.
    intern(names.chain(on_windows).flat_map(|name| [name, " "]).collect())
}

impl Context {
    /// `glGetString`
    #[command]
    pub fn get_string(&mut self, name: StringName) -> Result<&CStr> {
        let info = self.device.info();
        let is_es = self.profile() == Profile::OpenGlEs1;
        Ok(match name {
            StringName::Vendor => c"Afterglow",
            StringName::Renderer => intern(format!("Afterglow on {} ({})", info.adapter, info.backend)),
            StringName::Version if is_es => c"OpenGL ES-CM 1.1",
            StringName::Version => intern(format!("2.1 Afterglow {}", env!("CARGO_PKG_VERSION"))),
            StringName::ShadingLanguageVersion => c"1.20",
            StringName::Extensions if is_es => extension_string(ES1_EXTENSIONS, self.options.extension_year),
            StringName::Extensions => extension_string(EXTENSIONS, self.options.extension_year),
            StringName::ProgramErrorString => self.objects.programs.assembly.error_string(),
        })
    }
}
