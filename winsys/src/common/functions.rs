//! The OpenGL functions that a program is given, once the player has hidden some extensions and added others.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::LazyLock;

use afterglow_gl_api::{ExtensionFunction, extension_functions};
use afterglow_state_tracker::{Identity, Profile};

use super::ffi::ProcAddress;

/// How the settings change one function.
#[derive(Clone, Copy)]
enum Change {
    Hidden,
    Added(ExtensionFunction),
}

static CHANGES: LazyLock<BTreeMap<&str, Change>> =
    LazyLock::new(|| changes(&afterglow_process::identity(afterglow_settings::get())));

/// The address of an OpenGL function, unless Afterglow lacks it or the player hides it.
///
/// While a context of OpenGL ES is current, that API's functions are found too.
pub fn address(name: &str) -> Option<ProcAddress> {
    match afterglow_gl_api::current_profile() {
        None | Some(Profile::OpenGl) => find(name, afterglow_gl_api::proc_address),
        Some(Profile::OpenGlEs1 | Profile::OpenGlEs2) => address_with_es(name),
    }
}

/// The same for a function of any of the APIs, whichever is current.
pub fn address_with_es(name: &str) -> Option<ProcAddress> {
    find(name, afterglow_gl_api::proc_address_with_es)
}

fn find(name: &str, lookup: fn(&str) -> Option<NonNull<c_void>>) -> Option<ProcAddress> {
    let own = |name| lookup(name).map(|address| address.as_ptr().cast_const());
    match CHANGES.get(name) {
        None => own(name),
        Some(Change::Hidden) => None,
        Some(Change::Added(added)) => own(added.canonical).or_else(|| own(name)).or_else(|| idle(added.stack_words)),
    }
}

/// Whether the player hides the function.
#[cfg(target_os = "linux")]
pub fn is_hidden(name: &str) -> bool {
    matches!(CHANGES.get(name), Some(Change::Hidden))
}

fn changes(identity: &Identity) -> BTreeMap<&'static str, Change> {
    let mut changes = BTreeMap::new();
    if identity.hidden_extensions.is_empty() && identity.added_extensions.is_empty() {
        return changes;
    }
    let (hidden, shown): (Vec<_>, Vec<_>) =
        Identity::own_extensions(Profile::OpenGl, None).partition(|name| identity.hides(name));
    for function in extension_functions().filter(|function| hidden.contains(&function.extension)) {
        changes.insert(function.name, Change::Hidden);
    }
    // Two extensions may share a function, which then stays as long as either does.
    for function in extension_functions() {
        if identity.adds(function.extension) {
            changes.insert(function.name, Change::Added(function));
        } else if shown.contains(&function.extension) {
            changes.remove(function.name);
        }
    }
    changes
}

/// A function that does nothing and returns 0. On 32-bit Windows it has to remove its own arguments from the stack.
fn idle(stack_words: usize) -> Option<ProcAddress> {
    extern "system" fn without_arguments() -> u64 {
        0
    }
    #[repr(C)]
    struct Arguments<const WORDS: usize>([u32; WORDS]);
    extern "system" fn with_arguments<const WORDS: usize>(_: Arguments<WORDS>) -> u64 {
        0
    }
    macro_rules! table {
        ($($words:literal)*) => { [without_arguments as ProcAddress, $(with_arguments::<$words> as ProcAddress),*] };
    }
    let removes_arguments = cfg!(all(windows, target_arch = "x86"));
    let functions = table!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20);
    functions.get(if removes_arguments { stack_words } else { 0 }).copied()
}
