#include "game.h"
#include <SDL.h>

int open_window(void) {
    REQUIRE(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_DOUBLEBUFFER, 1);
    REQUIRE(SDL_SetVideoMode(WIDTH, HEIGHT, 0, SDL_OPENGL), SDL_GetError());
    return 1;
}

void swap_buffers(void) {
    SDL_PumpEvents();
    SDL_GL_SwapBuffers();
}

void close_window(void) { SDL_Quit(); }
