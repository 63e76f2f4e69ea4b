//! The matrix stacks and the rest of the transform group (sections 2.11.2 and 2.12).

use glam::{DMat4, DVec3, DVec4, Mat4, Vec3, Vec4};

use super::{Dirty, State, store};
use crate::base::limits::{CLIP_PLANES, MATRIX_STACK_DEPTH, PROGRAM_MATRICES, TEXTURE_STACK_DEPTH, TEXTURE_UNITS};
use crate::base::{Enumerant, Nth, Result, consts};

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
        Matrix0Nv = MATRIX0_NV,
        Matrix1Nv = MATRIX1_NV,
        Matrix2Nv = MATRIX2_NV,
        Matrix3Nv = MATRIX3_NV,
        Matrix4Nv = MATRIX4_NV,
        Matrix5Nv = MATRIX5_NV,
        Matrix6Nv = MATRIX6_NV,
        Matrix7Nv = MATRIX7_NV,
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

/// The inverse. GL leaves that of a singular matrix undefined, and here it is the identity, to keep NaNs out of
/// shaders.
pub(crate) fn inverse(matrix: Mat4) -> Mat4 {
    // In doubles, because the determinant of a matrix that scales by 1e-13 is 0 as a float.
    let inverse = matrix.as_dmat4().inverse().as_mat4();
    if inverse.is_finite() { inverse } else { Mat4::IDENTITY }
}

impl State {
    /// The stack that the matrix mode names, and what a change of it makes dirty.
    #[inline]
    pub fn current_stack(&mut self) -> Result<(&mut MatrixStack, Dirty)> {
        let matrices = &mut self.matrices;
        Ok(match self.transform.matrix_mode {
            MatrixMode::Modelview => (&mut matrices.modelview, Dirty::MATRICES),
            MatrixMode::Projection => (&mut matrices.projection, Dirty::MATRICES),
            MatrixMode::Texture => (&mut matrices.texture[self.texturing.fixed_unit()?], Dirty::TEXTURE_MATRICES),
            mode => {
                // NVIDIA's names for the same stacks follow ARB's.
                let nth = (mode as usize - MatrixMode::Matrix0 as usize) % PROGRAM_MATRICES;
                (&mut matrices.program[nth], Dirty::MATRICES)
            }
        })
    }

    pub fn push_matrix(&mut self) -> Result {
        let mode = self.transform.matrix_mode;
        let limit = match mode {
            MatrixMode::Modelview | MatrixMode::Projection => MATRIX_STACK_DEPTH,
            _ => TEXTURE_STACK_DEPTH,
        };
        let (stack, _) = self.current_stack()?;
        if stack.depth() == limit {
            return Err(gl_error!(StackOverflow, "the {} stack holds only {limit} matrices", mode.name()));
        }
        stack.below.push(stack.top);
        Ok(())
    }

    pub fn pop_matrix(&mut self) -> Result<Dirty> {
        let mode = self.transform.matrix_mode;
        let (stack, group) = self.current_stack()?;
        let below = stack.below.pop();
        let below = below.ok_or_else(|| gl_error!(StackUnderflow, "the {} stack has only one matrix", mode.name()))?;
        Ok(store(&mut stack.top, below, group))
    }
}

/// The matrix of `glRotate`. An axis of no length gives the identity.
#[inline]
pub(crate) fn rotation(degrees: f32, axis: Vec3) -> Mat4 {
    let radians = f64::from(degrees).to_radians() as f32;
    let Vec3 { x, y, z } = axis;
    // The general formula rounds even the coordinate along the axis. 2D programs rotate about z and then rely on equal
    // depths, so the principal axes have matrices of their own, which keep that coordinate exact.
    match axis.try_normalize() {
        None => Mat4::IDENTITY,
        Some(_) if x == 0.0 && y == 0.0 => Mat4::from_rotation_z(radians * z.signum()),
        Some(_) if x == 0.0 && z == 0.0 => Mat4::from_rotation_y(radians * y.signum()),
        Some(_) if y == 0.0 && z == 0.0 => Mat4::from_rotation_x(radians * x.signum()),
        Some(axis) => Mat4::from_axis_angle(axis, radians),
    }
}

/// The arguments of `glFrustum` and `glOrtho`.
pub(crate) struct ViewVolume {
    /// Left, bottom and near.
    pub low: DVec3,
    /// Right, top and far.
    pub high: DVec3,
}

impl ViewVolume {
    pub fn frustum(&self) -> Result<Mat4> {
        let near = self.low.z;
        let far = self.high.z;
        if near <= 0.0 || far <= 0.0 {
            return Err(invalid_value!("the near and far planes, {near} and {far}, must both be positive"));
        }
        let size = self.size()?;
        let offset = (self.high + self.low) / size;
        let frustum = DMat4::from_cols(
            DVec4::X * (2.0 * near / size.x),
            DVec4::Y * (2.0 * near / size.y),
            DVec4::new(offset.x, offset.y, -offset.z, -1.0),
            DVec4::Z * (-2.0 * far * near / size.z),
        );
        Ok(frustum.as_mat4())
    }

    pub fn ortho(&self) -> Result<Mat4> {
        let size = self.size()?;
        let offset = (self.high + self.low) / size;
        let ortho = DMat4::from_translation(-offset) * DMat4::from_scale(DVec3::new(2.0, 2.0, -2.0) / size);
        Ok(ortho.as_mat4())
    }

    fn size(&self) -> Result<DVec3> {
        let Self { low, high } = *self;
        if low.cmpeq(high).any() {
            return Err(invalid_value!("the view volume from {low} to {high} is flat"));
        }
        Ok(high - low)
    }
}
