/* The few X and GLX calls of the benchmark's scenes, on Win32, so that one source draws on both systems. */
#include <getopt.h>

#include "../window.h"

typedef char Display;
typedef HDC Window;
typedef int GLXContext;
typedef struct { int depth, visual; } XVisualInfo;
typedef struct { int colormap; } XSetWindowAttributes;

enum { None, GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, GLX_GREEN_SIZE, GLX_BLUE_SIZE, GLX_DEPTH_SIZE, GLX_STENCIL_SIZE, GLX_SAMPLES };

/* The visual is a pixel format, with the stencil and the samples that are asked for. Afterglow needs no context to choose one. */
static inline XVisualInfo *choose_visual(const int *attributes) {
    static XVisualInfo chosen;
    int values[GLX_SAMPLES + 1] = {0};
    for (; *attributes != None; attributes++) {
        if (*attributes == GLX_RGBA || *attributes == GLX_DOUBLEBUFFER) continue;
        values[attributes[0]] = attributes[1];
        attributes++;
    }
    const int wanted[] = {WGL_DOUBLE_BUFFER_ARB, 1, WGL_COLOR_BITS_ARB, 24, WGL_DEPTH_BITS_ARB, values[GLX_DEPTH_SIZE],
                          WGL_STENCIL_BITS_ARB, values[GLX_STENCIL_SIZE], WGL_SAMPLES_ARB, values[GLX_SAMPLES], 0};
    UINT count = 0;
    EXTENSION(PFNWGLCHOOSEPIXELFORMATARBPROC, "wglChoosePixelFormatARB")(GetDC(NULL), wanted, NULL, 1, &chosen.visual, &count);
    return count ? &chosen : NULL;
}

static inline HDC window_of_format(int width, int height, int format) {
    HDC dc = bare_window(width, height);
    CHECK(SetPixelFormat(dc, format, &usual_format));
    return dc;
}

#define XOpenDisplay(name) &(Display){0}
#define DefaultRootWindow(display) NULL
#define glXChooseVisual(display, screen, ...) choose_visual(__VA_ARGS__)
#define XCreateColormap(...) 0
#define XCreateWindow(display, parent, x, y, width, height, border, depth, class, visual, ...) window_of_format(width, height, visual)
#define XMapWindow(...)
#define XSync(...)
#define glXCreateContext(...) 0
#define glXMakeCurrent(display, window, context) new_current_context(window)
/* Only the first frame is saved. The scenes' own end has the same `glFinish`. */
#define glXSwapBuffers(display, window) exit(!SwapBuffers(window) || (glFinish(), glGetError()) != GL_NO_ERROR)
