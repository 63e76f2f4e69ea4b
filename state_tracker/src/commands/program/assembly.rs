//! The commands that name, bind and load assembly programs (`ARB_vertex_program` and `ARB_fragment_program`).

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::objects::program::assembly::{AssemblyCode, ProgramFormat, ProgramTarget};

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
        let object = self.objects.programs.assembly.target(target)?.bound.clone();
        let code = self.compile_assembly(target, object.name, text)?;
        self.dirty |= self.objects.programs.assembly.install(object, code);
        Ok(())
    }

    pub(super) fn compile_assembly(&mut self, target: ProgramTarget, name: u32, text: &[u8]) -> Result<AssemblyCode> {
        for observer in &self.options.shader_observers {
            observer.assembly_text(target.stage(), text);
        }
        self.objects.programs.assembly.compile(target, name, text, self.options.dialect)
    }
}
