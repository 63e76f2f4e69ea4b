//! `afterglow check`: known pictures, drawn on the user's own GPU, and a report of what differs.
//!
//! The command and the Windows DLL both call [`run`]. The checks know only OpenGL's C functions, so the tests also run
//! them on Mesa, which shows that they expect the right pictures.
//!
//! | Module | Job |
//! |---|---|
//! | `gl` | OpenGL's C functions, and safe helpers for those that take pointers |
//! | `expected` | The colours and numbers that the specification allows |
//! | `sheet` | One check's picture, which has a tile for each case, and its comparison with what is expected |
//! | `checks` | The checks, a file for each part of OpenGL |
//! | `runner` | Gives each check a context and a thread, and survives a panic, a hang or a lost device |
//! | `messages` | Collects the driver's warnings, errors and panics |
//! | `report`, `system`, `privacy` | The report's text, with no paths or user names in it |
//! | `picture` | The PNG files |

mod checks;
mod expected;
mod gl;
mod messages;
mod picture;
mod privacy;
mod report;
mod runner;
mod sheet;
mod system;

pub use checks::{CHECKS, Check};
pub use gl::Gl;
pub use report::{DEVICE_SETTINGS, Error, Request, run};
pub use sheet::{Outcome, SHEET_SIZE};
