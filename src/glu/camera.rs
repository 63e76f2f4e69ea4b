//! Projections, the eye, and the way between a point and its pixel.

use glam::{DMat4, DVec2, DVec3, DVec4};

use crate::{AnyVector, Context, MatrixMode, StateName};

impl Context {
    /// Multiplies by a perspective projection that looks down -z. `fovy` is the angle from the bottom of the view to its
    /// top, in degrees, and `aspect` its width over its height. Only what is from `near` to `far` away is drawn.
    #[doc(alias = "gluPerspective")]
    pub fn perspective(&self, fovy: f64, aspect: f64, near: f64, far: f64) {
        let is_valid = fovy > 0.0 && fovy < 180.0 && aspect.is_normal();
        if !is_valid {
            return self.refuse(
                "gluPerspective",
                "the angle is not between 0 and 180 degrees, or the aspect is 0 or not finite",
            );
        }
        let top = near * (fovy.to_radians() / 2.0).tan();
        let right = top * aspect;
        self.frustum(-right, right, -top, top, near, far);
    }

    /// Multiplies by a projection for flat drawing, which has these coordinates at the edges of the view.
    #[doc(alias = "gluOrtho2D")]
    pub fn ortho_2d(&self, left: f64, right: f64, bottom: f64, top: f64) {
        self.ortho(left, right, bottom, top, -1.0, 1.0);
    }

    /// Starts a view afresh. The projection becomes a [`perspective`](Self::perspective) that has the viewport's shape,
    /// and the model-view matrix becomes the identity and the current matrix.
    pub fn load_perspective(&self, fovy: f64, near: f64, far: f64) {
        let [_, _, width, height] = self.viewport_now();
        self.load_projection(|| self.perspective(fovy, width.max(1.0) / height.max(1.0), near, far));
    }

    /// [`load_perspective`](Self::load_perspective), with the projection of [`ortho_2d`](Self::ortho_2d).
    pub fn load_ortho_2d(&self, left: f64, right: f64, bottom: f64, top: f64) {
        self.load_projection(|| self.ortho_2d(left, right, bottom, top));
    }

    fn load_projection(&self, project: impl FnOnce()) {
        self.matrix_mode(MatrixMode::Projection);
        self.load_identity();
        project();
        self.matrix_mode(MatrixMode::Modelview);
        self.load_identity();
    }

    /// Multiplies by the view from `eye` towards `target`, in which `up` points up the screen.
    #[doc(alias = "gluLookAt")]
    pub fn look_at(&self, eye: impl AnyVector<3>, target: impl AnyVector<3>, up: impl AnyVector<3>) {
        let [eye, target, up] = [eye.doubles(), target.doubles(), up.doubles()].map(DVec3::from);
        let back = (eye - target).normalize();
        let right = up.cross(back).normalize();
        if !right.is_finite() {
            return self.refuse("gluLookAt", "the eye is at the target, or `up` lies along the line of sight");
        }
        let axes = [right, back.cross(right), back].map(|axis| axis.extend(-axis.dot(eye)));
        self.mult_matrix_v(DMat4::from_cols(axes[0], axes[1], axes[2], DVec4::W).transpose());
    }

    /// Multiplies by a matrix that makes a rectangle of `size` pixels about `center` fill the view, so that
    /// [selection](Self::render_mode) finds what is there. It comes before the usual projection.
    #[doc(alias = "gluPickMatrix")]
    pub fn pick_matrix(&self, center: impl AnyVector<2>, size: impl AnyVector<2>) {
        let [center, size] = [center.doubles(), size.doubles()].map(DVec2::from);
        if !size.cmpgt(DVec2::ZERO).all() {
            return self.refuse("gluPickMatrix", "the rectangle has no area");
        }
        let [x, y, width, height] = self.viewport_now();
        let scale = DVec2::new(width, height) / size;
        let shift = scale - 2.0 * (center - DVec2::new(x, y)) / size;
        self.mult_matrix_v(DMat4::from_translation(shift.extend(0.0)) * DMat4::from_scale(scale.extend(1.0)));
    }

    /// The matrices and the viewport of the moment, which tell where a point lands in the window, and the reverse.
    pub fn view(&self) -> View {
        let matrix = |name| self.get(name).doubles().try_into().unwrap_or_default();
        View {
            modelview: matrix(StateName::ModelviewMatrix),
            projection: matrix(StateName::ProjectionMatrix),
            viewport: self.viewport_now(),
        }
    }

    fn viewport_now(&self) -> [f64; 4] {
        self.get(StateName::Viewport).doubles().try_into().unwrap_or_default()
    }
}

/// All that takes a point to the window. A window's coordinates are pixels from its lower left corner, with a depth from
/// 0 at the near plane to 1 at the far one.
///
/// ```
/// # use afterglow::*;
/// # let gl = Context::offscreen([200, 100], Config::default())?;
/// gl.load_perspective(90.0, 1.0, 10.0);
/// let view = gl.view();
/// let [x, y, depth] = view.project([1, 0, -1]).unwrap();
/// assert_eq!([x, y, depth].map(f64::round), [150.0, 50.0, 0.0]);
/// assert_eq!(view.unproject([x, y, 1.0]).unwrap().map(f64::round), [10.0, 0.0, -10.0]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// In column order.
    pub modelview: [f64; 16],
    /// In column order.
    pub projection: [f64; 16],
    /// Its x, y, width and height.
    pub viewport: [f64; 4],
}

impl View {
    /// Where `point` lands in the window. It gives `None` for a point that is level with the eye.
    #[doc(alias = "gluProject")]
    pub fn project(&self, point: impl AnyVector<3>) -> Option<[f64; 3]> {
        transformed(self.object_to_window(), point.doubles())
    }

    /// The point that lands at `window`. It gives `None` if the matrices flatten space, so that many points do.
    #[doc(alias = "gluUnProject")]
    pub fn unproject(&self, window: impl AnyVector<3>) -> Option<[f64; 3]> {
        transformed(self.object_to_window().try_inverse()?, window.doubles())
    }

    fn object_to_window(&self) -> DMat4 {
        let [x, y, width, height] = self.viewport;
        let half = DVec3::new(width, height, 1.0) / 2.0;
        let viewport = DMat4::from_translation(DVec3::new(x, y, 0.0) + half) * DMat4::from_scale(half);
        viewport * DMat4::from_cols_array(&self.projection) * DMat4::from_cols_array(&self.modelview)
    }
}

fn transformed(matrix: DMat4, point: [f64; 3]) -> Option<[f64; 3]> {
    let homogeneous = matrix * DVec3::from(point).extend(1.0);
    let divided = homogeneous.truncate() / homogeneous.w;
    divided.is_finite().then(|| divided.to_array())
}
