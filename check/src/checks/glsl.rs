//! GLSL that shader compilers tend to refuse or to get wrong.

use super::mipmaps::mipmap;
use super::*;

pub fn language(sheet: &mut Sheet<'_>) {
    sheet.case("built-in functions", |gl| {
        gl.use_fragment_shader(
            "void main() {
                vec2 at = gl_TexCoord[0].st;
                gl_FragColor = vec4(atan(at.y, at.x) / 2.0, smoothstep(0.0, 1.0, at.x), mod(-at.y, 1.0), sqrt(at.x));
            }",
        );
        gl.cover();
        each_center(|at| vec4(at.y.atan2(at.x) / 2.0, at.x * at.x * (3.0 - 2.0 * at.x), 1.0 - at.y, at.x.sqrt()))
    });
    sheet.case("gl_FragCoord", |gl| {
        gl.use_fragment_shader("void main() { gl_FragColor = vec4(fract(gl_FragCoord.xy / 16.0), gl_FragCoord.zw); }");
        gl.quad_at(WHOLE, 0.25);
        each_center(|at| vec4(at.x, at.y, 0.25, 1.0))
    });
    sheet.case("gl_FrontFacing", |gl| {
        gl.use_fragment_shader("void main() { gl_FragColor = gl_FrontFacing ? vec4(0, 1, 0, 1) : vec4(0, 0, 1, 1); }");
        gl.cover_from_behind();
        gl.quad_at(LEFT_HALF, 0.5);
        halves(GREEN, BLUE)
    });
    sheet.case("indices that vary", |gl| {
        let program = gl.use_fragment_shader(
            "uniform vec4 palette[8];
            void main() {
                int stripe = int(4.0 * gl_TexCoord[0].s);
                vec4 copies[4] = vec4[4](vec4(0), vec4(0), vec4(0), vec4(0));
                copies[3 - stripe] = palette[2 * stripe + 1];
                vec4 color = copies[0] + copies[1] + copies[2] + copies[3];
                color[stripe] *= 0.6;
                gl_FragColor = color;
            }",
        );
        gl.set_vectors(program, "palette", &PALETTE);
        gl.cover();
        stripes(|stripe| {
            let mut color = PALETTE[2 * stripe + 1];
            color[stripe] *= 0.6;
            color
        })
    });
    sheet.case("loops, early returns and division", |gl| {
        gl.use_fragment_shader(
            "int smallest_factor(int number) {
                for (int factor = 2; factor < number; factor++) {
                    if (number / factor * factor != number) continue;
                    return factor;
                }
                return 0;
            }
            void main() {
                int number = int(16.0 * gl_TexCoord[0].s) + 20;
                gl_FragColor = vec4(vec3(smallest_factor(number)) / 5.0, 1);
            }",
        );
        gl.cover();
        each_pixel(|x, _| grey((2..x + 20).find(|factor| (x + 20) % factor == 0).unwrap_or(0) as f32 / 5.0))
    });
    sheet.case("matrices between the stages", |gl| {
        let vertex = "varying mat2x3 columns;
            void main() {
                gl_Position = ftransform();
                columns = mat2x3(gl_MultiTexCoord0.s, 0, 0.2, 0, gl_MultiTexCoord0.t, 0.4);
            }";
        let fragment = "varying mat2x3 columns; void main() { gl_FragColor = vec4(columns * vec2(1, 0.5), 1); }";
        gl.use_glsl(&[(VERTEX_SHADER, vertex), (FRAGMENT_SHADER, fragment)]);
        gl.cover();
        each_center(|at| vec4(at.x, at.y / 2.0, 0.4, 1.0))
    });
}

/// Direct3D's older compiler wants to unroll any loop that has a lookup in it.
pub fn lookups_in_loops(sheet: &mut Sheet<'_>) {
    let blur = "uniform sampler2D image;
        uniform int taps;
        void main() {
            vec4 sum = vec4(0);
            for (int tap = 0; tap < taps; tap++) sum += texture2D(image, gl_TexCoord[0].st + vec2(tap, 0) / 4.0);
            gl_FragColor = sum / float(taps);
        }";
    sheet.case("a blur of uniform length", |gl| {
        gl.texture(RGBA8, [4, 1], |x, _| PALETTE[x as usize]);
        let program = gl.use_fragment_shader(blur);
        gl.Uniform1i(gl.uniform(program, "taps"), 3);
        gl.cover();
        stripes(|stripe| (0..3).map(|tap| PALETTE[(stripe + tap) % 4]).sum::<Vec4>() / 3.0)
    });
    // Every pixel takes the same path, so the level is defined.
    sheet.case("the same with mipmaps", |gl| {
        mipmap(gl, 2.0);
        let program = gl.use_fragment_shader(blur);
        gl.Uniform1i(gl.uniform(program, "taps"), 3);
        gl.cover();
        flat(PALETTE[2])
    });
    sheet.case("a search whose length varies", |gl| {
        // Each pixel walks right until it meets the white texel, which is the last.
        gl.texture(RGBA8, [TILE, 1], |x, _| if x == TILE - 1 { WHITE } else { BLACK });
        gl.use_fragment_shader(
            "uniform sampler2D heights;
            void main() {
                vec2 at = gl_TexCoord[0].st;
                while (texture2D(heights, at).r < 0.5 && at.s < 2.0) at.s += 1.0 / 16.0;
                gl_FragColor = vec4(vec3(at.s - gl_TexCoord[0].s), 1);
            }",
        );
        gl.cover();
        each_pixel(|x, _| grey((TILE - 1 - x) as f32 / TILE as f32))
    });
}
