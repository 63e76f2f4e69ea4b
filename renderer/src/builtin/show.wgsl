// Plain presentation: fragment stages for `cover.wgsl` that copy a picture, scaled to fit.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(0) var filtering: sampler;

@fragment
fn show(@location(0) @interpolate(linear) at: vec2f) -> @location(0) vec4f {
    return textureSample(picture, filtering, at);
}

// An sRGB target encodes what it is given. GL's colours are encoded already, so this undoes that beforehand.
@fragment
fn show_in_srgb(@location(0) @interpolate(linear) at: vec2f) -> @location(0) vec4f {
    let color = textureSample(picture, filtering, at);
    let curved = pow((color.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curved, color.rgb / 12.92, color.rgb <= vec3(0.04045)), color.a);
}
