// Fragment stages for `cover.wgsl` that copy a program's own texture, whose top row is first, into one of GL's.

@group(0) @binding(0) var picture: texture_2d<f32>;

fn texel_for(position: vec2f) -> vec4f {
    let at = vec2u(position);
    return textureLoad(picture, vec2(at.x, textureDimensions(picture).y - 1u - at.y), 0);
}

@fragment
fn receive(@builtin(position) position: vec4f, @location(0) @interpolate(linear) at: vec2f) -> @location(0) vec4f {
    return texel_for(position.xy);
}

// Reading an sRGB texture decodes it. GL's colours are the stored values, so this encodes them again.
@fragment
fn receive_from_srgb(@builtin(position) position: vec4f, @location(0) @interpolate(linear) at: vec2f) -> @location(0) vec4f {
    let color = texel_for(position.xy);
    let curved = 1.055 * pow(color.rgb, vec3(1.0 / 2.4)) - 0.055;
    return vec4(select(curved, color.rgb * 12.92, color.rgb <= vec3(0.0031308)), color.a);
}
