//! Tests of the runtime, through its public interface.

mod allocations;
mod frame;
mod render;
