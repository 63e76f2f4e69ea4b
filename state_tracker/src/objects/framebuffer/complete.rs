//! Completeness (ARB_framebuffer_object, section 4.4.4), and the buffers of a framebuffer that has it.

use std::sync::Arc;

use afterglow_renderer::{Aspect, Device, MAX_COLOR_ATTACHMENTS, Recorder, Target};
use afterglow_shader::MAX_DRAW_BUFFERS;

use super::{Attachment, Attachments, ColorBuffer, Drawable, Framebuffers, OldColors, Role, SelectedBuffers};
use crate::base::{Enumerant, Result};
use crate::objects::LogicalBuffer;
use crate::pixel::{BaseFormat, PixelClass};

numbered_gl_enum! {
    /// Whether a framebuffer can be used, or why not.
    pub enum FramebufferStatus {
        Complete = FRAMEBUFFER_COMPLETE,
        Undefined = FRAMEBUFFER_UNDEFINED,
        IncompleteAttachment = FRAMEBUFFER_INCOMPLETE_ATTACHMENT,
        IncompleteMissingAttachment = FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT,
        IncompleteDrawBuffer = FRAMEBUFFER_INCOMPLETE_DRAW_BUFFER,
        IncompleteReadBuffer = FRAMEBUFFER_INCOMPLETE_READ_BUFFER,
        IncompleteMultisample = FRAMEBUFFER_INCOMPLETE_MULTISAMPLE,
        Unsupported = FRAMEBUFFER_UNSUPPORTED,
    }
}

/// The rule that a framebuffer breaks, and how.
struct Incompleteness(FramebufferStatus, &'static str);

type Checked<T> = std::result::Result<T, Incompleteness>;

/// The buffer that each of the fragment stage's outputs goes to.
type Locations = [Option<LogicalBuffer>; MAX_DRAW_BUFFERS];

/// A complete framebuffer.
pub(crate) struct CompleteFramebuffer {
    selection: SelectedBuffers,
    /// 0 without a multisample buffer.
    pub samples: u32,
    buffers: Buffers,
}

#[expect(clippy::large_enum_variant, reason = "it lives on the stack, briefly")]
enum Buffers {
    Drawable(Arc<Drawable>),
    Attached {
        colors: [Option<LogicalBuffer>; MAX_COLOR_ATTACHMENTS],
        depth: Option<LogicalBuffer>,
        stencil: Option<LogicalBuffer>,
    },
}

impl Framebuffers {
    /// What `glCheckFramebufferStatus` returns.
    pub fn status(&self, role: Role, device: &Device) -> FramebufferStatus {
        match self.check(role, device) {
            Ok(_) => FramebufferStatus::Complete,
            Err(Incompleteness(status, _)) => status,
        }
    }

    /// The bound framebuffer, or `GL_INVALID_FRAMEBUFFER_OPERATION`.
    pub fn complete(&self, role: Role, device: &Device) -> Result<CompleteFramebuffer> {
        self.check(role, device).map_err(|Incompleteness(status, reason)| {
            let role = if role == Role::Draw { "draw" } else { "read" };
            gl_error!(InvalidFramebufferOperation, "the {role} framebuffer is {}: {reason}", status.name())
        })
    }

    fn check(&self, role: Role, device: &Device) -> Checked<CompleteFramebuffer> {
        if let Some(object) = self.object(role) {
            return check_object(&object.lock(), device);
        }
        let undefined = Incompleteness(FramebufferStatus::Undefined, "the context has no drawable");
        let drawable = self.drawable(role).ok_or(undefined)?;
        Ok(CompleteFramebuffer {
            selection: self.drawable_selection,
            samples: drawable.config().samples,
            buffers: Buffers::Drawable(drawable.clone()),
        })
    }
}

fn check_object(object: &Attachments, device: &Device) -> Checked<CompleteFramebuffer> {
    use FramebufferStatus::{IncompleteMissingAttachment, IncompleteMultisample, Unsupported};
    let mut colors = <[_; MAX_COLOR_ATTACHMENTS]>::default();
    for (buffer, attachment) in colors.iter_mut().zip(&object.colors) {
        *buffer = check_attachment(attachment, |base| base.class() == PixelClass::Color)?;
    }
    let depth = check_attachment(&object.depth, BaseFormat::has_depth)?;
    let stencil = check_attachment(&object.stencil, BaseFormat::has_stencil)?;

    let mut counts = object.attachments().map(Attachment::samples);
    let samples = counts.next().ok_or(Incompleteness(IncompleteMissingAttachment, "nothing is attached"))?;
    if counts.any(|other| other != samples) {
        return Err(Incompleteness(IncompleteMultisample, "its images have different numbers of samples"));
    }
    // A draw buffer or the read buffer need not have an image (`ARB_ES2_compatibility`).
    let drawn =
        attachments_by_location(&colors, object.selection).map(|buffer| buffer.as_ref().map(LogicalBuffer::attachment));
    if !device.can_draw_to(&Target { colors: drawn, ..Target::default() }) {
        return Err(Incompleteness(
            Unsupported,
            "its draw buffers have more bytes to a pixel than the GPU can write at once",
        ));
    }
    Ok(CompleteFramebuffer {
        selection: object.selection,
        samples,
        buffers: Buffers::Attached { colors, depth, stencil },
    })
}

fn check_attachment(
    attachment: &Option<Attachment>,
    suits: impl Fn(BaseFormat) -> bool,
) -> Checked<Option<LogicalBuffer>> {
    let Some(attachment) = attachment else { return Ok(None) };
    let flaw = |reason| Incompleteness(FramebufferStatus::IncompleteAttachment, reason);
    let buffer = attachment.buffer().ok_or(flaw("an attached image does not exist, or is empty"))?;
    if !buffer.format.is_renderable() || !suits(buffer.format.base()) {
        return Err(flaw("an image's format does not suit its attachment point"));
    }
    Ok(Some(buffer))
}

/// The attached image that each of the fragment stage's outputs goes to.
///
/// What an image holds is undefined if it is selected at two locations, so it is drawn to at the first of them only.
fn attachments_by_location(colors: &[Option<LogicalBuffer>], selection: SelectedBuffers) -> Locations {
    let mut locations = Locations::default();
    for (location, buffer) in selection.draw.into_iter().enumerate() {
        let ColorBuffer::Attachment(at) = buffer else { continue };
        let is_new = |new: &LogicalBuffer| locations.iter().flatten().all(|old| old.image != new.image);
        locations[location] = colors[at.index()].clone().filter(is_new);
    }
    locations
}

impl CompleteFramebuffer {
    pub fn drawable(&self) -> Option<&Arc<Drawable>> {
        match &self.buffers {
            Buffers::Drawable(drawable) => Some(drawable),
            Buffers::Attached { .. } => None,
        }
    }

    /// Whether one name selects both the front and the back buffer, which are then at the first two locations.
    pub fn draws_both_sides(&self) -> bool {
        match (self.drawable(), self.selection.draw[0]) {
            (Some(drawable), ColorBuffer::Window(buffer)) => buffer.sides(drawable.config()).len() > 1,
            _ => false,
        }
    }

    /// The area that all of its buffers have.
    pub fn size(&self) -> [u32; 2] {
        match &self.buffers {
            Buffers::Drawable(drawable) => drawable.size(),
            Buffers::Attached { colors, depth, stencil } => {
                let sizes = colors.iter().chain([depth, stencil]).flatten().map(|buffer| buffer.size);
                sizes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or_default()
            }
        }
    }

    /// The buffer that holds `aspect`; for colour, the read buffer.
    pub fn buffer(&self, recorder: &mut Recorder, aspect: Aspect) -> Result<Option<LogicalBuffer>> {
        Ok(match (&self.buffers, aspect, self.selection.read) {
            (Buffers::Drawable(drawable), Aspect::Color, ColorBuffer::Window(buffer)) => {
                let side = buffer.sides(drawable.config()).first();
                side.map(|&side| drawable.color_to_read(recorder, side)).transpose()?
            }
            (Buffers::Attached { colors, .. }, Aspect::Color, ColorBuffer::Attachment(at)) => {
                colors[at.index()].clone()
            }
            (_, Aspect::Color, _) => None,
            (Buffers::Drawable(drawable), ..) => {
                drawable.depth_stencil(recorder)?.filter(|it| it.image.format().has(aspect))
            }
            (Buffers::Attached { depth, .. }, Aspect::Depth, _) => depth.clone(),
            (Buffers::Attached { stencil, .. }, Aspect::Stencil, _) => stencil.clone(),
        })
    }

    /// The buffers that colours are about to be written to, by location.
    pub fn draw_colors(&self, recorder: &mut Recorder, old_colors: OldColors) -> Result<Locations> {
        let drawable = match &self.buffers {
            Buffers::Drawable(drawable) => drawable,
            Buffers::Attached { colors, .. } => return Ok(attachments_by_location(colors, self.selection)),
        };
        let mut locations = Locations::default();
        for (location, selected) in self.selection.draw.into_iter().enumerate() {
            let ColorBuffer::Window(buffer) = selected else { continue };
            // A name for both sides is always selected alone, so the next location is free.
            for (color, &side) in locations[location..].iter_mut().zip(buffer.sides(drawable.config())) {
                *color = Some(drawable.color_to_draw(recorder, side, old_colors)?);
            }
        }
        Ok(locations)
    }
}
