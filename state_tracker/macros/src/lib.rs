//! The attributes that declare an OpenGL command in Afterglow's state tracker, and that document one in its Rust API.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use afterglow_registry::Registry;
use proc_macro::TokenStream;
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Error, FnArg, Ident, ImplItemFn, LitStr, Pat, Token, Type, Visibility, parse_macro_input, parse_quote};

/// Declares a method of the context as a GL command. The rules that all commands share follow from its flags:
///
/// | Flag | Meaning |
/// |---|---|
/// | none | Runs at once, and is an error between `glBegin` and `glEnd` |
/// | `inside` | Is legal between `glBegin` and `glEnd` |
/// | `listed` | A display list records it |
///
/// A listed command returns `Result`, which its callers see as `Result<Listed>`. A list keeps a copy of each
/// argument that is passed by value, and what `Capture` makes of each that is passed by reference.
#[proc_macro_attribute]
pub fn command(flags: TokenStream, method: TokenStream) -> TokenStream {
    let flags = parse_macro_input!(flags with Punctuated::<Ident, Token![,]>::parse_terminated);
    let mut method = parse_macro_input!(method as ImplItemFn);
    if let Some(unknown) = flags.iter().find(|flag| *flag != "inside" && *flag != "listed") {
        return Error::new_spanned(unknown, "expected `inside` or `listed`").into_compile_error().into();
    }
    if !flags.iter().any(|flag| flag == "inside") {
        method.block.stmts.insert(0, parse_quote!(self.require_outside_begin()?;));
    }
    method.attrs.push(parse_quote!(#[allow(clippy::too_many_arguments, reason = "GL chose the signature")]));
    if flags.iter().any(|flag| flag == "listed") { listed(method) } else { quote!(#method).into() }
}

/// Lets rustdoc's search find a method by every C name of the families that are listed: `glVertex3f` for `"glVertex"`.
#[proc_macro_attribute]
pub fn c_names(families: TokenStream, method: TokenStream) -> TokenStream {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::load);
    let families = parse_macro_input!(families with Punctuated::<LitStr, Token![,]>::parse_terminated);
    let method = parse_macro_input!(method as ImplItemFn);
    let mut names = BTreeSet::new();
    for family in families.iter().map(LitStr::value) {
        names.extend(REGISTRY.family(&family).into_iter().map(str::to_owned));
        names.insert(family);
    }
    let names = names.iter();
    quote!(#[doc(alias(#(#names),*))] #method).into()
}

/// Splits a command into the part that acts, and a front that records it while a list is open.
fn listed(mut execute: ImplItemFn) -> TokenStream {
    let attributes = execute.attrs.clone();
    let visibility = std::mem::replace(&mut execute.vis, Visibility::Inherited);
    let mut front = execute.sig.clone();
    front.output = parse_quote!(-> crate::Result<crate::Listed>);
    let action = format_ident!("{}_now", front.ident);
    execute.sig.ident = action.clone();

    let mut names = Vec::new();
    let mut captures = Vec::new();
    let mut replayed = Vec::new();
    for input in &mut front.inputs {
        let FnArg::Typed(input) = input else { continue };
        let Pat::Ident(pattern) = &mut *input.pat else {
            return Error::new_spanned(input, "a listed command names its arguments").into_compile_error().into();
        };
        pattern.mutability = None;
        let name = pattern.ident.clone();
        if matches!(*input.ty, Type::Reference(_)) {
            captures.push(quote!(let #name = crate::commands::Capture::capture(#name, self)?;));
            replayed.push(quote!(&#name));
        } else {
            replayed.push(quote!(#name));
        }
        names.push(name);
    }
    quote! {
        #execute

        #(#attributes)*
        #visibility #front {
            if self.lists.is_recording() {
                #(#captures)*
                return self.record(move |gl| gl.#action(#(#replayed),*));
            }
            self.#action(#(#names),*).map(|()| crate::Listed)
        }
    }
    .into()
}
