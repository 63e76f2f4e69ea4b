#include "quadrants.h"

#include <SDL2/SDL.h>

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 1);
    SDL_Window *window = SDL_CreateWindow("SDL 2", 0, 0, 320, 240, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!SDL_GL_CreateContext(window))
        return fprintf(stderr, "%s\n", SDL_GetError());
    start(SDL_GL_GetProcAddress("glDebugMessageCallback"), SDL_GL_GetProcAddress("glDebugMessageInsert"));
    for (;;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
                resize(event.window.data1, event.window.data2);
            else if (event.type == SDL_MOUSEBUTTONDOWN)
                report_click(event.button.x, event.button.y);
            else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_LEFT)
                puts("key left");
            else if (event.type == SDL_KEYDOWN)
                report_key(event.key.keysym.sym);
        }
        draw();
        SDL_GL_SwapWindow(window);
        SDL_Delay(1);
    }
}
