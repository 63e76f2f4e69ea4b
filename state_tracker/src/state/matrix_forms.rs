//! The matrices that programs read, which are derived from those on the stacks.

use afterglow_shader::{Matrix, MatrixForm};
use glam::{Mat3, Mat4, Vec3};

use super::{Matrices, inverse};

impl Matrices {
    /// A form of a matrix, transposed. Shaders read a matrix by rows, and a `Mat4` is indexed by columns.
    #[inline]
    pub fn rows(&self, matrix: Matrix, form: MatrixForm) -> Mat4 {
        let matrix = match matrix {
            Matrix::ModelView => self.modelview.top,
            Matrix::Projection => self.projection.top,
            Matrix::ModelViewProjection => self.projection.top * self.modelview.top,
            Matrix::Normal => self.normal(),
            Matrix::FixedNormal => self.fixed_normal(),
            Matrix::Texture(unit) => self.texture[usize::from(unit)].top,
            Matrix::Program(nth) => self.program[usize::from(nth)].top,
        };
        match form {
            MatrixForm::Plain => matrix.transpose(),
            MatrixForm::Transpose => matrix,
            MatrixForm::Inverse => inverse(matrix).transpose(),
            MatrixForm::InverseTranspose => inverse(matrix),
        }
    }

    /// The inverse transpose of the model-view matrix's upper left (section 2.11.3).
    fn normal(&self) -> Mat4 {
        let upper_left = Mat3::from_mat4(self.modelview.top);
        let quick = upper_left.inverse();
        let inverted = if quick.is_finite() { Mat4::from_mat3(quick) } else { inverse(Mat4::from_mat3(upper_left)) };
        inverted.transpose()
    }

    /// The normal matrix of fixed function.
    ///
    /// Where a program has put its projection on the model-view stack, section 2.11.3 leaves the driver a choice
    /// between inverting all of the matrix and only its upper left. Mesa inverts all of it.
    pub fn fixed_normal(&self) -> Mat4 {
        let modelview = self.modelview.top;
        let is_projective = modelview.row(3).truncate() != Vec3::ZERO;
        if is_projective { Mat4::from_mat3(Mat3::from_mat4(inverse(modelview))).transpose() } else { self.normal() }
    }
}
