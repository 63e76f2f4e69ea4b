//! Replaces entries in the import tables of the game's modules. A module calls another's function through its entry.

use std::ffi::{CStr, CString};
use std::path::Path;
use std::ptr;

use windows_sys::Win32::Foundation::{FreeLibrary, HMODULE};
use windows_sys::Win32::System::Diagnostics::Debug::IMAGE_DIRECTORY_ENTRY_IMPORT;
#[cfg(target_pointer_width = "32")]
use windows_sys::Win32::System::Diagnostics::Debug::IMAGE_NT_HEADERS32 as NtHeaders;
#[cfg(target_pointer_width = "64")]
use windows_sys::Win32::System::Diagnostics::Debug::IMAGE_NT_HEADERS64 as NtHeaders;
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GetModuleHandleA, GetModuleHandleExW, GetProcAddress,
};
use windows_sys::Win32::System::Memory::{PAGE_EXECUTE_READWRITE, VirtualProtect};
use windows_sys::Win32::System::ProcessStatus::K32EnumProcessModules;
use windows_sys::Win32::System::SystemServices::{IMAGE_DOS_HEADER, IMAGE_IMPORT_DESCRIPTOR};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use super::module;
use crate::common::ffi::ProcAddress;

const MOST_MODULES: usize = 1024;

/// The libraries whose functions have stand-ins.
const SYSTEM_LIBRARIES: [&CStr; 3] = [c"kernel32.dll", c"user32.dll", c"gdi32.dll"];

/// A function of the system's, and what a game is to call in its place.
pub struct Replacement {
    original: usize,
    stand_in: usize,
}

impl Replacement {
    /// `None` if the system has no function of that `name`.
    pub fn new(name: &str, stand_in: ProcAddress) -> Option<Self> {
        let name = CString::new(name).ok()?;
        // SAFETY: the names are terminated. This DLL imports all three libraries, so they are loaded.
        let address =
            |library: &CStr| unsafe { GetProcAddress(GetModuleHandleA(library.as_ptr().cast()), name.as_ptr().cast()) };
        let original = SYSTEM_LIBRARIES.into_iter().find_map(address)?;
        Some(Self { original: original as usize, stand_in: stand_in.addr() })
    }
}

/// The stand-in for the function at `address`. An entry is known by that, since some old linkers leave it no name.
pub fn stand_in_for(address: ProcAddress, replacements: &[Replacement]) -> Option<ProcAddress> {
    let replacement = replacements.iter().find(|replacement| replacement.original == address.addr())?;
    Some(replacement.stand_in as ProcAddress)
}

/// Makes the `replacements` in each module but Windows's own, the drivers that lie among those, and this DLL.
pub fn replace_in_all_modules(replacements: &[Replacement]) {
    // SAFETY: the name is terminated.
    let kernel = module::path_of(unsafe { GetModuleHandleA(SYSTEM_LIBRARIES[0].as_ptr().cast()) });
    let Some(windows) = kernel.as_deref().and_then(Path::parent).and_then(Path::parent) else { return };
    let is_in_windows = |path: &Path| {
        let mut parts = path.iter();
        windows.iter().all(|part| parts.next().is_some_and(|own| own.eq_ignore_ascii_case(part)))
    };
    for module in loaded_modules().into_iter().filter(|module| *module != module::own()) {
        let mut held = ptr::null_mut();
        // SAFETY: a module's handle is its address. The reference keeps another thread from unloading it meanwhile.
        unsafe {
            if module::path_of(module).is_some_and(|path| !is_in_windows(&path))
                && GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, module.cast(), &mut held) != 0
            {
                replace_in(held, replacements);
                FreeLibrary(held);
            }
        }
    }
}

fn loaded_modules() -> Vec<HMODULE> {
    let mut modules = vec![ptr::null_mut(); MOST_MODULES];
    let mut bytes = 0;
    // SAFETY: the array has the size that is claimed.
    unsafe {
        K32EnumProcessModules(GetCurrentProcess(), modules.as_mut_ptr(), size_of_val(&*modules) as u32, &mut bytes)
    };
    modules.truncate(bytes as usize / size_of::<HMODULE>());
    modules
}

/// # Safety
/// `module` stays loaded.
unsafe fn replace_in(module: HMODULE, replacements: &[Replacement]) {
    let at = |offset: usize| module.cast::<u8>().wrapping_add(offset);
    // SAFETY: the loader has followed the same offsets in the module's headers, and has found them good.
    unsafe {
        let headers = at(module.cast::<IMAGE_DOS_HEADER>().read_unaligned().e_lfanew as usize).cast::<NtHeaders>();
        let directory =
            headers.read_unaligned().OptionalHeader.DataDirectory[usize::from(IMAGE_DIRECTORY_ENTRY_IMPORT)];
        if directory.VirtualAddress == 0 {
            return;
        }
        let first = at(directory.VirtualAddress as usize).cast::<IMAGE_IMPORT_DESCRIPTOR>();
        let libraries = (0..).map(|index| first.add(index).read_unaligned());
        for library in libraries.take_while(|library| library.Name != 0 && library.FirstThunk != 0) {
            let name = CStr::from_ptr(at(library.Name as usize).cast()).to_bytes();
            if SYSTEM_LIBRARIES.iter().any(|system| name.eq_ignore_ascii_case(system.to_bytes())) {
                replace_entries(at(library.FirstThunk as usize).cast(), replacements);
            }
        }
    }
}

/// # Safety
/// `first` starts a module's table of addresses for one library.
unsafe fn replace_entries(first: *mut ProcAddress, replacements: &[Replacement]) {
    // SAFETY: the table ends with a null address, and each entry is made writable before it is changed. Old linkers put
    // the table among the code, so that has to stay executable.
    unsafe {
        for entry in (0..).map(|index| first.add(index)).take_while(|entry| !entry.read_unaligned().is_null()) {
            let Some(stand_in) = stand_in_for(entry.read_unaligned(), replacements) else { continue };
            let mut protection = 0;
            if VirtualProtect(entry.cast(), size_of::<ProcAddress>(), PAGE_EXECUTE_READWRITE, &mut protection) != 0 {
                entry.write_unaligned(stand_in);
                VirtualProtect(entry.cast(), size_of::<ProcAddress>(), protection, &mut protection);
            }
        }
    }
}
