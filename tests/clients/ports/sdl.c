/* SDL 2, or with SDL3 defined, SDL 3. */
#include "game.h"

#ifdef SDL3
#include <SDL3/SDL.h>
#define START_VIDEO() SDL_Init(SDL_INIT_VIDEO)
#define CREATE_WINDOW(flags) SDL_CreateWindow("game", WIDTH, HEIGHT, flags)
#else
#include <SDL.h>
#define START_VIDEO() (SDL_Init(SDL_INIT_VIDEO) == 0)
#define CREATE_WINDOW(flags) SDL_CreateWindow("game", 0, 0, WIDTH, HEIGHT, flags)
#endif

#if defined OWN_CONTEXT && defined SDL3
#include <afterglow_sdl3.h>
#define CREATE_CONTEXT afterglow_create_sdl3
#elif defined OWN_CONTEXT
#include <afterglow_sdl2.h>
#define CREATE_CONTEXT afterglow_create_sdl2
#endif

static SDL_Window *window;
#ifdef OWN_CONTEXT
static afterglow_context *context;
#endif

int open_window(void) {
    REQUIRE(START_VIDEO(), SDL_GetError());
#ifdef OWN_CONTEXT
    REQUIRE(!CREATE_CONTEXT(NULL, NULL) && SDL_strstr(afterglow_get_error(), "Invalid window"), afterglow_get_error());
    REQUIRE(window = CREATE_WINDOW(0), SDL_GetError());
    REQUIRE((context = CREATE_CONTEXT(window, NULL)) && afterglow_make_current(context), afterglow_get_error());
#else
    REQUIRE((window = CREATE_WINDOW(SDL_WINDOW_OPENGL)) && SDL_GL_CreateContext(window), SDL_GetError());
#endif
    return 1;
}

void swap_buffers(void) {
    SDL_PumpEvents();
#ifdef OWN_CONTEXT
    REQUIRE(afterglow_swap_buffers(context), afterglow_get_error());
#else
    SDL_GL_SwapWindow(window);
#endif
}

void close_window(void) {
#ifdef OWN_CONTEXT
    REQUIRE(afterglow_destroy(context), afterglow_get_error());
#endif
    SDL_DestroyWindow(window);
    SDL_Quit();
}
