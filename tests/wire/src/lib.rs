//! A game with `speed` and `sync`.

bt_runtime::include_sheets!();
