//! Debug output and labels.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use afterglow_state_tracker::Result;
use afterglow_state_tracker::commands::{ObjectKind, SyncName};
use afterglow_state_tracker::state::{DebugCallback, DebugMessage, DebugSeverity, DebugSource, DebugType, OrAny};

use crate::convert::{arg, slice, store_text, text, write};
use crate::current::CContext;

/// `GLDEBUGPROC`
pub type DebugProc = unsafe extern "system-unwind" fn(u32, u32, u32, u32, i32, *const c_char, *const c_void);

fn terminated(message: &DebugMessage) -> impl Iterator<Item = c_char> {
    message.text.iter().chain(&[0]).map(|&byte| byte as c_char)
}

impl CContext {
    pub(crate) unsafe fn debug_message_callback(&mut self, function: Option<DebugProc>, user: *const c_void) -> Result {
        let user = user.expose_provenance();
        self.0.debug_message_callback(function.map(|function| {
            let call = move |message: &DebugMessage| {
                let DebugMessage { source, ty, id, severity, .. } = *message;
                let text = Vec::from_iter(terminated(message));
                let user = std::ptr::with_exposed_provenance(user);
                // SAFETY: the program gave a function of this type, to be called while it is the context's callback.
                unsafe {
                    function(
                        source.to_gl(),
                        ty.to_gl(),
                        id,
                        severity.to_gl(),
                        text.len() as i32 - 1,
                        text.as_ptr(),
                        user,
                    )
                }
            };
            DebugCallback::Function { call: Arc::new(call), address: function as usize, parameter: user }
        }))
    }

    pub(crate) unsafe fn debug_message_control(
        &mut self,
        source: OrAny<DebugSource>,
        ty: OrAny<DebugType>,
        severity: OrAny<DebugSeverity>,
        count: i32,
        ids: *const u32,
        enabled: bool,
    ) -> Result {
        // SAFETY: the module's condition.
        self.0.debug_message_control(source, ty, severity, &unsafe { slice(ids, count) }?, enabled)
    }

    pub(crate) unsafe fn debug_message_insert(
        &mut self,
        source: DebugSource,
        ty: DebugType,
        id: u32,
        severity: DebugSeverity,
        length: i32,
        message: *const c_char,
    ) -> Result {
        // SAFETY: the module's condition.
        self.0.debug_message_insert(source, ty, id, severity, unsafe { text(message, length) }?)
    }

    pub(crate) unsafe fn get_debug_message_log(
        &mut self,
        count: u32,
        room: i32,
        sources: *mut u32,
        types: *mut u32,
        ids: *mut u32,
        severities: *mut u32,
        lengths: *mut i32,
        texts: *mut c_char,
    ) -> Result<u32> {
        // SAFETY: the module's condition.
        unsafe {
            let room = if texts.is_null() { usize::MAX } else { arg("bufSize", room)? };
            let messages = self.0.get_debug_message_log(count as usize, room)?;
            write(messages.iter().map(|message| message.source.to_gl()), sources);
            write(messages.iter().map(|message| message.ty.to_gl()), types);
            write(messages.iter().map(|message| message.id), ids);
            write(messages.iter().map(|message| message.severity.to_gl()), severities);
            write(messages.iter().map(|message| message.text.len() as i32 + 1), lengths);
            write(messages.iter().flat_map(terminated), texts);
            Ok(messages.len() as u32)
        }
    }

    pub(crate) unsafe fn push_debug_group(
        &mut self,
        source: DebugSource,
        id: u32,
        length: i32,
        message: *const c_char,
    ) -> Result {
        // SAFETY: the module's condition.
        self.0.push_debug_group(source, id, unsafe { text(message, length) }?)
    }

    pub(crate) unsafe fn object_label(
        &mut self,
        kind: ObjectKind,
        name: u32,
        length: i32,
        label: *const c_char,
    ) -> Result {
        // SAFETY: the module's condition.
        self.0.object_label(kind, name, unsafe { read_label(label, length) }?)
    }

    pub(crate) unsafe fn get_object_label(
        &mut self,
        kind: ObjectKind,
        name: u32,
        room: usize,
        length: *mut i32,
        out: *mut c_char,
    ) -> Result {
        let label = self.0.get_object_label(kind, name)?;
        // SAFETY: the module's condition.
        unsafe { store_label(&label, room, length, out) };
        Ok(())
    }

    pub(crate) unsafe fn object_ptr_label(&mut self, sync: SyncName, length: i32, label: *const c_char) -> Result {
        // SAFETY: the module's condition.
        self.0.object_ptr_label(sync, unsafe { read_label(label, length) }?)
    }

    pub(crate) unsafe fn get_object_ptr_label(
        &mut self,
        sync: SyncName,
        room: usize,
        length: *mut i32,
        out: *mut c_char,
    ) -> Result {
        let label = self.0.get_object_ptr_label(sync)?;
        // SAFETY: the module's condition.
        unsafe { store_label(&label, room, length, out) };
        Ok(())
    }
}

/// A null pointer removes the label.
unsafe fn read_label<'a>(label: *const c_char, length: i32) -> Result<&'a [u8]> {
    // SAFETY: the module's condition.
    if label.is_null() { Ok(&[]) } else { unsafe { text(label, length) } }
}

/// With nowhere to put the label, its whole length is asked for.
unsafe fn store_label(label: &[u8], room: usize, length: *mut i32, out: *mut c_char) {
    let (room, out) = if out.is_null() || room == 0 { (usize::MAX, std::ptr::null_mut()) } else { (room, out) };
    // SAFETY: the module's condition.
    unsafe { store_text(label, room, length, out) };
}
