//! The Windows programs that the tests run.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::cross::target::Target;
use crate::cross::{folder, script};
use crate::process::{output, succeed};
use crate::tally::client;

/// A folder of programs, with the DLL among them.
pub struct Game {
    target: Target,
    pub folder: PathBuf,
}

impl Game {
    pub fn new(target: Target, build: &crate::Build, folder: PathBuf) -> Result<Self> {
        target.install(build, &folder)?;
        Ok(Self { target, folder })
    }

    fn tool(&self, name: &str, arguments: &[&str]) -> Result<String> {
        output(self.target.tool(name).current_dir(&self.folder).args(arguments))
    }

    /// The DLL has each name in MinGW's import library for the system's, and needs no DLL of MinGW's or of that name.
    pub fn check_exports(&self) -> Result<()> {
        let library = self.tool("gcc", &["-print-file-name=libopengl32.a"])?;
        let symbols = self.tool("nm", &["--just-symbols", "--defined-only", library.trim()])?;
        let names = symbols.lines().filter_map(|symbol| symbol.strip_prefix("__imp_"));
        let wanted = BTreeSet::from_iter(names.filter_map(|name| name.trim_start_matches('_').split('@').next()));
        let headers = self.tool("objdump", &["--private-headers", "opengl32.dll"])?;
        let table = headers.split_once("[Ordinal/Name Pointer] Table").context("it exports nothing")?.1;
        let exported = BTreeSet::from_iter(table.lines().filter_map(|line| Some(line.rsplit_once("] ")?.1)));
        let missing = &wanted - &exported;
        ensure!(wanted.len() >= 360 && missing.is_empty(), "of {} names it lacks {missing:?}", wanted.len());
        let mut imports = headers.lines().filter_map(|line| Some(line.split_once("DLL Name: ")?.1.to_lowercase()));
        let needless = imports.find(|name| name.starts_with("lib") || name == "opengl32.dll");
        ensure!(needless.is_none(), "it imports {needless:?}");
        Ok(())
    }

    /// Returns each client's source and program.
    pub fn compile_clients(&self) -> Result<Vec<(&'static str, &'static str)>> {
        let glfw = folder("glfw")?;
        succeed(script("unpack_release").arg(&glfw).arg("glfw3"))?;
        if !self.folder.join("glfw3.dll").exists() {
            let other_systems = ["cocoa", "glx", "linux", "null", "posix", "wl", "x11", "xkb"];
            let sources = fs::read_dir(glfw.join("src"))?.flatten().filter(|file| {
                let name = file.file_name().to_string_lossy().into_owned();
                name.ends_with(".c") && !other_systems.iter().any(|system| name.starts_with(system))
            });
            let mut gcc = self.target.tool("gcc");
            gcc.current_dir(&self.folder).args(sources.map(|file| file.path()));
            succeed(gcc.args(["-D_GLFW_WIN32", "-D_GLFW_BUILD_DLL", "-shared", "-static", "-oglfw3.dll", "-lgdi32"]))?;
        }
        let compile = |source, program: &str, arguments: &[&str]| {
            let mut compiler = self.target.compiler(&self.folder);
            compiler.arg(client(source)).arg("-I").arg(glfw.join("include"));
            succeed(compiler.args(["-o", program, "-lopengl32", "-lgdi32"]).args(arguments))
        };
        compile("windows/late.c", "late.dll", &["-shared"])?;
        let mut clients = vec![
            ("windows/wgl.c", "wgl.exe"),
            ("windows/quake.c", "quake.exe"),
            ("windows/glfw.c", "glfw.exe"),
            ("windows/pbuffer.c", "pbuffer.exe"),
            ("windows/player.c", "player.exe"),
        ];
        clients.extend((self.target == Target::Win32).then_some(("x86.c", "x86.exe")));
        clients.iter().try_for_each(|(source, program)| compile(source, program, &["glfw3.dll", "-lglu32"]))?;
        Ok(clients)
    }

    /// The client that presents to a stand-in for a real display, which is a Vulkan loader. Returns its source and
    /// program.
    pub fn compile_presenting_client(&self) -> Result<(&'static str, &'static str)> {
        let compile = |source, arguments: &[&str]| {
            let mut compiler = self.target.compiler(&self.folder);
            succeed(compiler.arg(client(source)).args(arguments).args(["-lopengl32", "-lgdi32"]))
        };
        compile("windows/early.c", &["-shared", "-oearly.dll"])?;
        compile("windows/present.c", &["-opresent.exe"])?;
        self.compile_display()?;
        Ok(("windows/present.c", "present.exe"))
    }

    /// The stand-in for a real display is in a folder of its own, so that only the client that asks for it gets it.
    fn compile_display(&self) -> Result<()> {
        fs::create_dir_all(self.folder.join("display"))?;
        let mut compiler = self.target.compiler(&self.folder);
        // MinGW has no Vulkan headers, and Linux's serve any system.
        compiler.arg(client("display.c")).args(["-idirafter", "/usr/include", "-DLOADER=\"winevulkan.dll\""]);
        succeed(compiler.args([
            "-shared",
            "-static",
            "-Wl,--kill-at",
            "-odisplay/vulkan-1.dll",
            "-lgdi32",
            "-lpthread",
        ]))
    }

    /// The scenes link to functions later than OpenGL 1.1, which Afterglow's DLL exports and the system's does not.
    pub fn compile_scenes(&self, source: &str, program: &str) -> Result<()> {
        let mut gcc = self.target.tool("gcc");
        gcc.current_dir(&self.folder)
            .args(["-O1", "-msse2", "-mfpmath=sse", "-c", "-oscenes.o", "-I"])
            .arg(client("windows"));
        succeed(gcc.arg(crate::workspace().join(source)))?;
        let symbols = self.tool("nm", &["--just-symbols", "--undefined-only", "scenes.o"])?;
        let names = symbols.lines().map(|name| name.trim_start_matches('_')).filter(|name| name.starts_with("gl"));
        fs::write(self.folder.join("later.def"), format!("EXPORTS\n{}\n", Vec::from_iter(names).join("\n")))?;
        self.tool(
            "dlltool",
            &["--kill-at", "--dllname=opengl32.dll", "--input-def=later.def", "--output-lib=later.a"],
        )?;
        self.tool("gcc", &["scenes.o", "-o", program, "-static", "-lopengl32", "later.a", "-lgdi32", "-lpthread"])
            .map(drop)
    }
}
