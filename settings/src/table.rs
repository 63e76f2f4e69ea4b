//! Every setting. Players keep their files for years, so a key never goes, and never refuses a value that it once took.

use std::ffi::OsStr;
use std::path::PathBuf;

use crate::{Definition, Kind};

/// A field's type.
trait Typed: Sized {
    /// The meaning of a value that [`Kind::check`] has passed.
    fn from_checked(value: &OsStr) -> Self;
}

macro_rules! parsed {
    ($($type:ty),*) => {$(
        impl Typed for $type {
            fn from_checked(value: &OsStr) -> Self {
                value.to_string_lossy().parse().unwrap_or_default()
            }
        }
    )*};
}

parsed!(bool, u32, f32, String);

impl Typed for Option<PathBuf> {
    fn from_checked(value: &OsStr) -> Self {
        (!value.is_empty()).then(|| value.into())
    }
}

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $variant),*
        }

        impl $name {
            const KIND: Kind = Kind::Word(&[$($word),*]);
        }

        impl Typed for $name {
            fn from_checked(value: &OsStr) -> Self {
                let all = [$(($word, Self::$variant)),*];
                all.into_iter().find(|(word, _)| value == *word).unwrap_or(all[0]).1
            }
        }
    )*};
}

words! {
    /// Whether a swap waits for the display.
    Vsync { Game = "game", On = "on", Off = "off" }
    /// The graphics API to draw with.
    Backend { Auto = "auto", Vulkan = "vulkan", Metal = "metal", Dx12 = "dx12" }
    /// Which of the GPU's optional features are used.
    Features { All = "all", Baseline = "baseline" }
}

macro_rules! settings {
    ($($(#[doc = $help:literal])+ $field:ident: $type:ty = $default:literal, $kind:expr;)*) => {
        /// The value of every setting.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $($(#[doc = $help])+ pub $field: $type),*
        }

        /// Every setting, in the order that players see them.
        pub const DEFINITIONS: &[Definition] = &[$(Definition {
            field: stringify!($field),
            doc: &[$($help),+],
            default: $default,
            kind: $kind,
            assign: |settings, value| settings.$field = Typed::from_checked(value),
        }),*];

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: Typed::from_checked($default.as_ref())),* }
            }
        }
    };
}

settings! {
    /// Render at this multiple of the game's resolution, and filter the picture down to the window.
    scale: u32 = "1", Kind::Whole(&[1..=8]);
    /// Multisample the window with at least this many samples, or as many as the GPU has. 0 leaves it to the game.
    samples: u32 = "0", Kind::Whole(&[0..=0, 2..=2, 4..=4, 8..=8, 16..=16]);
    /// Filter smooth, mipmapped textures with at least this much anisotropy. 1 leaves it to the game.
    anisotropy: u32 = "1", Kind::Whole(&[1..=16]);
    /// Whether each frame waits for the display.
    vsync: Vsync = "game", Vsync::KIND;
    /// Show at most this many frames a second. 0 is no limit.
    frame_cap: f32 = "0", Kind::Number(&[0.0..=0.0, 1.0..=10000.0]);
    /// Lighten the picture's shadows (above 1) or darken them (below 1).
    gamma: f32 = "1", Kind::Number(&[0.1..=10.0]);
    /// Multiply the picture's colours by this.
    brightness: f32 = "1", Kind::Number(&[0.1..=10.0]);
    /// Make GL_CLAMP mean GL_CLAMP_TO_EDGE, for games whose sky boxes show seams.
    clamp_to_edge: bool = "false", Kind::Switch;
    /// Accept, with a warning, the mistakes in GLSL and assembly programs that NVIDIA's or Mesa's driver allows.
    /// Also let a draw go on when samplers of two types share a texture unit.
    lenient_glsl: bool = "true", Kind::Switch;
    /// List no extension from after this year, for games that crash on a long list. 0 lists them all.
    extension_year: u32 = "0", Kind::Whole(&[0..=0, 1992..=9999]);
    /// Use the GPU whose name contains this text.
    adapter: String = "", Kind::Text;
    /// The graphics API to draw with.
    backend: Backend = "auto", Backend::KIND;
    /// Show the frame rate, a graph of frame times, and the draws, passes and compiles.
    hud: bool = "false", Kind::Switch;
    /// Save this frame as a PNG, at the resolution that it is rendered at. The first frame is 1, and 0 saves none.
    screenshot_frame: u32 = "0", Kind::Whole(&[0..=u32::MAX]);
    /// Where the screenshot goes, in place of EXECUTABLE-FRAME.png in the game's working folder.
    screenshot_file: Option<PathBuf> = "", Kind::Path;
    /// What to log: off, error, warn, info, debug, or a filter of env_logger's.
    /// "info" explains a black screen: it has each GL error, failed shader and missing function, once.
    log: String = "error,afterglow=warn", Kind::Filter;
    /// Add the log to this file too, with at least what "info" has.
    log_file: Option<PathBuf> = "", Kind::Path;
    /// "baseline" uses none of the GPU's optional features, and the lowest limits.
    features: Features = "all", Features::KIND;
    /// Merge draws. Turning it off is for developers: the picture must stay the same, and the game gets very slow.
    merge: bool = "true", Kind::Switch;
    /// Write each shader's source, IR and translations to this folder.
    dump: Option<PathBuf> = "", Kind::Path;
    /// For developers: save each distinct shader in this folder, for `cargo xtask compilers` to check.
    corpus: Option<PathBuf> = "", Kind::Path;
    /// Make a bug in Afterglow, such as a wgpu validation error, end the game.
    strict: bool = "false", Kind::Switch;
}
