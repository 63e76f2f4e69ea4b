/* Prints what NVIDIA's assembly options and register combiners compute, a line for each case.
 *
 *     vendors afterglow|nvidia < programs.txt
 *
 * tests/vendors/vendors.nvidia.txt is what it printed on NVIDIA's own driver. */
#include "vendors.h"

enum { RANDOM_STATES = 200, STATES_WITH_FORMULAS = 60, STAGES = 8 };

/* Every texel of every level differs from the others. */
static void make_texture(int unit) {
    GLuint texture;
    glActiveTexture(GL_TEXTURE0 + unit);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    for (int level = 0, side = 4; side; level++, side /= 2) {
        GLubyte texels[4 * 4 * 4];
        for (int i = 0; i < COUNT(texels); i++) texels[i] = 37 * i + 83 * level + 101 * unit + 20;
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glMultiTexCoord2f(GL_TEXTURE0 + unit, 0.375, 0.625);
}

static Pixel draw_and_print(void) {
    Pixel pixel = draw();
    CHECK(glGetError() == GL_NO_ERROR);
    print_color(pixel.color);
    return pixel;
}

static int load(GLenum target, const char *text) {
    static const GLfloat env[][4] = {{1.5, -2.25, 0, 4}, {0.25, -2.25, 3, -0.5}, {0.75, 0.5, 0.25, 1}, {3, 1, 2, 0}};
    for (int i = 0; i < COUNT(env); i++) glProgramEnvParameter4fvARB(target, i, env[i]);
    glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(text), text);
    glEnable(target);
    return glGetError() == GL_NO_ERROR;
}

/* A line is an option's name, then instructions that write `o`. */
static void run_program(int number, const char *line) {
    static const char names[] = "PARAM a = program.env[0]; PARAM b = program.env[1]; PARAM c = program.env[2];"
                                "PARAM n = program.env[3]; TEMP r, t;";
    static const char vertex[] = "!!ARBvp1.0 OPTION %.*s; %s OUTPUT o = result.texcoord[0]; ADDRESS A0, A1;"
                                 "PARAM k[] = { 10, 11, 12, 13, 14, 15, 16, 17 };"
                                 "MOV result.position, vertex.position; %s END";
    static const char fragment[] = "!!ARBfp1.0 OPTION %.*s; %s OUTPUT o = result.color; %s END";
    int is_vertex = !strncmp(line, "NV_vertex", 9), length = strcspn(line, " ");
    char text[2048];
    snprintf(text, sizeof text, is_vertex ? vertex : fragment, length, line, names, line + length);

    if (is_vertex) CHECK(load(GL_FRAGMENT_PROGRAM_ARB, "!!ARBfp1.0 MOV result.color, fragment.texcoord; END"));
    if (strstr(line, "clip[1]")) glEnable(GL_CLIP_PLANE1);
        printf("line %d: ", number);
if (load(is_vertex ? GL_VERTEX_PROGRAM_ARB : GL_FRAGMENT_PROGRAM_ARB, text)) draw_and_print();
    else puts("refused");
    glDisable(GL_CLIP_PLANE1);
    glDisable(GL_VERTEX_PROGRAM_ARB);
    glDisable(GL_FRAGMENT_PROGRAM_ARB);
}

static const GLfloat *random_color(void) {
    static GLfloat color[4];
    for (int i = 0; i < 4; i++) color[i] = below(256) / 255.f;
    return color;
}

static const GLenum writable[] = {GL_SPARE0_NV, GL_SPARE1_NV, GL_PRIMARY_COLOR_NV, GL_TEXTURE0, GL_TEXTURE1};
static const GLenum constant[] = {GL_ZERO, GL_CONSTANT_COLOR0_NV, GL_CONSTANT_COLOR1_NV};

static void random_input(int stage, GLenum portion, GLenum variable) {
    /* The spare registers begin undefined, and the first stage fills them. */
    int first = stage ? 0 : 2;
    GLenum input = below(3) ? writable[first + below(COUNT(writable) - first)] : PICK(constant);
    GLenum mapping = GL_UNSIGNED_IDENTITY_NV + below(8);
    GLenum usage = !below(3) ? GL_ALPHA : portion == GL_RGB ? GL_RGB : GL_BLUE;
    if (!below(12)) input = GL_SECONDARY_COLOR_NV, usage = portion == GL_RGB ? GL_RGB : GL_BLUE;
    glCombinerInputNV(GL_COMBINER0_NV + stage, portion, variable, input, mapping, usage);
}

static void random_portion(int stage, GLenum portion) {
    static const GLenum scales[] = {GL_NONE, GL_SCALE_BY_TWO_NV, GL_SCALE_BY_FOUR_NV, GL_SCALE_BY_ONE_HALF_NV};
    for (int variable = 0; variable < 4; variable++) random_input(stage, portion, GL_VARIABLE_A_NV + variable);

    int first = stage ? below(COUNT(writable)) : 0;
    GLenum outputs[3];
    for (int i = 0; i < 3; i++)
        outputs[i] = stage && !below(3) ? GL_DISCARD_NV : writable[(first + i) % COUNT(writable)];
    int ab_dot = portion == GL_RGB && !below(4);
    int cd_dot = portion == GL_RGB && !below(4);
    if (ab_dot || cd_dot) outputs[2] = GL_DISCARD_NV;
    int scale = below(4);
    GLenum bias = scale < 2 && !below(3) ? GL_BIAS_BY_NEGATIVE_ONE_HALF_NV : GL_NONE;
    int mux = !below(4);
    glCombinerOutputNV(GL_COMBINER0_NV + stage, portion, outputs[0], outputs[1], outputs[2], scales[scale], bias,
                       ab_dot, cd_dot, mux);
}

static void random_final_input(GLenum variable) {
    GLenum input = below(4) ? PICK(writable) : PICK(constant);
    GLenum mapping = GL_UNSIGNED_IDENTITY_NV + below(2);
    GLenum usage = variable == GL_VARIABLE_G_NV || !below(4) ? GL_ALPHA : GL_RGB;
    if (!below(8)) input = GL_FOG;
    if (variable <= GL_VARIABLE_D_NV && !below(5)) input = GL_E_TIMES_F_NV, usage = GL_RGB;
    if (variable != GL_VARIABLE_A_NV && variable <= GL_VARIABLE_D_NV && !below(5)) {
        input = GL_SPARE0_PLUS_SECONDARY_COLOR_NV, usage = GL_RGB;
    }
    glFinalCombinerInputNV(variable, input, mapping, usage);
}

/* What follows writes the combiners as an ARB program, from the state that GL reports. */

static const char *register_name(GLint name) {
    switch (name) {
    case GL_SPARE0_NV: return "spare0";
    case GL_SPARE1_NV: return "spare1";
    case GL_PRIMARY_COLOR_NV: return "primary";
    case GL_SECONDARY_COLOR_NV: return "fragment.color.secondary";
    case GL_TEXTURE0: return "texel0";
    case GL_TEXTURE1: return "texel1";
    case GL_CONSTANT_COLOR0_NV: return "constant0";
    case GL_CONSTANT_COLOR1_NV: return "constant1";
    case GL_FOG: return "fog";
    case GL_E_TIMES_F_NV: return "ef";
    case GL_SPARE0_PLUS_SECONDARY_COLOR_NV: return "sum";
    case GL_DISCARD_NV: return "unused";
    default: return "zero";
    }
}

/* Sets a variable of a general combiner, or of the final one if `stage` is 0. */
static void emit_variable(GLenum stage, GLenum portion, int variable) {
    /* For each mapping from GL_UNSIGNED_IDENTITY_NV on: the range of its input, its factor and its offset. */
    static const int ranges[][2] = {{0, 9}, {0, 1}, {0, 9}, {0, 9}, {0, 9}, {0, 9}, {-9, 9}, {-9, 9}};
    static const float lines[][2] = {{1, 0}, {-1, 1}, {2, -1}, {-2, 1}, {1, -0.5}, {-1, 0.5}, {1, 0}, {-1, 0}};
    GLint part[3];
    for (int i = 0; i < 3; i++) {
        GLenum name = GL_COMBINER_INPUT_NV + i;
        if (stage) glGetCombinerInputParameterivNV(stage, portion, GL_VARIABLE_A_NV + variable, name, &part[i]);
        else glGetFinalCombinerInputParameterivNV(GL_VARIABLE_A_NV + variable, name, &part[i]);
    }
    int mapping = part[1] - GL_UNSIGNED_IDENTITY_NV;
    const char *swizzle = part[2] == GL_ALPHA ? ".a" : part[2] == GL_BLUE ? ".b" : "";
    emit("MAX t, %s%s, %d; MIN t, t, %d;", register_name(part[0]), swizzle, ranges[mapping][0], ranges[mapping][1]);
    emit("MAD %c, t, %g, %g;\n", 'A' + variable, lines[mapping][0], lines[mapping][1]);
}

static GLint output(GLenum stage, GLenum portion, GLenum name) {
    GLint value;
    glGetCombinerOutputParameterivNV(stage, portion, name, &value);
    return value;
}

/* Leaves one half's three results in the `mask` of ab, cd and abcd. */
static void emit_portion(GLenum stage, GLenum portion, const char *mask) {
    for (int variable = 0; variable < 4; variable++) emit_variable(stage, portion, variable);
    emit("%s ab.%s, A, B;", output(stage, portion, GL_COMBINER_AB_DOT_PRODUCT_NV) ? "DP3" : "MUL", mask);
    emit("%s cd.%s, C, D;", output(stage, portion, GL_COMBINER_CD_DOT_PRODUCT_NV) ? "DP3" : "MUL", mask);
    if (output(stage, portion, GL_COMBINER_MUX_SUM_NV)) emit("SUB t, spare0.a, 0.5; CMP abcd.%s, t, ab, cd;\n", mask);
    else emit("ADD abcd.%s, ab, cd;\n", mask);
}

static void emit_outputs(GLenum stage, GLenum portion, const char *mask) {
    static const char *results[] = {"ab", "cd", "abcd"};
    GLint name = output(stage, portion, GL_COMBINER_SCALE_NV);
    float scale = name == GL_NONE ? 1 : name == GL_SCALE_BY_TWO_NV ? 2 : name == GL_SCALE_BY_FOUR_NV ? 4 : 0.5;
    float bias = output(stage, portion, GL_COMBINER_BIAS_NV) == GL_NONE ? 0 : -0.5;
    for (int i = 0; i < 3; i++) {
        const char *target = register_name(output(stage, portion, GL_COMBINER_AB_OUTPUT_NV + i));
        emit("ADD t, %s, %g; MUL t, t, %g; MAX t, t, -1; MIN %s.%s, t, 1;\n", results[i], bias, scale, target, mask);
    }
}

/* Loads the constants of a general combiner, or those of them all if `stage` is 0. */
static void emit_constants(GLenum stage) {
    for (int i = 0; i < 2; i++) {
        GLfloat c[4];
        if (stage) glGetCombinerStageParameterfvNV(stage, GL_CONSTANT_COLOR0_NV + i, c);
        else glGetFloatv(GL_CONSTANT_COLOR0_NV + i, c);
        emit("MOV constant%d, {%.9g, %.9g, %.9g, %.9g};\n", i, c[0], c[1], c[2], c[3]);
    }
}

static void emit_combiners(void) {
    emit("!!ARBfp1.0 PARAM zero = 0; TEMP spare0, spare1, primary, texel0, texel1, constant0, constant1, fog;\n");
    emit("TEMP ef, sum, unused, t, A, B, C, D, E, F, G, ab, cd, abcd; MOV primary, fragment.color;\n");
    for (int i = 0; i < 2; i++) emit("TXP texel%d, fragment.texcoord[%d], texture[%d], 2D;\n", i, i, i);
    emit("MOV spare0.a, texel0; MOV fog, state.fog.color; MOV fog.a, %.9g;\n", exp(-0.5));
    for (int i = 0; i < gl_integer(GL_NUM_GENERAL_COMBINERS_NV); i++) {
        GLenum stage = GL_COMBINER0_NV + i;
        emit_constants(glIsEnabled(GL_PER_STAGE_CONSTANTS_NV) ? stage : 0);
        emit_portion(stage, GL_RGB, "rgb");
        emit_portion(stage, GL_ALPHA, "a");
        emit_outputs(stage, GL_RGB, "rgb");
        emit_outputs(stage, GL_ALPHA, "a");
    }
    emit_constants(0);
    emit("MAX t, spare0, 0; ADD%s sum, t, fragment.color.secondary;\n",
         gl_integer(GL_COLOR_SUM_CLAMP_NV) ? "_SAT" : "");
    for (int variable = 4; variable < 7; variable++) emit_variable(0, 0, variable);
    emit("MUL ef, E, F;\n");
    for (int variable = 0; variable < 4; variable++) emit_variable(0, 0, variable);
    emit("LRP t, A, B, C; ADD_SAT result.color.rgb, t, D; MOV result.color.a, G;\n");
}

static void run_random_combiners(int state) {
    int stages = 1 + below(STAGES);
    glCombinerParameteriNV(GL_NUM_GENERAL_COMBINERS_NV, stages);
    glCombinerParameteriNV(GL_COLOR_SUM_CLAMP_NV, below(2));
    (below(2) ? glEnable : glDisable)(GL_PER_STAGE_CONSTANTS_NV);
    glColor4fv(random_color());
    glSecondaryColor3fv(random_color());
    glFogfv(GL_FOG_COLOR, random_color());
    for (int i = 0; i < 2; i++) glCombinerParameterfvNV(GL_CONSTANT_COLOR0_NV + i, random_color());
    for (int stage = 0; stage < stages; stage++) {
        for (int i = 0; i < 2; i++) {
            glCombinerStageParameterfvNV(GL_COMBINER0_NV + stage, GL_CONSTANT_COLOR0_NV + i, random_color());
        }
        random_portion(stage, GL_RGB);
        random_portion(stage, GL_ALPHA);
    }
    for (int variable = 0; variable < 7; variable++) random_final_input(GL_VARIABLE_A_NV + variable);
        printf("state %d: ", state);
    Pixel pixel = draw_and_print();
    if (state < STATES_WITH_FORMULAS) emit_combiners(), check_formula(pixel);
}

/* The matrix moves the coordinates of unit 1 by one texel to the right, from the third row's second texel. */
static void check_bump_map(void) {
    static const GLbyte offset[] = {0, 127};
    static const GLfloat matrix[] = {0, 0.25, 0.25, 0};
    GLfloat plain[4], moved[4];
    glActiveTexture(GL_TEXTURE1);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glMultiTexCoord2f(GL_TEXTURE1, 0.625, 0.625);
    glRectf(-1, -1, 1, 1);
    glReadPixels(1, 2, 1, 1, GL_RGBA, GL_FLOAT, plain);

    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DU8DV8_ATI, 1, 1, 0, GL_DUDV_ATI, GL_BYTE, offset);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, GL_BUMP_ENVMAP_ATI);
    glTexEnvi(GL_TEXTURE_ENV, GL_BUMP_TARGET_ATI, GL_TEXTURE1);
    ((PFNGLTEXBUMPPARAMETERFVATIPROC)eglGetProcAddress("glTexBumpParameterfvATI"))(GL_BUMP_ROT_MATRIX_ATI, matrix);
    glMultiTexCoord2f(GL_TEXTURE1, 0.375, 0.625);
    glRectf(-1, -1, 1, 1);
    glReadPixels(1, 2, 1, 1, GL_RGBA, GL_FLOAT, moved);
    CHECK(glGetError() == GL_NO_ERROR && plain[0] > 0 && !memcmp(plain, moved, sizeof plain));
}

static void check_array_range(void) {
    static const GLfloat triangle[] = {-1, -1, 3, -1, -1, 3};
    void *(*allocate)(GLsizei, GLfloat, GLfloat, GLfloat) =
        (void *)glXGetProcAddress((const GLubyte *)"glXAllocateMemoryNV");
    void (*release)(void *) = (void *)glXGetProcAddress((const GLubyte *)"glXFreeMemoryNV");
    void *memory = allocate(sizeof triangle, 0, 0, 0.5);
    CHECK(memory);
    memcpy(memory, triangle, sizeof triangle);
    glVertexArrayRangeNV(sizeof triangle, memory);
    glEnableClientState(GL_VERTEX_ARRAY_RANGE_NV);
    glVertexPointer(2, GL_FLOAT, 0, memory);
    glEnableClientState(GL_VERTEX_ARRAY);
    CHECK(gl_integer(GL_VERTEX_ARRAY_RANGE_LENGTH_NV) == sizeof triangle && gl_integer(GL_VERTEX_ARRAY_RANGE_VALID_NV));
    glColor3f(0, 1, 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisableClientState(GL_VERTEX_ARRAY_RANGE_WITHOUT_FLUSH_NV);
    glFlushVertexArrayRangeNV();
    release(memory);
    CHECK(glGetError() == GL_NO_ERROR && gl_pixel(1, 2) == GREEN);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    start(argv[1]);
    for (int unit = 0; unit < 2; unit++) make_texture(unit), glEnable(GL_TEXTURE_2D);

    char line[1024];
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    for (int number = 1; fgets(line, sizeof line, stdin); number++) {
        if (line[0] != '#' && line[0] != '\n') run_program(number, line);
    }

    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
    glEnable(GL_REGISTER_COMBINERS_NV);
    glEnable(GL_COLOR_SUM);
    glEnable(GL_FOG);
    glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD);
    glFogCoordf(0.5);
    for (int state = 0; state < RANDOM_STATES; state++) run_random_combiners(state);
    if (!strcmp(argv[1], "nvidia")) return 0;

    /* These have one right answer, which needs no recording. */
    glDisable(GL_REGISTER_COMBINERS_NV);
    glDisable(GL_COLOR_SUM);
    glDisable(GL_FOG);
    check_bump_map();
    for (int unit = 0; unit < 2; unit++) glActiveTexture(GL_TEXTURE0 + unit), glDisable(GL_TEXTURE_2D);
    check_array_range();
}
