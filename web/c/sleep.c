/* `usleep` and `nanosleep` end here. Emscripten's own function spins, and the page could neither paint nor take input. */
#include "context.h"

void __wrap_emscripten_thread_sleep(double milliseconds) {
    afterglow_sleep(milliseconds);
}
