/* GLUT's main loop, timers and idle function. */
#include <emscripten.h>
#include <math.h>
#include <stdlib.h>

#include "../context.h"
#include "../queue.h"
#include "internal.h"

enum { MILLISECONDS_BETWEEN_LOOKS = 8 };

struct timer {
    double due;
    void (*callback)(int value);
    int value;
    struct timer *next;
};

/* The earliest comes first. */
static struct timer *timers;
static void (*idle)(void);
static double start_time = NAN;
static bool is_leaving;
static bool exits_on_leaving = true;

int afterglow_glut_elapsed_time(void) {
    if (isnan(start_time))
        start_time = emscripten_get_now();
    return emscripten_get_now() - start_time;
}

void glutInit(int *count, char **arguments) {
    afterglow_glut_elapsed_time();
}

void glutIdleFunc(void (*callback)(void)) {
    idle = callback;
}

void glutTimerFunc(unsigned milliseconds, void (*callback)(int), int value) {
    struct timer *timer = malloc(sizeof *timer);
    if (!timer)
        return;
    double due = emscripten_get_now() + milliseconds;
    struct timer **place = &timers;
    while (*place && (*place)->due <= due)
        place = &(*place)->next;
    *timer = (struct timer){due, callback, value, *place};
    *place = timer;
}

/* A timer that a callback sets for now waits for the next round, or it could keep the window from ever being drawn. */
static void run_timers(void) {
    double now = emscripten_get_now();
    while (timers && timers->due < now) {
        struct timer timer = *timers;
        free(timers);
        timers = timer.next;
        timer.callback(timer.value);
    }
}

void glutMainLoopEvent(void) {
    afterglow_yield_if_overdue();
    afterglow_deliver_events();
    run_timers();
    afterglow_glut_update_window();
}

static double milliseconds_with_nothing_to_do(void) {
    if (idle || afterglow_glut_needs_redisplay() || afterglow_has_events())
        return 0;
    return fmin(timers ? timers->due - emscripten_get_now() : INFINITY, MILLISECONDS_BETWEEN_LOOKS);
}

void glutMainLoop(void) {
    for (is_leaving = false; !is_leaving && glutGetWindow();) {
        unsigned turns = afterglow_turns();
        glutMainLoopEvent();
        if (idle && !is_leaving)
            idle();
        if (afterglow_turns() == turns)
            afterglow_sleep(milliseconds_with_nothing_to_do());
    }
    if (exits_on_leaving)
        exit(0);
}

void glutLeaveMainLoop(void) {
    is_leaving = true;
}

void glutSetOption(GLenum option, int value) {
    if (option == GLUT_ACTION_ON_WINDOW_CLOSE)
        exits_on_leaving = value == GLUT_ACTION_EXIT;
}
