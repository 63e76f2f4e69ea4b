//! What OpenGL means: state, objects, errors, display lists, pixel transfer and batching.
