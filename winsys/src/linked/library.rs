//! The other libraries of the process: their functions, and the tables through which they call those of others.

use std::ffi::{CStr, c_void};
use std::io;
use std::mem::{self, MaybeUninit};
use std::ptr::{self, NonNull};

use plt_rs::{DynamicLibrary, LoadedLibrary};

use crate::common::ffi::ProcAddress;

/// glvnd's libraries.
pub const GLX: &CStr = c"libGLX.so.0";
pub const EGL: &CStr = c"libEGL.so.1";

/// A library that stays loaded for good.
#[derive(Clone, Copy)]
pub struct Library(NonNull<c_void>);

impl Library {
    /// Loads it outside the global scope, unless it is loaded already.
    pub fn open(name: &CStr) -> Option<Self> {
        // SAFETY: the name is terminated, and is that of a system library whose constructors may run at any time.
        NonNull::new(unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY) }).map(Self)
    }

    /// Finds one that is loaded already.
    pub fn find(name: &CStr) -> Option<Self> {
        // SAFETY: the name is terminated, and nothing is loaded.
        NonNull::new(unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD) }).map(Self)
    }

    /// # Safety
    /// `F` must be the type of a pointer to the function `name`.
    pub unsafe fn function<F: Copy>(self, name: &CStr) -> Option<F> {
        // SAFETY: the handle is never closed, and the name is terminated.
        let address = NonNull::new(unsafe { libc::dlsym(self.0.as_ptr(), name.as_ptr()) })?;
        // SAFETY: by this function's contract.
        Some(unsafe { mem::transmute_copy(&address) })
    }
}

/// What the loader knows of the file that `address` is in.
fn file_of(address: *const c_void) -> Option<libc::Dl_info> {
    let mut info = MaybeUninit::uninit();
    // SAFETY: `dladdr` takes any address, and has filled the structure if it succeeds.
    unsafe { (libc::dladdr(address, info.as_mut_ptr()) != 0).then(|| info.assume_init()) }
}

fn own_file() -> Option<libc::Dl_info> {
    file_of(own_file as *const c_void)
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The name by which this library was first loaded, without its folder.
pub fn own_file_name() -> String {
    // SAFETY: the loader keeps the terminated path for as long as the library is loaded.
    let path = own_file().map(|file| unsafe { CStr::from_ptr(file.dli_fname) });
    file_name(&path.unwrap_or_default().to_string_lossy()).to_owned()
}

/// Which library a function is in.
#[derive(PartialEq, Eq)]
pub enum Owner {
    This,
    Another,
}

/// Where the executable's calls of the function `name` would go, if the loader's global scope has it.
pub fn owner(name: &CStr) -> Option<Owner> {
    // SAFETY: a null name stands for the executable, which loads nothing, and the function's name is terminated.
    let address = unsafe { libc::dlsym(libc::dlopen(ptr::null(), libc::RTLD_LAZY), name.as_ptr()) };
    Some(if file_of(address)?.dli_fbase == own_file()?.dli_fbase { Owner::This } else { Owner::Another })
}

/// Whether the executable or some library calls the function `name` of another.
pub fn is_imported(name: &str) -> bool {
    let mut files = plt_rs::collect_modules().into_iter().flat_map(DynamicLibrary::initialize);
    files.any(|file| file.try_find_function(name).is_some())
}

/// The table in which one library has the addresses of other libraries' functions: its GOT.
pub struct Imports(DynamicLibrary<'static>);

impl Imports {
    /// Those of the loaded library whose file's name starts with `name`.
    pub fn of(name: &str) -> Option<Self> {
        let library = plt_rs::collect_modules().into_iter().find(|file| file_name(file.name()).starts_with(name))?;
        DynamicLibrary::initialize(library).ok().map(Self)
    }

    /// Makes the library call `replacement` in place of the function `name`. No other library is affected.
    ///
    /// # Safety
    /// `replacement` must have that function's type, and keep its contract.
    pub unsafe fn redirect(&self, name: &str, replacement: ProcAddress) -> io::Result<()> {
        let relocation = self.0.try_find_function(name);
        let relocation = relocation.ok_or_else(|| io::Error::other(format!("it does not call {name}")))?;
        let slot = self.0.base_addr() + relocation.r_offset as usize;
        // SAFETY: it only returns a number.
        let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let page = slot - slot % page_size;
        let protect = |protection| {
            // SAFETY: the page is part of the library's data, and stays readable.
            let status = unsafe { libc::mprotect(ptr::with_exposed_provenance_mut(page), page_size, protection) };
            if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
        };

        protect(libc::PROT_READ | libc::PROT_WRITE)?;
        // SAFETY: the slot is writable now, and holds the address of a function of this type.
        unsafe { ptr::with_exposed_provenance_mut::<ProcAddress>(slot).write_volatile(replacement) };
        // `plt_rs::patch` would leave any page read-only, but the loader still writes to those that it binds lazily.
        if is_read_only(self.0.library(), page, page_size) { protect(libc::PROT_READ) } else { Ok(()) }
    }
}

/// Whether the loader has made `page` read-only. It does so to each page that ends inside the RELRO segment.
fn is_read_only(library: &LoadedLibrary, page: usize, page_size: usize) -> bool {
    let mut segments = library.program_headers().filter(|segment| segment.header_type() == libc::PT_GNU_RELRO);
    segments.any(|segment| {
        let start = library.addr() + segment.virtual_addr();
        (start..start + segment.memory_size()).contains(&(page + page_size - 1))
    })
}
