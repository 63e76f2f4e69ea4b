//! Keeps a child of `fork` from running the ELF destructors of NVIDIA's driver.
//!
//! At `exit` they destroy every Vulkan device that is still open, without asking which process opened it. The child
//! shares its parent's connection to the kernel's driver, so the parent's next wait for the GPU never ends. The child
//! then crashes on the GPU's memory, which it has not inherited.
//!
//! No call unregisters a destructor. But the dynamic loader finds them through the library's dynamic section only when
//! it runs them, and the child's copy of that section is its own.

use std::ffi::{CStr, c_int, c_void};
use std::{ptr, slice};

/// An entry of a dynamic section.
#[repr(C)]
struct DynamicEntry {
    tag: isize,
    value: usize,
}

/// Ends the section.
const DT_NULL: isize = 0;
/// A single destructor, as its distance from the library's base.
const DT_FINI: isize = 13;
/// The size of the array of the other destructors.
const DT_FINI_ARRAYSZ: isize = 28;

/// Disarms the destructors of NVIDIA's graphics libraries. Call it only in a child of `fork` that is exiting.
pub fn disarm_nvidias() {
    unsafe extern "C" fn visit(library: *mut libc::dl_phdr_info, _size: usize, _data: *mut c_void) -> c_int {
        // SAFETY: the loader describes a library that stays loaded during the call, with a name that ends in a NUL.
        unsafe {
            let path = CStr::from_ptr((*library).dlpi_name).to_string_lossy();
            if path.contains("_nvidia.so") || path.contains("libnvidia-") {
                disarm(&*library);
            }
        }
        0
    }
    // SAFETY: `visit` makes no use of the pointer.
    unsafe { libc::dl_iterate_phdr(Some(visit), ptr::null_mut()) };
}

/// # Safety
///
/// `library` is the loader's description of a library that stays loaded.
unsafe fn disarm(library: &libc::dl_phdr_info) {
    extern "C" fn do_nothing() {}

    let base = library.dlpi_addr as usize;
    // SAFETY: the loader gives the number of the headers with their address.
    let segments = unsafe { slice::from_raw_parts(library.dlpi_phdr, library.dlpi_phnum.into()) };
    let Some(dynamic) = segments.iter().find(|segment| segment.p_type == libc::PT_DYNAMIC) else { return };
    let start = base + dynamic.p_vaddr as usize;
    let length = dynamic.p_memsz as usize;

    // SAFETY: it has no preconditions.
    let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
    let into_page = start % page_size;
    let first_page = ptr::with_exposed_provenance_mut(start - into_page);
    // SAFETY: the pages hold the library's data, which the loader made read-only once it had relocated them.
    if unsafe { libc::mprotect(first_page, into_page + length, libc::PROT_READ | libc::PROT_WRITE) } != 0 {
        return;
    }

    let first_entry = ptr::with_exposed_provenance_mut::<DynamicEntry>(start);
    // SAFETY: the segment is an array of entries, which is now writable. The loader reads it only under its lock.
    let entries = unsafe { slice::from_raw_parts_mut(first_entry, length / size_of::<DynamicEntry>()) };
    for entry in entries.iter_mut().take_while(|entry| entry.tag != DT_NULL) {
        match entry.tag {
            DT_FINI => entry.value = (do_nothing as *const ()).addr().wrapping_sub(base),
            DT_FINI_ARRAYSZ => entry.value = 0,
            _ => {}
        }
    }
}
