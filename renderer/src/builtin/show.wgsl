// Presentation: the one place where the picture is turned the right way up.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(linear) at: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Fragment {
    let at = vec2f(vec2(vertex & 1u, vertex >> 1u)) * 2.0;
    return Fragment(vec4f(at * 2.0 - 1.0, 0.0, 1.0), at);
}

@fragment
fn show(in: Fragment) -> @location(0) vec4f {
    return textureSample(picture, filtering, in.at);
}

// An sRGB target encodes what it is given. GL's colours are encoded already, so this undoes that beforehand.
@fragment
fn show_in_srgb(in: Fragment) -> @location(0) vec4f {
    let color = textureSample(picture, filtering, in.at);
    let curved = pow((color.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curved, color.rgb / 12.92, color.rgb <= vec3(0.04045)), color.a);
}
