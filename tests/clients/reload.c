/* Loads and unloads libGL, as a Quake engine does when its video mode changes. */
#include "check.h"
#include "x11.h"
#include <GL/glx.h>
#include <dlfcn.h>

#define LOADED(function) ((__typeof__(function) *)dlsym(library, #function))

static void the_library_unloads_and_reloads(void) {
    for (int round = 0; round < 3; round++) {
        CHECK(!dlopen("libGL.so.1", RTLD_NOW | RTLD_NOLOAD));
        void *library = dlopen("libGL.so.1", RTLD_NOW);
        CHECK(library && (display = XOpenDisplay(NULL)));
        XVisualInfo *visual = LOADED(glXChooseVisual)(display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
        Window window = map_window(visual->visual, 8, 8);
        GLXContext context = LOADED(glXCreateContext)(display, visual, NULL, True);
        CHECK(LOADED(glXMakeCurrent)(display, window, context));
        CHECK(strstr((const char *)LOADED(glGetString)(GL_RENDERER), "Afterglow"));
        LOADED(glClearColor)(round == 0, round == 1, round == 2, 1);
        LOADED(glClear)(GL_COLOR_BUFFER_BIT);
        LOADED(glXSwapBuffers)(display, window);
        LOADED(glXWaitGL)();
        CHECK(x_pixel(window, 0, 0) == RED >> 8 * round);

        /* A frame is in flight, and the second time the context is left current. */
        LOADED(glXSwapBuffers)(display, window);
        if (round != 1) {
            CHECK(LOADED(glXMakeCurrent)(display, None, NULL));
            LOADED(glXDestroyContext)(display, context);
        }
        XCloseDisplay(display);
        CHECK(!dlclose(library));
    }
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(the_library_unloads_and_reloads);
    return 2;
}
