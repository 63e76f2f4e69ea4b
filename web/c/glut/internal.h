/* GLUT 3.7 on the page's canvas, in place of Emscripten's, whose loop cannot wait and which lacks menus, fonts and shapes.
 * This is what its files share. */
#pragma once

#include <GL/freeglut.h>
#include <stdbool.h>

/* The program's callbacks for its one window. Any may be null. */
extern struct afterglow_glut_callbacks {
    void (*display)(void);
    void (*close)(void);
    void (*reshape)(int width, int height);
    void (*visibility)(int state);
    void (*window_status)(int state);
    void (*keyboard)(unsigned char key, int x, int y);
    void (*keyboard_up)(unsigned char key, int x, int y);
    void (*special)(int key, int x, int y);
    void (*special_up)(int key, int x, int y);
    void (*mouse)(int button, int state, int x, int y);
    void (*wheel)(int wheel, int direction, int x, int y);
    void (*motion)(int x, int y);
    void (*passive_motion)(int x, int y);
    void (*entry)(int state);
} afterglow_glut_callbacks;

/* window.c: tells the program of a new size or visibility, and has it draw if that is due. */
void afterglow_glut_update_window(void);
bool afterglow_glut_needs_redisplay(void);

/* loop.c */
int afterglow_glut_elapsed_time(void);

/* input.c */
void afterglow_glut_listen(void);

/* menu.c */
bool afterglow_glut_has_menu(int button);
/* Shows the button's menu, and waits until it is closed. */
void afterglow_glut_open_menu(int button, int x, int y);
bool afterglow_glut_is_menu_open(void);
int afterglow_glut_count_menu_items(void);
