/* A game of Quake's kind, which changes the display mode and the gamma. The screen has one mode, of 1280x1024. */
#include "window.h"

enum { WIDTH = 640, HEIGHT = 480, GREY = 0x404040 };

static LPARAM last_size, last_click;

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_SIZE) last_size = second;
    if (message == WM_LBUTTONDOWN) last_click = second;
    return DefWindowProcA(window, message, first, second);
}

static HDC open_game(int width, int height) {
    RegisterClassA(&(WNDCLASSA){.style = CS_OWNDC, .lpfnWndProc = on_message, .lpszClassName = "client"});
    HDC dc = usual_window(width, height);
    new_current_context(dc);
    SetForegroundWindow(WindowFromDC(dc));
    let_windows_settle();
    return dc;
}

/* These two have no stand-in, and so deal in real pixels. */
static RECT real_client_area(HWND window) {
    WINDOWINFO info = {.cbSize = sizeof info};
    CHECK(GetWindowInfo(window, &info));
    return info.rcClient;
}

static void click_at(int x, int y) {
    RECT screen = real_client_area(GetDesktopWindow());
    mouse_event(MOUSEEVENTF_MOVE | MOUSEEVENTF_ABSOLUTE, (x * 65536 + 32768) / screen.right, (y * 65536 + 32768) / screen.bottom, 0, 0);
    mouse_event(MOUSEEVENTF_LEFTDOWN, 0, 0, 0, 0);
    mouse_event(MOUSEEVENTF_LEFTUP, 0, 0, 0, 0);
    let_windows_settle();
}

/* The picture has to be twice its size and start `top` pixels down, and the game must not notice. */
static void check_doubled(HDC dc, int top) {
    HWND window = WindowFromDC(dc);
    RECT client, outer;
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    CHECK(GetClientRect(window, &client) && GetWindowRect(window, &outer) && EqualRect(&client, &outer));
    CHECK(client.right == WIDTH && client.bottom == HEIGHT && viewport[2] == WIDTH && viewport[3] == HEIGHT);
    CHECK(last_size == MAKELPARAM(WIDTH, HEIGHT) && real_client_area(window).right == 2 * WIDTH);

    draw_red_over_blue();
    /* It misses the centres of the game's pixels. */
    glRectf(1.1f / WIDTH, -1, 2.9f / WIDTH, 0);
    CHECK(SwapBuffers(dc) && screen_shows(0, top, RED) && screen_shows(2 * WIDTH - 1, top + 2 * HEIGHT - 1, BLUE));
    CHECK(screen_shows(0, top + HEIGHT - 1, RED) && screen_shows(0, top + HEIGHT, BLUE));
    CHECK(screen_shows(WIDTH + 1, top + HEIGHT + 9, RED) && screen_shows(WIDTH, top + HEIGHT + 9, BLUE));
    CHECK(!top || (screen_shows(0, top - 1, 0) && screen_shows(0, top + 2 * HEIGHT, 0)));

    POINT pointer;
    click_at(1001, top + 601);
    CHECK(last_click == MAKELPARAM(500, 300) && GetCursorPos(&pointer) && pointer.x == 500 && pointer.y == 300);
    CHECK(SetCursorPos(321, 239) && GetCursorPos(&pointer) && pointer.x == 321 && pointer.y == 239);
    CHECK(ClipCursor(&outer) && GetClipCursor(&outer) && outer.right == 2 * WIDTH && ClipCursor(NULL));
}

static void a_missing_mode_fills_the_screen(void) {
    DEVMODEA mode = {.dmSize = sizeof mode};
    for (int nth = 0; mode.dmPelsWidth != WIDTH || mode.dmPelsHeight != HEIGHT || mode.dmBitsPerPel != 16; nth++)
        CHECK(EnumDisplaySettingsA(NULL, nth, &mode));
    mode.dmFields = DM_PELSWIDTH | DM_PELSHEIGHT | DM_BITSPERPEL;
    CHECK(ChangeDisplaySettingsA(&mode, CDS_TEST) == DISP_CHANGE_SUCCESSFUL && GetSystemMetrics(SM_CXSCREEN) == 1280);
    CHECK(ChangeDisplaySettingsA(&mode, CDS_FULLSCREEN) == DISP_CHANGE_SUCCESSFUL);
    int(WINAPI * metrics)(int) = (void *)GetProcAddress(GetModuleHandleA("user32"), "GetSystemMetrics");
    CHECK(GetSystemMetrics(SM_CXSCREEN) == WIDTH && metrics(SM_CYSCREEN) == HEIGHT && GetDeviceCaps(GetDC(NULL), HORZRES) == WIDTH);
    DEVMODEW current = {.dmSize = sizeof current};
    CHECK(EnumDisplaySettingsW(NULL, ENUM_CURRENT_SETTINGS, &current) && current.dmPelsWidth == WIDTH);

    HDC dc = open_game(WIDTH, HEIGHT);
    check_doubled(dc, 32);
    CHECK(real_client_area(GetDesktopWindow()).right == 1280);
    CHECK(ChangeDisplaySettingsA(NULL, 0) == DISP_CHANGE_SUCCESSFUL && GetSystemMetrics(SM_CXSCREEN) == 1280);
    CHECK(real_client_area(WindowFromDC(dc)).right == WIDTH);
    mode.dmPelsWidth = 4000;
    CHECK(ChangeDisplaySettingsA(&mode, CDS_FULLSCREEN) == DISP_CHANGE_BADMODE);
}

static void a_window_is_scaled(void) {
    SetEnvironmentVariableA("AFTERGLOW_WINDOW_SCALE", "3");
    HDC dc = open_game(WIDTH, HEIGHT);
    check_doubled(dc, 0);
    CHECK(MoveWindow(WindowFromDC(dc), 0, 0, 300, 200, FALSE) && last_size == MAKELPARAM(300, 200));
    CHECK(real_client_area(WindowFromDC(dc)).right == 600);
}

typedef BOOL(WINAPI *RampFunction)(HDC, void *);

static void check_ramp(RampFunction get, RampFunction set) {
    WORD ramp[3][256];
    /* Quake III keeps the desktop's ramp before it has a window. */
    CHECK(get(GetDC(GetDesktopWindow()), ramp) && ramp[0][0] == 0 && ramp[1][128] == 0x8080 && ramp[2][255] == 0xffff);
    HDC dc = open_game(32, 32);
    for (int level = 0; level < 256; level++) ramp[0][level] = level < 128 ? level << 9 : 0xffff, ramp[2][level] = 0;
    CHECK(set(dc, ramp));
    clear(GREY);
    CHECK(SwapBuffers(dc) && screen_shows(5, 5, 0x804000) && gl_pixel(5, 5) == GREY);
    CHECK(get(dc, ramp) && ramp[0][64] == 0x8000);
}

static void gdi_sets_the_ramp(void) { check_ramp(GetDeviceGammaRamp, SetDeviceGammaRamp); }

static void the_3dfx_extension_sets_the_ramp(void) {
    check_ramp(EXTENSION(RampFunction, "wglGetDeviceGammaRamp3DFX"), EXTENSION(RampFunction, "wglSetDeviceGammaRamp3DFX"));
    CHECK(strstr((const char *)glGetString(GL_EXTENSIONS), "WGL_3DFX_gamma_control"));
}

static void a_key_shows_the_hud(void) {
    HDC dc = open_game(320, 240);
    BYTE keys[] = {VK_CONTROL, VK_SHIFT, VK_F12};
    for (int step = 0; step < 6; step++) keybd_event(keys[step < 3 ? step : 5 - step], 0, step < 3 ? 0 : KEYEVENTF_KEYUP, 0);
    let_windows_settle();
    clear(GREY);
    CHECK(SwapBuffers(dc) && screen_shows(100, 8, 0xff9e4a));
}

static void extensions_come_and_go_with_their_functions(void) {
    SetEnvironmentVariableA("AFTERGLOW_HIDE_EXTENSIONS", "GL_ATI_* WGL_ARB_pbuffer GL_ARB_vertex_program GL_EXT_paletted_texture GL_EXT_shared_texture_palette");
    SetEnvironmentVariableA("AFTERGLOW_ADD_EXTENSIONS", "GL_EXT_depth_bounds_test");
    open_game(8, 8);
    const char *of_wgl = EXTENSION(PFNWGLGETEXTENSIONSSTRINGEXTPROC, "wglGetExtensionsStringEXT")();
    CHECK(!strstr(of_wgl, "WGL_ARB_pbuffer") && strstr(of_wgl, "WGL_ARB_pixel_format"));
    CHECK(!wglGetProcAddress("wglCreatePbufferARB") && !wglGetProcAddress("glBeginFragmentShaderATI"));
    /* GL_ARB_fragment_program has this one too. GLQuake takes palettes if the second has an address. */
    CHECK(wglGetProcAddress("glProgramStringARB") && !wglGetProcAddress("glColorTableEXT"));
    /* A stand-in that left its arguments on the stack would use it up. */
    PFNGLDEPTHBOUNDSEXTPROC bounds = EXTENSION(PFNGLDEPTHBOUNDSEXTPROC, "glDepthBoundsEXT");
    for (int call = 0; call < 1000000; call++) bounds(0, 1);
    CHECK(glGetError() == GL_NO_ERROR);
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(a_missing_mode_fills_the_screen);
    RUN_IF_NAMED(a_window_is_scaled);
    RUN_IF_NAMED(gdi_sets_the_ramp);
    RUN_IF_NAMED(the_3dfx_extension_sets_the_ramp);
    RUN_IF_NAMED(a_key_shows_the_hud);
    RUN_IF_NAMED(extensions_come_and_go_with_their_functions);
    return 2;
}
