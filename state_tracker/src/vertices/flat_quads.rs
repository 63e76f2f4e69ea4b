//! The vertices of flat-shaded quads. [`FlatQuadProgram`](afterglow_shader::lower::FlatQuadProgram) says why they
//! differ.

use afterglow_shader::lower::ProvokedInputs;
use afterglow_shader::{Attribute, AttributeSet};

use super::{Column, VertexSource};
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
    fn narrow(&self, attributes: AttributeSet, current: &Current) -> AttributeSet {
        self.source.narrow(attributes - self.provoked.aliases(), current)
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
