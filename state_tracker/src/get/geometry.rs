//! The geometry part of the table.

use crate::{Context, Result, Value};

pub(super) fn get(_gl: &mut Context, _name: u32) -> Result<Option<Value>> {
    Ok(None)
}
