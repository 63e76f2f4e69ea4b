//! Tests draw on one back end, so a debug build puts each shader that they make through the writers of all three.

use afterglow_shader::back::{self, Language};
use afterglow_shader::ir::Program;
use afterglow_shader::{Capabilities, LinkKey};
use afterglow_state_tracker::ShaderObserver;

use crate::thread::Uncancellable;

/// Panics at a shader that one of the back ends would refuse.
#[derive(Debug)]
pub(crate) struct PortabilityCheck;

impl ShaderObserver for PortabilityCheck {
    fn linked(&self, vertex: &Program, fragment: &Program, key: &LinkKey) {
        // A writer's thread is joined, which is where a cancelled thread would end.
        let _uncancellable = Uncancellable::begin();
        // Only a Vulkan driver is ever asked to size points.
        let key = LinkKey { capabilities: Capabilities { point_size: false, ..key.capabilities }, ..key.clone() };
        let Ok(linked) = afterglow_shader::link(vertex, fragment, &key) else { return };
        for module in [&linked.vertex, &linked.fragment] {
            for language in [Language::Spirv, Language::Msl, Language::Hlsl] {
                assert_eq!(back::write(module, language).err(), None, "a shader cannot be written as {language:?}");
            }
        }
    }
}
