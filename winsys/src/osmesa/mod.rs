//! OSMesa, the API of `GL/osmesa.h`, by which a program draws into its own memory with no window system.
//!
//! | Module | Job |
//! |---|---|
//! | This file | The entry points |
//! | `context` | A context and its buffers |
//! | `memory` | Copies the picture to and from the program's memory |
//! | `pixel` | The formats that it can have there |

mod consts;
mod context;
mod memory;
mod pixel;

use std::ffi::{c_int, c_uint, c_void};
use std::sync::{Arc, Once};

use crate::common::ffi::{AttributeList, Attributes, Name, Out, ProcAddress, proc_table};
use crate::common::handles::{Handle, Handles};
use crate::common::{functions, missing, process, surface, system_driver, version};
use consts::*;
use context::OsMesa;
use memory::Buffer;
use pixel::{Encoding, Type};

/// `GLboolean`
type Boolean = u8;

/// Why a call fails. The API has no way to say, so it goes to the log.
struct Error(&'static str);

type Result<T = ()> = std::result::Result<T, Error>;

static CONTEXTS: Handles<OsMesa> = Handles::new();

/// Runs the body of the entry point `name`, which returns zero or null if that fails.
fn call<T: Default>(name: &str, body: impl FnOnce() -> Result<T>) -> T {
    static START: Once = Once::new();
    START.call_once(|| {
        process::start_log();
        if system_driver::is_chosen() {
            log::warn!("`system-driver` has no effect on OSMesa. For the system's, do without `afterglow run`");
        }
    });
    let result = process::guard(body).unwrap_or(Err(Error("the driver failed")));
    result.unwrap_or_else(|Error(reason)| {
        log::log!(version::level_of_refusal(reason), "{name}: {reason}");
        T::default()
    })
}

/// [`call`] for the entry points that return whether they succeeded.
fn attempt(name: &str, body: impl FnOnce() -> Result) -> Boolean {
    call(name, || body().map(|()| true.into()))
}

fn get(handle: Handle) -> Result<Arc<OsMesa>> {
    CONTEXTS.get(handle).ok_or(Error("that is not an OSMesaContext"))
}

fn current() -> Result<Arc<OsMesa>> {
    CONTEXTS.find(OsMesa::is_current).ok_or(Error("no OSMesaContext is current"))
}

fn create(attributes: &Attributes, share: Handle) -> Result<Handle> {
    let share = (!share.is_null()).then(|| get(share)).transpose()?;
    Ok(CONTEXTS.insert(Arc::new(OsMesa::new(attributes, share.as_deref())?)))
}

/// Defines each function, exports it under its name in C, and lists it for `OSMesaGetProcAddress`.
///
/// The list cannot hold the exported symbols, since the loader may bind those to the system's OSMesa.
macro_rules! entry_points {
    ($($(#[$doc:meta])* $symbol:literal fn $function:ident($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block)*) => {
        $(
            $(#[$doc])*
            extern "C" fn $function($($argument: $type),*) $(-> $result)? $body

            const _: () = {
                #[unsafe(export_name = $symbol)]
                extern "C" fn exported($($argument: $type),*) $(-> $result)? {
                    $function($($argument),*)
                }
            };
        )*

        fn entry_point(name: &str) -> Option<ProcAddress> {
            proc_table! { name; $($symbol => $function,)* }
        }
    };
}

/// The memory that a program gives `OSMesaMakeCurrent`, which only a C caller can make.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct BufferPointer(*mut c_void);

entry_points! {
    "OSMesaCreateContext"
    fn create_context(format: c_uint, share: Handle) -> Handle {
        create_context_ext(format, 24, 8, 0, share)
    }

    "OSMesaCreateContextExt"
    fn create_context_ext(format: c_uint, depth: c_int, stencil: c_int, accumulation: c_int, share: Handle) -> Handle {
        let asked =
            [(FORMAT, format.cast_signed()), (DEPTH_BITS, depth), (STENCIL_BITS, stencil), (ACCUM_BITS, accumulation)];
        call("OSMesaCreateContext", || create(&Attributes::default().with_defaults(&asked), share))
    }

    "OSMesaCreateContextAttribs"
    fn create_context_attribs(attributes: AttributeList<c_int, 0>, share: Handle) -> Handle {
        call("OSMesaCreateContextAttribs", || {
            create(&attributes.read_only(&context::ATTRIBUTES).ok_or(Error("an attribute is unknown"))?, share)
        })
    }

    "OSMesaDestroyContext"
    fn destroy_context(handle: Handle) {
        call("OSMesaDestroyContext", || {
            let destroyed = get(handle)?;
            if destroyed.is_current() {
                destroyed.abandon_buffer();
                context::release();
            }
            // Another thread may still have it current, and must not write to memory that is about to be freed.
            destroyed.memory.lock().buffer = None;
            CONTEXTS.remove(handle);
            Ok(())
        })
    }

    "OSMesaMakeCurrent"
    fn make_current(handle: Handle, memory: BufferPointer, ty: c_uint, width: c_int, height: c_int) -> Boolean {
        attempt("OSMesaMakeCurrent", || {
            if handle.is_null() && memory.0.is_null() {
                context::release();
                return Ok(());
            }
            let context = get(handle)?;
            let encoding = Encoding::new(context.format, ty).ok_or(Error("the type does not go with the format"))?;
            if memory.0.is_null() {
                return Err(Error("the buffer is NULL"));
            }
            if ![width, height].iter().all(|side| (1..=surface::max_pbuffer_side()).contains(side)) {
                return Err(Error("each side must be from 1 to OSMESA_MAX_WIDTH"));
            }
            let size = [width, height].map(c_int::cast_unsigned);
            // SAFETY: the API asks the program for memory of that size, for as long as it draws there.
            context.make_current(unsafe { Buffer::new(memory.0, size, encoding) })
        })
    }

    "OSMesaGetCurrentContext"
    fn get_current_context() -> Handle {
        process::guard(|| current().ok().as_ref().map(Handle::of)).flatten().unwrap_or_default()
    }

    "OSMesaPixelStore"
    fn pixel_store(name: c_int, value: c_int) {
        call("OSMesaPixelStore", || {
            let context = current()?;
            let layout = &mut context.memory.lock().layout;
            match name {
                ROW_LENGTH => layout.row_length = value.try_into().or(Err(Error("the row length is negative")))?,
                Y_UP => layout.is_top_first = value == 0,
                _ => return Err(Error("there is no such parameter")),
            }
            Ok(())
        })
    }

    "OSMesaGetIntegerv"
    fn get_integer(name: c_int, value: Out<c_int>) {
        call("OSMesaGetIntegerv", || integer(name).map(|integer| value.write(integer.cast_signed())))
    }

    "OSMesaGetColorBuffer"
    fn get_color_buffer(
        handle: Handle,
        width: Out<c_int>,
        height: Out<c_int>,
        format: Out<c_int>,
        memory: Out<*mut c_void>,
    ) -> Boolean {
        [&width, &height, &format].into_iter().for_each(|number| number.write(0));
        memory.write(std::ptr::null_mut());
        attempt("OSMesaGetColorBuffer", || {
            let context = get(handle)?;
            let buffer = context.memory.lock().buffer.ok_or(Error("the context has never been current"))?;
            context.flush();
            width.write(buffer.size[0].cast_signed());
            height.write(buffer.size[1].cast_signed());
            format.write(context.format as c_int);
            memory.write(buffer.pointer());
            Ok(())
        })
    }

    "OSMesaGetDepthBuffer"
    fn get_depth_buffer(
        handle: Handle,
        width: Out<c_int>,
        height: Out<c_int>,
        bytes_per_value: Out<c_int>,
        values: Out<*mut c_void>,
    ) -> Boolean {
        [&width, &height, &bytes_per_value].into_iter().for_each(|number| number.write(0));
        values.write(std::ptr::null_mut());
        attempt("OSMesaGetDepthBuffer", || {
            let depths = get(handle)?.depths()?;
            width.write(depths.size[0].cast_signed());
            height.write(depths.size[1].cast_signed());
            bytes_per_value.write(depths.bytes_per_value as c_int);
            values.write(depths.values);
            Ok(())
        })
    }

    "OSMesaGetProcAddress"
    fn get_proc_address(name: Name) -> ProcAddress {
        let name = name.as_str();
        call("OSMesaGetProcAddress", || {
            Ok(entry_point(name).or_else(|| functions::address(name)).unwrap_or_else(|| missing::asked_for(name)))
        })
    }

    /// The picture has 8 bits a channel whatever the buffer's type, so its colours are always clamped.
    "OSMesaColorClamp"
    fn color_clamp(enable: Boolean) {
        call("OSMesaColorClamp", || {
            let is_float = current()?.memory.lock().buffer.is_some_and(|buffer| buffer.encoding.ty == Type::Float);
            if enable == 0 && is_float {
                log::warn!("OSMesaColorClamp: Afterglow draws with 8 bits a channel, so colours stay from 0 to 1");
            }
            Ok(())
        })
    }

    /// The filters are those of Mesa's own drivers, which ignore a name that they do not know.
    "OSMesaPostprocess"
    fn postprocess(handle: Handle, filter: Name, strength: c_uint) {
        call("OSMesaPostprocess", || {
            get(handle)?;
            if strength > 0 {
                log::warn!("OSMesaPostprocess: Afterglow has no filter called \"{}\"", filter.as_str());
            }
            Ok(())
        })
    }
}

/// What `OSMesaGetIntegerv` answers. The limits need no context.
fn integer(name: c_int) -> Result<u32> {
    if matches!(name, MAX_WIDTH | MAX_HEIGHT) {
        return Ok(surface::max_pbuffer_side().cast_unsigned());
    }
    let context = current()?;
    let state = context.memory.lock();
    let buffer = state.buffer.ok_or(Error("the context has no buffer"))?;
    Ok(match name {
        WIDTH => buffer.size[0],
        HEIGHT => buffer.size[1],
        FORMAT => context.format as u32,
        TYPE => buffer.encoding.ty as u32,
        ROW_LENGTH => state.layout.row_length,
        Y_UP => (!state.layout.is_top_first).into(),
        _ => return Err(Error("there is no such parameter")),
    })
}
