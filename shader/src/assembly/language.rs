//! The languages that a program's first word chooses among.

use super::{Generation, Opcode};
use crate::Stage;

/// An assembly language. ARB's have declared variables, and NVIDIA's own have numbered registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// `ARB_vertex_program` or `ARB_fragment_program`.
    #[default]
    Arb,
    /// `NV_vertex_program`.
    Vertex1,
    /// `NV_vertex_program1_1`.
    Vertex1_1,
    /// `NV_vertex_program2`.
    Vertex2,
    /// `NV_vertex_program`'s state programs, which compute parameters instead of a vertex.
    VertexState,
    /// `NV_fragment_program`.
    Fragment1,
}

/// How many `c[n]` parameters NVIDIA's vertex programs have.
pub const NV_VERTEX_PARAMETERS: usize = 256;
/// How many `p[n]` parameters each of NVIDIA's fragment programs has. It may `DECLARE` as many again.
pub const NV_LOCAL_PARAMETERS: usize = 512;

impl Language {
    /// Those in which a program of `stage` can be written.
    pub fn of(stage: Stage) -> &'static [Self] {
        match stage {
            Stage::Vertex => &[Self::Arb, Self::Vertex1, Self::Vertex1_1, Self::Vertex2, Self::VertexState],
            Stage::Fragment => &[Self::Arb, Self::Fragment1],
        }
    }

    /// The string that its programs of `stage` start with.
    pub fn header(self, stage: Stage) -> &'static str {
        match (self, stage) {
            (Self::Arb, Stage::Vertex) => "!!ARBvp1.0",
            (Self::Arb, Stage::Fragment) => "!!ARBfp1.0",
            (Self::Vertex1, _) => "!!VP1.0",
            (Self::Vertex1_1, _) => "!!VP1.1",
            (Self::Vertex2, _) => "!!VP2.0",
            (Self::VertexState, _) => "!!VSP1.0",
            (Self::Fragment1, _) => "!!FP1.0",
        }
    }

    /// Whether it is one of NVIDIA's own.
    pub fn is_nv(self) -> bool {
        self != Self::Arb
    }

    /// The options' generation that has the same condition codes, suffixes and branches.
    pub(super) fn generation(self) -> Generation {
        if matches!(self, Self::Vertex2 | Self::Fragment1) { Generation::Nv30 } else { Generation::Arb }
    }

    /// Whether it has `opcode`, in programs of `stage` that have asked for `generation`.
    pub(super) fn has(self, opcode: Opcode, stage: Stage, generation: Generation) -> bool {
        use Opcode::{Abs, Cmp, Dph, Ex2, Flr, Frc, Lg2, Pow, Rcc, Scs, Sub, Swz, Txb, Xpd};
        let is_in_arb = opcode.since(stage).is_some_and(|first| first <= generation);
        match self {
            Self::Arb => is_in_arb,
            Self::Vertex1 | Self::VertexState => {
                Self::Vertex1_1.has(opcode, stage, generation) && !matches!(opcode, Abs | Dph | Rcc | Sub)
            }
            Self::Vertex1_1 => opcode == Rcc || is_in_arb && !matches!(opcode, Ex2 | Flr | Frc | Lg2 | Pow | Swz | Xpd),
            Self::Vertex2 => is_in_arb && !matches!(opcode, Pow | Swz | Xpd),
            Self::Fragment1 => is_in_arb && !matches!(opcode, Abs | Cmp | Dph | Scs | Swz | Txb | Xpd),
        }
    }
}
