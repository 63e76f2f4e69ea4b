/* A cache folder that cannot be written. The driver must log at the level "info". */
#include "check.h"
#include "egl.h"
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static void draws_before_and_after_a_failed_save(void) {
    int log[2];
    CHECK(!pipe(log));
    int standard_error = dup(2);
    dup2(log[1], 2);
    start_egl(EGL_PLATFORM_SURFACELESS_MESA, NULL, EGL_PBUFFER_BIT);
    bind(eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_NONE}));
    draw_red_over_blue();
    int before = gl_pixel(0, 3);

    char line[1024];
    FILE *lines = fdopen(log[0], "r");
    while (fgets(line, sizeof line, lines) && !strstr(line, "the pipelines are not saved")) {}
    dup2(standard_error, 2);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0);
    draw_red_over_blue();
    CHECK(before == RED && gl_pixel(0, 3) == RED && glGetError() == GL_NO_ERROR);
}

static void the_folder_is_read_only(void) {
    draws_before_and_after_a_failed_save();
}

/* A limit on the size of files fails a write halfway, as a full disk does. */
static void the_disk_is_full(void) {
    signal(SIGXFSZ, SIG_IGN);
    CHECK(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100}));
    draws_before_and_after_a_failed_save();
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(30);
    RUN_IF_NAMED(the_folder_is_read_only);
    RUN_IF_NAMED(the_disk_is_full);
    return 2;
}
