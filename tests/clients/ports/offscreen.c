/* No window: a context of afterglow.h's. */
#include "game.h"
#include <afterglow.h>

static afterglow_context *context;

int open_window(void) {
    context = afterglow_create_offscreen(WIDTH, HEIGHT, NULL);
    REQUIRE(context && afterglow_make_current(context), afterglow_get_error());
    return 0;
}

void swap_buffers(void) { REQUIRE(afterglow_swap_buffers(context), afterglow_get_error()); }

void close_window(void) { REQUIRE(afterglow_destroy(context), afterglow_get_error()); }
