//! Selection: the name stack and hit records (section 5.2).

use afterglow_shader::AttributeSet;

use super::mode::ResultArray;
use super::setup::{Draw, Setup, Shape};
use super::{RenderMode, Workspace};
use crate::client::Sink;
use crate::limits::NAME_STACK_DEPTH;
use crate::vertex::VertexSource;
use crate::{Context, Result, command};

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

    pub(super) fn hit(&mut self, z: f32) {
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

    /// The stack, once the hits under its present names are recorded.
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

impl Context {
    /// `glSelectBuffer`. With a null `array`, the records are only kept for [`Self::selected`].
    #[command]
    pub fn select_buffer(&mut self, size: usize, array: Sink<'static>) -> Result {
        if self.selection().is_some() {
            return Err(invalid_operation!("the selection array cannot change during selection"));
        }
        self.cpu.selection.array = ResultArray::new(size, array);
        Ok(())
    }

    /// The hit records of the last selection.
    pub fn selected(&self) -> &[u32] {
        self.cpu.selection.array.values()
    }

    /// `glInitNames`
    #[command(listed)]
    pub fn init_names(&mut self) -> Result {
        if let Some(selection) = self.selection() {
            selection.names_to_change().clear();
        }
        Ok(())
    }

    /// `glPushName`
    #[command(listed)]
    pub fn push_name(&mut self, name: u32) -> Result {
        let Some(selection) = self.selection() else { return Ok(()) };
        if selection.names.len() == NAME_STACK_DEPTH {
            return Err(gl_error!(StackOverflow, "the name stack is full, at {NAME_STACK_DEPTH} names"));
        }
        selection.names_to_change().push(name);
        Ok(())
    }

    /// `glPopName`
    #[command(listed)]
    pub fn pop_name(&mut self) -> Result {
        let Some(selection) = self.selection() else { return Ok(()) };
        if selection.names.is_empty() {
            return Err(gl_error!(StackUnderflow, "the name stack is empty"));
        }
        selection.names_to_change().pop();
        Ok(())
    }

    /// `glLoadName`
    #[command(listed)]
    pub fn load_name(&mut self, name: u32) -> Result {
        let Some(selection) = self.selection() else { return Ok(()) };
        let top = selection.names.len().checked_sub(1).ok_or_else(|| invalid_operation!("the name stack is empty"))?;
        selection.names_to_change()[top] = name;
        Ok(())
    }

    /// The selection that is under way, if one is.
    pub(super) fn selection(&mut self) -> Option<&mut Selection> {
        (self.cpu.mode == RenderMode::Select).then_some(&mut self.cpu.selection)
    }

    pub(super) fn draw_selection(&mut self, workspace: &mut Workspace, draw: Draw<impl VertexSource>) -> Result {
        let Workspace { stages, vertices, outline, .. } = workspace;
        stages.shade(self, draw.source, AttributeSet::EMPTY, vertices)?;
        let setup = Setup::new(self, vertices).ignoring_polygon_modes();
        setup.run(draw, vertices, outline, |vertices, piece| {
            let mut hit = |vertex| self.cpu.selection.hit(setup.window.report(vertices.position(vertex)).z);
            match piece.shape {
                Shape::Point(point) => hit(point),
                Shape::Segment { ends, .. } => ends.into_iter().for_each(hit),
                Shape::Polygon(outline) => outline.edges.iter().for_each(|edge| hit(edge.start)),
            }
            Ok(())
        })
    }
}
