// Adds up a counter attachment, a column for each invocation.

@group(0) @binding(0) var plane: texture_2d<f32>;
@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(1) var<storage, read_write> tally: Tally;

struct Tally {
    total: atomic<u32>,
    // wgpu's own count, which is zero only if no sample passed.
    seen: vec2u,
}

@compute @workgroup_size(64)
fn add_pixels(@builtin(global_invocation_id) id: vec3u) {
    if all(tally.seen == vec2(0u)) {
        return;
    }
    let size = textureDimensions(plane);
    var sum = 0u;
    for (var row = 0u; row < size.y && id.x < size.x; row++) {
        sum += u32(textureLoad(plane, vec2(id.x, row), 0).x);
    }
    atomicAdd(&tally.total, sum);
}

@compute @workgroup_size(64)
fn add_samples(@builtin(global_invocation_id) id: vec3u) {
    if all(tally.seen == vec2(0u)) {
        return;
    }
    let size = textureDimensions(samples);
    let count = textureNumSamples(samples);
    var sum = 0u;
    for (var index = 0u; index < size.y * count && id.x < size.x; index++) {
        sum += u32(textureLoad(samples, vec2(id.x, index / count), index % count).x);
    }
    atomicAdd(&tally.total, sum);
}
