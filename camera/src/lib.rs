//! A camera brain and virtual cameras for any engine, exact at any frame rate.
