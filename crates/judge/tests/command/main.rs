//! The tests that run the real `judge`. They are one program, because each further one would have to
//! be linked.

mod bundle;
mod compare;
mod folders;
mod harness;
mod just_test;
mod justfile;
mod kattis;
mod new;
mod own_tests;
mod rebuilding;
mod receive;
mod rules;
mod sanitize;
mod sources;
mod stand_ins;
mod stress;
mod stress_puzzle;
mod verdicts;
