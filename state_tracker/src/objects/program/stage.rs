//! A stage's program, with what draws ask about it worked out once.

use std::sync::{Arc, OnceLock};

use afterglow_shader::ir::{Input, Program};
use afterglow_shader::lower::{self, FlatQuadProgram, ProvokedInputs};
use afterglow_shader::{AttributeSet, SamplerId, SamplerTarget, Varying};

use crate::state::ShadeModel;

/// A program, with what draws ask about it.
#[derive(Clone)]
pub(crate) struct StageProgram {
    pub program: Arc<Program>,
    pub attributes: AttributeSet,
    pub samplers: Arc<[(SamplerId, SamplerTarget)]>,
    /// Whether it is a fragment program that asks which side of a polygon shows.
    pub reads_facing: bool,
    /// Whether it is one that asks where in a point its fragment lies.
    pub reads_point_coord: bool,
    /// Whether it is one that asks for the number of its primitive.
    pub reads_primitive_id: bool,
    has_fixed_position: Arc<OnceLock<bool>>,
    /// Made when it first draws quads that have something flat: under smooth shading, and under flat shading.
    flat_quads: Arc<[OnceLock<FlatQuadStage>; 2]>,
    /// Made when it first feeds fixed function's fragment stage: what runs in its place if it writes no colour.
    with_current_color: Arc<OnceLock<Option<StageProgram>>>,
}

/// A vertex program as it draws flat-shaded quads.
pub(crate) struct FlatQuadStage {
    /// The program that runs in its place, if it needs another.
    pub program: Option<Arc<Program>>,
    pub inputs: ProvokedInputs,
}

impl StageProgram {
    pub fn new(program: Arc<Program>) -> Self {
        let inputs = program.inputs();
        Self {
            attributes: program.attributes(),
            samplers: program.samplers().into(),
            reads_facing: inputs.contains(&Input::FrontFacing),
            reads_point_coord: inputs.contains(&Input::PointCoord),
            reads_primitive_id: inputs.contains(&Input::Varying(Varying::PRIMITIVE_ID)),
            program,
            has_fixed_position: Arc::default(),
            flat_quads: Arc::default(),
            with_current_color: Arc::default(),
        }
    }

    /// Whether it is a vertex program that computes the position as fixed function does.
    pub fn has_fixed_position(&self) -> bool {
        *self.has_fixed_position.get_or_init(|| lower::has_fixed_position(&self.program))
    }

    #[inline]
    pub fn for_flat_quads(&self, shade_model: ShadeModel) -> &FlatQuadStage {
        let has_flat_colors = shade_model == ShadeModel::Flat;
        self.flat_quads[usize::from(has_flat_colors)].get_or_init(|| {
            let FlatQuadProgram { program, inputs } = FlatQuadProgram::new(&self.program, has_flat_colors);
            FlatQuadStage { program: program.map(Arc::new), inputs }
        })
    }

    /// If it is a vertex program that writes no colour: the same, but writing the current colour.
    pub(super) fn with_current_color(&self) -> Option<&Self> {
        let make = || lower::with_current_color(&self.program).map(|program| Self::new(program.into()));
        self.with_current_color.get_or_init(make).as_ref()
    }
}
