//! The vertices of flat-shaded quads. [`FlatQuadProgram`](afterglow_shader::lower::FlatQuadProgram) says why they
//! differ.

use afterglow_shader::lower::ProvokedInputs;
use afterglow_shader::{Attribute, AttributeSet};

use super::{Column, Elements, VertexSource, Vertices};
use crate::base::Result;
use crate::state::Current;

/// The vertices of `source`, taken in fours as quads. Each quad's first vertex gets the `provoked` inputs of its
/// fourth.
pub(crate) struct FlatQuads<'a, S> {
    pub source: &'a S,
    pub provoked: ProvokedInputs,
}

impl<S: VertexSource> VertexSource for FlatQuads<'_, S> {
    #[inline]
    fn count(&self) -> usize {
        self.source.count()
    }

    fn attributes(&self) -> AttributeSet {
        self.provoked.supplied_by(self.source.attributes())
    }

    #[inline]
    fn fetch(&self, attribute: Attribute, current: &Current, column: &mut Column) {
        match self.provoked.source_of(attribute) {
            Some(source) => {
                self.source.fetch(source, current, column);
                column.copy_fourths_to_firsts();
            }
            None => self.source.fetch(attribute, current, column),
        }
    }

    fn edge_flags(&self) -> Result<Vec<bool>> {
        self.source.edge_flags()
    }
}

impl Vertices<'_> {
    /// The attributes that differ between the first and the last vertex of any of the quads that `elements` make.
    pub fn varying_within_quads(&self, elements: Elements) -> AttributeSet {
        let mut varying = AttributeSet::EMPTY;
        for quad in 0..elements.len() / 4 {
            let first = self.row(elements.get(4 * quad));
            let last = self.row(elements.get(4 * quad + 3));
            for (attribute, (first, last)) in self.attributes.iter().zip(first.iter().zip(last)) {
                if first != last {
                    varying.insert(attribute);
                }
            }
        }
        varying
    }
}
