/* Preloaded into an SDL2 game, this times its swaps. After enough of them it prints a report and ends the game. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* The first frames are the loading screen's. */
enum { LOADING = 100, TIMED = 400 };

static double now(void) { struct timespec t; clock_gettime(CLOCK_REALTIME, &t); return t.tv_sec + t.tv_nsec * 1e-9; }
static int ascending(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

/* A game may load SDL with its renderer, where the next symbol in line is not to be found. */
static void *sdl(const char *name) { return dlsym(dlopen("libSDL2-2.0.so.0", RTLD_LAZY), name); }

void SDL_GL_SwapWindow(void *window) {
    static double first, last, times[LOADING + TIMED];
    static int frame;
    ((void (*)(void *))sdl("SDL_GL_SwapWindow"))(window);
    if (frame == 0) {
        /* A swap may return before its frame is drawn. */
        ((void (*)(void))((void *(*)(const char *))sdl("SDL_GL_GetProcAddress"))("glFinish"))();
        first = last = now();
    }
    times[frame] = now() - last;
    last += times[frame];
    if (++frame < LOADING + TIMED) return;

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    double *timed = times + LOADING;
    qsort(timed, TIMED, sizeof *timed, ascending);
    printf("\n%f first %f median %f slow %ld peak\n", first, timed[TIMED / 2], timed[TIMED * 99 / 100], usage.ru_maxrss);
    fflush(stdout);
    _exit(0);
}
