//! However a game is started, it gets Afterglow or a line that says why not. `tests/clients/identity.c` is the game.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::clients::client;
use crate::support::{afterglow, succeed};
use crate::xvfb::Xvfb;

struct Game {
    folder: TempDir,
    xvfb: Xvfb,
}

/// What the game has been told.
#[derive(Debug)]
struct Told {
    renderer: String,
    vendor: String,
    version: String,
    extensions: String,
    /// A digit for each of three functions: 1 if it works.
    functions: String,
    log: String,
}

impl Told {
    fn by(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let lines = Vec::from_iter(str::from_utf8(&output.stdout).unwrap().lines().map(str::to_owned));
        let [renderer, vendor, version, extensions, functions] = lines.try_into().unwrap();
        Self { renderer, vendor, version, extensions, functions, log: String::from_utf8(output.stderr).unwrap() }
    }

    fn is_afterglow(&self) -> bool {
        self.renderer.starts_with("Afterglow")
    }
}

impl Game {
    fn new() -> Self {
        // The temporary folder may be mounted `nosuid`.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        client(folder.path(), "identity.c", &[]);
        Self { folder, xvfb: Xvfb::start().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write_program(&self, name: &str, contents: &[u8]) {
        fs::write(self.path(name), contents).unwrap();
        fs::set_permissions(self.path(name), Permissions::from_mode(0o755)).unwrap();
    }

    fn afterglow(&self, arguments: &[&str]) -> Command {
        let mut command = afterglow();
        command.args(arguments).current_dir(&self.folder).env("DISPLAY", self.xvfb.display());
        command
    }

    fn run(&self, arguments: &[&str]) -> Told {
        Told::by(self.afterglow(&["run"]).args(arguments))
    }
}

#[test]
fn a_launcher_may_replace_any_variable_or_all_of_them() {
    let game = Game::new();
    let display = format!("DISPLAY={}", game.xvfb.display());
    let only_display = "import os; e = {'DISPLAY': os.environ['DISPLAY']}";
    for launcher in [
        &["env", "LD_LIBRARY_PATH=/none", "LD_PRELOAD=", "./client"][..],
        &["env", "-i", &display, "./client"],
        &["env", "-i", &display, "./client", "egl"],
        &["sh", "-c", "unset LD_PRELOAD LD_LIBRARY_PATH; ./client"],
        &["python3", "-c", &format!("{only_display}; import subprocess; subprocess.run('./client', env=e)")],
        &["python3", "-c", &format!("{only_display}; os.waitpid(os.posix_spawn('client', ['client'], e), 0)")],
    ] {
        let told = game.run(&[&["--gl-vendor", "Mine"], launcher].concat());
        assert!(told.is_afterglow() && told.vendor == "Mine", "{launcher:?}: {told:?}");
    }
    assert!(!game.run(&["env", "__GLX_VENDOR_LIBRARY_NAME=mesa", "./client"]).is_afterglow());
}

#[test]
fn a_game_with_address_sanitizer_starts_in_an_emptied_environment() {
    let game = Game::new();
    client(game.folder.path(), "identity.c", &["-fsanitize=address"]);
    let display = format!("DISPLAY={}", game.xvfb.display());
    assert!(game.run(&["env", "-i", &display, "ASAN_OPTIONS=detect_leaks=0", "./client"]).is_afterglow());
    let options = succeed(&mut game.afterglow(&["run", "env", "-i", "printenv", "ASAN_OPTIONS"]));
    assert_eq!(options, "verify_asan_link_order=0\n");
}

#[test]
fn a_setgid_game_runs_without_its_privilege_and_a_tool_keeps_its_own() {
    let game = Game::new();
    fs::copy("/usr/bin/id", game.path("id")).unwrap();
    // Root may give a file any group, and another user one of theirs.
    let own = succeed(Command::new("id").arg("-G"));
    let groups = own.split_whitespace().skip(1).map(|group| group.parse().unwrap()).chain([60]);
    let group =
        groups.into_iter().find(|group| chown(game.path("id"), None, Some(*group)).is_ok()).expect("a second group");
    chown(game.path("client"), None, Some(group)).unwrap();
    for program in ["client", "id"] {
        fs::set_permissions(game.path(program), Permissions::from_mode(0o2755)).unwrap();
    }

    for launcher in [&["./client"][..], &["sh", "-c", "./client; true"]] {
        let told = game.run(launcher);
        assert!(told.is_afterglow() && told.log.contains("without its setgid"), "{told:?}");
    }
    assert_eq!(succeed(&mut game.afterglow(&["run", "./id", "-g"])).trim(), group.to_string());
}

#[test]
fn a_32_bit_game_without_its_driver_is_told_of() {
    let game = Game::new();
    game.write_program("old", b"\x7fELF\x01\x01\x01");
    game.write_program("launcher", b"#!/bin/sh\n./old\n");
    for program in ["./old", "./launcher"] {
        let log = String::from_utf8(game.afterglow(&["run", program]).output().unwrap().stderr).unwrap();
        assert_eq!(log.matches("./old is a 32-bit program").count(), 1, "{log}");
    }
}

#[test]
fn a_windows_program_is_given_to_wine() {
    let game = Game::new();
    game.write_program("My Game.exe", b"MZ");
    game.write_program("wine", b"#!/bin/bash\ntest \"$2\" = -fast && exec -a \"C:\\\\Games\\\\$1\" ./client\n");
    fs::write(game.path("a.toml"), "['my game']\ngl-vendor = 'Mine'\n").unwrap();
    let mut command = game.afterglow(&["run", "--config", "a.toml", "My Game.exe", "-fast"]);
    let told = Told::by(command.env("PATH", game.folder.path()));
    assert!(told.is_afterglow() && told.vendor == "Mine", "{told:?}");
}

#[test]
fn steam_keeps_its_overlay_and_shares_afterglows_folders() {
    let game = Game::new();
    game.write_program(
        "container",
        b"#!/bin/sh\necho \"$LD_PRELOAD $PRESSURE_VESSEL_FILESYSTEMS_RO\" >&2\nshift\nexec \"$@\"\n",
    );
    let mut command = game.afterglow(&["run", "./container", "--", "env", "LD_LIBRARY_PATH=/runtime", "./client"]);
    let told = Told::by(command.env("SteamAppId", "70").env("LD_PRELOAD", ":libm.so.6"));
    let (preloads, shared) = told.log.lines().next().unwrap().split_once(' ').unwrap();
    let finders_folder = preloads.rsplit(':').next().unwrap().rsplit_once('/').unwrap().0;
    assert!(told.is_afterglow() && preloads.contains("libm.so.6"), "{told:?}");
    assert!(shared.split(':').any(|folder| folder == finders_folder), "{told:?}");
}

#[test]
fn a_launcher_can_stay_on_the_systems_driver_while_its_game_does_not() {
    let game = Game::new();
    fs::copy(game.path("client"), game.path("launcher")).unwrap();
    fs::write(game.path("a.toml"), "[launcher]\nsystem-driver = true\n").unwrap();
    for api in ["", "egl"] {
        let is_afterglow =
            |program| game.run(&["--config", "a.toml", "sh", "-c", &format!("{program} {api}")]).is_afterglow();
        assert_eq!(["./launcher", "./client"].map(is_afterglow), [false, true], "{api}");
    }
}

#[test]
fn a_player_chooses_the_strings_and_the_extensions() {
    let game = Game::new();
    let plain = game.run(&["./client"]);
    assert!(plain.is_afterglow() && plain.extensions.contains(" GL_NV_") && plain.functions == "110", "{plain:?}");

    let told =
        game.run(&["--gl-renderer=Afterglow's Voodoo", "--gl-vendor=3Dfx", "--gl-version=1.1 \"old\"", "./client"]);
    assert_eq!([told.renderer, told.vendor, told.version], ["Afterglow's Voodoo", "3Dfx", "1.1 \"old\""]);

    let hide = "--hide-extensions=gl_nv_*,ARB_vertex_buffer_object";
    let told = game.run(&[hide, "--add-extensions=GL_OES_vertex_array_object", "./client"]);
    assert!(!told.extensions.contains("GL_NV_") && !told.extensions.contains("vertex_buffer_object"), "{told:?}");
    assert!(told.extensions.ends_with(" GL_OES_vertex_array_object ") && told.functions == "101", "{told:?}");
}

#[test]
fn a_known_game_gets_its_profile_and_the_log_names_it() {
    let game = Game::new();
    fs::copy(game.path("client"), game.path("glquake.glx")).unwrap();
    let told = game.run(&["--log", "info", "./glquake.glx"]);
    assert!(told.is_afterglow() && told.extensions.len() < 1024 && !told.extensions.contains("palette"), "{told:?}");
    assert!(told.log.contains("extension-year = 1998, from the profile of GLQuake"), "{told:?}");
    assert!(game.run(&["--profiles=false", "./glquake.glx"]).extensions.len() > 1024);
    assert!(succeed(&mut game.afterglow(&["settings", "glquake.glx"])).contains("the profile of GLQuake"));
}

#[test]
fn a_launchers_section_is_not_shown_as_in_force() {
    let game = Game::new();
    game.write_program("launcher", b"#!/bin/sh\nexec ./client\n");
    fs::write(game.path("a.toml"), "gamma = 2\n[launcher]\nscale = 2\n").unwrap();
    let mut command = game.afterglow(&["settings", "--config", "a.toml", "launcher"]);
    let output = command.env("PATH", game.folder.path()).output().unwrap();
    let [shown, said] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(shown.contains("gamma") && !shown.contains("scale") && said.contains("launcher script"), "{shown}{said}");
}
