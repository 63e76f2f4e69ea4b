//! What the linker lets pass, and the warnings that it gives in return.

use std::fmt::Display;

use super::refuse;
use crate::Dialect;
use crate::glsl::report::{Log, MAX_WARNINGS};

pub(super) struct Tolerance {
    dialect: Dialect,
    warnings: usize,
    log: Log,
}

impl Tolerance {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, warnings: 0, log: Log::default() }
    }

    /// Reports what the specification refuses but some drivers link.
    pub fn tolerate(&mut self, message: impl Display) -> Result<(), Log> {
        if self.dialect == Dialect::Strict {
            refuse!("{message}; {}", Dialect::hint());
        }
        self.warnings += 1;
        if self.warnings <= MAX_WARNINGS {
            self.log.warn(message);
        }
        Ok(())
    }

    pub fn into_log(self) -> Log {
        self.log
    }
}
