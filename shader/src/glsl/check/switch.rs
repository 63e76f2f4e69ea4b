//! GLSL 1.30's `switch`, which the checked tree has no statement for.
//!
//! ```text
//! switch (n) {                  int selector = n;  bool running = false;
//!                               loop {
//!     case 1: a; break;             if (running |= selector == 1) { a; break; }
//!     default: b;                   if (running |= selector != 1 & selector != 2) { b; }
//!     case 2: c;                    if (running |= selector == 2) { c; }
//!                                   break;
//! }                             }
//! ```

use rustc_hash::FxHashSet;

use super::Checker;
use super::statement::Enclosing;
use crate::glsl::builtin::Operation;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{self, Arithmetic, Case};
use crate::glsl::tree::{Expr, ExprKind, Statement, Storage, Variable, VariableId};
use crate::glsl::types::Type;

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn switch(
        &mut self,
        selector: &syntax::Expr<'s>,
        cases: &[Case<'s>],
        block: &mut Vec<Statement>,
    ) -> Result<()> {
        let span = selector.span;
        let value = self.expression(selector)?;
        let value = self.selector_or_label(value, span)?;
        let selector = self.hidden_variable(Type::INT);
        block.push(Statement::Declare(selector, Some(value)));
        let running = self.hidden_variable(Type::BOOL);
        block.push(Statement::Declare(running, Some(Expr::literal(false.into()))));

        let labels = self.labels(cases)?;
        let unlabelled = self.hidden_variable(Type::BOOL);
        block.push(Statement::Declare(unlabelled, Some(Expr::literal(true.into()))));
        for &label in labels.iter().flatten() {
            let differs = self.compare_selector(Operation::NotEqual, selector, label);
            let update = Expr::assign(self.use_variable(unlabelled), Some(Arithmetic::BitAnd), differs);
            block.push(Statement::Evaluate(update));
        }

        self.enclosing.push(Enclosing::Switch { continued: None });
        let mut body = Vec::new();
        for (case, label) in cases.iter().zip(labels) {
            let matches = match label {
                Some(label) => self.compare_selector(Operation::Equal, selector, label),
                None => self.use_variable(unlabelled),
            };
            let condition = Expr::assign(self.use_variable(running), Some(Arithmetic::BitOr), matches);
            let statements = self.statements(&case.statements)?;
            let accept = self.hoist_declarations(statements, block);
            body.push(Statement::If { condition, accept, reject: Vec::new() });
        }
        body.push(Statement::Break);
        let turn = Statement::Loop { body, step: None, repeat_if: None };

        let Some(Enclosing::Switch { continued: Some(continued) }) = self.enclosing.pop() else {
            block.push(turn);
            return Ok(());
        };
        block.push(Statement::Declare(continued, Some(Expr::literal(false.into()))));
        block.push(turn);
        let accept = self.continue_loop(span)?;
        block.push(Statement::If { condition: self.use_variable(continued), accept, reject: Vec::new() });
        Ok(())
    }

    /// The statements of a `continue`. Within a switch, it must first leave the switch's own loop.
    pub(super) fn continue_loop(&mut self, span: Span) -> Result<Vec<Statement>> {
        if !self.enclosing.iter().any(|enclosing| matches!(enclosing, Enclosing::Loop)) {
            fail!(span, "this is not in a loop");
        }
        let Some(&Enclosing::Switch { continued }) = self.enclosing.last() else {
            return Ok(vec![Statement::Continue]);
        };
        let flag = continued.unwrap_or_else(|| self.hidden_variable(Type::BOOL));
        self.enclosing.pop();
        self.enclosing.push(Enclosing::Switch { continued: Some(flag) });
        let set = Expr::assign(self.use_variable(flag), None, Expr::literal(true.into()));
        Ok(vec![Statement::Evaluate(set), Statement::Break])
    }

    /// The value of each case's label, or `None` for `default`.
    fn labels(&mut self, cases: &[Case<'s>]) -> Result<Vec<Option<i32>>> {
        let mut labels = Vec::new();
        let mut seen = FxHashSet::default();
        for case in cases {
            let mut label = None;
            if let Some(expression) = &case.label {
                let value = self.constant_expression(expression, "a case's label")?;
                label = self.selector_or_label(value, expression.span)?.integer();
            }
            if !seen.insert(label) {
                fail!(case.span, "the switch already has this case");
            }
            labels.push(label);
        }
        Ok(labels)
    }

    fn selector_or_label(&mut self, value: Expr, span: Span) -> Result<Expr> {
        if value.ty == Type::UINT {
            return self.coerce(value, &Type::INT, span);
        }
        self.integer_operand(value, "what a switch compares", span)
    }

    fn compare_selector(&mut self, operation: Operation, selector: VariableId, label: i32) -> Expr {
        let operands = vec![self.use_variable(selector), Expr::literal(label.into())];
        Expr { kind: ExprKind::Operation(operation, operands), ty: Type::BOOL }
    }

    fn hidden_variable(&mut self, ty: Type) -> VariableId {
        let mut variable = Variable::new("", ty, Storage::Mutable);
        variable.usage.written = true;
        self.add_variable(variable)
    }

    /// A variable that one case declares is in scope in the later ones, so it must exist before any of them runs.
    fn hoist_declarations(&mut self, statements: Vec<Statement>, block: &mut Vec<Statement>) -> Vec<Statement> {
        let mut remaining = Vec::new();
        for statement in statements {
            let Statement::Declare(id, value) = statement else {
                remaining.push(statement);
                continue;
            };
            block.push(Statement::Declare(id, None));
            if let Some(value) = value {
                self.variable_mut(id).usage.written = true;
                remaining.push(Statement::Evaluate(Expr::assign(self.use_variable(id), None, value)));
            }
        }
        remaining
    }
}
