//! `afterglow shader`, `AFTERGLOW_DUMP` and the examples of assembly programs.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::support::{Picture, afterglow, built, succeed};

fn compile(name: &str, text: impl AsRef<[u8]>, emit: &str) -> Output {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join(name);
    fs::write(&file, text).unwrap();
    // No adapter can be found without a driver, and none is needed.
    afterglow().arg("shader").arg(file).args(["--emit", emit]).env("VK_ICD_FILENAMES", "none").output().unwrap()
}

#[track_caller]
fn listing(name: &str, text: impl AsRef<[u8]>, emit: &str) -> String {
    let output = compile(name, text, emit);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
fn the_command_writes_each_language() {
    for (name, text) in [
        ("a.vp", "!!ARBvp1.0 OPTION ARB_position_invariant; EX2 result.texcoord[2], vertex.normal.x; END"),
        ("a.txt", "!!ARBfp1.0 OPTION ARB_draw_buffers; EX2 result.color[3], fragment.color.x; END"),
        ("a.frag", "!!ARBfp1.0 EX2 result.depth, program.env[0].x; END"),
        ("a.vert", "varying float v; void main() { gl_Position = ftransform(); v = exp2(gl_Normal.x); }"),
        ("a.frag", "varying float v; void main() { gl_FragColor = vec4(exp2(v)); }"),
    ] {
        for form in ["ir", "lowered", "wgsl", "msl", "hlsl"] {
            assert!(listing(name, text, form).to_lowercase().contains("exp2"), "{text} as {form}");
        }
        assert!(compile(name, text, "spirv").stdout.starts_with(&0x0723_0203u32.to_le_bytes()));
    }
}

#[test]
fn fog_appears_in_lowering() {
    let text = "!!ARBfp1.0\nOPTION ARB_fog_linear;\nMOV result.color, fragment.color;\nEND\n";
    assert!(!listing("fog.fp", text, "ir").contains("FogColor"));
    assert!(listing("fog.fp", text, "lowered").contains("FogColor"));
    assert_eq!(listing("fog.fp", text.replace('\n', " \r\n"), "lowered"), listing("fog.fp", text, "lowered"));
}

#[test]
fn the_command_says_why_a_file_fails() {
    for (name, text, reason) in [
        ("a.vp", "!!ARBvp1.0\nMOV result.color, missing;\nEND", "a.vp:2:19"),
        ("a.vp", "\u{feff}!!ARBvp1.0 END", "byte order mark"),
        ("a.vert", "\u{feff}!!ARBvp1.0 END", "byte order mark"),
        ("a.frag", "void main() { gl_FragColor = missing; }", "missing"),
        ("a.glsl", "void main() {}", "*.vert"),
    ] {
        let output = compile(name, text, "ir");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty() && message.contains(reason), "{message}");
    }
}

fn render(example: &str, folder: &Path) -> Picture {
    let file = folder.join("picture.png");
    let mut command = Command::new(built("examples").join(example));
    succeed(command.arg("--png").arg(&file).env("AFTERGLOW_STRICT", "1").env("AFTERGLOW_DUMP", folder.join("dump")));
    Picture::open(&file)
}

/// The contents of the dumped files whose names end in `suffix`.
fn dumped(folder: &Path, suffix: &str) -> Vec<String> {
    let paths = fs::read_dir(folder.join("dump")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.to_string_lossy().ends_with(suffix))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn the_bump_example_has_light_shadow_and_haze() {
    let folder = TempDir::new().unwrap();
    let picture = render("bump", folder.path());
    assert_eq!(picture.rgb(320, 10), [51, 64, 89]);
    // Ambient light and haze leave red under a fifth. The lamp reaches every pixel outside the shadows, so a depth
    // that failed the equal test would show as a dark one.
    let reds = |columns: Range<usize>, y| columns.map(|x| picture.rgb(x, y)[0]).collect::<Vec<_>>();
    assert!(reds(340..520, 285).iter().all(|&red| red <= 51), "{:?}", reds(340..520, 285));
    assert!(reds(0..320, 405).iter().all(|&red| red > 60), "{:?}", reds(0..320, 405));

    assert_eq!(dumped(folder.path(), ".fp"), [include_str!("../../examples/programs/bump.fp")]);
    assert_eq!(dumped(folder.path(), ".fragment.hlsl").len(), 3, "each pass has a pair of shaders");
}

#[test]
fn the_skinning_example_bends_its_tubes() {
    let folder = TempDir::new().unwrap();
    let picture = render("skinning", folder.path());
    let background = picture.rgb(0, 0);
    let covered: Vec<_> =
        (0..640 * 480).map(|n| (n % 640, n / 640)).filter(|&(x, y)| picture.rgb(x, y) != background).collect();
    // All along a tube, red + 2 × green is 1.8 and blue is 0.7. The light scales them alike.
    for &(x, y) in &covered {
        let [red, green, blue] = picture.rgb(x, y).map(f32::from);
        assert!((red + 2.0 * green - blue * 1.8 / 0.7).abs() < 4.0, "at {x}, {y}");
    }
    // Straight tubes would stay within 2.1 units of the axis, which is under 120 pixels.
    assert!(covered.iter().any(|&(x, _)| x < 180) && covered.iter().any(|&(x, _)| x > 460));
}
