/* A thread that has never drawn calls `exit`, while another is in frame `argv[2]`. */
#define _GNU_SOURCE
#include "check.h"
#include "glx.h"
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int frame = -1, last_frame;

/* The worst moment is when the GPU driver's compiler has just made a global, which `exit` then destroys first. If one
 * of its threads does that in a frame, the process ends there and then. */
int __cxa_atexit(void (*destructor)(void *), void *object, void *library) {
    __typeof__(__cxa_atexit) *real = dlsym(RTLD_NEXT, "__cxa_atexit");
    int result = real(destructor, object, library);
    if (frame >= 0 && gettid() != getpid()) {
        last_frame = 0;
        usleep(100000);
    }
    return result;
}

static void *exit_soon(void *unused) {
    while (frame < last_frame) usleep(100);
    exit(unused != NULL);
}

/* It runs after the GPU's driver is destroyed, and gives the other thread time to find that out. */
static void linger(void) {
    for (int until = frame + 3; frame < until;) usleep(100);
}

static _Noreturn void draw(int reads) {
    atexit(linger);
    open_display();
    Window window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, exit_soon, NULL));
    /* Each frame needs a new pipeline, so that the compiler is at work when the process ends. */
    glEnable(GL_BLEND);
    for (frame = 0;; frame++) {
        glBlendFunc(GL_SRC_COLOR + frame % 8, GL_SRC_COLOR + frame / 8 % 8);
        draw_red_over_blue();
        if (reads) gl_pixel(0, 0);
        glXSwapBuffers(display, window);
    }
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(30);
    CHECK(argc == 3);
    last_frame = atoi(argv[2]);
    draw(!strcmp(argv[1], "reading"));
}
