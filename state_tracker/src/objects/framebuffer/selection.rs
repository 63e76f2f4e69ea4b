//! Which colour buffers are drawn to and read from (sections 4.2.1 and 4.3.2).

use afterglow_renderer::MAX_COLOR_ATTACHMENTS;
use afterglow_shader::MAX_DRAW_BUFFERS;

use super::{ColorPoint, ColorSide, DrawableConfig, Framebuffers, Role};
use crate::base::{Enumerant, Nth, Result, consts};

gl_enum! {
    /// A name for some of the default framebuffer's colour buffers (table 4.4).
    pub enum WindowBuffer {
        FrontLeft = FRONT_LEFT,
        FrontRight = FRONT_RIGHT,
        BackLeft = BACK_LEFT,
        BackRight = BACK_RIGHT,
        Front = FRONT,
        Back = BACK,
        Left = LEFT,
        Right = RIGHT,
        FrontAndBack = FRONT_AND_BACK,
        Aux0 = AUX0,
        Aux1 = AUX1,
        Aux2 = AUX2,
        Aux3 = AUX3,
    }
}

impl WindowBuffer {
    /// Those of the named buffers that a drawable has. It has no right or auxiliary ones.
    pub(super) fn sides(self, config: DrawableConfig) -> &'static [ColorSide] {
        match (self, config.double_buffered) {
            (Self::Left | Self::FrontAndBack | Self::Front | Self::FrontLeft, true) if config.front_is_back => {
                &[ColorSide::Back]
            }
            (Self::Left | Self::FrontAndBack, true) => &[ColorSide::Front, ColorSide::Back],
            (Self::Left | Self::FrontAndBack | Self::Front | Self::FrontLeft, _) => &[ColorSide::Front],
            (Self::Back | Self::BackLeft, true) => &[ColorSide::Back],
            _ => &[],
        }
    }

    pub(crate) fn may_name_several(self) -> bool {
        matches!(self, Self::Front | Self::Back | Self::Left | Self::Right | Self::FrontAndBack)
    }
}

/// The argument of `glDrawBuffer` and `glReadBuffer`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorBuffer {
    /// `GL_NONE`
    #[default]
    None,
    /// Buffers of the default framebuffer.
    Window(WindowBuffer),
    /// `GL_COLOR_ATTACHMENTi` of a framebuffer object.
    Attachment(ColorPoint),
}

impl Enumerant for ColorBuffer {
    fn from_gl(value: u32) -> Option<Self> {
        if value == consts::NONE {
            Some(Self::None)
        } else if let Some(buffer) = WindowBuffer::from_gl(value) {
            Some(Self::Window(buffer))
        } else {
            Nth::from_gl(value).map(Self::Attachment)
        }
    }

    fn to_gl(self) -> u32 {
        match self {
            Self::None => consts::NONE,
            Self::Window(buffer) => buffer.to_gl(),
            Self::Attachment(point) => point.to_gl(),
        }
    }
}

/// The buffer that each of a fragment's colours goes to.
pub(crate) type DrawBuffers = [ColorBuffer; MAX_DRAW_BUFFERS];

/// One framebuffer's `DRAW_BUFFERi` and `READ_BUFFER`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SelectedBuffers {
    pub draw: DrawBuffers,
    pub read: ColorBuffer,
}

impl SelectedBuffers {
    pub fn only(buffer: ColorBuffer) -> Self {
        Self { draw: padded_with_none(&[buffer]), read: buffer }
    }

    /// The initial state with a drawable, or with none.
    pub fn initial(config: Option<DrawableConfig>) -> Self {
        Self::only(match config {
            Some(config) if config.double_buffered => ColorBuffer::Window(WindowBuffer::Back),
            Some(_) => ColorBuffer::Window(WindowBuffer::Front),
            None => ColorBuffer::None,
        })
    }
}

/// `buffers`, and `GL_NONE` for the other locations.
pub(crate) fn padded_with_none(buffers: &[ColorBuffer]) -> DrawBuffers {
    std::array::from_fn(|index| buffers.get(index).copied().unwrap_or(ColorBuffer::None))
}

impl Framebuffers {
    /// `DRAW_BUFFERi` of the draw framebuffer.
    pub fn draw_buffers(&self) -> DrawBuffers {
        self.selection(Role::Draw).draw
    }

    /// `READ_BUFFER` of the read framebuffer.
    pub fn read_buffer(&self) -> ColorBuffer {
        self.selection(Role::Read).read
    }

    pub fn select_draw(&mut self, buffers: DrawBuffers) -> Result {
        if buffers != self.draw_buffers() {
            buffers.iter().try_for_each(|&buffer| self.require_selectable(Role::Draw, buffer))?;
            self.change_selection(Role::Draw, |selection| selection.draw = buffers);
        }
        Ok(())
    }

    pub fn select_read(&mut self, buffer: ColorBuffer) -> Result {
        if buffer != self.read_buffer() {
            self.require_selectable(Role::Read, buffer)?;
            self.change_selection(Role::Read, |selection| selection.read = buffer);
        }
        Ok(())
    }

    fn selection(&self, role: Role) -> SelectedBuffers {
        self.object(role).map_or(self.drawable_selection, |object| object.lock().selection)
    }

    fn change_selection(&mut self, role: Role, change: impl FnOnce(&mut SelectedBuffers)) {
        match self.object(role) {
            Some(object) => change(&mut object.lock().selection),
            None => change(&mut self.drawable_selection),
        }
        self.invalidate_target();
    }

    fn require_selectable(&self, role: Role, buffer: ColorBuffer) -> Result {
        let exists = match (buffer, self.object(role)) {
            (ColorBuffer::None, _) => true,
            (ColorBuffer::Attachment(point), Some(_)) => point.index() < MAX_COLOR_ATTACHMENTS,
            (ColorBuffer::Window(buffer), None) => {
                self.drawable(role).is_some_and(|drawable| !buffer.sides(drawable.config()).is_empty())
            }
            _ => false,
        };
        if exists { Ok(()) } else { Err(invalid_operation!("the bound framebuffer has no {}", buffer.name())) }
    }
}
