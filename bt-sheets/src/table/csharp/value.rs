//! The value that C# gives an enum's member: numbers and earlier members, with arithmetic and bit operators.

use std::collections::HashMap;

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/"]];

/// The tokens of one value, which bounds the recursion.
const LONGEST: usize = 256;

pub fn evaluate(tokens: &[&str], members: &HashMap<&str, i64>) -> Option<i64> {
    let mut parser = Parser { rest: Some(tokens).filter(|tokens| tokens.len() <= LONGEST)?, members };
    parser.binary(0).filter(|_| parser.rest.is_empty())
}

struct Parser<'a> {
    rest: &'a [&'a str],
    members: &'a HashMap<&'a str, i64>,
}

impl Parser<'_> {
    fn binary(&mut self, level: usize) -> Option<i64> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(&operator) = self.rest.first().filter(|token| operators.contains(token)) {
            self.rest = &self.rest[1..];
            let right = self.binary(level + 1)?;
            left = match operator {
                "|" => left | right,
                "^" => left ^ right,
                "&" => left & right,
                // `1 << 31` is negative, as an `int`.
                "<<" => i32::try_from(left).ok()?.checked_shl(right.try_into().ok()?)?.into(),
                ">>" => left.checked_shr(right.try_into().ok()?)?,
                "+" => left.checked_add(right)?,
                "-" => left.checked_sub(right)?,
                "*" => left.checked_mul(right)?,
                _ => left.checked_div(right)?,
            };
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<i64> {
        match *self.rest.split_off_first()? {
            "-" => self.unary()?.checked_neg(),
            "+" => self.unary(),
            "~" => Some(!self.unary()?),
            "(" => self.binary(0).filter(|_| self.rest.split_off_first() == Some(&")")),
            "int.MaxValue" => Some(i32::MAX.into()),
            "int.MinValue" => Some(i32::MIN.into()),
            word => self.members.get(word).copied().or_else(|| number(word)),
        }
    }
}

fn number(text: &str) -> Option<i64> {
    let text = text.to_lowercase().replace('_', "");
    let digits = text.trim_end_matches(['u', 'l']);
    let radix =
        [("0x", 16), ("0b", 2)].into_iter().find_map(|(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix)));
    let (digits, radix) = radix.unwrap_or((digits, 10));
    i64::from_str_radix(digits, radix).ok()
}
