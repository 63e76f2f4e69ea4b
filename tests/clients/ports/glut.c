#include "game.h"
#include <GL/freeglut.h>

/* game.c draws when it likes. */
static void ignore_exposure(void) {}

int open_window(void) {
    int count = 1;
    char *arguments[] = {"game", NULL};
    glutInit(&count, arguments);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutInitWindowPosition(0, 0);
    glutInitWindowSize(WIDTH, HEIGHT);
    glutCreateWindow("game");
    glutDisplayFunc(ignore_exposure);
    return 1;
}

void swap_buffers(void) {
    glutSwapBuffers();
    glutMainLoopEvent();
}

void close_window(void) { glutExit(); }
