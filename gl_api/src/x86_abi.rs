//! Coping with two habits of x86 programs. On other processors none of this makes any code.
//!
//! Old games set the floating-point unit to single precision or another rounding, and scientific programs and all that
//! are written in Pascal have it raise signals. On Linux, old 32-bit programs also keep the stack aligned to 4 bytes,
//! where today's compilers count on 16.

/// What a command does with floating-point numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    /// It stores its arguments, or their products. That raises an exception only if the program's own numbers overflow,
    /// as it does on any driver, and takes no longer than reading the modes would.
    Storing,
    Arithmetic,
}

impl Work {
    /// Runs `body` under the default modes, if it needs them.
    #[inline(always)]
    pub(crate) fn run_in_default_modes<T>(self, body: impl FnOnce() -> T) -> T {
        // A 32-bit program's precision applies even to a conversion.
        if self == Self::Storing && cfg!(not(target_arch = "x86")) { body() } else { with_default_modes(body) }
    }
}

/// Runs `body` under the default floating-point modes, which any thread that it starts inherits.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
#[inline(always)]
pub fn with_default_modes<T>(body: impl FnOnce() -> T) -> T {
    body()
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub use x86::with_default_modes;

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    use std::arch::asm;

    /// The x87 control word and MXCSR.
    #[repr(C)]
    struct Modes {
        x87: u16,
        sse: u32,
    }

    impl Modes {
        /// Windows starts the x87 at double precision, and Linux at extended.
        const DEFAULT: Self = Self { x87: if cfg!(windows) { 0x027f } else { 0x037f }, sse: 0x1f80 };
        /// The bits of MXCSR that mask exceptions and choose the rounding. The others record exceptions, or flush
        /// denormal numbers to zero, which a GPU does too and every program built with `-ffast-math` asks for.
        const SSE_CONTROLS: u32 = 0x7f80;

        #[inline]
        fn get() -> Self {
            let mut modes = Self::DEFAULT;
            // SAFETY: it writes the two fields.
            unsafe { asm!("fnstcw [{0}]", "stmxcsr [{0} + 4]", in(reg) &mut modes, options(nostack, preserves_flags)) };
            modes
        }

        #[inline]
        fn are_default(&self) -> bool {
            self.x87 == Self::DEFAULT.x87 && self.sse & Self::SSE_CONTROLS == Self::DEFAULT.sse
        }

        fn set(&self) {
            // SAFETY: Rust's arithmetic runs only under the default, which it assumes. `fnclex` drops the exceptions
            // that were masked, which would otherwise be raised in the program.
            unsafe { asm!("fnclex", "fldcw [{0}]", "ldmxcsr [{0} + 4]", in(reg) self, options(nostack, readonly)) };
        }
    }

    /// Runs `body` under the default floating-point modes, which any thread that it starts inherits.
    #[inline]
    pub fn with_default_modes<T>(body: impl FnOnce() -> T) -> T {
        /// Keeps the compiler from moving arithmetic to the other side of a change of mode.
        #[inline(never)]
        fn apart<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        let theirs = Modes::get();
        if theirs.are_default() {
            return apart(body);
        }
        Modes::DEFAULT.set();
        let result = apart(body);
        theirs.set();
        result
    }
}

/// The address at which a program should call a C function.
#[cfg(not(all(target_arch = "x86", target_os = "linux")))]
#[macro_export]
macro_rules! aligned_entry {
    ($function:path) => {
        $function as *mut ::std::ffi::c_void
    };
}

/// The address at which a program should call a C function: a stub that aligns the stack if need be.
///
/// The function cannot do that for itself, since the compiler reads even its arguments with aligned loads. The stub
/// copies sixteen words of arguments, and `glMap2d` has fourteen.
#[cfg(all(target_arch = "x86", target_os = "linux"))]
#[macro_export]
macro_rules! aligned_entry {
    ($function:path) => {{
        #[unsafe(naked)]
        extern "C" fn stub() {
            ::std::arch::naked_asm!(
                ".cfi_startproc",
                "lea eax, [esp + 4]",
                "test al, 15",
                "jz {function}",
                "push ebp",
                ".cfi_def_cfa_offset 8",
                ".cfi_offset ebp, -8",
                "mov ebp, esp",
                ".cfi_def_cfa_register ebp",
                "and esp, -16",
                ".irp nth, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0",
                r"push dword ptr [eax + 4 * \nth]",
                ".endr",
                "call {function}",
                "leave",
                ".cfi_def_cfa esp, 4",
                "ret",
                ".cfi_endproc",
                function = sym $function,
            )
        }
        stub as *mut ::std::ffi::c_void
    }};
}
