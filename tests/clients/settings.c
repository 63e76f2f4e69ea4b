/* A game, for the tests of the settings. Each case prints what it sees, and the test judges it. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "x11.h"
#include <GL/glx.h>
#include <time.h>

enum { SIDE = 24 };

static Window window;

static void open_window(int width, int height) {
    int attributes[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_STENCIL_SIZE, 8, GLX_ACCUM_RED_SIZE, 8, None};
    CHECK(display = XOpenDisplay(NULL));
    XVisualInfo *visual = glXChooseVisual(display, 0, attributes);
    CHECK(visual);
    window = map_window(visual->visual, width, height);
    CHECK(glXMakeCurrent(display, window, glXCreateContext(display, visual, NULL, True)));
    check_renderer();
    glOrtho(0, width, 0, height, -1, 1);
}

static void swap(void) {
    glXSwapBuffers(display, window);
    glXWaitGL();
}

static GLuint shader(const char *source) {
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER), program = glCreateProgram();
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    return program;
}

static void textured_rect(int width, int height, float s, float t) {
    glEnable(GL_TEXTURE_2D);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glBegin(GL_TRIANGLE_STRIP);
    for (int corner = 0; corner < 4; corner++) {
        glTexCoord2f(s * (corner & 1), t * (corner >> 1));
        glVertex2i(width * (corner & 1), height * (corner >> 1));
    }
    glEnd();
    glDisable(GL_TEXTURE_2D);
}

/* Prints the colour, depth and stencil of each pixel, a row to a line, and clears them. */
static void show(const char *scene) {
    GLuint colors[SIDE][SIDE], rest[SIDE][SIDE];
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, colors);
    glReadPixels(0, 0, SIDE, SIDE, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, rest);
    CHECK(glGetError() == GL_NO_ERROR);
    for (int y = 0; y < SIDE; y++) {
        printf("%s %d:", scene, y);
        for (int x = 0; x < SIDE; x++) printf(" %06x/%x/%x", colors[y][x] >> 8, rest[y][x] >> 28, rest[y][x] & 255);
        puts("");
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

/* Four by three pixels of every kind, at (1, 2), with no symmetry. */
static void draw_pattern(void) {
    static const GLuint colors[] = {RED, GREEN, BLUE, WHITE, 0, RED, RED, GREEN, BLUE, 0, WHITE, RED};
    static const GLubyte values[] = {20, 40, 60, 80, 100, 120, 140, 160, 180, 200, 220, 240};
    glWindowPos2i(1, 2);
    glEnable(GL_DEPTH_TEST);
    glDrawPixels(4, 3, GL_DEPTH_COMPONENT, GL_UNSIGNED_BYTE, values);
    glDisable(GL_DEPTH_TEST);
    glDrawPixels(4, 3, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, values);
    glDrawPixels(4, 3, GL_BGRA, GL_UNSIGNED_BYTE, colors);
}

static void show_primitives(void) {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glViewport(3, 5, 12, 6);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE); /* The game has no samples, so this does nothing. */
    glColor4f(1, 0, 0, 0.25f);
    glRecti(2, 4, 40, 16);
    glEnable(GL_SCISSOR_TEST);
    glScissor(7, 1, 3, 7);
    glClearColor(0, 1, 0, 1);
    glClearStencil(9);
    glClear(GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glPopAttrib();
    show("viewport");

    for (int size = 1; size <= 3; size++) {
        glLineWidth(size);
        glPointSize(size);
        glLineStipple(size, 0x3335);
        (size == 2 ? glDisable : glEnable)(GL_LINE_STIPPLE);
        glBegin(GL_LINES);
        glVertex2f(1, 4 * size), glVertex2f(12.3f, 4 * size);
        glVertex2f(10.6f + 4 * size, 20.5f), glVertex2f(10.6f + 4 * size, 2);
        glEnd();
        glBegin(GL_POINTS);
        glVertex2f(4 * size - 2, 17), glVertex2f(4 * size - 1.7f, 21.6f);
        glEnd();
    }
    show("lines and points");

    GLubyte stipple[128];
    for (int byte = 0; byte < 128; byte++) stipple[byte] = byte * 37;
    glPolygonStipple(stipple);
    glEnable(GL_POLYGON_STIPPLE);
    glRecti(1, 1, 20, 22);
    glDisable(GL_POLYGON_STIPPLE);
    show("stipple");
}

static void show_copies(GLuint framebuffer) {
    draw_pattern();
    glWindowPos2f(9.3f, 1);
    glBitmap(5, 2, 1, 0, 0, 8, (GLubyte[]){0xa8, 0, 0, 0, 0x70, 0, 0, 0});
    glPixelZoom(2, -3);
    for (GLenum kind = GL_COLOR; kind <= GL_STENCIL; kind++) {
        (kind == GL_DEPTH ? glEnable : glDisable)(GL_DEPTH_TEST);
        glWindowPos2i(1 + 7 * (kind - GL_COLOR), 20);
        glCopyPixels(1, 2, 4, 3, kind);
    }
    glPixelZoom(1, 1);
    show("pixels");

    draw_pattern();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 1, 8, 8, 0);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 5, 4, 2, 2, 3, 3);
    textured_rect(16, 16, 1, 1);
    show("textures");

    GLbitfield all = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    draw_pattern();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(1, 2, 5, 5, 0, 0, 4, 3, all, GL_NEAREST);
    glBlitFramebuffer(1, 2, 5, 5, 8, 3, 0, 6, all, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, 8, 6, 7, 9, 23, 21, all, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    show("blits");

    draw_pattern();
    glAccum(GL_LOAD, 0.2f);
    glRecti(3, 3, 9, 7);
    glAccum(GL_ACCUM, 0.4f);
    glAccum(GL_RETURN, 1);
    show("accumulation");
}

static void show_programs(void) {
    glUseProgram(shader("void main() { vec2 at = gl_FragCoord.xy;"
                        "gl_FragColor = vec4(floor(at), 10.0 * dFdx(at.x) + 100.0 * dFdy(at.y), 1.0) / 255.0; }"));
    glRecti(0, 0, SIDE, SIDE);
    glUseProgram(0);
    CHECK(gl_pixel(5, 17) == (5 << 16 | 17 << 8 | 110));
    show("gl_FragCoord");

    const char *text = "!!ARBfp1.0\nTEMP t; FLR t, fragment.position; MUL result.color, t, 0.003921569; END";
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(text), text);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
    glRecti(0, 0, SIDE, SIDE);
    glDisable(GL_FRAGMENT_PROGRAM_ARB);
    CHECK(gl_pixel(5, 17) == (5 << 16 | 17 << 8));
    show("fragment.position");
}

/* Everything here lies on GL's pixels, so it must read back the same however finely it is rendered. */
static void read_backs(void) {
    open_window(SIDE, SIDE);
    GLuint framebuffer, buffers[2], count;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(2, buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int n = 0; n < 2; n++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[n]);
        glRenderbufferStorage(GL_RENDERBUFFER, n ? GL_DEPTH24_STENCIL8 : GL_RGBA8, SIDE, SIDE);
        GLenum point = n ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0;
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffers[n]);
    }
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    glRecti(0, 0, 7, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glRecti(2, 2, 12, 5);
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(1, GL_QUERY_RESULT, &count);
    CHECK(count == 7 + 30 && gl_integer(GL_SAMPLES) == 0);

    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    show_primitives();
    show_copies(framebuffer);
    show_programs();
}

/* How many shades a slanting edge has in the window, and to `glReadPixels`. */
static void edge(void) {
    open_window(SIDE, SIDE);
    clear(0);
    glBegin(GL_TRIANGLES);
    glVertex2i(0, 1), glVertex2i(SIDE, 2), glVertex2i(0, 100 * SIDE);
    glEnd();
    swap();
    int shown = 1, read = 1;
    for (int x = 1; x < SIDE - 1; x++) {
        shown += x_pixel(window, x, SIDE - 2) != x_pixel(window, x - 1, SIDE - 2);
        read += gl_pixel(x, 1) != gl_pixel(x - 1, 1);
    }
    printf("%d %d\n", shown, read);
}

/* Ten frames of grey below, and above of a blue that counts them. Prints the milliseconds that they take, the
 * window's grey and its pixel at the top edge of the HUD, and then the same two as GL has them. */
static void frames(void) {
    open_window(240, 180);
    struct timespec start, end;
    for (int frame = 1; frame <= 10; frame++) {
        clear(0x404040);
        glColor3ub(0, 0, frame);
        glRecti(0, 90, 240, 180);
        swap();
        clock_gettime(CLOCK_MONOTONIC, frame == 1 ? &start : &end);
    }
    long milliseconds = (end.tv_sec - start.tv_sec) * 1000 + (end.tv_nsec - start.tv_nsec) / 1000000;
    glReadBuffer(GL_FRONT);
    printf("%ld %d %d ", milliseconds, x_pixel(window, 230, 170), x_pixel(window, 100, 8));
    printf("%d %d\n", gl_pixel(230, 9), gl_pixel(100, 171));
}

/* A window a third as wide as the GPU allows. Prints its last two pixels. */
static void wide(void) {
    open_window(1, 1);
    int width = gl_integer(GL_MAX_TEXTURE_SIZE) / 3;
    XResizeWindow(display, window, width, 2);
    XSync(display, False);
    glViewport(0, 0, width, 2);
    clear(BLUE);
    glRectf(1 - 1.f / width, 0, 1, 1);
    swap();
    printf("%d %d\n", gl_pixel(width - 2, 0), gl_pixel(width - 1, 0));
}

/* Prints a texture that is seen at a slant, where only its first level is red; the corner of a white texture
 * under `GL_CLAMP`; and whether a sloppy shader links. */
static void workarounds(void) {
    open_window(SIDE, SIDE);
    GLuint texels[64 * 64];
    for (int level = 0; level <= 6; level++) {
        for (int at = 0; at < 64 * 64; at++) texels[at] = level ? BLUE : RED;
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGB, 64 >> level, 64 >> level, 0, GL_BGRA, GL_UNSIGNED_BYTE, texels);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    textured_rect(16, 16, 0.125f, 1);
    printf("%d ", gl_pixel(8, 8));

    glBindTexture(GL_TEXTURE_2D, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_BGRA, GL_UNSIGNED_BYTE, &(GLuint){WHITE});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
    textured_rect(16, 16, 0, 1);
    GLint linked;
    glGetProgramiv(shader("void main() { float one = 1; gl_FragColor = vec4(one); }"), GL_LINK_STATUS, &linked);
    printf("%d %d\n", gl_pixel(8, 8), linked);
}

static void strings(void) {
    open_window(1, 1);
    printf("%s\n%s\n", glGetString(GL_RENDERER), glGetString(GL_EXTENSIONS));
}

/* What a game with a black screen does in every frame. */
static void mistakes(void) {
    open_window(1, 1);
    for (int frame = 0; frame < 100; frame++) {
        glEnable(GL_RED);
        glEnable(GL_GREEN);
        glActiveTexture(0x7000 + frame);
        glXGetProcAddress((const GLubyte *)"glPathStringNV")();
        glXGetProcAddress((const GLubyte *)"glXBindVideoDeviceNV");
    }
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(read_backs);
    RUN_IF_NAMED(edge);
    RUN_IF_NAMED(frames);
    RUN_IF_NAMED(wide);
    RUN_IF_NAMED(workarounds);
    RUN_IF_NAMED(strings);
    RUN_IF_NAMED(mistakes);
    return 2;
}
