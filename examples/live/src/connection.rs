//! Messages over TCP, each after its length.

use std::io::{self, Read, Write};
use std::net::TcpStream;

pub fn send(stream: &mut TcpStream, message: &[u8]) -> io::Result<()> {
    let length = u16::try_from(message.len()).map_err(io::Error::other)?;
    stream.write_all(&[&length.to_le_bytes(), message].concat())
}

pub fn receive(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let mut message = vec![0; u16::from_le_bytes(length).into()];
    stream.read_exact(&mut message).map(|()| message)
}
