//! Debug output (`KHR_debug` and `ARB_debug_output`), which carries the sentence behind each error.

mod callback;
mod filter;
mod label;
mod mention;

use std::collections::VecDeque;
use std::fmt;

pub use callback::{DebugCallback, Delivery};
use filter::Filter;
pub use label::ObjectKind;
pub(crate) use label::require_label_fits;

use crate::state::Capability;
use crate::{Context, Enumerant, Error, Result, command, consts};

/// The bytes in a message, with its terminator.
pub(crate) const MESSAGE_LENGTH: usize = 4096;
/// The messages that wait to be read.
pub(crate) const LOG_LENGTH: usize = 128;
/// The debug groups, with the default one.
pub(crate) const GROUP_DEPTH: usize = 64;
/// The bytes in a label, with its terminator.
pub(crate) const LABEL_LENGTH: usize = 256;

gl_enum! {
    /// Who a message is from.
    pub enum DebugSource {
        Api = DEBUG_SOURCE_API,
        WindowSystem = DEBUG_SOURCE_WINDOW_SYSTEM,
        ShaderCompiler = DEBUG_SOURCE_SHADER_COMPILER,
        ThirdParty = DEBUG_SOURCE_THIRD_PARTY,
        Application = DEBUG_SOURCE_APPLICATION,
        Other = DEBUG_SOURCE_OTHER,
    }

    /// What a message is about.
    pub enum DebugType {
        Error = DEBUG_TYPE_ERROR,
        DeprecatedBehavior = DEBUG_TYPE_DEPRECATED_BEHAVIOR,
        UndefinedBehavior = DEBUG_TYPE_UNDEFINED_BEHAVIOR,
        Portability = DEBUG_TYPE_PORTABILITY,
        Performance = DEBUG_TYPE_PERFORMANCE,
        Other = DEBUG_TYPE_OTHER,
        Marker = DEBUG_TYPE_MARKER,
        PushGroup = DEBUG_TYPE_PUSH_GROUP,
        PopGroup = DEBUG_TYPE_POP_GROUP,
    }

    /// How much a message matters.
    pub enum DebugSeverity {
        High = DEBUG_SEVERITY_HIGH,
        Medium = DEBUG_SEVERITY_MEDIUM,
        Low = DEBUG_SEVERITY_LOW,
        Notification = DEBUG_SEVERITY_NOTIFICATION,
    }
}

/// One value, or `None` for `GL_DONT_CARE`.
#[derive(Clone, Copy, Debug)]
pub struct OrAny<E>(pub Option<E>);

impl<E: Enumerant> Enumerant for OrAny<E> {
    fn from_gl(value: u32) -> Option<Self> {
        if value == consts::DONT_CARE { Some(Self(None)) } else { E::from_gl(value).map(Some).map(Self) }
    }

    fn to_gl(self) -> u32 {
        self.0.map_or(consts::DONT_CARE, E::to_gl)
    }
}

/// A debug message.
#[derive(Clone, Debug, PartialEq)]
pub struct DebugMessage {
    /// Who it is from.
    pub source: DebugSource,
    /// What it is about.
    pub ty: DebugType,
    /// Its number. An error's is its code, and the compiler's is the name of the shader or program.
    pub id: u32,
    /// How much it matters.
    pub severity: DebugSeverity,
    /// What it says, with no terminator.
    pub text: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct DebugOutput {
    callback: Option<DebugCallback>,
    undelivered: VecDeque<Delivery>,
    log: VecDeque<DebugMessage>,
    filter: Filter,
    /// For each open group, the message that opened it and the filter to go back to.
    groups: Vec<(DebugMessage, Filter)>,
}

impl DebugOutput {
    pub fn log(&self) -> &VecDeque<DebugMessage> {
        &self.log
    }

    pub fn group_depth(&self) -> usize {
        self.groups.len() + 1
    }

    pub fn callback_addresses(&self) -> [usize; 2] {
        match self.callback {
            Some(DebugCallback::Function { address, parameter, .. }) => [address, parameter],
            Some(DebugCallback::Closure(_)) | None => [0; 2],
        }
    }
}

/// A message from the program, if it may send it.
fn message(source: DebugSource, ty: DebugType, id: u32, severity: DebugSeverity, text: &[u8]) -> Result<DebugMessage> {
    if !matches!(source, DebugSource::Application | DebugSource::ThirdParty) {
        return Err(invalid_enum!("only the implementation speaks as {}", source.name()));
    }
    if text.len() >= MESSAGE_LENGTH {
        return Err(invalid_value!("a message must be shorter than {MESSAGE_LENGTH} bytes"));
    }
    Ok(DebugMessage { source, ty, id, severity, text: text.to_vec() })
}

impl Context {
    fn emit(&mut self, message: DebugMessage) {
        let debug = &mut self.debug;
        if self.state.enables.has(Capability::DebugOutput) && debug.filter.passes(&message) {
            match &debug.callback {
                Some(callback) => callback.send(message, &mut debug.undelivered),
                None if debug.log.len() < LOG_LENGTH => debug.log.push_back(message),
                None => {}
            }
        }
    }

    /// Tells the debug output of an error, and the process's log if it is new.
    pub(crate) fn announce(&mut self, call: &'static str, error: &Error) {
        mention::error(call, error);
        self.emit_error(DebugSource::Api, error.code().to_gl(), format_args!("{call}: {error}"));
    }

    /// Tells the debug output and the process's log why the shader or program called `name` was not built.
    pub(crate) fn announce_build_failure(&mut self, name: u32, text: fmt::Arguments) {
        log::warn!("{text}");
        self.emit_error(DebugSource::ShaderCompiler, name, text);
    }

    fn emit_error(&mut self, source: DebugSource, id: u32, text: fmt::Arguments) {
        if self.state.enables.has(Capability::DebugOutput) {
            let mut text = text.to_string();
            text.truncate(text.floor_char_boundary(MESSAGE_LENGTH - 1));
            let ty = DebugType::Error;
            let severity = DebugSeverity::High;
            self.emit(DebugMessage { source, ty, id, severity, text: text.into() });
        }
    }

    /// `glDebugMessageCallback`
    #[command]
    pub fn debug_message_callback(&mut self, callback: Option<DebugCallback>) -> Result {
        self.debug.callback = callback;
        Ok(())
    }

    /// `glDebugMessageControl`
    #[command]
    pub fn debug_message_control(
        &mut self,
        source: OrAny<DebugSource>,
        ty: OrAny<DebugType>,
        severity: OrAny<DebugSeverity>,
        ids: &[u32],
        enabled: bool,
    ) -> Result {
        match (source.0, ty.0, severity.0) {
            (source, ty, severity) if ids.is_empty() => self.debug.filter.set_kinds(source, ty, severity, enabled),
            (Some(source), Some(ty), None) => self.debug.filter.set_ids(source, ty, ids, enabled),
            _ => return Err(invalid_operation!("ids need one source, one type and GL_DONT_CARE for the severity")),
        }
        Ok(())
    }

    /// `glDebugMessageInsert`
    #[command]
    pub fn debug_message_insert(
        &mut self,
        source: DebugSource,
        ty: DebugType,
        id: u32,
        severity: DebugSeverity,
        text: &[u8],
    ) -> Result {
        self.emit(message(source, ty, id, severity, text)?);
        Ok(())
    }

    /// `glGetDebugMessageLog`: takes up to `count` messages, while their texts and terminators fit in `room` bytes.
    #[command]
    pub fn get_debug_message_log(&mut self, count: usize, mut room: usize) -> Result<Vec<DebugMessage>> {
        let fits = |message: &&DebugMessage| room.checked_sub(message.text.len() + 1).map(|left| room = left).is_some();
        let count = self.debug.log.iter().take(count).take_while(fits).count();
        Ok(self.debug.log.drain(..count).collect())
    }

    /// `glPushDebugGroup`
    #[command]
    pub fn push_debug_group(&mut self, source: DebugSource, id: u32, text: &[u8]) -> Result {
        let message = message(source, DebugType::PushGroup, id, DebugSeverity::Notification, text)?;
        if self.debug.group_depth() == GROUP_DEPTH {
            return Err(gl_error!(StackOverflow, "debug groups nest only {GROUP_DEPTH} deep"));
        }
        self.debug.groups.push((message.clone(), self.debug.filter.clone()));
        self.emit(message);
        Ok(())
    }

    /// `glPopDebugGroup`
    #[command]
    pub fn pop_debug_group(&mut self) -> Result {
        let (message, filter) =
            self.debug.groups.pop().ok_or_else(|| gl_error!(StackUnderflow, "no debug group is open"))?;
        self.debug.filter = filter;
        self.emit(DebugMessage { ty: DebugType::PopGroup, ..message });
        Ok(())
    }
}
