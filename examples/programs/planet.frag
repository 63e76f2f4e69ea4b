#version 120
// A planet of radius 1 and its rings. Each finds the other's shadow by following the ray to the sun.
uniform vec3 sun;
uniform float seconds;
varying vec3 position;
varying vec3 to_eye;

float ring_density(float radius) {
    float grooves = 0.7 + 0.18 * sin(23.0 * radius) + 0.12 * sin(71.0 * radius + 3.0 * sin(9.0 * radius));
    float gap = smoothstep(0.02, 0.05, abs(radius - 1.92));
    return grooves * gap * smoothstep(1.25, 1.5, radius) * (1.0 - smoothstep(2.24, 2.28, radius));
}

vec4 planet(vec3 normal) {
    vec3 p = normal;
    for (float scale = 3.0; scale < 40.0; scale *= 2.0)
        p += 0.11 / scale * sin(scale * vec3(1.0, 2.5, 1.0) * p.yzx + 0.3 * seconds + scale);
    vec3 color = mix(vec3(0.72, 0.4, 0.22), vec3(1.0, 0.86, 0.62), 0.55 + 0.3 * sin(13.0 * p.y) + 0.15 * sin(37.0 * p.y));
    color = mix(color, vec3(0.35, 0.5, 0.62), smoothstep(0.6, 1.05, abs(p.y)));

    float to_rings = -normal.y / sun.y;
    float shadow = to_rings > 0.0 ? ring_density(length(normal + to_rings * sun)) : 0.0;
    float day = sqrt(max(dot(normal, sun), 0.0)) * (1.0 - 0.9 * shadow);
    float rim = pow(1.0 - max(dot(normal, normalize(to_eye)), 0.0), 3.0);
    return vec4(color * (0.05 + day) + rim * vec3(0.2, 0.35, 0.7) * (0.25 + day), 1.0);
}

vec4 rings() {
    float radius = length(position);
    float miss = length(position - min(dot(position, sun), 0.0) * sun);
    vec3 color = mix(vec3(0.75, 0.6, 0.48), vec3(1.0, 0.92, 0.78), 0.5 + 0.5 * sin(11.0 * radius));
    return vec4(color * (0.06 + smoothstep(0.97, 1.03, miss)), ring_density(radius));
}

void main() {
    gl_FragColor = length(position) < 1.1 ? planet(normalize(position)) : rings();
}
