/* Windows, contexts and pixels, by the plain Win32 calls. */
#include <windows.h>

#include "../check.h"

/* After gl.h. */
#include <GL/glext.h>
#include <GL/wglext.h>

#define EXTENSION(type, name) ((type)(void *)wglGetProcAddress(name))

static const PIXELFORMATDESCRIPTOR usual_format = {
    .nSize = sizeof(PIXELFORMATDESCRIPTOR),
    .nVersion = 1,
    .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
    .cColorBits = 16,
    .cDepthBits = 32,
};

static inline void handle_messages(void) {
    for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);) DispatchMessageA(&message);
}

/* A new window is painted blank, which must not happen over its only frame. */
static inline void let_windows_settle(void) {
    for (int wait = 0; wait < 5; wait++, Sleep(20)) handle_messages();
}

/* A window in the top left corner of the screen, with no pixel format yet. */
static inline HDC bare_window(int width, int height) {
    RegisterClassA(&(WNDCLASSA){.style = CS_OWNDC, .lpfnWndProc = DefWindowProcA, .lpszClassName = "client"});
    HWND window = CreateWindowA("client", "", WS_POPUP | WS_VISIBLE, 0, 0, width, height, NULL, NULL, NULL, NULL);
    CHECK(window);
    let_windows_settle();
    return GetDC(window);
}

static inline HDC usual_window(int width, int height) {
    HDC dc = bare_window(width, height);
    CHECK(SetPixelFormat(dc, ChoosePixelFormat(dc, &usual_format), &usual_format));
    return dc;
}

static inline HGLRC new_current_context(HDC dc) {
    HGLRC context = wglCreateContext(dc);
    CHECK(context && wglMakeCurrent(dc, context));
    check_renderer();
    return context;
}

/* Whether a pixel of the screen comes to have a colour. Row 0 is the top one. */
static inline int screen_shows(int x, int y, int rgb) {
    for (int attempt = 0; attempt < 500; attempt++, Sleep(20)) {
        handle_messages();
        HDC screen = GetDC(NULL);
        COLORREF seen = GetPixel(screen, x, y);
        ReleaseDC(NULL, screen);
        if (attempt == 499) fprintf(stderr, "the screen shows %06lx, with blue first\n", (unsigned long)seen);
        if (seen == RGB(rgb >> 16, rgb >> 8, rgb)) return 1;
    }
    return 0;
}
