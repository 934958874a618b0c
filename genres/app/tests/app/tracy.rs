//! A build with the `tracy` feature, tested with the same handshake that Tracy's viewer uses.

use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use crate::sandbox::{Background, SIGHTLINE, Sandbox, eventually};

/// The protocol of Tracy 0.13.1, the version that the manual names.
const PROTOCOL_VERSION: u32 = 76;
const WELCOME: u8 = 1;

/// The addresses that listen on `port`, in the kernel's hexadecimal.
fn listeners(port: u16) -> Vec<String> {
    let tables = ["tcp", "tcp6"]
        .map(|table| fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default())
        .concat();
    let address = |row: &str| match row.split_whitespace().collect::<Vec<_>>()[..] {
        [_, local, _, "0A", ..] => local.strip_suffix(&format!(":{port:04X}")).map(str::to_owned),
        _ => None,
    };
    tables.lines().filter_map(address).collect()
}

#[test]
fn it_listens_only_on_this_machine_and_streams_gpu_zones() {
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port();
    let sandbox = Sandbox::new();
    let mut play = sandbox.command(
        SIGHTLINE,
        "play adventure --demo --headless --draw-all --size 64x36 --seconds 600",
    );
    let _game = Background::start(play.env("TRACY_PORT", port.to_string()));

    let addresses =
        eventually("Tracy listens", || Some(listeners(port)).filter(|found| !found.is_empty()));
    for address in addresses {
        assert!(["0100007F", "00000000000000000000000001000000"].contains(&&*address), "{address}");
    }

    let mut tracy = TcpStream::connect(("localhost", port)).unwrap();
    tracy.write_all(&[&b"TracyPrf"[..], &PROTOCOL_VERSION.to_le_bytes()].concat()).unwrap();
    let mut answer = [0];
    tracy.read_exact(&mut answer).unwrap();
    assert_eq!(answer, [WELCOME]);

    // The stream is compressed, but the first occurrence of a string is a literal. GPU zones carry the
    // name of the file that makes them.
    let mut stream = Vec::new();
    eventually("a GPU zone arrives", || {
        assert!((&mut tracy).take(4096).read_to_end(&mut stream).unwrap() > 0, "the stream ended");
        stream.windows(8).any(|bytes| bytes == b"tracy.rs").then_some(())
    });
}
