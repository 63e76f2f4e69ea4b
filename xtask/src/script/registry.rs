//! Enumerants and commands by name, from Khronos's `gl.xml`.

use std::collections::HashMap;
use std::ffi::c_void;
use std::mem::transmute;

use anyhow::{Result, bail};

use super::observation::Element;

pub struct Registry {
    pub enums: HashMap<String, u32>,
    pub commands: HashMap<String, Command>,
}

pub struct Command {
    pub parameters: Vec<Type>,
    pub returns: Type,
}

#[derive(Clone, Copy)]
pub struct Type {
    /// `None` for `void`, for characters, and for integers as wide as a pointer.
    pub element: Option<Element>,
    pub pointers: usize,
}

/// An argument, by the kind of register that C passes it in.
#[derive(Clone, Copy, Debug)]
pub enum Argument {
    Word(usize),
    Float(f32),
    Double(f64),
}

impl Registry {
    pub fn load() -> Self {
        let registry = afterglow_registry::Registry::load();
        let enums = registry.enumerants.iter().map(|enumerant| (enumerant.name.into(), enumerant.value));
        let commands = registry.commands.values().map(|command| {
            let parameters = command.params.iter().map(|param| Type::of(param.ty)).collect();
            (command.name.into(), Command { parameters, returns: Type::of(command.returns) })
        });
        Self { enums: enums.collect(), commands: commands.collect() }
    }
}

impl Type {
    fn of(ty: afterglow_registry::Type) -> Self {
        Self { element: Element::from_c(ty.base), pointers: ty.pointers }
    }
}

macro_rules! shapes {
    ($(($($kind:ident $name:ident),*))*) => {
        /// Calls a GL function. What it returns is in the low bits.
        ///
        /// # Safety
        ///
        /// The arguments must be of the function's kinds, and their pointers must keep GL's rules.
        pub unsafe fn call(function: *const c_void, arguments: &[Argument]) -> Result<usize> {
            // SAFETY: on Linux's ABIs an integer or a pointer of any size takes one word, so words stand for them all.
            Ok(unsafe {
                match *arguments {
                    $([$(Argument::$kind($name)),*] => {
                        transmute::<*const c_void, unsafe extern "C" fn($(shapes!(@ $kind)),*) -> usize>(function)($($name),*)
                    })*
                    _ => bail!("no function takes {arguments:?}"),
                }
            })
        }
    };
    (@ Word) => { usize };
    (@ Float) => { f32 };
    (@ Double) => { f64 };
}

shapes! {
    ()
    (Word a)
    (Word a, Word b)
    (Word a, Word b, Word c)
    (Word a, Word b, Word c, Word d)
    (Word a, Word b, Word c, Word d, Word e)
    (Word a, Word b, Word c, Word d, Word e, Word f)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l, Word m)
    (Float a)
    (Float a, Float b)
    (Float a, Float b, Float c)
    (Float a, Float b, Float c, Float d)
    (Float a, Word b)
    (Word a, Float b)
    (Word a, Float b, Float c)
    (Word a, Float b, Float c, Float d)
    (Word a, Float b, Float c, Float d, Float e)
    (Word a, Word b, Float c)
    (Word a, Word b, Float c, Float d, Float e, Float f)
    (Word a, Word b, Float c, Float d, Float e, Float f, Word g)
    (Word a, Float b, Float c, Word d, Float e, Float f)
    (Word a, Float b, Float c, Word d, Word e, Word f)
    (Word a, Float b, Float c, Word d, Word e, Float f, Float g, Word h, Word i, Word j)
    (Double a)
    (Double a, Double b)
    (Double a, Double b, Double c)
    (Double a, Double b, Double c, Double d, Double e, Double f)
}
