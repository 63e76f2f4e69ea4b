//! The matrix commands and the clip planes (sections 2.11.2 and 2.12).

use glam::{DVec3, Mat4, Vec3, Vec4};

use crate::base::{Result, Value};
use crate::command;
use crate::commands::Context;
use crate::state::{ClipPlane, Dirty, MatrixMode, ViewVolume, rotation};

impl Context {
    #[inline]
    fn change_matrix(&mut self, change: impl FnOnce(Mat4) -> Mat4) -> Result {
        let (stack, group) = self.state.current_stack()?;
        let matrix = change(stack.top);
        self.dirty.assign(&mut stack.top, matrix, group);
        Ok(())
    }

    /// `glMatrixMode`
    #[command(listed)]
    pub fn matrix_mode(&mut self, mode: MatrixMode) -> Result {
        self.state.transform.matrix_mode = mode;
        Ok(())
    }

    /// `glPushMatrix`
    #[command(listed)]
    pub fn push_matrix(&mut self) -> Result {
        self.state.push_matrix()
    }

    /// `glPopMatrix`
    #[command(listed)]
    pub fn pop_matrix(&mut self) -> Result {
        self.dirty |= self.state.pop_matrix()?;
        Ok(())
    }

    /// `glLoadIdentity`
    #[command(listed)]
    pub fn load_identity(&mut self) -> Result {
        self.change_matrix(|_| Mat4::IDENTITY)
    }

    /// `glLoadMatrix`
    #[command(listed)]
    pub fn load_matrix(&mut self, matrix: Mat4) -> Result {
        self.change_matrix(|_| matrix)
    }

    /// `glLoadTransposeMatrix`
    #[command(listed)]
    pub fn load_transpose_matrix(&mut self, matrix: Mat4) -> Result {
        self.change_matrix(|_| matrix.transpose())
    }

    /// `glMultMatrix`
    #[command(listed)]
    pub fn mult_matrix(&mut self, matrix: Mat4) -> Result {
        self.change_matrix(|top| top * matrix)
    }

    /// `glMultTransposeMatrix`
    #[command(listed)]
    pub fn mult_transpose_matrix(&mut self, matrix: Mat4) -> Result {
        self.change_matrix(|top| top * matrix.transpose())
    }

    /// `glTranslate`
    #[command(listed)]
    pub fn translate(&mut self, x: f32, y: f32, z: f32) -> Result {
        self.change_matrix(|top| Mat4 { w_axis: top * Vec4::new(x, y, z, 1.0), ..top })
    }

    /// `glScale`
    #[command(listed)]
    pub fn scale(&mut self, x: f32, y: f32, z: f32) -> Result {
        self.change_matrix(|top| Mat4::from_cols(top.x_axis * x, top.y_axis * y, top.z_axis * z, top.w_axis))
    }

    /// `glRotate`, by `angle` degrees.
    #[command(listed)]
    pub fn rotate(&mut self, angle: f32, x: f32, y: f32, z: f32) -> Result {
        let rotation = rotation(angle, Vec3::new(x, y, z));
        self.change_matrix(|top| top * rotation)
    }

    /// `glFrustum`
    #[command(listed)]
    pub fn frustum(&mut self, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) -> Result {
        let frustum =
            ViewVolume { low: DVec3::new(left, bottom, near), high: DVec3::new(right, top, far) }.frustum()?;
        self.change_matrix(|top| top * frustum)
    }

    /// `glOrtho`
    #[command(listed)]
    pub fn ortho(&mut self, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) -> Result {
        let ortho = ViewVolume { low: DVec3::new(left, bottom, near), high: DVec3::new(right, top, far) }.ortho()?;
        self.change_matrix(|top| top * ortho)
    }

    /// `glClipPlane`
    #[command(listed)]
    pub fn clip_plane(&mut self, plane: ClipPlane, equation: Vec4) -> Result {
        let equation = self.state.matrices.plane_to_eye(equation);
        self.dirty.assign(&mut self.state.transform.clip_planes[plane.index()], equation, Dirty::TRANSFORM);
        Ok(())
    }

    /// `glGetClipPlane`
    #[command]
    pub fn get_clip_plane(&mut self, plane: ClipPlane) -> Result<Value> {
        Ok(self.state.transform.clip_planes[plane.index()].into())
    }
}
