//! Debug output and labels.

pub use afterglow_state_tracker::commands::ObjectKind;
pub use afterglow_state_tracker::state::DebugSeverity;
pub use afterglow_state_tracker::state::DebugType;
pub use afterglow_state_tracker::state::DebugSource;
use afterglow_state_tracker::{Enumerant, Result};
use afterglow_state_tracker::state as debug;
use afterglow_state_tracker::state::{DebugCallback, OrAny};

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
    fn of(message: &debug::DebugMessage) -> Option<Self> {
        Some(Self {
            source: DebugSource::from_gl(message.source.to_gl())?,
            ty: DebugType::from_gl(message.ty.to_gl())?,
            id: message.id,
            severity: DebugSeverity::from_gl(message.severity.to_gl())?,
            text: String::from_utf8_lossy(&message.text).into_owned(),
        })
    }
}

fn or_any<E>(value: Option<impl Argument<E>>) -> Result<OrAny<E>> {
    value.map(Argument::convert).transpose().map(OrAny)
}

commands! {
    /// The callback runs inside the command that has something to say, so it cannot use this context.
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
        let call = Box::new(move |message: &_| DebugMessage::of(message).into_iter().for_each(&callback));
        gl.debug_message_callback(Some(DebugCallback::Closure(call)))
    };
    /// It removes the callback, so that messages wait for [`get_debug_message_log`](Self::get_debug_message_log) again.
    "glDebugMessageCallback" fn remove_debug_message_callback() = |gl| gl.debug_message_callback(None);
    /// `None` is `GL_DONT_CARE`.
    "glDebugMessageControl" fn debug_message_control(
        source: Option<DebugSource>, ty: Option<DebugType>, severity: Option<DebugSeverity>, ids: &[u32], enabled: bool
    ) = |gl| gl.debug_message_control(or_any(source)?, or_any(ty)?, or_any(severity)?, ids, enabled);
    "glDebugMessageInsert"
    fn debug_message_insert(source: DebugSource, ty: DebugType, id: u32, severity: DebugSeverity, text: &str);
    /// It takes up to `count` messages, oldest first.
    "glGetDebugMessageLog" fn get_debug_message_log(count: usize) -> Vec<DebugMessage>
        = |gl| Ok(Vec::from_iter(gl.get_debug_message_log(count, usize::MAX)?.iter().filter_map(DebugMessage::of)));
    "glPushDebugGroup" fn push_debug_group(source: DebugSource, id: u32, text: &str);
    "glPopDebugGroup" fn pop_debug_group();
    "glObjectLabel" fn object_label(kind: ObjectKind, name: u32, label: &str);
    "glGetObjectLabel" fn get_object_label(kind: ObjectKind, name: u32) -> String;
}
