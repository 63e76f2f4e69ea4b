//! The open pass: keeping it going, and what has to happen around it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::counter::{Claim, CounterAreas};
use super::depth_stencil::Combined;
use super::split::Split;
use super::target_copy::TargetCopy;
use super::{Dirty, Purpose, Recorder};
use crate::gpu::Handle;
use crate::resource::TargetLayout;
use crate::submit::{Count, CountedArea, CountedBy, Loads, Op, Pass, PassState, QuerySegment, Step};
use crate::{Aspect, Blit, Channel, ColorAttachment, Format, Image, Mesh, Query, Rect, Target, Texture, Vec4};

/// A pass that is being recorded.
pub(super) struct OpenPass {
    pass: Box<Pass>,
    /// The target as it was asked for.
    requested: Target,
    layout: TargetLayout,
    /// Each attachment that is larger than the rest or was not made to be drawn to, and the image that stands in for it.
    stand_ins: Vec<(Image, Image)>,
    /// Set if depth and stencil are different images.
    combined: Option<Combined>,
    sampled: FxHashSet<Texture>,
    /// The latest [version](super::versions) of each sampled texture that has been uploaded to since.
    pub versions: FxHashMap<Texture, Texture>,
    pub target_copy: Option<TargetCopy>,
    /// The last op for each piece of state.
    bound: [Option<Op>; PassState::COUNT],
    /// The index of the query segment that draws add to.
    segment: Option<u32>,
    /// Where in the counter attachment each segment counts.
    counted: CounterAreas,
    split: Split,
}

impl OpenPass {
    /// Whether it draws to `target`.
    pub fn serves(&self, target: &Target) -> bool {
        self.requested == *target
    }

    /// Whether its counter attachment, if it has one, has room for a draw that makes `claim`.
    pub fn can_count(&self, claim: Claim) -> bool {
        let continues_segment = self.segment.is_some() && self.counted.last_grown_by(claim).is_some();
        self.layout.counter.is_none() || continues_segment || self.counted.free_channel(claim).is_some()
    }

    /// The blend colour that picks the counter attachment's channel for the segment in hand.
    pub fn counter_channel(&self) -> Option<Vec4> {
        self.segment.and(self.counted.0.last()).map(CountedArea::channel_weights)
    }

    /// The op that sets the pipeline which `make` finds for a layout.
    #[inline]
    pub fn pipeline(&mut self, make: impl Fn(&TargetLayout) -> Option<Handle<wgpu::RenderPipeline>>) -> Option<Op> {
        self.split.pipeline(&self.layout, make)
    }

    /// Whether its indices are drawn only once, so that they can be reordered.
    pub fn can_reorder(&self) -> bool {
        self.split.is_whole()
    }

    pub fn layout(&self) -> &TargetLayout {
        &self.layout
    }

    pub fn rect(&self) -> Rect {
        Rect::sized(self.pass.target.size)
    }

    pub fn len(&self) -> usize {
        self.pass.ops.len()
    }

    /// How the attachments start. Only a pass with no ops can still change that.
    pub fn loads(&mut self) -> &mut Loads {
        &mut self.pass.loads
    }

    /// Adds an op, unless it sets what is already in force.
    pub fn set(&mut self, op: Op) {
        if let Some(state) = op.state() {
            if self.bound[state as usize].as_ref() == Some(&op) {
                return;
            }
            self.bound[state as usize] = Some(op.clone());
        }
        self.pass.ops.push(op);
    }

    /// Adds a draw, as part of the last one if it follows on from it.
    #[inline]
    pub fn draw(&mut self, indices: Range<u32>) {
        match self.pass.ops.last_mut() {
            Some(Op::Draw(last)) if last.end == indices.start => last.end = indices.end,
            _ => self.pass.ops.push(Op::Draw(indices)),
        }
    }

    /// Adds any of the ops that draw.
    pub fn add_draw(&mut self, draw: Op) {
        match draw {
            Op::Draw(indices) => self.draw(indices),
            other => self.pass.ops.push(other),
        }
    }

    /// Whether it has drawn the vertices of `mesh`.
    pub fn draws(&self, mesh: &Mesh) -> bool {
        self.pass.ops.iter().any(|op| matches!(op, Op::Vertices { mesh: Some(drawn), .. } if drawn == mesh))
    }

    pub fn note_sampled(&mut self, texture: Texture) {
        self.sampled.insert(texture);
    }

    /// Makes the next draw count towards `query`. The pass [can count](Self::can_count) it.
    pub fn count(&mut self, query: &Query, claim: Claim, segments: &mut Vec<QuerySegment>) {
        let counted_by = if self.layout.counter.is_some() { CountedBy::Attachment } else { CountedBy::QuerySet };
        if self.segment.is_some() {
            if counted_by == CountedBy::QuerySet {
                return;
            }
            if let Some((grown, last)) = self.counted.last_grown_by(claim).zip(self.counted.0.last_mut()) {
                last.rect = grown;
                return;
            }
            self.pause_count();
        }
        let segment = segments.len() as u32;
        segments.push(QuerySegment::new(query, counted_by));
        self.segment = Some(segment);
        if counted_by == CountedBy::Attachment
            && let Some(channel) = self.counted.free_channel(claim)
        {
            self.counted.0.push(CountedArea { segment, channel, rect: claim.rect });
        }
        // Even wgpu's zero or not is of use: it spares a hidden object the adding up.
        self.pass.ops.push(Op::BeginQuery(segment));
    }

    /// Ends the segment in hand.
    pub fn pause_count(&mut self) {
        if self.segment.take().is_some() {
            self.pass.ops.push(Op::EndQuery);
        }
    }

    /// Whether it samples `texture`, or draws to it.
    pub fn uses(&self, texture: &Texture) -> bool {
        self.writes(texture) || self.samples(texture)
    }

    pub fn samples(&self, texture: &Texture) -> bool {
        self.sampled.contains(texture)
    }

    /// Whether `texture` has other contents after it than before it.
    pub fn changes(&self, texture: &Texture) -> bool {
        self.writes(texture) || self.versions.contains_key(texture)
    }

    /// Whether it draws to `texture`.
    pub fn writes(&self, texture: &Texture) -> bool {
        self.requested.images().any(|image| image.texture == *texture)
    }
}

impl Recorder {
    /// Opens a pass, with a counter attachment if `counter` gives its location. No pass may be open.
    pub(super) fn open_pass(&mut self, requested: &Target, counter: Option<u8>) -> Option<()> {
        if !self.device.can_draw_to(requested) {
            return None;
        }
        let sizes = requested.images().map(Image::size);
        let size = sizes.reduce(|[a, b], [c, d]| [a.min(c), b.min(d)]).unwrap_or(requested.size);
        let samples = requested.samples();
        let mut target = Target { size, ..requested.clone() };

        let mut combined = None;
        if let Some((depth, stencil)) = target.depth_stencil.clone().zip(target.separate_stencil.take()) {
            target.depth_stencil = Some(combined.insert(self.combine(&depth, &stencil, size)?).image.clone());
        }

        // wgpu wants attachments of one size.
        let needs_stand_in = |image: &Image| image.size() != size || !image.is_attachable();
        let mut stand_ins = Vec::new();
        let colors = target.colors.iter_mut().flatten().map(|color| &mut color.image);
        for (image, number) in colors.chain(&mut target.depth_stencil).zip(0..).filter(|(it, _)| needs_stand_in(it)) {
            let stand_in = self.scratch.flat(Purpose::StandIn(number), image.format(), size, samples)?;
            self.copy_unflushed(image, stand_in.rect(), &stand_in, [0, 0]);
            stand_ins.push((std::mem::replace(image, stand_in.clone()), stand_in));
        }

        let mut loads = Loads::default();
        if let Some(location) = counter.map(usize::from) {
            let image = self.scratch.flat(Purpose::Counter, self.device.counter_format(), size, samples)?;
            target.colors[location] = Some(ColorAttachment::new(image));
            loads.colors[location] = Some([0.0; 4]);
        }
        // It also wants at least one.
        if target.images().next().is_none() {
            let image = self.scratch.flat(Purpose::StandIn(0), Format::R8, size, samples)?;
            target.colors[0] = Some(ColorAttachment { expansion: [Channel::Zero; 4], ..ColorAttachment::new(image) });
        }

        self.pass = Some(OpenPass {
            layout: TargetLayout::of(&target, counter),
            split: Split::new(&self.device.gpu, &target),
            pass: Box::new(Pass { loads, ..Pass::new(target) }),
            requested: requested.clone(),
            stand_ins,
            combined,
            sampled: FxHashSet::default(),
            versions: FxHashMap::default(),
            target_copy: None,
            bound: Default::default(),
            segment: None,
            counted: CounterAreas::default(),
        });
        self.dirty = Dirty::all();
        Some(())
    }

    pub(super) fn close_pass(&mut self) {
        let Some(mut open) = self.pass.take() else { return };
        self.dirty = Dirty::all();
        open.pause_count();
        let OpenPass { mut pass, requested, layout, stand_ins, combined, sampled, versions, counted, split, .. } = open;
        if pass.ops.is_empty() && pass.loads == Loads::default() {
            combined.into_iter().for_each(|combined| self.separate(combined, false));
            return;
        }
        let counter = layout.counter.and_then(|location| pass.target.colors[usize::from(location)].clone());
        let has_draws = !pass.ops.is_empty();
        let area = Rect::sized(pass.target.size);
        self.closed_ops += pass.ops.len();
        self.batch.textures.extend(sampled);
        requested.images().for_each(|image| self.note_write(&image.texture));
        self.push_extra_passes(&split, &mut pass);
        self.batch.steps.push(Step::Pass(pass));
        self.settle_versions(versions);
        if let Some(counter) = counter.filter(|_| !counted.0.is_empty()) {
            let count = Count::new(counter.image, counted.0, &mut self.batch.streams);
            self.batch.steps.push(Step::Count(count));
        }
        for (image, stand_in) in stand_ins {
            self.copy_unflushed(&stand_in, area, &image, [0, 0]);
        }
        combined.into_iter().for_each(|combined| self.separate(combined, true));
        for attachment in requested.colors.iter().flatten().filter(|it| has_draws && it.spreads_red()) {
            self.spread_red(attachment, area);
        }
    }

    /// Blending cannot keep the channels of a luminance equal, so draws change only red, and the copies follow here.
    fn spread_red(&mut self, ColorAttachment { image, expansion, .. }: &ColorAttachment, area: Rect) {
        if let Some(drawn) = self.scratch.flat(Purpose::Spread, image.format(), area.size(), image.samples()) {
            self.copy_unflushed(image, area, &drawn, [0, 0]);
            self.blit_unflushed(&Blit { swizzle: *expansion, ..Blit::new(&drawn, area, image, area, Aspect::Color) });
        }
    }

    /// Adds a step. It goes ahead of the open pass, unless that would change what either of them sees.
    pub(super) fn push_step(&mut self, step: Step, reads: Option<&Texture>, writes: Option<&Texture>) {
        let conflicts = |pass: &OpenPass| {
            reads.is_some_and(|texture| pass.changes(texture)) || writes.is_some_and(|texture| pass.uses(texture))
        };
        if self.pass.as_ref().is_some_and(conflicts) {
            self.close_pass();
        }
        self.batch.textures.extend(reads.cloned());
        writes.into_iter().for_each(|texture| self.note_write(texture));
        self.batch.steps.push(step);
    }

    fn note_write(&mut self, texture: &Texture) {
        texture.note_write();
        self.batch.textures.insert(texture.clone());
    }
}
