//! Joins a vertex program and a fragment program into a pair of naga modules.

mod figures;
mod interface;
pub(crate) mod interpolation;
mod key;
pub(crate) mod layout;

pub use figures::*;
pub use interface::{Interface, SampleKind, SamplerBinding};
pub use key::*;

use self::interpolation::Interpolated;
use self::layout::Layout;
use crate::back::Linkage;
use crate::ir::{Input, Output, Program, ValidationError};
use crate::lower;
use crate::{AttributeSet, Stage};

/// A pair of shaders, ready for wgpu.
#[derive(Clone, Debug)]
pub struct Linked {
    /// The vertex shader.
    pub vertex: naga::Module,
    /// The fragment shader.
    pub fragment: naga::Module,
    /// What they need.
    pub interface: Interface,
}

/// Why two programs cannot be linked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// A program breaks the IR's rules.
    #[error(transparent)]
    Invalid(#[from] ValidationError),
    /// The program given for this stage is for the other.
    #[error("the program given for the {0:?} stage is for the other one")]
    WrongStage(Stage),
    /// The stages pass more than the device allows.
    #[error("the programs need {needed} varying vectors, and the device has {available}")]
    TooManyVaryings {
        /// How many they need.
        needed: usize,
        /// How many there are.
        available: usize,
    },
    /// A segment's vertex reads the attributes of both ends, and the device has too few locations for that.
    #[error("a line's two ends need {0} attributes, which is more than the device has")]
    TooManyAttributes(usize),
    /// The programs read more state than a uniform binding holds.
    #[error("the programs read {0} constant vectors, and at most {most} fit", most = Interface::MAX_CONSTANTS)]
    TooManyConstants(usize),
}

/// Lowers two programs for the state in `key`, drops what neither needs, and translates them to naga's IR.
pub fn link(vertex: &Program, fragment: &Program, key: &LinkKey) -> Result<Linked, LinkError> {
    Ok(Lowered::new(vertex, fragment, key)?.translate())
}

/// The first half of [`link()`]. Keys that differ only in state that the programs never read give equal ones, so it
/// serves as the key of a shader cache.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lowered {
    vertex: Program,
    fragment: Program,
    /// In the order of their locations.
    varyings: Vec<Interpolated>,
    samplers: Vec<SamplerBinding>,
    pulled: AttributeSet,
    figure_vertices: u32,
    merging: Merging,
    bank_len: u32,
}

impl Lowered {
    /// Lowers two programs for the state in `key`, and checks that the result fits the device.
    pub fn new(vertex: &Program, fragment: &Program, key: &LinkKey) -> Result<Self, LinkError> {
        for (program, stage) in [(vertex, Stage::Vertex), (fragment, Stage::Fragment)] {
            if program.stage() != stage {
                return Err(LinkError::WrongStage(stage));
            }
            program.validate()?;
        }
        let mut vertex = vertex.clone();
        let mut fragment = fragment.clone();
        let samplers = lower::pair(&mut vertex, &mut fragment, key);
        debug_assert_eq!(vertex.validate().and(fragment.validate()), Ok(()));

        let needed = lower::varyings::slots(&vertex, &fragment, key);
        let available = key.capabilities.max_varyings.into();
        if needed > available {
            return Err(LinkError::TooManyVaryings { needed, available });
        }
        let constants = Layout::new(&vertex, &fragment, key.merging).shared.len();
        if constants > Interface::MAX_CONSTANTS as usize {
            return Err(LinkError::TooManyConstants(constants));
        }
        let next = next_attributes(&vertex).len();
        let attributes = vertex.attributes().len() + next;
        if next > 0 && attribute_locations(key).is_some_and(|locations| attributes > locations) {
            return Err(LinkError::TooManyAttributes(attributes));
        }
        let segment_vertices = key.lines.map(|line| line.shape.vertices());
        let square_vertices = (key.points.is_some() && !key.has_sized_points()).then_some(4);
        Ok(Self {
            figure_vertices: segment_vertices.or(square_vertices).unwrap_or(1),
            merging: key.merging,
            varyings: Interpolated::read_by(&fragment, key),
            pulled: beyond_last_location(vertex.attributes(), key),
            bank_len: key.capabilities.max_bound_constants.into(),
            vertex,
            fragment,
            samplers,
        })
    }

    /// The program of one stage. Each of its outputs is stored once, whole, at the end.
    pub fn program(&self, stage: Stage) -> &Program {
        match stage {
            Stage::Vertex => &self.vertex,
            Stage::Fragment => &self.fragment,
        }
    }

    /// Translates both programs to naga's IR.
    pub fn translate(&self) -> Linked {
        let &Self { ref vertex, ref fragment, ref varyings, ref samplers, pulled, figure_vertices, bank_len, .. } =
            self;
        let layout = Layout::new(vertex, fragment, self.merging);
        let linkage = Linkage { varyings, layout: &layout, samplers, pulled, figure_vertices, bank_len };
        let target_bit = |output| if let Output::Data(location) = output { 1 << location } else { 0 };
        Linked {
            vertex: linkage.translate(vertex),
            fragment: linkage.translate(fragment),
            interface: Interface {
                attributes: vertex.attributes(),
                next_attributes: next_attributes(vertex),
                figure_vertices,
                pulled,
                record: layout.record,
                shared: layout.shared,
                samplers: samplers.clone(),
                targets: fragment.outputs().into_iter().map(target_bit).sum(),
            },
        }
    }
}

/// How many attributes the device has locations for.
fn attribute_locations(key: &LinkKey) -> Option<usize> {
    let locations = u32::from(key.capabilities.max_vertex_inputs?);
    Some(locations.saturating_sub(Interface::FIRST_ATTRIBUTE_LOCATION) as usize)
}

/// Those of `attributes` for which the device has no location left.
fn beyond_last_location(attributes: AttributeSet, key: &LinkKey) -> AttributeSet {
    attribute_locations(key).map_or(AttributeSet::EMPTY, |locations| attributes.iter().skip(locations).collect())
}

fn next_attributes(vertex: &Program) -> AttributeSet {
    let of_next = |input| if let Input::NextAttribute(attribute) = input { Some(attribute) } else { None };
    vertex.inputs().into_iter().filter_map(of_next).collect()
}

#[cfg(test)]
mod tests;
