//! The sample game. All of it comes from the sheets.

bt_runtime::include_sheets!();
