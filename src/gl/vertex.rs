//! Vertices, one at a time.

use afterglow_state_tracker::{Number, consts};
use glam::Vec4;

use super::Normalized;
use super::table::{nth, padded};

enums! {
    /// How vertices are joined into points, lines or polygons.
    pub enum Primitive {
        Points = POINTS, Lines = LINES, LineLoop = LINE_LOOP, LineStrip = LINE_STRIP, Triangles = TRIANGLES,
        TriangleStrip = TRIANGLE_STRIP, TriangleFan = TRIANGLE_FAN, Quads = QUADS, QuadStrip = QUAD_STRIP,
        Polygon = POLYGON,
    }
}

fn normalized<const N: usize>(components: [impl Normalized; N]) -> Vec4 {
    padded(components.map(Number::normalized))
}

commands! {
    /// Starts a primitive, which takes the vertices up to [`end`](Self::end). In between, only commands that give a
    /// vertex its attributes, [`material`](Self::material) and calls of lists are allowed.
    "glBegin" fn begin(primitive: Primitive);
    /// Finishes the primitive that [`begin`](Self::begin) started. Vertices that are left over are dropped.
    "glEnd" fn end();
    /// Adds a vertex at two to four coordinates, with the current colour, normal and other attributes.
    /// [`vertex_v`](Self::vertex_v) takes integers, doubles and other crates' vectors.
    "glVertex" fn vertex<const N>(position: [f32; N]) = |gl| gl.vertex(padded(position));
    /// Sets the direction that the next vertices face, for lighting. It has to be of unit length unless
    /// [`Normalize`](crate::Capability::Normalize) is enabled.
    "glNormal" fn normal(normal: [f32; 3]) = |gl| gl.normal(padded(normal));
    /// Sets the current normal from integers whose whole range stands for -1 to 1.
    "glNormal3b" fn normal_normalized(normal: [impl Normalized; 3]) = |gl| gl.normal(normalized(normal));
    /// Sets the colour of the next vertices, from three or four components between 0 and 1. Lighting ignores it unless
    /// [`ColorMaterial`](crate::Capability::ColorMaterial) is enabled.
    "glColor" fn color<const N>(color: [f32; N]) = |gl| gl.color(padded(color));
    /// Sets the current colour from integers whose whole range stands for 0 to 1, so `[255u8, 128, 0]` is orange.
    "glColor3ub" | "glColor4ub" fn color_normalized<const N>(color: [impl Normalized; N])
        = |gl| gl.color(normalized(color));
    /// Sets a colour that is added after texturing, while [`ColorSum`](crate::Capability::ColorSum) is enabled.
    "glSecondaryColor" fn secondary_color(color: [f32; 3]) = |gl| gl.secondary_color(padded(color));
    /// Sets the secondary colour from integers whose whole range stands for 0 to 1.
    "glSecondaryColor3ub" fn secondary_color_normalized(color: [impl Normalized; 3])
        = |gl| gl.secondary_color(normalized(color));
    /// Sets the current colour index. It can be read back, and has no effect on an RGBA framebuffer.
    "glIndex" fn index(index: f32);
    /// Sets the distance that fog takes for the next vertices, if its [source](crate::Fog::CoordSource) is the fog
    /// coordinate.
    "glFogCoord" fn fog_coord(coordinate: f32);
    /// Sets where the next vertices lie in unit 0's texture, with one to four coordinates.
    "glTexCoord" fn tex_coord<const N>(coordinates: [f32; N]) = |gl| gl.tex_coord(padded(coordinates));
    /// Sets the texture coordinates of the next vertices for one unit. Units count from 0.
    "glMultiTexCoord" fn multi_tex_coord<const N>(unit: u32, coordinates: [f32; N])
        = |gl| gl.multi_tex_coord(nth(consts::TEXTURE0, unit)?, padded(coordinates));
    /// Sets a generic attribute that a vertex program reads. Attribute 0 is the position, and adds a vertex.
    "glVertexAttrib" fn vertex_attrib<const N>(index: u32, value: [f32; N])
        = |gl| gl.vertex_attrib(index, padded(value));
    /// Sets a generic attribute that a shader declares as signed integers.
    "glVertexAttribI" fn vertex_attrib_i<const N>(index: u32, value: [i32; N]) = |gl| gl.vertex_attrib_i(index, value);
    /// The same for unsigned integers.
    "glVertexAttribI" fn vertex_attrib_ui<const N>(index: u32, value: [u32; N]) = |gl| gl.vertex_attrib_i(index, value);
    /// Sets a generic attribute from integers whose whole range stands for 0 to 1, or for -1 to 1 if they have a sign.
    "glVertexAttrib4N" fn vertex_attrib_normalized<const N>(index: u32, value: [impl Normalized; N])
        = |gl| gl.vertex_attrib(index, normalized(value));
    /// Says whether the polygon edges that start at the next vertices are drawn, when polygons are
    /// [outlined](Self::polygon_mode).
    "glEdgeFlag" fn edge_flag(flag: bool);
    /// Draws the rectangle between two opposite corners, at z = 0.
    "glRect" fn rect(x1: f32, y1: f32, x2: f32, y2: f32);
    /// Transforms and lights a point like a vertex, and makes it the place where bitmaps and pixels are drawn. If it
    /// falls outside the view, they are not drawn at all.
    "glRasterPos" fn raster_pos<const N>(position: [f32; N]) = |gl| gl.raster_pos(padded(position));
    /// Sets the place where bitmaps and pixels are drawn, in pixels from the lower left corner, whatever the matrices
    /// are.
    "glWindowPos" | "glWindowPosMESA" fn window_pos<const N>(position: [f32; N])
        = |gl| gl.window_pos(padded(position));
}
