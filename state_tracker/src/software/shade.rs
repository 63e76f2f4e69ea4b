//! The current vertex program, run by the interpreter.

use std::sync::Arc;

use afterglow_renderer::Recorder;
use afterglow_shader::interpret::Interpreter;
use afterglow_shader::ir::{Input, Output, Program};
use afterglow_shader::{Attribute, AttributeSet, Varying, fixed, lower};
use glam::Vec4;

use super::{ClippedPolygon, ColorColumns, Columns, ExpandedBatch, RowLayout, ShadedVertices, VertexTextures};
use crate::base::Result;
use crate::derive::Snapshot;
use crate::vertices::{Column, VertexSource};

/// How many prepared programs are kept. A frame seldom sends more than a few kinds of draw this way.
const KEPT_PROGRAMS: usize = 16;

/// Which of a program's results are needed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Wanted {
    /// The outputs, by the pass-through attributes that feed them.
    attributes: AttributeSet,
    back_colors: bool,
    clip_vertex: bool,
    clamps_colors: bool,
}

/// A program made ready to compute some of its results.
struct InterpretedProgram {
    program: Arc<Program>,
    wanted: Wanted,
    interpreter: Interpreter,
    inputs: AttributeSet,
    layout: RowLayout,
}

impl InterpretedProgram {
    fn new(program: Arc<Program>, wanted: Wanted) -> Self {
        let lowered = lower::for_interpreter(&program, wanted.clamps_colors);
        let mut outputs: Vec<Output> = wanted.attributes.iter().filter_map(fixed::passed_to).collect();
        // Adds a column after those of the attributes, if the output is wanted and written, and gives its number.
        let mut add_if = |is_wanted: bool, output: Output| {
            (is_wanted && lowered.writes(output)).then(|| {
                outputs.push(output);
                outputs.len() - 1
            })
        };

        let colors = [(Attribute::Color, Varying::BackColor), (Attribute::SecondaryColor, Varying::BackSecondaryColor)];
        let colors = colors.map(|(front, back)| {
            let front = wanted.attributes.position(front)?;
            let back = add_if(wanted.back_colors, Output::Varying(back)).unwrap_or(front);
            Some(ColorColumns { front, back })
        });
        let clip_vertex = add_if(wanted.clip_vertex, Output::ClipVertex);
        let plane_distances = [0, 1].map(|group| add_if(wanted.clip_vertex, Output::PlaneDistances(group)));
        let columns_of = |varyings: &[Varying]| {
            let columns = varyings.iter().filter_map(|varying| wanted.attributes.position(varying.attribute()?));
            Columns::from_iter(columns)
        };
        let layout = RowLayout {
            attributes: wanted.attributes,
            colors,
            clip_vertex,
            plane_distances,
            flat: columns_of(&program.options.flat),
            no_perspective: columns_of(&program.options.no_perspective),
            stride: outputs.len(),
        };

        let interpreter = Interpreter::new(&lowered, &outputs);
        let inputs = interpreter.inputs().filter_map(attribute_of).collect();
        Self { program, wanted, interpreter, inputs, layout }
    }
}

fn attribute_of(input: Input) -> Option<Attribute> {
    if let Input::Attribute(attribute) = input { Some(attribute) } else { None }
}

/// What the software path keeps from draw to draw, so that a small one allocates nothing.
#[derive(Default)]
pub(crate) struct SoftwarePath {
    /// The prepared programs, the most recently used first.
    recent: Vec<InterpretedProgram>,
    /// The attributes of the vertices that are being shaded.
    inputs: Vec<Vec4>,
    shaded: ShadedDraw,
}

/// The vertex stage's results for one draw, with the scratch memory of the stages that follow.
#[derive(Default)]
pub(crate) struct ShadedDraw {
    pub(super) vertices: ShadedVertices,
    pub(super) polygon: ClippedPolygon,
    pub(super) batch: ExpandedBatch,
}

impl SoftwarePath {
    /// Runs `program` on each vertex of `source`, for its position and the varyings that `attributes` feed.
    ///
    /// `recorder` only reads back the textures that the program samples.
    pub fn shade(
        &mut self,
        gl: &Snapshot,
        program: Arc<Program>,
        source: &impl VertexSource,
        attributes: AttributeSet,
        recorder: &mut Recorder,
    ) -> Result<&mut ShadedDraw> {
        let wanted = Wanted {
            attributes: attributes | AttributeSet::of(Attribute::Position),
            back_colors: gl.has_back_colors(),
            clip_vertex: gl.clip_planes_in_force() != 0,
            clamps_colors: gl.clamps_vertex_colors(),
        };
        if wanted.attributes.len() == 1 && !wanted.clip_vertex && gl.has_fixed_position() {
            return self.transform(gl, source);
        }
        self.bring_to_front(program, wanted);

        let InterpretedProgram { interpreter, inputs, layout, .. } = &mut self.recent[0];
        source.collect_into(*inputs, gl.current, &mut self.inputs)?;
        interpreter.load_state(|var| gl.state_var(var));
        let input = |vertex: usize, input| {
            let column = attribute_of(input).and_then(|attribute| inputs.position(attribute));
            column.map_or(Vec4::ZERO, |column| self.inputs[vertex * inputs.len() + column])
        };
        let rows = self.shaded.vertices.reset(source.count(), *layout)?;
        let mut textures = VertexTextures::new(gl, recorder);
        interpreter.run(input, &mut textures, rows);
        textures.finish()?;
        Ok(&mut self.shaded)
    }

    /// Computes only fixed function's positions, which needs no interpreter. That is all that selection asks for.
    fn transform(&mut self, gl: &Snapshot, source: &impl VertexSource) -> Result<&mut ShadedDraw> {
        let layout = RowLayout { attributes: AttributeSet::of(Attribute::Position), stride: 1, ..RowLayout::default() };
        let positions = self.shaded.vertices.reset(source.count(), layout)?;
        source.fetch(Attribute::Position, gl.current, &mut Column::of(positions));
        let matrix = gl.model_view_projection();
        positions.iter_mut().for_each(|position| *position = matrix * *position);
        Ok(&mut self.shaded)
    }

    /// Makes `program`, ready to compute what is `wanted`, the first of the recent ones.
    fn bring_to_front(&mut self, program: Arc<Program>, wanted: Wanted) {
        let is_it = |known: &InterpretedProgram| known.wanted == wanted && Arc::ptr_eq(&known.program, &program);
        match self.recent.iter().position(is_it) {
            Some(place) => self.recent[..=place].rotate_right(1),
            None => {
                self.recent.truncate(KEPT_PROGRAMS - 1);
                self.recent.insert(0, InterpretedProgram::new(program, wanted));
            }
        }
    }
}
