/* A lost device behind EGL, or with PORT defined behind afterglow.h. */
#include "check.h"
#include "vulkan.h"
#include "x11.h"
#include <time.h>

static Window window;

/* Resets the GPU, and checks that a green texture from before reaches the window. */
static void check_frames_return(void (*swap)(void)) {
    glEnable(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, (GLubyte[]){0, 255, 0});
    clear(RED);
    swap();
    glFinish();
    gpu_reset();
    for (int frame = 0; frame < 6; frame++) {
        glRectf(-1, -1, 1, 1);
        swap();
    }
    glFinish();
    for (int tries = 0; x_pixel(window, 5, 5) != GREEN; tries++) {
        CHECK(tries < 2000);
        nanosleep(&(struct timespec){0, 1e7}, NULL);
    }
    CHECK(gpu_openings == 2 && gpu_devices == 1 && glGetError() == GL_NO_ERROR);
}

#ifdef PORT
#include <afterglow.h>

static afterglow_context *port;

static void swap(void) {
    CHECK(afterglow_swap_buffers(port));
}

static void run(void) {
    CHECK((port = afterglow_create_xlib(display, window, 32, 32, NULL)) && afterglow_make_current(port));
    check_renderer();
    check_frames_return(swap);
}
#else
#include "egl.h"

static EGLSurface surface;

static void swap(void) {
    CHECK(eglSwapBuffers(egl, surface));
}

static void run(void) {
    start_egl(EGL_PLATFORM_X11_KHR, display, EGL_WINDOW_BIT);
    bind(surface = eglCreatePlatformWindowSurface(egl, config, &window, NULL));
    check_frames_return(swap);
}
#endif

int main(void) {
    CHECK(display = XOpenDisplay(NULL));
    window = map_window(DefaultVisual(display, 0), 32, 32);
    run();
}
