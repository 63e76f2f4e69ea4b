//! The lenient dialect: each sloppy program means the same as a legal one.

use super::{Assembly, header};
use crate::Dialect::{Lenient, Strict};
use crate::Stage::{self, Fragment, Vertex};
use crate::testing::assert_links;

/// Loads a text that only the lenient dialect takes.
#[track_caller]
fn load_sloppy(stage: Stage, text: &[u8]) -> Assembly {
    assert!(Assembly::parse_in(Strict, stage, text).is_err(), "{}", text.escape_ascii());
    let loaded = Assembly::parse_in(Lenient, stage, text);
    let (assembly, warnings) = loaded.unwrap_or_else(|error| panic!("{}", error.render("test", text)));
    assert!(warnings[0].render("test", text).starts_with("warning"));
    assert_links(&assembly.translate());
    assembly
}

fn text(stage: Stage, body: &str) -> Vec<u8> {
    format!("{} {body} END", header(stage)).into()
}

#[test]
fn whatever_is_invisible_may_precede_the_header_or_part_tokens() {
    let clean = Assembly::parse(Fragment, b"!!ARBfp1.0 MOV result.color, 1; END").unwrap();
    for sloppy in [
        &b"\r\n\t !!ARBfp1.0 MOV result.color, 1; END"[..],
        b"\xef\xbb\xbf# A comment!\r!!ARBfp1.0 MOV result.color, 1; END",
        b"!!ARBfp1.0\x0c MOV\xc2\xa0result.color,\0 1; END",
    ] {
        assert_eq!(load_sloppy(Fragment, sloppy), clean);
    }
    assert!(Assembly::parse_in(Lenient, Fragment, b"# !!ARBfp1.0 END").is_err());
}

#[test]
fn a_sloppy_program_means_what_its_legal_form_does() {
    let table = "ADDRESS a; PARAM p[] = {program.env[0..3]};";
    let cases = [
        (Fragment, "TEMP t;; MOV t, {1.0f, -2F};", "TEMP t; MOV t, {1, -2};"),
        (
            Fragment,
            "TEMP t; RCP t, t; RSQ t, t.yyyy; POW t, 2, t.zw;",
            "TEMP t; RCP t, t.x; RSQ t, t.y; POW t, 2.x, t.z;",
        ),
        (Fragment, "TEMP t; ADD t.wx, t.xy, t.bgr;", "TEMP t; ADD t.xw, t.xyyy, t.zyxx;"),
        (Fragment, "TEMP t; OPTION ARB_fog_exp;", "OPTION ARB_fog_exp; TEMP t;"),
        (
            Fragment,
            "OPTION ARB_precision_hint_nicest; OPTION ARB_precision_hint_fastest;",
            "OPTION ARB_precision_hint_nicest;",
        ),
        (
            Fragment,
            "MOV result.color, 1; MOV result.color[1], 2;",
            "OPTION ARB_draw_buffers; MOV result.color[0], 1; MOV result.color[1], 2;",
        ),
        (
            Fragment,
            "TEX result.color, 1, texture, SHADOW2D;",
            "OPTION ARB_fragment_program_shadow; TEX result.color, 1, texture, SHADOW2D;",
        ),
        (Vertex, "MOV result.color.rgb, vertex.color.a;", "MOV result.color.xyz, vertex.color.w;"),
        (Vertex, "PARAM p[3] = {1, 2}; MOV result.color, p[2];", "PARAM p[3] = {1, 2, 0}; MOV result.color, p[2];"),
        (Vertex, "PARAM p[1] = {1, 2}; MOV result.color, p[1];", "PARAM p[2] = {1, 2}; MOV result.color, p[1];"),
        (
            Vertex,
            &format!("{table} ARL a, vertex.color.x; MOV result.color, p[a + 1];"),
            &format!("{table} ARL a.x, vertex.color.x; MOV result.color, p[a.x + 1];"),
        ),
    ];
    for (stage, sloppy, legal) in cases {
        let (legal, warnings) = Assembly::parse_in(Lenient, stage, &text(stage, legal)).unwrap();
        assert_eq!(warnings, []);
        assert_eq!(load_sloppy(stage, &text(stage, sloppy)).translate(), legal.translate(), "{sloppy}");
    }
}

#[test]
fn restrictions_that_the_hardware_had_are_lifted() {
    let aliased = load_sloppy(Vertex, &text(Vertex, "ADD result.color, vertex.normal, vertex.attrib[2];"));
    assert_eq!(aliased.resources.attributes, 2);
    let body = "ADDRESS a; PARAM p[] = {program.env[0], program.env[0]}; MOV result.color, p[a.x - 2000];";
    assert_eq!(load_sloppy(Vertex, &text(Vertex, body)).resources.parameters, 2);
    let invariant = load_sloppy(Vertex, &text(Vertex, "OPTION ARB_position_invariant; MOV result.position, 1;"));
    assert!(invariant.translate().options.position_invariant);
}

#[test]
fn the_strict_dialect_names_the_setting() {
    let text = b" !!ARBvp1.0 END";
    assert!(Assembly::parse(Vertex, text).unwrap_err().render("test", text).contains("AFTERGLOW_LENIENT_GLSL=1"));
}
