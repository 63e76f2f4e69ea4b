//! Questions about the state, and occlusion queries.

pub use afterglow_state_tracker::objects::QueryObjectName;
pub use afterglow_state_tracker::objects::QueryParameterName;
pub use afterglow_state_tracker::objects::QueryTarget;
pub use afterglow_state_tracker::commands::StringName;
use afterglow_state_tracker::{self as state_tracker, AnyEnum, Enumerant};

use crate::context::Outcome;
use super::{Capability, StateName};


/// The answer to a `glGet` command. Its methods take the place of C's suffixes, and convert as section 6.1.2 says.
///
/// A refused command's answer has no numbers, and its first is then 0.
///
/// ```
/// # use afterglow::*;
/// # let gl = Context::offscreen([64, 32], Config::default())?;
/// assert_eq!(gl.get(StateName::Viewport).ints(), [0, 0, 64, 32]);
/// let wrap = gl.get_tex_parameter(TextureTarget::Texture2d, TexParameterName::WrapS);
/// assert_eq!(Wrap::from_gl(wrap.uint()), Some(Wrap::Repeat));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Value(state_tracker::Value);

impl Value {
    /// All of its numbers, as integers.
    pub fn ints(&self) -> Vec<i32> {
        self.0.ints()
    }

    /// All of its numbers, as floats.
    pub fn floats(&self) -> Vec<f32> {
        self.0.floats()
    }

    /// All of its numbers, as doubles.
    pub fn doubles(&self) -> Vec<f64> {
        self.0.converted().collect()
    }

    /// Whether each of its numbers is other than 0.
    pub fn booleans(&self) -> Vec<bool> {
        self.0.booleans().collect()
    }

    /// Its first number, as an integer.
    pub fn int(&self) -> i32 {
        self.0.converted().next().unwrap_or_default()
    }

    /// Its first number, as a count, an object's name or an enumerant.
    pub fn uint(&self) -> u32 {
        self.0.converted().next().unwrap_or_default()
    }

    /// Its first number, as a float.
    pub fn float(&self) -> f32 {
        self.0.converted().next().unwrap_or_default()
    }

    /// Whether its first number is other than 0.
    pub fn boolean(&self) -> bool {
        self.0.booleans().next().unwrap_or_default()
    }
}

impl Default for Value {
    fn default() -> Self {
        Self(state_tracker::Value::list::<f32>([]))
    }
}

impl Outcome<Value> for state_tracker::Value {
    fn into_result(self) -> Value {
        Value(self)
    }
}

impl Outcome<String> for Vec<u8> {
    fn into_result(self) -> String {
        String::from_utf8_lossy(&self).into_owned()
    }
}

commands! {
    "glIsEnabled" fn is_enabled(capability: Capability) -> bool = |gl| gl.is_enabled(capability.name());
    "glGetString" fn get_string(name: StringName) -> String
        = |gl| Ok(gl.get_string(name)?.to_string_lossy().into_owned());
    "glGetBooleanv" | "glGetIntegerv" | "glGetInteger64v" | "glGetFloatv" | "glGetDoublev" fn get(name: StateName) -> Value;
    /// `name` is any of GL's numbers for state, such as [`glow::VIEWPORT`]. [`get`](Self::get) is the typed form.
    "glGetIntegerv" fn get_integers(name: u32) -> Vec<i32> = |gl| Ok(gl.get(AnyEnum(name))?.ints());
    /// `name` is any of GL's numbers for state, such as [`glow::COLOR_CLEAR_VALUE`].
    "glGetFloatv" fn get_floats(name: u32) -> Vec<f32> = |gl| Ok(gl.get(AnyEnum(name))?.floats());

    /// It fills `names`.
    "glGenQueries" fn gen_queries(names: &mut [u32]);
    "glDeleteQueries" fn delete_queries(names: &[u32]);
    "glIsQuery" fn is_query(name: u32) -> bool;
    "glBeginQuery" fn begin_query(target: QueryTarget, name: u32);
    "glEndQuery" fn end_query(target: QueryTarget);
    "glGetQuery" fn get_query(target: QueryTarget, name: QueryParameterName) -> Value;
    /// Asking for the result waits for it.
    "glGetQueryObject" fn get_query_object(query: u32, name: QueryObjectName) -> Value;
}
