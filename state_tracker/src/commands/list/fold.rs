//! Folds a list's vertex commands into geometry.
//!
//! An attribute that the list has set is stored with each vertex. One that it has not set takes the value that is
//! current when the list is called. So primitives join one piece of geometry across changes of colour or normal.

use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use super::Node;
use crate::base::{Result, heap};
use crate::objects::Geometry;
use crate::vertices::Primitive;

/// Replaces each `glBegin` to `glEnd` that it can with geometry, and joins geometry that lies together.
pub(super) fn fold(nodes: Vec<Node>) -> Result<Vec<Node>> {
    let mut folder = Folder::default();
    let mut nodes = nodes.into_iter();
    while let Some(node) = nodes.next() {
        match node {
            Node::Attribute(attribute, value) if attribute != Attribute::Position => folder.set(attribute, value),
            Node::Begin(primitive) if let Some(length) = folder.foldable_length(nodes.as_slice()) => {
                folder.add_primitive(primitive, &nodes.as_slice()[..length])?;
                // Skip the nodes that are now geometry.
                nodes.nth(length - 1);
            }
            // Arrays that were drawn one after another, with nothing set in between.
            Node::Geometry(geometry) if folder.known.is_empty() => folder.add(*geometry)?,
            node => {
                folder.flush_attributes()?;
                heap::push(&mut folder.folded, node)?;
            }
        }
    }
    folder.flush_attributes()?;
    for node in &mut folder.folded {
        if let Node::Geometry(geometry) = node {
            geometry.trim();
        }
    }
    // A list may be kept for long, so it moves to an allocation that has no spare capacity.
    heap::collect(folder.folded.into_iter())
}

#[derive(Default)]
struct Folder {
    folded: Vec<Node>,
    /// The attributes set since the last node that could read or change them, and their values.
    known: AttributeSet,
    values: [Vec4; Attribute::COUNT],
}

impl Folder {
    fn set(&mut self, attribute: Attribute, value: Vec4) {
        self.known.insert(attribute);
        self.values[attribute.index()] = value;
    }

    /// Adds the nodes that make the known values current, and forgets the values.
    fn flush_attributes(&mut self) -> Result {
        let known = std::mem::take(&mut self.known) - AttributeSet::of(Attribute::Position);
        for attribute in known.iter() {
            heap::push(&mut self.folded, Node::Attribute(attribute, self.values[attribute.index()]))?;
        }
        Ok(())
    }

    /// How many of the `nodes` after a `glBegin` belong to it, its `glEnd` included, if they can be folded.
    ///
    /// They must all be attributes, make at least one vertex, and have set the same attributes at every vertex.
    fn foldable_length(&self, nodes: &[Node]) -> Option<usize> {
        let mut known = self.known;
        let mut at_first_vertex = None;
        for (at, node) in nodes.iter().enumerate() {
            match *node {
                Node::End => return at_first_vertex.is_some().then_some(at + 1),
                Node::Attribute(Attribute::Position, _) => match at_first_vertex {
                    None => at_first_vertex = Some(known),
                    Some(first) if first != known => return None,
                    Some(_) => {}
                },
                Node::Attribute(attribute, _) => known.insert(attribute),
                _ => return None,
            }
        }
        None
    }

    /// Folds the `nodes` that follow a `glBegin`, up to its `glEnd`.
    fn add_primitive(&mut self, primitive: Primitive, nodes: &[Node]) -> Result {
        let count = nodes.iter().filter(|node| matches!(node, Node::Attribute(Attribute::Position, _))).count();
        let mut attributes = AttributeSet::EMPTY;
        let mut vertices = Vec::new();
        for node in nodes {
            let Node::Attribute(attribute, value) = *node else { continue };
            self.set(attribute, value);
            if attribute == Attribute::Position {
                attributes = self.known;
                heap::reserve(&mut vertices, count * attributes.len())?;
                vertices.extend(attributes.iter().map(|attribute| self.values[attribute.index()]));
            }
        }
        let elements = heap::collect(0..count as u32)?;
        let color = attributes.contains(Attribute::Color).then_some(self.values[Attribute::Color.index()]);
        self.add(Geometry::new(primitive, attributes, vertices, Vec::new(), elements)?.ending_with(color))
    }

    /// Adds geometry, as part of the last node if that can take it.
    fn add(&mut self, geometry: Geometry) -> Result {
        match self.folded.last_mut() {
            Some(Node::Geometry(last)) if last.can_append(&geometry) => last.append(geometry),
            _ => heap::push(&mut self.folded, Node::Geometry(Box::new(geometry)))?,
        }
        Ok(())
    }
}
