//! GLUT's shapes and strokes, which the Rust API already has. `c/glut/shapes.c` declares these functions.

use afterglow::Context;

/// `enum shape`
#[repr(C)]
#[expect(dead_code, reason = "C makes them")]
pub enum Shape {
    Sphere,
    Cone,
    Cylinder,
    Torus,
    Cube,
    Tetrahedron,
    Octahedron,
    Dodecahedron,
    Icosahedron,
    Teapot,
}

/// `enum style`
#[repr(C)]
#[expect(dead_code, reason = "C makes them")]
pub enum Style {
    Solid,
    Wire,
}

/// `struct dimensions`: the arguments of the shape's function, in their order.
#[repr(C)]
pub struct Dimensions {
    lengths: [f32; 2],
    counts: [i32; 2],
}

pub extern "C" fn draw(gl: &Context, shape: Shape, style: Style, dimensions: &Dimensions) {
    let [size, second_size] = dimensions.lengths;
    let [slices, stacks] = dimensions.counts.map(|count| count.max(0).cast_unsigned());
    match (shape, style) {
        (Shape::Sphere, Style::Solid) => gl.solid_sphere(size, slices, stacks),
        (Shape::Sphere, Style::Wire) => gl.wire_sphere(size, slices, stacks),
        (Shape::Cone, Style::Solid) => gl.solid_cone(size, second_size, slices, stacks),
        (Shape::Cone, Style::Wire) => gl.wire_cone(size, second_size, slices, stacks),
        (Shape::Cylinder, Style::Solid) => gl.solid_cylinder(size, second_size, slices, stacks),
        (Shape::Cylinder, Style::Wire) => gl.wire_cylinder(size, second_size, slices, stacks),
        (Shape::Torus, Style::Solid) => gl.solid_torus(size, second_size, slices, stacks),
        (Shape::Torus, Style::Wire) => gl.wire_torus(size, second_size, slices, stacks),
        (Shape::Cube, Style::Solid) => gl.solid_cube(size),
        (Shape::Cube, Style::Wire) => gl.wire_cube(size),
        (Shape::Tetrahedron, Style::Solid) => gl.solid_tetrahedron(),
        (Shape::Tetrahedron, Style::Wire) => gl.wire_tetrahedron(),
        (Shape::Octahedron, Style::Solid) => gl.solid_octahedron(),
        (Shape::Octahedron, Style::Wire) => gl.wire_octahedron(),
        (Shape::Dodecahedron, Style::Solid) => gl.solid_dodecahedron(),
        (Shape::Dodecahedron, Style::Wire) => gl.wire_dodecahedron(),
        (Shape::Icosahedron, Style::Solid) => gl.solid_icosahedron(),
        (Shape::Icosahedron, Style::Wire) => gl.wire_icosahedron(),
        (Shape::Teapot, Style::Solid) => gl.solid_teapot(size),
        (Shape::Teapot, Style::Wire) => gl.wire_teapot(size),
    }
}

/// Draws a character in a cell of this width and height, and moves the current matrix past it.
pub extern "C" fn stroke(gl: &Context, character: u8, width: f32, height: f32) {
    let mut text = [0; 2];
    let text = char::from(character).encode_utf8(&mut text);
    gl.push_matrix();
    gl.scale(width / afterglow::glu::stroke_text_width("M"), height, 1.0);
    gl.stroke_text(text);
    gl.pop_matrix();
    gl.translate(width, 0.0, 0.0);
}
