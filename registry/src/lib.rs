//! Khronos's `gl.xml` as plain data, for Afterglow's build scripts, tests and tools. The driver does not contain it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use roxmltree::Document;

type Node = roxmltree::Node<'static, 'static>;

static DOCUMENTS: LazyLock<[Document<'static>; 2]> = LazyLock::new(|| {
    let text = str::from_utf8(khronos_api::GL_XML).expect("the registry is UTF-8");
    [text, include_str!("unlisted.xml")].map(|text| Document::parse(text).expect("the registry is XML"))
});

/// Commands that the registry keeps apart although they do the same, as a rule because GLX's wire protocol does.
const ALSO_ALIASES: [(&str, &str); 11] = [
    ("glBlitFramebufferANGLE", "glBlitFramebuffer"),
    ("glRenderbufferStorageMultisampleANGLE", "glRenderbufferStorageMultisample"),
    ("glDeleteOcclusionQueriesNV", "glDeleteQueries"),
    ("glGenOcclusionQueriesNV", "glGenQueries"),
    ("glGetOcclusionQueryivNV", "glGetQueryObjectiv"),
    ("glGetOcclusionQueryuivNV", "glGetQueryObjectuiv"),
    ("glIsOcclusionQueryNV", "glIsQuery"),
    ("glAreTexturesResidentEXT", "glAreTexturesResident"),
    ("glDeleteTexturesEXT", "glDeleteTextures"),
    ("glGenTexturesEXT", "glGenTextures"),
    ("glIsTextureEXT", "glIsTexture"),
];

/// All that `gl.xml` lists, for every API and extension.
#[derive(Debug)]
pub struct Registry {
    /// The commands, by name.
    pub commands: BTreeMap<&'static str, Command>,
    /// The enumerants that desktop OpenGL has and a `GLenum` can hold, in the registry's order.
    pub enumerants: Vec<Enumerant>,
    /// The names of the enumerants in each group that a [`Param`] can name.
    pub groups: BTreeMap<&'static str, Vec<&'static str>>,
    /// What each version and each extension adds, in the registry's order.
    pub requirements: Vec<Requirement>,
}

/// A C function.
#[derive(Clone, Debug)]
pub struct Command {
    /// Its name, such as `glFogf`.
    pub name: &'static str,
    /// The type of its result.
    pub returns: Type,
    /// Its parameters, in order.
    pub params: Vec<Param>,
    alias: Option<&'static str>,
}

/// A parameter of a [`Command`].
#[derive(Clone, Debug)]
pub struct Param {
    /// Its name in the C prototype.
    pub name: &'static str,
    /// Its type.
    pub ty: Type,
    /// For a pointer, the registry's expression for the number of elements.
    pub len: Option<&'static str>,
    /// The [group](Registry::groups) of the enumerants that it takes.
    pub group: Option<&'static str>,
}

/// A C type.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    /// The name without its pointers, such as `GLfloat`.
    pub base: &'static str,
    /// How many levels of pointer there are.
    pub pointers: usize,
    /// Whether what it points to is `const`.
    pub constant: bool,
}

/// A named number.
#[derive(Clone, Copy, Debug)]
pub struct Enumerant {
    /// Its name, such as `GL_FOG`.
    pub name: &'static str,
    /// Its number.
    pub value: u32,
    /// Whether it is a bit of a mask.
    pub is_bit: bool,
}

/// Commands and enumerants that come together.
#[derive(Debug)]
pub struct Requirement {
    /// The names of the commands.
    pub commands: Vec<&'static str>,
    /// The names of the enumerants.
    pub enumerants: Vec<&'static str>,
    origin: Origin,
    /// The only API that it holds for, if it does not hold for all that have its origin.
    only_api: Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
enum Origin {
    Version { api: &'static str, number: &'static str },
    Extension(&'static str),
}

/// A version of an API, with its extensions.
#[derive(Clone, Copy, Debug)]
pub struct FeatureSet<'a> {
    /// The registry's name for the API: `gl`, `gles1` or `gles2`.
    pub api: &'a str,
    /// Its number, such as `2.1`.
    pub version: &'a str,
    /// The extensions' names, separated by spaces.
    pub extensions: &'a str,
}

impl Registry {
    /// Reads the registry.
    pub fn load() -> Self {
        let top_level = |tag| DOCUMENTS.iter().flat_map(move |document| children(document.root_element(), tag));
        let items = |list, item| top_level(list).flat_map(move |list| children(list, item));
        let commands = items("commands", "command").map(Command::read);
        let groups = items("groups", "group").map(|group| (attribute(group, "name"), names(group, "enum")));
        let origins = top_level("feature").chain(items("extensions", "extension"));
        let mut registry = Self {
            commands: commands.map(|command| (command.name, command)).collect(),
            enumerants: items("enums", "enum").filter_map(Enumerant::read).collect(),
            groups: groups.collect(),
            requirements: origins.flat_map(Requirement::read_all).collect(),
        };
        registry.add_sgis_tex_coords();
        registry.add_integer_attributes();
        registry.add_color_sub_table();
        registry
    }

    /// Gives `EXT_gpu_shader4` its commands for integer attributes, which `gl.xml` lists only for `NV_vertex_program4`.
    fn add_integer_attributes(&mut self) {
        let listed = self.requirements.iter().filter(|it| it.extension() == Some("GL_NV_vertex_program4"));
        let commands = listed.flat_map(|requirement| &requirement.commands).copied().collect();
        let origin = Origin::Extension("GL_EXT_gpu_shader4");
        self.requirements.push(Requirement { commands, enumerants: Vec::new(), origin, only_api: None });
    }

    /// Gives `EXT_paletted_texture` the command that `gl.xml` lists only for `EXT_color_subtable`.
    fn add_color_sub_table(&mut self) {
        let commands = vec!["glColorSubTableEXT"];
        let origin = Origin::Extension("GL_EXT_paletted_texture");
        self.requirements.push(Requirement { commands, enumerants: Vec::new(), origin, only_api: None });
    }

    /// Adds `SGIS_multitexture`'s spellings of `glMultiTexCoord`: those of its specification, and those that games use.
    fn add_sgis_tex_coords(&mut self) {
        let suffix_of = |name: &'static str| name.strip_prefix("glMultiTexCoord")?.strip_suffix("ARB");
        let mut commands = Vec::new();
        for (suffix, original) in self.commands.values().filter_map(|it| Some((suffix_of(it.name)?, it))) {
            for family in ["glMultiTexCoord", "glMTexCoord"] {
                commands.push(Command { name: format!("{family}{suffix}SGIS").leak(), ..original.clone() });
            }
        }
        self.requirements.push(Requirement {
            commands: commands.iter().map(|command| command.name).collect(),
            enumerants: Vec::new(),
            origin: Origin::Extension("GL_SGIS_multitexture"),
            only_api: None,
        });
        self.commands.extend(commands.into_iter().map(|command| (command.name, command)));
    }

    /// The commands of `profile`, each under its [canonical](Self::canonical) name with all the spellings that it has there.
    pub fn spellings(&self, profile: FeatureSet) -> BTreeMap<&'static str, Vec<&'static str>> {
        let names = BTreeSet::from_iter(self.required_by(profile).flat_map(|requirement| &requirement.commands));
        let mut spellings = BTreeMap::<_, Vec<_>>::new();
        for &name in names {
            spellings.entry(self.canonical(name)).or_default().push(name);
        }
        spellings
    }

    /// Every name, with a type's or a vendor's suffix, of the commands that `family` stands for, such as `glVertex`.
    pub fn family(&self, family: &str) -> BTreeSet<&'static str> {
        let members = self.commands.keys().filter(|name| is_spelling(name, family));
        let canonical = BTreeSet::from_iter(members.map(|name| self.canonical(name)));
        self.commands.keys().copied().filter(|name| canonical.contains(self.canonical(name))).collect()
    }

    /// The names of the enumerants of `profile`.
    pub fn enumerants_of(&self, profile: FeatureSet) -> BTreeSet<&'static str> {
        self.required_by(profile).flat_map(|requirement| &requirement.enumerants).copied().collect()
    }

    /// The command that `name` is another spelling of, or `name` itself.
    pub fn canonical(&self, name: &'static str) -> &'static str {
        // The registry has these as aliases, but NV_vertex_program's generic attributes are the conventional ones too.
        let is_attribute = name.trim_start_matches("glGet").trim_start_matches("gl").starts_with("VertexAttrib");
        if is_attribute && name.ends_with("NV") && !name.contains("Pointer") && !name.contains("Divisor") {
            return name;
        }
        // OpenGL ES's core additions are its own commands under their extensions' names.
        let core = name.strip_suffix("OES").filter(|core| self.commands.contains_key(core));
        let unlisted_alias = ALSO_ALIASES.iter().find(|(from, _)| *from == name).map(|&(_, to)| to);
        self.commands[name].alias.or(core).or(unlisted_alias).unwrap_or(name)
    }

    fn required_by(&self, profile: FeatureSet) -> impl Iterator<Item = &Requirement> {
        self.requirements.iter().filter(move |requirement| requirement.is_in(profile))
    }
}

/// Whether `name` is `family` with a suffix for the number and type of its arguments.
pub fn is_spelling(name: &str, family: &str) -> bool {
    let without = |vendor| name.strip_suffix(vendor).zip(family.strip_suffix(vendor));
    let (name, family) = without("ARB").or(without("MESA")).or(without("NV")).unwrap_or((name, family));
    let Some(suffix) = name.strip_prefix(family) else { return false };
    // Otherwise `glCallLists` would pass for `glCallList` with a short.
    let is_plural = suffix == "s" && !matches!(family, "glIndex" | "glRect");
    let ty = suffix.trim_start_matches(['1', '2', '3', '4', 'x']).trim_end_matches('v');
    !is_plural && ["", "b", "s", "i", "f", "d", "ub", "us", "ui"].contains(&ty)
}

impl Command {
    fn read(node: Node) -> Self {
        let prototype = children(node, "proto").next().expect("a command has a prototype");
        let param = |param| Param {
            name: text(param, "name").expect("a parameter has a name"),
            ty: Type::read(param),
            len: param.attribute("len"),
            group: param.attribute("group"),
        };
        Self {
            name: text(prototype, "name").expect("a command has a name"),
            returns: Type::read(prototype),
            params: children(node, "param").map(param).collect(),
            alias: names(node, "alias").pop(),
        }
    }
}

impl Type {
    /// How many words it takes among a function's arguments on 32-bit x86.
    pub fn stack_words(&self) -> usize {
        let is_wide = self.base.contains("64") || ["GLdouble", "GLclampd"].contains(&self.base);
        if is_wide && self.pointers == 0 { 2 } else { 1 }
    }

    fn read(node: Node) -> Self {
        let decoration: String = node.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
        Self {
            base: text(node, "ptype").unwrap_or("void"),
            pointers: decoration.matches('*').count(),
            constant: decoration.starts_with("const"),
        }
    }

    /// Whether it is `base` itself, and no pointer.
    pub fn is(&self, base: &str) -> bool {
        self.base == base && self.pointers == 0
    }
}

impl Enumerant {
    /// `None` if it is 64-bit or negative, or has this value only in OpenGL ES.
    fn read(node: Node) -> Option<Self> {
        if node.attribute("api").is_some_and(|api| api != "gl") {
            return None;
        }
        let text = attribute(node, "value");
        let value = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16));
        let is_bit = node.parent()?.attribute("type") == Some("bitmask");
        Some(Self { name: attribute(node, "name"), value: value.ok()?, is_bit })
    }
}

impl Requirement {
    /// Those of a `<feature>` or an `<extension>`.
    fn read_all(node: Node) -> impl Iterator<Item = Self> {
        let origin = match node.attribute("number") {
            Some(number) => Origin::Version { api: attribute(node, "api"), number },
            None => Origin::Extension(attribute(node, "name")),
        };
        children(node, "require").map(move |list| Self {
            commands: names(list, "command"),
            enumerants: names(list, "enum"),
            origin,
            only_api: list.attribute("api"),
        })
    }

    /// The extension that it belongs to, unless it belongs to a version.
    pub fn extension(&self) -> Option<&'static str> {
        if let Origin::Extension(name) = self.origin { Some(name) } else { None }
    }

    fn is_in(&self, profile: FeatureSet) -> bool {
        let has_origin = match self.origin {
            // No part of a version has two digits, so they sort as text.
            Origin::Version { api, number } => api == profile.api && number <= profile.version,
            Origin::Extension(name) => profile.extensions.split(' ').any(|offered| offered == name),
        };
        has_origin && self.only_api.is_none_or(|api| api == profile.api)
    }
}

fn children(node: Node, tag: &'static str) -> impl Iterator<Item = Node> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn text(node: Node, tag: &'static str) -> Option<&'static str> {
    children(node, tag).next()?.text()
}

fn attribute(node: Node, name: &str) -> &'static str {
    node.attribute(name).unwrap_or_else(|| panic!("{node:?} has no `{name}`"))
}

fn names(node: Node, tag: &'static str) -> Vec<&'static str> {
    children(node, tag).map(|child| attribute(child, "name")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_has_its_versions_and_its_extensions() {
        let registry = Registry::load();
        let profile = FeatureSet { api: "gl", version: "1.3", extensions: "GL_ARB_multitexture GL_EXT_texture_object" };
        let commands = registry.spellings(profile);
        assert_eq!(commands["glActiveTexture"], ["glActiveTexture", "glActiveTextureARB"]);
        assert_eq!(commands["glIsTexture"], ["glIsTexture", "glIsTextureEXT"]);
        assert!(commands.contains_key("glAccum") && !commands.contains_key("glFogCoordf"));
        let enumerants = registry.enumerants_of(profile);
        assert!(enumerants.contains("GL_TEXTURE0_ARB") && !enumerants.contains("GL_ARRAY_BUFFER"));
    }
}
