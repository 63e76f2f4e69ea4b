//! Requests for a version of OpenGL, as the `create_context` extensions make them.

/// The version that every context has.
pub const VERSION: [u32; 2] = [2, 1];

/// Why a request cannot be met.
#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    /// No version of OpenGL has that number and those flags.
    Undefined,
    /// The version is later than [`VERSION`].
    TooNew,
}

impl Refusal {
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Undefined => "no version of OpenGL has that number and those flags",
            Self::TooNew => "Afterglow offers OpenGL up to 2.1",
        }
    }
}

/// Whether a context of [`VERSION`] serves a request. The version defaults to 1.0.
pub fn check(major: Option<i32>, minor: Option<i32>, forward_compatible: bool) -> Result<(), Refusal> {
    match (major.unwrap_or(1), minor.unwrap_or(0)) {
        (1, 0..=5) | (2, 0..=1) if !forward_compatible => Ok(()),
        (3, 0..=3) | (4, 0..=6) => Err(Refusal::TooNew),
        _ => Err(Refusal::Undefined),
    }
}
