#include "quadrants.h"

#include <GL/freeglut.h>

static void display(void) {
    draw();
    glutSwapBuffers();
}

static void on_button(int button, int state, int x, int y) {
    if (state == GLUT_DOWN)
        report_click(x, y);
}

static void on_key(unsigned char key, int x, int y) {
    report_key(key);
}

static void on_special_key(int key, int x, int y) {
    if (key == GLUT_KEY_LEFT)
        puts("key left");
}

int main(int count, char **arguments) {
    glutInit(&count, arguments);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutCreateWindow("GLUT");
    start((void *)glutGetProcAddress("glDebugMessageCallback"), (void *)glutGetProcAddress("glDebugMessageInsert"));
    glutDisplayFunc(display);
    glutIdleFunc(glutPostRedisplay);
    glutReshapeFunc(resize);
    glutMouseFunc(on_button);
    glutKeyboardFunc(on_key);
    glutSpecialFunc(on_special_key);
    glutMainLoop();
}
