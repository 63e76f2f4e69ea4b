//! Where the renderer binds a shader's resources, in the cases where that is not where the shader was linked to find
//! them.

use afterglow_shader::{Interface, naga};

/// The bind group of a shader's samplers. `recorder/samplers.rs` says why they are apart from its textures.
pub(crate) const SAMPLER_GROUP: u32 = Interface::TEXTURE_GROUP + 1;

/// The shared constants again, as a storage buffer. Only [`IndexedConstants::Storage`] has it, and then the shared
/// constants have one bank, which leaves this number free.
pub(crate) const SHARED_STORAGE_BINDING: u32 = 2;

/// The kind of buffer that holds the constants which a stage indexes with a variable: always the table of records, and
/// the shared constants if they have an array such as a skeleton's matrices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IndexedConstants {
    /// A uniform buffer, like all the other constants.
    Uniform,
    /// A read-only storage buffer, for DX12. The time that FXC takes over each such read of a constant buffer grows with
    /// the buffer's length, to seconds for one vertex shader. In HLSL a storage buffer has no length.
    Storage,
}

/// Moves a linked stage's resources to where the renderer binds them.
pub(crate) fn rebind(module: &mut naga::Module, indexed: IndexedConstants) {
    for (_, global) in module.global_variables.iter_mut() {
        if let Some(binding) = &mut global.binding
            && matches!(module.types[global.ty].inner, naga::TypeInner::Sampler { .. })
        {
            binding.group = SAMPLER_GROUP;
        }
    }
    if indexed == IndexedConstants::Storage {
        move_to_storage(module);
    }
}

fn move_to_storage(module: &mut naga::Module) {
    let indexed = indexed_globals(module);
    for (handle, global) in module.global_variables.iter_mut() {
        let Some(binding) = global.binding.as_mut().filter(|it| it.group == Interface::CONSTANT_GROUP) else {
            continue;
        };
        if binding.binding == Interface::SHARED_BINDING {
            if !indexed.contains(&handle) {
                continue;
            }
            binding.binding = SHARED_STORAGE_BINDING;
        }
        global.space = naga::AddressSpace::Storage { access: naga::StorageAccess::LOAD };
    }
}

/// The global arrays that some function indexes with a variable.
fn indexed_globals(module: &naga::Module) -> Vec<naga::Handle<naga::GlobalVariable>> {
    let entry_points = module.entry_points.iter().map(|entry_point| &entry_point.function);
    let mut indexed = Vec::new();
    for function in module.functions.iter().map(|(_, function)| function).chain(entry_points) {
        for (_, expression) in function.expressions.iter() {
            if let &naga::Expression::Access { base, .. } = expression
                && let naga::Expression::GlobalVariable(global) = function.expressions[base]
                && !indexed.contains(&global)
            {
                indexed.push(global);
            }
        }
    }
    indexed
}

#[cfg(test)]
mod tests {
    use afterglow_shader::assembly::Assembly;
    use afterglow_shader::{LinkKey, Stage, fixed, link};

    use super::*;
    use crate::handover::{Pipeline, Recipient};

    /// The HLSL that FXC gets for an ARB vertex program with a table too long for a record.
    fn hlsl(colour: &str) -> String {
        let text = format!(
            "!!ARBvp1.0 OPTION ARB_position_invariant; PARAM table[64] = {{ program.env[0..63] }}; ADDRESS at;
            ARL at.x, vertex.color.x; MOV result.color, {colour}; END"
        );
        let assembly = Assembly::parse(Stage::Vertex, text.as_bytes()).unwrap();
        let mut key = LinkKey::default();
        key.targets[0] = Some(Default::default());
        let linked = link(&assembly.translate(), &fixed::fragment(&Default::default()), &key).unwrap();
        let written = Pipeline::linked(Recipient::Fxc, linked).write(naga::ShaderStage::Vertex).unwrap();
        String::from_utf8(written.code).unwrap()
    }

    #[test]
    fn fxc_gets_no_constant_buffer_that_is_indexed_with_a_variable() {
        let indexed = hlsl("table[at.x]");
        assert!(indexed.contains("ByteAddressBuffer records"), "{indexed}");
        assert!(indexed.contains("ByteAddressBuffer constants"), "{indexed}");
        let plain = hlsl("state.light[0].diffuse");
        assert!(plain.contains("ByteAddressBuffer records"), "{plain}");
        assert!(plain.contains("cbuffer constants"), "{plain}");
    }
}
