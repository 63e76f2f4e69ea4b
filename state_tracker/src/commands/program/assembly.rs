//! The commands that name, bind and load assembly programs (`ARB_vertex_program` and `ARB_fragment_program`).

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::objects::program::assembly::{ProgramFormat, ProgramTarget};

impl Context {
    /// `glGenProgramsARB`
    #[command]
    pub fn gen_programs_arb(&mut self, names: &mut [u32]) -> Result {
        let mut programs = self.shared.assembly.lock();
        names.fill_with(|| programs.generate());
        Ok(())
    }

    /// `glDeleteProgramsARB`
    #[command]
    pub fn delete_programs_arb(&mut self, names: &[u32]) -> Result {
        let mut programs = self.shared.assembly.lock();
        for object in names.iter().filter_map(|&name| programs.remove(name)) {
            self.dirty |= self.objects.programs.assembly.unbind(&object);
        }
        Ok(())
    }

    /// `glIsProgramARB`
    #[command]
    pub fn is_program_arb(&mut self, name: u32) -> Result<bool> {
        Ok(self.shared.assembly.lock().get(name).is_some())
    }

    /// `glBindProgramARB`
    #[command(listed)]
    pub fn bind_program_arb(&mut self, target: ProgramTarget, name: u32) -> Result {
        self.dirty |= self.objects.programs.assembly.bind(target, name, &self.shared.assembly)?;
        Ok(())
    }

    /// `glProgramStringARB`. A text that fails to load leaves the old one in place.
    #[command(listed)]
    pub fn program_string_arb(&mut self, target: ProgramTarget, format: ProgramFormat, text: &[u8]) -> Result {
        let ProgramFormat::Ascii = format;
        for observer in &self.options.shader_observers {
            observer.assembly_text(target, text);
        }
        self.dirty |= self.objects.programs.assembly.load(target, text, self.options.dialect)?;
        Ok(())
    }
}
