//! The sample game as a C library. `server` has a C++ host for it, and `offline` a C# one.

bt_runtime::include_sheets!();
