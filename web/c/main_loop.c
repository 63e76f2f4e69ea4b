/* The main loop of a program that was already ported to Emscripten. Emscripten's own calls each frame on a stack that
 * cannot be suspended, where a swap or a read could not wait. */
#include <emscripten.h>
#include <emscripten/eventloop.h>

#include "context.h"
#include "page.h"

static struct {
    /* At most one of the two is set. */
    em_callback_func frame;
    em_arg_callback_func frame_with_argument;
    void *argument;
    /* 0 for the display's own rate. */
    int frames_a_second;
} loop;

static bool is_running;
static bool is_paused;

static void run(void) {
    while (loop.frame || loop.frame_with_argument) {
        double start = emscripten_get_now();
        unsigned turns = afterglow_turns();
        if (!is_paused && loop.frame)
            loop.frame();
        else if (!is_paused)
            loop.frame_with_argument(loop.argument);

        if (loop.frames_a_second > 0)
            afterglow_sleep(start + 1000.0 / loop.frames_a_second - emscripten_get_now());
        else if (afterglow_turns() == turns)
            afterglow_page_wait_for_frame();
    }
    is_running = false;
}

static void start(int frames_a_second, bool never_returns) {
    loop.frames_a_second = frames_a_second;
    if (is_running)
        return;
    is_running = true;
    afterglow_page_start_task(run);
    if (never_returns)
        emscripten_unwind_to_js_event_loop();
}

void emscripten_cancel_main_loop(void) {
    loop.frame = NULL;
    loop.frame_with_argument = NULL;
}

void emscripten_set_main_loop(em_callback_func frame, int frames_a_second, bool never_returns) {
    emscripten_cancel_main_loop();
    loop.frame = frame;
    start(frames_a_second, never_returns);
}

void emscripten_set_main_loop_arg(em_arg_callback_func frame, void *argument, int frames_a_second, bool never_returns) {
    emscripten_cancel_main_loop();
    loop.frame_with_argument = frame;
    loop.argument = argument;
    start(frames_a_second, never_returns);
}

void emscripten_pause_main_loop(void) {
    is_paused = true;
}

void emscripten_resume_main_loop(void) {
    is_paused = false;
}
