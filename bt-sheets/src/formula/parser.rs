//! Tokens to syntax, by precedence climbing.

use bt_rules::model::{Assignment, Operator};

use super::lexer::{self, Kind, Token, is_unit};
use super::syntax::{Effect, Form, Precedence, Syntax};
use super::{Fault, Span};
use crate::diagnostic::nearest;
use crate::limits::NESTING;

pub(super) fn expression(text: &str, span: Span) -> Result<Syntax, Fault> {
    let mut parser = Parser::new(text, span);
    let syntax = parser.binary(Precedence::Or)?;
    parser.eat(Kind::Semicolon);
    parser.expect(Kind::End, "an operator")?;
    Ok(syntax)
}

/// Statements, separated by `;` or line breaks.
pub(super) fn effects(text: &str) -> Result<Vec<Effect>, Fault> {
    let mut parser = Parser::new(text, 0..text.len());
    let mut effects = Vec::new();
    loop {
        while parser.eat(Kind::Semicolon).is_some() {}
        if parser.peek().kind == Kind::End {
            return Ok(effects);
        }
        effects.push(parser.effect()?);
        if !parser.at_end_of_statement() {
            return Err(parser.unexpected("`;`"));
        }
    }
}

/// The name and the value of each argument in `success=1 failure=2`.
pub(crate) fn named_arguments(text: &str) -> Result<Vec<(Span, Span)>, Fault> {
    let mut parser = Parser::new(text, 0..text.len());
    let mut arguments = Vec::new();
    while parser.peek().kind != Kind::End {
        let name = parser.expect(Kind::Name, "a name")?;
        parser.expect(Kind::Assign(Assignment::Set), "`=`")?;
        arguments.push((name, parser.binary(Precedence::Or)?.span));
        parser.eat(Kind::Comma).or_else(|| parser.eat(Kind::Semicolon));
    }
    Ok(arguments)
}

struct Parser<'t> {
    text: &'t str,
    tokens: Vec<Token>,
    next: usize,
    /// Open brackets and prefix operators.
    nesting: usize,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str, span: Span) -> Self {
        let mut parser = Self { text, tokens: lexer::tokens(text, span), next: 0, nesting: 0 };
        // As a spreadsheet formula starts.
        parser.eat(Kind::Assign(Assignment::Set));
        parser
    }

    fn peek(&self) -> &Token {
        &self.tokens[self.next]
    }

    fn take(&mut self) -> Span {
        let span = self.peek().span.clone();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        span
    }

    fn eat(&mut self, kind: Kind) -> Option<Span> {
        (self.peek().kind == kind).then(|| self.take())
    }

    fn expect(&mut self, kind: Kind, wanted: &str) -> Result<Span, Fault> {
        self.eat(kind).ok_or_else(|| self.unexpected(wanted))
    }

    fn at_end_of_statement(&self) -> bool {
        matches!(self.peek().kind, Kind::Semicolon | Kind::End) || self.peek().starts_line
    }

    fn effect(&mut self) -> Result<Effect, Fault> {
        const FORMS: &str = "an effect is `x = 1`, `x += 1`, `x -= 1`, `despawn`, `reset Tree` or `reset all`";
        let target = self.expect(Kind::Name, "an effect").map_err(|fault| fault.help(FORMS))?;
        let word = &self.text[target.clone()];
        if let Kind::Assign(how) = self.peek().kind {
            self.take();
            Ok(Effect::Assign { target, how, value: self.binary(Precedence::Or)? })
        } else if word.eq_ignore_ascii_case("pack_size") && self.peek().kind == Kind::Open {
            Err(Fault::new(target, "`pack_size()` can't be changed").help("the game decides who is in a pack"))
        } else if word.eq_ignore_ascii_case("despawn") {
            Ok(Effect::Despawn)
        } else if word.eq_ignore_ascii_case("reset") {
            if self.at_end_of_statement() {
                return Err(Fault::new(target, "`reset` needs the name of a tree").help(FORMS));
            }
            let mut name = self.take();
            while !self.at_end_of_statement() {
                name.end = self.take().end;
            }
            Ok(Effect::Reset(name))
        } else {
            let keyword = nearest(word, ["despawn", "reset"]);
            Err(Fault::new(target, format!("expected `=`, `+=` or `-=` after `{word}`"))
                .help(FORMS)
                .suggest(word, keyword))
        }
    }

    fn binary(&mut self, loosest: Precedence) -> Result<Syntax, Fault> {
        let mut left = self.operand()?;
        let mut compared = false;
        loop {
            let operator = match self.peek().kind {
                Kind::Operator(operator) => operator,
                Kind::Assign(Assignment::Set) => Operator::Equal,
                _ => return Ok(left),
            };
            let precedence = Precedence::of(operator);
            if precedence < loosest {
                return Ok(left);
            }
            let symbol = self.take();
            if std::mem::replace(&mut compared, precedence == Precedence::Comparison) && compared {
                return Err(Fault::new(symbol, "comparisons can't be chained").help("write `a < b and b < c`"));
            }
            let right = self.binary(precedence.tighter())?;
            let span = left.span.start..right.span.end;
            left = bounded(Form::Binary(operator, Box::new([left, right])), span)?;
        }
    }

    fn operand(&mut self) -> Result<Syntax, Fault> {
        let (loosest, wrap): (_, fn(_) -> _) = match self.peek().kind {
            Kind::Not => (Precedence::Comparison, |operand| Form::Not(Box::new(operand))),
            Kind::Operator(Operator::Subtract) => (Precedence::Operand, negated),
            Kind::Operator(Operator::Add) => (Precedence::Operand, |operand: Syntax| operand.form),
            _ => return self.percentage(),
        };
        let start = self.take().start;
        let operand = self.nested(loosest)?;
        let span = start..operand.span.end;
        bounded(wrap(operand), span)
    }

    fn percentage(&mut self) -> Result<Syntax, Fault> {
        let value = self.primary()?;
        let Some(sign) = self.eat(Kind::Percent) else { return Ok(value) };
        if matches!(self.peek().kind, Kind::Number | Kind::Name | Kind::Open) && !self.peek().starts_line {
            return Err(Fault::new(sign, "`%` means per cent").help("for a remainder, write `mod(a, b)`"));
        }
        let span = value.span.start..sign.end;
        bounded(Form::Percent(Box::new(value)), span)
    }

    fn primary(&mut self) -> Result<Syntax, Fault> {
        let is_call = self.tokens.get(self.next + 1).is_some_and(|token| token.kind == Kind::Open);
        match self.peek().kind {
            Kind::Number => Ok(self.number()),
            Kind::Bool(value) => Ok(Syntax::new(Form::Bool(value), self.take())),
            Kind::Name | Kind::Operator(Operator::And | Operator::Or) if is_call => self.call(),
            Kind::Name => {
                let name = self.take();
                if self.eat(Kind::Dot).is_none() {
                    return Ok(Syntax::new(Form::Name(name.clone()), name));
                }
                let member = self.expect(Kind::Name, "a member of the enum")?;
                let span = name.start..member.end;
                Ok(Syntax::new(Form::Member(name, member), span))
            }
            Kind::Open => {
                let start = self.take().start;
                let inner = self.nested(Precedence::Or)?;
                Ok(Syntax { span: start..self.expect(Kind::Close, "`)`")?.end, ..inner })
            }
            _ => Err(self.unexpected("a value")),
        }
    }

    fn number(&mut self) -> Syntax {
        let span = self.take();
        if is_unit(&self.text[self.peek().span.clone()]) && !self.peek().starts_line {
            let span = span.start..self.take().end;
            return Syntax::new(Form::Duration(span.clone()), span);
        }
        let digits = &self.text[span.clone()];
        let value = digits.parse().expect("the lexer takes only what parses");
        Syntax::new(if digits.contains(['.', 'e', 'E']) { Form::Decimal(value) } else { Form::Whole(value) }, span)
    }

    fn call(&mut self) -> Result<Syntax, Fault> {
        let name = self.take();
        self.take();
        let mut arguments = Vec::new();
        while self.peek().kind != Kind::Close {
            if !arguments.is_empty() {
                self.expect(Kind::Comma, "`,` or `)`")?;
            }
            arguments.push(self.nested(Precedence::Or)?);
        }
        let span = name.start..self.take().end;
        bounded(Form::Call(name, arguments), span)
    }

    fn nested(&mut self, loosest: Precedence) -> Result<Syntax, Fault> {
        if self.nesting == NESTING {
            return Err(too_deep(self.peek().span.clone()));
        }
        self.nesting += 1;
        let inner = self.binary(loosest);
        self.nesting -= 1;
        inner
    }

    fn unexpected(&self, wanted: &str) -> Fault {
        let Token { kind, span, .. } = self.peek().clone();
        if kind == Kind::End {
            let last = self.next.checked_sub(1).map_or(span, |last| self.tokens[last].span.clone());
            return Fault::new(last, format!("expected {wanted}, but the cell ends here"))
                .help(format!("add {wanted}"));
        }
        let found = &self.text[span.clone()];
        let fault = Fault::new(span, format!("expected {wanted}, but found `{found}`"));
        match found {
            "&" => fault.help("write `&&` or `and`"),
            "|" => fault.help("write `||` or `or`"),
            "\"" | "'" | "“" | "‘" => fault.help("write names and enum members without quotes"),
            "," if wanted == "`;`" => fault.help("separate effects with `;`, and write decimals with a point"),
            "," => fault.help("inside an expression, write decimals with a point, as in `0.8`, and 1000 with no comma"),
            "<" | ">" => fault.help("the comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`"),
            "+=" | "-=" => fault.help("only an effect can change a variable"),
            "?" => fault.help("write `if(condition, a, b)`"),
            _ if kind == Kind::Stray && !found.is_ascii() => fault
                .help(format!("this is the character {}; delete it, or type its plain form", found.escape_unicode())),
            _ => fault.help("an expression looks like `hp < max_hp * 30% and not angry`, or `2s`"),
        }
    }
}

/// The sign joins a number, so that the lowest int can be written.
fn negated(operand: Syntax) -> Form {
    match operand.form {
        Form::Whole(value) => Form::Whole(-value),
        Form::Decimal(value) => Form::Decimal(-value),
        _ => Form::Negate(Box::new(operand)),
    }
}

fn bounded(form: Form, span: Span) -> Result<Syntax, Fault> {
    let syntax = Syntax::new(form, span);
    if syntax.height > NESTING { Err(too_deep(syntax.span)) } else { Ok(syntax) }
}

fn too_deep(span: Span) -> Fault {
    Fault::new(span, format!("this expression has more than {NESTING} levels of brackets or operators"))
        .help("each operator of a chain is a level; remove brackets, or group a long chain as `(a or b) or (c or d)`")
}
