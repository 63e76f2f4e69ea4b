/* Prints what NVIDIA's assembly options and register combiners compute, a line for each case.
 *
 *     vendors afterglow|nvidia < programs.txt
 *
 * tests/vendors/nvidia.txt is what it printed on NVIDIA's own driver. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glx.h>

#include "check.h"
#include "egl.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))
#define PICK(array) (array)[below(COUNT(array))]

enum { SIZE = 4, RANDOM_STATES = 200, STAGES = 8 };

static void start(const char *vendor) {
    if (!strcmp(vendor, "nvidia")) {
        EGLDeviceEXT device;
        EGLint count = 0;
        CHECK(((PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &count) && count);
        start_egl(EGL_PLATFORM_DEVICE_EXT, device, EGL_PBUFFER_BIT);
        CHECK(eglMakeCurrent(egl, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
        CHECK(strstr((const char *)glGetString(GL_VERSION), "NVIDIA"));
    } else {
        start_egl(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, EGL_PBUFFER_BIT);
        bind(eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, SIZE, EGL_HEIGHT, SIZE, EGL_NONE}));
    }

    /* A float target shows values as they were computed. */
    GLuint framebuffer, target;
    glGenTextures(1, &target);
    glBindTexture(GL_TEXTURE_2D, target);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, SIZE, SIZE, 0, GL_RGBA, GL_FLOAT, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    glViewport(0, 0, SIZE, SIZE);
    glClearColor(0.125, 0.125, 0.125, 0.125);
}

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

static void draw_and_print(void) {
    GLfloat pixel[4];
    glClear(GL_COLOR_BUFFER_BIT);
    glRectf(-1, -1, 1, 1);
    glReadPixels(1, 2, 1, 1, GL_RGBA, GL_FLOAT, pixel);
    CHECK(glGetError() == GL_NO_ERROR);
    printf("%.6g %.6g %.6g %.6g\n", pixel[0], pixel[1], pixel[2], pixel[3]);
}

static int load(GLenum target, const char *text) {
    static const GLfloat env[][4] = {{1.5, -2.25, 0, 4}, {0.25, -2.25, 3, -0.5}, {0.75, 0.5, 0.25, 1}, {3, 1, 2, 0}};
    for (int i = 0; i < COUNT(env); i++) glProgramEnvParameter4fvARB(target, i, env[i]);
    glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(text), text);
    glEnable(target);
    return glGetError() == GL_NO_ERROR;
}

/* A line is an option's name, then instructions that write `o`. */
static void run_program(const char *line) {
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
    if (load(is_vertex ? GL_VERTEX_PROGRAM_ARB : GL_FRAGMENT_PROGRAM_ARB, text)) draw_and_print();
    else puts("refused");
    glDisable(GL_CLIP_PLANE1);
    glDisable(GL_VERTEX_PROGRAM_ARB);
    glDisable(GL_FRAGMENT_PROGRAM_ARB);
}

/* The same numbers with any C library. */
static int below(int limit) {
    static unsigned state = 1;
    state = state * 1664525u + 1013904223u;
    return (state >> 12) % limit;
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
    for (int i = 0; i < 3; i++) outputs[i] = stage && !below(3) ? GL_DISCARD_NV : writable[(first + i) % COUNT(writable)];
    int ab_dot = portion == GL_RGB && !below(4);
    int cd_dot = portion == GL_RGB && !below(4);
    if (ab_dot || cd_dot) outputs[2] = GL_DISCARD_NV;
    int scale = below(4);
    GLenum bias = scale < 2 && !below(3) ? GL_BIAS_BY_NEGATIVE_ONE_HALF_NV : GL_NONE;
    int mux = !below(4);
    glCombinerOutputNV(GL_COMBINER0_NV + stage, portion, outputs[0], outputs[1], outputs[2], scales[scale], bias, ab_dot,
                       cd_dot, mux);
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

static void run_random_combiners(void) {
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
    draw_and_print();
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
    void *(*allocate)(GLsizei, GLfloat, GLfloat, GLfloat) = (void *)glXGetProcAddress((const GLubyte *)"glXAllocateMemoryNV");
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
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] != '#' && line[0] != '\n') run_program(line);
    }

    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
    glEnable(GL_REGISTER_COMBINERS_NV);
    glEnable(GL_COLOR_SUM);
    glEnable(GL_FOG);
    glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD);
    glFogCoordf(0.5);
    for (int state = 0; state < RANDOM_STATES; state++) run_random_combiners();
    if (!strcmp(argv[1], "nvidia")) return 0;

    /* These have one right answer, which needs no recording. */
    glDisable(GL_REGISTER_COMBINERS_NV);
    glDisable(GL_COLOR_SUM);
    glDisable(GL_FOG);
    check_bump_map();
    for (int unit = 0; unit < 2; unit++) glActiveTexture(GL_TEXTURE0 + unit), glDisable(GL_TEXTURE_2D);
    check_array_range();
}
