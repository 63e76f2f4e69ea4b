/* WGL, as Windows programs use it. */
#include "../../../winsys/include/afterglow.h"
#include "window.h"

#include <GL/glu.h>

#define FAILS_WITH(call, error) (SetLastError(0), CHECK(!(call) && GetLastError() == (error)))

static void window_shows_swaps_and_resizes(void) {
    HDC dc = usual_window(64, 48);
    HGLRC context = new_current_context(dc);
    CHECK(wglGetCurrentContext() == context && wglGetCurrentDC() == dc);
    draw_red_over_blue();
    CHECK(SwapBuffers(dc) && screen_shows(63, 23, RED) && screen_shows(63, 24, BLUE));

    const int sizes[][2] = {{0, 0}, {100, 80}};
    for (int i = 0; i < 2; i++) {
        MoveWindow(WindowFromDC(dc), 0, 0, sizes[i][0], sizes[i][1], FALSE);
        glViewport(0, 0, sizes[i][0], sizes[i][1]);
        draw_red_over_blue();
        CHECK(wglSwapLayerBuffers(dc, WGL_SWAP_MAIN_PLANE));
    }
    CHECK(screen_shows(99, 39, RED) && screen_shows(99, 40, BLUE));

    PFNWGLGETSWAPINTERVALEXTPROC interval = EXTENSION(PFNWGLGETSWAPINTERVALEXTPROC, "wglGetSwapIntervalEXT");
    PFNWGLSWAPINTERVALEXTPROC set_interval = EXTENSION(PFNWGLSWAPINTERVALEXTPROC, "wglSwapIntervalEXT");
    CHECK(strstr((const char *)glGetString(GL_EXTENSIONS), "WGL_EXT_swap_control"));
    CHECK(interval() == 1 && set_interval(0) && interval() == 0);
    CHECK(set_interval(-1) && interval() == -1);
    clear(GREEN);
    CHECK(wglSwapMultipleBuffers(1, &(WGLSWAP){.hdc = dc}) == 1 && screen_shows(0, 0, GREEN));
    glDrawBuffer(GL_FRONT);
    clear(WHITE);
    glFlush();
    CHECK(screen_shows(0, 0, WHITE) && glGetError() == GL_NO_ERROR);

    /* The window may go before the context, and a new one starts afresh. */
    DestroyWindow(WindowFromDC(dc));
    draw_red_over_blue();
    glFinish();
    CHECK(!SwapBuffers(dc) && !GetPixelFormat(bare_window(8, 8)) && wglMakeCurrent(dc = usual_window(32, 32), context));
    clear(BLUE);
    glFlush();
    CHECK(screen_shows(31, 31, BLUE));
    CHECK(wglDeleteContext(context) && !wglGetCurrentContext() && !wglGetCurrentDC());
}

/* Checks the alpha and depth of the format that is closest to a request for these bits. */
static void check_closest(BYTE color, BYTE alpha, BYTE depth, int expected_alpha, int expected_depth) {
    HDC dc = bare_window(16, 16);
    PIXELFORMATDESCRIPTOR format = usual_format;
    format.cColorBits = color;
    format.cAlphaBits = alpha;
    format.cDepthBits = depth;
    int number = ChoosePixelFormat(dc, &format);
    CHECK(DescribePixelFormat(dc, number, sizeof format, &format) && SetPixelFormat(dc, number, &format));
    CHECK(format.cAlphaBits == expected_alpha && format.cDepthBits == expected_depth);
    new_current_context(dc);
    CHECK(gl_integer(GL_ALPHA_BITS) == expected_alpha && gl_integer(GL_DEPTH_BITS) == expected_depth);
}

static void formats_have_the_buffers_asked_for(void) {
    check_closest(24, 0, 16, 0, 16);
    check_closest(24, 1, 32, 8, 32);
    check_closest(32, 0, 0, 8, 24);
    check_closest(16, 0, 64, 0, 32);

    HDC dc = bare_window(16, 16);
    PIXELFORMATDESCRIPTOR wanted = usual_format, got;
    wanted.dwFlags &= ~PFD_DOUBLEBUFFER;
    wanted.cStencilBits = 1;
    wanted.cAccumBits = 32;
    int format = ChoosePixelFormat(dc, &wanted), count = DescribePixelFormat(dc, format, sizeof got, &got);
    CHECK(format && count == DescribePixelFormat(dc, 1, 0, NULL) && !DescribePixelFormat(dc, count + 1, sizeof got, &got));
    CHECK(got.cColorBits == 24 && got.cDepthBits == 24 && got.cStencilBits == 8 && got.cAccumBits == 64);
    CHECK(got.dwFlags & PFD_SUPPORT_OPENGL && !(got.dwFlags & (PFD_DOUBLEBUFFER | PFD_GENERIC_FORMAT)));
    CHECK(!GetPixelFormat(dc) && SetPixelFormat(dc, format, &got) && GetPixelFormat(dc) == format);
    CHECK(SetPixelFormat(dc, format, NULL) && !SetPixelFormat(dc, format + 1, NULL));
    new_current_context(dc);
    CHECK(!gl_integer(GL_DOUBLEBUFFER) && gl_integer(GL_STENCIL_BITS) == 8 && gl_integer(GL_ACCUM_RED_BITS) == 16);

    CHECK(strstr(EXTENSION(PFNWGLGETEXTENSIONSSTRINGARBPROC, "wglGetExtensionsStringARB")(dc), "WGL_ARB_multisample "));
    PFNWGLCHOOSEPIXELFORMATARBPROC choose = EXTENSION(PFNWGLCHOOSEPIXELFORMATARBPROC, "wglChoosePixelFormatARB");
    UINT found;
    CHECK(choose(dc, (int[]){WGL_STEREO_ARB, 1, 0}, NULL, 1, &format, &found) && found == 0);
    FAILS_WITH(choose(dc, (int[]){0x7777, 1, 0}, NULL, 1, &format, &found), ERROR_INVALID_PARAMETER);
    CHECK(choose(dc, (int[]){WGL_FRAMEBUFFER_SRGB_CAPABLE_ARB, 1, WGL_DEPTH_BITS_ARB, 16, 0}, NULL, 1, &format, &found));
    CHECK(found == 1 && SetPixelFormat(dc = bare_window(16, 16), format, NULL));
    new_current_context(dc);
    glEnable(GL_FRAMEBUFFER_SRGB);
    clear(0x3700ff);
    CHECK(gl_pixel(1, 1) == 0x8000ff && gl_integer(GL_DEPTH_BITS) == 16);

    const int smooth[] = {WGL_DOUBLE_BUFFER_ARB, 1, WGL_COLOR_BITS_ARB, 32, WGL_SAMPLE_BUFFERS_ARB, 1, 0};
    CHECK(choose(dc, smooth, (float[]){WGL_SAMPLES_ARB, 3, 0}, 1, &format, &found) && found == 1);
    int names[] = {WGL_NUMBER_PIXEL_FORMATS_ARB, WGL_SAMPLES_ARB}, values[2];
    float samples;
    CHECK(EXTENSION(PFNWGLGETPIXELFORMATATTRIBIVARBPROC, "wglGetPixelFormatAttribivARB")(dc, format, 0, 2, names, values));
    CHECK(EXTENSION(PFNWGLGETPIXELFORMATATTRIBFVARBPROC, "wglGetPixelFormatAttribfvARB")(dc, format, 0, 1, names + 1, &samples));
    CHECK(values[0] == count && values[1] == 4 && samples == 4);

    CHECK(SetPixelFormat(dc = bare_window(16, 16), format, NULL));
    new_current_context(dc);
    clear(0);
    glRectf(-1, -1, 1 / 16.f, 1);
    CHECK(gl_integer(GL_SAMPLES) == 4 && gl_pixel(7, 0) == WHITE && abs((gl_pixel(8, 0) & 255) - 128) <= 1);
}

static GLuint new_list(void) {
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    clear(GREEN);
    glEndList();
    return list;
}

static void contexts_share_and_copy(void) {
    HDC dc = usual_window(8, 8);
    HGLRC first = new_current_context(dc);
    GLuint list = new_list();
    for (int reversed = 0; reversed < 2; reversed++) {
        /* It is current and has state, but no objects. */
        HGLRC late = new_current_context(dc);
        glDepthFunc(GL_GREATER);
        glTranslatef(5, 0, 0);
        clear(RED);
        CHECK(!glIsList(list) && (reversed ? wglShareLists(late, first) : wglShareLists(first, late)));
        GLint matrix[16];
        glGetIntegerv(GL_MODELVIEW_MATRIX, matrix);
        CHECK(wglGetCurrentContext() == late && gl_integer(GL_DEPTH_FUNC) == GL_GREATER && matrix[12] == 5);
        CHECK(gl_pixel(0, 0) == RED && wglShareLists(first, late));
        glCallList(list);
        CHECK(gl_pixel(0, 0) == GREEN);
    }
    HGLRC apart = new_current_context(dc);
    new_list();
    FAILS_WITH(wglShareLists(first, apart), ERROR_INVALID_OPERATION);
    glDepthFunc(GL_EQUAL);
    CHECK(wglCopyContext(apart, first, GL_DEPTH_BUFFER_BIT) && wglMakeCurrent(dc, first));
    CHECK(gl_integer(GL_DEPTH_FUNC) == GL_EQUAL);

    PFNWGLCREATECONTEXTATTRIBSARBPROC create = EXTENSION(PFNWGLCREATECONTEXTATTRIBSARBPROC, "wglCreateContextAttribsARB");
    FAILS_WITH(create(dc, NULL, (int[]){WGL_CONTEXT_MAJOR_VERSION_ARB, 3, 0}), ERROR_INVALID_VERSION_ARB);
    FAILS_WITH(create(dc, NULL, (int[]){WGL_CONTEXT_PROFILE_MASK_ARB, 3, 0}), ERROR_INVALID_PROFILE_ARB);
    FAILS_WITH(create(dc, NULL, (int[]){0x7777, 1, 0}), ERROR_INVALID_PARAMETER);
    HGLRC debug = create(dc, first, (int[]){WGL_CONTEXT_MAJOR_VERSION_ARB, 2, WGL_CONTEXT_FLAGS_ARB, 1, 0});
    HDC other = usual_window(8, 8);
    CHECK(EXTENSION(PFNWGLMAKECONTEXTCURRENTARBPROC, "wglMakeContextCurrentARB")(other, dc, debug));
    CHECK(EXTENSION(PFNWGLGETCURRENTREADDCARBPROC, "wglGetCurrentReadDCARB")() == dc && wglGetCurrentDC() == other);
    clear(BLUE);
    CHECK(glIsList(list) && glIsEnabled(GL_DEBUG_OUTPUT) && gl_pixel(0, 0) == GREEN);
}

static HDC shared_dc;
static HGLRC left_current;

static DWORD WINAPI draw_in_thread(void *taken) {
    CHECK(!wglGetCurrentContext());
    FAILS_WITH(wglMakeCurrent(shared_dc, taken), ERROR_BUSY);
    FAILS_WITH(wglDeleteContext(taken), ERROR_BUSY);
    left_current = new_current_context(shared_dc);
    clear(BLUE);
    glFlush();
    return 0;
}

static void threads_have_their_own_contexts(void) {
    HGLRC context = new_current_context(shared_dc = usual_window(8, 8));
    WaitForSingleObject(CreateThread(NULL, 0, draw_in_thread, context, 0, NULL), INFINITE);
    CHECK(wglGetCurrentContext() == context && gl_pixel(0, 0) == BLUE && wglMakeCurrent(shared_dc, left_current));
}

/* Lists must draw what GDI draws. */
static void check_bitmaps(HDC dc, HFONT font, int wide) {
    enum { WIDTH = 128, HEIGHT = 48, BASELINE = 16 };
    HDC memory = CreateCompatibleDC(NULL);
    SelectObject(memory, CreateBitmap(WIDTH, HEIGHT, 1, 1, NULL));
    PatBlt(memory, 0, 0, WIDTH, HEIGHT, WHITENESS);
    SelectObject(memory, font);
    SetBkMode(memory, TRANSPARENT);
    SetTextAlign(memory, TA_BASELINE | TA_UPDATECP);
    MoveToEx(memory, 8, HEIGHT - BASELINE, NULL);
    /* One at a time: within a string, Wine does not always step by the widths that it reports. */
    for (const WCHAR *letter = L"Fj g\xe9"; *letter; letter++) TextOutW(memory, 0, 0, letter, 1);

    SelectObject(dc, font);
    CHECK((wide ? wglUseFontBitmapsW : wglUseFontBitmapsA)(dc, 32, 224, 1032));
    clear(WHITE);
    glColor3f(0, 0, 0);
    EXTENSION(PFNGLWINDOWPOS2IPROC, "glWindowPos2i")(8, BASELINE);
    glListBase(1000);
    glCallLists(5, GL_UNSIGNED_BYTE, "Fj g\xe9");
    static GLubyte reds[HEIGHT][WIDTH];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RED, GL_UNSIGNED_BYTE, reds);
    int inked = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            CHECK(reds[y][x] == GetRValue(GetPixel(memory, x, HEIGHT - 1 - y)));
            inked += !reds[y][x];
        }
    CHECK(inked > 50);
}

static HFONT tahoma(int height, BOOL italic) {
    return CreateFontA(height, 0, 0, 0, FW_BOLD, italic, 0, 0, ANSI_CHARSET, 0, 0, NONANTIALIASED_QUALITY, 0, "Tahoma");
}

static void fonts_become_bitmaps(void) {
    HDC dc = usual_window(128, 48);
    FAILS_WITH(wglUseFontBitmapsA(dc, 0, 1, 1), ERROR_INVALID_OPERATION);
    new_current_context(dc);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 100);
    check_bitmaps(dc, GetStockObject(SYSTEM_FONT), 0);
    check_bitmaps(dc, tahoma(-24, FALSE), 0);
    check_bitmaps(dc, tahoma(-24, TRUE), 1);
    CHECK(gl_integer(GL_UNPACK_ROW_LENGTH) == 100 && glGetError() == GL_NO_ERROR);
}

/* Draws a glyph with its box filling the window, after a turn about its vertical axis. */
static void draw_glyph(GLuint list, GLYPHMETRICSFLOAT glyph, float degrees) {
    clear(BLUE);
    glLoadIdentity();
    glOrtho(-glyph.gmfBlackBoxX / 2, glyph.gmfBlackBoxX / 2, -glyph.gmfBlackBoxY, 0, -2, 2);
    glRotatef(degrees, 0, 1, 0);
    glTranslatef(-glyph.gmfptGlyphOrigin.x - glyph.gmfBlackBoxX / 2, -glyph.gmfptGlyphOrigin.y, .25f);
    glCallList(list);
}

static void fonts_become_outlines(void) {
    HDC dc = usual_window(64, 64);
    new_current_context(dc);
    SelectObject(dc, tahoma(-12, FALSE));
    GLYPHMETRICSFLOAT glyphs[2];
    CHECK(wglUseFontOutlinesA(dc, 'N', 2, 1, 0, .5f, WGL_FONT_POLYGONS, glyphs));
    CHECK(wglUseFontOutlinesW(dc, 'O', 1, 3, .01f, 0, WGL_FONT_LINES, NULL));
    FAILS_WITH(wglUseFontOutlinesA(dc, 'O', 1, 4, 0, 0, 2, NULL), ERROR_INVALID_PARAMETER);
    CHECK(glyphs[1].gmfBlackBoxY > .6f && glyphs[1].gmfBlackBoxY < .9f);

    /* From the front and from behind an O is a ring, and from the side a wall. */
    glEnable(GL_CULL_FACE);
    for (int degrees = 0; degrees < 360; degrees += 90) {
        draw_glyph(2, glyphs[1], degrees);
        CHECK(gl_pixel(0, 0) == BLUE && gl_pixel(32, 2) == WHITE && gl_pixel(32, 32) == (degrees % 180 ? WHITE : BLUE));
    }
    draw_glyph(3, glyphs[1], 0);
    int crossings = 0;
    for (int x = 2; x < 62; x++) crossings += gl_pixel(x, 32) == WHITE;
    CHECK(crossings == 2);

    float matrix[16];
    glLoadIdentity();
    glCallList(1);
    glGetFloatv(GL_MODELVIEW_MATRIX, matrix);
    CHECK(matrix[12] == glyphs[0].gmfCellIncX && matrix[12] > .5f && glGetError() == GL_NO_ERROR);
}

static void mistakes_set_the_last_error(void) {
    HDC bare = bare_window(8, 8), dc = usual_window(8, 8);
    FAILS_WITH(wglCreateContext(bare), ERROR_INVALID_PIXEL_FORMAT);
    FAILS_WITH(wglCreateContext(NULL), ERROR_DC_NOT_FOUND);
    FAILS_WITH(wglCreateLayerContext(dc, 1), ERROR_INVALID_PARAMETER);
    FAILS_WITH(SetPixelFormat(bare, 0, NULL), ERROR_INVALID_PIXEL_FORMAT);
    FAILS_WITH(wglGetProcAddress("glDispatchCompute"), ERROR_PROC_NOT_FOUND);
    FAILS_WITH(wglDescribeLayerPlane(dc, 1, 1, 0, NULL), ERROR_NOT_SUPPORTED);
    HGLRC context = new_current_context(dc);
    FAILS_WITH(wglMakeCurrent(bare, context), ERROR_INVALID_PIXEL_FORMAT);
    CHECK(!wglGetCurrentContext() && !glGetString(GL_RENDERER) && wglDeleteContext(context));
    FAILS_WITH(wglDeleteContext(context), ERROR_INVALID_HANDLE);
    FAILS_WITH(wglMakeCurrent(dc, context), ERROR_INVALID_HANDLE);
}

static void settings_are_read_beside_the_dll(void) {
    DeleteFileA("beside.log");
    FILE *file = fopen("afterglow.toml", "w");
    fputs("\xef\xbb\xbf[WGL]\nlog-file = 'beside.log'\n", file);
    fclose(file);
    char folder[MAX_PATH];
    GetCurrentDirectoryA(sizeof folder, folder);
    SetCurrentDirectoryA("C:\\");
    HDC dc = usual_window(8, 8);
    CHECK(SetCurrentDirectoryA(folder) && DeleteFileA("afterglow.toml"));
    new_current_context(dc);
    char line[256];
    CHECK((file = fopen("beside.log", "r")) && fgets(line, sizeof line, file) && strstr(line, "wgl.exe"));
}

/* Windows ends every other thread before it unloads libraries, which may then still call GL. */
static void the_process_ends_with_frames_under_way(void) {
    HDC dc = usual_window(256, 256);
    new_current_context(dc);
    CHECK(LoadLibraryA("late.dll"));
    for (int frame = 0; frame < 3; frame++) {
        draw_red_over_blue();
        CHECK(SwapBuffers(dc));
    }
    ExitProcess(0);
}

/* The system's GLU imports opengl32.dll too. */
static void glu_draws_through_the_dll(void) {
    new_current_context(usual_window(32, 32));
    GLubyte green[3 * 5][4];
    for (int i = 0; i < 3 * 5; i++) memcpy(green[i], (GLubyte[]){0, 255, 0, 255}, 4);
    CHECK(!gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 3, 5, GL_RGBA, GL_UNSIGNED_BYTE, green));
    glEnable(GL_TEXTURE_2D);
    gluPerspective(90, 1, 1, 10);
    gluLookAt(0, 0, 3, 0, 0, 0, 0, 1, 0);
    clear(BLUE);
    gluSphere(gluNewQuadric(), 1, 12, 12);
    CHECK(gl_pixel(16, 16) == GREEN && gl_pixel(4, 16) == BLUE && glGetError() == GL_NO_ERROR);
}

/* Without CS_OWNDC a device context is only lent, and programs go on using one that they have given back. */
static void a_released_device_context_still_swaps(void) {
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = DefWindowProcA, .lpszClassName = "lent"});
    HWND window = CreateWindowA("lent", "", WS_POPUP | WS_VISIBLE, 0, 0, 32, 32, NULL, NULL, NULL, NULL);
    let_windows_settle();
    HDC dc = GetDC(window);
    CHECK(SetPixelFormat(dc, ChoosePixelFormat(dc, &usual_format), &usual_format));
    new_current_context(dc);
    ReleaseDC(window, dc);
    clear(RED);
    CHECK(SwapBuffers(dc) && screen_shows(0, 0, RED));
    clear(GREEN);
    CHECK(SwapBuffers(GetDC(window)) && screen_shows(0, 0, GREEN));
}

/* A port's own API is in the same library. */
#define PORT(name) ((__typeof__(name) *)(void *)GetProcAddress(GetModuleHandleA("opengl32"), #name))

static void the_c_api_draws_in_a_window(void) {
    afterglow_context *context = PORT(afterglow_create_win32)(WindowFromDC(bare_window(32, 32)), 32, 32, NULL);
    CHECK(context && PORT(afterglow_make_current)(context));
    check_renderer();
    draw_red_over_blue();
    CHECK(PORT(afterglow_swap_buffers)(context) && screen_shows(31, 15, RED) && screen_shows(31, 16, BLUE));
    CHECK(PORT(afterglow_destroy)(context));
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(window_shows_swaps_and_resizes);
    RUN_IF_NAMED(formats_have_the_buffers_asked_for);
    RUN_IF_NAMED(contexts_share_and_copy);
    RUN_IF_NAMED(threads_have_their_own_contexts);
    RUN_IF_NAMED(fonts_become_bitmaps);
    RUN_IF_NAMED(fonts_become_outlines);
    RUN_IF_NAMED(mistakes_set_the_last_error);
    RUN_IF_NAMED(settings_are_read_beside_the_dll);
    RUN_IF_NAMED(the_process_ends_with_frames_under_way);
    RUN_IF_NAMED(glu_draws_through_the_dll);
    RUN_IF_NAMED(a_released_device_context_still_swaps);
    RUN_IF_NAMED(the_c_api_draws_in_a_window);
    return 2;
}
