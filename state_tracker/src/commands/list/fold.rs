//! Folds a list's vertex commands into geometry.
//!
//! An attribute that the list has set is stored with each vertex. One that it has not set takes the value that is
//! current when the list is called. So primitives join one piece of geometry across changes of colour or normal.
//!
//! Model loaders call `glMaterial` for each triangle. A property that changes among a primitive's vertices is stored with
//! each of them too.

use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use super::Node;
use crate::base::{Result, heap};
use crate::objects::Geometry;
use crate::state::MaterialChange;
use crate::vertices::{Draw, Elements, Primitive, Vertices};

/// Replaces each `glBegin` to `glEnd` that it can with geometry, and joins geometry that lies together.
pub(super) fn fold(nodes: Vec<Node>) -> Result<Vec<Node>> {
    let mut folder = Folder::default();
    let mut nodes = nodes.into_iter();
    while let Some(node) = nodes.next() {
        match node {
            Node::Attribute(attribute, value) if attribute != Attribute::Position => folder.set(attribute, value),
            Node::Begin(primitive) if let Some(Foldable { length, materials }) = folder.foldable(nodes.as_slice()) => {
                folder.add_primitive(primitive, &nodes.as_slice()[..length], materials)?;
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

/// The nodes after a `glBegin` that can become geometry.
struct Foldable {
    /// How many there are, the `glEnd` included.
    length: usize,
    /// The attributes that carry the material properties which change after the first vertex.
    materials: AttributeSet,
}

/// The attributes that would carry the properties which `change` sets.
fn material_attributes(change: MaterialChange) -> AttributeSet {
    change.slots().filter_map(|slot| slot.attribute()).collect()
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

    /// Finds the `nodes` that belong to the `glBegin` before them, if they can be folded.
    ///
    /// They must all be attributes or materials, make at least one vertex, and have set the same ones at every vertex.
    fn foldable(&self, nodes: &[Node]) -> Option<Foldable> {
        let mut known = self.known;
        let mut at_first_vertex = None;
        let mut first_materials = AttributeSet::EMPTY;
        let mut materials = AttributeSet::EMPTY;
        for (at, node) in nodes.iter().enumerate() {
            match *node {
                Node::End => {
                    // Materials travel in generic attributes, so the vertices cannot have those for themselves.
                    let can_carry = (materials - first_materials).is_empty() && (materials & known).is_empty();
                    return (at_first_vertex.is_some() && can_carry).then_some(Foldable { length: at + 1, materials });
                }
                Node::Attribute(Attribute::Position, _) => match at_first_vertex {
                    None => at_first_vertex = Some(known),
                    Some(first) if first != known => return None,
                    Some(_) => {}
                },
                Node::Attribute(attribute, _) => known.insert(attribute),
                Node::Material(ref change) if at_first_vertex.is_none() => {
                    first_materials |= material_attributes(**change)
                }
                Node::Material(ref change) => materials |= material_attributes(**change),
                _ => return None,
            }
        }
        None
    }

    /// Folds the `nodes` that follow a `glBegin`, up to its `glEnd`. Each vertex carries `materials`.
    fn add_primitive(&mut self, primitive: Primitive, nodes: &[Node], materials: AttributeSet) -> Result {
        let count = nodes.iter().filter(|node| matches!(node, Node::Attribute(Attribute::Position, _))).count();
        let mut attributes = AttributeSet::EMPTY;
        let mut data = Vec::new();
        // The changes after the first vertex that still matter at the end.
        let mut last_changes = Vec::<MaterialChange>::new();
        for node in nodes {
            match *node {
                Node::Attribute(attribute, value) => self.set(attribute, value),
                Node::Material(ref change) => {
                    for attribute in (material_attributes(**change) & materials).iter() {
                        self.values[attribute.index()] = change.value;
                    }
                    if data.is_empty() {
                        heap::push(&mut self.folded, Node::Material(change.clone()))?;
                    } else {
                        last_changes.retain(|earlier| !earlier.slots().eq(change.slots()));
                        last_changes.push(**change);
                    }
                }
                _ => {}
            }
            if let Node::Attribute(Attribute::Position, _) = node {
                attributes = self.known | materials;
                heap::reserve(&mut data, count * attributes.len())?;
                data.extend(attributes.iter().map(|attribute| self.values[attribute.index()]));
            }
        }
        let source = &Vertices { attributes, data: &data, edge_flags: &[] };
        let color = attributes.contains(Attribute::Color).then_some(self.values[Attribute::Color.index()]);
        let mut geometry =
            Geometry::new(Draw { primitive, source, elements: Elements::Sequence(count) })?.ending_with(color);
        geometry.materials = materials;
        self.add(geometry)?;
        last_changes.into_iter().try_for_each(|change| heap::push(&mut self.folded, Node::Material(Box::new(change))))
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
