/* GLX through the real loader. */
#include "check.h"
#include "glx.h"
#include <pthread.h>

static void window_shows_swaps_and_resizes(void) {
    Window window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    draw_red_over_blue();
    glXSwapBuffers(display, window);
    glXWaitGL();
    CHECK(x_pixel(window, 5, 15) == RED && x_pixel(window, 5, 16) == BLUE);
    CHECK(gl_pixel(5, 16) == RED);

    XResizeWindow(display, window, 80, 60);
    XSync(display, False);
    glViewport(0, 0, 80, 60);
    draw_red_over_blue();
    glXSwapBuffers(display, window);
    glXWaitGL();
    CHECK(x_pixel(window, 79, 29) == RED && x_pixel(window, 79, 30) == BLUE);

    unsigned interval = 0;
    CHECK(((PFNGLXSWAPINTERVALSGIPROC)glXGetProcAddress((const GLubyte *)"glXSwapIntervalSGI"))(2) == 0);
    glXQueryDrawable(display, window, GLX_SWAP_INTERVAL_EXT, &interval);
    CHECK(interval == 2);

    /* Drawing outlives the window, and the driver outlives the display. */
    XDestroyWindow(display, window);
    XSync(display, False);
    clear(GREEN);
    glFinish();
    CHECK(glXMakeCurrent(display, None, NULL));
    XCloseDisplay(display);
    display = XOpenDisplay(NULL);
    window = open_window((int[]){GLX_RGBA, None});
    clear(GREEN);
    glXWaitGL();
    CHECK(!gl_integer(GL_DOUBLEBUFFER) && x_pixel(window, 5, 5) == GREEN);
}

static void visuals_have_the_buffers_asked_for(void) {
    open_window((int[]){GLX_RGBA, GLX_STENCIL_SIZE, 1, GLX_ACCUM_RED_SIZE, 1, GLX_SAMPLES, 4, GLX_DOUBLEBUFFER, None});
    CHECK(gl_integer(GL_STENCIL_BITS) == 8 && gl_integer(GL_ACCUM_RED_BITS) == 16 && gl_integer(GL_SAMPLES) == 4);
    CHECK(!glXChooseVisual(display, 0, (int[]){GLX_DOUBLEBUFFER, None}));
    CHECK(!glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_STEREO, None}));
    CHECK(!glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_X_VISUAL_TYPE, GLX_PSEUDO_COLOR, None}) && !take_error());
    int samples = -1;
    CHECK(glXGetFBConfigAttrib(display, choose(True, GLX_RED_SIZE, 3), GLX_SAMPLES, &samples) == Success && !samples);
}

static void pixmaps_and_pbuffers_hold_pictures(void) {
    GLXFBConfig config = choose(False, GLX_DRAWABLE_TYPE, GLX_PIXMAP_BIT | GLX_PBUFFER_BIT);
    GLXContext context = new_context(config, NULL);
    Pixmap pixmap = XCreatePixmap(display, DefaultRootWindow(display), 8, 8, 24);
    GLXPixmap wrapped = glXCreatePixmap(display, config, pixmap, NULL);
    bind(wrapped, context);
    draw_red_over_blue();
    glXWaitGL();
    CHECK(x_pixel(pixmap, 0, 3) == RED && x_pixel(pixmap, 0, 4) == BLUE);

    XDrawPoint(display, pixmap, XCreateGC(display, pixmap, GCForeground, &(XGCValues){.foreground = GREEN}), 1, 7);
    glXWaitX();
    CHECK(gl_pixel(1, 0) == GREEN && gl_pixel(0, 0) == BLUE);

    GLXPbuffer pbuffer = new_pbuffer(config, 8);
    CHECK(glXMakeContextCurrent(display, pbuffer, wrapped, context));
    clear(WHITE);
    glCopyPixels(0, 0, 2, 1, GL_COLOR);
    CHECK(gl_pixel(0, 7) == RED);
    bind(pbuffer, context);
    CHECK(gl_pixel(1, 0) == GREEN && gl_pixel(0, 7) == WHITE);
}

static GLXContext first;
static GLXPbuffer first_pbuffer;

static void *make_list(void *config) {
    CHECK(!glXMakeCurrent(display, first_pbuffer, first) && take_error() == BadAccess);
    bind(new_pbuffer(config, 4), new_context(config, first));
    glNewList(7, GL_COMPILE);
    clear(GREEN);
    glEndList();
    CHECK(glXMakeCurrent(display, None, NULL));
    return NULL;
}

static void contexts_share_and_copy(void) {
    GLXFBConfig config = choose(False, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
    bind(first_pbuffer = new_pbuffer(config, 4), first = new_context(config, NULL));
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, make_list, config) && !pthread_join(thread, NULL));
    glCallList(7);
    CHECK(gl_pixel(0, 0) == GREEN);

    GLXContext second = new_context(config, NULL);
    glDepthFunc(GL_GREATER);
    glCullFace(GL_FRONT);
    glXCopyContext(display, first, second, GL_DEPTH_BUFFER_BIT);
    glXCopyContext(display, second, first, GL_DEPTH_BUFFER_BIT);
    CHECK(take_error() == BadAccess);
    bind(first_pbuffer, second);
    CHECK(gl_integer(GL_DEPTH_FUNC) == GL_GREATER && gl_integer(GL_CULL_FACE_MODE) == GL_BACK && !glIsList(7));
}

/* The lists draw what the server draws. */
static void fonts_become_lists(void) {
    GLXFBConfig config = choose(False, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
    bind(new_pbuffer(config, 32), new_context(config, NULL));
    Font font = XLoadFont(display, "10x20");
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
    glXUseXFont(font, 32, 96, 1000 + 32);
    CHECK(gl_integer(GL_UNPACK_SKIP_ROWS) == 3);
    clear(0);
    glRasterPos2f(-1, -0.5f);
    glListBase(1000);
    glCallLists(3, GL_UNSIGNED_BYTE, "g R");

    Pixmap pixmap = XCreatePixmap(display, DefaultRootWindow(display), 32, 32, 24);
    XFillRectangle(display, pixmap, XCreateGC(display, pixmap, 0, NULL), 0, 0, 32, 32);
    GC ink = XCreateGC(display, pixmap, GCForeground | GCFont, &(XGCValues){.foreground = WHITE, .font = font});
    XDrawString(display, pixmap, ink, 0, 24, "g R", 3);
    unsigned char red[32][32];
    glReadPixels(0, 0, 32, 32, GL_RED, GL_UNSIGNED_BYTE, red);
    int inked = 0;
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 32; x++) {
            CHECK(red[y][x] == x_pixel(pixmap, x, 31 - y) >> 16);
            inked += red[y][x] != 0;
        }
    CHECK(inked > 50);
    glXUseXFont(pixmap, 32, 1, 1);
    CHECK(take_error() == BadFont);
}

static void mistakes_are_x_errors(void) {
    GLXFBConfig config = choose(True, GLX_RED_SIZE, 1);
    PFNGLXCREATECONTEXTATTRIBSARBPROC create = (void *)glXGetProcAddress((const GLubyte *)"glXCreateContextAttribsARB");
    int version[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 1, None};
    CHECK(!create(display, config, NULL, True, version) && take_error() == glx_error(BAD_FB_CONFIG));
    version[1] = 2;
    GLXContext context = create(display, config, NULL, True, version);
    CHECK(context && !take_error());

    CHECK(!glXMakeCurrent(display, 0x7654321, context) && take_error() == glx_error(BAD_DRAWABLE));
    CHECK(!new_pbuffer(config, 1 << 20) && take_error() == BadAlloc);
    Window window = map_window(glXGetVisualFromFBConfig(display, config)->visual, 8, 8);
    GLXWindow wrapped = glXCreateWindow(display, config, window, NULL);
    CHECK(!glXCreateWindow(display, config, window, NULL) && take_error() == BadAlloc);
    glXDestroyPbuffer(display, wrapped);
    CHECK(take_error() == glx_error(BAD_PBUFFER));
    bind(window, context);

    CHECK(!glXCreatePixmap(display, config, window, NULL) && take_error() == BadPixmap);
    glXSelectEvent(display, glXCreatePixmap(display, config, XCreatePixmap(display, window, 1, 1, 24), NULL), 0);
    CHECK(take_error() == glx_error(BAD_DRAWABLE));

    /* Other buffers are compatible with the context, and another screen is not. */
    bind(new_pbuffer(choose(False, GLX_STENCIL_SIZE, 8), 1), context);
    Window elsewhere = XCreateSimpleWindow(display, RootWindow(display, 1), 0, 0, 8, 8, 0, 0, 0);
    CHECK(!glXMakeCurrent(display, elsewhere, context) && take_error() == BadMatch);
    CHECK(!glXCreateWindow(display, config, elsewhere, NULL) && take_error() == BadMatch);
    CHECK(!glXCreatePixmap(display, config, XCreatePixmap(display, elsewhere, 1, 1, 24), NULL));
    CHECK(take_error() == BadMatch);
}

int main(int argc, char **argv) {
    open_display();
    RUN_IF_NAMED(window_shows_swaps_and_resizes);
    RUN_IF_NAMED(visuals_have_the_buffers_asked_for);
    RUN_IF_NAMED(pixmaps_and_pbuffers_hold_pictures);
    RUN_IF_NAMED(contexts_share_and_copy);
    RUN_IF_NAMED(fonts_become_lists);
    RUN_IF_NAMED(mistakes_are_x_errors);
    return 2;
}
