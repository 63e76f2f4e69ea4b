/* What the C clients share. Each runs the case that its argument names, and exits with 1 at the first failed check. */
#ifndef GL_VERSION_ES_CM_1_0
#include <GL/gl.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))

#define RUN_IF_NAMED(function) \
    if (argc == 2 && !strcmp(argv[1], #function)) return function(), 0

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

/* glvnd falls back to another vendor without a word. */
static inline void check_renderer(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    CHECK(renderer && strstr(renderer, "Afterglow"));
}

static inline void clear(int rgb) {
    glClearColor((rgb >> 16) / 255.f, (rgb >> 8 & 255) / 255.f, (rgb & 255) / 255.f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

#ifndef GL_VERSION_ES_CM_1_0
/* Fills the top half of the viewport with red, and the bottom half with blue. */
static inline void draw_red_over_blue(void) {
    clear(BLUE);
    glColor3f(1, 0, 0);
    glRectf(-1, 0, 1, 1);
}
#endif

#if defined GL_GLEXT_PROTOTYPES && !defined GL_VERSION_ES_CM_1_0
/* MinGW's gl.h stops at OpenGL 1.1. */
#include <GL/glext.h>

/* Builds a program of one fragment shader, and uses it. */
static inline void use_fragment_shader(const char *source) {
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER), program = glCreateProgram();
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
}
#endif

static inline int gl_pixel(int x, int y) {
    unsigned char rgba[4] = {0};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return rgba[0] << 16 | rgba[1] << 8 | rgba[2];
}

static inline int gl_integer(GLenum name) {
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}
