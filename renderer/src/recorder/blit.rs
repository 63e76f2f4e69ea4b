//! Copies, blits and mipmaps: a plain copy where wgpu has one, and otherwise a draw.

use std::ops::Range;

use super::{Purpose, Recorder};
use crate::builtin::{Fill, FillKey};
use crate::resource::TargetLayout;
use crate::submit::{Op, Pass, Step};
use crate::{
    Aspect, Blit, Channel, ColorMask, Corners, Filter, Format, Image, Light, Rect, Target, TexelMove, Texture,
};

/// The most draws in a pass of [`Recorder::scatter`], so that a batch can end between passes.
const MOST_MOVES: usize = 4096;

impl Recorder {
    /// Copies every aspect that both images hold, unscaled and clipped to both. Blocks copy only to the same format.
    pub fn copy(&mut self, source: &Image, from: Rect, destination: &Image, to: [i32; 2]) {
        self.back_up_copy(source, from, destination, to);
        self.make_room();
        self.copy_unflushed(source, from, destination, to);
    }

    /// Carries out a blit.
    pub fn blit(&mut self, blit: &Blit<'_>) {
        blit.destination.texture.note_drawn();
        self.make_room();
        self.blit_unflushed(blit);
    }

    /// Copies single texels, with the conversions that `blit` asks for and in place of its areas. The destination is
    /// another image than the source, holds colours, and is made to be drawn to. A depth is read as red.
    pub fn scatter(&mut self, blit: &Blit<'_>, moves: &[TexelMove]) {
        let texel = |[x, y]: [u32; 2]| Rect::new(x as i32, y as i32, 1, 1).into();
        let mapping = |&TexelMove { from, to }| Mapping::of(&Blit { from: texel(from), to: texel(to), ..*blit });
        blit.destination.texture.note_drawn();
        for moves in moves.chunks(MOST_MOVES) {
            self.make_room();
            self.draw_areas(blit, moves.iter().filter_map(mapping));
        }
    }

    /// Fills the rest of `levels` from the first, in `layers` (a 3D texture ignores them). Blocks are left as they are.
    pub fn generate_mipmaps(&mut self, texture: &Texture, levels: Range<u32>, layers: Range<u32>, light: Light) {
        if !texture.description().format.is_compressed() {
            self.back_up_mipmaps(texture, levels.clone(), layers.clone(), light);
            self.draw_mipmaps(texture, levels, layers, light);
        }
    }

    /// The part of [`Self::generate_mipmaps`] that goes to the GPU.
    pub(super) fn draw_mipmaps(&mut self, texture: &Texture, levels: Range<u32>, layers: Range<u32>, light: Light) {
        let description = texture.description();
        let Some(aspect) = description.format.aspects().next() else { return };
        for level in levels.start + 1..levels.end.min(description.levels) {
            let count = description.layers_at(level);
            for layer in description.reduced_layers(level, layers.clone()) {
                self.make_room();
                let source = texture.image(level - 1, layer);
                let destination = texture.image(level, layer);
                let blit = Blit::new(&source, source.rect(), &destination, destination.rect(), aspect);
                let blit = Blit { filter: Filter::Linear, light, ..blit };
                let Some(mapping) = Mapping::of(&blit) else { return };
                let slice = (layer as f32 + 0.5) / count as f32;
                self.draw_blit(&blit, &Mapping { slice, ..mapping });
            }
        }
    }

    pub(super) fn copy_unflushed(&mut self, source: &Image, from: Rect, destination: &Image, [x, y]: [i32; 2]) {
        let to = Rect { x, y, ..from };
        // Depth, stencil and samples copy only as whole images, and blocks only by copying.
        let is_whole = from == source.rect() && to == destination.rect() && source.samples() == destination.samples();
        if source.format() == destination.format()
            && (is_whole || source.format().is_compressed())
            && !source.aliases(destination)
        {
            return self.push_copy(source, from, destination, to);
        }
        for aspect in source.format().aspects().filter(|&aspect| destination.format().has(aspect)) {
            self.blit_unflushed(&Blit::new(source, from, destination, to, aspect));
        }
    }

    pub(super) fn blit_unflushed(&mut self, blit: &Blit<'_>) {
        let &Blit { source, destination, aspect, .. } = blit;
        let Some(mapping) = Mapping::of(blit).filter(|_| !destination.format().is_compressed()) else { return };
        if source.aliases(destination) {
            let Some(copy) = self.scratch.flat(Purpose::Overlap, source.format(), source.size(), source.samples())
            else {
                return;
            };
            let read = mapping.footprint().intersection(source.rect());
            self.blit_unflushed(&Blit::new(source, read, &copy, read, aspect));
            self.blit_unflushed(&Blit { source: &copy, ..*blit });
        } else if let Some(from) = mapping.unscaled_source().filter(|_| blit.keeps_bits()) {
            self.push_copy(source, from, destination, mapping.area);
        } else if blit.is_plain_resolve(&mapping) {
            self.resolve(blit);
        } else {
            let filter = if aspect == Aspect::Color { blit.filter } else { Filter::Nearest };
            self.draw_blit(&Blit { filter, ..*blit }, &mapping);
        }
    }

    /// An unscaled blit of colours from one of the source's samples, and not their average.
    pub(super) fn blit_sample(&mut self, blit: &Blit<'_>, sample: u32) {
        if let Some(mapping) = Mapping::of(blit) {
            let sample = (blit.source.samples() > 1).then_some(sample);
            self.draw_blit(blit, &Mapping { sample, ..mapping });
        }
    }

    /// Averages the samples at the end of the pass that drew them, if that is still open. A tile-based GPU then need not
    /// load them again.
    fn resolve(&mut self, &Blit { source, destination, light, .. }: &Blit<'_>) {
        let follows_drawing =
            self.pass.as_ref().is_some_and(|pass| pass.changes(&source.texture) && !pass.uses(&destination.texture));
        let resolving = Pass { resolved: Some(destination.clone()), ..Pass::new(Target::of(source).in_light(light)) };
        self.push_step(Step::Pass(Box::new(resolving)), Some(&source.texture), Some(&destination.texture));
        if follows_drawing
            && let [.., Step::Pass(drawing), Step::Pass(resolving)] = &mut self.batch.steps[..]
            && drawing.resolved.is_none()
            && let [Some(drawn), Some(read)] = [&drawing.target.colors[0], &resolving.target.colors[0]]
            && drawn.image == read.image
            && drawn.converts_srgb() == read.converts_srgb()
        {
            drawing.resolved = resolving.resolved.take();
            self.batch.steps.pop();
        }
    }

    fn push_copy(&mut self, source: &Image, from: Rect, destination: &Image, to: Rect) {
        let step = Step::Copy { source: source.clone(), from, destination: destination.clone(), to };
        self.push_step(step, Some(&source.texture), Some(&destination.texture));
    }

    fn draw_blit(&mut self, blit: &Blit<'_>, mapping: &Mapping) -> Option<()> {
        let &Blit { source, destination, aspect, .. } = blit;
        if !destination.is_attachable() {
            return self.draw_blit_to_stand_in(blit, mapping);
        }
        let fill = match mapping.sample {
            Some(_) => Fill::ColorOfOneSample,
            None => blit.fill(self.device.can_filter(source.format())),
        };
        let mut pass = Pass::new(Target::of(destination).in_light(blit.light));
        let key = FillKey::new(fill, TargetLayout::of(&pass.target, None));
        pass.ops.extend(self.area_ops(mapping));

        let builtins = &self.device.builtins;
        let draw = |key: FillKey, instance| {
            Some([Op::Pipeline(builtins.fill(&key)?), blit.source_op(fill), Op::Fill { instance }])
        };
        // Stencil is read back as a red colour.
        let written = if destination.format().has(aspect) { aspect } else { Aspect::Color };
        match written {
            Aspect::Color => pass.ops.extend(draw(blit.with_colors(key), 0)?),
            Aspect::Depth => pass.ops.extend(draw(FillKey { depth_write: true, ..key }, 0)?),
            // A shader cannot give a stencil value. Zero every bit, then set each one where the source has it.
            Aspect::Stencil => {
                let zero = builtins.fill(&FillKey { fill: Fill::Clear, stencil_mask: blit.stencil_mask, ..key })?;
                pass.ops.extend([Op::Pipeline(zero), Op::Fill { instance: 0 }, Op::StencilReference(u8::MAX)]);
                for bit in (0..u8::BITS).filter(|bit| blit.stencil_mask >> bit & 1 != 0) {
                    pass.ops.extend(draw(FillKey { stencil_mask: 1 << bit, ..key }, bit)?);
                }
            }
        }
        self.push_step(Step::Pass(Box::new(pass)), Some(&source.texture), Some(&destination.texture));
        Some(())
    }

    /// Draws the colours of several areas, in one pass.
    fn draw_areas(&mut self, blit: &Blit<'_>, mappings: impl Iterator<Item = Mapping>) -> Option<()> {
        let &Blit { source, destination, .. } = blit;
        let mut pass = Pass::new(Target::of(destination).in_light(blit.light));
        let fill = blit.fill(self.device.can_filter(source.format()));
        let key = FillKey::new(fill, TargetLayout::of(&pass.target, None));
        pass.ops.extend([Op::Pipeline(self.device.builtins.fill(&blit.with_colors(key))?), blit.source_op(fill)]);
        for mapping in mappings {
            pass.ops.extend(self.area_ops(&mapping));
            pass.ops.push(Op::Fill { instance: 0 });
        }
        self.push_step(Step::Pass(Box::new(pass)), Some(&source.texture), Some(&destination.texture));
        Some(())
    }

    /// The ops that say which pixels a fill covers, and where they come from.
    fn area_ops(&mut self, mapping: &Mapping) -> [Op; 3] {
        let viewport = Op::Viewport { rect: mapping.area, depth_range: [0.0, 1.0] };
        [viewport, Op::Scissor(mapping.area), self.batch.streams.fill_parameters(mapping.parameters())]
    }

    fn draw_blit_to_stand_in(&mut self, blit: &Blit<'_>, mapping: &Mapping) -> Option<()> {
        let destination = blit.destination;
        // Closing a pass can take blits of its own, which must not use the stand-in while it holds this one's result.
        if self.pass.as_ref().is_some_and(|pass| pass.uses(&destination.texture)) {
            self.close_pass();
        }
        let stand_in = self.scratch.flat(Purpose::BlitStandIn, destination.format(), destination.size(), 1)?;
        if blit.color_mask != ColorMask::all() {
            self.push_copy(destination, mapping.area, &stand_in, mapping.area);
        }
        self.draw_blit(&Blit { destination: &stand_in, ..*blit }, mapping)?;
        self.push_copy(&stand_in, mapping.area, destination, mapping.area);
        Some(())
    }
}

impl Blit<'_> {
    /// Whether, unscaled, it is a copy that wgpu can make of part of an image.
    fn keeps_bits(&self) -> bool {
        self.keeps_colors() && [self.source, self.destination].map(Image::samples) == [1, 1]
    }

    /// Whether it averages the samples of a whole image, which a GPU does without a shader, and from compressed samples.
    fn is_plain_resolve(&self, mapping: &Mapping) -> bool {
        let Self { source, destination, .. } = self;
        // Every back end can resolve these.
        let is_resolvable = matches!(source.format(), Format::Rgba8 | Format::Rgba8Srgb | Format::Rgb10A2);
        let is_whole = mapping.unscaled_source() == Some(source.rect()) && mapping.area == destination.rect();
        let is_target = destination.samples() == 1 && destination.is_attachable() && destination.slice().is_none();
        source.samples() > 1 && is_resolvable && is_whole && is_target && self.keeps_colors()
    }

    /// Whether colours go from one image to the other with no conversion.
    fn keeps_colors(&self) -> bool {
        self.aspect == Aspect::Color
            && self.source.format().stored() == self.destination.format().stored()
            && self.light.converts(self.source) == self.light.converts(self.destination)
            && self.swizzle == Channel::IDENTITY
            && self.color_mask == ColorMask::all()
    }

    /// `key`, for a pipeline that writes the blit's colours.
    fn with_colors(&self, key: FillKey) -> FillKey {
        FillKey { swizzle: self.swizzle, color_masks: key.color_masks.map(|_| self.color_mask), ..key }
    }

    /// The op that gives the source to a pipeline of `fill`.
    fn source_op(&self, fill: Fill) -> Op {
        let format = self.source.format();
        // Depth and stencil are uploaded as a red colour, and depth is spilled as one.
        let aspect = if format.has(self.aspect) { Some(self.aspect) } else { format.aspects().next() };
        let filter = fill.has_sampler().then_some(self.filter);
        Op::Source { image: self.source.clone(), aspect, decode_srgb: self.light.converts(self.source), filter }
    }

    fn fill(&self, filterable: bool) -> Fill {
        let multisampled = self.source.samples() > 1;
        let is_volume = self.source.slice().is_some();
        let is_to_color = self.destination.format().has(Aspect::Color);
        match (self.aspect, self.filter) {
            (Aspect::Color, _) if multisampled && self.destination.samples() > 1 => Fill::ColorSample,
            (Aspect::Color, _) if multisampled => Fill::ColorResolved,
            (Aspect::Color, _) if is_volume && filterable => Fill::ColorVolume,
            (Aspect::Color, Filter::Linear) if is_volume => Fill::VolumeWeighed,
            (Aspect::Color, Filter::Nearest) if is_volume => Fill::VolumeNearest,
            (Aspect::Color, Filter::Linear) if filterable => Fill::ColorFiltered,
            (Aspect::Color, Filter::Linear) => Fill::ColorWeighed,
            (Aspect::Color, Filter::Nearest) => Fill::ColorNearest,
            (Aspect::Depth, _) if multisampled => Fill::DepthSample,
            (Aspect::Depth, Filter::Linear) => Fill::DepthFiltered,
            (Aspect::Depth, Filter::Nearest) => Fill::DepthNearest,
            (Aspect::Stencil, _) if self.source.format().has(Aspect::Color) => Fill::StencilOfRed,
            (Aspect::Stencil, _) if is_to_color && multisampled => Fill::RedOfStencilSample,
            (Aspect::Stencil, _) if is_to_color => Fill::RedOfStencil,
            (Aspect::Stencil, _) if multisampled => Fill::StencilSample,
            (Aspect::Stencil, _) => Fill::StencilNearest,
        }
    }
}

/// Where each pixel of a blit's result comes from.
#[derive(Clone, Copy)]
struct Mapping {
    /// The destination's pixels that change.
    area: Rect,
    /// Where the centre of the first of them lies in the source.
    origin: [f64; 2],
    /// How far apart their centres lie in the source.
    scale: [f64; 2],
    /// The texture coordinate r in a 3D source.
    slice: f32,
    /// Set if only this one of the source's samples is read.
    sample: Option<u32>,
}

impl Mapping {
    /// `None` if no pixel changes.
    fn of(blit: &Blit<'_>) -> Option<Self> {
        let Corners(from) = blit.from;
        let Corners(to) = blit.to;
        let scale = [0, 1].map(|axis| (from[axis + 2] - from[axis]) / (to[axis + 2] - to[axis]));
        if !scale.iter().all(|scale| scale.is_normal()) {
            return None;
        }
        // The pixels whose centres lie within `to`, and come from within the source image.
        let [columns, rows] = [0, 1].map(|axis| {
            let [a, b] =
                [0, blit.source.size()[axis]].map(|edge| to[axis] + (f64::from(edge) - from[axis]) / scale[axis]);
            let edges = [a.min(b).max(to[axis].min(to[axis + 2])), a.max(b).min(to[axis].max(to[axis + 2]))];
            let [start, end] =
                edges.map(|edge| (edge - 0.5).ceil().clamp(0.0, blit.destination.size()[axis].into()) as i32);
            start..end
        });
        let area = Rect::new(columns.start, rows.start, columns.len() as u32, rows.len() as u32).clipped(blit.scissor);
        let origin = [0, 1].map(|axis| from[axis] + (f64::from([area.x, area.y][axis]) + 0.5 - to[axis]) * scale[axis]);
        let slices = blit.source.texture.description().layers_at(blit.source.level);
        let slice = (blit.source.layer as f32 + 0.5) / slices as f32;
        (!area.is_empty()).then_some(Self { area, origin, scale, slice, sample: None })
    }

    /// The source's pixels, if each lands on exactly one of the destination's.
    fn unscaled_source(&self) -> Option<Rect> {
        let [x, y] = self.origin.map(|centre| centre - 0.5);
        let is_unscaled = self.scale == [1.0; 2] && x.fract() == 0.0 && y.fract() == 0.0;
        is_unscaled.then_some(Rect { x: x as i32, y: y as i32, ..self.area })
    }

    /// The source's pixels that any filter can read.
    fn footprint(&self) -> Rect {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let reach = f64::from(self.area.size()[axis] - 1) * self.scale[axis];
            ((self.origin[axis] + reach.min(0.0)) as i32 - 1, reach.abs() as u32 + 4)
        });
        Rect { x, y, width, height }
    }

    /// The inputs of `fill.wgsl`.
    fn parameters(&self) -> [[f32; 4]; 2] {
        let [sx, sy] = self.scale;
        let [ox, oy] = self.origin;
        let sample = self.sample.unwrap_or(0) as f32;
        [[sx, sy, ox, oy].map(|value| value as f32), [self.area.x as f32, self.area.y as f32, self.slice, sample]]
    }
}
