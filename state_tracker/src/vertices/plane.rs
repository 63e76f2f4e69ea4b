//! The plane that fits a polygon, and how a matrix transforms it. Together they give the polygon's facing and its depth
//! slope in the window, without transforming its vertices.

use glam::{Mat4, Vec4, Vec4Swizzles};

/// The plane through three points in homogeneous coordinates. Its normal is on the side from which they wind
/// counter-clockwise, and is twice as long as their triangle's area.
///
/// The result is the same if the second and the third are given as differences from the first, which is more precise.
pub(crate) fn plane_through(a: Vec4, b: Vec4, c: Vec4) -> Vec4 {
    let across = b.xyz().cross(c.xyz());
    let normal = across * a.w + c.xyz().cross(a.xyz()) * b.w + a.xyz().cross(b.xyz()) * c.w;
    normal.extend(-a.xyz().dot(across))
}

/// Row 0 to 2 of the cofactors of `matrix`, which take the plane through some points to the plane through their images.
/// Unlike the inverse transpose, they keep the winding, and exist for a matrix that flattens.
pub(crate) fn plane_transform_row(matrix: Mat4, row: usize) -> Vec4 {
    plane_through(matrix.row(3), matrix.row((row + 1) % 3), matrix.row((row + 2) % 3))
}

#[cfg(test)]
mod tests {
    use glam::{Vec3, vec4};

    use super::*;

    #[test]
    fn a_transformed_plane_is_the_plane_through_the_transformed_points() {
        let points = [vec4(1.0, 0.0, -3.0, 1.0), vec4(0.0, 2.0, -4.0, 1.0), vec4(-2.0, -1.0, -8.0, 2.0)];
        let projection = Mat4::from_cols(Vec4::X, Vec4::Y * 2.0, vec4(0.0, 0.0, -1.5, -1.0), Vec4::Z * -2.5);
        let matrix = projection * Mat4::from_rotation_y(0.3) * Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        let plane = plane_through(points[0], points[1] - points[0], points[2] - points[0]);
        let [a, b, c] = points.map(|point| matrix * point);
        let transformed = Vec3::from_array([0, 1, 2].map(|row| plane_transform_row(matrix, row).dot(plane)));
        assert!(transformed.abs_diff_eq(plane_through(a, b, c).xyz(), 1e-3), "{transformed}");
        assert_eq!(plane_through(Vec4::W, Vec4::X, Vec4::Y), Vec4::Z);
    }
}
