/* EGL through the real loader, on X11 and without a window system. */
#include "check.h"
#include "egl.h"
#include "x11.h"

static void x11_windows_and_pixmaps_show_pictures(void) {
    CHECK(display = XOpenDisplay(NULL));
    start_egl(EGL_PLATFORM_X11_KHR, display, EGL_WINDOW_BIT | EGL_PIXMAP_BIT);
    Window window = map_window(DefaultVisual(display, 0), 32, 32);
    EGLSurface surface = eglCreatePlatformWindowSurface(egl, config, &window, NULL);
    CHECK(!eglCreateWindowSurface(egl, config, window, NULL) && eglGetError() == EGL_BAD_ALLOC);
    bind(surface);
    draw_red_over_blue();
    CHECK(eglSwapInterval(egl, 0) && eglSwapBuffers(egl, surface) && eglWaitClient());
    CHECK(x_pixel(window, 5, 15) == RED && x_pixel(window, 5, 16) == BLUE);

    Pixmap pixmap = XCreatePixmap(display, window, 32, 32, 24);
    CHECK(eglCopyBuffers(egl, surface, pixmap));
    CHECK(x_pixel(pixmap, 5, 15) == RED && x_pixel(pixmap, 5, 16) == BLUE);
    bind(eglCreatePixmapSurface(egl, config, pixmap, NULL));
    CHECK(gl_pixel(5, 16) == RED);
    clear(GREEN);
    CHECK(eglWaitClient() && x_pixel(pixmap, 5, 15) == GREEN);
    CHECK(!eglCreatePixmapSurface(egl, config, window, NULL) && eglGetError() == EGL_BAD_NATIVE_PIXMAP);

    /* The window ends before its surface, and the X connection before EGL's display. */
    bind(surface);
    XDestroyWindow(display, window);
    XSync(display, False);
    CHECK(!eglSwapBuffers(egl, surface) && eglGetError() == EGL_BAD_NATIVE_WINDOW);
    bind(EGL_NO_SURFACE);
    CHECK(!eglMakeCurrent(egl, surface, surface, context) && eglGetError() == EGL_BAD_NATIVE_WINDOW);
    XCloseDisplay(display);
    CHECK(eglDestroySurface(egl, surface) && eglReleaseThread() && eglTerminate(egl));
}

static void pbuffers_need_no_window_system(void) {
    start_egl(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, EGL_PBUFFER_BIT);
    bind(EGL_NO_SURFACE);
    EGLSurface surface = eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, 6, EGL_HEIGHT, 4, EGL_NONE});
    CHECK(surface_value(surface, EGL_WIDTH) == 6 && surface_value(surface, EGL_HEIGHT) == 4);
    bind(surface);
    draw_red_over_blue();
    CHECK(gl_pixel(5, 2) == RED && gl_pixel(5, 1) == BLUE);

    /* Its one colour buffer has both names. */
    glReadBuffer(GL_FRONT);
    CHECK(gl_pixel(5, 2) == RED);
    glDrawBuffer(GL_FRONT);
    clear(GREEN);
    glReadBuffer(GL_BACK);
    CHECK(gl_pixel(5, 2) == GREEN);
    draw_red_over_blue();

    EGLint too_new[] = {EGL_CONTEXT_MAJOR_VERSION_KHR, 3, EGL_NONE};
    CHECK(!eglCreateContext(egl, config, EGL_NO_CONTEXT, too_new) && eglGetError() == EGL_BAD_MATCH);
    CHECK(!eglDestroySurface(egl, context) && eglGetError() == EGL_BAD_SURFACE);

    EGLint count = -1, linear[] = {EGL_VG_COLORSPACE, EGL_VG_COLORSPACE_LINEAR, EGL_NONE};
    CHECK(!eglCreatePbufferSurface(egl, config, linear) && eglGetError() == EGL_BAD_MATCH);
    CHECK(!eglChooseConfig(egl, (EGLint[]){EGL_RED_SIZE, -2, EGL_NONE}, NULL, 0, &count));
    CHECK(eglGetError() == EGL_BAD_ATTRIBUTE);
    EGLint es_3[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_NONE};
    CHECK(eglChooseConfig(egl, es_3, NULL, 0, &count) && count == 0);
    CHECK(eglSurfaceAttrib(egl, surface, EGL_MIPMAP_LEVEL, 3) && surface_value(surface, EGL_MIPMAP_LEVEL) == 0);
    CHECK(eglSurfaceAttrib(egl, surface, EGL_SWAP_BEHAVIOR, EGL_BUFFER_DESTROYED));
    CHECK(surface_value(surface, EGL_SWAP_BEHAVIOR) == EGL_BUFFER_DESTROYED);

    EGLConfig deep;
    CHECK(eglChooseConfig(egl, (EGLint[]){EGL_SURFACE_TYPE, 0, EGL_DEPTH_SIZE, 1, EGL_NONE}, &deep, 1, &count));
    EGLContext any = eglCreateContext(egl, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    CHECK(!eglMakeCurrent(egl, surface, eglCreatePbufferSurface(egl, deep, NULL), any));
    CHECK(eglGetError() == EGL_BAD_MATCH);

    /* A program that has not loaded OpenGL ES gets OpenGL, even on EGL's default API. */
    CHECK(eglBindAPI(EGL_OPENGL_ES_API) && (context = eglCreateContext(egl, config, context, NULL)));
    bind(surface);
    CHECK(!strncmp((const char *)glGetString(GL_VERSION), "2.1 ", 4));

    /* What is current outlives its display's termination. */
    CHECK(eglTerminate(egl));
    CHECK(gl_pixel(5, 2) == RED);
    CHECK(!eglSwapBuffers(egl, surface) && eglGetError() == EGL_NOT_INITIALIZED);
    CHECK(eglMakeCurrent(egl, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
}

static void pbuffers_become_textures(void) {
    start_egl(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, EGL_PBUFFER_BIT);
    EGLint attributes[] = {
        EGL_TEXTURE_FORMAT, EGL_TEXTURE_RGBA, EGL_TEXTURE_TARGET, EGL_TEXTURE_2D, EGL_WIDTH, 1, EGL_HEIGHT, 2, EGL_NONE,
    };
    EGLSurface source = eglCreatePbufferSurface(egl, config, attributes);
    EGLSurface plain = eglCreatePbufferSurface(egl, config, attributes + 4);
    bind(source);
    draw_red_over_blue();
    bind(plain);
    CHECK(!eglBindTexImage(egl, plain, EGL_BACK_BUFFER) && eglGetError() == EGL_BAD_MATCH);
    CHECK(eglBindTexImage(egl, source, EGL_BACK_BUFFER));
    CHECK(!eglBindTexImage(egl, source, EGL_BACK_BUFFER) && eglGetError() == EGL_BAD_ACCESS);
    unsigned char texels[8] = {0};
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    CHECK(!memcmp(texels, (unsigned char[]){0, 0, 255, 255, 255, 0, 0, 255}, sizeof texels));

    GLint width = -1;
    CHECK(eglReleaseTexImage(egl, source, EGL_BACK_BUFFER));
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    CHECK(width == 0);

    /* A new image releases the buffer, and so does the texture's end. */
    CHECK(eglBindTexImage(egl, source, EGL_BACK_BUFFER));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glBindTexture(GL_TEXTURE_2D, 1);
    CHECK(eglBindTexImage(egl, source, EGL_BACK_BUFFER));
    glDeleteTextures(1, (GLuint[]){1});
    CHECK(eglBindTexImage(egl, source, EGL_BACK_BUFFER));

    EGLint too_wide[] = {EGL_TEXTURE_FORMAT, EGL_TEXTURE_RGBA, EGL_TEXTURE_TARGET, EGL_TEXTURE_2D, EGL_WIDTH, 1 << 20,
                         EGL_HEIGHT, 1 << 10, EGL_LARGEST_PBUFFER, EGL_TRUE, EGL_NONE};
    EGLSurface largest = eglCreatePbufferSurface(egl, config, too_wide);
    CHECK(surface_value(largest, EGL_WIDTH) == surface_value(largest, EGL_HEIGHT) << 10);
}

/* The colour at the edge of a green texture that has GL_CLAMP and a black border. */
static int clamped_edge(void) {
    start_egl(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, EGL_PBUFFER_BIT);
    bind(eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE}));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (unsigned char[]){0, 255, 0, 255});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
    glEnable(GL_TEXTURE_2D);
    glTexCoord2f(1, 0.5f);
    glRectf(-1, -1, 1, 1);
    return gl_pixel(0, 0);
}

static void clamp_blends_in_the_border(void) {
    int color = clamped_edge();
    CHECK(color == 0x007f00 || color == 0x008000);
}

static void clamp_stops_at_the_edge(void) {
    CHECK(clamped_edge() == GREEN);
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(x11_windows_and_pixmaps_show_pictures);
    RUN_IF_NAMED(pbuffers_need_no_window_system);
    RUN_IF_NAMED(pbuffers_become_textures);
    RUN_IF_NAMED(clamp_blends_in_the_border);
    RUN_IF_NAMED(clamp_stops_at_the_edge);
    return 2;
}
