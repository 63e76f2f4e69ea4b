//! The settings that known games need. The player's own file, variables and flags all override them.
//!
//! The rows come from released source code and from public reports. `docs/playing.md` says which have been tried.

use crate::Executable;

/// What one game needs.
#[derive(Debug, PartialEq, Eq)]
pub struct Profile {
    /// The game's title.
    pub game: &'static str,
    /// Its executables' names.
    pub(crate) executables: &'static [&'static str],
    /// Where other programs have such a name too, a file or folder that lies beside the game's.
    pub(crate) beside: Option<&'static str>,
    /// The key and the value of each setting.
    pub(crate) settings: &'static [(&'static str, &'static str)],
}

impl Profile {
    /// The profile of `executable`, if it is a known game.
    pub(crate) fn of(executable: &Executable) -> Option<&'static Self> {
        PROFILES.iter().find(|profile| {
            let has_name = profile.executables.iter().any(|name| executable.is_called(name));
            has_name && profile.beside.is_none_or(|path| executable.has_beside(path))
        })
    }
}

/// Quake III's engine draws its sky box with `GL_CLAMP`, on cards that took that to mean `GL_CLAMP_TO_EDGE`. A correct
/// driver shows the box's edges as dark lines.
const SEAMLESS_SKY: (&str, &str) = ("clamp-to-edge", "true");

/// The first two Quakes' engines take paletted textures from a driver that lists them, and look worse for it: their scaled
/// images and mipmaps are then squeezed into 256 colours.
const TRUE_COLOR: (&str, &str) = ("hide-extensions", "GL_EXT_paletted_texture GL_EXT_shared_texture_palette");

/// The game's speed follows its frame rate, and goes wrong when that is high.
const STEADY_SPEED: &[(&str, &str)] = &[("vsync", "on"), ("frame-cap", "120")];

#[rustfmt::skip]
pub(crate) const PROFILES: &[Profile] = &[
    // It copies the extension string into 1,024 bytes.
    // The Windows version needs no row, and must not get this one: it takes palettes only if they are *not* listed.
    Profile {
        game: "GLQuake", executables: &["glquake.glx"], beside: None, settings: &[("extension-year", "1998"), TRUE_COLOR],
    },
    // These three overflow a buffer with the names of later extensions.
    Profile { game: "Hexen II", executables: &["glh2.exe"], beside: None, settings: &[("extension-year", "2003")] },
    Profile {
        game: "Soldier of Fortune", executables: &["SoF.exe"], beside: Some("ref_gl.dll"),
        settings: &[("extension-year", "2003"), TRUE_COLOR],
    },
    Profile {
        game: "Soldier of Fortune II", executables: &["SoF2.exe", "SoF2MP.exe"], beside: None,
        settings: &[("extension-year", "2003"), SEAMLESS_SKY],
    },
    Profile {
        game: "Medal of Honor: Allied Assault", executables: &["MOHAA.exe"], beside: None,
        settings: &[("extension-year", "2002"), SEAMLESS_SKY],
    },
    // Source ports are given the same names so that launchers start them, and have no such renderer beside them.
    Profile { game: "Quake II", executables: &["quake2.exe"], beside: Some("ref_gl.dll"), settings: &[TRUE_COLOR] },
    Profile { game: "Quake II", executables: &["quake2"], beside: Some("ref_glx.so"), settings: &[TRUE_COLOR] },
    Profile {
        game: "Quake III Arena", executables: &["quake3.exe", "quake3.x86", "quake3-smp.x86"], beside: None,
        settings: &[SEAMLESS_SKY],
    },
    Profile {
        game: "Return to Castle Wolfenstein", executables: &["WolfSP.exe", "WolfMP.exe", "wolfsp.x86", "wolf.x86"],
        beside: None, settings: &[SEAMLESS_SKY],
    },
    Profile {
        game: "Wolfenstein: Enemy Territory", executables: &["ET.exe", "et.x86"], beside: Some("etmain"),
        settings: &[SEAMLESS_SKY],
    },
    Profile { game: "Jedi Outcast", executables: &["jk2sp.exe", "jk2mp.exe"], beside: None, settings: &[SEAMLESS_SKY] },
    // A statistics package is called JASP too.
    Profile {
        game: "Jedi Academy", executables: &["jasp.exe", "jamp.exe"], beside: Some("base/assets0.pk3"),
        settings: &[SEAMLESS_SKY],
    },
    Profile { game: "Soldier of Fortune", executables: &["sof-bin"], beside: None, settings: STEADY_SPEED },
    Profile { game: "Unreal Tournament", executables: &["ut-bin"], beside: None, settings: STEADY_SPEED },
    // A launcher script that runs one of these means the desktop itself to change.
    Profile {
        game: "the desktop's tools", executables: &["xrandr", "xgamma", "xcalib", "xvidtune", "nvidia-settings"],
        beside: None, settings: &[("fullscreen", "native"), ("game-gamma", "false")],
    },
    // It looks for this name of `GL_ARB_shader_texture_lod`.
    Profile {
        game: "Assault on Dark Athena", executables: &["DarkAthena.exe"], beside: None,
        settings: &[("add-extensions", "GL_ATI_shader_texture_lod")],
    },
];
