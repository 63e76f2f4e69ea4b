//! The matrix stacks and the rest of the transform group (sections 2.11.2 and 2.12).

use glam::{DMat4, DVec3, DVec4, Mat4, Vec3, Vec4};

use super::Dirty;
use crate::limits::{CLIP_PLANES, MATRIX_STACK_DEPTH, PROGRAM_MATRICES, TEXTURE_STACK_DEPTH, TEXTURE_UNITS};
use crate::{Context, Enumerant, Nth, Result, Value, command, consts};

gl_enum! {
    /// The stack that the matrix commands change.
    pub enum MatrixMode {
        Modelview = MODELVIEW,
        Projection = PROJECTION,
        Texture = TEXTURE,
        Matrix0 = MATRIX0_ARB,
        Matrix1 = MATRIX1_ARB,
        Matrix2 = MATRIX2_ARB,
        Matrix3 = MATRIX3_ARB,
        Matrix4 = MATRIX4_ARB,
        Matrix5 = MATRIX5_ARB,
        Matrix6 = MATRIX6_ARB,
        Matrix7 = MATRIX7_ARB,
    }
}

/// `GL_CLIP_PLANE0` and those after it.
pub type ClipPlane = Nth<{ consts::CLIP_PLANE0 }, CLIP_PLANES>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Transform {
    pub matrix_mode: MatrixMode,
    /// In eye coordinates.
    pub clip_planes: [Vec4; CLIP_PLANES],
}

impl Default for Transform {
    fn default() -> Self {
        Self { matrix_mode: MatrixMode::Modelview, clip_planes: [Vec4::ZERO; _] }
    }
}

#[derive(Default)]
pub(crate) struct MatrixStack {
    pub top: Mat4,
    below: Vec<Mat4>,
}

impl MatrixStack {
    pub fn depth(&self) -> usize {
        self.below.len() + 1
    }
}

#[derive(Default)]
pub(crate) struct Matrices {
    pub modelview: MatrixStack,
    pub projection: MatrixStack,
    pub texture: [MatrixStack; TEXTURE_UNITS],
    pub program: [MatrixStack; PROGRAM_MATRICES],
}

impl Matrices {
    /// A plane in object coordinates, carried to eye coordinates.
    pub fn plane_to_eye(&self, plane: Vec4) -> Vec4 {
        inverse(self.modelview.top).transpose() * plane
    }
}

/// The inverse, which GL leaves undefined for a singular matrix. The identity keeps NaNs out of shaders.
pub(crate) fn inverse(matrix: Mat4) -> Mat4 {
    // In doubles, because the determinant of a matrix that scales by 1e-13 is 0 as a float.
    Some(matrix.as_dmat4().inverse().as_mat4()).filter(Mat4::is_finite).unwrap_or(Mat4::IDENTITY)
}

impl Context {
    /// The stack that the matrix mode names, and what a change of it makes dirty.
    #[inline]
    pub(crate) fn current_stack(&mut self) -> Result<(&mut MatrixStack, Dirty)> {
        let matrices = &mut self.matrices;
        Ok(match self.state.transform.matrix_mode {
            MatrixMode::Modelview => (&mut matrices.modelview, Dirty::MATRICES),
            MatrixMode::Projection => (&mut matrices.projection, Dirty::MATRICES),
            MatrixMode::Texture => (&mut matrices.texture[self.state.texturing.fixed_unit()?], Dirty::TEXTURE_MATRICES),
            mode => (&mut matrices.program[mode as usize - MatrixMode::Matrix0 as usize], Dirty::MATRICES),
        })
    }

    #[inline]
    fn change_matrix(&mut self, change: impl FnOnce(Mat4) -> Mat4) -> Result {
        let (stack, group) = self.current_stack()?;
        let matrix = change(stack.top);
        if stack.top != matrix {
            stack.top = matrix;
            self.dirty |= group;
        }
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
        let mode = self.state.transform.matrix_mode;
        let limit = if mode <= MatrixMode::Projection { MATRIX_STACK_DEPTH } else { TEXTURE_STACK_DEPTH };
        let (stack, _) = self.current_stack()?;
        if stack.depth() == limit {
            return Err(gl_error!(StackOverflow, "the {} stack holds only {limit} matrices", mode.name()));
        }
        stack.below.push(stack.top);
        Ok(())
    }

    /// `glPopMatrix`
    #[command(listed)]
    pub fn pop_matrix(&mut self) -> Result {
        let mode = self.state.transform.matrix_mode;
        let below = self.current_stack()?.0.below.pop();
        let below = below.ok_or_else(|| gl_error!(StackUnderflow, "the {} stack has only one matrix", mode.name()))?;
        self.change_matrix(|_| below)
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

    /// `glRotate`, by `angle` degrees. An axis of no length leaves the matrix as it is.
    #[command(listed)]
    pub fn rotate(&mut self, angle: f32, x: f32, y: f32, z: f32) -> Result {
        let radians = f64::from(angle).to_radians() as f32;
        // About a principal axis, the coordinate along it must stay exact: 2D programs compare depths.
        let rotation = match Vec3::new(x, y, z).try_normalize() {
            None => Mat4::IDENTITY,
            Some(_) if x == 0.0 && y == 0.0 => Mat4::from_rotation_z(radians * z.signum()),
            Some(_) if x == 0.0 && z == 0.0 => Mat4::from_rotation_y(radians * y.signum()),
            Some(_) if y == 0.0 && z == 0.0 => Mat4::from_rotation_x(radians * x.signum()),
            Some(axis) => Mat4::from_axis_angle(axis, radians),
        };
        self.change_matrix(|top| top * rotation)
    }

    /// `glFrustum`
    #[command(listed)]
    pub fn frustum(&mut self, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) -> Result {
        if near <= 0.0 || far <= 0.0 {
            return Err(invalid_value!("the near and far planes, {near} and {far}, must both be positive"));
        }
        let (size, offset) = volume(DVec3::new(left, bottom, near), DVec3::new(right, top, far))?;
        let frustum = DMat4::from_cols(
            DVec4::X * (2.0 * near / size.x),
            DVec4::Y * (2.0 * near / size.y),
            DVec4::new(offset.x, offset.y, -offset.z, -1.0),
            DVec4::Z * (-2.0 * far * near / size.z),
        );
        self.change_matrix(|top| top * frustum.as_mat4())
    }

    /// `glOrtho`
    #[command(listed)]
    pub fn ortho(&mut self, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) -> Result {
        let (size, offset) = volume(DVec3::new(left, bottom, near), DVec3::new(right, top, far))?;
        let ortho = DMat4::from_translation(-offset) * DMat4::from_scale(DVec3::new(2.0, 2.0, -2.0) / size);
        self.change_matrix(|top| top * ortho.as_mat4())
    }

    /// `glClipPlane`
    #[command(listed)]
    pub fn clip_plane(&mut self, plane: ClipPlane, equation: Vec4) -> Result {
        let equation = self.matrices.plane_to_eye(equation);
        self.dirty.assign(&mut self.state.transform.clip_planes[plane.index()], equation, Dirty::TRANSFORM);
        Ok(())
    }

    /// `glGetClipPlane`
    #[command]
    pub fn get_clip_plane(&mut self, plane: ClipPlane) -> Result<Value> {
        Ok(self.state.transform.clip_planes[plane.index()].into())
    }
}

/// A view volume's size, and the sum of its corners over that.
fn volume(low: DVec3, high: DVec3) -> Result<(DVec3, DVec3)> {
    if low.cmpeq(high).any() {
        return Err(invalid_value!("the view volume from {low} to {high} is flat"));
    }
    Ok((high - low, (high + low) / (high - low)))
}
