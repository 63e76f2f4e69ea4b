//! The texture object that contexts share (section 3.8.12).

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use afterglow_renderer::Recorder;
use parking_lot::Mutex;

use super::{
    CompleteTexture, ImageShape, Levels, Palette, SamplerObject, TargetRules, TextureParameters, TextureTarget,
};
use crate::base::{Result, SamplingOverrides};
use crate::objects::LogicalBuffer;

/// A texture. Code that caches something about it compares [`Self::generation`] to see whether that still holds, which
/// takes no lock.
#[derive(Debug)]
pub(crate) struct TextureObject {
    name: u32,
    target: TextureTarget,
    generation: AtomicU64,
    deleted: AtomicBool,
    contents: Mutex<TextureContents>,
}

#[derive(Debug)]
pub(crate) struct TextureContents {
    target: TextureTarget,
    pub parameters: TextureParameters,
    pub levels: Levels,
    /// Its own palette, once it has been given one.
    pub palette: Option<Arc<Palette>>,
    /// Whether the levels below the base were last derived from it, and so have no indices of their own.
    has_derived_levels: bool,
    /// How many levels it has, if `glTexStorage` has fixed its images' shapes.
    immutable_levels: Option<u32>,
    /// What draws have found out since the last change, oldest first.
    checked: Vec<Checked>,
}

/// How many sets of parameters a texture remembers. Programs read one texture through a few samplers by turns.
const MOST_CHECKED: usize = 8;

/// A texture as it is with its own parameters, or with a sampler's.
#[derive(Debug)]
struct Checked {
    parameters: TextureParameters,
    /// `None` if it is incomplete.
    complete: Option<Arc<CompleteTexture>>,
}

impl TextureObject {
    pub(super) fn new(name: u32, target: TextureTarget) -> Arc<Self> {
        let contents = TextureContents {
            target,
            parameters: TextureParameters::new(target),
            levels: Levels::new(target),
            palette: None,
            has_derived_levels: false,
            immutable_levels: None,
            checked: Vec::new(),
        };
        Arc::new(Self { name, target, generation: 0.into(), deleted: false.into(), contents: contents.into() })
    }

    pub fn name(&self) -> u32 {
        self.name
    }

    pub fn target(&self) -> TextureTarget {
        self.target
    }

    /// A number that changes when a parameter does, or an image's shape, place or border. Other texels leave it alone.
    #[inline]
    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::Relaxed)
    }

    /// Whether its name is gone. It lives on while another context has it bound or attached.
    #[inline]
    pub fn is_deleted(&self) -> bool {
        self.deleted.load(Ordering::Relaxed)
    }

    pub fn mark_deleted(&self) {
        self.deleted.store(true, Ordering::Relaxed);
    }

    /// The contents, to read. Changes go through [`Self::edit`].
    pub fn lock(&self) -> impl std::ops::Deref<Target = TextureContents> {
        self.contents.lock()
    }

    /// Runs `edit`, and starts a new generation if that changed more than texels.
    pub fn edit<T>(&self, edit: impl FnOnce(&mut TextureContents) -> T) -> T {
        let mut contents = self.contents.lock();
        let before = (contents.parameters, contents.levels.changes());
        let result = edit(&mut contents);
        if before != (contents.parameters, contents.levels.changes()) {
            self.next_generation(&mut contents);
        }
        result
    }

    fn next_generation(&self, contents: &mut TextureContents) {
        contents.checked.clear();
        self.generation.fetch_add(1, Ordering::Relaxed);
    }

    /// What a draw takes from the texture, if it is complete, with the generation for which that holds.
    pub(super) fn complete(
        &self,
        sampler: Option<&SamplerObject>,
        overrides: SamplingOverrides,
        recorder: &mut Recorder,
    ) -> Result<(u64, Option<Arc<CompleteTexture>>)> {
        let mut contents = self.contents.lock();
        let own = contents.effective_parameters();
        let parameters = sampler.map_or(own, |sampler| sampler.applied_to(self.target, &own));
        let complete = match contents.checked.iter().find(|checked| checked.parameters == parameters) {
            Some(checked) => checked.complete.clone(),
            None => self.check_completeness(&mut contents, parameters, overrides, recorder)?,
        };
        Ok((self.generation(), complete))
    }

    /// Finds out whether the texture is complete, gathers its images into one storage if so, and keeps the answer.
    ///
    /// Another context can draw from the images' new place at once, and since the program has changed nothing, it has
    /// no reason to flush first. So the copies must not wait in `recorder`'s batch. They are published ahead of it, or,
    /// if they have to follow work in the batch that uses the images, the batch is flushed.
    fn check_completeness(
        &self,
        contents: &mut TextureContents,
        parameters: TextureParameters,
        overrides: SamplingOverrides,
        recorder: &mut Recorder,
    ) -> Result<Option<Arc<CompleteTexture>>> {
        let levels = &mut contents.levels;
        let before = levels.changes();
        let is_in_use = levels.are_used_by(recorder);
        let mut gather =
            |recorder: &mut Recorder| CompleteTexture::new(self.target, &parameters, overrides, levels, recorder);
        let complete = if is_in_use { gather(recorder) } else { recorder.publish(gather) };

        // Even a failure may have moved some of the images.
        if before != levels.changes() {
            if is_in_use {
                recorder.flush();
            }
            self.next_generation(contents);
        }

        let complete = complete?.map(Arc::new);
        if contents.checked.len() == MOST_CHECKED {
            contents.checked.remove(0);
        }
        contents.checked.push(Checked { parameters, complete: complete.clone() });
        Ok(complete)
    }

    /// A layer, slice or face of a level, unless it is missing, empty or compressed.
    pub fn attachment(&self, level: u32, layer: u32) -> Option<LogicalBuffer> {
        let (face, layer) = if self.target == TextureTarget::Cube { (layer, 0) } else { (0, layer) };
        let contents = self.contents.lock();
        let image = contents.levels.get(face, level)?;
        let ImageShape { format, extent, .. } = image.shape;
        let [width, height, layers] = self.target.in_storage(extent.into());
        let place = image.place().filter(|_| layer < layers && !format.is_compressed())?;
        Some(LogicalBuffer { image: place.layer(layer), format, size: [width, height], scale: 1 })
    }
}

impl TextureContents {
    pub fn is_immutable(&self) -> bool {
        self.immutable_levels.is_some()
    }

    pub fn require_mutable(&self) -> Result {
        if self.is_immutable() {
            return Err(invalid_operation!("glTexStorage has fixed the texture's format and size"));
        }
        Ok(())
    }

    /// Replaces every image with a mipmap of `levels` levels and unspecified texels, whose shapes cannot change again.
    pub fn make_immutable(&mut self, recorder: &mut Recorder, base: ImageShape, levels: u32) -> Result {
        self.require_mutable()?;
        self.levels.clear();
        for level in 0..levels {
            for face in 0..self.target.faces() {
                self.levels.define(recorder, face, level, base.minified(self.target, level), levels > 1)?;
                self.levels.get(face, level).inspect(|image| image.blank(recorder));
            }
        }
        self.immutable_levels = Some(levels);
        Ok(())
    }

    /// The parameters, with the range of levels kept to those that an immutable texture has.
    pub fn effective_parameters(&self) -> TextureParameters {
        let Some(levels) = self.immutable_levels else { return self.parameters };
        let base_level = self.parameters.base_level.min(levels - 1);
        TextureParameters {
            base_level,
            max_level: self.parameters.max_level.clamp(base_level, levels - 1),
            ..self.parameters
        }
    }

    /// Defines an image with unspecified texels, and says whether it differs from the one that it replaces.
    pub fn define(&mut self, recorder: &Recorder, face: u32, level: u32, shape: ImageShape) -> Result<bool> {
        self.require_mutable()?;
        self.has_derived_levels = false;
        if self.parameters.generate_mipmap {
            self.levels.expect_drawing();
        }
        let mipmapped = self.parameters.min_filter.uses_mipmaps() || self.parameters.generate_mipmap;
        self.levels.define(recorder, face, level, shape, mipmapped)
    }

    /// Gives the paletted images the colours of `palette`.
    pub(super) fn apply_palette(&mut self, recorder: &mut Recorder, palette: &Arc<Palette>) -> Result {
        let has_changed = self.levels.apply_palette(recorder, palette)?;
        let is_whole = self.levels.common_shape(self.effective_parameters().base_level).is_some();
        if has_changed && self.has_derived_levels && is_whole {
            self.generate_mipmap(recorder, 0..self.target.faces())?;
        }
        Ok(())
    }

    /// Carries out `GL_GENERATE_MIPMAP` after a change to an image's texels.
    pub fn texels_changed(&mut self, recorder: &mut Recorder, face: u32, level: u32) -> Result {
        if self.parameters.generate_mipmap && level == self.effective_parameters().base_level {
            self.generate_mipmap(recorder, face..face + 1)?;
        }
        Ok(())
    }

    /// Derives the levels below the base level, in `faces`, whose base images have one shape.
    pub fn generate_mipmap(&mut self, recorder: &mut Recorder, faces: Range<u32>) -> Result {
        let parameters = self.effective_parameters();
        let Some(base) = self.levels.get(faces.start, parameters.base_level).map(|image| image.shape) else {
            return Ok(());
        };
        let levels = parameters.mipmap_levels(self.target, base);
        if base.extent.is_empty() || levels.len() < 2 {
            return Ok(());
        }
        self.has_derived_levels = true;
        self.levels.generate(recorder, base, faces, levels, self.parameters.srgb_decode.light())
    }
}
