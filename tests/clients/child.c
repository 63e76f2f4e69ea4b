/* A child of `fork` takes up its parent's context, on the driver of mortal.c. A deletion that reached the GPU would
 * free the parent's memory there. */
#include "check.h"
#include "egl.h"
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void use_and_destroy(EGLSurface surface) {
    alarm(20);
    CHECK(eglBindAPI(EGL_OPENGL_API));
    bind(surface);
    clear(GREEN);
    gl_pixel(0, 0);
    CHECK(glGetError() == GL_OUT_OF_MEMORY);
    glFinish();
    CHECK(eglReleaseThread() && eglDestroySurface(egl, surface) && eglDestroyContext(egl, context) && eglTerminate(egl));
    exit(0);
}

int main(void) {
    /* A hang is a failure too. */
    alarm(30);
    start_egl(EGL_PLATFORM_SURFACELESS_MESA, NULL, EGL_PBUFFER_BIT);
    EGLSurface surface = eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_NONE});
    bind(surface);
    draw_red_over_blue();
    glFlush();
    pid_t child = fork();
    if (!child) use_and_destroy(surface);
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    CHECK(gl_pixel(0, 0) == BLUE && gl_pixel(0, 3) == RED && glGetError() == GL_NO_ERROR);
}
