//! OSMesa, in `tests/clients/osmesa.c`, which makes its own checks.

use tempfile::TempDir;

use crate::clients::client;
use crate::port::{log_of, port};
use crate::support::afterglow;

/// Runs a case that is built with Afterglow's header and library, and returns its log.
fn relinked(case: &str) -> String {
    let folder = TempDir::new().unwrap();
    let headers = concat!("-I", env!("CARGO_MANIFEST_DIR"), "/winsys/package/include");
    log_of(port(folder.path(), "osmesa.c", &[headers, "-lm", "-pthread"]).arg(case))
}

/// A test for each case: relinked, and then built for the system's OSMesa and given to `afterglow run`.
macro_rules! cases {
    ($($case:ident),*) => {$(
        #[test]
        fn $case() {
            relinked(stringify!($case));
            let folder = TempDir::new().unwrap();
            log_of(client(folder.path(), "osmesa.c", &["-lOSMesa"]).arg(stringify!($case)));
        }
    )*};
}

cases! {
    every_format_and_type_is_written_and_read, rows_have_a_length_and_an_order, depths_are_copied,
    a_freed_buffer_is_left_alone, contexts_take_attributes_and_share, mistakes_are_refused
}

#[test]
fn what_afterglow_lacks_is_logged() {
    let log = relinked("what_afterglow_lacks_is_logged");
    assert!(log.contains("no filter called \"pp_celshade\"") && log.contains("colours stay from 0 to 1"), "{log}");
}

#[test]
fn the_systems_library_ahead_of_afterglow_is_told_of() {
    let folder = TempDir::new().unwrap();
    let mut program = port(folder.path(), "osmesa.c", &["-lm", "-pthread"]);
    let output = program.arg("depths_are_copied").env("LD_PRELOAD", "libOSMesa.so.8").output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && log.contains("libOSMesa is linked ahead of Afterglow"), "{log}");
}

#[test]
fn a_launcher_may_replace_the_library_path() {
    let folder = TempDir::new().unwrap();
    client(folder.path(), "osmesa.c", &["-lOSMesa"]);
    let launcher = ["run", "env", "LD_LIBRARY_PATH=/none", "./client", "depths_are_copied"];
    log_of(afterglow().current_dir(&folder).args(launcher));
}
