/* Draws through GLX and through EGL, and prints the file that the driver came from. */
#define _GNU_SOURCE
#include "check.h"
#include "egl.h"
#include "x11.h"
#include <GL/glx.h>
#include <dlfcn.h>

static void draw(void) {
    check_renderer();
    draw_red_over_blue();
    CHECK(gl_pixel(4, 4) == RED && gl_pixel(4, 3) == BLUE);
}

int main(void) {
    void *system_function = dlsym(RTLD_DEFAULT, "glBegin");
    CHECK(display = XOpenDisplay(NULL));
    XVisualInfo *visual = glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    CHECK(visual);
    CHECK(glXMakeCurrent(display, map_window(visual->visual, 8, 8), glXCreateContext(display, visual, NULL, True)));
    draw();
    Dl_info driver;
    CHECK(dladdr(glXGetProcAddress((const GLubyte *)"glXGetSwapIntervalMESA"), &driver));
    puts(realpath(driver.dli_fname, NULL));
    CHECK(glXMakeCurrent(display, None, NULL));

    start_egl(EGL_PLATFORM_SURFACELESS_MESA, NULL, EGL_PBUFFER_BIT);
    bind(eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, 8, EGL_HEIGHT, 8, EGL_NONE}));
    draw();

    /* The driver's symbols stay out of the program's scope. */
    Dl_info library;
    CHECK(dlsym(RTLD_DEFAULT, "glBegin") == system_function && !dlsym(RTLD_DEFAULT, "afterglow_get_error"));
    CHECK(dladdr(system_function, &library) && strstr(library.dli_fname, "libGL.so"));
}
