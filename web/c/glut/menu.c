/* GLUT's pop-up menus, as dialogs of the page. Choosing a submenu replaces the menu with it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../page.h"
#include "internal.h"

struct item {
    char *label;
    /* The number of a submenu, or else what the callback is given. */
    int value;
    bool is_submenu;
};

struct menu {
    bool exists;
    void (*callback)(int value);
    struct item *items;
    int count;
};

/* GLUT numbers menus and their items from 1. */
static struct menu *menus;
static int menu_count;
static int current;
static int attached[GLUT_RIGHT_BUTTON + 1];
static bool is_open;
static void (*state_callback)(int state);
static void (*status_callback)(int state, int x, int y);

static struct menu *find_menu(int number) {
    return number >= 1 && number <= menu_count && menus[number - 1].exists ? &menus[number - 1] : NULL;
}

static struct item *find_item(int number) {
    struct menu *menu = find_menu(current);
    return menu && number >= 1 && number <= menu->count ? &menu->items[number - 1] : NULL;
}

int glutCreateMenu(void (*callback)(int)) {
    struct menu *grown = realloc(menus, (menu_count + 1) * sizeof *menus);
    if (!grown)
        return 0;
    menus = grown;
    menus[menu_count++] = (struct menu){.exists = true, .callback = callback};
    return current = menu_count;
}

void glutDestroyMenu(int number) {
    struct menu *menu = find_menu(number);
    if (!menu)
        return;
    for (int index = 0; index < menu->count; index++)
        free(menu->items[index].label);
    free(menu->items);
    *menu = (struct menu){0};
    if (current == number)
        current = 0;
}

int glutGetMenu(void) {
    return current;
}

void glutSetMenu(int number) {
    current = number;
}

int afterglow_glut_count_menu_items(void) {
    return find_menu(current) ? find_menu(current)->count : 0;
}

static void set_item(int number, const char *label, int value, bool is_submenu) {
    struct item *item = find_item(number);
    char *text;
    if (!item || asprintf(&text, is_submenu ? "%s \u25b8" : "%s", label) < 0)
        return;
    free(item->label);
    *item = (struct item){text, value, is_submenu};
}

/* Returns the number of a new, empty item, or 0. */
static int add_item(void) {
    struct menu *menu = find_menu(current);
    struct item *grown = menu ? realloc(menu->items, (menu->count + 1) * sizeof *grown) : NULL;
    if (!grown)
        return 0;
    menu->items = grown;
    menu->items[menu->count] = (struct item){0};
    return ++menu->count;
}

void glutAddMenuEntry(const char *label, int value) {
    set_item(add_item(), label, value, false);
}

void glutAddSubMenu(const char *label, int submenu) {
    set_item(add_item(), label, submenu, true);
}

void glutChangeToMenuEntry(int number, const char *label, int value) {
    set_item(number, label, value, false);
}

void glutChangeToSubMenu(int number, const char *label, int submenu) {
    set_item(number, label, submenu, true);
}

void glutRemoveMenuItem(int number) {
    struct item *item = find_item(number);
    if (!item)
        return;
    struct menu *menu = find_menu(current);
    free(item->label);
    memmove(item, item + 1, (menu->count - number) * sizeof *item);
    menu->count--;
}

static bool is_button(int button) {
    return button >= GLUT_LEFT_BUTTON && button <= GLUT_RIGHT_BUTTON;
}

void glutAttachMenu(int button) {
    if (is_button(button))
        attached[button] = current;
}

void glutDetachMenu(int button) {
    if (is_button(button))
        attached[button] = 0;
}

void glutMenuStateFunc(void (*callback)(int)) {
    state_callback = callback;
}

void glutMenuStatusFunc(void (*callback)(int, int, int)) {
    status_callback = callback;
}

bool afterglow_glut_has_menu(int button) {
    return is_button(button) && find_menu(attached[button]);
}

bool afterglow_glut_is_menu_open(void) {
    return is_open;
}

static void report(int state, int x, int y) {
    is_open = state == GLUT_MENU_IN_USE;
    if (state_callback)
        state_callback(state);
    if (status_callback)
        status_callback(state, x, y);
}

/* Shows menus from `*number` on, and returns the entry that is chosen, or null. `*number` becomes the entry's menu. */
static const struct item *choose(int *number, int x, int y) {
    struct afterglow_box box;
    afterglow_page_get_canvas_box(&box);
    for (struct menu *menu; (menu = find_menu(*number));) {
        for (int index = 0; index < menu->count; index++)
            afterglow_page_add_menu_item(menu->items[index].label);
        int chosen = afterglow_page_choose_menu_item(box.left + x, box.top + y);
        if (chosen < 0)
            break;
        if (!menu->items[chosen].is_submenu)
            return &menu->items[chosen];
        *number = menu->items[chosen].value;
    }
    return NULL;
}

void afterglow_glut_open_menu(int button, int x, int y) {
    int number = attached[button];
    report(GLUT_MENU_IN_USE, x, y);
    const struct item *entry = choose(&number, x, y);
    /* The report may change the menus. */
    int value = entry ? entry->value : 0;
    void (*callback)(int) = entry ? find_menu(number)->callback : NULL;
    report(GLUT_MENU_NOT_IN_USE, x, y);
    if (callback) {
        current = number;
        callback(value);
    }
}
