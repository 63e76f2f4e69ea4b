/* Preloaded into an SDL2 game, this gives it a clock that moves only when read, so that every run draws the same pictures. At one
 * of them it prints the renderer, saves the picture as still.ppm, and ends the game. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>
#include <unistd.h>

enum { MILLISECONDS_A_READING = 20, SAVED_FRAME = 100 };

Uint32 SDL_GetTicks(void) {
    static Uint32 now;
    return now += MILLISECONDS_A_READING;
}

#define GL(function) ((__typeof__(function) *)SDL_GL_GetProcAddress(#function))

void SDL_GL_SwapWindow(SDL_Window *window) {
    static int frame;
    if (++frame < SAVED_FRAME) {
        GL(glFinish)();
        return;
    }
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    unsigned char *pixels = malloc(3 * (size_t)width * height);
    GL(glPixelStorei)(GL_PACK_ALIGNMENT, 1);
    GL(glReadPixels)(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);

    FILE *file = fopen("still.ppm", "wb");
    fprintf(file, "P6 %d %d 255\n", width, height);
    for (int row = height; row-- > 0;) fwrite(pixels + 3 * (size_t)width * row, 3, width, file);
    printf("OpenGL renderer string: %s\n", (const char *)GL(glGetString)(GL_RENDERER));
    _exit(fflush(NULL) != 0);
}
