//! What OpenGL ES 1.1's entry points use in place of `convert`'s functions of the same names.
//!
//! Every enumerant passes through [`parse`], which refuses those that `gl.xml` does not list for the profile. The
//! `unsafe` functions have `convert`'s condition.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use afterglow_state_tracker::commands::es1::is_enumerated;
use afterglow_state_tracker::{
    AnyEnum, Context, Enumerant, Fixed, Number, ParamName, Params, Result, Value, consts, invalid_enum,
};

use crate::convert::{self, store, write};
use crate::es_entry_points::is_listed;

pub(crate) fn parse<E: Enumerant>(value: u32) -> Result<E> {
    if is_listed(value) { E::parse(value) } else { Err(invalid_enum!("{} is not in OpenGL ES 1.1", AnyEnum(value))) }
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

/// The one command whose pointer follows no general rule.
pub(crate) trait GetPointer {
    unsafe fn get_pointerv(&mut self, name: AnyEnum, out: *mut *mut c_void) -> Result;
}

impl GetPointer for Context {
    unsafe fn get_pointerv(&mut self, name: AnyEnum, out: *mut *mut c_void) -> Result {
        // SAFETY: the module's condition.
        self.es_get_pointer(name).map(|address| unsafe { write([with_exposed_provenance_mut(address)], out) })
    }
}
