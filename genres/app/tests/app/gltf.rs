//! glTF files, through the real binary.
