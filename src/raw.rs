//! OpenGL's C functions, for code that calls them by pointer or by name.
//!
//! They act on the context on which the thread last called [`make_current`](crate::Context::make_current), do nothing if
//! there is none, and can be mixed with its methods. A debug closure must not call them, or use the context during one.
//!
//! | The code is | Give it |
//! |---|---|
//! | Bindings that load, such as `gl_generator`'s, the `gl` crate or any version of glow | [`get_proc_address`] |
//! | Declarations in an `extern` block, as c2rust and bindgen write | [`export_entry_points!`](crate::export_entry_points) |

use std::ffi::c_void;

#[doc(hidden)]
pub use afterglow_gl_api::export_entry_points as export_here;

/// The address of the function called `name`, or null if Afterglow has none. It needs no context.
///
/// ```
/// # use afterglow::*;
/// let gl = Context::offscreen([1, 1], Config::default())?;
/// gl.make_current();
/// // SAFETY: this is the function's signature.
/// let line_width: extern "system" fn(f32) = unsafe { std::mem::transmute(raw::get_proc_address("glLineWidth")) };
/// line_width(3.0);
/// assert_eq!(gl.get(StateName::LineWidth).float(), 3.0);
/// # Ok::<(), Error>(())
/// ```
pub fn get_proc_address(name: &str) -> *const c_void {
    afterglow_gl_api::proc_address(name).map_or(std::ptr::null(), |address| address.as_ptr())
}

/// Defines every OpenGL function as a symbol of the program, so that `extern` declarations link to Afterglow and no
/// system library is needed. Use it once in a program, and remove any `#[link(name = "GL")]`.
///
/// ```
/// afterglow::export_entry_points!();
///
/// unsafe extern "system" {
///     fn glColor3ub(red: u8, green: u8, blue: u8);
///     fn glRecti(x1: i32, y1: i32, x2: i32, y2: i32);
/// }
///
/// fn main() -> Result<(), afterglow::Error> {
///     let gl = afterglow::Context::offscreen([1, 1], Default::default())?;
///     gl.make_current();
///     // SAFETY: neither takes a pointer.
///     unsafe {
///         glColor3ub(255, 128, 0);
///         glRecti(-1, -1, 1, 1);
///     }
///     assert_eq!(gl.screenshot()?, [255, 128, 0, 255]);
///     Ok(())
/// }
/// ```
#[macro_export]
macro_rules! export_entry_points {
    () => {
        #[allow(non_snake_case, clippy::all, reason = "they are C's")]
        mod afterglow_entry_points {
            $crate::raw::export_here!();
        }
    };
}
