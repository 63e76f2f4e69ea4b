//! Conditions, labels and blocks, which NVIDIA's options add.

use rustc_hash::FxHashMap;

use super::tokens::{Kind, Token};
use super::{Parser, Result};
use crate::CompareFunction;
use crate::Stage;
use crate::assembly::{Condition, Generation, IF_DEPTH, Instruction, LOOP_DEPTH, Opcode};

const TESTS: [(&str, CompareFunction); 8] = [
    ("EQ", CompareFunction::Equal),
    ("NE", CompareFunction::NotEqual),
    ("LT", CompareFunction::Less),
    ("LE", CompareFunction::LessEqual),
    ("GT", CompareFunction::Greater),
    ("GE", CompareFunction::GreaterEqual),
    ("TR", CompareFunction::Always),
    ("FL", CompareFunction::Never),
];

/// The labels so far, and the blocks that are open.
#[derive(Default)]
pub struct Flow<'a> {
    /// The instruction that follows each label.
    labels: FxHashMap<&'a str, usize>,
    /// Each instruction that names a label, which may be defined later.
    references: Vec<(usize, Token<'a>)>,
    /// The instruction that began each block, outermost first.
    blocks: Vec<Opcode>,
}

impl<'a> Flow<'a> {
    pub fn refer(&mut self, instruction: usize, label: Token<'a>) -> Result<()> {
        if label.kind != Kind::Word {
            return Err(label.unexpected("a label"));
        }
        self.references.push((instruction, label));
        Ok(())
    }

    /// Whether the loop index has a value.
    pub fn is_in_loop(&self) -> bool {
        self.blocks.contains(&Opcode::Loop)
    }

    fn depth(&self, kinds: [Opcode; 2]) -> usize {
        self.blocks.iter().filter(|block| kinds.contains(block)).count()
    }

    /// Follows an instruction into or out of a block.
    pub fn nest(&mut self, opcode: Opcode, word: Token<'_>) -> Result<()> {
        use Opcode::{Brk, Else, EndIf, EndLoop, EndRep, If, Loop, Rep};
        match (opcode, self.blocks.last()) {
            (If, _) if self.depth([If, Else]) == IF_DEPTH => {
                return Err(word.error(format!("conditionals nest at most {IF_DEPTH} deep")));
            }
            (Loop | Rep, _) if self.depth([Loop, Rep]) == LOOP_DEPTH => {
                return Err(word.error(format!("loops nest at most {LOOP_DEPTH} deep")));
            }
            (Brk, _) if self.depth([Loop, Rep]) == 0 => return Err(word.error("`BRK` is not in a loop")),
            (If | Loop | Rep, _) => self.blocks.push(opcode),
            (Else, Some(If)) => {
                self.blocks.pop();
                self.blocks.push(Else);
            }
            (EndIf, Some(If | Else)) | (EndLoop, Some(Loop)) | (EndRep, Some(Rep)) => _ = self.blocks.pop(),
            (Else | EndIf | EndLoop | EndRep, _) => {
                return Err(word.error(format!("{word} does not belong to the innermost block")));
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives each branch and call its target, and returns the instruction that the program starts at.
    pub fn finish(&self, instructions: &mut [Instruction], end: Token<'_>) -> Result<usize> {
        if let Some(block) = self.blocks.last() {
            return Err(end.error(format!("the program ends inside the block of a `{}`", block.name())));
        }
        for &(instruction, label) in &self.references {
            let target = self.labels.get(label.text).ok_or_else(|| label.error(format!("{label} is not a label")))?;
            instructions[instruction].target = Some(*target);
        }
        Ok(self.labels.get("main").copied().unwrap_or(0))
    }
}

impl Parser<'_> {
    /// Takes `name:`, if that comes next.
    pub fn label(&mut self) -> Result<bool> {
        let first_with_labels = Opcode::Cal.since(self.stage);
        let is_label = self.tokens.peek().kind == Kind::Word && self.tokens.peek_second().text == ":";
        if !is_label || Some(self.options.generation) < first_with_labels {
            return Ok(false);
        }
        let name = self.tokens.take();
        self.tokens.expect(":")?;
        self.names.require_name(name)?;
        if !self.flow.blocks.is_empty() {
            return Err(name.error("a label cannot be inside a block"));
        }
        if self.flow.labels.insert(name.text, self.instructions.len()).is_some() {
            return Err(name.error(format!("{name} is already a label")));
        }
        Ok(true)
    }

    /// The test and the register that a word such as `GT` or `GT1` names.
    pub fn test_named(&self, word: &str) -> Option<(CompareFunction, u8)> {
        let has_two_registers = (self.stage, self.options.generation) == (Stage::Vertex, Generation::Nv40);
        TESTS.into_iter().find_map(|(name, test)| match word.strip_prefix(name)? {
            "" => Some((test, 0)),
            "0" if has_two_registers => Some((test, 0)),
            "1" if has_two_registers => Some((test, 1)),
            _ => None,
        })
    }

    /// `GT.xxyy`. It gives `None` for a test that always holds.
    pub fn condition(&mut self) -> Result<Option<Condition>> {
        let word = self.tokens.take();
        let (test, register) = self.test_named(word.text).ok_or_else(|| word.unexpected("a test such as `GT`"))?;
        let swizzle = self.swizzle()?;
        Ok((test != CompareFunction::Always).then_some(Condition { register, test, swizzle }))
    }

    /// `(GT.xxyy)`, if that comes next.
    pub fn optional_condition(&mut self) -> Result<Option<Condition>> {
        if self.options.generation == Generation::Arb || !self.tokens.eat("(") {
            return Ok(None);
        }
        let condition = self.condition()?;
        self.tokens.expect(")")?;
        Ok(condition)
    }
}
