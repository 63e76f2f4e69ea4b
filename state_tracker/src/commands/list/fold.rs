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

pub(super) fn fold(nodes: Vec<Node>) -> Result<Vec<Node>> {
    let mut folder = Folder::default();
    let mut nodes = nodes.into_iter();
    while let Some(node) = nodes.next() {
        match node {
            Node::Attribute(attribute, value) if attribute != Attribute::Position => folder.set(attribute, value),
            Node::Begin(primitive) if let Some(length) = folder.foldable(nodes.as_slice()) => {
                folder.primitive(primitive, &nodes.as_slice()[..length])?;
                nodes.nth(length - 1);
            }
            // Arrays that were drawn one after another, with nothing set in between.
            Node::Geometry(geometry) if folder.known.is_empty() => folder.add(*geometry)?,
            node => {
                folder.settle()?;
                heap::push(&mut folder.folded, node)?;
            }
        }
    }
    folder.settle()?;
    for node in &mut folder.folded {
        if let Node::Geometry(geometry) = node {
            geometry.trim();
        }
    }
    // A copy has no room left over from growing.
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

    /// Makes the known values current.
    fn settle(&mut self) -> Result {
        let known = std::mem::take(&mut self.known) - AttributeSet::of(Attribute::Position);
        let mut nodes = known.iter().map(|attribute| Node::Attribute(attribute, self.values[attribute.index()]));
        nodes.try_for_each(|node| heap::push(&mut self.folded, node))
    }

    /// How many nodes reach to the `glEnd`, if all are attributes and every vertex has the same ones.
    fn foldable(&self, nodes: &[Node]) -> Option<usize> {
        let mut known = self.known;
        let mut stored = None;
        for (at, node) in nodes.iter().enumerate() {
            match *node {
                Node::End => return stored.map(|_| at + 1),
                Node::Attribute(Attribute::Position, _) if *stored.get_or_insert(known) != known => return None,
                Node::Attribute(Attribute::Position, _) => {}
                Node::Attribute(attribute, _) => known.insert(attribute),
                _ => return None,
            }
        }
        None
    }

    fn primitive(&mut self, primitive: Primitive, nodes: &[Node]) -> Result {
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

    fn add(&mut self, geometry: Geometry) -> Result {
        match self.folded.last_mut() {
            Some(Node::Geometry(last)) if last.can_append(&geometry) => last.append(geometry),
            _ => heap::push(&mut self.folded, Node::Geometry(Box::new(geometry)))?,
        }
        Ok(())
    }
}
