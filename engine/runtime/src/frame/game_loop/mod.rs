//! The frame loop. Start at `Session::frame`, in `session.rs`.
//!
//! | Step | File |
//! |---|---|
//! | `input` | `input.rs`, and `host_ui.rs` for the host's turn |
//! | `simulate`, `interpolate` | `sightline_sim::tick::Simulation` |
//! | `cues`, `camera` | `cameras.rs` |
//! | `sound` | `sound.rs` |
//! | `cull`, `record`, `submit` | `render_packet.rs` and `frame_renderer.rs` |
//! | `wait`, `present` | The window or headset that `outputs.rs` opened |
//!
//! Look input enters in `InputSystem::read_game_input`, which asks `Presenter::look` for each
//! brain's `Look` and stores it in `Cameras::looks`. `CuedCameras::update` passes it to the brain in
//! the same frame. It never goes through the fixed tick, so it has no tick of latency.

mod cameras;
mod frame_renderer;
mod host_ui;
mod input;
mod outputs;
mod render_packet;
mod session;
mod sound;

pub(super) use session::play;
