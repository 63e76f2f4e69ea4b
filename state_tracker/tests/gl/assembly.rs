//! The API of assembly programs, and how they meet the rest of the pipeline.

use std::sync::Arc;

use afterglow_shader::Dialect;

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::commands::ProgramStringName;
use afterglow_state_tracker::consts;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::BufferMask;
use afterglow_state_tracker::objects::program::assembly::ProgramFormat;
use afterglow_state_tracker::objects::program::assembly::ProgramTarget::{self, Fragment, Vertex};
use afterglow_state_tracker::objects::program::ati;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels};
use afterglow_state_tracker::state::{AttribMask, Capability};
use afterglow_state_tracker::{AnyEnum, Context, Enumerant, ErrorCode, Params, Result};
use glam::{Vec4, vec4};

use crate::harness::{BLUE, GREEN, Gl, RED, context_on, named, refusal};

const SHOW_LOCAL: &str = "!!ARBfp1.0 MOV result.color, program.local[40]; END";

/// Loads `text` into the bound program of `target`, and enables that.
#[track_caller]
pub fn load(gl: &mut Gl, target: ProgramTarget, text: &str) {
    gl.program_string_arb(target, ProgramFormat::Ascii, text.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    gl.enable(named(target.to_gl())).unwrap();
}

/// Covers the drawable, and checks its colour.
#[track_caller]
fn assert_draws(gl: &mut Gl, color: [f32; 4]) {
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.assert_pixel(8, 8, color);
}

fn property(gl: &mut Context, target: ProgramTarget, name: u32) -> i32 {
    gl.get_program_arb(target, AnyEnum(name)).unwrap().ints()[0]
}

fn one_texel(gl: &mut Gl, color: [f32; 4]) -> Result {
    let pixels = Pixels::new(Encoding::RGBA_FLOAT, Extent::new(1, 1, 1), Source::new(&color));
    gl.tex_image(named(TEXTURE_2D), 0, named(RGBA8), 0, &pixels).map(drop)
}

#[test]
fn a_name_becomes_a_program_of_one_target() -> Result {
    let mut gl = Gl::new();
    let mut names = [0; 2];
    gl.gen_programs_arb(&mut names)?;
    assert!(!gl.is_program_arb(names[0])?);
    gl.bind_program_arb(Vertex, names[0])?;
    assert!(gl.is_program_arb(names[0])?);
    assert_eq!(refusal(gl.bind_program_arb(Fragment, names[0])), ErrorCode::InvalidOperation);
    assert_eq!(property(&mut gl, Vertex, PROGRAM_BINDING_ARB), names[0] as i32);

    gl.delete_programs_arb(&[0, 77, names[0]])?;
    assert_eq!(property(&mut gl, Vertex, PROGRAM_BINDING_ARB), 0);
    assert!(!gl.is_program_arb(names[0])?);
    Ok(())
}

#[test]
fn a_bad_text_leaves_the_old_program() -> Result {
    let mut gl = Gl::new();
    gl.enable(Capability::FragmentProgram)?;
    assert_eq!(refusal(gl.begin(named(TRIANGLES))), ErrorCode::InvalidOperation);

    let good = "!!ARBfp1.0 TEMP t; MOV t, {0, 1}; MOV result.color, t; END";
    load(&mut gl, Fragment, good);
    let bad = gl.program_string_arb(Fragment, ProgramFormat::Ascii, b"!!ARBfp1.0\nMOV result.color, t;\0");
    assert_eq!(refusal(bad), ErrorCode::InvalidOperation);
    assert_eq!(gl.integer(PROGRAM_ERROR_POSITION_ARB), 29);
    let message = gl.get_string(named(PROGRAM_ERROR_STRING_ARB))?.to_string_lossy().into_owned();
    assert!(message.contains("`t` is not declared") && message.contains("2 | MOV result.color, t;"), "{message}");

    assert_draws(&mut gl, GREEN);
    let mut text = vec![0u8; property(&mut gl, Fragment, PROGRAM_LENGTH_ARB) as usize];
    gl.get_program_string_arb(Fragment, ProgramStringName::String, Sink::new(&mut text))?;
    assert_eq!(text, good.as_bytes());
    let counts = [PROGRAM_INSTRUCTIONS_ARB, PROGRAM_NATIVE_TEMPORARIES_ARB, PROGRAM_TEX_INDIRECTIONS_ARB];
    assert_eq!(counts.map(|name| property(&mut gl, Fragment, name)), [2, 1, 1]);

    load(&mut gl, Fragment, good);
    assert_eq!(gl.integer(PROGRAM_ERROR_POSITION_ARB), -1);
    Ok(())
}

#[test]
fn a_sloppy_text_loads_with_a_warning_unless_the_dialect_is_strict() -> Result {
    let mut gl = Gl::new();
    let error_string =
        |gl: &mut Gl| gl.get_string(named(PROGRAM_ERROR_STRING_ARB)).unwrap().to_string_lossy().into_owned();
    let sloppy = "\n  !!ARBfp1.0 MOV result.color, {0, 1.0f}; END";
    load(&mut gl, Fragment, sloppy);
    assert_eq!(gl.integer(PROGRAM_ERROR_POSITION_ARB), -1);
    assert!(error_string(&mut gl).starts_with("warning"));
    assert_draws(&mut gl, GREEN);

    load(&mut gl, Fragment, SHOW_LOCAL);
    assert_eq!(error_string(&mut gl), "");

    let mut gl = Gl::in_dialect(Dialect::Strict);
    assert_eq!(
        refusal(gl.program_string_arb(Fragment, ProgramFormat::Ascii, sloppy.as_bytes())),
        ErrorCode::InvalidOperation
    );
    assert_eq!(gl.integer(PROGRAM_ERROR_POSITION_ARB), 0);
    Ok(())
}

#[test]
fn locals_belong_to_the_program_and_env_to_the_target() -> Result {
    let mut gl = Gl::new();
    for (name, color) in [(1, RED), (2, BLUE)] {
        gl.bind_program_arb(Fragment, name)?;
        gl.program_local_parameter(Fragment, 40, color.into())?;
        load(&mut gl, Fragment, "!!ARBfp1.0 ADD result.color, program.local[40], program.env[3]; END");
    }
    gl.program_env_parameters(Fragment, 2, &[RED, GREEN])?;
    gl.program_env_parameter(Vertex, 3, Vec4::ONE)?;
    assert_draws(&mut gl, [0.0, 1.0, 1.0, 1.0]);
    gl.bind_program_arb(Fragment, 1)?;
    assert_draws(&mut gl, [1.0, 1.0, 0.0, 1.0]);

    let last = property(&mut gl, Fragment, MAX_PROGRAM_ENV_PARAMETERS_ARB) as u32 - 1;
    assert_eq!(refusal(gl.program_env_parameters(Fragment, last, &[RED, RED])), ErrorCode::InvalidValue);
    assert_eq!(gl.get_program_env_parameter(Fragment, last)?.floats(), [0.0; 4]);
    assert_eq!(refusal(gl.get_program_local_parameter(Fragment, u32::MAX)), ErrorCode::InvalidValue);
    Ok(())
}

#[test]
fn contexts_share_programs_and_their_locals() -> Result {
    let mut gl = Gl::new();
    let mut other = context_on(Arc::clone(gl.device()), Some(gl.share_group()));
    other.bind_program_arb(Fragment, 5)?;
    other.program_string_arb(Fragment, ProgramFormat::Ascii, SHOW_LOCAL.as_bytes())?;
    other.program_local_parameter(Fragment, 40, BLUE.into())?;

    gl.bind_program_arb(Fragment, 5)?;
    gl.enable(Capability::FragmentProgram)?;
    other.delete_programs_arb(&[5])?;
    assert_draws(&mut gl, BLUE);
    Ok(())
}

#[test]
fn lists_record_programs_and_the_stack_keeps_only_the_enable() -> Result {
    let mut gl = Gl::new();
    gl.new_list(1, named(COMPILE))?;
    gl.bind_program_arb(Fragment, 9)?;
    load(&mut gl, Fragment, SHOW_LOCAL);
    gl.program_local_parameters(Fragment, 39, &[RED, GREEN])?;
    gl.end_list()?;
    assert!(!gl.is_program_arb(9)?);

    gl.push_attrib(AttribMask::all())?;
    gl.call_list(1)?;
    assert_draws(&mut gl, GREEN);
    gl.pop_attrib()?;
    assert_draws(&mut gl, [1.0; 4]);
    assert_eq!(property(&mut gl, Fragment, PROGRAM_BINDING_ARB), 9);
    Ok(())
}

#[test]
fn zero_times_infinity_is_zero() -> Result {
    let mut gl = Gl::new();
    let text = "!!ARBfp1.0 TEMP t; RCP t.x, program.env[0].x; MOV t.y, program.env[0];
                MAD result.color, t.xyxy, program.env[1], {0.25, 0.5, 0, 1}; END";
    load(&mut gl, Fragment, text);
    gl.program_env_parameter(Fragment, 0, vec4(0.0, f32::INFINITY, 0.0, 0.0))?;
    gl.program_env_parameter(Fragment, 1, Vec4::Z)?;
    assert_draws(&mut gl, [0.25, 0.5, 1.0, 1.0]);
    Ok(())
}

#[test]
fn a_vertex_program_feeds_fixed_function() -> Result {
    let mut gl = Gl::new();
    let text = "!!ARBvp1.0 MOV result.position, vertex.attrib[0]; MOV result.color, vertex.attrib[7];
                MOV result.color.back, {0, 0, 1}; MOV result.color.secondary, {0, 0.25}; MOV result.fogcoord, 0.5; END";
    load(&mut gl, Vertex, text);
    gl.vertex_attrib(7, vec4(2.0, 0.5, 0.0, 1.0))?;
    one_texel(&mut gl, [0.6, 0.4, 1.0, 1.0])?;
    gl.enable(Capability::Texture2d)?;
    // Lighting is bypassed, and so does not turn the colour sum on. The colour is clamped before it is modulated.
    gl.enable(Capability::Lighting)?;
    assert_draws(&mut gl, [0.6, 0.2, 0.0, 1.0]);
    gl.enable(named(COLOR_SUM))?;
    assert_draws(&mut gl, [0.6, 0.45, 0.0, 1.0]);

    gl.fog(named(FOG_MODE), AnyEnum(LINEAR).into())?;
    gl.enable(Capability::Fog)?;
    gl.front_face(named(CW))?;
    assert_draws(&mut gl, [0.3, 0.225, 0.0, 1.0]);
    gl.disable(named(COLOR_SUM))?;
    gl.enable(Capability::VertexProgramTwoSide)?;
    assert_draws(&mut gl, [0.0, 0.0, 0.5, 1.0]);
    Ok(())
}

#[test]
fn clip_planes_need_position_invariance() -> Result {
    let mut gl = Gl::new();
    gl.clip_plane(named(CLIP_PLANE0), Vec4::NEG_W)?;
    gl.enable(named(CLIP_PLANE0))?;
    load(&mut gl, Vertex, "!!ARBvp1.0 MOV result.position, vertex.position; MOV result.color, {0, 1}; END");
    assert_draws(&mut gl, GREEN);
    load(&mut gl, Vertex, "!!ARBvp1.0 OPTION ARB_position_invariant; MOV result.color, {1}; END");
    assert_draws(&mut gl, GREEN);
    Ok(())
}

#[test]
fn a_vertex_program_sizes_points_when_asked() -> Result {
    let mut gl = Gl::new();
    load(&mut gl, Vertex, "!!ARBvp1.0 MOV result.position, {0}; MOV result.color, 1; MOV result.pointsize, 6; END");
    gl.point_size(2.0)?;
    for (program_size, edge) in [(false, 8), (true, 10)] {
        if program_size {
            gl.enable(Capability::VertexProgramPointSize)?;
        }
        gl.begin(named(POINTS))?;
        gl.vertex(Vec4::W)?;
        gl.end()?;
        assert_eq!([gl.pixel(edge, 8), gl.pixel(edge + 1, 8)], [[1.0; 4], [0.0; 4]]);
    }
    Ok(())
}

#[test]
fn fog_options_ignore_the_fog_enable_and_mode() -> Result {
    let mut gl = Gl::new();
    gl.fog(named(FOG_COLOR), Params::new(BLUE))?;
    gl.fog(named(FOG_DENSITY), Params::new([2.0]))?;
    gl.translate(0.0, 0.0, -0.25)?;
    for (option, f) in [("linear", 0.75), ("exp", (-0.5f32).exp()), ("exp2", (-0.25f32).exp())] {
        load(
            &mut gl,
            Fragment,
            &format!("!!ARBfp1.0 OPTION ARB_fog_{option}; MOV result.color, {{3, 0, 0, 0.5}}; END"),
        );
        assert_draws(&mut gl, [f, 0.0, 1.0 - f, 0.5]);
    }
    gl.enable(Capability::Fog)?;
    load(&mut gl, Fragment, "!!ARBfp1.0 MOV result.color, fragment.fogcoord; END");
    assert_draws(&mut gl, [0.25, 0.0, 0.0, 1.0]);
    Ok(())
}

#[test]
fn lookups_need_no_enable_but_a_complete_texture() -> Result {
    let mut gl = Gl::new();
    load(&mut gl, Fragment, "!!ARBfp1.0 TEX result.color, 0.5, texture[12], 2D; END");
    assert_draws(&mut gl, [0.0, 0.0, 0.0, 1.0]);
    gl.active_texture(named(TEXTURE12))?;
    one_texel(&mut gl, GREEN)?;
    assert_draws(&mut gl, GREEN);
    Ok(())
}

#[test]
fn only_a_shadow_target_compares() -> Result {
    let mut gl = Gl::new();
    let pixels = Pixels::new(Encoding::DEPTH_FLOAT, Extent::new(1, 1, 1), Source::new(&[0.6f32]));
    gl.tex_image(named(TEXTURE_2D), 0, named(DEPTH_COMPONENT24), 0, &pixels)?;
    gl.tex_parameter(named(TEXTURE_2D), named(TEXTURE_COMPARE_MODE), AnyEnum(COMPARE_R_TO_TEXTURE).into())?;
    load(&mut gl, Fragment, "!!ARBfp1.0 TEX result.color, 0.9, texture, 2D; END");
    assert_draws(&mut gl, [0.6, 0.6, 0.6, 1.0]);
    for (q, lit) in [(1, 0.0), (2, 1.0)] {
        let lookup = format!("TXP result.color, {{0, 0, 0.9, {q}}}, texture, SHADOW2D;");
        load(&mut gl, Fragment, &format!("!!ARBfp1.0 OPTION ARB_fragment_program_shadow; {lookup} END"));
        assert_draws(&mut gl, [lit, lit, lit, 1.0]);
    }
    Ok(())
}

#[test]
fn a_program_writes_depth_from_z() -> Result {
    let mut gl = Gl::new();
    gl.enable(Capability::DepthTest)?;
    load(&mut gl, Fragment, "!!ARBfp1.0 MUL result.depth, fragment.position.yyxy, 0.0625; END");
    gl.clear(BufferMask::DEPTH)?;
    gl.rect(-1.0, -1.0, 1.0, 1.0)?;
    assert!((gl.depth_at(3, 9) - 3.5 / 16.0).abs() < 1e-5);
    Ok(())
}

#[test]
fn an_ati_shader_follows_the_texture_enables_and_yields_to_a_program() -> Result {
    let mut gl = Gl::new();
    gl.enable(Capability::FragmentShaderAti)?;
    assert_draws(&mut gl, [1.0; 4]);

    gl.begin_fragment_shader_ati()?;
    assert_eq!(refusal(gl.bind_fragment_shader_ati(1)), ErrorCode::InvalidOperation);
    let (destination, coordinates, swizzle) = (named(REG_0_ATI), named(TEXTURE3), named(SWIZZLE_STR_ATI));
    gl.route_ati(ati::Route { destination, sample: true, coordinates, swizzle })?;
    let arguments = [[REG_0_ATI, NONE, NONE], [CON_2_ATI, consts::ALPHA, COMP_BIT_ATI]];
    gl.color_fragment_op_ati(
        ati::arithmetic(named(ADD_ATI), REG_0_ATI, HALF_BIT_ATI, &arguments)?,
        ati::color_mask(NONE),
    )?;
    gl.end_fragment_shader_ati()?;

    one_texel(&mut gl, RED)?;
    assert_draws(&mut gl, [0.5, 0.5, 0.5, 1.0]);
    gl.enable(Capability::Texture2d)?;
    gl.set_fragment_shader_constant_ati(named(CON_2_ATI), vec4(0.0, 0.0, 0.0, 0.5))?;
    assert_draws(&mut gl, [0.75, 0.25, 0.25, 1.0]);
    load(&mut gl, Fragment, "!!ARBfp1.0 MOV result.color, {0, 1}; END");
    assert_draws(&mut gl, GREEN);
    Ok(())
}

/// As on Mesa, even where the command would have made no fragment.
#[test]
fn a_program_with_no_text_refuses_pixels_and_bitmaps() -> Result {
    let mut gl = Gl::new();
    gl.enable(Capability::FragmentProgram)?;
    gl.window_pos(vec4(-100.0, -100.0, 0.0, 1.0))?;
    let bitmap = Pixels::new(Encoding::BITMAP, Extent::new(1, 1, 1), Source::new(&[0x80u8]));
    assert_eq!(refusal(gl.bitmap(&bitmap, [0.0; 2], [10.0, 0.0])), ErrorCode::InvalidOperation);
    assert_eq!(gl.get(AnyEnum(CURRENT_RASTER_POSITION))?.floats()[0], -100.0);
    assert_eq!(refusal(gl.copy_pixels(0, 0, 1, 1, named(STENCIL))), ErrorCode::InvalidOperation);
    Ok(())
}
