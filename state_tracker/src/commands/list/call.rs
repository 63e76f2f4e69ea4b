//! Calling lists, within limits.
//!
//! The limit on nesting does not bound the work: a list that calls itself twice makes 2⁶⁴ calls, and so do 64 lists that
//! each call the next twice. So the calls under one command of the program's are counted too.

use afterglow_shader::Attribute;

use super::ListNameType;
use crate::base::client::Source;
use crate::base::limits::{LIST_CALLS, LIST_CALLS_TOO_DEEP, LIST_NESTING};
use crate::base::{Listed, Result};
use crate::command;
use crate::commands::Context;
use crate::derive::Snapshot;
use crate::draw::GeometryDrawn;
use crate::objects::{Geometry, GeometryPrimitive};
use crate::vertices::{Draw, PackedVertices};

/// The calls under the program's own `glCallList` or `glCallLists`.
#[derive(Default)]
pub(super) struct Calls {
    /// The lists that are running now.
    nesting: usize,
    /// The calls so far, at every depth.
    made: u32,
    /// Those of them that were ignored for their depth.
    too_deep: u32,
}

impl Calls {
    #[inline]
    fn are_too_many(&self) -> bool {
        self.made > LIST_CALLS || self.too_deep > LIST_CALLS_TOO_DEEP
    }

    /// Counts a call, and says whether it is to run.
    #[inline]
    fn admit(&mut self) -> bool {
        if self.are_too_many() {
            return false;
        }
        self.made += 1;
        self.too_deep += u32::from(self.nesting == LIST_NESTING);
        self.nesting < LIST_NESTING && self.made <= LIST_CALLS
    }

    /// Ends a `glCallList` or `glCallLists`. The outermost one resets the counts, and fails if they passed a limit.
    #[inline]
    fn finish(&mut self) -> Result {
        if self.nesting > 0 {
            return Ok(());
        }
        let counted = std::mem::take(self);
        if counted.are_too_many() {
            return Err(gl_error!(
                OutOfMemory,
                "the lists make over {LIST_CALLS} calls, or over {LIST_CALLS_TOO_DEEP} that are nested too deep, \
                 and the rest were ignored"
            ));
        }
        Ok(())
    }
}

impl Context {
    /// `glCallList`
    #[command(listed, inside)]
    pub fn call_list(&mut self, name: u32) -> Result {
        if name == 0 {
            return Err(invalid_value!("0 cannot name a list"));
        }
        self.run_list(name);
        self.lists.calls.finish()
    }

    /// `glCallLists`
    pub fn call_lists(&mut self, count: usize, ty: ListNameType, names: Source) -> Result<Listed> {
        if names.is_null() {
            return Ok(Listed);
        }
        self.call_encoded_lists(ty, names.bytes(0..count.saturating_mul(ty.size()))?)
    }

    #[command(listed, inside)]
    fn call_encoded_lists(&mut self, ty: ListNameType, names: &[u8]) -> Result {
        let base = self.state.list_base;
        for name in names.chunks_exact(ty.size()) {
            self.run_list(base.wrapping_add(ty.decode(name)));
        }
        self.lists.calls.finish()
    }

    /// `glListBase`
    #[command(listed)]
    pub fn list_base(&mut self, base: u32) -> Result {
        self.state.list_base = base;
        Ok(())
    }

    /// A name with no list, or a call past a limit, does nothing. A list that has begun runs to its end, and so pops
    /// what it has pushed.
    fn run_list(&mut self, name: u32) {
        if !self.lists.calls.admit() {
            return;
        }
        let Some(nodes) = self.shared.lists.read().get(name).cloned() else { return };
        self.lists.calls.nesting += 1;
        for node in &*nodes {
            if let Err(error) = node.run(self) {
                self.report("a command in a display list", &error);
            }
        }
        self.lists.calls.nesting -= 1;
    }

    /// Draws a list's geometry, as one draw if the state allows that, and otherwise a primitive at a time.
    pub(super) fn draw_geometry(&mut self, geometry: &Geometry) -> Result {
        self.require_outside_begin()?;
        self.drawer.count_draws(geometry.draws);
        self.resolve()?;
        let gl = Snapshot::new(&self.state, &self.objects).with_vertex_materials(geometry.materials);
        let borrowed =
            self.objects.programs.aliases(&self.state.enables).borrowed(geometry.attributes() - geometry.materials);
        if borrowed.is_empty() && self.drawer.draw_geometry(&gl, geometry)? == GeometryDrawn::Whole {
            return Ok(());
        }
        for GeometryPrimitive { primitive, vertices, elements, color } in geometry.primitives() {
            // A shader's constants may hold the current colour, so the list's own `glColor` has to take effect first.
            if let Some(color) = color {
                self.attribute_now(Attribute::Color, color);
            }
            let gl = Snapshot::new(&self.state, &self.objects).with_vertex_materials(geometry.materials);
            let source = &PackedVertices { hidden: geometry.materials - gl.vertex_materials, ..vertices };
            self.drawer.draw_aliased(&gl, Draw { primitive, source, elements }, &mut self.results)?;
        }
        Ok(())
    }
}
