//! The primitives in a display list, merged and indexed.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use afterglow_renderer::{Mesh, Topology};
use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use crate::draw::{Route, SMALL_DRAW};
use crate::state::ProvokingVertex;
use crate::vertex::{Elements, Primitive, Vertices};
use crate::{Context, Result, heap};

/// Primitives of one topology that store the same attributes.
pub(crate) struct Geometry {
    topology: Topology,
    attributes: AttributeSet,
    vertices: Vec<Vec4>,
    edge_flags: Vec<bool>,
    /// Each primitive as it was given, for the state in which `indices` will not do.
    parts: Vec<Part>,
    /// The parts' elements, each counted from its part's first vertex.
    elements: Vec<u32>,
    /// All the primitives, assembled for the last-vertex convention. Lines have none, as the CPU draws them.
    indices: Vec<u32>,
    /// Made at the second call, since some programs compile a list for every frame.
    mesh: OnceLock<Option<Mesh>>,
    called: AtomicBool,
}

struct Part {
    primitive: Primitive,
    vertices: Range<usize>,
    elements: Range<usize>,
    /// The current colour at its end, if its vertices have colours.
    color: Option<Vec4>,
}

impl Geometry {
    pub fn new(
        primitive: Primitive,
        attributes: AttributeSet,
        vertices: Vec<Vec4>,
        edge_flags: Vec<bool>,
        elements: Vec<u32>,
    ) -> Result<Self> {
        let topology = primitive.topology();
        let mut indices =
            heap::zeroed(if topology == Topology::Lines { 0 } else { primitive.index_count(elements.len()) })?;
        primitive.assemble(Elements::Indexed(&elements), ProvokingVertex::Last, 0, &mut indices);
        let part = Part {
            primitive,
            vertices: 0..vertices.len() / attributes.len(),
            elements: 0..elements.len(),
            color: None,
        };
        let (parts, mesh, called) = (vec![part], OnceLock::new(), false.into());
        Ok(Self { topology, attributes, vertices, edge_flags, parts, elements, indices, mesh, called })
    }

    /// The same new geometry, whose commands leave `color` current.
    pub(super) fn ending_with(mut self, color: Option<Vec4>) -> Self {
        self.parts[0].color = color;
        self
    }

    fn vertex_count(&self) -> usize {
        self.vertices.len() / self.attributes.len()
    }

    fn vertices(&self, range: Range<usize>) -> Vertices<'_> {
        let width = self.attributes.len();
        let data = &self.vertices[range.start * width..range.end * width];
        Vertices { attributes: self.attributes, data, edge_flags: self.edge_flags.get(range).unwrap_or_default() }
    }

    pub(super) fn can_append(&self, other: &Self) -> bool {
        let shape = |geometry: &Self| (geometry.topology, geometry.attributes, geometry.edge_flags.is_empty());
        // Joining a large one would save nothing, and copy all of it.
        let is_small = |geometry: &Self| geometry.vertex_count() < afterglow_renderer::MAX_STREAMED_VERTICES / 2;
        shape(self) == shape(other) && is_small(self) && is_small(other)
    }

    pub(super) fn append(&mut self, other: Self) {
        let (vertices, elements) = (self.vertex_count(), self.elements.len());
        let shifted = |range: Range<usize>, by| range.start + by..range.end + by;
        self.parts.extend(other.parts.into_iter().map(|part| Part {
            vertices: shifted(part.vertices, vertices),
            elements: shifted(part.elements, elements),
            ..part
        }));
        self.indices.extend(other.indices.iter().map(|index| index + vertices as u32));
        self.vertices.extend(other.vertices);
        self.edge_flags.extend(other.edge_flags);
        self.elements.extend(other.elements);
        self.mesh.take();
    }

    /// Gives back the room that growing left over, which can be as much as is used, and would last as long as the list.
    pub(super) fn trim(&mut self) {
        self.vertices.shrink_to_fit();
        self.edge_flags.shrink_to_fit();
        self.parts.shrink_to_fit();
        self.elements.shrink_to_fit();
        self.indices.shrink_to_fit();
    }
}

impl Context {
    pub(super) fn draw_geometry(&mut self, geometry: &Geometry) -> Result {
        self.require_outside_begin()?;
        self.recorder.asked.draws += geometry.parts.len() as u64;
        let route = self.prepare(geometry.topology)?;
        if !self.derived.can_draw(geometry.attributes) {
            return Ok(());
        }
        if route != Route::Direct(ProvokingVertex::Last) || self.constants_follow_color() {
            return geometry.parts.iter().try_for_each(|part| {
                if let Some(color) = part.color {
                    self.attribute_now(Attribute::Color, color);
                }
                let elements = Elements::Indexed(&geometry.elements[part.elements.clone()]);
                self.draw(part.primitive, &geometry.vertices(part.vertices.clone()), elements)
            });
        }
        let (vertices, indices) = (geometry.vertices(0..geometry.vertex_count()), &geometry.indices);
        let keep = geometry.vertex_count() > SMALL_DRAW && geometry.called.swap(true, Relaxed);
        if keep
            && let Some(mesh) =
                geometry.mesh.get_or_init(|| self.create_mesh(&vertices, geometry.attributes, indices).ok())
        {
            self.draw_mesh(mesh, afterglow_renderer::Indices::Stored(0..indices.len() as u32));
            return Ok(());
        }
        self.stream_indexed(&vertices, indices)
    }
}
