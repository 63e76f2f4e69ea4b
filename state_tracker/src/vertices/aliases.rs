//! NVIDIA's aliasing of generic and conventional attributes (NV_vertex_program, 2.14.1.6).
//!
//! The two kinds are kept apart, because shaders that were written on Mesa use both at once. But an assembly program that
//! reads an attribute and not its alias is given either.

use afterglow_shader::{Attribute, AttributeSet};

use super::{Column, VertexSource};
use crate::base::Result;
use crate::state::Current;

/// The attributes that a vertex program takes under their other names.
#[derive(Clone, Copy, Default)]
pub(crate) struct Aliases {
    /// Those that it does not read, and whose aliases it does.
    pub stand_ins: AttributeSet,
}

impl Aliases {
    /// For a program that reads `attributes`.
    pub fn of(attributes: AttributeSet) -> Self {
        let aliases: AttributeSet = attributes.iter().filter_map(Attribute::alias).collect();
        Self { stand_ins: aliases - attributes }
    }

    /// The attributes that take their aliases' values, in vertices that have `present`. Where they have both of a pair,
    /// the generic one counts.
    #[inline]
    pub fn borrowed(self, present: AttributeSet) -> AttributeSet {
        let offered = (self.stand_ins & present).iter().filter_map(Attribute::alias);
        offered.filter(|&own| !(matches!(own, Attribute::Generic(_)) && present.contains(own))).collect()
    }
}

/// Vertices, some of whose attributes also appear under their aliases.
pub(crate) struct AliasedSource<'a> {
    pub source: &'a dyn VertexSource,
    /// See [`Aliases::borrowed`].
    pub borrowed: AttributeSet,
}

impl VertexSource for AliasedSource<'_> {
    fn count(&self) -> usize {
        self.source.count()
    }

    fn attributes(&self) -> AttributeSet {
        self.source.attributes() | self.borrowed
    }

    fn narrow(&self, attributes: AttributeSet, current: &Current) -> AttributeSet {
        self.source.narrow(attributes - self.borrowed, current)
    }

    fn fetch(&self, attribute: Attribute, current: &Current, column: &mut Column) {
        let alias = attribute.alias().filter(|_| self.borrowed.contains(attribute));
        self.source.fetch(alias.unwrap_or(attribute), current, column);
    }

    fn edge_flags(&self) -> Result<Vec<bool>> {
        self.source.edge_flags()
    }
}
