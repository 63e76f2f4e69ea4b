//! Drawing to more colours than one pass can hold.
//!
//! wgpu promises only 32 bytes of colour for each sample, and counts 8 for `Rgba8`. GL's eight draw buffers can need
//! four times that. Such a target is drawn in several passes that have the same ops, each with some of the colours.
//! All but one of them test a copy of the depth and stencil buffer, so each pass sees the same fragments.

use std::ops::Range;

use super::{Purpose, Recorder};
use crate::gpu::{Gpu, Handle};
use crate::resource::TargetLayout;
use crate::submit::{Op, Pass, Step};
use crate::{Format, MAX_COLOR_ATTACHMENTS, Target};

type Pipeline = Handle<wgpu::RenderPipeline>;

/// How a pass's colour attachments are shared out.
pub(super) struct Split {
    /// The locations that the pass itself keeps.
    own: Range<usize>,
    /// Empty if all of them fit.
    extra: Vec<ExtraPass>,
}

struct ExtraPass {
    locations: Range<usize>,
    /// Each pipeline in the pass's ops, and the one that takes its place here.
    pipelines: Vec<(Pipeline, Pipeline)>,
}

impl Split {
    pub fn new(gpu: &Gpu, target: &Target) -> Self {
        let formats = target.colors.each_ref().map(|color| color.as_ref().map(|color| color.image.format()));
        let own = longest_run(gpu, &formats, 0);
        let mut extra = Vec::new();
        let mut next = own.end;
        while next < MAX_COLOR_ATTACHMENTS {
            let locations = longest_run(gpu, &formats, next);
            next = locations.end;
            extra.push(ExtraPass { locations, pipelines: Vec::new() });
        }
        Self { own, extra }
    }

    /// Whether it takes only one pass.
    pub fn is_whole(&self) -> bool {
        self.extra.is_empty()
    }

    /// Has `make` find a pipeline for each pass's part of `layout`, and returns the op that sets them.
    #[inline]
    pub fn pipeline(&mut self, layout: &TargetLayout, make: impl Fn(&TargetLayout) -> Option<Pipeline>) -> Option<Op> {
        if self.is_whole() {
            return make(layout).map(Op::Pipeline);
        }
        let own = make(&layout.only(&self.own))?;
        for pass in self.extra.iter_mut().filter(|pass| pass.in_place_of(&own).is_none()) {
            pass.pipelines.push((own.clone(), make(&layout.only(&pass.locations))?));
        }
        Some(Op::Pipeline(own))
    }
}

impl ExtraPass {
    fn in_place_of(&self, own: &Pipeline) -> Option<&Pipeline> {
        self.pipelines.iter().find(|(known, _)| known == own).map(|(_, extra)| extra)
    }

    /// What it does for one of the pass's ops.
    fn op_for(&self, op: &Op) -> Option<Op> {
        match op {
            Op::Pipeline(own) => self.in_place_of(own).cloned().map(Op::Pipeline),
            // A query can be used only once, and every pass would count the same.
            Op::BeginQuery(_) | Op::EndQuery => None,
            other => Some(other.clone()),
        }
    }
}

/// The locations from `first` on whose attachments fit in one pass. Any one attachment does.
fn longest_run(gpu: &Gpu, formats: &[Option<Format>; MAX_COLOR_ATTACHMENTS], first: usize) -> Range<usize> {
    let fits = |&end: &usize| gpu.fits_attachments(formats[first..end].iter().flatten().copied());
    first..(first + 1..=MAX_COLOR_ATTACHMENTS).rfind(fits).unwrap_or(first + 1)
}

fn keep_colors(target: &mut Target, locations: &Range<usize>) {
    for (location, color) in target.colors.iter_mut().enumerate() {
        color.take_if(|_| !locations.contains(&location));
    }
}

impl Recorder {
    /// Adds the extra passes that `split` asks for, and takes their colours from `pass`, which is to follow them.
    pub(super) fn push_extra_passes(&mut self, split: &Split, pass: &mut Pass) {
        for extra in &split.extra {
            let mut target = pass.target.clone();
            keep_colors(&mut target, &extra.locations);
            if let Some(buffer) = &mut target.depth_stencil {
                let copy = self.scratch.flat(Purpose::ExtraPass, buffer.format(), buffer.size(), buffer.samples());
                let Some(copy) = copy else { continue };
                self.copy_unflushed(buffer, buffer.rect(), &copy, [0, 0]);
                *buffer = copy;
            }
            let ops = pass.ops.iter().filter_map(|op| extra.op_for(op)).collect();
            self.batch.steps.push(Step::Pass(Box::new(Pass { loads: pass.loads, ops, ..Pass::new(target) })));
        }
        keep_colors(&mut pass.target, &split.own);
    }
}
