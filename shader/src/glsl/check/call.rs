//! Function calls, and the choice among overloads (section 6.1).

use super::Checker;
use super::scope::Meaning;
use crate::Stage;
use crate::glsl::builtin::{self, Implementation, Need, Operation, Overload};
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{self, Arithmetic, BaseType, Name, Passing, TypeName};
use crate::glsl::tree::{Expr, ExprKind, FunctionId, Signature};
use crate::glsl::types::{Type, list};

/// The most types that a message lists. A short argument can have a type whose name is of any length.
const ARGUMENTS_SHOWN: usize = 16;

pub(super) struct Argument {
    pub value: Expr,
    pub span: Span,
}

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn call(&mut self, callee: &TypeName<'s>, arguments: &[syntax::Expr<'s>], span: Span) -> Result<Expr> {
        let arguments = arguments
            .iter()
            .map(|argument| Ok(Argument { value: self.expression(argument)?, span: argument.span }))
            .collect::<Result<Vec<_>>>()?;
        if let (&BaseType::Named(name), None) = (&callee.base, &callee.array) {
            match self.scopes.called(name.text).cloned() {
                Some(Meaning::Functions(overloads)) => return self.call_declared(name, &overloads, arguments, span),
                Some(Meaning::Variable(_)) => fail!(name.span, "{name} is a variable here, so it cannot be called"),
                None if builtin::structure(name.text).is_none() => return self.call_builtin(name, arguments, span),
                Some(Meaning::Structure(_)) | None => {}
            }
        }
        let ty = self.type_name(callee)?;
        self.construct(ty, arguments, span)
    }

    fn call_declared(&mut self, name: Name, ids: &[FunctionId], arguments: Vec<Argument>, span: Span) -> Result<Expr> {
        let signatures: Vec<_> = ids.iter().map(|id| &self.unit.functions[id.0].signature).collect();
        let chosen = match choose(name, &signatures, &arguments) {
            Ok(chosen) => chosen,
            Err(_) if choose_builtin(name, &arguments).is_ok() => {
                self.report
                    .tolerate(name.span, format_args!("this shader's own {name} hides the built-in function"))?;
                return self.call_builtin(name, arguments, span);
            }
            Err(problem) => return Err(problem),
        };
        let signature = signatures[chosen].clone();
        let operands = self.pass(&signature, arguments)?;
        self.body.calls.push(ids[chosen]);
        Ok(Expr { kind: ExprKind::Call(ids[chosen], operands), ty: signature.result })
    }

    fn call_builtin(&mut self, name: Name, arguments: Vec<Argument>, span: Span) -> Result<Expr> {
        let Overload { signature, implementation, needs } = choose_builtin(name, &arguments)?;
        for need in needs {
            self.check_need(need, name)?;
        }
        let operands = self.pass(&signature, arguments)?;
        let ty = signature.result;
        match implementation {
            Implementation::Lookup(lookup) => Ok(Expr { kind: ExprKind::Lookup(lookup, operands), ty }),
            Implementation::Operation(operation) => {
                let result = self.operation(operation, operands, ty, span)?;
                self.folded_a_call |= result.constant().is_some();
                Ok(result)
            }
            // This product is always emitted as fixed function computes it.
            Implementation::FixedTransform => {
                let operands = ["gl_ModelViewProjectionMatrix", "gl_Vertex"].map(|name| {
                    let id = self.builtin_variable(name).expect("vertex shaders have both");
                    self.use_variable(id)
                });
                self.operation(Operation::Arithmetic(Arithmetic::Multiply), operands.into(), ty, span)
            }
        }
    }

    fn check_need(&mut self, need: Need, name: Name) -> Result<()> {
        match (need, self.unit.stage) {
            (Need::Version120, _) => self.language.require_120(self.report, name.span, name),
            (Need::Extension(extension), _) => self.language.require(extension, self.report, name.span, name),
            (Need::InFragments(extension), Stage::Fragment) => {
                self.language.require(extension, self.report, name.span, format_args!("{name} in a fragment shader"))
            }
            (Need::Stage(Stage::Vertex), Stage::Fragment) => fail!(name.span, "{name} is only for vertex shaders"),
            (Need::Stage(Stage::Fragment), Stage::Vertex) => {
                fail!(name.span, "{name} with these arguments is only for fragment shaders")
            }
            (Need::Stage(_) | Need::InFragments(_), _) => Ok(()),
        }
    }

    fn pass(&mut self, signature: &Signature, arguments: Vec<Argument>) -> Result<Vec<Expr>> {
        let pass = |((passing, ty), Argument { value, span }): (&(Passing, Type), _)| {
            if !passing.copies_out() {
                return self.convert(value, ty, span);
            }
            self.assign_to(&value, span)?;
            if value.ty != *ty {
                self.check_conversion(ty, &value.ty, span)?;
            }
            Ok(value)
        };
        signature.parameters.iter().zip(arguments).map(pass).collect()
    }
}

fn choose_builtin(name: Name, arguments: &[Argument]) -> Result<Overload> {
    let mut overloads = builtin::overloads(name.text);
    if overloads.is_empty() {
        fail!(name.span, "no function called {name} is declared before this");
    }
    let signatures: Vec<_> = overloads.iter().map(|overload| &overload.signature).collect();
    let chosen = choose(name, &signatures, arguments)?;
    Ok(overloads.swap_remove(chosen))
}

/// An exact match wins. Failing that, there must be just one signature that conversions reach.
fn choose(name: Name, signatures: &[&Signature], arguments: &[Argument]) -> Result<usize> {
    let given = || arguments.iter().map(|argument| &argument.value.ty);
    if let Some(exact) = signatures.iter().position(|signature| signature.types().eq(given())) {
        return Ok(exact);
    }
    let accepts = |((passing, wanted), given): (&(Passing, Type), &Type)| match passing {
        _ if given == wanted => true,
        Passing::In | Passing::ConstIn => given.converts_to(wanted),
        Passing::Out => wanted.converts_to(given),
        Passing::InOut => false,
    };
    let is_reachable = |&at: &usize| {
        let parameters = &signatures[at].parameters;
        parameters.len() == arguments.len() && parameters.iter().zip(given()).all(accepts)
    };
    let spell = |at: usize| format!("({})", list(signatures[at].types()));
    match (0..signatures.len()).filter(is_reachable).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => {
            let known: Vec<_> = (0..signatures.len()).map(spell).collect();
            let more = if arguments.len() > ARGUMENTS_SHOWN { ", ..." } else { "" };
            let shown = list(given().take(ARGUMENTS_SHOWN));
            fail!(name.span, "{name} does not take ({shown}{more}); it takes {}", known.join(" or "))
        }
        [a, b, ..] => fail!(name.span, "this call of {name} could mean {} or {}", spell(a), spell(b)),
    }
}
