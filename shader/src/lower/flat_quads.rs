//! Lets a vertex compute the colours of another vertex, for flat-shaded quads.
//!
//! A quad is cut from its first vertex to its third, and under flat shading all of it has the colours of its fourth
//! (section 2.14.7). One of its two triangles does not have that vertex, and a GPU takes a flat colour only from a
//! triangle's own first vertex. Cutting flat quads the other way would give them other depths than smooth ones, which
//! breaks drawing in several passes. So the first vertex is given the attributes from which the fourth gets its colours.
//!
//! An attribute that only the colours depend on is simply replaced. One that other outputs depend on too, such as the
//! position under a positional light, is needed twice. The program then computes its colours from an *alias*: an
//! attribute that it has no other use for.
//!
//! GLSL's `flat` varyings count as colours here, under either shading model.

use super::{complete_vertex, indirect, simplify};
use crate::Varying::{BackColor, BackSecondaryColor, Color, SecondaryColor};
use crate::ir::{Input, Output, Program};
use crate::{Attribute, AttributeSet};

/// The inputs that a quad's first vertex takes from its provoking vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ProvokedInputs {
    /// The attributes that only the colours depend on.
    replaced: AttributeSet,
    /// The attributes that the colours share with other outputs.
    shared: AttributeSet,
    /// An alias for each of those, in the same order.
    aliases: AttributeSet,
}

impl ProvokedInputs {
    /// The attribute of the provoking vertex that `input` takes, if it takes one.
    #[inline]
    pub fn source_of(self, input: Attribute) -> Option<Attribute> {
        if self.replaced.contains(input) {
            return Some(input);
        }
        self.shared.iter().nth(self.aliases.position(input)?)
    }

    /// The inputs that stand for other attributes, and so hold values of another kind than their own.
    #[inline]
    pub fn aliases(self) -> AttributeSet {
        self.aliases
    }

    /// The attributes that a vertex needs in order to supply `inputs`.
    #[inline]
    pub fn sources(self, inputs: AttributeSet) -> AttributeSet {
        let aliased: AttributeSet = (inputs & self.aliases).iter().filter_map(|alias| self.source_of(alias)).collect();
        (inputs - self.aliases) | aliased
    }

    /// The inputs that a vertex with `attributes` can supply.
    pub fn supplied_by(self, attributes: AttributeSet) -> AttributeSet {
        let pairs = self.shared.iter().zip(self.aliases);
        let aliases = pairs.filter(|&(source, _)| attributes.contains(source)).map(|(_, alias)| alias);
        (attributes - self.aliases) | aliases.collect()
    }

    /// Whether a shader that reads `inputs` can draw quads from their vertices as they are, given that only the
    /// attributes in `varying` differ between a quad's first vertex and its last.
    #[inline]
    pub fn are_in_place(self, inputs: AttributeSet, varying: AttributeSet) -> bool {
        (inputs & (self.aliases | (self.replaced & varying))).is_empty()
    }
}

/// What a vertex program needs in order to draw flat-shaded quads.
#[derive(Debug)]
pub struct FlatQuadProgram {
    /// The program that runs in its place, if its colours need aliases.
    pub program: Option<Program>,
    /// What a quad's first vertex takes from its provoking vertex.
    pub inputs: ProvokedInputs,
}

impl FlatQuadProgram {
    /// Finds what the flat outputs of `vertex` depend on: its `flat` varyings, and its colours if `has_flat_colors`.
    pub fn new(vertex: &Program, has_flat_colors: bool) -> Self {
        let is_flat = |output| match output {
            Output::Varying(Color | SecondaryColor | BackColor | BackSecondaryColor) => has_flat_colors,
            Output::Varying(varying) => vertex.options.flat.contains(&varying),
            _ => false,
        };
        let mut whole = vertex.clone();
        indirect::lower(&mut whole);
        complete_vertex(&mut whole);
        let mut colors = part_of(&whole, is_flat);
        let mut others = part_of(&whole, |output| !is_flat(output));

        // The position is never replaced, since without one there is no vertex.
        let kept = others.attributes() | AttributeSet::of(Attribute::Position);
        let mut inputs = ProvokedInputs { replaced: colors.attributes() - kept, ..ProvokedInputs::default() };
        let reserved = AttributeSet::from_iter([Attribute::PLANE, Attribute::VERTEX_ID, Attribute::INSTANCE_ID]);
        let unused = AttributeSet::from_bits(u32::MAX) - kept - whole.attributes() - reserved;
        for (source, alias) in (colors.attributes() & kept).iter().zip(unused) {
            inputs.shared.insert(source);
            inputs.aliases.insert(alias);
            colors.replace_loads(Input::Attribute(source), |b| b.load(alias));
        }
        if inputs.aliases.is_empty() {
            return Self { program: None, inputs };
        }
        others.concatenate(colors);
        Self { program: Some(others), inputs }
    }
}

/// The part of a program that computes the outputs for which `keep` holds.
fn part_of(program: &Program, keep: impl Fn(Output) -> bool) -> Program {
    let mut part = program.clone();
    part.retain_outputs(keep);
    simplify(&mut part);
    part
}
