//! Blits that scale, bias and map their pixels on the way.

use super::{Purpose, Recorder};
use crate::builtin::{Fill, FillKey};
use crate::resource::TargetLayout;
use crate::submit::{Op, Pass, Step};
use crate::{Aspect, Blit, ColorMask, CurveOutput, Curves, Format, Image, Target, Vec4};

impl Recorder {
    /// Carries out a blit that covers its destination. The curves apply after its filter, and before its swizzle.
    pub fn blit_through(&mut self, blit: &Blit<'_>, curves: &Curves) {
        self.blit_through_scratch(blit, curves);
    }

    /// The pixels are first brought to one sample and to their final size, so that one shader serves every source.
    fn blit_through_scratch(&mut self, blit: &Blit<'_>, curves: &Curves) -> Option<()> {
        let &Blit { source, destination, aspect, .. } = blit;
        let (format_before, format_after) = match aspect {
            Aspect::Color => (source.format(), Format::Rgba32Float),
            Aspect::Depth => (Format::Depth32Float, Format::R32Float),
            Aspect::Stencil => (Format::R8, Format::R8),
        };
        let before = self.scratch.flat(Purpose::BeforeCurves, format_before, destination.size(), 1)?;
        let after = self.scratch.flat(Purpose::AfterCurves, format_after, destination.size(), 1)?;

        self.blit(&Blit { filter: blit.filter, ..Blit::new(source, blit.from, &before, blit.to, aspect) });
        self.draw_curves(&before, &after, curves)?;
        self.blit(&Blit { source: &after, from: blit.to, ..*blit });
        Some(())
    }

    fn draw_curves(&mut self, source: &Image, destination: &Image, curves: &Curves) -> Option<()> {
        let (fill, tables) = match &curves.output {
            CurveOutput::Unclamped => (Fill::CurvesUnclamped, None),
            CurveOutput::Clamped => (Fill::CurvesClamped, None),
            CurveOutput::Mapped(tables) => (Fill::CurvesMapped, Some(self.upload_tables(tables)?)),
        };
        let mut pass = Pass::new(Target::of(destination));
        let key = FillKey::new(fill, TargetLayout::of(&pass.target, None));
        let key = FillKey { color_masks: key.color_masks.map(|_| ColorMask::all()), ..key };
        let aspect = source.format().aspects().next();
        pass.ops.extend([
            Op::Pipeline(self.device.builtins.fill(&key)?),
            Op::Source { image: source.clone(), aspect, decode_srgb: false, filter: None },
            self.batch.streams.fill_parameters([curves.scale, curves.bias]),
        ]);
        pass.ops.extend(tables.map(Op::Tables));
        pass.ops.push(Op::Fill { instance: 0 });
        self.push_step(Step::Pass(Box::new(pass)), Some(&source.texture), Some(&destination.texture));
        Some(())
    }

    /// An image of the tables, as `fill.wgsl` lays them out.
    fn upload_tables(&mut self, tables: &[Vec<f32>; 4]) -> Option<Image> {
        let longest = tables.iter().map(Vec::len).max()?;
        let last_indices = tables.each_ref().map(|table| (table.len() - 1) as f32);
        let entries = (0..longest).map(|index| tables.each_ref().map(|table| table[index.min(table.len() - 1)]));
        let row: Vec<Vec4> = [last_indices].into_iter().chain(entries).collect();

        let image = self.scratch.flat(Purpose::CurveTables, Format::Rgba32Float, [row.len() as u32, 1], 1)?;
        self.write_texture(&image, Aspect::Color, image.rect(), bytemuck::cast_slice(&row));
        Some(image)
    }
}
