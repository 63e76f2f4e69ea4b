/* No toolkit: the program calls GLX itself. */
#define GLX_GLXEXT_PROTOTYPES
#include "../x11.h"
#include "game.h"
#include <GL/glx.h>

static Window window;

int open_window(void) {
    REQUIRE(display = XOpenDisplay(NULL), "there is no X server");
    XVisualInfo *visual = glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    REQUIRE(visual, "there is no visual");
    window = map_window(visual->visual, WIDTH, HEIGHT);
    REQUIRE(glXMakeCurrent(display, window, glXCreateContext(display, visual, NULL, True)), "there is no context");
    REQUIRE(glXGetCurrentDisplay() == display && glXGetCurrentDrawable() == window, "GLX has another window");
    glXSwapIntervalEXT(display, window, 0);
    return 1;
}

void swap_buffers(void) { glXSwapBuffers(display, window); }

void close_window(void) { XCloseDisplay(display); }
