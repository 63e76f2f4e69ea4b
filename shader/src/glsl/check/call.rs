//! Function calls (section 6.1).

use super::Checker;
use super::overload::{call_cost, choose, spell_arguments};
use super::scope::Meaning;
use crate::Stage;
use crate::glsl::builtin::{self, Implementation, Math, Need, Operation, Overload};
use crate::glsl::language::Extension;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{self, Arithmetic, BaseType, Name, Passing, TypeName};
use crate::glsl::tree::{Expr, ExprKind, FunctionId, Signature};
use crate::glsl::types::Type;

/// A checked argument or operand, and where it was written.
pub(super) struct Argument {
    pub value: Expr,
    pub span: Span,
}

/// A function that a call could mean.
enum Callee {
    Declared(FunctionId),
    Builtin(Overload),
    /// From Cg or a later version.
    Borrowed(Overload),
}

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn argument(&mut self, expression: &syntax::Expr<'s>) -> Result<Argument> {
        Ok(Argument { value: self.expression(expression)?, span: expression.span })
    }

    pub(super) fn call(&mut self, callee: &TypeName<'s>, arguments: &[syntax::Expr<'s>], span: Span) -> Result<Expr> {
        let arguments = arguments.iter().map(|argument| self.argument(argument)).collect::<Result<Vec<_>>>()?;
        if let (&BaseType::Named(name), []) = (&callee.base, &callee.dimensions[..]) {
            let is_type = builtin::structure(name.text).or_else(|| builtin::borrowed_type(name.text)).is_some();
            match self.scopes.called(name.text) {
                Some(Meaning::Functions(_)) => return self.call_function(name, arguments, span),
                Some(Meaning::Variable(_)) => {
                    self.report
                        .tolerate(name.span, format_args!("{name} is a variable here, so it cannot be called"))?;
                    return self.call_function(name, arguments, span);
                }
                None if !is_type => return self.call_function(name, arguments, span),
                Some(Meaning::Type(_)) | None => {}
            }
        }
        let ty = self.type_name(callee)?;
        self.construct(ty, arguments, span)
    }

    fn call_function(&mut self, name: Name, arguments: Vec<Argument>, span: Span) -> Result<Expr> {
        let declared = self.scopes.functions(name.text);
        if name.text == "mul" && self.means_product(name, &declared, &arguments) {
            return self.mul(name, arguments, span);
        }
        match self.resolve_call(name, &declared, &arguments)? {
            Callee::Declared(id) => self.call_declared(id, arguments),
            Callee::Builtin(overload) | Callee::Borrowed(overload) => {
                self.call_builtin(name, overload, arguments, span)
            }
        }
    }

    fn resolve_call(&mut self, name: Name, declared: &[FunctionId], arguments: &[Argument]) -> Result<Callee> {
        // A shader's own functions hide the built-in ones of their name, but in GLSL ES they only add to them.
        let hides_builtins = !declared.is_empty() && !self.language.is_es();
        let builtins = || builtin::overloads_in(&self.language, name.text).into_iter().map(Callee::Builtin);
        let mut candidates: Vec<_> = declared.iter().copied().map(Callee::Declared).collect();
        if !hides_builtins {
            candidates.extend(builtins());
        }
        let refusal = match choose(name, &self.signatures(&candidates), arguments) {
            Ok(chosen) if declared.is_empty() => {
                let legal = candidates.swap_remove(chosen);
                return self.prefer_integers(name, legal, arguments);
            }
            Ok(chosen) => return Ok(candidates.swap_remove(chosen)),
            Err(refusal) => refusal,
        };

        if hides_builtins {
            candidates.extend(builtins());
        }
        candidates.extend(builtin::borrowed_overloads(name.text).into_iter().map(Callee::Borrowed));
        let cost = |(at, callee)| Some((self.cost(callee, arguments)?, at));
        let Some((_, cheapest)) = candidates.iter().enumerate().filter_map(cost).min() else {
            // This lists the borrowed overloads too.
            return Err(choose(name, &self.signatures(&candidates), arguments).err().unwrap_or(refusal));
        };
        let callee = candidates.swap_remove(cheapest);
        match callee {
            Callee::Borrowed(_) => self.tolerate_borrowed(name, arguments)?,
            Callee::Builtin(_) if hides_builtins => {
                self.report
                    .tolerate(name.span, format_args!("this shader's own {name} hides the built-in function"))?;
            }
            _ => self.report.tolerate(name.span, refusal.message())?,
        }
        Ok(callee)
    }

    /// In GLSL 1.20, `max(i, 1)` converts its ints and gives a float. NVIDIA and Mesa give an int, and a shader that is
    /// being read leniently has already shown that it was written for them and not to the specification.
    fn prefer_integers(&mut self, name: Name, legal: Callee, arguments: &[Argument]) -> Result<Callee> {
        if !self.report.is_lenient() || self.cost(&legal, arguments) == Some(0) {
            return Ok(legal);
        }
        let mut borrowed = builtin::borrowed_overloads(name.text).into_iter().map(Callee::Borrowed);
        let Some(exact) = borrowed.find(|callee| self.cost(callee, arguments) == Some(0)) else {
            return Ok(legal);
        };
        self.tolerate_borrowed(name, arguments)?;
        Ok(exact)
    }

    fn tolerate_borrowed(&mut self, name: Name, arguments: &[Argument]) -> Result<()> {
        let message =
            format_args!("`{}{}` is not a function of this version of GLSL", name.text, spell_arguments(arguments));
        self.report.tolerate(name.span, message)
    }

    fn signature<'c>(&'c self, callee: &'c Callee) -> &'c Signature {
        match callee {
            Callee::Declared(id) => &self.unit.functions[id.0].signature,
            Callee::Builtin(overload) | Callee::Borrowed(overload) => &overload.signature,
        }
    }

    fn signatures<'c>(&'c self, callees: &'c [Callee]) -> Vec<&'c Signature> {
        callees.iter().map(|callee| self.signature(callee)).collect()
    }

    /// How far the arguments are from what a function takes, or `None` if even the lenient dialect cannot call it.
    fn cost(&self, callee: &Callee, arguments: &[Argument]) -> Option<u32> {
        let signature = self.signature(callee);
        let has_default =
            |position| matches!(callee, &Callee::Declared(id) if self.defaults.contains_key(&(id, position)));
        let parameters = signature.parameters.len();
        if arguments.len() > parameters || !(arguments.len()..parameters).all(has_default) {
            return None;
        }
        call_cost(signature, arguments)
    }

    /// Whether a call of `mul` is Cg's. If the shader has its own, that takes every call that GLSL gives it, and
    /// every call without a matrix.
    fn means_product(&self, name: Name, declared: &[FunctionId], arguments: &[Argument]) -> bool {
        let types = || arguments.iter().map(|argument| argument.value.ty.by_columns());
        let own: Vec<_> = declared.iter().map(|id| &self.unit.functions[id.0].signature).collect();
        let has_matrix = types().any(|ty| matches!(ty, Type::Matrix { .. }));
        let is_product = arguments.len() == 2 && types().all(|ty| ty.is_numeric());
        is_product && (own.is_empty() || (has_matrix && choose(name, &own, arguments).is_err()))
    }

    /// Cg's `mul` is GLSL's `*`, except that two vectors give their dot product.
    fn mul(&mut self, name: Name, arguments: Vec<Argument>, span: Span) -> Result<Expr> {
        self.tolerate_borrowed(name, &arguments)?;
        let Ok([left, right]) = <[Argument; 2]>::try_from(arguments) else { fail!(span, "{name} takes two arguments") };
        let (&Type::Vector(_, a @ 2..), &Type::Vector(_, b @ 2..)) = (&left.value.ty, &right.value.ty) else {
            return self.arithmetic(Arithmetic::Multiply, [left, right], span);
        };
        let ty = Type::vec(a.min(b));
        let operands = vec![self.convert(left.value, &ty, left.span)?, self.convert(right.value, &ty, right.span)?];
        self.operation(Operation::Math(Math::Dot), operands, Type::FLOAT, span)
    }

    fn call_declared(&mut self, id: FunctionId, arguments: Vec<Argument>) -> Result<Expr> {
        let signature = self.unit.functions[id.0].signature.clone();
        let mut operands = self.pass(&signature, arguments)?;
        for (position, ty) in signature.types().enumerate().skip(operands.len()) {
            operands.push(Expr { kind: ExprKind::Constant(self.defaults[&(id, position)].clone()), ty: ty.clone() });
        }
        self.body.calls.push(id);
        Ok(Expr { kind: ExprKind::Call(id, operands), ty: signature.result })
    }

    fn call_builtin(&mut self, name: Name, overload: Overload, arguments: Vec<Argument>, span: Span) -> Result<Expr> {
        let Overload { signature, implementation, needs } = overload;
        for need in needs {
            self.check_need(need, name)?;
        }
        let mut operands = self.pass(&signature, arguments)?;
        let ty = signature.result;
        match implementation {
            Implementation::Lookup(lookup) => {
                if lookup.offset_argument().is_some_and(|at| operands[at].constant().is_none()) {
                    self.report.tolerate(span, "a texel offset must be a constant expression")?;
                }
                Ok(Expr { kind: ExprKind::Lookup(lookup, operands), ty })
            }
            Implementation::Split(function) => Ok(Expr { kind: ExprKind::Split(function, operands), ty }),
            Implementation::Clip => Ok(Expr { kind: ExprKind::Clip(Box::new(operands.remove(0))), ty }),
            Implementation::Operation(operation) => {
                let result = self.operation(operation, operands, ty, span)?;
                self.folded_a_call |= result.constant().is_some();
                Ok(result)
            }
            // This product is always emitted as fixed function computes it.
            Implementation::FixedTransform => {
                let mut operands = Vec::new();
                for text in ["gl_ModelViewProjectionMatrix", "gl_Vertex"] {
                    // Only a fragment shader lacks one, in a function that will never be linked.
                    let Some(id) = self.builtin_variable(text).filter(|_| self.unit.stage == Stage::Vertex) else {
                        return self.zero(&ty, span);
                    };
                    operands.push(self.use_variable(id));
                }
                self.operation(Operation::Arithmetic(Arithmetic::Multiply), operands, ty, span)
            }
        }
    }

    fn check_need(&mut self, need: Need, name: Name) -> Result<()> {
        match (need, self.unit.stage) {
            (Need::Version120, _) => self.language.require_120(self.report, name.span, name),
            (Need::Extension(extension), _) => self.language.require(extension, self.report, name.span, name),
            // EXT_gpu_shader4 lifts the same restriction.
            (Need::InFragments(_), _) if self.language.has(Extension::GpuShader4) => Ok(()),
            (Need::InFragments(extension), Stage::Fragment) => {
                self.language.require(extension, self.report, name.span, format_args!("{name} in a fragment shader"))
            }
            (Need::Stage(Stage::Vertex), Stage::Fragment) => {
                self.wrong_stage(name.span, format!("{name} is only for vertex shaders"))
            }
            (Need::Stage(Stage::Fragment), Stage::Vertex) => {
                self.wrong_stage(name.span, format!("{name} is only for fragment shaders"))
            }
            (Need::Bias, Stage::Vertex) => {
                self.report.tolerate(name.span, format_args!("{name} with a bias is only for fragment shaders"))
            }
            (Need::Stage(_) | Need::InFragments(_) | Need::Bias, _) => Ok(()),
        }
    }

    fn pass(&mut self, signature: &Signature, arguments: Vec<Argument>) -> Result<Vec<Expr>> {
        let pass = |((passing, ty), Argument { value, span }): (&(Passing, Type), _)| {
            if !passing.copies_out() {
                return self.convert(value, ty, span);
            }
            self.assign_to(&value, span)?;
            self.check_passed_out(&value.ty, span)?;
            let target = match (&value.ty, ty) {
                (Type::Vector(_, size), &Type::Vector(_, needed @ 2..)) if *size > needed => {
                    self.swizzle(value, (0..needed).collect(), span)?
                }
                _ => value,
            };
            self.check_conversion(ty, &target.ty, span)?;
            Ok(target)
        };
        signature.parameters.iter().zip(arguments).map(pass).collect()
    }
}
