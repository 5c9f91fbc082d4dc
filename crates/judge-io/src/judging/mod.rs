//! Finding cases and comparing answers, for `testing` and the `judge` tool alike.
