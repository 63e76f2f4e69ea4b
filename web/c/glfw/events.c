/* GLFW 3's callbacks. Emscripten's GLFW calls them from the page's event handlers, at any point where the program is
 * suspended and on a stack that cannot wait. Here they are queued, and called from glfwPollEvents as on a desktop. */
#include <GLFW/glfw3.h>
#include <math.h>

#include "../context.h"
#include "../queue.h"

enum { MILLISECONDS_BETWEEN_LOOKS = 8 };

/* contexts.c */
void afterglow_glfw_follow_canvas(void);

#define UNWRAP(...) __VA_ARGS__

/* Defines a callback's setter. Its `parameters` follow the window, and are `stored` in an event and then `loaded`. */
#define QUEUED(Name, Function, parameters, stored, loaded)                                 \
    static Function programs_##Name;                                                       \
    static void deliver_##Name(const struct afterglow_event *event) {                      \
        const double *it = event->arguments;                                               \
        if (programs_##Name)                                                               \
            programs_##Name(event->window, UNWRAP loaded);                                 \
    }                                                                                      \
    static void post_##Name(GLFWwindow *window, UNWRAP parameters) {                       \
        afterglow_post((struct afterglow_event){deliver_##Name, window, {UNWRAP stored}}); \
    }                                                                                      \
    Function emscripten_glfwSet##Name##Callback(GLFWwindow *, Function);                   \
    Function glfwSet##Name##Callback(GLFWwindow *window, Function callback) {              \
        Function previous = programs_##Name;                                               \
        programs_##Name = callback;                                                        \
        emscripten_glfwSet##Name##Callback(window, post_##Name);                           \
        return previous;                                                                   \
    }

QUEUED(Key, GLFWkeyfun, (int key, int code, int action, int mods), (key, code, action, mods), (it[0], it[1], it[2], it[3]))
QUEUED(Char, GLFWcharfun, (unsigned character), (character), (it[0]))
QUEUED(MouseButton, GLFWmousebuttonfun, (int button, int action, int mods), (button, action, mods), (it[0], it[1], it[2]))
QUEUED(CursorPos, GLFWcursorposfun, (double x, double y), (x, y), (it[0], it[1]))
QUEUED(CursorEnter, GLFWcursorenterfun, (int is_inside), (is_inside), (it[0]))
QUEUED(Scroll, GLFWscrollfun, (double x, double y), (x, y), (it[0], it[1]))
QUEUED(WindowSize, GLFWwindowsizefun, (int width, int height), (width, height), (it[0], it[1]))
QUEUED(FramebufferSize, GLFWframebuffersizefun, (int width, int height), (width, height), (it[0], it[1]))

void glfwPollEvents(void) {
    afterglow_yield_if_overdue();
    afterglow_glfw_follow_canvas();
    afterglow_deliver_events();
}

/* Input that the program only polls is not queued, so this cannot know that nothing has happened. It returns after a short
 * sleep, and the program takes that for an event of no interest. */
void glfwWaitEventsTimeout(double seconds) {
    if (!afterglow_has_events())
        afterglow_sleep(fmin(1000 * seconds, MILLISECONDS_BETWEEN_LOOKS));
    glfwPollEvents();
}

void glfwWaitEvents(void) {
    glfwWaitEventsTimeout(INFINITY);
}
