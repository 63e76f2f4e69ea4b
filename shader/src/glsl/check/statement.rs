//! Statements (sections 6.2 to 6.4).

use std::slice;

use super::Checker;
use crate::Stage;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{self, Condition, For};
use crate::glsl::tree::{Statement, VariableId};
use crate::glsl::types::Type;

/// A statement that `break` can leave.
pub(super) enum Enclosing {
    Loop,
    Switch {
        /// The flag that passes a `continue` on to the loop around the switch, once there is such a `continue`.
        continued: Option<VariableId>,
    },
}

impl<'s> Checker<'s, '_, '_> {
    /// Checks statements in a scope of their own.
    fn block(&mut self, statements: &[syntax::Statement<'s>]) -> Result<Vec<Statement>> {
        self.scoped(|checker| checker.statements(statements))
    }

    pub(super) fn statements(&mut self, statements: &[syntax::Statement<'s>]) -> Result<Vec<Statement>> {
        let mut block = Vec::new();
        statements.iter().try_for_each(|statement| self.statement(statement, &mut block))?;
        Ok(block)
    }

    fn statement(&mut self, statement: &syntax::Statement<'s>, block: &mut Vec<Statement>) -> Result<()> {
        use syntax::Statement as Syntax;
        match statement {
            Syntax::Declaration(declaration) => self.declaration(declaration, block)?,
            Syntax::Expression(expression) => block.push(Statement::Evaluate(self.expression(expression)?)),
            Syntax::Block(statements) => block.extend(self.block(statements)?),
            Syntax::If { condition, accept, reject } => block.push(Statement::If {
                condition: self.condition(condition)?,
                accept: self.block(slice::from_ref(accept))?,
                reject: self.block(reject.as_deref().map_or(&[], slice::from_ref))?,
            }),
            Syntax::For(parts) => self.scoped(|checker| checker.for_loop(parts, block))?,
            Syntax::DoWhile { body, condition } => block.push(Statement::Loop {
                body: self.scoped(|checker| checker.loop_body(body))?,
                step: None,
                repeat_if: Some(self.condition(condition)?),
            }),
            Syntax::Switch { selector, cases } => self.scoped(|checker| checker.switch(selector, cases, block))?,
            Syntax::Break(span) if self.enclosing.is_empty() => fail!(*span, "this is not in a loop"),
            Syntax::Break(_) => block.push(Statement::Break),
            Syntax::Continue(span) => block.extend(self.continue_loop(*span)?),
            Syntax::Discard(span) => {
                if self.unit.stage != Stage::Fragment {
                    self.wrong_stage(*span, "only fragment shaders can discard".to_owned())?;
                }
                block.push(Statement::Discard);
            }
            Syntax::Return(span, value) => self.return_statement(*span, value.as_ref(), block)?,
        }
        Ok(())
    }

    fn loop_body(&mut self, body: &syntax::Statement<'s>) -> Result<Vec<Statement>> {
        self.enclosing.push(Enclosing::Loop);
        let body = match body {
            syntax::Statement::Block(statements) => self.statements(statements)?,
            single => self.statements(slice::from_ref(single))?,
        };
        self.enclosing.pop();
        Ok(body)
    }

    fn for_loop(&mut self, parts: &For<'s>, block: &mut Vec<Statement>) -> Result<()> {
        if let Some(start) = &parts.start {
            self.statement(start, block)?;
        }
        let mut body = Vec::new();
        if let Some(condition) = &parts.condition {
            let condition = match condition {
                Condition::Expression(expression) => self.condition(expression)?,
                Condition::Declaration(variables) => {
                    self.variables(variables, &mut body)?;
                    let name = variables.declarators[0].name;
                    // The step can read it too, so it needs storage that outlasts the body.
                    let id = self.resolve_variable(name)?;
                    self.variable_mut(id).usage.written = true;
                    self.condition(&syntax::Expr::new(syntax::ExprKind::Name(name), name.span))?
                }
            };
            body.push(Statement::If { condition, accept: Vec::new(), reject: vec![Statement::Break] });
        }
        let step = parts.step.as_ref().map(|step| self.expression(step)).transpose()?;
        body.extend(self.scoped(|checker| {
            checker.scopes.join();
            checker.loop_body(&parts.body)
        })?);
        block.push(Statement::Loop { body, step, repeat_if: None });
        Ok(())
    }

    fn return_statement(
        &mut self,
        span: Span,
        value: Option<&syntax::Expr<'s>>,
        block: &mut Vec<Statement>,
    ) -> Result<()> {
        self.body.returns += 1;
        let result = self.result.clone();
        let returned = match (value, &result) {
            (None, Type::Void) => None,
            (None, _) => {
                self.report.tolerate(span, format_args!("this function must return a `{result}`"))?;
                Some(self.zero(&result, span)?)
            }
            (Some(value), Type::Void) => {
                self.report.tolerate(value.span, "this function is `void`, so it returns no value")?;
                block.push(Statement::Evaluate(self.expression(value)?));
                None
            }
            (Some(value), _) => {
                let checked = self.expression(value)?;
                if checked.ty.converts_to(&result) {
                    let message = format_args!("a returned `{}` is not converted to `{result}`", checked.ty);
                    self.report.tolerate(value.span, message)?;
                }
                Some(self.convert(checked, &result, value.span)?)
            }
        };
        block.push(Statement::Return(returned));
        Ok(())
    }
}
