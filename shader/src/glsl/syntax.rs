//! The syntax tree: a shader as it was written, with names not yet resolved.

use super::source::Span;
use super::types::Type;
use crate::FragCoordConventions;

#[derive(Clone, Copy, Debug)]
pub(super) struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

impl std::fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}`", self.text)
    }
}

#[derive(Debug)]
pub(super) enum Declaration<'s> {
    Variables(Variables<'s>),
    Function(Function<'s>),
    /// `invariant a, b;`
    Invariant(Vec<Name<'s>>),
    /// Cg's `typedef vec4 color;`
    Typedef(Variables<'s>),
    /// `precision highp float;`
    Precision(TypeName<'s>),
}

/// `uniform vec4 a, b[2];`
#[derive(Debug)]
pub(super) struct Variables<'s> {
    pub qualifiers: Qualifiers,
    pub ty: TypeName<'s>,
    pub declarators: Vec<Declarator<'s>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Qualifiers {
    pub invariant: bool,
    pub interpolation: Interpolation,
    pub storage: Option<StorageQualifier>,
    /// `layout(location = n)`.
    pub location: Option<u8>,
    /// `layout(origin_upper_left, pixel_center_integer)`.
    pub conventions: FragCoordConventions,
}

/// GLSL ES has rules for these, but they change no result: all arithmetic has 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    Low,
    Medium,
    High,
}

impl Precision {
    pub fn named(keyword: &str) -> Option<Self> {
        match keyword {
            "lowp" => Some(Self::Low),
            "mediump" => Some(Self::Medium),
            "highp" => Some(Self::High),
            _ => None,
        }
    }
}

/// How a varying gets its value within a primitive. The linker packs varyings in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Interpolation {
    #[default]
    Smooth,
    Centroid,
    NoPerspective,
    CentroidNoPerspective,
    Flat,
}

impl Interpolation {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Smooth => "smooth",
            Self::Centroid => "centroid",
            Self::NoPerspective => "noperspective",
            Self::CentroidNoPerspective => "centroid noperspective",
            Self::Flat => "flat",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StorageQualifier {
    Const,
    Attribute,
    Uniform,
    Varying,
    /// An input of the stage, as GLSL 1.30 declares it.
    In,
    /// An output of the stage.
    Out,
}

#[derive(Debug)]
pub(super) struct Declarator<'s> {
    pub name: Name<'s>,
    pub dimensions: Vec<Brackets<'s>>,
    pub initializer: Option<Initializer<'s>>,
}

#[derive(Debug)]
pub(super) enum Initializer<'s> {
    Expression(Expr<'s>),
    /// `{a, b}`, as in C. It is never empty.
    List(Vec<Initializer<'s>>, Span),
}

impl Initializer<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Expression(expression) => expression.span,
            Self::List(_, span) => *span,
        }
    }
}

/// `[]` or `[size]`.
#[derive(Debug)]
pub(super) struct Brackets<'s> {
    pub size: Option<Box<Expr<'s>>>,
    pub span: Span,
}

#[derive(Debug)]
pub(super) struct TypeName<'s> {
    /// Only GLSL ES keeps it.
    pub precision: Option<Precision>,
    pub base: BaseType<'s>,
    pub dimensions: Vec<Brackets<'s>>,
    pub span: Span,
}

#[derive(Debug)]
pub(super) enum BaseType<'s> {
    Keyword(Type),
    Named(Name<'s>),
    Struct { name: Option<Name<'s>>, members: Vec<Variables<'s>> },
}

#[derive(Debug)]
pub(super) struct Function<'s> {
    pub result: TypeName<'s>,
    pub name: Name<'s>,
    pub parameters: Vec<Parameter<'s>>,
    /// `None` for a prototype.
    pub body: Option<Vec<Statement<'s>>>,
}

#[derive(Debug)]
pub(super) struct Parameter<'s> {
    pub passing: Passing,
    pub ty: TypeName<'s>,
    pub name: Option<Name<'s>>,
    pub dimensions: Vec<Brackets<'s>>,
    /// As in Cg, the value for a call that leaves the argument out.
    pub default: Option<Expr<'s>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passing {
    In,
    ConstIn,
    Out,
    InOut,
}

impl Passing {
    pub fn copies_in(self) -> bool {
        self != Self::Out
    }

    pub fn copies_out(self) -> bool {
        matches!(self, Self::Out | Self::InOut)
    }
}

#[derive(Debug)]
pub(super) enum Statement<'s> {
    Declaration(Box<Declaration<'s>>),
    Expression(Expr<'s>),
    /// A compound statement, or with nothing in it, an empty one.
    Block(Vec<Statement<'s>>),
    If {
        condition: Expr<'s>,
        accept: Box<Statement<'s>>,
        reject: Option<Box<Statement<'s>>>,
    },
    /// A `for` loop, or a `while` loop as one with only a condition.
    For(Box<For<'s>>),
    DoWhile {
        body: Box<Statement<'s>>,
        condition: Expr<'s>,
    },
    Switch {
        selector: Expr<'s>,
        cases: Vec<Case<'s>>,
    },
    Break(Span),
    Continue(Span),
    Discard(Span),
    Return(Span, Option<Expr<'s>>),
}

/// A label in a `switch`, and the statements up to the next one.
#[derive(Debug)]
pub(super) struct Case<'s> {
    /// `None` for `default`.
    pub label: Option<Expr<'s>>,
    pub span: Span,
    pub statements: Vec<Statement<'s>>,
}

#[derive(Debug)]
pub(super) struct For<'s> {
    pub start: Option<Statement<'s>>,
    pub condition: Option<Condition<'s>>,
    pub step: Option<Expr<'s>>,
    pub body: Statement<'s>,
}

#[derive(Debug)]
pub(super) enum Condition<'s> {
    Expression(Expr<'s>),
    /// One variable, with an initializer.
    Declaration(Variables<'s>),
}

#[derive(Debug)]
pub(super) struct Expr<'s> {
    pub kind: ExprKind<'s>,
    pub span: Span,
    /// The levels of the tree below it. Every later pass recurses that deep.
    pub height: u32,
}

impl<'s> Expr<'s> {
    pub fn new(kind: ExprKind<'s>, span: Span) -> Self {
        fn above<'e, 's: 'e>(operands: impl IntoIterator<Item = &'e Expr<'s>>) -> u32 {
            operands.into_iter().map(|operand| operand.height + 1).max().unwrap_or(0)
        }
        let height = match &kind {
            ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Uint(_) | ExprKind::Float(_) | ExprKind::Name(_) => 0,
            ExprKind::Unary(_, a)
            | ExprKind::Step { target: a, .. }
            | ExprKind::Field(a, _)
            | ExprKind::Length(a)
            | ExprKind::Cast(_, a) => a.height + 1,
            ExprKind::Binary(_, pair) | ExprKind::Assign(_, pair) | ExprKind::Index(pair) => above(&**pair),
            ExprKind::Select(operands) => above(&**operands),
            ExprKind::Call(callee, arguments) => {
                above(arguments.iter().chain(callee.dimensions.iter().filter_map(|brackets| brackets.size.as_deref())))
            }
        };
        Self { kind, span, height }
    }
}

#[derive(Debug)]
pub(super) enum ExprKind<'s> {
    Bool(bool),
    Int(i32),
    Uint(u32),
    Float(f32),
    Name(Name<'s>),
    Unary(Unary, Box<Expr<'s>>),
    Binary(Binary, Box<[Expr<'s>; 2]>),
    /// `=`, or with an operator, `+=` and its like.
    Assign(Option<Arithmetic>, Box<[Expr<'s>; 2]>),
    /// `++` or `--`.
    Step {
        operator: Arithmetic,
        postfix: bool,
        target: Box<Expr<'s>>,
    },
    Select(Box<[Expr<'s>; 3]>),
    Index(Box<[Expr<'s>; 2]>),
    /// A structure's field or a vector's components.
    Field(Box<Expr<'s>>, Name<'s>),
    Length(Box<Expr<'s>>),
    /// A function call or a constructor.
    Call(Box<TypeName<'s>>, Vec<Expr<'s>>),
    /// `(float) x`. The type is one word.
    Cast(Box<TypeName<'s>>, Box<Expr<'s>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    Plus,
    Minus,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Arithmetic(Arithmetic),
    Compare(Comparison),
    And,
    Or,
    Xor,
    Sequence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
}

impl Arithmetic {
    pub const ALL: [Self; 10] = [
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::Remainder,
        Self::BitAnd,
        Self::BitOr,
        Self::BitXor,
        Self::ShiftLeft,
        Self::ShiftRight,
    ];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
        }
    }

    /// Whether section 5.1 lists it only to keep it for later versions.
    pub fn is_reserved(self) -> bool {
        !matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::BitAnd | Self::BitOr | Self::BitXor)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
}
