//! The HTTP server of `judge receive`. It accepts only POST requests from this machine, and refuses
//! those that a web page sends.

use super::problem::Problem;
use crate::run::interrupted;
use anyhow::{Context, Result, bail, ensure};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_BODY_BYTES: usize = 16 << 20;
/// The time in which a client must send its whole request.
const MAX_TIME: Duration = Duration::from_secs(5);

pub struct Server {
    pub port: u16,
    events: Receiver<Event>,
}

pub enum Event {
    Received(Problem),
    /// A request was refused, for this reason. It is not escaped.
    Refused(String),
}

/// A connection from which reading fails once its time is up.
struct Client {
    stream: TcpStream,
    deadline: Instant,
}

impl Server {
    pub fn start(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot wait on port {port} (--port N chooses another)"))?;
        let port = listener.local_addr()?.port();
        let (sender, events) = mpsc::channel();
        // Each client has a thread, so that one which stalls holds up no other.
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let client = Client { stream, deadline: Instant::now() + MAX_TIME };
                let sender = sender.clone();
                let _ = thread::Builder::new().spawn(move || client.serve(&sender));
            }
        });
        Ok(Self { port, events })
    }

    /// Waits for the next request. After Ctrl-C it gives those that have arrived, and then an error.
    pub fn next(&self) -> Result<Event> {
        loop {
            if let Ok(event) = self.events.recv_timeout(Duration::from_millis(50)) {
                return Ok(event);
            }
            ensure!(!interrupted(), "interrupted");
        }
    }
}

impl Client {
    fn serve(mut self, events: &Sender<Event>) {
        let (status, said, event) = match self.problem() {
            Ok(problem) => ("200 OK", "received".to_owned(), Event::Received(problem)),
            Err(error) => {
                let why: String = format!("{error:#}").chars().take(200).collect();
                ("400 Bad Request", why.clone(), Event::Refused(why))
            }
        };
        let head = format!("Content-Type: text/plain\r\nContent-Length: {}", said.len() + 1);
        let reply = format!("HTTP/1.1 {status}\r\n{head}\r\nConnection: close\r\n\r\n{said}\n");
        let _ = self.stream.write_all(reply.as_bytes());
        // A client may send its next problem as soon as this connection ends. Sending the event
        // before we close it keeps the problems in order.
        let _ = events.send(event);
        // Closing a connection with unread data would reset it, and the reply would be lost.
        let _ = self.stream.shutdown(Shutdown::Write);
        let _ = io::copy(&mut self, &mut io::sink());
    }

    fn problem(&mut self) -> Result<Problem> {
        let mut received = Vec::new();
        let (head_length, body_length) = loop {
            self.receive_more(&mut received)?;
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&received).context("it is not HTTP")? {
                httparse::Status::Complete(length) => break (length, body_length(&request)?),
                _ => ensure!(received.len() <= MAX_HEAD_BYTES, "its headers are too long"),
            }
        };
        while received.len() < head_length + body_length {
            self.receive_more(&mut received)?;
        }
        let body = &received[head_length..][..body_length];
        serde_json::from_slice(body).context("it is not a problem in Competitive Companion's JSON")
    }

    fn receive_more(&mut self, received: &mut Vec<u8>) -> Result<()> {
        let mut buffer = [0; 16 << 10];
        match self.read(&mut buffer) {
            Ok(length @ 1..) => received.extend_from_slice(&buffer[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ if Instant::now() < self.deadline => bail!("it ends too soon"),
            _ => bail!("it did not arrive within {} s", MAX_TIME.as_secs()),
        }
        Ok(())
    }
}

/// The length of a request's body, if the request is one that we take.
fn body_length(request: &httparse::Request) -> Result<usize> {
    let values = |name: &'static str| {
        let headers =
            request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
        headers.map(|header| String::from_utf8_lossy(header.value)).collect::<Vec<_>>()
    };
    // Any web page can post to a local port, but the browser then names the page as the origin.
    for origin in values("origin") {
        let scheme = origin.split_once("://").unwrap_or_default().0;
        ensure!(scheme.ends_with("-extension"), "it comes from the web page {origin}");
    }
    ensure!(request.method == Some("POST"), "it is not a POST");
    let length = values("content-length").first().and_then(|length| length.parse().ok());
    let length: usize = length.context("it has no Content-Length")?;
    ensure!(length <= MAX_BODY_BYTES, "its body is over the limit of {} MB", MAX_BODY_BYTES >> 20);
    Ok(length)
}

impl Read for Client {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Setting a timeout of zero is an error, which is what we want once the time is up.
        self.stream.set_read_timeout(Some(self.deadline - Instant::now()))?;
        self.stream.read(buffer)
    }
}
