//! The depth and stencil tests, with their masks and clear values (sections 4.1.5, 4.1.6 and 4.2).

use afterglow_renderer::{Compare, StencilOp};

use super::{Capability, Dirty, Face, State, saturate};
use crate::{Context, Result, command};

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
        let func = Compare::Always;
        let keep = StencilOp::Keep;
        let all = u32::MAX;
        Self { func, reference: 0, value_mask: all, write_mask: all, fail: keep, depth_fail: keep, pass: keep }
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
}

impl State {
    /// The stencil state that front and back faces are drawn with.
    pub fn stencil_faces(&self) -> [StencilFace; 2] {
        let StencilBuffer { faces: [front, back], two_side_back, .. } = self.stencil_buffer;
        [front, if self.enables.has(Capability::StencilTestTwoSide) { two_side_back } else { back }]
    }
}

impl Context {
    /// `glDepthFunc`
    #[command(listed)]
    pub fn depth_func(&mut self, func: Compare) -> Result {
        self.dirty.assign(&mut self.state.depth_buffer.func, func, Dirty::DEPTH_BUFFER);
        Ok(())
    }

    /// `glDepthMask`
    #[command(listed)]
    pub fn depth_mask(&mut self, mask: bool) -> Result {
        self.dirty.assign(&mut self.state.depth_buffer.mask, mask, Dirty::DEPTH_BUFFER);
        Ok(())
    }

    /// `glClearDepth`
    #[command(listed)]
    pub fn clear_depth(&mut self, depth: f32) -> Result {
        self.state.depth_buffer.clear = saturate(depth);
        Ok(())
    }

    /// Changes `face`, or for a one-sided command whatever the active face makes it change.
    fn change_stencil(&mut self, face: Option<Face>, change: impl Fn(StencilFace) -> StencilFace) -> Result {
        let buffer = &mut self.state.stencil_buffer;
        let faces = match (face, buffer.active_face) {
            (Some(face), _) => &mut buffer.faces[face.sides()],
            (None, ActiveStencilFace::Front) => &mut buffer.faces,
            (None, ActiveStencilFace::Back) => std::slice::from_mut(&mut buffer.two_side_back),
        };
        for face in faces {
            self.dirty.assign(face, change(*face), Dirty::STENCIL_BUFFER);
        }
        Ok(())
    }

    /// `glStencilFunc`
    #[command(listed)]
    pub fn stencil_func(&mut self, func: Compare, reference: i32, value_mask: u32) -> Result {
        self.change_stencil(None, |old| StencilFace { func, reference, value_mask, ..old })
    }

    /// `glStencilFuncSeparate`
    #[command(listed)]
    pub fn stencil_func_separate(&mut self, face: Face, func: Compare, reference: i32, value_mask: u32) -> Result {
        self.change_stencil(Some(face), |old| StencilFace { func, reference, value_mask, ..old })
    }

    /// `glStencilFuncSeparateATI`
    #[command(listed)]
    pub fn stencil_func_separate_ati(&mut self, front: Compare, back: Compare, reference: i32, mask: u32) -> Result {
        self.stencil_func_separate_now(Face::Front, front, reference, mask)?;
        self.stencil_func_separate_now(Face::Back, back, reference, mask)
    }

    /// `glStencilOp`
    #[command(listed)]
    pub fn stencil_op(&mut self, fail: StencilOp, depth_fail: StencilOp, pass: StencilOp) -> Result {
        self.change_stencil(None, |old| StencilFace { fail, depth_fail, pass, ..old })
    }

    /// `glStencilOpSeparate`
    #[command(listed)]
    pub fn stencil_op_separate(
        &mut self,
        face: Face,
        fail: StencilOp,
        depth_fail: StencilOp,
        pass: StencilOp,
    ) -> Result {
        self.change_stencil(Some(face), |old| StencilFace { fail, depth_fail, pass, ..old })
    }

    /// `glStencilMask`
    #[command(listed)]
    pub fn stencil_mask(&mut self, write_mask: u32) -> Result {
        self.change_stencil(None, |old| StencilFace { write_mask, ..old })
    }

    /// `glStencilMaskSeparate`
    #[command(listed)]
    pub fn stencil_mask_separate(&mut self, face: Face, write_mask: u32) -> Result {
        self.change_stencil(Some(face), |old| StencilFace { write_mask, ..old })
    }

    /// `glActiveStencilFaceEXT`
    #[command(listed)]
    pub fn active_stencil_face_ext(&mut self, face: ActiveStencilFace) -> Result {
        self.state.stencil_buffer.active_face = face;
        Ok(())
    }

    /// `glClearStencil`
    #[command(listed)]
    pub fn clear_stencil(&mut self, value: i32) -> Result {
        self.state.stencil_buffer.clear = value;
        Ok(())
    }
}
