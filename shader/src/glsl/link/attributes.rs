//! Gives the active attributes their locations (OpenGL 2.1, section 2.15.3).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Binding, DataType, Global, Globals, refuse};
use crate::Attribute;
use crate::glsl::builtin::BuiltinVariable;
use crate::glsl::limits::VERTEX_ATTRIBUTES;
use crate::glsl::report::Log;
use crate::glsl::tree::Storage;
use crate::glsl::types::Type;

/// An attribute that the vertex stage reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActiveAttribute {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: DataType,
    /// The generic attribute of its first column, or `None` if it is built in.
    pub location: Option<u8>,
}

/// A bit for each location that `attribute` would take, or `None` if it would run past the last.
fn span(attribute: &Global, location: u8) -> Option<u32> {
    let columns = attribute.variable.ty.vectors();
    (u32::from(location) + columns <= VERTEX_ATTRIBUTES).then(|| ((1 << columns) - 1) << location)
}

pub(super) fn assign(globals: &mut Globals, bindings: &BTreeMap<String, u8>) -> Result<Vec<ActiveAttribute>, Log> {
    let mut attributes: Vec<_> = globals.stored_as(Storage::Attribute).filter(|global| global.active).collect();
    let mut taken = 0;
    let mut conventional = 0;
    let mut unbound = Vec::new();
    for attribute in &mut attributes {
        let name = &attribute.variable.name;
        match (attribute.variable.builtin, attribute.variable.location.as_ref().or(bindings.get(name))) {
            (Some(BuiltinVariable::Attribute(Attribute::Position)), _) => taken |= 1,
            (Some(_), _) => conventional += 1,
            (None, Some(&location)) => {
                let Some(span) = span(attribute, location) else {
                    refuse!("`{name}` is bound to location {location}, which leaves no room for its columns")
                };
                taken |= span;
                attribute.binding = Some(Binding::Attribute(location));
            }
            (None, None) => unbound.push(attribute),
        }
    }
    // Matrices go first, while there are runs of free locations.
    unbound.sort_by_key(|attribute| Reverse(attribute.variable.ty.vectors()));
    for attribute in unbound {
        let free = |location| span(attribute, location).filter(|span| span & taken == 0).zip(Some(location));
        let Some((span, location)) = (0..VERTEX_ATTRIBUTES as u8).find_map(free) else {
            refuse!("there is no room for `{}` among the {VERTEX_ATTRIBUTES} attributes", attribute.variable.name)
        };
        taken |= span;
        attribute.binding = Some(Binding::Attribute(location));
    }
    if taken.count_ones() + conventional > VERTEX_ATTRIBUTES {
        refuse!("the vertex stage reads more than the limit of {VERTEX_ATTRIBUTES} attributes, built-in ones included");
    }
    let describe = |attribute: &&mut Global| {
        let location = if let Some(Binding::Attribute(location)) = attribute.binding { Some(location) } else { None };
        let ty = &attribute.variable.ty;
        Some(ActiveAttribute {
            name: attribute.variable.name.clone(),
            ty: DataType::of(if let Type::Array(element, _) = ty { element } else { ty })?,
            location,
        })
    };
    Ok(attributes.iter().filter_map(describe).collect())
}
