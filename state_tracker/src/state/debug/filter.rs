//! Which debug messages are wanted.

use rustc_hash::FxHashMap;

use super::{DebugMessage, DebugSeverity, DebugSource, DebugType};

/// Whether each severity passes.
type Severities = [bool; DebugSeverity::ALL.len()];

/// The messages of one source and type.
#[derive(Clone)]
struct Kind {
    /// For the messages whose number is not in `by_id`.
    default: Severities,
    by_id: FxHashMap<u32, Severities>,
}

impl Default for Kind {
    fn default() -> Self {
        Self {
            default: std::array::from_fn(|at| DebugSeverity::ALL[at] != DebugSeverity::Low),
            by_id: FxHashMap::default(),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct DebugFilter([[Kind; DebugType::ALL.len()]; DebugSource::ALL.len()]);

/// The value that is `only` wanted, or `all` of them if that is `None`, which stands for `GL_DONT_CARE`.
fn chosen<E: Copy + PartialEq>(all: &[E], only: Option<E>) -> impl Iterator<Item = E> {
    all.iter().copied().filter(move |&value| only.is_none_or(|only| only == value))
}

impl DebugFilter {
    pub fn passes(&self, message: &DebugMessage) -> bool {
        let kind = &self.0[message.source.index()][message.ty.index()];
        kind.by_id.get(&message.id).unwrap_or(&kind.default)[message.severity.index()]
    }

    pub fn set_ids(&mut self, source: DebugSource, ty: DebugType, ids: &[u32], enabled: bool) {
        self.0[source.index()][ty.index()].by_id.extend(ids.iter().map(|&id| (id, [enabled; _])));
    }

    pub fn set_kinds(
        &mut self,
        source: Option<DebugSource>,
        ty: Option<DebugType>,
        severity: Option<DebugSeverity>,
        enabled: bool,
    ) {
        for source in chosen(DebugSource::ALL, source) {
            for ty in chosen(DebugType::ALL, ty) {
                let Kind { default, by_id } = &mut self.0[source.index()][ty.index()];
                for severities in by_id.values_mut().chain([default]) {
                    chosen(DebugSeverity::ALL, severity).for_each(|severity| severities[severity.index()] = enabled);
                }
            }
        }
    }
}
