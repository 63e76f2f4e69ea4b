/* A Wayland surface that fills the screen. */
#include "xdg-shell.h"
#include <wayland-client.h>

static struct wl_display *display;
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

static struct wl_surface *open_surface(void) {
    display = wl_display_connect(NULL);
    CHECK(display);
    static const struct wl_registry_listener on_registry = {.global = add_global};
    wl_registry_add_listener(wl_display_get_registry(display), &on_registry, NULL);
    wl_display_roundtrip(display);
    struct wl_surface *native = wl_compositor_create_surface(compositor);
    struct xdg_surface *role = xdg_wm_base_get_xdg_surface(shell, native);
    static const struct xdg_surface_listener on_role = {.configure = configure};
    xdg_surface_add_listener(role, &on_role, NULL);
    xdg_toplevel_set_fullscreen(xdg_surface_get_toplevel(role), NULL);
    wl_surface_commit(native);
    wl_display_roundtrip(display);
    return native;
}
