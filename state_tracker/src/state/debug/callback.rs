//! The program's function that takes the debug messages.

use std::collections::VecDeque;
use std::sync::Arc;

use super::DebugMessage;

/// The messages that one command can leave for a callback. Only a display list that fails over and over has more.
const MOST_UNDELIVERED: usize = 4096;

/// Where messages go instead of the log.
pub enum DebugCallback {
    /// A Rust closure, which is called inside the command.
    Closure(Box<dyn Fn(&DebugMessage) + Send>),
    /// A C function. It may throw an exception, jump away or call GL, none of which is safe inside a command. So its
    /// messages wait until the entry point has let go of the context, and takes them.
    Function {
        /// What calls the function.
        call: Arc<dyn Fn(&DebugMessage) + Send + Sync>,
        /// `GL_DEBUG_CALLBACK_FUNCTION`
        address: usize,
        /// `GL_DEBUG_CALLBACK_USER_PARAM`
        parameter: usize,
    },
}

impl DebugCallback {
    pub(super) fn send(&self, message: DebugMessage, undelivered: &mut VecDeque<Delivery>) {
        match self {
            Self::Closure(call) => call(&message),
            Self::Function { .. } if undelivered.len() == MOST_UNDELIVERED => {}
            Self::Function { call, .. } => undelivered.push_back(Delivery { call: call.clone(), message }),
        }
    }
}

/// A message on its way to a C function.
pub struct Delivery {
    call: Arc<dyn Fn(&DebugMessage) + Send + Sync>,
    message: DebugMessage,
}

impl Delivery {
    /// Calls the function, which may unwind.
    pub fn make(self) {
        (self.call)(&self.message);
    }
}
