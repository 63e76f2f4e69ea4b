//! Variables and their parts, and which of those can be assigned (sections 5.5 to 5.8).

use super::Checker;
use super::scope::Meaning;
use super::type_name::within_limit;
use crate::Stage;
use crate::glsl::builtin::{self, Operation, TEXTURE_COORDINATES};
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
        let id = self.add_variable(builtin::variable(name, self.unit.stage)?);
        self.scopes.declare_builtin(name, id);
        Some(id)
    }

    pub(super) fn resolve_variable(&mut self, name: Name<'s>) -> Result<VariableId> {
        match self.scopes.plain(name.text) {
            Some(Meaning::Variable(id)) => return Ok(*id),
            Some(Meaning::Structure(_)) => fail!(name.span, "{name} is a type, not a value"),
            Some(Meaning::Functions(_)) => fail!(name.span, "{name} is a function; call it with parentheses"),
            None => {}
        }
        if let Some(id) = self.builtin_variable(name.text) {
            return Ok(id);
        }
        for (stage, stage_name) in [(Stage::Vertex, "vertex"), (Stage::Fragment, "fragment")] {
            if builtin::variable(name.text, stage).is_some() {
                fail!(name.span, "{name} exists only in {stage_name} shaders");
            }
        }
        fail!(name.span, "{name} is not declared")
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
        self.check_whole(&target.ty, span, "assigning to")?;
        let stage = self.unit.stage;
        let variable = self.variable_mut(id);
        let name = &variable.name;
        match (variable.storage, stage) {
            (Storage::Mutable | Storage::Output, _) | (Storage::Varying, Stage::Vertex) => {}
            (Storage::Varying, _) => fail!(span, "the varying `{name}` is read-only in a fragment shader"),
            (Storage::Attribute, _) => fail!(span, "the attribute `{name}` is read-only"),
            (Storage::Uniform, _) => fail!(span, "the uniform `{name}` is read-only"),
            (Storage::Const | Storage::ReadOnly, _) => fail!(span, "`{name}` is read-only"),
        }
        let is_first = !std::mem::replace(&mut variable.usage.written, true);
        if is_first && variable.builtin.is_some() && self.unit.writes("gl_FragColor") && self.unit.writes("gl_FragData")
        {
            fail!(span, "a shader may write `gl_FragColor` or `gl_FragData`, but not both");
        }
        Ok(())
    }

    pub(super) fn index(&mut self, [base, subscript]: &[syntax::Expr<'s>; 2], span: Span) -> Result<Expr> {
        let (whole, index) = (self.expression(base)?, self.expression(subscript)?);
        let Some((ty, length)) = whole.ty.element() else {
            fail!(base.span, "only arrays, matrices and vectors can be indexed, not `{}`", whole.ty)
        };
        if index.ty != Type::INT {
            fail!(subscript.span, "an index is an `int`, not `{}`", index.ty);
        }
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
                (None, _, Type::Array(..) | Type::Matrix { .. }) => usage.indexed_at_run_time = true,
                _ => {}
            }
        }
        Ok(Expr { kind: ExprKind::Index(Box::new([whole, index])), ty })
    }

    /// An array without a size is as long as its constant indices need.
    fn index_unsized(&mut self, array: &Expr, element: &Type, index: Option<i32>, span: Span) -> Result<()> {
        let id = array.root().expect("only variables are arrays without a size");
        let variable = &mut self.unit.variables[id.0];
        let (name, is_builtin) = (&variable.name, variable.builtin.is_some());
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
            ty => fail!(name.span, "`{ty}` has no fields or components"),
        }
    }

    fn swizzle(&mut self, vector: Expr, components: Swizzle, span: Span) -> Result<Expr> {
        let scalar = vector.ty.scalar().expect("vectors have a scalar type");
        let ty = Type::Vector(scalar, components.len() as u8);
        if vector.constant().is_some() {
            return self.operation(Operation::Swizzle(components), vec![vector], ty, span);
        }
        Ok(Expr { kind: ExprKind::Swizzle(Box::new(vector), components), ty })
    }

    pub(super) fn length(&mut self, base: &syntax::Expr<'s>) -> Result<Expr> {
        let array = self.expression(base)?;
        let length = match &array.ty {
            Type::Array(_, Some(length)) => Expr::literal((*length as i32).into()),
            Type::Array(_, None) => fail!(base.span, "`length()` needs the array's size to have been declared"),
            ty => fail!(base.span, "only arrays have `length()`, not `{ty}`"),
        };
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
