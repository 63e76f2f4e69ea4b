//! Finding the functions that this library stands in front of, and those of the driver.

use std::ffi::{CStr, CString, OsStr, c_void};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

/// Where a function is.
#[derive(Clone, Copy)]
pub enum Library {
    /// The next in the loader's order that has it.
    Next,
    /// XCB, which is outside that order if the program has loaded Xlib with `dlopen`.
    Xcb,
    /// The Afterglow that the program has linked, since its OpenGL calls go there. Otherwise the driver that is in the same
    /// folder, which is loaded if need be.
    Driver,
}

/// A function's address, which is looked up at its first use.
///
/// It has no lock. A thread that held one while it waited for the loader's could deadlock with a library's constructor.
pub struct Symbol(AtomicPtr<c_void>);

impl Symbol {
    const NOT_LOOKED_UP: *mut c_void = ptr::dangling_mut();

    pub const fn new() -> Self {
        Self(AtomicPtr::new(Self::NOT_LOOKED_UP))
    }

    /// Null if there is no such function.
    pub fn address(&self, library: Library, name: &str) -> *mut c_void {
        if self.0.load(Ordering::Acquire) == Self::NOT_LOOKED_UP {
            let name = CStr::from_bytes_with_nul(name.as_bytes()).unwrap_or_default();
            self.0.store(look_up(library, name), Ordering::Release);
        }
        self.0.load(Ordering::Acquire)
    }
}

fn look_up(library: Library, name: &CStr) -> *mut c_void {
    // SAFETY: the names are terminated. The handles are never closed, so the addresses stay good.
    unsafe {
        let handle = match library {
            Library::Next => libc::RTLD_NEXT,
            Library::Xcb => libc::dlopen(c"libxcb.so.1".as_ptr(), libc::RTLD_LAZY),
            Library::Driver => match libc::dlopen(c"libafterglow.so.0".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD) {
                linked if !linked.is_null() => linked,
                _ => drivers_path().map_or(ptr::null_mut(), |path| libc::dlopen(path.as_ptr(), libc::RTLD_LAZY)),
            },
        };
        if handle.is_null() { handle } else { libc::dlsym(handle, name.as_ptr()) }
    }
}

/// `$ORIGIN` would not do. It stands for the folder of `dlopen`'s caller, and AddressSanitizer makes that call itself.
fn drivers_path() -> Option<CString> {
    let mut own = MaybeUninit::uninit();
    // SAFETY: `dladdr` has filled the structure if it succeeds, and the loader keeps the terminated path.
    let own = unsafe {
        let is_found = libc::dladdr(drivers_path as *const c_void, own.as_mut_ptr()) != 0;
        is_found.then(|| CStr::from_ptr(own.assume_init().dli_fname))?
    };
    let driver = Path::new(OsStr::from_bytes(own.to_bytes())).with_file_name("libGLX_afterglow.so.0");
    CString::new(driver.as_os_str().as_bytes()).ok()
}

/// The function `name` of a [`Library`], if it has one. It is unsafe, since the type has to be the function's own.
macro_rules! function {
    ($library:expr, $name:ident: $type:ty) => {{
        static SYMBOL: $crate::symbol::Symbol = $crate::symbol::Symbol::new();
        let address = SYMBOL.address($library, concat!(stringify!($name), "\0"));
        std::mem::transmute::<*mut std::ffi::c_void, Option<$type>>(address)
    }};
}
