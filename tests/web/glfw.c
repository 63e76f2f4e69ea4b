/* With -DPORTED, it leaves its loop to Emscripten, as programs that were ported to WebGL do. */
#include "quadrants.h"

#include <GLFW/glfw3.h>
#include <unistd.h>
#ifdef PORTED
#include <emscripten.h>
#endif

static GLFWwindow *window;

static void on_size(GLFWwindow *window, int width, int height) {
    resize(width, height);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    double x, y;
    glfwGetCursorPos(window, &x, &y);
    if (action == GLFW_PRESS)
        report_click(x, y);
}

static void on_key(GLFWwindow *window, int key, int code, int action, int modifiers) {
    if (action == GLFW_PRESS && key == GLFW_KEY_LEFT)
        puts("key left");
}

static void on_character(GLFWwindow *window, unsigned character) {
    report_key(character);
}

static void frame(void) {
    glfwPollEvents();
    draw();
    glfwSwapBuffers(window);
    usleep(1000);
}

int main(void) {
    glfwInit();
    window = glfwCreateWindow(320, 240, "GLFW", NULL, NULL);
    glfwMakeContextCurrent(window);
    if (!glfwExtensionSupported("GL_KHR_debug") || glfwExtensionSupported("GL_KHR"))
        return fputs("the extensions are wrong\n", stderr);
    start((void *)glfwGetProcAddress("glDebugMessageCallback"), (void *)glfwGetProcAddress("glDebugMessageInsert"));
    glfwSetFramebufferSizeCallback(window, on_size);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
#ifdef PORTED
    emscripten_set_main_loop(frame, 0, true);
#endif
    while (!glfwWindowShouldClose(window))
        frame();
}
