/* SDL 2 reaches the driver through egl.c. This only keeps a loop that does nothing but poll from freezing the page. */
#include "context.h"

int __real_SDL_PollEvent(void *event);

int __wrap_SDL_PollEvent(void *event) {
    afterglow_yield_if_overdue();
    return __real_SDL_PollEvent(event);
}
