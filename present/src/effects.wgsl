// Presentation for a player's settings: a box filter, a gamma curve and an overlay.

// The lookups along each side of a pixel.
override taps = 1u;
// Whether a texel is larger than a pixel.
override magnifies = false;
override has_curve = false;
override has_overlay = false;

// In the window's pixels.
struct Geometry {
    picture_size: vec2f,
    overlay_origin: vec2f,
    // The side of one of the overlay's texels.
    overlay_zoom: f32,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var overlay: texture_2d<f32>;
@group(0) @binding(2) var curve: texture_2d<f32>;
@group(0) @binding(3) var<uniform> geometry: Geometry;
@group(1) @binding(0) var linear_filter: sampler;

// Moves a lookup so that only a pixel on the edge between two texels blends them, each by its share of the pixel.
fn sharpened(at: vec2f) -> vec2f {
    let size = vec2f(textureDimensions(picture));
    let pixel = min(size / geometry.picture_size, vec2(1.0));
    let edge = round(at * size);
    return (edge + clamp((at * size - edge) / pixel, vec2(-0.5), vec2(0.5))) / size;
}

fn curved(level: f32) -> vec4f {
    return textureSampleLevel(curve, linear_filter, vec2((level * 255.0 + 0.5) / 256.0, 0.5), 0.0);
}

@fragment
fn effects(@builtin(position) position: vec4f, @location(0) @interpolate(linear) at: vec2f) -> @location(0) vec4f {
    var center = at;
    if magnifies {
        center = sharpened(at);
    }
    var color = vec4f();
    for (var tap = 0u; tap < taps * taps; tap++) {
        let within_pixel = (vec2f(vec2(tap % taps, tap / taps)) + 0.5) / f32(taps) - 0.5;
        let place = center + within_pixel / geometry.picture_size;
        color += textureSampleLevel(picture, linear_filter, place, 0.0) / f32(taps * taps);
    }
    if has_curve {
        color = vec4(curved(color.r).r, curved(color.g).g, curved(color.b).b, color.a);
    }

    let over = floor((position.xy - geometry.overlay_origin) / geometry.overlay_zoom);
    if has_overlay && all(over >= vec2f()) && all(over < vec2f(textureDimensions(overlay))) {
        let paint = textureLoad(overlay, vec2u(over), 0);
        color = mix(color, vec4(paint.rgb, 1.0), paint.a);
    }
    return color;
}
