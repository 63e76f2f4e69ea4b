//! GLSL's types (section 4.1).
//!
//! Past the checker, every value is a flat run of vectors: one for each scalar, vector, matrix column and sampler
//! in it, in the order of declaration.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::language::{Extension, Language};
use super::source::Span;
use crate::SamplerTarget;
use crate::ir;

/// What a vector is made of. Where two kinds meet in an operation, the earlier is converted to the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    /// `bool`.
    Bool,
    /// `int`.
    Int,
    /// `EXT_gpu_shader4`'s `unsigned int`, which is GLSL 1.30's `uint`.
    Uint,
    /// `float`.
    Float,
}

impl Scalar {
    pub(super) fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Uint)
    }

    /// The IR has no unsigned type. A `uint` is the int with the same bits, and `emit::integer` minds the difference.
    pub fn stored_as(self) -> ir::Scalar {
        match self {
            Self::Bool => ir::Scalar::Bool,
            Self::Int | Self::Uint => ir::Scalar::Int,
            Self::Float => ir::Scalar::Float,
        }
    }
}

impl From<ir::Scalar> for Scalar {
    fn from(scalar: ir::Scalar) -> Self {
        match scalar {
            ir::Scalar::Bool => Self::Bool,
            ir::Scalar::Int => Self::Int,
            ir::Scalar::Float => Self::Float,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Void,
    /// A scalar is a vector of one.
    Vector(Scalar, u8),
    Matrix {
        columns: u8,
        rows: u8,
    },
    /// One of Cg's, such as `float3x3`. It is constructed and indexed by rows, so its flat form is its rows.
    RowMatrix {
        rows: u8,
        columns: u8,
    },
    Sampler(SamplerType),
    Struct(Arc<Structure>),
    /// The length is `None` until it is declared, or until linking settles it.
    Array(Arc<Type>, Option<u32>),
}

/// Structures share their parts, so a walk through one can be far longer than its text. What would need one is kept.
#[derive(Debug)]
pub(super) struct Structure {
    /// Tells apart two structures that look alike.
    declared_at: Span,
    name: String,
    pub fields: Vec<Field>,
    positions: FxHashMap<String, usize>,
    /// A digest of its name, and of its fields' names and types.
    likeness: u64,
    /// If it has just one field, the [`Type::unwrapped`] form of that.
    wrapped: Option<Type>,
    vectors: u32,
    components: u32,
    depth: u32,
    has_sampler: bool,
}

impl Structure {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.positions.get(name).map(|&position| &self.fields[position])
    }
}

impl PartialEq for Structure {
    fn eq(&self, other: &Self) -> bool {
        (self.declared_at, self.likeness) == (other.declared_at, other.likeness)
    }
}

impl Eq for Structure {}

impl Hash for Structure {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.likeness.hash(hasher);
    }
}

#[derive(Debug)]
pub(super) struct Field {
    pub name: String,
    pub ty: Type,
    /// How many vectors of the structure precede it.
    pub offset: u32,
}

impl Type {
    pub const FLOAT: Self = Self::Vector(Scalar::Float, 1);
    pub const INT: Self = Self::Vector(Scalar::Int, 1);
    pub const UINT: Self = Self::Vector(Scalar::Uint, 1);
    pub const BOOL: Self = Self::Vector(Scalar::Bool, 1);

    pub const fn vec(size: u8) -> Self {
        Self::Vector(Scalar::Float, size)
    }

    pub fn array(element: Type, length: Option<u32>) -> Self {
        Self::Array(Arc::new(element), length)
    }

    pub fn structure(name: &str, declared_at: Span, members: Vec<(&str, Type)>) -> Self {
        let likeness = BuildHasherDefault::<DefaultHasher>::new().hash_one((name, &members));
        let mut vectors = 0u32;
        let place = |(name, ty): (&str, Type)| {
            let offset = vectors;
            vectors = vectors.saturating_add(ty.vectors());
            Field { name: name.to_owned(), ty, offset }
        };
        let fields: Vec<_> = members.into_iter().map(place).collect();
        let types = || fields.iter().map(|field| &field.ty);
        Self::Struct(Arc::new(Structure {
            declared_at,
            name: name.to_owned(),
            vectors,
            components: types().map(Type::components).fold(0, u32::saturating_add),
            depth: 1 + types().map(Type::depth).max().unwrap_or(0),
            has_sampler: types().any(Type::has_sampler),
            positions: fields.iter().map(|field| field.name.clone()).zip(0..).collect(),
            likeness,
            wrapped: if let [only] = &fields[..] { Some(only.ty.unwrapped().clone()) } else { None },
            fields,
        }))
    }

    /// What a scalar, vector or matrix is made of.
    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Vector(scalar, _) => Some(*scalar),
            Self::Matrix { .. } | Self::RowMatrix { .. } => Some(Scalar::Float),
            _ => None,
        }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.scalar(), Some(Scalar::Int | Scalar::Uint | Scalar::Float))
    }

    /// GLSL's form of one of Cg's matrices. Any other type stays as it is.
    pub fn by_columns(&self) -> Type {
        match *self {
            Self::RowMatrix { rows, columns } => Self::Matrix { columns, rows },
            _ => self.clone(),
        }
    }

    /// How many scalars it holds.
    pub fn components(&self) -> u32 {
        match self {
            Self::Vector(_, size) => (*size).into(),
            Self::Matrix { columns, rows } | Self::RowMatrix { rows, columns } => (columns * rows).into(),
            Self::Array(element, length) => element.components().saturating_mul(length.unwrap_or(0)),
            Self::Struct(structure) => structure.components,
            _ => 0,
        }
    }

    /// What indexing gives, and how many of those there are.
    pub fn element(&self) -> Option<(Type, Option<u32>)> {
        match self {
            &Self::Vector(scalar, size @ 2..) => Some((Self::Vector(scalar, 1), Some(size.into()))),
            &Self::Matrix { columns, rows } => Some((Self::vec(rows), Some(columns.into()))),
            &Self::RowMatrix { rows, columns } => Some((Self::vec(columns), Some(rows.into()))),
            Self::Array(element, length) => Some((Type::clone(element), *length)),
            _ => None,
        }
    }

    /// The length of the flat form.
    pub fn vectors(&self) -> u32 {
        match self {
            Self::Void => 0,
            Self::Vector(..) | Self::Sampler(_) => 1,
            Self::Matrix { columns, .. } => (*columns).into(),
            Self::RowMatrix { rows, .. } => (*rows).into(),
            Self::Struct(structure) => structure.vectors,
            Self::Array(element, length) => element.vectors().saturating_mul(length.unwrap_or(0)),
        }
    }

    /// The type without the structures of one field and arrays of one element around it. Its flat form is the same.
    fn unwrapped(&self) -> &Type {
        match self {
            Self::Struct(structure) => structure.wrapped.as_ref().unwrap_or(self),
            Self::Array(element, Some(1)) => element.unwrapped(),
            _ => self,
        }
    }

    /// The types of the flat form. A sampler is an integer: the slot of its uniform.
    pub fn flatten(&self) -> Vec<ir::Type> {
        let mut flat = Vec::with_capacity(self.vectors() as usize);
        self.flatten_into(&mut flat);
        flat
    }

    fn flatten_into(&self, flat: &mut Vec<ir::Type>) {
        match self.unwrapped() {
            Self::Void => {}
            &Self::Vector(scalar, size) => flat.push(ir::Type::new(scalar.stored_as(), size)),
            &Self::Matrix { columns, rows } => {
                flat.extend((0..columns).map(|_| ir::Type::new(ir::Scalar::Float, rows)))
            }
            &Self::RowMatrix { rows, columns } => {
                flat.extend((0..rows).map(|_| ir::Type::new(ir::Scalar::Float, columns)))
            }
            Self::Sampler(_) => flat.push(ir::Type::INT),
            Self::Struct(structure) => structure.fields.iter().for_each(|field| field.ty.flatten_into(flat)),
            Self::Array(element, length) => (0..length.unwrap_or(0)).for_each(|_| element.flatten_into(flat)),
        }
    }

    /// How many structures and arrays of arrays lie one within another.
    pub fn depth(&self) -> u32 {
        match self {
            Self::Struct(structure) => structure.depth,
            Self::Array(element, _) => element.depth() + u32::from(matches!(**element, Self::Array(..))),
            _ => 0,
        }
    }

    pub fn has_sampler(&self) -> bool {
        match self {
            Self::Struct(structure) => structure.has_sampler,
            Self::Array(element, _) => element.has_sampler(),
            ty => matches!(ty, Self::Sampler(_)),
        }
    }

    /// The implicit conversions of section 4.1.10.
    pub fn converts_to(&self, other: &Type) -> bool {
        matches!((self, other), (Self::Vector(Scalar::Int, from), Self::Vector(Scalar::Float, to)) if from == to)
    }

    /// Section 4.2: across shaders, structures are the same if their names and fields are.
    pub fn is_alike(&self, other: &Type) -> bool {
        match (self, other) {
            (Self::Struct(a), Self::Struct(b)) => a.likeness == b.likeness,
            (Self::Array(a, a_length), Self::Array(b, b_length)) => a_length == b_length && a.is_alike(b),
            _ => self == other,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            &Self::FLOAT => f.write_str("float"),
            &Self::INT => f.write_str("int"),
            &Self::UINT => f.write_str("uint"),
            &Self::BOOL => f.write_str("bool"),
            Self::Vector(Scalar::Float, size) => write!(f, "vec{size}"),
            Self::Vector(Scalar::Int, size) => write!(f, "ivec{size}"),
            Self::Vector(Scalar::Uint, size) => write!(f, "uvec{size}"),
            Self::Vector(Scalar::Bool, size) => write!(f, "bvec{size}"),
            Self::Matrix { columns, rows } if columns == rows => write!(f, "mat{columns}"),
            Self::Matrix { columns, rows } => write!(f, "mat{columns}x{rows}"),
            Self::RowMatrix { rows, columns } => write!(f, "float{rows}x{columns}"),
            Self::Sampler(sampler) => sampler.fmt(f),
            Self::Struct(structure) if structure.name.is_empty() => f.write_str("struct"),
            Self::Struct(structure) => f.write_str(&structure.name),
            Self::Array(element, Some(length)) => write!(f, "{element}[{length}]"),
            Self::Array(element, None) => write!(f, "{element}[]"),
        }
    }
}

/// Types with commas between them.
pub(super) fn list<'t>(types: impl Iterator<Item = &'t Type>) -> String {
    types.map(Type::to_string).collect::<Vec<_>>().join(", ")
}

/// The type of a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SamplerType {
    /// The target whose texture it reads.
    pub target: SamplerTarget,
    /// Whether its lookups are depth comparisons.
    pub shadow: bool,
    /// What its lookups give. No texture holds integers, so an integer sampler's results are undefined.
    pub texels: Scalar,
}

impl SamplerType {
    /// How the names of types and lookup functions spell each target.
    const TARGETS: [(&str, SamplerTarget); 7] = [
        ("1D", SamplerTarget::D1),
        ("2D", SamplerTarget::D2),
        ("3D", SamplerTarget::D3),
        ("Cube", SamplerTarget::Cube),
        ("2DRect", SamplerTarget::Rectangle),
        ("1DArray", SamplerTarget::D1Array),
        ("2DArray", SamplerTarget::D2Array),
    ];

    pub(super) fn new(target: &str, shadow: bool) -> Option<Self> {
        let &(_, target) = Self::TARGETS.iter().find(|(name, _)| *name == target)?;
        (!shadow || target != SamplerTarget::D3).then_some(Self { target, shadow, texels: Scalar::Float })
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        Self::TARGETS.iter().flat_map(|(name, _)| [Self::new(name, false), Self::new(name, true)]).flatten()
    }

    pub(super) fn named(keyword: &str) -> Option<Self> {
        let (prefix, target) = keyword.split_once("sampler")?;
        let sampler = Self::new(target.strip_suffix("Shadow").unwrap_or(target), target.ends_with("Shadow"))?;
        match (prefix, sampler.shadow) {
            ("", _) => Some(sampler),
            ("i", false) => Some(Self { texels: Scalar::Int, ..sampler }),
            ("u", false) => Some(Self { texels: Scalar::Uint, ..sampler }),
            _ => None,
        }
    }

    pub(super) fn is_in_es(self) -> bool {
        let has_target = matches!(self.target, SamplerTarget::D2 | SamplerTarget::D3 | SamplerTarget::Cube);
        has_target && !self.shadow && self.texels == Scalar::Float
    }

    /// The extension that provides it to a shader in `language`.
    pub(super) fn extension(self, language: &Language) -> Option<Extension> {
        match self.target {
            _ if self.texels != Scalar::Float => Some(Extension::GpuShader4),
            SamplerTarget::Cube if self.shadow => Some(Extension::GpuShader4),
            SamplerTarget::D3 if language.is_es() => Some(Extension::EsTexture3d),
            SamplerTarget::Rectangle => Some(Extension::TextureRectangle),
            target if target.is_array() && language.has(Extension::GpuShader4) => Some(Extension::GpuShader4),
            target if target.is_array() => Some(Extension::TextureArray),
            _ => None,
        }
    }
}

impl fmt::Display for SamplerType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (target, _) = Self::TARGETS.iter().find(|(_, target)| *target == self.target).ok_or(fmt::Error)?;
        let prefix = match self.texels {
            Scalar::Int => "i",
            Scalar::Uint => "u",
            Scalar::Bool | Scalar::Float => "",
        };
        write!(f, "{prefix}sampler{target}{}", if self.shadow { "Shadow" } else { "" })
    }
}
