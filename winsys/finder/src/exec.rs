//! Stands in front of the C library's ways to start a program, so that each gets Afterglow or a line that says why not.

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_void};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, ptr};

use crate::environment::{self, Environment};
use crate::program;
use crate::symbol::Library;

/// An array of strings that ends with a null pointer.
type Strings = *const *const c_char;
type Exec = unsafe extern "C" fn(*const c_char, Strings, Strings) -> c_int;
type Spawn = unsafe extern "C" fn(*mut c_void, *const c_char, *const c_void, *const c_void, Strings, Strings) -> c_int;

unsafe extern "C" {
    static environ: Strings;
}

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = start;

extern "C" fn start() {
    environment::remember();
    // A child of `fork` may find the loader's lock held, so these are looked up now.
    real_exec(Search::No);
    real_exec(Search::Path);
}

/// Whether a program's bare name is looked for in the folders of `PATH`.
#[derive(Clone, Copy)]
enum Search {
    No,
    Path,
}

/// Whether the program is to take this process's place.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    InPlace,
    AsChild,
}

fn real_exec(search: Search) -> Option<Exec> {
    // SAFETY: both have this type.
    unsafe {
        match search {
            Search::No => function!(Library::Next, execve: Exec),
            Search::Path => function!(Library::Next, execvpe: Exec),
        }
    }
}

fn find(name: &CStr, search: Search) -> PathBuf {
    let name = Path::new(OsStr::from_bytes(name.to_bytes()));
    if matches!(search, Search::No) || name.as_os_str().as_bytes().contains(&b'/') {
        return name.to_owned();
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).map(|folder| folder.join(name)).find(|file| file.is_file()).unwrap_or_default()
}

fn tell(program: &Path, message: &str) {
    // There is nowhere to report a failure.
    let _ = io::stderr().write_all(format!("afterglow: {} {message}\n", program.display()).as_bytes());
}

/// Gets ready to start `program`, and returns its environment if that has to change.
fn prepare(program: &Path, given: Environment, start: Start) -> Option<Vec<CString>> {
    let mut environment = Some(given.clone()).filter(Environment::allows_afterglow)?;
    environment.restore();
    if cfg!(target_pointer_width = "64") && !environment.serves_both_widths() && program::is_32_bit(program) {
        tell(program, "is a 32-bit program, so it gets the system's OpenGL. Install Afterglow's 32-bit driver for it");
        // Its loader would complain of a library of the other width.
        environment.remove_finder();
    } else if program::is_privileged_game(program) {
        // SAFETY: it takes a privilege away from this process and its children, and touches no memory.
        if start == Start::InPlace && unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) } == 0 {
            tell(program, "runs without its setgid or setuid privilege, so it cannot save scores that all users share");
        } else {
            tell(program, "is setgid or setuid, so it gets the system's OpenGL. Give it to `afterglow run` itself");
        }
    }
    (environment != given).then(|| environment.0.into_iter().flat_map(CString::new).collect())
}

/// Calls `run` with the environment that the program is to have in place of `given`.
///
/// # Safety
/// `name` is null or a string, and `given` is null or an array of them.
unsafe fn with_environment(
    name: *const c_char,
    search: Search,
    given: Strings,
    start: Start,
    run: impl FnOnce(Strings) -> c_int,
) -> c_int {
    if name.is_null() {
        return run(given);
    }
    // SAFETY: by this function's contract. No entry after the null pointer is read.
    let (name, variables) = unsafe {
        let entries = (0..).take_while(|_| !given.is_null()).map(|index| given.add(index).read());
        let variables =
            entries.take_while(|entry| !entry.is_null()).map(|entry| CStr::from_ptr(entry).to_bytes().into());
        (CStr::from_ptr(name), Environment(variables.collect()))
    };
    // What is still allocated at the `exec` stays in the parent of a `vfork`, so only a changed environment is kept.
    let changed = prepare(&find(name, search), variables, start);
    let Some(changed) = changed else { return run(given) };
    let pointers = Vec::from_iter(changed.iter().map(|variable| variable.as_ptr()).chain([ptr::null()]));
    run(pointers.as_ptr())
}

/// # Safety
/// The arguments are valid for `execve`.
unsafe fn exec(name: *const c_char, search: Search, arguments: Strings, environment: Strings) -> c_int {
    // SAFETY: they are passed on as they came, but for a valid environment.
    unsafe {
        let run = |environment| real_exec(search).map_or(-1, |exec| exec(name, arguments, environment));
        with_environment(name, search, environment, Start::InPlace, run)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execve(name: *const c_char, arguments: Strings, environment: Strings) -> c_int {
    // SAFETY: the caller keeps the C library's contract.
    unsafe { exec(name, Search::No, arguments, environment) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execv(name: *const c_char, arguments: Strings) -> c_int {
    // SAFETY: as for `execve`, with the process's own environment.
    unsafe { exec(name, Search::No, arguments, environ) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execvp(name: *const c_char, arguments: Strings) -> c_int {
    // SAFETY: as for `execv`.
    unsafe { exec(name, Search::Path, arguments, environ) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execvpe(name: *const c_char, arguments: Strings, environment: Strings) -> c_int {
    // SAFETY: as for `execve`.
    unsafe { exec(name, Search::Path, arguments, environment) }
}

macro_rules! spawn {
    ($($function:ident: $search:expr;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $function(
            child: *mut c_void,
            name: *const c_char,
            actions: *const c_void,
            attributes: *const c_void,
            arguments: Strings,
            environment: Strings,
        ) -> c_int {
            // SAFETY: the symbol has this function's type, and the caller keeps its contract.
            unsafe {
                let Some(spawn) = function!(Library::Next, $function: Spawn) else { return libc::ENOSYS };
                let run = |environment| spawn(child, name, actions, attributes, arguments, environment);
                with_environment(name, $search, environment, Start::AsChild, run)
            }
        }
    )*};
}

spawn! {
    posix_spawn: Search::No;
    posix_spawnp: Search::Path;
}
