//! What OpenGL ES's entry points use in place of `convert`'s functions of the same names.
//!
//! Every enumerant passes through [`parse`], which refuses those that `gl.xml` does not list for the profile. The
//! `unsafe` functions have `convert`'s condition.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use afterglow_state_tracker::commands::es1::is_enumerated;
use afterglow_state_tracker::{
    AnyEnum, Enumerant, Fixed, Listed, Number, ParamName, Params, Profile, Result, Value, consts, invalid_enum,
};

use crate::convert::{self, store, write};
use crate::current::{CContext, current_profile};
use crate::{es1_entry_points, es2_entry_points};

/// All that the generated functions name.
pub(crate) mod prelude {
    pub(crate) use std::ffi::{CStr, c_char, c_void};

    pub(crate) use afterglow_state_tracker::{Enumerant, Fixed, Number, Profile, consts};

    pub(crate) use super::{parse, scalar_params, store_fixed, vector_params};
    pub(crate) use crate::calls::DebugProc;
    pub(crate) use crate::convert::{arg, arrays, read, room, slice, store, store_booleans};
    pub(crate) use crate::current::{enter, foreign};
    pub(crate) use crate::x86_abi::Work;
}

/// Drivers answer a request for OpenGL ES 2.0 with a later version, so programs use these of its names unchecked.
const FROM_LATER_VERSIONS: [u32; 2] = [consts::HALF_FLOAT, consts::MAX_CLIP_PLANES];

pub(crate) fn parse<E: Enumerant>(value: u32) -> Result<E> {
    let (is_listed, version) = match current_profile() {
        Some(Profile::OpenGlEs1) => (es1_entry_points::is_listed(value), "1.1"),
        _ => (es2_entry_points::is_listed(value) || FROM_LATER_VERSIONS.contains(&value), "2.0"),
    };
    match value {
        _ if !is_listed => Err(invalid_enum!("{} is not in OpenGL ES {version}", AnyEnum(value))),
        // It is the only enumerant that has another number than in OpenGL.
        consts::HALF_FLOAT_OES => E::parse(consts::HALF_FLOAT),
        _ => E::parse(value),
    }
}

/// A type in which a parameter can be spelled.
pub(crate) trait Parameter: Number {
    /// The value of a parameter that is an enumerant or a boolean, which is never scaled (section 2.3).
    fn unscaled(self) -> f64 {
        self.widen()
    }
}

impl Parameter for i32 {}

impl Parameter for f32 {}

impl Parameter for Fixed {
    fn unscaled(self) -> f64 {
        self.0.into()
    }
}

pub(crate) fn scalar_params(name: impl ParamName, value: impl Parameter) -> Result<Params> {
    let unscaled = Params::new([value.unscaled()]);
    match name.to_gl() {
        // Programs spell a true `GLfixed` both as `GL_TRUE` and as 1.0.
        consts::COORD_REPLACE | consts::GENERATE_MIPMAP if value.widen() != 1.0 => Ok(unscaled),
        name if is_enumerated(name) => parse::<AnyEnum>(unscaled.int().cast_unsigned()).map(Params::from),
        _ => convert::scalar_params(name, value),
    }
}

pub(crate) unsafe fn vector_params<T: Parameter>(name: impl ParamName, pointer: *const T) -> Result<Params> {
    // SAFETY: the module's condition.
    unsafe {
        match name.count() {
            1 => convert::read::<_, 1>(pointer).and_then(|[value]| scalar_params(name, value)),
            _ => convert::vector_params(name, pointer),
        }
    }
}

/// Writes the value of `name` as `glGetFixedv` does (section 6.1.2).
pub(crate) unsafe fn store_fixed(name: u32, answer: &Value, out: *mut Fixed) -> Result {
    // SAFETY: the module's condition, and `Fixed` is an `i32`.
    unsafe { if is_enumerated(name) { store(answer, out.cast::<i32>()) } else { store(answer, out) } }
}

/// The commands that take other arguments here than in `calls`, and that the context cannot take as they come.
impl CContext {
    pub(crate) unsafe fn es_get_pointerv(&mut self, name: AnyEnum, out: *mut *mut c_void) -> Result {
        // SAFETY: the module's condition.
        self.es_get_pointer(name).map(|address| unsafe { write([with_exposed_provenance_mut(address)], out) })
    }

    pub(crate) fn es_enable(&mut self, name: AnyEnum) -> Result<Listed> {
        self.0.enable(Enumerant::parse(name.0)?)
    }

    pub(crate) fn es_disable(&mut self, name: AnyEnum) -> Result<Listed> {
        self.0.disable(Enumerant::parse(name.0)?)
    }
}
