/* What old 32-bit binaries do, on Linux or Windows: keep the stack 4-byte aligned, and change floating-point modes. */
#ifdef _WIN32
#include "windows/window.h"
#define FUNCTION(type, name) EXTENSION(type, name)
static HDC dc;
static void prepare(void) { dc = bare_window(32, 32); }
static void start(void) {
    CHECK(SetPixelFormat(dc, ChoosePixelFormat(dc, &usual_format), &usual_format));
    new_current_context(dc);
}
static void swap(void) { SwapBuffers(wglGetCurrentDC()); }
#else
#include <GL/glx.h>

#include "check.h"
#include "x11.h"
#define FUNCTION(type, name) ((type)glXGetProcAddress((const GLubyte *)name))
static void prepare(void) { CHECK(display = XOpenDisplay(NULL)); }
static void start(void) {
    XVisualInfo *visual = glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    glXMakeCurrent(display, map_window(visual->visual, 32, 32), glXCreateContext(display, visual, NULL, True));
    check_renderer();
}
static void swap(void) { glXSwapBuffers(display, glXGetCurrentDrawable()); }
#endif

typedef struct { unsigned short x87; unsigned sse; } Modes;

/* Single precision, rounding towards zero, denormals flushed, and every exception a signal. */
static const Modes upset = {0x0c40, 0xe000}, usual = {0x037f, 0x1f80};

static void set_modes(Modes modes) { __asm__ volatile("fnclex; fldcw %0; ldmxcsr %1" ::"m"(modes.x87), "m"(modes.sse)); }

static int modes_are(Modes expected) {
    Modes modes;
    /* `fwait` raises any exception that was left pending. */
    __asm__ volatile("fwait; fnstcw %0; stmxcsr %1" : "=m"(modes.x87), "=m"(modes.sse));
    return modes.x87 == expected.x87 && (modes.sse & ~0x3f) == expected.sse;
}

typedef struct { GLfloat matrix[16], raster[4]; GLubyte pixels[32 * 32 * 4]; } Results;
static Results results;

/* Inexact, singular, overflowing and undefined arithmetic, all of it the driver's. */
static void draw(void) {
    const union { unsigned bits[4]; GLfloat floats[4]; } odd = {{0x7fc00000, 0x7f800000, 1, 0x7f7fffff}};
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadIdentity();
    glScalef(0, 0x1p120f, 0x1p120f);
    glScalef(0, 0x1p120f, 0x1p120f);
    glRasterPos4fv(odd.floats);
    glClipPlane(GL_CLIP_PLANE0, (const GLdouble[]){1, 0, 0, 0});
    glLoadIdentity();
    glFrustum(-1, 2, -1, 2, 3, 10);
    glTranslated(1, 1, -7);
    glRotatef(33, 1, 2, 3);
    glRasterPos3i(1, 0, 0);
    for (GLenum mode = GL_LINE_LOOP; mode <= GL_TRIANGLES; mode++) {
        glBegin(mode);
        for (int i = 0; i < 3; i++) glColor3ub(77 * i, 200, 33), glVertex4f(0, 0, 0, 1), glVertex2i(i, 2 - i * i);
        glEnd();
    }
    glGetFloatv(GL_MODELVIEW_MATRIX, results.matrix);
    glGetFloatv(GL_CURRENT_RASTER_POSITION, results.raster);
    glReadPixels(0, 0, 32, 32, GL_RGBA, GL_UNSIGNED_BYTE, results.pixels);
    swap();
    CHECK(glGetError() == GL_NO_ERROR && memchr(results.pixels, 200, sizeof results.pixels));
}

static void floating_point_modes_change_nothing(void) {
    /* First, because Wine cannot make a window under these modes. */
    prepare();
    set_modes(upset);
    start();
    draw();
    CHECK(modes_are(upset));
    Results under_upset = results;
    set_modes(usual);
    draw();
    CHECK(modes_are(usual) && !memcmp(&results, &under_upset, sizeof results));
    set_modes(upset);
}

static void call_shifted(void (*function)(void), int bytes) {
    __asm__ volatile("mov %%esp, %%esi; sub %1, %%esp; call *%0; mov %%esi, %%esp"
                     : "+a"(function), "+c"(bytes) : : "edx", "esi", "memory", "cc");
}

static int messages;

static void APIENTRY on_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                const GLchar *text, const void *user) {
    (void)source, (void)type, (void)id, (void)severity, (void)length, (void)text, (void)user;
    messages++;
#ifndef _WIN32
    /* The driver calls this, so it shows the driver's own stack. Windows promises no alignment. */
    CHECK(((unsigned)__builtin_frame_address(0) + 8) % 16 == 0);
#endif
}

static void make_a_mistake(void) {
    glEnable(GL_DEBUG_OUTPUT);
    FUNCTION(PFNGLDEBUGMESSAGECALLBACKPROC, "glDebugMessageCallback")(on_message, NULL);
    glDepthFunc(0);
    CHECK(glGetError() == GL_INVALID_ENUM);
}

static void any_stack_alignment_will_do(void) {
    Results first;
    for (int bytes = 0; bytes < 16; bytes += 4) {
        prepare();
        call_shifted(start, bytes);
        call_shifted(draw, bytes);
        call_shifted(make_a_mistake, bytes);
        if (!bytes) first = results;
        CHECK(!memcmp(&results, &first, sizeof results));
    }
    CHECK(messages == 4);
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(floating_point_modes_change_nothing);
    RUN_IF_NAMED(any_stack_alignment_will_do);
    return 2;
}
