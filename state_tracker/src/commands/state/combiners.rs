//! The commands of `NV_register_combiners`, `NV_register_combiners2` and `ATI_envmap_bumpmap`.

use afterglow_shader::fixed::combiners::{Bias, Input, Mapping, Output, Register, Scale, Usage};

use crate::base::limits::TEXTURE_UNITS;
use crate::base::{Enumerant, ParamName, Params, Result, Value, consts};
use crate::command;
use crate::commands::Context;
use crate::state::{
    CombinerInputName, CombinerOutputName, CombinerParam, CombinerPortion, CombinerStage, CombinerVariable, Dirty,
    FinalVariable, saturate,
};

numbered_gl_enum! {
    /// A unit's matrix for its bump map, or a limit on bump maps.
    pub enum BumpParameterName {
        RotMatrix = BUMP_ROT_MATRIX_ATI,
        RotMatrixSize = BUMP_ROT_MATRIX_SIZE_ATI,
        NumTexUnits = BUMP_NUM_TEX_UNITS_ATI,
        TexUnits = BUMP_TEX_UNITS_ATI,
    }
}

impl ParamName for BumpParameterName {
    fn count(self) -> usize {
        if self == Self::RotMatrix { 4 } else { 1 }
    }
}

impl Context {
    /// `glCombinerParameterNV`
    #[command(listed)]
    pub fn combiner_parameter(&mut self, name: CombinerParam, value: Params) -> Result {
        self.dirty |= self.state.combiners.set_parameter(name, value)?;
        Ok(())
    }

    /// `glCombinerStageParameterfvNV`
    #[command(listed)]
    pub fn combiner_stage_parameter(&mut self, stage: CombinerStage, name: CombinerParam, value: Params) -> Result {
        let constant = self.state.combiners.stage_constant(stage, name)?;
        self.dirty.assign(constant, value.color().map(saturate), Dirty::CONSTANTS);
        Ok(())
    }

    /// `glCombinerInputNV`
    #[command(listed)]
    pub fn combiner_input_nv(
        &mut self,
        stage: CombinerStage,
        portion: CombinerPortion,
        variable: CombinerVariable,
        register: Register,
        mapping: Mapping,
        usage: Usage,
    ) -> Result {
        self.dirty |= self.state.combiners.set_input(stage, portion, variable, Input { register, mapping, usage })?;
        Ok(())
    }

    /// `glCombinerOutputNV`
    #[command(listed)]
    pub fn combiner_output_nv(
        &mut self,
        stage: CombinerStage,
        portion: CombinerPortion,
        ab: Register,
        cd: Register,
        sum: Register,
        scale: Scale,
        bias: Bias,
        ab_is_dot: bool,
        cd_is_dot: bool,
        is_mux: bool,
    ) -> Result {
        let output = Output { ab, cd, sum, scale, bias, ab_is_dot, cd_is_dot, is_mux };
        self.dirty |= self.state.combiners.set_output(stage, portion, output)?;
        Ok(())
    }

    /// `glFinalCombinerInputNV`
    #[command(listed)]
    pub fn final_combiner_input_nv(
        &mut self,
        variable: FinalVariable,
        register: Register,
        mapping: Mapping,
        usage: Usage,
    ) -> Result {
        self.dirty |= self.state.combiners.set_final_input(variable, Input { register, mapping, usage })?;
        Ok(())
    }

    /// `glGetCombinerInputParameterNV`
    #[command]
    pub fn get_combiner_input_parameter(
        &mut self,
        stage: CombinerStage,
        portion: CombinerPortion,
        variable: CombinerVariable,
        name: CombinerInputName,
    ) -> Result<Value> {
        Ok(name.of(self.state.combiners.portion(stage, portion).inputs[variable.index()]))
    }

    /// `glGetCombinerOutputParameterNV`
    #[command]
    pub fn get_combiner_output_parameter(
        &mut self,
        stage: CombinerStage,
        portion: CombinerPortion,
        name: CombinerOutputName,
    ) -> Result<Value> {
        Ok(name.of(self.state.combiners.portion(stage, portion).output))
    }

    /// `glGetFinalCombinerInputParameterNV`
    #[command]
    pub fn get_final_combiner_input_parameter(
        &mut self,
        variable: FinalVariable,
        name: CombinerInputName,
    ) -> Result<Value> {
        Ok(name.of(self.state.combiners.last[variable.index()]))
    }

    /// `glGetCombinerStageParameterfvNV`
    #[command]
    pub fn get_combiner_stage_parameter(&mut self, stage: CombinerStage, name: CombinerParam) -> Result<Value> {
        Ok(Value::normalized(*self.state.combiners.stage_constant(stage, name)?))
    }

    /// `glTexBumpParameterATI`
    #[command(listed)]
    pub fn tex_bump_parameter(&mut self, name: BumpParameterName, value: Params) -> Result {
        if name != BumpParameterName::RotMatrix {
            return Err(invalid_enum!("{} cannot be set", name.name()));
        }
        let texturing = &mut self.state.texturing;
        let matrix = &mut texturing.environments[texturing.active.index()].bump_matrix;
        self.dirty.assign(matrix, value.color(), Dirty::CONSTANTS);
        Ok(())
    }

    /// `glGetTexBumpParameterATI`
    #[command]
    pub fn get_tex_bump_parameter(&mut self, name: BumpParameterName) -> Result<Value> {
        let texturing = &self.state.texturing;
        Ok(match name {
            BumpParameterName::RotMatrix => {
                Value::normalized(texturing.environments[texturing.active.index()].bump_matrix)
            }
            BumpParameterName::RotMatrixSize => BumpParameterName::RotMatrix.count().into(),
            BumpParameterName::NumTexUnits => TEXTURE_UNITS.into(),
            BumpParameterName::TexUnits => Value::list((consts::TEXTURE0..).take(TEXTURE_UNITS)),
        })
    }
}
