//! Changing a rig during play.
