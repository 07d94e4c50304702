//! Tests of the library through its public interface.

mod bulldozer_model;
mod files;

mod other_programs;
mod random_mines;
mod solvers;
mod starfleet_model;
mod support;
mod turtle_model;
mod turtle_settings;
