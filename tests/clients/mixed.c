/* A program that is linked to Afterglow, and has contexts from more than one API. */
#include "check.h"
#include "glx.h"
#include <EGL/egl.h>
#include <afterglow.h>
#include <dlfcn.h>

/* The renderer that a library which calls through glvnd is told of. */
static const char *glvnds_renderer(void) {
    const char *(*get_string)(GLenum) = dlsym(dlopen("libGL.so.1", RTLD_LAZY), "glGetString");
    return get_string(GL_RENDERER);
}

static void check_both_ways_reach_afterglow(void) {
    check_renderer();
    CHECK(glvnds_renderer() && strstr(glvnds_renderer(), "Afterglow"));
}

static void bind_with_glx(void) {
    open_display();
    GLXFBConfig config = choose(False, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
    CHECK(glXMakeCurrent(display, new_pbuffer(config, 4), new_context(config, NULL)));
}

static void each_api_takes_its_turn(void) {
    afterglow_context *own = afterglow_create_offscreen(4, 4, NULL);
    CHECK(afterglow_make_current(own));
    check_both_ways_reach_afterglow();
    clear(GREEN);

    EGLDisplay egl = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    CHECK(eglInitialize(egl, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    CHECK(eglMakeCurrent(egl, EGL_NO_SURFACE, EGL_NO_SURFACE, eglCreateContext(egl, NULL, EGL_NO_CONTEXT, NULL)));
    check_both_ways_reach_afterglow();
    CHECK(gl_integer(GL_RED_BITS) == 0);

    CHECK(afterglow_make_current(own) && gl_pixel(0, 0) == GREEN);
    check_both_ways_reach_afterglow();
    CHECK(afterglow_destroy(own) && !eglGetCurrentContext());

    bind_with_glx();
    check_both_ways_reach_afterglow();
    CHECK(afterglow_make_current(afterglow_create_offscreen(4, 4, NULL)));
    check_both_ways_reach_afterglow();
    CHECK(!strcmp(getenv("__GLX_VENDOR_LIBRARY_NAME"), "mesa"));
}

static void a_port_keeps_its_context_beside_glx(void) {
    CHECK(afterglow_make_current(afterglow_create_offscreen(4, 4, NULL)));
    clear(GREEN);
    bind_with_glx();
    check_renderer();
    CHECK(gl_pixel(0, 0) == GREEN && !strstr(glvnds_renderer(), "Afterglow"));
    CHECK(afterglow_make_current(NULL) && !glGetString(GL_RENDERER));
}

/* The settings are read at the first use, and not as the library loads. */
static void the_program_chooses_the_systems_driver(void) {
    setenv("AFTERGLOW_SYSTEM_DRIVER", "1", 1);
    bind_with_glx();
    CHECK(!strstr(glvnds_renderer(), "Afterglow") && !glGetString(GL_RENDERER) && !glGetString(GL_RENDERER));
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(each_api_takes_its_turn);
    RUN_IF_NAMED(a_port_keeps_its_context_beside_glx);
    RUN_IF_NAMED(the_program_chooses_the_systems_driver);
    return 2;
}
