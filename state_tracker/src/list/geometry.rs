//! The primitives in a display list, merged and indexed.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use afterglow_renderer::{Mesh, Topology};
use afterglow_shader::lower::ProvokedInputs;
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
    /// If there are quads, the attributes that differ between the first and the last vertex of any of them.
    varying_within_quads: Option<AttributeSet>,
    /// The mesh for flat shading, if quads need one of their own. It serves the first program that draws them so.
    flat_mesh: OnceLock<Option<(ProvokedInputs, Mesh)>>,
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
        let varying_within_quads = (primitive == Primitive::Quads).then(|| {
            Vertices { attributes, data: &vertices, edge_flags: &[] }.varying_within_quads(Elements::Indexed(&elements))
        });
        Ok(Self {
            topology,
            attributes,
            vertices,
            edge_flags,
            parts: vec![part],
            elements,
            indices,
            mesh: OnceLock::new(),
            varying_within_quads,
            flat_mesh: OnceLock::new(),
            called: false.into(),
        })
    }

    /// The same new geometry, whose commands leave `color` current.
    pub(super) fn ending_with(mut self, color: Option<Vec4>) -> Self {
        self.parts[0].color = color;
        self
    }

    fn vertex_count(&self) -> usize {
        self.vertices.len() / self.attributes.len()
    }

    /// Notes a call, and says whether the geometry is large enough, and called often enough, to be kept on the GPU.
    fn earns_mesh(&self) -> bool {
        self.vertex_count() > SMALL_DRAW && self.called.swap(true, Relaxed)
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
        let vertices = self.vertex_count();
        let elements = self.elements.len();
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
        if let Some(varying) = other.varying_within_quads {
            *self.varying_within_quads.get_or_insert_default() |= varying;
        }
        self.mesh.take();
        self.flat_mesh.take();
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
        self.recorder.gl_calls.draws += geometry.parts.len() as u64;
        // The parts all need the same state, but for quads, whose needs serve the others too.
        let has_quads = geometry.varying_within_quads.is_some();
        let route = self.prepare(if has_quads { Primitive::Quads } else { geometry.parts[0].primitive })?;
        if !self.derived.can_draw(geometry.attributes) {
            return Ok(());
        }
        let changes_constants = self.constants_follow_color() && geometry.attributes.contains(Attribute::Color);
        if route != Route::Direct(ProvokingVertex::Last) || changes_constants {
            return self.draw_parts(geometry);
        }
        if !self.derived.has_colors_in_place(geometry.varying_within_quads.unwrap_or_default()) {
            return self.draw_flat_geometry(geometry);
        }
        let vertices = geometry.vertices(0..geometry.vertex_count());
        let indices = &geometry.indices;
        if geometry.earns_mesh()
            && let Some(mesh) =
                geometry.mesh.get_or_init(|| self.create_mesh(&vertices, geometry.attributes, indices).ok())
        {
            self.draw_mesh(mesh, afterglow_renderer::Indices::Stored(0..indices.len() as u32));
            return Ok(());
        }
        self.stream_indexed(&vertices, indices)
    }

    /// Draws each primitive as it was given.
    fn draw_parts(&mut self, geometry: &Geometry) -> Result {
        geometry.parts.iter().try_for_each(|part| {
            if let Some(color) = part.color {
                self.attribute_now(Attribute::Color, color);
            }
            let elements = Elements::Indexed(&geometry.elements[part.elements.clone()]);
            self.draw(part.primitive, &geometry.vertices(part.vertices.clone()), elements)
        })
    }

    /// Draws geometry among which are flat-shaded quads whose first vertices need attributes of their last.
    fn draw_flat_geometry(&mut self, geometry: &Geometry) -> Result {
        let provoked = self.derived.provoked_inputs();
        if geometry.earns_mesh()
            && let Some((made_for, mesh)) = geometry.flat_mesh.get_or_init(|| {
                let mesh = self.create_flat_mesh(geometry, provoked).ok()?;
                Some((provoked, mesh))
            })
            && *made_for == provoked
        {
            self.draw_mesh(mesh, afterglow_renderer::Indices::Stored(0..geometry.indices.len() as u32));
            return Ok(());
        }
        self.draw_parts(geometry)
    }

    /// A mesh in which no vertex is shared, so that each quad's first can have the `provoked` inputs of its last.
    fn create_flat_mesh(&mut self, geometry: &Geometry, provoked: ProvokedInputs) -> Result<Mesh> {
        let attributes = provoked.supplied_by(geometry.attributes);
        let mut data = heap::with_capacity(geometry.elements.len().saturating_mul(attributes.len()))?;
        let mut indices = heap::zeroed(geometry.indices.len())?;
        let mut assembled = 0;
        for part in &geometry.parts {
            let vertices = geometry.vertices(part.vertices.clone());
            let elements = &geometry.elements[part.elements.clone()];
            for (step, &own) in elements.iter().enumerate() {
                let starts_quad = part.primitive == Primitive::Quads && step.is_multiple_of(4);
                let provoking = elements.get(step + 3).copied().filter(|_| starts_quad).unwrap_or(own);
                data.extend(attributes.iter().map(|input| match provoked.source_of(input) {
                    Some(source) => vertices.value(provoking, source),
                    None => vertices.value(own, input),
                }));
            }
            let count = part.primitive.index_count(elements.len());
            let out = &mut indices[assembled..assembled + count];
            let first = part.elements.start as u32;
            part.primitive.assemble(Elements::Sequence(elements.len()), ProvokingVertex::Last, first, out);
            assembled += count;
        }
        self.create_mesh(&Vertices { attributes, data: &data, edge_flags: &[] }, attributes, &indices)
    }
}
