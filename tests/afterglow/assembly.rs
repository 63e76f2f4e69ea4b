//! `afterglow shader` and `AFTERGLOW_DUMP`.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::support::{afterglow, built, succeed};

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
fn the_command_warns_of_what_only_the_lenient_dialect_takes() {
    for name in ["a.vp", "a.vert"] {
        let output = compile(name, "\u{feff}!!ARBvp1.0 END", "ir");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && message.starts_with("warning") && message.contains("byte order mark"),
            "{message}"
        );
    }
}

#[test]
fn the_command_says_why_a_file_fails() {
    for (name, text, reason) in [
        ("a.vp", "!!ARBvp1.0\nMOV result.color, missing;\nEND", "a.vp:2:19"),
        ("a.vert", "junk\n!!ARBvp1.0 END", "must start with `!!ARBvp1.0`"),
        ("a.frag", "void main() { gl_FragColor = missing; }", "missing"),
        ("a.glsl", "void main() {}", "*.vert"),
    ] {
        let output = compile(name, text, "ir");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty() && message.contains(reason), "{message}");
    }
}

#[test]
fn programs_and_their_translations_are_dumped() {
    let folder = TempDir::new().unwrap();
    let (picture, dump) = (folder.path().join("picture.png"), folder.path().join("dump"));
    succeed(Command::new(built("examples/bump")).arg("--png").arg(picture).env("AFTERGLOW_DUMP", &dump));
    let dumped = |suffix| {
        let paths = fs::read_dir(&dump).unwrap().map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| path.to_string_lossy().ends_with(suffix));
        Vec::from_iter(paths.map(|path| fs::read_to_string(path).unwrap()))
    };
    assert_eq!(dumped(".fp"), [include_str!("../../examples/programs/bump.fp")]);
    assert_eq!(dumped(".fragment.hlsl").len(), 3, "each pass has a pair of shaders");
}
