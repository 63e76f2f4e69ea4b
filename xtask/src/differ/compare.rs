//! Whether two drivers agree on a script.
//!
//! OpenGL leaves rounding to the implementation, and a rounding can decide much: which side of an edge a pixel is on,
//! which texel is nearest, whether the alpha test passes. So a value that is not close to llvmpipe's is a mismatch only
//! if it is also outside what llvmpipe itself gives when the script's real numbers are nudged.

use std::{fmt, thread};

use anyhow::Result;

use super::lines::lines_agree;
use crate::script::{Failure, Observation, Quantity, Worker};

/// How far apart two values may be. `one` is the number that stands for 1 in their type.
fn tolerance(quantity: Quantity, one: f64, value: f64) -> f64 {
    match quantity {
        Quantity::Exact | Quantity::Lines => 0.0,
        // Section 2.1.1 asks for "about 1 part in 10^5".
        Quantity::Real => 1e-5 * value.abs().max(1.0),
        // A driver may round to 8 bits either way, once where a colour is stored and once where it is used.
        Quantity::Color => 2.01 / 255.0 * one,
        // One step of the 16 bits that are the least a depth texture has in either driver.
        Quantity::Depth => (1.01 / 65535.0 * one).max(f64::from(one > 1.0)),
    }
}

/// Whether two values are equal bit for bit, or are both NaNs, whose bits mean nothing.
fn is_same(ours: f64, theirs: f64) -> bool {
    ours.to_bits() == theirs.to_bits() || (ours.is_nan() && theirs.is_nan())
}

/// Afterglow, and what it is compared with.
pub struct Pair {
    pub ours: Worker,
    pub reference: Worker,
    /// The reference is Afterglow too, so nothing at all may differ.
    pub is_exact: bool,
}

pub enum Verdict {
    Same,
    Different(Vec<Difference>),
    Failed(Failure),
}

/// An observation on which the drivers disagree.
pub struct Difference {
    pub ours: Observation,
    pub theirs: Observation,
    /// For each value that is still wrong: its index, and the least and the most that the reference has given.
    wrong: Vec<(usize, f64, f64)>,
}

impl Pair {
    /// Plays `script` on both, and up to `nudges` more times on the reference.
    pub fn compare(&mut self, script: &str, nudges: u64) -> Result<Verdict> {
        let (ours, theirs) = thread::scope(|scope| {
            let theirs = scope.spawn(|| self.reference.play(script, 0));
            (self.ours.play(script, 0), theirs.join().expect("playing does not panic"))
        });
        let (ours, theirs) = match (ours?, theirs?) {
            (Ok(ours), Ok(theirs)) => (ours, theirs),
            (Err(failure), _) | (_, Err(failure)) => return Ok(Verdict::Failed(failure)),
        };
        let unequal = ours.into_iter().zip(theirs).enumerate().filter(|(_, (ours, theirs))| ours.bytes != theirs.bytes);
        let mut differences = Vec::from_iter(unequal.map(|(at, (ours, theirs))| (at, Difference::new(ours, theirs))));
        if !self.is_exact {
            differences.retain_mut(|(_, difference)| difference.outlasts(&difference.theirs.values()));
            for nudge in 1..=nudges {
                if differences.is_empty() {
                    break;
                }
                match self.reference.play(script, nudge)? {
                    Ok(nudged) => differences.retain_mut(|(at, difference)| difference.outlasts(&nudged[*at].values())),
                    Err(failure) => return Ok(Verdict::Failed(failure)),
                }
            }
        }
        let differences = Vec::from_iter(differences.into_iter().map(|(_, difference)| difference));
        Ok(if differences.is_empty() { Verdict::Same } else { Verdict::Different(differences) })
    }
}

impl Difference {
    fn new(ours: Observation, theirs: Observation) -> Self {
        let pairs = ours.values().into_iter().zip(theirs.values()).enumerate();
        let unequal = pairs.filter(|(_, (ours, theirs))| !is_same(*ours, *theirs));
        Self { wrong: unequal.map(|(at, (_, theirs))| (at, theirs, theirs)).collect(), ours, theirs }
    }

    /// Takes in more of the reference's values, and says whether any of ours is still out of their range.
    fn outlasts(&mut self, theirs: &[f64]) -> bool {
        let ours = self.ours.values();
        let quantity = self.ours.quantity;
        let one = self.ours.element.one();
        if quantity == Quantity::Lines {
            return !lines_agree(&ours, theirs, one);
        }
        self.wrong.retain_mut(|(at, least, most)| {
            *least = least.min(theirs[*at]);
            *most = most.max(theirs[*at]);
            let tolerance = tolerance(quantity, one, theirs[*at]);
            !(*least - tolerance..=*most + tolerance).contains(&ours[*at])
        });
        !self.wrong.is_empty()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [ours, theirs] = [&self.ours, &self.theirs].map(Observation::values);
        let start = self.wrong.first().map_or(0, |wrong| wrong.0 / 4 * 4);
        let show = |values: &[f64]| Vec::from_iter(values[start..].iter().take(4).map(|&value| value as f32));
        let call = &self.ours.call;
        let wrong = self.wrong.len();
        let all = ours.len();
        write!(formatter, "{call}: {wrong} of {all} differ; at {start}, {:?} and not {:?}", show(&ours), show(&theirs))
    }
}
