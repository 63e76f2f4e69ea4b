//! What can go wrong.

const ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your GPU's Vulkan driver and the Vulkan loader. On Debian and Ubuntu, \
     `apt install mesa-vulkan-drivers libvulkan1` covers AMD and Intel, and drawing with no GPU at all."
} else if cfg!(target_family = "wasm") {
    "This page needs a browser with WebGPU, and has to be served over HTTPS or from localhost."
} else {
    "Install your GPU's current driver."
};

/// Why the renderer could not do something.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The machine has nothing to draw with.
    #[error("no usable graphics adapter: {0}. {ADVICE}")]
    NoAdapter(String),
    /// A resource does not fit.
    #[error("out of GPU memory")]
    OutOfMemory,
    /// Data on its way to or from the GPU does not fit.
    #[error("the process is out of memory")]
    OutOfHostMemory(#[from] std::collections::TryReserveError),
    /// The device refused, or is lost.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// A result has yet to come from the GPU, and the page cannot wait for it.
    #[error("a browser cannot wait for the GPU: read inside `read_async`, or ask for a query after `finish_async`")]
    CannotWait,
    /// The second run of a command that [does not wait](crate::ReadMode) reads something else than the first.
    #[error("what was to be read has changed its size or its format while the pixels were on their way")]
    ReadChanged,
    /// The process is a child of the one that opened the device.
    #[error("a child of fork cannot use its parent's graphics device")]
    Forked,
    /// A window cannot be drawn to.
    #[error("cannot draw to the window: {0}")]
    Surface(String),
    /// A texture of the program's cannot be drawn to.
    #[error("cannot use the texture: {0}")]
    Texture(String),
}
