//! The tests of the library and the command, in one program because that is quicker to build.

mod answers;
mod command;
mod hard_cases;
mod mistakes;
mod model;
