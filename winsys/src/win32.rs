//! Windows's windows, for WGL and the C API.

use std::num::NonZeroIsize;

use raw_window_handle::Win32WindowHandle;

/// Vulkan wants a module too. A window need not have one of its own, so it gets the executable.
pub fn handle(window: NonZeroIsize) -> Win32WindowHandle {
    #[cfg_attr(not(windows), expect(unused_mut, reason = "only Windows has modules"))]
    let mut handle = Win32WindowHandle::new(window);
    #[cfg(windows)]
    {
        // SAFETY: a null name asks for the executable.
        let executable = unsafe { windows_sys::Win32::System::LibraryLoader::GetModuleHandleW(std::ptr::null()) };
        handle.hinstance = NonZeroIsize::new(executable as isize);
    }
    handle
}
