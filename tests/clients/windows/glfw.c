/* GLFW makes the context. It loads and frees opengl32.dll itself, so this program imports nothing from it. */
#include "window.h"

#include <GLFW/glfw3.h>

#define GL(name) ((__typeof__(name) *)(void *)glfwGetProcAddress(#name))

static void glfw_makes_contexts_and_starts_again(void) {
    for (int round = 0; round < 2; round++) {
        CHECK(glfwInit());
        glfwWindowHint(GLFW_DECORATED, GLFW_FALSE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        CHECK(!glfwCreateWindow(64, 64, "", NULL, NULL));
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 2);
        glfwWindowHint(GLFW_SAMPLES, 4 * round);
        GLFWwindow *window = glfwCreateWindow(64, 64, "", NULL, NULL);
        CHECK(window);
        glfwSetWindowPos(window, 0, 0);
        let_windows_settle();
        glfwMakeContextCurrent(window);
        glfwSwapInterval(round);
        GLint samples;
        GL(glGetIntegerv)(GL_SAMPLES, &samples);
        CHECK(strstr((const char *)GL(glGetString)(GL_RENDERER), "Afterglow") && samples == 4 * round);
        GL(glColor3f)(1 - round, round, 0);
        GL(glRectf)(-1, -1, 1, 1);
        glfwSwapBuffers(window);
        CHECK(screen_shows(32, 32, round ? GREEN : RED));
        glfwTerminate();
    }
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(glfw_makes_contexts_and_starts_again);
    return 2;
}
