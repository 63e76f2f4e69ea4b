#include "context.h"

#include <GL/gl.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <string.h>

#include "driver.h"
#include "page.h"

enum { MOST_MILLISECONDS_WITHOUT_A_TURN = 30 };

/* src/context.rs */
struct afterglow_context *afterglow_driver_create(unsigned samples, bool is_srgb, struct afterglow_context *share);
void afterglow_driver_destroy(struct afterglow_context *context);
void afterglow_driver_make_current(struct afterglow_context *context);
void afterglow_driver_swap(struct afterglow_context *context);

static struct afterglow_context *current;
static unsigned turns;
static double time_of_last_turn;

struct afterglow_context *afterglow_create_context(int samples, bool is_srgb, struct afterglow_context *share) {
    return DRIVER(afterglow_driver_create)(samples > 0 ? samples : 0, is_srgb, share);
}

void afterglow_destroy_context(struct afterglow_context *context) {
    if (context == current)
        afterglow_make_current(NULL);
    if (context)
        DRIVER(afterglow_driver_destroy)(context);
}

void afterglow_make_current(struct afterglow_context *context) {
    if (current && current != context)
        glFlush();
    current = context;
    DRIVER(afterglow_driver_make_current)(context);
}

struct afterglow_context *afterglow_current_context(void) {
    return current;
}

static void note_turn(void) {
    turns++;
    time_of_last_turn = emscripten_get_now();
}

void afterglow_swap(struct afterglow_context *context, int interval) {
    DRIVER(afterglow_driver_swap)(context);
    if (interval <= 0)
        afterglow_page_yield();
    for (int frame = 0; frame < interval; frame++)
        afterglow_page_wait_for_frame();
    note_turn();
}

bool afterglow_has_extension(const char *name) {
    const char *word = (const char *)glGetString(GL_EXTENSIONS);
    while (word && *word) {
        size_t length = strcspn(word, " ");
        if (length == strlen(name) && strncmp(word, name, length) == 0)
            return true;
        word += length + strspn(word + length, " ");
    }
    return false;
}

bool afterglow_accepts_version(int major, int minor) {
    return major < 2 || (major == 2 && minor <= 1);
}

void afterglow_sleep(double milliseconds) {
    if (milliseconds >= 1)
        emscripten_sleep(milliseconds);
    else
        afterglow_page_yield();
    note_turn();
}

void afterglow_yield_if_overdue(void) {
    if (emscripten_get_now() - time_of_last_turn > MOST_MILLISECONDS_WITHOUT_A_TURN)
        afterglow_sleep(0);
}

unsigned afterglow_turns(void) {
    return turns;
}

bool afterglow_canvas_is_stretched(int *width, int *height) {
    struct afterglow_box box;
    afterglow_page_get_canvas_box(&box);
    emscripten_get_canvas_element_size("#canvas", width, height);
    bool is_hidden = box.width == 0 || box.height == 0;
    if (is_hidden || (box.width == *width && box.height == *height))
        return false;
    *width = box.width;
    *height = box.height;
    return true;
}
