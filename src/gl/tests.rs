//! The Rust API keeps up with the C one: it has every command, and every enumerant that they take.

use std::collections::{BTreeMap, BTreeSet};

use afterglow_registry::{FeatureSet, Registry, is_spelling};
use afterglow_renderer::Device;
use afterglow_state_tracker::{self as st, AnyEnum, Enumerant, ErrorCode};

use super::*;

pub trait Parameters {
    const NAMES: &[u32];
}

/// `glGetError` is in no table, and `glShaderBinary` can only fail, since there is no format of binaries. The vertex array
/// range is about raw pointers, which Rust programs never give.
const ELSEWHERE: [&str; 4] = ["glGetError", "glShaderBinary", "glVertexArrayRangeNV", "glFlushVertexArrayRangeNV"];

fn context() -> st::Context {
    st::Context::new(Device::noop().unwrap(), None, st::Options::default())
}

/// The commands of OpenGL 2.1 and of the extensions, with the spellings of each together.
fn c_commands() -> BTreeMap<&'static str, Vec<&'static str>> {
    let extensions = context().get_string(st::commands::StringName::Extensions).unwrap().to_string_lossy().into_owned();
    Registry::load().spellings(FeatureSet { api: "gl", version: "2.1", extensions: &extensions })
}

#[test]
fn every_c_command_has_a_method() {
    let (commands, methods) = (c_commands(), [&COMMANDS.concat()[..], &ELSEWHERE].concat());
    assert!(commands.len() > 600 && commands.contains_key("glAccum"));
    let is_covered = |name: &str| methods.iter().any(|method| is_spelling(name, method));
    let missing = commands.iter().filter(|(name, others)| !is_covered(name) && !others.iter().any(|it| is_covered(it)));
    assert_eq!(Vec::from_iter(missing.map(|(name, _)| *name)), [""; 0]);
    assert!(!is_covered("glDispatchCompute") && !is_spelling("glCallLists", "glCallList"));
}

fn accepted(mut accepts: impl FnMut(u32) -> bool) -> BTreeSet<u32> {
    (0..=0xffff).filter(|&number| accepts(number)).collect()
}

/// The enumerants that only one side has, by name.
fn differences(ours: &BTreeSet<u32>, theirs: &BTreeSet<u32>) -> Vec<String> {
    ours.symmetric_difference(theirs).map(|&number| AnyEnum(number).to_string()).collect()
}

#[test]
fn every_enumerant_has_a_variant() {
    let mut wrong = BTreeMap::new();
    let mut compare =
        |name, ours: BTreeSet<u32>, theirs: BTreeSet<u32>| wrong.insert(name, differences(&ours, &theirs));
    macro_rules! compare {
        (enums: $($ours:ty => $theirs:ty,)*) => {$(
            let theirs = accepted(|number| <$theirs as Enumerant>::from_gl(number).is_some());
            compare(stringify!($ours), accepted(|number| <$ours>::from_gl(number).is_some()), theirs);
        )*};
        (parameters: $($ours:ty => $theirs:ty,)*) => {$(
            let theirs = accepted(|number| <$theirs as Enumerant>::from_gl(number).is_some());
            compare(stringify!($ours), <$ours>::NAMES.iter().copied().collect(), theirs);
        )*};
    }
    compare! { parameters:
    Fog => st::state::FogParam, PointParameter => st::state::PointParam, LightModel => st::state::LightModelParam,
    PixelStore => st::pixel::PixelStoreParameter, PixelTransfer => st::pixel::PixelTransferParameter,
    Light => st::state::LightParam, Material => st::state::MaterialParam, TexGen => st::state::TexGenParam,
        }
    compare! { enums:
        TexEnvName => st::state::TexEnvParam,
        ClampTarget => st::state::ClampTarget, ClampMode => st::state::ClampMode,
        ConditionMode => st::commands::ConditionMode, PrecisionType => st::commands::PrecisionType,
        Channel => afterglow_shader::Channel, TextureTarget => st::objects::texture::TextureTarget,
        ImageTarget => st::objects::texture::ImageTarget, CombineSource => afterglow_shader::fixed::CombineSource,
        CombineOperand => afterglow_shader::fixed::CombineOperand, ObjectParameterName => st::commands::ObjectParam,
        OpAti => st::objects::program::ati::Op, SwizzleAti => st::objects::program::ati::Swizzle,
        CoordinatesAti => st::objects::program::ati::Coordinates, ClientArray => st::vertices::ClientArray,
        ComponentType => st::vertices::ComponentType, IndexType => st::vertices::IndexType,
        Primitive => st::vertices::Primitive, BufferTarget => st::objects::BufferTarget,
        BufferUsage => st::objects::BufferUsage, MapQuery => st::state::MapQuery, Capability => st::state::Capability,
        BlendFactor => st::state::BlendFactor, Face => st::state::Face, PolygonMode => st::state::PolygonMode,
        ListMode => st::commands::ListMode, PixelFormat => st::pixel::PixelFormat, PixelType => st::pixel::PixelType,
        MatrixMode => st::state::MatrixMode, ShadeModel => st::state::ShadeModel,
        TexCoordName => st::state::TexCoordName, Compare => afterglow_renderer::Compare,
        StencilOp => afterglow_renderer::StencilOp, BlendOp => afterglow_renderer::BlendOp,
        Winding => afterglow_renderer::Winding,
    }

    // 1 to 4 are OpenGL 1.0's names for luminance, luminance with alpha, RGB and RGBA.
    let formats = accepted(|number| number > 4 && st::pixel::InternalFormat::from_gl(number).is_some());
    compare("InternalFormat", accepted(|number| InternalFormat::from_gl(number).is_some()), formats);

    let mut gl = context();
    let knows = |answer: st::Result<_>| answer.err().is_none_or(|error| error.code() != ErrorCode::InvalidEnum);
    let mut has_parameter = |name| knows(gl.get_tex_parameter(st::objects::texture::TextureTarget::D2, name));
    let parameters = accepted(|number| Enumerant::from_gl(number).is_some_and(&mut has_parameter));
    compare("TexParameterName", accepted(|number| TexParameterName::from_gl(number).is_some()), parameters);
    let is_switch = |number| Capability::from_gl(number).is_some() || ClientArray::from_gl(number).is_some();
    let state = accepted(|number| !is_switch(number) && knows(gl.get(AnyEnum(number))));
    compare("StateName", accepted(|number| StateName::from_gl(number).is_some()), state);
    let fragment = st::objects::program::assembly::ProgramTarget::Fragment;
    let program = accepted(|number| knows(gl.get_program_arb(fragment, AnyEnum(number))));
    compare("ProgramArbName", accepted(|number| ProgramArbName::from_gl(number).is_some()), program);

    wrong.retain(|_, differences| !differences.is_empty());
    assert_eq!(wrong, BTreeMap::new());
}
