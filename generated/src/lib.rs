//! The sample game. All of it comes from the sheets.

// A deep tree is a deeply nested type.
#![recursion_limit = "1024"]
// Designers choose the names.
#![allow(confusable_idents)]

bt_runtime::include_sheets!();

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
