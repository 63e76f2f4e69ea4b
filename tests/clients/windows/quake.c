/* The way of Quake's descendants. They import nothing from opengl32.dll, and load it anew for each video mode. */
#include "window.h"

static HMODULE library;

#define GL(name) ((__typeof__(name) *)(void *)GetProcAddress(library, #name))

/* These have no header. For a driver that is not the system's, the games call them in place of GDI's. */
int WINAPI wglDescribePixelFormat(HDC, int, UINT, PIXELFORMATDESCRIPTOR *);
BOOL WINAPI wglSetPixelFormat(HDC, int, const PIXELFORMATDESCRIPTOR *);
BOOL WINAPI wglSwapBuffers(HDC);

typedef struct {
    __typeof__(wglDescribePixelFormat) *describe;
    __typeof__(wglSetPixelFormat) *set;
    __typeof__(wglSwapBuffers) *swap;
} Route;

/* The game judges each format for itself, and passes over those that look like Microsoft's software. */
static void set_format(Route route, HDC dc) {
    const DWORD wanted = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
    PIXELFORMATDESCRIPTOR format;
    int count = route.describe(dc, 1, sizeof format, &format);
    CHECK(count <= 256);
    for (int id = 1; id <= count; id++) {
        CHECK(route.describe(dc, id, sizeof format, &format));
        if ((format.dwFlags & (wanted | PFD_GENERIC_FORMAT)) == wanted && format.cDepthBits >= 15 && format.cStencilBits >= 4) {
            CHECK(route.set(dc, id, &format));
            return;
        }
    }
    CHECK(!"a format will do");
}

/* From loading the library to freeing it. */
static void play(int through_gdi, int width, int height, int rgb) {
    CHECK(library = LoadLibraryA("opengl32"));
    Route route = through_gdi ? (Route){DescribePixelFormat, SetPixelFormat, SwapBuffers}
                              : (Route){GL(wglDescribePixelFormat), GL(wglSetPixelFormat), GL(wglSwapBuffers)};
    HDC dc = bare_window(width, height);
    set_format(route, dc);
    HGLRC context = GL(wglCreateContext)(dc);
    CHECK(context && GL(wglMakeCurrent)(dc, context));
    CHECK(strstr((const char *)GL(glGetString)(GL_RENDERER), "Afterglow"));
    GLint viewport[4];
    GL(glGetIntegerv)(GL_VIEWPORT, viewport);
    CHECK(viewport[2] == width && viewport[3] == height);

    /* Textures have numbers of the game's choosing, and those of the last mode are gone. */
    CHECK(!GL(glIsTexture)(1024));
    ((PFNGLACTIVETEXTUREARBPROC)(void *)GL(wglGetProcAddress)("glActiveTextureARB"))(GL_TEXTURE1_ARB);
    GL(glBindTexture)(GL_TEXTURE_2D, 1024);
    GL(glTexImage2D)(GL_TEXTURE_2D, 0, 3, 1, 1, 0, GL_BGRA_EXT, GL_UNSIGNED_BYTE, &rgb);
    GL(glEnable)(GL_TEXTURE_2D);
    for (int frame = 0; frame < 3; frame++) {
        GL(glDrawBuffer)(GL_BACK);
        GL(glRectd)(-1, -1, 1, 1);
        CHECK(route.swap(dc));
    }
    CHECK(screen_shows(0, 0, rgb) && screen_shows(width - 1, height - 1, rgb) && GL(glGetError)() == GL_NO_ERROR);

    HWND window = WindowFromDC(dc);
    CHECK(GL(wglMakeCurrent)(NULL, NULL) && GL(wglDeleteContext)(context));
    CHECK(ReleaseDC(window, dc) && DestroyWindow(window) && FreeLibrary(library));
}

static void each_mode_starts_afresh(int through_gdi) {
    CHECK(!GetModuleHandleA("opengl32"));
    play(through_gdi, 320, 240, RED);
    DEVMODEA mode = {.dmSize = sizeof mode, .dmFields = DM_PELSWIDTH | DM_PELSHEIGHT, .dmPelsWidth = 640, .dmPelsHeight = 480};
    CHECK(ChangeDisplaySettingsA(&mode, CDS_FULLSCREEN) == DISP_CHANGE_SUCCESSFUL && GetSystemMetrics(SM_CXSCREEN) == 640);
    play(through_gdi, 640, 480, GREEN);
    CHECK(ChangeDisplaySettingsA(NULL, 0) == DISP_CHANGE_SUCCESSFUL);
    play(through_gdi, 400, 300, BLUE);
}

static void modes_change_through_gdi(void) { each_mode_starts_afresh(1); }

static void modes_change_through_wgl(void) { each_mode_starts_afresh(0); }

int main(int argc, char **argv) {
    RUN_IF_NAMED(modes_change_through_gdi);
    RUN_IF_NAMED(modes_change_through_wgl);
    return 2;
}
