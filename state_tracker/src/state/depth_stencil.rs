//! The depth and stencil tests, with their masks and clear values (sections 4.1.5, 4.1.6 and 4.2).

use afterglow_renderer::{Compare, StencilOp};

use super::{Capability, Dirty, Face, State};

gl_enum! {
    impl Compare {
        Never = NEVER, Less = LESS, Equal = EQUAL, LessEqual = LEQUAL,
        Greater = GREATER, NotEqual = NOTEQUAL, GreaterEqual = GEQUAL, Always = ALWAYS,
    }

    impl StencilOp {
        Keep = KEEP, Zero = ZERO, Replace = REPLACE, Increment = INCR, Decrement = DECR, Invert = INVERT,
        IncrementWrap = INCR_WRAP, DecrementWrap = DECR_WRAP,
    }
}

gl_enum! {
    /// The face that the one-sided stencil commands set, in `EXT_stencil_two_side`.
    #[derive(Default)]
    pub enum ActiveStencilFace {
        #[default]
        Front = FRONT,
        Back = BACK,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct DepthBuffer {
    pub func: Compare,
    pub mask: bool,
    pub clear: f32,
}

impl Default for DepthBuffer {
    fn default() -> Self {
        Self { func: Compare::Less, mask: true, clear: 1.0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct StencilFace {
    pub func: Compare,
    /// As it was given. It is clamped to the buffer's range when it is used.
    pub reference: i32,
    pub value_mask: u32,
    pub write_mask: u32,
    pub fail: StencilOp,
    pub depth_fail: StencilOp,
    pub pass: StencilOp,
}

impl Default for StencilFace {
    fn default() -> Self {
        Self {
            func: Compare::Always,
            reference: 0,
            value_mask: u32::MAX,
            write_mask: u32::MAX,
            fail: StencilOp::Keep,
            depth_fail: StencilOp::Keep,
            pass: StencilOp::Keep,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct StencilBuffer {
    /// Front, then back.
    pub faces: [StencilFace; 2],
    /// `EXT_stencil_two_side` has a back face of its own, apart from OpenGL 2.0's.
    two_side_back: StencilFace,
    pub active_face: ActiveStencilFace,
    pub clear: i32,
}

impl StencilBuffer {
    /// The face that the one-sided queries read.
    pub fn active(&self) -> &StencilFace {
        if self.active_face == ActiveStencilFace::Back { &self.two_side_back } else { &self.faces[0] }
    }

    /// Changes the state of `face`. A one-sided command passes `None`, which means both of OpenGL 2.0's faces, unless
    /// `EXT_stencil_two_side` has made its own back face the active one.
    pub fn change(&mut self, face: Option<Face>, change: impl Fn(StencilFace) -> StencilFace) -> Dirty {
        let faces = match (face, self.active_face) {
            (Some(face), _) => &mut self.faces[face.sides()],
            (None, ActiveStencilFace::Front) => &mut self.faces,
            (None, ActiveStencilFace::Back) => std::slice::from_mut(&mut self.two_side_back),
        };
        let mut dirty = Dirty::empty();
        for face in faces {
            dirty.assign(face, change(*face), Dirty::STENCIL_BUFFER);
        }
        dirty
    }
}

impl State {
    /// The stencil state that front and back faces are drawn with.
    pub fn stencil_faces(&self) -> [StencilFace; 2] {
        let StencilBuffer { faces: [front, back], two_side_back, .. } = self.stencil_buffer;
        [front, if self.enables.has(Capability::StencilTestTwoSide) { two_side_back } else { back }]
    }
}
