//! Each setting's effect on a game, `tests/clients/settings.c`, and the ways in which a setting reaches it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::clients::{client, on_weston};
use crate::support::{Picture, afterglow, succeed};
use crate::xvfb::Xvfb;

const GREY: u32 = 0x404040;
const LIGHTER: u32 = 0x808080;
const WHITE: u32 = 0xffffff;

/// The client in a folder of its own, which is its home too.
struct Game {
    folder: TempDir,
    xvfb: Xvfb,
}

impl Game {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        client(folder.path(), "settings.c", &[]);
        Self { folder, xvfb: Xvfb::start().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// `afterglow`, with arguments that spaces part.
    fn afterglow(&self, arguments: &str) -> Command {
        let mut command = afterglow();
        command.args(arguments.split_whitespace()).current_dir(&self.folder).env("DISPLAY", self.xvfb.display());
        command.env_remove("AFTERGLOW_CONFIG").env("XDG_CONFIG_HOME", self.folder.path());
        command
    }

    fn command(&self, flags: &str, case: &str) -> Command {
        self.afterglow(&format!("run {flags} -- ./client {case}"))
    }

    #[track_caller]
    fn numbers<const N: usize>(&self, flags: &str, case: &str) -> [u32; N] {
        numbers(&mut self.command(flags, case))
    }
}

#[track_caller]
fn numbers<const N: usize>(command: &mut Command) -> [u32; N] {
    Vec::from_iter(succeed(command).split_whitespace().map(|word| word.parse().unwrap())).try_into().unwrap()
}

/// Whether it succeeds, and its standard error.
fn log(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_game_reads_back_the_same_at_any_scale_and_with_forced_samples() {
    let game = Game::new();
    let plain = succeed(&mut game.command("", "read_backs"));
    for flags in ["--scale 2", "--samples 4", "--scale 3 --samples 4 --features baseline"] {
        let finer = succeed(&mut game.command(flags, "read_backs"));
        assert_eq!(finer.lines().count(), plain.lines().count());
        finer.lines().zip(plain.lines()).for_each(|(found, expected)| assert_eq!(found, expected, "{flags}"));
    }
}

#[test]
fn scale_and_samples_smooth_an_edge_in_the_window() {
    let game = Game::new();
    // A pixel with n rows of samples has n + 1 shades along a shallow edge. Read back, a scaled one is never a blend.
    assert_eq!(game.numbers("", "edge"), [2, 2]);
    assert_eq!(game.numbers("--scale 2", "edge"), [3, 2]);
    assert_eq!(game.numbers("--scale 4", "edge"), [5, 2]);
    assert_eq!(game.numbers("--samples 4", "edge"), [5, 5]);
}

#[test]
fn a_scale_beyond_the_gpu_is_lowered() {
    let game = Game::new();
    assert_eq!(game.numbers("--scale 8 --log-file log", "wide"), [0xff, WHITE]);
    let log = fs::read_to_string(game.path("log")).unwrap();
    assert_eq!(log.matches("is rendered at scale 3, not 8").count(), 1, "{log}");
}

#[test]
fn gamma_brightness_and_the_hud_change_the_window_and_not_the_games_buffers() {
    let game = Game::new();
    for (flags, shown) in [
        ("", [GREY, 10]),
        ("--gamma 2", [LIGHTER, 50]),
        ("--brightness 2", [LIGHTER, 20]),
        ("--hud --scale 2", [GREY, 0xff9e4a]),
    ] {
        let [_, window @ .., grey, blue] = game.numbers::<5>(flags, "frames");
        let close = |(a, b): (u32, u32)| a.to_be_bytes().iter().zip(b.to_be_bytes()).all(|(a, b)| a.abs_diff(b) <= 1);
        assert!(window.into_iter().zip(shown).all(close), "{flags}: {window:x?}");
        assert_eq!([grey, blue], [GREY, 10], "{flags}");
    }
}

#[test]
fn a_frame_cap_spaces_the_frames() {
    let [milliseconds, ..] = Game::new().numbers::<5>("--frame-cap 10", "frames");
    // Nine gaps, less what the first frame overran.
    assert!(milliseconds >= 800, "{milliseconds}");
}

#[test]
fn vsync_overrules_the_games_interval() {
    // Weston shows 60 frames a second. The swapchain holds a few, for which the game does not wait.
    let time = on_weston(TempDir::new().unwrap().path(), |client| client.arg("time").env("AFTERGLOW_VSYNC", "on"));
    assert!(time.trim().parse::<u32>().unwrap() >= 20 * 1000 / 60, "{time}");

    // A quick frame proves nothing on a busy machine, so this asks how the swapchain was made.
    let folder = TempDir::new().unwrap();
    let variables = [("VSYNC", "off"), ("LOG", "afterglow_renderer::device=debug"), ("LOG_FILE", "log")];
    on_weston(folder.path(), |client| client.envs(variables.map(|(name, value)| (format!("AFTERGLOW_{name}"), value))));
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.contains("presents in the mode") && !log.contains("mode Fifo"), "{log}");
}

#[test]
fn a_screenshot_has_the_chosen_frame_at_full_resolution() {
    let game = Game::new();
    game.numbers::<5>("--screenshot-frame 7", "frames");
    let plain = Picture::open(&game.path("client-7.png"));
    assert_eq!([plain.rgb(239, 89), plain.rgb(239, 90)], [[0, 0, 7], [64; 3]]);

    game.numbers::<5>("--screenshot-frame 3 --screenshot-file new/a.png --scale 3 --brightness 2 --hud", "frames");
    let large = Picture::open(&game.path("new/a.png"));
    assert_eq!([large.rgb(719, 269), large.rgb(719, 270), large.rgb(719, 539)], [[0, 0, 6], [128; 3], [128; 3]]);
    assert_eq!([large.rgb(300, 23), large.rgb(300, 24)], [[0, 0, 6], [0xff, 0x9e, 0x4a]]);
}

#[test]
fn anisotropy_and_edge_clamping_start_off_and_lenient_glsl_starts_on() {
    let game = Game::new();
    let [slanted, corner, links] = game.numbers("", "workarounds");
    assert!(slanted == 0x0000ff && (0x7f7f7f..=LIGHTER).contains(&corner) && links == 1, "{slanted:x} {corner:x}");
    assert_eq!(game.numbers("--anisotropy 16 --clamp-to-edge --lenient-glsl", "workarounds"), [0xff0000, WHITE, 1]);
    assert_eq!(game.numbers("--lenient-glsl=false", "workarounds"), [slanted, corner, 0]);
}

#[test]
fn the_year_cap_shortens_the_extension_string() {
    let game = Game::new();
    let has = |flags| {
        let strings = succeed(&mut game.command(flags, "strings"));
        ["GL_ARB_multitexture ", "GL_ARB_texture_cube_map ", "GL_KHR_debug "].map(|name| strings.contains(name))
    };
    assert_eq!(["", "--extension-year 1998"].map(has), [[true; 3], [true, false, false]]);
}

#[test]
fn the_adapter_and_the_back_end_can_be_chosen() {
    let game = Game::new();
    let info = succeed(&mut game.afterglow("info"));
    let name = info.split([' ', ',', '\n']).nth(1).unwrap();
    let flags = format!("--adapter {} --backend Vulkan", name.to_uppercase());
    let mut command = game.command(&flags, "strings");
    assert!(succeed(command.env("WGPU_ADAPTER_NAME", "voodoo").env("WGPU_BACKEND", "metal")).contains(name));

    for (flags, cause) in [("--adapter voodoo", name), ("--backend dx12", "`backend`")] {
        let (runs, log) = log(&mut game.command(flags, "strings"));
        assert!(!runs && log.contains("no usable graphics adapter") && log.contains(cause), "{log}");
    }
}

#[test]
fn the_log_has_each_error_and_missing_function_once() {
    let game = Game::new();
    let (runs, unasked) = log(&mut game.command("--log-file logs/game.txt", "mistakes"));
    let mut messages = unasked.lines().filter(|line| line.starts_with("afterglow:"));
    assert!(runs && messages.all(|line| line.contains("software adapter")), "{unasked}");
    for log in
        [fs::read_to_string(game.path("logs/game.txt")).unwrap(), log(&mut game.command("--log info", "mistakes")).1]
    {
        let count = |parts: &[&str]| log.lines().filter(|line| parts.iter().all(|part| line.contains(part))).count();
        assert_eq!(count(&["glEnable: GL_INVALID_ENUM", "GL_RED"]), 1, "{log}");
        assert_eq!(count(&["glEnable: GL_INVALID_ENUM", "GL_GREEN"]), 1, "{log}");
        assert_eq!([count(&["glActiveTexture"]), count(&["glActiveTexture", "left out"])], [16, 1], "{log}");
        assert_eq!([count(&["glPathStringNV is called"]), count(&["glXBindVideoDeviceNV is asked for"])], [1, 0]);
        assert_eq!([count(&["does not have it"]), count(&["section is [client]"])], [1, 1], "{log}");
    }
}

#[test]
fn a_flag_outranks_a_variable_and_the_section_of_the_game_that_a_script_starts() {
    let game = Game::new();
    let file = PathBuf::from(succeed(&mut game.afterglow("settings --init")).trim());
    assert_eq!(file, game.path("afterglow/afterglow.toml"));
    assert!(!log(&mut game.afterglow("settings --init")).0);
    fs::write(game.path("launch"), "cd /\n\"$OLDPWD/client\" frames\n").unwrap();
    let blue = |flags: &str, variable: &str| {
        numbers::<5>(game.afterglow(&format!("run {flags} sh launch")).env("AFTERGLOW_BRIGHTNESS", variable))[2]
    };

    fs::write(&file, "brightness = 2\n[sh]\nbrightness = 9\n").unwrap();
    assert_eq!(blue("", ""), 20);
    fs::write(&file, "brightness = 2\n[Client]\nbrightness = 3\n").unwrap();
    fs::write(game.path("other.toml"), "brightness = 6").unwrap();
    assert_eq!([blue("", ""), blue("", "4"), blue("--brightness 5", "4")], [30, 40, 50]);
    assert_eq!(blue("--config other.toml", ""), 60);
    assert!(succeed(&mut game.afterglow("settings ./client")).contains("brightness = 3 "));
}

#[test]
fn a_mistake_stops_the_command_but_not_the_game() {
    let game = Game::new();
    fs::write(game.path("a.toml"), "\nscael = 2\nbrightness = 2\n").unwrap();
    let message = "a.toml:2: there is no setting `scael`; did you mean `scale`?";
    let output = game.command("--config a.toml", "frames").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains(&LIGHTER.to_string()));

    for (arguments, message) in [("settings --config a.toml", message), ("run --vsync of true", "did you mean `off`?")]
    {
        let (runs, log) = log(&mut game.afterglow(arguments));
        assert!(!runs && log.contains(message), "{log}");
    }
}
