//! The vectors and matrices of other crates.

use super::Component;

/// The traits' workings, which other crates can neither name nor implement.
pub(crate) mod sealed {
    pub trait AnyVector<const N: usize>: Copy + 'static {
        /// The bytes of `vectors`, each of which starts with its `N` components.
        fn bytes(vectors: &[Self]) -> &[u8];

        fn doubles(self) -> [f64; N];
    }

    pub trait AnyMatrix: Copy {
        fn to_mat4(self) -> glam::Mat4;
    }
}

/// `N` numbers: an array of any [`Component`], a vector of [`glam`]'s, or with the `mint` feature a vector or a point
/// of mint's. Through mint come those of nalgebra, cgmath and every other version of glam.
pub trait AnyVector<const N: usize>: sealed::AnyVector<N> {
    /// The type of each number.
    type Component: Component;
}

/// A 4×4 matrix of `f32`s or `f64`s: 16 numbers or four arrays in column order, a matrix or an affine transform of
/// [`glam`]'s, or with the `mint` feature a matrix of mint's.
pub trait AnyMatrix: sealed::AnyMatrix {}

impl<T: Component, const N: usize> AnyVector<N> for [T; N] {
    type Component = T;
}

impl<T: Component, const N: usize> sealed::AnyVector<N> for [T; N] {
    fn bytes(vectors: &[Self]) -> &[u8] {
        bytemuck::cast_slice(vectors)
    }

    #[inline]
    fn doubles(self) -> [f64; N] {
        self.map(Into::into)
    }
}

macro_rules! glam_vectors {
    ($($component:ty: $($vector:ident $n:literal),*;)*) => {$($(
        impl AnyVector<$n> for glam::$vector {
            type Component = $component;
        }

        impl sealed::AnyVector<$n> for glam::$vector {
            fn bytes(vectors: &[Self]) -> &[u8] {
                bytemuck::cast_slice(vectors)
            }

            #[inline]
            fn doubles(self) -> [f64; $n] {
                self.to_array().doubles()
            }
        }
    )*)*};
}

glam_vectors! {
    f32: Vec2 2, Vec3 3, Vec3A 3, Vec4 4;
    f64: DVec2 2, DVec3 3, DVec4 4;
    i32: IVec2 2, IVec3 3, IVec4 4;
    u32: UVec2 2, UVec3 3, UVec4 4;
    i16: I16Vec2 2, I16Vec3 3, I16Vec4 4;
    u16: U16Vec2 2, U16Vec3 3, U16Vec4 4;
    i8: I8Vec2 2, I8Vec3 3, I8Vec4 4;
    u8: U8Vec2 2, U8Vec3 3, U8Vec4 4;
}

#[cfg(feature = "mint")]
macro_rules! mint_vectors {
    ($($vector:ident $n:literal),*) => {$(
        impl<T: Component> AnyVector<$n> for mint::$vector<T> {
            type Component = T;
        }

        impl<T: Component> sealed::AnyVector<$n> for mint::$vector<T> {
            fn bytes(vectors: &[Self]) -> &[u8] {
                // SAFETY: mint's vectors are `repr(C)` structs of fields of one plain type, so they have no padding.
                unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), size_of_val(vectors)) }
            }

            #[inline]
            fn doubles(self) -> [f64; $n] {
                <[T; $n]>::from(self).doubles()
            }
        }
    )*};
}

#[cfg(feature = "mint")]
mint_vectors!(Vector2 2, Vector3 3, Vector4 4, Point2 2, Point3 3);

macro_rules! matrices {
    ($($type:ty: $matrix:ident => $converted:expr;)*) => {$(
        impl AnyMatrix for $type {}

        impl sealed::AnyMatrix for $type {
            #[inline]
            fn to_mat4(self) -> glam::Mat4 {
                let $matrix = self;
                $converted
            }
        }
    )*};
}

matrices! {
    [f32; 16]: matrix => glam::Mat4::from_cols_array(&matrix);
    [f64; 16]: matrix => glam::DMat4::from_cols_array(&matrix).as_mat4();
    [[f32; 4]; 4]: matrix => glam::Mat4::from_cols_array_2d(&matrix);
    [[f64; 4]; 4]: matrix => glam::DMat4::from_cols_array_2d(&matrix).as_mat4();
    glam::Mat4: matrix => matrix;
    glam::DMat4: matrix => matrix.as_mat4();
    glam::Affine3A: transform => transform.into();
    glam::DAffine3: transform => glam::DMat4::from(transform).as_mat4();
}

#[cfg(feature = "mint")]
matrices! {
    mint::ColumnMatrix4<f32>: matrix => <[[f32; 4]; 4]>::from(matrix).to_mat4();
    mint::ColumnMatrix4<f64>: matrix => <[[f64; 4]; 4]>::from(matrix).to_mat4();
    mint::RowMatrix4<f32>: matrix => mint::ColumnMatrix4::from(matrix).to_mat4();
    mint::RowMatrix4<f64>: matrix => mint::ColumnMatrix4::from(matrix).to_mat4();
}
