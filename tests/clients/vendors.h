/* What the clients share that run on NVIDIA's own driver too, to record its answers in tests/vendors/. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glx.h>
#include <math.h>
#include <stdarg.h>

#include "check.h"
#include "egl.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))
#define PICK(array) (array)[below(COUNT(array))]

enum { SIZE = 4 };

/* `vendor` is "afterglow" or "nvidia". */
static inline void start(const char *vendor) {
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
    GLuint framebuffer, target, depth;
    glGenTextures(1, &target);
    glBindTexture(GL_TEXTURE_2D, target);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, SIZE, SIZE, 0, GL_RGBA, GL_FLOAT, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, SIZE, SIZE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glViewport(0, 0, SIZE, SIZE);
    glClearColor(0.125, 0.125, 0.125, 0.125);
}

static unsigned seed = 1;

/* The same numbers with any C library. */
static inline int below(int limit) {
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 12) % limit;
}

typedef struct {
    GLfloat color[4], depth;
} Pixel;

static inline Pixel read_pixel(void) {
    Pixel pixel;
    glReadPixels(1, 2, 1, 1, GL_RGBA, GL_FLOAT, pixel.color);
    glReadPixels(1, 2, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &pixel.depth);
    return pixel;
}

static inline Pixel draw(void) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glRectf(-1, -1, 1, 1);
    return read_pixel();
}

static inline void print_color(const GLfloat *color) {
    printf("%.6g %.6g %.6g %.6g\n", color[0], color[1], color[2], color[3]);
}

/* The text of an ARB fragment program, as it is being written. */
static char formula[16384];

__attribute__((format(printf, 1, 2))) static inline void emit(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = strlen(formula);
    vsnprintf(formula + length, sizeof formula - length, format, arguments);
    va_end(arguments);
}

/* Ends `formula`, and checks that it draws `expected`. */
static inline void check_formula(Pixel expected) {
    emit("END");
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(formula), formula);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
    Pixel found = draw();
    glDisable(GL_FRAGMENT_PROGRAM_ARB);
    int agrees = glGetError() == GL_NO_ERROR && fabs(found.depth - expected.depth) < 0.002;
    for (int i = 0; i < 4; i++) agrees &= fabs(found.color[i] - expected.color[i]) < 0.01;
    if (!agrees) fprintf(stderr, "%s\n%s\n", formula, glGetString(GL_PROGRAM_ERROR_STRING_ARB));
    CHECK(agrees);
    formula[0] = 0;
}
