//! Debug messages, and the log and the groups that hold them.

use std::collections::VecDeque;

use super::{DebugCallback, DebugFilter, Delivery};
use crate::base::{Enumerant, Result, consts};

/// The most bytes in a message, with its terminator.
pub(crate) const MESSAGE_LENGTH: usize = 4096;
/// The most messages that the log holds.
pub(crate) const LOG_LENGTH: usize = 128;
/// How deep debug groups nest, counting the default one.
pub(crate) const GROUP_DEPTH: usize = 64;
/// The most bytes in a label, with its terminator.
pub(crate) const LABEL_LENGTH: usize = 256;

numbered_gl_enum! {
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

impl DebugMessage {
    /// A message from the program, if it may send it.
    pub(crate) fn from_program(
        source: DebugSource,
        ty: DebugType,
        id: u32,
        severity: DebugSeverity,
        text: &[u8],
    ) -> Result<Self> {
        if !matches!(source, DebugSource::Application | DebugSource::ThirdParty) {
            return Err(invalid_enum!("only the implementation speaks as {}", source.name()));
        }
        if text.len() >= MESSAGE_LENGTH {
            return Err(invalid_value!("a message must be shorter than {MESSAGE_LENGTH} bytes"));
        }
        Ok(Self { source, ty, id, severity, text: text.to_vec() })
    }
}

#[derive(Default)]
pub(crate) struct DebugOutput {
    pub callback: Option<DebugCallback>,
    /// The messages that wait for a C callback.
    pub undelivered: VecDeque<Delivery>,
    log: VecDeque<DebugMessage>,
    pub filter: DebugFilter,
    /// For each open group, the message that opened it and the filter to go back to.
    groups: Vec<(DebugMessage, DebugFilter)>,
}

impl DebugOutput {
    pub fn log(&self) -> &VecDeque<DebugMessage> {
        &self.log
    }

    pub fn group_depth(&self) -> usize {
        self.groups.len() + 1
    }

    /// `GL_DEBUG_CALLBACK_FUNCTION`
    pub fn callback_address(&self) -> usize {
        if let Some(DebugCallback::Function { address, .. }) = self.callback { address } else { 0 }
    }

    /// `GL_DEBUG_CALLBACK_USER_PARAM`
    pub fn callback_parameter(&self) -> usize {
        if let Some(DebugCallback::Function { parameter, .. }) = self.callback { parameter } else { 0 }
    }

    /// Gives a message to the callback, or else to the log, if the filter lets it through.
    pub fn send(&mut self, message: DebugMessage) {
        if !self.filter.passes(&message) {
            return;
        }
        match &self.callback {
            Some(callback) => callback.send(message, &mut self.undelivered),
            None if self.log.len() < LOG_LENGTH => self.log.push_back(message),
            None => {}
        }
    }

    /// Takes up to `count` messages from the log, while their texts and terminators fit in `room` bytes.
    pub fn take_from_log(&mut self, count: usize, mut room: usize) -> Vec<DebugMessage> {
        let mut taken = Vec::new();
        while taken.len() < count {
            let Some(message) = self.log.pop_front_if(|message| message.text.len() < room) else { break };
            room -= message.text.len() + 1;
            taken.push(message);
        }
        taken
    }

    pub fn push_group(&mut self, opening: DebugMessage) -> Result {
        if self.group_depth() == GROUP_DEPTH {
            return Err(gl_error!(StackOverflow, "debug groups nest only {GROUP_DEPTH} deep"));
        }
        self.groups.push((opening, self.filter.clone()));
        Ok(())
    }

    /// Closes a group, and returns the message that opened it.
    pub fn pop_group(&mut self) -> Result<DebugMessage> {
        let (opening, filter) = self.groups.pop().ok_or_else(|| gl_error!(StackUnderflow, "no debug group is open"))?;
        self.filter = filter;
        Ok(opening)
    }
}
