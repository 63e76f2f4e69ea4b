// Adds up each channel of a counter attachment, a column for each invocation.

@group(0) @binding(0) var plane: texture_2d<f32>;
@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(1) var<storage, read_write> tallies: array<Tally, 4>;

struct Tally {
    total: atomic<u32>,
    // wgpu's own count, which is zero only if no sample passed.
    seen: vec2u,
}

fn is_empty() -> bool {
    return all((tallies[0].seen | tallies[1].seen | tallies[2].seen | tallies[3].seen) == vec2(0u));
}

fn add(sums: vec4u) {
    for (var channel = 0; channel < 4; channel++) {
        atomicAdd(&tallies[channel].total, sums[channel]);
    }
}

@compute @workgroup_size(64)
fn add_pixels(@builtin(global_invocation_id) id: vec3u) {
    if is_empty() {
        return;
    }
    let size = textureDimensions(plane);
    var sums = vec4(0u);
    for (var row = 0u; row < size.y && id.x < size.x; row++) {
        sums += vec4u(textureLoad(plane, vec2(id.x, row), 0));
    }
    add(sums);
}

@compute @workgroup_size(64)
fn add_samples(@builtin(global_invocation_id) id: vec3u) {
    if is_empty() {
        return;
    }
    let size = textureDimensions(samples);
    let count = textureNumSamples(samples);
    var sums = vec4(0u);
    for (var index = 0u; index < size.y * count && id.x < size.x; index++) {
        sums += vec4u(textureLoad(samples, vec2(id.x, index / count), index % count));
    }
    add(sums);
}
