//! Vertices, arrays and buffers.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::commands::PointerName;
use afterglow_state_tracker::limits::TEXTURE_UNITS;
use afterglow_state_tracker::objects::{BufferPointerName, BufferTarget};
use afterglow_state_tracker::state::SgisUnit;
use afterglow_state_tracker::state::TextureUnit;
use afterglow_state_tracker::vertices::{
    ArrayPointer, ClientArray, ComponentType, IndexType, Primitive, VertexAttribPointerName,
};
use afterglow_state_tracker::{AnyEnum, Context, Enumerant, Listed, Number, Result, consts};
use glam::Vec4;

use crate::convert::{arg, read, slice, write};
use crate::current::CContext;

/// The `EXT_vertex_array` spellings, each with the arguments that its array does not fix.
macro_rules! counted_pointers {
    ($($name:ident($($given:ident: $type:ty),*) => $array:ident, $size:expr, $ty:expr;)*) => {$(
        pub(crate) fn $name(&mut self, $($given: $type,)* stride: u32, count: u32, pointer: ArrayPointer) -> Result {
            self.counted_pointer(ClientArray::$array, $size, $ty, stride, count, pointer)
        }
    )*};
}

impl CContext {
    counted_pointers! {
        vertex_pointer_ext(size: i32, ty: ComponentType) => Vertex, size, ty;
        normal_pointer_ext(ty: ComponentType) => Normal, 3, ty;
        color_pointer_ext(size: i32, ty: ComponentType) => Color, size, ty;
        tex_coord_pointer_ext(size: i32, ty: ComponentType) => TextureCoord, size, ty;
        index_pointer_ext(ty: ComponentType) => Index, 1, ty;
        edge_flag_pointer_ext() => EdgeFlag, 1, ComponentType::UnsignedByte;
    }

    /// `EXT_vertex_array` switches arrays with `glEnable` too.
    #[inline]
    pub(crate) fn enable(&mut self, name: AnyEnum) -> Result<Listed> {
        match ClientArray::from_gl(name.0) {
            Some(array) => self.0.enable_client_state(array).map(|()| Listed),
            None => self.0.enable(Enumerant::parse(name.0)?),
        }
    }

    #[inline]
    pub(crate) fn disable(&mut self, name: AnyEnum) -> Result<Listed> {
        match ClientArray::from_gl(name.0) {
            Some(array) => self.0.disable_client_state(array).map(|()| Listed),
            None => self.0.disable(Enumerant::parse(name.0)?),
        }
    }

    /// The specification leaves a target that is no texture unit undefined. Mesa takes its low three bits as the unit, so
    /// programs that pass 0 and 1, or `GL_TEXTURE_2D` for the second unit, look right there.
    #[inline]
    pub(crate) fn multi_tex_coord(&mut self, target: AnyEnum, coordinates: Vec4) -> Result<Listed> {
        if target.0 < consts::TEXTURE0
            && let Some(SgisUnit { unit, .. }) = SgisUnit::from_gl(target.0)
        {
            return self.0.multi_tex_coord(unit, coordinates);
        }
        let unit = TextureUnit::new(target.0 as usize % TEXTURE_UNITS).unwrap_or_default();
        self.0.multi_tex_coord(unit, coordinates)
    }

    #[inline]
    pub(crate) fn enable_client_state(&mut self, name: AnyEnum) -> Result {
        match ClientArray::from_gl(name.0) {
            None if Context::is_array_range(name.0) => self.switch_array_range(true),
            _ => self.0.enable_client_state(Enumerant::parse(name.0)?),
        }
    }

    #[inline]
    pub(crate) fn disable_client_state(&mut self, name: AnyEnum) -> Result {
        match ClientArray::from_gl(name.0) {
            None if Context::is_array_range(name.0) => self.switch_array_range(false),
            _ => self.0.disable_client_state(Enumerant::parse(name.0)?),
        }
    }

    pub(crate) unsafe fn edge_flagv(&mut self, flag: *const u8) -> Result<Listed> {
        // SAFETY: the module's condition.
        let [flag] = unsafe { read(flag) }?;
        self.edge_flag(flag != 0)
    }

    pub(crate) unsafe fn rect_v<T: Number>(&mut self, first: *const T, second: *const T) -> Result<Listed> {
        // SAFETY: the module's condition.
        let [[x1, y1], [x2, y2]] = unsafe { [read(first)?, read(second)?] }.map(|corner| corner.map(T::to_f32));
        self.rect(x1, y1, x2, y2)
    }

    pub(crate) unsafe fn multi_draw_arrays(
        &mut self,
        primitive: Primitive,
        firsts: *const i32,
        counts: *const i32,
        draws: i32,
    ) -> Result<Listed> {
        // SAFETY: the module's condition.
        let draws: Result<Vec<_>> = unsafe {
            slice(firsts, draws)?
                .iter()
                .zip(&*slice(counts, draws)?)
                .map(|(&first, &count)| Ok((arg("first", first)?, arg("count", count)?)))
                .collect()
        };
        self.0.multi_draw_arrays(primitive, &draws?)
    }

    pub(crate) unsafe fn multi_draw_elements(
        &mut self,
        primitive: Primitive,
        counts: *const i32,
        ty: IndexType,
        indices: *const *const c_void,
        draws: i32,
    ) -> Result<Listed> {
        // SAFETY: the module's condition.
        let draws = unsafe { indexed_draws(counts, indices, draws) }?;
        self.0.multi_draw_elements(primitive, ty, &draws)
    }

    pub(crate) unsafe fn multi_draw_elements_base_vertex(
        &mut self,
        primitive: Primitive,
        counts: *const i32,
        ty: IndexType,
        indices: *const *const c_void,
        draws: i32,
        base_vertices: *const i32,
    ) -> Result<Listed> {
        // SAFETY: the module's condition.
        let (draws, base_vertices) = unsafe { (indexed_draws(counts, indices, draws)?, slice(base_vertices, draws)?) };
        self.0.multi_draw_elements_base_vertex(primitive, ty, &draws, &base_vertices)
    }

    pub(crate) unsafe fn get_pointerv(&mut self, name: PointerName, out: *mut *mut c_void) -> Result {
        // SAFETY: the module's condition.
        self.get_pointer(name).map(|address| unsafe { write([with_exposed_provenance_mut(address)], out) })
    }

    pub(crate) unsafe fn get_vertex_attrib_pointerv(
        &mut self,
        index: u32,
        name: VertexAttribPointerName,
        out: *mut *mut c_void,
    ) -> Result {
        let address = self.get_vertex_attrib_pointer(index, name);
        // SAFETY: the module's condition.
        address.map(|address| unsafe { write([with_exposed_provenance_mut(address)], out) })
    }

    pub(crate) unsafe fn get_buffer_pointerv(
        &mut self,
        target: BufferTarget,
        name: BufferPointerName,
        out: *mut *mut c_void,
    ) -> Result {
        // SAFETY: the module's condition.
        self.get_buffer_pointer(target, name).map(|pointer| unsafe { write([pointer.cast()], out) })
    }
}

/// The count and the indices of each of `draws` draws.
unsafe fn indexed_draws<'a>(
    counts: *const i32,
    indices: *const *const c_void,
    draws: i32,
) -> Result<Vec<(usize, Source<'a>)>> {
    // SAFETY: the module's condition.
    unsafe {
        slice(counts, draws)?
            .iter()
            .zip(&*slice(indices, draws)?)
            .map(|(&count, &indices)| Ok((arg("count", count)?, Source::from_raw(indices))))
            .collect()
    }
}
