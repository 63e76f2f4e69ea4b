//! The primitives in a display list, merged and indexed.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use afterglow_renderer::{Device, Mesh, Topology};
use afterglow_shader::AttributeSet;
use afterglow_shader::lower::ProvokedInputs;
use glam::Vec4;
use parking_lot::RwLock;

use crate::base::{Result, heap};
use crate::state::ProvokingVertex;
use crate::vertices::{Elements, Primitive, Vertices};

/// Primitives of one topology that store the same attributes.
pub(crate) struct Geometry {
    topology: Topology,
    pub attributes: AttributeSet,
    vertices: Vec<Vec4>,
    edge_flags: Vec<bool>,
    /// Each primitive as it was given, for draws that cannot use `indices`, such as those of lines and outlines.
    parts: Vec<Part>,
    /// The parts' elements, each counted from its part's first vertex.
    elements: Vec<u32>,
    /// All the primitives, assembled for the last-vertex convention. Lines have none, as the CPU draws them.
    pub indices: Vec<u32>,
    /// The copy on the GPU. It is not made until the second call, since some programs compile a list for every frame.
    pub mesh: ListMesh,
    /// If there are quads, the attributes that differ between the first and the last vertex of any of them.
    pub varying_within_quads: Option<AttributeSet>,
    /// The mesh for flat shading, if quads need one of their own. It serves the first program that draws them so.
    pub flat_mesh: ListMesh,
    called: AtomicBool,
}

/// A copy of some [`Geometry`] on the GPU, which the contexts of a share group have in common.
#[derive(Default)]
pub(crate) struct ListMesh(pub RwLock<MeshState>);

#[derive(Default)]
pub(crate) enum MeshState {
    #[default]
    Unmade,
    /// There was no room for it, and no call tries again.
    Refused,
    Made {
        mesh: Mesh,
        /// The inputs that were copied within each quad, if it is for flat shading.
        provoked: Option<ProvokedInputs>,
    },
}

impl MeshState {
    /// Whether a context that draws with `device` has yet to make the mesh.
    #[inline]
    pub fn is_missing_on(&self, device: &Device) -> bool {
        match self {
            Self::Unmade => true,
            Self::Refused => false,
            Self::Made { mesh, .. } => !device.owns_mesh(mesh),
        }
    }
}

impl ListMesh {
    fn drop_if_lost(&self, current: &Device) {
        let mut state = self.0.write();
        if !matches!(&*state, MeshState::Made { mesh, .. } if current.owns_mesh(mesh)) {
            *state = MeshState::Unmade;
        }
    }
}

struct Part {
    primitive: Primitive,
    vertices: Range<usize>,
    elements: Range<usize>,
    /// The current colour at its end, if its vertices have colours.
    color: Option<Vec4>,
}

/// One of the primitives in some [`Geometry`].
pub(crate) struct GeometryPrimitive<'a> {
    pub primitive: Primitive,
    pub vertices: Vertices<'a>,
    pub elements: &'a [u32],
    /// The current colour at its end, if its vertices have colours.
    pub color: Option<Vec4>,
}

/// Vertices, and the triangles that they make.
pub(crate) struct IndexedVertices {
    pub attributes: AttributeSet,
    pub data: Vec<Vec4>,
    pub indices: Vec<u32>,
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
        let index_count = if topology == Topology::Lines { 0 } else { primitive.index_count(elements.len()) };
        let mut indices = heap::zeroed(index_count)?;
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
            mesh: ListMesh::default(),
            varying_within_quads,
            flat_mesh: ListMesh::default(),
            called: false.into(),
        })
    }

    /// Notes the colour that is current after the primitive. The geometry must be new, and so have only that one.
    pub fn ending_with(mut self, color: Option<Vec4>) -> Self {
        self.parts[0].color = color;
        self
    }

    pub fn vertex_count(&self) -> usize {
        self.vertices.len() / self.attributes.len()
    }

    fn vertices(&self, range: Range<usize>) -> Vertices<'_> {
        let width = self.attributes.len();
        let data = &self.vertices[range.start * width..range.end * width];
        Vertices { attributes: self.attributes, data, edge_flags: self.edge_flags.get(range).unwrap_or_default() }
    }

    pub fn can_append(&self, other: &Self) -> bool {
        let shape = |geometry: &Self| (geometry.topology, geometry.attributes, geometry.edge_flags.is_empty());
        // Joining saves the cost of a draw, which is nothing beside that of copying a large geometry.
        let is_small = |geometry: &Self| geometry.vertex_count() < afterglow_renderer::MAX_STREAMED_VERTICES / 2;
        shape(self) == shape(other) && is_small(self) && is_small(other)
    }

    pub fn append(&mut self, other: Self) {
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
        self.mesh = ListMesh::default();
        self.flat_mesh = ListMesh::default();
    }

    /// Drops its copies on any device but `current`, which has replaced the others.
    pub fn drop_lost_meshes(&self, current: &Device) {
        self.mesh.drop_if_lost(current);
        self.flat_mesh.drop_if_lost(current);
    }

    /// Frees the vectors' spare capacity. Appending can leave as much as is in use, and it would last as long as the
    /// list.
    pub fn trim(&mut self) {
        self.vertices.shrink_to_fit();
        self.edge_flags.shrink_to_fit();
        self.parts.shrink_to_fit();
        self.elements.shrink_to_fit();
        self.indices.shrink_to_fit();
    }

    /// Notes a call, and says whether there has been one before.
    pub fn note_call(&self) -> bool {
        // A load is much cheaper than a swap, and all but the first call need no more.
        self.called.load(Relaxed) || self.called.swap(true, Relaxed)
    }

    /// All of its vertices, which `indices` name.
    pub fn all_vertices(&self) -> Vertices<'_> {
        self.vertices(0..self.vertex_count())
    }

    /// The primitive to prepare a draw of the whole geometry for. Quads need extra work when they are flat-shaded, and
    /// what is prepared for them draws the other primitives correctly too.
    pub fn most_demanding_primitive(&self) -> Primitive {
        if self.varying_within_quads.is_some() { Primitive::Quads } else { self.parts[0].primitive }
    }

    /// Each primitive as it was given.
    pub fn primitives(&self) -> impl ExactSizeIterator<Item = GeometryPrimitive<'_>> {
        self.parts.iter().map(|part| GeometryPrimitive {
            primitive: part.primitive,
            vertices: self.vertices(part.vertices.clone()),
            elements: &self.elements[part.elements.clone()],
            color: part.color,
        })
    }

    /// A copy in which no vertex is shared, so that each quad's first can have the `provoked` inputs of its last.
    pub fn for_flat_shading(&self, provoked: ProvokedInputs) -> Result<IndexedVertices> {
        let attributes = provoked.supplied_by(self.attributes);
        let mut data = heap::with_capacity(self.elements.len().saturating_mul(attributes.len()))?;
        let mut indices = heap::zeroed(self.indices.len())?;
        let mut assembled = 0;
        for part in &self.parts {
            let vertices = self.vertices(part.vertices.clone());
            let elements = &self.elements[part.elements.clone()];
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
        Ok(IndexedVertices { attributes, data, indices })
    }
}
