//! The cache of shaders. A shader is a draw's two programs, linked and lowered for the rest of the state.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};

use afterglow_renderer::{Device, Shader};
use afterglow_shader::ir::Program;
use afterglow_shader::{AttributeSet, LinkError, LinkKey, Lowered};

use crate::base::{ShaderObserver, SweptCache};
use crate::derive::Dependencies;

/// A program, compared by its address. This does not keep it alive, but does keep any other from that address.
#[derive(Clone)]
struct ProgramId(Weak<Program>);

impl ProgramId {
    fn of(program: &Arc<Program>) -> Self {
        Self(Arc::downgrade(program))
    }

    fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl PartialEq for ProgramId {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for ProgramId {}

impl Hash for ProgramId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

/// What a shader is made from.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    vertex: ProgramId,
    fragment: ProgramId,
    link: LinkKey,
}

impl Key {
    /// Whether both programs still exist, so that a draw could ask for the shader again.
    fn is_alive(&self) -> bool {
        self.vertex.is_alive() && self.fragment.is_alive()
    }
}

/// A shader, and the state that its constants come from.
struct LinkedShader {
    shader: Shader,
    dependencies: Dependencies,
}

/// A key, and the shader that it leads to.
struct Choice {
    key: Key,
    linked: Arc<LinkedShader>,
}

#[derive(Default)]
pub(super) struct Shaders {
    current: Option<Choice>,
    /// The choice before that. Programs go back and forth between two, such as a fill and its outline, and comparing
    /// keys is several times quicker than hashing one.
    previous: Option<Choice>,
    /// The attributes that the current shader reads.
    pub attributes: AttributeSet,
    /// Whether it [pulls](afterglow_shader::Interface::pulled) some of them, and so cannot draw from a mesh.
    pub pulls_attributes: bool,
    /// What makes the current shader's constants out of date.
    pub dependencies: Dependencies,
    /// A failure is kept too, as the application will try again in every frame.
    by_key: SweptCache<Key, Result<Arc<LinkedShader>, LinkError>, 8192>,
    /// Keys that differ only in state that the programs do not read lower to the same code, and share its pipelines.
    /// An entry dies with the last key that leads to it.
    by_code: SweptCache<Lowered, Arc<LinkedShader>, 2048>,
    observers: Vec<Arc<dyn ShaderObserver>>,
}

impl Shaders {
    /// Each of `observers` is shown every new shader.
    pub fn new(observers: Vec<Arc<dyn ShaderObserver>>) -> Self {
        Self { observers, ..Self::default() }
    }

    pub fn current(&self) -> Option<&Shader> {
        self.current.as_ref().map(|choice| &choice.linked.shader)
    }

    /// Makes current the shader that two programs give under `link`, and says whether that is a change.
    pub fn choose(
        &mut self,
        device: &Device,
        vertex: &Arc<Program>,
        fragment: &Arc<Program>,
        link: LinkKey,
    ) -> Result<bool, LinkError> {
        let key = Key { vertex: ProgramId::of(vertex), fragment: ProgramId::of(fragment), link };
        let has_key = |choice: &Option<Choice>| choice.as_ref().is_some_and(|choice| choice.key == key);
        if has_key(&self.current) {
            return Ok(false);
        }
        if !has_key(&self.previous) {
            let linked = self.find_or_link(device, vertex, fragment, &key)?;
            self.previous = Some(Choice { key, linked });
        }
        std::mem::swap(&mut self.current, &mut self.previous);
        if let Some(Choice { linked, .. }) = &self.current {
            self.attributes = linked.shader.interface().attributes;
            self.pulls_attributes = !linked.shader.interface().pulled.is_empty();
            self.dependencies = linked.dependencies;
        }
        Ok(true)
    }

    fn find_or_link(
        &mut self,
        device: &Device,
        vertex: &Program,
        fragment: &Program,
        key: &Key,
    ) -> Result<Arc<LinkedShader>, LinkError> {
        if let Some(known) = self.by_key.get(key) {
            return known.clone();
        }
        let linked = self.link(device, vertex, fragment, &key.link);
        self.by_key.insert(key.clone(), linked.clone(), |key, _| key.is_alive());
        linked
    }

    /// Lowers two programs under `key`, and finds or makes the shader that has that code.
    fn link(
        &mut self,
        device: &Device,
        vertex: &Program,
        fragment: &Program,
        key: &LinkKey,
    ) -> Result<Arc<LinkedShader>, LinkError> {
        let lowered = Lowered::new(vertex, fragment, key)?;
        if let Some(known) = self.by_code.get(&lowered) {
            return Ok(known.clone());
        }
        for observer in &self.observers {
            observer.linked(vertex, fragment, key);
        }
        let shader = device.create_shader(lowered.translate());
        let linked = Arc::new(LinkedShader { dependencies: Dependencies::of(shader.interface()), shader });
        self.by_code.insert(lowered, linked.clone(), |_, linked| Arc::strong_count(linked) > 1);
        Ok(linked)
    }
}
