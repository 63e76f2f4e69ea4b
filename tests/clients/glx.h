/* GLX configs, contexts, drawables and errors. */
#include "x11.h"
#include <GL/glx.h>

enum GlxError { BAD_DRAWABLE = 2, BAD_FB_CONFIG = 9, BAD_PBUFFER = 10, BAD_CURRENT_DRAWABLE = 11 };

static int last_error;

static inline int keep_error(Display *unused, XErrorEvent *event) {
    (void)unused;
    last_error = event->error_code;
    return 0;
}

static inline int take_error(void) {
    int error = last_error;
    last_error = 0;
    return error;
}

static inline int glx_error(enum GlxError error) {
    int base = 0;
    CHECK(glXQueryExtension(display, &base, NULL));
    return base + error;
}

static inline void open_display(void) {
    CHECK(XInitThreads() && (display = XOpenDisplay(NULL)));
    XSetErrorHandler(keep_error);
}

static inline GLXFBConfig choose(int double_buffered, int name, int value) {
    int attributes[] = {GLX_DOUBLEBUFFER, double_buffered, name, value, None}, count = 0;
    GLXFBConfig *configs = glXChooseFBConfig(display, 0, attributes, &count);
    CHECK(count > 0);
    return configs[0];
}

static inline GLXContext new_context(GLXFBConfig config, GLXContext share) {
    GLXContext context = glXCreateNewContext(display, config, GLX_RGBA_TYPE, share, True);
    CHECK(context && glXIsDirect(display, context));
    return context;
}

static inline GLXPbuffer new_pbuffer(GLXFBConfig config, int side) {
    return glXCreatePbuffer(display, config, (int[]){GLX_PBUFFER_WIDTH, side, GLX_PBUFFER_HEIGHT, side, None});
}

static inline void bind(GLXDrawable drawable, GLXContext context) {
    CHECK(glXMakeCurrent(display, drawable, context));
    check_renderer();
}

/* The GLX 1.2 way, with no event loop. */
static inline Window open_window(int *attributes) {
    XVisualInfo *visual = glXChooseVisual(display, 0, attributes);
    CHECK(visual);
    Window window = map_window(visual->visual, 32, 32);
    bind(window, glXCreateContext(display, visual, NULL, True));
    return window;
}
