//! Mends the pipelines that wgpu 31 describes to DX12 in a 32-bit process, all of which Direct3D would refuse.
//!
//! A description is a stream of *subobjects*, each a tag and then a struct. Direct3D aligns them as it does a pointer,
//! and wgpu always to 8 bytes, so in a 32-bit process its padding is read as a tag. wgpu has no way round this, so the
//! device's `CreatePipelineState` is replaced by one that takes the padding out. A correct stream passes unchanged.

use std::ffi::c_void;

use parking_lot::Mutex;
use windows::Win32::Graphics::Direct3D12::*;
use windows::Win32::Graphics::Dxgi::Common::{DXGI_FORMAT, DXGI_SAMPLE_DESC};
use windows::core::{GUID, HRESULT, Interface};

windows_link::link!("kernel32.dll" "system" fn VirtualProtect(at: *const c_void, size: usize, new: u32, old: *mut u32) -> i32);

/// The page may hold code as well as the table of methods.
const PAGE_EXECUTE_READWRITE: u32 = 0x40;

type CreatePipelineState = unsafe extern "system" fn(
    device: *mut c_void,
    stream: *const D3D12_PIPELINE_STATE_STREAM_DESC,
    interface: *const GUID,
    pipeline: *mut *mut c_void,
) -> HRESULT;

/// A method that has been replaced.
#[derive(Clone, Copy)]
struct Replaced {
    /// The address of its entry in a table of methods.
    entry: usize,
    original: CreatePipelineState,
}

static REPLACED: Mutex<Vec<Replaced>> = Mutex::new(Vec::new());

/// Makes `device` take wgpu's streams, if it is DX12's.
pub(super) fn mend(device: &wgpu::Device) {
    // SAFETY: the device is only asked for an interface, and is not destroyed.
    let Some(device) = (unsafe { device.as_hal::<wgpu::hal::api::Dx12>() }) else { return };
    // Without this interface wgpu uses no streams.
    let Ok(device) = device.raw_device().cast::<ID3D12Device2>() else { return };
    // SAFETY: it is an `ID3D12Device2`.
    let entry = unsafe { entry_of(device.as_raw()) };
    // SAFETY: the table lives as long as the device does.
    let original = unsafe { entry.read() };

    let mut replaced = REPLACED.lock();
    // An entry has its original again if Direct3D has been unloaded and loaded since. Anything else there is the
    // replacement, or an overlay's own that calls it.
    if replaced.iter().any(|it| it.entry == entry.addr() && !std::ptr::fn_addr_eq(it.original, original)) {
        return;
    }
    replaced.retain(|it| it.entry != entry.addr());
    replaced.push(Replaced { entry: entry.addr(), original });
    let size = size_of::<CreatePipelineState>();
    let mut protection = 0;
    // SAFETY: the entry is written only while it is writable, with one aligned store, and the replacement has the
    // method's signature and contract.
    unsafe {
        if VirtualProtect(entry.cast(), size, PAGE_EXECUTE_READWRITE, &mut protection) == 0 {
            return log::error!("DX12 cannot be made to draw in this 32-bit process. Set `backend` to \"vulkan\"");
        }
        entry.write_volatile(create_pipeline_state);
        VirtualProtect(entry.cast(), size, protection, &mut protection);
    }
}

/// Where a device's table of methods has `CreatePipelineState`.
///
/// # Safety
/// `device` is an `ID3D12Device2`.
unsafe fn entry_of(device: *mut c_void) -> *mut CreatePipelineState {
    // SAFETY: a COM object starts with a pointer to its table.
    unsafe { &raw mut (**device.cast::<*mut ID3D12Device2_Vtbl>()).CreatePipelineState }
}

unsafe extern "system" fn create_pipeline_state(
    device: *mut c_void,
    stream: *const D3D12_PIPELINE_STATE_STREAM_DESC,
    interface: *const GUID,
    pipeline: *mut *mut c_void,
) -> HRESULT {
    // SAFETY: this is a method of `ID3D12Device2`.
    let entry = unsafe { entry_of(device) };
    let replaced = REPLACED.lock();
    // An overlay may have given the device a copy of the table.
    let found = replaced.iter().find(|it| it.entry == entry.addr()).or(replaced.last());
    let original = found.expect("the original is noted before it is replaced").original;
    drop(replaced);

    // SAFETY: the method's contract is that it gets a stream of this length.
    let bytes =
        unsafe { std::slice::from_raw_parts((*stream).pPipelineStateSubobjectStream.cast(), (*stream).SizeInBytes) };
    let mut words = without_padding(bytes);
    let mended = words.as_mut().map(|words| D3D12_PIPELINE_STATE_STREAM_DESC {
        SizeInBytes: size_of_val(words.as_slice()),
        pPipelineStateSubobjectStream: words.as_mut_ptr().cast(),
    });
    // SAFETY: these are the caller's arguments, but for a stream that has the same subobjects.
    unsafe { original(device, mended.as_ref().map_or(stream, std::ptr::from_ref), interface, pipeline) }
}

/// `None` if the stream has a subobject that wgpu does not write for Afterglow, or ends within one.
fn without_padding(stream: &[u8]) -> Option<Vec<u32>> {
    let mut rest = stream;
    let mut words = Vec::new();
    let mut has_root_signature = false;
    while let Some(&tag) = rest.first_chunk() {
        let tag = D3D12_PIPELINE_STATE_SUBOBJECT_TYPE(i32::from_ne_bytes(tag));
        // Padding is zero, which is the tag of a root signature. A stream has only one, and wgpu puts that first.
        let is_root_signature = tag == D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_ROOT_SIGNATURE;
        if is_root_signature && has_root_signature {
            rest = &rest[size_of_val(&tag)..];
            continue;
        }
        has_root_signature |= is_root_signature;
        let subobject = rest.split_off(..size_of_val(&tag) + size_after(tag)?)?;
        words.extend(subobject.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)));
    }
    Some(words)
}

/// The size of the struct that follows `tag`.
fn size_after(tag: D3D12_PIPELINE_STATE_SUBOBJECT_TYPE) -> Option<usize> {
    Some(match tag {
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_ROOT_SIGNATURE => size_of::<ID3D12RootSignature>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_VS | D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_PS => {
            size_of::<D3D12_SHADER_BYTECODE>()
        }
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_STREAM_OUTPUT => size_of::<D3D12_STREAM_OUTPUT_DESC>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_BLEND => size_of::<D3D12_BLEND_DESC>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_SAMPLE_MASK => size_of::<u32>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_RASTERIZER => size_of::<D3D12_RASTERIZER_DESC>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_DEPTH_STENCIL => size_of::<D3D12_DEPTH_STENCIL_DESC>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_INPUT_LAYOUT => size_of::<D3D12_INPUT_LAYOUT_DESC>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_IB_STRIP_CUT_VALUE => size_of::<D3D12_INDEX_BUFFER_STRIP_CUT_VALUE>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_PRIMITIVE_TOPOLOGY => size_of::<D3D12_PRIMITIVE_TOPOLOGY_TYPE>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_RENDER_TARGET_FORMATS => size_of::<D3D12_RT_FORMAT_ARRAY>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_DEPTH_STENCIL_FORMAT => size_of::<DXGI_FORMAT>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_SAMPLE_DESC => size_of::<DXGI_SAMPLE_DESC>(),
        D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_FLAGS => size_of::<D3D12_PIPELINE_STATE_FLAGS>(),
        _ => return None,
    })
}
