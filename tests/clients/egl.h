/* An EGL display with a config and a context. */
#include <EGL/egl.h>
#include <EGL/eglext.h>

static EGLDisplay egl;
static EGLConfig config;
static EGLContext context;

static inline void start_egl(EGLenum platform, void *native, EGLint surface_types) {
    EGLint attributes[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, surface_types, EGL_NONE}, count = 0;
    egl = eglGetPlatformDisplay(platform, native, NULL);
    CHECK(eglInitialize(egl, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    CHECK(eglChooseConfig(egl, attributes, &config, 1, &count) && count == 1);
    CHECK(context = eglCreateContext(egl, config, EGL_NO_CONTEXT, NULL));
}

static inline void bind(EGLSurface surface) {
    CHECK(eglMakeCurrent(egl, surface, surface, context));
    check_renderer();
}

static inline EGLint surface_value(EGLSurface surface, EGLint name) {
    EGLint value = -1;
    CHECK(eglQuerySurface(egl, surface, name, &value));
    return value;
}
