// Shows a picture on the curved glass of an old monitor.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Fragment {
    let corner = vec2f(vec2(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0;
    return Fragment(vec4f(corner, 0.0, 1.0), corner * vec2(1.0, -1.0));
}

@fragment
fn monitor(in: Fragment) -> @location(0) vec4f {
    let bent = in.at * (1.08 + 0.07 * dot(in.at, in.at));
    let uv = 0.5 + 0.5 * bent;
    var glow = vec3(0.0);
    for (var tap = 0.0; tap < 12.0; tap += 1.0) {
        glow += textureSample(picture, smoothly, uv + 0.006 * sqrt(tap) * vec2(cos(2.4 * tap), sin(2.4 * tap))).rgb;
    }
    let scanline = 0.85 + 0.3 * sin(uv.y * 500.0);
    let lit = textureSample(picture, smoothly, uv).rgb * scanline + 0.035 * glow;

    let edge = length(max(abs(bent) - 0.9, vec2(0.0))) - 0.1;
    let frame = vec3(0.012, 0.011, 0.016) * (1.5 - in.at.y) * smoothstep(0.0, 0.06, edge);
    return vec4(mix(lit * (1.0 - 0.3 * dot(bent, bent)), frame, smoothstep(-0.015, 0.0, edge)), 1.0);
}
