/* GLFW 3's contexts. Emscripten's GLFW keeps the window and the input, and is told to make no context of its own. */
#include <GLFW/glfw3.h>
#include <stdio.h>

#include "../context.h"
#include "../driver.h"

/* libafterglow.js gives Emscripten's functions these names, since the ones here take their place. */
__typeof__(glfwDefaultWindowHints) emscripten_glfwDefaultWindowHints;
__typeof__(glfwWindowHint) emscripten_glfwWindowHint;
__typeof__(glfwCreateWindow) emscripten_glfwCreateWindow;
__typeof__(glfwDestroyWindow) emscripten_glfwDestroyWindow;
__typeof__(glfwTerminate) emscripten_glfwTerminate;
__typeof__(glfwGetWindowAttrib) emscripten_glfwGetWindowAttrib;

/* All zero is the default. */
static struct hints {
    int samples, major_version, minor_version;
    bool is_srgb, is_single_buffered, has_fixed_size;
} hints;

/* Emscripten's GLFW has one window at most. */
static struct {
    GLFWwindow *handle;
    struct afterglow_context *context;
    bool is_resizable;
} window;

static int swap_interval = 1;

void glfwDefaultWindowHints(void) {
    hints = (struct hints){0};
    emscripten_glfwDefaultWindowHints();
}

void glfwWindowHint(int hint, int value) {
    switch (hint) {
    case GLFW_SAMPLES: hints.samples = value; break;
    case GLFW_CONTEXT_VERSION_MAJOR: hints.major_version = value; break;
    case GLFW_CONTEXT_VERSION_MINOR: hints.minor_version = value; break;
    case GLFW_SRGB_CAPABLE: hints.is_srgb = value; break;
    case GLFW_DOUBLEBUFFER: hints.is_single_buffered = !value; break;
    case GLFW_RESIZABLE: hints.has_fixed_size = !value; break;
    }
    emscripten_glfwWindowHint(hint, value);
}

static void forget_window(void) {
    afterglow_destroy_context(window.context);
    window.context = NULL;
    window.handle = NULL;
}

void glfwDestroyWindow(GLFWwindow *handle) {
    if (handle == window.handle)
        forget_window();
    emscripten_glfwDestroyWindow(handle);
}

void glfwTerminate(void) {
    forget_window();
    hints = (struct hints){0};
    emscripten_glfwTerminate();
}

/* A program may ask for a monitor, but a page may go full screen only in answer to a click. So it gets a window. */
GLFWwindow *glfwCreateWindow(int width, int height, const char *title, GLFWmonitor *monitor, GLFWwindow *share) {
    if (window.handle || !afterglow_accepts_version(hints.major_version, hints.minor_version)) {
        puts("afterglow: a page has one window, and OpenGL 2.1 at the most");
        return NULL;
    }
    emscripten_glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window.handle = emscripten_glfwCreateWindow(width, height, title, NULL, NULL);
    if (!window.handle)
        return NULL;
    window.is_resizable = !hints.has_fixed_size;
    window.context = afterglow_create_context(hints.samples, hints.is_srgb, NULL);
    if (!window.context) {
        glfwDestroyWindow(window.handle);
    } else if (hints.is_single_buffered) {
        afterglow_make_current(window.context);
        glDrawBuffer(GL_FRONT);
        glReadBuffer(GL_FRONT);
        afterglow_make_current(NULL);
    }
    return window.handle;
}

int glfwGetWindowAttrib(GLFWwindow *handle, int attribute) {
    switch (attribute) {
    case GLFW_CLIENT_API: return GLFW_OPENGL_API;
    case GLFW_CONTEXT_VERSION_MAJOR: return 2;
    case GLFW_CONTEXT_VERSION_MINOR: return 1;
    default: return emscripten_glfwGetWindowAttrib(handle, attribute);
    }
}

void afterglow_glfw_follow_canvas(void) {
    int width, height;
    if (window.handle && window.is_resizable && afterglow_canvas_is_stretched(&width, &height))
        glfwSetWindowSize(window.handle, width, height);
}

void glfwMakeContextCurrent(GLFWwindow *handle) {
    afterglow_make_current(handle ? window.context : NULL);
}

GLFWwindow *glfwGetCurrentContext(void) {
    return afterglow_current_context() ? window.handle : NULL;
}

void glfwSwapInterval(int interval) {
    swap_interval = interval < 0 ? -interval : interval;
}

void glfwSwapBuffers(GLFWwindow *handle) {
    if (window.context)
        afterglow_swap(window.context, swap_interval);
}

int glfwExtensionSupported(const char *name) {
    return afterglow_has_extension(name);
}

GLFWglproc glfwGetProcAddress(const char *name) {
    return afterglow_get_proc_address(name);
}
