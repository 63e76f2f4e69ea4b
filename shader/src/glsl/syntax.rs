//! The syntax tree: a shader as it was written, with names not yet resolved.

use super::source::Span;
use super::types::Type;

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
    pub centroid: bool,
    pub storage: Option<StorageQualifier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StorageQualifier {
    Const,
    Attribute,
    Uniform,
    Varying,
}

#[derive(Debug)]
pub(super) struct Declarator<'s> {
    pub name: Name<'s>,
    pub array: Option<Brackets<'s>>,
    pub initializer: Option<Expr<'s>>,
}

/// `[]` or `[size]`.
#[derive(Debug)]
pub(super) struct Brackets<'s> {
    pub size: Option<Box<Expr<'s>>>,
    pub span: Span,
}

#[derive(Debug)]
pub(super) struct TypeName<'s> {
    pub base: BaseType<'s>,
    pub array: Option<Brackets<'s>>,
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
    pub array: Option<Brackets<'s>>,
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
    Break(Span),
    Continue(Span),
    Discard(Span),
    Return(Span, Option<Expr<'s>>),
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
            ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Name(_) => 0,
            ExprKind::Unary(_, a) | ExprKind::Step { target: a, .. } | ExprKind::Field(a, _) | ExprKind::Length(a) => {
                a.height + 1
            }
            ExprKind::Binary(_, pair) | ExprKind::Assign(_, pair) | ExprKind::Index(pair) => above(&**pair),
            ExprKind::Select(operands) => above(&**operands),
            ExprKind::Call(callee, arguments) => {
                above(arguments.iter().chain(callee.array.as_ref().and_then(|array| array.size.as_deref())))
            }
        };
        Self { kind, span, height }
    }
}

#[derive(Debug)]
pub(super) enum ExprKind<'s> {
    Bool(bool),
    Int(i32),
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    Plus,
    Minus,
    Not,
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
