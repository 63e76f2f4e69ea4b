/* EGL on X11 as programs use it: with grabs and resizes, and on servers that restart. */
#include "check.h"
#include "egl.h"
#include "x11.h"
#include "xvfb.h"

static Window window;
static EGLSurface surface;

static void start(int depth) {
    start_server(depth, server_options());
    CHECK(display = XOpenDisplay(NULL));
}

/* `native` is the display, or NULL for one of EGL's own. */
static void open_surface(Display *native) {
    start_egl(EGL_PLATFORM_X11_KHR, native, EGL_WINDOW_BIT);
    window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 32, 32, 0, 0, 0);
    XMapWindow(display, window);
    XSync(display, False);
    CHECK(surface = eglCreateWindowSurface(egl, config, window, NULL));
    bind(surface);
}

/* Shows a frame of `rgb`, and returns the pixel that the server has for it. */
static int show(int rgb) {
    clear(rgb);
    CHECK(eglSwapBuffers(egl, surface) && eglWaitClient());
    return x_pixel(window, 5, 5);
}

static void a_grab_comes_before_everything(void) {
    start(24);
    XGrabServer(display);
    XSync(display, False);
    open_surface(display);
    CHECK(show(RED) == RED);
}

static void the_default_display_works_under_a_grab(void) {
    start(24);
    open_surface(NULL);
    XGrabServer(display);
    XSync(display, False);
    CHECK(show(RED) == RED);
}

static void the_display_closes_first(void) {
    for (int round = 0; round < 3; round++) {
        start(24);
        open_surface(display);
        CHECK(show(RED) == RED && eglSwapBuffers(egl, surface));
        XCloseDisplay(display);
        wait_for_server_to_end();

        clear(GREEN);
        CHECK(!eglSwapBuffers(egl, surface) && eglGetError() == EGL_BAD_NATIVE_WINDOW);
        CHECK(eglWaitNative(EGL_CORE_NATIVE_ENGINE) && eglWaitClient() && gl_pixel(0, 0) == GREEN);
        /* The first surface is never destroyed, and the next display is likely to have the same address. */
        if (round > 0) CHECK(eglReleaseThread() && eglTerminate(egl));
    }
}

static void the_server_restarts_with_another_depth(void) {
    for (int round = 0; round < 4; round++) {
        int depth = round % 2 ? 16 : 24;
        start(depth);
        open_surface(round < 2 ? NULL : display);
        EGLint visual = 0, red_bits = 0;
        CHECK(eglGetConfigAttrib(egl, config, EGL_NATIVE_VISUAL_ID, &visual));
        CHECK(eglGetConfigAttrib(egl, config, EGL_RED_SIZE, &red_bits));
        XVisualInfo *info = XGetVisualInfo(display, VisualIDMask, &(XVisualInfo){.visualid = visual}, &(int){0});
        CHECK(info && info->depth == depth && show(RED) == (int)info->red_mask);
        CHECK(red_bits == __builtin_popcountl(info->red_mask));
        CHECK(eglReleaseThread() && eglTerminate(egl));
        XCloseDisplay(display);
        wait_for_server_to_end();
    }
}

static void a_resize_shows_in_the_next_query_and_frame(void) {
    start(24);
    open_surface(display);
    show(GREEN);
    XResizeWindow(display, window, 60, 40);
    CHECK(surface_value(surface, EGL_WIDTH) == 60 && surface_value(surface, EGL_HEIGHT) == 40);
    show(GREEN);
    XResizeWindow(display, window, 20, 10);
    clear(WHITE);
    glViewport(0, 0, 20, 10);
    draw_red_over_blue();
    CHECK(eglSwapBuffers(egl, surface) && eglWaitClient());
    CHECK(x_pixel(window, 19, 4) == RED && x_pixel(window, 19, 5) == BLUE);
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(120);
    RUN_IF_NAMED(a_grab_comes_before_everything);
    RUN_IF_NAMED(the_default_display_works_under_a_grab);
    RUN_IF_NAMED(the_display_closes_first);
    RUN_IF_NAMED(the_server_restarts_with_another_depth);
    RUN_IF_NAMED(a_resize_shows_in_the_next_query_and_frame);
    return 2;
}
