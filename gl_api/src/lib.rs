//! Afterglow's C entry points, generated from the Khronos registry.
