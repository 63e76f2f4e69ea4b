//! How a shader reaches what is beyond a device's limits on attributes, textures and the size of a uniform binding.

use std::ops::Range;

use naga::{BinaryOperator, Expression, Handle, ImageClass, MathFunction, TypeInner};

use super::function::{Operand, Translator};
use super::resources::Resource;
use crate::ir::{Input, Type};

/// The type of [`Resource::Spill`].
pub(super) const SPILL_TYPE: TypeInner = TypeInner::Image {
    dim: naga::ImageDimension::D2,
    arrayed: true,
    class: ImageClass::Storage { format: naga::StorageFormat::Rgba32Float, access: naga::StorageAccess::LOAD },
};

/// The floats of a vertex that come before its attributes: the record word.
const HEADER_FLOATS: u32 = 1;

impl Translator<'_> {
    /// Reads each attribute that has no location from the vertex buffer itself.
    pub fn pull_attributes(&mut self) {
        let pulled = self.linkage.pulled;
        if pulled.is_empty() {
            return;
        }
        let attributes = self.program.attributes();
        let vertex = self.vertex_index();
        let stride = self.unsigned(HEADER_FLOATS + 4 * attributes.len() as u32);
        let start = self.binary(BinaryOperator::Multiply, vertex, stride);
        for (slot, attribute) in (0..).zip(attributes).filter(|&(_, attribute)| pulled.contains(attribute)) {
            let first = HEADER_FLOATS + 4 * slot;
            let components = (first..first + 4).map(|offset| self.vertex_float(start, offset)).collect();
            let value = self.compose(Type::VEC4, components);
            self.inputs.insert(Input::Attribute(attribute), value);
        }
    }

    fn vertex_float(&mut self, start: Operand, offset: u32) -> Operand {
        let base = self.resource(Resource::Vertices);
        let offset = self.unsigned(offset);
        let index = self.binary(BinaryOperator::Add, start, offset);
        let pointer = self.add(Expression::Access { base, index });
        self.add(Expression::Load { pointer })
    }

    /// The type of [`Resource::Vertices`].
    pub fn vertices_type(&mut self) -> Handle<naga::Type> {
        let base = self.value_type(Type::FLOAT);
        self.add_type(TypeInner::Array { base, size: naga::ArraySize::Dynamic, stride: size_of::<f32>() as u32 })
    }

    /// A texel of the image that is spilled to `layer`, or of one of its samples.
    pub fn spilled_texel(&mut self, layer: u8, coordinate: Operand, sample: Option<Operand>) -> Operand {
        let image = self.resource(Resource::Spill);
        let mut layer = self.unsigned(layer.into());
        if let Some(sample) = sample {
            let images = self.linkage.samplers.iter().filter(|binding| binding.spill_layer.is_some()).count();
            let images = self.unsigned(images as u32);
            let skipped = self.binary(BinaryOperator::Multiply, sample, images);
            layer = self.binary(BinaryOperator::Add, layer, skipped);
        }
        self.add(Expression::ImageLoad { image, coordinate, array_index: Some(layer), sample: None, level: None })
    }

    /// How many of the shared constants lie in `bank`.
    pub fn constants_in(&self, bank: u32) -> u32 {
        let bank_len = self.linkage.bank_len;
        (self.linkage.layout.shared.len() as u32 - bank * bank_len).min(bank_len)
    }

    /// An entry of a `table` of shared constants that lies in several banks. Each bank is read, and one result is kept.
    pub fn entry_across_banks(&mut self, table: Range<u32>, index: Operand) -> Operand {
        let bank_len = self.linkage.bank_len;
        let index = self.add(Expression::As { expr: index, target: naga::Scalar::U32 });
        let first = self.unsigned(table.start);
        let place = self.binary(BinaryOperator::Add, first, index);

        let first_bank = table.start / bank_len;
        let mut entry = self.nearest_in_bank(first_bank, place);
        for bank in first_bank + 1..table.end.div_ceil(bank_len) {
            let start = self.unsigned(bank * bank_len);
            let condition = self.binary(BinaryOperator::GreaterEqual, place, start);
            let accept = self.nearest_in_bank(bank, place);
            entry = self.add(Expression::Select { condition, accept, reject: entry });
        }
        entry
    }

    /// The shared constant at `place` if that is in `bank`, and otherwise the bank's last.
    fn nearest_in_bank(&mut self, bank: u32, place: Operand) -> Operand {
        let base = self.resource(Resource::Shared(bank));
        let start = self.unsigned(bank * self.linkage.bank_len);
        let last = self.unsigned(self.constants_in(bank) - 1);
        let index = self.binary(BinaryOperator::Subtract, place, start);
        let index = self.math(MathFunction::Min, &[index, last]);
        let pointer = self.add(Expression::Access { base, index });
        self.add(Expression::Load { pointer })
    }
}
