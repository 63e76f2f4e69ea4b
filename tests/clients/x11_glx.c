/* GLX on X11 as programs use it: with grabs and locks, on servers that restart, and on screens of any depth. */
#include "check.h"
#include "glx.h"
#include "xvfb.h"
#include <poll.h>
#include <pthread.h>

static void start(int depth) {
    start_server(depth, server_options());
    open_display();
}

static Window open_window_of_size(int width, int height, int double_buffered) {
    int attributes[] = {GLX_RGBA, double_buffered ? GLX_DOUBLEBUFFER : None, None};
    XVisualInfo *visual = glXChooseVisual(display, 0, attributes);
    CHECK(visual);
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes values = {.colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    Window window = XCreateWindow(display, root, 0, 0, width, height, 0, visual->depth, InputOutput, visual->visual,
                                  CWColormap | CWBorderPixel, &values);
    XMapWindow(display, window);
    bind(window, glXCreateContext(display, visual, NULL, True));
    return window;
}

static Window open_double_buffered(void) {
    return open_window_of_size(32, 32, True);
}

static void check_frame(Window window, int rgb) {
    clear(rgb);
    glXSwapBuffers(display, window);
    glXWaitGL();
    CHECK(x_pixel(window, 5, 5) == rgb && !take_error());
}

static void grab(void) {
    XGrabServer(display);
    XSync(display, False);
}

static void a_grab_comes_before_everything(void) {
    start(24);
    const char *name = strdup(getenv("DISPLAY"));
    grab();
    Window window = open_double_buffered();
    check_frame(window, RED);
    CHECK(!strcmp(getenv("DISPLAY"), name));
    XUngrabServer(display);
    check_frame(window, GREEN);
    check_frame(open_double_buffered(), BLUE);
    XCloseDisplay(display);
    wait_for_server_to_end();
}

static void grabs_come_between_frames(void) {
    start(24);
    Window window = open_double_buffered();
    for (int round = 0; round < 5; round++) {
        /* This frame is still on its way when the grab begins. */
        clear(BLUE);
        glXSwapBuffers(display, window);
        grab();
        check_frame(window, RED);
        XUngrabServer(display);
        check_frame(window, GREEN);
    }

    grab();
    glXUseXFont(XLoadFont(display, "fixed"), 'a', 2, 1);
    CHECK(glIsList(2));
    Pixmap pixmap = XCreatePixmap(display, window, 8, 8, 24);
    GLXFBConfig config = choose(False, GLX_DRAWABLE_TYPE, GLX_PIXMAP_BIT);
    bind(glXCreatePixmap(display, config, pixmap, NULL), new_context(config, NULL));
    clear(GREEN);
    glXWaitGL();
    CHECK(x_pixel(pixmap, 1, 1) == GREEN);
    check_frame(open_double_buffered(), RED);
    XCloseDisplay(display);
}

/* The server puts aside even a connection that ignores grabs, if it is busy with that one when a grab begins. */
static void grabs_begin_while_frames_arrive(void) {
    start(24);
    Window window = open_window_of_size(600, 600, True);
    for (int round = 0; round < 60; round++) {
        clear(round % 2 ? RED : GREEN);
        glXSwapBuffers(display, window);
        for (int attempt = 0; attempt < round; attempt++) XUngrabServer(display), grab(), usleep(100);
        glXWaitGL();
        CHECK(x_pixel(window, 5, 599) == (round % 2 ? RED : GREEN));
        XUngrabServer(display);
    }
}

/* No other thread can use Xlib's connection meanwhile, just as if Xlib were not ready for threads. */
static void the_display_stays_locked(void) {
    start(24);
    XLockDisplay(display);
    for (int double_buffered = 0; double_buffered < 2; double_buffered++) {
        Window window = open_window_of_size(32, 32, double_buffered);
        for (int frame = 0; frame < 20; frame++) {
            draw_red_over_blue();
            XNoOp(display);
            glFlush();
            glXSwapBuffers(display, window);
            XNoOp(display);
            usleep(2000);
        }
        check_frame(window, GREEN);
    }
    XUnlockDisplay(display);
}

static void *draw_and_swap_under_the_lock(void *unused) {
    XLockDisplay(display);
    Window window = open_double_buffered();
    XUnlockDisplay(display);
    for (int frame = 0; frame < 200; frame++) {
        draw_red_over_blue();
        XLockDisplay(display);
        XNoOp(display);
        usleep(200);
        glXSwapBuffers(display, window);
        XUnlockDisplay(display);
    }
    return unused;
}

static void two_threads_lock_the_display_to_swap(void) {
    start(24);
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, draw_and_swap_under_the_lock, NULL));
    draw_and_swap_under_the_lock(NULL);
    CHECK(!pthread_join(thread, NULL));
    XRaiseWindow(display, glXGetCurrentDrawable());
    check_frame(glXGetCurrentDrawable(), GREEN);
}

static void the_program_sees_only_its_own_events_and_errors(void) {
    start(24);
    Window window = open_double_buffered();
    XSelectInput(display, window, PropertyChangeMask);
    check_frame(window, RED);
    XWindowAttributes attributes;
    CHECK(XGetWindowAttributes(display, window, &attributes) && attributes.all_event_masks == PropertyChangeMask);

    /* A program that sleeps on its socket is woken by an event that comes while a frame is on its way. */
    Display *other = XOpenDisplay(NULL);
    for (int round = 0; round < 10; round++) {
        draw_red_over_blue();
        glXSwapBuffers(display, window);
        CHECK(!XPending(display));
        XSetIconName(other, window, "name");
        XSync(other, False);
        usleep(20000);
        CHECK(poll(&(struct pollfd){.fd = ConnectionNumber(display), .events = POLLIN}, 1, 0) == 1);
        XSync(display, True);
    }

    /* The driver's requests about a destroyed window fail. */
    XSelectInput(display, window, NoEventMask);
    glXSwapBuffers(display, window);
    XDestroyWindow(display, window);
    draw_red_over_blue();
    glFinish();
    check_frame(open_double_buffered(), GREEN);
    CHECK(!XPending(display));
}

static void the_server_restarts(void) {
    for (int round = 0; round < 3; round++) {
        start(24);
        Window window = open_double_buffered();
        check_frame(window, round % 2 ? RED : GREEN);
        glXSwapBuffers(display, window);
        /* Once the context is left current, with a frame on its way. */
        if (round != 1) {
            GLXContext context = glXGetCurrentContext();
            CHECK(glXMakeCurrent(display, None, NULL));
            glXDestroyContext(display, context);
        }
        XCloseDisplay(display);
        wait_for_server_to_end();
    }
    start(16);
    Window window = open_double_buffered();
    clear(RED);
    glXSwapBuffers(display, window);
    glXWaitGL();
    CHECK(x_pixel(window, 5, 5) == 0xf800);
}

/* A program whose server has died cannot close its display. The new server gives out the same IDs. */
static void the_server_dies(void) {
    for (int round = 0; round < 2; round++) {
        start(24);
        Window window = open_double_buffered();
        GLXFBConfig config = choose(False, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
        CHECK(new_pbuffer(config, 4));
        check_frame(window, round ? RED : GREEN);
        CHECK(glXMakeCurrent(display, None, NULL));
        kill_server();
    }
}

static void one_of_two_displays_closes(void) {
    start(24);
    Display *first = display;
    Window window = open_double_buffered();
    GLXContext context = glXGetCurrentContext();
    GLXFBConfig config = choose(True, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
    GLXPbuffer pbuffer = new_pbuffer(config, 4);
    CHECK(glXMakeCurrent(display, None, NULL));

    open_display();
    GLXContext second = new_context(config, NULL);
    bind(pbuffer, second);
    clear(BLUE);
    CHECK(gl_pixel(1, 1) == BLUE);
    bind(window, second);
    check_frame(window, RED);
    CHECK(glXMakeCurrent(display, None, NULL));
    XCloseDisplay(display);

    display = first;
    bind(window, context);
    check_frame(window, GREEN);
}

/* The parent leaves the display to its child, as a daemon's does. */
static void a_child_takes_the_display_over(void) {
    start(24);
    check_frame(open_double_buffered(), RED);
    pid_t child = fork();
    if (!child) {
        alarm(60);
        check_frame(open_double_buffered(), GREEN);
        XCloseDisplay(display);
        exit(0);
    }
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    _exit(0);
}

static void errors_have_names(void) {
    start(24);
    char name[64];
    GLXFBConfig config = choose(True, GLX_RED_SIZE, 1);
    glXDestroyPbuffer(display, glXCreateWindow(display, config, map_window(DefaultVisual(display, 0), 8, 8), NULL));
    XGetErrorText(display, take_error(), name, sizeof name);
    CHECK(!strcmp(name, "GLXBadPbuffer"));
}

/* It ends with Xlib's own report. */
static void an_error_is_not_handled(void) {
    start(24);
    XSetErrorHandler(NULL);
    GLXFBConfig config = choose(True, GLX_RED_SIZE, 1);
    glXDestroyPbuffer(display, glXCreateWindow(display, config, map_window(DefaultVisual(display, 0), 8, 8), NULL));
}

/* The window is too large for one PutImage, and its rows need padding. */
static void every_depth_shows_its_colours(void) {
    static const struct {
        int depth;
        unsigned long red, blue;
    } screens[] = {{15, 0x7c00, 0x1f}, {16, 0xf800, 0x1f}, {24, RED, BLUE}, {30, 0x3ff00000, 0x3ff}};
    for (int i = 0; i < 4; i++) {
        start(screens[i].depth);
        Window window = open_window_of_size(1001, 1000, True);
        draw_red_over_blue();
        glXSwapBuffers(display, window);
        glXWaitGL();
        XImage *image = XGetImage(display, window, 0, 0, 1001, 1000, AllPlanes, ZPixmap);
        for (int y = 0; y < 1000; y++) {
            unsigned long wanted = y < 500 ? screens[i].red : screens[i].blue;
            CHECK(XGetPixel(image, 0, y) == wanted && XGetPixel(image, 1000, y) == wanted);
        }
        XDestroyImage(image);
        XCloseDisplay(display);
        wait_for_server_to_end();
    }
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(120);
    RUN_IF_NAMED(a_grab_comes_before_everything);
    RUN_IF_NAMED(grabs_come_between_frames);
    RUN_IF_NAMED(grabs_begin_while_frames_arrive);
    RUN_IF_NAMED(the_display_stays_locked);
    RUN_IF_NAMED(two_threads_lock_the_display_to_swap);
    RUN_IF_NAMED(the_program_sees_only_its_own_events_and_errors);
    RUN_IF_NAMED(the_server_restarts);
    RUN_IF_NAMED(the_server_dies);
    RUN_IF_NAMED(one_of_two_displays_closes);
    RUN_IF_NAMED(a_child_takes_the_display_over);
    RUN_IF_NAMED(errors_have_names);
    RUN_IF_NAMED(an_error_is_not_handled);
    RUN_IF_NAMED(every_depth_shows_its_colours);
    return 2;
}
