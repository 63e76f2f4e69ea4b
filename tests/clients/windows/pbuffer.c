/* Drawing off the screen with WGL: pbuffers, their textures, and GDI's bitmaps. */
#include "window.h"

#define WGL(name, ...) ((__typeof__(name) *)(void *)wglGetProcAddress(#name))(__VA_ARGS__)
#define FAILS_WITH(call, error) (SetLastError(0), CHECK(!(call) && GetLastError() == (error)))

HPBUFFERARB WINAPI wglCreatePbufferARB(HDC, int, int, int, const int *);
HDC WINAPI wglGetPbufferDCARB(HPBUFFERARB);
int WINAPI wglReleasePbufferDCARB(HPBUFFERARB, HDC);
BOOL WINAPI wglDestroyPbufferARB(HPBUFFERARB);
BOOL WINAPI wglQueryPbufferARB(HPBUFFERARB, int, int *);
BOOL WINAPI wglBindTexImageARB(HPBUFFERARB, int);
BOOL WINAPI wglReleaseTexImageARB(HPBUFFERARB, int);
BOOL WINAPI wglSetPbufferAttribARB(HPBUFFERARB, const int *);
BOOL WINAPI wglChoosePixelFormatARB(HDC, const int *, const FLOAT *, UINT, int *, UINT *);

static HDC window;
static HGLRC context;
static int format;

static void start(void) {
    context = new_current_context(window = usual_window(16, 16));
    int wanted[] = {WGL_DRAW_TO_PBUFFER_ARB, 1, WGL_BIND_TO_TEXTURE_RGBA_ARB, 1, WGL_BIND_TO_TEXTURE_DEPTH_NV, 1,
                    WGL_DOUBLE_BUFFER_ARB, 0, 0};
    UINT count;
    CHECK(WGL(wglChoosePixelFormatARB, window, wanted, NULL, 1, &format, &count) && count == 1);
}

static int query(HPBUFFERARB pbuffer, int name) {
    int value = -1;
    CHECK(WGL(wglQueryPbufferARB, pbuffer, name, &value));
    return value;
}

/* Makes a pbuffer for a texture, and a context of its own that is current in it. */
static HPBUFFERARB draw_to_texture(int target, int width, int height, int name, int value) {
    int attributes[] = {WGL_TEXTURE_FORMAT_ARB, WGL_TEXTURE_RGBA_ARB, WGL_TEXTURE_TARGET_ARB, target, name, value, 0};
    HPBUFFERARB pbuffer = WGL(wglCreatePbufferARB, window, format, width, height, attributes);
    CHECK(pbuffer && query(pbuffer, WGL_TEXTURE_TARGET_ARB) == target);
    new_current_context(WGL(wglGetPbufferDCARB, pbuffer));
    return pbuffer;
}

static void bind_in_window(HPBUFFERARB pbuffer, GLenum target, int buffer) {
    CHECK(wglMakeCurrent(window, context) && WGL(wglBindTexImageARB, pbuffer, buffer));
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glEnable(target);
}

static int sample(float s, float t, float r) {
    glTexCoord3f(s, t, r);
    glRectf(-1, -1, 1, 1);
    CHECK(glGetError() == GL_NO_ERROR);
    return gl_pixel(0, 0);
}

static void pbuffers_hold_pictures(void) {
    start();
    HPBUFFERARB pbuffer = WGL(wglCreatePbufferARB, window, format, 30, 20, NULL);
    HDC dc = WGL(wglGetPbufferDCARB, pbuffer);
    CHECK(query(pbuffer, WGL_PBUFFER_WIDTH_ARB) == 30 && !query(pbuffer, WGL_PBUFFER_LOST_ARB));
    CHECK(GetPixelFormat(dc) == format && wglMakeCurrent(dc, context));
    glViewport(0, 0, 30, 20);
    glDrawBuffer(GL_FRONT);
    glReadBuffer(GL_FRONT);
    draw_red_over_blue();
    CHECK(WGL(wglReleasePbufferDCARB, pbuffer, dc) == 1 && WGL(wglDestroyPbufferARB, pbuffer));
    CHECK(gl_pixel(29, 10) == RED && gl_pixel(29, 9) == BLUE);

    FAILS_WITH(WGL(wglDestroyPbufferARB, pbuffer), ERROR_INVALID_HANDLE);
    FAILS_WITH(WGL(wglCreatePbufferARB, window, format, 0, 1, NULL), ERROR_INVALID_DATA);
    FAILS_WITH(WGL(wglCreatePbufferARB, window, format, 1 << 20, 1, NULL), ERROR_NO_SYSTEM_RESOURCES);
    FAILS_WITH(WGL(wglCreatePbufferARB, window, format, 1, 1, (int[]){WGL_TEXTURE_TARGET_ARB, WGL_TEXTURE_2D_ARB, 0}),
               ERROR_INVALID_DATA);
    pbuffer = WGL(wglCreatePbufferARB, window, format, 1 << 20, 1, (int[]){WGL_PBUFFER_LARGEST_ARB, 1, 0});
    CHECK(query(pbuffer, WGL_PBUFFER_WIDTH_ARB) >= 2048);
    FAILS_WITH(WGL(wglBindTexImageARB, pbuffer, WGL_FRONT_LEFT_ARB), ERROR_INVALID_OPERATION);
}

static void a_pbuffer_is_a_texture_in_frame_after_frame(void) {
    start();
    HPBUFFERARB pbuffer = draw_to_texture(WGL_TEXTURE_2D_ARB, 8, 8, 0, 0);
    HGLRC own = wglGetCurrentContext();
    draw_red_over_blue();
    bind_in_window(pbuffer, GL_TEXTURE_2D, WGL_FRONT_LEFT_ARB);
    CHECK(sample(.5, .8, 0) == RED && sample(.5, .2, 0) == BLUE);
    FAILS_WITH(WGL(wglBindTexImageARB, pbuffer, WGL_FRONT_LEFT_ARB), ERROR_INVALID_OPERATION);
    FAILS_WITH(WGL(wglBindTexImageARB, pbuffer, WGL_BACK_LEFT_ARB), ERROR_INVALID_DATA);
    CHECK(WGL(wglReleaseTexImageARB, pbuffer, WGL_FRONT_LEFT_ARB) && sample(.5, .8, 0) == WHITE);

    CHECK(wglMakeCurrent(WGL(wglGetPbufferDCARB, pbuffer), own));
    clear(GREEN);
    bind_in_window(pbuffer, GL_TEXTURE_2D, WGL_FRONT_LEFT_ARB);
    CHECK(sample(.5, .8, 0) == GREEN);
    /* A new image releases the buffer, and is the program's to keep. */
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_BGRA, GL_UNSIGNED_BYTE, &(int){BLUE});
    CHECK(WGL(wglReleaseTexImageARB, pbuffer, WGL_FRONT_LEFT_ARB) && sample(.5, .8, 0) == BLUE);
}

static void faces_and_levels_are_drawn_one_by_one(void) {
    start();
    HPBUFFERARB pbuffer = draw_to_texture(WGL_TEXTURE_CUBE_MAP_ARB, 2, 2, WGL_MIPMAP_TEXTURE_ARB, 1);
    for (int image = 0; image < 12; image++) {
        int face = WGL_TEXTURE_CUBE_MAP_POSITIVE_X_ARB + image % 6;
        CHECK(WGL(wglSetPbufferAttribARB, pbuffer, (int[]){WGL_CUBE_MAP_FACE_ARB, face, WGL_MIPMAP_LEVEL_ARB, image / 6 * 9, 0}));
        CHECK(query(pbuffer, WGL_CUBE_MAP_FACE_ARB) == face && query(pbuffer, WGL_MIPMAP_LEVEL_ARB) == image / 6);
        clear(image + 1);
    }
    bind_in_window(pbuffer, GL_TEXTURE_CUBE_MAP, WGL_FRONT_LEFT_ARB);
    CHECK(sample(1, 0, 0) == 1 && sample(0, 0, -1) == 6);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BASE_LEVEL, 1);
    CHECK(sample(0, 1, 0) == 9);
}

static void mipmaps_are_generated(void) {
    start();
    HPBUFFERARB pbuffer = draw_to_texture(WGL_TEXTURE_2D_ARB, 4, 4, WGL_MIPMAP_TEXTURE_ARB, 1);
    clear(GREEN);
    CHECK(wglMakeCurrent(window, context));
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    bind_in_window(pbuffer, GL_TEXTURE_2D, WGL_FRONT_LEFT_ARB);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 2);
    CHECK(sample(0, 0, 0) == GREEN);
}

static void depth_is_a_rectangle_texture(void) {
    start();
    HPBUFFERARB pbuffer =
        draw_to_texture(WGL_TEXTURE_RECTANGLE_NV, 6, 10, WGL_DEPTH_TEXTURE_FORMAT_NV, WGL_TEXTURE_DEPTH_COMPONENT_NV);
    glClearDepth(.25);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glRectf(-1, 0, 1, 1);
    bind_in_window(pbuffer, GL_TEXTURE_RECTANGLE, WGL_DEPTH_COMPONENT_NV);
    CHECK(sample(3, 2, 0) == 0x404040 && abs((sample(3, 8, 0) & 255) - 128) <= 1);
}

static void bitmaps_are_shared_with_gdi(void) {
    /* Each depth, with the bottom row first and with the top one. */
    for (int variant = 0; variant < 6; variant++) {
        BITMAPINFO info = {{sizeof info.bmiHeader, 21, variant & 1 ? -10 : 10, 1, 16 + variant / 2 * 8, 0, 0, 0, 0, 0, 0}, {{0}}};
        HDC dc = CreateCompatibleDC(NULL);
        SelectObject(dc, CreateDIBSection(dc, &info, DIB_RGB_COLORS, &(void *){0}, NULL, 0));
        PIXELFORMATDESCRIPTOR wanted = usual_format;
        wanted.dwFlags = PFD_DRAW_TO_BITMAP | PFD_SUPPORT_OPENGL | PFD_SUPPORT_GDI;
        int id = ChoosePixelFormat(dc, &wanted);
        CHECK(DescribePixelFormat(dc, id, sizeof wanted, &wanted) && wanted.dwFlags & PFD_DRAW_TO_BITMAP);
        CHECK(SetPixelFormat(dc, id, &wanted));
        HGLRC own = new_current_context(dc);
        draw_red_over_blue();
        glFinish();
        CHECK(GetPixel(dc, 20, 4) == RGB(255, 0, 0) && GetPixel(dc, 20, 5) == RGB(0, 0, 255));

        SetPixel(dc, 0, 9, RGB(255, 255, 255));
        glColor3f(0, 1, 0);
        glRectf(0, -1, 1, 1);
        glFlush();
        CHECK(GetPixel(dc, 0, 9) == RGB(255, 255, 255) && GetPixel(dc, 20, 9) == RGB(0, 255, 0));
        CHECK(wglDeleteContext(own) && DeleteDC(dc));
    }
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(pbuffers_hold_pictures);
    RUN_IF_NAMED(a_pbuffer_is_a_texture_in_frame_after_frame);
    RUN_IF_NAMED(faces_and_levels_are_drawn_one_by_one);
    RUN_IF_NAMED(mipmaps_are_generated);
    RUN_IF_NAMED(depth_is_a_rectangle_texture);
    RUN_IF_NAMED(bitmaps_are_shared_with_gdi);
    return 2;
}
