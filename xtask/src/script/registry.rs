//! Enumerants and commands by name, from Khronos's `gl.xml`.

use std::collections::HashMap;
use std::ffi::c_void;
use std::mem::transmute;

use anyhow::{Result, bail};
use roxmltree::{Document, Node};

use super::observation::Element;

pub struct Registry {
    pub enums: HashMap<String, u32>,
    pub commands: HashMap<String, Command>,
}

pub struct Command {
    pub parameters: Vec<Type>,
    pub returns: Type,
}

#[derive(Clone, Copy)]
pub struct Type {
    /// `None` for `void`, for characters, and for integers as wide as a pointer.
    pub element: Option<Element>,
    pub pointers: usize,
}

/// An argument, by the kind of register that C passes it in.
#[derive(Clone, Copy, Debug)]
pub enum Argument {
    Word(usize),
    Float(f32),
    Double(f64),
}

impl Registry {
    pub fn load() -> Result<Self> {
        let document = Document::parse(str::from_utf8(khronos_api::GL_XML)?)?;
        let items = || document.root_element().children().flat_map(|list| list.children());
        let enumerant = |node: Node| {
            let text = node.attribute("value")?;
            let value = text.strip_prefix("0x").map_or(text.parse(), |digits| u32::from_str_radix(digits, 16));
            Some((node.attribute("name")?.into(), value.ok()?))
        };
        let command = |node: Node| {
            let prototype = node.children().find(|child| child.has_tag_name("proto"))?;
            let parameters = node.children().filter(|child| child.has_tag_name("param")).map(Type::of).collect();
            Some((text_of(prototype, "name")?.into(), Command { parameters, returns: Type::of(prototype) }))
        };
        Ok(Self { enums: items().filter_map(enumerant).collect(), commands: items().filter_map(command).collect() })
    }
}

fn text_of<'a>(node: Node<'a, '_>, tag: &str) -> Option<&'a str> {
    node.children().find(|child| child.has_tag_name(tag))?.text()
}

impl Type {
    fn of(node: Node) -> Self {
        let decorations = node.children().filter(Node::is_text).filter_map(|part| part.text());
        let pointers = decorations.map(|text| text.matches('*').count()).sum();
        Self { element: text_of(node, "ptype").and_then(Element::from_c), pointers }
    }
}

macro_rules! shapes {
    ($(($($kind:ident $name:ident),*))*) => {
        /// Calls a GL function. What it returns is in the low bits.
        ///
        /// # Safety
        ///
        /// The arguments must be of the function's kinds, and their pointers must keep GL's rules.
        pub unsafe fn call(function: *const c_void, arguments: &[Argument]) -> Result<usize> {
            // SAFETY: on Linux's ABIs an integer or a pointer of any size takes one word, so words stand for them all.
            Ok(unsafe {
                match *arguments {
                    $([$(Argument::$kind($name)),*] => {
                        transmute::<*const c_void, unsafe extern "C" fn($(shapes!(@ $kind)),*) -> usize>(function)($($name),*)
                    })*
                    _ => bail!("no function takes {arguments:?}"),
                }
            })
        }
    };
    (@ Word) => { usize };
    (@ Float) => { f32 };
    (@ Double) => { f64 };
}

shapes! {
    ()
    (Word a)
    (Word a, Word b)
    (Word a, Word b, Word c)
    (Word a, Word b, Word c, Word d)
    (Word a, Word b, Word c, Word d, Word e)
    (Word a, Word b, Word c, Word d, Word e, Word f)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l)
    (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l, Word m)
    (Float a)
    (Float a, Float b)
    (Float a, Float b, Float c)
    (Float a, Float b, Float c, Float d)
    (Float a, Word b)
    (Word a, Float b)
    (Word a, Float b, Float c)
    (Word a, Float b, Float c, Float d)
    (Word a, Float b, Float c, Float d, Float e)
    (Word a, Word b, Float c)
    (Word a, Word b, Float c, Float d, Float e, Float f)
    (Word a, Word b, Float c, Float d, Float e, Float f, Word g)
    (Word a, Float b, Float c, Word d, Float e, Float f)
    (Word a, Float b, Float c, Word d, Word e, Word f)
    (Word a, Float b, Float c, Word d, Word e, Float f, Float g, Word h, Word i, Word j)
    (Double a)
    (Double a, Double b)
    (Double a, Double b, Double c)
    (Double a, Double b, Double c, Double d, Double e, Double f)
}
