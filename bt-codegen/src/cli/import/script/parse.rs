//! A script's text as statements.

/// Keeps a statement within what a cell may hold.
const MAX_TOKENS: usize = 64;
/// Longer ones first.
const SYMBOLS: [&str; 23] = [
    ":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", "=", "<", ">", "+", "-", "*", "/", "!", "?", ":",
    "(", ")",
];
/// From those that bind least.
const LEVELS: [&[&str]; 5] = [&["||"], &["&&"], &["==", "!=", "<", "<=", ">", ">="], &["+", "-"], &["*", "/"]];

#[derive(Clone)]
pub struct Statement {
    /// The variable that it assigns. `x += 1` is held as `x = x + 1`.
    pub target: Option<String>,
    pub value: Expr,
}

#[derive(Clone)]
pub enum Expr {
    Int(i32),
    Float(f32),
    Bool(bool),
    /// A string, or a number that a sheet can't hold.
    Other,
    Name(String),
    /// `!` and `-` of one operand, `?` of three, and the rest of two.
    Operation(&'static str, Vec<Expr>),
}

enum Token {
    Symbol(&'static str),
    Operand(Expr),
    End,
}

/// `None` if it isn't a script, or uses an operator that sheets lack.
pub fn parse(script: &str) -> Option<Vec<Statement>> {
    let tokens = tokens(script)?;
    let statements = tokens.split(|token| matches!(token, Token::End)).filter(|tokens| !tokens.is_empty());
    statements.map(statement).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
}

/// A port's value as a part of a script: `{hp}` is a variable, and whatever is no number or bool is a string.
pub fn port_value(value: &str) -> String {
    let value = value.trim();
    match value.trim_start_matches('$').strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        Some(variable) => variable.trim().to_owned(),
        None if value.parse::<f32>().is_ok_and(f32::is_finite) => value.to_owned(),
        None if ["true", "false"].contains(&value.to_lowercase().as_str()) => value.to_lowercase(),
        None => format!("'{value}'"),
    }
}

fn tokens(mut text: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return Some(tokens) };
        let (token, length) = if let Some(&symbol) = SYMBOLS.iter().find(|&symbol| text.starts_with(symbol)) {
            (Token::Symbol(symbol), symbol.len())
        } else if first == ';' {
            (Token::End, 1)
        } else if matches!(first, '\'' | '"') {
            (Token::Operand(Expr::Other), text[1..].find(first)? + 2)
        } else {
            let length = text.find(|it: char| !it.is_alphanumeric() && !"_.@".contains(it)).unwrap_or(text.len());
            (Token::Operand(word(&text[..length])?), length)
        };
        tokens.push(token);
        text = &text[length..];
    }
}

fn word(word: &str) -> Option<Expr> {
    // `@` names the root's blackboard, and here there is only one.
    let name = word.strip_prefix('@').unwrap_or(word);
    Some(match name.chars().next()? {
        _ if name == "true" || name == "false" => Expr::Bool(name == "true"),
        _ if name.starts_with("0x") => i32::from_str_radix(&name[2..], 16).map_or(Expr::Other, Expr::Int),
        '0'..='9' if name.contains(['.', 'e', 'E']) => {
            Expr::Float(name.parse().ok().filter(|it: &f32| it.is_finite())?)
        }
        '0'..='9' => name.parse().map_or(Expr::Other, Expr::Int),
        _ if name.contains(['.', '@']) => return None,
        _ => Expr::Name(name.to_owned()),
    })
}

fn statement(tokens: &[Token]) -> Option<Statement> {
    let whole = |tokens: &[Token]| {
        let mut parser = Parser(tokens);
        (tokens.len() <= MAX_TOKENS).then(|| parser.choice())?.filter(|_| parser.0.is_empty())
    };
    let [Token::Operand(Expr::Name(name)), Token::Symbol(symbol), rest @ ..] = tokens else {
        return Some(Statement { target: None, value: whole(tokens)? });
    };
    let value = match *symbol {
        ":=" | "=" => whole(rest)?,
        "+=" | "-=" | "*=" | "/=" => Expr::Operation(&symbol[..1], vec![Expr::Name(name.clone()), whole(rest)?]),
        _ => return Some(Statement { target: None, value: whole(tokens)? }),
    };
    Some(Statement { target: Some(name.clone()), value })
}

/// The tokens that are left.
struct Parser<'a>(&'a [Token]);

impl Parser<'_> {
    fn take(&mut self, symbols: &[&str]) -> Option<&'static str> {
        let [Token::Symbol(symbol), rest @ ..] = self.0 else { return None };
        symbols.contains(symbol).then(|| {
            self.0 = rest;
            *symbol
        })
    }

    fn choice(&mut self) -> Option<Expr> {
        let first = self.binary(0)?;
        if self.take(&["?"]).is_none() {
            return Some(first);
        }
        let then = self.choice()?;
        self.take(&[":"])?;
        Some(Expr::Operation("?", vec![first, then, self.choice()?]))
    }

    fn binary(&mut self, level: usize) -> Option<Expr> {
        let Some(symbols) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1)?;
        while let Some(symbol) = self.take(symbols) {
            left = Expr::Operation(symbol, vec![left, self.binary(level + 1)?]);
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Expr> {
        match self.0.split_off_first()? {
            Token::Operand(operand) => Some(operand.clone()),
            Token::Symbol(symbol @ ("!" | "-")) => Some(Expr::Operation(symbol, vec![self.operand()?])),
            Token::Symbol("(") => self.choice().filter(|_| self.take(&[")"]).is_some()),
            _ => None,
        }
    }
}
