/* GLX windows on the stand-in for a real display, display.c. Each of its swapchains is a true one. */
#define GLX_GLXEXT_PROTOTYPES
#include "check.h"
#include "display.h"
#include "glx.h"
#include <X11/Xlibint.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

static Window window;

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

static void start(void) {
    open_display();
    window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
}

static void swap(int rgb) {
    clear(rgb);
    glXSwapBuffers(display, window);
    CHECK(glGetError() == GL_NO_ERROR);
}

/* Whether the window comes to have a colour, with no further call to GL. */
static int window_shows(int rgb) {
    for (int attempt = 0; attempt < 1000; attempt++, usleep(10000))
        if (x_pixel(window, 31, 31) == rgb) return 1;
    return 0;
}

/* A slow machine only makes this take longer. */
static void check_swaps_are_paced(void) {
    double began = seconds();
    for (int frame = 0; frame < 20; frame++) swap(RED);
    CHECK(seconds() - began > 18 / 60.0);
}

static void a_swap_presents_before_it_returns(void) {
    start();
    for (int frame = 1; frame <= 20; frame++) {
        swap(frame % 2 ? RED : GREEN);
        CHECK(monitor.presents == frame);
    }
    CHECK(window_shows(GREEN) && monitor.swapchains_made == 1);
    CHECK(monitor.present_mode == FIFO_MODE && monitor.longest_queue == 1);
}

static void intervals_choose_the_present_mode(void) {
    start();
    PFNGLXSWAPINTERVALEXTPROC set_interval = (void *)glXGetProcAddress((const GLubyte *)"glXSwapIntervalEXT");
    const struct {
        int interval, mode, presents;
    } rows[] = {{0, IMMEDIATE_MODE, 1}, {3, FIFO_MODE, 3}, {-1, RELAXED_FIFO_MODE, 1}, {-2, RELAXED_FIFO_MODE, 2}};
    for (unsigned row = 0; row < sizeof rows / sizeof *rows; row++) {
        unsigned interval = 99, tears = 99;
        set_interval(display, window, rows[row].interval);
        glXQueryDrawable(display, window, GLX_SWAP_INTERVAL_EXT, &interval);
        glXQueryDrawable(display, window, GLX_LATE_SWAPS_TEAR_EXT, &tears);
        CHECK(interval == (unsigned)abs(rows[row].interval) && tears == (rows[row].interval < 0));
        monitor.presents = 0;
        swap(RED);
        CHECK(monitor.present_mode == rows[row].mode && monitor.presents == rows[row].presents);
    }
}

static void a_minimised_window_is_paced_and_comes_back(void) {
    start();
    swap(BLUE);
    monitor.is_minimised = 1;
    check_swaps_are_paced();
    monitor.is_minimised = 0;
    swap(GREEN);
    CHECK(window_shows(GREEN));
}

static void a_covered_window_is_paced_and_comes_back(void) {
    start();
    swap(BLUE);
    monitor.is_covered = 1;
    check_swaps_are_paced();
    monitor.is_covered = 0;
    swap(GREEN);
    CHECK(window_shows(GREEN) && monitor.swapchains_made == 1);
}

static void a_new_mode_or_a_lost_surface_costs_no_frame(void) {
    start();
    swap(BLUE);
    monitor.mode_changes = 1;
    swap(RED);
    CHECK(window_shows(RED) && monitor.swapchains_made == 2);
    monitor.surface_is_lost = 1;
    swap(GREEN);
    CHECK(window_shows(GREEN) && monitor.swapchains_made == 3);
}

static void suboptimal_images_are_replaced_once(void) {
    start();
    swap(BLUE);
    for (int time = 1; time <= 2; time++) {
        monitor.is_suboptimal = 1;
        for (int frame = 0; frame < 3; frame++) swap(RED);
        CHECK(monitor.swapchains_made == 1 + time);
    }
    monitor.is_always_suboptimal = 1;
    for (int frame = 0; frame < 10; frame++) swap(GREEN);
    CHECK(window_shows(GREEN) && monitor.swapchains_made == 4 && monitor.presents == 17);
}

static void a_refused_window_is_drawn_through_memory(void) {
    monitor.refuses = 1;
    start();
    check_swaps_are_paced();
    CHECK(window_shows(RED) && monitor.swapchains_made == 0);

    monitor.refuses = 0;
    for (int frame = 0; frame < 1000 && !monitor.presents; frame++) swap(GREEN);
    CHECK(monitor.presents && window_shows(GREEN));
}

static void a_swapchain_loses_the_device_once(void) {
    start();
    swap(BLUE);
    monitor.mode_changes = monitor.lacks_memory = 1;
    swap(RED);
    monitor.lacks_memory = 0;
    swap(GREEN);
    CHECK(window_shows(GREEN) && monitor.swapchains_made == 2);
}

static void swapchains_lose_every_device(void) {
    monitor.lacks_memory = 1;
    start();
    for (int frame = 0; frame < 20; frame++) swap(GREEN);
    CHECK(window_shows(GREEN));
}

static void flushes_coalesce_and_the_last_is_shown(void) {
    enum { FLUSHES = 1000 };
    monitor.has_only_fifo = 1;
    open_display();
    window = open_window((int[]){GLX_RGBA, None});
    for (int flush = 0; flush < FLUSHES; flush++) clear(flush), glFlush();
    clear(GREEN);
    glFlush();
    CHECK(window_shows(GREEN) && monitor.presents < FLUSHES / 2);

    for (int flush = 0; flush < 3; flush++) clear(flush), glFlush();
    clear(RED);
    glFinish();
    int presents = monitor.presents;
    CHECK(window_shows(RED));
    usleep(100000);
    CHECK(monitor.presents == presents);
}

static void finishing_the_front_buffer_waits_for_no_refresh(void) {
    open_display();
    window = open_window((int[]){GLX_RGBA, None});
    for (int frame = 0; frame < 30; frame++) clear(frame), glFinish();
    CHECK(monitor.presents == 30 && monitor.waits == 0);
}

static void a_cursor_among_swaps_keeps_the_swapchain(void) {
    start();
    for (int frame = 0; frame < 10; frame++) {
        glDrawBuffer(GL_BACK);
        swap(BLUE);
        glDrawBuffer(GL_FRONT);
        clear(WHITE);
        glFinish();
    }
    CHECK(window_shows(WHITE) && monitor.swapchains_made == 1);
}

static void *draw_while_the_display_is_frozen(void *unused) {
    while (!monitor.is_waited_for) usleep(1000);
    GLXFBConfig config = choose(False, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
    bind(new_pbuffer(config, 8), new_context(config, NULL));
    clear(WHITE);
    glFinish();
    CHECK(gl_pixel(0, 0) == WHITE);
    monitor.is_frozen = 0;
    return unused;
}

static void other_threads_draw_while_a_swap_waits(void) {
    start();
    monitor.is_frozen = 1;
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, draw_while_the_display_is_frozen, NULL));
    swap(GREEN);
    CHECK(!pthread_join(thread, NULL) && window_shows(GREEN));
}

/* SDL releases the context, and destroys the window without destroying the context. */
static void a_game_restarts_its_video(void) {
    open_display();
    for (int restart = 0; restart < 4; restart++) {
        window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
        swap(GREEN);
        CHECK(glXMakeCurrent(display, None, NULL) && window_shows(GREEN) && !monitor.swapchains_alive);
        XDestroyWindow(display, window);
        XSync(display, False);
    }
}

static void a_toolkit_releases_its_context_after_each_frame(void) {
    start();
    GLXContext context = glXGetCurrentContext();
    for (int frame = 0; frame < 10; frame++) {
        bind(window, context);
        swap(GREEN);
        CHECK(glXMakeCurrent(display, None, NULL));
    }
    CHECK(monitor.swapchains_made == 3);
    glXDestroyContext(display, context);
    CHECK(window_shows(GREEN) && !monitor.swapchains_alive);
}

static void a_glx_window_is_destroyed_while_it_is_current(void) {
    open_display();
    GLXFBConfig config = choose(True, GLX_DRAWABLE_TYPE, GLX_WINDOW_BIT);
    window = map_window(glXGetVisualFromFBConfig(display, config)->visual, 32, 32);
    GLXWindow drawable = glXCreateWindow(display, config, window, NULL);
    bind(drawable, new_context(config, NULL));
    glXSwapBuffers(display, drawable);
    glXDestroyWindow(display, drawable);
    CHECK(monitor.swapchains_made == 1 && !monitor.swapchains_alive);
    XDestroyWindow(display, window);
    CHECK(glXMakeCurrent(display, None, NULL));
}

static void shut_down(int signal) {
    (void)signal;
    GLXContext context = glXGetCurrentContext();
    glXSwapBuffers(display, window);
    glXMakeCurrent(display, None, NULL);
    glXDestroyContext(display, context);
    exit(0);
}

static void interrupt(void) {
    raise(SIGTERM);
}

static void a_signal_handler_shuts_down_inside_a_swap(void) {
    start();
    swap(BLUE);
    signal(SIGTERM, shut_down);
    monitor.on_acquire = interrupt;
    swap(GREEN);
    CHECK(!"the handler has exited");
}

static void interrupt_flush(Display *flushed, XExtCodes *codes, const char *requests, long bytes) {
    (void)flushed, (void)codes, (void)requests, (void)bytes;
    raise(SIGTERM);
}

static void quit(int number) {
    (void)number;
    exit(0);
}

/* Xlib holds the display's lock while it calls the hook. */
static void a_signal_handler_exits_while_a_swap_flushes_the_display(void) {
    start();
    swap(BLUE);
    signal(SIGTERM, quit);
    XESetBeforeFlush(display, XAddExtension(display)->extension, interrupt_flush);
    XNoOp(display);
    glXSwapBuffers(display, window);
    CHECK(!"the handler has exited");
}

/* Xvfb has no refresh to wait for, so the fastest GPU draws even though it cannot present. */
static void a_gpu_draws_for_a_server_that_has_none(void) {
    monitor.has_headless_gpu = 1;
    start();
    CHECK(strstr((const char *)glGetString(GL_RENDERER), "Headless GPU"));
    swap(GREEN);
    CHECK(window_shows(GREEN) && !monitor.swapchains_made);
}

int main(int argc, char **argv) {
    /* A deadlock fails the test, instead of holding up the rest. */
    alarm(120);
    RUN_IF_NAMED(a_swap_presents_before_it_returns);
    RUN_IF_NAMED(intervals_choose_the_present_mode);
    RUN_IF_NAMED(a_minimised_window_is_paced_and_comes_back);
    RUN_IF_NAMED(a_covered_window_is_paced_and_comes_back);
    RUN_IF_NAMED(a_new_mode_or_a_lost_surface_costs_no_frame);
    RUN_IF_NAMED(suboptimal_images_are_replaced_once);
    RUN_IF_NAMED(a_refused_window_is_drawn_through_memory);
    RUN_IF_NAMED(a_swapchain_loses_the_device_once);
    RUN_IF_NAMED(swapchains_lose_every_device);
    RUN_IF_NAMED(flushes_coalesce_and_the_last_is_shown);
    RUN_IF_NAMED(finishing_the_front_buffer_waits_for_no_refresh);
    RUN_IF_NAMED(a_cursor_among_swaps_keeps_the_swapchain);
    RUN_IF_NAMED(other_threads_draw_while_a_swap_waits);
    RUN_IF_NAMED(a_game_restarts_its_video);
    RUN_IF_NAMED(a_toolkit_releases_its_context_after_each_frame);
    RUN_IF_NAMED(a_glx_window_is_destroyed_while_it_is_current);
    RUN_IF_NAMED(a_signal_handler_shuts_down_inside_a_swap);
    RUN_IF_NAMED(a_signal_handler_exits_while_a_swap_flushes_the_display);
    RUN_IF_NAMED(a_gpu_draws_for_a_server_that_has_none);
    return 2;
}
