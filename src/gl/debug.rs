//! Debug output and labels.

pub use afterglow_state_tracker::commands::ObjectKind;
use afterglow_state_tracker::state::{self as debug, DebugCallback, OrAny};
pub use afterglow_state_tracker::state::{DebugSeverity, DebugSource, DebugType};
use afterglow_state_tracker::Result;

use super::table::Argument;

/// A message of the debug output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugMessage {
    /// Who it is from.
    pub source: DebugSource,
    /// What it is about.
    pub ty: DebugType,
    /// Its number. An error's is its code.
    pub id: u32,
    /// How much it matters.
    pub severity: DebugSeverity,
    /// What it says.
    pub text: String,
}

impl DebugMessage {
    fn of(message: &debug::DebugMessage) -> Self {
        Self {
            source: message.source,
            ty: message.ty,
            id: message.id,
            severity: message.severity,
            text: String::from_utf8_lossy(&message.text).into_owned(),
        }
    }
}

fn or_any<E>(value: Option<impl Argument<E>>) -> Result<OrAny<E>> {
    value.map(Argument::convert).transpose().map(OrAny)
}

commands! {
    /// Has each debug message go to `callback`, errors included. It runs inside the command that has something to say,
    /// so it cannot use this context.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// gl.enable(Capability::DebugOutput);
    /// gl.debug_message_callback(|message| eprintln!("{}", message.text));
    /// gl.pop_matrix(); // Prints "glPopMatrix: GL_STACK_UNDERFLOW: ...".
    /// # Ok::<(), Error>(())
    /// ```
    "glDebugMessageCallback" fn debug_message_callback(callback: impl Fn(DebugMessage) + Send + 'static) = |gl| {
        let call = Box::new(move |message: &_| callback(DebugMessage::of(message)));
        gl.debug_message_callback(Some(DebugCallback::Closure(call)))
    };
    /// Removes the callback, so that messages wait for [`get_debug_message_log`](Self::get_debug_message_log) again.
    "glDebugMessageCallback" fn remove_debug_message_callback() = |gl| gl.debug_message_callback(None);
    /// Turns on or off the debug messages that match. `None` matches any, and so does an empty `ids`.
    "glDebugMessageControl" fn debug_message_control(
        source: Option<DebugSource>, ty: Option<DebugType>, severity: Option<DebugSeverity>, ids: &[u32], enabled: bool
    ) = |gl| gl.debug_message_control(or_any(source)?, or_any(ty)?, or_any(severity)?, ids, enabled);
    /// Sends a debug message of the program's own.
    "glDebugMessageInsert"
    fn debug_message_insert(source: DebugSource, ty: DebugType, id: u32, severity: DebugSeverity, text: &str);
    /// Takes up to `count` of the debug messages that are waiting, oldest first.
    "glGetDebugMessageLog" fn get_debug_message_log(count: usize) -> Vec<DebugMessage>
        = |gl| Ok(Vec::from_iter(gl.get_debug_message_log(count, usize::MAX)?.iter().map(DebugMessage::of)));
    /// Starts a named stretch of commands, which has its own choice of debug messages.
    "glPushDebugGroup" fn push_debug_group(source: DebugSource, id: u32, text: &str);
    /// Ends the last debug group, and restores the choice of messages from before it.
    "glPopDebugGroup" fn pop_debug_group();
    /// Gives an object a name for people to read.
    "glObjectLabel" fn object_label(kind: ObjectKind, name: u32, label: &str);
    /// The label of an object, which is empty if it has none.
    "glGetObjectLabel" fn get_object_label(kind: ObjectKind, name: u32) -> String;
}
