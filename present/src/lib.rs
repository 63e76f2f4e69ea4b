//! The one way from a finished frame to a window, behind GLX, EGL, WGL, the C API and the Rust API.
//!
//! A door describes its window as a [`NativeWindow`], and gives it to a [`Presenter`]. That has the drawable for a
//! context to draw in. None of this touches GL's buffers or state.
//!
//! | Module | Job |
//! |---|---|
//! | `handles`, `window` | What a door tells of its window, and what each window system allows |
//! | `presenter` | What a door holds: the drawable, the swap interval, and the ends of a swapchain's life |
//! | `link` | What that shares with the drawable |
//! | `screen` | Takes each picture from the drawable, and decides when to show it |
//! | `composer`, `effects` | Apply the player's settings to a picture |
//! | `placement`, `gamma` | A small picture in a large window; the game's ramp and the player's curve |
//! | `hud`, `rgba_image`, `screenshot`, `shortcuts` | The HUD, PNG files, and the keys for both |
//! | `pacing` | Swap intervals, and keeping time where the display does not |
//! | `output` | Shares one device's route to the window among threads |
//! | `route` | Chooses a swapchain or a canvas, and recovers when either fails |
//! | `flushes` | Shows only the last of many quick flushes of the front buffer |
//! | `x11` | The canvas: pictures in an X server's memory |

mod composer;
mod effects;
#[cfg_attr(target_family = "wasm", path = "flushes_in_page.rs")]
mod flushes;
mod gamma;
mod handles;
mod hud;
mod link;
mod output;
mod pacing;
mod placement;
mod presenter;
mod rgba_image;
mod route;
mod screen;
mod screenshot;
pub mod shortcuts;
mod window;
#[cfg(target_os = "linux")]
pub mod x11;

pub use afterglow_renderer::Alpha;

pub use self::gamma::GammaRamp;
pub use self::handles::WindowHandles;
pub use self::output::is_presenting;
pub use self::pacing::SwapInterval;
pub use self::placement::Placement;
pub use self::presenter::Presenter;
pub use self::screen::Shield;
pub use self::window::{NativeWindow, ProgramsWindow};
