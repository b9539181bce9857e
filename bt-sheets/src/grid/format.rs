//! What a number format adds to a stored number: a percent sign, leading zeros, or text such as a unit.

use std::sync::Arc;

/// Spreadsheets allow no longer format.
const LONGEST: usize = 255;

/// A format that adds more than rounding and thousands marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NumberFormat {
    Percentage,
    Pattern(Arc<Pattern>),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern {
    prefix: String,
    /// Each place before the point, and the text between them.
    whole: Vec<Part>,
    /// How many it always shows.
    decimals: usize,
    suffix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// Whether it shows a zero where the number has no digit.
    Digit(bool),
    Point,
    Letter(char),
}

impl NumberFormat {
    /// Reads a code of Excel's, such as `000` or `0.0"s"`. Only the section for positive numbers counts.
    pub fn of_code(code: &str) -> Option<Self> {
        // A `%` in quotes or after `\`, `_` or `*` is only a character.
        let has_sign = |part: &str| part.match_indices('%').any(|(at, _)| !part[..at].ends_with(['\\', '_', '*']));
        if code.split('"').step_by(2).any(has_sign) {
            return Some(Self::Percentage);
        }
        let code = code.replace("General", "#").replace("G/표준", "#");
        let (mut letters, mut parts) = (code.chars().take(LONGEST).peekable(), Vec::new());
        while let Some(letter) = letters.next() {
            match letter {
                ';' => break,
                '0' | '#' | '?' | '@' => parts.push(Part::Digit(letter == '0')),
                '.' => parts.push(Part::Point),
                // Thousands, a fraction and an exponent are other spellings of the same number.
                ',' if !matches!(letters.peek(), Some('0' | '#' | '?')) => return None,
                '/' | 'E' | 'e' => return None,
                ',' => {}
                '"' => parts.extend(letters.by_ref().take_while(|&it| it != '"').map(Part::Letter)),
                '\\' => parts.extend(letters.next().map(Part::Letter)),
                '_' | '*' => drop(letters.next()),
                '[' => letters.by_ref().take_while(|&it| it != ']').for_each(drop),
                _ => parts.push(Part::Letter(letter)),
            }
        }
        Self::of_parts(&parts)
    }

    /// The format that an `.ods` file must have used to show this.
    pub fn of_shown(shown: &str) -> Option<Self> {
        if shown.len() > LONGEST || shown.contains(['/', '(']) || shown.contains("E+") || shown.contains("E-") {
            return None;
        }
        let shown = shown.trim_start_matches(['-', '−']);
        let (start, end) = (shown.find(|it: char| it.is_ascii_digit())?, shown.rfind(|it: char| it.is_ascii_digit())?);
        let number = &shown[start..=end];
        let part = |letter: char| match letter {
            '0'..='9' => Some(Part::Digit(number.starts_with('0'))),
            '-' => Some(Part::Letter(letter)),
            _ => None,
        };
        let whole = number.chars().map_while(part);
        let prefix = shown[..start].chars().map(Part::Letter).filter(|_| &shown[..start] != ".");
        Self::of_parts(&prefix.chain(whole).chain(shown[end + 1..].chars().map(Part::Letter)).collect::<Vec<_>>())
    }

    fn of_parts(parts: &[Part]) -> Option<Self> {
        let is_digit = |part: &Part| matches!(part, Part::Digit(_));
        let (start, end) = (parts.iter().position(is_digit)?, parts.iter().rposition(is_digit)? + 1);
        let text = |parts: &[Part]| -> String {
            parts.iter().filter_map(|part| if let Part::Letter(letter) = part { Some(letter) } else { None }).collect()
        };
        let point = parts[..end].iter().position(|&part| part == Part::Point).unwrap_or(end);
        let pattern = Pattern {
            prefix: text(&parts[..start]).trim_start().to_owned(),
            whole: parts[start.min(point)..point].to_vec(),
            decimals: parts[point..end].iter().filter(|&&part| part == Part::Digit(true)).count(),
            suffix: text(&parts[end..]).trim_end().to_owned(),
        };
        let has_text = !pattern.prefix.is_empty() || !pattern.suffix.is_empty();
        (has_text || pattern.is_code()).then(|| Self::Pattern(pattern.into()))
    }
}

impl Pattern {
    /// Whether it shows a number as an identifier is written: `007` or `12-345`.
    pub fn is_code(&self) -> bool {
        self.whole.iter().filter(|&&part| part == Part::Digit(true)).count() > 1
            || self.whole.iter().any(|part| matches!(part, Part::Letter(letter) if !letter.is_whitespace()))
    }

    /// The most bytes that it adds to a number.
    pub fn length(&self) -> usize {
        self.prefix.len() + self.whole.len() + self.decimals + self.suffix.len()
    }

    /// The text after the number.
    pub fn unit(&self) -> &str {
        self.suffix.trim_start()
    }

    /// A number as the spreadsheet shows it, but with no digit rounded off.
    pub fn show(&self, number: &str) -> String {
        let (sign, number) = number.split_at(number.starts_with('-').into());
        let (mut digits, fraction) = number.split_once('.').unwrap_or((number, ""));
        let mut places = Vec::new();
        for part in self.whole.iter().rev() {
            match (part, digits.chars().next_back()) {
                (Part::Letter(letter), _) => places.push(*letter),
                (_, Some(digit)) => {
                    places.push(digit);
                    digits = &digits[..digits.len() - 1];
                }
                (_, None) => places.extend((*part == Part::Digit(true)).then_some('0')),
            }
        }
        let Self { prefix, decimals, suffix, .. } = self;
        let (places, point): (String, _) =
            (places.iter().rev().collect(), if fraction.is_empty() && *decimals == 0 { "" } else { "." });
        format!("{sign}{prefix}{digits}{places}{point}{fraction:0<decimals$}{suffix}")
    }
}

#[cfg(test)]
mod tests {
    use super::NumberFormat;

    fn show(format: Option<NumberFormat>, number: &str) -> String {
        if let Some(NumberFormat::Pattern(pattern)) = format { pattern.show(number) } else { number.to_owned() }
    }

    #[test]
    fn only_zeros_and_text_change_a_number() {
        let cases = [
            ("000", "7", "007"),
            ("000", "-1234", "-1234"),
            (r#"0.0"s""#, "2", "2.0s"),
            (r#"0.0\s"#, "2.25", "2.25s"),
            (r#""Lv."General"#, "12", "Lv.12"),
            (r"00\-000", "1005", "01-005"),
            ("#,##0.00_);[Red](#,##0.00)", "1234", "1234"),
            (r#"_-* #,##0_-;\-* #,##0_-;_-* "-"_-;_-@_-"#, "5", "5"),
            ("0.00E+00", "5", "5"),
            (r#"0,"K""#, "5000", "5000"),
            ("0_ ", "5", "5"),
        ];
        for (code, number, shown) in cases {
            assert_eq!(show(NumberFormat::of_code(code), number), shown, "{code}");
        }
        for (shown, number, read) in [("007", "7", "007"), ("2.0s", "2", "2s"), ("1,234.50", "1234.5", "1234.5")] {
            assert_eq!(show(NumberFormat::of_shown(shown), number), read);
        }
    }
}
