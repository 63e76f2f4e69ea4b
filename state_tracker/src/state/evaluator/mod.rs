//! Evaluators: vertices from polynomials (section 5.1).

mod bezier;
mod evaluators;
mod grid;
mod map;

pub use bezier::*;
pub(crate) use evaluators::*;
pub(crate) use grid::*;
pub use map::*;
