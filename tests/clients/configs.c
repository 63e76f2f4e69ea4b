/* Which config GLX and EGL choose, and the windows that each kind of visual gives. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "x11.h"
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

#define LIST(...) ((int[]){__VA_ARGS__, None})
#define EGL_LIST(...) ((EGLint[]){__VA_ARGS__, EGL_NONE})

static EGLDisplay egl;

static void open_display(void) { CHECK(display = XOpenDisplay(NULL)); }

static int glx_value(GLXFBConfig config, int name) {
    int value = -1;
    CHECK(glXGetFBConfigAttrib(display, config, name, &value) == Success);
    return value;
}

static int visual_value(XVisualInfo *visual, int name) {
    int value = -1;
    CHECK(visual && glXGetConfig(display, visual, name, &value) == Success);
    return value;
}

static int egl_value(EGLConfig config, EGLint name) {
    EGLint value = -1;
    CHECK(eglGetConfigAttrib(egl, config, name, &value));
    return value;
}

static XVisualInfo *visual_with_id(VisualID id) {
    int count = 0;
    XVisualInfo *visual = XGetVisualInfo(display, VisualIDMask, &(XVisualInfo){.visualid = id}, &count);
    CHECK(count == 1);
    return visual;
}

static Window window_of(XVisualInfo *visual) {
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {.colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    Window window = XCreateWindow(display, root, 0, 0, 32, 32, 0, visual->depth, InputOutput, visual->visual,
                                  CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    return window;
}

static Window open_glx_window(XVisualInfo *visual) {
    CHECK(visual);
    Window window = window_of(visual);
    CHECK(glXMakeCurrent(display, window, glXCreateContext(display, visual, NULL, True)));
    check_renderer();
    return window;
}

static void open_egl(void) {
    open_display();
    egl = eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, display, NULL);
    CHECK(eglInitialize(egl, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    CHECK(!strcmp(eglQueryString(egl, EGL_VENDOR), "Afterglow"));
}

static EGLConfig first_egl_config(EGLint *request) {
    EGLConfig config;
    EGLint count = 0;
    CHECK(eglChooseConfig(egl, request, &config, 1, &count) && count == 1);
    return config;
}

static void bind_egl(EGLConfig config, EGLSurface surface) {
    CHECK(surface && eglMakeCurrent(egl, surface, surface, eglCreateContext(egl, config, EGL_NO_CONTEXT, NULL)));
    check_renderer();
}

/* All the bits of a window's pixel, alpha included. */
static unsigned long shown(Window window) {
    XImage *image = XGetImage(display, window, 4, 4, 1, 1, AllPlanes, ZPixmap);
    unsigned long pixel = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    return pixel;
}

static unsigned long swap_and_look(Window window) {
    glXSwapBuffers(display, window);
    glXWaitGL();
    return shown(window);
}

/* Checks that the first difference between two lists of sorting keys, if there is one, is a rise. */
static void check_ascending(const int *earlier, const int *later, int count) {
    for (int key = 0; key < count; key++) {
        CHECK(earlier[key] <= later[key]);
        if (earlier[key] < later[key]) return;
    }
}

static void glx_sorts_as_the_specification_says(void) {
    open_display();
    CHECK(!strcmp(glXQueryServerString(display, 0, GLX_VENDOR), "Afterglow"));
    for (int wanted = 0; wanted < 4; wanted++) {
        int color = wanted & 1, depth = wanted >> 1, count = 0, earlier[8];
        GLXFBConfig *configs = glXChooseFBConfig(display, 0, LIST(GLX_RED_SIZE, color, GLX_DEPTH_SIZE, depth), &count);
        CHECK(count > 20);
        for (int nth = 0; nth < count; nth++) {
            GLXFBConfig config = configs[nth];
            int keys[8] = {
                glXGetVisualFromFBConfig(display, config)->depth == 32,
                -color * glx_value(config, GLX_RED_SIZE),
                glx_value(config, GLX_BUFFER_SIZE),
                glx_value(config, GLX_DOUBLEBUFFER),
                glx_value(config, GLX_SAMPLES),
                (depth ? -1 : 1) * glx_value(config, GLX_DEPTH_SIZE),
                glx_value(config, GLX_STENCIL_SIZE),
                glx_value(config, GLX_X_VISUAL_TYPE) == GLX_DIRECT_COLOR,
            };
            if (nth > 0) check_ascending(earlier, keys, 8);
            memcpy(earlier, keys, sizeof keys);
        }
    }
}

static void glx_gives_no_buffer_that_is_not_asked_for(void) {
    open_display();
    XVisualInfo *plain = glXChooseVisual(display, 0, LIST(GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 1));
    open_glx_window(plain);
    CHECK(plain->depth == 24 && plain->class == TrueColor && gl_integer(GL_RED_BITS) == 8);
    CHECK(!gl_integer(GL_ALPHA_BITS) && !gl_integer(GL_DEPTH_BITS) && !gl_integer(GL_STENCIL_BITS));
    CHECK(!gl_integer(GL_ACCUM_RED_BITS) && !gl_integer(GL_SAMPLES));

    XVisualInfo *deep = glXChooseVisual(display, 0, LIST(GLX_RGBA, GLX_ALPHA_SIZE, 1, GLX_DEPTH_SIZE, 32));
    open_glx_window(deep);
    CHECK(deep->depth == 24 && gl_integer(GL_ALPHA_BITS) == 8 && gl_integer(GL_DEPTH_BITS) == 32);
}

static void every_visual_has_a_config_and_the_default_has_every_buffer(void) {
    open_display();
    int count = 0;
    XVisualInfo *visuals = XGetVisualInfo(display, VisualNoMask, NULL, &count);
    for (int nth = 0; nth < count; nth++) {
        int shows_right_colours = visuals[nth].red_mask == DefaultVisual(display, 0)->red_mask;
        CHECK(visual_value(&visuals[nth], GLX_USE_GL) == shows_right_colours);
    }
    open_glx_window(visual_with_id(XVisualIDFromVisual(DefaultVisual(display, 0))));
    CHECK(gl_integer(GL_DOUBLEBUFFER) && gl_integer(GL_DEPTH_BITS) == 24 && gl_integer(GL_STENCIL_BITS) == 8);
    CHECK(gl_integer(GL_ALPHA_BITS) == 8 && gl_integer(GL_ACCUM_RED_BITS) == 16);
}

static void a_direct_color_visual_shows_the_picture(void) {
    open_display();
    int *request = LIST(GLX_RGBA, GLX_DOUBLEBUFFER, GLX_DEPTH_SIZE, 16, GLX_X_VISUAL_TYPE, GLX_DIRECT_COLOR);
    XVisualInfo *visual = glXChooseVisual(display, 0, request);
    Window window = open_glx_window(visual);
    CHECK(visual->class == DirectColor && visual_value(visual, GLX_X_VISUAL_TYPE) == GLX_DIRECT_COLOR);
    clear(0x204080);
    CHECK((swap_and_look(window) & WHITE) == 0x204080);
}

static void an_srgb_window_shows_encoded_colours(void) {
    open_display();
    CHECK(strstr(glXQueryExtensionsString(display, 0), "GLX_ARB_framebuffer_sRGB"));
    for (int samples = 0; samples <= 4; samples += 4) {
        int *request = LIST(GLX_RGBA, GLX_DOUBLEBUFFER, GLX_SAMPLES, samples, GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, True);
        Window window = open_glx_window(glXChooseVisual(display, 0, request));
        clear(0x3700ff);
        CHECK((swap_and_look(window) & WHITE) == 0x3700ff);
        glEnable(GL_FRAMEBUFFER_SRGB);
        clear(0x3700ff);
        CHECK((swap_and_look(window) & WHITE) == 0x8000ff);
    }
}

static void a_window_is_srgb_unless_it_is_asked_not_to_be(void) {
    open_display();
    open_glx_window(glXChooseVisual(display, 0, LIST(GLX_RGBA)));
    glEnable(GL_FRAMEBUFFER_SRGB);
    clear(0x3700ff);
    CHECK(gl_pixel(1, 1) == 0x8000ff);

    open_glx_window(glXChooseVisual(display, 0, LIST(GLX_RGBA, GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, False)));
    glEnable(GL_FRAMEBUFFER_SRGB);
    clear(0x3700ff);
    CHECK(gl_pixel(1, 1) == 0x3700ff && !gl_integer(GL_FRAMEBUFFER_SRGB_CAPABLE_EXT));
}

static void a_depth_32_visual_keeps_its_alpha(void) {
    open_display();
    int count = 0;
    GLXFBConfig *configs = glXChooseFBConfig(display, 0, LIST(GLX_DOUBLEBUFFER, True, GLX_ALPHA_SIZE, 8), &count);
    XVisualInfo *visual = glXGetVisualFromFBConfig(display, configs[count - 1]);
    Window window = open_glx_window(visual);
    glClearColor(0.2, 0, 0, 0.4);
    glClear(GL_COLOR_BUFFER_BIT);
    CHECK(visual->depth == 32 && swap_and_look(window) == 0x66330000);
}

/* The server has depth 16, 24 or 30. */
static void configs_fit_the_screen(void) {
    open_egl();
    int depth = DefaultDepth(display, 0), red = depth / 3, green = depth - 2 * red;
    XVisualInfo *visual = glXChooseVisual(display, 0, LIST(GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 1));
    Window window = open_glx_window(visual);
    CHECK(visual->depth == depth && visual_value(visual, GLX_RED_SIZE) == red);
    CHECK(gl_integer(GL_RED_BITS) == red && gl_integer(GL_GREEN_BITS) == green);
    clear(GREEN);
    CHECK((swap_and_look(window) & ((1ul << depth) - 1)) == visual->green_mask);

    int count = 0;
    glXChooseFBConfig(display, 0, LIST(GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_RED_SIZE, 8, GLX_ALPHA_SIZE, 8), &count);
    CHECK(count > 0 && glXMakeCurrent(display, None, NULL));

    EGLConfig config = first_egl_config(EGL_LIST(EGL_RED_SIZE, 1));
    visual = visual_with_id(egl_value(config, EGL_NATIVE_VISUAL_ID));
    CHECK(visual->depth == depth && egl_value(config, EGL_GREEN_SIZE) == green);
    window = window_of(visual);
    EGLSurface surface = eglCreateWindowSurface(egl, config, window, NULL);
    bind_egl(config, surface);
    clear(RED);
    CHECK(eglSwapBuffers(egl, surface) && eglWaitClient());
    CHECK((shown(window) & ((1ul << depth) - 1)) == visual->red_mask);
}

static void egl_sorts_as_the_specification_says(void) {
    open_egl();
    for (int alpha = 0; alpha <= 1; alpha++) {
        EGLConfig configs[500];
        int count = 0, earlier[6];
        CHECK(eglChooseConfig(egl, EGL_LIST(EGL_ALPHA_SIZE, alpha), configs, 500, &count) && count > 20);
        CHECK(egl_value(configs[0], EGL_ALPHA_SIZE) == 8 * alpha && egl_value(configs[0], EGL_DEPTH_SIZE) == 0);
        for (int nth = 0; nth < count; nth++) {
            EGLConfig config = configs[nth];
            int keys[6] = {
                visual_with_id(egl_value(config, EGL_NATIVE_VISUAL_ID))->depth == 32,
                egl_value(config, EGL_BUFFER_SIZE),
                egl_value(config, EGL_SAMPLES),
                egl_value(config, EGL_DEPTH_SIZE),
                egl_value(config, EGL_STENCIL_SIZE),
                egl_value(config, EGL_CONFIG_ID),
            };
            if (nth > 0) check_ascending(earlier, keys, 6);
            memcpy(earlier, keys, sizeof keys);
        }
        /* The last has a visual of depth 32. */
        CHECK(earlier[0]);
    }
    for (int bits = 16; bits <= 32; bits += 8) {
        EGLConfig config = first_egl_config(EGL_LIST(EGL_DEPTH_SIZE, bits - 1));
        bind_egl(config, eglCreatePbufferSurface(egl, config, NULL));
        CHECK(gl_integer(GL_DEPTH_BITS) == bits && gl_integer(GL_ALPHA_BITS) == 0);
    }
}

static void an_egl_surface_chooses_its_colour_space(void) {
    open_egl();
    EGLConfig config = first_egl_config(NULL);
    for (int is_srgb = 0; is_srgb <= 1; is_srgb++) {
        EGLint space = is_srgb ? EGL_GL_COLORSPACE_SRGB : EGL_GL_COLORSPACE_LINEAR, found = 0;
        EGLint *attributes = EGL_LIST(EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_GL_COLORSPACE, space);
        EGLSurface surface = eglCreatePbufferSurface(egl, config, attributes);
        bind_egl(config, surface);
        CHECK(eglQuerySurface(egl, surface, EGL_GL_COLORSPACE, &found) && found == space);
        glEnable(GL_FRAMEBUFFER_SRGB);
        clear(0x3700ff);
        CHECK(gl_pixel(1, 1) == (is_srgb ? 0x8000ff : 0x3700ff));
    }
    CHECK(!eglCreatePbufferSurface(egl, config, EGL_LIST(EGL_GL_COLORSPACE, 1)) && eglGetError() == EGL_BAD_ATTRIBUTE);
}

static void present_opaque_hides_the_alpha_of_a_depth_32_window(void) {
    open_egl();
    EGLConfig configs[500];
    EGLint count = 0, value = -1;
    CHECK(eglChooseConfig(egl, NULL, configs, 500, &count));
    EGLConfig config = configs[count - 1];
    for (int opaque = 0; opaque <= 1; opaque++) {
        Window window = window_of(visual_with_id(egl_value(config, EGL_NATIVE_VISUAL_ID)));
        EGLSurface surface = eglCreateWindowSurface(egl, config, window, EGL_LIST(EGL_PRESENT_OPAQUE_EXT, opaque));
        bind_egl(config, surface);
        CHECK(eglQuerySurface(egl, surface, EGL_PRESENT_OPAQUE_EXT, &value) && value == opaque);
        glClearColor(0.2, 0, 0, 0.4);
        glClear(GL_COLOR_BUFFER_BIT);
        CHECK(eglSwapBuffers(egl, surface) && eglWaitClient() && gl_integer(GL_ALPHA_BITS) == 8);
        CHECK(shown(window) == (opaque ? 0xff330000 : 0x66330000));
    }
}

static unsigned glx_age(Window window) {
    unsigned age = 99;
    glXQueryDrawable(display, window, GLX_BACK_BUFFER_AGE_EXT, &age);
    return age;
}

static void glx_tells_when_the_back_buffer_has_the_last_frame(void) {
    open_display();
    Window window = open_glx_window(glXChooseVisual(display, 0, LIST(GLX_RGBA, GLX_DOUBLEBUFFER)));
    CHECK(glx_age(window) == 0);
    for (int frame = 0; frame < 3; frame++) {
        clear(RED + frame);
        glXSwapBuffers(display, window);
        CHECK(glx_age(window) == 1 && gl_pixel(1, 1) == RED + frame);
    }
    XResizeWindow(display, window, 50, 50);
    XSync(display, False);
    glViewport(0, 0, 50, 50);
    CHECK(glx_age(window) == 0);

    window = open_glx_window(glXChooseVisual(display, 0, LIST(GLX_RGBA)));
    clear(RED);
    glXSwapBuffers(display, window);
    CHECK(glx_age(window) == 0);
}

static void egl_repairs_and_swaps_a_part_of_the_frame(void) {
    open_egl();
    EGLConfig config = first_egl_config(NULL);
    Window window = window_of(visual_with_id(egl_value(config, EGL_NATIVE_VISUAL_ID)));
    EGLSurface surface = eglCreateWindowSurface(egl, config, window, NULL);
    EGLint age = -1, damage[] = {0, 0, 2, 2};
    CHECK(!eglQuerySurface(egl, surface, EGL_BUFFER_AGE_EXT, &age) && eglGetError() == EGL_BAD_SURFACE);
    bind_egl(config, surface);
    CHECK(eglQuerySurface(egl, surface, EGL_BUFFER_AGE_EXT, &age) && age == 0);
    clear(BLUE);
    CHECK(eglSwapBuffers(egl, surface));
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 2, 2);
    const char *names[] = {"eglSwapBuffersWithDamageEXT", "eglSwapBuffersWithDamageKHR"};
    for (int nth = 0; nth < 2; nth++) {
        PFNEGLSWAPBUFFERSWITHDAMAGEKHRPROC swap = (PFNEGLSWAPBUFFERSWITHDAMAGEKHRPROC)eglGetProcAddress(names[nth]);
        CHECK(eglQuerySurface(egl, surface, EGL_BUFFER_AGE_EXT, &age) && age == 1);
        clear(RED + nth);
        CHECK(swap(egl, surface, damage, 1) && eglWaitClient());
        CHECK(x_pixel(window, 0, 31) == RED + nth && x_pixel(window, 9, 9) == BLUE);
        CHECK(!swap(egl, surface, NULL, 1) && eglGetError() == EGL_BAD_PARAMETER);
        CHECK(!swap(EGL_NO_DISPLAY, surface, damage, 1) && eglGetError() == EGL_BAD_DISPLAY);
    }
}

/* A pixmap gets its picture when the context is flushed, and at no other time. */
static void a_context_can_be_released_without_a_flush(void) {
    open_egl();
    EGLConfig config = first_egl_config(EGL_LIST(EGL_SURFACE_TYPE, EGL_PIXMAP_BIT));
    for (int flushes = 0; flushes <= 1; flushes++) {
        Pixmap pixmap = XCreatePixmap(display, DefaultRootWindow(display), 8, 8, 24);
        EGLSurface surface = eglCreatePixmapSurface(egl, config, pixmap, NULL);
        EGLint behavior = flushes ? EGL_CONTEXT_RELEASE_BEHAVIOR_FLUSH_KHR : EGL_CONTEXT_RELEASE_BEHAVIOR_NONE_KHR;
        EGLContext context = eglCreateContext(egl, config, NULL, EGL_LIST(EGL_CONTEXT_RELEASE_BEHAVIOR_KHR, behavior));
        CHECK(eglMakeCurrent(egl, surface, surface, context));
        CHECK(gl_integer(GL_CONTEXT_RELEASE_BEHAVIOR) == (flushes ? GL_CONTEXT_RELEASE_BEHAVIOR_FLUSH : GL_NONE));
        clear(BLUE);
        glFinish();
        clear(RED);
        CHECK(eglMakeCurrent(egl, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
        CHECK(x_pixel(pixmap, 1, 1) == (flushes ? RED : BLUE));
        CHECK(eglMakeCurrent(egl, surface, surface, context) && eglWaitClient() && x_pixel(pixmap, 1, 1) == RED);
    }
    CHECK(eglReleaseThread());

    int count = 0, *attributes = LIST(GLX_CONTEXT_RELEASE_BEHAVIOR_ARB, GLX_CONTEXT_RELEASE_BEHAVIOR_NONE_ARB);
    GLXFBConfig fb_config = glXChooseFBConfig(display, 0, NULL, &count)[0];
    PFNGLXCREATECONTEXTATTRIBSARBPROC create =
        (PFNGLXCREATECONTEXTATTRIBSARBPROC)glXGetProcAddress((const GLubyte *)"glXCreateContextAttribsARB");
    Window window = window_of(glXGetVisualFromFBConfig(display, fb_config));
    CHECK(glXMakeCurrent(display, window, create(display, fb_config, NULL, True, attributes)));
    check_renderer();
    CHECK(gl_integer(GL_CONTEXT_RELEASE_BEHAVIOR) == GL_NONE);
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(glx_sorts_as_the_specification_says);
    RUN_IF_NAMED(glx_gives_no_buffer_that_is_not_asked_for);
    RUN_IF_NAMED(every_visual_has_a_config_and_the_default_has_every_buffer);
    RUN_IF_NAMED(a_direct_color_visual_shows_the_picture);
    RUN_IF_NAMED(an_srgb_window_shows_encoded_colours);
    RUN_IF_NAMED(a_window_is_srgb_unless_it_is_asked_not_to_be);
    RUN_IF_NAMED(a_depth_32_visual_keeps_its_alpha);
    RUN_IF_NAMED(configs_fit_the_screen);
    RUN_IF_NAMED(egl_sorts_as_the_specification_says);
    RUN_IF_NAMED(an_egl_surface_chooses_its_colour_space);
    RUN_IF_NAMED(present_opaque_hides_the_alpha_of_a_depth_32_window);
    RUN_IF_NAMED(glx_tells_when_the_back_buffer_has_the_last_frame);
    RUN_IF_NAMED(egl_repairs_and_swaps_a_part_of_the_frame);
    RUN_IF_NAMED(a_context_can_be_released_without_a_flush);
    return 2;
}
