// Clears and blits: one triangle over the whole viewport, cut down by the scissor.

// Where each channel of the result comes from: red, green, blue, alpha, zero or one.
override red = 0u;
override green = 1u;
override blue = 2u;
override alpha = 3u;

// A plane is an array of one layer: see `View::Layer`.
@group(0) @binding(0) var plane: texture_2d_array<f32>;
@group(0) @binding(0) var volume: texture_3d<f32>;
@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(0) var stencil_plane: texture_2d_array<u32>;
@group(0) @binding(0) var stencil_samples: texture_multisampled_2d<u32>;
@group(1) @binding(0) var filtering: sampler;
// One row. In each channel, its first texel holds the index of a table's last entry, and the entries follow.
@group(1) @binding(0) var tables: texture_2d_array<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    // A clear's colour, or the scale of curves. For a blit, the scale and the offset from the pixel to the source.
    @location(0) @interpolate(flat) first: vec4f,
    // The bias of curves. For a blit, the pixel that its offset is measured from, the source's slice as a texture
    // coordinate, and its sample.
    @location(1) @interpolate(flat) second: vec4f,
    // Stencil is written a bit at a time, and the instance says which.
    @location(2) @interpolate(flat) bit: u32,
}

@vertex
fn cover(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) instance: u32,
    @location(0) first: vec4f,
    @location(1) second: vec4f,
) -> Fragment {
    let corner = vec2f(vec2(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0;
    // Its own edges lie along the first row and column, where lavapipe's scissor lets the samples of half a pixel by.
    return Fragment(vec4f(corner.x, -corner.y, 0.0, 1.0), first, second, 1u << instance);
}

struct Colors {
    @location(0) c0: vec4f,
    @location(1) c1: vec4f,
    @location(2) c2: vec4f,
    @location(3) c3: vec4f,
    @location(4) c4: vec4f,
    @location(5) c5: vec4f,
    @location(6) c6: vec4f,
    @location(7) c7: vec4f,
}

@fragment
fn clear(in: Fragment) -> Colors {
    let color = in.first;
    return Colors(color, color, color, color, color, color, color, color);
}

struct FourColors {
    @location(0) c0: vec4f,
    @location(1) c1: vec4f,
    @location(2) c2: vec4f,
    @location(3) c3: vec4f,
}

// For a device with fewer than eight colour attachments, which refuses even an unused output beyond its limit.
@fragment
fn clear_four(in: Fragment) -> FourColors {
    return FourColors(in.first, in.first, in.first, in.first);
}

fn source(in: Fragment) -> vec2f {
    return (floor(in.position.xy) - in.second.xy) * in.first.xy + in.first.zw;
}

fn texel(in: Fragment, size: vec2u) -> vec2u {
    return min(vec2u(max(source(in), vec2f())), size - 1u);
}

fn channel(color: vec4f, which: u32) -> f32 {
    return select(color[which & 3u], f32(which & 1u), which > 3u);
}

fn swizzle(color: vec4f) -> vec4f {
    return vec4(channel(color, red), channel(color, green), channel(color, blue), channel(color, alpha));
}

@fragment
fn color_nearest(in: Fragment) -> @location(0) vec4f {
    return swizzle(textureLoad(plane, texel(in, textureDimensions(plane)), 0, 0));
}

@fragment
fn color_filtered(in: Fragment) -> @location(0) vec4f {
    return swizzle(textureSampleLevel(plane, filtering, source(in) / vec2f(textureDimensions(plane)), 0, 0.0));
}

@fragment
fn color_volume(in: Fragment) -> @location(0) vec4f {
    let at = vec3(source(in) / vec2f(textureDimensions(volume).xy), in.second.z);
    return swizzle(textureSampleLevel(volume, filtering, at, 0.0));
}

// Depth binds to no filtering sampler here, nor do 32-bit floats on some devices, so their texels are weighed by hand.
fn weigh_plane(position: vec2f) -> vec4f {
    let at = max(position - 0.5, vec2f());
    var sum = vec4f();
    for (var corner = 0u; corner < 4u; corner++) {
        let side = vec2(corner & 1u, corner >> 1u);
        let weights = mix(1.0 - fract(at), fract(at), vec2f(side));
        sum += textureLoad(plane, min(vec2u(at) + side, textureDimensions(plane) - 1u), 0, 0) * weights.x * weights.y;
    }
    return sum;
}

@fragment
fn color_weighed(in: Fragment) -> @location(0) vec4f {
    return swizzle(weigh_plane(source(in)));
}

@fragment
fn volume_weighed(in: Fragment) -> @location(0) vec4f {
    let size = textureDimensions(volume);
    let at = max(vec3(source(in), in.second.z * f32(size.z)) - 0.5, vec3f());
    var sum = vec4f();
    for (var corner = 0u; corner < 8u; corner++) {
        let side = vec3(corner & 1u, (corner >> 1u) & 1u, corner >> 2u);
        let weights = mix(1.0 - fract(at), fract(at), vec3f(side));
        sum += textureLoad(volume, min(vec3u(at) + side, size - 1u), 0) * weights.x * weights.y * weights.z;
    }
    return swizzle(sum);
}

@fragment
fn volume_nearest(in: Fragment) -> @location(0) vec4f {
    let size = textureDimensions(volume);
    return swizzle(textureLoad(volume, vec3(texel(in, size.xy), u32(in.second.z * f32(size.z))), 0));
}

@fragment
fn color_resolved(in: Fragment) -> @location(0) vec4f {
    let at = texel(in, textureDimensions(samples));
    let count = textureNumSamples(samples);
    var sum = vec4f();
    for (var index = 0u; index < count; index++) {
        sum += textureLoad(samples, at, index);
    }
    return swizzle(sum / f32(count));
}

// A plain target has only sample 0, so these also serve for reading depth and stencil out of a multisampled image.
fn load_sample(in: Fragment, index: u32) -> vec4f {
    return textureLoad(samples, texel(in, textureDimensions(samples)), index % textureNumSamples(samples));
}

@fragment
fn color_sample(in: Fragment, @builtin(sample_index) index: u32) -> @location(0) vec4f {
    return swizzle(load_sample(in, index));
}

@fragment
fn color_of_one_sample(in: Fragment) -> @location(0) vec4f {
    return swizzle(load_sample(in, u32(in.second.w)));
}

@fragment
fn depth_nearest(in: Fragment) -> @builtin(frag_depth) f32 {
    return textureLoad(plane, texel(in, textureDimensions(plane)), 0, 0).x;
}

@fragment
fn depth_filtered(in: Fragment) -> @builtin(frag_depth) f32 {
    return weigh_plane(source(in)).x;
}

@fragment
fn depth_sample(in: Fragment, @builtin(sample_index) index: u32) -> @builtin(frag_depth) f32 {
    return load_sample(in, index).x;
}

@fragment
fn stencil_nearest(in: Fragment) {
    if (textureLoad(stencil_plane, texel(in, textureDimensions(stencil_plane)), 0, 0).x & in.bit) == 0u {
        discard;
    }
}

@fragment
fn stencil_sample(in: Fragment, @builtin(sample_index) index: u32) {
    let at = texel(in, textureDimensions(stencil_samples));
    if (textureLoad(stencil_samples, at, index % textureNumSamples(stencil_samples)).x & in.bit) == 0u {
        discard;
    }
}

// Stencil values travel to and from memory in an 8-bit red texture.
@fragment
fn stencil_of_red(in: Fragment) {
    let value = u32(round(textureLoad(plane, texel(in, textureDimensions(plane)), 0, 0).x * 255.0));
    if (value & in.bit) == 0u {
        discard;
    }
}

@fragment
fn red_of_stencil(in: Fragment) -> @location(0) vec4f {
    return vec4(f32(textureLoad(stencil_plane, texel(in, textureDimensions(stencil_plane)), 0, 0).x) / 255.0);
}

@fragment
fn red_of_stencil_sample(in: Fragment) -> @location(0) vec4f {
    return vec4(f32(textureLoad(stencil_samples, texel(in, textureDimensions(stencil_samples)), 0).x) / 255.0);
}

// Curves are applied between two images of one size.
fn scale_and_bias(in: Fragment) -> vec4f {
    return textureLoad(plane, vec2u(in.position.xy), 0, 0) * in.first + in.second;
}

@fragment
fn curves_unclamped(in: Fragment) -> @location(0) vec4f {
    return scale_and_bias(in);
}

@fragment
fn curves_clamped(in: Fragment) -> @location(0) vec4f {
    return saturate(scale_and_bias(in));
}

fn table_texel(column: u32) -> vec4f {
    return textureLoad(tables, vec2(column, 0u), 0, 0);
}

@fragment
fn curves_mapped(in: Fragment) -> @location(0) vec4f {
    let columns = vec4u(saturate(scale_and_bias(in)) * table_texel(0u) + 0.5) + 1u;
    return vec4(table_texel(columns.r).r, table_texel(columns.g).g, table_texel(columns.b).b, table_texel(columns.a).a);
}
