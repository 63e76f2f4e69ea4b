//! Builds the game in `tests/clients/ports/` against an installed package, in each way that docs/porting.md gives.
//!
//! The game itself checks that Afterglow is its renderer, and that its picture is right.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::User;
use crate::cross::{folder, script};
use crate::process::{output, succeed};
use crate::tally::client;
use crate::weston::Weston;

/// A way to build the game, as arguments of the compiler that the shell expands.
struct Route {
    arguments: &'static str,
    /// Whether the toolkit has a Wayland back end in Debian's usual package.
    has_wayland: bool,
}

const fn on_x11(arguments: &'static str) -> Route {
    Route { arguments, has_wayland: false }
}

const fn on_both(arguments: &'static str) -> Route {
    Route { arguments, has_wayland: true }
}

/// `$AFTERGLOW`, `$SDL1`, `$SDL2` and `$SDL3` are each library's flags, and `$RELINK` is pkg-config's variable `relink`.
const ROUTES: &[Route] = &[
    // The toolkit makes the context.
    on_x11("xlib.c $AFTERGLOW"),
    on_x11("sdl1.c $SDL1 $AFTERGLOW"),
    on_both("sdl.c $SDL2 $AFTERGLOW"),
    on_both("sdl.c -DSDL3 $SDL3 $AFTERGLOW"),
    on_x11("glfw.c -lglfw $AFTERGLOW"),
    on_x11("glfw.c -DTHROUGH_EGL -lglfw $AFTERGLOW"),
    on_x11("glut.c -DWITH_GLU -lglut -lGLU $AFTERGLOW"),
    on_x11("glut.c -DWITH_GLU -lglut -lGLU -lGL $AFTERGLOW"),
    on_x11("xlib.c $RELINK -lGL"),
    on_both("sdl.c -DWITH_GLEW $SDL2 -lGLEW $AFTERGLOW"),
    on_both("sdl.c -DWITH_GLAD $GLAD $SDL2 $AFTERGLOW"),
    on_both("sdl.c -DWITH_EPOXY $SDL2 -lepoxy $AFTERGLOW"),
    // Afterglow makes it.
    on_both("sdl.c -DOWN_CONTEXT $SDL2 $AFTERGLOW"),
    on_both("sdl.c -DOWN_CONTEXT -DSDL3 $SDL3 $AFTERGLOW"),
    on_x11("glfw.c -DOWN_CONTEXT -lglfw $AFTERGLOW"),
    on_x11("offscreen.c -DWITH_GLEW $AFTERGLOW -lGLEW"),
    on_x11("offscreen.c -DWITH_GLEW -DWITH_GLU -lGLEW -lGLU -lGL $AFTERGLOW"),
    on_x11("offscreen.c -DWITH_GLAD $GLAD $AFTERGLOW"),
    on_x11("offscreen.c -DWITH_EPOXY -lepoxy $AFTERGLOW"),
    on_x11("memory.c -DWITH_GLEW -DWITH_GLU -lGLEW -lGLU $AFTERGLOW"),
];

pub fn install_packages() -> Result<()> {
    let toolkits = ["libsdl1.2-dev", "libsdl2-dev", "libglfw3-dev", "libglut-dev"];
    let loaders = ["libglew-dev", "libepoxy-dev", "python3-glad", "libglu1-mesa-dev"];
    crate::install_packages(&[&toolkits[..], &loaders, &["cmake", "make", "libosmesa6-dev", "weston"]].concat())
}

/// Tries every route. `lib` is the folder of the library.
pub fn try_all(user: &User, prefix: &Path, lib: &Path) -> Result<()> {
    let porter = Porter::new(user, lib)?;
    let weston = Weston::in_window(user.display, user.home.path(), [640, 480]);
    for Route { arguments, has_wayland } in ROUTES {
        porter.compile(&format!("-o game game.c {arguments}"))?;
        succeed(&mut porter.game()).with_context(|| format!("{arguments}, on X11"))?;
        if *has_wayland {
            let mut game = porter.game();
            // It keeps `DISPLAY`, through which it sees what Weston shows.
            weston.serve(&mut game).envs([("SDL_VIDEODRIVER", "wayland"), ("SDL_VIDEO_DRIVER", "wayland")]);
            succeed(&mut game).with_context(|| format!("{arguments}, on Wayland"))?;
        }
    }
    porter.try_children(prefix).context("a port's children")?;
    porter.try_plug_in().context("a plug-in")?;
    porter.try_shipping(lib).context("beside the executable")?;
    try_cmake(user, prefix, lib)
}

/// Builds a CMake project that has not been changed, and one that finds Afterglow.
pub fn try_cmake(user: &User, prefix: &Path, lib: &Path) -> Result<()> {
    let sources = copy_sources(user)?;
    let unchanged = [format!("-C{}", lib.join("cmake/Afterglow/ReplaceOpenGL.cmake").display())];
    let changed = ["-DFIND_AFTERGLOW=1".to_owned(), format!("-DCMAKE_PREFIX_PATH={}", prefix.display())];
    for (options, programs) in [(&unchanged[..], &["game"][..]), (&changed, &["game", "own_context"])] {
        let build = tempfile::tempdir_in(&user.home)?;
        output(user.command("cmake").args(options).arg("-S").arg(sources.join("cmake")).arg("-B").arg(build.path()))?;
        output(user.command("cmake").arg("--build").arg(build.path()))?;
        for program in programs {
            succeed(&mut user.command(build.path().join(program)))
                .with_context(|| format!("CMake with {options:?}"))?;
        }
    }
    Ok(())
}

/// Copies the game out of the checkout, and returns its folder.
fn copy_sources(user: &User) -> Result<PathBuf> {
    succeed(user.command("cp").arg("-R").args([client("ports"), client("x11.h")]).arg("."))?;
    Ok(user.path("ports"))
}

/// A user who has the game's source.
struct Porter<'a> {
    user: &'a User<'a>,
    folder: PathBuf,
    /// The variables that [`ROUTES`] names.
    flags: Vec<(&'static str, String)>,
}

impl<'a> Porter<'a> {
    fn new(user: &'a User, lib: &Path) -> Result<Self> {
        let sdl3 = folder("sdl3")?;
        succeed(script("fetch_sdl3").arg(&sdl3))?;
        let sdl3 = sdl3.display();
        let folder = copy_sources(user)?;
        let generate =
            "glad --quiet --out-path glad --api gl:compatibility=2.1 --extensions= --reproducible c --loader";
        succeed(user.command("sh").current_dir(&folder).args(["-c", generate]))?;

        let ask = |arguments: &[&str]| {
            output(user.command("pkg-config").env("PKG_CONFIG_PATH", lib.join("pkgconfig")).args(arguments))
        };
        let flags = vec![
            ("AFTERGLOW", ask(&["--cflags", "--libs", "afterglow"])?),
            ("RELINK", ask(&["--variable=relink", "afterglow"])?),
            ("SDL1", ask(&["--cflags", "--libs", "sdl"])?),
            ("SDL2", ask(&["--cflags", "--libs", "sdl2"])?),
            ("SDL3", format!("-I{sdl3}/include {sdl3}/lib/libSDL3.so -Wl,-rpath,{sdl3}/lib")),
            ("GLAD", "-Iglad/include glad/src/gl.c".to_owned()),
        ];
        Ok(Self { user, folder, flags })
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.user.command(program);
        command.current_dir(&self.folder);
        command
    }

    fn compile(&self, arguments: &str) -> Result<()> {
        let line = format!("cc -Wall -Wextra -Werror -Wl,--as-needed {arguments} -lX11");
        succeed(self.command("sh").args(["-c", &line]).envs(self.flags.iter().cloned()))
    }

    fn game(&self) -> Command {
        self.command(self.folder.join("game"))
    }

    /// A program that the game starts is left as it would be without Afterglow. `afterglow run` can start the game too.
    fn try_children(&self, prefix: &Path) -> Result<()> {
        self.compile("-o game game.c sdl.c $SDL2 $AFTERGLOW")?;
        let child = "env | sort; glxinfo -B | grep renderer";
        let inside = output(self.game().arg(child))?;
        let outside = output(self.command("sh").args(["-c", child]))?;
        ensure!(inside == outside, "the child has\n{inside}in place of\n{outside}");

        // With a copy of the driver, the process could have two.
        succeed(self.command("cp").arg(prefix.join("lib/afterglow/libafterglow_driver.so")).arg("copy.so"))?;
        succeed(self.command(prefix.join("bin/afterglow")).args(["run", "--driver", "copy.so", "./game"]))
    }

    /// A plug-in that leaves the context to a toolkit takes over its host's GLX. One that makes its own does not.
    fn try_plug_in(&self) -> Result<()> {
        self.compile("-o game host.c")?;
        for (toolkit, takes_over) in [("sdl.c $SDL2", true), ("offscreen.c", false)] {
            self.compile(&format!("-shared -fPIC -o game.so game.c {toolkit} $AFTERGLOW"))?;
            let vendor = output(&mut self.game())?;
            ensure!(vendor.starts_with("Afterglow") == takes_over, "with {toolkit}, the host's GLX is from {vendor}");
        }
        Ok(())
    }

    /// One file is copied to the game's folder: under its own name, and under that of a library that the game was built for.
    fn try_shipping(&self, lib: &Path) -> Result<()> {
        let relinked = format!("sdl.c $SDL2 -L{} -lafterglow", lib.display());
        for (name, arguments) in [
            ("libafterglow.so.0", relinked.as_str()),
            ("libGL.so.1", "sdl.c $SDL2 -lGL"),
            ("libGL.so.1", "glut.c -DWITH_GLU -lglut -lGLU -lGL"),
            ("libOSMesa.so.8", "memory.c -lOSMesa"),
        ] {
            self.compile(&format!("-o game game.c {arguments} -Wl,-rpath,'$ORIGIN'"))?;
            std::fs::copy(lib.join("libafterglow.so.0"), self.folder.join(name))?;
            succeed(&mut self.game()).with_context(|| format!("{arguments}, with {name}"))?;
            std::fs::remove_file(self.folder.join(name))?;
        }
        Ok(())
    }
}
