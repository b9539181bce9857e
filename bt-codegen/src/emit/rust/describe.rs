//! Words for what has no name in the sheets. They leave numbers out, so tuning one renames nothing.

use bt_rules::model::{Constant, Expr, Function, Model, Operator};

/// Past this many characters, a description gives way to a shorter one.
const LONGEST: usize = 48;

/// `hp < 300 and not enraged` is "hp below and not enraged".
pub fn condition(model: &Model, expr: &Expr) -> String {
    let words = words(model, expr);
    if words.chars().count() <= LONGEST {
        return words;
    }
    format!("formula on {}", expr.terms().find_map(|term| name(model, term)).unwrap_or("numbers"))
}

/// "bite or claw", or where there are many, "bite or others". `first` is the leaf that the first part begins with.
pub fn list(parts: &[&str], conjunction: &str, first: &str) -> String {
    let words = parts.join(&format!(" {conjunction} "));
    if parts.len() == 1 || words.chars().count() <= LONGEST { words } else { format!("{first} {conjunction} others") }
}

fn words(model: &Model, expr: &Expr) -> String {
    let parts = match expr {
        Expr::Binary(operator, _, operands) => {
            vec![words(model, &operands[0]), operator_word(*operator).into(), words(model, &operands[1])]
        }
        Expr::Call(function, _, arguments) => {
            [function_word(*function).into()].into_iter().chain(arguments.iter().map(|it| words(model, it))).collect()
        }
        Expr::Previous(index) => vec!["prev".into(), model.variables[*index].name.clone()],
        Expr::Constant(Constant::Bool(value)) => vec![value.to_string()],
        Expr::Constant(Constant::Member(ty, member)) => vec![model.enums[*ty].members[*member].name.clone()],
        Expr::Constant(Constant::Id(_)) => vec!["none".into()],
        _ => Vec::from_iter(name(model, expr).map(str::to_owned)),
    };
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

fn name<'a>(model: &'a Model, term: &Expr) -> Option<&'a str> {
    match *term {
        Expr::Variable(index) | Expr::Previous(index) => Some(&model.variables[index].name),
        Expr::Condition(index) => Some(&model.conditions[index].name),
        Expr::Stat(index) => Some(&model.stats[index].name),
        _ => None,
    }
}

fn operator_word(operator: Operator) -> &'static str {
    match operator {
        // A percentage, a sign or a decimal point adds arithmetic that the designer thinks of as part of the number.
        Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide => "",
        Operator::Equal => "is",
        Operator::NotEqual => "is not",
        Operator::Less => "below",
        Operator::LessOrEqual => "at most",
        Operator::Greater => "above",
        Operator::GreaterOrEqual => "at least",
        Operator::And => "and",
        Operator::Or => "or",
    }
}

fn function_word(function: Function) -> &'static str {
    match function {
        Function::Negate | Function::ToFloat | Function::Round | Function::Floor => "",
        Function::Not => "not",
        Function::Abs => "abs",
        Function::Min => "min",
        Function::Max => "max",
        Function::Mod => "mod",
        Function::If => "if",
        Function::Chance(_) => "chance",
        Function::Random(_) => "random",
    }
}
