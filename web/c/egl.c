/* EGL 1.4 on the page's canvas, in place of Emscripten's, which makes WebGL contexts. SDL 2 uses it.
 *
 * There is one display, and every window surface is the canvas. Every context is OpenGL 2.1, even if OpenGL ES is asked
 * for, because Emscripten's SDL asks for that on behalf of any program that does not say. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <emscripten/html5.h>
#include <stddef.h>

#include "context.h"
#include "driver.h"

enum { MOST_SWAP_INTERVAL = 16 };

static const struct config {
    int samples;
} configs[] = {{0}, {4}};
enum { CONFIG_COUNT = sizeof configs / sizeof *configs };

/* Their addresses are the handles. */
static char the_display, the_surface;

static EGLint error = EGL_SUCCESS;
static EGLenum bound_api = EGL_OPENGL_ES_API;
static EGLint swap_interval = 1;

/* Records how a call has ended, and returns whether that was well. */
static EGLBoolean end_with(EGLint code) {
    error = code;
    return code == EGL_SUCCESS;
}

/* A list's value for an attribute, or `otherwise`. */
static EGLint find(const EGLint *list, EGLint attribute, EGLint otherwise) {
    for (; list && list[0] != EGL_NONE; list += 2)
        if (list[0] == attribute)
            return list[1];
    return otherwise;
}

static bool is_config(const struct config *config) {
    return config >= configs && config < configs + CONFIG_COUNT;
}

/* Returns whether a config has such an attribute. */
static bool describe(const struct config *config, EGLint attribute, EGLint *value) {
    const EGLint apis = EGL_OPENGL_BIT | EGL_OPENGL_ES_BIT | EGL_OPENGL_ES2_BIT;
    const EGLint attributes[] = {
        EGL_CONFIG_ID, config - configs + 1,
        EGL_BUFFER_SIZE, 32,
        EGL_RED_SIZE, 8,
        EGL_GREEN_SIZE, 8,
        EGL_BLUE_SIZE, 8,
        EGL_ALPHA_SIZE, 8,
        EGL_LUMINANCE_SIZE, 0,
        EGL_ALPHA_MASK_SIZE, 0,
        EGL_DEPTH_SIZE, 24,
        EGL_STENCIL_SIZE, 8,
        EGL_SAMPLE_BUFFERS, config->samples > 0,
        EGL_SAMPLES, config->samples,
        EGL_COLOR_BUFFER_TYPE, EGL_RGB_BUFFER,
        EGL_CONFIG_CAVEAT, EGL_NONE,
        EGL_LEVEL, 0,
        EGL_NATIVE_RENDERABLE, EGL_FALSE,
        EGL_NATIVE_VISUAL_ID, 0,
        EGL_TRANSPARENT_TYPE, EGL_NONE,
        EGL_MIN_SWAP_INTERVAL, 0,
        EGL_MAX_SWAP_INTERVAL, MOST_SWAP_INTERVAL,
        EGL_SURFACE_TYPE, EGL_WINDOW_BIT,
        EGL_RENDERABLE_TYPE, apis,
        EGL_CONFORMANT, 0,
        EGL_NONE,
    };
    *value = find(attributes, attribute, EGL_DONT_CARE);
    return *value != EGL_DONT_CARE;
}

static bool satisfies(const struct config *config, EGLint attribute, EGLint wanted) {
    EGLint value;
    if (wanted == EGL_DONT_CARE || !describe(config, attribute, &value))
        return true;
    switch (attribute) {
    case EGL_SURFACE_TYPE:
    case EGL_RENDERABLE_TYPE:
    case EGL_CONFORMANT:
        return (value & wanted) == wanted;
    case EGL_CONFIG_ID:
    case EGL_COLOR_BUFFER_TYPE:
    case EGL_CONFIG_CAVEAT:
    case EGL_TRANSPARENT_TYPE:
        return value == wanted;
    /* A program for a desktop may ask for more than WebGPU has, and would rather start with what there is. */
    case EGL_SAMPLES:
        return value > 0 || wanted == 0;
    case EGL_DEPTH_SIZE:
        return true;
    default:
        return value >= wanted;
    }
}

EGLint eglGetError(void) {
    EGLint last = error;
    error = EGL_SUCCESS;
    return last;
}

EGLDisplay eglGetDisplay(EGLNativeDisplayType native) {
    return &the_display;
}

EGLBoolean eglInitialize(EGLDisplay display, EGLint *major, EGLint *minor) {
    if (major)
        *major = 1;
    if (minor)
        *minor = 4;
    return end_with(display == &the_display ? EGL_SUCCESS : EGL_BAD_DISPLAY);
}

EGLBoolean eglTerminate(EGLDisplay display) {
    return end_with(display == &the_display ? EGL_SUCCESS : EGL_BAD_DISPLAY);
}

const char *eglQueryString(EGLDisplay display, EGLint name) {
    end_with(EGL_SUCCESS);
    switch (name) {
    case EGL_VENDOR:
        return "Afterglow";
    case EGL_VERSION:
        return "1.4 Afterglow";
    case EGL_CLIENT_APIS:
        return "OpenGL";
    case EGL_EXTENSIONS:
        return display == EGL_NO_DISPLAY ? "" : "EGL_KHR_create_context";
    }
    end_with(EGL_BAD_PARAMETER);
    return NULL;
}

EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint *wanted, EGLConfig *chosen, EGLint room, EGLint *count) {
    if (!count)
        return end_with(EGL_BAD_PARAMETER);
    *count = 0;
    for (const struct config *config = configs; is_config(config); config++) {
        bool matches = true;
        for (const EGLint *pair = wanted; pair && pair[0] != EGL_NONE; pair += 2)
            matches &= satisfies(config, pair[0], pair[1]);
        if (matches && !chosen)
            ++*count;
        else if (matches && *count < room)
            chosen[(*count)++] = (EGLConfig)config;
    }
    return end_with(EGL_SUCCESS);
}

EGLBoolean eglGetConfigs(EGLDisplay display, EGLConfig *all, EGLint room, EGLint *count) {
    return eglChooseConfig(display, NULL, all, room, count);
}

EGLBoolean eglGetConfigAttrib(EGLDisplay display, EGLConfig config, EGLint attribute, EGLint *value) {
    if (!is_config(config))
        return end_with(EGL_BAD_CONFIG);
    return end_with(describe(config, attribute, value) ? EGL_SUCCESS : EGL_BAD_ATTRIBUTE);
}

EGLBoolean eglBindAPI(EGLenum api) {
    if (api != EGL_OPENGL_API && api != EGL_OPENGL_ES_API)
        return end_with(EGL_BAD_PARAMETER);
    bound_api = api;
    return end_with(EGL_SUCCESS);
}

EGLenum eglQueryAPI(void) {
    return bound_api;
}

EGLSurface eglCreateWindowSurface(EGLDisplay display, EGLConfig config, EGLNativeWindowType window, const EGLint *list) {
    return end_with(is_config(config) ? EGL_SUCCESS : EGL_BAD_CONFIG) ? &the_surface : EGL_NO_SURFACE;
}

EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface surface) {
    return end_with(surface == &the_surface ? EGL_SUCCESS : EGL_BAD_SURFACE);
}

EGLBoolean eglQuerySurface(EGLDisplay display, EGLSurface surface, EGLint attribute, EGLint *value) {
    if (attribute != EGL_WIDTH && attribute != EGL_HEIGHT)
        return end_with(EGL_BAD_ATTRIBUTE);
    int width, height;
    emscripten_get_canvas_element_size("#canvas", &width, &height);
    *value = attribute == EGL_WIDTH ? width : height;
    return end_with(EGL_SUCCESS);
}

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext share, const EGLint *list) {
    int major = find(list, EGL_CONTEXT_MAJOR_VERSION_KHR, 1);
    int minor = find(list, EGL_CONTEXT_MINOR_VERSION_KHR, 0);
    if (!is_config(config) || !afterglow_accepts_version(major, minor)) {
        end_with(is_config(config) ? EGL_BAD_MATCH : EGL_BAD_CONFIG);
        return EGL_NO_CONTEXT;
    }
    EGLContext context = afterglow_create_context(((const struct config *)config)->samples, false, share);
    end_with(context ? EGL_SUCCESS : EGL_BAD_ALLOC);
    return context;
}

/* A context that is destroyed while it is current lasts until it is released. */
static bool is_current_doomed;

EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext context) {
    if (context == EGL_NO_CONTEXT)
        return end_with(EGL_BAD_CONTEXT);
    if (context == afterglow_current_context())
        is_current_doomed = true;
    else
        afterglow_destroy_context(context);
    return end_with(EGL_SUCCESS);
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
    if (is_current_doomed && context != afterglow_current_context()) {
        afterglow_destroy_context(afterglow_current_context());
        is_current_doomed = false;
    }
    afterglow_make_current(context);
    return end_with(EGL_SUCCESS);
}

EGLBoolean eglReleaseThread(void) {
    return eglMakeCurrent(&the_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

EGLContext eglGetCurrentContext(void) {
    return afterglow_current_context();
}

EGLSurface eglGetCurrentSurface(EGLint which) {
    return afterglow_current_context() ? &the_surface : EGL_NO_SURFACE;
}

EGLDisplay eglGetCurrentDisplay(void) {
    return afterglow_current_context() ? &the_display : EGL_NO_DISPLAY;
}

EGLBoolean eglSwapInterval(EGLDisplay display, EGLint interval) {
    swap_interval = interval < MOST_SWAP_INTERVAL ? interval : MOST_SWAP_INTERVAL;
    return end_with(EGL_SUCCESS);
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
    if (surface != &the_surface || !afterglow_current_context())
        return end_with(EGL_BAD_SURFACE);
    afterglow_swap(afterglow_current_context(), swap_interval);
    return end_with(EGL_SUCCESS);
}

EGLBoolean eglWaitClient(void) {
    glFinish();
    return end_with(EGL_SUCCESS);
}

EGLBoolean eglWaitGL(void) {
    return eglWaitClient();
}

/* Nothing else draws in the canvas. */
EGLBoolean eglWaitNative(EGLint engine) {
    return end_with(EGL_SUCCESS);
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name) {
    return afterglow_get_proc_address(name);
}
