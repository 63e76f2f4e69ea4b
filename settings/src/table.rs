//! Every setting. Players keep their files for years, so a key never goes, and never refuses a value that it once took.

use std::ffi::OsStr;
use std::path::PathBuf;

use crate::{Definition, Kind, Shortcut};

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

impl Typed for Option<Shortcut> {
    fn from_checked(value: &OsStr) -> Self {
        Shortcut::parse(&value.to_string_lossy())
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn from_checked(value: &OsStr) -> Self {
        value.to_string_lossy().split_whitespace().map(|item| T::from_checked(item.as_ref())).collect()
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
            const WORDS: &[&str] = &[$($word),*];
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
    /// What becomes of a game's change of display mode.
    Fullscreen { Auto = "auto", Fit = "fit", Integer = "integer", Stretch = "stretch", Native = "native" }
    /// A part of the HUD.
    HudPart { Fps = "fps", Graph = "graph", Calls = "calls", Draws = "draws", Passes = "passes", Compiles = "compiles" }
    /// A corner of the picture.
    Corner { TopLeft = "top-left", TopRight = "top-right", BottomLeft = "bottom-left", BottomRight = "bottom-right" }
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
    /// How a small full-screen mode fills the desktop, whose own mode stays: "fit" keeps its shape, "integer" takes a
    /// whole multiple, and "stretch" leaves no bars. "auto" fits only the modes that the monitor lacks, and "native"
    /// leaves all modes to the monitor.
    fullscreen: Fullscreen = "auto", Kind::Word(Fullscreen::WORDS);
    /// Make a windowed game's window this many times as large.
    window_scale: u32 = "1", Kind::Whole(&[1..=8]);
    /// Render an enlarged picture at the size that it is shown at. Otherwise its pixels are magnified, which is quicker.
    sharp: bool = "true", Kind::Switch;
    /// Render at this multiple of the game's resolution, and filter the picture down to the window.
    scale: u32 = "1", Kind::Whole(&[1..=8]);
    /// Multisample the window with at least this many samples, or as many as the GPU has. 0 leaves it to the game.
    samples: u32 = "0", Kind::Whole(&[0..=0, 2..=2, 4..=4, 8..=8, 16..=16]);
    /// Filter smooth, mipmapped textures with at least this much anisotropy. 1 leaves it to the game.
    anisotropy: u32 = "1", Kind::Whole(&[1..=16]);
    /// Whether each frame waits for the display.
    vsync: Vsync = "game", Kind::Word(Vsync::WORDS);
    /// Show at most this many frames a second. 0 is no limit.
    frame_cap: f32 = "0", Kind::Number(&[0.0..=0.0, 1.0..=10000.0]);
    /// Lighten the picture's shadows (above 1) or darken them (below 1).
    gamma: f32 = "1", Kind::Number(&[0.1..=10.0]);
    /// Multiply the picture's colours by this.
    brightness: f32 = "1", Kind::Number(&[0.1..=10.0]);
    /// Apply the game's own gamma ramp to its picture, and keep it from the desktop. Otherwise it is left to the system.
    game_gamma: bool = "true", Kind::Switch;
    /// Make GL_CLAMP mean GL_CLAMP_TO_EDGE, for games whose sky boxes show seams.
    clamp_to_edge: bool = "false", Kind::Switch;
    /// Accept, with a warning, the mistakes in GLSL and assembly programs that NVIDIA's or Mesa's driver allows.
    /// Also let a draw go on when samplers of two types share a texture unit.
    lenient_glsl: bool = "true", Kind::Switch;
    /// List no extension from after this year, for games that crash on a long list. 0 lists them all.
    extension_year: u32 = "0", Kind::Whole(&[0..=0, 1992..=9999]);
    /// Leave out these extensions and their functions. A * at the end of a name stands for any ending.
    hide_extensions: Vec<String> = "", Kind::Extensions;
    /// List these extensions too. A function of theirs that Afterglow lacks does nothing.
    add_extensions: Vec<String> = "", Kind::Extensions;
    /// What the game is told is the driver's vendor.
    gl_vendor: String = "", Kind::Text;
    /// What the game is told is the renderer.
    gl_renderer: String = "", Kind::Text;
    /// What the game is told is OpenGL's version.
    gl_version: String = "", Kind::Text;
    /// Use the settings that Afterglow has built in for known games, where you have not chosen others.
    profiles: bool = "true", Kind::Switch;
    /// On Linux, leave the program on the system's own OpenGL. The programs that it starts are not affected.
    system_driver: bool = "false", Kind::Switch;
    /// Use the GPU whose name contains this text.
    adapter: String = "", Kind::Text;
    /// The graphics API to draw with.
    backend: Backend = "auto", Kind::Word(Backend::WORDS);
    /// Show the frame rate, a graph of frame times, and the draws, passes and compiles.
    hud: bool = "false", Kind::Switch;
    /// What the HUD shows.
    hud_content: Vec<HudPart> = "fps graph calls draws passes compiles", Kind::Words(HudPart::WORDS);
    /// How many times the HUD is magnified. 0 goes by the picture's height.
    hud_size: u32 = "0", Kind::Whole(&[0..=8]);
    /// Where the HUD is.
    hud_corner: Corner = "top-left", Kind::Word(Corner::WORDS);
    /// The keys that show and hide the HUD.
    hud_key: Option<Shortcut> = "ctrl+shift+f12", Kind::Shortcut;
    /// The keys that save a screenshot.
    screenshot_key: Option<Shortcut> = "ctrl+shift+f11", Kind::Shortcut;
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
    features: Features = "all", Kind::Word(Features::WORDS);
    /// Merge draws. Turning it off is for developers: the picture must stay the same, and the game gets very slow.
    merge: bool = "true", Kind::Switch;
    /// Write each shader's source, IR and translations to this folder.
    dump: Option<PathBuf> = "", Kind::Path;
    /// For developers: save each distinct shader in this folder, for `cargo xtask compilers` to check.
    corpus: Option<PathBuf> = "", Kind::Path;
    /// Make a bug in Afterglow, such as a wgpu validation error, end the game.
    strict: bool = "false", Kind::Switch;
}
