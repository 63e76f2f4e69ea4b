//! Linking for tests, which takes each program through every back end.

use crate::back::{Language, write};
use crate::ir::Program;
use crate::{LinkKey, Linked, Stage, TargetKey, fixed, link};

pub fn one_target() -> LinkKey {
    let mut key = LinkKey::default();
    key.targets[0] = Some(TargetKey::default());
    key
}

/// Links, and has naga validate both stages and write them in every language.
pub fn linked(vertex: &Program, fragment: &Program, key: &LinkKey) -> Linked {
    let linked = link(vertex, fragment, key).unwrap();
    for module in [&linked.vertex, &linked.fragment] {
        for language in Language::ALL {
            write(module, language).unwrap_or_else(|error| panic!("{language:?}: {error}"));
        }
    }
    linked
}

/// Checks that `program` is valid IR, and is [`linked`] with fixed function as the other stage.
pub fn assert_links(program: &Program) {
    program.validate().unwrap();
    match program.stage() {
        Stage::Vertex => linked(program, &fixed::fragment(&Default::default()), &one_target()),
        Stage::Fragment => linked(&fixed::vertex(&Default::default()), program, &one_target()),
    };
}
