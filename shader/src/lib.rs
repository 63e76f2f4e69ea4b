//! One shader IR for OpenGL's fixed function, assembly programs and GLSL.
