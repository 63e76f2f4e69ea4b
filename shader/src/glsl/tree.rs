//! A checked shader: every name resolved, every conversion explicit, every constant expression folded.

use std::sync::Arc;

use super::builtin::{BuiltinVariable, Lookup, Operation, Split};
use super::language::Language;
use super::syntax::{Arithmetic, Interpolation, Passing, Precision};
use super::types::Type;
use crate::ir::{Literal, Scalar, Unary};
use crate::{FragCoordConventions, Stage};

/// A compilation unit.
#[derive(Debug)]
pub(super) struct Unit {
    pub stage: Stage,
    pub language: Language,
    /// Globals, locals and parameters alike.
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    /// Initializes the globals whose initializers are not constant. It runs before `main`.
    pub prologue: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct VariableId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FunctionId(pub usize);

impl Unit {
    pub fn new(stage: Stage, language: Language) -> Self {
        Self { stage, language, variables: Vec::new(), functions: Vec::new(), prologue: Body::default() }
    }

    /// Whether any statement assigns to a built-in variable, reachable or not (section 7.2).
    pub fn writes(&self, name: &str) -> bool {
        self.variables.iter().any(|variable| variable.usage.written && variable.name == name)
    }
}

/// The value of a constant expression: one literal for each vector of its type.
pub(super) type Constant = Arc<[Literal]>;

/// A literal as a uniform slot holds it: an int as its bits, and a bool as a float.
pub(super) fn as_stored(literal: Literal) -> [f32; 4] {
    if literal.ty().scalar == Scalar::Int {
        return literal.floats();
    }
    let convert = |&bits| Unary::Convert(Scalar::Float).apply(literal.ty().scalar, bits);
    Literal::new(Scalar::Float, literal.bits().iter().map(convert)).floats()
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub name: String,
    pub ty: Type,
    pub storage: Storage,
    pub builtin: Option<BuiltinVariable>,
    pub is_global: bool,
    /// `None` under `#pragma STDGL invariant(all)`, which agrees with either choice in another shader.
    pub invariant: Option<bool>,
    pub interpolation: Interpolation,
    /// The attribute or draw buffer that `layout(location = n)` asks for.
    pub location: Option<u8>,
    /// Set for `gl_FragCoord`, if the shader declares it again.
    pub conventions: Option<FragCoordConventions>,
    /// Set in GLSL ES, for the types that have one.
    pub precision: Option<Precision>,
    /// Set for an attribute that `glVertexAttribIPointer` and its like supply. The lenient dialect's get floats.
    pub is_integer_attribute: bool,
    /// That of a constant or a global.
    pub initializer: Option<Initializer>,
    pub usage: Usage,
}

impl Variable {
    pub fn new(name: &str, ty: Type, storage: Storage) -> Self {
        Self {
            name: name.to_owned(),
            ty,
            storage,
            builtin: None,
            is_global: false,
            invariant: Some(false),
            interpolation: Interpolation::Smooth,
            location: None,
            conventions: None,
            precision: None,
            is_integer_attribute: false,
            initializer: None,
            usage: Usage::default(),
        }
    }

    /// Its type, where an array without a size is as long as its indices need. So is a uniform array whose other
    /// elements nothing can read (OpenGL 2.1, section 2.15.3).
    pub fn settled_type(&self) -> Type {
        let is_plain_uniform = self.storage == Storage::Uniform && self.initializer.is_none();
        match &self.ty {
            Type::Array(element, length) if length.is_none() || (is_plain_uniform && self.usage.whole_uses == 0) => {
                Type::Array(element.clone(), Some(self.usage.implied_length.max(1)))
            }
            ty => ty.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    /// An ordinary variable or parameter.
    Mutable,
    /// A `const` parameter, or a built-in input such as `gl_FragCoord`.
    ReadOnly,
    Const,
    Attribute,
    Uniform,
    Varying,
    /// An output that is no varying, such as `gl_Position` or a fragment shader's own `out` variable.
    Output,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Initializer {
    Constant(Constant),
    /// The unit's prologue assigns it.
    Computed,
}

/// What a shader's text does with a variable.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub named: bool,
    /// Whether anything but its declaration assigns to it.
    pub written: bool,
    /// Whether it is an input that the shader assigns to all the same. The stage then works on a copy of its own.
    pub overwritten: bool,
    /// Whether an array or matrix in it has an index that is not constant.
    pub indexed_at_run_time: bool,
    /// One more than the highest constant index, if it is an array.
    pub implied_length: u32,
    /// How often it is named without a constant index.
    pub whole_uses: u32,
}

impl Usage {
    pub fn merge(&mut self, other: Usage) {
        self.named |= other.named;
        self.whole_uses += other.whole_uses;
        self.written |= other.written;
        self.overwritten |= other.overwritten;
        self.indexed_at_run_time |= other.indexed_at_run_time;
        self.implied_length = self.implied_length.max(other.implied_length);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Signature {
    pub parameters: Vec<(Passing, Type)>,
    pub result: Type,
}

impl Signature {
    pub fn types(&self) -> impl ExactSizeIterator<Item = &Type> {
        self.parameters.iter().map(|(_, ty)| ty)
    }

    pub fn passings(&self) -> impl Iterator<Item = Passing> {
        self.parameters.iter().map(|&(passing, _)| passing)
    }

    /// Whether two shaders' declarations agree on the types.
    pub fn is_alike(&self, other: &Signature) -> bool {
        self.parameters.len() == other.parameters.len()
            && self.result.is_alike(&other.result)
            && self.types().zip(other.types()).all(|(a, b)| a.is_alike(b))
    }
}

#[derive(Debug)]
pub(super) struct Function {
    pub name: String,
    pub signature: Signature,
    /// That of its result, in GLSL ES.
    pub precision: Option<Precision>,
    /// `None` if this unit has only a prototype.
    pub body: Option<Body>,
}

#[derive(Debug, Default)]
pub(super) struct Body {
    pub parameters: Vec<VariableId>,
    pub statements: Vec<Statement>,
    /// How many `return` statements it has.
    pub returns: usize,
    pub calls: Vec<FunctionId>,
    pub globals: Vec<VariableId>,
    /// Set, to the reason, if it uses something of the other stage's. It links only if nothing calls it.
    pub wrong_stage: Option<String>,
}

#[derive(Debug)]
pub(super) enum Statement {
    /// Brings a local variable into being.
    Declare(VariableId, Option<Expr>),
    Evaluate(Expr),
    If {
        condition: Expr,
        accept: Vec<Statement>,
        reject: Vec<Statement>,
    },
    /// Repeats `body` and then `step`, where `continue` goes, until a `break` or until `repeat_if` is false.
    Loop {
        body: Vec<Statement>,
        step: Option<Expr>,
        repeat_if: Option<Expr>,
    },
    Break,
    Continue,
    Discard,
    Return(Option<Expr>),
}

#[derive(Debug)]
pub(super) struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
}

#[derive(Debug)]
pub(super) enum ExprKind {
    Constant(Constant),
    Variable(VariableId),
    /// An array's element, a matrix's column or a vector's component.
    Index(Box<[Expr; 2]>),
    /// A field, by how many vectors of the structure precede it.
    Field(Box<Expr>, u32),
    Swizzle(Box<Expr>, Swizzle),
    Operation(Operation, Vec<Expr>),
    /// The sampler, the coordinates, and then the bias, level or gradients.
    Lookup(Lookup, Vec<Expr>),
    /// The operand, and then the `out` arguments.
    Split(Split, Vec<Expr>),
    /// Discards the fragment if any component is negative.
    Clip(Box<Expr>),
    /// `?:`, which also stands for `&&` and `||`.
    Select(Box<[Expr; 3]>),
    Sequence(Box<[Expr; 2]>),
    /// A target and a value. `x++` is `x += 1` that yields the old value. An operator works in the value's kind of
    /// scalar, so `n *= 0.5` halves an int.
    Assign {
        operator: Option<Arithmetic>,
        yields_old: bool,
        operands: Box<[Expr; 2]>,
    },
    /// The arguments of `in` parameters are already converted. Those of `out` parameters have their own types.
    Call(FunctionId, Vec<Expr>),
}

pub(super) type Swizzle = arrayvec::ArrayVec<u8, 4>;

impl Expr {
    pub fn literal(literal: Literal) -> Self {
        Self {
            ty: Type::Vector(literal.ty().scalar.into(), literal.ty().width),
            kind: ExprKind::Constant([literal].into()),
        }
    }

    pub fn assign(target: Expr, operator: Option<Arithmetic>, value: Expr) -> Self {
        let ty = target.ty.clone();
        Self { kind: ExprKind::Assign { operator, yields_old: false, operands: Box::new([target, value]) }, ty }
    }

    /// The value of an integral constant expression.
    pub fn integer(&self) -> Option<i32> {
        self.constant().filter(|_| matches!(self.ty, Type::INT | Type::UINT)).map(|constant| constant[0].ints()[0])
    }

    pub fn constant(&self) -> Option<&Constant> {
        match &self.kind {
            ExprKind::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// The variable that this is, or is a part of.
    pub fn root(&self) -> Option<VariableId> {
        match &self.kind {
            ExprKind::Variable(variable) => Some(*variable),
            ExprKind::Index(operands) => operands[0].root(),
            ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => base.root(),
            _ => None,
        }
    }
}
