//! Variables and their parts, and which of those can be assigned (sections 5.5 to 5.8).

use super::Checker;
use super::scope::Meaning;
use super::type_name::within_limit;
use crate::Stage;
use crate::glsl::builtin::{self, BuiltinVariable, MatrixElement, Operation, TEXTURE_COORDINATES};
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{self, Name};
use crate::glsl::tree::{Expr, ExprKind, Initializer, Storage, Swizzle, VariableId};
use crate::glsl::types::Type;

impl<'s> Checker<'s, '_, '_> {
    /// The built-in variable of this name, if this stage and version have one.
    pub(super) fn builtin_variable(&mut self, name: &'s str) -> Option<VariableId> {
        if !name.starts_with("gl_") {
            return None;
        }
        if let Some(&Meaning::Variable(id)) = self.scopes.plain(name) {
            return Some(id);
        }
        let id = self.add_variable(builtin::variable(name, self.unit.stage, &self.language)?);
        self.scopes.declare_builtin(name, id);
        Some(id)
    }

    pub(super) fn resolve_variable(&mut self, name: Name<'s>) -> Result<VariableId> {
        let id = self.find_variable(name)?;
        if let Some(extension) =
            builtin::extension_of(name.text).filter(|_| self.unit.variables[id.0].builtin.is_some())
        {
            self.language.require(extension, self.report, name.span, name)?;
        }
        Ok(id)
    }

    fn find_variable(&mut self, name: Name<'s>) -> Result<VariableId> {
        match self.scopes.plain(name.text) {
            Some(Meaning::Variable(id)) => return Ok(*id),
            Some(Meaning::Type(_)) => fail!(name.span, "{name} is a type, not a value"),
            Some(Meaning::Functions(_)) => fail!(name.span, "{name} is a function; call it with parentheses"),
            None => {}
        }
        if let Some(id) = self.builtin_variable(name.text) {
            return Ok(id);
        }
        let (other_stage, stage_name) = match self.unit.stage {
            Stage::Vertex => (Stage::Fragment, "fragment"),
            Stage::Fragment => (Stage::Vertex, "vertex"),
        };
        let Some(variable) = builtin::variable(name.text, other_stage, &self.language) else {
            fail!(name.span, "{name} is not declared")
        };
        let message = format!("{name} exists only in {stage_name} shaders");
        if let Some(color) = builtin::interpolated_color(name.text) {
            self.report.tolerate(name.span, format_args!("{message}; read `{color}`"))?;
            return self.resolve_variable(Name { text: color, ..name });
        }
        self.wrong_stage(name.span, message)?;
        Ok(self.add_variable(variable))
    }

    pub(super) fn use_variable(&mut self, id: VariableId) -> Expr {
        let variable = &mut self.unit.variables[id.0];
        variable.usage.named = true;
        variable.usage.whole_uses += 1;
        let ty = variable.ty.clone();
        if let (Storage::Const, Some(Initializer::Constant(value))) = (variable.storage, &variable.initializer) {
            return Expr { kind: ExprKind::Constant(value.clone()), ty };
        }
        if variable.is_global {
            self.body.globals.push(id);
        }
        Expr { kind: ExprKind::Variable(id), ty }
    }

    /// Checks that `target` is an l-value, and notes that its variable is written.
    pub(super) fn assign_to(&mut self, target: &Expr, span: Span) -> Result<()> {
        let Some(id) = target.root() else {
            let what = if target.constant().is_some() { "a constant" } else { "the result of an expression" };
            fail!(span, "{what} cannot be assigned to")
        };
        if repeats_a_component(target) {
            fail!(span, "a swizzle that repeats a component cannot be assigned to");
        }

        let variable = &mut self.unit.variables[id.0];
        let name = &variable.name;
        let read_only = match (variable.storage, self.unit.stage) {
            (Storage::Mutable | Storage::Output, _) | (Storage::Varying, Stage::Vertex) => None,
            (Storage::Varying, _) => Some(format!("the varying `{name}` is read-only in a fragment shader")),
            (Storage::Attribute, _) => Some(format!("the attribute `{name}` is read-only")),
            (Storage::Uniform, _) => Some(format!("the uniform `{name}` is read-only")),
            (Storage::ReadOnly, _) if variable.builtin.is_some() => Some(format!("`{name}` is read-only")),
            (Storage::Const | Storage::ReadOnly, _) => fail!(span, "`{name}` is read-only"),
        };
        if let Some(message) = read_only {
            variable.usage.overwritten = true;
            return self.report.tolerate(span, message);
        }
        let was_written = std::mem::replace(&mut variable.usage.written, true);
        let is_color = matches!(variable.builtin, Some(BuiltinVariable::FragColor | BuiltinVariable::FragData));
        if is_color
            && !was_written
            && self.unit.stage == Stage::Fragment
            && self.unit.writes("gl_FragColor")
            && self.unit.writes("gl_FragData")
        {
            self.report.tolerate(span, "a shader may write `gl_FragColor` or `gl_FragData`, but not both")?;
        }
        Ok(())
    }

    pub(super) fn index(&mut self, [base, subscript]: &[syntax::Expr<'s>; 2], span: Span) -> Result<Expr> {
        let whole = self.expression(base)?;
        let index = self.expression(subscript)?;
        let Some((ty, length)) = whole.ty.element() else {
            fail!(base.span, "only arrays, matrices and vectors can be indexed, not `{}`", whole.ty)
        };
        let index = self.integer_operand(index, "an index", subscript.span)?;
        match (index.integer(), length) {
            (Some(at), _) if at < 0 => fail!(subscript.span, "the index {at} is negative"),
            (Some(at), Some(length)) if at as u32 >= length => {
                fail!(subscript.span, "the index {at} is past the end of `{}`", whole.ty)
            }
            (Some(at), Some(_)) if whole.constant().is_some() => {
                return match whole.ty {
                    Type::Vector(..) => self.swizzle(whole, [at as u8].into_iter().collect(), span),
                    _ => self.part(whole, at as u32 * ty.vectors(), ty, span),
                };
            }
            (_, None) => self.index_unsized(&whole, &ty, index.integer(), subscript.span)?,
            _ => {}
        }
        if let Some(id) = whole.root() {
            let usage = &mut self.variable_mut(id).usage;
            match (index.integer(), &whole.kind, &whole.ty) {
                (Some(at), ExprKind::Variable(_), Type::Array(..)) => {
                    usage.whole_uses -= 1;
                    usage.implied_length = usage.implied_length.max(at as u32 + 1);
                }
                (None, _, Type::Array(..) | Type::Matrix { .. } | Type::RowMatrix { .. }) => {
                    usage.indexed_at_run_time = true
                }
                _ => {}
            }
        }
        Ok(Expr { kind: ExprKind::Index(Box::new([whole, index])), ty })
    }

    /// An array without a size is as long as its constant indices need.
    fn index_unsized(&mut self, array: &Expr, element: &Type, index: Option<i32>, span: Span) -> Result<()> {
        let id = array.root().expect("only variables are arrays without a size");
        let variable = &mut self.unit.variables[id.0];
        let name = &variable.name;
        let is_builtin = variable.builtin.is_some();
        let length = match index {
            Some(at) if is_builtin && at as u32 >= TEXTURE_COORDINATES => {
                fail!(span, "`{name}` has at most gl_MaxTextureCoords ({TEXTURE_COORDINATES}) elements")
            }
            Some(at) => at as u32 + 1,
            None => {
                let message = format!("`{name}` needs a declared size, for an index that is not constant");
                if !is_builtin {
                    fail!(span, "{message}");
                }
                self.report.tolerate(span, message)?;
                TEXTURE_COORDINATES
            }
        };
        within_limit(Type::array(element.clone(), Some(length)), span)?;
        variable.usage.implied_length = variable.usage.implied_length.max(length);
        Ok(())
    }

    /// The part of `whole` that starts at its vector number `offset`.
    fn part(&mut self, whole: Expr, offset: u32, ty: Type, span: Span) -> Result<Expr> {
        let Some(constant) = whole.constant() else {
            return Ok(Expr { kind: ExprKind::Field(Box::new(whole), offset), ty });
        };
        let part = &constant[offset as usize..][..ty.vectors() as usize];
        self.count_folded(part.len(), span)?;
        Ok(Expr { kind: ExprKind::Constant(part.into()), ty })
    }

    pub(super) fn field(&mut self, base: &syntax::Expr<'s>, name: Name) -> Result<Expr> {
        let whole = self.expression(base)?;
        match whole.ty.clone() {
            Type::Struct(structure) => match structure.field(name.text) {
                Some(field) => self.part(whole, field.offset, field.ty.clone(), name.span),
                None => fail!(name.span, "`{}` has no field called {name}", whole.ty),
            },
            Type::Vector(_, size) => {
                let components = components(name, &whole.ty, size)?;
                if size == 1 {
                    self.report.tolerate(name.span, format_args!("`{}` has no components to select", whole.ty))?;
                }
                self.swizzle(whole, components, name.span)
            }
            Type::Matrix { .. } | Type::RowMatrix { .. } if name.text.starts_with('_') => {
                self.matrix_swizzle(whole, name)
            }
            ty => fail!(name.span, "`{ty}` has no fields or components"),
        }
    }

    /// Cg's `m._m01`, and `m._12` which counts from 1: the element in a row and a column.
    fn matrix_swizzle(&mut self, matrix: Expr, name: Name) -> Result<Expr> {
        self.report.tolerate(name.span, format_args!("`{}` has no components to select", matrix.ty))?;
        let mut elements = Vec::new();
        for element in name.text.split('_').skip(1) {
            let (row, column) = match *element.as_bytes() {
                [b'm', row @ b'0'..=b'3', column @ b'0'..=b'3'] => (row - b'0', column - b'0'),
                [row @ b'1'..=b'4', column @ b'1'..=b'4'] => (row - b'1', column - b'1'),
                _ => fail!(name.span, "{name} names no elements of a matrix, as `_m00_m01` would"),
            };
            elements.push(match matrix.ty {
                Type::Matrix { columns, rows } if row < rows && column < columns => {
                    MatrixElement { vector: column, component: row }
                }
                Type::RowMatrix { rows, columns } if row < rows && column < columns => {
                    MatrixElement { vector: row, component: column }
                }
                _ => fail!(name.span, "{name} names an element that `{}` lacks", matrix.ty),
            });
        }
        if elements.len() > 4 {
            fail!(name.span, "a swizzle has at most four components");
        }
        let first = elements[0].vector;
        if elements.iter().any(|element| element.vector != first) {
            let ty = Type::vec(elements.len() as u8);
            return self.operation(Operation::MatrixSwizzle(elements), vec![matrix], ty, name.span);
        }
        // Within one vector it is an ordinary swizzle, which can be assigned to.
        let (vector_type, _) = matrix.ty.element().expect("a matrix has vectors");
        let vector = self.part(matrix, first.into(), vector_type, name.span)?;
        self.swizzle(vector, elements.iter().map(|element| element.component).collect(), name.span)
    }

    pub(super) fn swizzle(&mut self, vector: Expr, components: Swizzle, span: Span) -> Result<Expr> {
        let scalar = vector.ty.scalar().expect("vectors have a scalar type");
        let ty = Type::Vector(scalar, components.len() as u8);
        if vector.constant().is_some() {
            return self.operation(Operation::Swizzle(components), vec![vector], ty, span);
        }
        Ok(Expr { kind: ExprKind::Swizzle(Box::new(vector), components), ty })
    }

    pub(super) fn length(&mut self, base: &syntax::Expr<'s>) -> Result<Expr> {
        let array = self.expression(base)?;
        let length = match array.ty.element() {
            Some((_, Some(length))) => Expr::literal((length as i32).into()),
            Some((_, None)) => fail!(base.span, "`length()` needs the array's size to have been declared"),
            None => fail!(base.span, "only arrays have `length()`, not `{}`", array.ty),
        };
        if !matches!(array.ty, Type::Array(..)) {
            self.report.tolerate(base.span, format_args!("only arrays have `length()`, not `{}`", array.ty))?;
        }
        if array.root().is_some() || array.constant().is_some() {
            return Ok(length);
        }
        // The expression that makes the array may have side effects.
        Ok(Expr { kind: ExprKind::Sequence(Box::new([array, length])), ty: Type::INT })
    }
}

fn components(name: Name, ty: &Type, size: u8) -> Result<Swizzle> {
    let in_set = |set: &str| name.text.chars().map(|letter| Some(set.find(letter)? as u8)).collect::<Option<Vec<_>>>();
    let Some(components) = ["xyzw", "rgba", "stpq"].into_iter().find_map(in_set) else {
        fail!(name.span, "{name} is no swizzle: its letters must all come from one of `xyzw`, `rgba` and `stpq`")
    };
    match Swizzle::try_from(&components[..]) {
        Ok(swizzle) if swizzle.iter().all(|&component| component < size) => Ok(swizzle),
        Ok(_) => fail!(name.span, "{name} names a component that `{ty}` lacks"),
        Err(_) => fail!(name.span, "a swizzle has at most four components"),
    }
}

fn repeats_a_component(target: &Expr) -> bool {
    match &target.kind {
        ExprKind::Swizzle(base, components) => {
            (1..components.len()).any(|at| components[..at].contains(&components[at])) || repeats_a_component(base)
        }
        ExprKind::Index(operands) => repeats_a_component(&operands[0]),
        _ => false,
    }
}
