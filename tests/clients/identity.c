/* Prints what a game is told of its driver, whichever that is: through GLX, or with any argument through EGL. */
#include "check.h"
#include "glx.h"
#include <EGL/egl.h>

static void bind_with_glx(void) {
    open_display();
    GLXFBConfig config = choose(False, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
    CHECK(glXMakeCurrent(display, new_pbuffer(config, 4), new_context(config, NULL)));
}

static void bind_with_egl(void) {
    EGLDisplay egl = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    CHECK(eglInitialize(egl, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    CHECK(eglMakeCurrent(egl, EGL_NO_SURFACE, EGL_NO_SURFACE, eglCreateContext(egl, NULL, EGL_NO_CONTEXT, NULL)));
}

/* Whether a function that makes names does so. */
static int works(const char *function) {
    GLuint name = 0;
    ((PFNGLGENBUFFERSPROC)glXGetProcAddress((const GLubyte *)function))(1, &name);
    return name != 0;
}

int main(int argc, char **argv) {
    (void)argv;
    argc > 1 ? bind_with_egl() : bind_with_glx();
    GLenum names[] = {GL_RENDERER, GL_VENDOR, GL_VERSION, GL_EXTENSIONS};
    for (int nth = 0; nth < 4; nth++) puts((const char *)glGetString(names[nth]));
    printf("%d%d%d\n", works("glGenBuffers"), works("glGenBuffersARB"), works("glGenVertexArraysOES"));
}
