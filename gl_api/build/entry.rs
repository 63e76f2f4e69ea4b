//! One entry point: the method that it calls, and how its arguments become typed.

use heck::ToSnakeCase;

use afterglow_registry::{Command, Param};

use crate::rust_type::rust_type;

/// Families whose spellings all pass one to four components, as `glColor3ub` and `glColor4fv` do.
const VECTORS: [&str; 18] = [
    "Color",
    "EvalCoord1",
    "EvalCoord2",
    "FogCoord",
    "Index",
    "MultiTexCoord",
    "Normal",
    "ProgramEnvParameter",
    "ProgramLocalParameter",
    "ProgramNamedParameter",
    "ProgramParameter",
    "RasterPos",
    "SecondaryColor",
    "TexCoord",
    "Vertex",
    "VertexAttrib",
    "VertexAttribI",
    "WindowPos",
];

/// Families that only store their arguments, or multiply a matrix by them. They are most of a frame's calls, and on
/// x86-64 they run under the program's floating-point modes.
const STORING: &str = "
    ActiveTexture AlphaFunc BindBuffer BindProgramARB BindTexture BlendFunc ClientActiveTexture Color ColorMask ColorPointer
    CullFace DepthFunc DepthMask Disable DisableClientState DisableVertexAttribArray EdgeFlag Enable EnableClientState
    EnableVertexAttribArray FogCoord GetError Index LoadIdentity LoadMatrix MatrixMode MultMatrix MultiTexCoord Normal
    NormalPointer PopMatrix ProgramEnvParameter ProgramLocalParameter ProgramParameterNV PushMatrix Scale
    SecondaryColor TexCoord TexCoordPointer Translate Uniform UniformMatrix Vertex VertexAttrib VertexAttribI
    VertexAttribNV VertexAttribPointer VertexPointer";

/// Families in which an integer's whole range stands for 0..1 or -1..1.
const NORMALIZED: [&str; 3] = ["Color", "Normal", "SecondaryColor"];

/// Other families that are spelled once for each type of argument. So is every `glGet*v` but `glGet*Pointerv`.
const TYPED: [&str; 39] = [
    "AlphaFunc",
    "ClearColor",
    "ClearDepth",
    "ClipPlane",
    "CombinerParameter",
    "CombinerStageParameter",
    "DepthRange",
    "Fog",
    "Frustum",
    "Light",
    "LightModel",
    "LineWidth",
    "LoadMatrix",
    "LoadTransposeMatrix",
    "Map1",
    "Map2",
    "MapGrid1",
    "MapGrid2",
    "Material",
    "MultMatrix",
    "MultTransposeMatrix",
    "Ortho",
    "PixelMap",
    "PixelStore",
    "PixelTransfer",
    "PointParameter",
    "PointSize",
    "PolygonOffset",
    "Rect",
    "Rotate",
    "SampleCoverage",
    "SamplerParameter",
    "SamplerParameterI",
    "Scale",
    "TexBumpParameter",
    "TexEnv",
    "TexGen",
    "TexParameter",
    "Translate",
];

/// Families that take other arguments in OpenGL ES 1.1, where their methods' names start with `es_`.
const OWN_IN_ES1: &str = "
    ActiveTexture ColorPointer CompressedTexImage2D CompressedTexSubImage2D CopyTexImage2D CopyTexSubImage2D Disable
    DisableClientState Enable EnableClientState GetPointerv NormalPointer ReadPixels TexCoordPointer TexImage2D
    TexSubImage2D VertexPointer";
/// The same for OpenGL ES 2.0, and `es2_`.
const OWN_IN_ES2: &str = "
    AttachShader CopyTexImage2D Disable DrawBuffers Enable GetVertexAttrib IsEnabled ReadPixels TexImage2D TexImage3D
    TexSubImage2D TexSubImage3D";

/// An API that has entry points of its own. A function passes on a call that is not its own, in this order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Api {
    Gl,
    Es1,
    Es2,
}

impl Api {
    pub fn module(self) -> &'static str {
        match self {
            Self::Gl => "entry_points",
            Self::Es1 => "es1_entry_points",
            Self::Es2 => "es2_entry_points",
        }
    }

    fn profile(self) -> &'static str {
        match self {
            Self::Gl => "Profile::OpenGl",
            Self::Es1 => "Profile::OpenGlEs1",
            Self::Es2 => "Profile::OpenGlEs2",
        }
    }

    /// What the name of a family's method starts with.
    fn prefix(self, family: &str) -> &'static str {
        let is_among = |families: &str| families.split_whitespace().any(|own| own == family);
        match self {
            Self::Es1 if is_among(OWN_IN_ES1) => "es_",
            Self::Es2 if is_among(OWN_IN_ES2) => "es2_",
            _ => "",
        }
    }
}

/// What follows a family's name, as the `4Nubv` of `glVertexAttrib4Nubv`.
#[derive(Clone, Copy)]
struct Suffix {
    count: Option<usize>,
    normalized: bool,
    pointer: bool,
}

impl Suffix {
    fn parse(suffix: &str) -> Option<Self> {
        let suffix = suffix.trim_end_matches(|c: char| c.is_ascii_uppercase());
        let count = suffix.get(..1).and_then(|digit| digit.parse().ok());
        let suffix = &suffix[count.map_or(0, |_| 1)..];
        let ty = suffix.trim_start_matches('N').trim_end_matches('v');
        let known = ["b", "s", "i", "f", "d", "x", "ub", "us", "ui"].contains(&ty);
        known.then(|| Self { count, normalized: suffix.starts_with('N'), pointer: suffix.ends_with('v') })
    }

    /// The family among `families` that `name` is a spelling of.
    fn split(name: &str, families: &[&'static str]) -> Option<(&'static str, Self)> {
        families.iter().find_map(|&family| Some((family, Self::parse(name.strip_prefix(family)?)?)))
    }
}

pub struct Entry {
    command: Command,
    call: Call,
}

impl Entry {
    pub fn new(command: Command) -> Self {
        let name = &command.name["gl".len()..];
        let params = &command.params[..];
        let mut shapes = [vector, vectors, draw_tex, uniform, parameter, getter].into_iter();
        let call = shapes.find_map(|shape| shape(name, params)).unwrap_or_else(|| match Suffix::split(name, &TYPED) {
            Some(("Rect", Suffix { pointer: true, .. })) => Call::new("RectV", params),
            Some((family, _)) => Call::new(family, params),
            None => Call::new(name, params),
        });
        Self { command, call }
    }

    /// The call of the method that carries the command out in `api`.
    fn body(&self, api: Api) -> String {
        let Call { family, before, arguments, after } = &self.call;
        let method = ["1", "2", "3"]
            .iter()
            .fold(family.clone(), |family, digit| family.replace(&format!("{digit}D"), &format!("_{digit}d")))
            .to_snake_case();
        let result = match self.command.returns.base {
            "GLenum" => ".map(Enumerant::to_gl)",
            "GLubyte" => ".map(CStr::as_ptr)",
            _ => "",
        };
        format!("{before}gl.{}{method}({}){after}{result}", api.prefix(family), arguments.join(", "))
    }

    /// The function for `api`. It passes on a call that is not its own to the `next` API that has the command.
    pub fn function(&self, api: Api, next: Option<Api>) -> String {
        let name = self.command.name;
        let fallback = self.fallback();
        let is_storing = STORING.split_whitespace().any(|storing| storing == self.call.family);
        let work = if is_storing { "Work::Storing" } else { "Work::Arithmetic" };
        let otherwise = match next {
            Some(next) => format!("unsafe {{ crate::{}::{} }}", next.module(), self.call()),
            None => format!("{{ foreign({name:?}); {fallback} }}"),
        };
        // The functions of OpenGL ES must not weigh down those of OpenGL.
        let attribute = if api == Api::Gl { "" } else { "#[inline(never)]\n" };
        format!(
            "{attribute}{} {{\n    enter({}, {name:?}, {work}, {fallback}, |gl| unsafe {{ {} }}, || {otherwise})\n}}\n",
            self.signature(name),
            api.profile(),
            self.body(api)
        )
    }

    /// The function for a command that exists only to be refused.
    pub fn absent_function(&self) -> String {
        let name = self.command.name;
        format!("{} {{\n    foreign({name:?})\n}}\n", self.signature(name))
    }

    /// A symbol called `spelling` that jumps to the function, as a part of a macro's body.
    pub fn export(&self, spelling: &str) -> String {
        let call = format!("$crate::entry_points::{}", self.call());
        format!("#[unsafe(no_mangle)] {} {{ unsafe {{ {call} }} }}\n", self.signature(spelling))
    }

    /// A call of the function, from one with the same parameters.
    fn call(&self) -> String {
        let arguments: Vec<_> = self.command.params.iter().map(|param| format!("r#{}", param.name)).collect();
        format!("{}({})", self.command.name, arguments.join(", "))
    }

    fn signature(&self, name: &str) -> String {
        let Command { returns, params, .. } = &self.command;
        let params: Vec<_> = params.iter().map(|param| format!("r#{}: {}", param.name, rust_type(&param.ty))).collect();
        // A C++ program's debug callback may throw through it.
        format!("pub unsafe extern \"system-unwind\" fn {name}({}) -> {}", params.join(", "), rust_type(returns))
    }

    /// What a call returns when it is refused.
    fn fallback(&self) -> &'static str {
        match self.command.name {
            "glGetAttribLocation" | "glGetFragDataLocation" | "glGetUniformLocation" => "-1",
            "glClientWaitSync" => "afterglow_state_tracker::consts::WAIT_FAILED",
            _ => "Default::default()",
        }
    }
}

/// The text of a call of a family's method.
struct Call {
    family: String,
    before: &'static str,
    arguments: Vec<String>,
    after: String,
}

impl Call {
    fn new(family: &str, params: &[Param]) -> Self {
        Self { family: family.to_owned(), before: "", arguments: arguments(params), after: String::new() }
    }

    fn and(mut self, argument: String) -> Self {
        self.arguments.push(argument);
        self
    }
}

/// Each argument converted by itself, except that an array and its length `n` become one slice.
fn arguments(params: &[Param]) -> Vec<String> {
    let is_slice = |param: &Param| param.len == Some("n") && param.ty.pointers == 1;
    let argument = |param: &Param| match param.name {
        "n" if params.iter().any(is_slice) => None,
        name if is_slice(param) && param.ty.constant => Some(format!("&slice(r#{name}, n)?")),
        name if is_slice(param) => Some(format!("&mut room(r#{name}, n)?.elements")),
        name if param.ty.is("GLenum") => Some(format!("parse(r#{name})?")),
        name => Some(format!("arg({name:?}, r#{name})?")),
    };
    params.iter().filter_map(argument).collect()
}

fn array(components: &[Param]) -> String {
    format!("[{}]", components.iter().map(|component| component.name).collect::<Vec<_>>().join(", "))
}

/// `glColor3ub(r, g, b)` is `color(vector)`.
fn vector(name: &str, params: &[Param]) -> Option<Call> {
    let (family, suffix) = Suffix::split(name, &VECTORS)?;
    let count = suffix.count.unwrap_or(if family == "EvalCoord2" { 2 } else { 1 });
    let (leading, components) = params.split_at(params.len() - if suffix.pointer { 1 } else { count });
    let array = if suffix.pointer { format!("read::<_, {count}>({})?", components[0].name) } else { array(components) };
    if family == "VertexAttribI" {
        return Some(Call::new(family, leading).and(array));
    }
    let convert = conversion(name, suffix.normalized || NORMALIZED.contains(&family));
    let family = if name.ends_with("NV") { format!("{family}NV") } else { family.to_owned() };
    Some(Call::new(&family, leading).and(format!("arg(\"v\", {array}.map({convert}))?")))
}

/// The function that makes a float of a command's component. NVIDIA's commands normalise bytes without saying so.
fn conversion(name: &str, is_normalized: bool) -> &'static str {
    if is_normalized || name.ends_with("ubNV") || name.ends_with("ubvNV") {
        "Number::normalized"
    } else {
        "Number::to_f32"
    }
}

/// `glVertexAttribs2fvNV(index, count, v)` is `vertex_attribs_nv(index, vectors)`.
fn vectors(name: &str, params: &[Param]) -> Option<Call> {
    let (family, suffix) = Suffix::split(name, &["VertexAttribs", "ProgramParameters"])?;
    let vectors = format!("&vectors::<_, {}>(v, count, {})?", suffix.count?, conversion(name, false));
    Some(Call::new(&format!("{family}NV"), &params[..params.len() - 2]).and(vectors))
}

/// `glDrawTexiOES(x, y, z, width, height)` is `draw_tex([x, y, z, width, height])`.
fn draw_tex(name: &str, params: &[Param]) -> Option<Call> {
    let (family, suffix) = Suffix::split(name, &["DrawTex"])?;
    let array = if suffix.pointer { format!("read::<_, 5>({})?", params[0].name) } else { array(params) };
    Some(Call::new(family, &[]).and(format!("{array}.map(Number::to_f32)")))
}

/// `glUniform2f(location, x, y)` is `uniform(location, &[[x, y]])`.
fn uniform(name: &str, params: &[Param]) -> Option<Call> {
    if let Some(size) = name.strip_prefix("UniformMatrix") {
        let size = size.trim_end_matches("fv");
        let (columns, rows) = size.split_once('x').unwrap_or((size, size));
        let matrices = format!("&slice(value.cast::<[[f32; {rows}]; {columns}]>(), count)?");
        return Some(Call::new("UniformMatrix", &params[..1]).and(format!("transpose != 0, {matrices}")));
    }
    let (family, suffix) = Suffix::split(name, &["Uniform"])?;
    let elements = match suffix.pointer {
        true => format!("&slice(arrays::<_, {}>(value), count)?", suffix.count?),
        false => format!("&[{}]", array(&params[1..])),
    };
    Some(Call::new(family, &params[..1]).and(elements))
}

/// `glFogfv(pname, params)` is `fog(name, params)`, with as many values as the name calls for.
fn parameter(name: &str, params: &[Param]) -> Option<Call> {
    let (family, suffix) = Suffix::split(name, &TYPED)?;
    let [leading @ .., Param { name: "pname", .. }, value] = params else { return None };
    let read = if suffix.pointer { "vector_params" } else { "scalar_params" };
    let call = Call::new(family, leading).and(format!("name, {read}(name, {})?", value.name));
    Some(Call { before: "let name = parse(pname)?; ", ..call })
}

/// `glGetLightfv(light, pname, params)` stores what `get_light(light, name)` returns.
fn getter(name: &str, params: &[Param]) -> Option<Call> {
    // One that is told how much room there is follows no rule.
    let (out, leading) = params.split_last().filter(|_| params.iter().all(|param| param.name != "bufSize"))?;
    let (name, vendor) =
        name.split_at(name.trim_end_matches("ARB").trim_end_matches("ATI").trim_end_matches("NV").len());
    let typed = match name.strip_prefix("Get")? {
        "ClipPlane" | "ClipPlanef" | "ClipPlanex" => "ClipPlaned",
        vector => vector.strip_suffix('v')?,
    };
    let types = ["Boolean", "Integer", "Fixed", "Float", "Double", "ui", "us", "i", "f", "d", "x"];
    let subject = types.iter().find_map(|ty| typed.strip_suffix(ty))?;
    let family = format!("Get{subject}{}", if matches!(subject, "Program" | "VertexAttrib") { vendor } else { "" });
    // A pixel map may go to a buffer object, so its command takes the address.
    if subject == "PixelMap" {
        return Some(Call::new(&family, params));
    }
    let store = match (out.ty.base, leading.last().map(|param| param.name)) {
        ("GLboolean", _) => "store_booleans(",
        ("GLfixed", Some("pname")) => "store_fixed(pname, ",
        _ => "store(",
    };
    Some(Call { after: format!(".and_then(|answer| {store}&answer, {}))", out.name), ..Call::new(&family, leading) })
}
