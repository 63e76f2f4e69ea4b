//! Assembly programs.

#[derive(Clone, Copy, Default)]
pub(crate) struct Assembly {}

#[derive(Clone, Copy, Default)]
pub(crate) struct SharedAssembly {}

impl Assembly {
    pub fn error_string(&self) -> &std::ffi::CStr {
        c""
    }
}
