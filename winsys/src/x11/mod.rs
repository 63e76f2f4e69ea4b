//! X11: the program's displays, and the windows, pixmaps and fonts on them.
//!
//! | Module | Job |
//! |---|---|
//! | `display` | Xlib's own functions, for use while the program is in a call that names its display |
//! | `connection` | What lasts from one such call to the next, until the display closes |
//! | `private` | The second connection, over which other threads send pictures |
//! | `watchdog`, `canvas` | Noticing that the server has stopped serving that connection, and doing without it |
//! | `server` | The screens and visuals, which outlive any connection |
//! | `filter`, `enlarge` | Display modes and gamma ramps that only the game sees, and the larger windows that show them |
//! | `colormap` | The gamma ramp of a `DirectColor` window |

mod canvas;
mod colormap;
mod connection;
mod display;
mod enlarge;
mod filter;
pub mod font;
mod pixmap;
mod private;
mod server;
mod visual_group;
mod watchdog;
mod window;

pub use connection::Connection;
pub use display::Display;
pub use pixmap::{Pixmap, RowOrder};
pub use server::Server;
pub use visual_group::{VisualGroup, VisualKind};
pub use window::Window;
