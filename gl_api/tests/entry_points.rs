//! Every entry point that is advertised exists, and reaches the current context.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::ptr::NonNull;

use afterglow_gl_api::{proc_address, proc_address_with_es, set_current};
use afterglow_registry::{FeatureSet, Registry};
use afterglow_renderer::Device;
use afterglow_state_tracker::commands::StringName;
use afterglow_state_tracker::{AnyEnum, Context, Enumerant, ErrorCode, Profile, consts};

fn context(profile: Profile) -> Context {
    afterglow_process::new_context(&Device::noop().unwrap(), None, profile)
}

/// The commands that `gl.xml` lists for the version and the extensions that a context claims.
fn advertised(api: &str, string: impl Fn(StringName) -> CString) -> BTreeSet<&'static str> {
    let [version, extensions] =
        [StringName::Version, StringName::Extensions].map(|name| string(name).into_string().unwrap());
    let version = version.split(' ').find(|word| word.contains('.')).unwrap();
    let commands = Registry::load().spellings(FeatureSet { api, version, extensions: &extensions });
    commands.into_values().flatten().collect()
}

#[test]
fn every_advertised_entry_point_exists() {
    let names = advertised("gl", |name| context(Profile::OpenGl).get_string(name).unwrap().into());
    assert!(names.len() > 850 && names.contains("glAccum") && names.contains("glProgramStringARB"));
    assert_eq!(Vec::from_iter(names.into_iter().filter(|name| proc_address(name).is_none())), [""; 0]);
    assert_eq!(proc_address("glDispatchCompute"), None);

    let names = advertised("gles1", |name| context(Profile::OpenGlEs1).get_string(name).unwrap().into());
    assert!(names.len() > 180 && names.contains("glOrthox") && names.contains("glPointSizePointerOES"));
    assert_eq!(Vec::from_iter(names.into_iter().filter(|name| proc_address_with_es(name).is_none())), [""; 0]);
    assert_eq!(proc_address("glOrthox"), None);

    let names = advertised("gles2", |name| context(Profile::OpenGlEs2).get_string(name).unwrap().into());
    assert!(names.len() > 170 && names.contains("glShaderBinary") && names.contains("glBindVertexArrayOES"));
    assert_eq!(Vec::from_iter(names.into_iter().filter(|name| proc_address_with_es(name).is_none())), [""; 0]);
}

/// Old games copy the string into a buffer of this size.
#[test]
fn the_extension_string_is_under_4096_bytes() {
    let length = context(Profile::OpenGl).get_string(StringName::Extensions).unwrap().count_bytes();
    assert!(length < 4096, "it has {length} bytes");
}

#[test]
fn calls_reach_the_current_context_or_nothing() {
    // SAFETY: these are `gl.xml`'s signatures, and the context is left alone while it is current.
    unsafe {
        let enable: extern "system" fn(u32) = std::mem::transmute(proc_address("glEnable").unwrap());
        let is_enabled: extern "system" fn(u32) -> u8 = std::mem::transmute(proc_address("glIsEnabled").unwrap());
        let color: extern "system" fn(*const u8) = std::mem::transmute(proc_address("glColor3ubv").unwrap());
        assert_eq!(is_enabled(consts::DITHER), 0, "there is no context");

        let mut gl = context(Profile::OpenGl);
        set_current(Some(NonNull::from(&mut gl)));
        enable(consts::FOG);
        assert_eq!(is_enabled(consts::FOG), 1);
        color([255, 51, 0].as_ptr());
        let gen_textures: extern "system" fn(i32, *mut u32) =
            std::mem::transmute(proc_address("glGenTextures").unwrap());
        let mut packed = [0u32; 3];
        let names = packed.as_mut_ptr().byte_add(1);
        gen_textures(2, names);
        assert_eq!(names.cast::<[u32; 2]>().read_unaligned(), [1, 2], "an array may be misaligned");
        color(std::ptr::null());
        enable(consts::LINEAR);
        let get_error: extern "system" fn() -> u32 = std::mem::transmute(proc_address("glGetError").unwrap());
        assert_eq!(get_error(), consts::INVALID_VALUE);
        let reset_minmax: extern "system" fn(u32) = std::mem::transmute(proc_address("glResetMinmax").unwrap());
        reset_minmax(consts::MINMAX);
        set_current(None);
        assert_eq!(gl.get_error().unwrap(), Some(ErrorCode::InvalidOperation), "there is no imaging subset");
        assert_eq!(gl.get(AnyEnum(consts::CURRENT_COLOR)).unwrap().floats(), [1.0, 0.2, 0.0, 1.0]);
    }
}

#[test]
fn sloppy_arguments_are_taken_as_mesa_takes_them() {
    let mut gl = context(Profile::OpenGl);
    // SAFETY: these are `gl.xml`'s signatures, and the context is left alone while it is current.
    unsafe {
        let multi_tex_coord: extern "system" fn(u32, f32) =
            std::mem::transmute(proc_address("glMultiTexCoord1f").unwrap());
        let fog: extern "system" fn(u32, f32) = std::mem::transmute(proc_address("glFogf").unwrap());
        set_current(Some(NonNull::from(&mut gl)));
        multi_tex_coord(0, 10.0);
        multi_tex_coord(consts::TEXTURE_2D, 11.0);
        multi_tex_coord(consts::TEXTURE10, 12.0);
        fog(consts::FOG_COLOR, 0.5);
        set_current(None);
    }
    assert_eq!(gl.get_error().unwrap(), None);
    assert_eq!(gl.get(AnyEnum(consts::FOG_COLOR)).unwrap().floats(), [0.5, 0.0, 0.0, 0.0]);
    for (unit, s) in [(consts::TEXTURE0, 10.0), (consts::TEXTURE1, 11.0), (consts::TEXTURE2, 12.0)] {
        gl.active_texture(Enumerant::parse(unit).unwrap()).unwrap();
        assert_eq!(gl.get(AnyEnum(consts::CURRENT_TEXTURE_COORDS)).unwrap().floats()[0], s);
    }
}
