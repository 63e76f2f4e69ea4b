//! The files that a port is built with: the headers, what `-lafterglow` finds, and the pkg-config and CMake packages.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::VERSION;
use super::tree::{LIBRARY, Layout, Tree};
use crate::process::succeed;

/// The headers for every platform, in the repository.
pub const HEADERS: [&str; 4] = [
    "winsys/include/afterglow.h",
    "winsys/include/afterglow_glfw.h",
    "winsys/include/afterglow_sdl2.h",
    "winsys/include/afterglow_sdl3.h",
];
const CMAKE_FILES: [&str; 3] = ["AfterglowConfig.cmake", "AfterglowConfigVersion.cmake", "ReplaceOpenGL.cmake"];

/// Built from `winsys/package/keep.c`, which says what it is for.
const KEEP: &str = "libafterglow_keep.o";

/// The folder, in that of the library, where Afterglow has the names of the libraries that it replaces. Nothing searches
/// it unless a build asks.
const STAND_INS: &str = "afterglow/link";
const REPLACED: [&str; 4] = ["libGL.so", "libGLX.so", "libOpenGL.so", "libOSMesa.so"];

pub fn install(tree: &Tree, layout: &Layout) -> Result<()> {
    for header in HEADERS {
        tree.copy(header, header.trim_start_matches("winsys/"))?;
    }
    // The system may have a header of this name too.
    tree.copy("winsys/package/include/GL/osmesa.h", "include/afterglow/GL/osmesa.h")?;
    let lib = layout.library_folder();
    linker_inputs(tree, &lib)?;
    tree.write(&format!("{lib}/pkgconfig/afterglow.pc"), pkg_config(layout))?;
    cmake_package(tree, &lib)
}

fn linker_inputs(tree: &Tree, lib: &str) -> Result<()> {
    // `ldconfig` passes over a file with this first line, where it would complain of any other that is not a library.
    let script = |inputs: &str| format!("/* GNU ld script */\nINPUT({inputs})\n");
    let mut compiler = Command::new("cc");
    compiler.args(["-c", "-O2", "-fPIC"]).arg(crate::workspace().join("winsys/package/keep.c"));
    succeed(compiler.arg("-o").arg(tree.place(&format!("{lib}/{KEEP}"))?))?;
    tree.write(&format!("{lib}/libafterglow.so"), script(&format!("{KEEP} {LIBRARY}")))?;
    for name in REPLACED {
        tree.write(&format!("{lib}/{STAND_INS}/{name}"), script("-lafterglow"))?;
    }
    Ok(())
}

fn pkg_config(layout: &Layout) -> String {
    let lib = layout.library_folder();
    let (prefix, run_path) = match layout {
        // The loader does not search there, so a port records where the library is.
        Layout::Relocatable => ("${pcfiledir}/../..", " -Wl,-rpath,${libdir}"),
        Layout::Debian(_) => ("/usr", ""),
    };
    format!(
        "prefix={prefix}
libdir=${{prefix}}/{lib}
includedir=${{prefix}}/include
# With these in LDFLAGS, a build's own -lGL and -lOSMesa mean Afterglow.
relink=-L${{libdir}}/{STAND_INS} -L${{libdir}}{run_path} -lafterglow

Name: Afterglow
Description: OpenGL 1.x and 2.1, drawn by wgpu
Version: {VERSION}
Libs: -L${{libdir}}{run_path} -lafterglow
Cflags: -I${{includedir}} -I${{includedir}}/afterglow
"
    )
}

fn cmake_package(tree: &Tree, lib: &str) -> Result<()> {
    let folder = format!("{lib}/cmake/Afterglow");
    let to_prefix = vec![".."; Path::new(&folder).iter().count()].join("/");
    for file in CMAKE_FILES {
        let template = fs::read_to_string(crate::workspace().join("winsys/package/cmake").join(file))?;
        let text = template.replace("@VERSION@", VERSION).replace("@TO_PREFIX@", &to_prefix);
        tree.write(&format!("{folder}/{file}"), text)?;
    }
    Ok(())
}
