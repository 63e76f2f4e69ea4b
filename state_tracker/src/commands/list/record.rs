//! Recording a list, and the commands that name lists.

use std::sync::Arc;

use afterglow_shader::Attribute;
use glam::Vec4;
use parking_lot::RwLock;

use super::{Calls, fold};
use crate::base::limits::LIST_RUN;
use crate::base::{Error, Listed, Names, Result, heap};
use crate::command;
use crate::commands::Context;
use crate::objects::Geometry;
use crate::state::MaterialChange;
use crate::vertices::Primitive;

gl_enum! {
    /// Whether commands also run while a list records them.
    pub enum ListMode {
        Compile = COMPILE,
        CompileAndExecute = COMPILE_AND_EXECUTE,
    }
}

/// An argument that a command borrows, of which a display list has to keep its own copy.
pub(crate) trait Capture {
    /// The copy. A reference to it must coerce to a reference to the original's type.
    type Kept: Send + Sync + 'static;

    fn capture(&self, gl: &Context) -> Result<Self::Kept>;
}

impl<T: Clone + Send + Sync + 'static> Capture for [T] {
    type Kept = Vec<T>;

    fn capture(&self, _: &Context) -> Result<Vec<T>> {
        heap::copy_of(self)
    }
}

type Command = Box<dyn Fn(&mut Context) -> Result + Send + Sync>;

/// One entry of a display list.
pub(crate) enum Node {
    /// Any command but a vertex command, with its arguments.
    Command(Command),
    Begin(Primitive),
    Attribute(Attribute, Vec4),
    /// A `glMaterial` whose arguments are valid.
    Material(Box<MaterialChange>),
    End,
    /// A draw from the arrays, or what `glEndList` has made of vertex commands.
    Geometry(Box<Geometry>),
}

impl Node {
    #[inline]
    pub(super) fn run(&self, gl: &mut Context) -> Result {
        match self {
            Self::Command(command) => command(gl),
            Self::Begin(primitive) => gl.begin_now(*primitive),
            Self::Attribute(attribute, value) => {
                gl.attribute_now(*attribute, *value);
                Ok(())
            }
            Self::Material(change) => {
                gl.change_material(**change);
                Ok(())
            }
            Self::End => gl.end_now(),
            Self::Geometry(geometry) => gl.draw_geometry(geometry),
        }
    }
}

pub(crate) type SharedLists = RwLock<Names<Arc<Vec<Node>>>>;

/// A list that reaches this many nodes makes room for [`LONG_LIST_CAPACITY`] at once. An allocation so large has pages of
/// its own, which cost nothing until they are used and go back to the system afterwards. The heap would keep the smaller
/// steps on the way there.
const LONG_LIST: usize = (1 << 20) / size_of::<Node>();
const LONG_LIST_CAPACITY: usize = (66 << 20) / size_of::<Node>();

/// The list between `glNewList` and `glEndList`.
pub(crate) struct OpenList {
    pub name: u32,
    pub mode: ListMode,
    /// The commands so far, or the error for `glEndList` if one of them did not fit in memory (section 5.4).
    nodes: Result<Vec<Node>>,
}

impl OpenList {
    #[inline]
    fn push(&mut self, node: Node) {
        let Ok(nodes) = &mut self.nodes else { return };
        if nodes.len() == LONG_LIST {
            // If there is no room for that much, the vector goes on doubling.
            let _ = heap::reserve(nodes, LONG_LIST_CAPACITY);
        }
        if let Err(error) = heap::push(nodes, node) {
            self.nodes = Err(error);
        }
    }
}

/// A context's own part in display lists. The lists themselves belong to the share group.
#[derive(Default)]
pub(crate) struct Lists {
    pub open: Option<OpenList>,
    /// A list is open, and no command that it has recorded is running.
    recording: bool,
    pub(super) calls: Calls,
}

impl Lists {
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.recording
    }
}

impl Context {
    /// Adds a command to the open list, and runs it if the list's mode says so.
    #[cold]
    pub(crate) fn record(&mut self, command: impl Fn(&mut Self) -> Result + Send + Sync + 'static) -> Result<Listed> {
        self.record_node(Node::Command(Box::new(command)))
    }

    #[inline(never)]
    pub(crate) fn record_node(&mut self, node: Node) -> Result<Listed> {
        let mut result = Ok(());
        if self.lists.open.as_ref().is_some_and(|list| list.mode == ListMode::CompileAndExecute) {
            // What the command calls in turn is not recorded again.
            self.lists.recording = false;
            result = node.run(self);
            self.lists.recording = true;
        }
        if let Some(list) = &mut self.lists.open {
            list.push(node);
        }
        result.map(|()| Listed).map_err(Error::recorded)
    }

    /// Leaves the lists that a panic has unwound through, so that later calls record and count as usual.
    pub(crate) fn abandon_lists(&mut self) {
        self.lists.calls = Calls::default();
        self.lists.recording = self.lists.open.is_some();
    }

    /// `glNewList`
    #[command]
    pub fn new_list(&mut self, name: u32, mode: ListMode) -> Result {
        if name == 0 {
            return Err(invalid_value!("0 cannot name a list"));
        }
        if let Some(list) = &self.lists.open {
            return Err(invalid_operation!("list {} is still open", list.name));
        }
        self.lists.open = Some(OpenList { name, mode, nodes: Ok(Vec::new()) });
        self.lists.recording = true;
        Ok(())
    }

    /// `glEndList`
    #[command]
    pub fn end_list(&mut self) -> Result {
        let list = self.lists.open.take().ok_or_else(|| invalid_operation!("no list is open"))?;
        self.lists.recording = false;
        let nodes = fold(list.nodes?)?;
        self.shared.lists.write().insert(list.name, nodes.into());
        Ok(())
    }

    /// `glGenLists`. It returns the first of `count` empty lists, or 0 if there is no room.
    #[command]
    pub fn gen_lists(&mut self, count: u32) -> Result<u32> {
        if count == 0 || count > LIST_RUN {
            return Ok(0);
        }
        let run = self.shared.lists.write().generate_run(count);
        Ok(run.map_or(0, |run| run.start))
    }

    /// `glDeleteLists`
    #[command]
    pub fn delete_lists(&mut self, first: u32, count: u32) -> Result {
        let mut lists = self.shared.lists.write();
        lists.remove_run(first..first.saturating_add(count));
        // A range of `u32` leaves out its end, and so can never hold the greatest name.
        if first.checked_add(count).is_none() {
            lists.remove(u32::MAX);
        }
        Ok(())
    }

    /// `glIsList`
    #[command]
    pub fn is_list(&mut self, name: u32) -> Result<bool> {
        Ok(self.shared.lists.read().is_reserved(name))
    }
}
