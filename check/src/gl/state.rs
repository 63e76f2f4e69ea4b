//! Setting and reading state, where C takes a pointer.

use afterglow_state_tracker::consts::*;
use glam::Vec4;

use super::Gl;

impl Gl {
    /// The first value of a piece of state.
    pub(crate) fn integer(&self, name: u32) -> i32 {
        self.integers(name)[0]
    }

    /// The window coordinates of the viewport's lower left corner.
    pub(crate) fn tile_origin(&self) -> [i32; 2] {
        let [x, y, ..] = self.integers(VIEWPORT);
        [x, y]
    }

    fn integers(&self, name: u32) -> [i32; 16] {
        let mut values = [0; 16];
        // SAFETY: the checks ask for no list, and no other state is longer than a matrix.
        unsafe { self.GetIntegerv(name, values.as_mut_ptr()) };
        values
    }

    pub(crate) fn light(&self, light: u32, name: u32, value: Vec4) {
        // SAFETY: no parameter has more than four values.
        unsafe { self.Lightfv(light, name, value.as_ref().as_ptr()) };
    }

    pub(crate) fn ambient_light(&self, color: Vec4) {
        // SAFETY: the parameter has four values.
        unsafe { self.LightModelfv(LIGHT_MODEL_AMBIENT, color.as_ref().as_ptr()) };
    }

    pub(crate) fn material(&self, face: u32, name: u32, value: Vec4) {
        // SAFETY: no parameter has more than four values.
        unsafe { self.Materialfv(face, name, value.as_ref().as_ptr()) };
    }

    pub(crate) fn fog_color(&self, color: Vec4) {
        // SAFETY: the parameter has four values.
        unsafe { self.Fogfv(FOG_COLOR, color.as_ref().as_ptr()) };
    }

    /// Sets and enables a clip plane.
    pub(crate) fn clip_by(&self, index: u32, equation: [f64; 4]) {
        // SAFETY: an equation has four values.
        unsafe { self.ClipPlane(CLIP_PLANE0 + index, equation.as_ptr()) };
        self.Enable(CLIP_PLANE0 + index);
    }

    /// Enables a polygon stipple that keeps the pixels where x + y is even.
    pub(crate) fn stipple_checkerboard(&self) {
        let rows: [[u8; 4]; 32] = std::array::from_fn(|y| [if y % 2 == 0 { 0xaa } else { 0x55 }; 4]);
        // SAFETY: a stipple has 32 rows of 32 bits.
        unsafe { self.PolygonStipple(rows.as_ptr().cast()) };
        self.Enable(POLYGON_STIPPLE);
    }

    /// Runs `draw` inside an occlusion query, and returns the query without waiting for it.
    pub(crate) fn query(&self, draw: impl FnOnce()) -> u32 {
        let mut query = 0;
        // SAFETY: there is room for one name.
        unsafe { self.GenQueries(1, &mut query) };
        self.BeginQuery(SAMPLES_PASSED, query);
        draw();
        self.EndQuery(SAMPLES_PASSED);
        query
    }

    pub(crate) fn samples_passed(&self, query: u32) -> i32 {
        let mut samples = -1;
        // SAFETY: the result is one value.
        unsafe { self.GetQueryObjectiv(query, QUERY_RESULT, &mut samples) };
        samples
    }
}
