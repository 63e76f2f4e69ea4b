//! How closely the compilers hold a program to its specification.

/// How closely a GLSL shader or an assembly program must follow the specification.
///
/// A legal program means the same in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// To the letter.
    #[default]
    Strict,
    /// What NVIDIA's or Mesa's compiler lets pass is only a warning.
    Lenient,
}

impl Dialect {
    /// The dialect for a value of the `lenient-glsl` setting.
    pub fn lenient_if(is_lenient: bool) -> Self {
        if is_lenient { Self::Lenient } else { Self::Strict }
    }

    /// What an error says if the lenient dialect would have let it pass.
    pub(crate) fn hint() -> &'static str {
        "set AFTERGLOW_LENIENT_GLSL=1 to accept this"
    }
}
