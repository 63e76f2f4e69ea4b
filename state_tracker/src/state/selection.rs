//! Selection: the name stack and hit records (section 5.2).

use super::ResultArray;
use crate::base::Result;
use crate::base::limits::NAME_STACK_DEPTH;

#[derive(Debug, Default)]
pub(crate) struct Selection {
    pub array: ResultArray<u32>,
    names: Vec<u32>,
    /// The least and greatest window z of what has been hit since the last record.
    depths: Option<[f32; 2]>,
    records: usize,
}

impl Selection {
    pub fn name_stack_depth(&self) -> usize {
        self.names.len()
    }

    pub fn clear_names(&mut self) {
        self.names_to_change().clear();
    }

    pub fn push_name(&mut self, name: u32) -> Result {
        if self.names.len() == NAME_STACK_DEPTH {
            return Err(gl_error!(StackOverflow, "the name stack is full, at {NAME_STACK_DEPTH} names"));
        }
        self.names_to_change().push(name);
        Ok(())
    }

    pub fn pop_name(&mut self) -> Result {
        if self.names.is_empty() {
            return Err(gl_error!(StackUnderflow, "the name stack is empty"));
        }
        self.names_to_change().pop();
        Ok(())
    }

    pub fn load_name(&mut self, name: u32) -> Result {
        let top = self.names.len().checked_sub(1).ok_or_else(|| invalid_operation!("the name stack is empty"))?;
        self.names_to_change()[top] = name;
        Ok(())
    }

    /// Notes that something at window depth `z` lies in the view volume.
    pub fn hit(&mut self, z: f32) {
        let [least, greatest] = self.depths.unwrap_or([z; 2]);
        self.depths = Some([least.min(z), greatest.max(z)]);
    }

    fn write_record(&mut self) {
        let Some(depths) = self.depths.take() else { return };
        let [least, greatest] = depths.map(|z| (f64::from(z) * f64::from(u32::MAX)).round() as u32);
        self.array.write(&[self.names.len() as u32, least, greatest]);
        self.array.write(&self.names);
        self.records += 1;
    }

    /// The name stack, to change. Any hit so far belongs to the present names, so its record is written first.
    fn names_to_change(&mut self) -> &mut Vec<u32> {
        self.write_record();
        &mut self.names
    }

    /// Ends a selection, and returns the number of its records.
    pub(super) fn finish(&mut self) -> usize {
        self.names_to_change().clear();
        std::mem::take(&mut self.records)
    }
}
