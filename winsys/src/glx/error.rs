//! GLX reports errors as the X server would: through the program's error handler.

use std::sync::Arc;

use x11_dl::xlib::XID;

use crate::common::{process, version};
use crate::x11::{Connection, Display};

/// The protocol requests that errors name, by minor opcode.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    CreateContext = 3,
    DestroyContext = 4,
    MakeCurrent = 5,
    IsDirect = 6,
    CopyContext = 10,
    SwapBuffers = 11,
    UseXFont = 12,
    CreateGLXPixmap = 13,
    VendorPrivate = 16,
    CreatePixmap = 22,
    DestroyPixmap = 23,
    CreateNewContext = 24,
    QueryContext = 25,
    MakeContextCurrent = 26,
    CreatePbuffer = 27,
    DestroyPbuffer = 28,
    GetDrawableAttributes = 29,
    ChangeDrawableAttributes = 30,
    CreateWindow = 31,
    DestroyWindow = 32,
    CreateContextAttribsARB = 34,
}

/// An error code: the core protocol's, or an offset from the extension's first.
#[derive(Clone, Copy, Debug)]
pub enum Code {
    Core(u8),
    Glx(u8),
}

pub const BAD_VALUE: Code = Code::Core(2);
pub const BAD_WINDOW: Code = Code::Core(3);
pub const BAD_PIXMAP: Code = Code::Core(4);
pub const BAD_FONT: Code = Code::Core(7);
pub const BAD_MATCH: Code = Code::Core(8);
pub const BAD_ACCESS: Code = Code::Core(10);
pub const BAD_ALLOC: Code = Code::Core(11);
pub const GLX_BAD_CONTEXT: Code = Code::Glx(0);
pub const GLX_BAD_CONTEXT_STATE: Code = Code::Glx(1);
pub const GLX_BAD_DRAWABLE: Code = Code::Glx(2);
pub const GLX_BAD_PIXMAP: Code = Code::Glx(3);
pub const GLX_BAD_FB_CONFIG: Code = Code::Glx(9);
pub const GLX_BAD_PBUFFER: Code = Code::Glx(10);
pub const GLX_BAD_CURRENT_DRAWABLE: Code = Code::Glx(11);
pub const GLX_BAD_WINDOW: Code = Code::Glx(12);
pub const GLX_BAD_PROFILE: Code = Code::Glx(13);

/// A refused request, and a sentence for the log.
pub struct Error {
    code: Code,
    resource: XID,
    reason: &'static str,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Code {
    pub fn because(self, reason: &'static str) -> Error {
        Error { code: self, resource: 0, reason }
    }
}

impl Error {
    /// Names the resource at fault.
    pub fn on(self, resource: XID) -> Self {
        Self { resource, ..self }
    }
}

/// Runs an entry point's body. If it fails, this raises the X error and returns zero, `None` or `False`.
///
/// The program's handler runs last and unguarded, so that it may throw an exception or jump away.
pub fn call<T: Default>(display: Display, request: Request, body: impl FnOnce() -> Result<T>) -> T {
    let Error { code, resource, reason } = match process::guard(body) {
        Some(Err(error)) => error,
        Some(Ok(returned)) => return returned,
        None => return T::default(),
    };
    log::log!(version::level_of_refusal(reason), "glX{request:?}: {reason}");
    // It is what tells Xlib the errors' names.
    process::guard(|| display.connection());
    let (opcode, first_error) = display.extension(c"GLX");
    let code = match code {
        Code::Core(code) => code,
        Code::Glx(offset) => first_error + offset,
    };
    display.raise(code, opcode, request as u8, resource);
    T::default()
}

/// Afterglow's side of `display`.
pub fn connection(display: Display) -> Result<Arc<Connection>> {
    display.connection().ok_or(BAD_ALLOC.because("the X connection cannot be used"))
}
