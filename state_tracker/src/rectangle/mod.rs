//! Pixel rectangles.
