//! The choice among overloads: by section 6.1, or where that finds none, as Cg would choose.

use super::call::Argument;
use super::conversion::conversion_cost;
use crate::glsl::report::{Result, fail};
use crate::glsl::syntax::{Name, Passing};
use crate::glsl::tree::Signature;
use crate::glsl::types::{Type, list};

/// The most types that a message lists. A short argument can have a type whose name is of any length.
const ARGUMENTS_SHOWN: usize = 16;

/// An exact match wins. Failing that, there must be just one signature that conversions reach.
pub(super) fn choose(name: Name, signatures: &[&Signature], arguments: &[Argument]) -> Result<usize> {
    if signatures.is_empty() {
        fail!(name.span, "no function called {name} is declared before this");
    }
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
            fail!(name.span, "{name} does not take {}; it takes {}", spell_arguments(arguments), known.join(" or "))
        }
        [a, b, ..] => fail!(name.span, "this call of {name} could mean {} or {}", spell(a), spell(b)),
    }
}

/// The arguments' types, in parentheses.
pub(super) fn spell_arguments(arguments: &[Argument]) -> String {
    let shown = list(arguments.iter().map(|argument| &argument.value.ty).take(ARGUMENTS_SHOWN));
    let more = if arguments.len() > ARGUMENTS_SHOWN { ", ..." } else { "" };
    format!("({shown}{more})")
}

/// How much the lenient conversions would change the arguments, if they can be passed to the first parameters at all.
pub(super) fn call_cost(signature: &Signature, arguments: &[Argument]) -> Option<u32> {
    let cost = |((passing, wanted), argument): (&(Passing, Type), &Argument)| {
        let given = &argument.value.ty;
        match (passing, given, wanted) {
            (Passing::In | Passing::ConstIn, ..) => conversion_cost(given, wanted),
            _ if given == wanted => Some(0),
            // A longer vector lends its first components.
            (_, Type::Vector(_, size), Type::Vector(_, needed @ 2..)) if size >= needed => {
                conversion_cost(given, wanted)
            }
            (Passing::Out, Type::Vector(..), Type::Vector(..))
            | (Passing::InOut, Type::Vector(_, 1), Type::Vector(_, 1)) => conversion_cost(wanted, given),
            _ => None,
        }
    };
    signature.parameters.iter().zip(arguments).map(cost).try_fold(0u32, |sum, cost| Some(sum.saturating_add(cost?)))
}
