//! What a player gets on X11: a full screen, the game's gamma, and keys. `tests/clients/player.c` is the game.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::clients::client;
use crate::support::{Picture, succeed};
use crate::weston::Weston;
use crate::xvfb::Xvfb;

fn game(folder: &TempDir, case: &str, variables: &[(&str, &str)]) -> Command {
    let mut game = client(folder.path(), "player.c", &["-lXrandr", "-lXxf86vm", "-lXtst", "-lXi", "-lxcb"]);
    game.arg(case).envs(variables.iter().copied());
    game
}

#[track_caller]
fn play(case: &str, variables: &[(&str, &str)]) -> String {
    succeed(&mut game(&TempDir::new().unwrap(), case, variables))
}

#[test]
fn a_mode_that_the_monitor_lacks_fills_it_between_bars() {
    for case in ["randr_changes_the_mode", "old_randr_changes_the_size", "vidmode_changes_the_mode"] {
        play(case, &[("AREA", "240 0 1440 1080")]);
    }
}

#[test]
fn a_mode_can_be_multiplied_stretched_magnified_or_left_to_the_monitor() {
    let case = "randr_changes_the_mode";
    play(case, &[("AFTERGLOW_FULLSCREEN", "integer"), ("AREA", "320 60 1280 960")]);
    play(case, &[("AFTERGLOW_FULLSCREEN", "stretch"), ("AREA", "0 0 1920 1080")]);
    play(case, &[("AFTERGLOW_FULLSCREEN", "fit"), ("AFTERGLOW_SHARP", "false"), ("AREA", "240 0 1440 1080")]);
    play("only_real_modes_are_listed", &[("AFTERGLOW_FULLSCREEN", "native")]);
}

#[test]
fn a_window_grows_as_far_as_the_screen_allows() {
    play("a_window_is_scaled", &[("AFTERGLOW_WINDOW_SCALE", "5"), ("AREA", "0 0 1280 960")]);
}

#[test]
fn a_screenshot_of_a_full_screen_has_the_size_that_is_shown() {
    let folder = TempDir::new().unwrap();
    let variables = [("AREA", "240 0 1440 1080"), ("AFTERGLOW_SCREENSHOT_FRAME", "1")];
    succeed(&mut game(&folder, "vidmode_changes_the_mode", &variables));
    let picture = Picture::open(&folder.path().join("client-1.png"));
    assert_eq!(picture.size(), [1440, 1080]);
    assert_eq!([picture.rgb(719, 539), picture.rgb(720, 539)], [[255, 0, 0], [0, 0, 255]]);
}

#[test]
fn a_games_ramp_changes_its_picture_before_the_players_settings_do() {
    assert_eq!(play("ramps_are_set", &[]), "808080 804000 004080");
    assert_eq!(play("ramps_are_set", &[("AFTERGLOW_BRIGHTNESS", "0.5")]), "404040 402000 002040");
    assert_eq!(play("ramps_are_set", &[("AFTERGLOW_GAME_GAMMA", "false")]), "404040 404040 ");
}

#[test]
fn a_colormap_is_applied_only_where_the_server_does_not() {
    let folder = TempDir::new().unwrap();
    let shown_on = |display: &str| succeed(&mut game(&folder, "a_colormap_is_filled", &[("DISPLAY", display)]));
    assert_eq!(shown_on(Xvfb::start().unwrap().display()), "404040 404040");

    let weston = Weston::start(folder.path(), [800, 600]);
    let mut xwayland = Command::new("Xwayland");
    weston.serve(&mut xwayland).args(["-displayfd", "1", "-nolisten", "tcp", "-shm", "-terminate"]);
    let mut xwayland =
        xwayland.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("scripts/test.sh installs it");
    let number = BufReader::new(xwayland.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let shown = shown_on(&format!(":{number}"));
    drop(weston);
    xwayland.wait().unwrap();
    assert_eq!(shown, "404040 804000");
}

#[test]
fn keys_toggle_the_hud_and_save_a_screenshot() {
    let folder = TempDir::new().unwrap();
    for _run in 0..2 {
        assert_eq!(succeed(&mut game(&folder, "keys_are_pressed", &[])), "0000 1000 1000 0000 0000 ");
    }
    // The second run's does not replace the first's.
    for file in ["client-3.png", "client-4.png"] {
        let picture = Picture::open(&folder.path().join(file));
        assert_eq!([picture.rgb(100, 8), picture.rgb(300, 8)], [[0xff, 0x9e, 0x4a], [0x40; 3]]);
    }
}

#[test]
fn the_huds_key_corner_size_and_content_can_be_chosen() {
    let folder = TempDir::new().unwrap();
    let variables = [
        ("AFTERGLOW_HUD", "true"),
        ("AFTERGLOW_HUD_KEY", "ctrl+shift+h"),
        ("AFTERGLOW_HUD_CORNER", "bottom-right"),
        ("AFTERGLOW_HUD_SIZE", "2"),
        ("AFTERGLOW_HUD_CONTENT", "fps"),
        ("AFTERGLOW_SCREENSHOT_KEY", "ctrl+shift+f12"),
        ("AFTERGLOW_SCREENSHOT_FILE", "shots/mine.png"),
    ];
    assert_eq!(succeed(&mut game(&folder, "keys_are_pressed", &variables)), "0001 0001 0001 0001 0000 ");
    // One line of figures makes a panel of 208 by 34, which lies 8 from the corner.
    let picture = Picture::open(&folder.path().join("shots/mine-2.png"));
    let [left, top] = [640 - 2 * 216, 480 - 2 * 42];
    assert_eq!([picture.rgb(left, top), picture.rgb(left - 1, top)], [[0xff, 0x9e, 0x4a], [0x40; 3]]);
    assert_eq!(picture.rgb(left, top - 1), [0x40; 3]);
}

#[test]
fn only_a_program_that_cannot_do_without_opengl_3_is_told_of_it() {
    let log = |case, level| {
        let output = game(&TempDir::new().unwrap(), case, &[("AFTERGLOW_LOG", level)]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let needed = log("opengl_3_is_needed", "");
    assert!(needed.contains("client asks for OpenGL 3.3") && needed.contains("system-driver = true"), "{needed}");
    let tried = log("opengl_3_is_only_tried", "info");
    assert!(tried.contains("the adapter is") && !tried.contains("2.1"), "{tried}");
}
