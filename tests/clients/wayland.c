/* EGL on Wayland: fills the screen after a resize, and has Weston save it in the working directory. */
#include "check.h"
#include "egl.h"
#include "xdg-shell.h"
#include <wayland-client.h>
#include <wayland-egl.h>

static struct wl_compositor *compositor;
static struct xdg_wm_base *shell;

static void add_global(void *unused, struct wl_registry *registry, uint32_t name, const char *type, uint32_t version) {
    (void)unused, (void)version;
    if (!strcmp(type, wl_compositor_interface.name))
        compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 4);
    if (!strcmp(type, xdg_wm_base_interface.name))
        shell = wl_registry_bind(registry, name, &xdg_wm_base_interface, 1);
}

static void configure(void *unused, struct xdg_surface *surface, uint32_t serial) {
    (void)unused;
    xdg_surface_ack_configure(surface, serial);
}

int main(void) {
    struct wl_display *display = wl_display_connect(NULL);
    CHECK(display);
    struct wl_registry_listener on_registry = {.global = add_global};
    wl_registry_add_listener(wl_display_get_registry(display), &on_registry, NULL);
    wl_display_roundtrip(display);
    struct wl_surface *native = wl_compositor_create_surface(compositor);
    struct xdg_surface *role = xdg_wm_base_get_xdg_surface(shell, native);
    struct xdg_surface_listener on_role = {.configure = configure};
    xdg_surface_add_listener(role, &on_role, NULL);
    xdg_toplevel_set_fullscreen(xdg_surface_get_toplevel(role), NULL);
    wl_surface_commit(native);
    wl_display_roundtrip(display);

    start_egl(EGL_PLATFORM_WAYLAND_KHR, display, EGL_WINDOW_BIT);
    struct wl_egl_window *window = wl_egl_window_create(native, 16, 16);
    EGLSurface surface = eglCreatePlatformWindowSurface(egl, config, window, NULL);
    bind(surface);
    clear(GREEN);
    CHECK(eglSwapBuffers(egl, surface));

    wl_egl_window_resize(window, 64, 48, 0, 0);
    glViewport(0, 0, 64, 48);
    draw_red_over_blue();
    CHECK(eglSwapBuffers(egl, surface) && eglWaitClient() && surface_value(surface, EGL_WIDTH) == 64);
    wl_display_roundtrip(display);
    CHECK(system("weston-screenshooter") == 0);

    /* Some toolkits destroy the window before the surface. */
    wl_egl_window_destroy(window);
    CHECK(eglReleaseThread() && eglTerminate(egl));
    wl_display_disconnect(display);
}
