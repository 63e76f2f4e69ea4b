/* A single-buffered window with a shape or a font in each cell of a grid, and a menu that sets the background. */
#include <GL/glut.h>
#include <stdio.h>

enum { COLUMNS = 5, CELLS = 20, WIDTH = 128, HEIGHT = 120 };

static void write_bitmaps(void *font) {
    glRasterPos2f(-1.9f, 0);
    for (const char *character = "Quiz, fjord"; *character; character++)
        glutBitmapCharacter(font, *character);
}

static void write_strokes(void *font) {
    glTranslatef(-1.9f, 0, 0);
    glScalef(0.007f, 0.007f, 1);
    for (const char *character = "Glyph"; *character; character++)
        glutStrokeCharacter(font, *character);
}

static void draw_nurbs(void) {
    GLfloat knots[] = {0, 0, 0, 1, 1, 1};
    GLfloat points[][3] = {{-1.5f, -1, 0}, {0, 3, 0}, {1.5f, -1, 0}};
    GLUnurbs *nurbs = gluNewNurbsRenderer();
    gluBeginCurve(nurbs);
    gluNurbsCurve(nurbs, 6, knots, 3, *points, 3, GL_MAP1_VERTEX_3);
    gluEndCurve(nurbs);
    gluDeleteNurbsRenderer(nurbs);
}

static void draw_cell(int cell) {
    void *bitmap_fonts[] = {GLUT_BITMAP_8_BY_13,      GLUT_BITMAP_9_BY_15,      GLUT_BITMAP_TIMES_ROMAN_10, GLUT_BITMAP_TIMES_ROMAN_24,
                            GLUT_BITMAP_HELVETICA_10, GLUT_BITMAP_HELVETICA_12, GLUT_BITMAP_HELVETICA_18};
    glLoadIdentity();
    if (cell < 10) {
        glEnable(GL_LIGHTING);
        glRotatef(40, 1, 1, 0);
    }
    switch (cell) {
    case 0: glutSolidSphere(1.5, 16, 8); break;
    case 1: glutSolidCone(1, 1.8, 16, 2); break;
    case 2: glutSolidTorus(0.4, 1.2, 8, 16); break;
    case 3: glutSolidCube(2); break;
    case 4: glutSolidTeapot(1); break;
    case 5: glutSolidTetrahedron(); break;
    case 6: glutSolidOctahedron(); break;
    case 7: glutSolidDodecahedron(); break;
    case 8: glutSolidIcosahedron(); break;
    case 9: glutWireTorus(0.4, 1.2, 8, 16); break;
    case 10: write_strokes(GLUT_STROKE_ROMAN); break;
    case 11: write_strokes(GLUT_STROKE_MONO_ROMAN); break;
    case 12: draw_nurbs(); break;
    default: write_bitmaps(bitmap_fonts[cell - 13]);
    }
    glDisable(GL_LIGHTING);
}

static void display(void) {
    static GLubyte red[WIDTH * HEIGHT];
    int cells_with_ink = 0;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int cell = 0; cell < CELLS; cell++) {
        int x = cell % COLUMNS * WIDTH, y = cell / COLUMNS * HEIGHT, ink = 0;
        glViewport(x, y, WIDTH, HEIGHT);
        draw_cell(cell);
        glReadPixels(x, y, WIDTH, HEIGHT, GL_RED, GL_UNSIGNED_BYTE, red);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++)
            ink += red[pixel] > 0;
        cells_with_ink += ink > 50;
    }
    if (cells_with_ink == CELLS)
        puts("every cell has ink");
    glutReportErrors();
}

static void on_choice(int value) {
    printf("chosen %d\n", value);
    glClearColor(0, value == 2, value == 3, 1);
    glutPostRedisplay();
}

static void on_timer(int value) {
    printf("timer %d\n", value);
}

int main(int count, char **arguments) {
    glutInit(&count, arguments);
    glutCreateWindow("Menus");
    printf("renderer %s\n", glGetString(GL_RENDERER));
    glMatrixMode(GL_PROJECTION);
    glOrtho(-2, 2, -2, 2, -3, 3);
    glMatrixMode(GL_MODELVIEW);
    glEnable(GL_LIGHT0);
    glEnable(GL_DEPTH_TEST);

    int colours = glutCreateMenu(on_choice);
    glutAddMenuEntry("Removed", 1);
    glutAddMenuEntry("Green", 2);
    glutAddMenuEntry("Changed", 4);
    glutRemoveMenuItem(1);
    glutChangeToMenuEntry(2, "<b>Blue", 3);
    glutCreateMenu(NULL);
    glutAddSubMenu("Colour", colours);
    glutAttachMenu(GLUT_RIGHT_BUTTON);

    glutDisplayFunc(display);
    glutTimerFunc(20, on_timer, 5);
    glutMainLoop();
}
