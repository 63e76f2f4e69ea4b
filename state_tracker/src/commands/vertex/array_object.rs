//! The commands of vertex array objects (`ARB_vertex_array_object`).

use crate::base::Result;
use crate::command;
use crate::commands::Context;

impl Context {
    /// `glGenVertexArrays`
    #[command]
    pub fn gen_vertex_arrays(&mut self, names: &mut [u32]) -> Result {
        names.fill_with(|| self.objects.arrays.objects.generate());
        Ok(())
    }

    /// `glDeleteVertexArrays`
    #[command]
    pub fn delete_vertex_arrays(&mut self, names: &[u32]) -> Result {
        for &name in names.iter().filter(|&&name| name != 0) {
            if name == self.objects.arrays.object.name {
                self.objects.arrays.bind(0)?;
            }
            self.objects.arrays.objects.remove(name);
        }
        Ok(())
    }

    /// `glIsVertexArray`
    #[command]
    pub fn is_vertex_array(&mut self, name: u32) -> Result<bool> {
        let arrays = &self.objects.arrays;
        let exists = name == arrays.object.name || arrays.objects.get(name).is_some();
        Ok(name != 0 && exists)
    }

    /// `glBindVertexArrayAPPLE`, which takes any name, and makes objects whose arrays may lie in client memory.
    #[command]
    pub fn bind_vertex_array_apple(&mut self, name: u32) -> Result {
        self.objects.arrays.bind_or_create(name, true);
        Ok(())
    }

    /// `glBindVertexArray`
    #[command]
    pub fn bind_vertex_array(&mut self, name: u32) -> Result {
        self.objects.arrays.bind(name)
    }
}
