//! Vertices, one at a time.

pub use afterglow_state_tracker::vertices::Primitive;
use afterglow_state_tracker::{Number, consts};
use glam::Vec4;

use super::Component;
use super::table::{nth, padded};

fn normalized<const N: usize>(components: [impl Component; N]) -> Vec4 {
    padded(components.map(Number::normalized))
}

commands! {
    "glBegin" fn begin(primitive: Primitive);
    "glEnd" fn end();
    /// It takes two to four coordinates.
    "glVertex" fn vertex<const N>(position: [f32; N]) = |gl| gl.vertex(padded(position));
    "glNormal" fn normal(normal: [f32; 3]) = |gl| gl.normal(padded(normal));
    /// An integer's whole range stands for -1 to 1.
    "glNormal3b" fn normal_normalized(normal: [impl Component; 3]) = |gl| gl.normal(normalized(normal));
    /// It takes three or four components.
    "glColor" fn color<const N>(color: [f32; N]) = |gl| gl.color(padded(color));
    /// An integer's whole range stands for 0 to 1, so `[255u8, 128, 0]` is orange.
    "glColor3ub" | "glColor4ub" fn color_normalized<const N>(color: [impl Component; N])
        = |gl| gl.color(normalized(color));
    "glSecondaryColor" fn secondary_color(color: [f32; 3]) = |gl| gl.secondary_color(padded(color));
    /// An integer's whole range stands for 0 to 1.
    "glSecondaryColor3ub" fn secondary_color_normalized(color: [impl Component; 3])
        = |gl| gl.secondary_color(normalized(color));
    "glIndex" fn index(index: f32);
    "glFogCoord" fn fog_coord(coordinate: f32);
    "glTexCoord" fn tex_coord<const N>(coordinates: [f32; N]) = |gl| gl.tex_coord(padded(coordinates));
    /// Units count from 0.
    "glMultiTexCoord" fn multi_tex_coord<const N>(unit: u32, coordinates: [f32; N])
        = |gl| gl.multi_tex_coord(nth(consts::TEXTURE0, unit)?, padded(coordinates));
    "glVertexAttrib" fn vertex_attrib<const N>(index: u32, value: [f32; N])
        = |gl| gl.vertex_attrib(index, padded(value));
    /// An integer's whole range stands for 0 to 1, or for -1 to 1 if it has a sign.
    "glVertexAttrib4N" fn vertex_attrib_normalized<const N>(index: u32, value: [impl Component; N])
        = |gl| gl.vertex_attrib(index, normalized(value));
    "glEdgeFlag" fn edge_flag(flag: bool);
    "glRect" fn rect(x1: f32, y1: f32, x2: f32, y2: f32);
    "glRasterPos" fn raster_pos<const N>(position: [f32; N]) = |gl| gl.raster_pos(padded(position));
    "glWindowPos" | "glWindowPosMESA" fn window_pos<const N>(position: [f32; N])
        = |gl| gl.window_pos(padded(position));
}
