//! The checks, drawn by Mesa's llvmpipe. It shares no code with Afterglow, so it tests what they expect.

#![cfg(target_os = "linux")]

#[macro_use]
#[path = "../../tests/on_llvmpipe/egl.rs"]
mod egl;

use std::ffi::c_void;
use std::ptr::NonNull;

use afterglow_check::{CHECKS, Check, Gl, Outcome, SHEET_SIZE};
#[allow(clippy::single_component_path_imports, reason = "`egl` looks for it here")]
use glow;

/// Where Mesa 22.3's llvmpipe draws something else: a check, and a part of the names of its cases.
const DEPARTURES: &[(&str, &str)] = &[
    // One unit makes no difference there, although section 3.5.5 requires it to.
    ("polygon-offset", "unit in GL_DEPTH_COMPONENT32"),
    // Mesa throws a texture's border texels away.
    ("texture-wrap", "border texels"),
    ("all-textures", "border texels"),
    // It answers GL_FRAMEBUFFER_UNSUPPORTED, as it may.
    ("attachments", "depth and stencil in separate images"),
    // It gives NaN, as it may. Afterglow promises 0.
    ("zero-times-infinity", " program"),
];

/// For each check, a function that is at the heart of it. A driver that ignores the function must fail.
const SABOTAGE: &[(&str, &str)] = &[
    ("primitives", "glDrawElements"),
    ("orientation", "glCullFace"),
    ("vertex-arrays", "glCallList"),
    ("merged-draws", "glTranslatef"),
    ("clip-planes", "glClipPlane"),
    ("interpolation", "glProvokingVertexEXT"),
    ("lighting", "glMaterialf"),
    ("fog", "glFogf"),
    ("combiners", "glTexEnvf"),
    ("points", "glPointParameteri"),
    ("lines", "glLineStipple"),
    ("depth-formats", "glDepthFunc"),
    ("depth-range", "glDepthRange"),
    ("invariance", "glDepthFunc"),
    ("polygon-offset", "glPolygonOffset"),
    ("stencil", "glStencilFuncSeparate"),
    ("blending", "glBlendColor"),
    ("masks", "glColorMask"),
    ("logic-ops", "glLogicOp"),
    ("srgb", "glBlendFunc"),
    ("sample-counts", "glBlitFramebuffer"),
    ("sample-coverage", "glSampleCoverage"),
    ("multisampled-window", "glCopyTexImage2D"),
    ("occlusion-queries", "glAlphaFunc"),
    ("texture-formats", "glTexEnvi"),
    ("s3tc", "glCompressedTexImage2D"),
    ("float-textures", "glBlendFunc"),
    ("texture-targets", "glTexCoord3f"),
    ("texture-wrap", "glTexParameterfv"),
    ("texture-updates", "glTexSubImage2D"),
    ("shadow-maps", "glTexCoord3f"),
    ("mipmaps", "glGenerateMipmap"),
    ("lod-bias", "glTexEnvf"),
    ("explicit-lod", "glUseProgram"),
    ("discard", "glScalef"),
    ("attachments", "glFramebufferTexture2D"),
    ("blits", "glCopyPixels"),
    ("pixel-rectangles", "glPixelZoom"),
    ("depth-transfers", "glDrawPixels"),
    ("stencil-transfers", "glDrawPixels"),
    ("arb-programs", "glVertexAttrib1f"),
    ("zero-times-infinity", "glProgramStringARB"),
    ("ati-shaders", "glSetFragmentShaderConstantATI"),
    ("glsl", "glUniform4fv"),
    ("lookups-in-loops", "glUniform1i"),
    ("largest-sizes", "glDrawBuffers"),
    ("all-attributes", "glBindAttribLocation"),
    ("all-textures", "glUniform1i"),
    ("all-uniforms", "glUniform4fv"),
    ("all-limits", "glLogicOp"),
];

/// Stands in for any function that returns nothing. On Linux the caller removes the arguments.
extern "system" fn do_nothing() {}

fn on_llvmpipe(check: &Check, ignored: Option<&'static str>) -> Outcome {
    egl::open(SHEET_SIZE);
    let lookup = move |name: &str| {
        let address = if ignored == Some(name) { do_nothing as *const c_void } else { egl::address(name) };
        NonNull::new(address.cast_mut())
    };
    // SAFETY: EGL gives OpenGL's functions, and a context has just been made current.
    check.run(&unsafe { Gl::new(lookup) })
}

/// The faults that are not llvmpipe's own.
fn new_faults(check: &Check, outcome: Outcome) -> Vec<String> {
    let departures = Vec::from_iter(DEPARTURES.iter().filter(|(name, ..)| *name == check.name));
    let is_new = |fault: &String| !departures.iter().any(|(_, case)| fault.contains(case));
    outcome.faults.into_iter().filter(is_new).map(|fault| format!("{}: {fault}", check.name)).collect()
}

#[test]
fn llvmpipe_draws_what_the_checks_expect() {
    let mut faults = Vec::new();
    for check in CHECKS {
        let outcome = on_llvmpipe(check, None);
        assert_ne!(outcome.cases, 0, "{} drew nothing", check.name);
        faults.extend(new_faults(check, outcome));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_check_sees_a_driver_that_ignores_a_call() {
    let is_blind = |check: &&Check| {
        let (_, function) = SABOTAGE.iter().find(|(name, _)| *name == check.name).expect(check.name);
        let usual_faults = on_llvmpipe(check, None).faults;
        let faults = on_llvmpipe(check, Some(function)).faults;
        !faults.iter().any(|fault| fault.contains("wrong pixel") && !usual_faults.contains(fault))
    };
    let blind = Vec::from_iter(CHECKS.iter().filter(is_blind).map(|check| check.name));
    assert!(blind.is_empty(), "{blind:?}");
}
