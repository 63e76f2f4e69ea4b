/* Prints what programs in NVIDIA's own assembly languages compute, and what the commands around them do, a line for
 * each.
 *
 *     nv_programs afterglow|nvidia < languages.txt */
#include "vendors.h"

#define VERTEX GL_VERTEX_PROGRAM_NV
#define FRAGMENT GL_FRAGMENT_PROGRAM_NV
#define STATE GL_VERTEX_STATE_PROGRAM_NV
#define ERROR_OF(call) ((call), printf("%s: %#x\n", #call, glGetError()))

static const GLfloat parameters[][4] = {{1.5, -2.25, 0, 4}, {0.25, -2.25, 3, -0.5}, {0.75, 0.5, 0.25, 1}, {3, 1, 2, 0}};
static const GLfloat triangle[] = {-1, -1, 3, -1, -1, 3};

/* Loads `text` as a new program, and returns its name. */
static GLuint load(GLenum target, const char *text) {
    GLuint name;
    glGenProgramsNV(1, &name);
    glLoadProgramNV(target, name, strlen(text), (const GLubyte *)text);
    return name;
}

static GLuint use(GLenum target, const char *text) {
    GLuint name = load(target, text);
    glBindProgramNV(target, name);
    glEnable(target);
    return name;
}

static void use_arb(GLenum target, const char *text) {
    glBindProgramARB(target, 0);
    glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(text), text);
    glEnable(target);
}

/* Shows o[TEX0], whose values are not clamped. */
static void show_coordinates(void) {
    use_arb(GL_FRAGMENT_PROGRAM_ARB, "!!ARBfp1.0 MOV result.color, fragment.texcoord; END");
}

static void use_fixed_function(void) {
    glDisable(VERTEX);
    glDisable(FRAGMENT);
    glDisable(GL_FRAGMENT_PROGRAM_ARB);
}

static void print(const char *label, const GLfloat *values) {
    printf("%s: ", label);
    print_color(values);
}

static void print_parameter(const char *label, int index) {
    GLfloat value[4];
    glGetProgramParameterfvNV(VERTEX, index, GL_PROGRAM_PARAMETER_NV, value);
    print(label, value);
}

static void reset_inputs(void) {
    for (int i = 0; i < 256; i++) glProgramParameter4fNV(VERTEX, i, i, i + 0.25, i + 0.5, i + 0.75);
    glProgramParameters4fvNV(VERTEX, 0, COUNT(parameters), *parameters);
    for (int i = 1; i < 16; i++) glVertexAttrib4fNV(i, i / 16., 0.5, 0.25, 0.75);
}

/* A vertex program shows o[TEX0], a fragment program its colour, and a state program c[20]. */
static void run_program(int number, const char *text) {
    GLenum target = strstr(text, "!!FP") ? FRAGMENT : strstr(text, "!!VSP") ? STATE : VERTEX;
    char label[32];
    snprintf(label, sizeof label, "line %d", number);
    reset_inputs();
    GLuint name = load(target, text);
    if (glGetError() != GL_NO_ERROR) {
        printf("%s: refused\n", label);
    } else if (target == STATE) {
        glExecuteProgramNV(STATE, name, parameters[2]);
        print_parameter(label, 20);
    } else {
        glBindProgramNV(target, name);
        glEnable(target);
        if (target == VERTEX) show_coordinates();
        for (int i = 0; i < COUNT(parameters); i++) glProgramLocalParameter4fvARB(FRAGMENT, i, parameters[i]);
        if (strstr(text, "CLP1")) glEnable(GL_CLIP_PLANE1);
        print(label, draw().color);
        glDisable(GL_CLIP_PLANE1);
    }
    CHECK(glGetError() == GL_NO_ERROR);
    use_fixed_function();
    glDeleteProgramsNV(1, &name);
}

static void tracked_matrices(void) {
    const GLenum transforms[] = {GL_IDENTITY_NV, GL_INVERSE_NV, GL_TRANSPOSE_NV, GL_INVERSE_TRANSPOSE_NV};
    const char *labels[] = {"tracked", "tracked inverse", "tracked transpose", "tracked inverse transpose"};
    use(VERTEX, "!!VP1.0 MOV o[HPOS], v[OPOS]; MOV o[TEX0], c[9]; END");
    show_coordinates();
    glMatrixMode(GL_MATRIX3_NV);
    for (int i = 0; i < COUNT(transforms); i++) {
        glTrackMatrixNV(VERTEX, 8, GL_MATRIX3_NV, transforms[i]);
        glTranslatef(1, 2, 3);
        glRotatef(30, 1, 1, 0);
        print(labels[i], draw().color);
    }
    glMatrixMode(GL_MATRIX3_ARB);
    glScalef(2, 2, 2);
    print_parameter("tracked under ARB's name", 9);
    ERROR_OF(glProgramParameter4fNV(VERTEX, 11, 0, 0, 0, 0));
    ERROR_OF(glProgramParameters4fvNV(VERTEX, 6, 3, *parameters));
    ERROR_OF(glExecuteProgramNV(STATE, load(STATE, "!!VSP1.0 MOV c[10], v[0]; END"), parameters[0]));
    glScalef(2, 2, 2);
    glTrackMatrixNV(VERTEX, 8, GL_NONE, GL_IDENTITY_NV);
    glLoadIdentity();
    print("no longer tracked", draw().color);

    glMatrixMode(GL_PROJECTION);
    glTranslatef(0, 5, 0);
    glMatrixMode(GL_MODELVIEW);
    glScalef(2, 3, 4);
    glTrackMatrixNV(VERTEX, 8, GL_MODELVIEW_PROJECTION_NV, GL_IDENTITY_NV);
    print("tracked product", draw().color);
    glLoadIdentity();
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();

    GLint tracked;
    glActiveTexture(GL_TEXTURE1);
    glTrackMatrixNV(VERTEX, 8, GL_TEXTURE, GL_IDENTITY_NV);
    glActiveTexture(GL_TEXTURE0);
    glGetTrackMatrixivNV(VERTEX, 8, GL_TRACK_MATRIX_NV, &tracked);
    printf("tracked texture matrix: %#x\n", tracked);
    glTrackMatrixNV(VERTEX, 8, GL_NONE, GL_IDENTITY_NV);
    ERROR_OF(glTrackMatrixNV(VERTEX, 9, GL_MODELVIEW, GL_IDENTITY_NV));
    ERROR_OF(glTrackMatrixNV(VERTEX, 256, GL_MODELVIEW, GL_IDENTITY_NV));
    ERROR_OF(glTrackMatrixNV(VERTEX, 8, GL_FOG, GL_IDENTITY_NV));
}

static void draw_arrays(const char *language, const char *what) {
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    printf("%s, ", language), print(what, read_pixel().color);
}

/* Gives attribute 3 in each way that there is, to a program that reads it under one name. */
static void aliases(const char *language) {
    static const GLubyte colors[] = {51, 102, 153, 204, 51, 102, 153, 204, 51, 102, 153, 204};
    static const GLshort shorts[] = {7, -8, 7, -8, 7, -8};
    glColor4f(0.1, 0.2, 0.3, 0.4);
    printf("%s, ", language), print("glColor", draw().color);
    glVertexAttrib4ubNV(3, 255, 0, 51, 102);
    printf("%s, ", language), print("glVertexAttribNV", draw().color);
    glVertexAttrib2fARB(3, 5, 6);
    printf("%s, ", language), print("glVertexAttribARB", draw().color);

    glVertexAttribPointerNV(0, 2, GL_FLOAT, 0, triangle);
    glEnableClientState(GL_VERTEX_ATTRIB_ARRAY0_NV);
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, colors);
    glEnableClientState(GL_COLOR_ARRAY);
    draw_arrays(language, "colour array");
    glVertexAttribPointerNV(3, 2, GL_SHORT, 0, shorts);
    glEnableClientState(GL_VERTEX_ATTRIB_ARRAY3_NV);
    draw_arrays(language, "both arrays");
    glDisableClientState(GL_COLOR_ARRAY);
    glVertexAttribPointerNV(3, 4, GL_UNSIGNED_BYTE, 0, colors);
    draw_arrays(language, "generic array");
    glDisableClientState(GL_VERTEX_ATTRIB_ARRAY3_NV);
    glDisableClientState(GL_VERTEX_ATTRIB_ARRAY0_NV);

    for (int is_generic = 0; is_generic < 2; is_generic++) {
        glNewList(1, GL_COMPILE);
        glBegin(GL_TRIANGLES);
        for (int i = 0; i < 3; i++) {
            if (is_generic) glVertexAttrib4fARB(3, i, 1, 0, 1);
            else glColor4f(0, i / 2., 1, 1);
            glVertex2fv(&triangle[2 * i]);
        }
        glEnd();
        glEndList();
        glCallList(1);
        printf("%s, ", language), print(is_generic ? "generic list" : "colour list", read_pixel().color);
    }

    static const GLfloat corners[] = {-1, -1, 0, 1, -1, 1, 0, 1, 1, -1, 0, 1, 1, 1, 0, 1};
    glMap2f(GL_MAP2_VERTEX_ATTRIB0_4_NV, 0, 1, 8, 2, 0, 1, 4, 2, corners);
    glMap2f(GL_MAP2_VERTEX_ATTRIB3_4_NV, 0, 1, 4, 2, 0, 1, 4, 1, *parameters);
    glEnable(GL_MAP2_VERTEX_ATTRIB0_4_NV);
    glEnable(GL_MAP2_VERTEX_ATTRIB3_4_NV);
    glEvalMesh2(GL_FILL, 0, 1, 0, 1);
    printf("%s, ", language), print("evaluator", read_pixel().color);
    glDisable(GL_MAP2_VERTEX_ATTRIB0_4_NV);
    glDisable(GL_MAP2_VERTEX_ATTRIB3_4_NV);
}

static void attributes(void) {
    show_coordinates();
    use(VERTEX, "!!VP1.0 MOV o[HPOS], v[0]; MOV o[TEX0], v[3]; END");
    aliases("v[3]");
    use_arb(VERTEX, "!!ARBvp1.0 MOV result.position, vertex.position; MOV result.texcoord, vertex.attrib[3]; END");
    aliases("vertex.attrib[3]");
    use_arb(VERTEX, "!!ARBvp1.0 MOV result.position, vertex.position; MOV result.texcoord, vertex.color; END");
    aliases("vertex.color");

    use(VERTEX, "!!VP1.0 MOV o[HPOS], v[0]; MOV R0, v[1]; ADD o[TEX0], R0, v[2]; END");
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < 3; i++)
        glVertexAttribs2fvNV(0, 3, (GLfloat[]){triangle[2 * i], triangle[2 * i + 1], 1, 2, 10, 20});
    glEnd();
    print("several attributes at once", read_pixel().color);

    use_fixed_function();
    GLfloat value[4];
    glVertexAttrib3fNV(3, 0.25, 0.5, 0.75);
    print("attribute 3 in fixed function", draw().color);
    glTexCoord2f(3, 4);
    glGetVertexAttribfvNV(8, GL_CURRENT_ATTRIB_NV, value);
    print("attribute 8 after glTexCoord", value);
    ERROR_OF(glGetVertexAttribfvNV(0, GL_CURRENT_ATTRIB_NV, value));
    ERROR_OF(glVertexAttribPointerNV(1, 3, GL_UNSIGNED_BYTE, 0, value));
    ERROR_OF(glVertexAttrib1fNV(16, 0));
}

static void later_stages(void) {
    glColor4f(0.5, 0.5, 0.5, 0.5);
    use(VERTEX, "!!VP1.0 MOV o[HPOS], v[0]; END");
    print("no colour", draw().color);
    use(VERTEX, "!!VP1.0 MOV o[HPOS], v[0]; MOV o[COL0], c[2].z; MOV o[COL1], c[2]; END");
    print("colour sum", draw().color);
    glEnable(GL_FOG);
    glFogi(GL_FOG_MODE, GL_LINEAR);
    glFogf(GL_FOG_START, -1);
    print("no fog coordinate", draw().color);
    use(VERTEX, "!!VP1.0 MOV o[HPOS], v[0]; MOV o[COL0], c[2]; MOV o[FOGC], c[2].y; END");
    print("fog coordinate", draw().color);
    use(FRAGMENT, "!!FP1.0 MOV o[COLR], f[FOGC]; END");
    print("fog in a fragment program", draw().color);
    glDisable(GL_FOG);
    show_coordinates();
    print("ARB's fragment program over NVIDIA's", draw().color);
    use_fixed_function();

    glEnable(GL_DEPTH_TEST);
    glMatrixMode(GL_MODELVIEW);
    glTranslatef(0, 0, 5);
    use(FRAGMENT, "!!FP1.0 MOV o[COLR], 1; MOV o[DEPR], 0.25; END");
    printf("depth beyond the far plane: %.6g\n", draw().depth);
    glLoadIdentity();
    glDisable(GL_DEPTH_TEST);
}

static void named_parameters(void) {
    const GLubyte *tint = (const GLubyte *)"tint and more";
    GLfloat value[4];
    GLuint name =
        use(FRAGMENT, "!!FP1.0 DECLARE tint = {1, 2}; DECLARE b; DEFINE k = 2; MOV R0, b; ADD o[COLH], tint, R0; END");
    glGetProgramNamedParameterfvNV(name, 4, tint, value);
    print("initial value", value);
    glProgramNamedParameter4dNV(name, 1, (const GLubyte *)"b", 10, 20, 30, 40);
    print("named parameter", draw().color);
    glNewList(1, GL_COMPILE);
    glProgramNamedParameter4fvNV(name, 4, tint, parameters[0]);
    glEndList();
    glCallList(1);
    print("named parameter in a list", draw().color);
    ERROR_OF(glProgramNamedParameter4fNV(name, 3, tint, 0, 0, 0, 0));
    ERROR_OF(glProgramNamedParameter4fNV(name, 1, (const GLubyte *)"k", 0, 0, 0, 0));
    ERROR_OF(glProgramNamedParameter4fNV(9999, 4, tint, 0, 0, 0, 0));
    use_fixed_function();
}

static void objects(void) {
    static const char text[] = "!!VP1.0 MOV o[HPOS], v[0]; END";
    GLuint name = load(VERTEX, text), state = load(STATE, "!!VSP1.0 MOV c[0], v[0]; END"), unused = 9999;
    GLint target, length;
    GLboolean resident;
    char copy[64] = "";
    glGetProgramivNV(state, GL_PROGRAM_TARGET_NV, &target);
    glGetProgramivNV(name, GL_PROGRAM_LENGTH_NV, &length);
    glGetProgramStringNV(name, GL_PROGRAM_STRING_NV, (GLubyte *)copy);
    glRequestResidentProgramsNV(1, &name);
    printf("properties: %#x %d %d %d %d\n", target, length, !strcmp(copy, text), glIsProgramNV(name),
           glIsProgramNV(unused));
    glBindProgramNV(VERTEX, name);
    printf("binding: %d\n", gl_integer(GL_VERTEX_PROGRAM_BINDING_NV) == (GLint)name);
    ERROR_OF(glAreProgramsResidentNV(1, &unused, &resident));
    ERROR_OF(glBindProgramNV(VERTEX, state));
    ERROR_OF(glBindProgramNV(STATE, state));
    ERROR_OF(glBindProgramNV(FRAGMENT, name));
    ERROR_OF(glExecuteProgramNV(STATE, name, parameters[0]));
    ERROR_OF(glLoadProgramNV(VERTEX, 0, length, (const GLubyte *)text));
    ERROR_OF(glLoadProgramNV(VERTEX, state, length, (const GLubyte *)text));
    ERROR_OF(glGetProgramivNV(unused, GL_PROGRAM_LENGTH_NV, &length));
    ERROR_OF(glProgramParameter4fNV(VERTEX, 256, 0, 0, 0, 0));
    ERROR_OF(load(STATE, text));
    ERROR_OF(load(VERTEX, "!!VP1.0 MOV o[HPOS], R12; END"));
    printf("error position: %d\n", gl_integer(GL_PROGRAM_ERROR_POSITION_NV));
    ERROR_OF(load(VERTEX, "!!ARBvp1.0 MOV result.position, vertex.position; END"));
    ERROR_OF(use_arb(VERTEX, text));
    ERROR_OF(use_arb(GL_FRAGMENT_PROGRAM_ARB, "!!FP1.0 MOV o[COLR], 1; END"));
}

static void make_textures(void) {
    static const GLubyte texels[] = {10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150, 160};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (int face = 0; face < 6; face++) {
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texels + face);
    }
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, 77);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &(GLfloat){0.5});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    start(argv[1]);
    make_textures();
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    char line[1024];
    for (int number = 1; fgets(line, sizeof line, stdin); number++) {
        if (line[0] == '!') run_program(number, line);
    }
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    reset_inputs();
    tracked_matrices();
    attributes();
    later_stages();
    named_parameters();
    objects();
}
