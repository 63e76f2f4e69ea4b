//! `wglAllocateMemoryNV` and `glXAllocateMemoryNV` (`NV_vertex_array_range`). Any memory suits the range equally.

use std::alloc::{self, Layout};
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::ptr;

use parking_lot::Mutex;

/// NVIDIA's driver gave whole pages, and programs count on that for their aligned stores.
const ALIGNMENT: usize = 4096;

/// The blocks that have not been freed, by address.
static BLOCKS: Mutex<BTreeMap<usize, Layout>> = Mutex::new(BTreeMap::new());

/// It gives null if there is no such memory.
pub extern "system" fn allocate(
    size: c_int,
    _read_frequency: f32,
    _write_frequency: f32,
    _priority: f32,
) -> *mut c_void {
    let size = usize::try_from(size).ok().filter(|&size| size > 0);
    let Some(layout) = size.and_then(|size| Layout::from_size_align(size, ALIGNMENT).ok()) else {
        return ptr::null_mut();
    };
    // SAFETY: the size is not zero.
    let block = unsafe { alloc::alloc_zeroed(layout) };
    if !block.is_null() {
        BLOCKS.lock().insert(block.addr(), layout);
    }
    block.cast()
}

/// It ignores a pointer that [`allocate`] did not give, or that is freed already.
pub extern "system" fn free(block: *mut c_void) {
    if let Some(layout) = BLOCKS.lock().remove(&block.addr()) {
        // SAFETY: `allocate` made the block with this layout, and it has not been freed since.
        unsafe { alloc::dealloc(block.cast(), layout) };
    }
}
