/* Just enough of Xlib and GLX for the benchmarks' scenes to build unchanged for a page, on EGL.
 * With -DEMULATION that is Emscripten's own EGL, whose context is WebGL. */
#pragma once

#include <EGL/egl.h>
#include <GL/gl.h>
#include <emscripten.h>
#include <emscripten/html5.h>

typedef void Display;
typedef int Window;
typedef EGLContext GLXContext;
typedef struct { int visual, depth; } XVisualInfo;
typedef struct { int colormap; } XSetWindowAttributes;

enum { False, True, None = 0, AllocNone = 0, InputOutput = 0, CWColormap = 0, CWBorderPixel = 0 };
enum { GLX_RGBA = 1, GLX_DOUBLEBUFFER };
enum {
    GLX_RED_SIZE = EGL_RED_SIZE, GLX_GREEN_SIZE = EGL_GREEN_SIZE, GLX_BLUE_SIZE = EGL_BLUE_SIZE,
    GLX_DEPTH_SIZE = EGL_DEPTH_SIZE, GLX_STENCIL_SIZE = EGL_STENCIL_SIZE, GLX_SAMPLES = EGL_SAMPLES,
};

#define DefaultScreen(display) 0
#define DefaultRootWindow(display) 0
#define XCreateColormap(...) 0
#define XCreateWindow(display, root, x, y, width, height, ...) emscripten_set_canvas_element_size("#canvas", width, height)
#define XMapWindow(...)
#define XSync(...)

static EGLConfig chosen_config;
static EGLSurface window_surface;

static Display *XOpenDisplay(const char *name) {
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return eglInitialize(display, NULL, NULL) ? display : NULL;
}

/* The list begins with GLX_RGBA and GLX_DOUBLEBUFFER, and then has pairs as EGL's has. */
static XVisualInfo *glXChooseVisual(Display *display, int screen, int *list) {
    static XVisualInfo visual;
    EGLint *pairs = list + 2, *end = pairs, count;
    while (*end != None)
        end += 2;
    *end = EGL_NONE;
    return eglChooseConfig(display, pairs, &chosen_config, 1, &count) && count ? &visual : NULL;
}

static GLXContext glXCreateContext(Display *display, XVisualInfo *visual, GLXContext share, int is_direct) {
    window_surface = eglCreateWindowSurface(display, chosen_config, 0, NULL);
    return eglCreateContext(display, chosen_config, share, (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE});
}

static void glXMakeCurrent(Display *display, Window window, GLXContext context) {
    eglMakeCurrent(display, window_surface, window_surface, context);
#ifndef EMULATION
    eglSwapInterval(display, 0);
#endif
}

#ifdef EMULATION
/* The turn that Afterglow's swap gives the page. */
EM_ASYNC_JS(void, yield_to_page, (void), {
    await new Promise(resume => {
        const {port1, port2} = new MessageChannel();
        port1.onmessage = resume;
        port2.postMessage(null);
    });
});
#define glXSwapBuffers(display, window) yield_to_page()
/* WebGL has no sized formats, and without this the emulation could run no scene at all. */
#undef GL_RGBA8
#define GL_RGBA8 GL_RGBA
/* WebGL's own does not wait. */
#define glFinish() glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[4]){0})
#else
#define glXSwapBuffers(display, window) eglSwapBuffers(display, window_surface)
#endif
