//! The commands that C has with a `v`, for any type of vector or matrix.

use afterglow_state_tracker::{Number, consts};
use glam::Vec4;

use super::table::{nth, padded};
use super::{AnyMatrix, AnyVector, Normalized};

#[inline]
fn floats<const N: usize>(vector: impl AnyVector<N>) -> [f32; N] {
    vector.doubles().map(|component| component as f32)
}

/// The components, with an integer type's whole range standing for 0 to 1.
#[inline]
fn normalized<V: AnyVector<N>, const N: usize>(vector: V) -> Vec4 {
    let vectors = [vector];
    let components: &[V::Component] = bytemuck::cast_slice(V::bytes(&vectors));
    padded::<N>(std::array::from_fn(|index| components[index].normalized()))
}

commands! {
    /// [`vertex`](Self::vertex), for [any vector](AnyVector): integers, doubles, or a type of glam's or mint's.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// gl.color_v(glam::Vec3::Y);
    /// gl.begin(Primitive::Triangles);
    /// gl.vertex_v([-1, -1]);
    /// gl.vertex_v([3.0f64, -1.0]);
    /// gl.vertex_v(glam::vec3(-1.0, 3.0, 0.0));
    /// gl.end();
    /// assert_eq!(gl.screenshot()?, [0, 255, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    "glVertex" fn vertex_v<const N>(position: impl AnyVector<N>) = |gl| gl.vertex(padded(floats(position)));
    /// [`normal`](Self::normal), for any vector. Integers are taken as they are, so `[0, 0, 1]` is of unit length.
    "glNormal" fn normal_v(normal: impl AnyVector<3>) = |gl| gl.normal(padded(floats(normal)));
    /// [`color`](Self::color), for any vector. An integer type's whole range stands for 0 to 1.
    "glColor" fn color_v<const N>(color: impl AnyVector<N, Component: Normalized>) = |gl| gl.color(normalized(color));
    /// [`tex_coord`](Self::tex_coord), for any vector.
    "glTexCoord" fn tex_coord_v<const N>(coordinates: impl AnyVector<N>) = |gl| gl.tex_coord(padded(floats(coordinates)));
    /// [`multi_tex_coord`](Self::multi_tex_coord), for any vector.
    "glMultiTexCoord" fn multi_tex_coord_v<const N>(unit: u32, coordinates: impl AnyVector<N>)
        = |gl| gl.multi_tex_coord(nth(consts::TEXTURE0, unit)?, padded(floats(coordinates)));
    /// [`vertex_attrib`](Self::vertex_attrib), for any vector. Integers are taken as they are.
    "glVertexAttrib" fn vertex_attrib_v<const N>(index: u32, value: impl AnyVector<N>)
        = |gl| gl.vertex_attrib(index, padded(floats(value)));
    /// [`raster_pos`](Self::raster_pos), for any vector.
    "glRasterPos" fn raster_pos_v<const N>(position: impl AnyVector<N>) = |gl| gl.raster_pos(padded(floats(position)));
    /// [`window_pos`](Self::window_pos), for any vector.
    "glWindowPos" fn window_pos_v<const N>(position: impl AnyVector<N>) = |gl| gl.window_pos(padded(floats(position)));

    /// [`translate`](Self::translate), by any vector.
    "glTranslate" fn translate_v(offset: impl AnyVector<3>) = |gl| {
        let [x, y, z] = floats(offset);
        gl.translate(x, y, z)
    };
    /// [`rotate`](Self::rotate), about any vector.
    "glRotate" fn rotate_v(degrees: f32, axis: impl AnyVector<3>) = |gl| {
        let [x, y, z] = floats(axis);
        gl.rotate(degrees, x, y, z)
    };
    /// [`scale`](Self::scale), by any vector.
    "glScale" fn scale_v(factors: impl AnyVector<3>) = |gl| {
        let [x, y, z] = floats(factors);
        gl.scale(x, y, z)
    };
    /// [`load_matrix`](Self::load_matrix), for [any matrix](AnyMatrix).
    "glLoadMatrix" fn load_matrix_v(matrix: impl AnyMatrix) = |gl| gl.load_matrix(matrix.to_mat4());
    /// [`mult_matrix`](Self::mult_matrix), for any matrix.
    "glMultMatrix" fn mult_matrix_v(matrix: impl AnyMatrix) = |gl| gl.mult_matrix(matrix.to_mat4());
}
