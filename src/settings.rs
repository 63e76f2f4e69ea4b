//! The settings that a program chooses in its code.

use crate::Error;

/// Choices of the settings that players otherwise make with `AFTERGLOW_` variables, such as `adapter`, `vsync`, `scale`
/// and `hud`. `afterglow settings --sample` describes them all. A variable still outranks a choice made here.
///
/// ```
/// # use afterglow::*;
/// Settings::new().with("anisotropy", 16).with("hud", true).with("gl-vendor", "Retro Inc.").apply()?;
///
/// let gl = Context::offscreen([1, 1], Config::default())?;
/// assert_eq!(gl.get_string(StringName::Vendor), "Retro Inc.");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "the choices take effect in `apply`"]
pub struct Settings(Vec<(String, String)>);

impl Settings {
    /// No choices yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a choice, by the key that the settings file has for it.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.0.push((key.to_owned(), value.to_string()));
        self
    }

    /// Puts the choices in force for the whole process.
    ///
    /// # Errors
    /// [`Error::Settings`], if a key or a value is wrong, if a context has been made, or if settings were applied before.
    /// Nothing changes then.
    pub fn apply(self) -> Result<(), Error> {
        afterglow_settings::choose(&self.0).map_err(Error::Settings)
    }
}
