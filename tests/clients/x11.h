/* Windows and pixels on the X server. */
#include <X11/Xlib.h>
#include <X11/Xutil.h>

static Display *display;

static inline Window map_window(Visual *visual, int width, int height) {
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {.colormap = XCreateColormap(display, root, visual, AllocNone)};
    Window window =
        XCreateWindow(display, root, 0, 0, width, height, 0, 24, InputOutput, visual, CWColormap, &attributes);
    XMapWindow(display, window);
    return window;
}

/* Row 0 is the top one. */
static inline int x_pixel(Drawable drawable, int x, int y) {
    XImage *image = XGetImage(display, drawable, x, y, 1, 1, AllPlanes, ZPixmap);
    int rgb = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    return rgb;
}
