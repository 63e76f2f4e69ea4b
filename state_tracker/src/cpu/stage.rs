//! The current vertex program, run by the interpreter.

use std::sync::Arc;

use afterglow_shader::interpret::Interpreter;
use afterglow_shader::ir::{Input, Output, Program};
use afterglow_shader::{Attribute, AttributeSet, Varying, fixed, lower};
use glam::Vec4;

use super::Workspace;
use super::sample::VertexTextures;
use super::vertices::{Layout, VertexId, Vertices};
use crate::state::Capability;
use crate::vertex::VertexSource;
use crate::{Context, Result, heap};

/// How many prepared programs are kept. A frame seldom sends more than a few kinds of draw this way.
const KEPT_STAGES: usize = 16;

/// Which of a program's results are needed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Wanted {
    /// The outputs, by the pass-through attributes that feed them.
    attributes: AttributeSet,
    back_colors: bool,
    clip_vertex: bool,
}

/// A program made ready to compute some of its results.
struct Stage {
    program: Arc<Program>,
    wanted: Wanted,
    interpreter: Interpreter,
    inputs: AttributeSet,
    layout: Layout,
}

impl Stage {
    fn new(program: Arc<Program>, wanted: Wanted) -> Self {
        let lowered = lower::for_interpreter(&program);
        let mut outputs: Vec<Output> = wanted.attributes.iter().filter_map(fixed::passed_to).collect();
        let mut add_if = |is_wanted: bool, output: Output| {
            (is_wanted && lowered.writes(output)).then(|| {
                outputs.push(output);
                outputs.len() - 1
            })
        };

        let colors = [(Attribute::Color, Varying::BackColor), (Attribute::SecondaryColor, Varying::BackSecondaryColor)];
        let colors = colors.map(|(front, back)| {
            let front = wanted.attributes.position(front)?;
            Some([front, add_if(wanted.back_colors, Output::Varying(back)).unwrap_or(front)])
        });
        let clip_vertex = add_if(wanted.clip_vertex, Output::ClipVertex);
        let layout = Layout { attributes: wanted.attributes, colors, clip_vertex, stride: outputs.len() };

        let interpreter = Interpreter::new(&lowered, &outputs);
        let inputs = interpreter.inputs().filter_map(attribute_of).collect();
        Self { program, wanted, interpreter, inputs, layout }
    }
}

fn attribute_of(input: Input) -> Option<Attribute> {
    if let Input::Attribute(attribute) = input { Some(attribute) } else { None }
}

/// The prepared programs, the most recently used first.
#[derive(Default)]
pub(super) struct Stages {
    recent: Vec<Stage>,
    inputs: Vec<Vec4>,
}

impl Stages {
    /// Fills `vertices` with the position of each of `source`, and with the varyings that `attributes` feed.
    pub fn shade(
        &mut self,
        gl: &mut Context,
        source: &impl VertexSource,
        attributes: AttributeSet,
        vertices: &mut Vertices,
    ) -> Result {
        let program = gl.vertex_program()?;
        let wanted = Wanted {
            attributes: attributes | AttributeSet::of(Attribute::Position),
            back_colors: gl.has_back_colors(),
            clip_vertex: gl.clip_planes_in_force() != 0,
        };
        match self.recent.iter().position(|stage| stage.wanted == wanted && Arc::ptr_eq(&stage.program, &program)) {
            Some(place) => self.recent[..=place].rotate_right(1),
            None => {
                self.recent.truncate(KEPT_STAGES - 1);
                self.recent.insert(0, Stage::new(program, wanted));
            }
        }

        let Stage { interpreter, inputs, layout, .. } = &mut self.recent[0];
        source.collect_into(*inputs, &gl.state.current, &mut self.inputs)?;
        interpreter.load_state(|var| gl.state_var(var));
        let input = |vertex: usize, input| {
            let column = attribute_of(input).and_then(|attribute| inputs.position(attribute));
            column.map_or(Vec4::ZERO, |column| self.inputs[vertex * inputs.len() + column])
        };
        interpreter.run(input, &mut VertexTextures::new(gl), vertices.reset(source.count(), *layout)?);
        Ok(())
    }
}

impl Context {
    /// The position of each vertex of `source`, in clip coordinates, for a draw that the GPU goes on to transform.
    pub(crate) fn clip_positions(&mut self, source: &impl VertexSource) -> Result<Vec<Vec4>> {
        let mut positions = Vec::new();
        self.with_workspace(|gl, Workspace { stages, vertices, .. }| {
            stages.shade(gl, source, AttributeSet::EMPTY, vertices)?;
            positions = heap::collect((0..source.count()).map(|vertex| vertices.position(VertexId(vertex))))?;
            Ok(())
        })?;
        Ok(positions)
    }

    /// Whether back-facing polygons take colours of their own (section 2.14.1).
    pub(crate) fn has_back_colors(&self) -> bool {
        match self.derived.has_vertex_program() {
            true => self.state.enables.has(Capability::VertexProgramTwoSide),
            false => self.state.enables.has(Capability::Lighting) && self.state.lighting.two_side,
        }
    }
}
