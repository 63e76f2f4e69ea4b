/* Windows and pixels on the X server. */
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Display *display;

static inline Window map_window(Visual *visual, int width, int height) {
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {.colormap = XCreateColormap(display, root, visual, AllocNone)};
    Window window =
        XCreateWindow(display, root, 0, 0, width, height, 0, 24, InputOutput, visual, CWColormap, &attributes);
    XMapWindow(display, window);
    return window;
}

/* Baseline presents through a swapchain. `cargo xtask matrix` says when that takes its time, as a GPU's does. */
static inline void let_the_frame_arrive(void) {
    const char *features = getenv("AFTERGLOW_FEATURES");
    if (getenv("SWAPCHAINS_ARE_LATE") && features && !strcmp(features, "baseline")) usleep(200000);
}

/* Row 0 is the top one. */
static inline int x_pixel(Drawable drawable, int x, int y) {
    let_the_frame_arrive();
    XImage *image = XGetImage(display, drawable, x, y, 1, 1, AllPlanes, ZPixmap);
    int rgb = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    return rgb;
}
