//! The methods that the examples use, each as the C call that it stands for. None of Afterglow's own tables is used.

use std::cell::RefCell;
use std::ffi::CString;
use std::ptr::null;

use afterglow_state_tracker::Enumerant;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::pixel::Encoding;
use real::*;

use crate::egl;

pub struct Context {
    size: [u32; 2],
    /// Only Afterglow can reach a wgpu texture, so it passes llvmpipe's finished picture on.
    courier: Option<real::Context>,
    selection: RefCell<(Vec<u32>, i32)>,
}

pub struct Hit {
    pub near: u32,
    pub names: Vec<u32>,
}

pub struct Value(Vec<f64>);

impl Value {
    pub fn boolean(&self) -> bool {
        self.0[0] != 0.0
    }

    pub fn doubles(&self) -> Vec<f64> {
        self.0.clone()
    }

    /// What a call stores in the integer that it is given.
    fn stored_by(call: impl FnOnce(*mut i32)) -> Self {
        let mut value = 0;
        call(&raw mut value);
        Self(vec![value.into()])
    }
}

impl Context {
    pub fn offscreen(size: [u32; 2], _: Config) -> Result<Self, Error> {
        egl::open(size);
        Ok(Self { size, courier: None, selection: RefCell::default() })
    }

    pub async fn for_window_async<W>(_: W, _: [u32; 2], _: Config) -> Result<Self, Error> {
        Err(Error::Device("llvmpipe draws only with --png".into()))
    }

    pub fn for_device(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        size: [u32; 2],
        config: Config,
    ) -> Result<Self, Error> {
        Ok(Self {
            courier: Some(real::Context::for_device(device, queue, size, config)?),
            ..Self::offscreen(size, config)?
        })
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn resize(&self, _: [u32; 2]) {
        unreachable!("there is no window");
    }

    pub fn swap_buffers(&self) {
        unreachable!("there is no window");
    }

    pub fn swap_buffers_to(&self, texture: &wgpu::Texture) -> Result<(), Error> {
        let courier = self.courier.as_ref().unwrap();
        courier.draw_pixels(self.size, PixelFormat::Rgba, PixelType::UnsignedByte, &self.pixels());
        courier.swap_buffers_to(texture)
    }

    pub fn screenshot(&self) -> Result<Vec<u8>, Error> {
        Ok(self.pixels().rchunks(4 * self.size[0] as usize).collect::<Vec<_>>().concat())
    }

    fn pixels(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let mut pixels = vec![0u8; (4 * width * height) as usize];
        c!(glReadPixels(0i32, 0i32, width, height, RGBA, UNSIGNED_BYTE, pixels.as_mut_ptr()));
        pixels
    }

    pub fn get_error(&self) -> Result<(), Error> {
        let code = ErrorCode::from_gl(c!(glGetError() -> u32));
        code.map_or(Ok(()), |code| Err(Error::Gl { code, message: format!("llvmpipe says {code:?}") }))
    }

    pub fn glow(&self) -> glow::Context {
        // SAFETY: a context is current.
        unsafe { glow::Context::from_loader_function(egl::address) }
    }

    pub fn select_buffer(&self, size: usize) {
        let words = &mut self.selection.borrow_mut().0;
        words.resize(size, 0);
        c!(glSelectBuffer(size as i32, words.as_mut_ptr()));
    }

    pub fn render_mode(&self, mode: RenderMode) {
        self.selection.borrow_mut().1 = c!(glRenderMode(mode as u32) -> i32);
    }

    pub fn selected(&self) -> Vec<Hit> {
        let (words, hits) = &*self.selection.borrow();
        let mut words = words.iter().copied();
        let mut next = || {
            let (count, near, _far) = (words.next()?, words.next()?, words.next()?);
            Some(Hit { near, names: words.by_ref().take(count as usize).collect() })
        };
        (0..*hits).map_while(|_| next()).collect()
    }
}

/// Declares methods that are one C call, with the same arguments unless others are given.
macro_rules! calls {
    (@call $c:ident($($argument:ident),*) $(-> $result:ty)?) => { c!($c($($argument),*) $(-> $result)?) };
    (@call $c:ident($($unused:ident),*) ($($argument:expr),*) $(-> $result:ty)?) => {
        c!($c($($argument),*) $(-> $result)?)
    };
    ($($name:ident $(<$n:ident>)? ($($argument:ident: $type:ty),*) $(-> $result:ty)? = $c:ident $(($($given:expr),*))?;)*) => {
        #[allow(clippy::too_many_arguments, reason = "GL chose the signatures")]
        impl Context {$(
            pub fn $name $(<const $n: usize>)? (&self, $($argument: $type),*) $(-> $result)? {
                calls!(@call $c($($argument),*) $(($($given),*))? $(-> $result)?)
            }
        )*}
    };
}

calls! {
    enable(capability: Capability) = glEnable(capability.to_gl());
    disable(capability: Capability) = glDisable(capability.to_gl());
    enable_light(light: u32) = glEnable(LIGHT0 + light);
    push_client_attrib(mask: ClientAttribMask) = glPushClientAttrib(mask.bits());
    pop_client_attrib() = glPopClientAttrib;
    push_attrib(mask: AttribMask) = glPushAttrib(mask.bits());
    pop_attrib() = glPopAttrib;

    begin(primitive: Primitive) = glBegin(primitive.to_gl());
    end() = glEnd;
    vertex<N>(position: [f32; N]) = glVertex4fv(&padded(position));
    normal(normal: [f32; 3]) = glNormal3fv(&normal);
    color<N>(color: [f32; N]) = glColor4fv(&padded(color));
    tex_coord<N>(at: [f32; N]) = glTexCoord4fv(&padded(at));
    multi_tex_coord<N>(unit: u32, at: [f32; N]) = glMultiTexCoord4fv(TEXTURE0 + unit, &padded(at));
    vertex_attrib<N>(index: u32, value: [f32; N]) = glVertexAttrib4fv(index, &padded(value));
    vertex_v<N>(position: impl AnyVector<N>) = glVertex4fv(&floats(position));
    normal_v(normal: impl AnyVector<3>) = glNormal3fv(&floats(normal));
    color_v<N>(color: impl AnyVector<N, Component = f32>) = glColor4fv(&floats(color));
    tex_coord_v<N>(at: impl AnyVector<N>) = glTexCoord4fv(&floats(at));
    vertex_attrib_v<N>(index: u32, value: impl AnyVector<N>) = glVertexAttrib4fv(index, &floats(value));
    window_pos_v(position: impl AnyVector<2>) = glWindowPos2fv(&floats(position));
    bitmap(size: [u32; 2], origin: [f32; 2], advance: [f32; 2], bits: impl Unpack)
        = glBitmap(size[0], size[1], origin[0], origin[1], advance[0], advance[1], address(&bits, Encoding::BITMAP));
    rect(x1: f32, y1: f32, x2: f32, y2: f32) = glRectf;

    enable_client_state(array: ClientArray) = glEnableClientState(array.to_gl());
    vertex_pointer_slice<N>(array: &[[f32; N]]) = glVertexPointer(N as i32, FLOAT, 0i32, kept(array));
    normal_pointer_slice(array: &[[f32; 3]]) = glNormalPointer(FLOAT, 0i32, kept(array));
    color_pointer_slice<N>(array: &[[f32; N]]) = glColorPointer(N as i32, FLOAT, 0i32, kept(array));
    tex_coord_pointer_slice<N>(array: &[[f32; N]]) = glTexCoordPointer(N as i32, FLOAT, 0i32, kept(array));
    draw_arrays(primitive: Primitive, first: usize, count: usize) = glDrawArrays(primitive.to_gl(), first as i32, count as i32);
    draw_elements_slice(primitive: Primitive, indices: &[u16])
        = glDrawElements(primitive.to_gl(), indices.len() as i32, UNSIGNED_SHORT, indices.as_ptr());

    gen_lists(count: u32) -> u32 = glGenLists;
    new_list(name: u32, mode: ListMode) = glNewList(name, mode.to_gl());
    end_list() = glEndList;
    call_list(name: u32) = glCallList;
    push_name(name: u32) = glPushName;
    load_name(name: u32) = glLoadName;
    map2<N>(target: MapTarget, u: [f32; 2], v: [f32; 2], order: usize, points: &[[f32; N]]) = glMap2f(
        target as u32, u[0], u[1], (N * order) as i32, (points.len() / order) as i32,
        v[0], v[1], N as i32, order as i32, points.as_ptr()
    );
    map_grid2(nu: u32, u1: f32, u2: f32, nv: u32, v1: f32, v2: f32) = glMapGrid2f;
    eval_mesh2(mode: PolygonMode, i1: i32, i2: i32, j1: i32, j2: i32) = glEvalMesh2(mode.to_gl(), i1, i2, j1, j2);

    matrix_mode(mode: MatrixMode) = glMatrixMode(mode.to_gl());
    push_matrix() = glPushMatrix;
    pop_matrix() = glPopMatrix;
    load_identity() = glLoadIdentity;
    mult_matrix_v(matrix: impl AnyMatrix) = glMultMatrixf(&matrix.to_mat4().to_cols_array());
    translate_v(by: impl AnyVector<3>) = glTranslated(by.doubles()[0], by.doubles()[1], by.doubles()[2]);
    scale_v(by: impl AnyVector<3>) = glScaled(by.doubles()[0], by.doubles()[1], by.doubles()[2]);
    ortho(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) = glOrtho;
    translate(x: f32, y: f32, z: f32) = glTranslatef;
    rotate(degrees: f32, x: f32, y: f32, z: f32) = glRotatef;
    scale(x: f32, y: f32, z: f32) = glScalef;
    frustum(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) = glFrustum;
    viewport(x: i32, y: i32, width: u32, height: u32) = glViewport;

    gen_textures(names: &mut [u32]) = glGenTextures(names.len() as i32, names.as_mut_ptr());
    active_texture(unit: u32) = glActiveTexture(TEXTURE0 + unit);
    bind_texture(target: TextureTarget, name: u32) = glBindTexture(target as u32, name);
    tex_image<N>(
        target: ImageTarget, level: i32, internal: InternalFormat, size: [u32; N], border: i32, format: PixelFormat,
        ty: PixelType, data: impl Unpack
    ) = glTexImage2D(
        target as u32, level, internal as u32, size[0], size[1], border, format as u32, ty as u32,
        address(&data, encoding(format, ty))
    );

    point_size(size: f32) = glPointSize;
    front_face(winding: Winding) = glFrontFace(winding.to_gl());
    polygon_offset(factor: f32, units: f32) = glPolygonOffset;
    stencil_func(func: Compare, reference: i32, mask: u32) = glStencilFunc(func.to_gl(), reference, mask);
    stencil_op(a: StencilOp, b: StencilOp, c: StencilOp) = glStencilOp(a.to_gl(), b.to_gl(), c.to_gl());
    stencil_op_separate(face: Face, a: StencilOp, b: StencilOp, c: StencilOp)
        = glStencilOpSeparate(face.to_gl(), a.to_gl(), b.to_gl(), c.to_gl());
    depth_func(func: Compare) = glDepthFunc(func.to_gl());
    blend_func(source: BlendFactor, destination: BlendFactor) = glBlendFunc(source.to_gl(), destination.to_gl());
    color_mask(red: bool, green: bool, blue: bool, alpha: bool) = glColorMask;
    depth_mask(mask: bool) = glDepthMask;
    clear_color(red: f32, green: f32, blue: f32, alpha: f32) = glClearColor;
    clear(mask: ClearMask) = glClear(mask.bits());

    gen_programs_arb(names: &mut [u32]) = glGenProgramsARB(names.len() as i32, names.as_mut_ptr());
    bind_program_arb(target: ProgramTarget, name: u32) = glBindProgramARB(target as u32, name);
    program_string_arb(target: ProgramTarget, text: &str)
        = glProgramStringARB(target as u32, PROGRAM_FORMAT_ASCII_ARB, text.len() as i32, text.as_ptr());
    program_env_parameters(target: ProgramTarget, first: u32, values: &[[f32; 4]])
        = glProgramEnvParameters4fvEXT(target as u32, first, values.len() as i32, values.as_ptr());

    create_shader(ty: ShaderType) -> u32 = glCreateShader(ty as u32);
    shader_source(shader: u32, strings: &[&str])
        = glShaderSource(shader, 1i32, &CString::new(strings.concat()).unwrap().as_ptr(), null::<i32>());
    compile_shader(shader: u32) = glCompileShader;
    create_program() -> u32 = glCreateProgram;
    attach_shader(program: u32, shader: u32) = glAttachShader;
    link_program(program: u32) = glLinkProgram;
    use_program(program: u32) = glUseProgram;
    get_uniform_location(program: u32, name: &str) -> i32
        = glGetUniformLocation(program, CString::new(name).unwrap().as_ptr());
}

fn padded<const N: usize>(components: [f32; N]) -> [f32; 4] {
    let mut all = [0.0, 0.0, 0.0, 1.0];
    all[..N].copy_from_slice(&components);
    all
}

fn floats<const N: usize>(vector: impl AnyVector<N>) -> [f32; 4] {
    padded(vector.doubles().map(|component| component as f32))
}

fn encoding(format: PixelFormat, ty: PixelType) -> Encoding {
    Encoding::new(Enumerant::parse(format as u32).unwrap(), Enumerant::parse(ty as u32).unwrap()).unwrap()
}

fn address(data: &impl Unpack, encoding: Encoding) -> usize {
    data.source(encoding).unwrap().address()
}

/// A copy that lasts, as a client-side array must.
fn kept<T: Copy + 'static>(array: &[T]) -> *const T {
    array.to_vec().leak().as_ptr()
}

/// Declares methods that set a parameter: its name and its floats follow the leading arguments.
macro_rules! setters {
    ($($name:ident($($argument:ident: $type:ty),*; $parameter:ident: $kind:ident) = $c:ident($($leading:expr),*) {
        $($variant:ident($value:ident) => $number:ident $floats:expr,)*
    })*) => {
        impl Context {$(
            pub fn $name(&self, $($argument: $type,)* $parameter: $kind) {
                let (name, floats): (u32, &[f32]) = match $parameter {
                    $($kind::$variant($value) => ($number, &{ $floats }),)*
                    other => panic!("{other:?} is not listed in {}", file!()),
                };
                c!($c($($leading,)* name, floats.as_ptr()));
            }
        )*}
    };
}

setters! {
    light(light: u32; parameter: Light) = glLightfv(LIGHT0 + light) {
        Position(it) => POSITION it, Diffuse(it) => DIFFUSE it, Specular(it) => SPECULAR it,
    }
    light_model(; parameter: LightModel) = glLightModelfv() {
        Ambient(it) => LIGHT_MODEL_AMBIENT it,
        LocalViewer(it) => LIGHT_MODEL_LOCAL_VIEWER [it.into()], TwoSide(it) => LIGHT_MODEL_TWO_SIDE [it.into()],
    }
    material(face: Face; parameter: Material) = glMaterialfv(face.to_gl()) {
        Specular(it) => SPECULAR it, Shininess(it) => SHININESS [it],
    }
    fog(; parameter: Fog) = glFogfv() {
        Mode(it) => FOG_MODE [it as u32 as f32], Color(it) => FOG_COLOR it, Density(it) => FOG_DENSITY [it],
        Start(it) => FOG_START [it], End(it) => FOG_END [it],
    }
    point_parameter(; parameter: PointParameter) = glPointParameterfv() {
        DistanceAttenuation(it) => POINT_DISTANCE_ATTENUATION it,
    }
    tex_gen(coordinate: TexCoordName; parameter: TexGen) = glTexGenfv(coordinate.to_gl()) {
        Mode(it) => TEXTURE_GEN_MODE [it as u32 as f32], ObjectPlane(it) => OBJECT_PLANE it,
    }
    tex_parameter(target: TextureTarget; parameter: TexParameter) = glTexParameterfv(target as u32) {
        MinFilter(it) => TEXTURE_MIN_FILTER [it as u32 as f32], GenerateMipmap(it) => GENERATE_MIPMAP [it.into()],
        WrapS(it) => TEXTURE_WRAP_S [it as u32 as f32], WrapT(it) => TEXTURE_WRAP_T [it as u32 as f32],
    }
    tex_env(; parameter: TexEnv)
        = glTexEnvfv(if let TexEnv::CoordReplace(_) = parameter { POINT_SPRITE } else { TEXTURE_ENV }) {
        Mode(it) => TEXTURE_ENV_MODE [it as u32 as f32], CombineRgb(it) => COMBINE_RGB [it as u32 as f32],
        RgbScale(it) => RGB_SCALE [it], CoordReplace(it) => COORD_REPLACE [it.into()],
    }
}

impl Context {
    pub fn pixel_store(&self, mode: PixelStore) {
        let (name, value) = match mode {
            PixelStore::UnpackAlignment(value) => (UNPACK_ALIGNMENT, value),
            PixelStore::UnpackRowLength(value) => (UNPACK_ROW_LENGTH, value),
            PixelStore::UnpackSkipRows(value) => (UNPACK_SKIP_ROWS, value),
            PixelStore::UnpackSkipPixels(value) => (UNPACK_SKIP_PIXELS, value),
            PixelStore::UnpackSwapBytes(value) => (UNPACK_SWAP_BYTES, value.into()),
            PixelStore::UnpackLsbFirst(value) => (UNPACK_LSB_FIRST, value.into()),
            other => panic!("{other:?} is not listed in {}", file!()),
        };
        c!(glPixelStorei(name, value));
    }

    pub fn uniform<const N: usize>(&self, location: i32, value: [f32; N]) {
        match N {
            1 => c!(glUniform1fv(location, 1i32, value.as_ptr())),
            3 => c!(glUniform3fv(location, 1i32, value.as_ptr())),
            _ => panic!("glUniform{N}fv is not listed in {}", file!()),
        }
    }

    pub fn get_shader(&self, shader: u32, name: ShaderParameterName) -> Value {
        Value::stored_by(|value| c!(glGetShaderiv(shader, name as u32, value)))
    }

    pub fn get_program(&self, program: u32, name: ProgramParameterName) -> Value {
        Value::stored_by(|value| c!(glGetProgramiv(program, name as u32, value)))
    }

    pub fn get_tex_parameter(&self, target: TextureTarget, name: TexParameterName) -> Value {
        Value::stored_by(|value| c!(glGetTexParameteriv(target as u32, name as u32, value)))
    }

    pub fn get(&self, name: StateName) -> Value {
        // A call writes only as many as the state has.
        let mut values = [f64::NAN; 16];
        c!(glGetDoublev(name as u32, values.as_mut_ptr()));
        Value(values.into_iter().take_while(|value| !value.is_nan()).collect())
    }

    pub fn enable_all(&self, capabilities: &[Capability]) {
        capabilities.iter().for_each(|&capability| self.enable(capability));
    }

    pub fn refuse(&self, name: &str, reason: &str) {
        panic!("{name}: {reason}");
    }

    pub fn get_shader_info_log(&self, shader: u32) -> String {
        self.get_program_info_log(shader)
    }

    pub fn get_program_info_log(&self, object: u32) -> String {
        let (mut text, mut length) = ([0u8; 4096], 0i32);
        c!(glGetInfoLogARB(object, text.len() as i32, &raw mut length, text.as_mut_ptr()));
        String::from_utf8_lossy(&text[..length as usize]).into_owned()
    }
}
