//! Lets sets of enabled lights share one vertex program.
//!
//! A game that picks the nearest lights for each object goes through many sets, and each would need a pipeline for every
//! fragment stage, with a stall to compile it. So a new set is drawn by a *general* program, which has all the lights
//! that the context has used. Those that are disabled are [dark](crate::state::Light::DARK), and add exactly nothing.
//! A set gets a program of its own once its dark lights have cost about as much as compiling one does.

use afterglow_shader::fixed::LightKey;

use crate::base::limits::LIGHTS;

type LightSet = [Option<LightKey>; LIGHTS];

/// How many times a vertex is lit by a dark light before that has cost as much as a new pipeline.
const CPU_BUDGET: u64 = 1 << 20;
const GPU_BUDGET: u64 = 1 << 26;

/// A draw counts as at least this many vertices, for the constants that it uploads.
const DRAW_COST: usize = 64;

/// No more sets than this are remembered, and the rest stay with the general program.
const MOST_SETS: usize = 64;

struct KnownSet {
    lights: LightSet,
    /// What is left of its budget. At 0 it has a program of its own.
    budget: u64,
}

/// The set that is being drawn by the general program.
struct Borrower {
    /// Its place among the known sets.
    index: usize,
    dark_lights: u64,
}

pub(super) struct LightSets {
    general: LightSet,
    known: Vec<KnownSet>,
    full_budget: u64,
    borrower: Option<Borrower>,
}

impl LightSets {
    pub fn new(has_cpu_costs: bool) -> Self {
        Self {
            general: LightSet::default(),
            known: Vec::new(),
            full_budget: if has_cpu_costs { CPU_BUDGET } else { GPU_BUDGET },
            borrower: None,
        }
    }

    /// The lights of the program that is to draw with the `enabled` ones.
    pub fn choose(&mut self, enabled: LightSet) -> LightSet {
        let index = self.find_or_add(enabled);
        self.borrower = None;
        if index.is_some_and(|index| self.known[index].budget == 0) {
            return enabled;
        }
        for (general, enabled) in self.general.iter_mut().zip(enabled) {
            *general = enabled.or(*general);
        }
        let count = |lights: LightSet| lights.iter().flatten().count() as u64;
        let dark_lights = count(self.general) - count(enabled);
        self.borrower = index.map(|index| Borrower { index, dark_lights });
        self.general
    }

    /// Notes that the draws to come have no dark lights.
    pub fn choose_none(&mut self) {
        self.borrower = None;
    }

    /// Charges a draw to the chosen set, and says whether that has now earned a program of its own.
    #[inline]
    pub fn charge(&mut self, vertex_count: usize) -> bool {
        let Some(Borrower { index, dark_lights }) = self.borrower else { return false };
        let budget = &mut self.known[index].budget;
        *budget = budget.saturating_sub(dark_lights * vertex_count.max(DRAW_COST) as u64);
        *budget == 0
    }

    fn find_or_add(&mut self, lights: LightSet) -> Option<usize> {
        let found = self.known.iter().position(|known| known.lights == lights);
        if found.is_some() || self.known.len() == MOST_SETS {
            return found;
        }
        self.known.push(KnownSet { lights, budget: self.full_budget });
        Some(self.known.len() - 1)
    }
}
