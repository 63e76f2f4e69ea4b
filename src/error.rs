//! What can go wrong.

pub use afterglow_state_tracker::ErrorCode;

/// Why a context cannot be made, or why it refused a command.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no usable adapter, or it cannot draw to the window. The message says what to install.
    #[error("{0}")]
    Device(String),
    /// A texture does not suit [`swap_buffers_to`](crate::Context::swap_buffers_to) or
    /// [`tex_image_from_wgpu`](crate::Context::tex_image_from_wgpu). The message says why.
    #[error("{0}")]
    Texture(String),
    /// The [`Settings`](crate::Settings) have a wrong key or value, or come too late. The message says which.
    #[error("{0}")]
    Settings(String),
    /// A polygon cannot be [tessellated](crate::glu::Tessellator). The message says why.
    #[error("{0}")]
    Tessellation(String),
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
    pub(crate) fn texture(reason: &str) -> Self {
        Self::device(afterglow_renderer::Error::Texture(reason.into()))
    }

    pub(crate) fn device(error: afterglow_renderer::Error) -> Self {
        match error {
            afterglow_renderer::Error::Texture(_) => Self::Texture(error.to_string()),
            _ => Self::Device(error.to_string()),
        }
    }
}
