// The vertex stage of all presentation: one triangle that covers the target.
//
// A picture's row 0 is its bottom one, as in GL, and a window's is its top one. `at` is 0 at the bottom of the window,
// so this is the one place where the picture is turned the right way up.

struct Vertex {
    @builtin(position) position: vec4f,
    // The place in the picture, from 0 to 1.
    @location(0) @interpolate(linear) at: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Vertex {
    let at = vec2f(vec2(vertex & 1u, vertex >> 1u)) * 2.0;
    return Vertex(vec4f(at * 2.0 - 1.0, 0.0, 1.0), at);
}
