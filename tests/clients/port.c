/* afterglow.h, linked in place of libGL. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "x11.h"
#include <GL/glu.h>
#include <afterglow.h>
#include <pthread.h>
#include <xcb/xcb.h>

#define REFUSED(call, words) CHECK(!(call) && strstr(afterglow_get_error(), words))

static afterglow_context *use(afterglow_context *context) {
    if (!context) fprintf(stderr, "%s\n", afterglow_get_error());
    CHECK(context && afterglow_make_current(context));
    check_renderer();
    return context;
}

/* Presentation is another thread's work, on another connection. */
static int shows(Window window, int x, int y, int rgb) {
    glFinish();
    for (int tries = 0; tries < 500 && x_pixel(window, x, y) != rgb; tries++) nanosleep(&(struct timespec){0, 1e7}, NULL);
    return x_pixel(window, x, y) == rgb;
}

static void show_resize_and_destroy(afterglow_context *context, Window window) {
    CHECK(afterglow_set_swap_interval(use(context), 0));
    draw_red_over_blue();
    CHECK(afterglow_swap_buffers(context) && shows(window, 31, 15, RED) && shows(window, 31, 16, BLUE));

    XResizeWindow(display, window, 64, 48);
    XSync(display, False);
    CHECK(afterglow_resize(context, 0, 0) && afterglow_swap_buffers(context) && afterglow_resize(context, 64, 48));
    glViewport(0, 0, 64, 48);
    draw_red_over_blue();
    CHECK(afterglow_swap_buffers(context) && shows(window, 63, 23, RED) && shows(window, 63, 24, BLUE));
    CHECK(glGetError() == GL_NO_ERROR && afterglow_destroy(context) && !glGetString(GL_RENDERER));
}

static Window open_window(void) {
    CHECK(display = XOpenDisplay(NULL));
    return map_window(DefaultVisual(display, 0), 32, 32);
}

static void xlib_windows_show_swaps_and_resizes(void) {
    Window window = open_window();
    show_resize_and_destroy(afterglow_create_xlib(display, window, 32, 32, NULL), window);

    afterglow_options single = {.struct_size = sizeof single, .flags = AFTERGLOW_SINGLE_BUFFERED};
    afterglow_context *context = use(afterglow_create_xlib(display, window, 64, 48, &single));
    clear(GREEN);
    CHECK(!gl_integer(GL_DOUBLEBUFFER) && shows(window, 63, 47, GREEN) && afterglow_destroy(context));

    XDestroyWindow(display, window);
    REFUSED(afterglow_create_xlib(display, window, 32, 32, NULL), "no window");
    XCloseDisplay(display);
}

static void xcb_windows_show_swaps_and_resizes(void) {
    Window window = open_window();
    XSync(display, False);
    xcb_connection_t *connection = xcb_connect(NULL, NULL);
    REFUSED(afterglow_create_xcb(connection, window + 1, 32, 32, NULL), "no window");
    show_resize_and_destroy(afterglow_create_xcb(connection, window, 32, 32, NULL), window);
    xcb_disconnect(connection);
}

static void offscreen_contexts_take_options_and_share(void) {
    afterglow_context *first = use(afterglow_create_offscreen(8, 8, NULL));
    CHECK(gl_integer(GL_DEPTH_BITS) == 24 && gl_integer(GL_STENCIL_BITS) == 8 && gl_integer(GL_ACCUM_RED_BITS) == 16);
    CHECK(gl_integer(GL_DOUBLEBUFFER) && !gl_integer(GL_SAMPLES) && !glIsEnabled(GL_DEBUG_OUTPUT));
    glNewList(1, GL_COMPILE_AND_EXECUTE);
    draw_red_over_blue();
    glEndList();

    afterglow_options options = {.struct_size = sizeof options, .flags = AFTERGLOW_DEBUG, .share = first, .samples = 4};
    afterglow_context *second = use(afterglow_create_offscreen(8, 8, &options));
    CHECK(gl_integer(GL_SAMPLES) == 4 && glIsEnabled(GL_DEBUG_OUTPUT) && afterglow_resize(second, 16, 20));
    glViewport(0, 0, 16, 20);
    glCallList(1);
    CHECK(gl_pixel(15, 10) == RED && gl_pixel(15, 9) == BLUE && afterglow_destroy(second));
    CHECK(use(first) && gl_pixel(7, 4) == RED && gl_pixel(7, 3) == BLUE);
}

static void functions_come_by_symbol_and_by_name(void) {
    PFNGLACTIVETEXTUREPROC active_texture = (PFNGLACTIVETEXTUREPROC)afterglow_get_proc_address("glActiveTexture");
    use(afterglow_create_offscreen(8, 8, NULL));
    active_texture(GL_TEXTURE1);
    CHECK(gl_integer(GL_ACTIVE_TEXTURE) == GL_TEXTURE1);
    glActiveTextureARB(GL_TEXTURE2);
    CHECK(gl_integer(GL_ACTIVE_TEXTURE) == GL_TEXTURE2 && glIsShader(glCreateShader(GL_VERTEX_SHADER)));
    REFUSED(afterglow_get_proc_address("glDispatchCompute"), "glDispatchCompute");
    REFUSED(afterglow_get_proc_address(NULL), "no function");
}

/* The system's GLU is linked to the system's OpenGL. */
static void glu_draws_in_the_context(void) {
    use(afterglow_create_offscreen(8, 8, NULL));
    clear(BLUE);
    gluOrtho2D(0, 8, 0, 8);
    gluDisk(gluNewQuadric(), 0, 4, 16, 1);
    CHECK(gl_pixel(1, 1) == WHITE && gl_pixel(4, 4) == BLUE);
}

static void *try_to_take(void *context) {
    CHECK(!*afterglow_get_error());
    REFUSED(afterglow_make_current(context), "another thread");
    REFUSED(afterglow_destroy(context), "another thread");
    return NULL;
}

static void *draw_green(void *context) {
    use(context);
    clear(GREEN);
    CHECK(afterglow_make_current(NULL));
    return NULL;
}

static void in_thread(void *(*function)(void *), void *argument) {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, function, argument) && !pthread_join(thread, NULL));
}

static void one_thread_at_a_time_has_a_context(void) {
    afterglow_context *context = use(afterglow_create_offscreen(8, 8, NULL));
    in_thread(try_to_take, context);
    CHECK(!*afterglow_get_error() && afterglow_make_current(NULL));
    in_thread(draw_green, context);
    CHECK(use(context) && gl_pixel(0, 0) == GREEN);
}

static void mistakes_have_reasons(void) {
    REFUSED(afterglow_create_offscreen(-1, 8, NULL), "afterglow_create_offscreen: the size is -1 by 8");
    REFUSED(afterglow_create_xlib(NULL, 1, 8, 8, NULL), "display is NULL");
    REFUSED(afterglow_create_wayland(NULL, NULL, 8, 8, NULL), "display is NULL");
    REFUSED(afterglow_create_win32(&display, 8, 8, NULL), "no such windows");
    REFUSED(afterglow_create_cocoa(&display, 8, 8, NULL), "no such windows");
    REFUSED(afterglow_create_nswindow(&display, 8, 8, NULL), "no such windows");
    REFUSED(afterglow_fail("create_mine", "it is late"), "create_mine: it is late");
    REFUSED(afterglow_create_offscreen(8, 8, &(afterglow_options){.samples = 4}), "struct_size");
    REFUSED(afterglow_create_offscreen(8, 8, &(afterglow_options){.struct_size = sizeof(afterglow_options), .flags = 4}),
            "does not know");

    /* As a program built with a later header passes them. */
    struct {
        afterglow_options known;
        uint64_t later;
    } options = {{.struct_size = sizeof options}, 1};
    REFUSED(afterglow_create_offscreen(8, 8, &options.known), "does not know");
    options.later = 0;
    afterglow_context *context = use(afterglow_create_offscreen(8, 8, &options.known));

    clear(GREEN);
    REFUSED(afterglow_resize(context, 8, 1 << 30), "each side");
    REFUSED(afterglow_set_swap_interval(context, -1), "swap interval");
    CHECK(gl_pixel(7, 7) == GREEN && afterglow_destroy(context) && afterglow_destroy(NULL));
    REFUSED(afterglow_make_current(context), "destroyed");
    REFUSED(afterglow_swap_buffers(context), "destroyed");
    REFUSED(afterglow_destroy(context), "destroyed");
    options.known.share = context;
    REFUSED(afterglow_create_offscreen(8, 8, &options.known), "share");
}

static void a_missing_adapter_has_a_reason(void) {
    setenv("VK_DRIVER_FILES", "/none", 1), setenv("VK_ICD_FILENAMES", "/none", 1);
    REFUSED(afterglow_create_offscreen(8, 8, NULL), "mesa-vulkan-drivers");
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(xlib_windows_show_swaps_and_resizes);
    RUN_IF_NAMED(xcb_windows_show_swaps_and_resizes);
    RUN_IF_NAMED(offscreen_contexts_take_options_and_share);
    RUN_IF_NAMED(functions_come_by_symbol_and_by_name);
    RUN_IF_NAMED(glu_draws_in_the_context);
    RUN_IF_NAMED(one_thread_at_a_time_has_a_context);
    RUN_IF_NAMED(mistakes_have_reasons);
    RUN_IF_NAMED(a_missing_adapter_has_a_reason);
    return 2;
}
