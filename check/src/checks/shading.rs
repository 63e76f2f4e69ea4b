//! The colours that fixed function computes.

use glam::{Vec3, vec3};

use super::*;

pub fn interpolation(sheet: &mut Sheet<'_>) {
    let side = TILE as f32;
    sheet.case("smooth colours", |gl| {
        gl.quad_with(WHOLE, |corner| {
            gl.Color3f(corner.x / side, corner.y / side, 0.0);
            gl.Vertex2f(corner.x, corner.y);
        });
        each_center(|at| vec4(at.x, at.y, 0.0, 1.0))
    });
    sheet.case("perspective", |gl| {
        gl.use_fragment_shader("void main() { gl_FragColor = gl_TexCoord[0].sssq; }");
        // w is 1 on the left, and 3 on the right.
        gl.quad_with(WHOLE, |corner| {
            let w = 1.0 + 2.0 * corner.x / side;
            gl.Vertex4f(corner.x * w, corner.y * w, 0.5 * w, w);
        });
        // s/w and 1/w are what is linear in the window (3.5.1).
        each_center(|at| grey((at.x / 3.0) / (1.0 - at.x + at.x / 3.0)))
    });
    // The triangles are the first three corners, and the last three.
    for (convention, [lower, upper]) in [(LAST_VERTEX_CONVENTION, [2, 3]), (FIRST_VERTEX_CONVENTION, [0, 1])] {
        sheet.case(format!("flat colours with {}", name_of(convention)), |gl| {
            gl.ShadeModel(FLAT);
            gl.ProvokingVertexEXT(convention);
            let [a, b, c, d] = WHOLE.corners();
            gl.array(Array::Position, &[a, b, d, c]);
            gl.array(Array::Color, &PALETTE.map(|color| color.to_array()));
            gl.DrawArrays(TRIANGLE_STRIP, 0, 4);
            each_pixel(|x, y| match x + y + 1 - TILE {
                ..0 => PALETTE[lower].into(),
                0 => Allowed::between(PALETTE[lower], PALETTE[upper]),
                1.. => PALETTE[upper].into(),
            })
        });
    }
    sheet.case("a flat quad", |gl| {
        gl.ShadeModel(FLAT);
        gl.array(Array::Position, &WHOLE.corners());
        gl.array(Array::Color, &PALETTE.map(|color| color.to_array()));
        gl.DrawArrays(QUADS, 0, 4);
        flat(PALETTE[3])
    });
}

/// Turns lighting on, with a white material and no ambient light.
fn start_lighting(gl: &Gl) {
    gl.Enable(LIGHTING);
    gl.ambient_light(BLACK);
    gl.material(FRONT_AND_BACK, DIFFUSE, WHITE);
    gl.Normal3f(0.0, 0.0, 1.0);
}

/// The formulas are those of 2.14.1.
pub fn lighting(sheet: &mut Sheet<'_>) {
    let slanting = vec3(0.6, 0.0, 0.8);
    sheet.case("diffuse and specular light", |gl| {
        start_lighting(gl);
        gl.Enable(LIGHT0);
        gl.light(LIGHT0, POSITION, slanting.extend(0.0));
        gl.light(LIGHT0, DIFFUSE, RED);
        gl.material(FRONT, SPECULAR, GREEN);
        gl.Materialf(FRONT, SHININESS, 10.0);
        gl.cover();
        let halfway = (slanting + Vec3::Z).normalize();
        flat(vec4(slanting.z, halfway.z.powi(10), 0.0, 1.0))
    });
    sheet.case("a spotlight", |gl| {
        let lamp = vec3(8.0, 8.0, 10.5);
        start_lighting(gl);
        gl.Enable(LIGHT0);
        gl.light(LIGHT0, POSITION, lamp.extend(1.0));
        gl.Lightf(LIGHT0, SPOT_CUTOFF, 60.0);
        gl.Lightf(LIGHT0, SPOT_EXPONENT, 1.0);
        gl.Lightf(LIGHT0, CONSTANT_ATTENUATION, 0.0);
        gl.Lightf(LIGHT0, LINEAR_ATTENUATION, 0.05);
        gl.cover();
        // The lamp is over the middle, so all four corners are lit alike.
        let to_lamp = lamp - vec3(0.0, 0.0, 0.5);
        let cosine = to_lamp.normalize().z;
        flat(grey(cosine * cosine / (0.05 * to_lamp.length())))
    });
    sheet.case("eight lights", |gl| {
        start_lighting(gl);
        for (light, color) in (LIGHT0..).zip(PALETTE) {
            gl.Enable(light);
            gl.light(light, DIFFUSE, color / 8.0);
        }
        gl.cover();
        flat(PALETTE.iter().sum::<Vec4>() / 8.0)
    });
    sheet.case("two sides", |gl| {
        start_lighting(gl);
        gl.LightModeli(LIGHT_MODEL_TWO_SIDE, 1);
        gl.material(FRONT, EMISSION, GREEN);
        gl.material(BACK, EMISSION, BLUE);
        gl.cover_from_behind();
        gl.quad_at(PATCH, 0.5);
        each_pixel(|x, y| if PATCH.contains(x, y) { GREEN } else { BLUE })
    });
}

/// The formulas are those of 3.10.
pub fn fog(sheet: &mut Sheet<'_>) {
    const DENSITY: f32 = 1.5;
    for mode in [LINEAR, EXP, EXP2] {
        sheet.case(name_of(mode), |gl| {
            gl.Enable(FOG);
            gl.Hint(FOG_HINT, NICEST);
            gl.Fogi(FOG_MODE, mode as i32);
            gl.Fogf(FOG_DENSITY, DENSITY);
            gl.fog_color(BLUE);
            gl.color(YELLOW);
            // A coordinate is used as it is, where the distance to the eye may be approximated.
            gl.Fogi(FOG_COORD_SRC, FOG_COORD as i32);
            let distance = |stripe: usize| 0.1 + 0.25 * stripe as f32;
            for stripe in 0..4 {
                gl.FogCoordf(distance(stripe));
                gl.quad_at(Area::stripe(stripe), 0.5);
            }
            stripes(|stripe| {
                let clearness = match mode {
                    LINEAR => 1.0 - distance(stripe),
                    EXP => (-DENSITY * distance(stripe)).exp(),
                    _ => (-(DENSITY * distance(stripe)).powi(2)).exp(),
                };
                BLUE.lerp(YELLOW, clearness)
            })
        });
    }
}

/// The formulas are those of tables 3.22 to 3.24.
pub fn combiners(sheet: &mut Sheet<'_>) {
    let fragment = vec4(0.2, 0.4, 0.8, 0.6);
    let texel = ORANGE;
    let constant = vec4(0.4, 1.0, 0.0, 1.0);
    let alpha = fragment.w * texel.w;
    let draw = |gl: &Gl, mode: u32| {
        gl.texture(RGBA8, [1, 1], |_, _| texel);
        gl.environment(TEXTURE_ENV_MODE, mode);
        gl.environment_color(constant);
        gl.fill(WHOLE, fragment);
    };
    for (mode, color) in [
        (MODULATE, fragment * texel),
        (DECAL, fragment.lerp(texel, texel.w).with_w(fragment.w)),
        (BLEND, (fragment * (1.0 - texel) + constant * texel).with_w(alpha)),
    ] {
        sheet.case(name_of(mode), |gl| {
            draw(gl, mode);
            flat(color)
        });
    }
    sheet.case("GL_DOT3_RGB", |gl| {
        gl.environment(COMBINE_RGB, DOT3_RGB);
        gl.environment(SRC1_RGB, TEXTURE);
        gl.environment(OPERAND1_RGB, SRC_ALPHA);
        draw(gl, COMBINE);
        let dot = 4.0 * (texel.truncate() - 0.5).dot(Vec3::splat(texel.w - 0.5));
        flat(grey(dot).with_w(alpha))
    });
    sheet.case("a light map on a second unit", |gl| {
        gl.ActiveTexture(TEXTURE1);
        gl.texture(RGBA8, [1, 1], |_, _| grey(0.8));
        gl.environment(TEXTURE_ENV_MODE, COMBINE);
        gl.TexEnvf(TEXTURE_ENV, RGB_SCALE, 2.0);
        gl.ActiveTexture(TEXTURE0);
        draw(gl, MODULATE);
        flat((fragment * texel * 0.8 * 2.0).with_w(alpha))
    });
}
