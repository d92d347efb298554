//! A client that can stop halfway through a request or a reply.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use super::PATIENCE;
use crate::support::Server;

pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn get(server: &Server, path: &str) -> Self {
        Self::start(server, &format!("GET {path}"), "")
    }

    /// Announces a form, which `send` must then give.
    pub fn post(server: &Server, path: &str, form: &str, headers: &str) -> Self {
        let length = form.len();
        let headers = format!("content-length: {length}\r\n{headers}");
        Self::start(server, &format!("POST {path}"), &headers)
    }

    fn start(server: &Server, request: &str, headers: &str) -> Self {
        let host = server.origin.trim_start_matches("http://");
        let socket = TcpStream::connect(host).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let head = format!("{request} HTTP/1.1\r\nhost: {host}\r\nconnection: close\r\n");
        Self(BufReader::new(socket)).send(&format!("{head}{headers}\r\n"))
    }

    pub fn send(mut self, text: &str) -> Self {
        self.0.get_mut().write_all(text.as_bytes()).unwrap();
        self
    }

    /// The status line and headers, or as much as came before the connection was cut.
    pub fn head(&mut self) -> String {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") && self.0.read_line(&mut head).is_ok_and(|n| n > 0) {}
        head
    }

    /// The length of a streamed body, or nothing if it lacks the mark that ends a whole one.
    pub fn whole_length(mut self) -> Option<usize> {
        let mut length = 0;
        loop {
            let mut line = String::new();
            self.0.read_line(&mut line).ok()?;
            match usize::from_str_radix(line.trim(), 16).ok()? {
                0 => return Some(length),
                chunk => {
                    self.0.read_exact(&mut vec![0; chunk + 2]).ok()?;
                    length += chunk;
                }
            }
        }
    }
}
