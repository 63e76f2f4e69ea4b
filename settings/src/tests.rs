use std::path::{Path, absolute};

use super::*;

const FIRST_RELEASE: &str = include_str!("first_release.toml");

fn read_all(texts: &[&[u8]], name: &str, variables: &[(&str, &str)]) -> (Reading, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let files: Vec<_> = (0..texts.len()).map(|n| folder.path().join(format!("{n}.toml"))).collect();
    files.iter().zip(texts).for_each(|(file, text)| std::fs::write(file, text).unwrap());
    let variables = variables.iter().map(|&(name, value)| (name.into(), value.into()));
    (Reading::new(&files, &Executable::at([name.into()]), variables), folder.path().into())
}

fn read(text: &str, name: &str, variables: &[(&str, &str)]) -> Reading {
    read_all(&[text.as_bytes()], name, variables).0
}

/// Each problem, without its file's name.
fn problems(reading: &Reading) -> Vec<String> {
    reading.problems.iter().map(|problem| problem.to_string().rsplit(".toml:").next().unwrap().into()).collect()
}

#[test]
fn a_file_of_the_first_release_is_read_whole() {
    let (reading, folder) = read_all(&[FIRST_RELEASE.as_bytes()], "other", &[]);
    assert_eq!(reading.problems, []);
    let Settings { scale, samples, anisotropy, extension_year, screenshot_frame, .. } = reading.settings;
    assert_eq!([scale, samples, anisotropy, extension_year, screenshot_frame], [2, 4, 16, 2001, 100]);
    let Settings { frame_cap, gamma, brightness, vsync, backend, features, .. } = reading.settings;
    assert_eq!([frame_cap, gamma, brightness], [59.94, 1.25, 2.0]);
    assert_eq!((vsync, backend, features), (Vsync::Off, Backend::Vulkan, Features::Baseline));
    let Settings { clamp_to_edge, lenient_glsl, hud, merge, strict, adapter, log, .. } = reading.settings;
    assert!(clamp_to_edge && lenient_glsl && hud && !merge && strict);
    assert_eq!([adapter, log], ["Radeon", "info,wgpu_core=debug"]);
    let Settings { screenshot_file, log_file, dump, .. } = reading.settings;
    let paths = ["shots/frame.png", "game.log", "shaders"].map(|path| Some(folder.join(path)));
    assert_eq!([screenshot_file, log_file, dump], paths);

    let Settings { scale, frame_cap, vsync, hud, log_file, .. } = read(FIRST_RELEASE, "quake.x86_64", &[]).settings;
    assert_eq!((scale, frame_cap, vsync, hud, log_file), (2, 125.0, Vsync::On, false, None));
    for (name, scale) in [("quake", 2), ("old game", 3), ("OLD GAME.exe", 3), ("Dump2.Exe", 4)] {
        assert_eq!(read(FIRST_RELEASE, name, &[]).settings.scale, scale, "{name}");
    }
}

#[test]
fn a_variable_outranks_a_section_which_outranks_the_top_level() {
    let text = "scale = 2\ngamma = 2\nsamples = 2\nbackend = 'metal'\n[game]\nscale = 3\ngamma = 3\n";
    let variables = [("AFTERGLOW_SCALE", " 4 "), ("AFTERGLOW_SAMPLES", ""), ("WGPU_BACKEND", "vulkan")];
    let Settings { scale, gamma, samples, backend, .. } = read(text, "game", &variables).settings;
    assert_eq!((scale, gamma, samples, backend), (4, 3.0, 2, Backend::Auto));

    let beside_the_game = read_all(&[text.as_bytes(), b"scale = 5"], "game", &[]).0.settings;
    assert_eq!((beside_the_game.scale, beside_the_game.gamma), (5, 3.0));
}

#[test]
fn a_mistake_is_reported_with_its_line_and_the_nearest_valid_text() {
    let text = "scael = 2\nhud = true\nvsync = 'of'\nsamples = 5\ngamma = '1,5'\nlog = 'inof'\nscale = [2]\n\
                [other]\nbackend = 'vulcan'\nanisotropy = 32\nlenient_glsl = 'ture'\nlog-file = \"C:\\temp\"\n";
    let reading = read(text, "game", &[("AFTERGLOW_GAMA", "2"), ("AFTERGLOW_SCALE", "2x"), ("AFTERGLOW_DRIVER", "x")]);
    let expected = [
        "1: there is no setting `scael`; did you mean `scale`?",
        r#"3: vsync: `of` is not "game", "on" or "off"; did you mean `off`?"#,
        "4: samples: `5` is not 0, 2, 4, 8 or 16; did you mean `4`?",
        "5: gamma: `1,5` is not a number from 0.1 to 10; did you mean `1.5`?",
        "6: log: `inof` is not a level or a filter; did you mean `info`?",
        "7: `scale` takes a whole number from 1 to 8",
        r#"9: backend: `vulcan` is not "auto", "vulkan", "metal" or "dx12"; did you mean `vulkan`?"#,
        "10: anisotropy: `32` is not a whole number from 1 to 16; did you mean `16`?",
        "11: lenient_glsl: `ture` is not true or false; did you mean `true`?",
        r#"12: log-file: "C:\temp" has a control character; put a path with backslashes in 'single quotes'"#,
        "AFTERGLOW_GAMA: no such setting; did you mean `AFTERGLOW_GAMMA`?",
        "AFTERGLOW_SCALE: `2x` is not a whole number from 1 to 8; did you mean `2`?",
    ];
    assert_eq!(problems(&reading), expected);
    assert_eq!(reading.settings, Settings { hud: true, ..Settings::default() });
}

#[test]
fn a_line_that_is_not_toml_costs_only_itself() {
    for broken in ["gamma 2", "gamma =", "gamma = 1,5", "adapter = \"open", "= 3", "; comment"] {
        let reading = read(&format!("scale = 2\n{broken}\nhud = true\n"), "game", &[]);
        assert_eq!(reading.settings, Settings { scale: 2, hud: true, ..Settings::default() }, "{broken}");
        assert!(matches!(&problems(&reading)[..], [only] if only.starts_with("2: ")), "{:?}", reading.problems);
    }
    // What follows a broken heading was meant for some other game.
    for broken in ["[other", "[game two]", "[]", "[[game]]", "other]"] {
        let reading = read(&format!("scale = 2\n{broken}\nhud = true\n[game]\ngamma = 2\n"), "game", &[]);
        assert_eq!(reading.settings, Settings { scale: 2, gamma: 2.0, ..Settings::default() }, "{broken}");
        assert!(problems(&reading)[0].starts_with("2: "), "{:?}", reading.problems);
    }
}

#[test]
fn a_file_is_read_as_editors_save_it() {
    let expected = Settings { scale: 2, vsync: Vsync::Off, hud: true, gamma: 0.1, ..Settings::default() };
    let reading = read("\u{feff} SCALE=2 \r\n\r\n[ Game ]\r\n\tVSync = OFF\r\nHud = True\r\ngamma = 0.1", "game", &[]);
    assert_eq!((reading.settings, reading.problems), (expected, vec![]));
    assert_eq!(problems(&read_all(&[b"\xff\xfeh\0"], "game", &[]).0), [" cannot be read: save it as UTF-8"]);
}

#[test]
fn the_sample_chooses_nothing_and_shows_each_default() {
    let reading = read(&sample(), "ioquake3", &[]);
    assert!(reading.choices.is_empty() && reading.problems.is_empty());

    let uncommented = sample().replace("\n#", "\n").replace("\n ", "\n# ");
    let reading = read(&uncommented, "other", &[]);
    assert_eq!((reading.choices.len(), reading.problems), (DEFINITIONS.len(), vec![]));
    assert_eq!(reading.settings, Settings::default());
}

#[test]
fn a_path_is_made_absolute() {
    let dump = |value| read("", "game", &[("AFTERGLOW_DUMP", value)]).settings.dump;
    assert_eq!(dump("shaders"), absolute(Path::new("shaders")).ok());
    assert_eq!(dump("~/shaders"), dirs::home_dir().map(|home| home.join("shaders")));
}

#[test]
fn lists_and_keys_are_read_in_any_spelling() {
    let text = "hud-content = ['FPS', 'graph']\nhide-extensions = 'ARB_sync,  GL_NV_*'\nhud-corner = Bottom_Right\n\
                hud-key = Shift+Ctrl+H\nscreenshot-key = none\n";
    let Reading { settings, problems, .. } = read(text, "game", &[]);
    assert_eq!(problems, []);
    assert_eq!(settings.hud_content, [HudPart::Fps, HudPart::Graph]);
    assert_eq!(settings.hide_extensions, ["GL_ARB_sync", "GL_NV_*"]);
    assert_eq!(settings.hud_corner, Corner::BottomRight);
    let modifiers = Modifiers { ctrl: true, shift: true, alt: false };
    assert_eq!(settings.hud_key, Some(Shortcut { modifiers, key: Key::Character(b'h') }));
    assert_eq!(settings.screenshot_key, None);

    let wrong = read("hud-content = 'fps grpah'\nadd-extensions = 'GL_a;b'\nhud-key = 'f13'\n", "game", &[]);
    let meant = self::problems(&wrong).into_iter().map(|problem| problem.rsplit("mean ").next().unwrap().to_owned());
    assert_eq!(Vec::from_iter(meant), ["`fps graph`?", "`GL_ab`?", "`ctrl+shift+f12`?"]);
}

#[test]
fn every_profile_has_valid_settings() {
    for profile in profiles::PROFILES {
        for (key, value) in profile.settings {
            let setting = DEFINITIONS.iter().find(|setting| setting.key() == *key).expect(key);
            assert_eq!(setting.kind.check(value.as_ref(), Path::new("")), Ok(value.into()), "{}", profile.game);
        }
    }
}

#[test]
fn the_player_overrides_a_profile() {
    let chosen = |text| {
        let settings = read(text, "mohaa.EXE", &[]).settings;
        (settings.extension_year, settings.clamp_to_edge)
    };
    assert_eq!(chosen(""), (2002, true));
    assert_eq!(chosen("extension-year = 0"), (0, true));
    assert_eq!(chosen("[MOHAA]\nclamp-to-edge = false"), (2002, false));
    assert_eq!(chosen("profiles = false"), (0, false));
}

#[test]
fn a_name_that_other_programs_have_needs_the_games_data_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let game = || read("", folder.path().join("JASP.exe").to_str().unwrap(), &[]).profile.map(|profile| profile.game);
    std::fs::create_dir(folder.path().join("Base")).unwrap();
    assert_eq!(game(), None);
    std::fs::write(folder.path().join("Base/ASSETS0.pk3"), "").unwrap();
    assert_eq!(game(), Some("Jedi Academy"));
}
