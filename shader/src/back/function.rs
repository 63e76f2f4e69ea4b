//! The entry point's statements, and the bookkeeping that naga's arenas need.

use naga::{Block, Expression, Handle, Span, Statement};
use rustc_hash::FxHashMap;

use super::Linkage;
use super::resources::Resource;
use crate::ir::{Expr, Id, Input, Instruction, Output, Place, Program, Scalar, Type};
use crate::{Interface, Stage};

pub(super) type Operand = Handle<Expression>;

/// naga's text writers inline an expression that is used once, and recurse to do it. A name stops them.
const LONGEST_CHAIN: u32 = 12;

/// A block that has been opened, with the statements before it.
struct Open {
    before: Block,
    /// Of an `If`.
    condition: Option<Operand>,
    /// The first of its two parts, once the second has begun.
    first: Option<Block>,
}

pub(super) struct Translator<'a> {
    pub linkage: &'a Linkage<'a>,
    pub program: &'a Program,
    pub module: naga::Module,
    pub function: naga::Function,
    pub inputs: FxHashMap<Input, Operand>,
    pub outputs: Vec<(Output, Operand)>,
    pub resources: FxHashMap<Resource, Operand>,
    /// The index of the draw's record, in the vertex stage.
    pub record: Option<Operand>,
    /// The index of the vertex, once something has needed it.
    pub vertex_index: Option<Operand>,
    /// Which sample the fragment stage is running for, if it reads a multisampled image.
    pub sample_index: Option<Operand>,
    /// A pointer to each local.
    pub locals: Vec<Operand>,
    values: Vec<Option<Operand>>,
    /// For each value, the length of the longest chain of unnamed values that ends in it.
    chains: Vec<u32>,
    /// The expressions from this index on await their `Emit`.
    emitted: usize,
    open: Vec<Open>,
}

impl<'a> Translator<'a> {
    pub fn new(linkage: &'a Linkage<'a>, program: &'a Program) -> Self {
        let len = program.instructions().len();
        Self {
            linkage,
            program,
            module: naga::Module::default(),
            function: naga::Function::default(),
            inputs: FxHashMap::default(),
            outputs: Vec::new(),
            resources: FxHashMap::default(),
            record: None,
            vertex_index: None,
            sample_index: None,
            locals: Vec::new(),
            values: vec![None; len],
            chains: vec![0; len],
            emitted: 0,
            open: Vec::new(),
        }
    }

    pub fn translate(mut self) -> naga::Module {
        self.declare_inputs();
        self.declare_locals();
        let instructions = self.program.instructions().iter().enumerate();
        for (index, instruction) in instructions.clone() {
            if let Instruction::Value(_, Expr::Literal(literal)) = instruction {
                self.values[index] = Some(self.literal(*literal));
            }
        }
        instructions.for_each(|(index, instruction)| self.instruction(index, instruction));
        let value = self.result();
        self.statement(Statement::Return { value });

        self.module.entry_points.push(naga::EntryPoint {
            name: Interface::ENTRY_POINT.into(),
            stage: match self.program.stage() {
                Stage::Vertex => naga::ShaderStage::Vertex,
                Stage::Fragment => naga::ShaderStage::Fragment,
            },
            early_depth_test: None,
            workgroup_size: [0; 3],
            workgroup_size_overrides: None,
            function: self.function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        self.module
    }

    fn declare_locals(&mut self) {
        for (index, local) in self.program.locals().iter().enumerate() {
            let ty = match local.len {
                Some(len) => self.array_type(local.ty, len),
                None => self.value_type(local.ty),
            };
            let variable = naga::LocalVariable { name: Some(format!("local{index}")), ty, init: None };
            let variable = self.function.local_variables.append(variable, Span::UNDEFINED);
            let pointer = self.add(Expression::LocalVariable(variable));
            self.locals.push(pointer);
        }
    }

    fn instruction(&mut self, index: usize, instruction: &Instruction) {
        match *instruction {
            Instruction::Value(_, Expr::Literal(_)) => {}
            Instruction::Value(ty, ref expr) => {
                let value = self.expr(ty, expr);
                self.values[index] = Some(value);
                let mut chain = 0;
                instruction.operands(|id| chain = chain.max(self.chains[id.index()] + 1));
                if chain > LONGEST_CHAIN {
                    self.function.named_expressions.insert(value, format!("value{index}"));
                    chain = 0;
                }
                self.chains[index] = chain;
            }
            Instruction::Store { place, mask, value } => self.store(place, mask, value),
            Instruction::If(condition) => self.open(Some(self.value(condition))),
            Instruction::Loop => self.open(None),
            Instruction::Else => {
                let first = self.take_block();
                self.open.last_mut().expect("the program is valid").first = Some(first);
            }
            Instruction::End => self.close(),
            Instruction::Break => self.statement(Statement::Break),
            Instruction::Continue => self.statement(Statement::Continue),
            Instruction::Discard => self.statement(Statement::Kill),
        }
    }

    fn store(&mut self, place: Place, mask: u8, id: Id) {
        let value = self.value(id);
        if let Place::Output(output) = place {
            return self.outputs.push((output, value));
        }
        let pointer = self.pointer(place);
        if mask == self.program.place_type(place).mask() {
            return self.statement(Statement::Store { pointer, value });
        }
        for index in (0..4).filter(|n| mask >> n & 1 != 0) {
            let [pointer, value] = [pointer, value].map(|base| self.add(Expression::AccessIndex { base, index }));
            self.statement(Statement::Store { pointer, value });
        }
    }

    fn open(&mut self, condition: Option<Operand>) {
        let before = self.take_block();
        self.open.push(Open { before, condition, first: None });
    }

    fn close(&mut self) {
        let last = self.take_block();
        let Open { before, condition, first } = self.open.pop().expect("the program is valid");
        let (first, second) = match first {
            Some(first) => (first, last),
            None => (last, Block::new()),
        };
        self.function.body = before;
        self.statement(match condition {
            Some(condition) => Statement::If { condition, accept: first, reject: second },
            None => Statement::Loop { body: first, continuing: Block::new(), break_if: None },
        });
    }

    fn take_block(&mut self) -> Block {
        self.flush();
        std::mem::take(&mut self.function.body)
    }

    pub fn value(&self, id: Id) -> Operand {
        self.values[id.index()].expect("the program is valid")
    }

    pub fn add(&mut self, expression: Expression) -> Operand {
        if expression.needs_pre_emit() {
            self.flush();
            self.emitted += 1;
        }
        self.function.expressions.append(expression, Span::UNDEFINED)
    }

    fn statement(&mut self, statement: Statement) {
        self.flush();
        self.function.body.push(statement, Span::UNDEFINED);
    }

    fn flush(&mut self) {
        let expressions = &self.function.expressions;
        if self.emitted < expressions.len() {
            self.function.body.push(Statement::Emit(expressions.range_from(self.emitted)), Span::UNDEFINED);
            self.emitted = expressions.len();
        }
    }

    pub fn add_type(&mut self, inner: naga::TypeInner) -> Handle<naga::Type> {
        self.module.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED)
    }

    pub fn value_type(&mut self, ty: Type) -> Handle<naga::Type> {
        let scalar = scalar(ty.scalar);
        self.add_type(match vector_size(ty.width) {
            Some(size) => naga::TypeInner::Vector { size, scalar },
            None => naga::TypeInner::Scalar(scalar),
        })
    }

    pub fn array_type(&mut self, element: Type, len: u32) -> Handle<naga::Type> {
        let base = self.value_type(element);
        let size = naga::ArraySize::Constant(len.try_into().unwrap_or(std::num::NonZero::<u32>::MIN));
        let stride = u32::from(scalar(element.scalar).width * element.width.next_power_of_two());
        self.add_type(naga::TypeInner::Array { base, size, stride })
    }
}

pub(super) fn scalar(scalar: Scalar) -> naga::Scalar {
    match scalar {
        Scalar::Float => naga::Scalar::F32,
        Scalar::Int => naga::Scalar::I32,
        Scalar::Bool => naga::Scalar::BOOL,
    }
}

pub(super) fn vector_size(width: u8) -> Option<naga::VectorSize> {
    match width {
        2 => Some(naga::VectorSize::Bi),
        3 => Some(naga::VectorSize::Tri),
        4 => Some(naga::VectorSize::Quad),
        _ => None,
    }
}
