//! The vertex buffers through which a pipeline feeds its shader.
//!
//! The first holds the vertices. If they have no record word, the second holds that word and the attributes that they
//! lack, with a row for each instance. A shader that draws segments then has the vertices once more, bound one vertex further on.

use afterglow_shader::{AttributeSet, Interface};
use serde::{Deserialize, Serialize};

use crate::VertexLayout;

pub(crate) const VERTICES_SLOT: u32 = 0;
pub(crate) const CONSTANTS_SLOT: u32 = 1;

/// The slot in which a shader that draws segments reads the next vertex.
pub(crate) fn next_vertices_slot(layout: VertexLayout) -> u32 {
    if layout.has_record() { VERTICES_SLOT + 1 } else { CONSTANTS_SLOT + 1 }
}

/// What a vertex stage reads. The fields are [`Interface`]'s.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct VertexInputs {
    pub attributes: AttributeSet,
    pub next_attributes: AttributeSet,
    pub pulled: AttributeSet,
}

pub(super) struct VertexBuffer {
    pub array_stride: u64,
    pub step_mode: wgpu::VertexStepMode,
    pub attributes: Vec<wgpu::VertexAttribute>,
}

impl VertexInputs {
    pub fn of(&Interface { attributes, next_attributes, pulled, .. }: &Interface) -> Self {
        Self { attributes, next_attributes, pulled }
    }

    /// The buffers that feed it from vertices of `layout`, in the order of their slots.
    pub(super) fn buffers(self, layout: VertexLayout) -> Vec<VertexBuffer> {
        let first_next_location = Interface::FIRST_ATTRIBUTE_LOCATION + self.attributes.len() as u32;
        let next = |layout: VertexLayout| layout.wgpu_attributes(self.next_attributes, first_next_location);
        let own = |layout: VertexLayout| {
            let attributes = layout.wgpu_attributes(self.attributes - self.pulled, Interface::FIRST_ATTRIBUTE_LOCATION);
            layout.wgpu_record().into_iter().chain(attributes)
        };
        let array_stride = layout.bytes(1) as u64;

        let step_mode = wgpu::VertexStepMode::Vertex;
        let mut buffers = vec![VertexBuffer { array_stride, step_mode, attributes: own(layout).collect() }];
        if !layout.has_record() {
            let constants = VertexLayout::constant(self.attributes - layout.attributes());
            buffers.push(VertexBuffer {
                array_stride: constants.bytes(1) as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: own(constants).chain(next(constants)).collect(),
            });
        }
        if !self.next_attributes.is_empty() {
            buffers.push(VertexBuffer { array_stride, step_mode, attributes: next(layout).collect() });
        }
        buffers
    }
}
