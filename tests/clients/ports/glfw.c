#include "game.h"
#include <GLFW/glfw3.h>
#ifdef OWN_CONTEXT
#include <afterglow_glfw.h>
static afterglow_context *context;
#endif

static GLFWwindow *window;

static void fail(int code, const char *reason) { REQUIRE(code == GLFW_NO_ERROR, reason); }

int open_window(void) {
    glfwSetErrorCallback(fail);
    glfwInit();
#ifdef OWN_CONTEXT
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window = glfwCreateWindow(WIDTH, HEIGHT, "game", NULL, NULL);
    REQUIRE((context = afterglow_create_glfw(window, NULL)) && afterglow_make_current(context), afterglow_get_error());
#else
#ifdef THROUGH_EGL
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
#endif
    window = glfwCreateWindow(WIDTH, HEIGHT, "game", NULL, NULL);
    glfwMakeContextCurrent(window);
#endif
    return 1;
}

void swap_buffers(void) {
    glfwPollEvents();
#ifdef OWN_CONTEXT
    REQUIRE(afterglow_swap_buffers(context), afterglow_get_error());
#else
    glfwSwapBuffers(window);
#endif
}

void close_window(void) {
#ifdef OWN_CONTEXT
    REQUIRE(afterglow_destroy(context), afterglow_get_error());
#endif
    glfwTerminate();
}
