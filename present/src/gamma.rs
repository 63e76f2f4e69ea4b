//! Gamma ramps: a game's own, and the curve that it makes together with the player's settings.

use afterglow_settings::Settings;

/// What each level of red, green and blue is shown as, from 0 to 65535.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GammaRamp(pub [[u16; GammaRamp::LEVELS]; 3]);

impl GammaRamp {
    /// The entries for each channel.
    pub const LEVELS: usize = 256;

    /// The ramp that raises each channel to the power 1 / its gamma.
    pub fn of_gammas(gammas: [f32; 3]) -> Self {
        let channel = |gamma: f32| {
            std::array::from_fn(|level| ((level as f32 / 255.0).powf(gamma.recip()) * 65535.0).round() as u16)
        };
        Self(gammas.map(channel))
    }

    /// The ramp whose channels have these entries, however many they are. `None` if one has none.
    pub fn resampled(channels: [&[u16]; 3]) -> Option<Self> {
        let resample = |entries: &[u16]| std::array::from_fn(|level| entries[level * (entries.len() - 1) / 255]);
        channels.iter().all(|entries| !entries.is_empty()).then(|| Self(channels.map(resample)))
    }
}

impl Default for GammaRamp {
    fn default() -> Self {
        Self::of_gammas([1.0; 3])
    }
}

/// The colour that each level is shown as, after the game's ramp and then the player's gamma and brightness. `None` if
/// all stay as they are.
pub(crate) fn curve(ramp: Option<&GammaRamp>, settings: &Settings) -> Option<[[u8; 4]; GammaRamp::LEVELS]> {
    if ramp.is_none() && settings.gamma == 1.0 && settings.brightness == 1.0 {
        return None;
    }
    let shown = |channel: usize, level: usize| {
        // A display takes an entry's high byte. Games give 255 as 0xff00 and as 0xffff.
        let level = ramp.map_or(level as u8, |ramp| ramp.0[channel][level].to_be_bytes()[0]);
        ((f32::from(level) / 255.0).powf(settings.gamma.recip()) * settings.brightness * 255.0).round() as u8
    };
    let curve = std::array::from_fn(|level| [shown(0, level), shown(1, level), shown(2, level), u8::MAX]);
    (0..=u8::MAX).zip(curve).any(|(level, color)| color[..3] != [level; 3]).then_some(curve)
}
