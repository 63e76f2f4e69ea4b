//! A map: a polynomial that gives one attribute.

use bytemuck::Pod;
use glam::{Vec2, Vec4};

use super::{MAX_EVAL_ORDER, Sample};
use crate::base::client::Source;
use crate::base::limits::VERTEX_ATTRIBS;
use crate::base::{Number, Result, Value};
use crate::state::MapTarget;

numbered_gl_enum! {
    /// What can be asked of a map.
    pub enum MapQuery {
        Coeff = COEFF,
        Order = ORDER,
        Domain = DOMAIN,
    }
}

/// The shape of a map's domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    Curve,
    Surface,
}

impl Domain {
    fn dimensions(self) -> usize {
        match self {
            Self::Curve => 1,
            Self::Surface => 2,
        }
    }
}

/// What a map yields (table 5.1), in the order of the targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Yield {
    Color,
    Index,
    Normal,
    TexCoord1,
    TexCoord2,
    TexCoord3,
    TexCoord4,
    Vertex3,
    Vertex4,
    /// Generic attribute 0 to 15, for a vertex program.
    Attribute(u8),
}

impl Yield {
    /// How many there are for each domain.
    const COUNT: usize = Self::CONVENTIONAL.len() + VERTEX_ATTRIBS;

    const CONVENTIONAL: [Self; 9] = {
        use Yield::*;
        [Color, Index, Normal, TexCoord1, TexCoord2, TexCoord3, TexCoord4, Vertex3, Vertex4]
    };

    fn index(self) -> usize {
        match self {
            Self::Attribute(number) => Self::CONVENTIONAL.len() + usize::from(number),
            _ => Self::CONVENTIONAL.iter().take_while(|&&other| other != self).count(),
        }
    }

    fn from_index(index: usize) -> Self {
        Self::CONVENTIONAL
            .get(index)
            .copied()
            .unwrap_or_else(|| Self::Attribute((index - Self::CONVENTIONAL.len()) as u8))
    }

    fn components(self) -> usize {
        match self {
            Self::Index | Self::TexCoord1 => 1,
            Self::TexCoord2 => 2,
            Self::Normal | Self::TexCoord3 | Self::Vertex3 => 3,
            Self::Color | Self::TexCoord4 | Self::Vertex4 | Self::Attribute(_) => 4,
        }
    }

    fn initial(self) -> Vec4 {
        match self {
            Self::Color | Self::Index => Vec4::ONE,
            Self::Normal => Vec4::Z,
            _ => Vec4::W,
        }
    }
}

// The targets are declared as those of curves and then those of surfaces, each in the order of `Yield::index`.
impl MapTarget {
    pub(super) fn new(domain: Domain, yields: Yield) -> Self {
        Self::ALL[domain as usize * Yield::COUNT + yields.index()]
    }

    pub(crate) fn domain(self) -> Domain {
        if self.index() < Yield::COUNT { Domain::Curve } else { Domain::Surface }
    }

    fn yields(self) -> Yield {
        Yield::from_index(self.index() % Yield::COUNT)
    }
}

/// One dimension of a map, as `glMap1` and `glMap2` describe it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapAxis {
    /// The ends of the domain.
    pub domain: [f32; 2],
    /// How many numbers lie from one control point to the next.
    pub stride: usize,
    /// How many control points there are.
    pub order: usize,
}

impl MapAxis {
    /// The missing dimension of a curve.
    pub(crate) const CONSTANT: Self = Self { domain: [0.0, 1.0], stride: 4, order: 1 };

    fn validate(self, components: usize) -> Result {
        if self.domain[0] == self.domain[1] {
            Err(invalid_value!("both ends of the domain are {}", self.domain[0]))
        } else if !(1..=MAX_EVAL_ORDER).contains(&self.order) {
            Err(invalid_value!("the order is {}, and must be from 1 to {MAX_EVAL_ORDER}", self.order))
        } else if self.stride < components {
            Err(invalid_value!("the stride is {}, but a control point has {components} numbers", self.stride))
        } else {
            Ok(())
        }
    }

    fn normalize(self, at: f32) -> f32 {
        (at - self.domain[0]) / (self.domain[1] - self.domain[0])
    }
}

/// A polynomial in u and v.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    target: MapTarget,
    axes: [MapAxis; 2],
    /// A row for each step in u.
    points: Vec<Vec4>,
}

impl Map {
    pub fn initial(target: MapTarget) -> Self {
        Self { target, axes: [MapAxis::CONSTANT; 2], points: vec![target.yields().initial()] }
    }

    /// Checks the arguments of `glMap1` or `glMap2`, and reads the control points.
    pub fn read<T: Number + Pod>(target: MapTarget, axes: [MapAxis; 2], numbers: Source) -> Result<Self> {
        let components = target.yields().components();
        axes.iter().try_for_each(|axis| axis.validate(components))?;
        let [u, v] = axes;
        let mut points = Vec::with_capacity(u.order * v.order);
        for i in 0..u.order {
            for j in 0..v.order {
                let first = u.stride.saturating_mul(i).saturating_add(v.stride.saturating_mul(j));
                let source = numbers.advanced(first.saturating_mul(size_of::<T>()));
                let bytes = source.bytes(0..components * size_of::<T>())?;
                let mut point = Vec4::ZERO;
                for (component, number) in bytes.chunks_exact(size_of::<T>()).enumerate() {
                    point[component] = bytemuck::pod_read_unaligned::<T>(number).to_f32();
                }
                points.push(point);
            }
        }
        Ok(Self { target, axes, points })
    }

    /// The value at a point of the domain, with the w of 1 that a vertex command gives a shorter vector.
    pub(super) fn sample(&self, at: Vec2) -> Sample {
        let [u, v] = self.axes;
        let mut sample = Sample::of_patch(&self.points, v.order, u.normalize(at.x), v.normalize(at.y));
        if self.target.yields().components() < 4 {
            sample.value.w = 1.0;
        }
        sample
    }

    pub fn target(&self) -> MapTarget {
        self.target
    }

    pub fn get(&self, query: MapQuery) -> Value {
        let axes = &self.axes[..self.target.domain().dimensions()];
        let components = |point: &Vec4| point.to_array().into_iter().take(self.target.yields().components());
        match query {
            MapQuery::Coeff => Value::list(self.points.iter().flat_map(components)),
            MapQuery::Order => Value::list(axes.iter().map(|axis| axis.order as i32)),
            MapQuery::Domain => Value::list(axes.iter().flat_map(|axis| axis.domain)),
        }
    }
}
