//! `AFTERGLOW_DUMP=DIR`: writes each shader that a program uses to files.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};

use afterglow_shader::ir::Program;
use afterglow_shader::listing::{Form, Listing};
use afterglow_shader::{LinkKey, Stage};

/// Writes both stages in every form, and the state that they are linked under.
pub(crate) fn linked(vertex: &Program, fragment: &Program, key: &LinkKey) {
    dump(|write| {
        write("key", format!("{key:#?}\n").as_bytes())?;
        for stage in [Stage::Vertex, Stage::Fragment] {
            for form in Form::ALL {
                let contents = Listing { vertex, fragment, key }.write(stage, form);
                let extension = format!("{stage:?}.{}", form.extension()).to_lowercase();
                write(&extension, &contents.unwrap_or_else(|error| error.to_string().into()))?;
            }
        }
        Ok(())
    });
}

/// Writes a program's text as it was given, so that `afterglow shader` can read it back.
pub(crate) fn source(extension: &str, text: &[u8]) {
    dump(|write| write(extension, text));
}

/// Lets `files` write files that share the next number, if a dump is wanted.
fn dump(files: impl FnOnce(&dyn Fn(&str, &[u8]) -> std::io::Result<()>) -> std::io::Result<()>) {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    let Some(directory) = &afterglow_settings::get().dump else { return };
    let stem = format!("{}-{:04}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
    let write = |extension: &str, contents: &[u8]| fs::write(directory.join(format!("{stem}.{extension}")), contents);
    if let Err(error) = fs::create_dir_all(directory).and_then(|()| files(&write)) {
        log::warn!("AFTERGLOW_DUMP: cannot write to {}: {error}", directory.display());
    }
}
