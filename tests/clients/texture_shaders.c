/* Prints what random states of NVIDIA's texture shaders draw, a line for each. Where a unit's own colour is shown, the
 * same state is written as an ARB program too, which must draw the same.
 *
 *     texture_shaders afterglow|nvidia */
#include "vendors.h"

enum { STATES = 320, UNITS = 4, SIDE = 4 };
/* This state's reflection is (1.061, 1.058, -0.54). */
enum { ON_A_CUBES_EDGE = 270 };

typedef enum { UNSIGNED, SIGNED, MIXED, HILO, SIGNED_HILO, OFFSETS, MAGNITUDE, INTENSITY } Type;

static const struct Format {
    GLenum internal, format;
    int components, signed_components;
    Type type;
} formats[] = {
    {GL_RGBA8, GL_RGBA, 4, 0, UNSIGNED},
    {GL_RGB8, GL_RGB, 3, 0, UNSIGNED},
    {GL_ALPHA8, GL_ALPHA, 1, 0, UNSIGNED},
    {GL_LUMINANCE8_ALPHA8, GL_LUMINANCE_ALPHA, 2, 0, UNSIGNED},
    {GL_SIGNED_RGBA8_NV, GL_RGBA, 4, 4, SIGNED},
    {GL_SIGNED_RGB_NV, GL_RGB, 3, 3, SIGNED},
    {GL_SIGNED_INTENSITY8_NV, GL_LUMINANCE, 1, 1, SIGNED},
    {GL_HILO16_NV, GL_HILO_NV, 2, 0, HILO},
    {GL_SIGNED_HILO16_NV, GL_HILO_NV, 2, 2, SIGNED_HILO},
    {GL_SIGNED_RGB8_UNSIGNED_ALPHA8_NV, GL_RGBA, 4, 3, MIXED},
    {GL_DSDT8_NV, GL_DSDT_NV, 2, 2, OFFSETS},
    {GL_DSDT8_MAG8_NV, GL_DSDT_MAG_NV, 3, 2, MAGNITUDE},
    {GL_DSDT8_MAG8_INTENSITY8_NV, GL_DSDT_MAG_VIB_NV, 4, 2, INTENSITY},
};

/* Chains of operations, each with the range of `formats` that suits its first stage. */
static const struct Chain {
    GLenum operations[UNITS];
    int first_format, formats;
} chains[] = {
#define DOT GL_DOT_PRODUCT_NV
    {{GL_TEXTURE_1D, GL_TEXTURE_3D}, 0, 13},
    {{GL_TEXTURE_RECTANGLE, GL_PASS_THROUGH_NV, GL_TEXTURE_CUBE_MAP}, 0, 13},
    {{GL_TEXTURE_2D, GL_CULL_FRAGMENT_NV}, 0, 13},
    {{GL_TEXTURE_2D, GL_OFFSET_TEXTURE_2D_NV}, 10, 3},
    {{GL_TEXTURE_2D, GL_OFFSET_TEXTURE_2D_SCALE_NV}, 11, 2},
    {{GL_TEXTURE_3D, GL_OFFSET_TEXTURE_RECTANGLE_NV}, 10, 3},
    {{GL_TEXTURE_2D, GL_NONE, GL_OFFSET_TEXTURE_RECTANGLE_SCALE_NV}, 11, 2},
    {{GL_TEXTURE_2D, GL_DEPENDENT_AR_TEXTURE_2D_NV}, 0, 4},
    {{GL_PASS_THROUGH_NV, GL_DEPENDENT_GB_TEXTURE_2D_NV}, 0, 4},
    {{GL_TEXTURE_2D, DOT, GL_DOT_PRODUCT_TEXTURE_2D_NV}, 0, 9},
    {{GL_PASS_THROUGH_NV, DOT, GL_DOT_PRODUCT_TEXTURE_RECTANGLE_NV}, 0, 9},
    {{GL_TEXTURE_2D, DOT, GL_DOT_PRODUCT_DEPTH_REPLACE_NV}, 0, 9},
    {{GL_TEXTURE_2D, DOT, DOT, GL_DOT_PRODUCT_TEXTURE_3D_NV}, 0, 9},
    {{GL_TEXTURE_CUBE_MAP, DOT, DOT, GL_DOT_PRODUCT_TEXTURE_CUBE_MAP_NV}, 0, 9},
    {{GL_TEXTURE_2D, DOT, DOT, GL_DOT_PRODUCT_REFLECT_CUBE_MAP_NV}, 0, 9},
    {{GL_TEXTURE_2D, DOT, GL_DOT_PRODUCT_DIFFUSE_CUBE_MAP_NV, GL_DOT_PRODUCT_CONST_EYE_REFLECT_CUBE_MAP_NV}, 0, 9},
};

static struct Stage {
    GLenum operation, mode;
    const struct Format *format;
    GLint is_consistent, expands, cull_modes[4];
    GLfloat matrix[4], scale, bias, eye[3];
} stages[UNITS];

static int is_nvidia;

static float between(float low, float high) {
    return low + (high - low) * below(1024) / 1024;
}

/* The target that an operation looks up, or 0. */
static GLenum target_of(GLenum operation) {
    switch (operation) {
    case GL_NONE:
    case GL_PASS_THROUGH_NV:
    case GL_CULL_FRAGMENT_NV:
    case DOT:
    case GL_DOT_PRODUCT_DEPTH_REPLACE_NV: return 0;
    case GL_TEXTURE_1D: return GL_TEXTURE_1D;
    case GL_TEXTURE_3D:
    case GL_DOT_PRODUCT_TEXTURE_3D_NV: return GL_TEXTURE_3D;
    case GL_TEXTURE_RECTANGLE:
    case GL_OFFSET_TEXTURE_RECTANGLE_NV:
    case GL_OFFSET_TEXTURE_RECTANGLE_SCALE_NV:
    case GL_DOT_PRODUCT_TEXTURE_RECTANGLE_NV: return GL_TEXTURE_RECTANGLE;
    case GL_TEXTURE_CUBE_MAP:
    case GL_DOT_PRODUCT_TEXTURE_CUBE_MAP_NV:
    case GL_DOT_PRODUCT_DIFFUSE_CUBE_MAP_NV:
    case GL_DOT_PRODUCT_REFLECT_CUBE_MAP_NV:
    case GL_DOT_PRODUCT_CONST_EYE_REFLECT_CUBE_MAP_NV: return GL_TEXTURE_CUBE_MAP;
    default: return GL_TEXTURE_2D;
    }
}

/* Fills the bound texture with values that eight bits hold exactly. */
static void fill(GLenum target, const struct Format *f) {
    GLfloat texels[SIDE * SIDE * SIDE * 4];
    for (int face = 0; face < (target == GL_TEXTURE_CUBE_MAP ? 6 : 1); face++) {
        for (int i = 0; i < COUNT(texels); i++) {
            texels[i] = i % f->components < f->signed_components ? (below(161) - 60) / 127.f : below(256) / 255.f;
        }
        GLenum image = target == GL_TEXTURE_CUBE_MAP ? (GLenum)(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face) : target;
        if (target == GL_TEXTURE_1D) glTexImage1D(image, 0, f->internal, SIDE, 0, f->format, GL_FLOAT, texels);
        else if (target == GL_TEXTURE_3D)
            glTexImage3D(image, 0, f->internal, SIDE, SIDE, SIDE, 0, f->format, GL_FLOAT, texels);
        else glTexImage2D(image, 0, f->internal, SIDE, SIDE, 0, f->format, GL_FLOAT, texels);
    }
    const GLenum wraps[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    for (int axis = 0; axis < 3; axis++) glTexParameteri(target, wraps[axis], GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

static void set_stage(int unit, GLenum operation, const struct Format *format, GLuint texture) {
    static const GLenum modes[] = {GL_MODULATE, GL_REPLACE, GL_ADD, GL_BLEND, GL_DECAL, GL_COMBINE, GL_NONE};
    struct Stage *stage = &stages[unit];
    GLenum target = target_of(operation);
    *stage = (struct Stage){.operation = operation, .format = target ? format : formats, .expands = below(2)};
    GLfloat strq[4];
    for (int i = 0; i < 4; i++) {
        strq[i] = i == 3 ? between(0.8, 1.2) : between(-0.3, 0.8);
        stage->matrix[i] = between(-0.5, 0.5);
        /* Most comparisons pass, so that some fragments survive all four. */
        stage->cull_modes[i] = (strq[i] < 0) == (below(6) != 0) ? GL_LESS : GL_GEQUAL;
    }
    for (int i = 0; i < 3; i++) stage->eye[i] = between(-1, 1);
    stage->scale = between(0, 1.5);
    stage->bias = between(-0.2, 0.5);

    glActiveTexture(GL_TEXTURE0 + unit);
    glMultiTexCoord4fv(GL_TEXTURE0 + unit, strq);
    if (target) glBindTexture(target, texture), fill(target, format);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, stage->mode = PICK(modes));
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, (GLfloat[]){0.9, 0.1, 0.4, 0.7});
    glTexEnvi(GL_TEXTURE_SHADER_NV, GL_SHADER_OPERATION_NV, operation);
    GLenum mapping = stage->expands ? GL_EXPAND_NORMAL_NV : GL_UNSIGNED_IDENTITY_NV;
    glTexEnvi(GL_TEXTURE_SHADER_NV, GL_RGBA_UNSIGNED_DOT_PRODUCT_MAPPING_NV, mapping);
    glTexEnviv(GL_TEXTURE_SHADER_NV, GL_CULL_MODES_NV, stage->cull_modes);
    /* NVIDIA's driver takes the matrix row by row, and the specification column by column. */
    const GLfloat *m = stage->matrix;
    glTexEnvfv(GL_TEXTURE_SHADER_NV, GL_OFFSET_TEXTURE_MATRIX_NV, is_nvidia ? (GLfloat[]){m[0], m[2], m[1], m[3]} : m);
    glTexEnvf(GL_TEXTURE_SHADER_NV, GL_OFFSET_TEXTURE_SCALE_NV, stage->scale);
    glTexEnvf(GL_TEXTURE_SHADER_NV, GL_OFFSET_TEXTURE_BIAS_NV, stage->bias);
    glTexEnvfv(GL_TEXTURE_SHADER_NV, GL_CONST_EYE_NV, stage->eye);
}

/* Has the combiners show a unit's colour, with -1 to 1 as 0 to 1. */
static void show_unit(int unit) {
    const GLenum portions[] = {GL_RGB, GL_ALPHA};
    for (int i = 0; i < 2; i++) {
        GLenum half = portions[i];
        glCombinerInputNV(GL_COMBINER0_NV, half, GL_VARIABLE_A_NV, GL_TEXTURE0 + unit, GL_SIGNED_IDENTITY_NV, half);
        for (GLenum one = GL_VARIABLE_B_NV; one <= GL_VARIABLE_D_NV; one++) {
            glCombinerInputNV(GL_COMBINER0_NV, half, one, GL_ZERO, GL_UNSIGNED_INVERT_NV, half);
        }
        glCombinerOutputNV(GL_COMBINER0_NV, half, GL_DISCARD_NV, GL_DISCARD_NV, GL_SPARE0_NV, GL_SCALE_BY_ONE_HALF_NV,
                           GL_NONE, 0, 0, 0);
    }
    glEnable(GL_REGISTER_COMBINERS_NV);
}

/* Puts a stage's dot product in its component of `dots`. Every stage's input is the first, in `r0`. */
static void emit_dot(int unit) {
    Type type = stages[0].format->type;
    emit("MOV v, r0;");
    if (type == UNSIGNED && stages[unit].expands) emit("MAD v, v, 2, -1;");
    if (type == HILO) emit("MOV v.z, 1;");
    if (type == SIGNED_HILO) emit("MOV v.z, 0; DP3 t, v, v; SUB_SAT t, 1, t; POW v.z, t.x, 0.5.x;");
    emit("DP3 dots.%c, v, fragment.texcoord[%d];\n", "xyzw"[unit], unit);
}

/* Leaves the coordinates of a dependent lookup in `t`. */
static void emit_coordinates(int unit) {
    const struct Stage *s = &stages[unit];
    switch (s->operation) {
    case GL_DEPENDENT_AR_TEXTURE_2D_NV: emit("MOV t, r0.arrr;"); break;
    case GL_DEPENDENT_GB_TEXTURE_2D_NV: emit("MOV t, r0.gbbb;"); break;
    case GL_OFFSET_TEXTURE_2D_NV:
    case GL_OFFSET_TEXTURE_2D_SCALE_NV:
    case GL_OFFSET_TEXTURE_RECTANGLE_NV:
    case GL_OFFSET_TEXTURE_RECTANGLE_SCALE_NV:
        emit("MAD t, r0.x, {%g, %g}, fragment.texcoord[%d];", s->matrix[0], s->matrix[1], unit);
        emit("MAD t, r0.y, {%g, %g}, t;", s->matrix[2], s->matrix[3]);
        break;
    case GL_DOT_PRODUCT_REFLECT_CUBE_MAP_NV:
    case GL_DOT_PRODUCT_CONST_EYE_REFLECT_CUBE_MAP_NV:
        emit("MOV eye, {%g, %g, %g};", s->eye[0], s->eye[1], s->eye[2]);
        for (int i = 0; i < 3 && s->operation == GL_DOT_PRODUCT_REFLECT_CUBE_MAP_NV; i++) {
            emit("MOV eye.%c, fragment.texcoord[%d].w;", "xyz"[i], i + 1);
        }
        emit("MOV v, dots.yzww; DP3 t.x, v, v; RSQ t.x, t.x; MUL v, v, t.x; DP3 t, v, eye; ADD t, t, t; MAD t, t, v, "
             "-eye;");
        break;
    default: emit("MOV t, dots.yzww;");
    }
}

/* Leaves a stage's result in its register. */
static void emit_stage(int unit) {
    const struct Stage *s = &stages[unit];
    GLenum target = target_of(s->operation);
    const char *name = target == GL_TEXTURE_1D          ? "1D"
                       : target == GL_TEXTURE_2D        ? "2D"
                       : target == GL_TEXTURE_3D        ? "3D"
                       : target == GL_TEXTURE_RECTANGLE ? "RECT"
                                                        : "CUBE";
    emit("MOV r%d, 0;", unit);
    if (!s->is_consistent) return;
    if (s->operation == GL_PASS_THROUGH_NV) emit("MOV_SAT r%d, fragment.texcoord[%d];", unit, unit);
    for (int i = 0; i < 4 && s->operation == GL_CULL_FRAGMENT_NV; i++) {
        emit("%s t, fragment.texcoord[%d].%c, 0; KIL -t;", s->cull_modes[i] == GL_LESS ? "SGE" : "SLT", unit,
             "xyzw"[i]);
    }
    if (s->operation == GL_DOT_PRODUCT_DEPTH_REPLACE_NV) {
        emit("RCP t, dots.z; MUL t, t, dots.y; MOV result.depth, t; KIL t; SUB t, 1, t; KIL t;");
    }
    if (!target) return;
    if (s->operation == target) emit("TXP r%d, fragment.texcoord[%d], texture[%d], %s;\n", unit, unit, unit, name);
    else emit_coordinates(unit), emit("TEX r%d, t, texture[%d], %s;\n", unit, unit, name);
    if (s->format->internal == GL_ALPHA8) emit("MOV r%d.rgb, 1;", unit);
}

static void emit_shaders(int shown) {
    emit("!!ARBfp1.0 TEMP r0, r1, r2, r3, dots, eye, t, v;\n");
    emit_stage(0);
    for (int unit = 1; unit < UNITS; unit++) emit_dot(unit);
    for (int unit = 1; unit < UNITS; unit++) emit_stage(unit);

    const struct Stage *s = &stages[shown];
    emit("MOV v, r%d%s;", shown, s->format->type == INTENSITY ? ".w" : "");
    if (s->format->type >= HILO && s->format->type != INTENSITY) emit("MOV v, 0;");
    if (s->operation == GL_OFFSET_TEXTURE_2D_SCALE_NV || s->operation == GL_OFFSET_TEXTURE_RECTANGLE_SCALE_NV) {
        emit("MAD_SAT t, r0.z, %g, %g; MUL v.rgb, v, t;", s->scale, s->bias);
    }
    emit("MAD result.color, v, 0.5, 0.5;\n");
}

/* How NVIDIA's driver departs from the specification in this state, if it does. */
static const char *departure(int uses_environment, int shown) {
    for (int unit = 0; unit < UNITS; unit++) {
        const struct Stage *s = &stages[unit];
        int scales =
            s->operation == GL_OFFSET_TEXTURE_2D_SCALE_NV || s->operation == GL_OFFSET_TEXTURE_RECTANGLE_SCALE_NV;
        if (s->format->internal == GL_ALPHA8) return "an alpha texture is black and not white";
        if (scales && s->format->internal == GL_LUMINANCE8_ALPHA8) return "a luminance texture cannot be scaled";
        if (s->operation == DOT && stages[0].format->internal == GL_SIGNED_RGB_NV) return "signed RGB is no vector";
        if (s->format->type == INTENSITY && (uses_environment || unit == shown)) return "an intensity is only alpha";
        if (uses_environment && s->mode == GL_BLEND) return "the environment's colour is lost";
        if (uses_environment && s->operation == GL_PASS_THROUGH_NV)
            return "a pass-through stage crashes the environment";
    }
    return NULL;
}

static void run_state(int state) {
    const struct Chain *chain = &chains[state % COUNT(chains)];
    seed = 2654435761u * (state + 1);
    GLuint textures[UNITS];
    glGenTextures(UNITS, textures);
    int shown = 0;
    for (int unit = 0; unit < UNITS; unit++) {
        /* A few formats are any at all, which makes some stages inconsistent. */
        int format = !below(5) ? below(COUNT(formats)) : unit ? below(5) : chain->first_format + below(chain->formats);
        set_stage(unit, chain->operations[unit], &formats[format], textures[unit]);
        if (target_of(chain->operations[unit]) && (!shown || below(2))) shown = unit;
    }
    int uses_environment = state / COUNT(chains) % 3 == 2;
    const char *reason = state == ON_A_CUBES_EDGE ? "rounding chooses the cube's face" : departure(uses_environment, shown);
    if (reason) printf("state %d: not compared, since on NVIDIA's driver %s\n", state, reason);
    if (reason && is_nvidia) return;

    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetTexEnviv(GL_TEXTURE_SHADER_NV, GL_SHADER_CONSISTENT_NV, &stages[unit].is_consistent);
    }
    if (uses_environment) glDisable(GL_REGISTER_COMBINERS_NV);
    else show_unit(shown);
    Pixel pixel = draw();
    if (!reason) {
        printf("state %d: ", state);
        for (int unit = 0; unit < UNITS; unit++) printf("%d ", stages[unit].is_consistent);
        printf("%.6g ", pixel.depth);
        print_color(pixel.color);
    }
    CHECK(glGetError() == GL_NO_ERROR);
    if (!uses_environment && state < STATES / 2 && !is_nvidia) {
        emit_shaders(shown);
        check_formula(pixel);
    }
    glDeleteTextures(UNITS, textures);
}

/* Prints the texel of a 1×1 texture that is given as `data`, as it is sampled and as it is read back. */
static void print_texel(const char *label, GLenum internal, GLenum format, GLenum type, const void *data) {
    static const char sample[] = "!!ARBfp1.0 TEX result.color, 0.5, texture[0], 2D; END";
    GLfloat stored[4] = {0};
    GLint sizes[3];
    glTexImage2D(GL_TEXTURE_2D, 0, internal, 1, 1, 0, format, type, data);
    glGetTexImage(GL_TEXTURE_2D, 0, format, GL_FLOAT, stored);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HI_SIZE_NV, &sizes[0]);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_DT_SIZE_NV, &sizes[1]);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_MAG_SIZE_NV, &sizes[2]);
    printf("%s, stored: %#x %d %d %d ", label, glGetError(), sizes[0], sizes[1], sizes[2]);
    print_color(stored);
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(sample), sample);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
    printf("%s, sampled: ", label);
    print_color(draw().color);
    glDisable(GL_FRAGMENT_PROGRAM_ARB);
}

#define ERROR_OF(call) ((call), printf("%s: %#x\n", #call, glGetError()))

static void run_formats_and_errors(void) {
    static const GLfloat wide[] = {-2, 0.5, -0.25, 2};
    GLfloat room[SIZE * SIZE * 4];
    glActiveTexture(GL_TEXTURE0);
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    print_texel("packed", GL_DSDT_MAG_INTENSITY_NV, GL_DSDT_MAG_VIB_NV, GL_UNSIGNED_INT_S8_S8_8_8_NV,
                &(GLuint){0xC04080FF});
    print_texel("reversed", GL_DSDT_MAG_INTENSITY_NV, GL_DSDT_MAG_VIB_NV, GL_UNSIGNED_INT_8_8_S8_S8_REV_NV,
                &(GLuint){0xC04080FF});
    print_texel("bytes", GL_DSDT_NV, GL_DSDT_NV, GL_BYTE, (GLbyte[]){-100, 0});
    print_texel("unsigned bytes", GL_DSDT_NV, GL_DSDT_NV, GL_UNSIGNED_BYTE, (GLubyte[]){200, 30});
    print_texel("shorts", GL_SIGNED_HILO_NV, GL_HILO_NV, GL_SHORT, (GLshort[]){-20000, 12345});
    print_texel("clamped hilo", GL_HILO_NV, GL_HILO_NV, GL_FLOAT, wide);
    print_texel("clamped offsets", GL_DSDT_MAG_NV, GL_DSDT_MAG_NV, GL_FLOAT, wide);
    print_texel("clamped colour", GL_SIGNED_RGBA_NV, GL_RGBA, GL_FLOAT, wide);
    print_texel("luminance", GL_SIGNED_LUMINANCE_ALPHA_NV, GL_LUMINANCE_ALPHA, GL_FLOAT, wide + 1);
    glPixelTransferf(GL_RED_SCALE, 0);
    glPixelTransferf(GL_DS_SCALE_NV, 0.25);
    glPixelTransferf(GL_MAGNITUDE_BIAS_NV, 0.5);
    glPixelTransferf(GL_LO_BIAS_NV, 0.25);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DSDT_MAG_NV, 1, 1, 0, GL_DSDT_MAG_NV, GL_FLOAT, wide);
    glPixelTransferf(GL_RED_SCALE, 1);
    glPixelTransferf(GL_DS_SCALE_NV, 1);
    glPixelTransferf(GL_MAGNITUDE_BIAS_NV, 0);
    room[3] = 0;
    glGetTexImage(GL_TEXTURE_2D, 0, GL_DSDT_MAG_NV, GL_FLOAT, room);
    printf("scaled and biased: "), print_color(room);

    ERROR_OF(glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, room));
    ERROR_OF(glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_DSDT_NV, GL_FLOAT, wide));
    ERROR_OF(glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1));
    ERROR_OF(glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_HILO_NV, GL_FLOAT, wide));
    ERROR_OF(glTexImage2D(GL_TEXTURE_2D, 0, GL_HILO_NV, 1, 1, 0, GL_RGBA, GL_FLOAT, wide));
    ERROR_OF(glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_INT_S8_S8_8_8_NV, wide));
    ERROR_OF(glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_SIGNED_RGBA_NV, 0, 0, 1, 1, 0));
    ERROR_OF(glDrawPixels(1, 1, GL_HILO_NV, GL_FLOAT, wide));
    ERROR_OF(glReadPixels(0, 0, 1, 1, GL_DSDT_NV, GL_FLOAT, room));
    ERROR_OF(glTexEnvi(GL_TEXTURE_SHADER_NV, GL_SHADER_OPERATION_NV, GL_OFFSET_TEXTURE_2D_NV));
    ERROR_OF(glTexEnvi(GL_TEXTURE_SHADER_NV, GL_PREVIOUS_TEXTURE_INPUT_NV, GL_TEXTURE0));
    ERROR_OF(glTexEnvi(GL_TEXTURE_SHADER_NV, GL_SHADER_CONSISTENT_NV, 1));
    ERROR_OF(glTexEnvi(GL_TEXTURE_ENV, GL_SHADER_OPERATION_NV, GL_NONE));
    glActiveTexture(GL_TEXTURE2);
    glTexEnvfv(GL_TEXTURE_SHADER_NV, GL_CONST_EYE_NV, wide);
    glActiveTexture(GL_TEXTURE3);
    glTexEnvfv(GL_TEXTURE_SHADER_NV, GL_CONST_EYE_NV, wide + 1);
    glActiveTexture(GL_TEXTURE2);
    ERROR_OF(glTexEnvi(GL_TEXTURE_SHADER_NV, GL_SHADER_OPERATION_NV, GL_DOT_PRODUCT_TEXTURE_3D_NV));
    ERROR_OF(glTexEnvi(GL_TEXTURE_SHADER_NV, GL_PREVIOUS_TEXTURE_INPUT_NV, GL_TEXTURE1));
    glGetTexEnvfv(GL_TEXTURE_SHADER_NV, GL_CONST_EYE_NV, room);
    printf("each unit has its own eye: "), print_color(room);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    is_nvidia = !strcmp(argv[1], "nvidia");
    start(argv[1]);
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_TEXTURE_SHADER_NV);
    glColor4f(0.8, 0.6, 0.4, 0.9);
    for (int state = 0; state < STATES; state++) run_state(state);
    run_formats_and_errors();
}
