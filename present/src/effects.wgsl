// Presentation for a player's settings: a box filter, gamma and brightness, and an overlay.

// The picture's texels along each side of a pixel.
override scale = 1u;
override exponent = 1.0;
override brightness = 1.0;
// The window's pixels along each side of one of the overlay's. 0 for no overlay.
override zoom = 0u;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var overlay: texture_2d<f32>;

@fragment
fn effects(@builtin(position) position: vec4f, @location(0) @interpolate(linear) at: vec2f) -> @location(0) vec4f {
    let corner = vec2u(at * vec2f(textureDimensions(picture) / scale)) * scale;
    var color = vec4f();
    for (var texel = 0u; texel < scale * scale; texel++) {
        color += textureLoad(picture, corner + vec2(texel % scale, texel / scale), 0) / f32(scale * scale);
    }
    if exponent != 1.0 {
        color = vec4(select(vec3f(), pow(color.rgb, vec3(exponent)), color.rgb > vec3f()), color.a);
    }
    color = vec4(min(color.rgb * brightness, vec3(1.0)), color.a);

    let over = vec2u(position.xy) / max(zoom, 1u);
    if zoom > 0u && all(over < textureDimensions(overlay)) {
        let paint = textureLoad(overlay, over, 0);
        color = mix(color, vec4(paint.rgb, 1.0), paint.a);
    }
    return color;
}
