//! Wine's Direct3D 9 on the Linux driver. It has paths for NVIDIA's extensions, which must draw what its GLSL draws.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::server::Wine;
use crate::cross::folder;
use crate::cross::target::Target;
use crate::pictures::{Tolerance, compare};
use crate::process::succeed;
use crate::tally::{Tally, client};

/// The paths round differently, and a dependent lookup magnifies that.
const TOLERANCE: Tolerance = Tolerance { channel: 4, pixels: 0.002 };

/// One of the ways in which Wine draws, and what makes it choose that.
struct Route {
    name: &'static str,
    shader_backend: &'static str,
    hidden_extensions: &'static str,
    /// What the trace of Wine's OpenGL calls has only if it took this route.
    call: &'static str,
}

const GLSL: Route =
    Route { name: "glsl", shader_backend: "glsl", hidden_extensions: "", call: "glUniform4fv location" };

const COMBINERS: Route = Route {
    name: "combiners",
    shader_backend: "none",
    hidden_extensions: "GL_ARB_fragment_program GL_ARB_fragment_shader GL_ATI_fragment_shader",
    call: "glCombinerOutputNV stage",
};

/// Assembly can express the third shader model only with NVIDIA's options. Without them, Wine refuses the shaders.
const OPTIONS: Route =
    Route { name: "options", shader_backend: "arb", hidden_extensions: "", call: "glProgramEnvParameter" };

pub fn test(tally: &mut Tally, wine: &Wine, afterglow: &Path) -> Result<()> {
    let folder = folder("direct3d")?;
    fs::create_dir_all(&folder)?;
    let mut compiler = Target::Win64.compiler(&folder);
    succeed(compiler.arg(client("windows/d3d9.c")).args(["-od3d9.exe", "-ld3d9", "-ld3dx9_43", "-lopengl32"]))?;

    let draw = |scene: &str, route: &Route| {
        let file = format!("{scene}.{}.ppm", route.name);
        let mut command = wine.run_on_linux_driver(afterglow, &folder, "d3d9.exe");
        command.args([scene, &file]).env("WINEDEBUG", "-all,+opengl,+wgl");
        command.env("WINE_D3D_CONFIG", format!("shader_backend={}", route.shader_backend));
        let output = command.env("AFTERGLOW_HIDE_EXTENSIONS", route.hidden_extensions).output()?;
        let trace = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "it fails: {}", trace.lines().last().unwrap_or_default());
        ensure!(trace.contains("Afterglow on "), "Afterglow did not load");
        ensure!(trace.contains(route.call), "Wine did not take its path for {}", route.name);
        Ok(fs::read(folder.join(file))?)
    };
    for (scene, route) in [("stages", COMBINERS), ("shaders", OPTIONS)] {
        tally.test(&format!("direct3d {}", route.name), || {
            compare(&draw(scene, &route)?, &draw(scene, &GLSL)?, &TOLERANCE)
        });
    }
    Ok(())
}
