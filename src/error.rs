//! What can go wrong.

pub use afterglow_state_tracker::ErrorCode;

/// Why a context cannot be made, or why it refused a command.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no usable adapter, or it cannot draw to the window. The message says what to install.
    #[error("{0}")]
    Device(String),
    /// A texture does not suit [`Context::swap_buffers_to`](crate::Context::swap_buffers_to). The message says why.
    #[error("{0}")]
    Texture(String),
    /// An OpenGL error, from [`Context::get_error`](crate::Context::get_error).
    #[error("{message}")]
    Gl {
        /// What `glGetError` would return.
        code: ErrorCode,
        /// The error's name, with the command and the reason where they are known.
        message: String,
    },
}

impl Error {
    pub(crate) fn device(error: afterglow_renderer::Error) -> Self {
        match error {
            afterglow_renderer::Error::Texture(_) => Self::Texture(error.to_string()),
            _ => Self::Device(error.to_string()),
        }
    }
}
