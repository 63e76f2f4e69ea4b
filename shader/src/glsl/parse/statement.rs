//! Statements.

use super::Parser;
use crate::glsl::report::Result;
use crate::glsl::syntax::{Case, Condition, Declarator, Expr, For, Statement, Variables};

impl<'s> Parser<'s, '_, '_> {
    pub(super) fn block(&mut self) -> Result<Vec<Statement<'s>>> {
        self.expect("{")?;
        self.nested(|parser| {
            let mut statements = Vec::new();
            while !parser.eat("}") {
                statements.push(parser.statement()?);
            }
            Ok(statements)
        })
    }

    fn statement(&mut self) -> Result<Statement<'s>> {
        let token = self.peek();
        let parse = match token.text {
            "{" => return self.block().map(Statement::Block),
            "if" => Self::if_statement,
            "for" => Self::for_loop,
            "while" => Self::while_loop,
            "do" => Self::do_loop,
            "switch" if self.at_borrowed("switch") => {
                self.tolerate_keyword(token)?;
                Self::switch
            }
            "break" | "continue" | "discard" | "return" => return self.jump(),
            _ => return self.simple_statement(),
        };
        self.next();
        self.nested(parse)
    }

    fn simple_statement(&mut self) -> Result<Statement<'s>> {
        if self.at_declaration() {
            return Ok(Statement::Declaration(Box::new(self.declaration()?)));
        }
        Ok(self.optional_expression(";")?.map_or(Statement::Block(Vec::new()), Statement::Expression))
    }

    /// An expression or nothing, and then `end`.
    fn optional_expression(&mut self, end: &str) -> Result<Option<Expr<'s>>> {
        let expression = (self.peek().text != end).then(|| self.expression()).transpose()?;
        self.expect(end)?;
        Ok(expression)
    }

    fn jump(&mut self) -> Result<Statement<'s>> {
        let keyword = self.next();
        let jump = match keyword.text {
            "break" => Statement::Break,
            "continue" => Statement::Continue,
            "discard" => Statement::Discard,
            _ => return Ok(Statement::Return(keyword.span, self.optional_expression(";")?)),
        };
        self.expect(";")?;
        Ok(jump(keyword.span))
    }

    fn test(&mut self) -> Result<Expr<'s>> {
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")")?;
        Ok(condition)
    }

    fn if_statement(&mut self) -> Result<Statement<'s>> {
        let condition = self.test()?;
        let accept = Box::new(self.statement()?);
        let reject = self.eat("else").then(|| self.statement()).transpose()?.map(Box::new);
        Ok(Statement::If { condition, accept, reject })
    }

    fn switch(&mut self) -> Result<Statement<'s>> {
        let selector = self.test()?;
        self.expect("{")?;
        let mut cases = Vec::new();
        while !self.eat("}") {
            cases.push(self.case()?);
        }
        Ok(Statement::Switch { selector, cases })
    }

    fn case(&mut self) -> Result<Case<'s>> {
        let span = self.peek().span;
        let label = match self.peek().text {
            "case" | "default" => (self.next().text == "case").then(|| self.conditional()).transpose()?,
            _ => return self.unexpected("`case`, `default` or `}`"),
        };
        self.expect(":")?;
        let mut statements = Vec::new();
        while !matches!(self.peek().text, "case" | "default" | "}") {
            statements.push(self.statement()?);
        }
        Ok(Case { label, span, statements })
    }

    fn for_loop(&mut self) -> Result<Statement<'s>> {
        self.expect("(")?;
        let start = Some(self.simple_statement()?);
        let condition = (self.peek().text != ";").then(|| self.condition()).transpose()?;
        self.expect(";")?;
        let step = self.optional_expression(")")?;
        Ok(Statement::For(Box::new(For { start, condition, step, body: self.statement()? })))
    }

    fn while_loop(&mut self) -> Result<Statement<'s>> {
        self.expect("(")?;
        let condition = Some(self.condition()?);
        self.expect(")")?;
        Ok(Statement::For(Box::new(For { start: None, condition, step: None, body: self.statement()? })))
    }

    fn do_loop(&mut self) -> Result<Statement<'s>> {
        let body = Box::new(self.statement()?);
        self.expect("while")?;
        let condition = self.test()?;
        self.expect(";")?;
        Ok(Statement::DoWhile { body, condition })
    }

    fn condition(&mut self) -> Result<Condition<'s>> {
        if !self.at_declaration() {
            return self.expression().map(Condition::Expression);
        }
        let qualifiers = self.qualifiers()?;
        let ty = self.type_name()?;
        let name = self.new_name()?;
        self.expect("=")?;
        let declarator = Declarator { name, dimensions: Vec::new(), initializer: Some(self.initializer()?) };
        Ok(Condition::Declaration(Variables { qualifiers, ty, declarators: vec![declarator] }))
    }
}
