//! The commands of the depth and stencil tests (sections 4.1.5, 4.1.6 and 4.2).

use afterglow_renderer::{Compare, StencilOp};

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::state::{ActiveStencilFace, Dirty, Face, StencilFace, saturate};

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

    /// `face` is `None` for the commands that name no face, which `glActiveStencilFaceEXT` may direct to the back.
    fn change_stencil(&mut self, face: Option<Face>, change: impl Fn(StencilFace) -> StencilFace) -> Result {
        self.dirty |= self.state.stencil_buffer.change(face, change);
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
