//! Bytes as text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::Problem;

/// Text in `encoding`, or in the one that its byte order mark names.
pub(crate) fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<String, Problem> {
    match encoding.decode(bytes) {
        (text, _, false) => Ok(Cow::into_owned(text)),
        (_, used, true) => Err(Problem::new(
            format!("this file is not {} text", used.name()),
            r#"save it as "CSV UTF-8", or set `encoding` in bt.toml: Excel saves Korean as `encoding = "euc-kr"`, Japanese as "shift_jis", Chinese as "gbk" or "big5", and Western text as "windows-1252""#,
        )),
    }
}

/// The same for a sheet, which may be a UTF-8 download beside Excel's files. It comes with a warning if both fit.
pub(super) fn decode_sheet(bytes: &[u8], encoding: &'static Encoding) -> Result<(String, Option<Problem>), Problem> {
    let may_be_other = encoding != UTF_8 && encoding.is_ascii_compatible() && Encoding::for_bom(bytes).is_none();
    let declared = decode(bytes, encoding);
    let Some(utf8) = may_be_other.then(|| str::from_utf8(bytes).ok()).flatten().filter(|text| !text.is_ascii()) else {
        return declared.map(|text| (text, None));
    };
    // One letter of a two-byte encoding is often a UTF-8 letter too. A longer sequence almost never is by chance.
    match declared {
        Ok(text) if !encoding.is_single_byte() && utf8.chars().all(|letter| letter.len_utf8() <= 2) => {
            let message = format!("this file is read as {}, but could be UTF-8 too", encoding.name());
            Ok((text, Some(Problem::new(message, r#"save it as "CSV UTF-8", which marks its encoding"#))))
        }
        _ => Ok((utf8.to_owned(), None)),
    }
}
