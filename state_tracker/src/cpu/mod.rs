//! The vertex path on the CPU: selection, feedback, the raster position, and the rasterisation that wgpu lacks.
//!
//! `stage` runs the vertex program in the interpreter. `setup` has `assemble` join the results into primitives and
//! `clip` cut them, then culls them and applies the polygon modes. The pieces that are left go to one of four places:
//!
//! | Module | Makes |
//! |---|---|
//! | `select` | Hit records |
//! | `feedback` | Tokens |
//! | `position` | The raster position |
//! | `expand` | A `batch` of triangles for the pass-through program, shaped by `line`, `polygon` and `whole_pixels` |

mod assemble;
mod batch;
mod clip;
mod expand;
mod feedback;
mod line;
mod mode;
mod polygon;
mod position;
mod sample;
mod select;
mod setup;
mod stage;
mod vertices;
mod whole_pixels;
mod window;

use afterglow_renderer::Topology;

pub(crate) use expand::Expansion;
pub use feedback::FeedbackType;
pub(crate) use feedback::PixelToken;
pub use mode::RenderMode;
pub(crate) use position::RasterPosition;

use crate::vertex::{Elements, Primitive, VertexSource};
use crate::{Context, Result};

#[derive(Default)]
pub(crate) struct Cpu {
    pub mode: RenderMode,
    pub selection: select::Selection,
    pub feedback: feedback::Feedback,
    /// Away while a draw uses it, so that the draw can also use the context.
    workspace: Option<Box<Workspace>>,
}

/// What is kept from draw to draw, so that a small one allocates nothing.
#[derive(Default)]
struct Workspace {
    stages: stage::Stages,
    vertices: vertices::Vertices,
    outline: setup::Outline,
    batch: batch::Batch,
}

impl Cpu {
    /// Whether the framebuffer is updated, as it is not during selection and feedback.
    pub fn is_rendering(&self) -> bool {
        self.mode == RenderMode::Render
    }

    pub fn feedback_address(&self) -> usize {
        self.feedback.array.address()
    }

    pub fn selection_address(&self) -> usize {
        self.selection.array.address()
    }
}

impl Context {
    /// Whether draws of `topology` have to go through [`Self::draw_on_cpu`].
    pub(crate) fn needs_cpu(&self, topology: Topology) -> bool {
        !self.cpu.is_rendering() || self.needs_expansion(topology)
    }

    pub(crate) fn draw_on_cpu(
        &mut self,
        primitive: Primitive,
        source: &impl VertexSource,
        elements: Elements,
    ) -> Result {
        let draw = setup::Draw { primitive, source, elements };
        self.with_workspace(|gl, workspace| match gl.cpu.mode {
            RenderMode::Render => gl.draw_expansion(workspace, draw),
            RenderMode::Select => gl.draw_selection(workspace, draw),
            RenderMode::Feedback => gl.draw_feedback(workspace, draw),
        })
    }

    fn with_workspace(&mut self, work: impl FnOnce(&mut Self, &mut Workspace) -> Result) -> Result {
        let mut workspace = self.cpu.workspace.take().unwrap_or_default();
        let result = work(self, &mut workspace);
        self.cpu.workspace = Some(workspace);
        result
    }
}
