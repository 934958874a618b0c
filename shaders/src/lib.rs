//! Sightline's WGSL shaders, compiled to SPIR-V at build time.
