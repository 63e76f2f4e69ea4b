//! Constants, locals and textures: what is reached through a pointer or a handle.

use naga::{
    AddressSpace, BinaryOperator, Expression, ImageClass, ImageDimension, MathFunction, SampleLevel, StorageAccess,
    TypeInner,
};

use super::function::{Operand, Translator};
use super::overflow::SPILL_TYPE;
use crate::ir::{Id, Literal, Lod, Lookup, Place, Scalar, TableId, Type};
use crate::link::layout::ConstantPlace;
use crate::{Interface, SampleKind, SamplerBinding, SamplerId, ViewDimension};

/// A global variable, declared at its first use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Resource {
    /// One bank of the shared constants.
    Shared(u32),
    Records,
    /// The floats of the vertices, for the attributes that are pulled.
    Vertices,
    /// The images that are spilled.
    Spill,
    Texture(SamplerBinding),
    Sampler(SamplerBinding),
}

impl Translator<'_> {
    pub fn pointer(&mut self, place: Place) -> Operand {
        let program = self.program;
        let layout = self.linkage.layout;
        match place {
            Place::Local(local) => self.locals[local.index()],
            Place::Element(local, index) => {
                let index = self.clamped(index, program.locals()[local.index()].len.unwrap_or(1));
                self.add(Expression::Access { base: self.locals[local.index()], index })
            }
            Place::State(var) => self.constant(layout.slot(var), None),
            _ => unreachable!("lowering leaves no pointer to {place:?}"),
        }
    }

    pub fn table_entry(&mut self, table: TableId, index: Id) -> Operand {
        let len = self.program.tables()[table.index()].len() as u32;
        let index = self.clamped(index, len);
        let bank_len = self.linkage.bank_len;
        match self.linkage.layout.table(self.program.stage(), table) {
            ConstantPlace::Shared(first) if first % bank_len + len > bank_len => {
                self.entry_across_banks(first..first + len, index)
            }
            first => {
                let pointer = self.constant(first, Some(index));
                self.add(Expression::Load { pointer })
            }
        }
    }

    fn clamped(&mut self, index: Id, len: u32) -> Operand {
        // The builder has clamped a literal already.
        if self.program.literal(index).is_some() {
            return self.value(index);
        }
        let first = self.literal(0.into());
        let last = self.literal((len.cast_signed() - 1).into());
        self.math(MathFunction::Clamp, &[self.value(index), first, last])
    }

    fn constant(&mut self, slot: ConstantPlace, index: Option<Operand>) -> Operand {
        let bank_len = self.linkage.bank_len;
        let (resource, offset, record) = match slot {
            ConstantPlace::Shared(offset) => (Resource::Shared(offset / bank_len), offset % bank_len, None),
            ConstantPlace::Record(offset) => (Resource::Records, offset, self.record),
        };
        let base = self.resource(resource);
        if record.is_none() && index.is_none() {
            return self.add(Expression::AccessIndex { base, index: offset });
        }
        let index = index.map(|expr| self.add(Expression::As { expr, target: naga::Scalar::U32 }));
        let offset = self.unsigned(offset);
        let index =
            record.into_iter().chain(index).fold(offset, |sum, term| self.binary(BinaryOperator::Add, term, sum));
        self.add(Expression::Access { base, index })
    }

    pub fn sample(&mut self, lookup: &Lookup) -> Operand {
        let binding = self.binding(lookup.sampler, lookup.target.dimension());
        let image = self.resource(Resource::Texture(binding));

        let (coordinate, array_index) = if lookup.target.is_array() {
            (self.swizzle(lookup.coordinates, &[0, 1]), Some(self.layer(lookup.coordinates)))
        } else {
            (self.value(lookup.coordinates), None)
        };
        let level = match lookup.lod {
            Lod::Texel(level) => {
                let [coordinate, level] = [coordinate, self.value(level)]
                    .map(|expr| self.add(Expression::As { expr, target: naga::Scalar::I32 }));
                return self.add(Expression::ImageLoad {
                    image,
                    coordinate,
                    array_index,
                    sample: None,
                    level: Some(level),
                });
            }
            Lod::Implicit => SampleLevel::Auto,
            Lod::Bias(bias) => SampleLevel::Bias(self.value(bias)),
            // Lowering leaves a comparison no other level. HLSL has this form only for comparisons.
            Lod::Level(_) if lookup.reference.is_some() => SampleLevel::Zero,
            Lod::Level(level) => SampleLevel::Exact(self.value(level)),
            Lod::Gradients(x, y) => SampleLevel::Gradient { x: self.value(x), y: self.value(y) },
        };
        let depth_ref = lookup.reference.map(|reference| self.value(reference));
        let offset = (lookup.offset != [0; 3]).then(|| {
            let texels = lookup.offset.into_iter().take(lookup.target.axes().into());
            self.literal(Literal::new(Scalar::Int, texels.map(|texels| i32::from(texels).cast_unsigned())))
        });
        let sampler = self.resource(Resource::Sampler(binding));
        let value = self.add(Expression::ImageSample {
            image,
            sampler,
            gather: None,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge: false,
        });
        if depth_ref.is_some() { self.add(Expression::Splat { size: naga::VectorSize::Quad, value }) } else { value }
    }

    /// max(0, floor(layer + ½)). The sampler clamps it from above.
    fn layer(&mut self, coordinates: Id) -> Operand {
        let layer = self.swizzle(coordinates, &[2]);
        let half = self.literal(0.5.into());
        let zero = self.literal(0.0.into());
        let rounded = self.binary(BinaryOperator::Add, layer, half);
        let expr = self.math(MathFunction::Max, &[rounded, zero]);
        self.add(Expression::As { expr, target: naga::Scalar::I32 })
    }

    pub fn fetch(&mut self, sampler: SamplerId, position: Id) -> Operand {
        let binding = self.binding(sampler, ViewDimension::D2);
        let coordinate = self.value(position);
        let sample = self.sample_index.filter(|_| binding.multisampled);
        if let Some(layer) = binding.spill_layer {
            return self.spilled_texel(layer, coordinate, sample);
        }
        let image = self.resource(Resource::Texture(binding));
        let level = sample.is_none().then(|| self.literal(0.into()));
        self.add(Expression::ImageLoad { image, coordinate, array_index: None, sample, level })
    }

    fn binding(&self, id: SamplerId, dimension: ViewDimension) -> SamplerBinding {
        let matches = |binding: &&SamplerBinding| binding.id == id && binding.target.dimension() == dimension;
        *self.linkage.samplers.iter().find(matches).expect("lowering binds every sampler")
    }

    pub fn resource(&mut self, resource: Resource) -> Operand {
        if let Some(&declared) = self.resources.get(&resource) {
            return declared;
        }
        let (name, binding, ty) = match resource {
            Resource::Shared(bank) => {
                let name = if bank == 0 { "constants".into() } else { format!("constants{bank}") };
                (name, Interface::shared_binding(bank), self.array_type(Type::VEC4, self.constants_in(bank)))
            }
            Resource::Vertices => ("vertices".into(), 0, self.vertices_type()),
            Resource::Spill => ("spill".into(), Interface::SPILL_BINDING, self.add_type(SPILL_TYPE)),
            Resource::Records => {
                ("records".into(), Interface::RECORD_BINDING, self.array_type(Type::VEC4, Interface::MAX_CONSTANTS))
            }
            Resource::Texture(binding) => {
                (format!("texture_{:?}", binding.id), binding.texture_binding, self.add_type(image_type(binding)))
            }
            Resource::Sampler(binding) => {
                let ty = self.add_type(TypeInner::Sampler { comparison: binding.kind == SampleKind::Comparison });
                (format!("sampler_{:?}", binding.id), binding.sampler_binding, ty)
            }
        };
        let (space, group) = match resource {
            Resource::Shared(_) | Resource::Records => (AddressSpace::Uniform, Interface::CONSTANT_GROUP),
            Resource::Vertices => (AddressSpace::Storage { access: StorageAccess::LOAD }, Interface::VERTEX_GROUP),
            Resource::Texture(_) | Resource::Sampler(_) | Resource::Spill => {
                (AddressSpace::Handle, Interface::TEXTURE_GROUP)
            }
        };
        let global = naga::GlobalVariable {
            name: Some(super::stage_io::identifier(&name)),
            space,
            binding: Some(naga::ResourceBinding { group, binding }),
            ty,
            init: None,
            memory_decorations: naga::MemoryDecorations::empty(),
        };
        let global = self.module.global_variables.append(global, naga::Span::UNDEFINED);
        let declared = self.add(Expression::GlobalVariable(global));
        self.resources.insert(resource, declared);
        declared
    }
}

fn image_type(binding: SamplerBinding) -> TypeInner {
    let dim = match binding.target.dimension() {
        ViewDimension::D2 | ViewDimension::D2Array => ImageDimension::D2,
        ViewDimension::D3 => ImageDimension::D3,
        ViewDimension::Cube => ImageDimension::Cube,
    };
    let class = match binding.kind {
        SampleKind::Comparison => ImageClass::Depth { multi: false },
        _ => ImageClass::Sampled { kind: naga::ScalarKind::Float, multi: binding.multisampled },
    };
    TypeInner::Image { dim, arrayed: binding.target.is_array(), class }
}
