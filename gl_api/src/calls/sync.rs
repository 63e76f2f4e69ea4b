//! Sync objects.

use afterglow_state_tracker::commands::{SyncName, SyncParameterName};
use afterglow_state_tracker::{AnyEnum, Result};

use crate::convert::write;
use crate::current::CContext;

impl CContext {
    pub(crate) unsafe fn get_synciv(
        &mut self,
        sync: SyncName,
        name: SyncParameterName,
        room: usize,
        length: *mut i32,
        out: *mut i32,
    ) -> Result {
        let mut values = self.0.get_sync(sync, name)?.ints();
        values.truncate(room);
        // SAFETY: the module's condition.
        unsafe {
            write([values.len() as i32], length);
            write(values, out);
        }
        Ok(())
    }

    pub(crate) unsafe fn get_integer64v(&mut self, name: AnyEnum, out: *mut i64) -> Result {
        let answer = self.0.get(name)?;
        // SAFETY: the module's condition.
        unsafe { write(answer.wide_ints(), out) };
        Ok(())
    }
}
