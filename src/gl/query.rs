//! Questions about the state, and occlusion queries.

pub use afterglow_state_tracker::commands::StringName;
pub use afterglow_state_tracker::objects::{QueryObjectName, QueryParameterName, QueryTarget};
use afterglow_state_tracker::{self as state_tracker, AnyEnum};

use super::{Capability, StateName};
use crate::context::Outcome;

enums! {
    /// Whether a conditional draw waits for its query, or is made if the count is not in yet.
    pub enum ConditionMode {
        Wait = QUERY_WAIT, NoWait = QUERY_NO_WAIT, ByRegionWait = QUERY_BY_REGION_WAIT,
        ByRegionNoWait = QUERY_BY_REGION_NO_WAIT,
    }
}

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
    /// Whether a stage of drawing is turned on.
    "glIsEnabled" fn is_enabled(capability: Capability) -> bool = |gl| gl.is_enabled(AnyEnum(capability.to_gl()));
    /// The driver's name, its version or its list of extensions.
    "glGetString" fn get_string(name: StringName) -> String
        = |gl| Ok(gl.get_string(name)?.to_string_lossy().into_owned());
    /// Reads a piece of state, or one of the driver's limits.
    "glGetBooleanv" | "glGetIntegerv" | "glGetInteger64v" | "glGetFloatv" | "glGetDoublev" fn get(name: StateName) -> Value;
    /// Reads state as integers, by any of GL's numbers for it, such as [`glow::VIEWPORT`]. [`get`](Self::get) is the
    /// typed form.
    "glGetIntegerv" fn get_integers(name: u32) -> Vec<i32> = |gl| Ok(gl.get(AnyEnum(name))?.ints());
    /// Reads state as floats, by any of GL's numbers for it, such as [`glow::COLOR_CLEAR_VALUE`].
    "glGetFloatv" fn get_floats(name: u32) -> Vec<f32> = |gl| Ok(gl.get(AnyEnum(name))?.floats());

    /// Reads the colour write mask of one of the draw buffers, counted from 0.
    "glGetBooleani_v" | "glGetIntegeri_v" fn get_indexed(name: StateName, index: u32) -> Value;

    /// Fills `names` with unused names for occlusion queries.
    "glGenQueries" fn gen_queries(names: &mut [u32]);
    /// Deletes occlusion queries.
    "glDeleteQueries" fn delete_queries(names: &[u32]);
    /// Whether `name` is that of a query which has been begun.
    "glIsQuery" fn is_query(name: u32) -> bool;
    /// Starts counting the samples that pass the depth and stencil tests, to find out how much of something can be
    /// seen.
    "glBeginQuery" | "glBeginOcclusionQueryNV" fn begin_query(target: QueryTarget, name: u32);
    /// Stops the count that [`begin_query`](Self::begin_query) started.
    "glEndQuery" | "glEndOcclusionQueryNV" fn end_query(target: QueryTarget);
    /// Reads which query is counting, or how many bits a count has.
    "glGetQuery" fn get_query(target: QueryTarget, name: QueryParameterName) -> Value;
    /// Reads a query's count, which waits for it, or whether that is ready.
    "glGetQueryObject" fn get_query_object(query: u32, name: QueryObjectName) -> Value;
    /// Leaves out the draws and clears that follow, if no sample passed in `query`.
    "glBeginConditionalRender" fn begin_conditional_render(query: u32, mode: ConditionMode);
    /// Ends what [`begin_conditional_render`](Self::begin_conditional_render) began.
    "glEndConditionalRender" fn end_conditional_render();
}
