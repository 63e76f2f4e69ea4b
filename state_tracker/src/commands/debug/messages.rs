//! The commands of debug output (`KHR_debug` and `ARB_debug_output`).

use std::fmt;

use super::log_once;
use crate::base::{Error, Result};
use crate::command;
use crate::commands::Context;
use crate::state::{
    Capability, DebugCallback, DebugMessage, DebugSeverity, DebugSource, DebugType, Delivery, MESSAGE_LENGTH, OrAny,
};

impl Context {
    fn emit(&mut self, message: DebugMessage) {
        if self.state.enables.has(Capability::DebugOutput) {
            self.debug.send(message);
        }
    }

    /// Tells the debug output of an error, and the process's log if it is new.
    pub(crate) fn announce(&mut self, call: &'static str, error: &Error) {
        log_once(call, error);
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
            self.debug.send(DebugMessage { source, ty, id, severity, text: text.into() });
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
        self.emit(DebugMessage::from_program(source, ty, id, severity, text)?);
        Ok(())
    }

    /// `glGetDebugMessageLog`: takes up to `count` messages, while their texts and terminators fit in `room` bytes.
    #[command]
    pub fn get_debug_message_log(&mut self, count: usize, room: usize) -> Result<Vec<DebugMessage>> {
        Ok(self.debug.take_from_log(count, room))
    }

    /// `glPushDebugGroup`
    #[command]
    pub fn push_debug_group(&mut self, source: DebugSource, id: u32, text: &[u8]) -> Result {
        let message = DebugMessage::from_program(source, DebugType::PushGroup, id, DebugSeverity::Notification, text)?;
        self.debug.push_group(message.clone())?;
        self.emit(message);
        Ok(())
    }

    /// `glPopDebugGroup`
    #[command]
    pub fn pop_debug_group(&mut self) -> Result {
        let opening = self.debug.pop_group()?;
        self.emit(DebugMessage { ty: DebugType::PopGroup, ..opening });
        Ok(())
    }

    /// Whether [`Self::take_delivery`] has anything to give.
    #[inline]
    pub fn has_deliveries(&self) -> bool {
        !self.debug.undelivered.is_empty()
    }

    /// The oldest message that a C callback has yet to be given.
    pub fn take_delivery(&mut self) -> Option<Delivery> {
        self.debug.undelivered.pop_front()
    }
}
