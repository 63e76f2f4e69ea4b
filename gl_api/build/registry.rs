//! What `gl.xml` says about commands.

use std::collections::{BTreeSet, HashMap};

use roxmltree::{Document, Node};

/// Commands that the registry keeps apart only because GLX's wire protocol does.
const ALSO_ALIASES: [(&str, &str); 4] = [
    ("glAreTexturesResidentEXT", "glAreTexturesResident"),
    ("glDeleteTexturesEXT", "glDeleteTextures"),
    ("glGenTexturesEXT", "glGenTextures"),
    ("glIsTextureEXT", "glIsTexture"),
];

/// A version of an API, with its extensions.
pub struct Profile {
    /// The registry's name for the API.
    pub api: &'static str,
    pub version: &'static str,
    /// Their names, parted by spaces.
    pub extensions: String,
}

pub struct Registry<'a> {
    root: Node<'a, 'a>,
    commands: HashMap<&'a str, Node<'a, 'a>>,
}

pub struct Command<'a> {
    pub name: &'a str,
    pub returns: Type<'a>,
    pub params: Vec<Param<'a>>,
}

pub struct Param<'a> {
    pub name: &'a str,
    pub ty: Type<'a>,
    /// For a pointer, the registry's expression for the number of elements.
    pub len: Option<&'a str>,
}

pub struct Type<'a> {
    /// The name in C, such as `GLfloat`.
    pub base: &'a str,
    pub pointers: usize,
    pub constant: bool,
}

fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn text<'a>(node: Node<'a, 'a>, tag: &'static str) -> Option<&'a str> {
    children(node, tag).next()?.text()
}

impl<'a> Registry<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let root = document.root_element();
        let commands = children(root, "commands").flat_map(|list| children(list, "command"));
        let named = |command| Some((text(children(command, "proto").next()?, "name")?, command));
        Self { root, commands: commands.filter_map(named).collect() }
    }

    /// The name of each `command` or `enum` that a profile has.
    pub fn required(&self, profile: &Profile, tag: &'static str) -> BTreeSet<&'a str> {
        let api = profile.api;
        let extensions = Vec::from_iter(profile.extensions.split(' '));
        let versions = children(self.root, "feature")
            .filter(|node| node.attribute("api") == Some(api) && node.attribute("number") <= Some(profile.version));
        let extensions = children(self.root, "extensions")
            .flat_map(|list| children(list, "extension"))
            .filter(|extension| extension.attribute("name").is_some_and(|name| extensions.contains(&name)));
        (versions.chain(extensions).flat_map(|feature| children(feature, "require")))
            .filter(|require| require.attribute("api").is_none_or(|only| only == api))
            .flat_map(|require| children(require, tag))
            .filter_map(|item| item.attribute("name"))
            .collect()
    }

    /// The command that `name` is another spelling of, or `name` itself.
    pub fn canonical(&self, name: &'a str) -> &'a str {
        let alias = children(self.commands[name], "alias").next().and_then(|alias| alias.attribute("name"));
        // OpenGL ES's core additions are its own commands under their extensions' names.
        let core = name.strip_suffix("OES").filter(|core| self.commands.contains_key(core));
        alias.or(core).or(ALSO_ALIASES.iter().find(|(from, _)| *from == name).map(|&(_, to)| to)).unwrap_or(name)
    }

    pub fn command(&self, name: &'a str) -> Command<'a> {
        let node = self.commands[name];
        let param = |param| Param {
            name: text(param, "name").expect("a parameter has a name"),
            ty: Type::new(param),
            len: param.attribute("len"),
        };
        let returns = Type::new(children(node, "proto").next().expect("a command has a prototype"));
        Command { name, returns, params: children(node, "param").map(param).collect() }
    }
}

impl<'a> Type<'a> {
    fn new(node: Node<'a, 'a>) -> Self {
        let decoration: String = node.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
        Self {
            base: text(node, "ptype").unwrap_or("void"),
            pointers: decoration.matches('*').count(),
            constant: decoration.starts_with("const"),
        }
    }

    pub fn is(&self, base: &str) -> bool {
        self.base == base && self.pointers == 0
    }

    /// The type in Rust.
    pub fn rust(&self) -> String {
        let base = match self.base {
            "void" if self.pointers == 0 => "()",
            "void" => "c_void",
            "GLbyte" => "i8",
            "GLboolean" | "GLubyte" => "u8",
            "GLshort" => "i16",
            "GLushort" => "u16",
            "GLint" | "GLsizei" => "i32",
            "GLbitfield" | "GLenum" | "GLhandleARB" | "GLuint" => "u32",
            "GLint64" => "i64",
            "GLuint64" => "u64",
            "GLsync" => "*const c_void",
            "GLintptr" | "GLsizeiptr" => "isize",
            "GLclampf" | "GLfloat" => "f32",
            "GLclampx" | "GLfixed" => "Fixed",
            "GLdouble" => "f64",
            "GLchar" | "GLcharARB" => "c_char",
            "GLDEBUGPROC" => "Option<DebugProc>",
            unknown => panic!("no Rust type for {unknown}"),
        };
        (if self.constant { "*const " } else { "*mut " }).repeat(self.pointers) + base
    }
}
