/* GLUT's keyboard and mouse. The page's events are queued, and the main loop delivers them. */
#include <ctype.h>
#include <emscripten/html5.h>
#include <stdio.h>
#include <string.h>

#include "../page.h"
#include "../queue.h"
#include "internal.h"

enum { WHEEL_UP_BUTTON = 3, WHEEL_DOWN_BUTTON = 4, CONTROL_BITS = 0x1f };

/* The places of an event's arguments. `CODE` is a key or a button, and `STATE` says whether it is down. */
enum argument { CODE, STATE, X, Y, MODIFIERS };

struct key_name {
    const char *name;
    int code;
};

static const struct key_name named_characters[] = {
    {"Enter", '\r'}, {"Escape", 27}, {"Tab", '\t'}, {"Backspace", '\b'}, {"Delete", 127}, {NULL, 0},
};

static const struct key_name special_keys[] = {
    {"ArrowLeft", GLUT_KEY_LEFT}, {"ArrowUp", GLUT_KEY_UP}, {"ArrowRight", GLUT_KEY_RIGHT}, {"ArrowDown", GLUT_KEY_DOWN},
    {"PageUp", GLUT_KEY_PAGE_UP}, {"PageDown", GLUT_KEY_PAGE_DOWN}, {"Home", GLUT_KEY_HOME}, {"End", GLUT_KEY_END},
    {"Insert", GLUT_KEY_INSERT}, {NULL, 0},
};

static struct { int x, y; } pointer;
/* A bit for each button that went down over the canvas. */
static unsigned held_buttons;
/* Those of the event that is being delivered. */
static int modifiers;
static bool ignores_repeats;

#define MODIFIERS_OF(event) \
    ((event)->shiftKey * GLUT_ACTIVE_SHIFT | (event)->ctrlKey * GLUT_ACTIVE_CTRL | (event)->altKey * GLUT_ACTIVE_ALT)

static void post(void (*deliver)(const struct afterglow_event *), int code, int state, int held_modifiers) {
    afterglow_post((struct afterglow_event){deliver, NULL, {code, state, pointer.x, pointer.y, held_modifiers}});
}

static void deliver_character(const struct afterglow_event *event) {
    const double *it = event->arguments;
    __auto_type callback = it[STATE] == GLUT_DOWN ? afterglow_glut_callbacks.keyboard : afterglow_glut_callbacks.keyboard_up;
    modifiers = it[MODIFIERS];
    if (callback)
        callback(it[CODE], it[X], it[Y]);
}

static void deliver_special_key(const struct afterglow_event *event) {
    const double *it = event->arguments;
    __auto_type callback = it[STATE] == GLUT_DOWN ? afterglow_glut_callbacks.special : afterglow_glut_callbacks.special_up;
    modifiers = it[MODIFIERS];
    if (callback)
        callback(it[CODE], it[X], it[Y]);
}

static void deliver_button(const struct afterglow_event *event) {
    const double *it = event->arguments;
    modifiers = it[MODIFIERS];
    bool is_for_menu = afterglow_glut_has_menu(it[CODE]);
    if (is_for_menu && it[STATE] == GLUT_DOWN)
        afterglow_glut_open_menu(it[CODE], it[X], it[Y]);
    else if (!is_for_menu && afterglow_glut_callbacks.mouse)
        afterglow_glut_callbacks.mouse(it[CODE], it[STATE], it[X], it[Y]);
}

/* Without a callback of its own, the wheel is two more buttons, as in X11. */
static void deliver_wheel(const struct afterglow_event *event) {
    const double *it = event->arguments;
    modifiers = it[MODIFIERS];
    if (afterglow_glut_callbacks.wheel) {
        afterglow_glut_callbacks.wheel(0, it[CODE] == WHEEL_UP_BUTTON ? 1 : -1, it[X], it[Y]);
        return;
    }
    for (int state = GLUT_DOWN; state <= GLUT_UP && afterglow_glut_callbacks.mouse; state++)
        afterglow_glut_callbacks.mouse(it[CODE], state, it[X], it[Y]);
}

static void deliver_motion(const struct afterglow_event *event) {
    const double *it = event->arguments;
    __auto_type callback = it[STATE] == GLUT_DOWN ? afterglow_glut_callbacks.motion : afterglow_glut_callbacks.passive_motion;
    if (callback)
        callback(it[X], it[Y]);
}

static void deliver_entry(const struct afterglow_event *event) {
    if (afterglow_glut_callbacks.entry)
        afterglow_glut_callbacks.entry(event->arguments[STATE]);
}

/* 0 if the list lacks it. */
static int code_of(const char *name, const struct key_name *list) {
    while (list->name && strcmp(list->name, name) != 0)
        list++;
    return list->code;
}

/* A key's character in Latin-1, or 0. */
static int character_of(const EmscriptenKeyboardEvent *event) {
    const unsigned char *text = (const unsigned char *)event->key;
    size_t length = strlen(event->key);
    if (length == 1)
        return event->ctrlKey && isalpha(text[0]) ? text[0] & CONTROL_BITS : text[0];
    bool is_upper_half_in_utf8 = length == 2 && (text[0] == 0xc2 || text[0] == 0xc3);
    return is_upper_half_in_utf8 ? (text[0] & 3) << 6 | (text[1] & 0x3f) : code_of(event->key, named_characters);
}

/* A key's number for glutSpecialFunc, or 0. */
static int special_key_of(const EmscriptenKeyboardEvent *event) {
    int number;
    if (sscanf(event->key, "F%d", &number) == 1 && number <= 12)
        return GLUT_KEY_F1 + number - 1;
    return code_of(event->key, special_keys);
}

/* Each handler returns whether the browser is to leave the event alone. */
static bool on_key(int type, const EmscriptenKeyboardEvent *event, void *unused) {
    int character = character_of(event);
    int special_key = special_key_of(event);
    if (afterglow_glut_is_menu_open() || (!character && !special_key))
        return false;
    int state = type == EMSCRIPTEN_EVENT_KEYDOWN ? GLUT_DOWN : GLUT_UP;
    if (!(event->repeat && ignores_repeats))
        post(character ? deliver_character : deliver_special_key, character ?: special_key, state, MODIFIERS_OF(event));
    bool is_browsers_shortcut = event->ctrlKey || event->metaKey || special_key == GLUT_KEY_F11 || special_key == GLUT_KEY_F12;
    return !is_browsers_shortcut;
}

/* Returns whether the pointer is over the canvas. */
static bool move_pointer(const EmscriptenMouseEvent *event) {
    struct afterglow_box box;
    afterglow_page_get_canvas_box(&box);
    pointer.x = event->clientX - box.left;
    pointer.y = event->clientY - box.top;
    return pointer.x >= 0 && pointer.x < box.width && pointer.y >= 0 && pointer.y < box.height;
}

static bool on_mouse(int type, const EmscriptenMouseEvent *event, void *unused) {
    bool is_inside = move_pointer(event);
    unsigned bit = 1u << event->button;
    if (type == EMSCRIPTEN_EVENT_MOUSEDOWN && event->button <= GLUT_RIGHT_BUTTON) {
        held_buttons |= bit;
        post(deliver_button, event->button, GLUT_DOWN, MODIFIERS_OF(event));
    } else if (type == EMSCRIPTEN_EVENT_MOUSEUP && held_buttons & bit) {
        held_buttons &= ~bit;
        post(deliver_button, event->button, GLUT_UP, MODIFIERS_OF(event));
    } else if (type == EMSCRIPTEN_EVENT_MOUSEMOVE && (is_inside || held_buttons) && !afterglow_glut_is_menu_open()) {
        post(deliver_motion, 0, held_buttons ? GLUT_DOWN : GLUT_UP, 0);
    } else if (type == EMSCRIPTEN_EVENT_MOUSEENTER || type == EMSCRIPTEN_EVENT_MOUSELEAVE) {
        post(deliver_entry, 0, type == EMSCRIPTEN_EVENT_MOUSEENTER ? GLUT_ENTERED : GLUT_LEFT, 0);
    }
    return false;
}

static bool on_wheel(int type, const EmscriptenWheelEvent *event, void *unused) {
    move_pointer(&event->mouse);
    if (event->deltaY != 0)
        post(deliver_wheel, event->deltaY < 0 ? WHEEL_UP_BUTTON : WHEEL_DOWN_BUTTON, 0, MODIFIERS_OF(&event->mouse));
    return true;
}

void afterglow_glut_listen(void) {
    static bool is_listening;
    if (is_listening)
        return;
    is_listening = true;
    afterglow_page_claim_right_button();
    emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_key);
    emscripten_set_keyup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_key);
    emscripten_set_mousedown_callback("#canvas", NULL, false, on_mouse);
    emscripten_set_mouseenter_callback("#canvas", NULL, false, on_mouse);
    emscripten_set_mouseleave_callback("#canvas", NULL, false, on_mouse);
    emscripten_set_wheel_callback("#canvas", NULL, false, on_wheel);
    /* A drag goes on outside the canvas. */
    emscripten_set_mousemove_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_mouse);
    emscripten_set_mouseup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_mouse);
}

int glutGetModifiers(void) {
    return modifiers;
}

void glutIgnoreKeyRepeat(int ignores) {
    ignores_repeats = ignores;
}

void glutSetKeyRepeat(int mode) {
    ignores_repeats = mode == GLUT_KEY_REPEAT_OFF;
}

int glutDeviceGet(GLenum name) {
    switch (name) {
    case GLUT_HAS_KEYBOARD:
    case GLUT_HAS_MOUSE: return true;
    case GLUT_NUM_MOUSE_BUTTONS: return 3;
    case GLUT_DEVICE_IGNORE_KEY_REPEAT: return ignores_repeats;
    case GLUT_DEVICE_KEY_REPEAT: return ignores_repeats ? GLUT_KEY_REPEAT_OFF : GLUT_KEY_REPEAT_ON;
    default: return 0;
    }
}

void glutKeyboardFunc(void (*callback)(unsigned char, int, int)) {
    afterglow_glut_callbacks.keyboard = callback;
}

void glutKeyboardUpFunc(void (*callback)(unsigned char, int, int)) {
    afterglow_glut_callbacks.keyboard_up = callback;
}

void glutSpecialFunc(void (*callback)(int, int, int)) {
    afterglow_glut_callbacks.special = callback;
}

void glutSpecialUpFunc(void (*callback)(int, int, int)) {
    afterglow_glut_callbacks.special_up = callback;
}

void glutMouseFunc(void (*callback)(int, int, int, int)) {
    afterglow_glut_callbacks.mouse = callback;
}

void glutMouseWheelFunc(void (*callback)(int, int, int, int)) {
    afterglow_glut_callbacks.wheel = callback;
}

void glutMotionFunc(void (*callback)(int, int)) {
    afterglow_glut_callbacks.motion = callback;
}

void glutPassiveMotionFunc(void (*callback)(int, int)) {
    afterglow_glut_callbacks.passive_motion = callback;
}

void glutEntryFunc(void (*callback)(int)) {
    afterglow_glut_callbacks.entry = callback;
}

/* glutDeviceGet reports no joystick, and the callbacks of an absent device are never called. */
void glutJoystickFunc(void (*callback)(unsigned, int, int, int), int interval) {}
void glutForceJoystickFunc(void) {}
