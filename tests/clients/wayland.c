/* EGL on Wayland: fills the screen after a resize, and has Weston save it in the working directory.
 * Told to `time`, it first prints the milliseconds that 30 frames take at a swap interval of 0. */
#include "check.h"
#include "egl.h"
#include "wayland.h"
#include <time.h>
#include <wayland-egl.h>

int main(int argc, char **argv) {
    struct wl_surface *native = open_surface();
    start_egl(EGL_PLATFORM_WAYLAND_KHR, display, EGL_WINDOW_BIT);
    struct wl_egl_window *window = wl_egl_window_create(native, 16, 16);
    EGLSurface surface = eglCreatePlatformWindowSurface(egl, config, window, NULL);
    bind(surface);
    clear(GREEN);
    CHECK(eglSwapBuffers(egl, surface));
    if (argc == 2 && !strcmp(argv[1], "time")) {
        struct timespec start, end;
        CHECK(eglSwapInterval(egl, 0));
        clock_gettime(CLOCK_MONOTONIC, &start);
        for (int frame = 0; frame < 30; frame++) CHECK(eglSwapBuffers(egl, surface));
        clock_gettime(CLOCK_MONOTONIC, &end);
        printf("%ld\n", (end.tv_sec - start.tv_sec) * 1000 + (end.tv_nsec - start.tv_nsec) / 1000000);
    }

    wl_egl_window_resize(window, 64, 48, 0, 0);
    glViewport(0, 0, 64, 48);
    draw_red_over_blue();
    CHECK(eglSwapBuffers(egl, surface) && eglWaitClient() && surface_value(surface, EGL_WIDTH) == 64);
    wl_display_roundtrip(display);
    CHECK(system("weston-screenshooter") == 0);

    /* Some toolkits destroy the window before the surface. */
    wl_egl_window_destroy(window);
    CHECK(eglReleaseThread() && eglTerminate(egl));
    wl_display_disconnect(display);
}
