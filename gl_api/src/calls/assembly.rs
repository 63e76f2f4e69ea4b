//! Assembly programs and `ATI_fragment_shader`.

use std::ffi::c_void;

use afterglow_state_tracker::objects::program::assembly::{ProgramFormat, ProgramTarget};
use afterglow_state_tracker::objects::program::ati::{Op, Route, Swizzle, arithmetic, color_mask};
use afterglow_state_tracker::{Enumerant, Listed, Result, Value};
use glam::Vec4;

use crate::convert::{arrays, slice};
use crate::current::CContext;

/// The spellings of colour and alpha instructions with one, two and three arguments.
macro_rules! fragment_ops {
    ($($color:ident, $alpha:ident: $([$($part:ident),*])*;)*) => {$(
        pub(crate) fn $color(&mut self, op: Op, destination: u32, mask: u32, modifier: u32, $($($part: u32,)*)*) -> Result {
            self.color_fragment_op_ati(arithmetic(op, destination, modifier, &[$([$($part),*]),*])?, color_mask(mask))
        }

        pub(crate) fn $alpha(&mut self, op: Op, destination: u32, modifier: u32, $($($part: u32,)*)*) -> Result {
            self.alpha_fragment_op_ati(arithmetic(op, destination, modifier, &[$([$($part),*]),*])?)
        }
    )*};
}

impl CContext {
    pub(crate) unsafe fn program_string_arb(
        &mut self,
        target: ProgramTarget,
        format: ProgramFormat,
        length: i32,
        text: *const c_void,
    ) -> Result<Listed> {
        // SAFETY: the module's condition.
        self.0.program_string_arb(target, format, &unsafe { slice(text.cast(), length) }?)
    }

    pub(crate) unsafe fn load_program_nv(
        &mut self,
        target: ProgramTarget,
        name: u32,
        length: i32,
        text: *const u8,
    ) -> Result<Listed> {
        // SAFETY: the module's condition.
        self.0.load_program_nv(target, name, &unsafe { slice(text, length) }?)
    }

    pub(crate) fn are_programs_resident_nv(&mut self, names: &[u32], _residences: &mut [u8]) -> Result<bool> {
        self.0.are_programs_resident_nv(names)
    }

    pub(crate) unsafe fn program_named_parameter_nv(
        &mut self,
        program: u32,
        length: i32,
        name: *const u8,
        value: Vec4,
    ) -> Result<Listed> {
        // SAFETY: the module's condition.
        self.0.program_named_parameter_nv(program, &unsafe { slice(name, length) }?, value)
    }

    pub(crate) unsafe fn get_program_named_parameter(
        &mut self,
        program: u32,
        length: i32,
        name: *const u8,
    ) -> Result<Value> {
        // SAFETY: the module's condition.
        self.0.get_program_named_parameter(program, &unsafe { slice(name, length) }?)
    }

    pub(crate) unsafe fn program_env_parameters4fv_ext(
        &mut self,
        target: ProgramTarget,
        first: u32,
        count: i32,
        values: *const f32,
    ) -> Result<Listed> {
        // SAFETY: the module's condition.
        self.program_env_parameters(target, first, &unsafe { slice(arrays(values), count) }?)
    }

    pub(crate) unsafe fn program_local_parameters4fv_ext(
        &mut self,
        target: ProgramTarget,
        first: u32,
        count: i32,
        values: *const f32,
    ) -> Result<Listed> {
        // SAFETY: the module's condition.
        self.program_local_parameters(target, first, &unsafe { slice(arrays(values), count) }?)
    }

    pub(crate) fn pass_tex_coord_ati(&mut self, destination: u32, coordinates: u32, swizzle: Swizzle) -> Result {
        self.route_ati(route(destination, false, coordinates, swizzle)?)
    }

    pub(crate) fn sample_map_ati(&mut self, destination: u32, coordinates: u32, swizzle: Swizzle) -> Result {
        self.route_ati(route(destination, true, coordinates, swizzle)?)
    }

    fragment_ops! {
        color_fragment_op1_ati, alpha_fragment_op1_ati: [a, a_rep, a_mod];
        color_fragment_op2_ati, alpha_fragment_op2_ati: [a, a_rep, a_mod] [b, b_rep, b_mod];
        color_fragment_op3_ati, alpha_fragment_op3_ati: [a, a_rep, a_mod] [b, b_rep, b_mod] [c, c_rep, c_mod];
    }

    pub(crate) fn set_fragment_shader_constant_ati(&mut self, constant: u32, value: Vec4) -> Result<Listed> {
        self.0.set_fragment_shader_constant_ati(Enumerant::parse(constant)?, value)
    }
}

fn route(destination: u32, sample: bool, coordinates: u32, swizzle: Swizzle) -> Result<Route> {
    Ok(Route {
        destination: Enumerant::parse(destination)?,
        sample,
        coordinates: Enumerant::parse(coordinates)?,
        swizzle,
    })
}
