/* A program that draws one frame after each resize. That frame must be right, in whatever order it is made. */
#include "check.h"
#include "glx.h"
#include "xvfb.h"

/* Makes a frame in the order of `steps`: Resize, Clear, Viewport and Draw. It draws a red quarter at the lower left of
 * the viewport and a blue one at the upper right, which need the depth buffer to be cleared. */
static void make_frame(Window window, const char *steps, int width, int height) {
    for (; *steps; steps++) {
        if (*steps == 'R') XResizeWindow(display, window, width, height), XSync(display, False);
        if (*steps == 'C') glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        if (*steps == 'V') glViewport(0, 0, width, height);
        if (*steps == 'D') glColor3f(1, 0, 0), glRectf(-1, -1, 0, 0), glColor3f(0, 0, 1), glRectf(0, 0, 1, 1);
    }
    if (gl_integer(GL_DOUBLEBUFFER)) glXSwapBuffers(display, window);
    glFinish();
}

static void check_orders(int *attributes) {
    static const char *const orders[] = {"RVCD", "RCVD", "VRCD", "CRVD"};
    static const int sizes[][2] = {{80, 60}, {20, 16}, {10, 90}, {32, 32}};
    start_server(24, "");
    open_display();
    Window window = open_window(attributes);
    glClearColor(0, 1, 0, 1);
    glEnable(GL_DEPTH_TEST);
    make_frame(window, "CD", 32, 32);
    for (int i = 0; i < 16; i++) {
        int width = sizes[i % 4][0], height = sizes[i % 4][1];
        make_frame(window, orders[i / 4], width, height);
        CHECK(x_pixel(window, 0, 0) == GREEN && x_pixel(window, width - 1, height - 1) == GREEN);
        CHECK(x_pixel(window, 0, height - 1) == RED && x_pixel(window, width / 2 - 1, height / 2) == RED);
        CHECK(x_pixel(window, width - 1, 0) == BLUE && x_pixel(window, width / 2, height / 2 - 1) == BLUE);
    }

    /* With no new viewport, the picture keeps its size and stays in the lower left corner. */
    make_frame(window, "RCD", 64, 64);
    CHECK(x_pixel(window, 0, 63) == RED && x_pixel(window, 31, 32) == BLUE && x_pixel(window, 63, 0) == GREEN);
    make_frame(window, "RCD", 20, 20);
    CHECK(x_pixel(window, 15, 4) == RED && x_pixel(window, 16, 3) == BLUE);
    make_frame(window, "RCD", 32, 32);
    CHECK(x_pixel(window, 0, 31) == RED && x_pixel(window, 31, 0) == BLUE);
}

static void double_buffered(void) {
    check_orders((int[]){GLX_RGBA, GLX_DEPTH_SIZE, 1, GLX_DOUBLEBUFFER, None});
}

static void single_buffered(void) {
    check_orders((int[]){GLX_RGBA, GLX_DEPTH_SIZE, 1, None});
}

static void multisampled(void) {
    check_orders((int[]){GLX_RGBA, GLX_DEPTH_SIZE, 1, GLX_SAMPLES, 4, GLX_DOUBLEBUFFER, None});
}

/* The driver's requests leave gaps in the numbers of the program's. */
static void a_frame_asks_the_server_twice(void) {
    start_server(24, "");
    open_display();
    Window window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    make_frame(window, "CD", 32, 32);
    XSync(display, False);
    unsigned long before = LastKnownRequestProcessed(display);
    for (int frame = 0; frame < 10; frame++) {
        for (int side = 1; side <= 32; side++) glViewport(0, 0, side, side), draw_red_over_blue(), glFlush();
        glXSwapBuffers(display, window);
    }
    XSync(display, False);
    /* XSync is a request too, and Xlib may add another. */
    CHECK(LastKnownRequestProcessed(display) - before <= 2 * 10 + 2);
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(double_buffered);
    RUN_IF_NAMED(single_buffered);
    RUN_IF_NAMED(multisampled);
    RUN_IF_NAMED(a_frame_asks_the_server_twice);
    return 2;
}
