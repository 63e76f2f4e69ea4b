//! The primitives in a display list, merged.

mod bounds;
mod meshes;

use std::ops::Range;
use std::sync::OnceLock;

use afterglow_renderer::{Topology, VertexLayout};
use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

pub(crate) use bounds::Bounds;
pub(crate) use meshes::{ListMeshes, MeshKind};

use crate::base::{Result, heap};
use crate::state::{Current, ProvokingVertex};
use crate::vertices::{Draw, Elements, PackedVertices, Part, Primitive, VertexSource};

/// Primitives of one topology that store the same attributes.
pub(crate) struct Geometry {
    topology: Topology,
    layout: VertexLayout,
    words: Vec<u32>,
    vertex_count: usize,
    edge_flags: Vec<bool>,
    primitives: Vec<StoredPrimitive>,
    /// The elements of the primitives that have indices, each counted from its primitive's first vertex.
    indices: Vec<u32>,
    /// How many of the program's draws it stands for.
    pub draws: usize,
    /// How many vertices the primitives visit.
    pub element_count: usize,
    /// How many indices they assemble into.
    pub index_count: usize,
    /// Those indices, for the last-vertex convention. Only small geometry keeps them.
    assembled: OnceLock<Vec<u32>>,
    /// The attributes in which the vertices carry material properties.
    pub materials: AttributeSet,
    /// If there are quads, the attributes that differ between the first and the last vertex of any of them.
    pub varying_within_quads: Option<AttributeSet>,
    pub bounds: Option<Bounds>,
    pub meshes: ListMeshes,
}

struct StoredPrimitive {
    primitive: Primitive,
    vertices: Range<usize>,
    /// Its part of the indices, unless it takes its vertices in turn.
    indices: Option<Range<usize>>,
    /// The current colour at its end, if its vertices have colours.
    color: Option<Vec4>,
}

impl StoredPrimitive {
    /// Whether `next` could as well have been given between the same `glBegin` and `glEnd`.
    fn continues_with(&self, next: &Self) -> bool {
        let is_whole = self.primitive.separate_vertices().is_some_and(|each| self.vertices.len().is_multiple_of(each));
        let are_in_turn = self.indices.is_none() && next.indices.is_none();
        is_whole && are_in_turn && self.primitive == next.primitive && self.color == next.color
    }
}

/// One of the primitives in some [`Geometry`].
pub(crate) struct GeometryPrimitive<'a> {
    pub primitive: Primitive,
    pub vertices: PackedVertices<'a>,
    pub elements: Elements<'a>,
    /// The current colour at its end, if its vertices have colours.
    pub color: Option<Vec4>,
}

impl Geometry {
    /// Keeps a draw whose source has at least one attribute.
    pub fn new(Draw { primitive, source, elements }: Draw<impl VertexSource>) -> Result<Self> {
        // Only the attributes that the source has are kept, so no current value is read.
        let current = &Current::default();
        // In a display list `gl_VertexID` is undefined, so its vertices are spared a number each.
        let layout = source.plain_layout(source.attributes() - AttributeSet::of(Attribute::VERTEX_ID), current);
        let indices = if let Elements::Indexed(indices) = elements { Some(heap::copy_of(indices)?) } else { None };
        let stored = StoredPrimitive {
            primitive,
            vertices: 0..source.count(),
            indices: indices.as_ref().map(|indices| 0..indices.len()),
            color: None,
        };
        let mut geometry = Self {
            topology: primitive.topology(),
            layout,
            words: source.pack(layout, current)?,
            vertex_count: source.count(),
            edge_flags: source.edge_flags()?,
            primitives: vec![stored],
            indices: indices.unwrap_or_default(),
            draws: 1,
            element_count: elements.len(),
            index_count: primitive.index_count(elements.len()),
            assembled: OnceLock::new(),
            materials: AttributeSet::EMPTY,
            varying_within_quads: None,
            bounds: None,
            meshes: ListMeshes::default(),
        };
        geometry.bounds = Bounds::of(geometry.all_vertices().values(Attribute::Position));
        if primitive == Primitive::Quads {
            geometry.varying_within_quads = Some(geometry.all_vertices().varying_within_quads(elements));
        }
        Ok(geometry)
    }

    /// Notes the colour that is current after the primitive. The geometry must be new, and so have only that one.
    pub fn ending_with(mut self, color: Option<Vec4>) -> Self {
        self.primitives[0].color = color;
        self
    }

    #[inline]
    pub fn attributes(&self) -> AttributeSet {
        self.layout.attributes()
    }

    #[inline]
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    #[inline]
    fn vertices(&self, range: Range<usize>) -> PackedVertices<'_> {
        let stride = self.layout.stride();
        PackedVertices {
            layout: self.layout,
            words: &self.words[range.start * stride..range.end * stride],
            count: range.len(),
            edge_flags: self.edge_flags.get(range).unwrap_or_default(),
            hidden: AttributeSet::EMPTY,
        }
    }

    #[inline]
    pub fn all_vertices(&self) -> PackedVertices<'_> {
        self.vertices(0..self.vertex_count)
    }

    pub fn can_append(&self, other: &Self) -> bool {
        let shape =
            |geometry: &Self| (geometry.topology, geometry.layout, geometry.materials, geometry.edge_flags.is_empty());
        // Joining saves the cost of a draw, which is nothing beside that of copying a large geometry.
        let is_small = |geometry: &Self| geometry.vertex_count < afterglow_renderer::MAX_STREAMED_VERTICES / 2;
        shape(self) == shape(other) && is_small(self) && is_small(other)
    }

    pub fn append(&mut self, other: Self) {
        let shifted = |range: Range<usize>, by| range.start + by..range.end + by;
        for next in other.primitives {
            let next = StoredPrimitive {
                vertices: shifted(next.vertices, self.vertex_count),
                indices: next.indices.map(|indices| shifted(indices, self.indices.len())),
                ..next
            };
            match self.primitives.last_mut() {
                Some(last) if last.continues_with(&next) => last.vertices.end = next.vertices.end,
                _ => self.primitives.push(next),
            }
        }
        self.words.extend(other.words);
        self.edge_flags.extend(other.edge_flags);
        self.indices.extend(other.indices);
        self.vertex_count += other.vertex_count;
        self.draws += other.draws;
        self.element_count += other.element_count;
        self.index_count += other.index_count;
        if let Some(varying) = other.varying_within_quads {
            *self.varying_within_quads.get_or_insert_default() |= varying;
        }
        self.bounds = self.bounds.zip(other.bounds).map(|(own, other)| own.union(other));
        self.assembled = OnceLock::new();
        self.meshes = ListMeshes::default();
    }

    /// Frees the vectors' spare capacity. Appending can leave as much as is in use, and it would last as long as the
    /// list.
    pub fn trim(&mut self) {
        self.words.shrink_to_fit();
        self.edge_flags.shrink_to_fit();
        self.primitives.shrink_to_fit();
        self.indices.shrink_to_fit();
    }

    /// The primitive to prepare a draw of the whole geometry for. Quads need extra work when they are flat-shaded, and
    /// what is prepared for them draws the other primitives correctly too.
    #[inline]
    pub fn most_demanding_primitive(&self) -> Primitive {
        if self.varying_within_quads.is_some() { Primitive::Quads } else { self.primitives[0].primitive }
    }

    /// Its primitive, if it has only one, and that takes its vertices in turn.
    pub fn only_sequence(&self) -> Option<Primitive> {
        let [StoredPrimitive { primitive, indices: None, .. }] = self.primitives[..] else { return None };
        Some(primitive)
    }

    fn elements(&self, stored: &StoredPrimitive) -> Elements<'_> {
        match stored.indices.clone() {
            Some(range) => Elements::Indexed(&self.indices[range]),
            None => Elements::Sequence(stored.vertices.len()),
        }
    }

    /// Each primitive, with its own vertices.
    pub fn primitives(&self) -> impl Iterator<Item = GeometryPrimitive<'_>> {
        self.primitives.iter().map(|stored| GeometryPrimitive {
            primitive: stored.primitive,
            vertices: self.vertices(stored.vertices.clone()),
            elements: self.elements(stored),
            color: stored.color,
        })
    }

    /// Each primitive, among [all the vertices](Self::all_vertices).
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> + Clone {
        self.primitives.iter().map(|stored| Part {
            primitive: stored.primitive,
            elements: self.elements(stored),
            first_vertex: stored.vertices.start as u32,
        })
    }

    /// Fills `out`, which is [`Self::index_count`] long, as [`Primitive::assemble`] does for one primitive.
    pub fn assemble(&self, convention: ProvokingVertex, base: u32, mut out: &mut [u32]) {
        for Part { primitive, elements, first_vertex } in self.parts() {
            let (own, rest) = out.split_at_mut(primitive.index_count(elements.len()));
            primitive.assemble(elements, convention, base + first_vertex, own);
            out = rest;
        }
    }

    /// What [`Self::assemble`] gives for the last-vertex convention and a base of 0. It is kept for the next call.
    #[inline]
    pub fn assembled(&self) -> &[u32] {
        self.assembled.get_or_init(|| {
            let mut indices = vec![0; self.index_count];
            self.assemble(ProvokingVertex::Last, 0, &mut indices);
            indices
        })
    }
}
