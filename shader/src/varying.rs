//! What passes from the vertex stage to the fragment stage.

use serde::{Deserialize, Serialize};

use crate::Attribute;
use crate::ir::Type;

/// A value interpolated across a primitive. Each is a vec4, but for [`Fog`](Self::Fog).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Varying {
    /// The front primary colour; to a fragment program, that of the side that shows.
    Color,
    /// The front secondary colour; to a fragment program, that of the side that shows.
    SecondaryColor,
    /// The back primary colour, which only a vertex program names.
    BackColor,
    /// The back secondary colour, which only a vertex program names.
    BackSecondaryColor,
    /// The fog coordinate, a float.
    Fog,
    /// Texture coordinate set 0 to 7.
    TexCoord(u8),
    /// A slot, below [`MAX_USER_VARYINGS`](crate::MAX_USER_VARYINGS), into which GLSL's linker packs varyings.
    User(u8),
    /// Linear in window space. For [`LinkKey::pixels`](crate::LinkKey::pixels), xy is a position in the rectangle's
    /// texture, in texels.
    Raster,
    /// Linear in window space. For [`LinkKey::coverage`](crate::LinkKey::coverage), each component is ½ plus the
    /// distance in pixels inside one edge, or at least 1 where there is no edge. x and y face each other, as do z and w.
    Coverage,
    /// Made by lowering: an expanded point's sprite coordinates in xy, its width in z and its fade factor in w.
    Point,
    /// Made by lowering, and flat: a point on a thin line in xy, in window coordinates. zw is the gradient of the
    /// distance from the line along its minor axis.
    Line,
    /// Made by lowering: the distances from four clip planes.
    Clip(u8),
    /// Made by lowering: the clip position, before depth clamping.
    Depth,
    /// Made by lowering: a fragment program's parameter, carried flat from the draw's record.
    Parameter(u8),
}

impl Varying {
    /// Where a program reads `gl_PrimitiveID`, as [`Self::primitive_id_value`] gives it. Pixel rectangles have none.
    pub const PRIMITIVE_ID: Self = Self::Raster;

    /// What x and y of [`Self::PRIMITIVE_ID`] count in. Numbers below it survive interpolation exactly, once rounded.
    pub(crate) const PRIMITIVE_ID_BASE: u32 = 1 << 13;

    /// The value of [`Self::PRIMITIVE_ID`] at each vertex of a primitive.
    pub fn primitive_id_value(id: u32) -> [f32; 4] {
        [(id % Self::PRIMITIVE_ID_BASE) as f32, (id / Self::PRIMITIVE_ID_BASE) as f32, 0.0, 1.0]
    }

    /// Its type.
    pub const fn ty(self) -> Type {
        if matches!(self, Self::Fog) { Type::FLOAT } else { Type::VEC4 }
    }

    /// The varying `n` after this one, among texture coordinates or user varyings.
    pub const fn offset(self, n: u8) -> Self {
        match self {
            Self::TexCoord(set) => Self::TexCoord(set + n),
            Self::User(slot) => Self::User(slot + n),
            _ => self,
        }
    }

    /// The attribute from which [`fixed::pass_through`](crate::fixed::pass_through) feeds this varying, if it does.
    pub const fn attribute(self) -> Option<Attribute> {
        Some(match self {
            Self::Color => Attribute::Color,
            Self::SecondaryColor => Attribute::SecondaryColor,
            Self::Fog => Attribute::FogCoord,
            Self::TexCoord(set) => Attribute::TexCoord(set),
            Self::User(slot @ 0..15) => Attribute::Generic(slot + 1),
            Self::User(_) => Attribute::LastUserVarying,
            Self::Raster => Attribute::Raster,
            Self::Coverage => Attribute::Coverage,
            _ => return None,
        })
    }

    /// The inverse of [`attribute`](Self::attribute).
    pub const fn fed_by(attribute: Attribute) -> Option<Self> {
        Some(match attribute {
            Attribute::Color => Self::Color,
            Attribute::SecondaryColor => Self::SecondaryColor,
            Attribute::FogCoord => Self::Fog,
            Attribute::TexCoord(set) => Self::TexCoord(set),
            Attribute::Generic(number) => Self::User(number - 1),
            Attribute::LastUserVarying => Self::User(15),
            Attribute::Raster => Self::Raster,
            Attribute::Coverage => Self::Coverage,
            _ => return None,
        })
    }
}
