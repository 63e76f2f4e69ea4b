// Adds up areas of a counter attachment, each in one channel. A workgroup takes a band of rows of one area.

// These three are also in the Rust code that fills `tallies` and dispatches the workgroups.
const MOST_AREAS = 512;
const WORKGROUP = 64u;
const ROWS = 32u;

@group(0) @binding(0) var plane: texture_2d<f32>;
@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(1) var<storage, read_write> tallies: Tallies;

struct Tallies {
    totals: array<Total, MOST_AREAS>,
    // wgpu's own count of the same draws, which is zero only if no sample passed.
    seen: array<vec2u, MOST_AREAS>,
    areas: array<Area, MOST_AREAS>,
}

// As wide as one of wgpu's counts.
struct Total {
    low: atomic<u32>,
    high: u32,
}

struct Area {
    // The first column and row, the width and the height.
    rect: vec4f,
    // 1 in the area's channel, and 0 in the others.
    channel: vec4f,
}

// The pixels that one invocation adds up: every row of its band, and every WORKGROUP-th column.
struct Share {
    first: vec2u,
    end: vec2u,
    channel: vec4f,
}

fn share_of(area: u32, band: u32, invocation: u32) -> Share {
    let rect = vec4u(tallies.areas[area].rect);
    let first = rect.xy + vec2(invocation, band * ROWS);
    let end = min(rect.xy + rect.zw, vec2(rect.x + rect.z, first.y + ROWS));
    let is_hidden = all(tallies.seen[area] == vec2(0u));
    return Share(first, select(end, first, is_hidden), tallies.areas[area].channel);
}

fn add(area: u32, sum: u32) {
    if sum > 0u {
        atomicAdd(&tallies.totals[area].low, sum);
    }
}

@compute @workgroup_size(WORKGROUP)
fn add_pixels(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let share = share_of(group.y, group.x, invocation);
    var sum = 0u;
    for (var column = share.first.x; column < share.end.x; column += WORKGROUP) {
        for (var row = share.first.y; row < share.end.y; row++) {
            sum += u32(dot(textureLoad(plane, vec2(column, row), 0), share.channel));
        }
    }
    add(group.y, sum);
}

@compute @workgroup_size(WORKGROUP)
fn add_samples(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let share = share_of(group.y, group.x, invocation);
    let count = textureNumSamples(samples);
    var sum = 0u;
    for (var column = share.first.x; column < share.end.x; column += WORKGROUP) {
        for (var index = share.first.y * count; index < share.end.y * count; index++) {
            sum += u32(dot(textureLoad(samples, vec2(column, index / count), index % count), share.channel));
        }
    }
    add(group.y, sum);
}
