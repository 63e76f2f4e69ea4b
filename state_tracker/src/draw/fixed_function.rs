//! Fixed function's programs, which are generated from keys and cached. They run in any stage that has no other.

use std::num::NonZeroUsize;
use std::sync::Arc;

use afterglow_shader::fixed::combiners::CombinerKey;
use afterglow_shader::ir::Program;
use afterglow_shader::{FragmentKey, Stage, VertexKey, fixed};
use lru::LruCache;

use super::LightSets;
use crate::derive::{Snapshot, combiner_key, fragment_key, vertex_key};
use crate::objects::program::StageProgram;
use crate::state::{Capability, Dirty};

/// The most programs that each stage of fixed function keeps.
const MAX_GENERATED: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// One stage of fixed function.
struct Generated<K> {
    key: K,
    program: StageProgram,
    generate: fn(&K) -> Program,
    cache: LruCache<K, StageProgram>,
}

impl<K: Copy + Default + Eq + std::hash::Hash> Generated<K> {
    fn new(generate: fn(&K) -> Program) -> Self {
        let key = K::default();
        let program = StageProgram::new(generate(&key).into());
        let mut cache = LruCache::sparse(MAX_GENERATED);
        cache.put(key, program.clone());
        Self { key, program, generate, cache }
    }

    /// Switches to the program for `key`, and returns what that makes dirty.
    fn set(&mut self, key: K) -> Dirty {
        if self.key == key {
            return Dirty::empty();
        }
        self.key = key;
        let generate = || StageProgram::new((self.generate)(&key).into());
        self.program = self.cache.get_or_insert(key, generate).clone();
        Dirty::STAGES
    }
}

pub(super) struct FixedFunction {
    vertex: Generated<VertexKey>,
    fragment: Generated<FragmentKey>,
    /// Few programs ever make it.
    combiners: Option<Box<Generated<CombinerKey>>>,
    /// What runs in the place of `fragment`, while the register combiners are on.
    combiner_program: Option<StageProgram>,
    /// The vertex program of vertices that are in clip space already.
    pub pass_through: Arc<Program>,
    pub light_sets: LightSets,
}

impl FixedFunction {
    pub fn new(has_cpu_costs: bool) -> Self {
        Self {
            vertex: Generated::new(fixed::vertex),
            fragment: Generated::new(fixed::fragment),
            combiners: None,
            combiner_program: None,
            pass_through: fixed::pass_through().into(),
            light_sets: LightSets::new(has_cpu_costs),
        }
    }

    /// The program that `stage` runs: the active one, or else fixed function's.
    #[inline]
    pub fn program<'a>(&'a self, gl: &Snapshot<'a>, stage: Stage) -> &'a StageProgram {
        gl.programs().get(stage).unwrap_or(match stage {
            Stage::Vertex => &self.vertex.program,
            Stage::Fragment => self.combiner_program.as_ref().unwrap_or(&self.fragment.program),
        })
    }

    /// Brings the program of `stage` up to date, unless an active one runs in its place.
    pub fn generate(&mut self, gl: &Snapshot, stage: Stage) -> Dirty {
        if stage == Stage::Vertex {
            self.light_sets.choose_none();
        }
        match stage {
            _ if gl.programs().has(stage) => Dirty::empty(),
            Stage::Vertex => self.generate_vertex(gl),
            Stage::Fragment => self.generate_fragment(gl),
        }
    }

    fn generate_fragment(&mut self, gl: &Snapshot) -> Dirty {
        let uses_combiners = gl.is_on(Capability::RegisterCombiners);
        let used_combiners = self.combiner_program.take().is_some();
        let switched = if uses_combiners == used_combiners { Dirty::empty() } else { Dirty::STAGES };
        if !uses_combiners {
            return switched | self.fragment.set(fragment_key(gl));
        }
        let combiners = self.combiners.get_or_insert_with(|| Box::new(Generated::new(fixed::combiners::program)));
        let changed = combiners.set(combiner_key(gl));
        self.combiner_program = Some(combiners.program.clone());
        switched | changed
    }

    fn generate_vertex(&mut self, gl: &Snapshot) -> Dirty {
        let mut key = vertex_key(gl);
        if let Some(lighting) = &mut key.lighting
            && gl.darkens_disabled_lights()
        {
            lighting.lights = self.light_sets.choose(lighting.lights);
        }
        self.vertex.set(key)
    }
}
