//! Input files as people save them, through the real binary.
