//! Vertex arrays. They are all in buffer objects, so that no draw can read memory that has been freed.

use std::ptr::null;

use afterglow_state_tracker::consts::*;

use super::{Component, Gl};

/// What a vertex array supplies.
#[derive(Clone, Copy)]
pub(crate) enum Array {
    Position,
    Color,
    /// Colours with blue first.
    BgraColor,
    Generic(u32),
}

impl Gl {
    /// Makes a buffer object, and leaves it bound.
    fn buffer<T: Copy>(&self, target: u32, data: &[T]) {
        let mut buffer = 0;
        // SAFETY: there is room for one name, and the size is that of the data.
        unsafe {
            self.GenBuffers(1, &mut buffer);
            self.BindBuffer(target, buffer);
            self.BufferData(target, size_of_val(data) as isize, data.as_ptr().cast(), STATIC_DRAW);
        }
    }

    /// Sets and enables an array, whose elements are packed with no padding.
    pub(crate) fn array<T: Component, const N: usize>(&self, array: Array, elements: &[[T; N]]) {
        self.buffer(ARRAY_BUFFER, elements);
        let size = N as i32;
        // SAFETY: a buffer is bound, so each pointer is an offset.
        unsafe {
            match array {
                Array::Position => self.VertexPointer(size, T::TYPE, 0, null()),
                Array::Color => self.ColorPointer(size, T::TYPE, 0, null()),
                Array::BgraColor => self.ColorPointer(BGRA as i32, T::TYPE, 0, null()),
                Array::Generic(index) => self.VertexAttribPointer(index, size, T::TYPE, 0, 0, null()),
            }
        }
        match array {
            Array::Position => self.EnableClientState(VERTEX_ARRAY),
            Array::Color | Array::BgraColor => self.EnableClientState(COLOR_ARRAY),
            Array::Generic(index) => self.EnableVertexAttribArray(index),
        }
    }

    pub(crate) fn draw_indexed<T: Component>(&self, mode: u32, indices: &[T]) {
        self.buffer(ELEMENT_ARRAY_BUFFER, indices);
        // SAFETY: a buffer is bound, so the pointer is an offset.
        unsafe { self.DrawElements(mode, indices.len() as i32, T::TYPE, null()) };
    }

    /// Compiles what `draw` does into a display list.
    pub(crate) fn list(&self, draw: impl FnOnce()) -> u32 {
        let list = self.GenLists(1);
        self.NewList(list, COMPILE);
        draw();
        self.EndList();
        list
    }
}
