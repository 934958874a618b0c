//! Runs camera rigs through scenarios and reports on them, with no GPU or window.
