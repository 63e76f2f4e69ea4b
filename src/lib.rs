//! OpenGL 1.x and 2.1, drawn by wgpu.
