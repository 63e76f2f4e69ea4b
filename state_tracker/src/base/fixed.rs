//! `GLfixed` (section 2.1.1).

use bytemuck::{Pod, Zeroable};

use super::Number;

/// A signed number with 16 bits on each side of the binary point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fixed(pub i32);

const ONE: f64 = 65536.0;

/// It converts as a float does. Unlike an integer's, its range is not mapped to -1..1 when it is a colour.
impl Number for Fixed {
    const INTEGER: bool = false;

    fn widen(self) -> f64 {
        f64::from(self.0) / ONE
    }

    fn to_f32(self) -> f32 {
        self.widen() as f32
    }

    fn normalized(self) -> f32 {
        self.to_f32()
    }

    fn nearest(value: f64) -> Self {
        Self(i32::nearest(value * ONE))
    }

    fn denormalized(value: f64) -> Self {
        Self::nearest(value)
    }
}
