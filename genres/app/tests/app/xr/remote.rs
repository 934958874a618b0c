//! Moves the head and hands of Monado 25's remote driver, which takes their whole state at once.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use glam::{DQuat, DVec3};

use crate::sandbox::eventually;

pub(super) const PORT: u16 = 4242;
const STATE_BYTES: usize = 376;

/// The byte offset of each device in the state. Each begins with its pose.
pub(super) const HEAD: usize = 104;
pub(super) const LEFT: usize = 136;
pub(super) const RIGHT: usize = 256;
/// The byte offset of each value within a controller.
pub(super) const TRIGGER: usize = 72;
pub(super) const SQUEEZE: usize = 76;
pub(super) const STICK_X: usize = 84;
pub(super) const STICK_Y: usize = 88;
const B_BUTTON: usize = 110;

pub(super) struct Remote {
    stream: TcpStream,
    state: [u8; STATE_BYTES],
}

impl Remote {
    pub(super) fn connect() -> Self {
        let connect = || TcpStream::connect((Ipv4Addr::LOCALHOST, PORT)).ok();
        let mut stream = eventually("the remote driver listens", connect);
        let mut state = [0; STATE_BYTES];
        // The driver first sends its default state, then its current one.
        for _ in 0..2 {
            stream.read_exact(&mut state).unwrap();
        }
        state[..8].copy_from_slice(b"mndrmt3\0");
        Self { stream, state }
    }

    pub(super) fn set(&mut self, offset: usize, value: f64) {
        self.state[offset..][..4].copy_from_slice(&(value as f32).to_ne_bytes());
    }

    pub(super) fn place(&mut self, device: usize, position: DVec3, rotation: DQuat) {
        let numbers = rotation.to_array().into_iter().chain(position.to_array());
        for (index, value) in numbers.enumerate() {
            self.set(device + 4 * index, value);
        }
    }

    pub(super) fn set_menu_button(&mut self, hand: usize, down: bool) {
        self.state[hand + B_BUTTON] = down.into();
    }

    pub(super) fn send(&mut self) {
        self.stream.write_all(&self.state).unwrap();
    }
}
