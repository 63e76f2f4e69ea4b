#version 120
varying vec3 position; // in the planet's space
varying vec3 to_eye;

void main() {
    position = gl_Vertex.xyz;
    to_eye = gl_ModelViewMatrixInverse[3].xyz - position;
    gl_Position = ftransform();
}
