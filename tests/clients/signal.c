/* Signals in a program that draws. Quake's engines shut down from a handler, wherever the signal finds them. */
#define _GNU_SOURCE
#include "check.h"
#include "glx.h"
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static void shut_down(int unused) {
    (void)unused;
    glFinish();
    exit(0);
}

/* Whether the main thread is asleep in a wait, where it holds none of the C library's own locks. */
static int main_thread_waits(void) {
    char path[64];
    long call = -1;
    snprintf(path, sizeof path, "/proc/self/task/%d/syscall", getpid());
    FILE *file = fopen(path, "r");
    if (!file) return 1;
    int is_asleep = fscanf(file, "%ld", &call) == 1;
    fclose(file);
    return is_asleep && call == SYS_futex;
}

static void *interrupt(void *main_thread) {
    for (int waits = 0; waits < 3; usleep(1000)) waits = main_thread_waits() ? waits + 1 : 0;
    pthread_kill(*(pthread_t *)main_thread, SIGTERM);
    return NULL;
}

static Window open_double_buffered(void) {
    open_display();
    return open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
}

/* The frames grow until they are slow to rasterise on any GPU, so that the program is mostly waiting for them. */
static _Noreturn void draw_until_interrupted(int finishes) {
    Window window = open_double_buffered();
    XResizeWindow(display, window, 1000, 1000);
    XSync(display, False);
    glViewport(0, 0, 1000, 1000);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE);
    signal(SIGTERM, shut_down);
    pthread_t main_thread = pthread_self(), other;
    for (int frame = 0;; frame++) {
        if (frame == 6) CHECK(!pthread_create(&other, NULL, interrupt, &main_thread));
        for (int layer = 0; layer < 20 + frame; layer++) glRectf(-1, -1, 1, 1);
        if (finishes) glFinish();
        else glXSwapBuffers(display, window);
    }
}

/* The server answers nobody, so the frame on its way to the window never arrives, and the swap never returns. */
static _Noreturn void wait_for_x_until_interrupted(void) {
    Window window = open_double_buffered();
    draw_red_over_blue();
    glXSwapBuffers(display, window);
    glFinish();
    Display *other = XOpenDisplay(NULL);
    XGrabServer(other);
    XSync(other, False);
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM};
    timer_t timer;
    signal(SIGTERM, shut_down);
    CHECK(!timer_create(CLOCK_MONOTONIC, &event, &timer));
    CHECK(!timer_settime(timer, 0, &(struct itimerspec){.it_value = {.tv_sec = 1}}, NULL));
    for (;;) draw_red_over_blue(), glXSwapBuffers(display, window);
}

/* A thread that did not block the signal would take it, and the process would end. */
static void read_a_blocked_signal(void) {
    Window window = open_double_buffered();
    draw_red_over_blue();
    glXSwapBuffers(display, window);
    glFinish();
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGTERM);
    CHECK(!pthread_sigmask(SIG_BLOCK, &wanted, NULL) && !kill(getpid(), SIGTERM));
    CHECK(sigtimedwait(&wanted, NULL, &(struct timespec){.tv_sec = 5}) == SIGTERM);
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(30);
    CHECK(argc == 2);
    if (!strcmp(argv[1], "waiting_for_x")) wait_for_x_until_interrupted();
    if (strcmp(argv[1], "blocked")) draw_until_interrupted(!strcmp(argv[1], "finishing"));
    read_a_blocked_signal();
}
