/* A port to afterglow.h: SDL2 makes the window, and Afterglow takes the place of SDL_GL_* and of libGL.
 * This is the way on macOS, or to use no GLX, EGL or WGL. Elsewhere, a program can keep SDL_GL_* (docs/porting.md).
 *
 *     cc sdl2.c -o sdl2 $(pkg-config --cflags --libs afterglow sdl2)
 *     ./sdl2                 # spins a cube
 *     ./sdl2 picture.ppm     # shows one frame, and saves it
 */
#include <SDL.h>
#include <SDL_opengl.h>
#include <afterglow_sdl2.h>
#include <stdio.h>
#include <stdlib.h>

static int width = 640, height = 480;

static void require(int holds, const char *(*reason)(void)) {
    if (holds) return;
    fprintf(stderr, "sdl2: %s\n", reason());
    exit(1);
}

/* The program's own OpenGL, which a port leaves as it is. */
static void draw(float degrees) {
    static const GLfloat colors[][3] = {{1, .2f, .2f}, {1, .8f, .2f}, {.8f, .4f, 1},
                                        {.2f, 1, .4f}, {.2f, .4f, 1}, {.2f, 1, 1}};
    double aspect = (double)width / height;
    glViewport(0, 0, width, height);
    glClearColor(.1f, .1f, .2f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-aspect, aspect, -1, 1, 3, 10);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslatef(0, 0, -6);
    glRotatef(30, 1, 0, 0);
    glRotatef(degrees, 0, 1, 0);
    for (int face = 0; face < 6; face++) {
        glPushMatrix();
        if (face < 4) glRotatef(90.f * face, 0, 1, 0);
        else glRotatef(face == 4 ? -90 : 90, 1, 0, 0);
        glColor3fv(colors[face]);
        glBegin(GL_QUADS);
        glVertex3f(-1, -1, 1), glVertex3f(1, -1, 1), glVertex3f(1, 1, 1), glVertex3f(-1, 1, 1);
        glEnd();
        glPopMatrix();
    }
}

static int save(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) return perror(path), 1;
    unsigned char *pixels = malloc(3 * (size_t)width * height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    fprintf(file, "P6 %d %d 255\n", width, height);
    for (int row = height; row-- > 0;) fwrite(pixels + 3 * (size_t)width * row, 3, width, file);
    free(pixels);
    return fclose(file) != 0;
}

int main(int argc, char **argv) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError);
    /* No SDL_WINDOW_OPENGL, since SDL is not to make the context. */
    int middle = SDL_WINDOWPOS_CENTERED;
    SDL_Window *window = SDL_CreateWindow("Afterglow", middle, middle, width, height, SDL_WINDOW_RESIZABLE);
    require(window != NULL, SDL_GetError);
    afterglow_options options = {.struct_size = sizeof options, .samples = 4};
    afterglow_context *context = afterglow_create_sdl2(window, &options);
    require(context && afterglow_make_current(context), afterglow_get_error);
    puts((const char *)glGetString(GL_RENDERER));

    int saving = argc > 1, done = saving;
    do {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            done |= event.type == SDL_QUIT;
            if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
                width = event.window.data1, height = event.window.data2;
                require(afterglow_resize(context, width, height), afterglow_get_error);
            }
        }
        draw(saving ? 45 : SDL_GetTicks() / 20.f);
        afterglow_swap_buffers(context);
    } while (!done);

    int status = saving ? save(argv[1]) : 0;
    afterglow_destroy(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}
