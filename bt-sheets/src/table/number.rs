//! Numbers as people and spreadsheets write them.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::IntType;
use crate::diagnostic::Problem;

/// What a lone comma before three digits, as in `1,234`, is taken for.
#[derive(Clone, Copy, PartialEq)]
enum Comma {
    Thousands,
    Ambiguous,
}

/// Marks between groups of digits that are never a decimal point: spaces of three widths, and Swiss apostrophes.
const GROUP_MARKS: [char; 5] = [' ', '\u{A0}', '\u{202F}', '\'', '’'];

impl IntType {
    fn range(self) -> RangeInclusive<i128> {
        match self {
            Self::I8 => i8::MIN.into()..=i8::MAX.into(),
            Self::U8 => 0..=u8::MAX.into(),
            Self::I16 => i16::MIN.into()..=i16::MAX.into(),
            Self::U16 => 0..=u16::MAX.into(),
            Self::I32 => i32::MIN.into()..=i32::MAX.into(),
            Self::U32 => 0..=u32::MAX.into(),
            Self::I64 => i64::MIN.into()..=i64::MAX.into(),
            Self::U64 => 0..=u64::MAX.into(),
        }
    }
}

pub fn int(text: &str, ty: IntType) -> Result<i128, Problem> {
    let number = text.parse().or_else(|_| spelt_int(text))?;
    let range = ty.range();
    if !range.contains(&number) {
        let help = format!("this type holds {} to {}", range.start(), range.end());
        return Err(Problem::new("this number is out of range for its column's type", help));
    }
    Ok(number)
}

fn spelt_int(text: &str) -> Result<i128, Problem> {
    let plain = plain(text, Comma::Thousands)
        .ok_or_else(|| Problem::new("this is not a whole number", "write a whole number, such as `12` or `13,544`"))?;
    let (number, is_exact) = scaled(&plain, 1, 0);
    if !is_exact {
        return Err(Problem::new("this number has a fraction", "write a whole number, or make the column a `float`"));
    }
    if text.ends_with(".000") && ungrouped(text.trim_start_matches('-')).is_some() && plain.contains('.') {
        let help = format!("write `{number}` or `{number}000`");
        return Err(Problem::new("this number is ambiguous: its point may mark thousands or decimals", help));
    }
    // Excel shows a number of 12 digits or more as `1.23457E+11`, and saves what it shows to a text file.
    if plain.contains('.') && plain.contains("E+") && number.unsigned_abs() >= 100_000_000_000 {
        let message = "the spreadsheet has shortened this number, and lost its last digits";
        return Err(Problem::new(message, "format the cell as text, and type the number again"));
    }
    Ok(number)
}

pub fn double(text: &str) -> Result<f64, Problem> {
    // Programmers write `0.5f` in sheets too.
    let text =
        text.strip_suffix(['f', 'F']).filter(|digits| digits.ends_with(|it: char| it.is_ascii_digit())).unwrap_or(text);
    let (digits, is_percentage) = text.strip_suffix('%').map_or((text, false), |digits| (digits.trim_end(), true));
    let Some(mut plain) = plain(digits, Comma::Ambiguous) else {
        return Err(match plain(digits, Comma::Thousands) {
            Some(whole) => Problem::new(
                "this number is ambiguous: its comma may mark thousands or decimals",
                format!("write `{whole}` or `{}`", digits.replace(',', ".")),
            ),
            None => Problem::new("this is not a number", "write a number, such as `0.8`, `1e3` or `30%`"),
        });
    };
    if is_percentage {
        // Moving the point is exact, and dividing is not.
        let (mantissa, exponent) = split_exponent(&plain);
        plain = format!("{mantissa}e{}", exponent - 2);
    }
    plain.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| too_large("1e308"))
}

/// It is kept at full precision, so that it prints as it was typed.
pub fn float(text: &str) -> Result<f64, Problem> {
    double(text).and_then(|number| if (number as f32).is_finite() { Ok(number) } else { Err(too_large("3.4e38")) })
}

fn too_large(largest: &str) -> Problem {
    Problem::new("this number is too large for its column's type", format!("this type holds up to about {largest}"))
}

/// Ticks, rounded up.
pub fn duration(text: &str, tick_rate: u32) -> Result<i128, Problem> {
    let lower = text.to_ascii_lowercase();
    let time = |unit: &str, power| Some((lower.strip_suffix(unit)?.trim_end(), power));
    let ticks = match time("ms", -3).or_else(|| time("s", 0)) {
        Some((amount, power)) => {
            let comma = if power == 0 { Comma::Ambiguous } else { Comma::Thousands };
            plain(amount, comma).filter(|it| !it.starts_with('-')).map(|amount| scaled(&amount, tick_rate, power).0)
        }
        None => int(text, IntType::I64).ok(),
    };
    match ticks {
        Some(ticks) if (0..=i32::MAX.into()).contains(&ticks) => Ok(ticks),
        Some(_) => Err(Problem::new("this duration is out of range", format!("write 0 to {} ticks", i32::MAX))),
        None => Err(Problem::new("this is not a duration", "write whole ticks (`45`), seconds (`1.5s`) or `800ms`")),
    }
}

/// Whether it is a number or a duration of any size.
pub fn is_numeric(text: &str) -> bool {
    let amount = ["%", "ms", "s"].iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text);
    plain(amount.trim_end(), Comma::Thousands).is_some()
}

/// The number in Rust's own spelling.
fn plain(text: &str, comma: Comma) -> Option<String> {
    // An input method for Chinese, Japanese or Korean may type wide digits.
    if text.contains(|it| ('０'..='９').contains(&it)) {
        return plain(&text.nfkc().collect::<String>(), comma);
    }
    let (sign, unsigned) = match text.strip_prefix(['-', '−']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (mantissa, exponent) = unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
    if !exponent.is_empty() && exponent[1..].parse::<i16>().is_err() {
        return None;
    }

    let is_only = |mark| mantissa.matches(mark).count() == 1;
    let (whole, fraction) =
        match mantissa.rfind(['.', ',']).map(|at| (&mantissa[..at], &mantissa[at..=at], &mantissa[at + 1..])) {
            Some((whole, ",", _)) if is_only(",") && is_digits(whole) && ungrouped(mantissa).is_some() => {
                (comma == Comma::Thousands).then_some((mantissa, ""))?
            }
            Some((whole, mark, fraction)) if is_only(mark) => (whole, fraction),
            _ => (mantissa, ""),
        };
    let whole = if is_digits(whole) { whole.to_owned() } else { ungrouped(whole)? };
    let point = if fraction.is_empty() { "" } else { "." };
    (is_digits(fraction) && whole.len() + fraction.len() > 0)
        .then(|| [sign, &whole, point, fraction, exponent].concat())
}

/// The digits of `13,544`, `1.000.000` or `13 544`.
fn ungrouped(text: &str) -> Option<String> {
    let mark = text.chars().find(|&it| it == ',' || it == '.' || GROUP_MARKS.contains(&it))?;
    let mut groups = text.split(mark);
    let first = groups.next()?;
    let is_grouped = (1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(|it| it.len() == 3);
    Some(text.replace(mark, "")).filter(|digits| is_grouped && is_digits(digits))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn split_exponent(plain: &str) -> (&str, i64) {
    plain.split_once(['e', 'E']).map_or((plain, 0), |(mantissa, exponent)| (mantissa, exponent.parse().unwrap_or(0)))
}

/// `plain × factor × 10^power` rounded away from zero, and whether it was whole already. It saturates.
fn scaled(plain: &str, factor: u32, power: i64) -> (i128, bool) {
    let (mantissa, exponent) = split_exponent(plain);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(10));
    let number = digits.fold(0u128, |number, digit| number.saturating_mul(10).saturating_add(digit.into()));
    let number = number.saturating_mul(factor.into());

    let power = power + exponent - fraction.len() as i64;
    let shift = 10u128.saturating_pow(power.unsigned_abs().min(64) as u32);
    let (size, is_exact) = match power {
        0.. => (number.saturating_mul(shift), true),
        _ if number == u128::MAX => (number, false),
        _ => (number.div_ceil(shift), number.is_multiple_of(shift)),
    };
    let size = i128::try_from(size).unwrap_or(i128::MAX);
    (if plain.starts_with('-') { -size } else { size }, is_exact)
}
