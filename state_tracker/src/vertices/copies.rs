//! Gives each point, segment or quad copies of its vertices, where a GPU cannot draw it from shared ones.
//!
//! [`PointKey`](afterglow_shader::PointKey), [`LineKey`](afterglow_shader::LineKey) and
//! [`FlatQuadProgram`](afterglow_shader::lower::FlatQuadProgram) say what the vertex stage does with them.

use afterglow_shader::lower::ProvokedInputs;
use afterglow_shader::{Attribute, AttributeSet, LineShape};
use glam::Vec4;

use super::{Column, Elements, Figure, Primitive, VertexSource, figures, narrow_constants, plane_through};
use crate::base::{Result, heap};
use crate::state::{Current, ProvokingVertex};

/// The two triangles of four vertices.
const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];

/// What the copies are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CopyShape {
    /// Each point becomes the corners of a square.
    Squares,
    /// Each segment gets both its ends, several times over.
    Segments(LineShape),
    /// So does each boundary edge of each polygon.
    Outlines(LineShape),
    /// Each vertex is copied as often as it is used, so that a quad's first can have the colours of its last.
    FlatQuads,
    /// Each vertex of some polygons becomes the fifth of a segment's five, so that they can be drawn with segments.
    AmongSegments,
}

/// All that decides how the vertices of a draw are copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Copying {
    pub shape: CopyShape,
    pub convention: ProvokingVertex,
    /// The inputs that the copies take from their polygon's provoking vertex.
    pub provoked: ProvokedInputs,
    /// Whether each copy has its polygon's [plane](Attribute::PLANE).
    pub has_planes: bool,
    /// The edge flag of vertices that have none of their own.
    pub edge_flag: bool,
}

/// One primitive, among vertices that may hold several.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub primitive: Primitive,
    pub elements: Elements<'a>,
    /// What is added to each element.
    pub first_vertex: u32,
}

impl Part<'_> {
    #[inline]
    pub fn vertex_at(&self, step: usize) -> u32 {
        self.first_vertex + self.elements.get(step)
    }
}

/// Makes copies. It keeps its memory from draw to draw.
#[derive(Default)]
pub(crate) struct Copier {
    /// The vertices that are being copied: a vec4 for each of `attributes`.
    originals: Vec<Vec4>,
    attributes: AttributeSet,
    narrow: AttributeSet,
    edge_flags: Vec<bool>,
    /// For each copy, its original.
    sources: Vec<u32>,
    /// For each copy, its provoking vertex, if any inputs are taken from that.
    provoking: Vec<u32>,
    /// For each copy, its polygon's plane, if it needs one.
    planes: Vec<Vec4>,
    indices: Vec<u32>,
}

/// Some copies, and the indices that draw them.
pub(crate) struct Copies<'a> {
    copier: &'a Copier,
    copying: Copying,
    pub indices: &'a [u32],
}

/// A [`Copier`] at work.
struct Job<'a, F> {
    copier: &'a mut Copier,
    copying: Copying,
    most_copies: usize,
    emit: F,
}

impl Copier {
    /// A copier that has grown beyond this many vectors or copies gives its memory back.
    const MOST_KEPT: usize = 1 << 17;

    /// Takes `attributes` of `source` as the originals.
    pub fn load(&mut self, source: &impl VertexSource, attributes: AttributeSet, current: &Current) -> Result {
        self.attributes = (attributes & source.attributes()) | AttributeSet::of(Attribute::Position);
        self.narrow = source.narrow(self.attributes, current);
        self.edge_flags.clear();
        source.collect_into(self.attributes, current, &mut self.originals)
    }

    /// Gives the originals edge flags of their own.
    pub fn set_edge_flags(&mut self, flags: Vec<bool>) {
        self.edge_flags = flags;
    }

    /// The position of each original.
    pub fn positions(&self) -> impl Iterator<Item = Vec4> {
        self.originals.iter().step_by(self.attributes.len()).copied()
    }

    /// Gives `emit` the copies for `parts`, no more than `most_copies` at a time, unless one polygon needs more.
    pub fn copy<'a>(
        &mut self,
        copying: Copying,
        parts: impl IntoIterator<Item = Part<'a>>,
        most_copies: usize,
        emit: impl FnMut(&Copies) -> Result,
    ) -> Result {
        self.clear();
        let mut job = Job { copier: self, copying, most_copies, emit };
        let result = parts.into_iter().try_for_each(|part| job.add(part)).and_then(|()| job.flush());
        if self.originals.capacity().max(self.sources.capacity()) > Self::MOST_KEPT {
            *self = Self::default();
        }
        result
    }

    fn clear(&mut self) {
        self.sources.clear();
        self.provoking.clear();
        self.planes.clear();
        self.indices.clear();
    }

    /// The position comes first in every original.
    fn position(&self, vertex: u32) -> Vec4 {
        self.originals[vertex as usize * self.attributes.len()]
    }
}

impl<F: FnMut(&Copies) -> Result> Job<'_, F> {
    fn add(&mut self, part: Part) -> Result {
        let mut figures = figures(part.primitive, part.elements.len(), self.copying.convention);
        match self.copying.shape {
            CopyShape::Squares => {
                (0..part.elements.len()).try_for_each(|step| self.add_figure(&[part.vertex_at(step); 4], &QUAD))
            }
            CopyShape::Segments(shape) => figures.try_for_each(|segment| {
                segment
                    .edges()
                    .take(1)
                    .try_for_each(|ends| self.add_segment(shape, ends.map(|end| part.vertex_at(end))))
            }),
            CopyShape::Outlines(shape) => figures.try_for_each(|polygon| self.add_outline(shape, part, polygon)),
            CopyShape::FlatQuads if part.primitive == Primitive::Quads => {
                figures.try_for_each(|quad| self.add_flat_quad(part, quad))
            }
            CopyShape::FlatQuads => self.add_unshared(part),
            CopyShape::AmongSegments => self.add_among_segments(part),
        }
    }

    fn add_segment(&mut self, shape: LineShape, [start, end]: [u32; 2]) -> Result {
        match shape {
            LineShape::Thin => self.add_figure(&[start, end, start], &[0, 1]),
            _ => self.add_figure(&[start, end, start, end, start], &QUAD),
        }
    }

    fn add_outline(&mut self, shape: LineShape, part: Part, polygon: Figure) -> Result {
        let plane = self.copying.has_planes.then(|| self.plane_of(part, polygon));
        for edge in polygon.edges() {
            let ends = edge.map(|step| part.vertex_at(step));
            let flag = self.copier.edge_flags.get(ends[0] as usize).copied().unwrap_or(self.copying.edge_flag);
            if flag || !part.primitive.has_edge_flags() {
                self.add_segment(shape, ends)?;
                self.give_provoking_vertex(part.vertex_at(polygon.provoking))?;
                if let Some(plane) = plane {
                    heap::reserve(&mut self.copier.planes, self.copier.sources.len())?;
                    self.copier.planes.resize(self.copier.sources.len(), plane);
                }
            }
        }
        Ok(())
    }

    fn plane_of(&self, part: Part, polygon: Figure) -> Vec4 {
        let plane_of_triangle = |steps: [usize; 3]| {
            let [a, b, c] = steps.map(|step| self.copier.position(part.vertex_at(step)));
            plane_through(a, b - a, c - a)
        };
        polygon.triangles().map(plane_of_triangle).sum()
    }

    fn add_flat_quad(&mut self, part: Part, quad: Figure) -> Result {
        let first_step = quad.steps().next().unwrap_or_default();
        let corners: [u32; 4] = std::array::from_fn(|corner| part.vertex_at(first_step + corner));
        let mut triangles = [0; 6];
        Primitive::Quads.assemble(Elements::Sequence(4), self.copying.convention, 0, &mut triangles);
        self.add_figure(&corners, &triangles)?;
        self.give_provoking_vertex(part.vertex_at(quad.provoking))
    }

    /// Adds triangles of another kind that lie among flat quads. Each of their vertices keeps its own colours.
    fn add_unshared(&mut self, part: Part) -> Result {
        let count = part.elements.len();
        let vertices = heap::collect((0..count).map(|step| part.vertex_at(step)))?;
        let mut triangles = heap::zeroed(part.primitive.index_count(count))?;
        part.primitive.assemble(Elements::Sequence(count), self.copying.convention, 0, &mut triangles);
        self.add_figure(&vertices, &triangles)?;
        heap::reserve(&mut self.copier.provoking, self.copier.sources.len())?;
        self.copier.provoking.extend(vertices);
        Ok(())
    }

    fn add_among_segments(&mut self, part: Part) -> Result {
        const COPIES: u32 = LineShape::Aliased.vertices();
        let count = part.elements.len();
        let index_count = part.primitive.index_count(count);
        let first = self.make_room(count * COPIES as usize, index_count)?;
        let Copier { sources, indices, .. } = self.copier;
        sources.extend((0..count).flat_map(|step| [part.vertex_at(step); COPIES as usize]));

        let start = indices.len();
        indices.resize(start + index_count, 0);
        part.primitive.assemble(Elements::Sequence(count), self.copying.convention, 0, &mut indices[start..]);
        for index in &mut indices[start..] {
            *index = first + *index * COPIES + (COPIES - 1);
        }
        Ok(())
    }

    /// Adds a copy of each of `vertices`, and the `indices` that draw those.
    #[inline]
    fn add_figure(&mut self, vertices: &[u32], indices: &[u32]) -> Result {
        let first = self.make_room(vertices.len(), indices.len())?;
        self.copier.sources.extend_from_slice(vertices);
        self.copier.indices.extend(indices.iter().map(|index| first + index));
        Ok(())
    }

    /// Makes room for copies and indices that have to be drawn together. Returns the index of the first copy.
    #[inline]
    fn make_room(&mut self, copies: usize, indices: usize) -> Result<u32> {
        if self.copier.sources.len() + copies > self.most_copies {
            self.flush()?;
        }
        let copier = &mut *self.copier;
        let first = copier.sources.len();
        let index_count = copier.indices.len() + indices;
        heap::reserve(&mut copier.sources, first + copies)?;
        heap::reserve(&mut copier.indices, index_count)?;
        Ok(first as u32)
    }

    /// Gives it to the copies that have none yet.
    fn give_provoking_vertex(&mut self, vertex: u32) -> Result {
        if self.copying.provoked != ProvokedInputs::default() {
            heap::reserve(&mut self.copier.provoking, self.copier.sources.len())?;
            self.copier.provoking.resize(self.copier.sources.len(), vertex);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result {
        if !self.copier.indices.is_empty() {
            (self.emit)(&Copies { copier: self.copier, copying: self.copying, indices: &self.copier.indices })?;
        }
        self.copier.clear();
        Ok(())
    }
}

impl VertexSource for Copies<'_> {
    fn count(&self) -> usize {
        self.copier.sources.len()
    }

    fn attributes(&self) -> AttributeSet {
        let plane = if self.copying.has_planes { AttributeSet::of(Attribute::PLANE) } else { AttributeSet::EMPTY };
        self.copying.provoked.supplied_by(self.copier.attributes) | plane
    }

    fn narrow(&self, attributes: AttributeSet, current: &Current) -> AttributeSet {
        let constants = narrow_constants(attributes - self.copier.attributes, current);
        ((self.copier.narrow & attributes) | constants) - self.copying.provoked.aliases()
    }

    fn fetch(&self, input: Attribute, current: &Current, column: &mut Column) {
        let Copier { originals, attributes, sources, provoking, planes, .. } = self.copier;
        if self.copying.has_planes && input == Attribute::PLANE {
            return column.write(planes.iter().copied());
        }
        let (attribute, vertices) =
            self.copying.provoked.source_of(input).map_or((input, sources), |it| (it, provoking));
        let width = attributes.len();
        match attributes.position(attribute) {
            Some(offset) => column.write(vertices.iter().map(|&vertex| originals[vertex as usize * width + offset])),
            None => column.fill(current.get(attribute)),
        }
    }

    fn edge_flags(&self) -> Result<Vec<bool>> {
        Ok(Vec::new())
    }
}
